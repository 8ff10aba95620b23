#include "grader/course/pages/tables.h"

#include "sheet/sheet.h"

#include <math.h>

static void add_points(GString *csv, double points)
{
    csv_add_number(csv, points_text(points).text);
}

static void add_row(GString *csv, const Roster *roster, const Student *student,
                    const Rubric *rubric)
{
    const Lateness *lateness = &student->lateness;
    g_autofree char *extensions =
        extensions_describe(student->result != NULL ? student->result->extensions : 0);
    g_autofree char *page = g_strdup_printf("feedback/%s.html", student->slug);
    g_autofree char *notes = student_notes(student);
    g_autofree char *unmarked = student_unmarked(student);
    g_autofree char *submitted =
        student->submitted != NULL ? g_date_time_format_iso8601(student->submitted) : NULL;
    g_autofree char *due = lateness->due != NULL ? g_date_time_format_iso8601(lateness->due) : NULL;
    csv_add_text(csv, student->name);
    csv_add_text(csv, student->id);
    add_points(csv, student_total(roster, student));
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        add_points(csv, student_part_points(student, part));
    }
    add_points(csv, student->marks.numbers[MARK_BONUS]);
    add_points(csv, rubric_total(rubric));
    const char *texts[] = {status_name(student->status),
                           student->late ? "late" : "",
                           student_has_marks(student) ? "manual" : "",
                           extensions,
                           student->email,
                           page,
                           notes,
                           student->marks.comment,
                           student->section,
                           student->team,
                           student->marker,
                           unmarked,
                           submitted,
                           due};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        csv_add_text(csv, texts[i] != NULL ? texts[i] : "");
    }
    add_points(csv, lateness->days > 0 ? (double)lateness->days : NAN);
    add_points(csv, lateness->grace_used > 0 ? (double)lateness->grace_used : NAN);
    add_points(csv, student_earned(roster, student));
    add_points(csv, student_penalty(student) > 0 ? student_penalty(student) : NAN);
    g_string_append_c(csv, '\n');
}

/* New columns go last, as scripts may count them. */
char *tables_grades(const Roster *roster, const Rubric *rubric)
{
    GString *csv = g_string_new("name,id,total");
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        csv_add_text(csv, mark_name(part));
    }
    g_string_append(csv, ",bonus,out_of,status,late,manual,extensions,email,feedback,notes,comment,"
                         "section,team,marker,unmarked,submitted,due,days_late,grace_days_used,"
                         "before_penalty,late_penalty\n");
    for (guint i = 0; i < roster->students->len; i++) {
        add_row(csv, roster, roster->students->pdata[i], rubric);
    }
    return g_string_free(csv, FALSE);
}
