/* A result in the form that a course platform reads. Free each text with g_free. */
#pragma once

#include "grader/grade/grade.h"
#include "grader/report/report.h"
#include "package/file_set.h"

/* In a term's folder, where the grader itself is public: the assignment with its solution, and the
 * worlds that nobody may copy. */
#define TERM_ASSIGNMENT "assignment"
#define TERM_ANSWERS "answers"

/* In a term's folder, if the instructor released it with --unconfined. */
#define TERM_UNCONFINED "unconfined.txt"

typedef struct {
    const char *name;
    char *(*graded)(const Grade *grade);
    /* The student can mend this, and hand in again. */
    char *(*unreadable)(const Assignment *assignment, const char *message);
    char *(*failed)(const char *message); /* our fault, so it holds no score */
} Platform;

/* NULL if there is none of that name. */
const Platform *platform_find(const char *name);

/* A Gradescope grader can make each student's rules from their e-mail address. This adds all that
 * it takes to the bundle's term folder. */
void own_rules_pack(FileSet *bundle, const char *term, const Rubric *rubric, const char *phrase);

bool own_rules_are_in(const char *term);

/* Selects the term's assignment, with the rules of whoever handed in the submission. */
const Assignment *own_rules_use(const char *term, const char *submission, GError **error);
