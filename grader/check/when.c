/* Saying where a force acts that should not, and where it does not that should. */
#include "grader/check/force.h"

#include "base/angle.h"

enum { SCAN_STEPS = 72, HALVINGS = 16, MOST_SCANNED = 16 };

/* What a failure comes of. Each gets one finding. */
typedef enum {
    CAUSE_NOTHING_THERE,
    CAUSE_EXTRA_CATEGORY,
    CAUSE_MISSED_CATEGORY,
    CAUSE_FAR_EDGE,
    CAUSE_NEAR_EDGE,
    CAUSE_ANGLE,
    CAUSE_OTHER_INPUT,
    CAUSE_UNKNOWN,
    CAUSE_COUNT,
} Cause;

typedef struct {
    const Probe *probe;
    ProbeInput input;
    double inside; /* a value of that input at which the student's force acts */
    Set categories;
} Clue;

static bool acts_in(const ForceCheck *force, const Probe *probe)
{
    return !force_is_zero(force->got[probe->index]);
}

/* The values that a scan tries, from the probe's own outwards; `way` is 1 or -1. */
static double scan_value(ProbeInput input, double start, int way, size_t step)
{
    if (input_is_whole(input)) {
        return fmod(start + 1 + (double)step, sense_field((Sense)input)->usual.max + 1);
    }
    double value = start;
    for (size_t i = 0; i <= step; i++) {
        value = input_is_angle(input) ? value + way * FULL_TURN / SCAN_STEPS
                                      : value * (way > 0 ? 1.12 : 0.88) + (way > 0 ? 0.02 : 0);
    }
    return value;
}

static Probe *moved(const Probe *probe, ProbeInput input, double value)
{
    return probe_with(probe, input, input_is_angle(input) ? angle_signed(value) : value);
}

/* Whether the force acts in each of these copies of a probe. Free with g_free. */
static bool *ask_acts(const ForceCheck *force, const Probe *probe, const GPtrArray *copies)
{
    g_autofree WeightedForce *answers = force_ask(force, copies);
    bool *acts = g_new0(bool, copies->len + 1);
    for (size_t i = 0; i < copies->len; i++) {
        acts[i] = force_notices(answers[i], force->got[probe->empty->index]);
    }
    return acts;
}

/* The first step at which the force acts, or does not; SCAN_STEPS if there is none. */
static size_t scan(const ForceCheck *force, const Probe *probe, ProbeInput input, double start,
                   int way, bool wanted)
{
    g_autoptr(GPtrArray) copies = probe_list_new();
    for (size_t step = 0; step < SCAN_STEPS; step++) {
        g_ptr_array_add(copies, moved(probe, input, scan_value(input, start, way, step)));
    }
    g_autofree bool *acts = ask_acts(force, probe, copies);
    size_t step = 0;
    while (step < SCAN_STEPS && acts[step] != wanted) {
        step++;
    }
    return step;
}

/* Where the force stops acting, on one side of the clue's `inside`; NaN if it never does. */
static double find_edge(const ForceCheck *force, const Clue *clue, int way)
{
    size_t step = scan(force, clue->probe, clue->input, clue->inside, way, false);
    if (step == SCAN_STEPS) {
        return NAN;
    }
    double ends[2] = {scan_value(clue->input, clue->inside, way, step),
                      step > 0 ? scan_value(clue->input, clue->inside, way, step - 1)
                               : clue->inside};
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (ends[0] + ends[1]) / 2;
        g_autoptr(GPtrArray) one = probe_list_new();
        g_ptr_array_add(one, moved(clue->probe, clue->input, middle));
        g_autofree bool *acts = ask_acts(force, clue->probe, one);
        ends[acts[0]] = middle;
    }
    return ends[1];
}

/* The settings that move an edge. */
static Set find_movers(const ForceCheck *force, const Clue *clue, double edge)
{
    Set movers = 0;
    for (ProbeInput setting = INPUT_SETTING; setting < input_count() && !isnan(edge); setting++) {
        g_autoptr(GPtrArray) copies = probe_list_new();
        for (int i = 0; i < 4 && !input_is_switch(setting); i++) {
            Probe *copy = moved(clue->probe, clue->input, edge * (i % 2 == 0 ? 0.999 : 1.001));
            input_set(copy, setting,
                      i < 2 ? input_get(copy, setting) : input_changed(copy, setting, 0));
            g_ptr_array_add(copies, copy);
        }
        g_autofree bool *acts = ask_acts(force, clue->probe, copies);
        movers |=
            copies->len > 0 && (acts[0] != acts[2] || acts[1] != acts[3]) ? set_of(setting) : 0;
    }
    return movers;
}

/* Finds one input that can make the student's force act where it is zero. */
static Cause wake(const ForceCheck *force, Clue *clue)
{
    const Probe *probe = clue->probe;
    Set usual = set_of(INPUT_COLOR) - set_of(INPUT_DISTANCE);
    Set further =
        force->dependence.when & ~(set_of(INPUT_OWN_COLOR + 1) - 1) & (set_of(INPUT_SETTING) - 1);
    Set left = (probe->count > 0 ? usual : 0) | set_of(INPUT_OWN_SPEED) | set_of(INPUT_MAX_SPEED) |
               further;
    for (; left != 0; left &= left - 1) {
        clue->input = (ProbeInput)set_first(left);
        double start = input_get(probe, clue->input);
        size_t down = scan(force, probe, clue->input, start, -1, true);
        size_t up = scan(force, probe, clue->input, start, 1, true);
        if (MIN(down, up) < SCAN_STEPS) {
            clue->inside = scan_value(clue->input, start, up < down ? 1 : -1, MIN(down, up));
            return clue->input == INPUT_ANGLE      ? CAUSE_ANGLE
                   : clue->input != INPUT_DISTANCE ? CAUSE_OTHER_INPUT
                   : up < down                     ? CAUSE_NEAR_EDGE
                                                   : CAUSE_FAR_EDGE;
        }
    }
    clue->input = INPUT_COLOR;
    return set_has(force->dependence.when, INPUT_COLOR) ? CAUSE_OTHER_INPUT : CAUSE_UNKNOWN;
}

/* Finds a sense of the flocker's own that keeps the right force from acting. The proof is a probe
 * that differs in that alone, in which it does act. */
static Cause find_own_limit(const ForceCheck *force, Clue *clue)
{
    const Check *check = force->check;
    const Probe *probe = clue->probe;
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        const Probe *twin = check_probe(check, i);
        int differences =
            twin->count == probe->count && force_acts(twin->answers[check->reading], twin) ? 0 : 2;
        for (ProbeInput input = probe->count > 0 ? 0 : INPUT_OWN_SPEED;
             differences < 2 && input < input_count(); input++) {
            if (input_get(twin, input) != input_get(probe, input)) {
                clue->input = input;
                differences++;
            }
        }
        if (differences == 1 && clue->input >= INPUT_OWN_SPEED && clue->input < INPUT_SETTING) {
            return CAUSE_OTHER_INPUT;
        }
    }
    return CAUSE_UNKNOWN;
}

static Cause find_cause(const ForceCheck *force, Clue *clue, Set noticed, bool may_scan)
{
    const Probe *probe = clue->probe;
    bool acts = acts_in(force, probe);
    if (probe->count == 0 && force->may_act_alone && force_is_finite(force->got[probe->index])) {
        Cause own = acts       ? find_own_limit(force, clue)
                    : may_scan ? wake(force, clue)
                               : CAUSE_UNKNOWN;
        return own == CAUSE_UNKNOWN ? CAUSE_NOTHING_THERE : own;
    }
    if (probe->count != 1 || force_ignores_things(force)) {
        return probe->count == 0 ? CAUSE_NOTHING_THERE : CAUSE_UNKNOWN;
    }
    if (acts && force_is_zero(force->alone[probe->index])) {
        bool is_baseline = !force_is_zero(force->got[probe->empty->index]);
        return is_baseline ? CAUSE_NOTHING_THERE : CAUSE_UNKNOWN;
    }
    if (!set_has(acts ? force->categories : noticed, probe->percepts[0].category)) {
        return acts ? CAUSE_EXTRA_CATEGORY : noticed != 0 ? CAUSE_MISSED_CATEGORY : CAUSE_UNKNOWN;
    }
    if (!acts) {
        return may_scan ? wake(force, clue) : CAUSE_UNKNOWN;
    }
    clue->input = probe->missed;
    clue->inside = input_get(probe, probe->missed);
    return probe->missed == INPUT_CATEGORY   ? find_own_limit(force, clue)
           : probe->missed == INPUT_ANGLE    ? CAUSE_ANGLE
           : probe->missed != INPUT_DISTANCE ? CAUSE_OTHER_INPUT
           : probe->missed_above             ? CAUSE_FAR_EDGE
                                             : CAUSE_NEAR_EDGE;
}

/* ---- Words ----------------------------------------------------------------------------------- */

static void explain_nothing_there(ForceCheck *force, const Probe *probe)
{
    if (!force_is_finite(force->got[probe->index])) {
        force_find(force, "divides-by-zero", "divides by zero with nothing to act on", probe, 0,
                   "With nothing to act on, it is not a number, as comes of dividing by zero. In "
                   "that case the answer is simply no force.");
    } else if (acts_in(force, probe) && force->may_act_alone) {
        force_find(force, "when", "acts in the wrong situations", probe, 0,
                   "It acts where there should be no force.");
    } else if (acts_in(force, probe)) {
        force_find(force, "pushes-alone", "pushes with nothing to act on", probe, 0,
                   "With nothing to act on, it still pushes. In that case it should be zero.");
    } else {
        force_find(force, "zero-alone", "is zero with nothing in sight", probe, 0,
                   force_ignores_things(force)
                       ? "It is zero where there should be a force."
                       : "It is zero with nothing in sight, and should act even then.");
    }
}

static void explain_categories(ForceCheck *force, const Clue *clue, bool are_extra)
{
    g_autofree char *names = categories_join(clue->categories, "and");
    g_autofree char *title = g_strdup_printf(are_extra ? "also acts on %s" : "ignores %s", names);
    g_autoptr(GString) kind = g_string_new(title);
    g_string_replace(kind, ",", "", 0);
    force_find(force, g_strdelimit(kind->str, " ", '-'), title, clue->probe, 0,
               are_extra ? "It also acts on %s, which should make no difference to it."
                         : "It never acts on %s, which should count.",
               names);
}

/* Whether the solution's force reaches farther at some angles than at others. */
static bool reach_goes_by_angle(const ForceCheck *force)
{
    const GArray *charts = force->check->sheet->charts;
    for (size_t i = 0; i < charts->len; i++) {
        const ForceChart *chart =
            &g_array_index(charts, StoredChart, i).readings[force->check->reading];
        Set shape = 0;
        for (size_t spoke = 0; spoke < CHART_SPOKES; spoke++) {
            Set rings = 0;
            for (size_t ring = 0; ring < CHART_RINGS; ring++) {
                rings |= chart->cells[ring][spoke] != 0 ? set_of(ring) : 0;
            }
            if (rings != 0 && shape != 0 && rings != shape) {
                return true;
            }
            shape = rings != 0 ? rings : shape;
        }
    }
    return false;
}

/* The setting that puts the right edge where it is; 0 if that is not clear. That edge is on the far
 * side of the example from the student's, so it is the nearest setting there. */
static Set setting_of_edge(const ForceCheck *force, const Clue *clue, double edge,
                           bool *is_typed_in)
{
    double value = fabs(input_get(clue->probe, clue->input));
    double nearest = INFINITY;
    Set all = 0;
    Set best = 0;
    for (ProbeInput input = INPUT_SETTING; input < input_count() && !isnan(edge); input++) {
        double beyond = (input_get(clue->probe, input) - value) * (fabs(edge) > value ? -1 : 1);
        if (!set_has(force_right_dependence(force)->when, input) ||
            input_is_angle(input) != input_is_angle(clue->input)) {
            continue;
        }
        if (fabs(fabs(edge) / setting_default(input_setting(input)) - 1) < 0.01 && beyond >= 0) {
            *is_typed_in = true;
            return set_of(input);
        }
        all |= set_of(input);
        best = beyond >= 0 && beyond < nearest ? set_of(input) : best;
        nearest = beyond >= 0 ? MIN(beyond, nearest) : nearest;
    }
    return (__builtin_popcountll(all) == 1 ? all : best) & ~force->dependence.when;
}

/* `extent` says where the student's force acts. */
static void explain_edge(ForceCheck *force, const Clue *clue, double edge, const char *extent,
                         const char *kind, const char *title)
{
    const Dependence *right = force_right_dependence(force);
    Set movers = find_movers(force, clue, edge);
    bool typed_in = false;
    Set ignored = setting_of_edge(force, clue, edge, &typed_in);
    g_autofree char *verdict = g_strdup_printf(
        "The %s in this example should %s.%s", category_word(clue->probe->percepts[0].category),
        acts_in(force, clue->probe) ? "not count" : "count",
        clue->input == INPUT_DISTANCE && reach_goes_by_angle(force)
            ? " The right distance is not the same at every angle."
            : "");
    Set strange = movers & ~right->when;
    g_autofree char *names =
        inputs_join(movers != 0 ? movers : ignored, movers != 0 ? "and" : "or");
    if (movers == 0 && ignored != 0) {
        force_find(force, typed_in ? "defaults" : "fixed-edge",
                   typed_in ? DEFAULTS_TITLE : "has an edge that ignores a setting", clue->probe, 0,
                   "It acts %s whatever %s is. %s", extent, names, verdict);
    } else if (strange != 0) {
        const char *name = input_name((ProbeInput)set_first(strange));
        g_autofree char *own_kind = g_strconcat("edge-follows-", name, NULL);
        g_autofree char *own_title = g_strconcat("has an edge that follows ", name, NULL);
        force_find(force, own_kind, own_title, clue->probe, movers,
                   "Here it acts %s, an edge that moves with %s. %s", extent, names, verdict);
    } else {
        force_find(force, kind, title, clue->probe, movers, "%s acts %s. %s",
                   movers != 0 ? "Here it" : "It", extent, verdict);
    }
}

static void explain_distance(ForceCheck *force, const Clue *clue, bool is_far)
{
    static const char *const kinds[2][2][2] = {
        {{"misses-near", "ignores things that are near"}, {"too-near", "acts on things too near"}},
        {{"too-short", "does not reach far enough"}, {"too-far", "acts on things too far away"}}};
    const char *const *kind = kinds[is_far][acts_in(force, clue->probe)];
    double edge = find_edge(force, clue, is_far ? 1 : -1);
    g_autofree char *extent =
        isnan(edge) ? g_strdup_printf("however %s the thing is", is_far ? "far away" : "near")
                    : g_strdup_printf(is_far ? "out to %.4g px" : "from %.4g px outwards", edge);
    explain_edge(force, clue, edge, extent, kind[0], kind[1]);
}

static void explain_angle(ForceCheck *force, const Clue *clue)
{
    double left = find_edge(force, clue, -1);
    double right = find_edge(force, clue, 1);
    if (isnan(left) || isnan(right)) {
        explain_edge(force, clue, NAN, "on things at any angle, all round", "all-round",
                     "acts at any angle");
        return;
    }
    if (right - left > FULL_TURN - 0.01) {
        force_find(force, "cancels", "cancels out", clue->probe, 0,
                   "It comes to exactly zero here, where there should be a force. It does act if "
                   "the thing is a little to either side.");
        return;
    }
    bool is_even = fabs(angle_signed(left + right)) < 0.002;
    double half = fabs(angle_signed(right));
    g_autofree char *from = side_words(angle_signed(left), "straight ahead");
    g_autofree char *to = side_words(angle_signed(right), "straight ahead");
    g_autofree char *extent =
        !is_even
            ? g_strdup_printf("on things from %s round to %s", from, to)
            : g_strdup_printf("on things %s %.4g degrees of straight ahead",
                              angle_signed(right) > 0 ? "within" : "not within", degrees(half));
    if (is_even && half > 0.5 && fabs(half - round(half)) < 1e-4) {
        force_find(force, "whole-radians", "rounds the angle to a whole number", clue->probe, 0,
                   "Here it acts %s. That is a whole number of radians, so the angle has lost its "
                   "fraction. In C, abs() is for whole numbers.",
                   extent);
        return;
    }
    for (ProbeInput input = INPUT_SETTING; is_even && input < input_count(); input++) {
        if (input_is_angle(input) &&
            fabs(degrees(half) / input_get(clue->probe, input) - 1) < 0.01) {
            force_find(force, "degrees", DEGREES_TITLE, clue->probe, 0,
                       "Here it acts only %s, which mixes degrees with radians. " RADIANS_ADVICE,
                       extent);
            return;
        }
    }
    bool acts = acts_in(force, clue->probe);
    explain_edge(force, clue, half < 3.1 && half > 0.001 ? right : left, extent,
                 !is_even ? "one-sided"
                 : acts   ? "too-wide"
                          : "too-narrow",
                 !is_even ? "treats left and right differently"
                 : acts   ? "acts at too many angles"
                          : "acts at too few angles");
}

static void explain_other(ForceCheck *force, const Clue *clue)
{
    g_autofree char *name = inputs_join(set_of(clue->input), "");
    bool should_matter = set_has(force_right_dependence(force)->when, clue->input);
    g_autofree char *title =
        g_strconcat(should_matter ? "has the wrong limit on " : "acts or not by ",
                    input_name(clue->input), NULL);
    g_autofree char *kind =
        g_strconcat(should_matter ? "limit-on-" : "when-by-", input_name(clue->input), NULL);
    force_find(force, kind, title, clue->probe, set_of(clue->input),
               acts_in(force, clue->probe) ? "It acts here, though %s should rule that out."
               : should_matter
                   ? "It should act here, and is zero. It acts only if %s is changed."
                   : "It is zero here, and acts if %s is changed. That should make no difference.",
               name);
}

static void explain_unknown(ForceCheck *force, const Probe *probe, Set noticed)
{
    force->check->is_unexplained = true;
    force_find(force, "when", "acts in the wrong situations", probe, 0, "%s",
               !force_is_finite(force->got[probe->index])
                   ? "It is not a number (NaN), or infinite, where there should be no force."
               : acts_in(force, probe)             ? "It acts where there should be no force."
               : noticed == 0 && probe->count == 1 ? "It never acts on one thing alone, and should."
                                                   : "It is zero where there should be a force.");
}

void when_explain(ForceCheck *force, const GPtrArray *failures)
{
    Set noticed = 0;
    for (size_t i = 0; i < force->check->sheet->public_count; i++) {
        const Probe *probe = check_probe(force->check, i);
        noticed |= probe->count == 1 && !force_is_zero(force->alone[i]) ? categories_in(probe) : 0;
    }
    Clue clues[CAUSE_COUNT] = {0};
    size_t scanned = 0;
    for (size_t i = 0; i < failures->len; i++) {
        Clue clue = {.probe = failures->pdata[i]};
        /* The best examples, and then some from all over. */
        bool may_scan =
            scanned < MOST_SCANNED / 2 || i % (failures->len / MOST_SCANNED * 2 + 1) == 0;
        Cause cause = find_cause(force, &clue, noticed, may_scan);
        scanned += !acts_in(force, clue.probe) && cause > CAUSE_MISSED_CATEGORY;
        /* A limit on the speed is often a share of the top speed, and is plainer told as the first.
         */
        bool is_plainer = clue.input == INPUT_OWN_SPEED && clues[cause].input == INPUT_MAX_SPEED;
        clues[cause] = clues[cause].probe == NULL || is_plainer ? clue : clues[cause];
        clues[cause].categories |= categories_in(clue.probe);
    }
    /* One edge would be found twice: by going outwards, and by going round. */
    if ((clues[CAUSE_FAR_EDGE].probe != NULL || clues[CAUSE_NEAR_EDGE].probe != NULL) &&
        reach_goes_by_angle(force)) {
        clues[CAUSE_ANGLE].probe = NULL;
    }
    if (clues[CAUSE_OTHER_INPUT].probe != NULL && clues[CAUSE_OTHER_INPUT].probe->count == 0) {
        clues[CAUSE_NOTHING_THERE].probe = NULL; /* which would say the same, without the cause */
    }
    guint before = force->check->result->findings->len;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const Clue *clue = &clues[cause];
        if (clue->probe == NULL) {
            continue;
        }
        if (cause == CAUSE_NOTHING_THERE) {
            explain_nothing_there(force, clue->probe);
        } else if (cause <= CAUSE_MISSED_CATEGORY) {
            explain_categories(force, clue, cause == CAUSE_EXTRA_CATEGORY);
        } else if (cause <= CAUSE_NEAR_EDGE) {
            explain_distance(force, clue, cause == CAUSE_FAR_EDGE);
        } else if (cause == CAUSE_ANGLE) {
            explain_angle(force, clue);
        } else if (cause == CAUSE_OTHER_INPUT) {
            explain_other(force, clue);
        } else if (force->check->result->findings->len == before) {
            explain_unknown(force, clue->probe, noticed);
        }
    }
}
