#include "sim/grid.h"

#include "sim/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { AXES = 3, SHORT_LIST = 48 };

typedef struct {
    Vector position;
    uint32_t index;
} Entry;

struct Grid {
    Space space;
    size_t count;
    double cell;
    long cells[AXES];
    double per_pixel[AXES];
    Buffer members, homes;
    Buffer starts;  /* uint32_t for each cell, x changing fastest */
    Buffer entries; /* Entry, by cell */
    Buffer found;   /* Neighbor */
};

Grid *grid_new(void)
{
    return g_new0(Grid, 1);
}

void grid_free(Grid *grid)
{
    if (grid != NULL) {
        g_free(grid->members.data);
        g_free(grid->homes.data);
        g_free(grid->starts.data);
        g_free(grid->entries.data);
        g_free(grid->found.data);
        g_free(grid);
    }
}

/* Cells no smaller than the reach, and no more of them than a few for each agent. */
static size_t lay_out_cells(Grid *grid, double reach)
{
    const double lengths[AXES] = {grid->space.width, grid->space.height, grid->space.depth};
    double most = (reach > 0 ? 4 : 1) * (double)grid->count + 1;
    double longest = MAX(lengths[0], MAX(lengths[1], lengths[2]));
    grid->cell = CLAMP(reach, longest / most, longest);
    for (;;) {
        double total = 1;
        for (size_t axis = 0; axis < AXES; axis++) {
            grid->cells[axis] = MAX(1, (long)(lengths[axis] / grid->cell));
            grid->per_pixel[axis] =
                lengths[axis] > 0 ? (double)grid->cells[axis] / lengths[axis] : 0;
            total *= (double)grid->cells[axis];
        }
        if (total <= most) {
            return (size_t)total;
        }
        grid->cell *= 1.25;
    }
}

static long cell_along(const Grid *grid, size_t axis, double position)
{
    return (long)CLAMP(position * grid->per_pixel[axis], 0, (double)(grid->cells[axis] - 1));
}

void grid_build_from(Grid *grid, const World *world, const State *state, const uint32_t *members,
                     size_t count, double reach)
{
    grid->space = world->settings.space;
    grid->count = count;
    size_t cells = lay_out_cells(grid, reach);
    uint32_t *starts = buffer_for(&grid->starts, uint32_t, cells + 2);
    uint32_t *homes = buffer_for(&grid->homes, uint32_t, count);
    Entry *entries = buffer_for(&grid->entries, Entry, count);
    buffer_reserve(&grid->found, sizeof(Neighbor) * (count + 1));
    memset(starts, 0, (cells + 2) * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        const Agent *agent = &state->agents[members[i]];
        long row = cell_along(grid, 2, agent->z) * grid->cells[1] + cell_along(grid, 1, agent->y);
        homes[i] = (uint32_t)(row * grid->cells[0] + cell_along(grid, 0, agent->x));
        starts[homes[i] + 2]++;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        starts[cell + 2] += starts[cell + 1];
    }
    for (size_t i = 0; i < count; i++) {
        entries[starts[homes[i] + 1]++] =
            (Entry){agent_position(&state->agents[members[i]]), members[i]};
    }
}

void grid_build(Grid *grid, const World *world, const State *state, Mask categories, double reach)
{
    uint32_t *members = buffer_for(&grid->members, uint32_t, state->count);
    size_t count = 0;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (!agent->dead && (categories & BIT(world_profile(world, agent)->category)) != 0) {
            members[count++] = (uint32_t)i;
        }
    }
    grid_build_from(grid, world, state, members, count, reach);
}

/* Cells along one axis. On a torus `end` may be past the last, and so wraps round. */
typedef struct {
    long first, end;
} CellSpan;

static CellSpan span_along(const Grid *grid, size_t axis, double centre, double radius)
{
    long cells = grid->cells[axis];
    if (cells == 1) {
        return (CellSpan){0, 1};
    }
    radius += 1e-6 / grid->per_pixel[axis]; /* against rounding */
    if (!space_wraps(&grid->space)) {
        return (CellSpan){cell_along(grid, axis, centre - radius),
                          cell_along(grid, axis, centre + radius) + 1};
    }
    double low = (centre - radius) * grid->per_pixel[axis] + (double)cells;
    double high = (centre + radius) * grid->per_pixel[axis] + (double)cells;
    if (!(high - low < (double)(cells - 1))) {
        return (CellSpan){0, cells};
    }
    long laps = (long)low >= cells ? cells : 0;
    return (CellSpan){(long)low - laps, (long)high + 1 - laps};
}

typedef struct {
    Vector centre;
    double radius;
    size_t except;
    size_t count;
} GridSearch;

static void search_cells(Grid *grid, GridSearch *search, long first, long end)
{
    const uint32_t *starts = grid->starts.data;
    const Entry *entries = grid->entries.data;
    Neighbor *found = grid->found.data;
    for (uint32_t i = starts[first]; i < starts[end]; i++) {
        Vector offset = space_offset(&grid->space, search->centre, entries[i].position);
        double distance = vector_length(offset);
        found[search->count] = (Neighbor){entries[i].index, offset, distance};
        search->count +=
            (size_t)(distance <= search->radius) & (size_t)(entries[i].index != search->except);
    }
}

const Neighbor *grid_near_unsorted(Grid *grid, Vector centre, double radius, size_t except,
                                   size_t *count)
{
    centre = space_wraps(&grid->space) ? space_confine(&grid->space, centre) : centre;
    GridSearch search = {centre, radius, except, 0};
    const long *cells = grid->cells;
    CellSpan across = span_along(grid, 0, centre.x, radius);
    CellSpan down = span_along(grid, 1, centre.y, radius);
    CellSpan deep = span_along(grid, 2, centre.z, radius);
    for (long z = deep.first; z < deep.end; z++) {
        for (long y = down.first; y < down.end; y++) {
            long layer = z < cells[2] ? z : z - cells[2];
            long row = (layer * cells[1] + (y < cells[1] ? y : y - cells[1])) * cells[0];
            search_cells(grid, &search, row + across.first, row + MIN(across.end, cells[0]));
            if (across.end > cells[0]) {
                search_cells(grid, &search, row, row + across.end - cells[0]);
            }
        }
    }
    *count = search.count;
    return grid->found.data;
}

static int by_index(const void *a, const void *b)
{
    return ((const Neighbor *)a)->index > ((const Neighbor *)b)->index ? 1 : -1;
}

const Neighbor *grid_near(Grid *grid, Vector centre, double radius, size_t except, size_t *count)
{
    grid_near_unsorted(grid, centre, radius, except, count);
    Neighbor *found = grid->found.data;
    if (*count > SHORT_LIST) {
        qsort(found, *count, sizeof(Neighbor), by_index);
        return found;
    }
    for (size_t i = 1; i < *count; i++) {
        Neighbor next = found[i];
        size_t at = i;
        for (; at > 0 && found[at - 1].index > next.index; at--) {
            found[at] = found[at - 1];
        }
        found[at] = next;
    }
    return found;
}

bool grid_nearest(Grid *grid, Vector centre, size_t except, Neighbor *nearest)
{
    double across = grid->space.width + grid->space.height + grid->space.depth;
    double radius = grid->cell / 2;
    size_t count = 0;
    const Neighbor *found = grid_near_unsorted(grid, centre, radius, except, &count);
    while (count == 0 && radius != INFINITY) {
        radius = radius < across ? 2 * radius : INFINITY;
        found = grid_near_unsorted(grid, centre, radius, except, &count);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || found[i].distance < nearest->distance ||
            (found[i].distance == nearest->distance && found[i].index < nearest->index)) {
            *nearest = found[i];
        }
    }
    return count > 0;
}
