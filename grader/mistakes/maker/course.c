/* Probes from the sample runs of the course worlds. */
#include "grader/mistakes/maker/maker.h"

#include "sim/sense.h"
#include "sim/sim.h"
#include "world/read.h"

static const int sample_steps[CODE_TAG_COUNT] = {112, 152, 44, 99, 245, 111};

/* The course's own solution takes the second reading of centering and of following. */
static const unsigned course_reading[CODE_TAG_COUNT] = {0, 0, 0, 1, 1, 1};

typedef struct {
    Mind mind;
    Tag tag;
    unsigned reading;
    GPtrArray *probes; /* NULL if none are wanted from this run */
} Replayer;

static unsigned reading_of(const Replayer *replayer, Tag force)
{
    if (replayer->tag == TAG_DELIBERATE) {
        return replayer->reading == course_reading[TAG_DELIBERATE] ? course_reading[force] : 0;
    }
    return force == replayer->tag ? replayer->reading : 0;
}

static void record(const Replayer *replayer, const Flocker *self, const GArray *percepts, int step,
                   int id)
{
    g_autoptr(Probe) probe = probe_new(percepts->len);
    probe->source = SOURCE_COURSE;
    probe->where =
        g_strdup_printf("%s, step %d, flocker %d", force_row(replayer->tag)->world, step, id);
    probe->self = *self;
    for (size_t i = 0; i < probe->count; i++) {
        /* Made again from its angles, as it will be when it is read. */
        const Percept *p = &g_array_index(percepts, Percept, i);
        probe->percepts[i] = percept_make(p->category, p->distance, p->angle, p->orientation);
        probe->percepts[i].speed = p->speed;
        probe->percepts[i].color = p->color;
    }
    if (answer_probe(replayer->tag, probe)) {
        g_ptr_array_add(replayer->probes, g_steal_pointer(&probe));
    }
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    (void)error;
    const Replayer *replayer = (Replayer *)mind;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        const Profile *profile = world_profile(world, agent);
        if (profile->kind != KIND_FLOCKER || agent->dead) {
            continue;
        }
        Flocker self = flocker_make(profile, agent->speed, NULL, NULL);
        g_autoptr(GArray) percepts = sense_one(world, state, i, NULL);
        WeightedForce sum = {1, 0};
        for (Tag force = 0; force < (Tag)FORCE_COUNT; force++) {
            if (set_has(switches_get(&self.flocking), force)) {
                ForceFunction function = reading_function(force, reading_of(replayer, force));
                sum =
                    force_add(sum, function(&self.flocking, (void *)percepts->data, percepts->len));
            }
        }
        plan->intents[i] =
            (Intent){.decided = true, .turn = force_angle(sum), .speed = self.max_speed};
        if (replayer->probes != NULL) {
            record(replayer, &self, percepts, state->step, agent->id);
        }
    }
    return true;
}

static GVariant *replay(const World *world, Replayer *replayer)
{
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
    g_autoptr(Sim) sim = sim_new(world, &replayer->mind);
    g_autoptr(State) state = state_copy(world_start(world));
    while (state->step <= sample_steps[replayer->tag]) {
        for (const Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
            Sighting sighting = {state->step, agent->id, agent->x, agent->y, agent->heading};
            g_array_append_val(sightings, sighting);
        }
        sim_step(sim, state, NULL); /* only a mind can fail, and this one does not */
    }
    return g_variant_new_fixed_array(G_VARIANT_TYPE(SIGHTING_TYPE), sightings->data, sightings->len,
                                     sizeof(Sighting));
}

GVariant *replay_course(Tag tag, const char *folder, GPtrArray *probes, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.xml", folder, force_row(tag)->world);
    g_autoptr(World) world = world_read(path, NULL, error);
    if (world == NULL) {
        return NULL;
    }
    GVariant *runs[MAX_READINGS];
    size_t count = tag == TAG_DELIBERATE ? MAX_READINGS : force_row(tag)->reading_count;
    for (unsigned reading = 0; reading < count; reading++) {
        Replayer replayer = {{think}, tag, reading, reading == course_reading[tag] ? probes : NULL};
        runs[reading] = replay(world, &replayer);
    }
    return g_variant_new_array(NULL, runs, count);
}
