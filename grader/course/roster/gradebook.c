#include "grader/course/roster/gradebook.h"

#include "base/error.h"

#include <string.h>

enum { MOST_LISTED = 200 };

#define FLOCKING "flock|boid"
#define ANY_GRADE "^(grade|score|total|points|mark)s?$"
#define NO_GRADE "^(-|needs (grading|marking).*|in progress.*)?$"

/* Finds a report that pages/comment.xsl made in an earlier run. */
#define EARLIER_REPORT "<pre\\s+class=\"flockwork\">.*?</pre\\s*>"

void gradebook_free(Gradebook *gradebook)
{
    g_clear_pointer(&gradebook->people, people_free);
    g_clear_pointer(&gradebook->source, g_bytes_unref);
    g_free(gradebook->cells);
    g_free(gradebook);
}

static const char *heading(const Gradebook *book, size_t column)
{
    return sheet_cell(book->sheet, book->sheet->header, column);
}

/* Canvas's "Points Possible" and the like lie between the header and this. */
static size_t first_persons_row(const Gradebook *book)
{
    return book->people->persons->len > 0 ? people_at(book->people, 0)->row
                                          : book->sheet->rows->len;
}

static bool takes_grades(const Gradebook *book, size_t column)
{
    const People *people = book->people;
    for (size_t row = book->sheet->header + 1; row < first_persons_row(book); row++) {
        if (people->kind == &book_canvas &&
            text_matches("^\\(\\D+\\)$", sheet_cell(book->sheet, row, column))) {
            return false; /* "(read only)", in any language */
        }
    }
    return people->kind->grades != NULL
               ? text_matches(people->kind->grades, heading(book, column))
               : people_about(people, column) == ABOUT_COUNT && *heading(book, column) != '\0' &&
                     !text_matches("\\((Letter|Feedback)\\)$", heading(book, column));
}

/* How many headings fit; `*column` is the last of them. A NULL pattern fits any. */
static size_t count_columns(const Gradebook *book, const char *pattern, size_t *column)
{
    size_t count = 0;
    for (size_t i = 0; i < sheet_width(book->sheet, book->sheet->header); i++) {
        if (takes_grades(book, i) && (pattern == NULL || text_matches(pattern, heading(book, i)))) {
            *column = i;
            count++;
        }
    }
    return count;
}

static bool find_column(Gradebook *book, const char *wanted, const char *name)
{
    if (wanted != NULL) {
        g_autofree char *valid = g_utf8_make_valid(wanted, -1);
        g_autofree char *anywhere = g_regex_escape_string(valid, -1);
        g_autofree char *whole =
            g_strdup_printf("^%s( \\(\\d+\\)| \\[.*| Points Grade.*)?$", anywhere);
        return count_columns(book, whole, &book->column) == 1 ||
               count_columns(book, anywhere, &book->column) == 1;
    }
    if (book->people->kind == &book_worksheet) {
        book->column = book->people->grade_column;
        return book->column != NO_COLUMN;
    }
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    return count_columns(book, text_matches(FLOCKING, name) ? FLOCKING : escaped, &book->column) ==
               1 ||
           count_columns(book, book->people->kind->grades != NULL ? NULL : ANY_GRADE,
                         &book->column) == 1;
}

static bool choose_column(Gradebook *book, const char *wanted, const char *assignment,
                          GError **error)
{
    const Sheet *sheet = book->sheet;
    if (find_column(book, wanted, assignment)) {
        return true;
    }
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0, listed = 0; i < sheet_width(sheet, sheet->header); i++) {
        if (takes_grades(book, i) && listed++ < MOST_LISTED) {
            g_string_append_printf(choices, "\n  %s", intern_shown(heading(book, i)));
        }
    }
    if (choices->len == 0) {
        return fail(error,
                    "%s:%d: it has no assignment; create one, and export the gradebook again. A "
                    "list of the class that takes no grades goes with --roster",
                    sheet->name, sheet_line(sheet, sheet->header));
    }
    return fail(error, "%s:%d: %s; name one with --column:%s", sheet->name,
                sheet_line(sheet, sheet->header),
                wanted != NULL ? "--column does not fit exactly one of its columns"
                               : "it is not clear which column is for this assignment",
                choices->str);
}

/* Moodle lists a scale's values, one to a line, where the maximum would be. It skips a row whose
 * grade is none of them. */
static bool check_for_scale(const Gradebook *book, GError **error)
{
    const Sheet *sheet = book->sheet;
    size_t row = first_persons_row(book);
    if (book->people->kind != &book_worksheet || row == sheet->rows->len) {
        return true;
    }
    size_t named = sheet_find(sheet, sheet->header, "^Scale$");
    const char *cell = sheet_cell(sheet, row, named != NO_COLUMN ? named : book->column + 1);
    if (named == NO_COLUMN && strchr(cell, '\n') == NULL) {
        return true;
    }
    g_autoptr(GRegex) line_end = g_regex_new(" *\\n *", 0, 0, NULL);
    g_autofree char *values = g_regex_replace_literal(line_end, cell, -1, 0, ", ", 0, NULL);
    return fail(error,
                "%s:%d: the assignment is graded on a scale (%s), and Moodle would skip a number. "
                "Set its grade type to Point and download the worksheet again; or give this one "
                "with --roster, and enter the grades by hand",
                sheet->name, sheet_line(sheet, row), intern_shown(values));
}

static void take_maximum(Gradebook *book, const char *text)
{
    double value = 0;
    if (!(book->maximum > 0) && text_number_among(text, book->sheet->marks, &value, NULL) &&
        value > 0) {
        book->maximum = value;
        book->maximum_marks = text_marks(text);
    }
}

static void find_maximum(Gradebook *book)
{
    const People *people = book->people;
    const Sheet *sheet = book->sheet;
    if (people->kind->maximum != NULL) {
        g_autoptr(GRegex) regex = g_regex_new(people->kind->maximum, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, book->heading, 0, &match)) {
            take_maximum(book, intern_take(g_match_info_fetch(match, 1)));
        }
    } else if (people->kind == &book_worksheet) {
        size_t column = people_maximum_column(people, book->column);
        for (guint i = 0; i < people->persons->len; i++) {
            take_maximum(book, sheet_cell(sheet, people_at(people, i)->row, column));
        }
    } else if (people->kind == &book_canvas) {
        /* "Points Possible" is the row with a number there and no id. */
        for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
            if (*sheet_cell(sheet, row, people->columns[ABOUT_ID]) == '\0' &&
                *sheet_cell(sheet, row, people->columns[ABOUT_LOGIN]) == '\0') {
                take_maximum(book, sheet_cell(sheet, row, book->column));
            }
        }
    }
}

Gradebook *gradebook_read(const char *path, const char *name, const char *column, Roster *roster,
                          GError **error)
{
    g_autoptr(Gradebook) book = g_new0(Gradebook, 1);
    if ((book->people = people_read(path, name, error)) == NULL) {
        return NULL;
    }
    book->sheet = book->people->sheet;
    /* A pipe cannot be read again. */
    book->source = file_bytes(path);
    if (book->source == NULL) {
        book->source = g_bytes_new(book->sheet->text, strlen(book->sheet->text));
    }
    book->cells = g_new0(const char *, book->sheet->rows->len);
    if (!choose_column(book, column, roster->assignment->name, error) ||
        !check_for_scale(book, error)) {
        return NULL;
    }
    book->heading = heading(book, book->column);
    find_maximum(book);
    return match_people(book->people, roster, true, error) ? g_steal_pointer(&book) : NULL;
}

/* What a total is multiplied by. */
static double choose_scale(const Gradebook *book, Roster *roster, double whole)
{
    if (!(book->maximum > 0)) {
        roster_warn(roster,
                    "the gradebook does not say what \"%s\" is out of, so totals are entered out "
                    "of %s; if that is right, --no-scale silences this",
                    book->heading, points_text(whole));
    } else if (whole > 0 && book->maximum != whole) {
        roster_warn(roster,
                    "\"%s\" is out of %s in the gradebook, so totals out of %s are scaled to that; "
                    "--no-scale leaves them as they are",
                    book->heading, points_text(book->maximum), points_text(whole));
        return book->maximum / whole;
    }
    return 1;
}

/* The platform wrote the maximum as it reads numbers; a section may be called "1.5" anywhere. */
static char decimal_mark(const Gradebook *book)
{
    DecimalMarks marks =
        book->maximum_marks != MARKS_NONE ? book->maximum_marks : book->sheet->marks;
    return marks == MARKS_COMMA || (marks == MARKS_NONE && book->sheet->separator == ';') ? ','
                                                                                          : '.';
}

static void warn_of_skipping(const Gradebook *book, Roster *roster, const Person *person,
                             double total)
{
    const Sheet *sheet = book->sheet;
    size_t changeable = sheet_find(sheet, sheet->header, "^Grade can be changed$");
    if (book->maximum > 0 && total > book->maximum) {
        roster_warn(roster, "%s has %s, and Moodle takes no grade above %s", person->student->label,
                    points_text(total), points_text(book->maximum));
    } else if (strcmp(sheet_cell(sheet, person->row, changeable), "No") == 0) {
        roster_warn(roster, "the grade of %s is locked in Moodle, which will skip that row",
                    person->student->label);
    }
}

/* Adds to `replaced` if another grade was there. */
static void fill_row(Gradebook *book, Roster *roster, const Person *person, double total,
                     GPtrArray *replaced)
{
    const Student *student = person->student;
    const char *before = sheet_cell(book->sheet, person->row, book->column);
    bool has_other = !text_matches(NO_GRADE, before) &&
                     people_number(book->people, person->row, book->column) != total;
    bool is_unearned = student->grade == NULL && isnan(student->marks.numbers[MARK_TOTAL]);
    if (book->people->kind == &book_canvas && text_matches("^N/A$", before)) {
        if (!is_unearned) {
            roster_warn(roster,
                        "%s has N/A in the gradebook, so Canvas takes no grade: the assignment is "
                        "not theirs, or is anonymous and not yet posted",
                        student->label);
        }
    } else if (has_other && (is_unearned || text_matches("^ex", before))) {
        roster_warn(roster, "%s keeps the \"%s\" that is in the gradebook", student->label, before);
    } else if (!isnan(total)) {
        if (book->people->kind == &book_worksheet) {
            warn_of_skipping(book, roster, person, total);
        }
        if (has_other) {
            list_add(replaced,
                     intern_printf("%s %s -> %s", student->label, before, points_text(total)));
        }
        book->cells[person->row] =
            intern_take(g_strdelimit(g_strdup(points_text(total)), ".", decimal_mark(book)));
    }
}

GBytes *gradebook_fill(Gradebook *gradebook, Roster *roster, double whole, bool scale)
{
    double factor = scale ? choose_scale(gradebook, roster, whole) : 1;
    g_autoptr(GPtrArray) replaced = g_ptr_array_new();
    for (guint i = 0; i < gradebook->people->persons->len; i++) {
        const Person *person = people_at(gradebook->people, i);
        const Student *student = person->student;
        if (student != NULL && g_hash_table_lookup(roster->by_id, student->id) == student) {
            fill_row(gradebook, roster, person,
                     round(student_total(roster, student) * factor * 100) / 100, replaced);
        }
    }
    if (replaced->len > 0) {
        roster_warn(roster,
                    "%u of the grades that were in the gradebook changed; to keep one, make it a "
                    "total in marks.csv: %s",
                    replaced->len, intern_join("; ", replaced));
    }
    return sheet_rewrite(gradebook->sheet, gradebook->source, gradebook->column, gradebook->cells);
}

static bool has_upload(const Gradebook *book)
{
    return book->people->kind->upload[0].about != ABOUT_COUNT;
}

/* The header, for a NULL person. */
static void add_upload_row(const Gradebook *book, GString *csv, const Person *person)
{
    const People *people = book->people;
    const BookKind *kind = people->kind;
    for (size_t i = 0; kind->upload[i].about != ABOUT_COUNT; i++) {
        About about = kind->upload[i].about;
        const char *fixed = kind->upload[i].heading;
        if (fixed != NULL) {
            csv_add_text(csv, person != NULL ? person->about[about] : fixed);
        } else if (people->columns[about] != NO_COLUMN) {
            csv_add_text(csv,
                         sheet_cell(book->sheet, person != NULL ? person->row : book->sheet->header,
                                    people->columns[about]));
        }
    }
    if (person == NULL) {
        csv_add_text(csv, book->heading);
    } else {
        /* Canvas reads a point in every language. */
        g_autofree char *grade = g_strdup(book->cells[person->row]);
        csv_add_text(csv, kind == &book_canvas ? g_strdelimit(grade, ",", '.') : grade);
    }
    if (kind == &book_brightspace) {
        csv_add_text(csv, person != NULL ? "#" : "End-of-Line Indicator");
    }
    g_string_append_c(csv, '\n');
}

char *gradebook_upload(const Gradebook *gradebook)
{
    if (!has_upload(gradebook)) {
        return NULL;
    }
    GString *csv = g_string_new(NULL);
    add_upload_row(gradebook, csv, NULL);
    for (guint i = 0; i < gradebook->people->persons->len; i++) {
        const Person *person = people_at(gradebook->people, i);
        if (gradebook->cells[person->row] != NULL) {
            add_upload_row(gradebook, csv, person);
        }
    }
    return g_string_free(csv, FALSE);
}

/* In any language it is the last, and follows "Last modified (grade)". */
static size_t comments_column(const Gradebook *book)
{
    size_t last = sheet_width(book->sheet, book->sheet->header) - 1;
    bool is_there = book->people->kind == &book_worksheet && last > book->column + 1 &&
                    text_matches(QUALIFIED, heading(book, last - 1)) &&
                    !text_matches(QUALIFIED, heading(book, last));
    return is_there ? last : NO_COLUMN;
}

/* The cells that Moodle needs, and then the comment. */
static void add_comment_row(const Gradebook *book, GString *csv, size_t row, const char *grade,
                            const char *comment)
{
    const char *id = sheet_cell(book->sheet, row, book->people->columns[ABOUT_ID]);
    csv_add_row(csv, id, grade, sheet_cell(book->sheet, row, comments_column(book) - 1), comment,
                NULL);
}

char *gradebook_with_comments(const Gradebook *gradebook, GradebookComment comment,
                              const void *data)
{
    size_t column = comments_column(gradebook);
    if (column == NO_COLUMN) {
        return NULL;
    }
    GString *csv = g_string_new(NULL);
    add_comment_row(gradebook, csv, gradebook->sheet->header, gradebook->heading,
                    heading(gradebook, column));
    g_autoptr(GRegex) ours = g_regex_new(EARLIER_REPORT, G_REGEX_DOTALL, 0, NULL);
    for (guint i = 0; i < gradebook->people->persons->len; i++) {
        const Person *person = people_at(gradebook->people, i);
        if (gradebook->cells[person->row] != NULL) {
            /* What someone typed into Moodle stays, and an earlier report goes. */
            g_autofree char *typed = g_regex_replace_literal(
                ours, sheet_cell(gradebook->sheet, person->row, column), -1, 0, "", 0, NULL);
            g_autofree char *report = comment(data, person->student);
            g_autofree char *cell = g_strconcat(typed, report, NULL);
            add_comment_row(gradebook, csv, person->row, gradebook->cells[person->row], cell);
        }
    }
    return g_string_free(csv, FALSE);
}

const char *gradebook_advice(const Gradebook *gradebook, const char *folder, const char *obstacle)
{
    bool is_apart = has_upload(gradebook);
    const char *how = gradebook->people->kind->advice;
    const char *path = intern_path(folder, is_apart ? GRADEBOOK_UPLOAD_FILE : GRADEBOOK_FILE);
    const char *has = intern_printf("has \"%s\" filled in%s", intern_shown(gradebook->heading),
                                    is_apart ? " and no other assignment" : "");
    const char *what = obstacle == NULL ? intern_printf("Upload %s, which %s.", path, has)
                                        : intern_printf("%s %s, but is not ready to go back: %s.",
                                                        path, has, obstacle);
    const char *comments = obstacle == NULL && comments_column(gradebook) != NO_COLUMN
                               ? " " GRADEBOOK_COMMENTS_FILE
                                 " beside it has the same grades, and each report as a comment."
                               : "";
    return intern_printf("%s%s%s%s", what, comments, *how != '\0' ? " " : "", how);
}
