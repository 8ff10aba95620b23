/* A list of the class in a CSV file: a platform's gradebook, or any table that names people. */
#pragma once

#include "grader/course/roster/roster.h"
#include "sheet/sheet.h"

/* A worksheet's "Last modified (submission)" and "Last modified (grade)", in any language. */
#define QUALIFIED "[(（].*[)）]$"

/* What a column says about a person. */
typedef enum {
    ABOUT_ID,
    ABOUT_SCHOOL_ID,
    ABOUT_LOGIN,
    ABOUT_EMAIL,
    ABOUT_NAME,
    ABOUT_FIRST_NAME,
    ABOUT_LAST_NAME,
    ABOUT_SECTION,
    ABOUT_TEAM,
    ABOUT_TIME,
    ABOUT_COUNT,
} About;

typedef struct {
    const char *key;
    const char *sign;    /* a heading that shows it to be this; NULL if its rows do */
    const char *grades;  /* the headings of columns that take grades; NULL for any */
    const char *maximum; /* finds a column's maximum in its heading; or NULL */
    struct {
        About about;         /* ABOUT_COUNT ends them */
        const char *heading; /* NULL: as the file has it, if it does */
    } upload[ABOUT_COUNT];   /* what it needs beside the grades; none if it takes only the whole */
    const char *advice;      /* how to upload it */
} BookKind;

extern const BookKind book_canvas, book_worksheet, book_blackboard, book_brightspace, book_other;

typedef struct {
    size_t row;
    const char *about[ABOUT_COUNT]; /* "" where it does not say; ABOUT_NAME is always whole */
    Student *student;               /* once matched; or NULL */
} Person;

typedef struct {
    Sheet *sheet;
    const BookKind *kind;
    size_t columns[ABOUT_COUNT]; /* each may be NO_COLUMN */
    size_t personal_width;       /* the columns that say who a row is about come before this */
    size_t grade_column;         /* of a worksheet; otherwise NO_COLUMN */
    GArray *persons;
} People;

/* `name` is for messages. */
People *people_read(const char *path, const char *name, GError **error);
void people_free(People *people);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(People, people_free)

static inline Person *people_at(const People *people, guint index)
{
    return &g_array_index(people->persons, Person, index);
}

/* Without the # that Brightspace puts before ids. */
const char *people_cell(const People *people, const Person *person, size_t column);

/* ABOUT_COUNT for a column that is none of those. */
About people_about(const People *people, size_t column);

/* NAN if the cell is not a number. */
double people_number(const People *people, size_t row, size_t column);

/* The column of a worksheet that has the same maximum in every row; or NO_COLUMN. */
size_t people_maximum_column(const People *people, size_t grade_column);

/* Gives the person's student the name, ids, section, team and times that the row has. */
void people_describe_student(const People *people, const Person *person, Roster *roster);

/* match.c: finds whose work each row is about. A row in doubt gets nobody's. */

/* Sets each person's student. Students take their names, sections and teams from the list, and
 * those who are only in it join the roster as missing. Work that fits no row is a warning. */
bool match_people(People *people, Roster *roster, bool is_gradebook, GError **error);

/* The same for a list that takes no grades. A NULL path does nothing. */
bool match_roster_file(const char *path, Roster *roster, GError **error);

/* teams.c: gives each member of a team the work that the team handed in. */

/* Work that is named after a team of the list, and is not in `placed`, leaves the roster. Each
 * member joins it with that work, and goes in `placed`. */
void teams_share_named(People *people, Roster *roster, GHashTable *placed);

/* Where just one member of a team handed in, under their own name, the others get that work too.
 * Every person has a student by now, or is in doubt. */
void teams_share_members(const People *people, Roster *roster);

/* The same as teams_share_named for work that came later, by the teams of the roster. */
void teams_share_added(const Roster *roster, Roster *added);

/* Adds a person of the list to the roster, under an id that nobody else has. */
Student *teams_enrol(Roster *roster, const Person *person);
