#include "session/operation.h"

#include "base/angle.h"
#include "session/change.h"

enum { NUDGE_GRAINS = 5, DUPLICATE_GRAINS = 20, TURN_DEGREES = 15 };

static void operate_on(Change *change, const World *world, const Agent *agent, Operation operation)
{
    double grain = change_grain(&world->settings.space);
    double size = world_profile(world, agent)->size;
    Vector place = agent_position(agent);
    switch (operation) {
    case TURN_LEFT:
    case TURN_RIGHT:
        change_heading(change, agent->id,
                       agent->heading +
                           radians(operation == TURN_LEFT ? -TURN_DEGREES : TURN_DEGREES));
        break;
    case GROW:
    case SHRINK:
        change_size(change, agent->id,
                    size + grain * (operation == GROW ? NUDGE_GRAINS : -NUDGE_GRAINS));
        break;
    case DUPLICATE:
        change_duplicate(change, agent->id,
                         (Vector){grain * DUPLICATE_GRAINS, grain * DUPLICATE_GRAINS, 0});
        break;
    case DELETE:
        change_delete(change, agent->id);
        break;
    default:
        place.x += grain * NUDGE_GRAINS * ((operation == MOVE_RIGHT) - (operation == MOVE_LEFT));
        place.y += grain * NUDGE_GRAINS * ((operation == MOVE_DOWN) - (operation == MOVE_UP));
        change_place(change, agent->id, place);
    }
}

void operation_apply(Session *session, Operation operation)
{
    change_begin_gesture(session);
    Change *change = change_open(session);
    if (change == NULL) {
        return;
    }
    for (guint i = 0; i < session->selection->len; i++) {
        const Agent *agent =
            state_find(session_state(session), g_array_index(session->selection, int32_t, i));
        if (agent != NULL) {
            operate_on(change, session_world(session), agent, operation);
        }
    }
    if (change_close(change) && operation == DELETE) {
        session_select(session, NULL, 0);
    }
}

void operation_add(Session *session, Kind kind, Vector place)
{
    change_begin_gesture(session);
    Change *change = change_open(session);
    if (change != NULL) {
        change_add(change, kind, place, 0);
        change_close(change);
    }
}
