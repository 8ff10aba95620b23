/* The Edit pane: the attribute table as controls, for the selection, a kind or the world. */
#include "sim/options/edit.h"
#include "view/change.h"
#include "view/ui/actions.h"
#include "view/ui/control.h"
#include "view/ui/widgets.h"

typedef enum { SCOPE_SELECTION, SCOPE_KIND, SCOPE_WORLD, SCOPE_COUNT } Scope;

/* An attribute that this many kinds or fewer share is about how they steer. */
enum { FEW_KINDS = 4, LEAST_COUNT_SLIDER = 100 };

typedef struct {
    View *view;
    Scope scope;
    Kind kind;
    int32_t selected; /* as last seen */
    bool updating;
    GtkWidget *scopes[SCOPE_COUNT], *kinds, *heading, *buttons, *list, *locked;
    Mask listed_kinds;
    GPtrArray *controls; /* Control */
    Mask built_for;      /* the owner of `controls`; MASK_ALL for none */
    int most;            /* the top of the count slider; 0 where there is none, -1 if unknown */
} Editor;

static bool is_count(const Attribute *attribute)
{
    return g_str_equal(attribute->name, "count");
}

static void on_control_changed(void *data, const Attribute *attribute, const char *value,
                               bool continues)
{
    Editor *editor = data;
    Session *session = editor->view->session;
    if (!continues) {
        change_begin_gesture(session);
    }
    Blueprint checked = {0};
    g_autoptr(GError) error = NULL;
    if (is_count(attribute) && !attribute_parse(attribute, &checked, value, &error)) {
        session_notice(session, "%s", error->message);
        return;
    }
    Change *change = change_open(session);
    if (change == NULL) {
        return;
    }
    if (attribute->kinds == 0) {
        change_world(change, attribute, value);
    } else if (is_count(attribute)) {
        change_count(change, editor->kind, checked.placement.count);
    } else if (editor->scope == SCOPE_KIND) {
        change_kind(change, editor->kind, attribute, value);
    } else {
        for (guint i = 0; i < session->selection->len; i++) {
            change_agent(change, g_array_index(session->selection, int32_t, i), attribute, value);
        }
    }
    change_close(change);
}

static void add_control(Editor *editor, const Attribute *attribute)
{
    Control *control = control_new(attribute, on_control_changed, editor);
    g_ptr_array_add(editor->controls, control);
    pack(editor->list, control_widget(control));
}

static void add_heading(Editor *editor, const char *text)
{
    gtk_widget_show(pack(editor->list, styled(line_new(text), "section")));
}

static int sharers(const Attribute *attribute)
{
    return __builtin_popcount(attribute->kinds & (BIT(KIND_COUNT) - 1));
}

static bool is_one_of(const Attribute *attribute, const char *const *names)
{
    return g_strv_contains(names, attribute->name);
}

static void build_for_kind(Editor *editor, Kind kind)
{
    static const char *const first[] = {"count", "shape", NULL};
    add_control(editor, attribute_find(BIT(kind), "count"));
    if (!kind_row(kind)->original) {
        add_control(editor, attribute_find(0, "time"));
        add_control(editor, attribute_find(0, "steps-per-frame"));
        add_control(editor, attribute_find(BIT(kind), "shape"));
    }
    bool headed = false;
    for (int kinds = 1; kinds <= FEW_KINDS; kinds++) {
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (attribute_belongs(*row, BIT(kind)) && sharers(*row) == kinds) {
                if (!headed) {
                    add_heading(editor, "Behaviour");
                }
                headed = true;
                add_control(editor, *row);
            }
        }
    }
    add_heading(editor, "Body");
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        bool done = is_count(*row) || (!kind_row(kind)->original && is_one_of(*row, first));
        if (attribute_belongs(*row, BIT(kind)) && sharers(*row) > FEW_KINDS && !done) {
            add_control(editor, *row);
        }
    }
}

static void build(Editor *editor, Mask owner)
{
    static const char *const unlisted[] = {"runnable", "logfile", NULL};
    GtkWidget *focus = gtk_window_get_focus(editor->view->window);
    if (focus != NULL && gtk_widget_is_ancestor(focus, editor->list)) {
        gtk_widget_hide(focus); /* so that half-typed text is not taken for the new owner's */
        gtk_widget_grab_focus(editor->view->canvas);
    }
    g_ptr_array_set_size(editor->controls, 0);
    container_empty(editor->list);
    editor->built_for = owner;
    editor->most = -1;
    if (owner != 0) {
        build_for_kind(editor, editor->kind);
        return;
    }
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, 0) && !is_one_of(*row, unlisted)) {
            add_control(editor, *row);
        }
    }
}

static Blueprint subject_of(const Editor *editor)
{
    const Session *session = editor->view->session;
    const World *world = session_world(session);
    const State *state = session_state(session);
    const Agent *agent = editor->scope == SCOPE_SELECTION ? session_selected_agent(session) : NULL;
    for (size_t i = 0; agent == NULL && i < state->count; i++) {
        agent = world_profile(world, &state->agents[i])->kind == editor->kind ? &state->agents[i]
                                                                              : NULL;
    }
    Blueprint blueprint = blueprint_default(editor->kind);
    blueprint.profile =
        g_array_index(world->profiles, Profile, world->default_profiles[editor->kind]);
    blueprint = agent != NULL ? world_blueprint(world, agent) : blueprint;
    blueprint.placement.count = edit_count(world, state, editor->kind);
    return blueprint;
}

static bool suits(const Editor *editor, const Attribute *attribute, const Profile *profile,
                  Range slider)
{
    const World *world = session_world(editor->view->session);
    static const char *const place[] = {"x", "y", NULL};
    bool has_slider = attribute->slider.max > attribute->slider.min;
    if (attribute->kinds == 0) {
        return editor->scope != SCOPE_SELECTION && (!has_slider || slider.max > slider.min);
    }
    if (is_count(attribute)) {
        return editor->scope == SCOPE_KIND && editor->most > 0;
    }
    bool placing = attribute->offset >= offsetof(Blueprint, placement);
    bool is_state = attribute_is_state(attribute);
    if (placing || (is_state && editor->scope != SCOPE_SELECTION)) {
        return false;
    }
    bool picks = attribute->type == TYPE_SWITCH || attribute->type == TYPE_CHOICE;
    return slider.max > slider.min ||
           (picks && !is_state && !edit_is_idle(world, attribute, profile)) ||
           is_one_of(attribute, place);
}

static void show_values(Editor *editor)
{
    const Session *session = editor->view->session;
    const World *world = session_world(session);
    Blueprint subject = subject_of(editor);
    if (editor->most < 0) {
        int at_start =
            edit_count(session->start->world, world_start(session->start->world), editor->kind);
        editor->most =
            change_can_count(session, editor->kind) ? MAX(4 * at_start, LEAST_COUNT_SLIDER) : 0;
    }
    for (guint i = 0; i < editor->controls->len; i++) {
        Control *control = g_ptr_array_index(editor->controls, i);
        const Attribute *attribute = control_attribute(control);
        bool of_world = attribute->kinds == 0;
        Range slider = is_count(attribute)
                           ? (Range){0, editor->most}
                           : edit_slider(world, attribute, of_world ? NULL : &subject.profile);
        bool visible = suits(editor, attribute, &subject.profile, slider);
        gtk_widget_set_visible(control_widget(control), visible);
        if (visible) {
            control_show(control, of_world ? (const void *)&world->settings : &subject, slider);
        }
    }
}

/* Lists the kinds that are there, and returns the commonest that moves. */
static Kind list_kinds(Editor *editor)
{
    const World *world = session_world(editor->view->session);
    const State *state = session_state(editor->view->session);
    size_t counts[KIND_COUNT] = {0};
    Mask present = BIT(editor->kind);
    Kind commonest = KIND_FLOCKER;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        present |= BIT(profile->kind);
        counts[profile->kind] += profile->forward_max > 0 ? 1 : 0;
        commonest = counts[profile->kind] > counts[commonest] ? profile->kind : commonest;
    }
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
    return commonest;
}

static void follow_selection(Editor *editor, Mask news)
{
    const Session *session = editor->view->session;
    const Agent *agent = session_selected_agent(session);
    if ((news & BIT(NEWS_OPENED)) != 0) {
        editor->kind = list_kinds(editor);
        editor->scope = SCOPE_KIND;
        editor->selected = NO_AGENT;
        editor->most = -1;
    }
    /* Ids shift as the file is edited, and that must not take the pane from under the user. */
    bool newly = agent != NULL && agent->id != editor->selected && (news & BIT(NEWS_FILE)) == 0;
    bool added =
        agent != NULL && editor->view->tool != TOOL_SELECT && agent->id != editor->selected;
    if (newly || added) {
        editor->scope = SCOPE_SELECTION;
    } else if (agent == NULL && editor->scope == SCOPE_SELECTION) {
        editor->scope = SCOPE_KIND;
    }
    if (editor->scope == SCOPE_SELECTION) {
        editor->kind = world_profile(session_world(session), agent)->kind;
    }
    editor->selected = agent != NULL ? agent->id : NO_AGENT;
}

static void show_scope(Editor *editor)
{
    const Session *session = editor->view->session;
    bool of_selection = editor->scope == SCOPE_SELECTION;
    list_kinds(editor);
    gtk_combo_box_set_active_id(GTK_COMBO_BOX(editor->kinds), kind_row(editor->kind)->name);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(editor->scopes[editor->scope]), TRUE);
    gtk_widget_set_sensitive(editor->scopes[SCOPE_SELECTION], editor->selected != NO_AGENT);
    gtk_widget_set_visible(editor->kinds, editor->scope == SCOPE_KIND);
    gtk_widget_set_visible(editor->buttons, of_selection);
    if (session->selection->len > 1) {
        label_printf(editor->heading, "%u agents", session->selection->len);
    } else {
        label_printf(editor->heading, "%s %d", kind_row(editor->kind)->name, editor->selected);
    }
}

static void update(void *data, Mask news)
{
    Editor *editor = data;
    const View *view = editor->view;
    editor->updating = true;
    follow_selection(editor, news);
    bool editable = view->session->document != NULL;
    gtk_widget_set_visible(editor->locked, !editable);
    gtk_widget_set_sensitive(editor->list, editable);
    if (view->page == PAGE_EDIT && view->shows_sidebar) {
        show_scope(editor);
        Mask owner = editor->scope == SCOPE_WORLD ? 0 : BIT(editor->kind);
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
            editor->scope = scope;
            view_changed(editor->view);
        }
    }
}

static void on_kind(GtkComboBox *box, gpointer data)
{
    Editor *editor = data;
    const char *name = gtk_combo_box_get_active_id(box);
    if (!editor->updating && name != NULL && kind_find(name, &editor->kind)) {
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
