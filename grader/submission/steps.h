/* The steps from gathered files to a Submission: what the assignment asks for, which file was meant
 * as each, copying those, taking the extras, and saying what is missing. */
#pragma once

#include "grader/submission/gather.h"

/* Adds a sentence to the submission's notes. With `needs_look`, a person should read it. */
void submission_note(Submission *submission, bool needs_look, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The names of the worlds to hand in, such as "split"; there may be none. Free with g_strfreev. */
char **asked_worlds(const Assignment *assignment);

/* Whether any world will do for this one, so that a file's name need not say which it is. */
bool asked_takes_any_world(const Assignment *assignment, const char *world);

/* The text that students were given as this file, or NULL. Free with g_free. */
char *asked_starter(const Assignment *assignment, const char *role);

/* Whether it is that file, but for white space, and in flocker.c for comments. */
bool asked_is_untouched(Found *found, const char *role);

/* Whether it is text, and neither empty nor untouched. */
bool asked_has_work(Found *found, const char *role);

/* The best file for a role ("flocker.c", "split.xml"), or NULL. It says what it did in the
 * submission's notes. Worlds beside `code`, which may be NULL, are preferred. */
Found *choose_file(Gathering *gathering, const char *role, const Found *code,
                   Submission *submission);

/* Found: the other C files that the code may call. Where two define one function, as a file and a
 * spare copy of it do, only the better is among them. Call it once the code's includes are taken.
 */
GPtrArray *choose_helpers(const Gathering *gathering, const Found *code, Submission *submission);

/* Whether its name has this word in it. */
bool choose_mentions(const Found *found, const char *word);

/* Whether its name has that of a world to hand in. */
bool choose_names_a_world(const Found *found);

bool choose_holds_world(Found *found);

/* Whether it is a world, and not a log, a starter or a copy of a shipped one. */
bool choose_is_own_world(Found *found);

/* Whether it is a version of the assignment, and so no program of the student's own. */
bool choose_is_attempt(Found *found);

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
bool stage_extras(const Gathering *gathering, Submission *submission, GError **error);

/* Notes each file that was probably meant as a missing one, and sets `no_code`. Call it once the
 * code and the worlds have been chosen. `code` may be NULL. */
void absence_explain(const Gathering *gathering, Found *code, Submission *submission);
