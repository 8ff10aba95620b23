/* A class whose rules come from a phrase: which rules each student has, and which their code
 * follows. That is found by asking the code and the solutions about the same situations. */
#pragma once

#include "grader/course/roster/roster.h"

/* What `--per-student` can name, and then NULL. */
extern const char *const variant_id_fields[];

/* What the student's own rules are derived from. NULL, with an error, if that is not known. */
const char *variant_id_of(const Student *student, const char *field, GError **error);

/* Adds the answers of the solution, and of the submission's code, to a result's folder. */
bool variant_record(const Assignment *assignment, const Submission *submission, const char *folder,
                    GError **error);

/* Notes whose code follows the public rules or another student's. It changes no grade. */
bool variant_compare(Roster *roster, GError **error);

/* Version 1 kept no digest of the phrase, but its results have the solution's answers. Sets
 * `*differ` if the folder has such results, and none is under the rules of this phrase and id. */
bool variant_check_old(const Assignment *assignment, const char *phrase, const char *id,
                       const char *folder, bool *differ, GError **error);
