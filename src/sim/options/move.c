#include "sim/options/options.h"

typedef struct {
    const World *world;
    State *state;
    Solids *solids;
    GArray *events;
    Mask solid;                /* the categories that anything can run into */
    Mask stoppers[KIND_COUNT]; /* those that each kind can */
    Vector flow;
} Motion;

static double within(double value, double limit)
{
    double raised = value > -limit ? value : -limit;
    return raised < limit ? raised : limit;
}

static void steer(Agent *agent, const Profile *profile, const Intent *intent)
{
    /* Exactly 180 degrees still cuts a larger request down to half a turn, as in the original. */
    double turn = within(intent->turn, profile->max_turn <= M_PI ? profile->max_turn : INFINITY);
    agent->heading = wrap_into(agent->heading + turn, FULL_TURN);
    agent->pitch += intent->climb;

    double change = intent->speed - agent->speed;
    change = within(change, change * agent->speed > 0 ? profile->accel_max : profile->decel_max);
    double speed = agent->speed + change;
    agent->speed =
        (change < 0 ? MAX(speed, -profile->backward_max) : MIN(speed, profile->forward_max)) + 0.0;
}

static void add_event(Motion *motion, EventType type, const Agent *agent, const Agent *other)
{
    g_array_append_val(motion->events, ((Event){type, agent->id, other->id}));
}

static void strike(Motion *motion, Agent *mover, Agent *struck)
{
    const Profile *profile = world_profile(motion->world, struck);
    if (profile->category == OBSTACLE) {
        add_event(motion, EVENT_COLLISION, mover, struck);
    }
    if (profile->strength > world_profile(motion->world, mover)->strength) {
        mover->dead = true;
        add_event(motion, EVENT_DEATH, mover, struck);
    } else if (profile->category != OBSTACLE && !struck->dead) {
        struck->dead = struck->portions <= 1;
        struck->portions -= !struck->dead;
        motion->state->lights_eaten += profile->category == LIGHT && struck->dead;
        mover->carrying |= world_profile(motion->world, mover)->options.carries;
        add_event(motion, EVENT_MEAL, mover, struck);
    }
}

/* In a box each wall mirrors on its own, so a corner sends an agent straight back. */
static Vector mirror(Vector motion, Vector outward)
{
    double into = vector_dot(motion, outward);
    if (into <= 0) {
        return motion; /* the flow brought it here, and it is leaving already */
    }
    return vector_subtract(motion, vector_scale(outward, 2 * into / vector_dot(outward, outward)));
}

/* Mirrors the heading and pitch of an agent at a wall. `outward` is the part of its path that the
 * wall cut off. */
static void boundary_bounce(const Space *space, Agent *agent, Vector outward)
{
    double gear = agent->speed < 0 ? -1 : 1;
    WeightedForce facing = force_make(gear, agent->heading);
    Vector before = {facing.fx, facing.fy, 0};
    Vector after;
    if (space->boundary == BOUNDARY_DISH) {
        after = mirror(before, (Vector){outward.x, outward.y, 0});
    } else {
        after = mirror(mirror(before, (Vector){outward.x, 0, 0}), (Vector){0, outward.y, 0});
    }
    if (after.x != before.x || after.y != before.y) {
        agent->heading = wrap_into(angle_atan2(gear * after.y, gear * after.x), FULL_TURN);
    }
    if (gear * agent->pitch * outward.z > 0) {
        agent->pitch = -agent->pitch;
    }
}

static double back_one_pixel(double from, double path, double fraction)
{
    return path == 0 ? from : from + fraction * path - copysign(1, path);
}

/* The course backs a mover off along each axis, which can take it off its path: through a wall, or
 * into another rock. So in any world that the course could not describe, it stays on its path. */
static Vector stop_short(const Motion *motion, Kind kind, Vector from, Vector path, double fraction)
{
    const Space *space = &motion->world->settings.space;
    if (space_wraps(space) && space->depth == 0 && vector_length(motion->flow) == 0 &&
        kind_row(kind)->original) {
        return (Vector){back_one_pixel(from.x, path.x, fraction),
                        back_one_pixel(from.y, path.y, fraction), from.z};
    }
    double share = fmax(fraction - space_pixel(space) / vector_length(path), 0);
    return vector_add(from, vector_scale(path, share));
}

static void move(Motion *motion, size_t index, const Profile *profile)
{
    Agent *agent = &motion->state->agents[index];
    const Space *space = &motion->world->settings.space;
    Vector flow = vector_scale(motion->flow, profile->options.drift);
    Vector direction = agent->speed != 0 ? agent_direction(agent) : (Vector){0};
    Vector from = agent_position(agent);
    Vector to = vector_add(from, vector_add(vector_scale(direction, agent->speed), flow));

    /* Taken back from the end, so that the 1e-16 in cos(90) is no motion along x. */
    Vector path = vector_subtract(to, from);
    if (path.x == 0 && path.y == 0 && path.z == 0) {
        return;
    }
    Vector cut_off = {0};
    if (!space_wraps(space)) {
        cut_off = vector_subtract(to, space_confine(space, to));
        to = space_confine(space, to);
        path = vector_subtract(to, from);
    }
    /* With its jaws full, it walks over food. */
    Mask stoppers = motion->stoppers[profile->kind] & ~(agent->carrying ? BIT(LIGHT) : 0);
    Hit hit;
    if (stoppers != 0 && solids_first_hit(motion->solids, index, stoppers, path, &hit)) {
        to = stop_short(motion, profile->kind, from, path, hit.fraction);
        strike(motion, agent, &motion->state->agents[hit.other]);
    } else if (!space_wraps(space) && profile->options.bounces && vector_extent(cut_off) > 0) {
        boundary_bounce(space, agent, cut_off);
    }
    agent_move_to(agent, space_confine(space, to));
    if ((motion->solid & BIT(profile->category)) != 0) {
        solids_moved(motion->solids, profile->category,
                     vector_length(space_offset(space, from, agent_position(agent))));
    }
}

void move_all(const World *world, State *state, const Plan *plan, Mask kinds, Solids *solids,
              GArray *events)
{
    Motion motion = {world, state, solids, events, .flow = flow_at(world, state->step)};
    Mask present = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        present |= (kinds & BIT(kind)) != 0 ? BIT(kind_row(kind)->category) : 0;
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if ((kinds & BIT(kind)) != 0) {
            motion.stoppers[kind] = present & (BIT(OBSTACLE) | kind_row(kind)->eats);
            motion.solid |= motion.stoppers[kind];
        }
    }
    solids_begin(solids, world, state, motion.solid);

    for (size_t i = 0; i < state->count; i++) {
        Agent *agent = &state->agents[i];
        if (!agent->dead) {
            const Profile *profile = world_profile(world, agent);
            if (i < plan->count && plan->intents[i].decided) {
                steer(agent, profile, &plan->intents[i]);
            }
            move(&motion, i, profile);
        }
    }
}
