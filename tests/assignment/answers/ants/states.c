/* Ants as a machine with two states, which it keeps in memory. It uses rand(), floats and libm. */
#include "flocker.h"

#include <stdlib.h>

enum { SEARCHING = 1, RETURNING };
enum { STATE = 5, STEPS_IN_STATE = 2 };

static float ahead, aside;

static void push(Flocker *ant, const char *on, const char *name, float x, float y)
{
    if (flocker_setting(ant, on)) {
        show_force(ant, name, (WeightedForce){x, y});
        ahead += x;
        aside += y;
    }
}

static void push_at(Flocker *ant, const char *on, const char *name, float weight, float angle)
{
    push(ant, on, name, weight * cosf(angle), weight * sinf(angle));
}

static void search(Flocker *ant, const Percept *seen, size_t count)
{
    double nearest = INFINITY;
    float angle = 0;
    for (const Percept *p = seen; p != seen + count; p++) {
        if (p->category == LIGHT && p->distance < nearest) {
            nearest = p->distance;
            angle = p->angle;
        }
    }
    push_at(ant, "seeks", "food", isinf(nearest) ? 0 : flocker_setting(ant, "appetite"), angle);

    FlockerSmell smell = ant->smell[0];
    double faint = flocker_setting(ant, "faint");
    float share = flocker_setting(ant, "keenness") / (faint + smell.left + smell.right);
    push(ant, "tracks", "trail", 0, share * smell.right - share * smell.left);
    if (smell.here > faint) {
        push_at(ant, "leaves", "outward", -flocker_setting(ant, "urge"), ant->nest_angle);
    }
}

Decision deliberate(Flocker *ant, const Percept *seen, size_t count)
{
    int state = ant->carrying ? RETURNING : SEARCHING;
    ant->memory[STEPS_IN_STATE] = state == ant->memory[STATE] ? ant->memory[STEPS_IN_STATE] + 1 : 0;
    ant->memory[STATE] = state;

    Decision d = {.speed = ant->max_speed};
    ahead = 1;
    aside = 0;
    switch (state) {
    case SEARCHING:
        search(ant, seen, count);
        break;
    case RETURNING:
        push_at(ant, "returns", "home", flocker_setting(ant, "homing"), ant->nest_angle);
        d.scent[0] = flocker_setting(ant, "dose");
    }
    if (flocker_setting(ant, "wanders")) {
        float size = flocker_setting(ant, "wobble") * rand() / RAND_MAX;
        push(ant, "wanders", "wander", 0, rand() % 2 ? size : -size);
    }
    d.turn = atan2f(aside, ahead);
    return d;
}
