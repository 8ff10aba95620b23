#include "grader/judges/path_log.h"

#include "base/angle.h"

static void path_free(void *data)
{
    Path *path = data;
    g_array_unref(path->waypoints);
    g_free(path);
}

PathLog *path_log_new(void)
{
    PathLog *log = g_atomic_rc_box_new0(PathLog);
    log->paths = g_ptr_array_new_with_free_func(path_free);
    log->by_id = g_hash_table_new(g_int_hash, g_int_equal);
    log->step = -1;
    return log;
}

static void path_log_clear(void *data)
{
    PathLog *log = data;
    g_hash_table_unref(log->by_id);
    g_ptr_array_unref(log->paths);
}

void path_log_unref(PathLog *log)
{
    g_atomic_rc_box_release_full(log, path_log_clear);
}

Path *path_log_find(const PathLog *log, int32_t id)
{
    return g_hash_table_lookup(log->by_id, &id);
}

static Path *begin_path(PathLog *log, const Agent *agent)
{
    Path *path = g_new(Path, 1);
    *path = (Path){
        .agent = *agent,
        .born = log->step,
        .latest = agent_position(agent),
        .unwrapped = agent_position(agent),
        .waypoints = g_array_new(false, false, sizeof(Waypoint)),
    };
    g_ptr_array_add(log->paths, path);
    g_hash_table_insert(log->by_id, &path->agent.id, path);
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

void path_log_record(PathLog *log, const Space *space, const State *state, const uint32_t *groups)
{
    log->step++;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (agent->dead) {
            continue;
        }
        Path *path = path_log_find(log, agent->id);
        path = path != NULL ? path : begin_path(log, agent);
        Vector move = space_offset(space, path->latest, agent_position(agent));
        path->latest = agent_position(agent);
        path->unwrapped.x += move.x;
        path->unwrapped.y += move.y;
        path->last = log->step;
        extend_path(path, (Waypoint){(float)path->unwrapped.x, (float)path->unwrapped.y,
                                     (float)agent->heading, groups != NULL ? groups[i] : 0});
    }
}

void path_log_recall(const PathLog *log, const Space *space, int step, State *state)
{
    state->count = 0;
    state->step = step;
    state->frame = (size_t)step;
    for (size_t i = 0; i < log->paths->len; i++) {
        const Path *path = g_ptr_array_index(log->paths, i);
        if (path_lives(path, step)) {
            const Waypoint *waypoint = path_waypoint(path, step);
            Agent *agent = state_add(state, &path->agent);
            agent->x = space_wraps(space) ? wrap_into(waypoint->x, space->width) : waypoint->x;
            agent->y = space_wraps(space) ? wrap_into(waypoint->y, space->height) : waypoint->y;
            agent->heading = waypoint->heading;
        }
    }
}

Vector path_offset(const Space *space, const Path *from, const Path *to, int step)
{
    Vector offset = vector_subtract(path_at(to, step), path_at(from, step));
    return space_wraps(space)
               ? (Vector){remainder(offset.x, space->width), remainder(offset.y, space->height), 0}
               : offset;
}
