/* The header bar: the world's name, its brain, and the menus. */
#include "grader/judges/judges.h"
#include "window/view.h"

static void on_open_shipped(G_GNUC_UNUSED GSimpleAction *action, GVariant *path, gpointer view)
{
    files_open_path(view, g_variant_get_bytestring(path));
}

/* A submenu for each folder of shipped worlds. */
static void add_shipped_worlds(GMenu *menu)
{
    g_autoptr(GPtrArray) paths = world_list_shipped();
    g_autoptr(GMenu) section = g_menu_new();
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *folder = g_path_get_dirname(path);
        GMenu *worlds = g_hash_table_lookup(folders, folder);
        if (worlds == NULL) {
            g_autofree char *title = g_filename_display_basename(folder);
            title[0] = g_ascii_toupper(title[0]);
            worlds = g_menu_new();
            g_menu_append_submenu(section, title, G_MENU_MODEL(worlds));
            g_hash_table_insert(folders, g_steal_pointer(&folder), worlds);
        }
        g_autofree char *name = g_filename_display_basename(path);
        name[strcspn(name, ".")] = '\0';
        g_autoptr(GMenuItem) item = g_menu_item_new(name, NULL);
        g_menu_item_set_action_and_target_value(item, "win.open-shipped",
                                                g_variant_new_bytestring(path));
        g_menu_append_item(worlds, item);
    }
    g_menu_append_section(menu, "Shipped worlds", G_MENU_MODEL(section));
}

static char *subtitle_of(const Session *session)
{
    const World *world = session->start->world;
    GString *text = g_string_new(world->settings.title);
    if (world->is_log) {
        g_string_append_printf(text, "%sa recording", text->len > 0 ? " · " : "");
    }
    for (int i = 0; i < session->side_count && moment_needs_brain(session_moment(session)); i++) {
        g_autofree char *label = script_label(session->sides[i].script);
        const char *joint = text->len > 0 ? " · " : "";
        g_string_append_printf(text, "%s%s", i > 0 ? " versus " : joint, label);
    }
    return g_string_free(text, FALSE);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const View *view = data;
    const Session *session = view->session;
    bool dirty = session_is_dirty(session);
    g_autofree char *name = session_title(session);
    g_autofree char *title = g_strconcat(dirty ? "• " : "", name, NULL);
    g_autofree char *subtitle = subtitle_of(session);
    gtk_header_bar_set_title(GTK_HEADER_BAR(ui("header bar")), title);
    gtk_header_bar_set_subtitle(GTK_HEADER_BAR(ui("header bar")), subtitle);
    style_set(ui("save"), "suggested-action", dirty && !session_is_shipped(session));

    ui_show("playlist pager", session->playlist->len > 1);
    label_printf(ui("place"), "%u of %u", session->item + 1, session->playlist->len);

    const Part *part = session_path(session) != NULL
                           ? part_of_file(view->assignment, session_path(session))
                           : NULL;
    ui_show("check", part != NULL && part_judge(part) != JUDGE_STORY);
    label_printf(ui("check label"), "Check %s", part != NULL ? part->name : "");
}

static GMenu *give_menu(const char *button, const char *actions)
{
    g_autoptr(GMenu) menu = action_menu_new(actions);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(ui(button)), G_MENU_MODEL(menu));
    return menu; /* The button keeps it. */
}

void header_set_up(View *view)
{
    g_autoptr(GSimpleAction) action =
        g_simple_action_new("open-shipped", G_VARIANT_TYPE_BYTESTRING);
    g_signal_connect(action, "activate", G_CALLBACK(on_open_shipped), view);
    g_action_map_add_action(G_ACTION_MAP(view->window), G_ACTION(action));
    add_shipped_worlds(give_menu("World", "new new-from-step open open-folder"));
    give_menu("Brain", brain_has_reference() ? "choose-brain reference | versus choose-versus"
                                             : "choose-brain | versus choose-versus");
    give_menu("Show",
              "arrows-all arrows-none labels reaches diagram | trails ghost follow | sidebar dark");
    give_menu("Menu", "save-as | export-picture export-film export-plots | shortcuts about");
    view_listen(view, BIT(NEWS_FILE) | BIT(NEWS_BRAIN), update, view, NULL);
}
