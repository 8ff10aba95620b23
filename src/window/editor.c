/* The Edit pane: the attribute table as controls, for the selection, a kind or the world. */
#include "session/form.h"
#include "window/actions.h"
#include "window/control.h"
#include "window/widgets.h"

typedef struct {
    View *view;
    Form form;
    bool updating;
    GtkWidget *scopes[SCOPE_COUNT], *kinds, *heading, *buttons, *list, *locked;
    Mask listed_kinds;
    GPtrArray *controls; /* Control */
    Mask built_for;      /* the owner of `controls`; MASK_ALL for none */
} Editor;

static void on_control_changed(void *data, const Attribute *attribute, const char *value,
                               bool continues)
{
    Editor *editor = data;
    form_set(&editor->form, editor->view->session, attribute, value, continues);
}

static void build(Editor *editor, Mask owner)
{
    GtkWidget *focus = gtk_window_get_focus(editor->view->window);
    if (focus != NULL && gtk_widget_is_ancestor(focus, editor->list)) {
        gtk_widget_hide(focus); /* so that half-typed text is not taken for the new owner's */
        gtk_widget_grab_focus(editor->view->canvas);
    }
    g_ptr_array_set_size(editor->controls, 0);
    container_empty(editor->list);
    editor->built_for = owner;
    editor->form.most = -1;
    g_autoptr(GArray) rows = form_rows(&editor->form);
    const char *heading = "";
    for (guint i = 0; i < rows->len; i++) {
        const FormRow *row = &g_array_index(rows, FormRow, i);
        if (!g_str_equal(row->heading, heading)) {
            heading = row->heading;
            gtk_widget_show(pack(editor->list, styled(line_new(heading), "section")));
        }
        Control *control = control_new(row->attribute, on_control_changed, editor);
        g_ptr_array_add(editor->controls, control);
        pack(editor->list, control_widget(control));
    }
}

static void show_values(Editor *editor)
{
    const Session *session = editor->view->session;
    const void *settings = &session_world(session)->settings;
    Blueprint subject = form_subject(&editor->form, session);
    for (guint i = 0; i < editor->controls->len; i++) {
        Control *control = g_ptr_array_index(editor->controls, i);
        const Attribute *attribute = control_attribute(control);
        Range slider;
        bool visible = form_shows(&editor->form, session, attribute, &subject, &slider);
        gtk_widget_set_visible(control_widget(control), visible);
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
        gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(editor->kinds));
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            g_autofree char *label = g_strconcat("Every ", kind_row(kind)->name, NULL);
            if ((present & BIT(kind)) != 0) {
                gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(editor->kinds), kind_row(kind)->name,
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
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(editor->kinds), kind_row(editor->form.kind)->name);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->scopes[editor->form.scope]), TRUE);
    gtk_widget_set_sensitive(editor->scopes[SCOPE_SELECTION], editor->form.selected != NO_AGENT);
    gtk_widget_set_visible(editor->kinds, editor->form.scope == SCOPE_KIND);
    gtk_widget_set_visible(editor->buttons, of_selection);
    g_autofree char *name = form_selection_name(&editor->form, session);
    label_printf(editor->heading, "%s", name);
}

static void update(void *data, Mask news)
{
    Editor *editor = data;
    const View *view = editor->view;
    editor->updating = true;
    form_follow(&editor->form, view->session, news, view->stage->tool != TOOL_SELECT);
    bool editable = view->session->document != NULL;
    gtk_widget_set_visible(editor->locked, !editable);
    gtk_widget_set_sensitive(editor->list, editable);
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
        if (editor->scopes[scope] == GTK_WIDGET(button) && gtk_toggle_button_get_active(button)) {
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

static GtkWidget *scopes_new(Editor *editor)
{
    static const char *const titles[SCOPE_COUNT] = {"Selected", "Kind", "World"};
    static const char *const names[SCOPE_COUNT] = {"edit selected", "edit kind", "edit world"};
    GtkWidget *row = styled(row_new(0), "linked");
    gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        GtkWidget *button = gtk_radio_button_new_with_label_from_widget(
            GTK_RADIO_BUTTON(editor->scopes[0]), titles[scope]);
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
        gtk_widget_set_focus_on_click(button, FALSE);
        g_signal_connect(button, "toggled", G_CALLBACK(on_scope), editor);
        editor->scopes[scope] = pack_wide(row, named(button, names[scope]));
    }
    return row;
}

static void editor_free(gpointer data)
{
    g_ptr_array_unref(((Editor *)data)->controls);
    g_free(data);
}

GtkWidget *editor_new(View *view)
{
    Editor *editor = g_new0(Editor, 1);
    *editor = (Editor){.view = view, .controls = g_ptr_array_new(), .built_for = MASK_ALL};
    GtkWidget *page = column_new(8);
    editor->locked = pack(page, styled(column_new(8), "card"));
    pack(editor->locked, paragraph_new("A recording, or a very large file, cannot be edited."));
    pack(editor->locked, action_button("new-from-step", gtk_label_new("New world from this step")));
    pack(page, scopes_new(editor));
    editor->kinds = pack(page, named(gtk_combo_box_text_new(), "kind"));
    gtk_widget_set_focus_on_click(editor->kinds, FALSE);
    g_signal_connect(editor->kinds, "changed", G_CALLBACK(on_kind), editor);
    editor->buttons = pack(page, row_new(4));
    editor->heading = pack_wide(editor->buttons, named(styled(line_new(""), "heading"), "edited"));
    pack(editor->buttons, action_button("duplicate", icon_new("edit-copy")));
    pack(editor->buttons, action_button("delete", icon_new("user-trash")));
    editor->list = pack(page, column_new(2));
    view_listen(view, MASK_ALL, update, editor, editor_free);
    return page;
}
