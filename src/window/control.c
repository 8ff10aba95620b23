#include "window/control.h"

#include "session/field.h"
#include "window/widgets.h"

enum { NAME_WIDTH = 112 };

struct Control {
    const Attribute *attribute;
    ControlChanged changed;
    void *data;
    GtkWidget *row, *input, *scale;
    double notch;
    char *shown;   /* the text that the field was given */
    bool updating; /* we are setting the widgets, and not the user */
    bool held, continues;
};

static GtkWidget *name_new(const Control *control)
{
    const Attribute *attribute = control->attribute;
    GtkWidget *name = line_new(field_label(attribute));
    gtk_widget_set_size_request(name, NAME_WIDTH, -1);
    if (field_gloss(attribute) != NULL && attribute->type != TYPE_SWITCH) {
        g_autofree char *markup = g_markup_printf_escaped("%s  <span alpha='55%%'>%s</span>",
                                                          attribute->name, field_gloss(attribute));
        gtk_label_set_markup(GTK_LABEL(name), markup);
    }
    g_autofree char *help = field_help(attribute);
    gtk_widget_set_tooltip_text(name, help);
    return name;
}

static void on_slid(GtkRange *range, gpointer data)
{
    Control *control = data;
    if (!control->updating) {
        double parts = round(1 / control->notch);
        g_autofree char *value = field_from_number(
            control->attribute, round(gtk_range_get_value(range) * parts) / parts);
        control->changed(control->data, control->attribute, value, control->continues);
        control->continues = control->held;
    }
}

static gboolean on_scale_button(G_GNUC_UNUSED GtkWidget *scale, GdkEvent *event, gpointer data)
{
    Control *control = data;
    control->held = event->type != GDK_BUTTON_RELEASE;
    control->continues = control->continues && !control->held;
    return GDK_EVENT_PROPAGATE;
}

/* The wheel scrolls the pane. It must not change whatever passes under the pointer. */
static gboolean on_wheel(GtkWidget *widget, GdkEvent *event, G_GNUC_UNUSED gpointer data)
{
    gtk_propagate_event(gtk_widget_get_parent(widget), event);
    return GDK_EVENT_STOP;
}

static void on_entered(GtkEntry *entry, gpointer data)
{
    Control *control = data;
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(entry)));
    if (control->shown == NULL || g_str_equal(text, control->shown)) {
        return;
    }
    g_clear_pointer(&control->shown, g_free);
    control->continues = false;
    g_autofree char *value = field_from_text(control->attribute, text);
    control->changed(control->data, control->attribute, value, false);
}

static gboolean on_left(GtkWidget *entry, G_GNUC_UNUSED GdkEvent *event, gpointer data)
{
    if (gtk_widget_is_drawable(entry)) {
        on_entered(GTK_ENTRY(entry), data);
    }
    return GDK_EVENT_PROPAGATE;
}

static void on_switched(GtkToggleButton *button, gpointer data)
{
    const Control *control = data;
    if (!control->updating) {
        control->changed(control->data, control->attribute,
                         gtk_toggle_button_get_active(button) ? "true" : "false", false);
    }
}

static void on_chosen(GtkComboBox *box, gpointer data)
{
    const Control *control = data;
    int index = gtk_combo_box_get_active(box);
    if (!control->updating && index >= 0) {
        control->changed(control->data, control->attribute, control->attribute->choices[index],
                         false);
    }
}

static void add_choice(Control *control)
{
    control->input = pack_wide(control->row, gtk_combo_box_text_new());
    for (const char *const *choice = control->attribute->choices; *choice != NULL; choice++) {
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(control->input), *choice);
    }
    g_signal_connect(control->input, "changed", G_CALLBACK(on_chosen), control);
    g_signal_connect(control->input, "scroll-event", G_CALLBACK(on_wheel), NULL);
}

static void add_field(Control *control, bool slides)
{
    if (slides) {
        g_autofree char *name = g_strconcat(control->attribute->name, " slider", NULL);
        GtkWidget *scale = named(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL), name);
        control->scale = pack_wide(control->row, scale);
        gtk_scale_set_draw_value(GTK_SCALE(scale), FALSE);
        gtk_range_set_round_digits(GTK_RANGE(scale), -1);
        gtk_widget_set_focus_on_click(scale, FALSE);
        g_signal_connect(scale, "value-changed", G_CALLBACK(on_slid), control);
        g_signal_connect(scale, "button-press-event", G_CALLBACK(on_scale_button), control);
        g_signal_connect(scale, "button-release-event", G_CALLBACK(on_scale_button), control);
        g_signal_connect(scale, "scroll-event", G_CALLBACK(on_wheel), NULL);
    }
    control->input = (slides ? pack : pack_wide)(control->row, gtk_entry_new());
    gtk_entry_set_width_chars(GTK_ENTRY(control->input), 6);
    gtk_entry_set_max_width_chars(GTK_ENTRY(control->input), 6);
    gtk_entry_set_alignment(GTK_ENTRY(control->input),
                            control->attribute->type == TYPE_TEXT ? 0 : 1);
    g_signal_connect(control->input, "activate", G_CALLBACK(on_entered), control);
    g_signal_connect(control->input, "focus-out-event", G_CALLBACK(on_left), control);
}

static void control_free(gpointer data)
{
    g_free(((Control *)data)->shown);
    g_free(data);
}

Control *control_new(const Attribute *attribute, ControlChanged changed, void *data)
{
    Control *control = g_new0(Control, 1);
    *control = (Control){attribute, changed, data, .row = styled(row_new(2), "control")};
    g_object_set_data_full(G_OBJECT(control->row), "control", control, control_free);
    pack(control->row, name_new(control));
    if (attribute->type == TYPE_SWITCH) {
        const char *gloss = field_gloss(attribute);
        GtkWidget *meaning =
            styled(styled(line_new(gloss != NULL ? gloss : attribute->help), "dim-label"), "small");
        control->input = pack_wide(control->row, gtk_check_button_new());
        gtk_container_add(GTK_CONTAINER(control->input), meaning);
        gtk_widget_set_tooltip_text(control->input, attribute->help);
        g_signal_connect(control->input, "toggled", G_CALLBACK(on_switched), control);
    } else if (attribute->type == TYPE_CHOICE) {
        add_choice(control);
    } else {
        add_field(control, attribute->slider.max > attribute->slider.min ||
                               g_str_equal(attribute->name, "count"));
    }
    gtk_widget_set_focus_on_click(control->input, GTK_IS_ENTRY(control->input));
    named(control->input, attribute->name);
    gtk_widget_show_all(control->row);
    return control;
}

GtkWidget *control_widget(const Control *control)
{
    return control->row;
}

const Attribute *control_attribute(const Control *control)
{
    return control->attribute;
}

static void show_text(Control *control, const char *text)
{
    const char *typed = gtk_entry_get_text(GTK_ENTRY(control->input));
    bool typing = gtk_widget_is_focus(control->input) && control->shown != NULL &&
                  !g_str_equal(typed, control->shown);
    if (!typing) {
        if (!g_str_equal(typed, text)) {
            gtk_entry_set_text(GTK_ENTRY(control->input), text);
        }
        g_free(control->shown);
        control->shown = g_strdup(text);
    }
}

static void show_number(Control *control, FieldNumber number)
{
    show_text(control, number.text);
    if (control->scale != NULL && !control->held && number.notch > 0) {
        Range slider = number.slider;
        control->notch = number.notch;
        gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(control->scale)),
                                 CLAMP(number.value, slider.min, slider.max), slider.min,
                                 slider.max, control->notch, 10 * control->notch, 0);
    }
}

void control_show(Control *control, const void *record, Range slider)
{
    const Attribute *attribute = control->attribute;
    control->updating = true;
    if (attribute->type == TYPE_TEXT) {
        g_autofree char *text = attribute_format(attribute, record);
        show_text(control, text);
    } else if (attribute->type == TYPE_SWITCH) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->input),
                                     attribute_get(attribute, record) != 0);
    } else if (attribute->type == TYPE_CHOICE) {
        gtk_combo_box_set_active(GTK_COMBO_BOX(control->input),
                                 (int)attribute_get(attribute, record));
    } else {
        show_number(control, field_number(attribute, record, slider));
    }
    control->updating = false;
}
