#include "grader/course/term/marks.h"

#include "base/error.h"

#include <string.h>

#define FORMAT_WORD "format"

enum { FORMAT_VERSION = 1, LARGEST_BONUS_TIMES = 2, MOST_DAYS_LATE = 1000 };

/* The headings that every assignment has, spelt as name_key gives them. */
static const struct {
    const char *heading;
    unsigned column;
} headings[] = {
    {"id", MARKS_ID},
    {"id student", MARKS_ID},
    {"name", MARKS_NAME},
    {"student", MARKS_NAME},
    {"bonus", MARK_BONUS},
    {"extensions", MARK_BONUS},
    {"extension", MARK_BONUS},
    {"adjustment", MARK_BONUS},
    {"total", MARK_TOTAL},
    {"comment", MARKS_COMMENT},
    {"comments", MARKS_COMMENT},
    {"days late", MARK_DAYS_LATE},
    {"shortlist", MARKS_SHORTLIST},
};

/* The column of a heading that every assignment has. */
static MarksColumn common_column(const char *heading)
{
    const char *key = name_key(heading);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (strcmp(key, headings[i].heading) == 0) {
            return headings[i].column;
        }
    }
    return g_regex_match_simple("^\\d+ " FORMAT_WORD "$", key, 0, 0) ? MARKS_FORMAT : MARKS_UNKNOWN;
}

MarksColumn marks_column(const Assignment *assignment, const char *heading)
{
    for (size_t part = 0; part < assignment->part_count; part++) {
        if (strcmp(name_key(heading), name_key(assignment->parts[part].name)) == 0) {
            return (MarksColumn)part;
        }
    }
    return common_column(heading);
}

const char *marks_heading(const Assignment *assignment, MarksColumn column)
{
    return column == MARKS_SHORTLIST ? "shortlist"
           : column == MARKS_COMMENT ? "comment"
                                     : mark_name(assignment, column);
}

const char *marks_text(const Marks *marks, MarksColumn column)
{
    return column == MARKS_SHORTLIST ? (marks->is_shortlisted ? "yes" : "")
           : column == MARKS_COMMENT ? (marks->comment != NULL ? intern(marks->comment) : "")
                                     : points_text(marks->numbers[column]);
}

static bool find_header(const Sheet *sheet, size_t *header)
{
    for (*header = 0; *header < sheet->rows->len; (*header)++) {
        for (size_t i = 0; i < sheet_width(sheet, *header) && sheet_width(sheet, *header) > 1;
             i++) {
            MarksColumn column = common_column(sheet_cell(sheet, *header, i));
            if (column == MARKS_ID || column == MARKS_NAME) {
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
    MarksColumn *columns;
    size_t width;
    GHashTable *by_name;
    GHashTable *by_loose_id;
    GHashTable *rows; /* the row that gave a student their marks */
} MarksReader;

static const char *cell_of(const MarksReader *reader, size_t row, MarksColumn wanted)
{
    for (size_t i = 0; i < reader->width; i++) {
        if (reader->columns[i] == wanted) {
            return intern_take(csv_plain(sheet_cell(reader->sheet, row, i)));
        }
    }
    return "";
}

/* Refuses a file of a later format. That is checked first, since it may have other columns. */
static bool check_format(const Sheet *sheet, GError **error)
{
    for (size_t i = 0; i < sheet_width(sheet, sheet->header); i++) {
        const char *heading = sheet_cell(sheet, sheet->header, i);
        if (common_column(heading) == MARKS_FORMAT &&
            g_ascii_strtoull(heading + strcspn(heading, G_CSET_DIGITS), NULL, 10) >
                FORMAT_VERSION) {
            return fail(error, "%s:%d: a later flockwork wrote this file; use that version",
                        sheet->name, sheet_line(sheet, sheet->header));
        }
    }
    return true;
}

static bool check_column(MarksReader *reader, size_t index, GError **error)
{
    const Sheet *sheet = reader->sheet;
    const char *heading = sheet_cell(sheet, sheet->header, index);
    const Assignment *assignment = reader->rubric->assignment;
    MarksColumn column = reader->columns[index] = marks_column(assignment, heading);
    int line = sheet_line(sheet, sheet->header);
    for (size_t i = 0; i < index; i++) {
        if (reader->columns[i] == column && column != (MarksColumn)MARK_BONUS &&
            column != MARKS_COMMENT && column < MARKS_FORMAT) {
            return fail(error, "%s:%d: \"%s\" repeats the column \"%s\"; keep one of them",
                        sheet->name, line, heading, sheet_cell(sheet, sheet->header, i));
        }
    }
    bool is_used = false;
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        is_used = is_used || *sheet_cell(sheet, row, index) != '\0';
    }
    if (column != MARKS_UNKNOWN || !is_used || *heading == '\0') {
        return true;
    }
    const char *known[MAX_PARTS + 7] = {"bonus",   "extensions", "total",
                                        "comment", "days late",  "shortlist"};
    for (size_t part = 0; part < assignment->part_count; part++) {
        known[6 + part] = assignment->parts[part].name;
    }
    const char *nearest = text_nearest(heading, known);
    if (nearest != NULL) {
        return fail(error, "%s:%d: there is no column \"%s\"; did you mean \"%s\"?", sheet->name,
                    line, heading, nearest);
    }
    roster_warn(reader->roster,
                "%s:%d: the column \"%s\" is not counted; marks go under a part's name, bonus or "
                "total",
                sheet->name, line, heading);
    return true;
}

static bool is_digits(const char *text)
{
    return *text != '\0' && text[strspn(text, "-" G_CSET_DIGITS)] == '\0';
}

/* Refuses a row with too many cells. An unquoted comma moves every cell after it along. */
static bool check_shape(const MarksReader *reader, size_t row, GError **error)
{
    const Sheet *sheet = reader->sheet;
    size_t width = sheet_width(sheet, row);
    for (size_t i = 0; i < width; i++) {
        const char *text = sheet_cell(sheet, row, i);
        bool has_heading = i < reader->width && reader->columns[i] != MARKS_FORMAT &&
                           *sheet_cell(sheet, sheet->header, i) != '\0';
        bool is_split_number = sheet->separator == ',' && width > reader->width && has_heading &&
                               reader->columns[i] != MARKS_ID && is_digits(text) &&
                               is_digits(sheet_cell(sheet, row, i + 1));
        bool is_row_label = i == 0;
        if (!is_row_label && (is_split_number || (!has_heading && *text != '\0'))) {
            return fail(error,
                        "%s:%d: the row has more cells than there are headings; put quotes round a "
                        "cell that has a \"%c\" in it",
                        sheet->name, sheet_line(sheet, row), sheet->separator);
        }
    }
    return true;
}

double marks_most(size_t mark, const Rubric *rubric)
{
    return mark < MAX_PARTS         ? rubric->points[mark]
           : mark == MARK_DAYS_LATE ? MOST_DAYS_LATE
                                    : LARGEST_BONUS_TIMES * rubric_total(rubric);
}

static bool add_number(Marks *marks, size_t mark, const char *text, DecimalMarks decimals,
                       const Rubric *rubric, GError **error)
{
    double number = 0;
    double most = marks_most(mark, rubric);
    double least = mark == MARK_BONUS ? -most : 0;
    if (!text_number_among(text, decimals, &number, error)) {
        return false;
    }
    if (number < least || number > most) {
        return fail(error, "%s is not from %s to %s%s", text, points_text(least), points_text(most),
                    mark < MAX_PARTS ? "; extra points go under bonus" : "");
    }
    double *kept = &marks->numbers[mark];
    *kept = number + (isnan(*kept) ? 0 : *kept);
    return true;
}

bool marks_add(Marks *marks, MarksColumn column, const char *text, DecimalMarks decimals,
               const Rubric *rubric, GError **error)
{
    g_autofree char *plain = csv_plain(text);
    if (column == MARKS_SHORTLIST) {
        return text_switch(g_ascii_strcasecmp(plain, "x") == 0 ? "yes" : plain,
                           &marks->is_shortlisted, error);
    }
    if (column != MARKS_COMMENT) {
        return add_number(marks, column, plain, decimals, rubric, error);
    }
    g_autofree char *clean = text_clean(plain, strlen(plain), strlen(plain));
    g_autofree char *earlier = marks->comment;
    marks->comment = earlier != NULL ? g_strconcat(earlier, "\n", clean, NULL) : g_strdup(clean);
    return true;
}

static bool read_marks(const MarksReader *reader, size_t row, Marks *marks, GError **error)
{
    const Sheet *sheet = reader->sheet;
    marks->row = row;
    for (size_t i = 0; i < reader->width; i++) {
        const char *text = sheet_cell(sheet, row, i);
        if (*text != '\0' && reader->columns[i] <= MARKS_COMMENT &&
            !marks_add(marks, reader->columns[i], text, sheet->marks, reader->rubric, error)) {
            g_prefix_error(error, "%s:%d: %s: ", sheet->name, sheet_line(sheet, row),
                           sheet_cell(sheet, sheet->header, i));
            return false;
        }
    }
    return true;
}

/* Refuses a row that is all in one cell, as when it was typed with another separator. It would
 * otherwise pass for a row with no marks. */
static bool check_not_run_together(const MarksReader *reader, size_t row, GError **error)
{
    const Sheet *sheet = reader->sheet;
    g_autofree char *first = csv_plain(sheet_cell(sheet, row, 0));
    bool is_whole_row = *sheet_cell(sheet, row, 1) == '\0' &&
                        g_regex_match_simple("[;\\t]|,\\S|, *-?\\d", first, 0, 0) &&
                        !g_hash_table_contains(reader->roster->by_id, first) &&
                        (reader->columns[0] != MARKS_NAME ||
                         !g_hash_table_contains(reader->by_name, name_key(first)));
    return !is_whole_row ||
           fail(error,
                "%s:%d: the whole row is in one cell; give each value a cell of its own, with "
                "\"%c\" between them as in the headings",
                sheet->name, sheet_line(sheet, row), sheet->separator);
}

static bool read_row(MarksReader *reader, size_t row, GError **error)
{
    const Sheet *sheet = reader->sheet;
    bool has_marks = false;
    for (size_t i = 0; i < reader->width; i++) {
        has_marks |= reader->columns[i] <= MARKS_COMMENT && *sheet_cell(sheet, row, i) != '\0';
    }
    if (!check_shape(reader, row, error)) {
        return false;
    }
    const char *id = cell_of(reader, row, MARKS_ID);
    const char *name = cell_of(reader, row, MARKS_NAME);
    bool repeats_header =
        strcmp(sheet_cell(sheet, row, 0), sheet_cell(sheet, sheet->header, 0)) == 0 &&
        strcmp(sheet_cell(sheet, row, 1), sheet_cell(sheet, sheet->header, 1)) == 0;
    Student *named = g_hash_table_lookup(reader->by_name, name_key(name));
    /* A spreadsheet turns a long id into 1.23457E+11. */
    bool has_id = *id != '\0' && strstr(id, "E+") == NULL;
    Student *student = !has_id ? named : g_hash_table_lookup(reader->roster->by_id, id);
    if (student == NULL && has_id) {
        student = g_hash_table_lookup(reader->by_loose_id, id_key(id));
    }
    if (!has_marks || repeats_header) {
        if (student != NULL && student->marks.row == 0 && (named == NULL || named == student)) {
            student->marks.row = row;
        }
        return check_not_run_together(reader, row, error);
    }
    int line = sheet_line(sheet, row);
    if (student == NULL) {
        roster_warn(
            reader->roster,
            "%s:%d: \"%s\" is not one student of this class, so these marks are not counted",
            sheet->name, line, *id != '\0' ? id : name);
        return true;
    }
    if (named != NULL && named != student) {
        return fail(error, "%s:%d: the id %s is %s's, and not %s's; correct one of them",
                    sheet->name, line, id, student->name, name);
    }
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(reader->rows, student));
    if (earlier != 0) {
        return fail(error, "%s:%d: %s already has marks on line %d; keep them in one row",
                    sheet->name, line, student->name, earlier);
    }
    g_hash_table_insert(reader->rows, student, GINT_TO_POINTER(line));
    return read_marks(reader, row, &student->marks, error);
}

Sheet *marks_open(const char *path, GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read(path, path, find_header,
                   "there is no row of headings, such as id,name,bonus,comment", error);
    return sheet != NULL && check_format(sheet, error) ? g_steal_pointer(&sheet) : NULL;
}

bool marks_read(const Sheet *sheet, Roster *roster, const Rubric *rubric, GError **error)
{
    g_autoptr(GHashTable) by_name = roster_index_names(roster, name_key);
    g_autoptr(GHashTable) by_loose_id = roster_index_ids(roster);
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    size_t width = sheet_width(sheet, sheet->header);
    g_autofree MarksColumn *columns = g_new0(MarksColumn, width);
    MarksReader reader = {sheet, roster, rubric, columns, width, by_name, by_loose_id, rows};
    for (size_t i = 0; i < width; i++) {
        if (!check_column(&reader, i, error)) {
            return false;
        }
    }
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        if (!read_row(&reader, row, error)) {
            return false;
        }
    }
    return true;
}

GBytes *marks_template(const Roster *roster, const Rubric *rubric)
{
    GString *csv = g_string_new(CSV_BOM "id,name");
    g_autoptr(GString) empty_cells = g_string_new(",,,,\n");
    for (size_t part = 0; part < rubric->assignment->part_count; part++) {
        if (part_is_for_a_person(rubric, part)) {
            csv_add_text(csv, mark_name(rubric->assignment, part));
            g_string_prepend_c(empty_cells, ',');
        }
    }
    g_string_append_printf(csv, ",bonus,total,comment,%s %d\n", FORMAT_WORD, FORMAT_VERSION);
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        csv_add_text(csv, student->id);
        csv_add_text(csv, student->name);
        g_string_append(csv, empty_cells->str);
    }
    return g_string_free_to_bytes(csv);
}
