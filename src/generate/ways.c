/* The rocks' edges, drawn right across the world, cut it into cells that no outline passes through.
 * A flood from cell to cell then finds every way, however narrow. */
#include "generate/ways.h"

#include "base/number.h"

/* Edges nearer than this are one edge, so that rounding opens no gap between rocks that touch. */
static const double SAME = 1e-6;

typedef enum { FROM_NOWHERE, FROM_START, FROM_LEFT, FROM_RIGHT, FROM_ABOVE, FROM_BELOW } From;

/* A cell is one byte: where the flood came from, and its walls. */
enum { FROM_BITS = 7, WALL_LEFT = 8, WALL_ABOVE = 16 };

typedef struct {
    double *cuts; /* count + 1 of them, from 0 to the length */
    size_t count; /* of cells */
    double length;
    bool wraps;
} WayAxis;

/* Cells side by side, which may run on round the torus. */
typedef struct {
    size_t first, count;
} WaySpan;

typedef struct {
    size_t column, row;
} WayCell;

typedef struct {
    Vector centre;
    double size;
} Square;

struct Ways {
    Space space;
    WayAxis x, y;
    uint8_t *cells;
    GArray *rocks;  /* Square */
    GArray *starts; /* Vector */
};

static double axis_place(const WayAxis *axis, double at)
{
    return axis->wraps ? wrap_into(at, axis->length) : CLAMP(at, 0, axis->length);
}

static WayAxis axis_make(const GArray *rocks, bool across, const Space *space)
{
    WayAxis axis = {.length = across ? space->width : space->height, .wraps = space_wraps(space)};
    size_t edges = 2 * (size_t)rocks->len;
    axis.cuts = g_new0(double, edges + 2);
    for (size_t i = 0; i < edges; i++) {
        const Square *rock = &g_array_index(rocks, Square, i / 2);
        double centre = across ? rock->centre.x : rock->centre.y;
        axis.cuts[i + 1] = axis_place(&axis, centre + (i % 2 == 0 ? -0.5 : 0.5) * rock->size);
    }
    qsort(axis.cuts + 1, edges, sizeof(double), number_compare);
    for (size_t i = 1; i <= edges; i++) {
        if (axis.cuts[i] - axis.cuts[axis.count] > SAME && axis.length - axis.cuts[i] > SAME) {
            axis.cuts[++axis.count] = axis.cuts[i];
        }
    }
    axis.cuts[++axis.count] = axis.length;
    return axis;
}

/* The cell that holds a place. */
static size_t axis_cell(const WayAxis *axis, double at)
{
    at = axis_place(axis, at);
    size_t low = 0;
    size_t high = axis->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(axis->cuts[middle] <= at ? &low : &high) = middle;
    }
    return low;
}

/* The cells that a stretch overlaps, and does not merely touch. */
static WaySpan axis_span(const WayAxis *axis, double centre, double size)
{
    double half = fmax(size / 2 - 2 * SAME, 0);
    size_t first = axis_cell(axis, centre - half);
    size_t last = axis_cell(axis, centre + half);
    bool crosses_edge = axis_place(axis, centre - half) > axis_place(axis, centre + half);
    if (axis->wraps && (size >= axis->length || (crosses_edge && last >= first))) {
        return (WaySpan){0, axis->count};
    }
    return (WaySpan){first, (last + axis->count - first) % axis->count + 1};
}

/* The cell that begins at an edge. False for an edge outside a world that does not wrap. */
static bool axis_edge(const WayAxis *axis, double edge, size_t *cell)
{
    *cell = axis_cell(axis, edge + 2 * SAME);
    return axis->wraps || (edge > SAME && edge < axis->length - SAME);
}

static uint8_t *cell_at(const Ways *ways, WayCell cell)
{
    return &ways->cells[cell.row * ways->x.count + cell.column];
}

static void wall_off(Ways *ways, const Square *rock)
{
    WaySpan columns = axis_span(&ways->x, rock->centre.x, rock->size);
    WaySpan rows = axis_span(&ways->y, rock->centre.y, rock->size);
    for (int side = -1; side <= 1; side += 2) {
        size_t at = 0;
        if (axis_edge(&ways->x, rock->centre.x + side * rock->size / 2, &at)) {
            for (size_t i = 0; i < rows.count; i++) {
                *cell_at(ways, (WayCell){at, (rows.first + i) % ways->y.count}) |= WALL_LEFT;
            }
        }
        if (axis_edge(&ways->y, rock->centre.y + side * rock->size / 2, &at)) {
            for (size_t i = 0; i < columns.count; i++) {
                *cell_at(ways, (WayCell){(columns.first + i) % ways->x.count, at}) |= WALL_ABOVE;
            }
        }
    }
}

/* Whether any of the cell's left or top side is in the dish. */
static bool side_is_in_dish(const Ways *ways, WayCell cell, bool left)
{
    const double *x = &ways->x.cuts[cell.column];
    const double *y = &ways->y.cuts[cell.row];
    Vector middle = {ways->space.width / 2, ways->space.height / 2, 0};
    Vector nearest = {left ? x[0] : CLAMP(middle.x, x[0], x[1]),
                      left ? CLAMP(middle.y, y[0], y[1]) : y[0], 0};
    return vector_length(space_offset(&ways->space, middle, nearest)) <
           space_dish_radius(&ways->space);
}

static void wall_boundary(Ways *ways)
{
    bool dish = ways->space.boundary == BOUNDARY_DISH;
    for (size_t row = 0; row < ways->y.count; row++) {
        for (size_t column = 0; column < ways->x.count; column++) {
            WayCell cell = {column, row};
            if (column == 0 || (dish && !side_is_in_dish(ways, cell, true))) {
                *cell_at(ways, cell) |= WALL_LEFT;
            }
            if (row == 0 || (dish && !side_is_in_dish(ways, cell, false))) {
                *cell_at(ways, cell) |= WALL_ABOVE;
            }
        }
    }
}

static WayCell cell_beside(const Ways *ways, WayCell cell, From side)
{
    size_t columns = ways->x.count;
    size_t rows = ways->y.count;
    switch (side) {
    case FROM_LEFT:
        return (WayCell){(cell.column == 0 ? columns : cell.column) - 1, cell.row};
    case FROM_RIGHT:
        return (WayCell){cell.column + 1 == columns ? 0 : cell.column + 1, cell.row};
    case FROM_ABOVE:
        return (WayCell){cell.column, (cell.row == 0 ? rows : cell.row) - 1};
    default:
        return (WayCell){cell.column, cell.row + 1 == rows ? 0 : cell.row + 1};
    }
}

static void enter(Ways *ways, WayCell cell, From from, GArray *front)
{
    uint8_t *byte = cell_at(ways, cell);
    if ((*byte & FROM_BITS) == FROM_NOWHERE) {
        *byte |= (uint8_t)from;
        g_array_append_val(front, cell);
    }
}

static void spread(Ways *ways, WayCell cell, GArray *front)
{
    WayCell right = cell_beside(ways, cell, FROM_RIGHT);
    WayCell below = cell_beside(ways, cell, FROM_BELOW);
    if ((*cell_at(ways, right) & WALL_LEFT) == 0) {
        enter(ways, right, FROM_LEFT, front);
    }
    if ((*cell_at(ways, below) & WALL_ABOVE) == 0) {
        enter(ways, below, FROM_ABOVE, front);
    }
    if ((*cell_at(ways, cell) & WALL_LEFT) == 0) {
        enter(ways, cell_beside(ways, cell, FROM_LEFT), FROM_RIGHT, front);
    }
    if ((*cell_at(ways, cell) & WALL_ABOVE) == 0) {
        enter(ways, cell_beside(ways, cell, FROM_ABOVE), FROM_BELOW, front);
    }
}

static WayCell cell_of(const Ways *ways, Vector point)
{
    return (WayCell){axis_cell(&ways->x, point.x), axis_cell(&ways->y, point.y)};
}

static void flood(Ways *ways)
{
    g_autoptr(GArray) front = g_array_new(false, false, sizeof(WayCell));
    for (size_t i = 0; i < ways->starts->len; i++) {
        enter(ways, cell_of(ways, g_array_index(ways->starts, Vector, i)), FROM_START, front);
    }
    while (front->len > 0) {
        guint ring = front->len;
        for (guint i = 0; i < ring; i++) {
            spread(ways, g_array_index(front, WayCell, i), front);
        }
        g_array_remove_range(front, 0, ring);
    }
}

Ways *ways_new(const World *world, const State *state, const Vector *starts, size_t count)
{
    Ways *ways = g_new0(Ways, 1);
    ways->space = world->settings.space;
    ways->starts = g_array_new(false, false, sizeof(Vector));
    g_array_append_vals(ways->starts, starts, (guint)count);
    ways->rocks = g_array_new(false, false, sizeof(Square));
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        const Profile *profile = world_profile(world, agent);
        if (profile->category == OBSTACLE && !agent->dead) {
            Square rock = {{agent->x, agent->y, 0}, profile->size};
            g_array_append_val(ways->rocks, rock);
        }
    }
    ways->x = axis_make(ways->rocks, true, &ways->space);
    ways->y = axis_make(ways->rocks, false, &ways->space);
    ways->cells = g_new0(uint8_t, ways->x.count * ways->y.count);
    for (size_t i = 0; i < ways->rocks->len; i++) {
        wall_off(ways, &g_array_index(ways->rocks, Square, i));
    }
    if (!space_wraps(&ways->space)) {
        wall_boundary(ways);
    }
    flood(ways);
    return ways;
}

void ways_free(Ways *ways)
{
    if (ways == NULL) {
        return;
    }
    g_free(ways->x.cuts);
    g_free(ways->y.cuts);
    g_free(ways->cells);
    g_array_unref(ways->rocks);
    g_array_unref(ways->starts);
    g_free(ways);
}

static bool find_reached(const Ways *ways, Vector centre, double size, WayCell *cell)
{
    *cell = cell_of(ways, centre);
    WaySpan columns = axis_span(&ways->x, centre.x, size);
    WaySpan rows = axis_span(&ways->y, centre.y, size);
    for (size_t i = 0; (*cell_at(ways, *cell) & FROM_BITS) == FROM_NOWHERE; i++) {
        if (i == columns.count * rows.count) {
            return false;
        }
        *cell = (WayCell){(columns.first + i % columns.count) % ways->x.count,
                          (rows.first + i / columns.count) % ways->y.count};
    }
    return true;
}

bool ways_reach(const Ways *ways, Vector centre, double size)
{
    return find_reached(ways, centre, size, &(WayCell){0});
}

/* Narrows [*enter, *leave] to the part of a line that is within `half` of 0 on one axis. */
static void clip(double from, double to, double half, double *enter, double *leave)
{
    if (from == to) {
        *leave = fabs(from) <= half ? *leave : -1;
        return;
    }
    double low = (-half - from) / (to - from);
    double high = (half - from) / (to - from);
    *enter = fmax(*enter, fmin(low, high));
    *leave = fmin(*leave, fmax(low, high));
}

bool square_blocks(double size, Vector from, Vector to)
{
    double enter = 0;
    double leave = 1;
    clip(from.x, to.x, size / 2, &enter, &leave);
    clip(from.y, to.y, size / 2, &enter, &leave);
    return enter <= leave && (enter > 0 || leave < 1);
}

static bool is_clear(const Ways *ways, Vector from, Vector to)
{
    Vector half = vector_scale(vector_subtract(to, from), 0.5);
    Vector middle = {axis_place(&ways->x, from.x + half.x), axis_place(&ways->y, from.y + half.y),
                     0};
    for (size_t i = 0; i < ways->rocks->len; i++) {
        const Square *rock = &g_array_index(ways->rocks, Square, i);
        Vector at = space_offset(&ways->space, rock->centre, middle);
        if (square_blocks(rock->size, vector_subtract(at, half), vector_add(at, half))) {
            return false;
        }
    }
    return true;
}

/* Leaves out the corners that a straight line can do without. */
static GArray *pull_taut(const Ways *ways, const GArray *route)
{
    const Vector *points = (const Vector *)route->data;
    GArray *taut = g_array_new(false, false, sizeof(Vector));
    Vector last = points[route->len - 1];
    g_array_append_val(taut, last);
    for (size_t i = route->len - 1; i-- > 0;) {
        /* is_clear looks at the nearest copy of each rock only, which suits a short line. */
        bool can_skip = i > 0 && fabs(points[i - 1].x - last.x) < ways->x.length / 2 &&
                        fabs(points[i - 1].y - last.y) < ways->y.length / 2 &&
                        is_clear(ways, last, points[i - 1]);
        if (!can_skip) {
            last = points[i];
            g_array_append_val(taut, last);
        }
    }
    return taut;
}

static Vector cell_middle(const Ways *ways, WayCell cell, Vector laps)
{
    const double *x = &ways->x.cuts[cell.column];
    const double *y = &ways->y.cuts[cell.row];
    return (Vector){laps.x + (x[0] + x[1]) / 2, laps.y + (y[0] + y[1]) / 2, 0};
}

GArray *ways_route(const Ways *ways, Vector centre, double size)
{
    WayCell cell;
    if (!find_reached(ways, centre, size, &cell)) {
        return NULL;
    }
    g_autoptr(GArray) backwards = g_array_new(false, false, sizeof(Vector));
    if ((*cell_at(ways, cell_of(ways, centre)) & FROM_BITS) != FROM_NOWHERE) {
        g_array_append_val(backwards, centre);
    }
    Vector laps = {0};
    for (;;) {
        Vector middle = cell_middle(ways, cell, laps);
        g_array_append_val(backwards, middle);
        From from = *cell_at(ways, cell) & FROM_BITS;
        if (from == FROM_START) {
            break;
        }
        WayCell next = cell_beside(ways, cell, from);
        laps.x += ways->x.length * ((from == FROM_RIGHT && next.column == 0) -
                                    (from == FROM_LEFT && cell.column == 0));
        laps.y += ways->y.length *
                  ((from == FROM_BELOW && next.row == 0) - (from == FROM_ABOVE && cell.row == 0));
        cell = next;
    }
    for (size_t i = 0; i < ways->starts->len; i++) {
        Vector start = g_array_index(ways->starts, Vector, i);
        if (cell_at(ways, cell_of(ways, start)) == cell_at(ways, cell)) {
            Vector shifted = {start.x + laps.x, start.y + laps.y, 0};
            g_array_append_val(backwards, shifted);
            break;
        }
    }
    return pull_taut(ways, backwards);
}
