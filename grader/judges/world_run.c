#include "grader/judges/world_run.h"

#include "sim/metrics.h"

/* In the unit of JUDGED_WORK. */
enum {
    WORK_FOR_AN_AGENT = 50,    /* moving it, and recording it */
    WORK_FOR_A_COLLISION = 16, /* checking a path against a square, for each lap of the torus */
    MOST_LAPS = 256,           /* the engine checks no more */
};

static void path_free(void *data)
{
    Path *path = data;
    g_array_unref(path->waypoints);
    g_free(path);
}

Vector path_offset(const Space *space, const Path *from, const Path *to, int step)
{
    Vector offset = vector_subtract(path_at(to, step), path_at(from, step));
    return space_wraps(space)
               ? (Vector){remainder(offset.x, space->width), remainder(offset.y, space->height), 0}
               : offset;
}

Path *world_run_find(const WorldRun *run, int32_t id)
{
    return g_hash_table_lookup(run->by_id, &id);
}

static Path *begin_path(WorldRun *run, const Agent *agent)
{
    Path *path = g_new(Path, 1);
    *path = (Path){
        .profile = world_profile(run->world, agent),
        .agent = *agent,
        .born = run->step,
        .latest = agent_position(agent),
        .unwrapped = agent_position(agent),
        .waypoints = g_array_new(false, false, sizeof(Waypoint)),
    };
    g_ptr_array_add(run->paths, path);
    g_hash_table_insert(run->by_id, &path->agent.id, path);
    return path;
}

/* What stands still takes no room: its last waypoint stands for all that follow. */
static void extend_path(Path *path, Waypoint now)
{
    if (path->waypoints->len > 0) {
        Waypoint before = *path_waypoint(path, path->last);
        if (before.x == now.x && before.y == now.y && before.heading == now.heading &&
            before.group == now.group) {
            return;
        }
        while ((int)path->waypoints->len < path->last - path->born) {
            g_array_append_val(path->waypoints, before);
        }
    }
    g_array_append_val(path->waypoints, now);
}

/* Adds the present state to the paths. */
static void record(WorldRun *run)
{
    const State *state = run->state;
    uint32_t *groups = NULL;
    if (run->groups != NULL) {
        groups = (uint32_t *)g_array_set_size(run->groups, (guint)state->count)->data;
        groups_find(run->world, state, BIT(declared_in_use()->steered), groups);
    }
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (agent->dead) {
            continue;
        }
        Path *path = world_run_find(run, agent->id);
        path = path != NULL ? path : begin_path(run, agent);
        Vector move =
            space_offset(&run->world->settings.space, path->latest, agent_position(agent));
        path->latest = agent_position(agent);
        path->unwrapped.x += move.x;
        path->unwrapped.y += move.y;
        path->last = run->step;
        extend_path(path, (Waypoint){(float)path->unwrapped.x, (float)path->unwrapped.y,
                                     (float)agent->heading, groups != NULL ? groups[i] : 0});
    }
}

WorldRun *world_run_new(RunSet *runs, const State *start, bool with_groups)
{
    g_autoptr(State) living = state_copy(start);
    state_remove_dead(living);
    WorldRun *run = g_new0(WorldRun, 1);
    run->runs = runs;
    run->world = world_from_state(runs->world, living);
    run->sim = sim_new(run->world, runs->mind->mind);
    run->state = state_copy(world_start(run->world));
    run->paths = g_ptr_array_new_with_free_func(path_free);
    run->by_id = g_hash_table_new(g_int_hash, g_int_equal);
    run->groups = with_groups ? g_array_new(false, false, sizeof(uint32_t)) : NULL;
    record(run);
    return run;
}

WorldRun *world_run_without(RunSet *runs, Mask categories)
{
    g_autoptr(State) start = state_copy(world_start(runs->world));
    for (size_t i = 0; i < start->count; i++) {
        Agent *agent = &start->agents[i];
        agent->dead |= (BIT(world_profile(runs->world, agent)->category) & categories) != 0;
    }
    return world_run_new(runs, start, false);
}

void world_run_free(WorldRun *run)
{
    if (run == NULL) {
        return;
    }
    sim_free(run->sim);
    state_free(run->state);
    g_hash_table_unref(run->by_id);
    g_ptr_array_unref(run->paths);
    g_clear_pointer(&run->groups, g_array_unref);
    world_free(run->world);
    g_free(run);
}

static int64_t work_of_step(const WorldRun *run)
{
    const State *state = run->state;
    double seers = 0;
    double movers = 0;
    double fastest = 0;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(run->world, &state->agents[i]);
        double speed = fmax(fabs(state->agents[i].speed), profile->forward_max);
        seers += profile->category == BOID || profile->category == PREDATOR;
        movers += speed > 0;
        fastest = fmax(fastest, speed);
    }
    /* Next to nothing, unless the agents or their strides are about as large as the world. */
    const Space *space = &run->world->settings.space;
    double in_the_way = 0;
    for (size_t i = 0; i < state->count; i++) {
        double reach = world_profile(run->world, &state->agents[i])->size + 2 * fastest;
        in_the_way += fmin(reach / space->width, 1) * fmin(reach / space->height, 1);
    }
    double laps = fmin(fastest / fmin(space->width, space->height), MOST_LAPS);
    return (int64_t)((seers + WORK_FOR_AN_AGENT) * (double)state->count +
                     movers * in_the_way * (1 + laps) * WORK_FOR_A_COLLISION);
}

bool world_run_step(WorldRun *run)
{
    RunSet *runs = run->runs;
    int64_t work = work_of_step(run);
    runs->too_large |= work > runs->work || run->state->count > JUDGED_MAX_AGENTS;
    if (run_set_is_cut_short(runs) || !sim_step(run->sim, run->state, &runs->error)) {
        return false;
    }
    runs->work -= work;
    run->step++;
    record(run);
    const GArray *events = sim_events(run->sim);
    for (size_t i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        Path *food = event->type == EVENT_MEAL ? world_run_find(run, event->other) : NULL;
        if (food != NULL) {
            food->bitten = run->step;
            food->by_steered = world_run_steers(run, event->agent);
        }
    }
    return true;
}

static bool never_turn(Mind *mind, const World *world, const State *state, Plan *plan,
                       G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        if (is_steered(profile)) {
            double speed = mind == &mind_straight ? profile->forward_max : 0;
            plan->intents[i] = (Intent){.decided = true, .speed = speed};
        }
    }
    return true;
}

Mind mind_straight = {never_turn};
Mind mind_still = {never_turn};
