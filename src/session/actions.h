/* Everything that a person can ask of a world is one row of a table. The window and the page both
 * make their keys, their buttons and their lists of shortcuts from these rows. */
#pragma once

#include "session/stage.h"

typedef struct {
    const char *name; /* NULL for a heading */
    const char *keys; /* as GTK writes them, with spaces between; the first is the one shown */
    const char *title;
    void (*run)(Stage *stage, int argument); /* follow it with stage_changed */
    int argument;
    bool (*is_on)(const Stage *stage, int argument); /* for a switch */
    bool (*is_possible)(const Stage *stage);         /* NULL: always */
} Action;

/* The second changes the world. Like every table, each ends with a row that has no title. */
extern const Action watch_actions[], edit_actions[], slide_actions[];

/* Action: those, a row for each of the assignment's forces, and then `more`, which may be NULL. */
GPtrArray *actions_list(const Action *more);

/* The name must be there. */
const Action *action_find(const GPtrArray *actions, const char *name);

/* The name of the action that shows or hides these arrows. */
const char *role_action(Role role);
