/* The students of a class, and what is known about each. */
#pragma once

#include "base/shard.h"
#include "grader/course/import/download.h"
#include "grader/course/store/store.h"

#include <math.h>

typedef enum {
    STATUS_GRADED,
    STATUS_ZERO,       /* graded, and it earned nothing */
    STATUS_MISSING,    /* nothing was handed in */
    STATUS_UNREADABLE, /* something was, but it cannot be opened */
    STATUS_FAILED,     /* our fault, or the machine's */
    STATUS_COUNT,
} Status;

extern const char *const status_names[STATUS_COUNT];

/* The numbers that a person can give: one for each part, and then these. */
enum { MARK_BONUS = MAX_PARTS, MARK_TOTAL, MARK_DAYS_LATE, MARK_COUNT };

/* What a person decided. A number that was not given is NAN. */
typedef struct {
    double numbers[MARK_COUNT];
    bool is_stale[MARK_COUNT]; /* it was given before the work last changed */
    bool is_shortlisted;
    char *comment;
    size_t row; /* theirs in the table of marks; 0 if they have none */
} Marks;

typedef struct {
    GDateTime *due; /* their own; NULL with no due time, or no work */
    bool is_extended;
    bool is_unknown;   /* it may cost points, but nothing says how late it is */
    bool is_unchecked; /* nothing in the download says whether anyone is late */
    int days;          /* that had begun since `due` */
    int grace_used;
    double percent, points; /* that it costs */
} Lateness;

typedef struct {
    const Assignment *assignment;
    const char *id; /* the same from one export to the next */
    const char *name;
    const char *label; /* the name with the id, as names are not unique */
    const char *slug;  /* names their files: unique, and only a-z, 0-9 and "-" */

    /* Each is NULL where neither the download nor a list of the class says. */
    const char *email, *login, *section;
    const char *listed_id;     /* another id, such as a student number */
    const char *team;          /* equal for those who handed in together */
    const char *download_name; /* the platform's, for a file or folder of the attempt that counts */
    const char *attempt_id;    /* the platform's number for that attempt */
    GDateTime *submitted;      /* when it came in */
    GDateTime *extension;      /* a due time of their own that the platform has */

    bool has_platform_id; /* `id` is a number that only the download's platform knows them by */
    bool is_listed;       /* a list of the class has their row */
    bool is_elsewhere;    /* another shard grades their work, so it is not unpacked */
    unsigned attempts;
    bool late;     /* the platform says so */
    GArray *parts; /* SubmissionPart, whose strings are interned */

    Status status;
    const char *problem; /* why it is unreadable, or why the grader failed */
    Grade *grade;        /* NULL unless it was graded */
    Marks marks;
    Lateness lateness;
    const char *marker;     /* the policy's; NULL if it names none */
    const char *added_from; /* where their work was, if not in the download; or NULL */
} Student;

typedef struct {
    const Assignment *assignment;
    const Layout *layout;
    GTimeZone *zone; /* of the times that a platform writes without one; NULL for this machine's */
    GPtrArray *students;  /* Student */
    GPtrArray *set_aside; /* those who were taken out */
    GHashTable *by_id;
    GHashTable *slugs;
    GPtrArray *warnings; /* sentences about the class as a whole */
    bool zero_missing;
} Roster;

Roster *roster_new(const Assignment *assignment);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

#define roster_warn(roster, ...) list_say((roster)->warnings, __VA_ARGS__)

/* The student with this id, who is added, as missing, if they are new. */
Student *roster_enrol(Roster *roster, const char *id, const char *name);

/* Adds someone, with a longer id if theirs is taken. */
Student *roster_enrol_apart(Roster *roster, const char *id, const char *name);

/* Takes them out of the class. The pointer stays good. */
void roster_set_aside(Roster *roster, Student *student);

/* Keeps those who are in one of these sections, and in one of these teams. Each list ends with
 * NULL, or is NULL for all. */
bool roster_select(Roster *roster, char *const *sections, char *const *teams, GError **error);

/* The students who have anything to open. */
GPtrArray *roster_with_files(const Roster *roster);

/* Whether they handed anything in, even if it cannot be read. */
bool student_has_work(const Student *student);

/* Whether there is anything to open. */
bool student_has_files(const Student *student);
Submission *student_open_work(const Student *student, GError **error);

void student_add_part(Student *student, const char *name, const char *path, guint64 order);

/* Gives a member of a team what another handed in. */
void student_share_work(Student *student, const Student *sender);

/* Gives one of a student's fields this text, unless it has one, or the text is NULL or empty. */
void student_fill(const char **field, const char *text);

/* "Ann Example (7001)", or just one of them where the other adds nothing. */
const char *student_label(const char *name, const char *id);

/* keys.c: names and ids in a form that can be compared, however they were written. */

/* By name, the same in every locale. */
void roster_sort(Roster *roster);

/* A key that "Doe, Jané", "jane_doe" and "Jane Doe" share. */
const char *name_key(const char *name);

/* Its letters and digits, in their order: the same for "Jané Doe" and "janedoe". */
const char *name_squash(const char *name);

/* A key that "007", "7" and "7.0" share, since spreadsheets rewrite ids. It ignores case. */
const char *id_key(const char *id);

/* A key that "ann" and "Ann@example.edu" share. */
const char *login_key(const char *address);

typedef const char *(*KeyOf)(const char *text);

/* Indexes the student under the key of a text, unless that is NULL. A key that two students share
 * finds nobody. */
void roster_index_add(GHashTable *index, KeyOf key_of, const char *text, Student *student);

/* Finds students by name_key or name_squash. */
GHashTable *roster_index_names(const Roster *roster, KeyOf key_of);

/* Finds students by id_key, of their ids, logins and e-mail addresses. */
GHashTable *roster_index_ids(const Roster *roster);

/* export.c: from a platform's download to students, each with the files of their last attempt. */

typedef struct {
    const Assignment *assignment;
    const char *layout, *pattern; /* NULL to work it out */
    GTimeZone *zone;              /* of times that the platform writes without one */
    Shard shard;
} ExportOptions;

/* Every student. Those of the options' shard have their files ready to open. */
Roster *export_read(Listing *listing, ExportOptions options, const char *scratch, GError **error);

/* preview.c: says what was found in a download, before anything is graded. */

/* The layout and how many people, and then those on a list of the class who have no work. */
void preview_print_count(const Roster *roster);

/* Each person, with their files. */
void preview_print_files(const Roster *roster);

/* Prints at most that many lines, and then how many more there are. */
void print_lines(FILE *stream, const char *prefix, const GPtrArray *lines, guint most);

/* score.c: a student's total: the grader's points, what a person decided, and what lateness costs.
 */

/* NULL for a part that the assignment does not have. */
const char *mark_name(const Assignment *assignment, size_t mark);

static inline bool student_is_marked(const Student *student, size_t mark)
{
    return !isnan(student->marks.numbers[mark]);
}

/* With the marks by hand. Each is NAN where there is no grade to give, or none yet. */
double student_part_points(const Student *student, size_t part);
double student_earned(const Roster *roster, const Student *student); /* before any late penalty */
double student_total(const Roster *roster, const Student *student);

/* 0 for a total that was set by hand. */
double student_penalty(const Student *student);

/* Whether their total waits for someone to say how late the work is. */
bool student_lacks_penalty(const Student *student);

/* Whether more was taken off by hand than there was, so that the total stopped at 0. */
bool student_is_floored(const Student *student);

/* Any that gives points. */
bool student_has_marks(const Student *student);

/* Whether a person should mark this part, and has not. */
bool student_is_unmarked(const Student *student, size_t part);

/* The names of such parts, and of the marks that are older than the work: "story and total". Each
 * is NULL if there are none. */
const char *student_unmarked(const Student *student);
const char *student_stale_marks(const Student *student);

/* Whether they belong under "To look at". */
bool student_needs_look(const Student *student);

/* What an instructor should know of their work, on one line. */
const char *student_notes(const Student *student);

/* To two decimals at most; "" for NAN. */
const char *points_text(double points);
