/* Built twice, with flocking's solution as it is and with COURSE_READING: see ../meson.build. */
#include "support/reference.h"

#include "sim/sense.h"

typedef struct {
    const World *world;
    const State *state;
    Plan *plan;
} Thought;

static bool decide(void *data, size_t seer, const Percept *percepts, size_t count)
{
    const Thought *thought = data;
    const Agent *agent = &thought->state->agents[seer];
    const Profile *profile = world_profile(thought->world, agent);
    Flocker self = flocker_make(profile, agent->speed, agent->traits, agent->memory);
    struct FlockworkNotes notes;
    notes_begin(&notes, declared_names(), 0);
    Decision decision = deliberate(&self, percepts, count);
    thought->plan->intents[seer] =
        (Intent){.decided = true, .turn = decision.turn, .speed = decision.speed};
    if (plan_explains(thought->plan, profile, agent)) {
        Response response;
        response_take_forces(&response, &decision, declared_names(), &notes);
        plan_add_response(thought->plan, seer, profile, &response);
    }
    return true;
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    (void)mind;
    (void)error;
    g_autofree Pose *poses = g_new(Pose, state->count);
    poses_fill(state, poses);
    Surroundings surroundings = surroundings_of(world, poses, state->count);
    g_autoptr(Senses) senses = senses_new();
    return senses_each(senses, &surroundings, (Seers){.kinds = BIT(KIND_FLOCKER), .parts = 1},
                       decide, &(Thought){world, state, plan});
}

Mind *THE_MIND(void)
{
    static Mind mind = {think};
    return &mind;
}
