#include "generate/generate.h"

#include "base/angle.h"
#include "base/error.h"
#include "base/random.h"
#include "generate/ways.h"

enum { STREAM_ROCKS = 0x726f636b, STREAM_AGENTS = 0x6167656e, ATTEMPTS = 2000 };

/* Counts are for a world of this area, and grow with it. */
static const double USUAL_AREA = 800 * 600;
/* Open ground that is kept around each agent, on top of its own size. */
static const double ELBOW_ROOM = 8;
static const double HOME_ROOM = 150;
static const double FLOCK_SPACING = 40;

static const struct {
    const char *name;
    int flockers, rocks, lights, predators;
    double largest_rock;
    /* Among many rocks a flocker must mind only the near ones, and before a wall it must turn back.
     */
    double clearance, cone;
} styles[STYLE_COUNT] = {
    [STYLE_FIELD] = {"field", 24, 4, 8, 0, 50, 140, 60},
    [STYLE_FOREST] = {"forest", 16, 60, 6, 0, 30, 60, 90},
    [STYLE_MAZE] = {"maze", 8, RECIPE_USUAL, 6, 0, 0, 50, 120},
    [STYLE_HUNT] = {"hunt", 30, 10, 6, 2, 45, 140, 60},
};

const char *style_name(Style style)
{
    return styles[style].name;
}

bool style_find(const char *name, Style *style)
{
    bool open = g_regex_match_simple("^open([-_ ]?field)?$", name, G_REGEX_CASELESS, 0);
    for (Style each = 0; each < STYLE_COUNT; each++) {
        if (g_ascii_strcasecmp(open ? styles[STYLE_FIELD].name : name, styles[each].name) == 0) {
            *style = each;
            return true;
        }
    }
    return false;
}

static bool check_range(const char *what, int value, int least, int most, GError **error)
{
    return (value >= least && value <= most) ||
           fail_as(error, ERROR_USAGE, "%s must be from %d to %d, and %d is not", what, least, most,
                   value);
}

static bool settle_count(const char *what, int *count, int usual, double scale, int most,
                         GError **error)
{
    if (*count != RECIPE_USUAL) {
        return check_range(what, *count, 0, most, error);
    }
    /* What nobody asked for stays small enough to run at speed. */
    *count = usual <= 0 ? usual : (int)CLAMP(round(usual * scale), MIN(usual, 2), 1000);
    return true;
}

static bool settle(Recipe *recipe, GError **error)
{
    double scale = (double)recipe->width * recipe->height / USUAL_AREA;
    Style style = recipe->style;
    return check_range("the width", recipe->width, RECIPE_MIN_SIDE, RECIPE_MAX_SIDE, error) &&
           check_range("the height", recipe->height, RECIPE_MIN_SIDE, RECIPE_MAX_SIDE, error) &&
           settle_count("the number of flockers", &recipe->flockers, styles[style].flockers, scale,
                        RECIPE_MAX_COUNT, error) &&
           settle_count("the number of rocks", &recipe->rocks, styles[style].rocks, scale,
                        WAYS_MAX_ROCKS, error) &&
           settle_count("the number of lights", &recipe->lights, styles[style].lights, scale,
                        RECIPE_MAX_COUNT, error) &&
           settle_count("the number of predators", &recipe->predators, styles[style].predators,
                        scale, RECIPE_MAX_COUNT, error);
}

/* ---- Rocks: both ways of laying them leave all the open ground in one piece -------------------
 */

static const double SMALLEST_ROCK = 4;
static const double MOST_COVER = 0.2; /* of the ground, if every rock were the largest */

static const double WALL_ROCK = 20;
static const double USUAL_ROOM = 130; /* from wall to wall: a flocker can turn round in it */
static const double LEAST_ROOM = 50;

/* A whole number of pixels along each side, which keeps the file easy to read and to edit. */
static Vector random_place(Random *random, const Space *space)
{
    double x = floor(random_between(random, 0, space->width));
    return (Vector){x, floor(random_between(random, 0, space->height)), 0};
}

/* Whether a square of this size would touch none of the rocks, which come first in the world. */
static bool rocks_leave_room(const World *world, Vector centre, double size)
{
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        const Profile *profile = world_profile(world, &start->agents[i]);
        if (profile->kind != KIND_ROCK) {
            break;
        }
        Vector offset =
            space_offset(&world->settings.space, centre, agent_position(&start->agents[i]));
        if (vector_extent(offset) <= (profile->size + size) / 2) {
            return false;
        }
    }
    return true;
}

static void add_rock(World *world, Vector at, double size)
{
    Blueprint rock = blueprint_default(KIND_ROCK);
    agent_move_to(&rock.agent,
                  space_confine(&world->settings.space, (Vector){round(at.x), round(at.y), 0}));
    rock.profile.size = size;
    world_add(world, &rock);
}

/* Rocks that stand apart, of sizes up to `largest`. False if there is no room for so many. */
static bool rocks_scatter(World *world, Random *random, int count, double largest)
{
    const Space *space = &world->settings.space;
    largest = fmin(largest, fmin(space->width, space->height) / 3);
    largest = fmin(largest, sqrt(MOST_COVER * space->width * space->height / MAX(count, 1)));
    if (largest < SMALLEST_ROCK) {
        return false;
    }
    for (int placed = 0, failures = 0; placed < count;) {
        double size = round(random_between(random, fmax(0.4 * largest, SMALLEST_ROCK), largest));
        Vector at = random_place(random, space);
        if (rocks_leave_room(world, at, size + largest)) {
            add_rock(world, at, size);
            placed++;
            failures = 0;
        } else if (++failures == ATTEMPTS) {
            return false;
        }
    }
    return true;
}

/* Rooms in rows and columns, round the torus. Each has a wall above it and one to its left. */
typedef struct {
    size_t columns, rows;
    double across, down; /* a room's size */
} Maze;

static size_t find_root(size_t *parents, size_t room)
{
    while (parents[room] != room) {
        parents[room] = parents[parents[room]];
        room = parents[room];
    }
    return room;
}

/* Appends the rocks from the corner of one room to the corner of the next. */
static void lay_wall(const Maze *maze, size_t room, bool above, bool *corners, GArray *rocks)
{
    size_t column = room % maze->columns;
    size_t row = room / maze->columns;
    size_t end = above ? row * maze->columns + (column + 1) % maze->columns
                       : (row + 1) % maze->rows * maze->columns + column;
    /* They overlap a little, so that rounding opens no gap. */
    int spans = (int)ceil((above ? maze->across : maze->down) / (WALL_ROCK - 1));
    for (int i = 0; i <= spans; i++) {
        bool *corner = i == 0 ? &corners[room] : i == spans ? &corners[end] : NULL;
        double part = (double)i / spans;
        Vector at = {((double)column + (above ? part : 0)) * maze->across,
                     ((double)row + (above ? 0 : part)) * maze->down, 0};
        if (corner == NULL || !*corner) {
            g_array_append_val(rocks, at);
        }
        if (corner != NULL) {
            *corner = true;
        }
    }
}

/* Vector: Kruskal's method. In a random order, each wall is left out if it would keep two rooms
 * apart, and built if they are already joined. */
static GArray *maze_walls(const Space *space, double room_size, Random random)
{
    size_t columns = (size_t)fmax(2, floor(space->width / room_size));
    size_t rows = (size_t)fmax(2, floor(space->height / room_size));
    Maze maze = {columns, rows, space->width / (double)columns, space->height / (double)rows};
    size_t rooms = columns * rows;
    g_autofree size_t *parents = g_new0(size_t, rooms);
    g_autofree size_t *walls = g_new0(size_t, 2 * rooms);
    g_autofree bool *corners = g_new0(bool, rooms);
    for (size_t i = 0; i < 2 * rooms; i++) {
        parents[i / 2] = i / 2;
        size_t other = random_below(&random, i + 1);
        walls[i] = walls[other];
        walls[other] = i;
    }
    GArray *rocks = g_array_new(false, false, sizeof(Vector));
    for (size_t i = 0; i < 2 * rooms; i++) {
        size_t room = walls[i] / 2;
        bool above = walls[i] % 2 == 0;
        size_t column = room % columns;
        size_t beyond = above ? (room + rooms - columns) % rooms
                              : room - column + (column + columns - 1) % columns;
        size_t root = find_root(parents, room);
        size_t other = find_root(parents, beyond);
        if (root == other) {
            lay_wall(&maze, room, above, corners, rocks);
        }
        parents[root] = other;
    }
    return rocks;
}

/* The walls of a maze: of `count` rocks, or of as many as it takes if that is negative. */
static bool rocks_build_maze(World *world, Random *random, int count)
{
    const Space *space = &world->settings.space;
    /* There is about one wall to a room, which gives the size of room for a number of rocks. */
    double fitting = space->width * space->height / (WALL_ROCK - 1) /
                     (count < 0 ? 0.7 * WAYS_MAX_ROCKS : MAX(count, 1));
    double room = fmax(count < 0 ? USUAL_ROOM : LEAST_ROOM, fitting);
    g_autoptr(GArray) rocks = maze_walls(space, room, *random);
    while ((int)rocks->len < count) {
        if (room == LEAST_ROOM) {
            return false;
        }
        room = fmax(LEAST_ROOM, 0.95 * room);
        g_array_unref(rocks);
        rocks = maze_walls(space, room, *random);
    }
    /* Leaving out the last walls only opens more ways. */
    size_t wanted = count < 0 ? MIN(rocks->len, WAYS_MAX_ROCKS) : (size_t)count;
    for (size_t i = 0; i < wanted; i++) {
        add_rock(world, g_array_index(rocks, Vector, i), WALL_ROCK);
    }
    return true;
}

/* ---- Agents ---------------------------------------------------------------------------------- */

typedef struct {
    World *world;
    Random random;
    Vector home; /* the middle of the flock */
    double flock_radius;
    Ways *ways; /* from home */
} Ground;

/* A flocker starts near home and all else away from it, each less strictly as attempts fail. */
static bool find_place(Ground *ground, const Profile *profile, Vector *place)
{
    const Space *space = &ground->world->settings.space;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        double slack = 1 + attempt / 20.0;
        *place = random_place(&ground->random, space);
        if (profile->kind == KIND_FLOCKER) {
            double radius = ground->flock_radius * slack * sqrt(random_unit(&ground->random));
            double angle = random_between(&ground->random, 0, FULL_TURN);
            place->x = wrap_into(round(ground->home.x + radius * angle_cos(angle)), space->width);
            place->y = wrap_into(round(ground->home.y + radius * angle_sin(angle)), space->height);
        } else {
            double away = ground->flock_radius + (profile->category == PREDATOR ? 200 : 50);
            if (vector_length(space_offset(space, ground->home, *place)) < away / slack) {
                continue;
            }
        }
        if (rocks_leave_room(ground->world, *place, profile->size + ELBOW_ROOM) &&
            ways_reach(ground->ways, *place, 0)) {
            return true;
        }
    }
    return false;
}

static bool add_agents(Ground *ground, Blueprint blueprint, int count)
{
    double course = random_between(&ground->random, 0, 360);
    for (int i = 0; i < count; i++) {
        Vector place;
        if (!find_place(ground, &blueprint.profile, &place)) {
            return false;
        }
        agent_move_to(&blueprint.agent, place);
        if (blueprint.profile.category != LIGHT) {
            double heading = round(course + random_between(&ground->random, -40, 40));
            blueprint.agent.heading = radians(wrap_into(heading, 360));
        }
        world_add(ground->world, &blueprint);
    }
    return true;
}

static bool find_home(Ground *ground)
{
    const Space *space = &ground->world->settings.space;
    /* In the open and near the middle, so that the flock does not start across an edge. */
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        double strictness = 1 / (1 + attempt / 50.0);
        Vector anywhere = random_place(&ground->random, space);
        ground->home =
            (Vector){round(anywhere.x + strictness * (space->width / 2 - anywhere.x)),
                     round(anywhere.y + strictness * (space->height / 2 - anywhere.y)), 0};
        if (rocks_leave_room(ground->world, ground->home, strictness * HOME_ROOM)) {
            return true;
        }
    }
    return false;
}

static bool populate(World *world, const Recipe *recipe)
{
    Ground ground = {
        .world = world,
        .random = random_stream((uint64_t)recipe->seed, STREAM_AGENTS, recipe->style, 0),
        .flock_radius = FLOCK_SPACING * sqrt(recipe->flockers / M_PI),
    };
    if (!find_home(&ground)) {
        return false;
    }
    g_autoptr(Ways) ways = ways_new(world, world_start(world), &ground.home, 1);
    ground.ways = ways;

    Blueprint flocker = blueprint_default(KIND_FLOCKER);
    flocker.profile.flocking.clearance = styles[recipe->style].clearance;
    flocker.profile.flocking.cone = radians(styles[recipe->style].cone);
    flocker.profile.flocking.obstacle_weight = 6;
    flocker.profile.max_turn = radians(12);
    /* With their usual speed and turn, predators end a hunt in seconds. */
    Blueprint chaser = blueprint_default(KIND_REACTIVE_PREDATOR);
    Blueprint interceptor = blueprint_default(KIND_MODEL_PREDATOR);
    chaser.profile.forward_max = interceptor.profile.forward_max = 5;
    chaser.profile.max_turn = interceptor.profile.max_turn = radians(5);
    return add_agents(&ground, blueprint_default(KIND_LIGHT), recipe->lights) &&
           add_agents(&ground, flocker, recipe->flockers) &&
           add_agents(&ground, chaser, (recipe->predators + 1) / 2) &&
           add_agents(&ground, interceptor, recipe->predators / 2);
}

World *generate_world(const Recipe *wanted, GError **error)
{
    Recipe recipe = *wanted;
    if (!settle(&recipe, error)) {
        return NULL;
    }
    g_autoptr(World) world = world_new(style_name(recipe.style));
    world->settings.space.width = recipe.width;
    world->settings.space.height = recipe.height;

    Random random = random_stream((uint64_t)recipe.seed, STREAM_ROCKS, recipe.style, 0);
    bool laid = recipe.style == STYLE_MAZE ? rocks_build_maze(world, &random, recipe.rocks)
                                           : rocks_scatter(world, &random, recipe.rocks,
                                                           styles[recipe.style].largest_rock);
    if (!laid || !populate(world, &recipe)) {
        fail(error,
             "a %s of %d x %d has no room for so many rocks; ask for fewer, or a larger size",
             style_name(recipe.style), recipe.width, recipe.height);
        return NULL;
    }
    return g_steal_pointer(&world);
}
