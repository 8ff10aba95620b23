/* The names and values in a sweep's table. Each has one spelling, which can be found again from
 * whatever a spreadsheet makes of it. */
#pragma once

#include <glib.h>

typedef enum {
    COLUMN_IS_FOREIGN, /* sweep does not write it */
    COLUMN_IS_OWN,     /* every sweep has it */
    COLUMN_IS_VARIED,
    COLUMN_IS_METRIC,
} ColumnSort;

/* Sets *name, which is never freed, to our spelling; for a foreign column, to `text`. */
ColumnSort column_find(const char *text, const char **name);

/* Our spelling of a number, a switch or a word. Free with g_free. */
char *column_spell(ColumnSort sort, const char *text);

/* A number of nine digits that stands for `text`. Free with g_free. */
char *column_digest(const char *text);

/* The digest of a row's first `count` cells and their names, in whatever order they stand. */
char *column_check(char *const *names, char *const *cells, size_t count);
