#include "sim/options/edit.h"

#include "base/error.h"
#include "world/check.h"
#include "world/declared.h"
#include "world/placement.h"
#include "world/scent.h"

enum { STREAM_EDIT = 0x65646974 };

/* The indexes (uint32_t) of the living agents of a kind, or of the one with this id. */
static GArray *find_members(const World *world, const State *state, Kind kind, int32_t id)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (!agent->dead && world_profile(world, agent)->kind == kind &&
            (id == EDIT_EVERYONE || agent->id == id)) {
            g_array_append_val(members, i);
        }
    }
    return members;
}

static Agent *member(const State *state, const GArray *members, size_t which)
{
    return &state->agents[g_array_index(members, uint32_t, which)];
}

int edit_count(const World *world, const State *state, Kind kind)
{
    g_autoptr(GArray) members = find_members(world, state, kind, EDIT_EVERYONE);
    return (int)members->len;
}

/* The start keeps a line of the file for each agent, and the two lists must stay in step. */
static void keep_origins(World *world, const State *state)
{
    if (state == world_start(world)) {
        g_array_set_size(world->origins, (guint)state->count);
    }
}

static void remove_some(World *world, State *state, GArray *members, guint count, Random *random)
{
    g_autofree bool *leaves = g_new0(bool, state->count);
    while (members->len > count) {
        guint which = (guint)random_below(random, members->len);
        leaves[g_array_index(members, uint32_t, which)] = true;
        g_array_remove_index_fast(members, which);
    }
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        if (leaves[i]) {
            continue;
        }
        if (state == world_start(world)) {
            g_array_index(world->origins, Origin, kept) = g_array_index(world->origins, Origin, i);
        }
        state->agents[kept++] = state->agents[i];
    }
    state->count = kept;
}

static Blueprint newcomer(const World *world, const State *state, Kind kind, uint32_t profile)
{
    Blueprint blueprint = blueprint_default(kind);
    blueprint.agent.id = state->next_id;
    blueprint.agent.profile = profile;
    blueprint.profile = *world_profile(world, &blueprint.agent);
    blueprint.agent.speed = fmin(fmax(blueprint.agent.speed, blueprint.profile.options.min_speed),
                                 blueprint.profile.forward_max);
    return blueprint;
}

static bool add_some(const World *world, State *state, Kind kind, const GArray *members, int count,
                     Random *random, GError **error)
{
    if (state->count + (size_t)count - members->len > MOST_AGENTS) {
        return fail(error, "a world holds at most %d agents", MOST_AGENTS);
    }
    g_autoptr(Landmarks) hindrances = placement_hindrances(world, state, kind_row(kind)->category);
    State before = *state;
    for (int i = (int)members->len; i < count; i++) {
        uint32_t profile = world->default_profiles[kind];
        if (members->len > 0) {
            profile = member(state, members, random_below(random, members->len))->profile;
        }
        Blueprint blueprint = newcomer(world, state, kind, profile);
        if (!placement_scatter(&world->settings.space, hindrances, random, &blueprint)) {
            state->count = before.count;
            state->next_id = before.next_id;
            return fail(error, "there is no room for another %s", kind_row(kind)->name);
        }
        state_add(state, &blueprint.agent);
    }
    return true;
}

bool edit_set_count(World *world, State *state, Kind kind, int count, GError **error)
{
    if (count < 0) {
        return fail(error, "a count cannot be negative");
    }
    g_autoptr(GArray) members = find_members(world, state, kind, EDIT_EVERYONE);
    Random random =
        random_stream((uint64_t)world->settings.seed, STREAM_EDIT + (uint64_t)kind,
                      (uint64_t)state->next_id << 32 | members->len, (uint64_t)state->step);
    if (count == 0 && members->len > 0) { /* so that any who come later are like those who left */
        world->default_profiles[kind] = member(state, members, 0)->profile;
    }
    if ((guint)count < members->len) {
        remove_some(world, state, members, (guint)count, &random);
    } else if (!add_some(world, state, kind, members, count, &random, error)) {
        return false;
    }
    keep_origins(world, state);
    return true;
}

/* Moves an agent from under a rock to the nearest free place on rings about the rock's centre. */
static void evict(const Space *space, const Landmarks *rocks, const Agent *rock, double size,
                  Agent *agent)
{
    Vector centre = agent_position(rock);
    Vector offset = space_offset(space, centre, agent_position(agent));
    if (vector_extent(offset) > size / 2) {
        return;
    }
    double bearing = angle_atan2(offset.y, offset.x);
    for (int ring = 0; ring < 64; ring++) {
        for (int spoke = 0; spoke < 16; spoke++) {
            int swing = spoke % 2 == 0 ? spoke / 2 : -(spoke + 1) / 2;
            WeightedForce out = force_make(size * (0.75 + ring * 0.25), bearing + swing * M_PI / 8);
            Vector place =
                space_confine(space, vector_add(centre, (Vector){out.fx, out.fy, offset.z}));
            if (!landmarks_near(rocks, place, 0)) {
                agent_move_to(agent, place);
                return;
            }
        }
    }
}

Agent *edit_drop(World *world, State *state, Kind kind, Vector place, GError **error)
{
    const Space *space = &world->settings.space;
    place = space_wraps(space) ? space_confine(space, place) : place;
    if (!space_contains(space, place)) {
        fail(error, "that is outside the %s", space->boundary == BOUNDARY_DISH ? "dish" : "walls");
        return NULL;
    }
    g_autoptr(Landmarks) rocks = landmarks_new(world, state, BIT(OBSTACLE));
    if (landmarks_near(rocks, place, 0)) {
        fail(error, "there is a rock there");
        return NULL;
    }
    Blueprint blueprint = newcomer(world, state, kind, world->default_profiles[kind]);
    agent_move_to(&blueprint.agent, place);
    Agent *dropped = state_add(state, &blueprint.agent);
    keep_origins(world, state);
    if (blueprint.profile.category == OBSTACLE) {
        g_autoptr(Landmarks) all = landmarks_new(world, state, BIT(OBSTACLE));
        for (size_t i = 0; i < state->count; i++) {
            if (world_profile(world, &state->agents[i])->category != OBSTACLE) {
                evict(space, all, dropped, blueprint.profile.size, &state->agents[i]);
            }
        }
    }
    return dropped;
}

static bool edit_setting(World *world, State *state, const Attribute *attribute, double value,
                         GError **error)
{
    Settings settings = world->settings;
    attribute_set(attribute, &settings, value);
    if (!check_settings(&settings, error)) {
        return false;
    }
    world->settings = settings;
    for (size_t i = 0; attribute->offset < sizeof(Space) && i < state->count; i++) {
        Agent *agent = &state->agents[i];
        agent_move_to(agent, space_confine(&settings.space, agent_position(agent)));
        agent->pitch = settings.space.depth > 0 ? agent->pitch : 0;
    }
    return true;
}

static Blueprint edited(const World *world, const Agent *agent, const Attribute *attribute,
                        double value)
{
    Blueprint blueprint = world_blueprint(world, agent);
    attribute_set(attribute, &blueprint, value);
    agent_wrap(&world->settings.space, &blueprint.agent);
    return blueprint;
}

bool edit_attribute(World *world, State *state, const Attribute *attribute, Kind kind, int32_t id,
                    double value, GError **error)
{
    if (!(value >= attribute->range.min && value <= attribute->range.max)) {
        return fail(error, "%s must be from %g to %g", attribute->name, attribute->range.min,
                    attribute->range.max);
    }
    if (attribute->kinds == 0) {
        return edit_setting(world, state, attribute, value, error);
    }
    if (!attribute_belongs(attribute, BIT(kind))) {
        return fail(error, "<%s> has no attribute \"%s\"", kind_row(kind)->name, attribute->name);
    }
    if (attribute->offset == offsetof(Blueprint, placement.count)) {
        return edit_set_count(world, state, kind, (int)round(value), error);
    }
    if (attribute->offset >= offsetof(Blueprint, placement) ||
        attribute->offset == offsetof(Blueprint, agent.id)) {
        return fail(error, "%s can be changed only in the world's file", attribute->name);
    }
    g_autoptr(GArray) members = find_members(world, state, kind, id);
    for (guint i = 0; i < members->len; i++) {
        Blueprint trial = edited(world, member(state, members, i), attribute, value);
        if (!check_agent(&world->settings.space, &trial.profile, &trial.agent, error)) {
            return false;
        }
    }
    for (guint i = 0; i < members->len; i++) {
        Blueprint changed = edited(world, member(state, members, i), attribute, value);
        changed.agent.profile = world_intern(world, &changed.profile);
        *member(state, members, i) = changed.agent;
    }
    if (id == EDIT_EVERYONE) {
        Blueprint later = newcomer(world, state, kind, world->default_profiles[kind]);
        attribute_set(attribute, &later, value);
        world->default_profiles[kind] = world_intern(world, &later.profile);
    }
    return true;
}

/* Attributes that do nothing while the one named first is 0 or false. A NULL ends each list. */
static const char *const dependents[][13] = {
    {"life", "thrive", "wither", "nourish", "hunger", "lifespan", "maturity", "cap", "birth-health",
     "inherit", "mutation", "health"},
    {"perception", "fewest", "most", "thrive", "wither"},
    {"wind", "wind-heading", "wind-pitch", "wind-wander"},
    {"surge", "surge-heading", "surge-period"},
    {"regrow", "food-cap"},
    {"depth", "pitch", "wind-pitch", "direction-z", "max-climb", "max-pitch"},
};

bool edit_is_idle(const World *world, const Attribute *attribute, const Profile *profile)
{
    /* A flocker keeps the course's settings, also where the assignment has no use for them. */
    size_t at = attribute->offset - offsetof(Blueprint, profile.flocking);
    if (attribute->kinds == BIT(KIND_FLOCKER) && at < sizeof(FlockerAttributes) &&
        declared_find_setting(declared_in_use(), attribute->name) == NO_SWITCH) {
        return true;
    }
    /* A scent's rates need that scent, and antennae need any. */
    size_t scents = (size_t)scent_count(&world->settings);
    at = attribute->offset - offsetof(Settings, options.scents);
    if (attribute->kinds == 0 && at < sizeof world->settings.options.scents) {
        return at / sizeof(Scent) >= scents + (attribute->type == TYPE_TEXT);
    }
    if (g_str_has_prefix(attribute->name, "antenna") ||
        g_str_equal(attribute->name, "scent-cell")) {
        return scents == 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(dependents); i++) {
        if (!g_strv_contains(dependents[i] + 1, attribute->name)) {
            continue;
        }
        const Attribute *setting = attribute_find(0, dependents[i][0]);
        if (setting != NULL && attribute_get(setting, &world->settings) == 0) {
            return true;
        }
        if (setting == NULL && profile != NULL &&
            attribute_get(attribute_find(BIT(KIND_STAR), dependents[i][0]),
                          &(Blueprint){.profile = *profile}) == 0) {
            return true;
        }
    }
    return false;
}

Range edit_slider(const World *world, const Attribute *attribute, const Profile *profile)
{
    if (edit_is_idle(world, attribute, profile)) {
        return (Range){0};
    }
    bool is_length = attribute->unit != NULL && g_str_has_prefix(attribute->unit, "px");
    double scale = is_length ? space_pixel(&world->settings.space) : 1;
    return (Range){attribute->slider.min * scale, attribute->slider.max * scale};
}
