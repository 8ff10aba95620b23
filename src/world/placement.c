#include "world/placement.h"

#include "base/error.h"

enum { STREAM_PLACEMENT = 0x706c6163, ATTEMPTS = 2000 };

/* An element that placement_settle has yet to deal with. Its agents wait in the start, marked dead
 * so that nothing keeps clear of them. */
typedef struct {
    Blueprint blueprint;
    size_t first;
    int line;
} Batch;

static bool shapes_a_crowd(const Placement *placement)
{
    return placement->within > 0 || vector_length(placement->within_box) > 0 ||
           placement->unison > 0 || placement->palette > 0;
}

void placement_add(World *world, const Blueprint *blueprint, Origin origin)
{
    State *start = world_start(world);
    int count = blueprint->placement.count;
    if (count >= 0 || shapes_a_crowd(&blueprint->placement)) {
        if (world->unplaced == NULL) {
            world->unplaced = g_array_new(FALSE, FALSE, sizeof(Batch));
        }
        Batch batch = {*blueprint, start->count, origin.line};
        g_array_append_val(world->unplaced, batch);
    }
    start->next_id = MAX(start->next_id, blueprint->agent.id + 1);
    if (count == 0) {
        return;
    }
    size_t first = start->count;
    Agent *agent = world_add(world, blueprint);
    agent->id = blueprint->agent.id;
    agent->dead = agent->dead || count > 0;
    for (int i = 1; i < count; i++) {
        state_add(start, &start->agents[first]);
    }
    g_array_set_size(world->origins, (guint)start->count);
    for (size_t i = first; i < start->count; i++) {
        g_array_index(world->origins, Origin, i) = origin;
    }
}

Landmarks *placement_hindrances(const World *world, const State *state, Category newcomer)
{
    return landmarks_new(world, state, newcomer == OBSTACLE ? ~BIT(OBSTACLE) : BIT(OBSTACLE));
}

/* The lesser of two limits, of which 0 is none. */
static double tighter(double a, double b)
{
    return a > 0 && b > 0 ? fmin(a, b) : fmax(a, b);
}

static double pick_along(Random *random, double centre, double reach, double length, bool wraps)
{
    if (reach == 0 || length == 0 || (wraps && reach >= length / 2)) {
        return random_between(random, 0, length);
    }
    if (wraps) {
        return wrap_into(random_between(random, centre - reach, centre + reach), length);
    }
    double low = fmax(centre - reach, 0);
    double high = fmin(centre + reach, length);
    return low <= high ? random_between(random, low, high) : -1; /* wholly past a wall */
}

static void pick_heading(const Space *space, Random *random, Blueprint *blueprint)
{
    Agent *agent = &blueprint->agent;
    Vector direction = blueprint->profile.options.direction;
    direction.z = space->depth > 0 ? direction.z : 0;
    if (vector_length(direction) > 0) {
        agent->heading = angle_atan2(direction.y, direction.x);
        agent->pitch = vector_pitch(direction);
    } else {
        agent->heading += random_between(random, -M_PI, M_PI) * (1 - blueprint->placement.unison);
    }
    agent->heading = wrap_into(agent->heading, FULL_TURN);
}

static bool is_free(const Space *space, const Landmarks *hindrances, Vector place, double margin)
{
    const Vector sides[] = {{margin, 0, 0}, {-margin, 0, 0}, {0, margin, 0}, {0, -margin, 0}};
    for (size_t i = 0; !space_wraps(space) && i < G_N_ELEMENTS(sides); i++) {
        if (!space_contains(space, vector_add(place, sides[i]))) {
            return false;
        }
    }
    return !landmarks_near(hindrances, place, margin);
}

bool placement_scatter(const Space *space, const Landmarks *hindrances, Random *random,
                       Blueprint *blueprint)
{
    const Placement *placement = &blueprint->placement;
    const Vector *box = &placement->within_box;
    double within = placement->within;
    Agent *agent = &blueprint->agent;
    bool wraps = space_wraps(space);
    Vector centre = wraps ? space_confine(space, agent_position(agent)) : agent_position(agent);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Vector place;
        place.x = pick_along(random, centre.x, tighter(box->x, within), space->width, wraps);
        place.y = pick_along(random, centre.y, tighter(box->y, within), space->height, wraps);
        place.z = pick_along(random, centre.z, box->z, space->depth, wraps);
        Vector offset = space_offset(space, centre, place);
        offset.z = 0;
        /* Its whole body clears rocks and walls if it can, and in a tight spot its centre. */
        double half = blueprint->profile.size / 2;
        bool buries =
            blueprint->profile.category == OBSTACLE && landmarks_near(hindrances, place, half);
        if ((within == 0 || vector_length(offset) <= within) && !buries &&
            is_free(space, hindrances, place, attempt < ATTEMPTS / 20 ? half : 0)) {
            agent_move_to(agent, place);
            pick_heading(space, random, blueprint);
            return true;
        }
    }
    return false;
}

/* One of `count` bright hues, evenly spaced. */
static void paint(Profile *profile, size_t which, size_t count)
{
    int *channels[] = {&profile->r, &profile->g, &profile->b};
    for (int i = 0; i < 3; i++) {
        double sixths = wrap_into(6.0 * (double)which / (double)count - 2 * i, 6);
        double level = CLAMP(fabs(sixths - 3) - 1, 0, 1);
        *channels[i] = (int)round(50 + 185 * level);
    }
}

static bool settle_batch(World *world, const Batch *batch, size_t number,
                         const Landmarks *hindrances, GError **error)
{
    const Placement *placement = &batch->blueprint.placement;
    const char *kind = kind_row(batch->blueprint.profile.kind)->name;
    for (int i = 0; i < placement->count; i++) {
        Random random =
            random_stream((uint64_t)world->settings.seed, STREAM_PLACEMENT, number, (uint64_t)i);
        Blueprint each = batch->blueprint;
        if (!placement_scatter(&world->settings.space, hindrances, &random, &each)) {
            return fail(error,
                        "there is no room to place <%s>: its region is outside the world or %s; "
                        "move x and y, or raise `within`",
                        kind, each.profile.category == OBSTACLE ? "taken" : "covered by rocks");
        }
        Agent *agent = &world_start(world)->agents[batch->first + (size_t)i];
        each.agent.profile = agent->profile;
        if (placement->palette > 0) {
            size_t colours = (size_t)placement->palette;
            paint(&each.profile, random_below(&random, colours), colours);
            each.agent.profile = world_intern(world, &each.profile);
        }
        each.agent.id = agent->id;
        *agent = each.agent;
    }
    return true;
}

static bool settle_batches(World *world, const GArray *batches, int *line, GError **error)
{
    State *start = world_start(world);
    for (guint i = 0; i < batches->len; i++) {
        const Batch *batch = &g_array_index(batches, Batch, i);
        *line = batch->line;
        if (batch->blueprint.placement.count < 0) {
            return fail(error, "within, unison and palette arrange many agents; add count=\"N\"");
        }
        for (int k = 0; k < batch->blueprint.placement.count; k++) {
            start->agents[batch->first + (size_t)k].id = start->next_id++;
        }
    }
    for (int rocks = 1; rocks >= 0; rocks--) { /* rocks first, so that the rest can avoid them */
        g_autoptr(Landmarks) hindrances =
            placement_hindrances(world, start, rocks ? OBSTACLE : BOID);
        for (guint i = 0; i < batches->len; i++) {
            const Batch *batch = &g_array_index(batches, Batch, i);
            *line = batch->line;
            if ((batch->blueprint.profile.category == OBSTACLE) == rocks &&
                !settle_batch(world, batch, i, hindrances, error)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    const Profile *profile;
    int neighbors;
} PlacementTally;

static bool count_neighbor(void *data, const Landmark *other, Vector offset)
{
    PlacementTally *tally = data;
    tally->neighbors += other->category == tally->profile->category &&
                        vector_length(offset) < tally->profile->options.perception;
    return tally->neighbors <= tally->profile->options.most;
}

/* So that the first state shows who is crowded, as life_step has every later one do. */
static void judge_crowding(const World *world, State *start)
{
    g_autoptr(Landmarks) animals = NULL;
    for (size_t i = 0; i < start->count; i++) {
        Agent *agent = &start->agents[i];
        PlacementTally tally = {world_profile(world, agent), -1}; /* it will find itself */
        const AgentOptions *options = &tally.profile->options;
        if (options->perception > 0 && !agent->dead) {
            if (animals == NULL) {
                animals = landmarks_new(world, start, BIT(BOID) | BIT(PREDATOR));
            }
            landmarks_each(animals, agent_position(agent), options->perception, count_neighbor,
                           &tally);
            agent->crowding = (uint8_t)crowding_with(options, tally.neighbors);
        }
    }
}

bool placement_settle(World *world, int *line, GError **error)
{
    g_autoptr(GArray) batches = g_steal_pointer(&world->unplaced);
    if (batches != NULL && !settle_batches(world, batches, line, error)) {
        return false;
    }
    judge_crowding(world, world_start(world));
    return true;
}
