#include "grader/check/prober.h"

#include "base/error.h"

#define CALL_SECONDS 0.5
#define FURTHER_SECONDS 0.5
#define RESTART_SECONDS 0.01
#define PATIENCE_SECONDS 8.0
#define SLOW_SECONDS(calls) (0.03 + 1e-4 * (double)(calls))

enum { PATIENCE_STOPS = 3, MOST_CRASHES = 24, MOST_CRASHES_IN_A_ROW = 8, MOST_PRINTED = 1000 };

Reply *replies_new(size_t count)
{
    Reply *replies = g_new0(Reply, count + 1);
    for (size_t i = 0; i < count; i++) {
        replies[i].kind = REPLY_NOT_REACHED;
    }
    return replies;
}

size_t situations_put(Runner *runner, const Situation *situations, size_t count,
                      Response *responses, GError **failure)
{
    g_autoptr(GError) error = NULL;
    size_t answered = 0;
    if (count == 0 || runner_answer(runner, situations, count, responses, &answered, &error)) {
        return count;
    }
    if (!g_error_matches(error, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(failure, g_steal_pointer(&error));
        return count;
    }
    return MIN(answered, count - 1); /* a fault after the last answer is laid on the last */
}

size_t probes_put(Runner *runner, Probe *const *probes, size_t count, double seconds,
                  Reply *replies, GError **failure)
{
    g_autofree Situation *situations = g_new(Situation, count);
    g_autofree Response *responses = g_new0(Response, count);
    for (size_t i = 0; i < count; i++) {
        situations[i] = probe_situation(probes[i]);
    }
    runner_set_limits(runner, CALL_SECONDS, seconds);
    size_t answered = situations_put(runner, situations, count, responses, failure);
    for (size_t i = 0; i < answered; i++) {
        replies[i] = (Reply){REPLY_GIVEN, responses[i]};
    }
    return answered;
}

Prober *prober_new(Runner *runner)
{
    Prober *prober = g_new(Prober, 1);
    *prober = (Prober){.runner = runner, .printed = g_string_new(NULL)};
    return prober;
}

void prober_free(Prober *prober)
{
    if (prober != NULL) {
        runner_free(prober->checked);
        g_string_free(prober->printed, TRUE);
        g_free(prober->load_fault);
        g_clear_error(&prober->failure);
        g_free(prober);
    }
}

bool prober_is_sound(Prober *prober, GError **error)
{
    if (prober->failure == NULL) {
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&prober->failure));
    return false;
}

char *fault_words(const Fault *fault, const char *where, bool secret)
{
    const char *cause = secret && fault->bare_cause != NULL ? fault->bare_cause : fault->cause;
    GString *words = g_string_new(NULL);
    if (fault->file != NULL && fault->line > 0) {
        g_string_printf(words, "%s:%d: ", fault->file, fault->line);
    }
    if (fault->function != NULL) {
        g_string_append_printf(words, "%s() %s", fault->function, cause);
    } else {
        g_string_append_printf(words, "%s code %s", words->len > 0 ? "your" : "Your", cause);
    }
    g_string_append(words, g_str_has_suffix(words->str, "?") ? "" : ".");
    if (where != NULL) {
        g_string_append_printf(words, " That was in %s.", where);
    }
    return g_string_free(words, FALSE);
}

/* One pass through a list of probes. */
typedef struct {
    Prober *prober;
    Probe **probes;
    Reply *replies;
    size_t count;
    ProbeFault *fault;     /* NULL unless the replies are graded */
    double granted, spent; /* seconds */
    bool stopped;
    bool show_hidden;
} ProbePass;

static ProbePass pass_begin(Prober *prober, const GPtrArray *probes, double seconds)
{
    return (ProbePass){.prober = prober,
                       .probes = (Probe **)probes->pdata,
                       .replies = replies_new(probes->len),
                       .count = probes->len,
                       .granted = runner_grant(prober->runner, seconds),
                       .stopped = prober->load_fault != NULL || prober->is_too_slow};
}

static void set_replies(ProbePass *pass, size_t from, size_t to, ReplyKind kind)
{
    for (size_t i = from; i < to; i++) {
        pass->replies[i] = (Reply){.kind = kind};
    }
}

/* Returns the index of the first probe that was not answered. */
static size_t exchange(ProbePass *pass, size_t from, size_t to)
{
    Prober *prober = pass->prober;
    if (prober->failure != NULL) {
        return to;
    }
    double before = runner_seconds_used(prober->runner);
    from += probes_put(prober->runner, pass->probes + from, to - from,
                       MAX(pass->granted - pass->spent, RESTART_SECONDS), pass->replies + from,
                       &prober->failure);
    pass->spent += runner_seconds_used(prober->runner) - before - RESTART_SECONDS;
    return from;
}

static void note_fault(ProbePass *pass, size_t index)
{
    Prober *prober = pass->prober;
    const Fault *fault = runner_fault(prober->runner, false);
    bool crashed = fault_is_crash(fault);
    bool ran_out = fault->kind == FAULT_TOTAL_TIME;
    bool anywhere = fault->loading || ran_out;
    pass->replies[index].kind = !crashed                 ? REPLY_STOPPED
                                : fault->divided_by_zero ? REPLY_DIVIDED_BY_ZERO
                                                         : REPLY_CRASHED;
    pass->stopped = !crashed || anywhere;
    prober->stops += !crashed;
    prober->may_loop |= fault_may_be_loop(fault);
    if (anywhere) {
        /* How far it got depends on the machine, and a grade must not. */
        set_replies(pass, 0, pass->count, REPLY_NOT_REACHED);
    }
    if (pass->fault == NULL || (pass->fault->words != NULL && !anywhere)) {
        return;
    }
    /* A shorter grant can run out in an endless loop too, which is no matter of speed. */
    if (ran_out && (prober->is_slow || pass->granted == PART_SECONDS)) {
        prober->is_slow = prober->is_too_slow = true;
    }
    const Probe *probe = anywhere ? NULL : pass->probes[index];
    fault = runner_fault(prober->runner, true);
    bool secret = pass->probes[index]->source == SOURCE_HIDDEN && !pass->show_hidden;
    g_free(pass->fault->words);
    *pass->fault =
        (ProbeFault){ran_out ? g_strdup_printf("Your code had used up its %g s of processor time.",
                                               GRADE_SECONDS)
                             : fault_words(fault, probe != NULL ? probe->where : NULL, secret),
                     probe, crashed, fault->trail};
    if (fault->loading && !ran_out) {
        prober->load_fault = g_strdup(pass->fault->words);
        prober->load_crashed = crashed;
    }
}

/* As exchange, but memory that earlier calls never freed is not held against a later one. */
static size_t exchange_past_leaks(ProbePass *pass, size_t from, size_t to)
{
    size_t next = exchange(pass, from, to);
    for (int restarts = 0; next < to && restarts < MOST_CRASHES; restarts++) {
        const Fault *fault = runner_fault(pass->prober->runner, false);
        if (fault->kind != FAULT_MEMORY || fault->loading) {
            break;
        }
        from = next;
        next = exchange(pass, from, to);
        if (next == from) {
            break;
        }
        pass->prober->leaks = true;
    }
    return next;
}

static void ask_range(ProbePass *pass, size_t from, size_t to)
{
    size_t start = from;
    for (size_t crashes = 0; from < to && !pass->stopped; crashes++) {
        bool always = crashes >= MOST_CRASHES_IN_A_ROW && from - start == crashes;
        if (crashes >= MOST_CRASHES || always) {
            set_replies(pass, from, to, REPLY_SKIPPED);
            return;
        }
        from = exchange_past_leaks(pass, from, to);
        if (from < to) {
            note_fault(pass, from++);
        }
    }
}

static void take_printed(Prober *prober, bool keep)
{
    g_autofree char *printed = runner_take_printed(prober->runner);
    if (keep && printed != NULL && prober->printed->len < MOST_PRINTED) {
        g_string_append(prober->printed, printed);
    }
}

Reply *prober_examine(Prober *prober, const GPtrArray *probes, bool show_hidden, ProbeFault *fault)
{
    ProbePass pass = pass_begin(prober, probes, PART_SECONDS);
    *fault = (ProbeFault){.words = g_strdup(prober->load_fault), .crashed = prober->load_crashed};
    pass.show_hidden = show_hidden;
    pass.fault = fault;
    take_printed(prober, false);
    for (size_t from = 0, to = 0; from < pass.count; from = to) {
        ProbeSource source = pass.probes[from]->source;
        while (to < pass.count && pass.probes[to]->source == source &&
               pass.probes[to]->stage == pass.probes[from]->stage) {
            to++;
        }
        ask_range(&pass, from, to);
        /* What is printed before a limit on time differs from run to run. */
        take_printed(prober, source != SOURCE_HIDDEN && !pass.stopped);
        if (source == SOURCE_HIDDEN) {
            /* Or it could remember them, and print them later. */
            prober_restart(prober);
        }
    }
    prober->is_slow |= fault->words == NULL && pass.spent > SLOW_SECONDS(pass.count);
    return pass.replies;
}

static bool has_patience(const Prober *prober)
{
    return prober->stops <= PATIENCE_STOPS && prober->load_fault == NULL && !prober->is_too_slow &&
           runner_seconds_used(prober->runner) < PATIENCE_SECONDS &&
           runner_grant(prober->runner, FURTHER_SECONDS) == FURTHER_SECONDS;
}

Reply *prober_ask(Prober *prober, const GPtrArray *probes)
{
    ProbePass pass = pass_begin(prober, probes, FURTHER_SECONDS);
    if (has_patience(prober)) {
        ask_range(&pass, 0, pass.count);
    }
    return pass.replies;
}

char *prober_sanitize(Prober *prober, const GPtrArray *probes)
{
    const Runner *own = prober->runner;
    if (probes->len == 0 || !has_patience(prober) || own->maker == NULL || own->text == NULL) {
        return NULL;
    }
    if (prober->checked == NULL) {
        prober->checked =
            runner_make(own->maker, own->text, &(RunnerOptions){.checks_memory = true}, NULL);
    }
    if (prober->checked == NULL) {
        return NULL;
    }
    g_autofree Reply *replies = replies_new(probes->len);
    Probe **all = (Probe **)probes->pdata;
    size_t index = probes_put(prober->checked, all, probes->len, FURTHER_SECONDS, replies, NULL);
    const Fault *fault = index < probes->len ? runner_fault(prober->checked, false) : NULL;
    char *words = fault != NULL && fault->kind == FAULT_CRASH && !fault->loading
                      ? fault_words(runner_fault(prober->checked, true), all[index]->where, false)
                      : NULL;
    runner_restart(prober->checked);
    return words;
}

Mind *prober_mind(Prober *prober, double seconds)
{
    if (!has_patience(prober)) {
        return NULL;
    }
    runner_set_limits(prober->runner, CALL_SECONDS, seconds);
    return runner_mind(prober->runner);
}

void prober_restart(Prober *prober)
{
    runner_restart(prober->runner);
}
