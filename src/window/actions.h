/* Makes the keyboard shortcuts, the menu items, the buttons and the list of shortcuts from the
 * session's actions and the window's own. */
#pragma once

#include "session/actions.h"
#include "window/view.h"

extern const Action own_actions[];

void actions_install(View *view, GtkApplication *application);

GtkWidget *action_button(const char *name, GtkWidget *content);
GtkWidget *action_toggle(const char *name, GtkWidget *content);

/* Makes any button do an action. */
GtkWidget *action_attach(GtkWidget *button, const char *name);

/* A section of a menu, from names with spaces between. `heading` may be NULL. */
void action_menu_add(GMenu *menu, const char *heading, const char *names);
