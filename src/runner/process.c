#include "runner/process.h"

#include "base/error.h"
#include "base/paths.h"
#include "runner/calls/exchange.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Runs between fork and exec. */
static void prepare_child(G_GNUC_UNUSED void *data)
{
    /* When our end of the lifeline closes, the kernel kills the child's whole group. Unlike
     * PR_SET_PDEATHSIG, this reaches a compiler's children and outlasts the starting thread. */
    struct pollfd lifeline = {.fd = FD_LIFELINE};
    if (setsid() < 0 || fcntl(FD_LIFELINE, F_SETOWN, -getpid()) != 0 ||
        fcntl(FD_LIFELINE, F_SETSIG, SIGKILL) != 0 || fcntl(FD_LIFELINE, F_SETFL, O_ASYNC) != 0 ||
        poll(&lifeline, 1, 0) > 0) {
        _exit(125);
    }
    /* The same addresses and the same stack in every run. Some containers refuse the first. */
    personality(ADDR_NO_RANDOMIZE);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = MIN(stack.rlim_max, STACK_LIMIT);
        setrlimit(RLIMIT_STACK, &stack);
    }
}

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

/* A copy clear of the numbers that the child's descriptors will have, standard input included. */
static int moved_up(int descriptor)
{
    return descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, FD_MODULE + 1) : -1;
}

static bool spawn(const ProcessOptions *launch, int lifeline, GPid *pid, GError **error)
{
    g_autofree char *program = paths_built("src/runner/flockwork-host");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)launch->arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(GStrv) variables = environment_for(launch);

    const int targets[] = {FD_LIFELINE, FD_CONTROL, FD_REQUEST, FD_REPLY, FD_MODULE};
    int sources[G_N_ELEMENTS(targets)];
    size_t count = MIN(launch->descriptor_count + 1, G_N_ELEMENTS(targets));
    int output = moved_up(launch->output);
    bool ready = output >= 0 || launch->output < 0;
    for (size_t i = 0; i < count; i++) {
        sources[i] = moved_up(i == 0 ? lifeline : launch->descriptors[i - 1]);
        ready = ready && sources[i] >= 0;
    }
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD;
    if (output < 0) {
        flags |= G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    }
    g_autoptr(GError) cause = NULL;
    bool started =
        ready && g_spawn_async_with_pipes_and_fds(launch->folder, (const char *const *)command,
                                                  (const char *const *)variables, flags,
                                                  prepare_child, NULL, -1, output, output, sources,
                                                  targets, count, pid, NULL, NULL, NULL, &cause);
    for (size_t i = 0; i <= count; i++) {
        int copy = i < count ? sources[i] : output;
        if (copy >= 0) {
            close(copy);
        }
    }
    return started || fail(error, "cannot start a process for the brain: %s",
                           cause != NULL ? cause->message : g_strerror(EMFILE));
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
