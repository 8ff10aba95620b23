#include "world/write.h"

#include "base/number.h"
#include "world/scent.h"

#include <string.h>

typedef struct {
    const World *world;
    GString *text;
    GPtrArray *profile_rows[KIND_COUNT]; /* each Attribute of the kind that never changes */
    GPtrArray *state_rows[KIND_COUNT];   /* and each that can */
    Blueprint defaults[KIND_COUNT];
} WorldWriter;

struct Log {
    WorldWriter writer;
    FILE *stream;
    Settings settings; /* as they were written */
    State *last;       /* NULL before the first state */
};

static bool is_placement(const Attribute *row)
{
    return row->offset >= offsetof(Blueprint, placement) &&
           row->offset < offsetof(Blueprint, placement) + sizeof(Placement);
}

static void writer_init(WorldWriter *writer, const World *world)
{
    writer->world = world;
    writer->text = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        writer->defaults[kind] = blueprint_default(kind);
        writer->profile_rows[kind] = g_ptr_array_new();
        writer->state_rows[kind] = g_ptr_array_new();
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (!attribute_belongs(*row, BIT(kind)) || is_placement(*row) ||
                strcmp((*row)->name, "id") == 0) {
                continue;
            }
            GPtrArray **rows = attribute_is_state(*row) ? writer->state_rows : writer->profile_rows;
            g_ptr_array_add(rows[kind], (void *)*row);
        }
    }
}

/* Returns the text. */
static char *writer_finish(WorldWriter *writer)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_ptr_array_unref(writer->profile_rows[kind]);
        g_ptr_array_unref(writer->state_rows[kind]);
    }
    return g_string_free(writer->text, FALSE);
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
    if (row->type == TYPE_TEXT) {
        return strcmp((const char *)a + row->offset, (const char *)b + row->offset) != 0;
    }
    if (row->type == TYPE_ANGLE) {
        return *(const double *)(const void *)((const char *)a + row->offset) !=
               *(const double *)(const void *)((const char *)b + row->offset);
    }
    return attribute_get(row, a) != attribute_get(row, b);
}

static void put_world(WorldWriter *writer, const Settings *settings)
{
    g_autoptr(World) plain = world_new("");
    g_string_append(writer->text, "<world xmlns=\"http://perceptualscience.rutgers.edu/flocking\"");
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, 0) && ((*row)->offset == offsetof(Settings, space.width) ||
                                           (*row)->offset == offsetof(Settings, space.height) ||
                                           differs(*row, settings, &plain->settings))) {
            put_row(writer->text, *row, settings);
        }
    }
    g_string_append(writer->text, ">\n");
}

static bool is_place(const Attribute *row)
{
    return row->offset == offsetof(Blueprint, agent.x) ||
           row->offset == offsetof(Blueprint, agent.y);
}

/* A log spells out all that the course's engine reads, so its own defaults never matter. */
static void put_agent(WorldWriter *writer, const Agent *agent, bool with_id, bool in_log)
{
    Blueprint blueprint = world_blueprint(writer->world, agent);
    Kind kind = blueprint.profile.kind;
    g_string_append(writer->text, in_log ? "    <" : "  <");
    g_string_append(writer->text, kind_row(kind)->name);
    if (with_id) {
        put_value(writer->text, "id", number_text(agent->id).text);
    }
    const GPtrArray *parts[] = {writer->state_rows[kind], writer->profile_rows[kind]};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        for (guint i = 0; i < parts[part]->len; i++) {
            const Attribute *row = parts[part]->pdata[i];
            if (is_place(row) || (in_log && row->original && kind_row(kind)->original) ||
                differs(row, &blueprint, &writer->defaults[kind])) {
                put_row(writer->text, row, &blueprint);
            }
        }
    }
    g_string_append(writer->text, "/>\n");
}

/* Agents that are added as a world runs are made from its defaults. Returns how many it wrote. */
static int put_defaults(WorldWriter *writer, Mask kinds)
{
    const World *world = writer->world;
    int written = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Blueprint own = writer->defaults[kind];
        own.profile = g_array_index(world->profiles, Profile, world->default_profiles[kind]);
        g_autoptr(GString) changes = g_string_new(NULL);
        for (guint i = 0; (kinds & BIT(kind)) && i < writer->profile_rows[kind]->len; i++) {
            const Attribute *row = writer->profile_rows[kind]->pdata[i];
            if (differs(row, &own, &writer->defaults[kind])) {
                put_row(changes, row, &own);
            }
        }
        if (changes->len > 0) {
            g_string_append_printf(writer->text, "%s    <%s%s/>\n",
                                   written++ == 0 ? "  <defaults>\n" : "", kind_row(kind)->name,
                                   changes->str);
            writer->defaults[kind] = own;
        }
    }
    g_string_append(writer->text, written > 0 ? "  </defaults>\n" : "");
    return written;
}

static void put_dab(GString *text, const Settings *settings, Dab dab, const char *indent)
{
    Lay lay = scent_lay_of(settings, dab);
    char amount[G_ASCII_DTOSTR_BUF_SIZE]; /* nine digits give a float back exactly */
    g_string_append_printf(text, "%s<lay scent=\"%d\" x=\"%s\" y=\"%s\" amount=\"%s\"/>\n", indent,
                           lay.scent, number_text(lay.x).text, number_text(lay.y).text,
                           g_ascii_formatd(amount, sizeof amount, "%.9g", lay.amount));
}

/* Every cell that holds any scent. */
static void put_ground(WorldWriter *writer, const ScentMap *map, const char *indent)
{
    const Settings *settings = &writer->world->settings;
    for (uint32_t cell = 0; scent_map_fits(settings, map) && cell < scent_map_cells(map); cell++) {
        if (map->amounts[cell] != 0) {
            put_dab(writer->text, settings, (Dab){cell, map->amounts[cell]}, indent);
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
    WorldWriter writer;
    writer_init(&writer, world);
    if (comment != NULL) {
        put_comment(writer.text, comment);
    }
    Settings settings = world->settings;
    settings.runnable |= world->is_log;
    put_world(&writer, &settings);
    int32_t counter = 1 + put_defaults(&writer, MASK_ALL);
    for (const Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
        if (!agent->dead) {
            put_agent(&writer, agent, agent->id != counter++, false);
        }
    }
    put_ground(&writer, state->scent, "  ");
    g_string_append(writer.text, "</world>\n");
    return writer_finish(&writer);
}

static void flush_text(Log *log)
{
    GString *text = log->writer.text;
    fwrite(text->str, 1, text->len, log->stream);
    g_string_truncate(text, 0);
}

Log *log_begin(FILE *stream, const World *world)
{
    Log *log = g_new0(Log, 1);
    log->stream = stream;
    writer_init(&log->writer, world);
    Settings settings = world->settings;
    settings.runnable = false;
    settings.logfile[0] = '\0';
    log->settings = settings;
    put_world(&log->writer, &settings);
    if (settings.options.regrow > 0 || settings.options.click != CLICK_SELECT) {
        put_defaults(&log->writer, BIT(KIND_ROCK) | BIT(KIND_LIGHT));
    }
    flush_text(log);
    return log;
}

static void put_update(WorldWriter *writer, const Agent *agent, const Agent *before)
{
    /* A state attribute reads nothing of a Blueprint but its agent. */
    Blueprint now;
    Blueprint then;
    now.agent = *agent;
    then.agent = *before;
    g_string_append(writer->text, "    <update");
    put_value(writer->text, "id", number_text(agent->id).text);
    const GPtrArray *rows = writer->state_rows[world_profile(writer->world, agent)->kind];
    for (guint i = 0; i < rows->len; i++) {
        const Attribute *row = rows->pdata[i];
        if (row->original || differs(row, &now, &then)) {
            put_row(writer->text, row, &now);
        }
    }
    g_string_append(writer->text, "/>\n");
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
            put_kill(log->writer.text, before);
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
            put_dab(log->writer.text, &log->settings, g_array_index(state->laid, Dab, i), "    ");
        }
    } else {
        g_string_append(log->writer.text, is_first ? "" : "    <wipe/>\n");
        put_ground(&log->writer, state->scent, "    ");
    }
    g_free(played.scent);
}

void log_state(Log *log, const State *state)
{
    WorldWriter *writer = &log->writer;
    bool is_first = log->last == NULL;
    if (is_first) {
        log->last = state_new();
    }
    put_removals(log, state);
    g_string_append_printf(writer->text, "  <state step=\"%d\">\n", state->step);
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (i < log->last->count && log->last->agents[i].profile == agent->profile) {
            put_update(writer, agent, &log->last->agents[i]);
        } else {
            put_agent(writer, agent, true, true);
        }
        if (writer->text->len > BUFSIZ) {
            flush_text(log);
        }
    }
    put_scent(log, state, is_first);
    g_string_append_printf(writer->text, "  </state>\n  <wait time=\"%s\"/>\n",
                           number_text(writer->world->settings.time).text);
    for (size_t i = 0; i < state->count; i++) {
        if (state->agents[i].dead) {
            put_kill(writer->text, &state->agents[i]);
        }
    }
    flush_text(log);
    state_assign(log->last, state);
}

void log_end(Log *log)
{
    fputs("</world>\n", log->stream);
    g_free(writer_finish(&log->writer));
    g_clear_pointer(&log->last, state_free);
    g_free(log);
}
