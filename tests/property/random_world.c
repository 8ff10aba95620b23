#include "tests/property/random_world.h"

#include "world/attribute.h"
#include "world/check.h"
#include "world/placement.h"

#include <string.h>

static double random_value(Random *random, const Attribute *row, Values values)
{
    Range range = {fmax(row->range.min, -1e9), fmin(row->range.max, 1e9)};
    /* Populations would double without end, and counters would count past their limits. */
    if (g_str_has_suffix(row->name, "cap") ||
        (row->type == TYPE_INTEGER && attribute_is_state(row))) {
        range.max = 60;
    }
    if (values == VALUES_EXTREME && random_below(random, 2) == 0) {
        const double ends[] = {range.min, range.max, 0, 1e-300};
        double end = ends[random_below(random, G_N_ELEMENTS(ends))];
        return CLAMP(end, range.min, range.max);
    }
    if (row->slider.max > row->slider.min) {
        range = row->slider;
    }
    double value = random_between(random, fmax(range.min, -500), fmin(range.max, 500));
    return row->type == TYPE_SWITCH ? round(value) : value;
}

static bool is_varied(const Attribute *row, Mask owner)
{
    static const char *const fixed[] = {"id", "runnable", "logfile", NULL};
    bool places = owner != 0 && row->offset >= offsetof(Blueprint, placement);
    return attribute_belongs(row, owner) && !places && !g_strv_contains(fixed, row->name);
}

/* The lists of a slide have a grammar, and take free text only as a label. */
static const char *awkward_text(const Attribute *row)
{
    return g_str_equal(row->name, "sliders")  ? "world.wind=0..1 (<a> & \"b\" 'é')"
           : g_str_equal(row->name, "versus") ? "world.wind=1 (<a> & \"b\" 'é')"
                                              : "<a> & \"b\" 'é'\t=“1,5” &amp;\n-->";
}

static void vary(Random *random, Mask owner, void *record, Values values)
{
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (!is_varied(*row, owner) || random_below(random, 4) != 0) {
            continue;
        }
        if ((*row)->type == TYPE_TEXT) {
            g_assert_true(attribute_parse(*row, record, awkward_text(*row), NULL));
        } else {
            attribute_set(*row, record, random_value(random, *row, values));
        }
    }
}

static void add_agent(Random *random, World *world, Values values)
{
    const Space *space = &world->settings.space;
    Kind kind = (Kind)random_below(random, KIND_COUNT);
    Blueprint blueprint = blueprint_default(kind);
    vary(random, BIT(kind), &blueprint, values);
    Agent *agent = &blueprint.agent;
    bool in_the_middle = values == VALUES_EXTREME && random_below(random, 2) == 0;
    agent->x = space->width * (in_the_middle ? 0.5 : random_unit(random));
    agent->y = space->height * (in_the_middle ? 0.5 : random_unit(random));
    agent->z = space->depth * (in_the_middle ? 0.5 : random_unit(random));
    agent->pitch = space->depth > 0 ? agent->pitch : 0;
    agent->id = world_start(world)->next_id + (int)random_below(random, 2);
    if (check_agent(space, &blueprint.profile, agent, NULL)) {
        world_add(world, &blueprint);
    }
}

World *random_world(Random *random, Values values)
{
    for (;;) {
        g_autoptr(World) world = world_new("random.xml");
        vary(random, 0, &world->settings, values);
        for (size_t count = 2 + random_below(random, 40); count > 0; count--) {
            add_agent(random, world, values);
        }
        int line = 0;
        if (world_check(world, &line, NULL) && placement_settle(world, &line, NULL)) {
            return g_steal_pointer(&world);
        }
    }
}
