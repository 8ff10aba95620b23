/* A solution's variants and second readings, kept in a file beside it so that it reads plainly.
 * docs/instructors/variants.md describes the file. Each function gives new text, which is freed
 * with g_free. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether every line of the file is well formed. `file` is its name, for messages. */
bool edits_check(const char *file, const char *edits, GError **error);

/* The solution with a CHOICE(name, usual) in each place that a variant changes. */
char *edits_add_choices(const char *solution, const char *edits);

/* The solution with an #if for each second reading. Its lines keep their numbers. */
char *edits_add_readings(const char *solution, const char *edits);
