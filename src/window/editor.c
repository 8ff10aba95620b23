/* The Edit pane: the attribute table as controls, for the selection, a kind or the world. */
#include "session/form.h"
#include "window/view.h"

enum { NAME_WIDTH = 112 };

static const char *const scope_buttons[SCOPE_COUNT] = {"edit selected", "edit kind", "edit world"};

typedef struct {
    View *view;
    Form form;
    bool updating; /* we are setting the widgets, and not the user */
    Mask listed_kinds;
    GPtrArray *controls; /* Control */
    Mask built_for;      /* the owner of `controls`; MASK_ALL for none */
} Editor;

/* ---- One row: the slider, switch or field that suits an attribute --------------------------- */

typedef struct {
    Editor *editor;
    const Attribute *attribute;
    GtkWidget *row, *input, *scale;
    double notch;
    char *shown; /* the text that the field was given */
    bool held, continues;
} Control;

static void set(const Control *control, const char *value, bool continues)
{
    const Editor *editor = control->editor;
    form_set(&editor->form, editor->view->session, control->attribute, value, continues);
}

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
    if (!control->editor->updating) {
        double parts = round(1 / control->notch);
        g_autofree char *value = field_from_number(
            control->attribute, round(gtk_range_get_value(range) * parts) / parts);
        set(control, value, control->continues);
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
    set(control, value, false);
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
    if (!control->editor->updating) {
        set(control, gtk_toggle_button_get_active(button) ? "true" : "false", false);
    }
}

static void on_chosen(GtkComboBox *box, gpointer data)
{
    const Control *control = data;
    int index = gtk_combo_box_get_active(box);
    if (!control->editor->updating && index >= 0) {
        set(control, control->attribute->choices[index], false);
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

/* It is freed with its row. */
static Control *control_new(Editor *editor, const Attribute *attribute)
{
    Control *control = g_new0(Control, 1);
    *control = (Control){editor, attribute, .row = styled(row_new(2), "control")};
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

/* Shows the record's value, unless the user is in the middle of changing it. */
static void control_show(Control *control, const void *record, Range slider)
{
    const Attribute *attribute = control->attribute;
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
}

/* ---- The pane ------------------------------------------------------------------------------- */

static void build(Editor *editor, Mask owner)
{
    GtkWidget *focus = gtk_window_get_focus(editor->view->window);
    if (focus != NULL && gtk_widget_is_ancestor(focus, ui("control list"))) {
        gtk_widget_hide(focus); /* so that half-typed text is not taken for the new owner's */
        gtk_widget_grab_focus(ui("canvas"));
    }
    g_ptr_array_set_size(editor->controls, 0);
    container_empty(ui("control list"));
    editor->built_for = owner;
    editor->form.most = -1;
    g_autoptr(GArray) rows = form_rows(&editor->form);
    const char *heading = "";
    for (guint i = 0; i < rows->len; i++) {
        const FormRow *row = &g_array_index(rows, FormRow, i);
        if (!g_str_equal(row->heading, heading)) {
            heading = row->heading;
            gtk_widget_show(pack(ui("control list"), styled(line_new(heading), "section")));
        }
        Control *control = control_new(editor, row->attribute);
        g_ptr_array_add(editor->controls, control);
        pack(ui("control list"), control->row);
    }
}

static void show_values(Editor *editor)
{
    const Session *session = editor->view->session;
    const void *settings = &session_world(session)->settings;
    Blueprint subject = form_subject(&editor->form, session);
    for (guint i = 0; i < editor->controls->len; i++) {
        Control *control = g_ptr_array_index(editor->controls, i);
        const Attribute *attribute = control->attribute;
        Range slider;
        bool visible = form_shows(&editor->form, session, attribute, &subject, &slider);
        gtk_widget_set_visible(control->row, visible);
        if (visible) {
            control_show(control, attribute->kinds == 0 ? settings : &subject, slider);
        }
    }
}

static void list_kinds(Editor *editor)
{
    Mask present = form_kinds(&editor->form, editor->view->session);
    if (present != editor->listed_kinds) {
        editor->listed_kinds = present;
        gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(ui("kind")));
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            g_autofree char *label = g_strconcat("Every ", kind_row(kind)->name, NULL);
            if ((present & BIT(kind)) != 0) {
                gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(ui("kind")), kind_row(kind)->name,
                                          label);
            }
        }
    }
}

static void show_scope(Editor *editor)
{
    const Session *session = editor->view->session;
    bool of_selection = editor->form.scope == SCOPE_SELECTION;
    list_kinds(editor);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(ui("kind")), kind_row(editor->form.kind)->name);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(ui(scope_buttons[editor->form.scope])), TRUE);
    gtk_widget_set_sensitive(ui(scope_buttons[SCOPE_SELECTION]), editor->form.selected != NO_AGENT);
    ui_show("kind", editor->form.scope == SCOPE_KIND);
    ui_show("selection row", of_selection);
    g_autofree char *name = form_selection_name(&editor->form, session);
    label_printf(ui("edited"), "%s", name);
}

static void update(void *data, Mask news)
{
    Editor *editor = data;
    const View *view = editor->view;
    editor->updating = true;
    form_follow(&editor->form, view->session, news, view->stage->tool != TOOL_SELECT);
    bool editable = view->session->document != NULL;
    ui_show("locked card", !editable);
    gtk_widget_set_sensitive(ui("control list"), editable);
    if (view->page == PAGE_EDIT && view->shows_sidebar) {
        show_scope(editor);
        Mask owner = editor->form.scope == SCOPE_WORLD ? 0 : BIT(editor->form.kind);
        if (owner != editor->built_for) {
            build(editor, owner);
        }
        show_values(editor);
    }
    editor->updating = false;
}

static void on_scope(GtkToggleButton *button, gpointer data)
{
    Editor *editor = data;
    for (Scope scope = 0; scope < SCOPE_COUNT && !editor->updating; scope++) {
        if (ui(scope_buttons[scope]) == GTK_WIDGET(button) &&
            gtk_toggle_button_get_active(button)) {
            editor->form.scope = scope;
            view_changed(editor->view);
        }
    }
}

static void on_kind(GtkComboBox *box, gpointer data)
{
    Editor *editor = data;
    const char *name = gtk_combo_box_get_active_id(box);
    if (!editor->updating && name != NULL && kind_find(name, &editor->form.kind)) {
        view_changed(editor->view);
    }
}

static void editor_free(gpointer data)
{
    g_ptr_array_unref(((Editor *)data)->controls);
    g_free(data);
}

void editor_set_up(View *view)
{
    Editor *editor = g_new0(Editor, 1);
    *editor = (Editor){.view = view, .controls = g_ptr_array_new(), .built_for = MASK_ALL};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        g_signal_connect(ui(scope_buttons[scope]), "toggled", G_CALLBACK(on_scope), editor);
    }
    g_signal_connect(ui("kind"), "changed", G_CALLBACK(on_kind), editor);
    view_listen(view, MASK_ALL, update, editor, editor_free);
}
