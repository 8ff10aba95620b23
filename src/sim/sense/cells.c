/* Sensing in a large world, one row of cells at a time.
 *
 * Percepts must come in file order, and sorting each seer's would cost more than making them. So
 * three rows are merged into file order once, and dealt out to a list for each cell, which all the
 * seers in that cell share. Only those rows are in the cache, however large the world is. */
#include "sim/sense/senses.h"

enum { BAND = 3, FETCH_AHEAD = 8 };

typedef struct {
    uint32_t count; /* 1, or at least BAND */
    double per_pixel;
} CellAxis;

typedef struct {
    Survey *survey;
    double reach;
    CellAxis rows, columns;
    uint32_t *row_starts;
    uint32_t *by_row;    /* the agents, in file order within each row */
    uint32_t row_room;   /* of each of the pool's BAND slots */
    uint32_t *column_of; /* for each of the pool */
    uint64_t *keys;      /* for each of the pool: its index in the state, then in the pool */
    uint32_t filled[BAND];
    uint32_t first, end; /* this part's share of the agents */
} Cells;

static CellAxis axis_for(double length, double cell, size_t agents)
{
    double fit = MIN(length / cell, (double)agents);
    uint32_t count = fit < BAND ? 1 : (uint32_t)fit;
    return (CellAxis){count, count / length};
}

static uint32_t axis_cell(CellAxis axis, double position)
{
    return (uint32_t)CLAMP(position * axis.per_pixel, 0, axis.count - 1);
}

/* Whether it is, or is beside, a cell at either end. */
static bool is_at_edge(CellAxis axis, uint32_t cell)
{
    return cell < 2 || cell + 2 >= axis.count;
}

static void sort_into_rows(Cells *cells)
{
    const Pose *poses = cells->survey->surroundings->poses;
    size_t count = cells->survey->surroundings->count;
    Buffer *space = cells->survey->senses->space;
    CellAxis rows = cells->rows;
    uint32_t *starts = buffer_for(&space[SPACE_ROW_STARTS], uint32_t, rows.count + 2);
    uint32_t *by_row = buffer_for(&space[SPACE_BY_ROW], uint32_t, count + FETCH_AHEAD);
    memset(starts, 0, (rows.count + 2) * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        starts[axis_cell(rows, poses[i].y) + 2] += poses[i].profile != POSE_ABSENT;
    }
    for (uint32_t row = 0; row < rows.count; row++) {
        cells->row_room = MAX(cells->row_room, starts[row + 2] + 1);
        starts[row + 2] += starts[row + 1];
    }
    for (size_t i = 0; i < count; i++) {
        if (poses[i].profile != POSE_ABSENT) {
            by_row[starts[axis_cell(rows, poses[i].y) + 1]++] = (uint32_t)i;
        }
    }
    memset(by_row + starts[rows.count], 0, FETCH_AHEAD * sizeof(uint32_t));
    cells->row_starts = starts;
    cells->by_row = by_row;
}

/* Loads the row before `after`, going round the torus, into slot after % BAND. */
static void load_row(Cells *cells, uint32_t after)
{
    const Surroundings *surroundings = cells->survey->surroundings;
    uint32_t row = (after + cells->rows.count - 1) % cells->rows.count;
    const uint32_t *agents = cells->by_row + cells->row_starts[row];
    uint32_t count = cells->row_starts[row + 1] - cells->row_starts[row];
    count = cells->rows.count == 1 && after != 1 ? 0 : count;
    uint32_t first = after % BAND * cells->row_room;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&surroundings->poses[agents[i + FETCH_AHEAD]].x);
        __builtin_prefetch(&surroundings->poses[agents[i + FETCH_AHEAD]].id);
        survey_admit(cells->survey, first + i, agents[i]);
        cells->column_of[first + i] = axis_cell(cells->columns, surroundings->poses[agents[i]].x);
        cells->keys[first + i] = (uint64_t)agents[i] << 32 | (first + i);
    }
    cells->keys[first + count] = UINT64_MAX;
    cells->filled[after % BAND] = count;
}

/* Where each cell's list starts: it holds its own column and the two beside it. */
static uint32_t *plan_lists(Cells *cells)
{
    uint32_t columns = cells->columns.count;
    uint32_t *starts =
        buffer_for(&cells->survey->senses->space[SPACE_CELL_ENDS], uint32_t, 2 * columns);
    uint32_t *sizes = starts + columns;
    memset(sizes, 0, columns * sizeof(uint32_t));
    for (uint32_t slot = 0; slot < BAND; slot++) {
        for (uint32_t i = 0; i < cells->filled[slot]; i++) {
            sizes[cells->column_of[slot * cells->row_room + i]]++;
        }
    }
    starts[0] = 0;
    for (uint32_t column = 1; column < columns; column++) {
        starts[column] = starts[column - 1] + sizes[column > 1 ? column - 2 : columns - 1] +
                         sizes[column - 1] + sizes[column];
    }
    return starts;
}

/* Leaves each entry of `next` at the end of its list. */
static const uint32_t *deal_to_lists(Cells *cells, uint32_t *next)
{
    uint32_t last = cells->columns.count - 1;
    size_t total = (size_t)cells->filled[0] + cells->filled[1] + cells->filled[2];
    uint32_t *lists = buffer_for(&cells->survey->senses->space[SPACE_MEMBERS], uint32_t,
                                 BAND * total + MOST_LANES);
    const uint64_t *a = cells->keys;
    const uint64_t *b = a + cells->row_room;
    const uint64_t *c = b + cells->row_room;
    for (size_t i = 0; i < total; i++) {
        uint64_t least = MIN(*a, MIN(*b, *c));
        a += *a == least;
        b += *b == least;
        c += *c == least;
        uint32_t member = (uint32_t)least;
        uint32_t column = cells->column_of[member];
        lists[next[column]++] = member;
        if (last > 0) {
            lists[next[column > 0 ? column - 1 : last]++] = member;
            lists[next[column < last ? column + 1 : 0]++] = member;
        }
    }
    memset(lists + next[last], 0, MOST_LANES * sizeof(uint32_t));
    return lists;
}

/* The row's own agents, from left to right. */
static const uint32_t *sort_residents(Cells *cells, uint32_t slot)
{
    uint32_t columns = cells->columns.count;
    uint32_t first = slot * cells->row_room;
    uint32_t end = first + cells->filled[slot];
    uint32_t *next = buffer_for(&cells->survey->senses->space[SPACE_RESIDENTS], uint32_t,
                                columns + 1 + cells->row_room);
    uint32_t *residents = next + columns + 1;
    memset(next, 0, (columns + 1) * sizeof(uint32_t));
    for (uint32_t member = first; member < end; member++) {
        next[cells->column_of[member] + 1]++;
    }
    for (uint32_t column = 1; column < columns; column++) {
        next[column] += next[column - 1];
    }
    for (uint32_t member = first; member < end; member++) {
        residents[next[cells->column_of[member]]++] = member;
    }
    return residents;
}

static bool serve_row(Cells *cells, uint32_t row)
{
    Survey *survey = cells->survey;
    uint32_t *ends = plan_lists(cells);
    const uint32_t *lists = deal_to_lists(cells, ends);
    const uint32_t *residents = sort_residents(cells, (row + 1) % BAND);
    uint32_t before = cells->row_starts[row];
    uint32_t count = MIN(cells->filled[(row + 1) % BAND], cells->end - before);
    uint32_t ready_column = UINT32_MAX;
    for (uint32_t i = MAX(cells->first, before) - before; i < count; i++) {
        /* The callback is likely to want its seer's pose. */
        size_t soon = survey->identities[residents[MIN(i + 2, count - 1)]].index;
        __builtin_prefetch(&survey->surroundings->poses[soon].speed);
        __builtin_prefetch(&survey->surroundings->poses[soon].id);
        if (survey->seers.also_read != NULL) {
            __builtin_prefetch(&survey->seers.also_read[soon]);
        }

        const Profile *profile =
            &survey->surroundings->profiles[survey->identities[residents[i]].profile];
        if ((survey->seers.kinds & BIT(profile->kind)) == 0 || profile->sight > cells->reach ||
            profile->options.ignores_boids) {
            continue;
        }
        uint32_t column = cells->column_of[residents[i]];
        if (column != ready_column) {
            uint32_t start = column > 0 ? ends[column - 1] : 0;
            survey_set_candidates(survey, lists + start, ends[column] - start,
                                  is_at_edge(cells->rows, row) ||
                                      is_at_edge(cells->columns, column));
            ready_column = column;
        }
        if (!survey_look(survey, residents[i])) {
            return false;
        }
    }
    return true;
}

/* Each part gets as many agents, counted row by row and from left to right. */
static uint32_t first_agent_of(const Cells *cells, unsigned part)
{
    uint64_t agents = cells->row_starts[cells->rows.count];
    return (uint32_t)(agents * part / cells->survey->seers.parts);
}

bool survey_by_cells(Survey *survey, double reach)
{
    const Space *world = survey->surroundings->space;
    size_t count = survey->surroundings->count;
    /* A hair over the reach, against rounding; and no smaller than holds a few agents. */
    double cell = MAX(reach * (1 + 1e-6), sqrt(3 * world->width * world->height / (double)count));
    Cells cells = {
        .survey = survey,
        .reach = reach,
        .rows = axis_for(world->height, cell, count),
        .columns = axis_for(world->width, cell, count),
    };
    sort_into_rows(&cells);
    Buffer *space = survey->senses->space;
    survey_make_pool(survey, (size_t)BAND * cells.row_room);
    cells.column_of = buffer_for(&space[SPACE_COLUMNS], uint32_t, BAND * cells.row_room);
    cells.keys = buffer_for(&space[SPACE_KEYS], uint64_t, BAND * cells.row_room);

    cells.first = first_agent_of(&cells, survey->seers.part);
    cells.end = first_agent_of(&cells, survey->seers.part + 1);
    uint32_t row = 0;
    while (row + 1 < cells.rows.count && cells.row_starts[row + 1] <= cells.first) {
        row++;
    }
    load_row(&cells, row);
    load_row(&cells, row + 1);
    for (; cells.row_starts[row] < cells.end; row++) {
        load_row(&cells, row + 2);
        if (!serve_row(&cells, row)) {
            return false;
        }
    }
    return true;
}
