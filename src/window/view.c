#include "window/view.h"

#include "session/slide.h"

enum {
    LAPTOP_WIDTH = 1240,
    LAPTOP_HEIGHT = 700,
    HEADER_HEIGHT = 48,
    NOTICE_MILLISECONDS = 2000,
    NOTICE_MILLISECONDS_A_LETTER = 40,
    SLOW_MILLISECONDS = 150,
    READABLE_FRAMES_A_SECOND = 25,
    SMALL_WORLD = 400,
    PRINTED_BACKLOG = 1 << 16,
};

typedef struct {
    Mask news;
    void (*update)(void *data, Mask news);
    void *data;
    GDestroyNotify destroy;
} Listener;

static const char *const pages[PAGE_COUNT] = {"why page", "edit page", "plots page", "check page"};

void view_listen(View *view, Mask news, void (*update)(void *data, Mask news), void *data,
                 GDestroyNotify destroy)
{
    Listener listener = {news, update, data, destroy};
    g_array_append_val(view->listeners, listener);
}

/* A scene with no flockers has no code to debug, and is there to be played with. */
static void begin_world(View *view)
{
    const Session *session = view->session;
    view->stage->options.camera = CAMERA_DEFAULT;
    ghost_show(view, view->wants_ghost);
    view->stage->tool = TOOL_SELECT;
    view->stage->slider = 0;
    const World *world = session_world(session);
    bool empty = world_start(world)->count == 0;
    if (session->document != NULL && (empty || !moment_needs_brain(session_moment(session)))) {
        view->page = view->page == PAGE_PLOTS ? PAGE_PLOTS : PAGE_EDIT;
    }
}

static bool is_hurried(const Session *session)
{
    return session->playing && (session_frame_seconds(session) * READABLE_FRAMES_A_SECOND < 1 ||
                                session_state(session)->count > SMALL_WORLD);
}

static gboolean catch_up(gpointer data)
{
    View *view = data;
    view->catch_up = 0;
    if (view->slow_news != 0) {
        session_announce(view->session, BIT(NEWS_FRAME));
    }
    return G_SOURCE_REMOVE;
}

static gboolean refresh(gpointer data)
{
    View *view = data;
    if ((view->news & BIT(NEWS_OPENED)) != 0) {
        begin_world(view);
    }
    if ((view->news & BIT(NEWS_FILE)) != 0) {
        stage_changed(view->stage); /* The world may have new trails. */
    }
    Mask news = view->news;
    view->news = 0;
    view->refresh = 0;
    view->slow_news |= news;

    Mask slow_news = 0;
    if (view->catch_up == 0 || news != BIT(NEWS_FRAME) || !is_hurried(view->session)) {
        slow_news = view->slow_news;
        view->slow_news = 0;
        g_clear_handle_id(&view->catch_up, g_source_remove);
        view->catch_up = g_timeout_add(SLOW_MILLISECONDS, catch_up, view);
    }
    for (guint i = 0; i < view->listeners->len; i++) {
        const Listener *listener = &g_array_index(view->listeners, Listener, i);
        Mask heard = (listener->news & HEAR_SLOWLY) != 0 ? slow_news : news;
        if ((heard & listener->news & ~HEAR_SLOWLY) != 0) {
            listener->update(listener->data, heard);
        }
    }
    return G_SOURCE_REMOVE;
}

static void on_changed(void *data, Mask news)
{
    View *view = data;
    view->news |= news;
    if (view->refresh == 0) {
        view->refresh = g_idle_add_full(G_PRIORITY_DEFAULT, refresh, view, NULL);
    }
}

void view_changed(View *view)
{
    on_changed(view, BIT(NEWS_LOOK));
}

static gboolean hide_notice(gpointer view)
{
    ((View *)view)->notice_timer = 0;
    ui_show("notice", false);
    return G_SOURCE_REMOVE;
}

static void on_notice(void *data, const char *text)
{
    View *view = data;
    label_printf(ui("notice"), "%s", text);
    ui_show("notice", true);
    g_clear_handle_id(&view->notice_timer, g_source_remove);
    guint reading = NOTICE_MILLISECONDS + NOTICE_MILLISECONDS_A_LETTER * (guint)strlen(text);
    view->notice_timer = g_timeout_add(reading, hide_notice, view);
    view_changed(view);
}

static void on_printed(void *data, const char *heading, const char *text)
{
    GString *printed = ((View *)data)->printed;
    g_string_append_printf(printed, "— %s —\n%s%s", heading, text,
                           g_str_has_suffix(text, "\n") ? "" : "\n");
    if (printed->len > (size_t)2 * PRINTED_BACKLOG) {
        const char *kept =
            g_utf8_find_next_char(printed->str + printed->len - PRINTED_BACKLOG, NULL);
        g_string_erase(printed, 0, kept - printed->str);
    }
}

static void on_style_updated(GtkWidget *window, gpointer data)
{
    View *view = data;
    GdkRGBA text;
    GtkStyleContext *style = gtk_widget_get_style_context(window);
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &text);
    bool dark = text.red + text.green + text.blue > 1.5;
    if (dark != view->stage->options.dark) {
        view->stage->options.dark = dark;
        view_changed(view);
    }
}

void view_set_dark(View *view, bool dark)
{
    GtkSettings *settings = gtk_widget_get_settings(GTK_WIDGET(view->window));
    g_autofree char *theme = NULL;
    g_object_get(settings, "gtk-theme-name", &theme, NULL);
    if (!dark && theme != NULL && g_str_has_suffix(theme, "-dark")) {
        theme[strlen(theme) - strlen("-dark")] = '\0';
        g_object_set(settings, "gtk-theme-name", theme, NULL);
    }
    g_object_set(settings, "gtk-application-prefer-dark-theme", (gboolean)dark, NULL);
}

/* GTK 3 does not follow this setting by itself. */
static bool desktop_prefers_dark(void)
{
    GSettingsSchemaSource *schemas = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        schemas != NULL
            ? g_settings_schema_source_lookup(schemas, "org.gnome.desktop.interface", TRUE)
            : NULL;
    if (schema == NULL || !g_settings_schema_has_key(schema, "color-scheme")) {
        return false;
    }
    g_autoptr(GSettings) settings = g_settings_new_full(schema, NULL, NULL);
    g_autofree char *scheme = g_settings_get_string(settings, "color-scheme");
    return g_str_equal(scheme, "prefer-dark");
}

void view_present(View *view, bool presenting)
{
    if (presenting == view->stage->options.presenting) {
        return;
    }
    view->stage->options.presenting = presenting;
    view->stage->options.diagram = presenting;
    view->shows_sidebar = !presenting;
    view->console_page = CONSOLE_CLOSED;
    view->stage->tool = TOOL_SELECT;
    view->peeks = false;
    if (presenting) {
        gtk_window_fullscreen(view->window);
        session_notice(view->session, "Space pauses. ↑ and ↓ move the slider. Esc leaves.");
    } else {
        gtk_window_unfullscreen(view->window);
    }
    stage_changed(view->stage);
}

void view_show_page(Stage *stage, int page)
{
    view_of(stage)->page = (Page)page;
    view_of(stage)->shows_sidebar = true;
}

static void update_layout(void *data, G_GNUC_UNUSED Mask news)
{
    const View *view = data;
    bool presenting = view->stage->options.presenting;
    ui_show("tool strip", !presenting);
    ui_show("status line", !presenting);
    ui_show("transport bar", !presenting || view->peeks);
    ui_show("side pane", view->shows_sidebar);
    gtk_stack_set_visible_child_name(GTK_STACK(ui("side pages")), pages[view->page]);
}

static void set_up_parts(View *view)
{
    actions_set_up(view);
    header_set_up(view);
    canvas_set_up(view);
    banner_set_up(view);
    console_set_up(view);
    tools_set_up(view);
    trace_pane_set_up(view);
    why_set_up(view);
    editor_set_up(view);
    plots_set_up(view);
    code_check_set_up(view);
    world_check_set_up(view);
    transport_set_up(view);
    for (Page page = 0; page < PAGE_COUNT; page++) {
        stack_add(ui("side pages"), styled(ui(pages[page]), "page"));
    }
    view_listen(view, BIT(NEWS_LOOK), update_layout, view, NULL);
    gtk_window_set_titlebar(view->window, ui("header bar"));
    gtk_container_add(GTK_CONTAINER(view->window), ui("window body"));
    gtk_widget_show_all(ui("header bar"));
    gtk_widget_show_all(ui("window body"));
}

static gboolean on_delete(G_GNUC_UNUSED GtkWidget *window, G_GNUC_UNUSED GdkEvent *event,
                          gpointer view)
{
    if (files_may_leave(view)) {
        g_application_quit(g_application_get_default());
    }
    return GDK_EVENT_STOP;
}

/* Most shortcuts are single keys, so whatever has the focus must have its turn first. Only a
 * clicker comes before that, or it would move the slider that was used last. */
static gboolean on_key(GtkWidget *window, GdkEventKey *event, gpointer data)
{
    const View *view = data;
    guint key = (event->state & gtk_accelerator_get_default_mod_mask()) == 0 ? event->keyval : 0;
    bool arrows_turn =
        slide_arrows_turn(view->stage) && !GTK_IS_ENTRY(gtk_window_get_focus(view->window));
    bool goes_on = key == GDK_KEY_Page_Down || (key == GDK_KEY_Right && arrows_turn);
    bool goes_back = key == GDK_KEY_Page_Up || (key == GDK_KEY_Left && arrows_turn);
    if ((goes_on || goes_back) && view->session->playlist->len > 1) {
        g_action_group_activate_action(G_ACTION_GROUP(window),
                                       goes_on ? "next-world" : "previous-world", NULL);
        return GDK_EVENT_STOP;
    }
    return gtk_window_propagate_key_event(GTK_WINDOW(window), event);
}

static void on_files_dropped(G_GNUC_UNUSED GtkWidget *window, G_GNUC_UNUSED GdkDragContext *context,
                             G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, GtkSelectionData *dropped,
                             G_GNUC_UNUSED guint info, G_GNUC_UNUSED guint time, gpointer data)
{
    View *view = data;
    g_auto(GStrv) uris = gtk_selection_data_get_uris(dropped);
    g_autofree char *path =
        uris != NULL && *uris != NULL ? g_filename_from_uri(*uris, NULL, NULL) : NULL;
    if (path != NULL && g_str_has_suffix(path, ".c")) {
        session_set_brain(view->session, path);
    } else if (path != NULL) {
        files_open_path(view, path);
    }
}

/* Most of a small screen, and a good part of a large one. */
static void choose_size(GtkWindow *window)
{
    GdkMonitor *monitor = gdk_display_get_monitor(gtk_widget_get_display(GTK_WIDGET(window)), 0);
    GdkRectangle room = {0, 0, LAPTOP_WIDTH, LAPTOP_HEIGHT};
    if (monitor != NULL) {
        gdk_monitor_get_workarea(monitor, &room);
    }
    int height = MIN(CLAMP(room.height * 5 / 6, LAPTOP_HEIGHT, 2 * LAPTOP_HEIGHT), room.height);
    int width = MIN(MAX(height * LAPTOP_WIDTH / LAPTOP_HEIGHT, LAPTOP_WIDTH), room.width);
    gtk_window_set_default_size(window, width, height - HEADER_HEIGHT);
}

View *view_new(GtkApplication *application, const Assignment *assignment, const Launch *launch,
               GPtrArray *playlist)
{
    View *view = g_new0(View, 1);
    view->assignment = assignment;
    view->listeners = g_array_new(FALSE, FALSE, sizeof(Listener));
    view->printed = g_string_new(NULL);
    view->shows_sidebar = true;
    window_actions = actions_list(own_actions);
    ui_load(action_attach);
    view->session =
        session_new(launch, playlist, (SessionListener){on_changed, on_notice, on_printed, view});
    view->stage = stage_new(view->session);
    view->wants_ghost = launch->ghost;

    GtkWidget *window = gtk_application_window_new(application);
    view->window = GTK_WINDOW(window);
    choose_size(view->window);
    set_up_parts(view);
    gtk_drag_dest_set(window, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(window);
    g_signal_connect(window, "drag-data-received", G_CALLBACK(on_files_dropped), view);
    g_signal_connect(window, "delete-event", G_CALLBACK(on_delete), view);
    g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), view);
    g_signal_connect_after(window, "style-updated", G_CALLBACK(on_style_updated), view);
    if (*launch->theme != '\0' || desktop_prefers_dark()) {
        view_set_dark(view, !g_str_equal(launch->theme, "light"));
    }
    on_style_updated(window, view);
    view_present(view, launch->present);

    g_source_remove(view->refresh);
    view->news = MASK_ALL;
    refresh(view);
    gtk_widget_grab_focus(ui("canvas"));
    gtk_widget_show(window);
    return view;
}

void view_free(View *view)
{
    g_signal_handlers_disconnect_by_data(view->window, view);
    gtk_widget_destroy(GTK_WIDGET(view->window));
    for (guint i = 0; i < view->listeners->len; i++) {
        const Listener *listener = &g_array_index(view->listeners, Listener, i);
        if (listener->destroy != NULL) {
            listener->destroy(listener->data);
        }
    }
    task_stop(&view->finding_ghost);
    stage_free(view->stage);
    session_free(view->session);
    g_clear_handle_id(&view->refresh, g_source_remove);
    g_clear_handle_id(&view->catch_up, g_source_remove);
    g_clear_handle_id(&view->notice_timer, g_source_remove);
    g_array_unref(view->listeners);
    g_string_free(view->printed, TRUE);
    g_free(view);
}
