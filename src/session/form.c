#include "session/form.h"

#include "base/number.h"
#include "draw/camera.h"
#include "session/change.h"
#include "sim/options/edit.h"
#include "world/slide.h"

/* An attribute that this many kinds or fewer share is about how they steer. */
enum { FEW_KINDS = 4, MAIN_ROWS = 3, LEAST_COUNT_SLIDER = 100 };

enum { SLIDER_NOTCHES = 100, FEWEST_FPS = 1, MOST_FPS = 120 };

/* A world's `time` is easier to think of as frames per second. */
static bool is_pace(const Attribute *attribute)
{
    return attribute == attribute_find(0, "time");
}

const char *field_gloss(const Attribute *attribute)
{
    static const char *const glosses[][2] = {
        {"ow", "clearance"},     {"sw", "separation"},
        {"aw", "alignment"},     {"cw", "centering"},
        {"lw", "following"},     {"ww", "wind"},
        {"dw", "direction"},     {"r", "red"},
        {"g", "green"},          {"b", "blue"},
        {"clear", "clearance"},  {"evade", "separation"},
        {"align", "alignment"},  {"center", "centering"},
        {"follow", "following"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(glosses); i++) {
        if (g_str_equal(attribute->name, glosses[i][0])) {
            return glosses[i][1];
        }
    }
    return NULL;
}

const char *field_label(const Attribute *attribute)
{
    return is_pace(attribute) ? "frames/second" : attribute->name;
}

char *field_help(const Attribute *attribute)
{
    if (is_pace(attribute)) {
        return g_strdup("Saved as “time”, in ms a frame.");
    }
    return attribute->unit != NULL ? g_strdup_printf("%s (%s)", attribute->help, attribute->unit)
                                   : g_strdup(attribute->help);
}

FieldNumber field_number(const Attribute *attribute, const void *record, Range slider)
{
    double value = attribute_get(attribute, record);
    if (is_pace(attribute)) {
        value = round(1e4 / MAX(value, 1)) / 10;
        slider = (Range){FEWEST_FPS, MOST_FPS};
    }
    FieldNumber number = {.value = value, .slider = slider};
    bool whole = attribute->type == TYPE_INTEGER;
    if (fabs(value) >= 1e4 && isfinite(value)) {
        g_strlcpy(number.text, number_text(round(value)).text, sizeof number.text);
    } else {
        g_snprintf(number.text, sizeof number.text, whole ? "%.0f" : "%.4g", value);
    }
    if (slider.max > slider.min) {
        double notch = pow(10, floor(log10((slider.max - slider.min) / SLIDER_NOTCHES)));
        number.notch = whole ? 1 : MIN(notch, 1);
    }
    return number;
}

char *field_from_number(const Attribute *attribute, double value)
{
    value = is_pace(attribute) ? round(1e5 / MAX(value, 1e-3)) / 100 : value;
    return g_strdup(number_text(value + 0.0).text);
}

char *field_from_text(const Attribute *attribute, const char *typed)
{
    double value = 0;
    bool is_number =
        attribute->type != TYPE_TEXT && text_number(typed, &value, NULL) && isfinite(value);
    return is_number ? field_from_number(attribute, value) : g_strdup(typed);
}

static bool is_count(const Attribute *attribute)
{
    return g_str_equal(attribute->name, "count");
}

void form_set(const Form *form, Session *session, const Attribute *attribute, const char *value,
              bool continues)
{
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
        change_count(change, form->kind, checked.placement.count);
    } else if (form->scope == SCOPE_KIND) {
        change_kind(change, form->kind, attribute, value);
    } else {
        for (guint i = 0; i < session->selection->len; i++) {
            change_agent(change, g_array_index(session->selection, int32_t, i), attribute, value);
        }
    }
    change_close(change);
}

static int sharers(const Attribute *attribute)
{
    return __builtin_popcount(attribute->kinds & (BIT(KIND_COUNT) - 1));
}

static void add_row(GArray *rows, const Attribute *attribute, const char *heading, bool is_main)
{
    FormRow row = {attribute, heading, is_main};
    g_array_append_val(rows, row);
}

static void add_rows_of_kind(GArray *rows, Kind kind)
{
    add_row(rows, attribute_find(BIT(kind), "count"), "", true);
    if (!kind_row(kind)->original) {
        add_row(rows, attribute_find(0, "time"), "", false);
        add_row(rows, attribute_find(0, "steps-per-frame"), "", false);
        add_row(rows, attribute_find(BIT(kind), "shape"), "", false);
    }
    /* A scene's kind has too many rows. Its own first few matter most, and its forces' weights. */
    guint main_end = kind_row(kind)->original ? G_MAXUINT : rows->len + MAIN_ROWS;
    for (int kinds = 1; kinds <= FEW_KINDS; kinds++) {
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (attribute_belongs(*row, BIT(kind)) && sharers(*row) == kinds) {
                add_row(rows, *row, "Behaviour", rows->len < main_end || field_gloss(*row) != NULL);
            }
        }
    }
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        bool done =
            is_count(*row) || (!kind_row(kind)->original && g_str_equal((*row)->name, "shape"));
        if (attribute_belongs(*row, BIT(kind)) && sharers(*row) > FEW_KINDS && !done) {
            add_row(rows, *row, "Body", false);
        }
    }
}

GArray *form_rows(const Form *form)
{
    static const char *const unlisted[] = {"runnable", "logfile", NULL};
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(FormRow));
    if (form->scope != SCOPE_WORLD) {
        add_rows_of_kind(rows, form->kind);
        return rows;
    }
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, 0) && !g_strv_contains(unlisted, (*row)->name)) {
            add_row(rows, *row, "", false);
        }
    }
    return rows;
}

Blueprint form_subject_of_kind(const Moment *moment, Kind kind)
{
    const World *world = moment_world(moment);
    const State *state = moment->state;
    Blueprint blueprint = blueprint_default(kind);
    blueprint.profile = g_array_index(world->profiles, Profile, world->default_profiles[kind]);
    for (size_t i = 0; i < state->count; i++) {
        if (world_profile(world, &state->agents[i])->kind == kind) {
            blueprint = world_blueprint(world, &state->agents[i]);
            break;
        }
    }
    blueprint.placement.count = edit_count(world, state, kind);
    return blueprint;
}

Blueprint form_subject(Form *form, const Session *session)
{
    if (form->most < 0) {
        const World *start = session->start->world;
        int at_start = edit_count(start, world_start(start), form->kind);
        form->most =
            change_can_count(session, form->kind) ? MAX(4 * at_start, LEAST_COUNT_SLIDER) : 0;
    }
    const Agent *agent = form->scope == SCOPE_SELECTION ? session_selected_agent(session) : NULL;
    return agent != NULL ? world_blueprint(session_world(session), agent)
                         : form_subject_of_kind(session_moment(session), form->kind);
}

static bool suits(const Form *form, const World *world, const Attribute *attribute,
                  const Profile *profile, Range slider)
{
    static const char *const place[] = {"x", "y", NULL};
    bool has_slider = attribute->slider.max > attribute->slider.min;
    if (attribute->kinds == 0) {
        return form->scope != SCOPE_SELECTION && (!has_slider || slider.max > slider.min);
    }
    if (is_count(attribute)) {
        return form->scope == SCOPE_KIND && form->most > 0;
    }
    bool placing = attribute->offset >= offsetof(Blueprint, placement);
    bool is_state = attribute_is_state(attribute);
    if (placing || (is_state && form->scope != SCOPE_SELECTION)) {
        return false;
    }
    bool picks = attribute->type == TYPE_SWITCH || attribute->type == TYPE_CHOICE;
    return slider.max > slider.min ||
           (picks && !is_state && !edit_is_idle(world, attribute, profile)) ||
           g_strv_contains(place, attribute->name);
}

bool form_shows(const Form *form, const Session *session, const Attribute *attribute,
                const Blueprint *subject, Range *slider)
{
    const World *world = session_world(session);
    *slider = is_count(attribute)
                  ? (Range){0, form->most}
                  : edit_slider(world, attribute, attribute->kinds == 0 ? NULL : &subject->profile);
    return suits(form, world, attribute, &subject->profile, *slider);
}

Mask form_kinds(const Form *form, const Session *session)
{
    const State *state = session_state(session);
    Mask present = BIT(form->kind);
    for (size_t i = 0; i < state->count; i++) {
        present |= BIT(world_profile(session_world(session), &state->agents[i])->kind);
    }
    return present;
}

char *form_selection_name(const Form *form, const Session *session)
{
    return session->selection->len > 1
               ? g_strdup_printf("%u agents", session->selection->len)
               : g_strdup_printf("%s %d", kind_row(form->kind)->name, form->selected);
}

void form_follow(Form *form, const Session *session, Mask news, bool adding)
{
    const Agent *agent = session_selected_agent(session);
    if ((news & BIT(NEWS_OPENED)) != 0) {
        form->kind = commonest_mover(session_world(session), session_state(session));
        form->scope = SCOPE_KIND;
        form->selected = NO_AGENT;
        form->most = -1;
    }
    /* Ids shift as the file is edited, and that must not take the pane from under the user. */
    bool newly = agent != NULL && agent->id != form->selected && (news & BIT(NEWS_FILE)) == 0;
    bool added = agent != NULL && adding && agent->id != form->selected;
    if (newly || added) {
        form->scope = SCOPE_SELECTION;
    } else if (agent == NULL && form->scope == SCOPE_SELECTION) {
        form->scope = SCOPE_KIND;
    }
    if (form->scope == SCOPE_SELECTION) {
        form->kind = world_profile(session_world(session), agent)->kind;
    }
    form->selected = agent != NULL ? agent->id : NO_AGENT;
}
