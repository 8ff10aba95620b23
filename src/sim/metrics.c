#include "sim/metrics.h"

#include "sim/grid.h"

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
        values[METRIC_GENERATION] += agent->generation;
        for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
            values[METRIC_TRAIT + trait] += agent->traits[trait];
        }
    }
    double population = MAX(values[METRIC_POPULATION], 1);
    values[METRIC_POLARISATION] = MIN(vector_length(directions) / population, 1);
    values[METRIC_NEAREST] /= population;
    for (size_t mean = METRIC_GENERATION; mean < METRIC_COUNT; mean++) {
        values[mean] /= population;
    }
    g_autofree uint32_t *groups = g_new(uint32_t, state->count + 1);
    values[METRIC_GROUPS] = (double)groups_find(world, state, boid_kinds(), groups);
    values[METRIC_LIGHTS_EATEN] = state->lights_eaten;
    return metrics;
}

const char *metric_name(const World *world, Metric metric)
{
    static const char *const names[METRIC_TRAIT] = {
        "population",     "polarisation", "groups",        "nearest",    "lights_eaten",
        "underpopulated", "stable",       "overpopulated", "generation",
    };
    (void)world;
    return metric <= METRIC_LIGHTS_EATEN ? names[metric] : NULL;
}
