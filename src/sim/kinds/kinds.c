/* The rules of the course's kinds, and the calling of every kind's rule. */
#include "sim/kinds/steering.h"

static const Percept *closest(Category category, const Percept *percepts, size_t count)
{
    const Percept *best = NULL;
    for (size_t i = 0; i < count; i++) {
        if (percepts[i].category == category &&
            (best == NULL || percepts[i].distance < best->distance)) {
            best = &percepts[i];
        }
    }
    return best;
}

/* Goes for a target at full speed, `lead` radians ahead of it, and stops once it is there. */
static Intent pursue(const Profile *profile, const Percept *target, double lead)
{
    if (target == NULL) {
        return (Intent){.decided = false};
    }
    if (target->distance < floor(profile->size / 2)) {
        return (Intent){.decided = true};
    }
    return (Intent){.decided = true, .turn = target->angle + lead, .speed = profile->forward_max};
}

/* Heads for where it can soonest meet a boid that keeps its course. */
static Intent intercept(const Profile *profile, const Percept *percepts, size_t count)
{
    const Percept *best = NULL;
    double best_lead = 0;
    double soonest = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *prey = &percepts[i];
        if (prey->category != BOID) {
            continue;
        }
        WeightedForce course = flockwork_direction(prey->orientation - prey->angle);
        double sine = prey->speed / profile->forward_max * course.fy;
        if (!(fabs(sine) <= 1)) {
            continue;
        }
        double lead = angle_asin(sine);
        double closing = profile->forward_max * angle_cos(lead) - prey->speed * course.fx;
        double time = closing == 0 ? INFINITY : prey->distance / closing;
        if (best == NULL || time < soonest) {
            best = prey;
            best_lead = lead;
            soonest = time;
        }
    }
    return pursue(profile, best, best_lead);
}

static Intent shadow(const Profile *profile, double speed, const Percept *percepts, size_t count)
{
    const Percept *light = closest(LIGHT, percepts, count);
    if (light == NULL) {
        return (Intent){.decided = false};
    }
    if (light->distance < profile->forward_max) {
        return (Intent){.decided = true, .speed = light->distance};
    }
    /* A light inside its turning circle can be reached only by backing up first. */
    double max_turn = MIN(profile->max_turn, M_PI);
    double radius = fabs(speed) / angle_sin(max_turn);
    WeightedForce offset = force_make(light->distance, light->angle);
    if (force_weight((WeightedForce){offset.fx, fabs(offset.fy) - radius}) >= radius - 0.5) {
        return (Intent){.decided = true, .turn = light->angle, .speed = profile->forward_max};
    }
    return (Intent){.decided = true,
                    .turn = light->angle > 0 ? max_turn : -max_turn,
                    .speed = -profile->backward_max};
}

/* Only a Decision's own five forces have a known reach. */
static size_t steered_reaches(const Profile *profile, Reach reaches[MAX_REACHES])
{
    const FlockerAttributes *f = &profile->flocking;
    const Reach of_fields[DECISION_FORCES] = {
        {ROLE_CLEARANCE, BIT(OBSTACLE) | BIT(PREDATOR), 0, f->clearance, MIN(f->cone, M_PI), false},
        {ROLE_SEPARATION, BIT(BOID), 0, f->separation, M_PI, false},
        {ROLE_ALIGNMENT, BIT(BOID), f->separation, f->detection, M_PI, false},
        {ROLE_CENTERING, BIT(BOID), f->separation, f->detection, M_PI, false},
        {ROLE_FOLLOWING, BIT(LIGHT), 0, INFINITY, M_PI, true},
    };
    const Declared *declared = declared_in_use();
    Flocker self = flocker_make(profile, 0, NULL, NULL);
    size_t count = 0;
    for (size_t i = 0; i < declared->force_count; i++) {
        if (declared->forces[i].field != NO_FIELD && force_is_on(declared, i, &self)) {
            reaches[count++] = of_fields[declared->forces[i].field];
        }
    }
    return count;
}

/* The course's kinds answer to their percepts. */
static bool react(void *data, size_t seer, const Percept *percepts, size_t count)
{
    const Outlook *outlook = data;
    const Agent *agent = &outlook->state->agents[seer];
    const Profile *profile = world_profile(outlook->world, agent);
    Intent *intent = &outlook->plan->intents[seer];
    if (profile->kind == KIND_SHADOWER) {
        *intent = shadow(profile, agent->speed, percepts, count);
    } else if (profile->kind == KIND_MODEL_PREDATOR) {
        *intent = intercept(profile, percepts, count);
    } else {
        Category quarry = profile->kind == KIND_FOLLOWER ? LIGHT : BOID;
        *intent = pursue(profile, closest(quarry, percepts, count), 0);
    }
    return true;
}

#define REACTING                                                                                   \
    (BIT(KIND_FOLLOWER) | BIT(KIND_SHADOWER) | BIT(KIND_REACTIVE_PREDATOR) |                       \
     BIT(KIND_MODEL_PREDATOR))

/* The scenes' kinds search a grid, and add up forces. */
static const SceneKind *const scene_kinds[KIND_COUNT] = {[KIND_NEMATODE] = &nematode_kind,
                                                         [KIND_STAR] = &star_kind,
                                                         [KIND_FISH] = &fish_kind,
                                                         [KIND_BIRD] = &bird_kind};

static void steer_all(const World *world, const State *state, Plan *plan, Mask kinds)
{
    g_autoptr(Landmarks) landmarks = landmarks_new(world, state, ~(BIT(BOID) | BIT(NEST_SITE)));
    g_autofree Vector *velocities = g_new(Vector, state->count);
    for (size_t i = 0; i < state->count; i++) {
        velocities[i] = vector_scale(agent_direction(&state->agents[i]), state->agents[i].speed);
    }
    g_autoptr(Grid) grid = grid_new();
    grid_build(grid, world, state, BIT(BOID), 0);
    Outlook outlook = {
        world, state, grid, plan, landmarks, velocities, flow_at(world, state->step)};
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        if (!state->agents[i].dead && (kinds & BIT(profile->kind)) != 0) {
            const SceneKind *kind = scene_kinds[profile->kind];
            Steering self = steering_begin(&outlook, i, kind->radii(profile, &state->agents[i]));
            kind->steer(&self);
        }
    }
}

void kinds_decide(const World *world, const State *state, Senses *senses, Plan *plan, Mask kinds)
{
    if ((kinds & REACTING) != 0) {
        g_autofree Pose *poses = g_new(Pose, state->count);
        poses_fill(state, poses);
        Surroundings surroundings = surroundings_of(world, poses, state->count);
        senses_each(senses, &surroundings, (Seers){.kinds = kinds & REACTING}, react,
                    &(Outlook){.world = world, .state = state, .plan = plan});
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        kinds &= scene_kinds[kind] != NULL ? MASK_ALL : ~BIT(kind);
    }
    if (kinds != 0) {
        steer_all(world, state, plan, kinds);
    }
}

size_t agent_reaches(const World *world, const Agent *agent, Reach reaches[MAX_REACHES])
{
    const Profile *profile = world_profile(world, agent);
    if (profile->kind == declared_in_use()->steered) {
        return steered_reaches(profile, reaches);
    }
    if (scene_kinds[profile->kind] == NULL) {
        return 0;
    }
    static const Mask acted_on[] = {BIT(OBSTACLE) | BIT(PREDATOR), BIT(BOID), BIT(BOID), BIT(BOID),
                                    BIT(LIGHT)};
    Radii radii = scene_kinds[profile->kind]->radii(profile, agent);
    const double outer[] = {profile->flocking.clearance, radii.separation, radii.alignment,
                            radii.cohesion, radii.food};
    size_t count = 0;
    for (; count < G_N_ELEMENTS(outer) && outer[count] != NO_RADIUS; count++) {
        /* A fish gives way only to the closest. */
        reaches[count] = (Reach){(Role)(ROLE_CLEARANCE + count),
                                 acted_on[count],
                                 0,
                                 fmin(outer[count], profile->sight),
                                 fmin(profile->view_angle, M_PI),
                                 acted_on[count] != BIT(BOID) || profile->kind == KIND_FISH};
    }
    return count;
}
