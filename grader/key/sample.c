#include "grader/key/making.h"
#include "sim/feel.h"
#include "sim/sense.h"

#define RUN_SECONDS 5.0

enum {
    USUAL_STEPS = 200,
    MOST_STEPS = 600,
    MOST_SIGHTINGS = 1200,
    MOST_TRACKED = 12,
    MOMENTS = 12, /* of a run, at which probes are taken */
    MOST_IN_SIGHT = 40,
    LONGEST_EPISODE = 300,
    MOST_IN_EPISODE = 10, /* things in sight */
};

/* What one agent senses. For a force, only that force is switched on. */
static Probe *take_probe(const Solution *solution, const World *world, const State *state,
                         size_t index)
{
    const Agent *agent = &state->agents[index];
    g_autoptr(GArray) seen = sense_one(world, state, index, NULL);
    Flocker self = flocker_of(world, state, agent);
    memset(self.memory, 0, sizeof self.memory);
    self.with_extensions = false;
    if (solution_is_force(solution)) {
        switches_set(&self, set_of(solution->part));
    }
    Probe *probe = probe_new(&self, MIN(seen->len, MOST_IN_SIGHT));
    probe->source = SOURCE_COURSE;
    g_snprintf(probe->where, sizeof probe->where, "%.24s, step %d, %s %d", world->name, state->step,
               declared_in_use()->steered == KIND_FLOCKER ? "flocker" : "agent", agent->id);
    for (size_t i = 0; i < probe->count; i++) {
        for (ProbeInput input = 0; input < INPUT_OWN_SPEED; input++) {
            /* As it will be when it is read from the key. */
            percept_set(&probe->percepts[i], input,
                        (float)percept_get(&g_array_index(seen, Percept, i), input));
        }
    }
    return probe;
}

/* Returns how many there are. */
static size_t find_steered(const World *world, const State *state, size_t indexes[MOST_TRACKED])
{
    size_t count = 0;
    for (size_t i = 0; i < state->count && count < MOST_TRACKED; i++) {
        if (world_profile(world, &state->agents[i])->kind == declared_in_use()->steered &&
            !state->agents[i].dead) {
            indexes[count++] = i;
        }
    }
    return count;
}

static void run(const Solution *solution, size_t reading, const World *world, GArray *sightings,
                GPtrArray *probes)
{
    const Part *part = &solution->assignment->parts[solution->part];
    int steps = MIN(part->steps > 0 ? part->steps : USUAL_STEPS, MOST_STEPS);
    g_autoptr(Sim) sim = sim_new(world, runner_mind(solution->runners[reading]));
    g_autoptr(State) state = state_copy(world_start(world));
    size_t moments = 0;
    runner_set_limits(solution->runners[reading], CALL_LIMIT_SECONDS, RUN_SECONDS);
    for (int step = 0; *solution->failure == NULL; step++) {
        size_t steered[MOST_TRACKED];
        size_t count = find_steered(world, state, steered);
        for (size_t i = 0; i < MIN(count, MOST_SIGHTINGS / (size_t)steps); i++) {
            const Agent *agent = &state->agents[steered[i]];
            RunPoint sighting = {(float)step, (float)agent->id, (float)agent->x, (float)agent->y};
            g_array_append_val(sightings, sighting);
        }
        if (reading == 0 && count > 0 && (size_t)step * MOMENTS >= moments * (size_t)steps) {
            g_ptr_array_add(probes, take_probe(solution, world, state, steered[moments++ % count]));
        }
        if (step == steps || !sim_step(sim, state, solution->failure)) {
            break;
        }
    }
}

/* NULL if the part has none. */
static World *open_world(const Solution *solution)
{
    const char *name = solution->assignment->parts[solution->part].world;
    return name != NULL && *solution->failure == NULL
               ? assignment_world(solution->assignment, name, NULL, solution->failure)
               : NULL;
}

GPtrArray *sample_run(const Solution *solution, AnswerSheet *sheet)
{
    GPtrArray *probes = probe_list_new();
    g_autoptr(World) world = open_world(solution);
    for (size_t reading = 0; world != NULL && reading < solution->reading_count; reading++) {
        run(solution, reading, world, sheet->runs[reading], probes);
    }
    return probes;
}

GPtrArray *sample_episodes(const Solution *solution)
{
    GPtrArray *episodes = episode_list_new();
    g_autoptr(World) world = open_world(solution);
    size_t steered[MOST_TRACKED];
    if (world == NULL || find_steered(world, world_start(world), steered) == 0) {
        return episodes;
    }
    runner_set_limits(solution->runners[0], CALL_LIMIT_SECONDS, RUN_SECONDS);
    g_autoptr(Sim) sim = sim_new(world, runner_mind(solution->runners[0]));
    g_autoptr(State) state = state_copy(world_start(world));
    int32_t id = state->agents[steered[0]].id;
    Episode *episode = episode_new();
    g_ptr_array_add(episodes, episode);
    do {
        g_autoptr(Probe) probe = take_probe(solution, world, state, steered[0]);
        probe->source = episode->length == 0 ? SOURCE_COURSE : SOURCE_PUBLIC;
        probe->count = MIN(probe->count, MOST_IN_EPISODE); /* which keeps the key small */
        episode_add(episode, probe, 1);
    } while (episode->length < LONGEST_EPISODE && sim_step(sim, state, solution->failure) &&
             find_steered(world, state, steered) > 0 && state->agents[steered[0]].id == id);
    return episodes;
}
