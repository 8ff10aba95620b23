/* Text as people really save it. */
#pragma once

#include <glib.h>

/* A file's text as UTF-8 with \n line ends and no BOM, whatever it was saved as. Lines keep their
 * numbers. A file of more than `limit` bytes is refused. Free with g_free. */
char *text_read(const char *path, size_t limit, GError **error);

/* The same for bytes in memory; `name` is for messages. */
char *text_decode(const char *name, const char *bytes, size_t size, GError **error);

/* Untrusted bytes made safe to show: valid UTF-8, no control characters but newline and tab, and
 * cut short, with a note, after `limit` bytes. Free with g_free. */
char *text_clean(const char *bytes, size_t size, size_t limit);

/* The candidate that `word` is probably a misspelling of, or NULL. The list ends with NULL. */
const char *text_nearest(const char *word, const char *const *candidates);
