#include "grader/course/term/returned.h"

#include "base/error.h"
#include "grader/course/term/decisions.h"
#include "grader/course/term/term.h"

#include <math.h>
#include <string.h>

enum {
    CELL_ID,
    CELL_NAME,
    CELL_COLUMN,
    CELL_BEFORE,
    CELL_AFTER,
    CELL_WORK,
    CELL_SAVED,
    CELL_CHANGED
};

typedef struct {
    ReturnedFile *file;
    const Sheet *sheet;
    size_t row;
} ReturnedRow;

/* The table of marks, as plain text that can grow. */
typedef struct {
    GPtrArray *rows; /* each a GPtrArray of cells */
    size_t header;
    const Assignment *assignment;
} MarksGrid;

typedef struct {
    MarksGrid grid;
    const char *table_saved;
    Roster *roster;
    const Rubric *rubric;
    GKeyFile *history;
} Merge;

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

static const char *time_of(const ReturnedRow *change)
{
    return cell_of(change, *cell_of(change, CELL_CHANGED) != '\0' ? CELL_CHANGED : CELL_SAVED);
}

/* Gives one mark the value of a cell, which may be empty. */
static bool replace(Marks *marks, MarksColumn column, const char *cell, const Rubric *rubric,
                    GError **error)
{
    if (column == MARKS_SHORTLIST) {
        marks->is_shortlisted = false;
    } else if (column == MARKS_COMMENT) {
        g_clear_pointer(&marks->comment, g_free);
    } else {
        marks->numbers[column] = NAN;
    }
    return *cell == '\0' || marks_add(marks, column, cell, MARKS_POINT, rubric, error);
}

/* The cell as marks_text would give it, or NULL if it is no value for that column. */
static char *value_of(const char *cell, MarksColumn column, const Rubric *rubric, GError **error)
{
    Marks marks = {0};
    char *value = replace(&marks, column, cell, rubric, error) ? marks_text(&marks, column) : NULL;
    g_free(marks.comment);
    return value;
}

static void put_in_table(Merge *merge, Student *student, MarksColumn column, const char *value)
{
    if (student->marks.row == 0) {
        student->marks.row = merge->grid.rows->len;
        grid_put(&merge->grid, student->marks.row, "id", student->id);
        grid_put(&merge->grid, student->marks.row, "name", student->name);
    }
    grid_put(&merge->grid, student->marks.row, marks_heading(student->assignment, column), value);
}

/* Settles one change against the last decision on its cell. */
static void settle(Merge *merge, const ReturnedRow *change, Student *student, MarksColumn column,
                   const char *after)
{
    const char *heading = marks_heading(student->assignment, column);
    const char *time = time_of(change);
    g_autofree char *before = csv_plain(cell_of(change, CELL_BEFORE));
    g_autofree char *held = marks_text(&student->marks, column);
    g_auto(GStrv) last = decision_get(merge->history, student, column);
    /* An untimed change has a later time in each file, so only its values show it to be a repeat.
     */
    bool is_timed = *cell_of(change, CELL_CHANGED) != '\0';
    bool is_repeat =
        *last[RETURNED_TIME] != '\0' && g_str_equal(after, last[RETURNED_AFTER]) &&
        g_str_equal(is_timed ? time : before, last[is_timed ? RETURNED_TIME : RETURNED_BEFORE]);
    bool is_latest = strcmp(time, last[RETURNED_TIME]) >= 0;
    bool was_seen = g_str_equal(held, before);
    bool differs = !g_str_equal(held, after);
    /* An untimed row that changes nothing only says that a mark stands for the work. */
    if (is_repeat || (!is_timed && g_str_equal(before, after) && differs)) {
        change->file->undone += was_seen && differs;
        return;
    }
    if (is_latest) {
        decision_set(merge->history, student, column, RETURNED_TIME, time);
        decision_set(merge->history, student, column, RETURNED_BEFORE, before);
        decision_set(merge->history, student, column, RETURNED_AFTER, after);
    }
    /* A mark from before times were kept is no younger than the file that holds it. */
    bool is_undated = *last[DECIDED_TIME] == '\0' && *held != '\0' && !is_timed && !was_seen;
    bool is_newer = is_latest && strcmp(time, is_undated && differs ? merge->table_saved
                                                                    : last[DECIDED_TIME]) >= 0;
    if (differs && change->file->is_known) {
        return;
    }
    if (differs && !is_newer) {
        roster_warn(merge->roster, "%s: %s of %s stays \"%s\", which was decided later than \"%s\"",
                    change->sheet->name, heading, student->label, held, after);
    } else if (differs) {
        if (*held != '\0' && !was_seen) {
            roster_warn(
                merge->roster,
                "%s: %s of %s is now \"%s\", in place of a \"%s\" that the page did not show",
                change->sheet->name, heading, student->label, after, held);
        }
        replace(&student->marks, column, cell_of(change, CELL_AFTER), merge->rubric, NULL);
        put_in_table(merge, student, column, after);
    }
    if (is_newer) {
        decision_set(merge->history, student, column, DECIDED_TIME, time);
        decision_set(merge->history, student, column, DECIDED_VALUE, after);
    }
    if (is_newer && column < MARKS_SHORTLIST && !change->file->is_known) {
        stale_record(merge->history, student, column, cell_of(change, CELL_WORK));
    }
}

static bool apply(Merge *merge, const ReturnedRow *change, GError **error)
{
    const char *heading = cell_of(change, CELL_COLUMN);
    MarksColumn column = marks_column(merge->roster->assignment, heading);
    g_autofree char *id = csv_plain(cell_of(change, CELL_ID));
    Student *student = g_hash_table_lookup(merge->roster->by_id, id);
    if (column > MARKS_COMMENT) {
        return fail(error, "this assignment has no part \"%s\"", heading);
    }
    if (student == NULL) {
        return fail(error, "\"%s\" is nobody in this run; check that the file is for this class",
                    id);
    }
    g_autofree char *after = value_of(cell_of(change, CELL_AFTER), column, merge->rubric, error);
    if (after != NULL) {
        settle(merge, change, student, column, after);
    }
    return after != NULL;
}

static bool find_header(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && strcmp(sheet_cell(sheet, 0, CELL_SAVED), "saved") == 0;
}

static int oldest_first(const void *a, const void *b)
{
    return strcmp(time_of(a), time_of(b));
}

char *returned_apply(GArray *files, const Sheet *table, const char *saved, Roster *roster,
                     const Rubric *rubric, GKeyFile *history, GError **error)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ReturnedRow));
    for (guint i = 0; i < files->len; i++) {
        ReturnedFile *file = &g_array_index(files, ReturnedFile, i);
        Sheet *sheet = sheet_read(file->path, file->path, find_header,
                                  "marking.html did not save this file; a table of your own is "
                                  "for --marks, under another name",
                                  error);
        if (sheet == NULL) {
            return NULL;
        }
        g_ptr_array_add(sheets, sheet);
        for (ReturnedRow change = {file, sheet, 1}; change.row < sheet->rows->len; change.row++) {
            g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, oldest_first);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Merge merge = {{rows, table->header, rubric->assignment}, saved, roster, rubric, history};
    for (size_t row = 0; row < table->rows->len; row++) {
        for (size_t i = 0; i < sheet_width(table, row); i++) {
            g_autofree char *text = csv_plain(sheet_cell(table, row, i));
            grid_set(&merge.grid, row, i, text);
        }
    }
    for (guint i = 0; i < changes->len; i++) {
        const ReturnedRow *change = &g_array_index(changes, ReturnedRow, i);
        /* A known file may name someone who has left since. */
        if (change->file->is_known) {
            apply(&merge, change, NULL);
        } else if (!apply(&merge, change, error)) {
            g_prefix_error(error, "%s:%d: ", change->sheet->name,
                           sheet_line(change->sheet, change->row));
            return NULL;
        }
    }
    return grid_text(&merge.grid);
}
