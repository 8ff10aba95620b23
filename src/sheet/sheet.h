/* A CSV file as a spreadsheet saves it: any separator, and perhaps a title above its header. */
#pragma once

#include "text/text.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

/* Without a byte order mark, Excel spoils accented names. */
#define CSV_BOM "\xef\xbb\xbf"

enum { SHEET_MOST_BYTES = 16 << 20 };

typedef struct {
    char *name;
    char *text;
    char separator;
    GPtrArray *rows; /* none is empty */
    GStringChunk *cells;
    size_t header; /* an index into them */
    DecimalMarks marks;
} Sheet;

/* Finds the header, which also shows that the separator is the right one. It is shown only the
 * first rows. */
typedef bool (*FindHeader)(const Sheet *sheet, size_t *header);

/* `name` is for messages about its rows. `expected` ends the message for a file where no separator
 * gives a header. */
Sheet *sheet_read(const char *path, const char *name, FindHeader find_header, const char *expected,
                  GError **error);

/* The same for a file that may be larger than SHEET_MOST_BYTES. */
Sheet *sheet_read_within(size_t limit, const char *path, const char *name, FindHeader find_header,
                         const char *expected, GError **error);

/* One with no rows. It takes the text, which may be NULL. */
Sheet *sheet_new(const char *name, char *text);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

size_t sheet_width(const Sheet *sheet, size_t row);
int sheet_line(const Sheet *sheet, size_t row);

/* Trimmed; "" where the row has no such cell. */
const char *sheet_cell(const Sheet *sheet, size_t row, size_t column);

/* The first cell of a row that a regular expression finds, in any letter case; or NO_COLUMN. */
size_t sheet_find(const Sheet *sheet, size_t row, const char *pattern);

/* Sets a cell, and adds rows and cells as far as that needs. */
void sheet_set(Sheet *sheet, size_t row, size_t column, const char *text);

/* Adds every cell to CSV of our own. Each row is at least as wide as the header. */
void sheet_write(const Sheet *sheet, GString *csv);

/* `file`, which the sheet was read from, with new cells in one column, and every other byte as it
 * was. `cells` is by row: NULL to leave one, or else ASCII with no quote in it. */
GBytes *sheet_rewrite(const Sheet *sheet, GBytes *file, size_t column, const char *const *cells);

/* Adds a cell to CSV of our own, with a comma before it unless it starts a line. Text that a
 * spreadsheet would run as a formula gets an apostrophe before it. */
void csv_add_text(GString *csv, const char *text);
void csv_add_number(GString *csv, const char *number);

/* Adds cells of text, up to a NULL, and ends the line. */
void csv_add_row(GString *csv, ...) G_GNUC_NULL_TERMINATED;

/* Without those apostrophes. Free with g_free. */
char *csv_plain(const char *text);
