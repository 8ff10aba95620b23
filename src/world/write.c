#include "world/write.h"

#include "base/number.h"
#include "world/scent.h"

#include <string.h>

/* Writes a log to `stream` a piece at a time, or with no stream keeps a whole world in `text`. */
struct Log {
    const World *world;
    GString *text;
    GPtrArray *rows[KIND_COUNT];  /* each Attribute to write: first the state, then the profile */
    guint state_rows[KIND_COUNT]; /* how many of them are of the state */
    Blueprint defaults[KIND_COUNT];
    FILE *stream;
    Settings settings; /* as they were written */
    State *last;       /* NULL before the first state */
};

static Log *log_new(FILE *stream, const World *world)
{
    Log *log = g_new(Log, 1);
    *log = (Log){world, g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"),
                 .stream = stream, .settings = world->settings};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        log->defaults[kind] = blueprint_default(kind);
        log->rows[kind] = g_ptr_array_new();
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (attribute_belongs(*row, BIT(kind)) &&
                (*row)->offset < offsetof(Blueprint, placement) &&
                strcmp((*row)->name, "id") != 0) {
                int at = attribute_is_state(*row) ? (int)log->state_rows[kind]++ : -1;
                g_ptr_array_insert(log->rows[kind], at, (void *)*row);
            }
        }
    }
    return log;
}

/* Frees all but the text, which it returns. */
static char *log_finish(Log *log)
{
    char *text = g_string_free(g_string_append(log->text, "</world>\n"), FALSE);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_ptr_array_unref(log->rows[kind]);
    }
    state_free(log->last);
    g_free(log);
    return text;
}

static void put_value(GString *text, const char *name, const char *value)
{
    g_string_append_c(text, ' ');
    g_string_append(text, name);
    g_string_append(text, "=\"");
    for (const char *at = value; *at != '\0'; at++) {
        /* With "=" as it is, the text a” b=“c could be taken for two attributes. */
        if (strchr("<>&\"=\n\r\t", *at) != NULL) {
            g_string_append_printf(text, "&#%d;", *at);
        } else if ((unsigned char)*at >= ' ') {
            g_string_append_c(text, *at);
        }
    }
    g_string_append_c(text, '"');
}

static void put_row(GString *text, const Attribute *row, const void *record)
{
    g_autofree char *value = attribute_format(row, record);
    put_value(text, row->name, value);
}

static bool differs(const Attribute *row, const void *a, const void *b)
{
    const void *first = (const char *)a + row->offset;
    const void *second = (const char *)b + row->offset;
    if (row->type == TYPE_TEXT) {
        return strcmp(first, second) != 0;
    }
    if (row->type == TYPE_ANGLE) {
        return *(const double *)first != *(const double *)second; /* degrees are slow to work out */
    }
    return attribute_get(row, a) != attribute_get(row, b);
}

static void put_world(Log *log)
{
    Settings plain = {0};
    attributes_set_fallbacks(0, &plain);
    plain.space.width = plain.space.height = 0; /* so that these are always written */
    g_string_append(log->text, "<world xmlns=\"http://perceptualscience.rutgers.edu/flocking\"");
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, 0) && differs(*row, &log->settings, &plain)) {
            put_row(log->text, *row, &log->settings);
        }
    }
    g_string_append(log->text, ">\n");
}

/* In a log, agents and scent are inside a <state>. */
static const char *indent_of(const Log *log)
{
    return log->stream != NULL ? "    " : "  ";
}

/* A log spells out all that the course's engine reads, so its own defaults never matter. */
static void put_agent(Log *log, const Agent *agent, bool with_id)
{
    Blueprint blueprint = world_blueprint(log->world, agent);
    Kind kind = blueprint.profile.kind;
    g_string_append_printf(log->text, "%s<%s", indent_of(log), kind_row(kind)->name);
    if (with_id) {
        put_value(log->text, "id", number_text(agent->id).text);
    }
    for (guint i = 0; i < log->rows[kind]->len; i++) {
        const Attribute *row = log->rows[kind]->pdata[i];
        if (row->offset == offsetof(Blueprint, agent.x) ||
            row->offset == offsetof(Blueprint, agent.y) ||
            (log->stream != NULL && row->original && kind_row(kind)->original) ||
            differs(row, &blueprint, &log->defaults[kind])) {
            put_row(log->text, row, &blueprint);
        }
    }
    g_string_append(log->text, "/>\n");
}

/* Agents that are added as a world runs are made from its defaults. Returns how many it wrote. */
static int put_defaults(Log *log, Mask kinds)
{
    const World *world = log->world;
    int written = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Blueprint own = log->defaults[kind];
        own.profile = g_array_index(world->profiles, Profile, world->default_profiles[kind]);
        g_autoptr(GString) changes = g_string_new(NULL);
        for (guint i = 0; (kinds & BIT(kind)) && i < log->rows[kind]->len; i++) {
            const Attribute *row = log->rows[kind]->pdata[i];
            if (differs(row, &own, &log->defaults[kind])) {
                put_row(changes, row, &own);
            }
        }
        if (changes->len > 0) {
            g_string_append_printf(log->text, "%s    <%s%s/>\n",
                                   written++ == 0 ? "  <defaults>\n" : "", kind_row(kind)->name,
                                   changes->str);
            log->defaults[kind] = own;
        }
    }
    g_string_append(log->text, written > 0 ? "  </defaults>\n" : "");
    return written;
}

static void put_dab(Log *log, const Settings *settings, Dab dab)
{
    Lay lay = scent_lay_of(settings, dab);
    char amount[G_ASCII_DTOSTR_BUF_SIZE]; /* nine digits give a float back exactly */
    g_string_append_printf(log->text, "%s<lay scent=\"%d\" x=\"%s\" y=\"%s\" amount=\"%s\"/>\n",
                           indent_of(log), lay.scent, number_text(lay.x).text,
                           number_text(lay.y).text,
                           g_ascii_formatd(amount, sizeof amount, "%.9g", lay.amount));
}

/* Every cell that holds any scent. */
static void put_ground(Log *log, const ScentMap *map)
{
    const Settings *settings = &log->world->settings;
    for (uint32_t cell = 0; scent_map_fits(settings, map) && cell < scent_map_cells(map); cell++) {
        if (map->amounts[cell] != 0) {
            put_dab(log, settings, (Dab){cell, map->amounts[cell]});
        }
    }
}

static void put_comment(GString *text, const char *comment)
{
    g_autofree char *valid = g_utf8_make_valid(comment, -1);
    g_string_append(text, "<!-- ");
    for (const char *at = valid; *at != '\0'; at++) {
        if ((unsigned char)*at >= ' ' || *at == '\n') {
            g_string_append_c(text, *at);
        }
        /* XML forbids two hyphens in a row. */
        if (at[0] == '-' && at[1] == '-') {
            g_string_append(text, " ");
        }
    }
    g_string_append(text, " -->\n");
}

char *world_to_xml(const World *world, const State *state, const char *comment)
{
    Log *log = log_new(NULL, world);
    if (comment != NULL) {
        put_comment(log->text, comment);
    }
    log->settings.runnable |= world->is_log;
    put_world(log);
    int32_t counter = 1 + put_defaults(log, MASK_ALL);
    for (const Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
        if (!agent->dead) {
            put_agent(log, agent, agent->id != counter++);
        }
    }
    put_ground(log, state->scent);
    return log_finish(log);
}

static void flush_text(Log *log)
{
    fwrite(log->text->str, 1, log->text->len, log->stream);
    g_string_truncate(log->text, 0);
}

Log *log_begin(FILE *stream, const World *world)
{
    Log *log = log_new(stream, world);
    log->settings.runnable = false;
    log->settings.logfile[0] = '\0';
    put_world(log);
    if (world->settings.options.regrow > 0 || world->settings.options.click != CLICK_SELECT) {
        put_defaults(log, BIT(KIND_ROCK) | BIT(KIND_LIGHT));
    }
    flush_text(log);
    return log;
}

static void put_update(Log *log, const Agent *agent, const Agent *before)
{
    /* A state attribute reads nothing of a Blueprint but its agent. */
    Blueprint now;
    Blueprint then;
    now.agent = *agent;
    then.agent = *before;
    g_string_append(log->text, "    <update");
    put_value(log->text, "id", number_text(agent->id).text);
    Kind kind = world_profile(log->world, agent)->kind;
    for (guint i = 0; i < log->state_rows[kind]; i++) {
        const Attribute *row = log->rows[kind]->pdata[i];
        if (row->original || differs(row, &now, &then)) {
            put_row(log->text, row, &now);
        }
    }
    g_string_append(log->text, "/>\n");
}

static void put_kill(GString *text, const Agent *agent)
{
    g_string_append_printf(text, "  <kill id=\"%d\"/>\n", agent->id);
}

/* States keep their order, so an agent that is not the next one of `state` has left it. */
static void put_removals(Log *log, const State *state)
{
    size_t next = 0;
    for (size_t i = 0; i < log->last->count; i++) {
        Agent *before = &log->last->agents[i];
        if (before->dead) {
            continue;
        }
        if (next < state->count && state->agents[next].id == before->id) {
            next++;
        } else {
            put_kill(log->text, before);
            before->dead = true;
        }
    }
    state_remove_dead(log->last);
}

/* What was laid is enough, if playing that back gives this state's ground. It does not at the start
 * of a log, or after the run was edited. */
static void put_scent(Log *log, const State *state, bool is_first)
{
    State played = {.scent = g_steal_pointer(&log->last->scent), .laid = state->laid};
    scent_advance(&log->settings, &played);
    size_t bytes = scent_map_bytes(state->scent);
    if (!is_first && scent_map_bytes(played.scent) == bytes &&
        (bytes == 0 || memcmp(played.scent, state->scent, bytes) == 0)) {
        for (guint i = 0; state->laid != NULL && i < state->laid->len; i++) {
            put_dab(log, &log->settings, g_array_index(state->laid, Dab, i));
        }
    } else {
        g_string_append(log->text, is_first ? "" : "    <wipe/>\n");
        put_ground(log, state->scent);
    }
    g_free(played.scent);
}

void log_state(Log *log, const State *state)
{
    bool is_first = log->last == NULL;
    if (is_first) {
        log->last = state_new();
    }
    put_removals(log, state);
    g_string_append_printf(log->text, "  <state step=\"%d\">\n", state->step);
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (i < log->last->count && log->last->agents[i].profile == agent->profile) {
            put_update(log, agent, &log->last->agents[i]);
        } else {
            put_agent(log, agent, true);
        }
        if (log->text->len > BUFSIZ) {
            flush_text(log);
        }
    }
    put_scent(log, state, is_first);
    g_string_append_printf(log->text, "  </state>\n  <wait time=\"%s\"/>\n",
                           number_text(log->world->settings.time).text);
    for (size_t i = 0; i < state->count; i++) {
        if (state->agents[i].dead) {
            put_kill(log->text, &state->agents[i]);
        }
    }
    flush_text(log);
    state_assign(log->last, state);
}

void log_end(Log *log)
{
    FILE *stream = log->stream;
    g_autofree char *rest = log_finish(log);
    fputs(rest, stream);
}
