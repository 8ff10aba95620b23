/* flockwork-host. Only flockwork runs it:
 *
 *   serve PART MEMORY fence|heap   loads a brain and answers requests
 *   tool SECONDS COMMAND...        runs a compiler or addr2line, confined to the current folder
 *   guards                         prints the guards that it could set up
 */
#include "runner/child/child.h"
#include "runner/child/open_guard.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

Server the_server;

/* When flockwork's end of the lifeline closes, the kernel kills our whole group, which we lead.
 * Unlike PR_SET_PDEATHSIG, this reaches a compiler's children and outlasts the starting thread. */
static void hold_lifeline(void)
{
    struct pollfd lifeline = {.fd = FD_LIFELINE};
    if (getpgrp() != getpid() || fcntl(FD_LIFELINE, F_SETOWN, -getpid()) != 0 ||
        fcntl(FD_LIFELINE, F_SETSIG, SIGKILL) != 0 || fcntl(FD_LIFELINE, F_SETFL, O_ASYNC) != 0 ||
        poll(&lifeline, 1, 0) > 0) {
        give_up("the lifeline");
    }
}

static void *map_whole(int descriptor, int protection)
{
    struct stat about;
    void *memory = fstat(descriptor, &about) == 0
                       ? mmap(NULL, (size_t)about.st_size, protection, MAP_SHARED, descriptor, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        give_up("shared memory");
    }
    close(descriptor);
    return memory;
}

static Percept *make_fence(void)
{
    enum { ROOM = 1 << 20 };
    G_STATIC_ASSERT((FENCED_PERCEPTS + 1) * sizeof(Percept) <= ROOM);
    char *memory = mmap(NULL, ROOM + FENCE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, ROOM, PROT_READ | PROT_WRITE) != 0) {
        give_up("memory for percepts");
    }
    return (Percept *)(memory + ROOM);
}

/* Counting from here leaves room for what AddressSanitizer has reserved. */
static rlim_t bytes_mapped(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL)) {
        give_up("/proc/self/statm");
    }
    return strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static bool limit_brain(rlim_t addresses)
{
    return limit_resource(RLIMIT_AS, addresses) && limit_resource(RLIMIT_CORE, 0) &&
           limit_resource(RLIMIT_FSIZE, 0) && limit_resource(RLIMIT_NPROC, 0);
}

static void say(char word)
{
    if (write(FD_CONTROL, &word, 1) != 1) {
        _exit(1);
    }
}

static Deliberate load_brain(void)
{
    void *module = dlopen(MODULE_PATH, RTLD_NOW | RTLD_LOCAL);
    Deliberate deliberate = module != NULL ? dlsym(module, "deliberate") : NULL;
    if (deliberate == NULL) {
        const char *why = dlerror();
        /* Either of the loader's two ways of saying that the variables do not fit. */
        bool too_large = why != NULL && (strstr(why, "cannot map") || strstr(why, "failed to map"));
        end_with(too_large ? ENDED_MEMORY : ENDED_UNLOADABLE, 0, why);
    }
    struct FlockworkKnown **table = dlsym(module, "flockwork_known");
    if (table != NULL) {
        static KnownDirections known;
        known_directions_init(&known);
        the_server.known = &known;
        *table = &known.table;
    }
    return deliberate;
}

static G_GNUC_NORETURN void serve_requests(unsigned part, rlim_t memory, bool fenced)
{
    hold_lifeline();
    the_server = (Server){
        .request = map_whole(FD_REQUEST, PROT_READ),
        .reply = map_whole(FD_REPLY, PROT_READ | PROT_WRITE),
        .part = part,
        .senses = senses_new(),
        .fence = fenced ? make_fence() : NULL,
    };
    printing_begin();
    traps_install();
    the_server.reply->address_limit = bytes_mapped() + memory;
    if (!limit_brain(the_server.reply->address_limit)) {
        give_up("rlimits");
    }
    landlock_confine(NULL, NULL);
    drop_capabilities();
    seccomp_confine_brain();
    say(SAID_GUARDED);

    errno = 0;
    the_server.deliberate = load_brain();
    say(SAID_LOADED);
    char word = 0;
    while (read(FD_CONTROL, &word, 1) == 1) {
        printing_begin();
        serve(&the_server);
        say(SAID_DONE);
    }
    _exit(0);
}

static G_GNUC_NORETURN void run_tool(rlim_t seconds, char **command)
{
    hold_lifeline();
    const char *readable = getenv(READABLE_VARIABLE);
    if (readable == NULL || access(GUARD_NAME, R_OK) != 0) {
        give_up("the guard on the compiler's files");
    }
    setenv("LD_PRELOAD", "./" GUARD_NAME, 1);
    /* RLIMIT_AS is loose, as clang's libraries are large. It is for kernels that ignore DATA. */
    if (!limit_resource(RLIMIT_CPU, seconds) || !limit_resource(RLIMIT_DATA, TOOL_MEMORY) ||
        !limit_resource(RLIMIT_AS, 768 << 20) || !limit_resource(RLIMIT_FSIZE, TOOL_FILE_SIZE) ||
        !limit_resource(RLIMIT_CORE, 0)) {
        give_up("rlimits");
    }
    landlock_confine(g_strsplit(readable, "\n", -1), ".");
    seccomp_confine_tool();
    execv(command[0], command);
    give_up(command[0]);
}

static int print_guards(void)
{
    bool limited = limit_brain(bytes_mapped() + (64 << 20));
    bool landlock = landlock_is_available();
    bool seccomp = seccomp_is_available();
    landlock_confine(NULL, NULL);
    seccomp_confine_tool();
    /* Some emulators accept a filter and ignore it. Signal 0 is only a question. */
    seccomp = seccomp && kill(getpid(), 0) != 0;
    printf("%s %s %s\n", seccomp ? "seccomp" : "", limited ? "rlimits" : "",
           landlock ? "landlock" : "");
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 5 && strcmp(argv[1], "serve") == 0) {
        serve_requests((unsigned)strtoul(argv[2], NULL, 10), strtoull(argv[3], NULL, 10),
                       strcmp(argv[4], "fence") == 0);
    }
    if (argc >= 4 && strcmp(argv[1], "tool") == 0) {
        run_tool(strtoull(argv[2], NULL, 10), argv + 3);
    }
    if (argc == 2 && strcmp(argv[1], "guards") == 0) {
        return print_guards();
    }
    fputs("flockwork-host is run by flockwork, and is of no use alone.\n", stderr);
    return 2;
}
