/* Stepping a world: every agent decides, then each moves, then the living and dying is done. */
#pragma once

#include "sim/plan.h"

/* Whatever decides for the flockers. It fills in the plan for each one that is alive. */
typedef struct Mind Mind;
struct Mind {
    bool (*think)(Mind *mind, const World *world, const State *state, Plan *plan, GError **error);
};

typedef enum {
    EVENT_COLLISION, /* `agent` ran into the obstacle `other` */
    EVENT_MEAL,      /* `agent` ate `other`, or took a portion of it */
    EVENT_DEATH,     /* `agent` died, other than by being eaten */
    EVENT_BIRTH,     /* `agent` was born to `other` */
} EventType;

typedef struct {
    EventType type;
    int32_t agent, other; /* ids; -1 for nobody, and where a recording does not say */
} Event;

/* Working space for one world. It keeps nothing that matters between calls, so any State of the
 * world can be given to any call. One thread at a time. */
typedef struct Sim Sim;

/* The world and the mind must outlive it. With a NULL mind, flockers make no decisions. */
Sim *sim_new(const World *world, Mind *mind);
void sim_free(Sim *sim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sim, sim_free)

/* False at the end of a recording that is not runnable. */
bool sim_has_next(const World *world, const State *state);

/* Whether running the world would ever call a mind. */
bool sim_needs_mind(const World *world);

/* Works out what everyone will do next, and changes nothing: the arrows to draw on `state`. */
bool sim_decide(Sim *sim, const State *state, Plan *plan, GError **error);

/* Makes the next state, from the recording if there is one and from the plan if not. */
void sim_apply(Sim *sim, State *state, const Plan *plan);

/* Both. On an error the state is as it was. */
bool sim_step(Sim *sim, State *state, GError **error);

/* Event: what happened in the last step. */
const GArray *sim_events(const Sim *sim);
