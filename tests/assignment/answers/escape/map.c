/* No wall is followed. Each flocker works out where it is by dead reckoning, marks the rocks that
 * it sees on a map, and takes the shortest way over the map, which it finds again when it is
 * blocked. */
#include "flocker.h"
#include <string.h>

enum { CELL = 20, SIDE = 120, MOST_FLOCKERS = 8, ROCK = -1 };
enum { MAP, HEADING, HAS_PLAN };

/* Each cell is ROCK, or the number of moves from it to the nest, which is in the middle. */
static short maps[MOST_FLOCKERS + 1][SIDE * SIDE];
static int flockers;

static int cell_at(WeightedForce place)
{
    return (int)(SIDE / 2.0 + place.fy / CELL) * SIDE + (int)(SIDE / 2.0 + place.fx / CELL);
}

static void flood(short *map)
{
    static int queue[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        map[i] = map[i] == ROCK ? ROCK : 0;
    }
    int first = 0, end = 1;
    queue[0] = cell_at((WeightedForce){0, 0});
    map[queue[0]] = 1;
    while (first < end) {
        int at = queue[first++];
        int next[] = {at - 1, at + 1, at - SIDE, at + SIDE};
        for (int i = 0; i < 4; i++) {
            if (next[i] >= 0 && next[i] < SIDE * SIDE && map[next[i]] == 0) {
                map[next[i]] = (short)(map[at] + 1);
                queue[end++] = next[i];
            }
        }
    }
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    double *memory = self->memory;
    if (!self->carrying) {
        return (Decision){0};
    }
    if (memory[MAP] == 0) {
        memory[MAP] = ++flockers;
    }
    short *map = maps[(int)memory[MAP]];
    WeightedForce here = force_make(-self->nest_distance, memory[HEADING] + self->nest_angle);
    for (size_t i = 0; i < count; i++) {
        if (percepts[i].category == OBSTACLE) {
            WeightedForce rock = force_add(
                here, force_make(percepts[i].distance, memory[HEADING] + percepts[i].angle));
            for (int way = 0; way < 8; way++) {
                short *cell = &map[cell_at(force_add(rock, force_make(18, way * M_PI / 4)))];
                memory[HAS_PLAN] *= *cell == ROCK;
                *cell = ROCK;
            }
            map[cell_at(rock)] = ROCK;
        }
    }
    if (memory[HAS_PLAN] == 0) {
        flood(map);
        memory[HAS_PLAN] = 1;
    }
    /* It makes for the middle of the best cell beside its own, which takes it past no corner. */
    int own = cell_at(here), next = own, least = SIDE * SIDE;
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, down = (i / 3 - 1) * SIDE;
        int moves = map[own + across + down];
        bool is_open = map[own] == ROCK || (map[own + across] > 0 && map[own + down] > 0);
        if (is_open && moves > 0 && moves < least) {
            least = moves;
            next = own + across + down;
        }
    }
    double best = atan2((next / SIDE + 0.5 - SIDE / 2) * CELL - here.fy,
                        (next % SIDE + 0.5 - SIDE / 2) * CELL - here.fx);
    Decision decision = {.turn = remainder(best - memory[HEADING], 2 * M_PI),
                         .speed = self->max_speed};
    memory[HEADING] = best;
    return decision;
}
