#include "grader/check/check.h"

#include "grader/check/episodes.h"

void check_begin(Check *check, const GPtrArray *probes)
{
    check->part = check->result->index;
    check->probes = probes;
    check->replies = prober_examine(check->prober, probes, check->show_hidden, &check->fault);
    check->judgements = g_new0(Judgement, probes->len + 1);
    excuse_random_replies(check);
}

static bool is_charted(const AnswerSheet *sheet, const Probe *probe)
{
    for (size_t i = 0; i < sheet->charts->len; i++) {
        const Probe *base =
            sheet->probes->pdata[g_array_index(sheet->charts, StoredChart, i).probe];
        if (base->empty == probe->empty) {
            return true;
        }
    }
    return false;
}

/* How poor an example a probe would be. A good one has few things in sight and few switches on.
 * After that, its error is easy to see, and its things are at a distance that can be drawn. */
static double awkwardness(const Check *check, const Probe *probe)
{
    double cost =
        100 * (double)probe->count + 10 * __builtin_popcountll(switches_get(&probe->self));
    for (size_t i = 0; i < probe->count; i++) {
        double distance = probe->percepts[i].distance;
        cost += distance < 20 || distance > 400 ? 3 : 0;
        cost += probe->percepts[i].angle == 0 ? 3 : 0;
    }
    return cost + (probe->source == SOURCE_HIDDEN ? 1e6 : 0) +
           8 * (1 - check->judgements[probe->index].plainness) + (settings_changed(probe) != 0) +
           (is_charted(check->sheet, probe) ? 0 : 4);
}

static int by_awkwardness(const void *first, const void *second, void *costs)
{
    double a = ((double *)costs)[(*(Probe *const *)first)->index];
    double b = ((double *)costs)[(*(Probe *const *)second)->index];
    return (a > b) - (a < b);
}

GPtrArray *check_failures(const Check *check, Set aspects)
{
    GPtrArray *failures = g_ptr_array_new();
    g_autofree double *costs = g_new0(double, check->probes->len + 1);
    for (size_t i = 0; i < check->probes->len; i++) {
        Probe *probe = check->probes->pdata[i];
        if ((check->judgements[i].faults & aspects) != 0 && check->replies[i].kind == REPLY_GIVEN &&
            check_may_show(check, probe)) {
            costs[i] = awkwardness(check, probe);
            g_ptr_array_add(failures, probe);
        }
    }
    g_ptr_array_sort_with_data(failures, by_awkwardness, costs);
    return failures;
}

Example *check_find(Check *check, Aspect aspect, const char *kind, const char *title,
                    const Probe *probe, char *text)
{
    Finding *finding =
        finding_new(check->rubric->assignment, check->part, aspect, kind, title, text);
    g_ptr_array_add(check->result->findings, finding);
    if (probe == NULL || !check_may_show(check, probe)) {
        return NULL;
    }
    Example *example = finding->example = g_new0(Example, 1);
    example->part = check->part;
    example->probe = probe_copy(probe);
    example->probe->empty = NULL; /* a grade may outlive the key */
    example->inputs =
        check->sheet->inputs | dependence_any(&check->sheet->dependence[check->reading]);
    if (g_ptr_array_find((GPtrArray *)check->probes, probe, NULL)) { /* a scene has no reply */
        const Reply *reply = &check->replies[probe->index];
        example->answered = reply->kind == REPLY_GIVEN;
        example->yours = example->expected = reply->response;
    }
    return example;
}

bool check_unknown_setting(Check *check)
{
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        g_autofree char *words = response_unknown_words(&check->replies[i].response);
        if (words != NULL && check->judgements[i].wrong) {
            Set faults = check->judgements[i].faults;
            check_find(
                check, faults != 0 ? (Aspect)set_first(faults) : ASPECT_WHEN, "unknown-setting",
                "asks for a setting that there is not", NULL,
                g_strdup_printf("Your code %s%s", words, g_str_has_suffix(words, "?") ? "" : "."));
            return true;
        }
    }
    return false;
}

static void summarize(const Check *check)
{
    size_t asked = 0;
    size_t wrong = 0;
    size_t unfinished = 0;
    bool crashed = check->fault.crashed;
    for (size_t i = 0; i < check->probes->len; i++) {
        asked += check->replies[i].kind != REPLY_SKIPPED;
        wrong += check->judgements[i].wrong;
        unfinished += check->judgements[i].wrong && check->replies[i].kind != REPLY_GIVEN;
        crashed &= check->replies[i].kind != REPLY_STOPPED;
    }
    if (check->result->passed) {
        result_summarize(check->result, "right in all %zu situations", asked);
    } else if (check->fault.words != NULL) {
        result_summarize(check->result, "%s in %zu of the %zu situations tried",
                         crashed ? "crashed" : "did not finish", unfinished, asked);
    } else {
        result_summarize(check->result, "wrong in %zu of %zu situations", wrong, asked);
    }
}

/* A wrong answer that nothing explains may come from reading or writing the wrong memory. */
static void look_for_overrun(Check *check)
{
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        if (check->judgements[i].wrong) {
            g_ptr_array_add(wrong, check->probes->pdata[i]);
        }
    }
    check->result->fault = prober_sanitize(check->prober, wrong);
}

/* Cuts a probe down to the fewest things that still crash the code. If an array has overflowed,
 * that number gives away its size. */
static void cut_down_crash(Check *check, Probe *probe)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, probe);
    for (size_t safe = 0, crashing = probe->count; safe + 1 < crashing; probe->count = crashing) {
        probe->count = (safe + crashing) / 2;
        g_autofree Reply *reply = prober_ask(check->prober, one);
        *(reply_is_fault(reply) ? &crashing : &safe) = probe->count;
    }
}

/* Where the code stopped is what the student must mend first. */
static void find_stop(Check *check)
{
    const Probe *probe = check->fault.probe;
    bool only_idle = is_force(check->part);
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        only_idle &= !reply_is_fault(&check->replies[i]) || check_probe(check, i)->acting == 0;
    }
    only_idle &= probe->source != SOURCE_HIDDEN && probe->stage == STAGE_IDLE;
    bool divided = only_idle && check->replies[probe->index].kind == REPLY_DIVIDED_BY_ZERO;
    Example *example = check_find(
        check, probe->count > 1 ? ASPECT_COMBINING : ASPECT_WHEN,
        divided ? "divides-by-zero" : "stops",
        divided ? "divides by zero with nothing to act on" : "crashes or does not finish", probe,
        g_strdup(only_idle ? "It stops only when there is nothing to act on. In that case "
                             "the answer is simply no force."
                           : "It stops before it gives an answer."));
    if (example != NULL && check->fault.crashed) {
        cut_down_crash(check, example->probe);
    }
    GPtrArray *findings = check->result->findings;
    g_ptr_array_insert(findings, 0, g_ptr_array_steal_index(findings, findings->len - 1));
}

/* Adds a finding with no example for each aspect that only hidden probes show to be faulty. */
static void find_hidden(Check *check)
{
    Set hidden = 0;
    Set shown = 0;
    for (size_t i = 0; i < check->probes->len; i++) {
        Set faults = check->replies[i].kind == REPLY_GIVEN ? check->judgements[i].faults : 0;
        *(check_may_show(check, check_probe(check, i)) ? &shown : &hidden) |= faults;
    }
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (set_has(hidden & ~shown, aspect)) {
            check_find(check, aspect, "hidden", "fails only in hidden situations", NULL,
                       g_strdup("It fails in a hidden situation, which is not shown. The hidden "
                                "ones are like the public ones, with other numbers."));
        }
    }
}

static bool fails_only_hidden_probes(const Check *check)
{
    for (size_t i = 0; i < check->probes->len; i++) {
        if (check->judgements[i].wrong) {
            return i >= check->sheet->public_count;
        }
    }
    return false;
}

/* Whether it is wrong far more often in the hidden probes, as a table of the public ones is. */
static bool knows_only_public(const Check *check)
{
    double asked[2] = {0};
    double wrong[2] = {0};
    for (size_t i = 0; i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        bool tells =
            (probe->acting > 0 || !is_force(check->part)) && check->replies[i].kind == REPLY_GIVEN;
        asked[probe->source == SOURCE_HIDDEN] += tells;
        wrong[probe->source == SOURCE_HIDDEN] += tells && check->judgements[i].wrong;
    }
    return wrong[1] / asked[1] - wrong[0] / asked[0] > 0.5;
}

void check_finish(Check *check, double share)
{
    PartResult *result = check->result;
    check->is_junk |= knows_only_public(check);
    result_award(result, check->is_junk ? MIN(share, JUNK_SHARE) : share);
    if (check->is_junk) {
        /* Rounding must not lift it. */
        result->points = MIN(result->points, floor(result->max_points * JUNK_SHARE * 100) / 100);
    }
    if (result->summary == NULL) {
        summarize(check);
    }
    if (!result->passed) {
        result->only_public |= fails_only_hidden_probes(check);
        find_hidden(check);
        if (check->fault.probe != NULL) {
            find_stop(check);
        }
        if (check->fault.words != NULL) {
            result->fault = g_strdup(check->fault.words);
        } else if (check->is_unexplained) {
            look_for_overrun(check);
        }
        /* What this part did to the student's variables must not cost the next one. */
        prober_restart(check->prober);
    }
    g_clear_pointer(&check->fault.words, g_free);
    g_clear_pointer(&check->judgements, g_free);
}

void check_part(Check *check)
{
    if (is_force(check->result->index)) {
        check_force(check);
    } else {
        check_deliberate(check);
    }
    check_episodes(check);
    g_clear_pointer(&check->replies, g_free);
}
