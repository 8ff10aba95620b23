/* What one key does to the world. Each is undone as one. */
#pragma once

#include "session/session.h"

typedef enum {
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN,
    TURN_LEFT,
    TURN_RIGHT,
    GROW,
    SHRINK,
    DUPLICATE,
    DELETE,
} Operation;

/* To all who are selected. */
void operation_apply(Session *session, Operation operation);

void operation_add(Session *session, Kind kind, Vector place);
