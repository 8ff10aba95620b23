#include "runner/host.h"

#include "base/error.h"
#include "base/progress.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 20, BLOCKED_TICKS = 50 };

/* The C library picks its sin and cos by processor, and those that fuse round differently. */
#define SAME_LIBM "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4"

/* The host has its own signal handlers, and the leak check cannot run in a sandbox. */
#define SANITIZER_SETTINGS                                                                         \
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"       \
    "use_sigaltstack=0:allocator_may_return_null=1:quarantine_size_mb=4:malloc_context_size=0:"    \
    "detect_stack_use_after_return=0:malloc_fill_byte=0:detect_odr_violation=0"

static ProcessEnd end_process(Host *host)
{
    if (host->process.pid != 0) {
        close(host->control);
    }
    return process_end(&host->process);
}

void host_dismiss(Host *host)
{
    end_process(host);
    region_close(&host->reply);
}

Answers host_answers(const Host *host)
{
    const HostReply *reply = host->reply.memory;
    uint64_t size = reply->answers_size;
    return (Answers){reply->answers, MIN(size, host->reply.size - sizeof(HostReply)), &reply->log};
}

static bool start_process(Host *host, const HostTerms *terms, unsigned part, GError **error)
{
    int module = sealed_file_new(terms->module->code, error);
    if (module < 0) {
        return false;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail(error, "cannot start a process for the brain: %s", g_strerror(errno));
        close(module);
        return false;
    }
    host->sanitized = terms->module->preload[0] != '\0';
    /* Sensing needs memory too, in proportion to the request. */
    host->memory = (terms->options.memory_mb << 20) + 2 * terms->request.size;
    host->control = ends[0];
    host->awaited = SAID_GUARDED;
    host->clock = host->forgiven = 0;
    host->resident = 0;

    g_autofree char *number = g_strdup_printf("%u", part);
    g_autofree char *memory = g_strdup_printf("%zu", host->memory);
    g_autofree char *preload = g_strconcat("LD_PRELOAD=", terms->module->preload, NULL);
    const char *arguments[] = {"serve", number, memory, host->sanitized ? "heap" : "fence", NULL};
    const char *variables[] = {SAME_LIBM, host->sanitized ? preload : NULL, SANITIZER_SETTINGS,
                               NULL};
    int descriptors[] = {ends[1], terms->request.descriptor, host->reply.descriptor, module};
    ProcessOptions launch = {arguments, variables, "/", -1, descriptors, G_N_ELEMENTS(descriptors)};
    bool started = process_start(&host->process, &launch, error);
    close(module);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
    }
    return started;
}

bool host_begin(Host *host, const HostTerms *terms, unsigned part, GError **error)
{
    bool is_running = host->process.pid != 0;
    if (!is_running) {
        region_close(&host->reply);
        size_t size = sizeof(HostReply) + terms->most_answers * LARGEST_ANSWER;
        if (!region_open(&host->reply, size, error)) {
            return false;
        }
    }
    HostReply *reply = host->reply.memory;
    reply->calls = reply->answers_size = reply->printed_size = 0;
    reply->deciding = EVERYONE;
    reply->ending.how = ENDED_UNSAID;
    if (!is_running && !start_process(host, terms, part, error)) {
        return false;
    }
    /* If this fails the process is dead or deaf, which host_finish finds out. */
    char word = SAID_GO;
    send(host->control, &word, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
    /* When one of several next wakes, it must not take our core before we have woken the others. */
    if (((const Request *)terms->request.memory)->parts > 1) {
        sched_setscheduler(host->process.pid, SCHED_BATCH, &(struct sched_param){0});
    }
    return true;
}

/* ---- Watching ------------------------------------------------------------------------------- */

/* Brings `spent` up to date, and says whether the process has run since the last time. Starting and
 * ending a process are our work, and so is finding pages for its memory: what those cost differs
 * a hundredfold among machines. */
static bool count_time(Host *host, const HostTerms *terms)
{
    double seconds = process_cpu_seconds(&host->process) - host->clock;
    if (seconds <= 0) {
        return false;
    }
    host->clock += seconds;
    if (host->awaited == SAID_GUARDED) {
        return true;
    }
    /* Right code is finished long before measuring the machine would be. */
    if (terms->options.is_graded && host->spent + seconds > 0.02) {
        Pace pace = machine_pace();
        size_t resident = seconds > 0.002 ? process_state(&host->process).resident : 0;
        host->forgiven +=
            (double)(MAX(resident, host->resident) - host->resident) * pace.page_seconds;
        host->resident = MAX(resident, host->resident);
        double taken_off = MIN(host->forgiven, seconds);
        host->forgiven -= taken_off;
        seconds = (seconds - taken_off) / pace.slowness;
    }
    host->spent += seconds;
    return true;
}

typedef struct {
    double began;      /* its `spent` at the start of the wait */
    double progressed; /* ...and when a call was last seen to begin */
    uint64_t calls;
    int idle_ticks;
} WaitProgress;

/* AddressSanitizer hands out memory that it reserved long ago, which RLIMIT_AS does not see. */
static bool is_over_memory(const Host *host)
{
    return host->sanitized && process_state(&host->process).resident > host->memory + (32 << 20);
}

/* A loop that allocates spins on once malloc() fails, and memory is then the better thing to name.
 */
static bool is_full(const Host *host, const HostReply *reply)
{
    return process_state(&host->process).mapped + host->memory / 16 > reply->address_limit;
}

static Stop check_on(Host *host, const HostTerms *terms, WaitProgress *progress)
{
    const HostReply *reply = host->reply.memory;
    bool idle = !count_time(host, terms) && process_state(&host->process).asleep;
    progress->idle_ticks = idle ? progress->idle_ticks + 1 : 0;
    double now = host->spent;
    uint64_t calls = reply->calls;
    if (calls > progress->calls && calls <= terms->most_calls) {
        progress->calls = calls;
        progress->progressed = now;
    }
    if (progress->idle_ticks >= BLOCKED_TICKS) {
        return STOP_BLOCKED;
    }
    if (is_over_memory(host)) {
        return STOP_MEMORY;
    }
    /* Sensing is ours, and in a large world it takes a while before the first call. */
    double sensing = (double)terms->most_calls * 5e-6;
    double call_ends = progress->progressed + terms->options.call_seconds + sensing;
    double total_ends = progress->began + terms->seconds_left;
    /* A late look finds both passed, and must name the one that a prompt look would have. */
    if (now > call_ends && call_ends < total_ends) {
        return host->awaited != SAID_GUARDED && is_full(host, reply) ? STOP_MEMORY : STOP_CALL_TIME;
    }
    return now > total_ends ? STOP_TOTAL_TIME : STOP_NONE;
}

static Stop await_reply(Host *host, const HostTerms *terms, GError **error)
{
    WaitProgress progress = {.began = host->spent, .progressed = host->spent};
    struct pollfd control = {.fd = host->control, .events = POLLIN};
    while (!g_cancellable_set_error_if_cancelled(terms->options.cancellable, error) &&
           interrupt_check(error)) {
        if (poll(&control, 1, TICK_MS) <= 0) {
            Stop stop = check_on(host, terms, &progress);
            if (stop != STOP_NONE) {
                return stop;
            }
            continue;
        }
        char word = 0;
        if (recv(host->control, &word, 1, MSG_DONTWAIT) != 1) {
            process_await(&host->process);
            return STOP_DIED;
        }
        if (word != host->awaited) {
            return STOP_GARBLED;
        }
        count_time(host, terms);
        if (word == SAID_DONE) {
            return is_over_memory(host) ? STOP_MEMORY : STOP_NONE;
        }
        host->awaited = word == SAID_GUARDED ? SAID_LOADED : SAID_DONE;
    }
    return STOP_ERROR;
}

/* The guards let the code send no signal but SIGABRT, and it can earn only those of a crash. */
static bool was_killed_from_outside(int status)
{
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : SIGSEGV;
    return signal != SIGSEGV && signal != SIGBUS && signal != SIGFPE && signal != SIGILL &&
           signal != SIGTRAP && signal != SIGABRT && signal != SIGSYS && signal != SIGXFSZ;
}

ExchangeEnd host_finish(Host *host, const HostTerms *terms, GError **error)
{
    const HostReply *reply = host->reply.memory;
    ExchangeEnd outcome = {.stop = await_reply(host, terms, error)};
    if (outcome.stop == STOP_CALL_TIME && terms->options.diagnose) {
        /* This asks for an ending, which says where the loop is. */
        kill(host->process.pid, SIGXCPU);
        process_await(&host->process);
    }
    int status = 0;
    if (outcome.stop != STOP_NONE) {
        status = end_process(host).status;
        outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        outcome.ending = ending_read(&reply->ending);
    }
    outcome.loading = host->awaited != SAID_DONE;
    outcome.deciding = reply->deciding;
    outcome.refused = reply->refused;
    if (outcome.stop == STOP_NONE || outcome.stop == STOP_ERROR) {
        return outcome;
    }
    if (host->awaited == SAID_GUARDED && outcome.stop != STOP_TOTAL_TIME) {
        outcome.stop = STOP_ERROR;
        fail(error,
             "flockwork-host could not set itself up (wait status %d); "
             "it needs Linux, with /proc mounted",
             status);
    } else if (outcome.stop == STOP_DIED && was_killed_from_outside(status)) {
        outcome.stop = STOP_ERROR;
        fail(error, "the brain's process was killed from outside; is the machine short of memory?");
    } else if ((outcome.stop == STOP_MEMORY || outcome.ending.how == ENDED_MEMORY) &&
               !machine_has_memory(host->memory)) {
        outcome.stop = STOP_ERROR;
        fail(error, "the machine has less memory to spare than a brain is allowed");
    }
    return outcome;
}
