#include "generate/rocks.h"

#include "base/angle.h"
#include "generate/ways.h"

enum { ATTEMPTS = 2000 };

static const double SMALLEST_ROCK = 4;
static const double MOST_COVER = 0.2; /* of the ground, if every rock were the largest */

static const double WALL_ROCK = 20;
static const double USUAL_ROOM = 130; /* from wall to wall: a flocker can turn round in it */
static const double LEAST_ROOM = 50;

Vector random_place(Random *random, const Space *space)
{
    double x = floor(random_between(random, 0, space->width));
    return (Vector){x, floor(random_between(random, 0, space->height)), 0};
}

bool rocks_leave_room(const World *world, Vector centre, double size)
{
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        const Profile *profile = world_profile(world, &start->agents[i]);
        if (profile->kind != KIND_ROCK) {
            break;
        }
        Vector offset =
            space_offset(&world->settings.space, centre, agent_position(&start->agents[i]));
        double reach = (profile->size + size) / 2;
        if (fabs(offset.x) <= reach && fabs(offset.y) <= reach) {
            return false;
        }
    }
    return true;
}

static void add_rock(World *world, Vector at, double size)
{
    Blueprint rock = blueprint_default(KIND_ROCK);
    rock.agent.x = wrap_into(round(at.x), world->settings.space.width);
    rock.agent.y = wrap_into(round(at.y), world->settings.space.height);
    rock.profile.size = size;
    world_add(world, &rock);
}

bool rocks_scatter(World *world, Random *random, int count, double largest)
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

static Maze maze_plan(const Space *space, double room)
{
    size_t columns = (size_t)fmax(2, floor(space->width / room));
    size_t rows = (size_t)fmax(2, floor(space->height / room));
    return (Maze){columns, rows, space->width / (double)columns, space->height / (double)rows};
}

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
static GArray *maze_walls(const Maze *maze, Random random)
{
    size_t rooms = maze->columns * maze->rows;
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
        size_t column = room % maze->columns;
        size_t beyond = above ? (room + rooms - maze->columns) % rooms
                              : room - column + (column + maze->columns - 1) % maze->columns;
        size_t root = find_root(parents, room);
        size_t other = find_root(parents, beyond);
        if (root == other) {
            lay_wall(maze, room, above, corners, rocks);
        }
        parents[root] = other;
    }
    return rocks;
}

bool rocks_build_maze(World *world, Random *random, int count)
{
    const Space *space = &world->settings.space;
    /* There is about one wall to a room, which gives the size of room for a number of rocks. */
    double fitting = space->width * space->height / (WALL_ROCK - 1) /
                     (count < 0 ? 0.7 * WAYS_MAX_ROCKS : MAX(count, 1));
    double room = fmax(count < 0 ? USUAL_ROOM : LEAST_ROOM, fitting);
    g_autoptr(GArray) rocks = NULL;
    for (;;) {
        Maze maze = maze_plan(space, room);
        rocks = maze_walls(&maze, *random);
        if ((int)rocks->len >= count) {
            break;
        }
        if (room == LEAST_ROOM) {
            return false;
        }
        room = fmax(LEAST_ROOM, 0.95 * room);
        g_clear_pointer(&rocks, g_array_unref);
    }
    /* Leaving out the last walls only opens more ways. */
    size_t wanted = count < 0 ? MIN(rocks->len, WAYS_MAX_ROCKS) : (size_t)count;
    for (size_t i = 0; i < wanted; i++) {
        add_rock(world, g_array_index(rocks, Vector, i), WALL_ROCK);
    }
    return true;
}
