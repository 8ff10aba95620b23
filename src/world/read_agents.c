/* Agent elements: defaults, ids, the start, and births in a log. */
#include "base/number.h"
#include "world/placement.h"
#include "world/reader.h"

#include <string.h>

Agent *reader_find(Reader *reader, int32_t id)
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

void reader_store(Reader *reader, Blueprint *blueprint, Agent *agent)
{
    World *world = reader->world;
    agent_wrap(&world->settings.space, &blueprint->agent);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm only costs a search */
    bool same = memcmp(&blueprint->profile, world_profile(world, agent), sizeof(Profile)) == 0;
    blueprint->agent.profile = same ? agent->profile : world_intern(world, &blueprint->profile);
    *agent = blueprint->agent;
}

static bool claim_id(Reader *reader, const XmlElement *element, int id, GError **error)
{
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(reader->seen, GINT_TO_POINTER(id)));
    if (earlier != 0) {
        return reader_fail(reader, element->line, error,
                           "<%s> has id %d, and so has the agent on line %d; give one of them "
                           "another id (an agent without one is numbered by its place in the file)",
                           element->name, id, earlier);
    }
    g_hash_table_insert(reader->seen, GINT_TO_POINTER(id), GINT_TO_POINTER(element->line));
    return true;
}

static bool add_to_start(Reader *reader, const XmlElement *element, const Blueprint *blueprint,
                         Origin origin, GError **error)
{
    bool counted = blueprint->placement.count >= 0;
    if (!counted && !claim_id(reader, element, blueprint->agent.id, error)) {
        return false;
    }
    placement_add(reader->world, blueprint, origin);
    return true;
}

/* A birth, or the whole of an agent said again. */
static bool add_to_log(Reader *reader, const XmlElement *element, Blueprint *blueprint,
                       GError **error)
{
    if (element_attribute(element, "count") != NULL) {
        return reader_fail(reader, element->line, error,
                           "<%s> can have a count only in the first state", element->name);
    }
    if (!claim_id(reader, element, blueprint->agent.id, error)) {
        return false;
    }
    Agent *agent = reader_find(reader, blueprint->agent.id);
    if (agent != NULL) {
        Kind kind = world_profile(reader->world, agent)->kind;
        if (kind != blueprint->profile.kind || element_attribute(element, "id") == NULL) {
            return reader_fail(reader, element->line, error,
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

bool reader_agent(Reader *reader, const XmlElement *element, Kind kind, GError **error)
{
    Origin origin = {element->line, reader->elements++};
    bool is_late = reader->defaults_depth > 0 && (reader->kinds_seen & BIT(kind)) != 0;
    reader->late_defaults[kind] = is_late ? element->line : 0;
    if (reader->defaults_depth > 0) {
        return reader_blueprint(reader, element, &reader->defaults[kind], error);
    }
    Blueprint blueprint = reader->defaults[kind];
    blueprint.agent.id = reader->elements;
    if (!reader_blueprint(reader, element, &blueprint, error)) {
        return false;
    }
    reader_apply_sets(reader, BIT(kind), &blueprint);
    reader->kinds_seen |= BIT(kind);
    if (!reader_make_room(reader, element->line, (size_t)MAX(blueprint.placement.count, 1),
                          error)) {
        return false;
    }
    if (!reader->world->is_log) {
        warn_if_outside(reader, element, &blueprint.agent);
    }
    agent_wrap(&reader->world->settings.space, &blueprint.agent);
    return reader->settled ? add_to_log(reader, element, &blueprint, error)
                           : add_to_start(reader, element, &blueprint, origin, error);
}

bool reader_settle(Reader *reader, GError **error)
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
    g_hash_table_remove_all(reader->places);
    reader->indexed = 0;
    int line = 0;
    g_autoptr(GError) cause = NULL;
    return placement_settle(reader->world, &line, &cause) ||
           reader_fail(reader, line, error, "%s", cause->message);
}
