#include "window/widgets.h"

#include "picture/pen.h"

GtkWidget *row_new(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
}

GtkWidget *column_new(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *pack(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, FALSE, FALSE, 0);
    return child;
}

GtkWidget *pack_wide(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, TRUE, TRUE, 0);
    return child;
}

void style_set(GtkWidget *widget, const char *style_class, bool on)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    if (on) {
        gtk_style_context_add_class(style, style_class);
    } else {
        gtk_style_context_remove_class(style, style_class);
    }
}

GtkWidget *styled(GtkWidget *widget, const char *style_class)
{
    style_set(widget, style_class, true);
    return widget;
}

GtkWidget *named(GtkWidget *widget, const char *name)
{
    gtk_widget_set_name(widget, name);
    if (!GTK_IS_LABEL(widget)) {
        atk_object_set_name(gtk_widget_get_accessible(widget), name);
    }
    return widget;
}

static GtkLabel *narrow_label_new(const char *text)
{
    GtkLabel *label = GTK_LABEL(gtk_label_new(text));
    gtk_label_set_xalign(label, 0);
    gtk_label_set_max_width_chars(label, 1);
    return label;
}

GtkWidget *line_new(const char *text)
{
    GtkLabel *label = narrow_label_new(text);
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    return GTK_WIDGET(label);
}

GtkWidget *paragraph_new(const char *text)
{
    GtkLabel *label = narrow_label_new(text);
    gtk_label_set_line_wrap(label, TRUE);
    gtk_label_set_line_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    gtk_label_set_width_chars(label, 24);
    return GTK_WIDGET(label);
}

void label_printf(GtkWidget *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), valid)) {
        gtk_label_set_text(GTK_LABEL(label), valid);
    }
}

GtkWidget *icon_new(const char *name)
{
    g_autofree char *symbolic = g_strconcat(name, "-symbolic", NULL);
    return gtk_image_new_from_icon_name(symbolic, GTK_ICON_SIZE_BUTTON);
}

GtkWidget *scroller_new(GtkWidget *child)
{
    GtkWidget *scroller = gtk_scrolled_window_new(NULL, NULL);
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER,
                                   GTK_POLICY_AUTOMATIC);
    gtk_widget_set_can_focus(scroller, FALSE);
    gtk_container_add(GTK_CONTAINER(scroller), child);
    return scroller;
}

typedef struct {
    Sketch sketch;
    void *data;
    int argument;
} Drawing;

static gboolean on_draw(GtkWidget *area, cairo_t *cr, gpointer data)
{
    const Drawing *drawing = data;
    g_autoptr(Pen) pen = pen_on_cairo(cr);
    drawing->sketch(pen, gtk_widget_get_allocated_width(area),
                    gtk_widget_get_allocated_height(area), drawing->data, drawing->argument);
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *sketch_new(int width, int height, Sketch sketch, void *data, int argument)
{
    GtkWidget *area = gtk_drawing_area_new();
    gtk_widget_set_size_request(area, width, height);
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){sketch, data, argument};
    g_object_set_data_full(G_OBJECT(area), "drawing", drawing, g_free);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), drawing);
    return area;
}

void container_empty(GtkWidget *container)
{
    g_list_free_full(gtk_container_get_children(GTK_CONTAINER(container)),
                     (GDestroyNotify)gtk_widget_destroy);
}

void error_show(GtkWindow *parent, const char *what, const GError *error)
{
    g_autofree char *cause = g_utf8_make_valid(error->message, -1);
    GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL, GTK_MESSAGE_ERROR,
                                               GTK_BUTTONS_CLOSE, "%s", what);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", cause);
    gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
}
