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

static bool is_living_boid(const World *world, const Agent *agent)
{
    return !agent->dead && world_profile(world, agent)->category == BOID;
}

#define FOR_EACH_BOID(boid, world, state)                                                          \
    for (const Agent *(boid) = (state)->agents; (boid) < (state)->agents + (state)->count;         \
         (boid)++)                                                                                 \
        if (is_living_boid(world, boid))

static bool has_life(const Profile *profile)
{
    return profile->category == BOID && profile->options.life;
}

static bool minds_crowding(const Profile *profile)
{
    return profile->category == BOID && profile->options.perception > 0;
}

static bool is_nest(const Profile *profile)
{
    return profile->category == NEST_SITE;
}

/* The first at the world's start that suits, or NULL. */
static const Profile *first_profile(const World *world, bool (*suits)(const Profile *profile))
{
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        if (suits(world_profile(world, &start->agents[i]))) {
            return world_profile(world, &start->agents[i]);
        }
    }
    return NULL;
}

/* The population, or that part of it which is as crowded as the metric says. */
static double headcount(const World *world, const State *state, Metric metric)
{
    int crowding = CROWDING_UNDER + (int)metric - METRIC_UNDERPOPULATED;
    double count = 0;
    FOR_EACH_BOID (boid, world, state) {
        count += metric == METRIC_POPULATION || boid->crowding == crowding;
    }
    return count;
}

static double per_boid(const World *world, const State *state, double total)
{
    return total / fmax(headcount(world, state, METRIC_POPULATION), 1);
}

static double polarisation(const World *world, const State *state, G_GNUC_UNUSED Metric metric)
{
    Vector sum = {0};
    FOR_EACH_BOID (boid, world, state) {
        sum = vector_add(sum, agent_direction(boid));
    }
    return fmin(per_boid(world, state, vector_length(sum)), 1);
}

/* On a torus, a plain mean would put a flock that straddles an edge in the middle of the world. So
 * each axis is taken as a circle to find roughly where the flock is, and the centre is the mean of
 * the shortest ways from there. */
static Vector centre_of_boids(const World *world, const State *state)
{
    const Space *space = &world->settings.space;
    const double sides[] = {space->width, space->height, space->depth};
    double rough[] = {0, 0, 0};
    for (size_t axis = 0; axis < 3 && sides[axis] > 0 && space_wraps(space); axis++) {
        WeightedForce sum = {0, 0};
        FOR_EACH_BOID (boid, world, state) {
            double along = (const double[]){boid->x, boid->y, boid->z}[axis];
            sum = force_add(sum, force_make(1, along / sides[axis] * FULL_TURN));
        }
        rough[axis] = wrap_into(force_angle(sum) / FULL_TURN * sides[axis], sides[axis]);
    }
    Vector from = {rough[0], rough[1], rough[2]};
    Vector sum = {0};
    FOR_EACH_BOID (boid, world, state) {
        sum = vector_add(sum, space_offset(space, from, agent_position(boid)));
    }
    return vector_add(from, vector_scale(sum, per_boid(world, state, 1)));
}

static double rotation(const World *world, const State *state, G_GNUC_UNUSED Metric metric)
{
    const Space *space = &world->settings.space;
    Vector centre = centre_of_boids(world, state);
    Vector sum = {0};
    FOR_EACH_BOID (boid, world, state) {
        /* One that is on the centre, but for rounding, lies in no direction from it. */
        Vector offset = space_offset(space, centre, agent_position(boid));
        Vector r = vector_with_length(offset, vector_length(offset) > 1e-9 * space->width);
        Vector v = agent_direction(boid);
        sum = vector_add(
            sum, (Vector){r.y * v.z - r.z * v.y, r.z * v.x - r.x * v.z, r.x * v.y - r.y * v.x});
    }
    return fmin(per_boid(world, state, vector_length(sum)), 1);
}

static double group_count(const World *world, const State *state, G_GNUC_UNUSED Metric metric)
{
    Mask kinds = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        kinds |= kind_row(kind)->category == BOID ? BIT(kind) : 0;
    }
    g_autofree uint32_t *groups = g_new(uint32_t, state->count + 1);
    return (double)groups_find(world, state, kinds, groups);
}

static double nearest(const World *world, const State *state, G_GNUC_UNUSED Metric metric)
{
    g_autoptr(Grid) grid = grid_new();
    grid_build(grid, world, state, BIT(BOID), 0);
    double total = 0;
    FOR_EACH_BOID (boid, world, state) {
        Neighbor next;
        if (grid_nearest(grid, agent_position(boid), (size_t)(boid - state->agents), &next)) {
            total += next.distance;
        }
    }
    return per_boid(world, state, total);
}

static double lights_eaten(G_GNUC_UNUSED const World *world, const State *state,
                           G_GNUC_UNUSED Metric metric)
{
    return state->lights_eaten;
}

/* Traits mean different things in different kinds, so these follow the first kind with life. */
static double descent(const World *world, const State *state, Metric metric)
{
    const Profile *first = first_profile(world, has_life);
    double members = 0;
    double total = 0;
    for (size_t i = 0; first != NULL && i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (!agent->dead && world_profile(world, agent)->kind == first->kind) {
            members++;
            total += metric == METRIC_GENERATION ? agent->generation
                                                 : agent->traits[metric - METRIC_TRAIT];
        }
    }
    return total / MAX(members, 1);
}

static double food_home(const World *world, const State *state, G_GNUC_UNUSED Metric metric)
{
    double total = 0;
    for (size_t i = 0; i < state->count; i++) {
        total += is_nest(world_profile(world, &state->agents[i])) ? state->agents[i].portions : 0;
    }
    return total;
}

/* In the order of Metric. A trait's name comes from the kind that has it. A world has a column if
 * someone in it suits `needs`, or if that is NULL. */
static const struct {
    const char *name;
    double (*measure)(const World *world, const State *state, Metric metric);
    bool (*needs)(const Profile *profile);
} rows[METRIC_COUNT] = {
    {"population", headcount, NULL},
    {"polarisation", polarisation, NULL},
    {"groups", group_count, NULL},
    {"nearest", nearest, NULL},
    {"lights_eaten", lights_eaten, NULL},
    {"underpopulated", headcount, minds_crowding},
    {"stable", headcount, minds_crowding},
    {"overpopulated", headcount, minds_crowding},
    {"generation", descent, has_life},
    {NULL, descent, has_life},
    {NULL, descent, has_life},
    {NULL, descent, has_life},
    {NULL, descent, has_life},
    {NULL, descent, has_life},
    {"rotation", rotation, NULL},
    {"food_home", food_home, is_nest},
};

double metric_measure(const World *world, const State *state, Metric metric)
{
    return rows[metric].measure(world, state, metric);
}

Metrics metrics_measure(const World *world, const State *state)
{
    Metrics metrics = {{0}};
    bool applies = true;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        /* Rows that need the same thing stand together, so the world is searched once for it. */
        if (metric > 0 && rows[metric].needs != rows[metric - 1].needs) {
            applies =
                rows[metric].needs == NULL || first_profile(world, rows[metric].needs) != NULL;
        }
        metrics.values[metric] = applies ? metric_measure(world, state, metric) : 0;
    }
    return metrics;
}

static const char *name_for_kind(Metric metric, Kind kind)
{
    if (rows[metric].name != NULL) {
        return rows[metric].name;
    }
    const char *trait = kind_row(kind)->traits[metric - METRIC_TRAIT];
    g_autofree char *name = trait != NULL ? g_strconcat("trait_", trait, NULL) : NULL;
    return name != NULL ? g_intern_string(g_strdelimit(name, "-", '_')) : NULL;
}

const char *metric_name(const World *world, Metric metric)
{
    if (rows[metric].needs == NULL) {
        return rows[metric].name;
    }
    const Profile *first = first_profile(world, rows[metric].needs);
    return first != NULL ? name_for_kind(metric, first->kind) : NULL;
}

Metric metric_find(const World *world, const char *name)
{
    Metric metric = 0;
    while (metric < METRIC_COUNT && g_strcmp0(metric_name(world, metric), name) != 0) {
        metric++;
    }
    return metric;
}

const char *const *metric_all_names(void)
{
    static const char *all[METRIC_COUNT + KIND_COUNT * TRAIT_COUNT + 1];
    static gsize made;
    if (g_once_init_enter(&made)) {
        size_t count = 0;
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            if (rows[metric].name != NULL) {
                all[count++] = rows[metric].name;
            }
            for (unsigned i = 0; metric == METRIC_TRAIT && i < KIND_COUNT * TRAIT_COUNT; i++) {
                const char *name = name_for_kind(METRIC_TRAIT + i % TRAIT_COUNT, i / TRAIT_COUNT);
                if (name != NULL && !g_strv_contains(all, name)) {
                    all[count++] = name;
                }
            }
        }
        g_once_init_leave(&made, 1);
    }
    return all;
}
