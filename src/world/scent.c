#include "world/scent.h"

#include <string.h>

/* Less than this is gone. Numbers that shrank for ever would become very slow to work with. */
#define FAINTEST 1e-6F

// clang-format off
#define PLACE .type = TYPE_NUMBER, .unit = "px", .range = {-1e9, 1e9}
const Attribute lay_attributes[] = {
    {"scent", .offset = offsetof(Lay, scent), .type = TYPE_INTEGER, .range = {0, MAX_SCENTS - 1},
     .help = "The number of the scent."},
    {"x", .offset = offsetof(Lay, x), PLACE, .help = "Where it is laid."},
    {"y", .offset = offsetof(Lay, y), PLACE, .help = "Where it is laid."},
    {"amount", .offset = offsetof(Lay, amount), .type = TYPE_NUMBER, .range = {0, 1e30},
     .help = "How much each cell gets."},
    {"to-x", .offset = offsetof(Lay, to_x), PLACE, .help = "The other end of a line of scent."},
    {"to-y", .offset = offsetof(Lay, to_y), PLACE, .help = "The other end of a line of scent."},
    {0},
};
// clang-format on

int scent_count(const Settings *settings)
{
    int count = 0;
    while (count < MAX_SCENTS && settings->options.scents[count].name[0] != '\0') {
        count++;
    }
    return count;
}

int scent_cells(const Settings *settings, double side)
{
    return (int)CLAMP(side / settings->options.scent_cell + 0.5, 1, MOST_SCENT_SIDE + 1);
}

typedef struct {
    int columns, rows;
} CellCounts;

static CellCounts cells_of(const Settings *settings)
{
    return (CellCounts){scent_cells(settings, settings->space.width),
                        scent_cells(settings, settings->space.height)};
}

bool scent_map_fits(const Settings *settings, const ScentMap *map)
{
    return map != NULL && map->columns == cells_of(settings).columns &&
           map->rows == cells_of(settings).rows && map->layers == scent_count(settings);
}

/* The state's own, or else a clean one. */
static ScentMap *map_for(const Settings *settings, State *state)
{
    if (!scent_map_fits(settings, state->scent)) {
        ScentMap head = {cells_of(settings).columns, cells_of(settings).rows,
                         scent_count(settings)};
        g_free(state->scent);
        state->scent = memcpy(g_malloc0(scent_map_bytes(&head)), &head, sizeof head);
    }
    return state->scent;
}

/* A cell beyond an edge is one from the far side, or with walls the one at that edge. */
static inline int cell_inside(int cell, int count, bool wraps)
{
    if (cell >= 0 && cell < count) {
        return cell;
    }
    return wraps ? (cell % count + count) % count : CLAMP(cell, 0, count - 1);
}

static uint32_t cell_at(const Settings *settings, int scent, Vector place)
{
    const Space *space = &settings->space;
    CellCounts cells = cells_of(settings);
    place = space_confine(space, place);
    int column = MIN((int)(place.x / space->width * cells.columns), cells.columns - 1);
    int row = MIN((int)(place.y / space->height * cells.rows), cells.rows - 1);
    return (uint32_t)((scent * cells.rows + row) * cells.columns + column);
}

void scent_paint(const Settings *settings, State *state, const Lay *lay)
{
    ScentMap *map = map_for(settings, state);
    Vector line = {lay->to_x - lay->x, lay->to_y - lay->y, 0};
    int pieces =
        (int)MIN(2 * vector_length(line) / settings->options.scent_cell, 4 * MOST_SCENT_SIDE) + 1;
    uint32_t last = UINT32_MAX;
    for (int i = 0; i <= pieces; i++) {
        Vector place =
            vector_add((Vector){lay->x, lay->y, 0}, vector_scale(line, 1.0 * i / pieces));
        uint32_t cell = cell_at(settings, lay->scent, place);
        map->amounts[cell] += cell != last ? (float)lay->amount : 0;
        last = cell;
    }
}

void scent_lay(const Settings *settings, State *state, const Lay *lay)
{
    Dab dab = {cell_at(settings, lay->scent, (Vector){lay->x, lay->y, 0}), (float)lay->amount};
    if (state->laid == NULL) {
        state->laid = g_array_new(FALSE, FALSE, sizeof(Dab));
    }
    g_array_append_val(state->laid, dab);
}

Lay scent_lay_of(const Settings *settings, Dab dab)
{
    CellCounts shape = cells_of(settings);
    int column = (int)dab.cell % shape.columns;
    int row = (int)dab.cell / shape.columns;
    return (Lay){.scent = row / shape.rows,
                 .x = (column + 0.5) * settings->space.width / shape.columns,
                 .y = (row % shape.rows + 0.5) * settings->space.height / shape.rows,
                 .amount = dab.amount};
}

/* Each of the four lanes rounds as a lone float does, so every processor gives the same bits. */
typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t FourBits __attribute__((vector_size(16)));

/* Copies a row, with the cell beyond each end. */
static void take_row(float *copy, const float *row, int columns, bool wraps)
{
    memcpy(copy + 1, row, (size_t)columns * sizeof *row);
    copy[0] = row[cell_inside(-1, columns, wraps)];
    copy[columns + 1] = row[cell_inside(columns, columns, wraps)];
}

/* Each cell gives a share to the four beside it, and then all of it fades. */
static void spread(float *cells, int columns, int rows, const Scent *scent, bool wraps)
{
    float kept = (float)((1 - scent->fade) * (1 - scent->spread));
    float shared = (float)((1 - scent->fade) * scent->spread / 4);

    /* Copies of the rows as they were, since the cells are changed in place. */
    size_t width = (size_t)columns;
    size_t room = width + 8;
    g_autofree float *copies = g_new0(float, 5 * room);
    float *band[3] = {copies, copies + room, copies + 2 * room};
    float *beyond = copies + 3 * room;
    float *result = copies + 4 * room;
    take_row(band[0], cells + (size_t)cell_inside(-1, rows, wraps) * width, columns, wraps);
    take_row(band[1], cells, columns, wraps);
    take_row(beyond, cells + (size_t)cell_inside(rows, rows, wraps) * width, columns, wraps);
    for (int row = 0; row < rows; row++, cells += width) {
        const float *above = band[row % 3];
        const float *here = band[(row + 1) % 3];
        float *below = row + 1 < rows ? band[(row + 2) % 3] : beyond;
        if (below != beyond) {
            take_row(below, cells + width, columns, wraps);
        }
        for (size_t i = 1; i <= width; i += 4) {
            Four around = (*(const Four *)(above + i) + *(const Four *)(below + i)) +
                          (*(const Four *)(here + i - 1) + *(const Four *)(here + i + 1));
            Four next = *(const Four *)(here + i) * kept + around * shared;
            *(Four *)(result + i - 1) = (Four)((FourBits)next & (next >= FAINTEST));
        }
        memcpy(cells, result, width * sizeof *cells);
    }
}

void scent_advance(const Settings *settings, State *state)
{
    guint count = state->laid != NULL ? state->laid->len : 0;
    if (state->wiped) {
        g_clear_pointer(&state->scent, g_free);
    }
    if (state->scent == NULL && count == 0) {
        return;
    }
    ScentMap *map = map_for(settings, state);
    for (guint i = 0; i < count; i++) {
        Dab dab = g_array_index(state->laid, Dab, i);
        /* A recording's dabs can lie outside a world that has since been made smaller. */
        if (dab.cell < scent_map_cells(map)) {
            map->amounts[dab.cell] += dab.amount;
        }
    }
    for (int layer = 0; layer < map->layers && !state->wiped; layer++) {
        spread(map->amounts + (ptrdiff_t)layer * map->rows * map->columns, map->columns, map->rows,
               &settings->options.scents[layer], space_wraps(&settings->space));
    }
}

/* The two cells along an axis whose centres lie either side of a place. */
typedef struct {
    int before, after;
    double share; /* of the way from one to the other */
} Between;

static inline Between cells_about(double place, double side, int count, bool wraps)
{
    double along = CLAMP(place * (count / side) - 0.5, -1e9, 1e9);
    int before = (int)along - (along < (int)along);
    return (Between){cell_inside(before, count, wraps), cell_inside(before + 1, count, wraps),
                     along - before};
}

void scent_sample(const ScentMap *map, const Space *space, double x, double y,
                  double strengths[MAX_SCENTS])
{
    Between across = cells_about(x, space->width, map->columns, space_wraps(space));
    Between down = cells_about(y, space->height, map->rows, space_wraps(space));
    for (int layer = 0; layer < map->layers; layer++) {
        const float *upper =
            &map->amounts[(ptrdiff_t)(layer * map->rows + down.before) * map->columns];
        const float *lower =
            &map->amounts[(ptrdiff_t)(layer * map->rows + down.after) * map->columns];
        double top = upper[across.before] * (1 - across.share) + upper[across.after] * across.share;
        double bottom =
            lower[across.before] * (1 - across.share) + lower[across.after] * across.share;
        strengths[layer] = top * (1 - down.share) + bottom * down.share;
    }
}
