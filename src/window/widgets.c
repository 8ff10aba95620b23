#include "window/widgets.h"

#include "picture/pen.h"

static GtkBuilder *builder;
static GType line_type, paragraph_type;

static void column_init(GTypeInstance *box, G_GNUC_UNUSED gpointer class)
{
    g_object_set(box, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
}

static void line_init(GTypeInstance *label, G_GNUC_UNUSED gpointer class)
{
    g_object_set(label, "xalign", 0.0, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END,
                 NULL);
}

static void paragraph_init(GTypeInstance *label, G_GNUC_UNUSED gpointer class)
{
    g_object_set(label, "xalign", 0.0, "max-width-chars", 1, "width-chars", 24, "wrap", TRUE,
                 "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
}

/* A class that only starts with other properties than its parent's. */
static GType derive(GType parent, const char *name, GInstanceInitFunc init)
{
    GTypeQuery sizes;
    g_type_query(parent, &sizes);
    return g_type_register_static_simple(parent, name, sizes.class_size, NULL, sizes.instance_size,
                                         init, 0);
}

/* Each file's objects are seen to before the next is read, as it may hide those that have no id. */
static void load(const char *resource, AttachFunc attach)
{
    gtk_builder_add_from_resource(builder, resource, NULL);
    g_autoptr(GSList) objects = gtk_builder_get_objects(builder);
    for (const GSList *each = objects; each != NULL; each = each->next) {
        /* GtkBuilder makes up ids, which start with underscores, for objects that have none. */
        if (GTK_IS_WIDGET(each->data) && *gtk_buildable_get_name(each->data) != '_') {
            named(each->data, gtk_buildable_get_name(each->data));
        }
        if (!GTK_IS_BUTTON(each->data)) {
            continue;
        }
        gtk_widget_set_focus_on_click(each->data, FALSE);
        style_set(each->data, "image-button", GTK_IS_IMAGE(gtk_bin_get_child(each->data)));
        const char *action = gtk_actionable_get_action_name(each->data);
        if (action != NULL) {
            attach(each->data, g_intern_string(action + strlen("win.")));
        }
    }
}

void ui_load(AttachFunc attach)
{
    derive(GTK_TYPE_BOX, "Column", column_init);
    line_type = derive(GTK_TYPE_LABEL, "Line", line_init);
    paragraph_type = derive(GTK_TYPE_LABEL, "Paragraph", paragraph_init);
    builder = gtk_builder_new();
    load(RESOURCES "/window.ui", attach);
    load(RESOURCES "/header.ui", attach);
    load(RESOURCES "/panes.ui", attach);
}

GtkWidget *ui(const char *id)
{
    return GTK_WIDGET(gtk_builder_get_object(builder, id));
}

void ui_show(const char *id, bool shown)
{
    gtk_widget_set_visible(ui(id), shown);
}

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

void mood_set(GtkWidget *widget, const char *mood)
{
    static const char *const moods[] = {"good", "caution", "bad"};
    for (size_t i = 0; i < G_N_ELEMENTS(moods); i++) {
        style_set(widget, moods[i], g_str_equal(mood, moods[i]));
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

GtkWidget *line_new(const char *text)
{
    return g_object_new(line_type, "label", text, NULL);
}

GtkWidget *paragraph_new(const char *text)
{
    return g_object_new(paragraph_type, "label", text, NULL);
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

void stack_add(GtkWidget *stack, GtkWidget *page)
{
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "can-focus", FALSE, NULL);
    gtk_container_add(GTK_CONTAINER(scroller), page);
    gtk_stack_add_named(GTK_STACK(stack), scroller, gtk_widget_get_name(page));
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

void sketch_in(GtkWidget *area, Sketch sketch, void *data, int argument)
{
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){sketch, data, argument};
    g_object_set_data_full(G_OBJECT(area), "drawing", drawing, g_free);
    g_signal_connect(area, "draw", G_CALLBACK(on_draw), drawing);
}

GtkWidget *sketch_new(int width, int height, Sketch sketch, void *data, int argument)
{
    GtkWidget *area = gtk_drawing_area_new();
    gtk_widget_set_size_request(area, width, height);
    sketch_in(area, sketch, data, argument);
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
