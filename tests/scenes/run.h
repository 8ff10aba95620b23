/* A world being stepped, for tests of behaviour. Flockers get the solution as their brain. */
#pragma once

#include "base/angle.h"
#include "sim/sim.h"

typedef struct {
    World *world;
    State *state;
    Sim *sim;
    Plan *plan;
} Run;

Run *run_text(int seed, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `sets` is "KIND.ATTR=VALUE ...", or "". */
Run *run_shipped(int seed, const char *name, const char *sets);

void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

void run_steps(Run *run, int steps);

/* How many events of this type the last step had. */
int run_events(const Run *run, EventType type);

const Profile *run_profile(const Run *run, const Agent *agent);
Vector run_offset(const Run *run, const Agent *from, const Agent *to);

/* Decides, and gives the force with this label on one agent, in the world's frame. */
Vector run_force(Run *run, size_t index, const char *label);

/* Sets an attribute for a whole kind, or for <world> where it has one of that name. */
void run_set(Run *run, Kind kind, const char *name, double value);

/* The world must be refused with a message that matches this glob. */
void assert_refused(const char *xml, const char *pattern);

Vector velocity_of(const Agent *agent);

#define assert_same_vector(a, b)                                                                   \
    g_assert_cmpfloat(vector_length(vector_subtract((a), (b))), <, 1e-9)

#define EACH_AGENT(agent, run)                                                                     \
    for (Agent * (agent) = (run)->state->agents;                                                   \
         (agent) < (run)->state->agents + (run)->state->count; (agent)++)

/* Adds a test that runs once for each seed from 1 to `seeds`. */
void add_seeded(const char *path, int seeds, void (*test)(int seed));

enum { SEEDS = 5 };
