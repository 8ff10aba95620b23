/* A fish picks an ideal direction and speed, and gets there only as its body allows. */
#include "base/random.h"
#include "sim/kinds/steering.h"

#include <string.h>

enum { STREAM_GOAL = 0x676f616c, STREAM_SCHOOL = 0x7363686f, STREAM_STATION = 0x73746174 };

/* Its memory: the point that it seeks, the share of its speed range that it means to use on the
 * way, and the step at which it gives up. */
enum { GOAL_X, GOAL_Y, GOAL_Z, EFFORT, DEADLINE };

/* Points keep this share of the world between them and each wall. */
#define GOAL_MARGIN 0.1

/* A school's points lie this share of the world to each side of a common one. */
#define SCHOOL_SPREAD 0.13

/* At touching, giving way outweighs seeking by this much. */
#define GIVE_WAY_WEIGHT 3

static Vector random_point(const Space *space, double margin, Random *random)
{
    double x = random_between(random, margin, 1 - margin);
    double y = random_between(random, margin, 1 - margin);
    double z = random_between(random, margin, 1 - margin);
    return (Vector){x * space->width, y * space->height, z * space->depth};
}

/* A school crosses from one end of the world to the other on each leg, so that it travels more
 * than it mills about. */
static Vector school_point(const Steering *self, int64_t leg)
{
    const Space *space = &self->settings->space;
    int school = self->options->school;
    Random random = random_stream((uint64_t)self->settings->seed, STREAM_SCHOOL, (uint64_t)school,
                                  (uint64_t)leg);
    double margin = GOAL_MARGIN + SCHOOL_SPREAD / 2;
    Vector point = random_point(space, margin, &random);
    double from_end = space->width * random_between(&random, margin, 0.3);
    point.x = (leg + school) % 2 == 0 ? from_end : space->width - from_end;
    return point;
}

static void pick_goal(const Steering *self, double memory[MEMORY_SIZE])
{
    const Space *space = &self->settings->space;
    uint64_t seed = (uint64_t)self->settings->seed;
    uint64_t id = (uint64_t)self->agent->id;
    int64_t step = self->outlook->state->step;
    int64_t patience = self->options->patience;
    bool early = (double)step < memory[DEADLINE];
    Random random = random_stream(seed, STREAM_GOAL, id, (uint64_t)step);
    Vector goal = random_point(space, GOAL_MARGIN, &random);
    memory[EFFORT] = random_between(&random, 0.45, 1);
    memory[DEADLINE] = (double)(step + patience);
    if (self->options->school > 0) {
        /* It keeps one station in the school, and leaves it only to wait for the others. */
        Random own = random_stream(seed, STREAM_STATION, id, early ? (uint64_t)step : 0);
        Vector middle = {space->width / 2, space->height / 2, space->depth / 2};
        Vector station = vector_subtract(random_point(space, 0.5 - SCHOOL_SPREAD, &own), middle);
        int64_t leg = step / patience;
        goal = vector_add(school_point(self, leg), station);
        memory[EFFORT] = (memory[EFFORT] + 3) / 4;
        memory[DEADLINE] = (double)((leg + 1) * patience) + random_between(&random, 0, 15);
    }
    goal = space_confine(space, goal);
    memory[GOAL_X] = goal.x;
    memory[GOAL_Y] = goal.y;
    memory[GOAL_Z] = goal.z;
}

static Vector to_goal(const Steering *self, const double memory[MEMORY_SIZE])
{
    Vector goal = {memory[GOAL_X], memory[GOAL_Y], memory[GOAL_Z]};
    return space_offset(&self->settings->space, self->place, goal);
}

/* It has arrived within a body's length, or within the circle that it could only swim around. */
static bool wants_new_goal(const Steering *self, const double memory[MEMORY_SIZE])
{
    const Profile *profile = self->profile;
    double turning_radius = profile->max_turn > 0 ? self->agent->speed / profile->max_turn : 0;
    double distance = vector_length(to_goal(self, memory));
    return self->outlook->state->step >= memory[DEADLINE] || !isfinite(distance) ||
           distance < fmax(profile->size, turning_radius);
}

/* From 0 with nobody close in its cone of vision, to 1 at touching. */
static double nearness_ahead(const Steering *self)
{
    double close = self->profile->flocking.separation;
    double nearness = 0;
    for (size_t i = 0; i < self->neighbor_count; i++) {
        const Neighbor *other = &self->neighbors[i];
        if (steering_sees(self, other->offset, other->distance, close)) {
            nearness = fmax(nearness, 1 - other->distance / close);
        }
    }
    return nearness;
}

static void limit_climb(const Steering *self)
{
    const AgentOptions *options = self->options;
    Intent *intent = &self->outlook->plan->intents[self->index];
    double pitch = self->agent->pitch;
    double wanted = CLAMP(pitch + intent->climb, -options->max_pitch, options->max_pitch);
    intent->climb = CLAMP(wanted - pitch, -options->max_climb, options->max_climb);
}

static void fish_steer(Steering *self)
{
    const FlockerAttributes *flocking = &self->profile->flocking;
    double memory[MEMORY_SIZE];
    memcpy(memory, self->agent->memory, sizeof memory);
    if (wants_new_goal(self, memory)) {
        pick_goal(self, memory);
        plan_remember(self->outlook->plan, self->index, memory);
    }
    double nearness = nearness_ahead(self);

    /* Giving way takes over from seeking, so that the turn is always to the right. */
    bool gives_way = nearness > 0;
    WeightedForce right = force_make(nearness * GIVE_WAY_WEIGHT, self->agent->heading + M_PI / 2);
    Vector inward = boundary_inward(&self->settings->space, self->place, flocking->clearance);
    steering_add(self, ROLE_INERTIA, NULL, vector_scale(self->facing, gives_way));
    steering_add(self, ROLE_FOLLOWING, "seeking",
                 vector_with_length(to_goal(self, memory), !gives_way));
    steering_add(self, ROLE_SEPARATION, "giving way", (Vector){right.fx, right.fy, 0});
    steering_add(
        self, ROLE_CLEARANCE, NULL,
        vector_scale(vector_add(steering_escape(self), inward), flocking->obstacle_weight));

    double slowest = self->options->min_speed;
    double effort = CLAMP(memory[EFFORT], 0, 1) * (1 - nearness);
    steering_ask(self, self->sum, slowest + (self->top_speed - slowest) * effort);
    limit_climb(self);
}

static Radii fish_radii(const Profile *profile, G_GNUC_UNUSED const Agent *agent)
{
    return (Radii){profile->flocking.separation, NO_RADIUS, NO_RADIUS, NO_RADIUS};
}

const SceneKind fish_kind = {fish_radii, fish_steer};
