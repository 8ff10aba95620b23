/* Grading one submission. The same rubric, probes and submission always give the same Grade. */
#pragma once

#include "grader/record/result.h"
#include "grader/submission/submission.h"

/* A rubric with its probes, ready for any number of submissions. One thread at a time; it holds
 * no process or thread, so it can be made before a fork. */
typedef struct Grader Grader;

/* The rubric must outlive it. If that has a seed, hidden probes are made from it, or found ready in
 * the assignment's answers.key. */
Grader *grader_new(const Rubric *rubric, GError **error);

/* The same with another key, unless that is NULL. */
Grader *grader_new_from(const Rubric *rubric, const char *key_file, GError **error);

void grader_free(Grader *grader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grader, grader_free)

const Assignment *grader_assignment(const Grader *grader);

/* The bytes of its answer key: the public probes, and the hidden ones if `with_hidden` and the
 * rubric has a seed. A key with hidden probes grades with them whatever the rubric says. */
GBytes *grader_key(const Grader *grader, bool with_hidden);

typedef struct {
    bool pictures;    /* needed for grade_to_html; it takes longer */
    bool self_check;  /* a copy of a shipped world may earn points */
    bool show_hidden; /* the reader is the instructor, whatever the rubric says */
} GradeOptions;

/* NULL only for a fault of ours or of the machine, which must never be shown as a zero. Whatever
 * the submission does wrong is in the Grade. NULL options are all false. */
Grade *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                        GError **error);

/* Saves each finding's example in the folder, in place of those of an earlier grade that have not
 * been edited. Reports then give the command that opens it, with `brain` (or NULL) as
 * its --brain; reports on unsaved examples hold the world itself. */
bool grade_save_examples(Grade *grade, const char *folder, const char *brain, GError **error);
