/* How the staff flocks play. They use no forces: each member plays out a few courses in its head,
 * and sets off on the one that ends best. Nothing here helps with the assignment. */
#include "flocker.h"

typedef struct {
    double pace;      /* the share of its top speed that it uses */
    double sight;     /* it knows of no prize further off */
    int foresight;    /* how many strides ahead it sees a predator coming */
    bool shares_out;  /* it leaves a prize to whoever will be there first */
    bool leads_prize; /* it goes to where a prize will be */
} Skill;

typedef struct {
    double x, y;
} Point;

/* A course bends for some strides, and then runs straight. */
enum { STRIDE = 3, STRIDES = 7, MOST_HAZARDS = 32 };
static const double BEND = 0.75; /* radians in a stride, at the most */
static const double ROCK_ROOM = 32, PREDATOR_ROOM = 42;

static double apart(Point a, Point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static Point place_after(const Percept *thing, double steps)
{
    return (Point){thing->distance * thing->towards.fx + steps * thing->speed * thing->along.fx,
                   thing->distance * thing->towards.fy + steps * thing->speed * thing->along.fy};
}

static bool is_mate(const Flocker *self, const Percept *other)
{
    return other->color.r == self->color.r && other->color.g == self->color.g &&
           other->color.b == self->color.b;
}

/* A mate looks like what this one is. Alone, it goes by what it last saw. */
static Category own_category(Flocker *self, const Percept *percepts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_mate(self, &percepts[i])) {
            self->memory[0] = percepts[i].category == PREDATOR;
        }
    }
    return self->memory[0] != 0 ? PREDATOR : BOID;
}

/* How far it is from `from` to a prize, with the swing that it takes to face it. */
static double journey(Point from, WeightedForce facing, Point prize)
{
    double length = apart(from, prize) + 1e-9;
    double ahead = ((prize.x - from.x) * facing.fx + (prize.y - from.y) * facing.fy) / length;
    return length + 22 * (1 - ahead);
}

static Point meeting_place(const Skill *skill, const Flocker *self, const Percept *prize)
{
    Point there = place_after(prize, 0);
    for (int i = 0; skill->leads_prize && prize->speed > 0 && i < 4; i++) {
        there = place_after(prize, apart((Point){0, 0}, there) / self->max_speed);
    }
    return there;
}

static double cost_of_prize(const Skill *skill, const Flocker *self, Category own,
                            const Percept *prize, const Percept *percepts, size_t count)
{
    Point there = meeting_place(skill, self, prize);
    double mine = journey((Point){0, 0}, (WeightedForce){1, 0}, there);
    double cost = mine;
    for (size_t i = 0; skill->shares_out && i < count; i++) {
        const Percept *other = &percepts[i];
        if (other->category == own && other->speed > 0 &&
            journey(place_after(other, 0), other->along, there) < mine) {
            cost += is_mate(self, other) ? 260 : 130;
        }
    }
    return cost;
}

static Point choose_goal(const Skill *skill, const Flocker *self, Category own,
                         const Percept *percepts, size_t count)
{
    Point goal = {1000, 0};
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Percept *prize = &percepts[i];
        if (prize->category != (own == BOID ? LIGHT : BOID) || prize->distance > skill->sight ||
            prize->distance > 2 * least) {
            continue;
        }
        double cost = cost_of_prize(skill, self, own, prize, percepts, count);
        if (cost < least) {
            least = cost;
            double steps = fmin(prize->distance / self->max_speed, 12);
            goal = place_after(prize, skill->leads_prize ? steps : 0);
        }
    }
    return goal;
}

typedef struct {
    const Skill *skill;
    double speed;
    Point goal;
    const Percept *hazards[MOST_HAZARDS];
    size_t hazard_count;
} Prospect;

/* What it would cost to swing through `swing` radians, and go on. */
static double cost_of_course(const Prospect *prospect, double swing)
{
    Point at = {0, 0};
    double heading = 0;
    WeightedForce facing = {1, 0};
    double closest = INFINITY;
    double danger = 0;
    for (int stride = 1; stride <= STRIDES; stride++) {
        if (heading != swing) {
            heading = swing > 0 ? fmin(heading + BEND, swing) : fmax(heading - BEND, swing);
            facing = force_make(1, heading);
        }
        at.x += STRIDE * prospect->speed * facing.fx;
        at.y += STRIDE * prospect->speed * facing.fy;
        closest = fmin(closest, apart(at, prospect->goal) + 2 * stride);
        for (size_t i = 0; i < prospect->hazard_count; i++) {
            const Percept *hazard = prospect->hazards[i];
            bool is_rock = hazard->category == OBSTACLE;
            if (is_rock ? stride <= 4 : stride <= prospect->skill->foresight) {
                double room = is_rock ? ROCK_ROOM : PREDATOR_ROOM + 3 * stride;
                double gap = apart(at, place_after(hazard, stride * STRIDE));
                danger += gap < room ? (room - gap) * (is_rock ? 8 : 14) / stride : 0;
            }
        }
    }
    return closest + danger;
}

static Decision search(const Skill *skill, Flocker *self, const Percept *percepts, size_t count)
{
    Category own = own_category(self, percepts, count);
    Prospect prospect = {.skill = skill,
                         .speed = skill->pace * self->max_speed,
                         .goal = choose_goal(skill, self, own, percepts, count)};
    for (size_t i = 0; i < count && prospect.hazard_count < MOST_HAZARDS; i++) {
        const Percept *thing = &percepts[i];
        if (thing->category == OBSTACLE
                ? thing->distance < 90
                : thing->category == PREDATOR && own == BOID && thing->distance < 220) {
            prospect.hazards[prospect.hazard_count++] = thing;
        }
    }
    double direct = force_angle((WeightedForce){prospect.goal.x, prospect.goal.y});
    const double swings[] = {direct, 0, -0.4, 0.4, -0.9, 0.9, -1.6, 1.6, -2.6, 2.6};
    Decision decision = {.turn = direct, .speed = prospect.speed};
    double least = INFINITY;
    for (size_t i = 0; prospect.hazard_count > 0 && i < sizeof swings / sizeof swings[0]; i++) {
        double cost = cost_of_course(&prospect, swings[i]) + (i > 0 ? 3 : 0);
        if (cost < least) {
            least = cost;
            decision.turn = swings[i];
        }
    }
    /* Slower, it turns in less room, and so does not circle a prize for ever. */
    bool is_beside = apart((Point){0, 0}, prospect.goal) < 35 && fabs(direct) > 0.9;
    decision.speed *= own == BOID && is_beside && decision.turn == direct ? 0.4 : 1;
    return decision;
}
