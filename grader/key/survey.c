#include "grader/key/making.h"

#include <string.h>

/* What an edge can be found along: a thing's inputs, and then each channel of its colour. */
typedef enum { AXIS_RED = INPUT_OWN_SPEED, AXIS_COUNT = AXIS_RED + 3 } ThingAxis;

enum {
    FRESH_THINGS = 24, /* for each flocker, in one search */
    MOST_SEARCHES = 20,
    MOST_COSTLY_SEARCHES = 3,
    ENOUGH_FOUND = 12,
    WALKERS = 8,
    STEPS = 14,
    HALVINGS = 17,
    FARTHEST = 1600, /* only an edge is probed beyond this, so 9999 may stand for infinity */
    CLUSTER = 16,    /* copies of a thing, where one alone changes nothing */
    MOST_COUNTED = 32,
    SPAN_KINDS = 4, /* out below, out above, and two within */
    SPAN_SLOTS = AXIS_COUNT * SPAN_KINDS,
};

/* How far from an edge its probes stand. */
static const double edge_gaps[AXIS_COUNT] = {[INPUT_DISTANCE] = 0.2,
                                             [INPUT_ANGLE] = 0.004,
                                             [INPUT_ORIENTATION] = 0.004,
                                             [INPUT_SPEED] = 0.05,
                                             [INPUT_SIZE] = 0.05};

/* Two probes that differ along one axis and in their answers, so an edge may lie between them. */
typedef struct {
    Probe *ends[2];
    ThingAxis axis;
    ForceRegion *region;
} EdgeSpan;

typedef struct {
    const Solution *solution;
    Random *random;
    ForceSurvey survey;
    GPtrArray *found; /* every region's inside */
    EdgeSpan spans[FLOCKER_COUNT * SPAN_SLOTS];
} Surveyor;

static unsigned char *channel_of(Percept *thing, ThingAxis axis)
{
    unsigned char *channels[] = {&thing->color.r, &thing->color.g, &thing->color.b};
    return channels[axis - AXIS_RED];
}

static double axis_get(Percept thing, ThingAxis axis)
{
    return axis < AXIS_RED ? percept_get(&thing, (ProbeInput)axis) : *channel_of(&thing, axis);
}

static Percept axis_moved(Percept thing, ThingAxis axis, double value)
{
    if (axis < AXIS_RED) {
        percept_set(&thing, (ProbeInput)axis, value);
    } else {
        *channel_of(&thing, axis) = (unsigned char)CLAMP(value, 0, 255);
    }
    return thing;
}

static double answers_gap(const Probe *a, const Probe *b)
{
    double gap = 0;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        gap += force_distance(a->answers[reading], b->answers[reading]);
    }
    return gap;
}

/* The readings under which it changes the answer. */
static Set noticed_by(const Probe *probe)
{
    Set readings = 0;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        if (force_notices(probe->answers[reading], probe->empty->answers[reading])) {
            readings |= set_of(reading);
        }
    }
    return readings;
}

static Probe *probe_of(const ForceRegion *region, Percept thing, size_t copies)
{
    Probe *probe = probe_new(&region->empty->self, copies + region->empty->count);
    probe->empty = region->empty;
    for (size_t i = 0; i < probe->count; i++) {
        probe->percepts[i] = i < copies ? thing : region->empty->percepts[i - copies];
    }
    return probe;
}

static bool has_company(const Surveyor *surveyor)
{
    return surveyor->survey.regions[0].empty->count > 0;
}

static void ask(const Surveyor *surveyor, const GPtrArray *probes)
{
    solution_answer(surveyor->solution, probes);
    g_autoptr(GPtrArray) noticed = g_ptr_array_new();
    g_autoptr(GPtrArray) alone = probe_list_new();
    for (size_t i = 0; has_company(surveyor) && i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        if (noticed_by(probe) != 0) {
            g_ptr_array_add(noticed, probe);
            g_ptr_array_add(alone, probe_seeing(probe, probe->percepts, 1));
        }
    }
    solution_answer(surveyor->solution, alone);
    for (size_t i = 0; i < alone->len; i++) {
        Probe *probe = noticed->pdata[i];
        if (!force_is_zero(((const Probe *)alone->pdata[i])->answers[0])) {
            memcpy(probe->answers, probe->empty->answers, sizeof probe->answers);
        }
    }
}

static bool file_probe(Surveyor *surveyor, ForceRegion *region, Probe *probe)
{
    bool is_inside = noticed_by(probe) != 0;
    g_ptr_array_add(is_inside ? region->inside : region->outside, probe);
    if (is_inside) {
        g_ptr_array_add(surveyor->found, probe);
    }
    return is_inside;
}

/* Beside another thing, half are in line with it, where they might hide it. */
static Percept fresh_thing(const Surveyor *surveyor, const ForceRegion *region)
{
    Random *random = surveyor->random;
    Percept thing = invent_thing(random, &region->empty->self);
    invent_further(random, surveyor->solution->further, &thing);
    if (region->empty->count > 0 && invent_chance(random, 0.5)) {
        Percept near = invent_similar(random, region->empty->percepts);
        invent_set(&thing, INPUT_ANGLE, near.angle);
        invent_set(&thing, INPUT_DISTANCE, near.distance * random_between(random, 0.3, 1.3));
    }
    return thing;
}

static void search(Surveyor *surveyor, size_t copies)
{
    ForceRegion *regions = surveyor->survey.regions;
    int rounds = copies > 1 || has_company(surveyor) ? MOST_COSTLY_SEARCHES : MOST_SEARCHES;
    surveyor->survey.copies = copies;
    for (int round = 0; round < rounds && surveyor->found->len < ENOUGH_FOUND; round++) {
        g_autoptr(GPtrArray) fresh = g_ptr_array_new();
        for (size_t i = 0; i < (size_t)FLOCKER_COUNT * FRESH_THINGS; i++) {
            const ForceRegion *region = &regions[i / FRESH_THINGS];
            g_ptr_array_add(fresh, probe_of(region, fresh_thing(surveyor, region), copies));
        }
        ask(surveyor, fresh);
        for (size_t i = 0; i < fresh->len; i++) {
            if (round == 0 || noticed_by(fresh->pdata[i]) != 0) {
                file_probe(surveyor, &regions[i / FRESH_THINGS], fresh->pdata[i]);
            } else {
                g_free(fresh->pdata[i]);
            }
        }
    }
}

/* The thing of `from`, with one input drawn again, which `missed` names. */
static Probe *step_from(const Surveyor *surveyor, const ForceRegion *region, const Probe *from)
{
    static const ProbeInput inputs[] = {INPUT_DISTANCE, INPUT_DISTANCE,   INPUT_DISTANCE,
                                        INPUT_DISTANCE, INPUT_ANGLE,      INPUT_ANGLE,
                                        INPUT_ANGLE,    INPUT_CATEGORY,   INPUT_SPEED,
                                        INPUT_COLOR,    INPUT_ORIENTATION};
    Random *random = surveyor->random;
    ProbeInput input = inputs[random_below(random, G_N_ELEMENTS(inputs))];
    /* The rarer inputs get more steps once they are known to matter. */
    ProbeInput rare = (ProbeInput)MIN(INPUT_ORIENTATION + random_below(random, 5), INPUT_COLOR);
    input = set_has(surveyor->survey.inputs, rare) && invent_chance(random, 0.7) ? rare : input;
    for (ProbeInput further = INPUT_COLOR + 1; further < INPUT_OWN_SPEED; further++) {
        bool is_taken =
            set_has(surveyor->solution->further, further) && invent_chance(random, 0.15);
        input = is_taken ? further : input;
    }
    Percept thing = from->percepts[0];
    double before = percept_get(&thing, input);
    if (input == INPUT_COLOR && invent_chance(random, 0.8)) {
        thing = axis_moved(thing, (ThingAxis)(AXIS_RED + random_below(random, 3)),
                           (double)random_below(random, 256));
    } else {
        invent_set(&thing, input,
                   input == INPUT_DISTANCE && invent_chance(random, 0.35)
                       ? invent_chance(random, 0.15) ? 4 * FARTHEST
                                                     : before * random_between(random, 0.3, 1.5)
                       : invent_input(random, &region->empty->self, input));
    }
    Probe *probe = probe_of(region, thing, surveyor->survey.copies);
    probe->missed = input;
    probe->missed_above = percept_get(&thing, input) > before;
    return probe;
}

static void note_step(Surveyor *surveyor, size_t region, const Probe *from, const Probe *to)
{
    if (!(answers_gap(from, to) > 1e-9)) {
        return;
    }
    surveyor->survey.inputs |= set_of(to->missed);
    Set moved = 0;
    for (size_t axis = INPUT_DISTANCE; axis < AXIS_COUNT; axis++) {
        bool differs = axis_get(from->percepts[0], (ThingAxis)axis) !=
                       axis_get(to->percepts[0], (ThingAxis)axis);
        bool is_axis = axis >= AXIS_RED || !input_is_whole((ProbeInput)axis);
        moved |= differs && is_axis ? set_of(axis) : 0;
    }
    if (__builtin_popcountll(moved) != 1) {
        return;
    }
    ThingAxis axis = (ThingAxis)__builtin_ctzll(moved);
    bool upwards =
        input_is_angle(to->missed) ? axis_get(to->percepts[0], axis) > 0 : to->missed_above;
    size_t kind = (noticed_by(from) == noticed_by(to) ? 2U : 0U) + upwards;
    EdgeSpan *span = &surveyor->spans[region * SPAN_SLOTS + (size_t)axis * SPAN_KINDS + kind];
    if (span->ends[0] == NULL) {
        *span =
            (EdgeSpan){{probe_copy(from), probe_copy(to)}, axis, &surveyor->survey.regions[region]};
    }
}

/* Each walker stays inside, and so maps it; the steps that it cannot take are the near misses. */
static void walk(Surveyor *surveyor)
{
    ForceRegion *regions = surveyor->survey.regions;
    const Probe *walkers[FLOCKER_COUNT * WALKERS] = {0};
    for (int step = 0; step < STEPS; step++) {
        g_autoptr(GPtrArray) steps = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(walkers); i++) {
            const ForceRegion *region = &regions[i / WALKERS];
            walkers[i] =
                walkers[i] != NULL ? walkers[i] : invent_pick(region->inside, surveyor->random);
            const Probe *from =
                walkers[i] != NULL ? walkers[i] : invent_pick(surveyor->found, surveyor->random);
            g_ptr_array_add(steps, step_from(surveyor, region, from));
        }
        ask(surveyor, steps);
        for (size_t i = 0; i < steps->len; i++) {
            Probe *probe = steps->pdata[i];
            if (walkers[i] != NULL) {
                note_step(surveyor, i / WALKERS, walkers[i], probe);
            }
            if (probe->percepts[0].distance > FARTHEST) {
                g_free(probe);
                continue;
            }
            bool is_inside = file_probe(surveyor, &regions[i / WALKERS], probe);
            probe->missed = is_inside || walkers[i] == NULL ? 0 : probe->missed;
            walkers[i] = is_inside ? probe : walkers[i];
        }
    }
}

/* Each span keeps the half in which the answer starts or stops, or else changes most. */
static void halve_spans(const Surveyor *surveyor, const GPtrArray *spans)
{
    g_autoptr(GPtrArray) middles = g_ptr_array_new();
    for (size_t i = 0; i < spans->len; i++) {
        const EdgeSpan *span = spans->pdata[i];
        Percept thing = span->ends[0]->percepts[0];
        double sum = axis_get(thing, span->axis) + axis_get(span->ends[1]->percepts[0], span->axis);
        g_ptr_array_add(middles, probe_of(span->region, axis_moved(thing, span->axis, sum / 2),
                                          surveyor->survey.copies));
    }
    ask(surveyor, middles);
    for (size_t i = 0; i < spans->len; i++) {
        Probe **ends = ((EdgeSpan *)spans->pdata[i])->ends;
        Probe *middle = middles->pdata[i];
        bool in_first = noticed_by(ends[0]) != noticed_by(middle) ||
                        (noticed_by(middle) == noticed_by(ends[1]) &&
                         answers_gap(ends[0], middle) > answers_gap(middle, ends[1]));
        g_free(ends[in_first]);
        ends[in_first] = middle;
    }
}

static void add_edge(const Surveyor *surveyor, const EdgeSpan *span)
{
    const Probe *end = span->ends[0];
    if (noticed_by(end) == noticed_by(span->ends[1]) &&
        answers_gap(end, span->ends[1]) < 0.04 * answers_gap(end, end->empty)) {
        return; /* it is only a slope */
    }
    ProbeInput input = span->axis < AXIS_RED ? (ProbeInput)span->axis : INPUT_COLOR;
    for (int side = 0; side < 2; side++) {
        Percept thing = span->ends[side]->percepts[0];
        if (span->axis < AXIS_RED) {
            double value = percept_get(&thing, input);
            double gap = MAX(edge_gaps[input], 4e-4 * value); /* beyond the reach of a nudge */
            invent_set(&thing, input, value + (2 * side - 1) * gap);
        }
        if (thing.speed >= 0) {
            Probe *probe = probe_of(span->region, thing, surveyor->survey.copies);
            probe->missed = input;
            probe->missed_above = side > 0;
            g_ptr_array_add(span->region->edges, probe);
        }
    }
}

static void find_edges(Surveyor *surveyor)
{
    g_autoptr(GPtrArray) spans = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(surveyor->spans); i++) {
        if (surveyor->spans[i].ends[0] != NULL) {
            g_ptr_array_add(spans, &surveyor->spans[i]);
        }
    }
    for (int i = 0; i < HALVINGS; i++) {
        halve_spans(surveyor, spans);
    }
    for (size_t i = 0; i < spans->len; i++) {
        EdgeSpan *span = spans->pdata[i];
        add_edge(surveyor, span);
        g_free(span->ends[0]);
        g_free(span->ends[1]);
    }
}

/* Where one more copy of a thing does something quite unlike the one before. */
static void find_counts(const Surveyor *surveyor, ForceRegion *region)
{
    const Probe *model = invent_pick(region->inside, surveyor->random);
    g_autoptr(GPtrArray) probes = probe_list_new();
    for (size_t copies = 1; model != NULL && copies <= MOST_COUNTED; copies++) {
        g_ptr_array_add(probes, probe_of(region, model->percepts[0], copies));
    }
    solution_answer(surveyor->solution, probes);
    for (size_t i = 1; i + 1 < probes->len && __builtin_popcountll(region->counts) < 4; i++) {
        Probe *const *three = (Probe **)probes->pdata + i - 1;
        double before = answers_gap(three[0], three[1]);
        double after = answers_gap(three[1], three[2]);
        if (fabs(after - before) > 0.5 * MAX(before, after) + 1e-6) {
            region->counts |= set_of(i + 1) | set_of(after > before ? i + 2 : i);
        }
    }
}

ForceSurvey survey_take(const Solution *solution, GPtrArray *empties, Random *random)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    Surveyor surveyor = {solution, random, .found = found};
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        surveyor.survey.regions[i] = (ForceRegion){empties->pdata[i], probe_list_new(),
                                                   probe_list_new(), probe_list_new(), 0};
    }
    solution_answer(solution, empties);
    g_free(g_ptr_array_free(empties, FALSE));
    search(&surveyor, 1);
    if (found->len == 0 && !has_company(&surveyor)) {
        search(&surveyor, CLUSTER);
    }
    surveyor.survey.found_any = found->len > 0;
    if (found->len > 0) {
        walk(&surveyor);
        find_edges(&surveyor);
    }
    for (size_t i = 0; i < FLOCKER_COUNT && !has_company(&surveyor); i++) {
        find_counts(&surveyor, &surveyor.survey.regions[i]);
    }
    return surveyor.survey;
}

void survey_clear(ForceSurvey *survey)
{
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        g_free(survey->regions[i].empty);
        g_ptr_array_unref(survey->regions[i].inside);
        g_ptr_array_unref(survey->regions[i].outside);
        g_ptr_array_unref(survey->regions[i].edges);
    }
}

Percept survey_draw(const ForceRegion *region, Random *random, double bystander_chance)
{
    bool is_bystander = invent_chance(random, bystander_chance);
    const Probe *model = invent_pick(is_bystander ? region->outside : region->inside, random);
    return model != NULL ? invent_similar(random, model->percepts)
                         : invent_thing(random, &region->empty->self);
}
