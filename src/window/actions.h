/* Everything that the user can ask for is one row. The rows make the keyboard shortcuts, the menu
 * items, the buttons' tooltips and the shortcuts window. */
#pragma once

#include "window/view.h"

typedef struct {
    const char *name; /* NULL for a heading */
    const char *keys; /* accelerators, with spaces between; the first is the one that is shown */
    const char *title;
    void (*run)(View *view, int argument);
    int argument;
    bool (*is_on)(const View *view, int argument); /* for a switch */
    bool (*is_possible)(const View *view);         /* NULL: always */
} Action;

/* Each ends with a row that has no title. */
extern const Action time_actions[], look_actions[], edit_actions[], file_actions[];

/* One more, which follows the assignment's forces, and the name of one of its rows. */
extern Action role_actions[];
void role_actions_fill(void);
const char *role_action(Role role);

/* All of those, then NULL. */
extern const Action *const action_tables[];

void actions_install(View *view, GtkApplication *application);

GtkWidget *action_button(const char *name, GtkWidget *content);
GtkWidget *action_toggle(const char *name, GtkWidget *content);

/* Makes any button do an action. */
GtkWidget *action_attach(GtkWidget *button, const char *name);

/* A section of a menu, from names with spaces between. `heading` may be NULL. */
void action_menu_add(GMenu *menu, const char *heading, const char *names);
