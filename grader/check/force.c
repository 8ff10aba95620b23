/* Checking one force. The right answers are data; nothing here knows how they were worked out. */
#include "grader/check/force.h"

static const WeightedForce no_answer = {NAN, NAN};

static Probe *padded(const ForceCheck *force, const Probe *probe)
{
    if (probe->count != 1 || force->padding == PADDING_NONE) {
        return probe_copy(probe);
    }
    Percept pair[2] = {probe->percepts[0], probe->percepts[0]};
    Percept *other = &pair[force->padding == PADDING_AFTER];
    Category ignored = (Category)__builtin_ctzll(~force->categories);
    other->category = ignored <= LIGHT ? ignored : other->category;
    other->distance = ignored <= LIGHT ? other->distance + 60 : 1e5;
    return probe_seeing(probe, pair, 2);
}

static WeightedForce force_of(const ForceCheck *force, const Reply *reply)
{
    return reply->kind == REPLY_GIVEN ? reply->response.forces[force->check->part] : no_answer;
}

WeightedForce *force_ask(const ForceCheck *force, const GPtrArray *probes)
{
    g_autoptr(GPtrArray) asked = probe_list_new();
    for (size_t i = 0; i < probes->len; i++) {
        g_ptr_array_add(asked, padded(force, probes->pdata[i]));
    }
    g_autofree Reply *replies = prober_ask(force->check->prober, asked);
    WeightedForce *answers = g_new0(WeightedForce, probes->len + 1);
    for (size_t i = 0; i < probes->len; i++) {
        answers[i] = force_of(force, &replies[i]);
    }
    return answers;
}

/* ---- Findings -------------------------------------------------------------------------------- */

static bool charts_differ(const ForceChart *yours, const ForceChart *expected, Aspect aspect)
{
    bool differ = false;
    for (size_t i = 0; aspect == ASPECT_WEIGHT && i < CHART_POINTS; i++) {
        differ |= fabsf(yours->weights[i] - expected->weights[i]) > 0.02F * expected->weights[i] &&
                  yours->weights[i] > 0 && expected->weights[i] > 0;
    }
    for (size_t ring = 0; aspect < ASPECT_WEIGHT && ring < CHART_RINGS; ring++) {
        for (size_t spoke = 0; spoke < CHART_SPOKES; spoke++) {
            int a = yours->cells[ring][spoke];
            int b = expected->cells[ring][spoke];
            differ |= aspect == ASPECT_WHEN ? (a == 0) != (b == 0)
                                            : a != 0 && b != 0 && (a - b + 256) % 254 > 4;
        }
    }
    return differ;
}

static void add_charts(const ForceCheck *force, Example *example, const Probe *probe, Aspect aspect)
{
    const AnswerSheet *sheet = force->check->sheet;
    Category category = probe->percepts[0].category;
    bool is_ignored = !set_has(force->categories, category);
    for (size_t i = 0; i < sheet->charts->len; i++) {
        const StoredChart *stored = &g_array_index(sheet->charts, StoredChart, i);
        const Probe *base = sheet->probes->pdata[stored->probe];
        if (base->empty == probe->empty && (is_ignored || base->percepts[0].category == category)) {
            const ForceChart *right = &stored->readings[force->check->reading];
            g_autoptr(Probe) thing = probe_with(base, INPUT_CATEGORY, category);
            g_autoptr(GPtrArray) probes = chart_probes(thing, right->reach);
            g_autofree WeightedForce *answers = force_ask(force, probes);
            example->your_chart = chart_read(answers, right->reach);
            example->expected_chart = is_ignored ? (ForceChart){.reach = right->reach} : *right;
            example->has_charts =
                charts_differ(&example->your_chart, &example->expected_chart, aspect);
            return;
        }
    }
}

void force_find(ForceCheck *force, Aspect aspect, const char *kind, const char *title,
                const Probe *probe, Set inputs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Check *check = force->check;
    Example *example =
        check_find(check, aspect, kind, title, probe, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (example == NULL) {
        return;
    }
    example->inputs |= inputs | (dependence_any(&force->dependence) & set_of(INPUT_COLOR));
    example->expected.forces[check->part] = force->expected[probe->index];
    example->from_own = force->from_own[probe->index];
    example->has_alone = probe->members != NULL && probe->count <= MOST_LISTED;
    size_t listed = 0;
    for (const Probe *member = probe->members; example->has_alone && member != NULL;
         member = member->next) {
        example->alone[listed++] = force_of(force, &check->replies[member->index]);
    }
    if (probe->count == 1 && aspect != ASPECT_COMBINING) {
        g_autoptr(Probe) bare = example->probe;
        example->probe = padded(force, bare);
        example->yours.forces[check->part] = force->got[probe->index];
        add_charts(force, example, probe, aspect);
    }
}

bool force_find_dependence(ForceCheck *force, Aspect aspect, const GPtrArray *failures)
{
    const Dependence *right = force_right_dependence(force);
    Set should = aspect == ASPECT_WEIGHT ? right->weight : right->direction;
    Set does = aspect == ASPECT_WEIGHT ? force->dependence.weight : force->dependence.direction;
    Set differing = should ^ does;
    if (differing == 0 || dependence_any(&force->dependence) == 0) {
        return false;
    }
    const Probe *example = NULL;
    bool suits_defaults = true;
    for (size_t i = 0; i < failures->len; i++) {
        Set changed = settings_changed(failures->pdata[i]);
        suits_defaults &= changed != 0;
        example = example == NULL && (changed & differing) != 0 ? failures->pdata[i] : example;
    }
    g_autofree char *ignored = inputs_join(should & ~does, "or");
    g_autofree char *followed = inputs_join(does & ~should, "and");
    const char *noun = aspect_name(aspect);
    g_autoptr(GString) text = g_string_new(NULL);
    if (*ignored != '\0') {
        g_string_append_printf(text, "Your %s does not change with %s. ", noun, ignored);
    }
    if (*followed != '\0') {
        g_string_append_printf(text, "Your %s changes with %s, which should make no difference. ",
                               noun, followed);
    }
    ProbeInput first = (ProbeInput)__builtin_ctzll(*ignored != '\0' ? should & ~does : differing);
    g_autofree char *title = g_strdup_printf(
        "%s %s %s", noun, *ignored != '\0' ? "ignores" : "follows", input_name(first));
    g_autofree char *kind = g_strdelimit(g_strdup(title), " ", '-');
    if (suits_defaults && example != NULL) {
        force_find(force, aspect, "defaults", DEFAULTS_TITLE, example, differing,
                   "%sIt is right with the default settings, but each agent has its own.",
                   text->str);
    } else {
        force_find(force, aspect, kind, title, failures->pdata[0], differing, "%s",
                   g_strchomp(text->str));
    }
    return true;
}

/* ---- Forces that are wrong as a whole -------------------------------------------------------- */

/* Whether anything in sight ever changes the answer, among the singles or among the groups. */
static bool notices(const ForceCheck *force, bool singles)
{
    const Check *check = force->check;
    for (size_t i = 0; i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        if ((probe->count <= 1) == singles &&
            force_notices(force->got[i], force->got[probe->empty->index])) {
            return true;
        }
    }
    return false;
}

static bool is_always_zero(const ForceCheck *force)
{
    for (size_t i = 0; i < force->check->probes->len; i++) {
        if (force_weight(force->got[i]) != 0) {
            return false;
        }
    }
    return true;
}

/* The force may be written, and wired to the wrong switch. */
static bool acts_with_switches(const ForceCheck *force, Set switches)
{
    g_autoptr(GPtrArray) rewired = probe_list_new();
    for (size_t i = 0; i < force->check->sheet->public_count; i += 4) {
        Probe *probe = probe_copy(check_probe(force->check, i));
        switches_set(&probe->self, switches);
        g_ptr_array_add(rewired, probe);
    }
    g_autofree WeightedForce *answers = force_ask(force, rewired);
    for (size_t i = 0; i < rewired->len; i++) {
        if (force_weight(answers[i]) > 0) {
            return true;
        }
    }
    return false;
}

static void explain_silence(ForceCheck *force, const Probe *probe)
{
    const Check *check = force->check;
    const char *name = force->part->name;
    int field = declared_in_use()->forces[check->part].field;
    if (acts_with_switches(force, forces_all()) ||
        acts_with_switches(force, forces_all() & ~set_of(check->part))) {
        result_summarize(check->result, "answers to the wrong switch");
        force_find(force, ASPECT_WHEN, "wrong-switch", "answers to the wrong switch", probe, 0,
                   "It is zero with only its own switch on, but not when others are on. Check "
                   "which switch deliberate() tests before it works out %s.",
                   name);
        return;
    }
    g_autofree char *how =
        field != NO_FIELD
            ? g_strdup_printf("stores it in the `%s` field of the Decision that it returns",
                              decision_fields[field])
            : g_strdup_printf("reports it with show_force(), under the label \"%s\"", name);
    result_summarize(check->result, "always zero");
    force_find(force, ASPECT_WHEN, "always-zero", "is always zero", probe, 0,
               "It never acts. If you have written this force, check that deliberate() %s, and "
               "that you keep what force_add() returns: it changes neither of its arguments.",
               how);
}

/* Whether every reply fits one of this set of readings. */
static bool fits_among(const ForceCheck *force, Set readings)
{
    for (size_t i = 0; i < force->check->probes->len; i++) {
        const Probe *probe = check_probe(force->check, i);
        bool fits = false;
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            fits |= set_has(readings, reading) &&
                    force_accepts(force, probe, force->got[i], probe->answers[reading]);
        }
        if (!fits) {
            return false;
        }
    }
    return true;
}

/* True if the only trouble is which readings it follows. */
static bool explain_readings(ForceCheck *force, const Probe *probe, Aspect aspect)
{
    const Part *part = force->part;
    Set all = set_of(MAX_READINGS) - 1;
    if (part->reading_count < 2 || force->padding != PADDING_NONE) {
        return false;
    }
    const char *own = part->readings[force->check->reading].words;
    const char *other = part->readings[1 - force->check->reading].words;
    if (force->accepted != all && fits_among(force, all & ~force->accepted)) {
        force_find(force, aspect, "other-reading",
                   "follows a reading that the rubric does not accept", probe, 0,
                   "Your force %s. This course asks for one that %s.", other, own);
        return true;
    }
    if (force->accepted == all && aspect != ASPECT_WHEN && fits_among(force, all)) {
        force_find(force, aspect, "mixed-readings", "follows two readings by turns", probe, 0,
                   "Your force behaves in some situations like one that %s, and in others like one "
                   "that %s. Either is fine, but not both.",
                   own, other);
        return true;
    }
    return false;
}

/* True if wrong answers change when they are asked for again. */
static bool explain_unsteadiness(ForceCheck *force, const GPtrArray *failures, Aspect aspect)
{
    g_autoptr(GPtrArray) again = g_ptr_array_new();
    for (size_t i = 0; i < MIN(failures->len, 40); i++) {
        g_ptr_array_add(again, failures->pdata[i]);
    }
    prober_restart(force->check->prober);
    g_autofree WeightedForce *answers = force_ask(force, again);
    for (size_t i = 0; i < again->len; i++) {
        const Probe *probe = again->pdata[i];
        if (force_distance(answers[i], force->got[probe->index]) > probe->tolerance) {
            force->check->is_unexplained = true;
            force_find(force, aspect, "unsteady", "gives different answers to the same situation",
                       probe, 0,
                       "It gives different answers to the same situation. Look for a variable that "
                       "was never given a value, or a static or global one that is not reset.");
            return true;
        }
    }
    return false;
}

static void explain(ForceCheck *force, bool is_constant)
{
    static void (*const explainers[ASPECT_COUNT])(ForceCheck *, const GPtrArray *) = {
        when_explain, direction_explain, weight_explain, combining_explain};
    Check *check = force->check;
    g_autoptr(GPtrArray) all = check_failures(check, ~(Set)0);
    if (all->len == 0 || check_unknown_setting(check)) {
        return;
    }
    const Probe *first = all->pdata[0];
    Aspect aspect = (Aspect)__builtin_ctzll(check->marks[first->index].faults);
    if (check->is_silent) {
        explain_silence(force, first);
    } else if (is_constant && check->fault.words == NULL && force_is_finite(force->got[0])) {
        result_summarize(check->result, "the same whatever is in sight");
        force_find(force, ASPECT_WHEN, "constant", "is the same whatever is in sight", first, 0,
                   "It gives the same force whatever is in sight, and with nothing in sight too.");
    } else if (!explain_unsteadiness(force, all, aspect) &&
               !explain_readings(force, first, aspect)) {
        for (aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            g_autoptr(GPtrArray) failures = check_failures(check, set_of(aspect));
            if (failures->len > 0) {
                explainers[aspect](force, failures);
            }
        }
    }
}

/* ---- The grade ------------------------------------------------------------------------------- */

/* How much is wrong under the check's reading; 0 only if nothing is. A force that is zero says
 * little about which reading was meant, so that counts for less. */
static double weigh_wrong(const ForceCheck *force)
{
    double wrong = 0;
    for (size_t i = 0; i < force->check->probes->len; i++) {
        const ReplyMark *mark = &force->check->marks[i];
        wrong += (mark->wrong ? 0.01 : 0) +
                 (force_is_zero(force->got[i]) ? 0 : __builtin_popcountll(mark->faults));
    }
    return wrong;
}

/* The aspects that it has: there may be no weight to grade, or nothing to combine. */
static Set graded_aspects(const ForceCheck *force)
{
    Set aspects = set_of(ASPECT_WHEN) | set_of(ASPECT_DIRECTION) | force->faulty;
    for (size_t i = 0; !force->needs_several && i < force->check->probes->len; i++) {
        aspects |= check_probe(force->check, i)->acting >= 2 ? set_of(ASPECT_COMBINING) : 0;
    }
    return aspects | (force->free_weight ? 0 : set_of(ASPECT_WEIGHT));
}

/* Each sound aspect earns an equal share. With none, a force that is often right earns half of one.
 */
static double share_earned(const ForceCheck *force)
{
    size_t acting = 0;
    size_t right = 0;
    for (size_t i = 0; i < force->check->probes->len; i++) {
        bool acts = force_acts(force->expected[i], check_probe(force->check, i));
        acting += acts;
        right +=
            acts && force->check->replies[i].kind == REPLY_GIVEN && !force->check->marks[i].wrong;
    }
    Set graded = graded_aspects(force);
    double count = __builtin_popcountll(graded);
    double sound = MIN(__builtin_popcountll(force->sound & graded), count - 1);
    return MAX(sound, right * 20 > acting ? 0.5 : 0) / count;
}

/* Returns the share under the reading that earns most, unless the other fits several times better.
 */
static double mark_by_best_reading(ForceCheck *force)
{
    Check *check = force->check;
    double best_merit = -INFINITY;
    unsigned best = 0;
    for (check->reading = 0; check->reading < MAX_READINGS; check->reading++) {
        if (!set_has(force->accepted, check->reading)) {
            continue;
        }
        force_mark(force);
        double wrong = weigh_wrong(force);
        if (wrong == 0) {
            return 1;
        }
        double merit = share_earned(force) - log2(1 + wrong) / 12;
        best = merit > best_merit ? check->reading : best;
        best_merit = MAX(merit, best_merit);
    }
    check->reading = best;
    force_mark(force);
    return share_earned(force);
}

/* For code that acts on groups and never on one thing. */
static void find_padding(ForceCheck *force)
{
    const Check *check = force->check;
    g_autoptr(GPtrArray) singles = g_ptr_array_new();
    for (size_t i = 0; i < check->probes->len; i++) {
        if (check_probe(check, i)->count == 1) {
            g_ptr_array_add(singles, check->probes->pdata[i]);
        }
    }
    for (force->padding = PADDING_BEFORE; force->padding <= PADDING_AFTER; force->padding++) {
        g_autofree WeightedForce *answers = force_ask(force, singles);
        prober_restart(check->prober); /* it has seen hidden probes */
        bool helps = false;
        for (size_t i = 0; i < singles->len; i++) {
            const Probe *probe = singles->pdata[i];
            helps |=
                probe->acting > 0 && force_notices(answers[i], force->got[probe->empty->index]);
        }
        for (size_t i = 0; helps && i < singles->len; i++) {
            force->got[((const Probe *)singles->pdata[i])->index] = answers[i];
        }
        if (helps) {
            return;
        }
    }
    force->padding = PADDING_NONE;
}

static char *aspects_join(Set aspects)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (set_has(aspects, aspect)) {
            g_ptr_array_add(names, (char *)aspect_name(aspect));
        }
    }
    return words_join(names, "and");
}

static void remark_on_credit(const ForceCheck *force)
{
    Set graded = graded_aspects(force);
    g_autofree char *sound = aspects_join(graded & force->sound);
    g_autofree char *unseen = aspects_join(graded & ~force->sound & ~force->faulty);
    if (force->faulty != 0 && *sound != '\0') {
        result_remark(force->check->result,
                      *unseen == '\0' ? "Right so far: %s.%s"
                                      : "Right so far: %s. Hidden by what is wrong: %s.",
                      sound, unseen);
    }
}

/* What it wrongly gives with nothing to act on is taken as no force. */
static void measure_dependence(ForceCheck *force)
{
    const Check *check = force->check;
    g_autoptr(GPtrArray) probes = dependence_probes(check->probes, check->reading);
    g_autofree WeightedForce *answers = force_ask(force, probes);
    size_t empty = check_probe(check, 0)->empty->index;
    bool has_baseline = !force->may_act_alone && check->replies[empty].kind == REPLY_GIVEN &&
                        !force_is_zero(force->got[empty]);
    g_autoptr(GPtrArray) empties = probe_list_new();
    for (size_t i = 0; has_baseline && i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        g_ptr_array_add(empties, probe_seeing(probe, probe->percepts, 0));
    }
    g_autofree WeightedForce *baselines = force_ask(force, empties);
    for (size_t i = 0; i < empties->len; i++) {
        answers[i] = force_notices(answers[i], baselines[i]) ? answers[i] : (WeightedForce){0};
    }
    force->dependence = dependence_read(answers, probes->len);
}

static double grade_wrong_force(ForceCheck *force)
{
    Check *check = force->check;
    bool should_notice = force->categories != 0 || force->needs_several;
    bool is_constant = should_notice && !notices(force, true) && !notices(force, false);
    check->is_silent = is_always_zero(force);
    if (!is_constant && !check->is_silent) {
        if (force->categories != 0 && !notices(force, true)) {
            find_padding(force);
        }
        measure_dependence(force);
    }
    double share = mark_by_best_reading(force);
    explain(force, is_constant);
    if (!is_constant && share > 0) {
        remark_on_credit(force);
    }
    return is_constant ? 0 : share;
}

void check_force(Check *check)
{
    check_begin(check, check->sheet->probes);
    size_t count = check->probes->len;
    g_autofree WeightedForce *answers = g_new0(WeightedForce, 3 * count + 1);
    g_autofree bool *flags = g_new0(bool, 2 * count + 1);
    ForceCheck force = {.check = check,
                        .part = &assignment_in_use()->parts[check->part],
                        .accepted = MAX(check->rubric->readings[check->part], 1),
                        .free_weight = check->rubric->free_weight[check->part],
                        .got = answers,
                        .alone = answers + count,
                        .expected = answers + 2 * count,
                        .from_own = flags,
                        .is_compared = flags + count};
    bool acts_on_one = false;
    for (size_t i = 0; i < count; i++) {
        const Probe *probe = check_probe(check, i);
        force.got[i] = force_of(&force, &check->replies[i]);
        force.may_act_alone |= probe->count == 0 && force_acts(probe->answers[0], probe);
        acts_on_one |= probe->count <= 1 && force_acts(probe->answers[0], probe);
    }
    force.needs_several = !acts_on_one;
    check_finish(check, mark_by_best_reading(&force) == 1 ? 1 : grade_wrong_force(&force));
}
