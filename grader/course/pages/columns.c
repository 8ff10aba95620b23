#include "grader/course/pages/pages.h"

/* Every column is in grades.csv. This says whether index.html has it too. */
enum { CSV_ONLY, ON_PAGE };

/* NAN is an empty cell. */
static Data *table_points(Table *table, const char *heading, double points, bool is_shown)
{
    return table_number(table, heading, points_text(points), is_shown);
}

/* Points that a person can overrule. The page underlines them where one has. */
static Data *table_mark(Table *table, const Student *student, size_t mark, double points)
{
    Data *cell = table_points(table, mark_name(student->assignment, mark), points, ON_PAGE);
    data_set_flag(cell, "manual", student_is_marked(student, mark));
    return cell;
}

static void table_time(Table *table, const char *heading, GDateTime *time, bool is_shown)
{
    g_autofree char *text = time != NULL ? g_date_time_format_iso8601(time) : NULL;
    table_text(table, heading, text, is_shown);
}

static double unless_zero(double number)
{
    return number > 0 ? number : NAN;
}

/* One line is one column. A new one goes last, since people's scripts may count them. */
static void add_columns(Table *table, const Term *term, const Student *student)
{
    const Roster *roster = term->roster;
    bool has_penalty = policy_costs_points(term->policy);
    g_autofree char *extensions =
        extensions_describe(student->grade != NULL ? student->grade->extensions : 0);

    table_text(table, "name", student->name, ON_PAGE);
    table_text(table, "id", student->id, ON_PAGE);
    table_mark(table, student, MARK_TOTAL, student_total(roster, student));
    for (size_t part = 0; part < roster->assignment->part_count; part++) {
        Data *cell = table_mark(table, student, part, student_part_points(student, part));
        data_set(cell, "out_of", points_text(term->rubric->points[part]));
    }
    table_mark(table, student, MARK_BONUS, student->marks.numbers[MARK_BONUS]);
    table_points(table, "out_of", rubric_total(term->rubric), CSV_ONLY);
    table_text(table, "status", status_names[student->status], ON_PAGE);
    table_text(table, "late", student->late ? "late" : NULL, CSV_ONLY);
    table_text(table, "manual", student_has_marks(student) ? "manual" : NULL, CSV_ONLY);
    table_text(table, "extensions", extensions, CSV_ONLY);
    table_text(table, "email", student->email, CSV_ONLY);
    table_text(table, "feedback", intern_printf("feedback/%s.html", student->slug), CSV_ONLY);
    table_text(table, "notes", student_notes(student), ON_PAGE);
    table_text(table, "comment", student->marks.comment, CSV_ONLY);
    table_text(table, "section", student->section, CSV_ONLY);
    table_text(table, "team", student->team, CSV_ONLY);
    table_text(table, "marker", student->marker, CSV_ONLY);
    table_text(table, "unmarked", student_unmarked(student), CSV_ONLY);
    table_time(table, "submitted", student->submitted, CSV_ONLY);
    table_time(table, "due", student->lateness.due, CSV_ONLY);
    table_points(table, "days_late", unless_zero(student->lateness.days), CSV_ONLY);
    table_points(table, "grace_days_used", unless_zero(student->lateness.grace_used), CSV_ONLY);
    table_points(table, "before_penalty", student_earned(roster, student), has_penalty);
    table_points(table, "late_penalty", unless_zero(student_penalty(student)), has_penalty);
}

bool columns_write(const Term *term, Data *index_page, GError **error)
{
    Table table = table_start(index_page);
    for (guint i = 0; i < term->roster->students->len; i++) {
        Data *row = table_add_row(&table, "student");
        add_columns(&table, term, term->roster->students->pdata[i]);
        page_describe_student(row, term->roster->students->pdata[i]);
    }
    g_autoptr(GBytes) csv = table_finish(&table);
    g_autoptr(GBytes) no_source = g_bytes_new(NULL, 0);
    return issued_put(term, "grades.csv", csv, no_source, error);
}
