#include "web/engine/code_runner.h"

#include "runner/function_runner.h"
#include "text/text.h"
#include "web/engine/js.h"
#include "web/runtime/call.h"

#include <signal.h>
#include <string.h>

/* As in workers/code.ts. */
typedef enum {
    CODE_RETURNED,
    CODE_ENDED, /* its Ending says how */
    CODE_LATE,
    CODE_TOO_DEEP,
    CODE_DIVIDED,
    CODE_TRAPPED,
    CODE_EXITED,
    CODE_READ,
    CODE_SLEPT,
} CodeOutcome;

/* Makes a new instance. Gives the address of its CodePlaces, or NULL if it has no room. */
IMPORT(code_start) const CodePlaces *code_start(int code, size_t print_limit);
IMPORT(code_write) void code_write(int code, void *to, const void *from, size_t size);
IMPORT(code_read) void code_read(int code, void *to, const void *from, size_t size);
IMPORT(code_decide) CodeOutcome code_decide(int code, double most_seconds);
IMPORT(code_seconds) double code_seconds(int code);
IMPORT(code_drop) void code_drop(int code);

/* Where it stopped, and with `outwards` above 0 the calls that led there. The line is 0 if there is
 * no such call. The strings are for g_free. */
IMPORT(code_line) int code_line(int code, int outwards);
IMPORT(code_file) char *code_file(int code, int outwards);
IMPORT(code_function) char *code_function(int code);

/* From now until it is started again, those say where the last call first made a NaN. */
IMPORT(code_blame_number) void code_blame_number(int code);

/* Up to one byte more than the limit. */
IMPORT(code_take_printed) size_t code_take_printed(int code, char *into);

/* In place of the C library's, which goes a word at a time. Each call's percepts pass through it.
 */
__attribute__((target("bulk-memory"))) void *memcpy(void *dst, const void *src, size_t n)
{
    return __builtin_memmove(dst, src, n);
}

typedef struct {
    int code;
    CodePlaces places; /* all NULL until it has been started */
    CodeRunnerOptions options;
    int exit_status;
    double call_seconds, seconds_left;
    double seconds_used;
} CodeRunner;

static bool start(CodeRunner *own, const struct FlockworkNames *names)
{
    const CodePlaces *places = code_start(own->code, own->options.print_limit);
    if (places != NULL) {
        code_read(own->code, &own->places, places, sizeof own->places);
        code_write(own->code, own->places.names, names, sizeof *names);
    }
    return places != NULL;
}

static Ending ending_of(const CodeRunner *own, CodeOutcome outcome)
{
    static const struct {
        Ended how;
        int signal;
    } endings[] = {
        [CODE_TOO_DEEP] = {ENDED_STACK, SIGSEGV}, [CODE_DIVIDED] = {ENDED_SIGNAL, SIGFPE},
        [CODE_TRAPPED] = {ENDED_SIGNAL, SIGILL},  [CODE_EXITED] = {ENDED_EXIT, 0},
        [CODE_READ] = {ENDED_INPUT, 0},           [CODE_SLEPT] = {ENDED_SLEEP, 0},
    };
    Ending ending = {.how = endings[outcome].how, .signal = endings[outcome].signal};
    if (outcome == CODE_ENDED) {
        code_read(own->code, &ending, own->places.ending, sizeof ending);
        ending.detail[DETAIL_SIZE - 1] = '\0';
    }
    return ending;
}

static CodeOutcome decide(CodeRunner *own)
{
    CodeOutcome outcome = code_decide(own->code, MIN(own->call_seconds, own->seconds_left));
    double spent = code_seconds(own->code);
    own->seconds_used += spent;
    own->seconds_left -= spent;
    if (own->options.maker != NULL) {
        own->options.maker->seconds_left -= spent;
    }
    return outcome;
}

/* The tap runs in the code's memory, so its orders are copied there, and its findings back. */
static CodeOutcome decide_with_taps(CodeRunner *own, Taps *taps)
{
    TapLog *log = taps->log;
    code_write(own->code, own->places.taps, taps,
               offsetof(Taps, changes) + taps->change_count * sizeof(Change));
    CodeOutcome outcome = decide(own);
    code_read(own->code, taps, own->places.taps, offsetof(Taps, changes));
    uint64_t ticks = log->ticks;
    uint32_t kept = log->count;
    code_read(own->code, log, own->places.log, offsetof(TapLog, events));
    uint32_t added = MIN(log->count, TAP_LOG_CAPACITY - kept);
    code_read(own->code, log->events + kept, own->places.log->events, added * sizeof(TapEvent));
    log->ticks += ticks;
    log->count = kept + added;
    return outcome;
}

static Stop call(void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, Ending *why)
{
    CodeRunner *own = data;
    struct FlockworkNotes *notes = self->notes;
    const struct FlockworkNames *names = notes->names;
    if (own->seconds_left <= 0) {
        return STOP_TOTAL_TIME;
    }
    if (count > CODE_MOST_PERCEPTS || (own->places.call == NULL && !start(own, names))) {
        return STOP_MEMORY;
    }
    CodeCall made = {*self, *notes, .count = count};
    code_write(own->code, own->places.call, &made, sizeof made);
    code_write(own->code, own->places.fence - count, percepts, count * sizeof *percepts);
    CodeOutcome outcome = notes->taps != NULL ? decide_with_taps(own, notes->taps) : decide(own);
    if (outcome == CODE_LATE) {
        return own->seconds_left <= 0 ? STOP_TOTAL_TIME : STOP_CALL_TIME;
    }
    if (outcome != CODE_RETURNED) {
        *why = ending_of(own, outcome);
        own->exit_status = why->signal;
        return STOP_DIED;
    }
    code_read(own->code, &made, own->places.call, sizeof made);
    memcpy(self->memory, made.self.memory, sizeof self->memory);
    *notes = made.notes;
    notes->names = names;
    *decision = made.decision;
    /* In a world that is a fault. In grading, which has a maker, it is only a wrong answer. */
    if (own->options.maker == NULL && !(isfinite(decision->turn) && isfinite(decision->speed))) {
        code_blame_number(own->code);
    }
    return STOP_NONE;
}

static void restart(void *data)
{
    ((CodeRunner *)data)->places = (CodePlaces){0};
}

static void set_limits(void *data, double call_seconds, double total_seconds)
{
    CodeRunner *own = data;
    own->call_seconds = call_seconds;
    own->seconds_left = total_seconds > 0 ? total_seconds : INFINITY;
}

static double seconds_used(void *data)
{
    return ((CodeRunner *)data)->seconds_used;
}

static char *take_printed(void *data)
{
    const CodeRunner *own = data;
    g_autofree char *bytes = g_malloc(own->options.print_limit + 1);
    size_t size = code_take_printed(own->code, bytes);
    return size > 0 ? text_clean(bytes, size, own->options.print_limit) : NULL;
}

static void locate(void *data, Fault *fault)
{
    int code = ((CodeRunner *)data)->code;
    if (fault->kind == FAULT_EXIT) { /* which has no signal of its own */
        fault->signal = ((CodeRunner *)data)->exit_status;
    }
    fault->line = code_line(code, 0);
    if (fault->line > 0) {
        fault->file = code_file(code, 0);
        fault->function = code_function(code);
    }
    size_t kept = 0;
    for (int i = 0; kept < G_N_ELEMENTS(fault->trail.lines) && code_line(code, i) > 0; i++) {
        g_autofree char *file = code_file(code, i);
        if (g_str_equal(file, "flocker.c")) {
            fault->trail.lines[kept++] = code_line(code, i);
        }
    }
}

static void release(void *data)
{
    CodeRunner *own = data;
    code_drop(own->code);
    g_clear_pointer(&own->options.source, source_free);
    g_free(own->options.warnings);
    g_free(own);
}

Runner *code_runner_new(int code, const CodeRunnerOptions *options)
{
    static const FunctionCalls calls = {
        .call = call,
        .restart = restart,
        .set_limits = set_limits,
        .seconds_used = seconds_used,
        .take_printed = take_printed,
        .free = release,
        .locate = locate,
        .memory_mb = CODE_MEMORY_MB,
    };
    CodeRunner *own = g_new(CodeRunner, 1);
    *own = (CodeRunner){.code = code, .options = *options};
    Runner *runner = function_runner_new(&calls, own);
    runner->maker = options->maker;
    if (own->options.source != NULL) {
        runner->text = source_file(own->options.source, 0)->text;
        runner->files = own->options.source->files;
    }
    runner->warnings = own->options.warnings;
    return runner;
}
