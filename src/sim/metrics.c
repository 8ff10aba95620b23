#include "sim/metrics.h"

#include "sim/grid.h"

#include <string.h>

static uint32_t root_of(uint32_t *groups, uint32_t member)
{
    while (groups[member] != member) {
        groups[member] = groups[groups[member]];
        member = groups[member];
    }
    return member;
}

static double link_distance(const World *world, const Agent *agent)
{
    return 2 * world_profile(world, agent)->flocking.separation;
}

size_t groups_find(const World *world, const State *state, Mask kinds, uint32_t *groups)
{
    g_autofree uint32_t *members = g_new(uint32_t, state->count + 1);
    size_t count = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        bool counts = !agent->dead && (kinds & BIT(world_profile(world, agent)->kind)) != 0;
        groups[i] = counts ? i : GROUP_NONE;
        members[count] = i;
        count += counts;
    }
    if (count == 0) {
        return 0;
    }
    g_autoptr(Grid) grid = grid_new();
    grid_build_from(grid, world, state, members, count,
                    link_distance(world, &state->agents[members[0]]));
    size_t group_count = count;
    for (size_t i = 0; i < count && group_count > 1; i++) {
        const Agent *agent = &state->agents[members[i]];
        double link = link_distance(world, agent);
        size_t near_count = 0;
        const Neighbor *near =
            grid_near_unsorted(grid, agent_position(agent), link, members[i], &near_count);
        for (size_t j = 0; j < near_count; j++) {
            uint32_t a = root_of(groups, members[i]);
            uint32_t b = root_of(groups, near[j].index);
            if (a != b && near[j].distance < link) {
                groups[MAX(a, b)] = MIN(a, b);
                group_count--;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        groups[members[i]] = root_of(groups, members[i]);
    }
    return group_count;
}

static Mask boid_kinds(void)
{
    Mask kinds = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        kinds |= kind_row(kind)->category == BOID ? BIT(kind) : 0;
    }
    return kinds;
}

static bool has_life(const Profile *profile)
{
    return profile->options.life;
}

static bool minds_crowding(const Profile *profile)
{
    return profile->options.perception > 0;
}

static const Profile *first_boid(const World *world, bool (*suits)(const Profile *profile))
{
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        const Profile *profile = world_profile(world, &start->agents[i]);
        if (profile->category == BOID && suits(profile)) {
            return profile;
        }
    }
    return NULL;
}

/* Traits mean different things in different kinds, so these follow the first kind with life. */
static void measure_descent(const World *world, const State *state, double *values)
{
    const Profile *first = first_boid(world, has_life);
    double members = 0;
    for (size_t i = 0; first != NULL && i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (!agent->dead && world_profile(world, agent)->kind == first->kind) {
            members++;
            values[METRIC_GENERATION] += agent->generation;
            for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
                values[METRIC_TRAIT + trait] += agent->traits[trait];
            }
        }
    }
    for (size_t mean = METRIC_GENERATION; mean < METRIC_COUNT; mean++) {
        values[mean] /= MAX(members, 1);
    }
}

Metrics metrics_measure(const World *world, const State *state)
{
    Metrics metrics = {{0}};
    double *values = metrics.values;
    g_autoptr(Grid) grid = grid_new();
    grid_build(grid, world, state, BIT(BOID), 0);
    Vector directions = {0};
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (agent->dead || world_profile(world, agent)->category != BOID) {
            continue;
        }
        Vector direction = agent_direction(agent);
        directions = (Vector){directions.x + direction.x, directions.y + direction.y,
                              directions.z + direction.z};
        Neighbor nearest;
        values[METRIC_NEAREST] +=
            grid_nearest(grid, agent_position(agent), i, &nearest) ? nearest.distance : 0;
        values[METRIC_POPULATION]++;
        values[METRIC_UNDERPOPULATED] += agent->crowding == CROWDING_UNDER;
        values[METRIC_STABLE] += agent->crowding == CROWDING_STABLE;
        values[METRIC_OVERPOPULATED] += agent->crowding == CROWDING_OVER;
    }
    double population = MAX(values[METRIC_POPULATION], 1);
    values[METRIC_POLARISATION] = MIN(vector_length(directions) / population, 1);
    values[METRIC_NEAREST] /= population;
    measure_descent(world, state, values);
    g_autofree uint32_t *groups = g_new(uint32_t, state->count + 1);
    values[METRIC_GROUPS] = (double)groups_find(world, state, boid_kinds(), groups);
    values[METRIC_LIGHTS_EATEN] = state->lights_eaten;
    return metrics;
}

static const char *const names[METRIC_TRAIT] = {
    "population",     "polarisation", "groups",        "nearest",    "lights_eaten",
    "underpopulated", "stable",       "overpopulated", "generation",
};

static const char *trait_name(Kind kind, size_t index)
{
    const char *trait = kind_row(kind)->traits[index];
    if (trait == NULL) {
        return NULL;
    }
    g_autofree char *name = g_strconcat("trait_", trait, NULL);
    return g_intern_string(g_strdelimit(name, "-", '_'));
}

const char *metric_name(const World *world, Metric metric)
{
    if (metric <= METRIC_LIGHTS_EATEN) {
        return names[metric];
    }
    if (metric < METRIC_GENERATION) {
        return first_boid(world, minds_crowding) != NULL ? names[metric] : NULL;
    }
    const Profile *living = first_boid(world, has_life);
    if (living == NULL || metric == METRIC_GENERATION) {
        return living != NULL ? names[metric] : NULL;
    }
    return trait_name(living->kind, metric - METRIC_TRAIT);
}

const char *const *metric_all_names(void)
{
    static const char *all[METRIC_TRAIT + KIND_COUNT * TRAIT_COUNT + 1];
    static gsize made;
    if (g_once_init_enter(&made)) {
        memcpy(all, names, sizeof names);
        size_t count = METRIC_TRAIT;
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            for (size_t i = 0; i < TRAIT_COUNT; i++) {
                const char *name = trait_name(kind, i);
                if (name != NULL && !g_strv_contains(all, name)) {
                    all[count++] = name;
                }
            }
        }
        g_once_init_leave(&made, 1);
    }
    return all;
}
