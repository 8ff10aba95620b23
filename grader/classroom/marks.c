#include "grader/classroom/marks.h"

#include "base/error.h"
#include "grader/classroom/sheet.h"

#include <math.h>
#include <string.h>

#define FORMAT_WORD "format"

enum { MARKS_FORMAT = 1, LARGEST_BONUS_TIMES = 2 };

/* The tags come first. */
typedef enum {
    COLUMN_ID = TAG_COUNT,
    COLUMN_NAME,
    COLUMN_BONUS,
    COLUMN_TOTAL,
    COLUMN_COMMENT,
    COLUMN_FORMAT,
    COLUMN_UNKNOWN,
} Column;

static const struct {
    const char *heading;
    Column column;
} headings[] = {
    {"id", COLUMN_ID},           {"id student", COLUMN_ID},    {"name", COLUMN_NAME},
    {"student", COLUMN_NAME},    {"bonus", COLUMN_BONUS},      {"extensions", COLUMN_BONUS},
    {"extension", COLUMN_BONUS}, {"adjustment", COLUMN_BONUS}, {"total", COLUMN_TOTAL},
    {"comment", COLUMN_COMMENT}, {"comments", COLUMN_COMMENT},
};

static Column column_of(const char *heading)
{
    g_autofree char *key = name_key(heading);
    Tag tag = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (strcmp(key, headings[i].heading) == 0) {
            return headings[i].column;
        }
    }
    return tag_find(key, &tag)                                         ? (Column)tag
           : g_regex_match_simple("^\\d+ " FORMAT_WORD "$", key, 0, 0) ? COLUMN_FORMAT
                                                                       : COLUMN_UNKNOWN;
}

static bool find_header(const Sheet *sheet, size_t *header)
{
    for (*header = 0; *header < sheet->rows->len; (*header)++) {
        for (size_t i = 0; i < sheet_width(sheet, *header) && sheet_width(sheet, *header) > 1;
             i++) {
            Column column = column_of(sheet_cell(sheet, *header, i));
            if (column == COLUMN_ID || column == COLUMN_NAME) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    const Sheet *sheet;
    Roster *roster;
    const Rubric *rubric;
    Column *columns;
    size_t width;
    GHashTable *by_name;
    GHashTable *by_loose_id;
    GHashTable *rows; /* the row that gave a student their marks */
} Reading;

static char *cell_of(const Reading *reading, size_t row, Column wanted)
{
    for (size_t i = 0; i < reading->width; i++) {
        if (reading->columns[i] == wanted) {
            return csv_plain(sheet_cell(reading->sheet, row, i));
        }
    }
    return g_strdup("");
}

/* Before anything else, as a later format may have other columns. */
static bool check_format(const Sheet *sheet, GError **error)
{
    for (size_t i = 0; i < sheet_width(sheet, sheet->header); i++) {
        const char *heading = sheet_cell(sheet, sheet->header, i);
        if (column_of(heading) == COLUMN_FORMAT &&
            g_ascii_strtoull(heading + strcspn(heading, G_CSET_DIGITS), NULL, 10) > MARKS_FORMAT) {
            return fail(error, "%s:%d: a later flockwork wrote this file; use that version",
                        sheet->name, sheet_line(sheet, sheet->header));
        }
    }
    return true;
}

static bool check_column(Reading *reading, size_t index, GError **error)
{
    const Sheet *sheet = reading->sheet;
    const char *heading = sheet_cell(sheet, sheet->header, index);
    Column column = reading->columns[index] = column_of(heading);
    int line = sheet_line(sheet, sheet->header);
    for (size_t i = 0; i < index; i++) {
        if (reading->columns[i] == column && column != COLUMN_BONUS && column < COLUMN_COMMENT) {
            return fail(error, "%s:%d: \"%s\" repeats the column \"%s\"; keep one of them",
                        sheet->name, line, heading, sheet_cell(sheet, sheet->header, i));
        }
    }
    bool is_used = false;
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        is_used = is_used || *sheet_cell(sheet, row, index) != '\0';
    }
    if (column != COLUMN_UNKNOWN || !is_used || *heading == '\0') {
        return true;
    }
    const char *known[TAG_COUNT + 5] = {"bonus", "extensions", "total", "comment"};
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        known[4 + tag] = tag_name(tag);
    }
    const char *nearest = text_nearest(heading, known);
    if (nearest != NULL) {
        return fail(error, "%s:%d: there is no column \"%s\"; did you mean \"%s\"?", sheet->name,
                    line, heading, nearest);
    }
    roster_warn(reading->roster,
                "%s:%d: the column \"%s\" is not counted; marks go under a part's name, bonus or "
                "total",
                sheet->name, line, heading);
    return true;
}

static bool is_digits(const char *text)
{
    return *text != '\0' && text[strspn(text, "-" G_CSET_DIGITS)] == '\0';
}

/* A comma typed inside a cell moves all the cells after it along. */
static bool check_shape(const Reading *reading, size_t row, GError **error)
{
    const Sheet *sheet = reading->sheet;
    size_t width = sheet_width(sheet, row);
    for (size_t i = 0; i < width; i++) {
        const char *text = sheet_cell(sheet, row, i);
        bool has_heading = i < reading->width && reading->columns[i] != COLUMN_FORMAT &&
                           *sheet_cell(sheet, sheet->header, i) != '\0';
        bool is_split_number = sheet->separator == ',' && width > reading->width && has_heading &&
                               reading->columns[i] != COLUMN_ID && is_digits(text) &&
                               is_digits(sheet_cell(sheet, row, i + 1));
        bool is_row_label = i == 0;
        if ((!has_heading && *text != '\0' && !is_row_label) ||
            (is_split_number && !is_row_label)) {
            return fail(error,
                        "%s:%d: the row has more cells than there are headings; put quotes round a "
                        "cell that has a \"%c\" in it",
                        sheet->name, sheet_line(sheet, row), sheet->separator);
        }
    }
    return true;
}

static bool read_points(const Reading *reading, size_t row, size_t index, Marks *marks,
                        GError **error)
{
    const Sheet *sheet = reading->sheet;
    Column column = reading->columns[index];
    g_autofree char *text = csv_plain(sheet_cell(sheet, row, index));
    double points = 0;
    double whole = rubric_total(reading->rubric);
    double most =
        column < COLUMN_ID ? reading->rubric->points[column] : LARGEST_BONUS_TIMES * whole;
    double least = column == COLUMN_BONUS ? -most : 0;
    if (!text_number_among(text, sheet->marks, &points, error) ||
        ((points < least || points > most) &&
         !fail(error, "%s is not from %s to %s%s", text, points_text(least).text,
               points_text(most).text,
               column < COLUMN_ID ? "; extra points go under bonus" : ""))) {
        g_prefix_error(error, "%s:%d: %s: ", sheet->name, sheet_line(sheet, row),
                       sheet_cell(sheet, sheet->header, index));
        return false;
    }
    if (column == COLUMN_BONUS) {
        marks->bonus = points + (isnan(marks->bonus) ? 0 : marks->bonus);
    } else {
        *(column == COLUMN_TOTAL ? &marks->total : &marks->tags[column]) = points;
    }
    return true;
}

static bool holds_marks(Column column)
{
    return column < COLUMN_ID || (column >= COLUMN_BONUS && column <= COLUMN_COMMENT);
}

static bool read_marks(const Reading *reading, size_t row, Marks *marks, GError **error)
{
    for (size_t i = 0; i < reading->width; i++) {
        const char *text = sheet_cell(reading->sheet, row, i);
        if (*text == '\0' || !holds_marks(reading->columns[i])) {
            continue;
        }
        if (reading->columns[i] == COLUMN_COMMENT) {
            g_autofree char *plain = csv_plain(text);
            g_autofree char *clean = text_clean(plain, strlen(plain), strlen(plain));
            g_autofree char *earlier = marks->comment;
            marks->comment =
                earlier != NULL ? g_strconcat(earlier, "\n", clean, NULL) : g_strdup(clean);
        } else if (!read_points(reading, row, i, marks, error)) {
            return false;
        }
    }
    return true;
}

/* A row that was typed with another separator, or that a spreadsheet saved as one cell, would pass
 * for a row with no marks. */
static bool check_not_run_together(const Reading *reading, size_t row, GError **error)
{
    const Sheet *sheet = reading->sheet;
    g_autofree char *first = csv_plain(sheet_cell(sheet, row, 0));
    g_autofree char *key = name_key(first);
    bool is_whole_row =
        *sheet_cell(sheet, row, 1) == '\0' &&
        g_regex_match_simple("[;\\t]|,\\S|, *-?\\d", first, 0, 0) &&
        !g_hash_table_contains(reading->roster->by_id, first) &&
        (reading->columns[0] != COLUMN_NAME || !g_hash_table_contains(reading->by_name, key));
    return !is_whole_row ||
           fail(error,
                "%s:%d: the whole row is in one cell; give each value a cell of its own, with "
                "\"%c\" between them as in the headings",
                sheet->name, sheet_line(sheet, row), sheet->separator);
}

static bool read_row(Reading *reading, size_t row, GError **error)
{
    const Sheet *sheet = reading->sheet;
    bool has_marks = false;
    for (size_t i = 0; i < reading->width; i++) {
        has_marks |= holds_marks(reading->columns[i]) && *sheet_cell(sheet, row, i) != '\0';
    }
    if (!check_shape(reading, row, error)) {
        return false;
    }
    g_autofree char *id = cell_of(reading, row, COLUMN_ID);
    g_autofree char *name = cell_of(reading, row, COLUMN_NAME);
    bool repeats_header =
        strcmp(sheet_cell(sheet, row, 0), sheet_cell(sheet, sheet->header, 0)) == 0 &&
        strcmp(sheet_cell(sheet, row, 1), sheet_cell(sheet, sheet->header, 1)) == 0;
    if (!has_marks || repeats_header) {
        return check_not_run_together(reading, row, error);
    }
    g_autofree char *loose = id_key(id);
    g_autofree char *key = name_key(name);
    Student *named = g_hash_table_lookup(reading->by_name, key);
    /* A spreadsheet turns a long id into 1.23457E+11. */
    bool has_id = *id != '\0' && strstr(id, "E+") == NULL;
    Student *student = !has_id ? named : g_hash_table_lookup(reading->roster->by_id, id);
    if (student == NULL && has_id) {
        student = g_hash_table_lookup(reading->by_loose_id, loose);
    }
    int line = sheet_line(sheet, row);
    if (student == NULL) {
        roster_warn(
            reading->roster,
            "%s:%d: \"%s\" is not one student of this class, so these marks are not counted",
            sheet->name, line, *id != '\0' ? id : name);
        return true;
    }
    if (named != NULL && named != student) {
        return fail(error, "%s:%d: the id %s is %s's, and not %s's; correct one of them",
                    sheet->name, line, id, student->name, name);
    }
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(reading->rows, student));
    if (earlier != 0) {
        return fail(error, "%s:%d: %s already has marks on line %d; keep them in one row",
                    sheet->name, line, student->name, earlier);
    }
    g_hash_table_insert(reading->rows, student, GINT_TO_POINTER(line));
    return read_marks(reading, row, &student->marks, error);
}

bool marks_read(const char *path, Roster *roster, const Rubric *rubric, GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read(path, path, find_header,
                   "there is no row of headings, such as id,name,story,bonus,comment", error);
    if (sheet == NULL || !check_format(sheet, error)) {
        return false;
    }
    g_autoptr(GHashTable) by_name = roster_index_names(roster);
    g_autoptr(GHashTable) by_loose_id = roster_index_ids(roster);
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    size_t width = sheet_width(sheet, sheet->header);
    g_autofree Column *columns = g_new0(Column, width);
    Reading reading = {sheet, roster, rubric, columns, width, by_name, by_loose_id, rows};
    for (size_t i = 0; i < width; i++) {
        if (!check_column(&reading, i, error)) {
            return false;
        }
    }
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        if (!read_row(&reading, row, error)) {
            return false;
        }
    }
    return true;
}

char *marks_template(const Roster *roster)
{
    /* Without the mark at the start, Excel spoils accented names. */
    GString *csv = g_string_new("\xef\xbb\xbf");
    g_string_append_printf(csv, "id,name,story,bonus,total,comment,%s %d\n", FORMAT_WORD,
                           MARKS_FORMAT);
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        csv_add_text(csv, student->id);
        csv_add_text(csv, student->name);
        g_string_append(csv, ",,,,,\n");
    }
    return g_string_free(csv, FALSE);
}
