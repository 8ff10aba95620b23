#include "sim/kinds/steering.h"

Steering steering_begin(const Outlook *outlook, size_t index, Radii radii)
{
    const Agent *agent = &outlook->state->agents[index];
    const Profile *profile = world_profile(outlook->world, agent);
    Vector facing = agent_direction(agent);
    Steering self = {
        .outlook = outlook,
        .settings = &outlook->world->settings,
        .index = index,
        .agent = agent,
        .profile = profile,
        .options = &profile->options,
        .place = agent_position(agent),
        .facing = facing,
        .velocity = vector_scale(facing, agent->speed),
        .top_speed = profile->forward_max,
        .radii = radii,
    };
    double radius = fmax(radii.separation, fmax(radii.alignment, radii.cohesion));
    self.neighbors = grid_near(outlook->grid, self.place, fmin(radius, profile->sight), index,
                               &self.neighbor_count);
    return self;
}

bool steering_sees(const Steering *self, Vector offset, double distance, double radius)
{
    double view = self->profile->view_angle;
    return distance < radius && distance <= self->profile->sight &&
           (view >= M_PI || vector_dot(offset, self->facing) >= distance * angle_cos(view));
}

static void draw(const Steering *self, Role role, const char *label, Vector force)
{
    Plan *plan = self->outlook->plan;
    if (plan_explains(plan, self->profile, self->agent)) {
        WeightedForce ahead = force_make(1, self->agent->heading);
        plan_add_arrow(plan, self->index, role, label,
                       (Vector){force.x * ahead.fx + force.y * ahead.fy,
                                force.y * ahead.fx - force.x * ahead.fy, force.z});
    }
}

void steering_add(Steering *self, Role role, const char *label, Vector force)
{
    force.z = self->settings->space.depth > 0 ? force.z : 0;
    self->sum = vector_add(self->sum, force);
    draw(self, role, label, force);
}

void steering_ask(Steering *self, Vector direction, double speed)
{
    const Agent *agent = self->agent;
    Intent intent = {.decided = true, .speed = speed};
    if (direction.x != 0 || direction.y != 0) {
        intent.turn = angle_signed(angle_atan2(direction.y, direction.x) - agent->heading);
    }
    if (self->settings->space.depth > 0 && vector_length(direction) > 0) {
        intent.climb = vector_pitch(direction) - agent->pitch;
    }
    self->outlook->plan->intents[self->index] = intent;
    Vector carried = vector_scale(self->outlook->flow, self->options->drift);
    if (vector_length(carried) > 0) {
        draw(self, ROLE_SHOWN, "carried", carried); /* it moves the agent, and does not steer it */
    }
    draw(self, ROLE_SUM, NULL, self->sum);
}

void steering_accelerate(Steering *self)
{
    Vector velocity = vector_add(self->velocity, self->sum);
    double speed = fmax(fmin(vector_length(velocity), self->top_speed), self->options->min_speed);
    steering_ask(self, velocity, speed);
}

Company steering_company(const Steering *self, double radius)
{
    const Outlook *outlook = self->outlook;
    Company company = {0};
    for (size_t i = 0; i < self->neighbor_count; i++) {
        const Neighbor *other = &self->neighbors[i];
        if (!steering_sees(self, other->offset, other->distance, radius)) {
            continue;
        }
        company.count++;
        company.offset = vector_add(company.offset, other->offset);
        company.velocity = vector_add(company.velocity, outlook->velocities[other->index]);
        if (other->distance > 1e-9) {
            Vector away = vector_scale(other->offset, -1 / (other->distance * other->distance));
            company.escape = vector_add(company.escape, away);
        }
    }
    double share = company.count > 0 ? 1 / (double)company.count : 0;
    company.offset = vector_scale(company.offset, share);
    company.velocity = vector_scale(company.velocity, share);
    company.escape = vector_scale(company.escape, share);
    return company;
}

/* The closest landmark of each category so far. */
typedef struct {
    const Steering *self;
    double radius;
    double gap[LIGHT + 1];
    Vector offset[LIGHT + 1];
} SteeringView;

static bool spot(void *data, const Landmark *landmark, Vector offset)
{
    SteeringView *lookout = data;
    const Steering *self = lookout->self;
    double distance = vector_length(offset);
    double girth = landmark->half * M_SQRT2; /* the circle through its corners */
    double gap = distance - girth;
    if (landmark->category == OBSTACLE) {
        double along = vector_dot(offset, self->facing);
        double aside = vector_length(vector_subtract(offset, vector_scale(self->facing, along)));
        bool in_path = along > 0 && aside < girth + self->profile->size / 3;
        if ((!in_path && gap > 0) || gap > self->profile->sight) {
            return true;
        }
    } else if (!steering_sees(self, offset, distance, lookout->radius)) {
        return true;
    }
    if (gap < lookout->gap[landmark->category]) {
        lookout->gap[landmark->category] = gap;
        lookout->offset[landmark->category] = offset;
    }
    return true;
}

static SteeringView look_out(const Steering *self, double radius)
{
    SteeringView lookout = {
        .self = self, .radius = radius, .gap = {radius, radius, radius, radius}};
    landmarks_each(self->outlook->landmarks, self->place, radius, spot, &lookout);
    return lookout;
}

Vector steering_escape(const Steering *self)
{
    double clearance = self->profile->flocking.clearance;
    if (clearance == 0) {
        return (Vector){0};
    }
    SteeringView lookout = look_out(self, clearance);
    Vector rock = vector_with_length(lookout.offset[OBSTACLE], 1);
    double urgency = fmin(1 - lookout.gap[OBSTACLE] / clearance, 1);
    /* Along the tangent that is nearest to its heading, and more outwards the closer it gets. */
    Vector tangent =
        vector_subtract(self->facing, vector_scale(rock, vector_dot(rock, self->facing)));
    if (vector_length(tangent) < 1e-6) {
        tangent = (Vector){-rock.y, rock.x, 0}; /* dead ahead: pass to the right */
    }
    Vector around =
        vector_subtract(vector_with_length(tangent, 1), vector_scale(rock, urgency * urgency));
    return vector_add(
        vector_with_length(around, urgency),
        vector_with_length(lookout.offset[PREDATOR], lookout.gap[PREDATOR] / clearance - 1));
}

Vector steering_food(const Steering *self, double radius)
{
    return look_out(self, radius).offset[LIGHT];
}
