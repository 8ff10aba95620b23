#include "runner/process.h"

#include "base/error.h"
#include "base/paths.h"
#include "runner/calls/exchange.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static GStrv environment_for(const ProcessOptions *launch)
{
    static const char *const inherited[] = {"LD_LIBRARY_PATH", "FLOCKWORK_SIMD",
                                            "FLOCKWORK_WITHOUT"};
    GStrv variables = g_environ_setenv(g_strdupv((char **)launch->variables), "LC_ALL", "C", true);
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++) {
        const char *value = g_getenv(inherited[i]);
        if (value != NULL) {
            variables = g_environ_setenv(variables, inherited[i], value, true);
        }
    }
    return variables;
}

/* Returns 0 or an errno. One grade may start hundreds of processes, and a fork would copy our page
 * tables for each. */
static int spawn_alike(GPid *pid, const posix_spawn_file_actions_t *files, char **command,
                       char **variables)
{
    /* The same addresses and the same stack in every run. The child inherits both settings, of
     * which the first belongs to this thread alone. Some containers refuse it. */
    int before = personality(ADDR_NO_RANDOMIZE);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = MIN(stack.rlim_max, STACK_LIMIT);
        setrlimit(RLIMIT_STACK, &stack);
    }
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    int cause = posix_spawn(pid, command[0], files, &attributes, command, variables);
    posix_spawnattr_destroy(&attributes);
    if (before != -1) {
        personality((unsigned)before);
    }
    return cause;
}

static bool spawn(const ProcessOptions *launch, int lifeline, GPid *pid, GError **error)
{
    g_autofree char *program = paths_built("src/runner/flockwork-host");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)launch->arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(GStrv) variables = environment_for(launch);

    /* What each of the child's descriptors is to be. It gets no others, and -1 is /dev/null. */
    int sources[FD_MODULE + 1] = {-1, launch->output, launch->output, [FD_LIFELINE] = lifeline};
    int count = FD_CONTROL;
    for (size_t i = 0; i < launch->descriptor_count && count <= FD_MODULE; i++) {
        sources[count++] = launch->descriptors[i];
    }
    posix_spawn_file_actions_t files;
    bool is_ready = posix_spawn_file_actions_init(&files) == 0;
    for (int i = 0; i < count; i++) {
        bool is_null = sources[i] < 0;
        /* A copy, clear of the numbers that the child's descriptors will have. */
        sources[i] = is_null ? -1 : fcntl(sources[i], F_DUPFD_CLOEXEC, FD_MODULE + 1);
        is_ready &= (is_null ? posix_spawn_file_actions_addopen(&files, i, "/dev/null",
                                                                i == 0 ? O_RDONLY : O_WRONLY, 0)
                             : posix_spawn_file_actions_adddup2(&files, sources[i], i)) == 0;
    }
    is_ready &= posix_spawn_file_actions_addclosefrom_np(&files, count) == 0 &&
                (launch->folder == NULL ||
                 posix_spawn_file_actions_addchdir_np(&files, launch->folder) == 0);
    int cause = is_ready ? spawn_alike(pid, &files, command, variables) : EMFILE;
    posix_spawn_file_actions_destroy(&files);
    for (int i = 0; i < count; i++) {
        if (sources[i] >= 0) {
            close(sources[i]);
        }
    }
    return cause == 0 ||
           fail(error, "cannot start a process for the brain: %s: %s", program, g_strerror(cause));
}

bool process_start(Process *process, const ProcessOptions *launch, GError **error)
{
    int lifeline[2];
    if (!g_unix_open_pipe(lifeline, FD_CLOEXEC, error)) {
        return false;
    }
    GPid pid = 0;
    bool started = spawn(launch, lifeline[0], &pid, error);
    close(lifeline[0]);
    if (started) {
        *process = (Process){pid, lifeline[1]};
    } else {
        close(lifeline[1]);
    }
    return started;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

ProcessEnd process_end(Process *process)
{
    ProcessEnd ended = {0};
    if (process->pid > 0) {
        struct rusage usage = {0};
        kill(-process->pid, SIGKILL);
        while (wait4(process->pid, &ended.status, 0, &usage) < 0 && errno == EINTR) {
        }
        ended.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        close(process->lifeline);
        process->pid = 0;
    }
    return ended;
}

void process_await(const Process *process)
{
    /* It is as good as dead, unless it is unguarded and closed the pipe to mislead us. */
    for (gulong pause = 50; pause < 2 * G_USEC_PER_SEC; pause *= 2) {
        siginfo_t info = {0};
        if (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOWAIT | WNOHANG) != 0 ||
            info.si_pid != 0) {
            return;
        }
        g_usleep(pause);
    }
}

/* The fields of /proc/PID/stat from the third on, or NULL. */
static GStrv stat_fields(GPid pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    GStrv fields = name_end != NULL ? g_strsplit(name_end + 2, " ", -1) : NULL;
    if (fields != NULL && g_strv_length(fields) < 22) {
        g_clear_pointer(&fields, g_strfreev);
    }
    return fields;
}

static size_t stat_number(GStrv fields, size_t field)
{
    return fields != NULL ? g_ascii_strtoull(fields[field - 3], NULL, 10) : 0;
}

double process_cpu_seconds(const Process *process)
{
    clockid_t clock = 0;
    struct timespec time;
    if (process->pid == 0) {
        return 0;
    }
    if (clock_getcpuclockid(process->pid, &clock) == 0 && clock_gettime(clock, &time) == 0) {
        return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    }
    g_auto(GStrv) fields = stat_fields(process->pid);
    return (double)(stat_number(fields, 14) + stat_number(fields, 15)) /
           (double)sysconf(_SC_CLK_TCK);
}

double process_family_cpu_seconds(const Process *process)
{
    enum { MOST_MEMBERS = 16 };
    GPid family[MOST_MEMBERS] = {process->pid};
    size_t count = 1;
    size_t ticks = 0;
    /* A parent is read before its children, so one that ends meanwhile is never counted twice. */
    for (size_t i = 0; i < count; i++) {
        g_auto(GStrv) fields = stat_fields(family[i]);
        for (size_t field = 14; field <= 17; field++) {
            ticks += stat_number(fields, field);
        }
        g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", family[i], family[i]);
        g_autofree char *children = NULL;
        g_file_get_contents(path, &children, NULL, NULL);
        for (char *at = children; at != NULL && count < MOST_MEMBERS; count++) {
            if ((family[count] = (GPid)g_ascii_strtoll(at, &at, 10)) <= 0) {
                break;
            }
        }
    }
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

ProcessState process_state(const Process *process)
{
    g_auto(GStrv) fields = stat_fields(process->pid);
    return (ProcessState){
        .asleep = fields != NULL && fields[0][0] == 'S',
        .mapped = stat_number(fields, 23),
        .resident = stat_number(fields, 24) * (size_t)sysconf(_SC_PAGESIZE),
    };
}

static int fail_to_share(int descriptor, GError **error)
{
    fail(error, "cannot set memory aside for the brain: %s%s", g_strerror(errno),
         errno == EFBIG ? "; `ulimit -f` limits shared memory too" : "");
    if (descriptor >= 0) {
        close(descriptor);
    }
    return -1;
}

bool region_open(Region *region, size_t size, GError **error)
{
    int descriptor = memfd_create("flockwork", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *memory = MAP_FAILED;
    /* If a child could shrink it, reading it would crash us. */
    if (descriptor >= 0 && ftruncate(descriptor, (off_t)size) == 0 &&
        fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0) {
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    }
    if (memory == MAP_FAILED) {
        fail_to_share(descriptor, error);
        return false;
    }
    *region = (Region){memory, size, descriptor};
    return true;
}

void region_close(Region *region)
{
    if (region->memory != NULL) {
        munmap(region->memory, region->size);
        close(region->descriptor);
        *region = (Region){0};
    }
}

int sealed_file_new(GBytes *bytes, GError **error)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    int descriptor = memfd_create("brain", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (descriptor < 0 || pwrite(descriptor, data, size, 0) != (ssize_t)size ||
        fcntl(descriptor, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
        return fail_to_share(descriptor, error);
    }
    return descriptor;
}
