/* Local variables that are declared with no value.
 *
 * gcc 11 cannot be told to zero them, and no gcc warns of a sum that a loop adds to, which is the
 * usual case. So they are found from the words of the text, without expanding macros. */
#pragma once

#include <glib.h>

/* The text with each of them set to zero, line for line; NULL if it has none. Odd code can be
 * misread, and then the result does not compile. */
char *unset_zeroed(const char *text);

/* Adds a line in the compiler's style for each one whose first use builds on its value, unless
 * `warnings` has the compiler's own. */
void unset_warn(GString *warnings, const char *file, const char *text);
