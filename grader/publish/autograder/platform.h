/* What runs on a course platform: the files of a term, and a result in the platform's form. */
#pragma once

#include "grader/report/report.h"

/* A term's folder has its rubric and its key, and may have these. Where the grader itself is
 * public, the first two are the assignment with its solution, and the worlds that nobody may copy.
 * With the third, each student's rules are made from that phrase and their e-mail address. */
#define TERM_ASSIGNMENT "assignment"
#define TERM_ANSWERS "answers"
#define TERM_PHRASE "phrase.txt"
#define TERM_UNCONFINED "unconfined.txt" /* it was released with --unconfined */

/* Free each text with g_free. */
typedef struct {
    const char *name;
    char *(*graded)(const Grade *grade);
    char *(*unreadable)(const Assignment *assignment, const char *words);
    char *(*failed)(const char *message); /* our fault, so it holds no score */
} Platform;

/* NULL if there is none of that name. */
const Platform *platform_find(const char *name);

/* The result for a fault that the student can mend, and then hand in again. */
char *platform_unreadable(const Platform *platform, const Assignment *assignment,
                          const char *message);

/* The e-mail address of whoever handed the submission in to Gradescope. */
char *gradescope_email(const char *submission, GError **error);
