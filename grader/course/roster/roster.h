/* The students of a class, and what is known about each. */
#pragma once

#include "grader/course/import/layout.h"
#include "grader/course/roster/score.h"
#include "grader/course/store/store.h"

typedef enum {
    STATUS_GRADED,
    STATUS_ZERO,       /* graded, and it earned nothing */
    STATUS_MISSING,    /* nothing was handed in */
    STATUS_UNREADABLE, /* something was, but it cannot be opened */
    STATUS_FAILED,     /* our fault, or the machine's */
    STATUS_COUNT,
} Status;

struct Student {
    const Assignment *assignment;
    char *id; /* the same from one export to the next */
    char *name;
    char *label; /* the name with the id, as names are not unique */
    char *slug;  /* names their files: unique, and only a-z, 0-9 and "-" */

    /* Each is NULL where neither the download nor a list of the class says. */
    char *email, *login, *section;
    char *listed_id;     /* another id, such as a student number */
    char *team;          /* equal for those who handed in together */
    char *download_name; /* a file or folder of the attempt that counts, as the platform named it */
    char *attempt_id;    /* the platform's number for that attempt */
    GDateTime *submitted; /* when it came in */
    GDateTime *extension; /* a due time of their own that the platform has */

    bool has_platform_id; /* `id` is a number that only the download's platform knows them by */
    bool is_listed;       /* a list of the class has their row */
    unsigned attempts;
    bool late;     /* the platform says so */
    GArray *parts; /* SubmissionPart */

    Status status;
    char *problem; /* why it is unreadable, or why the grader failed */
    Grade *grade;  /* NULL unless it was graded */
    Marks marks;
    Lateness lateness;
    const char *marker; /* the policy's; NULL if it names none */
    char *added_from;   /* where their work was, if not in the download; or NULL */
};

struct Roster {
    const Assignment *assignment;
    const Layout *layout;
    GTimeZone *zone;      /* of the times that a platform writes without one */
    GPtrArray *students;  /* Student */
    GPtrArray *set_aside; /* those who were taken out */
    GHashTable *by_id;
    GHashTable *slugs;
    GPtrArray *warnings; /* sentences about the class as a whole */
    bool zero_missing;
};

Roster *roster_new(const Assignment *assignment);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* The student with this id, who is added, as missing, if they are new. */
Student *roster_enrol(Roster *roster, const char *id, const char *name);

/* Adds someone, with a longer id if theirs is taken. */
Student *roster_enrol_apart(Roster *roster, const char *id, const char *name);

/* Takes them out of the class. The pointer stays good. */
void roster_set_aside(Roster *roster, Student *student);

/* Keeps those who are in one of these sections, and in one of these teams. Each list ends with
 * NULL, or is NULL for all. */
bool roster_select(Roster *roster, char *const *sections, char *const *teams, GError **error);

/* By name, the same in every locale. */
void roster_sort(Roster *roster);

void roster_warn(Roster *roster, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Finds students by name_key. A name that several share finds nobody. */
GHashTable *roster_index_names(const Roster *roster);

/* A key that "Doe, Jané", "jane_doe" and "Jane Doe" share. */
char *name_key(const char *name);

/* Its letters and digits, in their order: the same for "Jané Doe" and "janedoe". */
char *name_squash(const char *name);

/* Canvas writes "Lab 1 and Lab 2", or "A, B, and C", for someone who is in several sections.
 * `listed` may be NULL. */
bool name_is_among(const char *listed, const char *wanted);

/* Indexes the student under `key`, which it owns. A key that two students share finds nobody. */
void roster_index_add(GHashTable *index, char *key, Student *student);

/* Finds students by id_key, of their ids, logins and e-mail addresses. */
GHashTable *roster_index_ids(const Roster *roster);

/* A key that "007", "7" and "7.0" share, since spreadsheets rewrite ids. It ignores case. */
char *id_key(const char *id);

/* A key that "ann" and "Ann@example.edu" share. */
char *login_key(const char *address);

/* Whether they handed anything in, even if it cannot be read. */
bool student_has_work(const Student *student);

/* Whether there is anything to open. */
static inline bool student_has_files(const Student *student)
{
    return student->parts->len > 0 && student->problem == NULL;
}

/* Gives a member of a team what another handed in. */
void student_share_work(Student *student, const Student *sender);

const char *status_name(Status status);

/* "Ann Example (7001)", or just one of them where the other adds nothing. Free with g_free. */
char *student_label(const char *name, const char *id);
