#include "grader/arena/arena.h"

#include "base/angle.h"
#include "base/error.h"
#include "base/paths.h"
#include "text/text.h"
#include "world/placement.h"

#include <stdio.h>
#include <string.h>

#define OWN_ARENA "worlds/arena.xml"

enum { STREAM_PLACES = 0x73696465, MOST_BYTES = 1 << 20, MOST_IN_ARENA = 500 };

static const double FLOCK_SPACING = 45;
/* How far the starting places are from the middle, as a share of the world's size. */
static const double RING = 0.27;
static const double PREDATOR_BERTH = 150;

/* Apart from each other, from a predator's red and from a light's yellow. */
const SideColor side_colors[MOST_SIDES] = {
    {"blue", {30, 120, 230}},
    {"orange", {245, 140, 20}},
    {"green", {20, 165, 115}},
    {"violet", {185, 85, 205}},
};

static Kind steered_kind(void)
{
    return declared_in_use()->steered;
}

int arena_side_of(const Profile *profile)
{
    Color color = profile_color(profile);
    for (int side = 0; profile->kind == steered_kind() && side < MOST_SIDES; side++) {
        if (memcmp(&color, &side_colors[side].color, sizeof color) == 0) {
            return side;
        }
    }
    return NO_SIDE;
}

/* A shipped arena knows no assignment, so its flock becomes the steered kind, with every force
 * switched on. */
static bool read_shipped(Arena *arena, bool eats_lights, GError **error)
{
    const Declared *declared = declared_in_use();
    const char *kind = kind_row(declared->steered)->name;
    arena->name =
        paths_data(eats_lights ? "grader/arena/arenas/lights.xml" : "grader/arena/arenas/prey.xml");
    g_autofree char *shipped = text_read(arena->name, MOST_BYTES, error);
    if (shipped == NULL) {
        return false;
    }
    GString *text = g_string_new(shipped);
    g_autofree char *part = g_strconcat("<", kind, NULL);
    g_string_replace(text, eats_lights ? "<flocker" : "<reactive-predator", part, 1);
    arena->text = g_string_free(text, FALSE);

    g_autoptr(GStrvBuilder) sets = g_strv_builder_new();
    for (size_t i = 0; i < declared->force_count; i++) {
        if (declared->forces[i].setting != NO_SWITCH) {
            g_autofree char *set = g_strdup_printf(
                "%s.%s=true", kind, declared->settings[declared->forces[i].setting].row.name);
            g_strv_builder_add(sets, set);
        }
    }
    arena->sets = g_strv_builder_end(sets);
    return true;
}

static World *parse(const Arena *arena, int seed, GError **error)
{
    Overrides overrides = {true, seed, arena->sets, .start_only = true, .limit = MOST_IN_ARENA};
    return world_parse(arena->name, arena->text, &overrides, error);
}

static bool check(const Arena *arena, bool shows_warnings, GError **error)
{
    g_autoptr(World) world = parse(arena, 1, error);
    if (world == NULL) {
        return false;
    }
    for (guint i = 0; shows_warnings && i < world->warnings->len; i++) {
        (void)fprintf(stderr, "%s\n", (const char *)world->warnings->pdata[i]);
    }
    const KindRow *row = kind_row(steered_kind());
    const State *start = world_start(world);
    bool has_flock = false;
    Mask there = world->settings.options.regrow > 0 ? BIT(LIGHT) : 0;
    for (size_t i = 0; i < start->count; i++) {
        const Profile *profile = world_profile(world, &start->agents[i]);
        has_flock |= profile->kind == steered_kind();
        there |= BIT(profile->category);
    }
    if (!has_flock) {
        return fail(error, "%s: this arena has no <%s>; put in those that each entry is to steer",
                    arena->name, row->name);
    }
    if ((there & row->eats) == 0) {
        return fail(error, "%s: this arena has no %s to compete for; put some in", arena->name,
                    arena->prizes);
    }
    return world->settings.space.depth == 0 ||
           fail(error, "%s: an arena must be flat; take out its depth", arena->name);
}

Arena *arena_open(const Assignment *assignment, const char *path, GError **error)
{
    const KindRow *row = kind_row(steered_kind());
    if (row->eats == 0) {
        fail(error,
             "the assignment \"%s\" cannot be contested: its code steers a %s, which eats nothing, "
             "so there is no prize. A contest needs a kind that eats lights or boids",
             assignment->name, row->name);
        return NULL;
    }
    g_autoptr(Arena) arena = g_new0(Arena, 1);
    bool eats_lights = (row->eats & BIT(LIGHT)) != 0;
    arena->prizes = eats_lights ? "lights" : "prey";
    bool is_shipped = path == NULL && assignment_file(assignment, OWN_ARENA) == NULL;
    if (is_shipped) {
        read_shipped(arena, eats_lights, error);
    } else if (path != NULL) {
        arena->name = g_strdup(path);
        arena->text = text_read(path, MOST_BYTES, error);
    } else {
        arena->name = assignment_path(assignment, OWN_ARENA);
        arena->text = assignment_text(assignment, OWN_ARENA, error);
    }
    return arena->text != NULL && check(arena, !is_shipped, error) ? g_steal_pointer(&arena) : NULL;
}

void arena_free(Arena *arena)
{
    g_free(arena->name);
    g_free(arena->text);
    g_strfreev(arena->sets);
    g_free(arena);
}

typedef struct {
    World *world;
    GArray *flock; /* Blueprint */
    Vector places[MOST_SIDES];
    int count;
    Random random;
} ArenaGround;

static bool is_near_a_place(const ArenaGround *ground, Vector where)
{
    for (int i = 0; i < ground->count; i++) {
        Vector offset = space_offset(&ground->world->settings.space, ground->places[i], where);
        if (vector_length(offset) < PREDATOR_BERTH) {
            return true;
        }
    }
    return false;
}

/* No flock is eaten before it can move, where the arena has the room. */
static void keep_predator_off(ArenaGround *ground, const Landmarks *rocks, Blueprint *predator)
{
    for (int tries = 0; tries < 50 && is_near_a_place(ground, agent_position(&predator->agent));
         tries++) {
        placement_scatter(&ground->world->settings.space, rocks, &ground->random, predator);
    }
}

static bool add_flocks(ArenaGround *ground, const Landmarks *rocks, int turn, Mask present)
{
    /* Places take turns in the file, which is the order of moving. */
    for (guint i = 0; i < ground->flock->len; i++) {
        for (int place = 0; place < ground->count; place++) {
            int side = (place + ground->count - turn) % ground->count;
            Blueprint member = g_array_index(ground->flock, Blueprint, i);
            member.profile.r = side_colors[side].color.r;
            member.profile.g = side_colors[side].color.g;
            member.profile.b = side_colors[side].color.b;
            member.profile.with_extensions = true;
            member.placement.within = FLOCK_SPACING * sqrt(ground->flock->len / M_PI) + 20;
            agent_move_to(&member.agent, ground->places[place]);
            if (!placement_scatter(&ground->world->settings.space, rocks, &ground->random,
                                   &member)) {
                return false;
            }
            if ((present & BIT(side)) != 0) {
                world_add(ground->world, &member);
            }
        }
    }
    return true;
}

World *arena_lay_out(const Arena *arena, int seed, int count, int turn, Mask present,
                     GError **error)
{
    g_autoptr(World) read = parse(arena, seed, error);
    if (read == NULL) {
        return NULL;
    }
    g_autoptr(State) empty = state_new();
    g_autoptr(World) world = world_from_state(read, empty);
    g_free(world->name);
    world->name = g_strdup("the arena");
    world->settings.logfile[0] = '\0';
    g_autoptr(GArray) flock = g_array_new(FALSE, FALSE, sizeof(Blueprint));
    ArenaGround ground = {world, flock, .count = count,
                          .random = random_stream((uint64_t)seed, STREAM_PLACES, 0, 0)};
    const Space *space = &world->settings.space;
    double first = random_between(&ground.random, 0, FULL_TURN);
    for (int i = 0; i < count; i++) {
        WeightedForce out = force_make(RING, first + FULL_TURN * i / count);
        ground.places[i] =
            (Vector){space->width * (0.5 + out.fx), space->height * (0.5 + out.fy), 0};
    }

    const State *start = world_start(read);
    g_autoptr(Landmarks) rocks = placement_hindrances(read, start, BOID);
    for (size_t i = 0; i < start->count; i++) {
        Blueprint blueprint = world_blueprint(read, &start->agents[i]);
        blueprint.agent.id = 0;
        if (blueprint.profile.kind == steered_kind()) {
            g_array_append_val(flock, blueprint);
            continue;
        }
        if (blueprint.profile.category == PREDATOR) {
            keep_predator_off(&ground, rocks, &blueprint);
        }
        world_add(world, &blueprint);
    }
    if (!add_flocks(&ground, rocks, turn, present)) {
        fail(error, "%s: rocks cover a flock's starting place; use fewer or smaller ones",
             arena->name);
        return NULL;
    }
    return g_steal_pointer(&world);
}
