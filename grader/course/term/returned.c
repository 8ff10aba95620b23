#include "grader/course/term/returned.h"

#include "base/error.h"
#include "grader/course/term/stale.h"

#include <math.h>
#include <string.h>

enum { CELL_ID, CELL_NAME, CELL_COLUMN, CELL_BEFORE, CELL_AFTER, CELL_WORK, CELL_SAVED };

typedef struct {
    const Sheet *sheet;
    size_t row;
} ReturnedRow;

/* The table of marks, as plain text that can grow. */
typedef struct {
    GPtrArray *rows; /* each a GPtrArray of cells */
    size_t header;
    const Assignment *assignment;
} MarksGrid;

static const char *cell_of(const ReturnedRow *change, size_t cell)
{
    return sheet_cell(change->sheet, change->row, cell);
}

static void grid_set(MarksGrid *grid, size_t row, size_t column, const char *text)
{
    while (grid->rows->len <= row) {
        g_ptr_array_add(grid->rows, g_ptr_array_new_with_free_func(g_free));
    }
    GPtrArray *cells = grid->rows->pdata[row];
    while (cells->len <= column) {
        g_ptr_array_add(cells, g_strdup(""));
    }
    g_free(cells->pdata[column]);
    cells->pdata[column] = g_strdup(text);
}

/* The first column of that kind gets the text, and any others are emptied. */
static void grid_put(MarksGrid *grid, size_t row, const char *heading, const char *text)
{
    const GPtrArray *headings = grid->rows->pdata[grid->header];
    bool is_put = false;
    for (guint i = 0; i < headings->len; i++) {
        if (marks_column(grid->assignment, headings->pdata[i]) ==
            marks_column(grid->assignment, heading)) {
            grid_set(grid, row, i, is_put ? "" : text);
            is_put = true;
        }
    }
    if (!is_put) {
        grid_set(grid, row, headings->len, text);
        grid_set(grid, grid->header, headings->len, heading);
    }
}

static char *grid_text(const MarksGrid *grid)
{
    GString *csv = g_string_new(NULL);
    guint width = ((const GPtrArray *)grid->rows->pdata[grid->header])->len;
    for (guint row = 0; row < grid->rows->len; row++) {
        const GPtrArray *cells = grid->rows->pdata[row];
        for (guint i = 0; i < MAX(cells->len, width); i++) {
            const char *text = i < cells->len ? cells->pdata[i] : "";
            bool is_number = *text == '-' && text[1 + strspn(text + 1, G_CSET_DIGITS ".")] == '\0';
            (is_number ? csv_add_number : csv_add_text)(csv, text);
        }
        g_string_append_c(csv, '\n');
    }
    return g_string_free(g_string_prepend(csv, "\xef\xbb\xbf"), FALSE);
}

static char *mark_text(const Marks *marks, MarksColumn column)
{
    return g_strdup(column == MARKS_SHORTLIST ? (marks->is_shortlisted ? "yes" : "")
                    : column == MARKS_COMMENT ? (marks->comment != NULL ? marks->comment : "")
                                              : points_text(marks->numbers[column]).text);
}

static void take_out(Marks *marks, MarksColumn column)
{
    if (column == MARKS_SHORTLIST) {
        marks->is_shortlisted = false;
    } else if (column == MARKS_COMMENT) {
        g_clear_pointer(&marks->comment, g_free);
    } else {
        marks->numbers[column] = NAN;
    }
}

static bool apply(const ReturnedRow *change, MarksGrid *grid, Roster *roster, const Rubric *rubric,
                  GKeyFile *history, GError **error)
{
    const char *heading = cell_of(change, CELL_COLUMN);
    const char *after = cell_of(change, CELL_AFTER);
    MarksColumn column = marks_column(grid->assignment, heading);
    g_autofree char *id = csv_plain(cell_of(change, CELL_ID));
    g_autofree char *before = csv_plain(cell_of(change, CELL_BEFORE));
    Student *student = g_hash_table_lookup(roster->by_id, id);
    if (column > MARKS_COMMENT) {
        return fail(error, "this assignment has no part \"%s\"", heading);
    }
    if (student == NULL) {
        return fail(error, "\"%s\" is nobody in this run; check that the file is for this class",
                    id);
    }
    Marks *marks = &student->marks;
    g_autofree char *held = mark_text(marks, column);
    /* Such a row only says that a mark stands for the work. */
    bool confirms = strcmp(cell_of(change, CELL_BEFORE), after) == 0;
    if (!confirms) {
        take_out(marks, column);
        if (*after != '\0' && !marks_add(marks, column, after, MARKS_POINT, rubric, error)) {
            return false;
        }
    }
    g_autofree char *now = mark_text(marks, column);
    if (column < MARKS_SHORTLIST && (!confirms || strcmp(held, before) == 0)) {
        stale_record(history, student, column, cell_of(change, CELL_WORK));
    }
    if (strcmp(now, held) == 0) {
        return true;
    }
    if (*held != '\0' && strcmp(held, before) != 0) {
        roster_warn(roster,
                    "%s: %s of %s is now \"%s\", in place of a \"%s\" that the page did not show",
                    change->sheet->name, heading, student->label, now, held);
    }
    if (marks->row == 0) {
        marks->row = grid->rows->len;
        grid_put(grid, marks->row, "id", student->id);
        grid_put(grid, marks->row, "name", student->name);
    }
    grid_put(grid, marks->row, heading, now);
    return true;
}

static bool find_header(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && strcmp(sheet_cell(sheet, 0, CELL_SAVED), "saved") == 0;
}

static int oldest_first(const void *a, const void *b)
{
    return strcmp(cell_of(a, CELL_SAVED), cell_of(b, CELL_SAVED));
}

char *returned_apply(const GPtrArray *paths, const Sheet *table, Roster *roster,
                     const Rubric *rubric, GKeyFile *history, GError **error)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ReturnedRow));
    for (guint i = 0; i < paths->len; i++) {
        Sheet *sheet = sheet_read(paths->pdata[i], paths->pdata[i], find_header,
                                  "marking.html did not save this file; a table of your own is "
                                  "for --marks, under another name",
                                  error);
        if (sheet == NULL) {
            return NULL;
        }
        g_ptr_array_add(sheets, sheet);
        for (ReturnedRow change = {sheet, 1}; change.row < sheet->rows->len; change.row++) {
            g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, oldest_first);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    MarksGrid grid = {rows, table->header, rubric->assignment};
    for (size_t row = 0; row < table->rows->len; row++) {
        for (size_t i = 0; i < sheet_width(table, row); i++) {
            g_autofree char *text = csv_plain(sheet_cell(table, row, i));
            grid_set(&grid, row, i, text);
        }
    }
    for (guint i = 0; i < changes->len; i++) {
        const ReturnedRow *change = &g_array_index(changes, ReturnedRow, i);
        if (!apply(change, &grid, roster, rubric, history, error)) {
            g_prefix_error(error, "%s:%d: ", change->sheet->name,
                           sheet_line(change->sheet, change->row));
            return NULL;
        }
    }
    return grid_text(&grid);
}
