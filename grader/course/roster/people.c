#include "grader/course/roster/people.h"

#include <math.h>
#include <string.h>

enum { MOST_TITLE_ROWS = 30, MOST_SUBHEADINGS = 2 };

#define PARTICIPANT "^(?=.*\\pL)[^\\d@,;\\t|]*\\d+[^\\d@,;\\t|]*$"
#define ADDRESS "^[^@\\s,;|]+@[^@\\s,;|]+$"
#define NOBODY "^(totals?|average|mean|\\W+)$"
#define LATE " \\p{Pd} .*\\d.*(late|zu spät|retard|tarde|después|ritardo|te laat|atras)"
#define BEFORE_EXTENSION "^.* - .*(?:: |：)(?=.*\\d{4})"
#define GRADE_WORD                                                                                                      \
    "^(grade|bewertung|note|nota|calificación|qualificació|valutazione|avaliação|cijfer|"                           \
    "beoordeling|ocena|známka|betyg|karakter|arviointi|arvosana|оценка|оцінка|βαθμός|評点|成绩|" \
    "成績|성적)$"

const BookKind book_canvas = {
    "canvas",
    "^SIS (User|Login) ID$",
    "^(?!.*(Current|Final|Override) (Score|Points|Grade) \\().*[(（]\\d+[)）]$",
    .upload = {{ABOUT_NAME, "Student"},
               {ABOUT_ID, "ID"},
               {ABOUT_SCHOOL_ID, "SIS User ID"},
               {ABOUT_LOGIN, "SIS Login ID"},
               {ABOUT_SECTION, "Section"},
               {ABOUT_COUNT, NULL}},
    .advice = "In Canvas: Grades, Import.",
};

const BookKind book_worksheet = {
    "moodle",
    .upload = {{ABOUT_COUNT, NULL}},
    .advice = "In Moodle: Upload grading worksheet. If grades were uploaded or entered since the "
              "worksheet was downloaded, tick \"Allow updating records that have been modified "
              "more recently in Moodle than in the spreadsheet\", or Moodle skips those rows.",
};

const BookKind book_blackboard = {
    "blackboard",
    "\\[.*\\] *\\|\\d+$",
    "\\[(?!.*up to).*\\] *\\|\\d+$",
    "\\[[^][]*?(\\d[\\d.,]*)[^][]*\\] *\\|\\d+$",
    {{ABOUT_LAST_NAME, NULL}, {ABOUT_FIRST_NAME, NULL}, {ABOUT_LOGIN, NULL}, {ABOUT_COUNT, NULL}},
    "In Blackboard: Work Offline, Upload.",
};

const BookKind book_brightspace = {
    "brightspace",
    "^End-of-Line Indicator$| Points Grade <",
    " Points Grade( <.*>)?$",
    "MaxPoints:([\\d.,]*\\d)",
    {{ABOUT_SCHOOL_ID, NULL}, {ABOUT_LOGIN, NULL}, {ABOUT_COUNT, NULL}},
    "In Brightspace: Grades, Enter Grades, Import.",
};

const BookKind book_other = {"other", .upload = {{ABOUT_COUNT, NULL}}, .advice = ""};

/* In each, the earlier pattern is the better. */
static const char *const headings[ABOUT_COUNT][2] = {
    [ABOUT_ID] = {"^canvas_user_id$", "^(id|identifier)$"},
    [ABOUT_SCHOOL_ID] = {"^(sis user|student|org ?defined|user)[ _]?id$",
                         "^(sid|uin|(id|student)[ _]?number|matrikelnummer)$"},
    [ABOUT_LOGIN] = {"^github[ _]?(user ?name|login)?$",
                     "^((sis )?login([ _]?(id|name))?|user([ _]?name)?|net ?id|uid|benutzername|"
                     "anmeldename|gebruikersnaam|nombre de usuario|nom d.utilisateur)$"},
    [ABOUT_EMAIL] = {"^e-?mail([ _-]?(address|adresse))?$"},
    [ABOUT_NAME] = {"^(student|(full|student)[ _]?name)$", "^name$"},
    [ABOUT_FIRST_NAME] = {"^((first|given)[ _]?name|vorname|prénom)$"},
    [ABOUT_LAST_NAME] = {"^((last|family)[ _]?name|surname|nachname)$"},
    [ABOUT_SECTION] = {"^sections?([ _](name|membership))?$", "^(tutorial|recitation|lecture)$"},
    [ABOUT_TEAM] = {"^team([ _]?name)?$", "^(group([ _]?name)?|gruppe|groupe|grupo|gruppo|groep)$"},
    [ABOUT_TIME] = {"^(last modified \\(submission\\)|submission (time|date)|submitted( at)?)$"},
};

static size_t find_heading(const Sheet *sheet, size_t header, About about)
{
    size_t column = sheet_find(sheet, header, headings[about][0]);
    return column != NO_COLUMN || headings[about][1] == NULL
               ? column
               : sheet_find(sheet, header, headings[about][1]);
}

static size_t or_else(size_t column, size_t usual)
{
    return column != NO_COLUMN ? column : usual;
}

/* Moodle translates its headings, so its files are known by the shape of their rows. */
static bool has_shape(const Sheet *sheet, size_t header, size_t row, const BookKind *kind)
{
    if (kind != &book_worksheet) {
        return sheet_find(sheet, row, ADDRESS) != NO_COLUMN;
    }
    size_t column = or_else(sheet_find(sheet, header, "^Identifier$"), 0);
    return text_matches(PARTICIPANT, sheet_cell(sheet, row, column));
}

/* 0 if no row just below the header has that shape. */
static size_t first_with_shape(const Sheet *sheet, size_t header, const BookKind *kind)
{
    if (sheet_width(sheet, header) < 3 || *sheet_cell(sheet, header, 0) == '\0' ||
        *sheet_cell(sheet, header, 1) == '\0' || has_shape(sheet, header, header, kind)) {
        return 0;
    }
    for (size_t row = header + 1; row < MIN(sheet->rows->len, header + 2 + MOST_SUBHEADINGS);
         row++) {
        if (has_shape(sheet, header, row, kind)) {
            return row;
        }
    }
    return 0;
}

/* NULL if the row is no header. */
static const BookKind *kind_at(const Sheet *sheet, size_t row)
{
    static const BookKind *const signed_kinds[] = {&book_blackboard, &book_brightspace,
                                                   &book_canvas};
    for (size_t i = 0; i < G_N_ELEMENTS(signed_kinds) && sheet_width(sheet, row) > 1; i++) {
        if (sheet_find(sheet, row, signed_kinds[i]->sign) != NO_COLUMN) {
            return signed_kinds[i];
        }
    }
    if (sheet_find(sheet, row, "^ID$") != NO_COLUMN &&
        sheet_find(sheet, row, "^(Student|LastName)$") != NO_COLUMN &&
        sheet_find(sheet, row, book_canvas.grades) != NO_COLUMN) {
        return &book_canvas;
    }
    bool names_people = false;
    bool starts_as_a_list = sheet_find(sheet, row, headings[ABOUT_LOGIN][0]) != NO_COLUMN;
    for (About about = 0; about <= ABOUT_LAST_NAME; about++) {
        names_people |= find_heading(sheet, row, about) != NO_COLUMN;
        starts_as_a_list |= about != ABOUT_ID && find_heading(sheet, row, about) == 0 &&
                            sheet_find(sheet, row, "^Identifier$") == NO_COLUMN;
    }
    starts_as_a_list |= find_heading(sheet, row, ABOUT_TEAM) == 0;
    if (!starts_as_a_list && first_with_shape(sheet, row, &book_worksheet) != 0) {
        return &book_worksheet;
    }
    return names_people || first_with_shape(sheet, row, &book_other) != 0 ? &book_other : NULL;
}

/* A title above the header may pass for one, but has fewer cells filled. */
static bool find_header(const Sheet *sheet, size_t *header)
{
    size_t most = 0;
    for (size_t row = 0; row < MIN(sheet->rows->len, MOST_TITLE_ROWS); row++) {
        size_t filled = 0;
        for (size_t i = 0; i < sheet_width(sheet, row); i++) {
            filled += *sheet_cell(sheet, row, i) != '\0';
        }
        if (filled > most && most < 3 && kind_at(sheet, row) != NULL) {
            most = filled;
            *header = row;
        }
    }
    return most > 0;
}

double people_number(const People *people, size_t row, size_t column)
{
    const Sheet *sheet = people->sheet;
    double value = 0;
    return text_number_among(sheet_cell(sheet, row, column), sheet->marks, &value, NULL) ? value
                                                                                         : NAN;
}

/* A worksheet has the grade, then the same maximum in every row, then a yes or a no. */
static bool is_maximum_column(const People *people, size_t column)
{
    const Sheet *sheet = people->sheet;
    size_t first = first_with_shape(sheet, sheet->header, &book_worksheet);
    double maximum = people_number(people, first, column);
    bool is_maximum = maximum > 0;
    for (size_t row = first; row < sheet->rows->len && is_maximum; row++) {
        is_maximum = !has_shape(sheet, sheet->header, row, &book_worksheet) ||
                     (people_number(people, row, column) == maximum &&
                      isnan(people_number(people, row, column + 1)));
    }
    return is_maximum;
}

size_t people_maximum_column(const People *people, size_t grade_column)
{
    size_t named = sheet_find(people->sheet, people->sheet->header, "^Maximum grade$");
    return named == NO_COLUMN && is_maximum_column(people, grade_column + 1) ? grade_column + 1
                                                                             : named;
}

static void find_worksheet_columns(People *people)
{
    const Sheet *sheet = people->sheet;
    size_t *columns = people->columns;
    size_t width = sheet_width(sheet, sheet->header);
    size_t first = first_with_shape(sheet, sheet->header, &book_worksheet);
    size_t grade = sheet_find(sheet, sheet->header, GRADE_WORD);
    for (size_t i = width; grade == NO_COLUMN && i-- > 3;) {
        bool has_scale = strchr(sheet_cell(sheet, first, i), '\n') != NULL &&
                         strchr(sheet_cell(sheet, first, i), '<') == NULL && i + 2 < width;
        if (has_scale || (is_maximum_column(people, i) &&
                          !text_matches("\\pL", sheet_cell(sheet, first, i - 1)))) {
            grade = i - 1;
        }
    }
    people->grade_column = grade;
    people->personal_width = or_else(grade, width);
    columns[ABOUT_ID] = or_else(sheet_find(sheet, sheet->header, "^Identifier$"), 0);
    /* With anonymous marking there are no names, and the status comes second. */
    bool has_names = grade > 2 && !text_matches("^Stat", sheet_cell(sheet, sheet->header, 1)) &&
                     people_about(people, 2) != ABOUT_TEAM;
    columns[ABOUT_NAME] = or_else(columns[ABOUT_NAME], has_names ? 1 : NO_COLUMN);
    size_t earlier = NO_COLUMN;
    for (size_t i = people->personal_width; i < width && columns[ABOUT_TIME] == NO_COLUMN; i++) {
        if (text_matches(QUALIFIED, sheet_cell(sheet, sheet->header, i))) {
            columns[ABOUT_TIME] = earlier;
            earlier = i;
        }
    }
}

static void find_columns(People *people)
{
    const Sheet *sheet = people->sheet;
    size_t *columns = people->columns;
    for (About about = 0; about < ABOUT_COUNT; about++) {
        columns[about] = find_heading(sheet, sheet->header, about);
    }
    size_t first = first_with_shape(sheet, sheet->header, &book_other);
    if (columns[ABOUT_EMAIL] == NO_COLUMN && first != 0) {
        columns[ABOUT_EMAIL] = sheet_find(sheet, first, ADDRESS);
    }
    bool is_unnamed = columns[ABOUT_NAME] == NO_COLUMN && columns[ABOUT_LAST_NAME] == NO_COLUMN;
    if (people->kind == &book_worksheet) {
        find_worksheet_columns(people);
        return;
    }
    if (people->kind == &book_canvas && people_about(people, 1) == ABOUT_COUNT) {
        columns[ABOUT_ID] = or_else(columns[ABOUT_ID], 1);
    }
    if (people->kind == &book_blackboard) {
        columns[ABOUT_LOGIN] = or_else(columns[ABOUT_LOGIN], 2);
    }
    /* Where headings are translated, names stand where that platform puts them. */
    if (is_unnamed && people_about(people, 0) == ABOUT_COUNT) {
        if (people->kind == &book_canvas) {
            columns[ABOUT_NAME] = 0;
        } else if (people_about(people, 1) == ABOUT_COUNT &&
                   sheet_width(sheet, sheet->header) > 3) {
            columns[ABOUT_FIRST_NAME] = people->kind == &book_blackboard;
            columns[ABOUT_LAST_NAME] = people->kind != &book_blackboard;
        }
    }
    for (About about = 0; about < ABOUT_TIME; about++) {
        people->personal_width = MAX(people->personal_width, columns[about] + 1); /* wraps to 0 */
    }
    if (people->kind->grades != NULL) {
        size_t grades = sheet_find(sheet, sheet->header, people->kind->grades);
        people->personal_width = or_else(grades, people->personal_width);
    }
}

About people_about(const People *people, size_t column)
{
    About about = 0;
    while (about < ABOUT_COUNT && people->columns[about] != column) {
        about++;
    }
    return about;
}

const char *people_cell(const People *people, const Person *person, size_t column)
{
    const char *text = sheet_cell(people->sheet, person->row, column);
    return text + (*text == '#' && people->kind == &book_brightspace);
}

/* False for a row that is about no student, such as Canvas's "Points Possible". */
static bool read_person(const People *people, Person *person)
{
    const char **about = person->about;
    for (About each = 0; each < ABOUT_COUNT; each++) {
        about[each] = intern(people_cell(people, person, people->columns[each]));
    }
    bool is_canvas = people->kind == &book_canvas;
    if (is_canvas || people->kind == &book_worksheet) {
        const char *digits = about[ABOUT_ID] + strcspn(about[ABOUT_ID], G_CSET_DIGITS);
        about[ABOUT_ID] = intern_take(g_strndup(digits, strspn(digits, G_CSET_DIGITS)));
    } else if (text_matches("\\pL.* .*\\pL", about[ABOUT_ID])) {
        /* GitHub's "identifier" is whatever the instructor typed; its "name" is a profile's. */
        about[ABOUT_NAME] = about[ABOUT_ID];
    }
    if (*about[ABOUT_NAME] == '\0') {
        const char *first = about[ABOUT_FIRST_NAME];
        const char *last = about[ABOUT_LAST_NAME];
        about[ABOUT_NAME] = intern_take(g_strstrip(is_canvas && *first != '\0'
                                                       ? g_strconcat(last, ", ", first, NULL)
                                                       : g_strconcat(first, " ", last, NULL)));
    }
    bool has_ids = false;
    bool has_id = false;
    for (About each = 0; each <= ABOUT_EMAIL; each++) {
        has_ids |= people->columns[each] != NO_COLUMN;
        has_id |= *about[each] != '\0' && !text_matches(NOBODY, about[each]);
    }
    return (has_ids ? has_id : *about[ABOUT_NAME] != '\0') &&
           !(is_canvas && strcmp(about[ABOUT_NAME], "Student, Test") == 0);
}

People *people_read(const char *path, const char *name, GError **error)
{
    Sheet *sheet = sheet_read(
        path, name, find_header,
        "this is not a Canvas gradebook, a Moodle grading worksheet, or a table with a column of "
        "ids, logins, e-mail addresses or names; export one as CSV, with its row of headings",
        error);
    if (sheet == NULL) {
        return NULL;
    }
    People *people = g_new0(People, 1);
    *people = (People){.sheet = sheet,
                       .kind = kind_at(sheet, sheet->header),
                       .grade_column = NO_COLUMN,
                       .persons = g_array_new(FALSE, FALSE, sizeof(Person))};
    people->kind = people->kind != NULL ? people->kind : &book_other;
    find_columns(people);
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        Person person = {.row = row};
        if (read_person(people, &person)) {
            g_array_append_val(people->persons, person);
        }
    }
    return people;
}

void people_free(People *people)
{
    g_array_unref(people->persons);
    sheet_free(people->sheet);
    g_free(people);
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
    const char *const *about = person->about;
    student->is_listed = true;
    student->name = *about[ABOUT_NAME] != '\0' ? intern_shown(about[ABOUT_NAME]) : student->name;
    student->label = student_label(student->name, student->id);
    student_fill(&student->email, about[ABOUT_EMAIL]);
    student_fill(&student->login, about[ABOUT_LOGIN]);
    student_fill(&student->listed_id, about[ABOUT_SCHOOL_ID]);
    student_fill(&student->listed_id, people->kind == &book_other ? about[ABOUT_ID] : "");
    student_fill(&student->section, about[ABOUT_SECTION]);
    student_fill(&student->team, about[ABOUT_TEAM]);
    if (student->submitted == NULL && student_has_work(student) && *about[ABOUT_TIME] != '\0') {
        student->submitted = written_time_read(about[ABOUT_TIME], roster->zone);
    }
    if (people->kind == &book_worksheet) {
        take_status(people, roster, person);
    }
}
