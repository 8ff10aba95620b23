/* A CSV file as a spreadsheet saves it, in any encoding and with any separator. Its cells can be
 * replaced with every other byte left as it was. */
#pragma once

#include "text/text.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

typedef struct {
    char *text;        /* in UTF-8, trimmed */
    size_t start, end; /* in Sheet.bytes, quotes included */
    char *replacement;
} Cell;

typedef struct {
    int line;
    GArray *cells;
    size_t read_count; /* cells past this were added by sheet_replace */
} Row;

typedef struct {
    char *name;
    GString *bytes;        /* the file; in UTF-8 if it is `wide` */
    const char *wide;      /* "UTF-16LE" and the like, or NULL */
    const char *code_page; /* NULL for UTF-8 */
    char separator;
    GPtrArray *rows; /* Row; none is empty */
    size_t header;   /* an index into them */
    DecimalMarks marks;
} Sheet;

/* Finds the header, which also shows that the separator is the right one. */
typedef bool (*FindHeader)(const Sheet *sheet, size_t *header);

/* `name` is for messages about its rows. `expected` ends the message for a file where no separator
 * gives a header. */
Sheet *sheet_read(const char *path, const char *name, FindHeader find_header, const char *expected,
                  GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

size_t sheet_width(const Sheet *sheet, size_t row);
int sheet_line(const Sheet *sheet, size_t row);

/* "" where the row has no such cell. */
const char *sheet_cell(const Sheet *sheet, size_t row, size_t column);

/* The text must be ASCII, with no quote in it. */
void sheet_replace(Sheet *sheet, size_t row, size_t column, const char *text);
GBytes *sheet_bytes(const Sheet *sheet);

/* Adds a cell to CSV of our own, with a comma before it unless it starts a line. Text that a
 * spreadsheet would run as a formula gets an apostrophe before it. */
void csv_add_text(GString *csv, const char *text);
void csv_add_number(GString *csv, const char *number);

/* Without those apostrophes. Free with g_free. */
char *csv_plain(const char *text);
