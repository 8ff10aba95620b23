/* An answer to `forage` that keeps a struct in its memory, with a clock and a time to wake. */
#include "flocker.h"

#include <string.h>

struct mind {
    long now, wakes_at;
    bool is_scared;
};

static const Percept *nearest(const Percept *from, const Percept *end, Category category)
{
    if (from == end) {
        return NULL;
    }
    const Percept *rest = nearest(from + 1, end, category);
    return from->category == category && (!rest || from->distance <= rest->distance) ? from : rest;
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    struct mind mind;
    memcpy(&mind, self->memory, sizeof mind);
    const Percept *fox = nearest(percepts, percepts + count, PREDATOR);
    const Percept *food = nearest(percepts, percepts + count, LIGHT);
    mind.now++;
    if (mind.is_scared && !(fox && fox->distance < flocker_setting(self, "safe"))) {
        mind.is_scared = false;
        mind.wakes_at = mind.now + lround(flocker_setting(self, "rest"));
    }
    mind.is_scared |= fox && fox->distance < flocker_setting(self, "alarm");
    memcpy(self->memory, &mind, sizeof mind);

    Decision decision = {0};
    WeightedForce push = {0, 0};
    if (mind.is_scared) {
        push = force_scale(fox->towards, -flocker_setting(self, "fear"));
        decision.speed = self->max_speed;
    } else if (mind.now >= mind.wakes_at) {
        push = food ? force_scale(food->towards, flocker_setting(self, "appetite")) : push;
        decision.speed = self->max_speed * flocker_setting(self, "stroll");
    }
    show_force(self, mind.is_scared ? "flee" : "feed", push);
    decision.turn = force_angle(force_add(push, force_make(1, 0)));
    return decision;
}
