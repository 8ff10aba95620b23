/* The header bar: the world's name, its brain, and the menus. */
#include "grader/judges/judges.h"
#include "window/actions.h"
#include "window/widgets.h"

typedef struct {
    View *view;
    GtkWidget *bar, *pager, *place, *save, *check;
} Header;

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

/* Takes the menu. */
static GtkWidget *menu_button_new(const char *name, const char *icon, GMenu *menu)
{
    GtkWidget *button = named(gtk_menu_button_new(), name);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
    g_object_unref(menu);
    if (icon != NULL) {
        gtk_button_set_image(GTK_BUTTON(button), icon_new(icon));
        gtk_widget_set_tooltip_text(button, name);
        return button;
    }
    GtkWidget *content = row_new(4);
    pack(content, gtk_label_new(name));
    pack(content, icon_new("pan-down"));
    container_empty(button);
    gtk_container_add(GTK_CONTAINER(button), content);
    return button;
}

static GtkWidget *world_menu_new(View *view)
{
    g_autoptr(GSimpleAction) action =
        g_simple_action_new("open-shipped", G_VARIANT_TYPE_BYTESTRING);
    g_signal_connect(action, "activate", G_CALLBACK(on_open_shipped), view);
    g_action_map_add_action(G_ACTION_MAP(view->window), G_ACTION(action));
    GMenu *menu = g_menu_new();
    action_menu_add(menu, NULL, "new new-from-step open open-folder");
    add_shipped_worlds(menu);
    return menu_button_new("World", NULL, menu);
}

static GtkWidget *brain_menu_new(void)
{
    GMenu *menu = g_menu_new();
    action_menu_add(menu, NULL, brain_has_reference() ? "choose-brain reference" : "choose-brain");
    action_menu_add(menu, NULL, "versus choose-versus");
    return menu_button_new("Brain", NULL, menu);
}

static GtkWidget *show_menu_new(void)
{
    GMenu *menu = g_menu_new();
    action_menu_add(menu, NULL, "arrows-all arrows-none labels reaches diagram");
    action_menu_add(menu, NULL, "trails ghost follow");
    action_menu_add(menu, NULL, "sidebar dark");
    return menu_button_new("Show", NULL, menu);
}

static GtkWidget *main_menu_new(void)
{
    GMenu *menu = g_menu_new();
    action_menu_add(menu, NULL, "save-as");
    action_menu_add(menu, NULL, "export-picture export-film export-plots");
    action_menu_add(menu, NULL, "shortcuts about");
    return menu_button_new("Menu", "open-menu", menu);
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
    const Header *header = data;
    const Session *session = header->view->session;
    bool dirty = session_is_dirty(session);
    g_autofree char *name = session_title(session);
    g_autofree char *title = g_strconcat(dirty ? "• " : "", name, NULL);
    g_autofree char *subtitle = subtitle_of(session);
    gtk_header_bar_set_title(GTK_HEADER_BAR(header->bar), title);
    gtk_header_bar_set_subtitle(GTK_HEADER_BAR(header->bar), subtitle);
    style_set(header->save, "suggested-action", dirty && !session_is_shipped(session));

    gtk_widget_set_visible(header->pager, session->playlist->len > 1);
    label_printf(header->place, "%u of %u", session->item + 1, session->playlist->len);

    const Part *part = session_path(session) != NULL
                           ? part_of_file(header->view->assignment, session_path(session))
                           : NULL;
    gtk_widget_set_visible(header->check, part != NULL && part_judge(part) != JUDGE_STORY);
    label_printf(gtk_bin_get_child(GTK_BIN(header->check)), "Check %s",
                 part != NULL ? part->name : "");
}

GtkWidget *header_new(View *view)
{
    Header *header = g_new0(Header, 1);
    header->view = view;
    header->bar = gtk_header_bar_new();
    GtkHeaderBar *bar = GTK_HEADER_BAR(header->bar);
    gtk_header_bar_set_show_close_button(bar, TRUE);

    GtkWidget *menus = styled(row_new(0), "linked");
    pack(menus, world_menu_new(view));
    pack(menus, brain_menu_new());
    pack(menus, show_menu_new());
    gtk_header_bar_pack_start(bar, menus);

    header->pager = row_new(6);
    pack(header->pager, styled(action_button("previous-world", icon_new("go-previous")), "flat"));
    header->place = pack(header->pager, named(styled(gtk_label_new(""), "figures"), "place"));
    pack(header->pager, styled(action_button("next-world", icon_new("go-next")), "flat"));
    gtk_header_bar_pack_start(bar, header->pager);

    GtkWidget *history = styled(row_new(0), "linked");
    pack(history, action_button("undo", icon_new("edit-undo")));
    pack(history, action_button("redo", icon_new("edit-redo")));
    header->save = action_button("save", gtk_label_new("Save"));
    header->check = action_button("check", gtk_label_new(""));
    gtk_header_bar_pack_end(bar, main_menu_new());
    gtk_header_bar_pack_end(bar, action_button("present", icon_new("view-fullscreen")));
    gtk_header_bar_pack_end(bar, header->save);
    gtk_header_bar_pack_end(bar, history);
    gtk_header_bar_pack_end(bar, header->check);
    view_listen(view, BIT(NEWS_FILE) | BIT(NEWS_BRAIN), update, header, g_free);
    return header->bar;
}
