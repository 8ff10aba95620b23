/* One state of a run, with what was decided in it. Neither type changes once it is shared, so the
 * window can draw one while the worker steps on from it. */
#pragma once

#include "sim/plan.h"

/* A counted reference to a World. */
typedef struct {
    World *world;
} Model;

/* Takes the world. */
Model *model_new(World *world);
Model *model_ref(Model *model);
void model_unref(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_unref)

typedef struct {
    Model *model;
    State *state;
    Plan *plan;            /* NULL until it is decided, and after a fault */
    unsigned brain_serial; /* which build of the brain decided, or failed to */
    char *fault;           /* why there is no next state, or NULL */
    int32_t fault_agent;   /* an id, or -1 */
} Moment;

/* Takes the state. */
Moment *moment_new(Model *model, State *state);
Moment *moment_ref(Moment *moment);
void moment_unref(Moment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moment, moment_unref)

size_t moment_bytes(const Moment *moment);

/* Whether going on from here takes a brain. */
bool moment_needs_brain(const Moment *moment);

/* Whether every flocker was told to stand still, as the untouched flocker.c tells them. */
bool moment_is_idle(const Moment *moment);

static inline const World *moment_world(const Moment *moment)
{
    return moment->model->world;
}
