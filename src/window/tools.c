/* The strip of tools beside the canvas, and the line under it that says what the mouse does. */
#include "session/hint.h"
#include "window/actions.h"
#include "window/widgets.h"

enum { ICON = 24 };

static void sketch_kind(Pen *pen, double width, double height, void *view, int kind)
{
    draw_kind_icon(pen, (Kind)kind, view_is_dark(view), width, height);
}

static void sketch_tool(Pen *pen, double width, double height, void *view, int tool)
{
    static const Point pointer[] = {{7, 3},     {7, 19},      {11, 15.5}, {13.6, 21},
                                    {16.2, 20}, {13.7, 14.5}, {19, 14.5}};
    pen_translate(pen, floor((width - ICON) / 2), floor((height - ICON) / 2));
    Rgb ink = theme_get(view_is_dark(view))->ink;
    if (tool == TOOL_SELECT) {
        path_polygon(pen, pointer, G_N_ELEMENTS(pointer));
    } else if (tool == TOOL_WALL) {
        for (int i = 0; i < 3; i++) {
            path_box(pen, box_around((Point){5 + 7 * i, 18 - 6 * i}, 3, 3), 0);
        }
    } else {
        pen_translate(pen, ICON / 2.0, ICON / 2.0);
        pen_rotate(pen, -M_PI / 4);
        path_box(pen, (Box){-8, -4.5, 8, 4.5}, 0);
        pen_stroke(pen, ink, 1, 1.6);
        path_box(pen, (Box){-2, -4.5, 8, 4.5}, 0);
    }
    pen_fill(pen, ink, 1);
}

static GtkWidget *captioned(GtkWidget *picture, const char *caption)
{
    GtkWidget *content = column_new(1);
    gtk_widget_set_halign(picture, GTK_ALIGN_CENTER);
    pack(content, picture);
    pack(content, gtk_label_new(caption));
    return content;
}

static void on_kind_chosen(GtkWidget *button, gpointer data)
{
    View *view = data;
    view->stage->tool = TOOL_ADD;
    view->stage->tool_kind = (Kind)GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "kind"));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(view->kinds_button), FALSE);
    view_changed(view);
}

static GtkWidget *kinds_button_new(View *view)
{
    GtkWidget *list = gtk_grid_new();
    gtk_container_set_border_width(GTK_CONTAINER(list), 6);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        GtkWidget *content = row_new(8);
        pack(content, sketch_new(ICON, ICON, sketch_kind, view, (int)kind));
        pack(content, gtk_label_new(kind_row(kind)->name));
        GtkWidget *button = named(styled(gtk_button_new(), "flat"), kind_row(kind)->name);
        gtk_container_add(GTK_CONTAINER(button), content);
        gtk_widget_set_tooltip_text(button, kind_row(kind)->help);
        g_object_set_data(G_OBJECT(button), "kind", GUINT_TO_POINTER(kind));
        g_signal_connect(button, "clicked", G_CALLBACK(on_kind_chosen), view);
        int rows = (KIND_COUNT + 1) / 2;
        gtk_grid_attach(GTK_GRID(list), button, (int)kind / rows, (int)kind % rows, 1, 1);
    }
    gtk_widget_show_all(list);

    GtkWidget *button = named(gtk_menu_button_new(), "kinds");
    GtkWidget *popover = gtk_popover_new(button);
    gtk_container_add(GTK_CONTAINER(popover), list);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(button), popover);
    gtk_menu_button_set_direction(GTK_MENU_BUTTON(button), GTK_ARROW_RIGHT);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, "Add another kind (K)");
    container_empty(button);
    GtkWidget *dots = icon_new("view-more-horizontal");
    gtk_widget_set_size_request(dots, ICON, ICON);
    gtk_container_add(GTK_CONTAINER(button), captioned(dots, "More"));
    return button;
}

static void update_tools(void *data, G_GNUC_UNUSED Mask news)
{
    const View *view = data;
    gtk_widget_set_sensitive(view->kinds_button, view->session->document != NULL);
}

GtkWidget *tools_new(View *view)
{
    static const struct {
        const char *action, *caption;
        Sketch sketch;
        int argument;
    } tools[] = {
        {"tool-select", "Select", sketch_tool, TOOL_SELECT},
        {"add-flocker", "Flocker", sketch_kind, KIND_FLOCKER},
        {"add-rock", "Rock", sketch_kind, KIND_ROCK},
        {"tool-wall", "Wall", sketch_tool, TOOL_WALL},
        {"add-light", "Light", sketch_kind, KIND_LIGHT},
        {"add-predator", "Predator", sketch_kind, KIND_REACTIVE_PREDATOR},
        {"tool-erase", "Erase", sketch_tool, TOOL_ERASE},
    };
    GtkWidget *strip = styled(column_new(2), "tools");
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (tools[i].sketch == sketch_tool && tools[i].argument == TOOL_ERASE) {
            view->kinds_button = pack(strip, styled(kinds_button_new(view), "flat"));
        }
        GtkWidget *picture = sketch_new(ICON, ICON, tools[i].sketch, view, tools[i].argument);
        pack(strip,
             styled(action_toggle(tools[i].action, captioned(picture, tools[i].caption)), "flat"));
    }
    view_listen(view, BIT(NEWS_FILE), update_tools, view, NULL);
    return strip;
}

typedef struct {
    View *view;
    GtkWidget *hint;
} StatusLine;

static void update_status(void *data, G_GNUC_UNUSED Mask news)
{
    const StatusLine *status = data;
    g_autofree char *hint = hint_for(status->view->stage);
    label_printf(status->hint, "%s", hint);
}

GtkWidget *status_new(View *view)
{
    StatusLine *status = g_new0(StatusLine, 1);
    status->view = view;
    GtkWidget *line = styled(row_new(8), "status");
    status->hint = pack_wide(line, named(styled(line_new(""), "dim-label"), "hint"));
    view->position =
        pack(line, named(styled(styled(line_new(""), "figures"), "dim-label"), "position"));
    gtk_label_set_width_chars(GTK_LABEL(view->position), 12);
    gtk_label_set_xalign(GTK_LABEL(view->position), 1);
    pack(line, styled(action_button("zoom-out", icon_new("zoom-out")), "flat"));
    pack(line, styled(action_button("zoom-fit", icon_new("zoom-fit-best")), "flat"));
    pack(line, styled(action_button("zoom-in", icon_new("zoom-in")), "flat"));
    view_listen(view, MASK_ALL, update_status, status, g_free);
    return line;
}
