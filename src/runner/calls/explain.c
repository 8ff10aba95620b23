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

/* The endings whose words are always the same. A crash's follow "crashed: ". */
static const struct {
    FaultKind kind;
    const char *words;
} plain_endings[ENDED_UNLOADABLE + 1] = {
    [ENDED_NULL_POINTER] = {FAULT_CRASH, "it used a NULL pointer"},
    [ENDED_PAST_PERCEPTS] =
        {FAULT_CRASH, "it went past the end of the percepts; the last is percepts[count - 1]"},
    [ENDED_BEFORE_PERCEPTS] =
        {FAULT_CRASH, "it used an index below 0, such as percepts[-1]; the first is percepts[0]"},
    [ENDED_STACK] = {FAULT_CRASH,
                     "it ran out of stack, through endless recursion or a huge local array"},
    [ENDED_EXIT] = {FAULT_EXIT, "called exit(); it must return a Decision"},
    [ENDED_SLEEP] = {FAULT_WAITING,
                     "was stopped at the limit of 1 s of sleep; it must answer at once"},
    [ENDED_INPUT] = {FAULT_WAITING,
                     "was stopped as it waited for input; there is no keyboard to read"},
    [ENDED_WAIT] = {FAULT_WAITING, "was stopped while waiting for something that will never come"},
    [ENDED_FLOOD] = {FAULT_TIME, "was stopped as it printed too much; is there an endless loop?"},
};

/* Words that quote the detail come with a `bare_cause` that does not. */
static char *crash_words(Fault *fault, const Ending *ending)
{
    g_autofree char *detail = text_clean(ending->detail, strlen(ending->detail), DETAIL_SIZE);
    g_strdelimit(detail, "\n\t", ' ');
    switch (ending->how) {
    case ENDED_ASSERT:
        fault->bare_cause = g_strdup("crashed: an assert() failed");
        return g_strdup_printf("assert(%s) failed", detail);
    case ENDED_ADDRESS:
        return g_strdup(address_words(detail));
    case ENDED_UNDEFINED:
        fault->bare_cause = g_strdup(
            "crashed: it did something that C does not allow, such as going outside an array");
        detail[0] = g_ascii_tolower(detail[0]);
        return strstr(detail, "division by zero") != NULL ? g_strdup(signal_words(SIGFPE))
               : strstr(detail, "out of bounds") != NULL
                   ? g_strdup_printf("it went outside an array (%s)", detail)
                   : g_steal_pointer(&detail);
    case ENDED_UNLOADABLE:
        fault->bare_cause = g_strdup("crashed: the system could not load it");
        return g_strdup_printf("the system could not load it (%s)", detail);
    default:
        return g_strdup(signal_words(fault->signal));
    }
}

/* `how` may be any number, since the code can write it. */
static char *ended(Fault *fault, uint32_t how, const ExchangeEnd *outcome,
                   const BrainLimits *limits)
{
    if (how == ENDED_MEMORY) {
        fault->kind = FAULT_MEMORY;
        return g_strdup_printf("ran out of memory at the limit of %zu MB; keep arrays small, and "
                               "free() what comes from malloc()",
                               limits->memory_mb);
    }
    how = how == ENDED_UNSAID && outcome->signal == 0 ? ENDED_EXIT : how;
    const char *plain = how < G_N_ELEMENTS(plain_endings) ? plain_endings[how].words : NULL;
    fault->kind = plain != NULL ? plain_endings[how].kind : FAULT_CRASH;
    if (fault->kind != FAULT_CRASH) {
        return g_strdup(plain);
    }
    fault->signal =
        outcome->signal != 0 ? outcome->signal : CLAMP(outcome->ending.signal, 0, NSIG - 1);
    fault->divided_by_zero = fault->signal == SIGFPE;
    g_autofree char *words = plain != NULL ? g_strdup(plain) : crash_words(fault, &outcome->ending);
    return g_strconcat("crashed: ", words, NULL);
}

static char *stopped(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    switch (outcome->stop) {
    case STOP_DIED:
        return ended(fault, outcome->ending.how, outcome, limits);
    case STOP_BLOCKED:
        return ended(fault, ENDED_WAIT, outcome, limits);
    case STOP_MEMORY:
        return ended(fault, ENDED_MEMORY, outcome, limits);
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
    default:
        fault->kind = FAULT_GARBLED;
        return g_strdup("wrote over memory that is not its own; look for a stray pointer");
    }
}

void fault_explain(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits)
{
    g_clear_pointer(&fault->bare_cause, g_free);
    g_autofree char *words = stopped(fault, outcome, limits);
    /* A refusal is often the real cause: fopen() gave NULL, and the code used it. */
    uint32_t refused =
        fault->kind == FAULT_WAITING ? outcome->refused & ~(1U << REFUSED_SLEEP) : outcome->refused;
    g_autofree char *deeds = refusals_describe(refused);
    g_free(fault->cause);
    fault->cause = deeds != NULL
                       ? g_strdup_printf("%s (it had tried to %s, which is refused)", words, deeds)
                       : g_steal_pointer(&words);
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
