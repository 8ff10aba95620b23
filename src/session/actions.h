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

/* The middle of a row that switches one of the Stage's own flags. */
#define STAGE_FLAG(field) .run = flag_toggle, offsetof(Stage, field), flag_is_on
void flag_toggle(Stage *stage, int offset);
bool flag_is_on(const Stage *stage, int offset);

bool stage_is_editable(const Stage *stage);

/* Those that change the world, and those for presenting. A row with no title ends a table. */
extern const Action edit_actions[], slide_actions[];

/* Every Action, with one for each of the assignment's forces, and then `more`, which may be NULL.
 */
GPtrArray *actions_list(const Action *more);

/* The name must be there. */
const Action *action_find(const GPtrArray *actions, const char *name);

/* The name of the action that shows or hides these arrows. */
const char *role_action(Role role);
