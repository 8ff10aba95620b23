/* Moving through a run, and through a playlist. */
#include "window/actions.h"

static void play(View *view, G_GNUC_UNUSED int argument)
{
    Session *session = view->session;
    if (session_moment(session)->fault != NULL) {
        session_notice(session, "The run cannot go on from here. Fix the code and save it.");
    }
    session_play(session, !session->playing);
}

static void step(View *view, int steps)
{
    session_step(view->session, steps);
}

static void restart(View *view, int pause)
{
    if (pause != 0) {
        session_play(view->session, false);
    }
    session_restart(view->session);
}

static void go_to_end(View *view, G_GNUC_UNUSED int argument)
{
    size_t recorded = view->session->start->world->frames->len;
    session_seek(view->session, MAX(history_end(session_history(view->session)), recorded) - 1);
}

/* A mark that goes on for many steps, as when a boid leans on a rock, counts once. */
static void go_to_mark(View *view, int direction)
{
    const History *history = session_history(view->session);
    size_t frame = view->session->cursor + (size_t)direction;
    for (const Record *record; (record = history_at(history, frame)) != NULL;
         frame += (size_t)direction) {
        const Record *before = history_at(history, frame - 1);
        if ((record->marks & ~(before != NULL ? before->marks : 0)) != 0) {
            session_seek(view->session, frame);
            return;
        }
    }
    session_notice(view->session, "Nothing is marked %s this step",
                   direction > 0 ? "after" : "before");
}

static void change_speed(View *view, int doublings)
{
    Session *session = view->session;
    session_set_speed(session, doublings == 0 ? 1 : ldexp(session->speed, doublings));
}

static bool has_playlist(const View *view)
{
    return view->session->playlist->len > 1;
}

static void turn_page(View *view, int direction)
{
    Session *session = view->session;
    guint count = session->playlist->len;
    if (files_may_leave(view)) {
        session_open_item(session, (session->item + (direction > 0 ? 1 : count - 1)) % count);
    }
}

// clang-format off
const Action time_actions[] = {
    {.title = "Time"},
    {"play", "space", "Play or pause", .run = play},
    {"step-forward", "Right", "One step forward", .run = step, 1},
    {"step-back", "Left", "One step back", .run = step, -1},
    {"leap-forward", "<Shift>Right", "Ten steps forward", .run = step, 10},
    {"leap-back", "<Shift>Left", "Ten steps back", .run = step, -10},
    {"restart", "r F5", "Restart", .run = restart, 0},
    {"rewind", "Home", "Restart and pause", .run = restart, 1},
    {"end", "End", "The latest step", .run = go_to_end},
    {"next-mark", "m", "Next meal, death or collision", .run = go_to_mark, 1},
    {"previous-mark", "<Shift>m", "The one before", .run = go_to_mark, -1},
    {.title = "Speed and playlist"},
    {"faster", "period", "Faster", .run = change_speed, 1},
    {"slower", "comma", "Slower", .run = change_speed, -1},
    {"own-speed", "slash", "The world’s own speed", .run = change_speed, 0},
    {"next-world", "Page_Down", "Next world", .run = turn_page, 1, .is_possible = has_playlist},
    {"previous-world", "Page_Up", "Previous world", .run = turn_page, -1, .is_possible = has_playlist},
    {0},
};
// clang-format on
