/* What the assignment asks for, and what it hands out. */
#pragma once

#include "grader/submission/gather.h"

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
