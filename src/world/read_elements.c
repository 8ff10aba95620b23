/* What each element of a world or a log does. */
#include "base/number.h"
#include "world/check.h"
#include "world/placement.h"
#include "world/reader.h"
#include "world/scent.h"

#include <string.h>

/* Each of these is read into a lone int. */
static const Attribute step_attribute[] = {{"step", .type = TYPE_INTEGER, .range = {0, 1e9}}, {0}};
static const Attribute id_attribute[] = {{"id", .type = TYPE_INTEGER, .range = {0, 1e9}}, {0}};

/* Call when the agents of the state have changed places. */
static void forget_places(Reader *reader)
{
    g_hash_table_remove_all(reader->places);
    reader->indexed = 0;
}

static Agent *find_agent(Reader *reader, int32_t id)
{
    State *state = reader->state;
    if (reader->cursor < state->count && state->agents[reader->cursor].id == id) {
        return &state->agents[reader->cursor++];
    }
    for (; reader->indexed < state->count; reader->indexed++) {
        g_hash_table_insert(reader->places, GINT_TO_POINTER(state->agents[reader->indexed].id),
                            GSIZE_TO_POINTER(reader->indexed + 1));
    }
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->places, GINT_TO_POINTER(id)));
    if (place == 0) {
        return NULL;
    }
    reader->cursor = place;
    return &state->agents[place - 1];
}

static bool claim_id(Reader *reader, const XmlElement *element, int id)
{
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(reader->seen, GINT_TO_POINTER(id)));
    if (earlier != 0) {
        return reader_fail(reader, element->line,
                           "<%s> has id %d, and so has the agent on line %d; give one of them "
                           "another id (an agent without one is numbered by its place in the file)",
                           element->name, id, earlier);
    }
    g_hash_table_insert(reader->seen, GINT_TO_POINTER(id), GINT_TO_POINTER(element->line));
    return true;
}

/* A birth, or the whole of an agent said again. */
static bool add_to_log(Reader *reader, const XmlElement *element, Blueprint *blueprint)
{
    if (element_attribute(element, "count") != NULL) {
        return reader_fail(reader, element->line, "<%s> can have a count only in the first state",
                           element->name);
    }
    if (!claim_id(reader, element, blueprint->agent.id)) {
        return false;
    }
    Agent *agent = find_agent(reader, blueprint->agent.id);
    if (agent != NULL) {
        Kind kind = world_profile(reader->world, agent)->kind;
        if (kind != blueprint->profile.kind || element_attribute(element, "id") == NULL) {
            return reader_fail(reader, element->line,
                               "<%s> has id %d, which a <%s> of an earlier state has; give it "
                               "another id",
                               element->name, agent->id, kind_row(kind)->name);
        }
    }
    blueprint->agent.profile = world_intern(reader->world, &blueprint->profile);
    if (agent != NULL) {
        *agent = blueprint->agent;
    } else {
        state_add(reader->state, &blueprint->agent);
    }
    return true;
}

/* A place past an edge is most often a slip, or was meant for a larger world. */
static void warn_if_outside(Reader *reader, const XmlElement *element, const Agent *agent)
{
    const Space *space = &reader->world->settings.space;
    const struct {
        const char *name, *measure;
        double value, size;
    } axes[] = {{"x", "wide", agent->x, space->width},
                {"y", "high", agent->y, space->height},
                {"z", "deep", agent->z, space->depth}};
    for (size_t i = 0; i < G_N_ELEMENTS(axes) && space_wraps(space); i++) {
        double value = axes[i].value;
        if (axes[i].size > 0 && (value < 0 || value > axes[i].size)) {
            g_autofree char *subject = g_strconcat("outside ", axes[i].name, NULL);
            reader_warn(
                reader, element->line, subject,
                "<%s> has %s=\"%s\", outside a world that is %s %s, so it starts at %s=\"%s\"",
                element->name, axes[i].name, number_text(value).text,
                number_text(axes[i].size).text, axes[i].measure, axes[i].name,
                number_text(wrap_into(value, axes[i].size)).text);
        }
    }
}

static bool read_agent(Reader *reader, const XmlElement *element, Kind kind)
{
    Origin origin = {element->line, reader->elements++};
    bool is_late = reader->defaults_depth > 0 && (reader->kinds_seen & BIT(kind)) != 0;
    reader->late_defaults[kind] = is_late ? element->line : 0;
    if (reader->defaults_depth > 0) {
        return reader_values(reader, element, BIT(kind), &reader->defaults[kind]);
    }
    Blueprint blueprint = reader->defaults[kind];
    blueprint.agent.id = reader->elements;
    if (!reader_values(reader, element, BIT(kind), &blueprint)) {
        return false;
    }
    reader_apply_sets(reader, BIT(kind), &blueprint);
    reader->kinds_seen |= BIT(kind);
    if (!reader_make_room(reader, element->line, (size_t)MAX(blueprint.placement.count, 1))) {
        return false;
    }
    if (!reader->world->is_log) {
        warn_if_outside(reader, element, &blueprint.agent);
    }
    agent_wrap(&reader->world->settings.space, &blueprint.agent);
    if (reader->settled) {
        return add_to_log(reader, element, &blueprint);
    }
    if (blueprint.placement.count < 0 && !claim_id(reader, element, blueprint.agent.id)) {
        return false;
    }
    placement_add(reader->world, &blueprint, origin);
    return true;
}

bool reader_settle(Reader *reader)
{
    if (reader->settled) {
        return true;
    }
    reader->settled = true;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Blueprint blueprint = reader->defaults[kind];
        reader_apply_sets(reader, BIT(kind), &blueprint);
        reader->world->default_profiles[kind] = world_intern(reader->world, &blueprint.profile);
    }
    forget_places(reader);
    int line = 0;
    return placement_settle(reader->world, &line, &reader->cause) || reader_blame(reader, line);
}

static void begin_frame(Reader *reader)
{
    State *next = state_copy(reader->state);
    state_remove_dead(next);
    state_forget_laid(next);
    g_clear_pointer(&next->scent, g_free);
    if (next->count != reader->state->count) {
        forget_places(reader);
    }
    next->frame++;
    g_hash_table_remove_all(reader->seen);
    g_ptr_array_add(reader->world->frames, next);
    reader->state = next;
}

static bool read_state(Reader *reader, const XmlElement *element)
{
    if (reader->in_state || reader->defaults_depth > 0) {
        return reader_fail(reader, element->line, "<state> belongs directly inside <world>");
    }
    World *world = reader->world;
    int step = world->is_log ? reader->state->step + 1 : 0;
    if (!reader_record(reader, element, step_attribute, &step)) {
        return false;
    }
    /* Agents before the first <state> are step 0. */
    if (world->is_log || (step > 0 && reader->state->count > 0)) {
        if (!reader_settle(reader)) {
            return false;
        }
        if (reader->overrides->start_only) {
            world->is_log = true;
            reader->stopped = true;
            return false;
        }
        reader->recorded += reader->state->count + 1;
        if (!reader_make_room(reader, element->line, 0)) {
            return false;
        }
        begin_frame(reader);
    }
    world->is_log = true;
    reader->state->step = step;
    reader->in_state = true;
    reader->cursor = 0;
    return true;
}

/* Finds the agent that an element names. *agent is NULL, with a warning, if there is none. */
static bool named_agent(Reader *reader, const XmlElement *element, Agent **agent)
{
    const XmlAttribute *given = element_attribute(element, "id");
    int id = 0;
    if (given == NULL) {
        return reader_fail(reader, element->line, "<%s> needs the id of an agent", element->name);
    }
    if (!reader_value(reader, element, given, id_attribute, &id)) {
        return false;
    }
    *agent = find_agent(reader, id);
    if (*agent == NULL) {
        g_autofree char *subject = g_strdup_printf("id %d", id);
        reader_warn(reader, element->line, subject, "<%s> is ignored, as no living agent has id %d",
                    element->name, id);
    }
    return true;
}

static bool read_update(Reader *reader, const XmlElement *element)
{
    Agent *agent = NULL;
    if (!named_agent(reader, element, &agent)) {
        return false;
    }
    if (agent == NULL) {
        return true;
    }
    World *world = reader->world;
    Blueprint blueprint = world_blueprint(world, agent);
    if (!reader_values(reader, element, BIT(blueprint.profile.kind), &blueprint)) {
        return false;
    }
    agent_wrap(&world->settings.space, &blueprint.agent);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm only costs a search */
    if (memcmp(&blueprint.profile, world_profile(world, agent), sizeof(Profile)) != 0) {
        blueprint.agent.profile = world_intern(world, &blueprint.profile);
    }
    *agent = blueprint.agent;
    return true;
}

/* A log has one pace: that of <world>, or else of its first <wait>. */
static bool read_wait(Reader *reader, const XmlElement *element)
{
    Settings *settings = &reader->world->settings;
    const XmlAttribute *time = element_attribute(element, "time");
    reader_warn_of_others(reader, element, "time");
    if (time == NULL || reader->has_time) {
        return true;
    }
    reader->has_time = true;
    Settings paced = *settings;
    if (!attribute_parse_among(attribute_find(0, "time"), &paced, time->value, reader->marks,
                               &reader->cause)) {
        return reader_fail(reader, element->line, "<wait> %s", reader->cause->message);
    }
    reader_apply_sets(reader, 0, &paced);
    settings->time = paced.time;
    return true;
}

static bool read_kill(Reader *reader, const XmlElement *element)
{
    reader_warn_of_others(reader, element, "id");
    Agent *agent = NULL;
    if (!named_agent(reader, element, &agent)) {
        return false;
    }
    if (agent != NULL && !agent->dead) {
        agent->dead = true;
        reader->state->lights_eaten += world_profile(reader->world, agent)->category == LIGHT;
    }
    return true;
}

static bool read_lay(Reader *reader, const XmlElement *element)
{
    const Settings *settings = &reader->world->settings;
    Lay lay = {.x = NAN, .y = NAN, .amount = 1, .to_x = NAN, .to_y = NAN};
    if (!reader_record(reader, element, lay_attributes, &lay)) {
        return false;
    }
    if (!check_settings(settings, &reader->cause)) {
        return reader_blame(reader, reader->world_line);
    }
    if (lay.scent >= scent_count(settings)) {
        return reader_fail(reader, element->line,
                           "<lay> needs scent %d; give <world> one, as in scent-%d=\"trail\"",
                           lay.scent, lay.scent);
    }
    if (isnan(lay.x) || isnan(lay.y)) {
        return reader_fail(reader, element->line, "<lay> needs an x and a y");
    }
    if (reader->state->frame == 0) {
        lay.to_x = isnan(lay.to_x) ? lay.x : lay.to_x;
        lay.to_y = isnan(lay.to_y) ? lay.y : lay.to_y;
        scent_paint(settings, reader->state, &lay);
    } else if (isnan(lay.to_x) && isnan(lay.to_y)) {
        scent_lay(settings, reader->state, &lay);
    } else {
        return reader_fail(reader, element->line,
                           "<lay> can have a to-x and a to-y only in the first state");
    }
    return true;
}

static bool read_wipe(Reader *reader, const XmlElement *element)
{
    reader_warn_of_others(reader, element, "");
    state_forget_laid(reader->state);
    g_clear_pointer(&reader->state->scent, g_free);
    reader->state->wiped = true;
    return true;
}

static const struct {
    const char *name;
    bool (*read)(Reader *reader, const XmlElement *element);
} log_elements[] = {
    {"update", read_update}, {"state", read_state}, {"wait", read_wait},
    {"kill", read_kill},     {"lay", read_lay},     {"wipe", read_wipe},
};

/* The element that an unknown one was probably meant to be, or NULL. */
static const char *element_meant(const char *name)
{
    static const char *const synonyms[][2] = {
        {"boid", "flocker"}, {"agent", "flocker"}, {"prey", "flocker"},
        {"food", "light"},   {"stone", "rock"},    {"wall", "rock"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (g_str_has_prefix(name, synonyms[i][0])) {
            return synonyms[i][1];
        }
    }
    const char *names[KIND_COUNT + G_N_ELEMENTS(log_elements) + 3] = {"defaults", "obstacle"};
    size_t count = 2;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        names[count++] = kind_row(kind)->name;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(log_elements); i++) {
        names[count++] = log_elements[i].name;
    }
    const char *nearest = text_nearest(name, names);
    for (size_t i = 0; nearest == NULL && strlen(name) > 3 && i < count; i++) {
        nearest = strstr(names[i], name) != NULL ? names[i] : NULL; /* <predator> */
    }
    return nearest;
}

static void warn_of_element(Reader *reader, const XmlElement *element)
{
    const char *nearest = element_meant(element->name);
    const Attribute *row = attribute_find(BIT(KIND_FLOCKER), element->name);
    row = row != NULL ? row : attribute_find(0, element->name);
    g_autofree char *advice =
        row != NULL ? g_strdup_printf("; an attribute goes inside a tag, as %s=\"...\"", row->name)
        : nearest != NULL ? g_strdup_printf("; did you mean <%s>?", nearest)
                          : g_strdup(", but not any agents inside it");
    reader_warn(reader, element->line, NULL, "there is no element <%s>, so the tag is ignored%s",
                element->name, advice);
}

static bool read_world(Reader *reader, const XmlElement *element)
{
    Settings *settings = &reader->world->settings;
    reader->world_line = element->line;
    reader->has_time = element_attribute(element, "time") != NULL;
    bool is_read = reader_values(reader, element, 0, settings);
    reader_apply_sets(reader, 0, settings);
    settings->seed = reader->overrides->has_seed ? reader->overrides->seed : settings->seed;
    return is_read;
}

bool reader_open(void *data, const XmlElement *element)
{
    Reader *reader = data;
    if (reader->depth++ == 0) {
        return read_world(reader, element);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(log_elements); i++) {
        if (g_str_equal(element->name, log_elements[i].name)) {
            return log_elements[i].read(reader, element);
        }
    }
    Kind kind = KIND_ROCK;
    if (kind_find(element->name, &kind)) {
        return read_agent(reader, element, kind);
    }
    if (g_str_equal(element->name, "defaults")) {
        reader_warn_of_others(reader, element, "");
        reader->defaults_depth++;
    } else {
        warn_of_element(reader, element);
    }
    return true;
}

void reader_close(void *data, const char *name)
{
    Reader *reader = data;
    reader->depth--;
    if (g_str_equal(name, "defaults")) {
        reader->defaults_depth--;
    } else if (g_str_equal(name, "state")) {
        reader->in_state = false;
    }
}
