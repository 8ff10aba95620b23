/* Makes the keyboard shortcuts, the menu items, the buttons and the list of shortcuts from the
 * session's actions and the window's own. */
#include "window/view.h"

GPtrArray *window_actions;

typedef struct {
    Stage *stage;
    const Action *row;
    GSimpleAction *action;
} Binding;

static void on_activate(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    const Binding *binding = data;
    const Action *row = binding->row;
    if (row->is_on != NULL) {
        /* A toggle button has flipped itself. Agreeing with it lets the update put it right. */
        bool was_on = row->is_on(binding->stage, row->argument);
        g_simple_action_set_state(action, g_variant_new_boolean(!was_on));
    }
    row->run(binding->stage, row->argument);
    stage_changed(binding->stage);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const Binding *binding = data;
    const Action *row = binding->row;
    if (row->is_on != NULL) {
        bool on = row->is_on(binding->stage, row->argument);
        g_simple_action_set_state(binding->action, g_variant_new_boolean(on));
    }
    if (row->is_possible != NULL) {
        g_simple_action_set_enabled(binding->action, row->is_possible(binding->stage));
    }
}

static void install(View *view, const Action *row)
{
    g_autoptr(GSimpleAction) action =
        row->is_on != NULL
            ? g_simple_action_new_stateful(row->name, NULL, g_variant_new_boolean(FALSE))
            : g_simple_action_new(row->name, NULL);
    Binding *binding = g_new(Binding, 1);
    *binding = (Binding){view->stage, row, action};
    g_signal_connect(action, "activate", G_CALLBACK(on_activate), binding);
    g_action_map_add_action(G_ACTION_MAP(view->window), G_ACTION(action));
    view_listen(view, MASK_ALL & ~HEAR_SLOWLY & ~BIT(NEWS_FRAME), update, binding, g_free);

    g_autofree char *detailed = g_strconcat("win.", row->name, NULL);
    g_auto(GStrv) keys = g_strsplit(row->keys, " ", 0);
    gtk_application_set_accels_for_action(gtk_window_get_application(view->window), detailed,
                                          (const char *const *)keys);
}

void actions_set_up(View *view)
{
    for (guint i = 0; i < window_actions->len; i++) {
        if (((const Action *)window_actions->pdata[i])->name != NULL) {
            install(view, window_actions->pdata[i]);
        }
    }
}

static char *first_key(const Action *row)
{
    return g_strndup(row->keys, strcspn(row->keys, " "));
}

GtkWidget *action_attach(GtkWidget *button, const char *name)
{
    const Action *row = action_find(window_actions, name);
    g_autofree char *detailed = g_strconcat("win.", name, NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), detailed);
    gtk_widget_set_focus_on_click(button, FALSE);

    g_autofree char *accelerator = first_key(row);
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(accelerator, &key, &modifiers);
    g_autofree char *label = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", row->title, label);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_widget_set_name(button, name);
    atk_object_set_name(gtk_widget_get_accessible(button), row->title);
    return button;
}

GMenu *action_menu_new(const char *names)
{
    GMenu *menu = g_menu_new();
    g_auto(GStrv) sections = g_strsplit(names, " | ", 0);
    for (char **each = sections; *each != NULL; each++) {
        g_autoptr(GMenu) section = g_menu_new();
        g_auto(GStrv) list = g_strsplit(*each, " ", 0);
        for (char **name = list; *name != NULL; name++) {
            g_autofree char *detailed = g_strconcat("win.", *name, NULL);
            g_menu_append(section, action_find(window_actions, *name)->title, detailed);
        }
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    }
    return menu;
}

static GtkWidget *shortcut_new(const Action *row)
{
    g_autofree char *key = first_key(row);
    g_autofree char *title = g_strdup(row->title);
    if (g_str_has_suffix(title, "…")) {
        title[strlen(title) - strlen("…")] = '\0';
    }
    return g_object_new(GTK_TYPE_SHORTCUTS_SHORTCUT, "title", title, "accelerator", key, "visible",
                        TRUE, NULL);
}

void shortcuts_show(Stage *stage, G_GNUC_UNUSED int argument)
{
    GtkWidget *section = g_object_new(GTK_TYPE_SHORTCUTS_SECTION, "section-name", "shortcuts",
                                      "max-height", 12, "visible", TRUE, NULL);
    GtkWidget *group = NULL;
    for (guint i = 0; i < window_actions->len; i++) {
        const Action *row = window_actions->pdata[i];
        if (row->name == NULL) {
            group =
                g_object_new(GTK_TYPE_SHORTCUTS_GROUP, "title", row->title, "visible", TRUE, NULL);
            gtk_container_add(GTK_CONTAINER(section), group);
        } else {
            gtk_container_add(GTK_CONTAINER(group), shortcut_new(row));
        }
    }
    GtkWidget *window = g_object_new(GTK_TYPE_SHORTCUTS_WINDOW, "modal", TRUE, "transient-for",
                                     view_of(stage)->window, "destroy-with-parent", TRUE,
                                     "window-position", GTK_WIN_POS_CENTER_ALWAYS, NULL);
    gtk_container_add(GTK_CONTAINER(window), section);
    gtk_widget_show(window);
}
