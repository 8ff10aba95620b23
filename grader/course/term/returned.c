/* The files that marking.html saves. Each row changes one cell of the table of marks:
 *
 *   id,name,column,before,after,work,saved,changed
 *
 * `before` is the value that the change replaced, and `work` is the Grade.work that the page
 * showed. `changed` is when it was typed, and `saved` when the file was made. A page repeats a
 * change in every file, until a new page shows that it was taken in. Files from version 1 have no
 * `changed`. */
#include "grader/course/term/term.h"

#include "base/error.h"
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

typedef struct {
    const Term *term;
    Sheet *table;
    const char *table_saved;
} Merge;

static const char *cell_of(const ReturnedRow *change, size_t cell)
{
    return sheet_cell(change->sheet, change->row, cell);
}

/* The first column of that kind gets the text, and any others are emptied. */
static void put_cell(const Merge *merge, size_t row, const char *heading, const char *text)
{
    const Assignment *assignment = merge->term->rubric->assignment;
    Sheet *table = merge->table;
    size_t width = sheet_width(table, table->header);
    bool is_put = false;
    for (size_t i = 0; i < width; i++) {
        if (marks_column(assignment, sheet_cell(table, table->header, i)) ==
            marks_column(assignment, heading)) {
            sheet_set(table, row, i, is_put ? "" : text);
            is_put = true;
        }
    }
    if (!is_put) {
        sheet_set(table, row, width, text);
        sheet_set(table, table->header, width, heading);
    }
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

static void put_in_table(Merge *merge, Student *student, MarksColumn column, const char *value)
{
    if (student->marks.row == 0) {
        student->marks.row = merge->table->rows->len;
        put_cell(merge, student->marks.row, "id", student->id);
        put_cell(merge, student->marks.row, "name", student->name);
    }
    put_cell(merge, student->marks.row, marks_heading(student->assignment, column), value);
}

/* Settles one change against the last decision on its cell. */
static void settle(Merge *merge, const ReturnedRow *change, Student *student, MarksColumn column,
                   const char *after)
{
    const Term *term = merge->term;
    const char *heading = marks_heading(student->assignment, column);
    const char *time = time_of(change);
    const char *before = intern_take(csv_plain(cell_of(change, CELL_BEFORE)));
    const char *held = marks_text(&student->marks, column);
    MarkDecision last = decision_get(term, student, column);
    /* An untimed change has a later time in each file, so only its values show it to be a repeat.
     */
    bool is_timed = *cell_of(change, CELL_CHANGED) != '\0';
    bool is_repeat =
        *last.returned_time != '\0' && g_str_equal(after, last.returned_after) &&
        g_str_equal(is_timed ? time : before, is_timed ? last.returned_time : last.returned_before);
    bool is_latest = strcmp(time, last.returned_time) >= 0;
    bool was_seen = g_str_equal(held, before);
    bool differs = !g_str_equal(held, after);
    /* An untimed row that changes nothing only says that a mark stands for the work. */
    if (is_repeat || (!is_timed && g_str_equal(before, after) && differs)) {
        change->file->undone += (was_seen || *held == '\0') && differs;
        return;
    }
    if (is_latest) {
        decision_set(term, student, column,
                     (MarkDecision){last.time, last.value, time, before, after});
    }
    /* A mark from before times were kept is no younger than the file that holds it. */
    bool is_undated = *last.time == '\0' && *held != '\0' && !is_timed && !was_seen;
    bool is_newer =
        is_latest && strcmp(time, is_undated && differs ? merge->table_saved : last.time) >= 0;
    if (differs && change->file->is_known) {
        return;
    }
    if (differs && !is_newer) {
        roster_warn(term->roster, "%s: %s of %s stays \"%s\", which was decided later than \"%s\"",
                    change->sheet->name, heading, student->label, held, after);
    } else if (differs) {
        if (*held != '\0' && !was_seen) {
            roster_warn(
                term->roster,
                "%s: %s of %s is now \"%s\", in place of a \"%s\" that the page did not show",
                change->sheet->name, heading, student->label, after, held);
        }
        replace(&student->marks, column, cell_of(change, CELL_AFTER), term->rubric, NULL);
        put_in_table(merge, student, column, after);
    }
    if (is_newer) {
        decision_set(term, student, column, (MarkDecision){time, after, time, before, after});
    }
    if (is_newer && column < MARKS_SHORTLIST && !change->file->is_known) {
        stale_record(term, student, column, cell_of(change, CELL_WORK));
    }
}

static bool apply(Merge *merge, const ReturnedRow *change, GError **error)
{
    const char *heading = cell_of(change, CELL_COLUMN);
    MarksColumn column = marks_column(merge->term->roster->assignment, heading);
    g_autofree char *id = csv_plain(cell_of(change, CELL_ID));
    Student *student = g_hash_table_lookup(merge->term->roster->by_id, id);
    if (column > MARKS_COMMENT) {
        return fail(error, "this assignment has no part \"%s\"", heading);
    }
    if (student == NULL) {
        return fail(error, "\"%s\" is nobody in this run; check that the file is for this class",
                    id);
    }
    /* It is tried on marks of its own first, to check it and to have it in one spelling. */
    Marks tried = {0};
    bool is_valid =
        replace(&tried, column, cell_of(change, CELL_AFTER), merge->term->rubric, error);
    if (is_valid) {
        settle(merge, change, student, column, marks_text(&tried, column));
    }
    g_free(tried.comment);
    return is_valid;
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

bool returned_apply(const Term *term, GArray *files, Sheet *table, const char *saved,
                    GError **error)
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
            return false;
        }
        g_ptr_array_add(sheets, sheet);
        for (ReturnedRow change = {file, sheet, 1}; change.row < sheet->rows->len; change.row++) {
            g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, oldest_first);
    Merge merge = {term, table, saved};
    for (guint i = 0; i < changes->len; i++) {
        const ReturnedRow *change = &g_array_index(changes, ReturnedRow, i);
        /* A known file may name someone who has left since. */
        if (change->file->is_known) {
            apply(&merge, change, NULL);
        } else if (!apply(&merge, change, error)) {
            g_prefix_error(error, "%s:%d: ", change->sheet->name,
                           sheet_line(change->sheet, change->row));
            return false;
        }
    }
    return true;
}
