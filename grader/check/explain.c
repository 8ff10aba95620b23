/* Putting a wrong force into words: the findings that belong to no one aspect, and what the
 * aspects' own files share. */
#include "grader/check/force.h"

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

static void add_charts(const ForceCheck *force, Example *example, const Probe *probe)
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
                charts_differ(&example->your_chart, &example->expected_chart, force->aspect);
            return;
        }
    }
}

void force_find(ForceCheck *force, const char *kind, const char *title, const Probe *probe,
                Set inputs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Check *check = force->check;
    Example *example =
        check_find(check, force->aspect, kind, title, probe, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (example == NULL) {
        return;
    }
    example->inputs |= inputs | (dependence_any(&force->dependence) & set_of(INPUT_COLOR));
    example->expected.forces[check->part] = force->expected[probe->index];
    example->from_own = force->check->judgements[probe->index].from_own;
    example->has_alone = probe->members != NULL && probe->count <= MOST_LISTED;
    size_t listed = 0;
    for (const Probe *member = probe->members; example->has_alone && member != NULL;
         member = member->next) {
        example->alone[listed++] = force_of(force, &check->replies[member->index]);
    }
    if (probe->count == 1 && force->aspect != ASPECT_COMBINING) {
        g_autoptr(Probe) bare = example->probe;
        example->probe = force_padded(force, bare);
        example->yours.forces[check->part] = force->got[probe->index];
        add_charts(force, example, probe);
    }
}

bool suits_defaults(const GPtrArray *failures)
{
    bool suits = true;
    for (size_t i = 0; i < failures->len; i++) {
        suits &= settings_changed(failures->pdata[i]) != 0;
    }
    return suits;
}

/* It follows some of the inputs that only the other reading has, and lacks the rest of those. */
static void explain_half_reading(ForceCheck *force, const Probe *probe, Set followed, Set lacking)
{
    const char *noun = aspect_name(force->aspect);
    g_autofree char *title =
        g_strdup_printf("%s follows %s", noun, input_name((ProbeInput)set_first(followed)));
    g_autofree char *kind = g_strdelimit(g_strdup(title), " ", '-');
    g_autofree char *some = inputs_join(followed, "and");
    g_autofree char *rest = inputs_join(lacking, "and");
    force_find(force, kind, title, probe, followed | lacking,
               "Your %s changes with %s. It may do so only if it also changes with %s.", noun, some,
               rest);
}

bool force_find_dependence(ForceCheck *force, const GPtrArray *failures)
{
    Aspect aspect = force->aspect;
    Set should = inputs_of(force_right_dependence(force), aspect);
    Set does = inputs_of(&force->dependence, aspect);
    /* What any accepted reading follows cannot be said to make no difference. */
    Set may = 0;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        const Dependence *other = &force->check->sheet->dependence[reading];
        may |= set_has(force->accepted, reading) ? inputs_of(other, aspect) : 0;
    }
    Set differing = (should & ~does) | (does & ~may);
    Set lacking = may & ~should & ~does;
    if (differing == 0 && (does & ~should) != 0 && lacking != 0) {
        explain_half_reading(force, failures->pdata[0], does & ~should, lacking);
        return true;
    }
    if (differing == 0 || dependence_any(&force->dependence) == 0) {
        return false;
    }
    const Probe *example = NULL;
    for (size_t i = 0; i < failures->len && example == NULL; i++) {
        example =
            (settings_changed(failures->pdata[i]) & differing) != 0 ? failures->pdata[i] : NULL;
    }
    g_autofree char *ignored = inputs_join(should & ~does, "or");
    g_autofree char *followed = inputs_join(does & ~may, "and");
    const char *noun = aspect_name(aspect);
    g_autoptr(GString) text = g_string_new(NULL);
    if (*ignored != '\0') {
        g_string_append_printf(text, "Your %s does not change with %s. ", noun, ignored);
    }
    if (*followed != '\0') {
        g_string_append_printf(text, "Your %s changes with %s, which should make no difference. ",
                               noun, followed);
    }
    ProbeInput first = (ProbeInput)set_first(*ignored != '\0' ? should & ~does : differing);
    g_autofree char *title = g_strdup_printf(
        "%s %s %s", noun, *ignored != '\0' ? "ignores" : "follows", input_name(first));
    g_autofree char *kind = g_strdelimit(g_strdup(title), " ", '-');
    if (suits_defaults(failures) && example != NULL) {
        force_find(force, "defaults", DEFAULTS_TITLE, example, differing,
                   "%sIt is right with the default settings, but each agent has its own.",
                   text->str);
    } else {
        force_find(force, kind, title, failures->pdata[0], differing, "%s", g_strchomp(text->str));
    }
    return true;
}

/* ---- Forces that are wrong as a whole -------------------------------------------------------- */

/* The force may be written, and wired to the wrong switch. */
static bool acts_with_switches(const ForceCheck *force, Set switches)
{
    g_autoptr(GPtrArray) rewired = probe_list_new();
    for (size_t i = 0; i < force->check->sheet->public_count; i += 4) {
        g_ptr_array_add(rewired, probe_switched(check_probe(force->check, i), switches));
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
        force_find(force, "wrong-switch", "answers to the wrong switch", probe, 0,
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
    force_find(force, "always-zero", "is always zero", probe, 0,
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
static bool explain_readings(ForceCheck *force, const Probe *probe)
{
    const Part *part = force->part;
    Set all = set_of(MAX_READINGS) - 1;
    if (part->reading_count < 2 || force->padding != PADDING_NONE) {
        return false;
    }
    const char *own = part->readings[force->check->reading].words;
    const char *other = part->readings[1 - force->check->reading].words;
    if (force->accepted != all && fits_among(force, all & ~force->accepted)) {
        force_find(force, "other-reading", "follows a reading that the rubric does not accept",
                   probe, 0, "Your force %s. This course asks for one that %s.", other, own);
        return true;
    }
    if (force->accepted == all && force->aspect != ASPECT_WHEN && fits_among(force, all)) {
        force->check->mixes_readings = true;
        force_find(force, "mixed-readings", "follows two readings by turns", probe, 0,
                   "Your force behaves in some situations like one that %s, and in others like one "
                   "that %s. Either is fine, but not both.",
                   own, other);
        return true;
    }
    return false;
}

/* True if wrong answers change when they are asked for again. */
static bool explain_unsteadiness(ForceCheck *force, const GPtrArray *failures)
{
    g_autoptr(GPtrArray) again = g_ptr_array_copy((GPtrArray *)failures, NULL, NULL);
    g_ptr_array_set_size(again, (int)MIN(failures->len, 40));
    prober_restart(force->check->prober);
    g_autofree WeightedForce *answers = force_ask(force, again);
    for (size_t i = 0; i < again->len; i++) {
        const Probe *probe = again->pdata[i];
        if (force_distance(answers[i], force->got[probe->index]) > probe->tolerance) {
            force->check->is_unexplained = true;
            force_find(force, "unsteady", "gives different answers to the same situation", probe, 0,
                       "It gives different answers to the same situation. Look for a variable that "
                       "was never given a value, or a static or global one that is not reset.");
            return true;
        }
    }
    return false;
}

void force_explain(ForceCheck *force, bool is_constant)
{
    static void (*const explainers[])(ForceCheck *, const GPtrArray *) = {
        when_explain, direction_explain, weight_explain, combining_explain};
    Check *check = force->check;
    g_autoptr(GPtrArray) all = check_failures(check, ~(Set)0);
    if (all->len == 0 || check_unknown_setting(check)) {
        return;
    }
    const Probe *first = all->pdata[0];
    is_constant &= check->fault.words == NULL && force_is_finite(force->got[0]);
    force->aspect = check->is_silent || is_constant
                        ? ASPECT_WHEN
                        : (Aspect)set_first(check->judgements[first->index].faults);
    if (check->is_silent) {
        explain_silence(force, first);
    } else if (is_constant) {
        result_summarize(check->result, "the same whatever is in sight");
        force_find(force, "constant", "is the same whatever is in sight", first, 0,
                   "It gives the same force whatever is in sight, and with nothing in sight too.");
    } else if (!explain_unsteadiness(force, all) && !explain_readings(force, first)) {
        for (force->aspect = 0; force->aspect <= ASPECT_COMBINING; force->aspect++) {
            g_autoptr(GPtrArray) failures = check_failures(check, set_of(force->aspect));
            if (failures->len > 0) {
                explainers[force->aspect](force, failures);
            }
        }
    }
}
