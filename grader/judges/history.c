#include "grader/judges/history.h"

#include "base/angle.h"

static void path_free(void *data)
{
    Path *path = data;
    g_array_unref(path->moments);
    g_free(path);
}

History *history_new(void)
{
    History *history = g_atomic_rc_box_new0(History);
    history->paths = g_ptr_array_new_with_free_func(path_free);
    history->by_id = g_hash_table_new(g_int_hash, g_int_equal);
    history->step = -1;
    return history;
}

History *history_ref(History *history)
{
    return g_atomic_rc_box_acquire(history);
}

static void history_clear(void *data)
{
    History *history = data;
    g_hash_table_unref(history->by_id);
    g_ptr_array_unref(history->paths);
}

void history_unref(History *history)
{
    g_atomic_rc_box_release_full(history, history_clear);
}

Path *history_path(const History *history, int32_t id)
{
    return g_hash_table_lookup(history->by_id, &id);
}

static Path *begin_path(History *history, const Agent *agent)
{
    Path *path = g_new(Path, 1);
    *path = (Path){
        .agent = *agent,
        .born = history->step,
        .latest = agent_position(agent),
        .unwrapped = agent_position(agent),
        .moments = g_array_new(false, false, sizeof(Moment)),
    };
    g_ptr_array_add(history->paths, path);
    g_hash_table_insert(history->by_id, &path->agent.id, path);
    return path;
}

/* What stands still takes no room: its last moment stands for all that follow. */
static void extend_path(Path *path, Moment now)
{
    if (path->moments->len > 0) {
        Moment before = *path_moment(path, path->last);
        if (before.x == now.x && before.y == now.y && before.heading == now.heading &&
            before.group == now.group) {
            return;
        }
        while ((int)path->moments->len < path->last - path->born) {
            g_array_append_val(path->moments, before);
        }
    }
    g_array_append_val(path->moments, now);
}

void history_record(History *history, const Space *space, const State *state,
                    const uint32_t *groups)
{
    history->step++;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (agent->dead) {
            continue;
        }
        Path *path = history_path(history, agent->id);
        path = path != NULL ? path : begin_path(history, agent);
        Vector move = space_offset(space, path->latest, agent_position(agent));
        path->latest = agent_position(agent);
        path->unwrapped.x += move.x;
        path->unwrapped.y += move.y;
        path->last = history->step;
        extend_path(path, (Moment){(float)path->unwrapped.x, (float)path->unwrapped.y,
                                   (float)agent->heading, groups != NULL ? groups[i] : 0});
    }
}

void history_recall(const History *history, const Space *space, int step, State *state)
{
    state->count = 0;
    state->step = step;
    state->frame = (size_t)step;
    for (size_t i = 0; i < history->paths->len; i++) {
        const Path *path = g_ptr_array_index(history->paths, i);
        if (path_lives(path, step)) {
            const Moment *moment = path_moment(path, step);
            Agent *agent = state_add(state, &path->agent);
            agent->x = space_wraps(space) ? wrap_into(moment->x, space->width) : moment->x;
            agent->y = space_wraps(space) ? wrap_into(moment->y, space->height) : moment->y;
            agent->heading = moment->heading;
        }
    }
}

double path_range(const Path *path)
{
    Vector start = path_at(path, path->born);
    double range = 0;
    for (int step = path->born; step <= path->last; step++) {
        Vector at = path_at(path, step);
        range = fmax(range, vector_length((Vector){at.x - start.x, at.y - start.y, 0}));
    }
    return range;
}
