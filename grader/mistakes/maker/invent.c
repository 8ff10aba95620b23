/* Made-up probes: other settings, many neighbours, bystanders, and places just either side of each
 * threshold. The course worlds have none of these. */
#include "grader/mistakes/maker/maker.h"

#include "base/angle.h"
#include "base/random.h"
#include "sim/sense.h"
#include "world/world.h"

#define EDGE_PIXELS 0.2
#define EDGE_RADIANS 0.004

enum { MOST_COMPARED_AGENTS = 5, CHANGES_OF_A_SETTING = 6 };

/* How many probes of each size. The crowd outgrows an array of 64, and fits one of 100. */
static const struct {
    size_t probes, fewest, most;
} batches[] = {
    {2, 0, 0},  {80, 1, 1},  {40, 2, 2},  {24, 3, 3},
    {16, 4, 5}, {12, 6, 12}, {3, 20, 45}, {1, 96, 96},
};

/* Settings are drawn in steps, so that reports read easily; halves catch a cast to int. */
static const struct {
    double least, most, step;
} setting_ranges[SETTING_COUNT] = {
    {40, 280, 2.5}, {15, 150, 5},   {15, 110, 2.5}, {130, 420, 2.5}, {0.5, 12, 0.5},
    {0.5, 12, 0.5}, {0.5, 12, 0.5}, {0.5, 16, 0.5}, {0.5, 12, 0.5},
};

static const Color palette[] = {
    {150, 0, 150}, {0, 0, 255}, {255, 0, 0}, {0, 160, 0}, {255, 140, 0}};

typedef struct {
    Random random;
    Tag tag;
    Source source;
    GPtrArray *probes;
    size_t made;
} Inventor;

static bool chance(Inventor *inventor, double probability)
{
    return random_unit(&inventor->random) < probability;
}

static double between(Inventor *inventor, double low, double high)
{
    return random_between(&inventor->random, low, high);
}

static size_t below(Inventor *inventor, size_t count)
{
    return random_below(&inventor->random, count);
}

static double either_sign(Inventor *inventor, double value)
{
    return chance(inventor, 0.5) ? value : -value;
}

static void change_setting(Inventor *inventor, FlockerAttributes *flocking, size_t index)
{
    double before = setting_get(flocking, index);
    double value = before;
    while (fabs(value - before) < 0.1 * before) {
        double step = setting_ranges[index].step;
        value = between(inventor, setting_ranges[index].least, setting_ranges[index].most);
        value = round(value / step) * step;
        value = g_str_equal(setting_name(index), "cone") ? radians(value) : value;
    }
    setting_set(flocking, index, value);
}

static Flocker invent_flocker(Inventor *inventor, unsigned changed_settings)
{
    Profile profile = blueprint_default(KIND_FLOCKER).profile;
    Flocker self = flocker_make(&profile, 0, NULL, NULL);
    for (unsigned i = 0; i < SETTING_COUNT; i++) {
        if (set_has(changed_settings, i)) {
            change_setting(inventor, &self.flocking, i);
        }
    }
    if (chance(inventor, 0.6)) {
        self.max_speed = 1.5 + (double)below(inventor, 20) / 2;
    }
    self.speed = self.max_speed * (double)below(inventor, 5) / 4;
    self.color = palette[chance(inventor, 0.6) ? 0 : below(inventor, G_N_ELEMENTS(palette))];

    /* For deliberate(): all five, one alone, or any set. */
    unsigned switches = 1U << inventor->tag;
    if (inventor->tag == TAG_DELIBERATE) {
        switches = inventor->made % 4 == 0   ? ALL_FORCES
                   : inventor->made % 4 == 1 ? 1U << below(inventor, FORCE_COUNT)
                                             : (unsigned)below(inventor, ALL_FORCES + 1);
    }
    switches_set(&self.flocking, switches);
    return self;
}

static Category subject_of(Inventor *inventor, Tag force)
{
    if (force == TAG_CLEARANCE) {
        return chance(inventor, 0.65) ? OBSTACLE : PREDATOR;
    }
    return force == TAG_FOLLOWING ? LIGHT : BOID;
}

/* `stray` is the chance of a place where the force may well not act. */
static double invent_distance(Inventor *inventor, Tag force, const FlockerAttributes *flocking,
                              double stray)
{
    bool has_band = force == TAG_ALIGNMENT || force == TAG_CENTERING;
    double inner = has_band ? flocking->separation : 0;
    double outer = force == TAG_CLEARANCE    ? flocking->clearance
                   : force == TAG_SEPARATION ? flocking->separation
                                             : flocking->detection;
    if (!chance(inventor, stray)) {
        return between(inventor, MAX(inner, 0.1 * outer), outer);
    }
    switch (below(inventor, 8)) {
    case 0:
    case 1:
        return outer + either_sign(inventor, EDGE_PIXELS);
    case 2:
        return has_band ? inner + either_sign(inventor, EDGE_PIXELS) : between(inventor, 0.5, 3);
    case 3:
    case 4:
        return between(inventor, 1, flocking->separation);
    case 5:
        return force == TAG_FOLLOWING ? between(inventor, 450, 1600) : outer * 1.05;
    default:
        return between(inventor, outer, MAX(1.6 * outer, flocking->detection));
    }
}

static double invent_angle(Inventor *inventor, Tag force, double cone, double stray)
{
    if (force != TAG_CLEARANCE) {
        return between(inventor, -M_PI, M_PI);
    }
    if (!chance(inventor, stray)) {
        return between(inventor, -cone, cone);
    }
    switch (below(inventor, 6)) {
    case 0:
    case 1:
        return either_sign(inventor, cone + either_sign(inventor, EDGE_RADIANS));
    case 2:
        return either_sign(inventor, EDGE_RADIANS);
    default:
        return either_sign(inventor, between(inventor, cone, M_PI));
    }
}

static Percept invent_percept(Inventor *inventor, const Probe *probe, size_t index)
{
    Tag force = inventor->tag != TAG_DELIBERATE ? inventor->tag : (Tag)below(inventor, FORCE_COUNT);
    const FlockerAttributes *flocking = &probe->self.flocking;
    double stray = probe->count > 50 ? 0.08 : 0.4;
    bool bystander = chance(inventor, stray / 2);
    Category category =
        bystander ? (Category)below(inventor, LIGHT + 1) : subject_of(inventor, force);
    double distance = invent_distance(inventor, force, flocking, stray);
    if (index > 0 && chance(inventor, 0.08)) { /* nearly a tie */
        distance = probe->percepts[index - 1].distance + either_sign(inventor, EDGE_PIXELS);
    }
    double angle = invent_angle(inventor, force, flocking->cone, stray);
    /* One at most is exactly ahead, so that each reading is one answer. */
    if (inventor->tag != TAG_DELIBERATE && index == 0 && chance(inventor, 0.07)) {
        angle = 0;
    }
    bool moves = category == BOID || category == PREDATOR;
    double orientation = between(inventor, -M_PI, M_PI);
    orientation = chance(inventor, 0.04) ? 0 : orientation;

    Percept p = percept_make(category, MAX(round(distance * 10) / 10, 0.5), angle, orientation);
    p.speed = moves ? (double)below(inventor, 13) / 2 : 0;
    p.color = category == LIGHT       ? (Color){255, 255, 0}
              : category == OBSTACLE  ? (Color){0, 0, 0}
              : category == PREDATOR  ? (Color){255, 0, 0}
              : chance(inventor, 0.5) ? probe->self.color
                                      : palette[below(inventor, G_N_ELEMENTS(palette))];
    return p;
}

static void invent_probe(Inventor *inventor, size_t agents, unsigned changed_settings)
{
    inventor->made++;
    for (;;) {
        g_autoptr(Probe) probe = probe_new(agents);
        probe->source = inventor->source;
        probe->where =
            g_strdup_printf("%s probe %zu", inventor->source == SOURCE_HIDDEN ? "hidden" : "public",
                            inventor->made);
        probe->compared = inventor->source == SOURCE_PUBLIC && agents <= MOST_COMPARED_AGENTS;
        probe->self = invent_flocker(inventor, changed_settings);
        for (size_t i = 0; i < agents; i++) {
            probe->percepts[i] = invent_percept(inventor, probe, i);
        }
        if (answer_probe(inventor->tag, probe)) {
            g_ptr_array_add(inventor->probes, g_steal_pointer(&probe));
            return;
        }
    }
}

void invent_probes(Tag tag, Source source, guint64 seed, GPtrArray *probes)
{
    Inventor inventor = {random_stream(seed, source, tag, 0), tag, source, probes, 0};
    for (size_t batch = 0; batch < G_N_ELEMENTS(batches); batch++) {
        size_t fewest = batches[batch].fewest;
        for (size_t i = 0; i < batches[batch].probes; i++) {
            size_t agents = fewest + below(&inventor, batches[batch].most - fewest + 1);
            invent_probe(&inventor, agents, i % 3 == 0 ? 0 : (1U << SETTING_COUNT) - 1);
        }
    }
    /* With one setting changed at a time, a report can say which one is ignored. */
    for (size_t setting = 0; tag != TAG_DELIBERATE && setting < SETTING_COUNT; setting++) {
        for (size_t i = 0; i < CHANGES_OF_A_SETTING; i++) {
            invent_probe(&inventor, MOST_COMPARED_AGENTS + 1, 1U << setting);
        }
    }
}
