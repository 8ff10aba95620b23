/* A GTK module through which the tests see the window. To whoever connects to the socket that
 * FLOCKWORK_PROBE names, it describes every widget on screen, as JSON. It changes nothing. */
#include <gio/gunixsocketaddress.h>
#include <gtk/gtk.h>
#include <json-glib/json-glib.h>
#include <stdbool.h>

static char *text_of(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget)) {
        return g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
    }
    if (GTK_IS_ENTRY(widget)) {
        return g_strdup(gtk_entry_get_text(GTK_ENTRY(widget)));
    }
    if (GTK_IS_WINDOW(widget)) {
        return g_strdup(gtk_window_get_title(GTK_WINDOW(widget)));
    }
    char *text = NULL;
    if (GTK_IS_TEXT_VIEW(widget)) {
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &text, NULL);
    }
    return text;
}

static void add_place(JsonObject *object, GtkWidget *widget)
{
    GtkWidget *window = gtk_widget_get_toplevel(widget);
    int left = 0;
    int top = 0;
    int x = 0;
    int y = 0;
    gdk_window_get_origin(gtk_widget_get_window(window), &left, &top);
    gtk_widget_translate_coordinates(widget, window, 0, 0, &x, &y);
    gint64 scale = gtk_widget_get_scale_factor(widget);
    json_object_set_int_member(object, "x", scale * (left + x));
    json_object_set_int_member(object, "y", scale * (top + y));
    json_object_set_int_member(object, "width", scale * gtk_widget_get_allocated_width(widget));
    json_object_set_int_member(object, "height", scale * gtk_widget_get_allocated_height(widget));
}

static void describe(GtkWidget *widget, gpointer list)
{
    if (!gtk_widget_is_drawable(widget)) {
        return;
    }
    JsonObject *object = json_object_new();
    g_autofree char *text = text_of(widget);
    bool on = GTK_IS_WINDOW(widget)
                  ? gtk_window_is_active(GTK_WINDOW(widget))
                  : (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_CHECKED) != 0;
    json_object_set_string_member(object, "name", gtk_widget_get_name(widget));
    json_object_set_string_member(object, "text", text != NULL ? text : "");
    json_object_set_boolean_member(object, "on", on);
    json_object_set_boolean_member(object, "enabled", gtk_widget_is_sensitive(widget));
    json_object_set_boolean_member(object, "focused", gtk_widget_has_focus(widget));
    add_place(object, widget);
    json_array_add_object_element(list, object);
    if (GTK_IS_CONTAINER(widget)) {
        gtk_container_forall(GTK_CONTAINER(widget), describe, list);
    }
}

static gboolean answer(gpointer connection)
{
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(root, json_array_new());
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *window = windows; window != NULL; window = window->next) {
        if (gtk_window_get_type_hint(window->data) != GDK_WINDOW_TYPE_HINT_TOOLTIP) {
            describe(window->data, json_node_get_array(root));
        }
    }
    g_autofree char *text = json_to_string(root, FALSE);
    g_output_stream_write_all(g_io_stream_get_output_stream(connection), text, strlen(text), NULL,
                              NULL, NULL);
    g_io_stream_close(connection, NULL, NULL);
    return G_SOURCE_REMOVE;
}

/* The answer waits for the input that has been sent so far, and the layout that it causes. */
static void after_paint(GdkFrameClock *clock, gpointer connection)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, answer, g_object_ref(connection), g_object_unref);
    g_signal_handlers_disconnect_by_data(clock, connection);
}

static gboolean on_incoming(G_GNUC_UNUSED GSocketService *service, GSocketConnection *connection,
                            G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED gpointer data)
{
    gdk_display_sync(gdk_display_get_default());
    GApplication *application = g_application_get_default();
    GList *windows =
        application != NULL ? gtk_application_get_windows(GTK_APPLICATION(application)) : NULL;
    GdkFrameClock *clock = windows != NULL ? gtk_widget_get_frame_clock(windows->data) : NULL;
    if (clock == NULL) {
        answer(connection);
        return TRUE;
    }
    g_signal_connect_object(clock, "after-paint", G_CALLBACK(after_paint), connection, 0);
    g_object_set_data_full(G_OBJECT(clock), "asking", g_object_ref(connection), g_object_unref);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    return TRUE;
}

G_MODULE_EXPORT void gtk_module_init(int *argc, char ***argv);

void gtk_module_init(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    static GSocketService *service;
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(g_getenv("FLOCKWORK_PROBE"));
    g_autoptr(GError) error = NULL;
    service = g_socket_service_new();
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), address, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL, &error)) {
        g_error("%s", error->message);
    }
    g_signal_connect(service, "incoming", G_CALLBACK(on_incoming), NULL);
}
