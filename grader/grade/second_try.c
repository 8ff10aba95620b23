/* First the line of each fault is left out, until the code runs. Then each fault is put back in
 * turn, and set against leaving out its line, the function that it is in, or a call that led there.
 * The forces whose answers differ use those lines, and the choice with the fewest users is kept. */
#include "grader/grade/second_try.h"

#include <string.h>

/* For one list of probes. */
#define TRIAL_SECONDS 2.0

enum {
    MOST_FAULTS = 24,
    MOST_IDLE_LOOPS = 12,
    SAMPLE = 100,
    SLOW_SAMPLE = 20,
    RESTARTS = 12, /* in one list of probes, where the fault is a quick one */
};

typedef struct {
    ChangedCode *changed;
    size_t force_count;
    GPtrArray *samples[MAX_FORCES]; /* probes in which each force acts */
    GError *failure;
} FaultSearch;

/* From all over the list, in no order, as neighbours tend to be alike. */
static GPtrArray *sample_of(const GPtrArray *probes, size_t most, bool only_acting)
{
    GPtrArray *sample = g_ptr_array_new();
    for (guint64 i = 0; i < probes->len && sample->len < most; i++) {
        Probe *probe = probes->pdata[i * 104729 % probes->len];
        if (probe->acting > 0 || !only_acting) {
            g_ptr_array_add(sample, probe);
        }
    }
    return sample;
}

/* It gives up at the fault after `restarts` quick ones, which runner_fault then tells of. */
static Reply *ask(FaultSearch *search, Runner *runner, const GPtrArray *probes, int restarts)
{
    Reply *replies = replies_new(probes->len);
    runner_restart(runner);
    for (size_t from = 0; from < probes->len && search->failure == NULL &&
                          runner_grant(runner, TRIAL_SECONDS) == TRIAL_SECONDS;
         from++) {
        from += probes_put(runner, (Probe **)probes->pdata + from, probes->len - from,
                           TRIAL_SECONDS, replies + from, &search->failure);
        if (from < probes->len) {
            replies[from].kind = REPLY_CRASHED;
            bool is_quick =
                fault_is_crash(runner_fault(runner, false)) || search->changed->loop_stopped;
            if (!is_quick || restarts-- == 0) {
                break;
            }
        }
    }
    return replies;
}

/* Each force's replies to its sample, in rows of SAMPLE. */
static Reply *ask_samples(FaultSearch *search, int restarts)
{
    Reply *all = replies_new(search->force_count * SAMPLE);
    for (size_t force = 0; force < search->force_count; force++) {
        const GPtrArray *sample = search->samples[force];
        g_autofree Reply *own = ask(search, &search->changed->runner, sample, restarts);
        memcpy(all + force * SAMPLE, own, sample->len * sizeof(Reply));
    }
    return all;
}

static Omission *omission_at(const FaultSearch *search, size_t index)
{
    return &g_array_index(search->changed->omissions, Omission, index);
}

/* Of the first fault in these probes; empty if there is none. */
static Trail first_trail(FaultSearch *search, const GPtrArray *probes)
{
    TapOrders *orders = &search->changed->wire->orders;
    g_autofree Reply *replies = ask(search, &search->changed->runner, probes, 0);
    for (size_t i = 0; i < probes->len; i++) {
        if (reply_is_fault(&replies[i])) {
            const Fault *fault = runner_fault(&search->changed->runner, true);
            if (orders->counts_loops || !fault_may_be_loop(fault)) {
                return fault->trail;
            }
            orders->counts_loops = true; /* an earlier crash had hidden this loop */
            return first_trail(search, probes);
        }
    }
    return (Trail){0};
}

/* Leaves out the innermost line of the next fault that is not out yet, and returns the trail from
 * there on. It is empty if there is no such fault. */
static Trail omit_next_fault(FaultSearch *search, const GPtrArray *probes)
{
    GArray *omissions = search->changed->omissions;
    Trail whole = first_trail(search, probes);
    Trail rest = {0};
    for (size_t depth = 0, kept = 0; depth < G_N_ELEMENTS(whole.lines); depth++) {
        bool is_out = false;
        for (guint i = 0; i < omissions->len; i++) {
            is_out |= omission_at(search, i)->lines.first == whole.lines[depth];
        }
        if (!is_out) {
            rest.lines[kept++] = whole.lines[depth];
        }
    }
    Omission omission = {{rest.lines[0], rest.lines[0]}, 0};
    g_array_append_vals(omissions, &omission, rest.lines[0] > 0);
    return rest;
}

/* ---- Whose fault it is ---------------------------------------------------------------------- */

/* What a change shows, as sets of forces. */
typedef struct {
    unsigned changed;  /* an answer differs */
    unsigned answered; /* before it, at least once */
    unsigned pushed;   /* before it */
    unsigned pushes;   /* after it */
    bool still_stops;
} Contrast;

static Contrast contrast(const FaultSearch *search, const Reply *before, const Reply *after)
{
    Contrast sets = {0};
    for (size_t force = 0; force < search->force_count; force++) {
        for (size_t i = 0; i < search->samples[force]->len; i++) {
            const Probe *probe = search->samples[force]->pdata[i];
            const Reply *old = &before[force * SAMPLE + i];
            const Reply *now = &after[force * SAMPLE + i];
            WeightedForce was = old->response.forces[force];
            WeightedForce is = now->response.forces[force];
            bool differs = old->kind == REPLY_GIVEN && now->kind == REPLY_GIVEN &&
                           force_is_finite(was) && !forces_agree(is, was, probe->tolerance);
            sets.changed |= (unsigned)differs << force;
            sets.answered |= (unsigned)(old->kind == REPLY_GIVEN) << force;
            sets.pushed |= (unsigned)force_acts(was, probe) << force;
            sets.pushes |= (unsigned)force_acts(is, probe) << force;
            sets.still_stops |= now->kind != REPLY_GIVEN;
        }
    }
    return sets;
}

/* From the strongest reason to blame a force to the weakest. */
typedef enum {
    BLAME_SEEN,     /* it is not the same without the lines */
    BLAME_SILENCED, /* it never answered with them, and is zero without: or is not yet written */
    BLAME_BLOCKED,  /* nothing needs the line, but the fault comes whenever this force would act */
    BLAME_NONE,
} BlameReason;

typedef struct {
    Omission omission;
    BlameReason reason;
} Blame;

static void consider(Blame *best, LineRange lines, unsigned users, BlameReason reason)
{
    users &= (unsigned)forces_all();
    bool is_narrower = __builtin_popcount(users) <= __builtin_popcount(best->omission.users);
    if (users != 0 && users != forces_all() &&
        (reason < best->reason || (reason == best->reason && is_narrower))) {
        *best = (Blame){{lines, users}, reason};
    }
}

/* `stilled` are forces that are known to need the lines if they are zero without them. */
static void consider_contrast(Blame *best, LineRange lines, Contrast sets, unsigned stilled)
{
    unsigned seen = sets.changed | (stilled & ~sets.pushes);
    consider(best, lines, seen != 0 ? seen : ~sets.answered & ~sets.pushes,
             seen != 0 ? BLAME_SEEN : BLAME_SILENCED);
}

/* As in "decision.centering = huddle(...)", or in a call of show_force. */
static unsigned forces_reported_on(const FaultSearch *search, int line)
{
    g_auto(GStrv) lines = g_strsplit(search->changed->runner.text, "\n", line + 1);
    unsigned forces = 0;
    for (size_t force = 0; force < search->force_count && g_strv_length(lines) >= (guint)line;
         force++) {
        const char *name = declared_in_use()->forces[force].name;
        g_autofree char *stored = g_strdup_printf(".%s =", name);
        g_autofree char *shown = g_strdup_printf("\"%s\"", name);
        forces |= (unsigned)(strstr(lines[line - 1], stored) || strstr(lines[line - 1], shown))
                  << force;
    }
    return forces;
}

/* The functions that a trail passes through, and the calls between them. */
static GArray *wider_ranges(const FaultSearch *search, const Trail *trail)
{
    const Code *code = search->changed->code;
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(LineRange));
    for (size_t depth = 0; depth < G_N_ELEMENTS(trail->lines) && trail->lines[depth] > 0; depth++) {
        LineRange call = {trail->lines[depth], trail->lines[depth]};
        g_array_append_vals(ranges, &call, depth > 0);
        for (int site = 1; site < (int)code->nodes->len; site++) {
            const Node *node = code_node(code, site);
            LineRange lines = {node->word->line, node->last->line};
            g_array_append_vals(ranges, &lines,
                                node->kind == NODE_FUNCTION &&
                                    node->file == code->files->pdata[0] &&
                                    !c_token_is(node->word, "deliberate") &&
                                    lines.first <= call.first && call.first <= lines.last);
        }
    }
    return ranges;
}

static bool answers_with_nothing_in_sight(FaultSearch *search)
{
    bool answers = true;
    for (size_t force = 0; answers && force < search->force_count; force++) {
        if (search->samples[force]->len > 0) {
            Probe alone = *(Probe *)search->samples[force]->pdata[0];
            alone.count = 0;
            g_autoptr(GPtrArray) one = g_ptr_array_new();
            g_ptr_array_add(one, &alone);
            g_autofree Reply *reply = ask(search, &search->changed->runner, one, 0);
            answers = reply->kind == REPLY_GIVEN;
        }
    }
    return answers;
}

/* `running` is with every fault's line left out, and `together` sets that against none. */
static Blame blame_fault(FaultSearch *search, Omission *omission, const Trail *trail,
                         const Reply *running, const Contrast *together)
{
    LineRange own = omission->lines;
    Blame best = {.reason = BLAME_NONE};
    omission->lines = (LineRange){0};
    g_autofree Reply *faulty = ask_samples(search, RESTARTS);
    Contrast sets = contrast(search, faulty, running);
    consider_contrast(&best, own, sets, 0);
    if (best.reason == BLAME_NONE) {
        /* Two faults in one force can each hide that the other's line is needed. */
        consider(&best, own, together->changed, BLAME_SEEN);
        if (answers_with_nothing_in_sight(search)) {
            consider(&best, own, sets.pushes & ~sets.pushed, BLAME_BLOCKED);
        }
    }
    g_autoptr(GArray) ranges = wider_ranges(search, trail);
    for (guint i = 0; i < ranges->len; i++) {
        LineRange range = omission->lines = g_array_index(ranges, LineRange, i);
        g_autofree Reply *without = ask_samples(search, 0);
        Contrast wider = contrast(search, faulty, without);
        unsigned named = range.first == range.last ? forces_reported_on(search, range.first) : 0;
        if (!wider.still_stops) {
            consider_contrast(&best, range, wider, sets.pushes | named);
        }
    }
    omission->lines = own;
    return best;
}

/* Whether it came by way of lines that are already known to be some forces' own. */
static bool is_covered(const Trail *trail, const Blame *blames, size_t count)
{
    for (const Blame *blame = blames; blame < blames + count; blame++) {
        for (size_t i = 0; blame->reason == BLAME_SEEN && i < G_N_ELEMENTS(trail->lines); i++) {
            LineRange lines = blame->omission.lines;
            if (lines.first <= trail->lines[i] && trail->lines[i] <= lines.last) {
                return true;
            }
        }
    }
    return false;
}

/* The omissions from `first` on are those of the trails. It leaves only those that have users. */
static void blame_faults(FaultSearch *search, guint first, const Trail *trails, size_t count)
{
    GArray *omissions = search->changed->omissions;
    g_autofree Reply *running = ask_samples(search, 0);
    Contrast together = {0};
    if (count > 1) {
        g_autoptr(GArray) all = g_array_copy(omissions);
        g_array_set_size(omissions, first);
        g_autofree Reply *faulty = ask_samples(search, RESTARTS);
        together = contrast(search, faulty, running);
        g_array_append_vals(omissions, &g_array_index(all, Omission, first), (guint)count);
    }
    Blame blames[MOST_FAULTS];
    for (size_t i = 0; i < count; i++) {
        blames[i] = is_covered(&trails[i], blames, i)
                        ? (Blame){.reason = BLAME_NONE}
                        : blame_fault(search, omission_at(search, first + i), &trails[i], running,
                                      &together);
    }
    g_array_set_size(omissions, first);
    for (size_t i = 0; i < count; i++) {
        g_array_append_vals(omissions, &blames[i].omission, blames[i].reason != BLAME_NONE);
    }
}

static bool search_end(FaultSearch *search, GError **error)
{
    runner_restart(&search->changed->runner); /* it has seen hidden probes */
    if (search->failure != NULL) {
        g_propagate_error(error, search->failure);
    }
    return search->failure == NULL;
}

bool second_try_isolate(ChangedCode *changed, const AnswerSheet *sheets, unsigned broken,
                        GError **error)
{
    FaultSearch search = {changed, .force_count = declared_in_use()->force_count};
    guint first = changed->omissions->len;
    Trail trails[MOST_FAULTS];
    size_t count = 0;
    for (size_t force = 0; force < search.force_count; force++) {
        search.samples[force] = sample_of(sheets[force].probes, SAMPLE, true);
        while (set_has(broken, (unsigned)force) && count < MOST_FAULTS &&
               (trails[count] = omit_next_fault(&search, sheets[force].probes)).lines[0] > 0) {
            count++;
        }
    }
    if (count > 0) {
        blame_faults(&search, first, trails, count);
    }
    for (size_t force = 0; force < search.force_count; force++) {
        g_ptr_array_unref(search.samples[force]);
    }
    return search_end(&search, error);
}

/* ---- Loops that only use up time ------------------------------------------------------------ */

bool second_try_hasten(ChangedCode *changed, Runner *original, const GPtrArray *probes,
                       GError **error)
{
    FaultSearch search = {.changed = changed};
    guint first = changed->omissions->len;
    g_autoptr(GPtrArray) sample = sample_of(probes, SLOW_SAMPLE, false);
    while (changed->omissions->len < first + MOST_IDLE_LOOPS &&
           omit_next_fault(&search, sample).lines[0] > 0) {
    }
    changed->wire->orders.counts_loops = false;
    g_autofree Reply *slow = ask(&search, original, sample, 0);
    g_autofree Reply *quick = ask(&search, &changed->runner, sample, 0);
    runner_restart(original);
    for (size_t i = 0; i < sample->len; i++) {
        const Response *a = &slow[i].response;
        const Response *b = &quick[i].response;
        /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): a NaN must equal itself */
        bool is_same = memcmp(a->forces, b->forces, sizeof a->forces) == 0 &&
                       memcmp(a->actions, b->actions, ACT_SIGNAL * sizeof(double)) == 0;
        /* NOLINTEND(bugprone-suspicious-memory-comparison) */
        if (slow[i].kind != REPLY_GIVEN || quick[i].kind != REPLY_GIVEN || !is_same) {
            g_array_set_size(changed->omissions, first);
        }
    }
    return search_end(&search, error);
}
