#include "run.h"

#include "sim/options/edit.h"
#include "support/reference.h"
#include "world/read.h"

#include <string.h>

static Run *run_world(World *world)
{
    Run *run = g_new(Run, 1);
    *run = (Run){world, state_copy(world_start(world)), sim_new(world, support_reference()),
                 plan_new(EXPLAIN_ALL)};
    return run;
}

Run *run_text(int seed, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *xml = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GError) error = NULL;
    World *world =
        world_parse("test.xml", xml, &(Overrides){.has_seed = true, .seed = seed}, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(world->warnings->len, ==, 0);
    return run_world(world);
}

Run *run_shipped(int seed, const char *name, const char *sets)
{
    g_auto(GStrv) words = g_strsplit(sets, " ", 0);
    g_autoptr(GError) error = NULL;
    World *world =
        world_open(name, &(Overrides){.has_seed = true, .seed = seed, .sets = words}, &error);
    g_assert_no_error(error);
    return run_world(world);
}

void run_free(Run *run)
{
    plan_free(run->plan);
    sim_free(run->sim);
    state_free(run->state);
    world_free(run->world);
    g_free(run);
}

void run_steps(Run *run, int steps)
{
    for (int i = 0; i < steps; i++) {
        g_assert_true(sim_step(run->sim, run->state, NULL));
    }
}

int run_events(const Run *run, EventType type)
{
    const GArray *events = sim_events(run->sim);
    int count = 0;
    for (guint i = 0; i < events->len; i++) {
        count += g_array_index(events, Event, i).type == type;
    }
    return count;
}

const Profile *run_profile(const Run *run, const Agent *agent)
{
    return world_profile(run->world, agent);
}

Vector run_offset(const Run *run, const Agent *from, const Agent *to)
{
    return space_offset(&run->world->settings.space, agent_position(from), agent_position(to));
}

Vector run_force(Run *run, size_t index, const char *label)
{
    g_assert_true(sim_decide(run->sim, run->state, run->plan, NULL));
    size_t count = 0;
    const Arrow *arrows = plan_arrows(run->plan, index, &count);
    double heading = run->state->agents[index].heading;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(arrows[i].label, label) == 0) {
            Vector own = arrows[i].force;
            return (Vector){own.x * cos(heading) - own.y * sin(heading),
                            own.x * sin(heading) + own.y * cos(heading), own.z};
        }
    }
    g_error("no arrow is labelled %s", label);
}

void run_set(Run *run, Kind kind, const char *name, double value)
{
    const Attribute *attribute = attribute_find(0, name);
    attribute = attribute != NULL ? attribute : attribute_find(BIT(kind), name);
    g_autoptr(GError) error = NULL;
    edit_attribute(run->world, run->state, attribute, kind, EDIT_EVERYONE, value, &error);
    g_assert_no_error(error);
}

void assert_refused(const char *xml, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(world_parse("test.xml", xml, NULL, &error));
    if (!g_pattern_match_simple(pattern, error->message)) {
        g_error("\"%s\" does not match \"%s\"", error->message, pattern);
    }
}

Vector velocity_of(const Agent *agent)
{
    return vector_scale(agent_direction(agent), agent->speed);
}

typedef struct {
    void (*test)(int seed);
    int seeds;
} Seeded;

static void run_seeded(gconstpointer data)
{
    const Seeded *seeded = data;
    for (int seed = 1; seed <= seeded->seeds; seed++) {
        g_test_message("seed %d", seed);
        seeded->test(seed);
    }
}

void add_seeded(const char *path, int seeds, void (*test)(int seed))
{
    g_test_add_data_func_full(path, g_memdup2(&(Seeded){test, seeds}, sizeof(Seeded)), run_seeded,
                              g_free);
}
