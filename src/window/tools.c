/* The strip of tools beside the canvas, and the line under it that says what the mouse does. */
#include "session/drag.h"
#include "window/view.h"

enum { ICON = 24 };

static void sketch_kind(Pen *pen, double width, double height, void *stage, int kind)
{
    draw_kind_icon(pen, (Kind)kind, ((Stage *)stage)->options.dark, width, height);
}

static void sketch_tool(Pen *pen, double width, double height, void *stage, int tool)
{
    static const Point pointer[] = {{7, 3},     {7, 19},      {11, 15.5}, {13.6, 21},
                                    {16.2, 20}, {13.7, 14.5}, {19, 14.5}};
    pen_translate(pen, floor((width - ICON) / 2), floor((height - ICON) / 2));
    Rgb ink = theme_get(((Stage *)stage)->options.dark)->ink;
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

static void on_kind_chosen(GtkWidget *button, gpointer data)
{
    View *view = data;
    view->stage->tool = TOOL_ADD;
    view->stage->tool_kind = (Kind)GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "kind"));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(ui("kinds")), FALSE);
    view_changed(view);
}

static void list_kinds(View *view)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        GtkWidget *content = row_new(8);
        pack(content, sketch_new(ICON, ICON, sketch_kind, view->stage, (int)kind));
        pack(content, gtk_label_new(kind_row(kind)->name));
        GtkWidget *button = named(styled(gtk_button_new(), "flat"), kind_row(kind)->name);
        gtk_container_add(GTK_CONTAINER(button), content);
        gtk_widget_set_tooltip_text(button, kind_row(kind)->help);
        g_object_set_data(G_OBJECT(button), "kind", GUINT_TO_POINTER(kind));
        g_signal_connect(button, "clicked", G_CALLBACK(on_kind_chosen), view);
        int rows = (KIND_COUNT + 1) / 2;
        gtk_grid_attach(GTK_GRID(ui("kinds list")), button, (int)kind / rows, (int)kind % rows, 1,
                        1);
    }
    gtk_widget_show_all(ui("kinds list"));
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const View *view = data;
    g_autofree char *hint = hint_for(view->stage);
    label_printf(ui("hint"), "%s", hint);
    gtk_widget_set_sensitive(ui("kinds"), stage_is_editable(view->stage));
}

void tools_set_up(View *view)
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
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (g_str_equal(tools[i].action, "tool-erase")) {
            pack(ui("tool strip"), ui("kinds"));
        }
        GtkWidget *content = column_new(1);
        GtkWidget *picture =
            sketch_new(ICON, ICON, tools[i].sketch, view->stage, tools[i].argument);
        gtk_widget_set_halign(pack(content, picture), GTK_ALIGN_CENTER);
        pack(content, gtk_label_new(tools[i].caption));
        GtkWidget *button = pack(ui("tool strip"), styled(gtk_toggle_button_new(), "flat"));
        gtk_container_add(GTK_CONTAINER(action_attach(button, tools[i].action)), content);
    }
    list_kinds(view);
    view_listen(view, MASK_ALL, update, view, NULL);
}
