/* What the page shows beside the picture, as the values that shared/protocol.ts describes. */
#include "session/charts.h"
#include "session/explanation.h"
#include "session/slide.h"
#include "sim/feel.h"
#include "web/engine/world/page.h"

enum { TIMELINE_CELLS = 100, ICON = 22, SWATCH_WIDTH = 30, SWATCH_HEIGHT = 14, ICON_RATIO = 2 };

enum { MOST_SEEN = 100 };

static char *problems_of(const Session *session)
{
    GString *text = g_string_new(session->world_problem);
    const GPtrArray *warnings = session->start->world->warnings;
    for (guint i = 0; session->world_problem == NULL && i < warnings->len; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (const char *)warnings->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

void send_actions(void)
{
    js_open_list("rows");
    for (guint i = 0; i < page.actions->len; i++) {
        const Action *row = page.actions->pdata[i];
        js_open_object(NULL);
        js_text("name", row->name);
        js_text("keys", row->keys);
        js_text("title", row->title);
        js_close();
    }
    js_send("actions");
}

void send_status(void)
{
    const Session *session = page.session;
    const State *state = session_state(session);
    g_autofree char *hash = session->playing ? NULL
                                             : g_strdup_printf("%016" G_GINT64_MODIFIER "x",
                                                               (guint64)state_hash(state));
    js_number("step", state->step);
    js_number("frame", session->cursor);
    js_number("extent", session_extent(session));
    js_flag("playing", session->playing);
    js_text("hash", hash);
    js_number("selected", session_selected(session));
    js_flag("isBroken", session->world_problem != NULL);
    js_flag("lacksCode", page_lacks_code());
    js_take_text("hint", hint_for(page.stage));
    js_take_text("problems", problems_of(session));
    js_text("fault", session_moment(session)->fault);
    g_autofree char *stillness =
        g_strdup_printf("No %s moves, because deliberate() asks for a speed of 0.",
                        kind_row(page.assignment->declared.steered)->name);
    js_text("stillness", moment_is_idle(session_moment(session)) ? stillness : NULL);
    js_number("heard", page_heard());
    int charts = 0;
    for (int i = 0; i < CHART_COUNT; i++) {
        charts += chart_lines(session, i) > 0;
    }
    js_number("charts", charts);
    js_number("speed", session->speed);
    js_flag("arrowsTurn", slide_arrows_turn(page.stage));
    js_text("adds", page.stage->tool == TOOL_ADD ? kind_row(page.stage->tool_kind)->name : NULL);
    js_open_object("actions");
    for (guint i = 0; i < page.actions->len; i++) {
        const Action *row = page.actions->pdata[i];
        if (row->is_possible != NULL && !row->is_possible(page.stage)) {
            js_text(row->name, "impossible");
        } else if (row->is_on != NULL) {
            js_text(row->name, row->is_on(page.stage, row->argument) ? "on" : "off");
        }
    }
    js_send("status");
}

/* Whether an edit or older code had a part in the steps up to the one on screen. */
static bool is_mixed(const Session *session)
{
    const History *history = session_history(session);
    unsigned serial = session_moment(session)->brain_serial;
    for (size_t frame = history->first + 1;
         frame <= session->cursor && frame < history_end(history); frame++) {
        const Record *record = history_at(history, frame);
        if ((record->marks & BIT(MARK_EDIT)) != 0 ||
            (record->made_by != MADE_BY_ENGINE && serial != 0 && record->made_by != serial)) {
            return true;
        }
    }
    return false;
}

void send_timeline(void)
{
    static const char *const names[MARK_COUNT] = {
        [MARK_COLLISION] = "collision", [MARK_MEAL] = "meal",   [MARK_DEATH] = "death",
        [MARK_EDIT] = "edit",           [MARK_FAULT] = "fault",
    };
    const History *history = session_history(page.session);
    size_t extent = session_extent(page.session);
    Mask cells[TIMELINE_CELLS + 1] = {0};
    for (size_t frame = history->first; frame < history_end(history) && frame <= extent; frame++) {
        cells[(size_t)round((double)frame * TIMELINE_CELLS / extent)] |=
            history_at(history, frame)->marks;
    }
    js_flag("isMixed", is_mixed(page.session));
    js_open_list("marks");
    for (size_t cell = 0; cell <= TIMELINE_CELLS; cell++) {
        if (cells[cell] != 0) {
            js_open_object(NULL);
            js_number("part", (double)cell / TIMELINE_CELLS);
            js_text("kind", names[g_bit_nth_msf(cells[cell], -1)]);
            js_close();
        }
    }
    js_send("timeline");
}

static int by_index(const void *a, const void *b)
{
    return (int)((const SeenLine *)a)->index - (int)((const SeenLine *)b)->index;
}

/* The array as the code sees it, and then who each one is. */
static void put_percepts(GArray *seen)
{
    js_open_list("seenColumns");
    js_text(NULL, "i");
    for (Sense sense = 0; sense < SENSE_OWN_SPEED; sense++) {
        js_text(NULL, sense_field(sense)->name);
    }
    js_text(NULL, "towards");
    js_text(NULL, "along");
    js_text(NULL, "who");
    js_text(NULL, "in range of");
    js_close();
    g_array_sort(seen, by_index);
    js_open_list("seen");
    for (guint i = 0; i < seen->len; i++) {
        const SeenLine *line = &g_array_index(seen, SeenLine, i);
        const Percept *percept = &line->percept;
        js_open_list(NULL);
        js_take_text(NULL, g_strdup_printf("%u", line->index));
        for (Sense sense = 0; sense < SENSE_OWN_SPEED; sense++) {
            js_take_text(NULL,
                         brain_field_text(sense_field(sense), sense_get(sense, NULL, percept)));
        }
        js_take_text(NULL,
                     g_strdup_printf("{%.3f, %.3f}", percept->towards.fx, percept->towards.fy));
        js_take_text(NULL, g_strdup_printf("{%.3f, %.3f}", percept->along.fx, percept->along.fy));
        js_text(NULL, line->cells[0]);
        js_text(NULL, line->cells[SEEN_CELLS - 1]);
        js_close();
    }
    js_close();
}

static char *fields_of_self(const Agent *agent)
{
    GString *text = g_string_new(NULL);
    const World *world = session_world(page.session);
    if (agent != NULL && world_profile(world, agent)->kind == page.assignment->declared.steered) {
        Flocker self = flocker_of(world, session_state(page.session), agent);
        for (Sense sense = SENSE_OWN_SPEED; sense < SENSE_COUNT; sense++) {
            double value = sense_get(sense, &self, NULL);
            g_autofree char *words = brain_field_text(sense_field(sense), value);
            if (sense < SENSE_OWN_SIGNAL || value != 0) {
                g_string_append_printf(text, "self->%s = %s; ", sense_field(sense)->name, words);
            }
        }
    }
    return g_string_free(text, FALSE);
}

void send_why(void)
{
    g_auto(Explanation) why = explanation_make(page.session, MOST_SEEN);
    js_text("heading", why.heading);
    js_text("facts", why.facts);
    js_text("outcome", why.outcome);
    js_text("memory", why.memory);
    js_flag("hasDiagram", why.has_arrows);
    js_open_list("forces");
    for (guint i = 0; i < why.forces->len; i++) {
        const ForceLine *line = &g_array_index(why.forces, ForceLine, i);
        js_open_object(NULL);
        js_number("role", line->role);
        js_text("action", role_action(line->role));
        js_flag("shown", (page.stage->options.hidden_roles & BIT(line->role)) == 0);
        js_texts("cells", line->cells, FORCE_CELLS);
        js_close();
    }
    js_close();
    js_text("seenHeading", why.seen_heading);
    put_percepts(why.seen);
    js_take_text("own", fields_of_self(why.agent));
    js_send("why");
}

static void put_number(const Attribute *attribute, const void *record, Range slider)
{
    FieldNumber number = field_number(attribute, record, slider);
    js_text("type", "number");
    js_text("value", number.text);
    if (number.notch > 0) {
        js_open_object("slider");
        js_number("min", floor(number.slider.min / number.notch + 0.5) / round(1 / number.notch));
        js_number("max", number.slider.max);
        js_number("step", 1 / round(1 / number.notch));
        js_close();
    }
}

static void put_control(const FormRow *row, const void *record, Range slider)
{
    const Attribute *attribute = row->attribute;
    AttributeType type = attribute->type;
    g_autofree char *help = field_help(attribute);
    js_open_object(NULL);
    js_text("name", attribute->name);
    js_text("label", field_label(attribute));
    js_flag("isMain", row->is_main);
    js_text("gloss", field_gloss(attribute) != NULL ? field_gloss(attribute) : "");
    js_text("help", help != NULL ? help : "");
    if (type == TYPE_SWITCH || type == TYPE_CHOICE || type == TYPE_TEXT) {
        js_text("type", type == TYPE_SWITCH ? "switch" : type == TYPE_CHOICE ? "choice" : "text");
        js_take_text("value", attribute_format(attribute, record));
    } else {
        put_number(attribute, record, slider);
    }
    if (type == TYPE_CHOICE) {
        js_texts("choices", attribute->choices, g_strv_length((char **)attribute->choices));
    }
    js_close();
}

/* Takes the label. */
static void put_scope(const char *name, char *label)
{
    js_open_object(NULL);
    js_text("name", name);
    js_take_text("label", label);
    js_close();
}

static void put_scopes(const Form *form, const Session *session)
{
    const Agent *agent = session_selected_agent(session);
    if (agent != NULL) {
        Form its = {.kind = world_profile(session_world(session), agent)->kind,
                    .selected = agent->id};
        put_scope("selection", form_selection_name(&its, session));
    }
    Mask kinds = form_kinds(form, session);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if ((kinds & BIT(kind)) != 0) {
            put_scope(kind_row(kind)->name, g_strconcat("every ", kind_row(kind)->name, NULL));
        }
    }
    put_scope("world", g_strdup("the world"));
}

void send_controls(void)
{
    Form *form = &page.form;
    const Session *session = page.session;
    const void *settings = &session_world(session)->settings;
    Blueprint subject = form_subject(form, session);
    g_autoptr(GArray) rows = form_rows(form);
    js_text("scope", form->scope == SCOPE_KIND    ? kind_row(form->kind)->name
                     : form->scope == SCOPE_WORLD ? "world"
                                                  : "selection");
    js_open_list("scopes");
    if (session->document != NULL) {
        put_scopes(form, session);
    }
    js_close();
    js_open_list("rows");
    for (guint i = 0; session->document != NULL && i < rows->len; i++) {
        const FormRow *row = &g_array_index(rows, FormRow, i);
        Range slider;
        if (form_shows(form, session, row->attribute, &subject, &slider)) {
            put_control(row, row->attribute->kinds == 0 ? settings : &subject, slider);
        }
    }
    js_send("controls");
}

/* A slide's words and sliders, for those who cannot see the picture. */
void send_slide(void)
{
    const Session *session = page.session;
    const WorldLook *look = &session->start->world->settings.look;
    Slide slide = slide_lay_out(page.stage, page.stage->width, page.stage->height);
    g_autofree char *title = slide_title(session);
    js_texts("words", (const char *[]){title, look->caption, look->suggestion}, 3);
    js_open_list("sliders");
    for (size_t i = 0; i < slide.sliders.count; i++) {
        SliderReading reading = slider_read(&slide.sliders.each[i], &session->sides[0]);
        Box row = slide.rows[i];
        js_open_object(NULL);
        js_text("label", reading.label);
        js_text("text", reading.text);
        js_number("value", reading.value);
        js_number("min", reading.range.min);
        js_number("max", reading.range.max);
        js_number("left", row.left);
        js_number("top", row.top);
        js_number("width", row.right - row.left);
        js_number("height", row.bottom - row.top);
        js_close();
    }
    js_send("slide");
}

static void paint_kind(Pen *pen, double width, double height, const void *kind)
{
    draw_kind_icon(pen, *(const Kind *)kind, page.stage->options.dark, width, height);
}

static void paint_role(Pen *pen, double width, double height, const void *role)
{
    draw_role_swatch(pen, *(const Role *)role, page.stage->options.dark, width, height);
}

void send_icons(void)
{
    js_open_list("kinds");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        js_open_object(NULL);
        js_text("name", kind_row(kind)->name);
        js_text("help", kind_row(kind)->help);
        js_flag("steered", kind == declared_in_use()->steered);
        canvas_put_picture("picture", (CanvasSize){ICON, ICON, ICON_RATIO}, paint_kind, &kind);
        js_close();
    }
    js_close();
    js_open_list("roles");
    for (Role role = 0; role < ROLE_COUNT; role++) {
        canvas_put_picture(NULL, (CanvasSize){SWATCH_WIDTH, SWATCH_HEIGHT, ICON_RATIO}, paint_role,
                           &role);
    }
    js_send("icons");
}
