/* What a term adds to grading: late work, markers, and what one run tells the next. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "grader/rubric/policy.h"

/* additions.c: work that came apart from the download: late, by e-mail, or in a second download. */

/* Moves the work of `added`, which was read from `path`, to the same people in `roster`, or else to
 * new ones. Each file takes the place of the same one that they had, unless that is known to be
 * later. Their other files stay, as copies in the folder `scratch`. */
bool additions_merge(Roster *roster, Roster *added, const char *path, const char *scratch,
                     bool has_gradebook, GError **error);

/* grants.c: finds whom the policy's lines about a student, a team or a section are for. */

/* From Student to the Grant of this kind that applies: their own, else their team's, else their
 * section's. A line that fits nobody is a warning. NULL if one could be for either of two students,
 * or if two lines are for one. */
GHashTable *grants_find(const Policy *policy, GrantKind kind, Roster *roster, GError **error);

/* lateness.c: applies a policy to a class. */

/* Sets every student's Lateness, and `late` where their time is known. Whoever it cannot be applied
 * to is in a warning. Call it once the marks are read. */
bool lateness_apply(const Policy *policy, Roster *roster, GError **error);

/* For the student: when the work came, and what that cost. NULL if there is nothing to say. */
char *lateness_describe(const Roster *roster, const Student *student);

/* stale.c: which work each mark was given for, so that a mark that is older than the work is
 * noticed. */

/* Sets is_stale, once everyone is graded and before the folder's files are replaced. A mark that is
 * new is taken to be for the work of the last run, as that is what its giver could see. `confirm`
 * says that every mark stands for the work as it is now. */
void stale_find(GKeyFile *history, Roster *roster, const Folder *folder, bool confirm);

/* Records that the student's mark, as it now is, was given for this Grade.work. */
void stale_record(GKeyFile *history, const Student *student, size_t mark, const char *work);

/* What that is for them now, also if they have no result. */
const char *stale_work(const Student *student);

/* changes.c: whose marks a run changed. */

/* Compares the marks with those in the history, and records the new ones. Returns a line for each
 * student whose marks differ, which is none on a first run. */
GPtrArray *changes_record(GKeyFile *history, const Roster *roster);

/* changes.csv: the last run that changed anything, so that running once more loses nothing. */
char *changes_table(GKeyFile *history);

/* markers.c: who marks whose work. */

/* Sets the marker of each graded student who has something to mark. The policy's lines decide
 * first. The rest keep the marker that they had, so that late work moves nobody, or else go to
 * whoever has the fewest. A team has one marker. */
bool markers_share_out(const Policy *policy, GKeyFile *history, Roster *roster, GError **error);

/* issued.c: tables that every run writes anew, though a person may have typed into them since. */

/* Writes the table, and keeps `source`, which it was made from. One that was edited is first put
 * aside under another name, with a warning, unless it is that source. */
bool issued_put(Folder *folder, Roster *roster, const char *name, GBytes *table, GBytes *source,
                GError **error);

/* If the file at `path` is that table just as it was written, the path of its source. Otherwise
 * NULL. Free with g_free. */
char *issued_source(const Folder *folder, const char *name, const char *path);
