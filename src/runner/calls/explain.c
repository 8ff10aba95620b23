#include "runner/calls/explain.h"

#include "text/text.h"

#include <signal.h>
#include <string.h>

void fault_clear(Fault *fault)
{
    g_free(fault->cause);
    g_free(fault->bare_cause);
    g_free(fault->file);
    g_free(fault->function);
    g_free(fault->message);
    *fault = (Fault){0};
}

char *refusals_describe(uint32_t refused)
{
    static const char *const deeds[REFUSED_COUNT] = {
        [REFUSED_FILE] = "open a file",     [REFUSED_PROCESS] = "start a process",
        [REFUSED_SIGNAL] = "send a signal", [REFUSED_NETWORK] = "use the network",
        [REFUSED_SLEEP] = "sleep",
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < REFUSED_COUNT; i++) {
        if ((refused & 1U << i) != 0) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", deeds[i]);
        }
    }
    return list->len > 0 ? g_strdup(list->str) : NULL;
}

static const char *signal_words(int signal)
{
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return "it used memory that is not its own (a segmentation fault)";
    case SIGFPE:
        return "it divided a whole number by zero";
    case SIGILL:
    case SIGTRAP:
        return "it did something that C does not allow, such as going past the end of an array";
    case SIGABRT:
        return "it called abort(), or the C library found its memory damaged";
    case SIGSYS:
        return "it made a system call that is not allowed";
    default:
        return "it was ended by a signal";
    }
}

static const char *address_words(const char *name)
{
    static const char *const words[][2] = {
        {"heap-buffer-overflow", "it went outside the percepts, or an array from malloc()"},
        {"stack-buffer-", "it went outside a local array"},
        {"global-buffer-overflow", "it went outside a global or static array"},
        {"use-after-free", "it used memory after free()"},
        {"stack-use-after", "it used a local variable that no longer exists"},
        {"double-free", "it called free() twice on the same memory"},
        {"bad-free", "it called free() on memory that did not come from malloc()"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (strstr(name, words[i][0]) != NULL) {
            return words[i][1];
        }
    }
    return "it used memory that is not its own";
}

static char *crash_words(const Ending *ending, int signal)
{
    g_autofree char *detail = text_clean(ending->detail, strlen(ending->detail), DETAIL_SIZE);
    g_strdelimit(detail, "\n\t", ' ');
    switch (ending->how) {
    case ENDED_NULL_POINTER:
        return g_strdup("it used a NULL pointer");
    case ENDED_PAST_PERCEPTS:
        return g_strdup("it went past the end of the percepts; the last is percepts[count - 1]");
    case ENDED_BEFORE_PERCEPTS:
        return g_strdup("it used an index below 0, such as percepts[-1]; the first is percepts[0]");
    case ENDED_STACK:
        return g_strdup("it ran out of stack, through endless recursion or a huge local array");
    case ENDED_ASSERT:
        return g_strdup_printf("assert(%s) failed", detail);
    case ENDED_ADDRESS:
        return g_strdup(address_words(detail));
    case ENDED_UNDEFINED:
        detail[0] = g_ascii_tolower(detail[0]);
        return strstr(detail, "division by zero") != NULL ? g_strdup(signal_words(SIGFPE))
               : strstr(detail, "out of bounds") != NULL
                   ? g_strdup_printf("it went outside an array (%s)", detail)
                   : g_steal_pointer(&detail);
    case ENDED_UNLOADABLE:
        return g_strdup_printf("the system could not load it (%s)", detail);
    default:
        return g_strdup(signal_words(signal));
    }
}

/* For the endings whose words above quote the detail. */
static const char *bare_crash_words(const Ending *ending)
{
    switch (ending->how) {
    case ENDED_ASSERT:
        return "crashed: an assert() failed";
    case ENDED_UNDEFINED:
        return "crashed: it did something that C does not allow, such as going outside an array";
    case ENDED_UNLOADABLE:
        return "crashed: the system could not load it";
    default:
        return NULL;
    }
}

static char *past_memory(Fault *fault, const BrainLimits *limits)
{
    fault->kind = FAULT_MEMORY;
    return g_strdup_printf("ran out of memory at the limit of %zu MB; keep arrays small, and "
                           "free() what comes from malloc()",
                           limits->memory_mb);
}

static char *waited(Fault *fault, const char *words)
{
    fault->kind = FAULT_WAITING;
    return g_strdup(words);
}

static char *blocked(Fault *fault)
{
    return waited(fault, "was stopped while waiting for something that will never come");
}

static char *died(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits)
{
    const Ending *ending = &outcome->ending;
    bool signalled = outcome->signal != 0;
    switch (ending->how) {
    case ENDED_MEMORY:
        return past_memory(fault, limits);
    case ENDED_SLEEP:
        return waited(fault, "was stopped at the limit of 1 s of sleep; it must answer at once");
    case ENDED_INPUT:
        return waited(fault, "was stopped as it waited for input; there is no keyboard to read");
    case ENDED_FLOOD:
        fault->kind = FAULT_TIME;
        return g_strdup("was stopped as it printed too much; is there an endless loop?");
    case ENDED_WAIT:
        return blocked(fault);
    default:
        break;
    }
    if (ending->how == ENDED_EXIT || (ending->how == ENDED_UNSAID && !signalled)) {
        fault->kind = FAULT_EXIT;
        return g_strdup("called exit(); it must return a Decision");
    }
    fault->kind = FAULT_CRASH;
    fault->signal = signalled ? outcome->signal : CLAMP(ending->signal, 0, NSIG - 1);
    fault->divided_by_zero = fault->signal == SIGFPE;
    g_autofree char *words = crash_words(ending, fault->signal);
    return g_strconcat("crashed: ", words, NULL);
}

static char *stopped(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    switch (outcome->stop) {
    case STOP_DIED:
        return died(fault, outcome, limits);
    case STOP_CALL_TIME:
        fault->kind = FAULT_TIME;
        return g_strdup_printf(
            "was stopped at the limit of %s s of processor time; is there an endless loop?",
            g_ascii_formatd(seconds, sizeof seconds, "%g", limits->call_seconds));
    case STOP_TOTAL_TIME:
        fault->kind = FAULT_TOTAL_TIME;
        return g_strdup_printf(
            "is too slow, and was stopped at the limit of %s s of processor time for all its calls",
            g_ascii_formatd(seconds, sizeof seconds, "%g", limits->total_seconds));
    case STOP_BLOCKED:
        return blocked(fault);
    case STOP_MEMORY:
        return past_memory(fault, limits);
    default:
        fault->kind = FAULT_GARBLED;
        return g_strdup("wrote over memory that is not its own; look for a stray pointer");
    }
}

void fault_explain(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits)
{
    g_autofree char *words = stopped(fault, outcome, limits);
    /* A refusal is often the real cause: fopen() gave NULL, and the code used it. */
    uint32_t refused =
        fault->kind == FAULT_WAITING ? outcome->refused & ~(1U << REFUSED_SLEEP) : outcome->refused;
    g_autofree char *deeds = refusals_describe(refused);
    g_free(fault->cause);
    fault->cause = deeds != NULL
                       ? g_strdup_printf("%s (it had tried to %s, which is refused)", words, deeds)
                       : g_steal_pointer(&words);
    g_free(fault->bare_cause);
    fault->bare_cause =
        g_strdup(fault->kind == FAULT_CRASH ? bare_crash_words(&outcome->ending) : NULL);
}

void fault_explain_not_finite(Fault *fault, const Response *decision)
{
    fault->kind = FAULT_NOT_FINITE;
    fault->cause = response_unknown_words(decision);
    if (fault->cause != NULL) {
        return;
    }
    const WeightedForce *forces = decision->forces;
    BrainAction action = 0;
    while (action + 1 < ACT_COUNT && isfinite(decision->actions[action])) {
        action++;
    }
    bool turn = action == ACT_TURN;
    GString *cause = g_string_new(NULL);
    g_string_printf(cause, "returned a %s that is %s", action_field(action)->name,
                    isnan(decision->actions[action]) ? "not a number (NaN)" : "infinite");
    for (unsigned i = 0; turn && i < declared_in_use()->force_count; i++) {
        if (!isfinite(forces[i].fx) || !isfinite(forces[i].fy)) {
            g_string_append_printf(cause, ", because of its %s force",
                                   declared_in_use()->forces[i].name);
            break;
        }
    }
    g_string_append(cause, "; look for a division by zero, such as the mean of no neighbours");
    fault->cause = g_string_free(cause, FALSE);
}

void fault_compose(Fault *fault, const char *brain, const char *world)
{
    GString *message = g_string_new(fault->file != NULL ? fault->file : brain);
    if (fault->line > 0) {
        g_string_append_printf(message, ":%d", fault->line);
    }
    g_string_append(message, ": ");
    if (fault->loading) {
        g_string_append(message, "while it was being loaded, ");
    } else if (world != NULL && fault->kind != FAULT_TOTAL_TIME) {
        g_string_append_printf(message, "in %s, step %d", world, fault->step);
        if (fault->agent >= 0) {
            g_string_append_printf(message, ", flocker %d", fault->agent);
        }
        g_string_append(message, ": ");
    }
    if (fault->function != NULL) {
        g_string_append_printf(message, "%s() %s", fault->function, fault->cause);
    } else {
        g_string_append_printf(message, "the code %s", fault->cause);
    }
    g_free(fault->message);
    fault->message = g_string_free(message, FALSE);
}
