/* Copies what a row of a list of the class says to the student whom it was matched with. */
#include "grader/course/import/written_time.h"
#include "grader/course/roster/people.h"
#include "grader/submission/names.h"

#define LATE " \\p{Pd} .*\\d.*(late|zu spät|retard|tarde|después|ritardo|te laat|atras)"
#define BEFORE_EXTENSION "^.* - .*(?:: |：)(?=.*\\d{4})"

static void take_text(char **field, const char *text, bool replaces)
{
    if (*text != '\0' && (*field == NULL || replaces)) {
        g_free(*field);
        *field = names_shown(text);
    }
}

/* A worksheet's, such as "Submitted for grading - Extension granted until: Friday, 4 April...". */
static void take_status(const People *people, Roster *roster, const Person *person)
{
    const Sheet *sheet = people->sheet;
    size_t width = people->personal_width;
    Student *student = person->student;
    size_t status = sheet_find(sheet, sheet->header, "^Status$");
    size_t late = sheet_find(sheet, person->row, LATE);
    student->late |=
        student_has_work(student) && (status != NO_COLUMN ? late == status : late < width);
    if (student_has_work(student) &&
        g_str_has_prefix(sheet_cell(sheet, person->row, status), "Draft")) {
        roster_warn(roster, "the work of %s is a draft, and is graded all the same",
                    student->label);
    }
    size_t extended = sheet_find(sheet, person->row, BEFORE_EXTENSION);
    if (extended < width && student->extension == NULL) {
        g_auto(GStrv) halves =
            g_regex_split_simple(BEFORE_EXTENSION, sheet_cell(sheet, person->row, extended), 0, 0);
        student->extension = written_time_read(halves[1], roster->zone);
        if (student->extension == NULL) {
            roster_warn(roster,
                        "the extension of %s, until %s, cannot be read; give it in the rubric",
                        student->label, halves[1]);
        }
    }
}

void people_describe_student(const People *people, const Person *person, Roster *roster)
{
    Student *student = person->student;
    char *const *about = person->about;
    student->is_listed = true;
    take_text(&student->name, about[ABOUT_NAME], true);
    g_free(student->label);
    student->label = student_label(student->name, student->id);
    take_text(&student->email, about[ABOUT_EMAIL], false);
    take_text(&student->login, about[ABOUT_LOGIN], false);
    take_text(&student->listed_id, about[ABOUT_SCHOOL_ID], false);
    take_text(&student->listed_id, people->kind == &book_other ? about[ABOUT_ID] : "", false);
    take_text(&student->section, about[ABOUT_SECTION], false);
    take_text(&student->team, about[ABOUT_TEAM], false);
    if (student->submitted == NULL && student_has_work(student) && *about[ABOUT_TIME] != '\0') {
        student->submitted = written_time_read(about[ABOUT_TIME], roster->zone);
    }
    if (people->kind == &book_worksheet) {
        take_status(people, roster, person);
    }
}
