#include "session/session.h"

enum { SHORTEST_TIMELINE = 100 };

#define FASTEST_FRAME_SECONDS 0.001
#define SLOWEST_SPEED (1.0 / 16)
#define FASTEST_SPEED 64.0

static size_t reachable(const Session *session, size_t frame)
{
    for (int i = 0; i < session->side_count; i++) {
        frame = run_reachable(session->sides[i].run, frame);
    }
    return frame;
}

static bool awaits_brain(const Session *session)
{
    for (int i = 0; i < session->side_count; i++) {
        const Side *side = &session->sides[i];
        if (side->brain == NULL && side->script->compiling != NULL) {
            return true;
        }
    }
    return false;
}

static size_t steps_a_frame(const Session *session)
{
    return (size_t)MAX(session_world(session)->settings.options.steps_per_frame, 1);
}

/* The frame on the way to `goal` that every side has. */
static size_t arrived_at(const Session *session, size_t goal)
{
    size_t frame = goal;
    for (int i = 0; i < session->side_count; i++) {
        frame = MIN(frame, history_end(&session->sides[i].run->history) - 1);
    }
    if (session->playing && session->cursor < frame && frame < goal) {
        frame -= (frame - session->cursor) % steps_a_frame(session);
    }
    for (int i = 0; i < session->side_count; i++) {
        const Run *run = session->sides[i].run;
        if (history_moment(&run->history, frame) == NULL && run_reachable(run, frame) == frame) {
            return session->cursor; /* It is being made again from a checkpoint. */
        }
    }
    return frame;
}

static void show(Session *session, Side *side)
{
    const History *history = &side->run->history;
    Moment *moment = history_moment(history, session->cursor);
    if (moment == NULL && side->shown != NULL && side->shown->state->frame == session->cursor) {
        return;
    }
    moment = history_moment(history, history_checkpoint(history, session->cursor));
    if (moment == side->shown) {
        return;
    }
    g_clear_pointer(&side->shown, moment_unref);
    side->shown = moment_ref(moment);
    if (moment->fault != NULL) {
        session->playing = false;
        session->target = session->cursor;
        session->focus = (int)(side - session->sides);
        if (moment->fault_agent >= 0) {
            g_array_set_size(session->selection, 0);
            g_array_append_val(session->selection, moment->fault_agent);
        }
        session_announce(session, BIT(NEWS_PLAY) | BIT(NEWS_SELECTION));
    }
}

void session_sync(Session *session)
{
    size_t goal = reachable(session, session->target);
    session->cursor = arrived_at(session, goal);
    for (int i = 0; i < session->side_count; i++) {
        show(session, &session->sides[i]);
    }
    Interest interest = {session->explain, session_selected(session)};
    for (int i = 0; i < session->side_count; i++) {
        run_want(session->sides[i].run, goal, session->lead, interest);
    }
    session_announce(session, BIT(NEWS_FRAME));
}

static bool has_arrived(const Session *session)
{
    return session->cursor == reachable(session, session->target) && !awaits_brain(session);
}

bool session_is_settled(const Session *session)
{
    bool settled = has_arrived(session);
    for (int i = 0; i < session->side_count; i++) {
        settled = settled && run_is_settled(session->sides[i].run);
    }
    return settled;
}

static void go_on(Session *session, size_t from, size_t steps)
{
    for (int i = 0; i < session->side_count; i++) {
        run_resume(session->sides[i].run, MIN(from, session->cursor));
    }
    session->target = from + steps;
    session_sync(session);
}

static bool at_end(const Session *session)
{
    return !sim_has_next(session_world(session), session_state(session));
}

void session_play(Session *session, bool playing)
{
    session->target = playing && at_end(session) ? 0 : session->cursor;
    session->playing = playing && session_moment(session)->fault == NULL;
    session->owed = 0;
    session_announce(session, BIT(NEWS_PLAY));
    session_sync(session);
}

void session_set_speed(Session *session, double speed)
{
    session->speed = CLAMP(speed, SLOWEST_SPEED, FASTEST_SPEED);
    session_announce(session, BIT(NEWS_PLAY));
}

double session_frame_seconds(const Session *session)
{
    return MAX(session_world(session)->settings.time / 1000, FASTEST_FRAME_SECONDS) /
           session->speed;
}

void session_tick(Session *session, double seconds)
{
    if (!session->playing) {
        return;
    }
    double each = session_frame_seconds(session);
    /* Time that a slow brain has lost is not made up. */
    session->owed = MIN(session->owed + seconds / each, 1 + 0.05 / each);
    if (session->owed < 1 || !has_arrived(session)) {
        return;
    }
    if (at_end(session)) {
        session_play(session, false);
        return;
    }
    size_t frames = (size_t)session->owed;
    session->owed -= (double)frames;
    go_on(session, session->cursor, frames * steps_a_frame(session));
}

static void pause_only(Session *session)
{
    session->playing = false;
    session_announce(session, BIT(NEWS_PLAY));
}

void session_seek(Session *session, size_t frame)
{
    pause_only(session);
    session->target = frame;
    session_sync(session);
}

void session_step(Session *session, int steps)
{
    /* Presses add up while a slow brain catches up with them. */
    bool under_way = !session->playing && !has_arrived(session);
    size_t from = under_way ? session->target : session->cursor;
    if (steps < 0) {
        /* Going back also calls off a long way forward. */
        from = MIN(from, session->cursor);
        session_seek(session, from - MIN(from, (size_t)-steps));
    } else {
        pause_only(session);
        go_on(session, from, (size_t)steps);
    }
}

size_t session_extent(const Session *session)
{
    const World *world = session->start->world;
    if (!world->settings.runnable) {
        return MAX(world->frames->len - 1, 1);
    }
    size_t known = MAX(history_end(session_history(session)) - 1, world->frames->len - 1);
    size_t extent = SHORTEST_TIMELINE;
    while (extent < known) {
        extent *= 2;
    }
    return extent;
}
