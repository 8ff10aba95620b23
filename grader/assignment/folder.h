/* Finding an assignment on disk. */
#pragma once

#include "grader/assignment/assignment.h"

/* Among flockwork's own files. The second holds the name of one of the first. */
#define SHIPPED_FOLDER "grader/assignments"
#define DEFAULT_ASSIGNMENT SHIPPED_FOLDER "/default"

/* In a homework folder: the assignment that it came from. That is a file with a shipped one's name,
 * or a folder with any other as it was handed out. */
#define HOMEWORK_ASSIGNMENT ".flockwork"

/* In a hand-out: the assignment that it extends. */
#define HANDOUT_PARENT "parent"

/* The one that a homework folder came from; failing that, or for NULL, this copy's default. */
Assignment *assignment_of_homework(const char *homework, GError **error);

/* Opens a folder, its assignment.xml or a shipped assignment by `name`, or with NULL that of the
 * homework. It is declared to the engine, which can then open its worlds by name, and its solution
 * as the brain `reference`. It lasts until the next call. */
Assignment *assignment_select(const char *name, const char *homework, GError **error);

/* Makes its solution the brain `reference`, as is needed after it has been given other rules. */
void assignment_offer_reference(const Assignment *assignment);

/* Gives it other rules, as assignment_vary does, and offers the solution that follows them. */
bool assignment_select_variant(Assignment *assignment, const char *phrase, const char *student,
                               GError **error);

/* Whether it is one that comes with this copy of flockwork, under its public rules. */
bool assignment_is_shipped(const Assignment *assignment);
