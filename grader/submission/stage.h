/* The steps that follow choosing: copying the files into the submission's private folder, taking
 * the extras, and saying what is missing. */
#pragma once

#include "grader/submission/gather.h"

/* A record of the file, with no copy. */
SubmissionFile *stage_describe(Found *found, const char *role);

void stage_file_free(void *data);

/* The code, the C files that it may call and all that they include, side by side in UTF-8, with
 * each #include pointed at the copy. Lines keep their numbers. */
bool stage_code(Gathering *gathering, Found *code, Submission *submission, GError **error);

/* Byte for byte, under this name. It also finds the author's comment. */
bool stage_world(SubmissionFile *world, const char *name, const Submission *submission,
                 GError **error);

/* Fills in `extras` and `extra_worlds`. Call it once the code and the worlds have been chosen. */
bool extras_take(const Gathering *gathering, Submission *submission, GError **error);

/* Notes each file that was probably meant as a missing one, and sets `no_code`. Call it once the
 * code and the worlds have been chosen. `code` may be NULL. */
void absence_explain(const Gathering *gathering, Found *code, Submission *submission);
