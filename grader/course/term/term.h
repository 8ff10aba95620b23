/* What a term adds to grading: late work, marks and markers, and what one run tells the next. */
#pragma once

#include "grader/course/term/marks.h"
#include "grader/rubric/policy.h"

/* What the steps of one run of `class` share. */
typedef struct {
    const Rubric *rubric;
    const Policy *policy;
    Folder *folder;
    Roster *roster;
    GKeyFile *history; /* what one run hands on to the next */
} Term;

/* history.c: the history has keys for each student's id, and for the class under WHOLE_CLASS. */

#define WHOLE_CLASS NULL

/* It is empty before the first run. Reading fails if it is damaged, of a later flockwork, or of
 * another assignment. */
bool history_read(Term *term, GError **error);
bool history_write(const Term *term, GError **error);

/* A key that is not there gives "". Setting one to NULL removes it. */
const char *history_get(const Term *term, const char *id, const char *key);
void history_set(const Term *term, const char *id, const char *key, const char *text);

/* Sets a key, and returns what it held. */
const char *history_swap(const Term *term, const char *id, const char *key, const char *text);

/* The ids that it has. */
GPtrArray *history_ids(const Term *term);
void history_forget(const Term *term, const char *id);

/* A path is kept as the way to it from the results folder, so that a term's folder can be copied or
 * moved. The second function undoes the first. */
const char *history_path_to(const char *folder, const char *path);
const char *history_path_from(const char *folder, const char *kept);

/* Gives each student the name that their files had in the last run, and records it. A student whose
 * id has changed, as when work comes from someone whom only the gradebook knew, is followed by
 * name. */
void history_recognise(const Term *term);

/* Fails if half or more of those who had handed in now have not. Call it before they are graded.
 * The message offers to add `download` to the class, unless that is NULL. */
bool history_check_losses(const Term *term, const char *download, GError **error);

/* When a cell of the table of marks was last decided, so that the last decision stands in whatever
 * order the files arrive. A cell is decided on the marking page, or by saving marks.csv with
 * another value in it. Times are in UTC, as in 2031-03-14T23:59:00.000Z, and so compare as text.
 * What is not known is "". */
typedef struct {
    const char *time, *value;
    /* The latest change that came from a page, whether or not it still stands. */
    const char *returned_time, *returned_before, *returned_after;
} MarkDecision;

MarkDecision decision_get(const Term *term, const Student *student, MarksColumn column);
void decision_set(const Term *term, const Student *student, MarksColumn column,
                  MarkDecision decision);

/* additions.c: work that came apart from the download: late, by e-mail, or in a second download. */

/* Reads the work at `path`, and moves it to the same people in `roster`, or else to new ones. Each
 * file takes the place of the same one that they had, unless that is known to be later. Their other
 * files stay. The work may be in the layout of `options`, or in any that needs no telling. */
bool additions_merge(Roster *roster, const Folder *folder, const char *path, ExportOptions options,
                     bool has_gradebook, GError **error);

/* grants.c: the policy's lines about a student, a team or a section, and who marks whose work. */

/* From Student to the Grant of this kind that applies: their own, else their team's, else their
 * section's. A line that fits nobody is a warning. NULL if one could be for either of two students,
 * or if two lines are for one. */
GHashTable *grants_find(const Term *term, GrantKind kind, GError **error);

/* Sets the marker of each graded student who has something to mark. The policy's lines decide
 * first. The rest keep the marker that they had, so that late work moves nobody, or else go to
 * whoever has the fewest. A team has one marker. */
bool markers_share_out(const Term *term, GError **error);

/* lateness.c: applies a policy to a class. */

/* Sets every student's Lateness, and `late` where their time is known. Whoever it cannot be applied
 * to is in a warning. Call it once the marks are read. */
bool lateness_apply(const Term *term, GError **error);

/* For the student: when the work came, and what that cost. NULL if there is nothing to say. */
const char *lateness_describe(const Roster *roster, const Student *student);

/* marks_file.c: where a class's marks are kept, and the care that is taken of them. */

typedef struct {
    const char *path;
    const char *digest; /* of the file as it was read, or written; NULL if there is none yet */
    GArray *returned;   /* ReturnedFile */
} MarksFile;

/* Gives the students their marks, and adds to the file those that marking.html saved. `path` is
 * --marks, and `returned` is each --take-marks. Either may be NULL. */
bool marks_file_read(MarksFile *file, const Term *term, const char *path, char **returned,
                     GError **error);

/* Writes one to fill in, if there is none. */
bool marks_file_start(MarksFile *file, const Term *term, GError **error);

/* Once the history is written: sees that the returned files are not taken in again. */
bool marks_file_finish(const MarksFile *file, Folder *folder, GError **error);

/* returned.c: the files that marking.html saves. */

typedef struct {
    const char *path;
    GBytes *bytes; /* as it was found; NULL if it cannot be read */
    bool is_known; /* an earlier run took in this very file, so it changes no mark */
    guint undone;  /* set to how many of its changes were taken in once, and have been undone */
} ReturnedFile;

/* Applies each change that is newer than the last decision on its cell, to the students and the
 * history. `files` is of ReturnedFile. `table` is what the marks were read from, and `saved` is
 * when it was written. The changes are made in it too. */
bool returned_apply(const Term *term, GArray *files, Sheet *table, const char *saved,
                    GError **error);

/* stale.c: which work each mark was given for, so that one that is older than the work is noticed.
 */

/* Sets is_stale, once everyone is graded and before the folder's files are replaced. A mark that is
 * new is taken to be for the work of the last run, as that is what its giver could see. `confirm`
 * says that every mark stands for the work as it is now. */
void stale_find(const Term *term, Student *student, bool confirm);

/* Records that the student's mark, as it now is, was given for this Grade.work. */
void stale_record(const Term *term, const Student *student, size_t mark, const char *work);

/* What that is for them now, also if they have no result. */
const char *stale_work(const Student *student);

/* changes.c: what has changed since the last run, in the marks and in the tables that it wrote. */

/* Compares the marks with those in the history, and records the new ones. Returns a line for each
 * student whose marks differ, which is none on a first run. */
GPtrArray *changes_record(const Term *term);

/* changes.csv: the last run that changed anything, so that running once more loses nothing. */
const char *changes_table(const Term *term);

/* Writes a table that every run writes anew, and keeps `source`, which it was made from. One that a
 * person has edited is first put aside under another name, with a warning, unless it is that
 * source. */
bool issued_put(const Term *term, const char *name, GBytes *table, GBytes *source, GError **error);

/* If the file at `path` is that table just as it was written, the path of its source; or NULL. */
const char *issued_source(const Folder *folder, const char *name, const char *path);
