#include "sheet/sheet.h"

#include "base/error.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>

#define FORMULA_STARTS "=+-@"

enum { BYTES_PER_CELL = 8, MOST_COLUMNS = 16384, FIRST_ROWS = 200, BLOCK_SIZE = 65536 };

/* A row is a GArray of these. */
typedef struct {
    const char *text;
    guint32 start, end; /* in Sheet.text, quotes included */
    int line;
} SheetCell;

Sheet *sheet_new(const char *name, char *text)
{
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->name = g_filename_display_name(name);
    sheet->text = text;
    sheet->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    sheet->cells = g_string_chunk_new(BLOCK_SIZE);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    g_ptr_array_unref(sheet->rows);
    g_string_chunk_free(sheet->cells);
    g_free(sheet->text);
    g_free(sheet->name);
    g_free(sheet);
}

static GArray *cells_of(const Sheet *sheet, size_t row)
{
    return sheet->rows->pdata[row];
}

size_t sheet_width(const Sheet *sheet, size_t row)
{
    return cells_of(sheet, row)->len;
}

int sheet_line(const Sheet *sheet, size_t row)
{
    return g_array_index(cells_of(sheet, row), SheetCell, 0).line;
}

const char *sheet_cell(const Sheet *sheet, size_t row, size_t column)
{
    const GArray *cells = cells_of(sheet, row);
    return column < cells->len ? g_array_index(cells, SheetCell, column).text : "";
}

size_t sheet_find(const Sheet *sheet, size_t row, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < sheet_width(sheet, row); i++) {
        if (g_regex_match(regex, sheet_cell(sheet, row, i), 0, NULL)) {
            return i;
        }
    }
    return NO_COLUMN;
}

/* libcsv does not say where a cell was, so it is given one byte at a time. */
typedef struct {
    Sheet *sheet;
    guint32 at, cell_start;
    size_t cells_left;
    int line, cell_line;
    int unclosed_line; /* of the first quote that ran on into other rows; or 0 */
    GArray *row;
    bool row_has_text;
} Parsing;

static bool quotes_are_paired(const char *start, const char *end)
{
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ') {
        end--;
    }
    const char *at = start + 1;
    while (at < end - 1 && (*at != '"' || at[1] == '"')) {
        at += *at == '"' ? 2 : 1;
    }
    return at == end - 1 && *at == '"';
}

static void end_cell(void *data, size_t size, void *user)
{
    Parsing *parsing = user;
    const char *text = parsing->sheet->text;
    if (parsing->line > parsing->cell_line && parsing->unclosed_line == 0 &&
        !quotes_are_paired(text + parsing->cell_start, text + parsing->at)) {
        parsing->unclosed_line = parsing->cell_line;
    }
    if (parsing->row->len < MOST_COLUMNS) {
        g_autofree char *valid = g_utf8_make_valid(size > 0 ? data : "", (gssize)size);
        g_autofree char *trimmed = text_trim(valid);
        SheetCell cell = {g_string_chunk_insert(parsing->sheet->cells, trimmed),
                          parsing->cell_start, parsing->at, parsing->cell_line};
        g_array_append_val(parsing->row, cell);
        parsing->row_has_text = parsing->row_has_text || *cell.text != '\0';
    }
    parsing->cell_start = parsing->at + 1;
    parsing->cell_line = parsing->line;
    parsing->cells_left -= parsing->cells_left > 0;
}

static void end_row(G_GNUC_UNUSED int terminator, void *user)
{
    Parsing *parsing = user;
    if (parsing->row_has_text) {
        g_ptr_array_add(parsing->sheet->rows, g_array_copy(parsing->row));
    }
    g_array_set_size(parsing->row, 0);
    parsing->row_has_text = false;
    parsing->cell_start = parsing->at + 1;
}

/* Returns the line of a quote that is never closed, 0, or -1 for too many cells. */
static int parse(Sheet *sheet, char separator, size_t most_rows, size_t most_cells)
{
    guint32 start = g_str_has_prefix(sheet->text, CSV_BOM) ? (guint32)strlen(CSV_BOM) : 0;
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(SheetCell));
    Parsing parsing = {.sheet = sheet,
                       .row = row,
                       .cell_start = start,
                       .cells_left = most_cells,
                       .line = 1,
                       .cell_line = 1};
    g_ptr_array_set_size(sheet->rows, 0);
    g_string_chunk_clear(sheet->cells);
    sheet->separator = separator;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, BLOCK_SIZE);
    for (parsing.at = start;
         sheet->text[parsing.at] != '\0' && parsing.cells_left > 0 && sheet->rows->len < most_rows;
         parsing.at++) {
        const char *at = sheet->text + parsing.at;
        csv_parse(&parser, at, 1, end_cell, end_row, &parsing);
        parsing.line += *at == '\n';
        parsing.cell_line = parsing.cell_start > parsing.at ? parsing.line : parsing.cell_line;
    }
    csv_fini(&parser, end_cell, end_row, &parsing);
    csv_free(&parser);
    return parsing.cells_left == 0 ? -1 : parsing.unclosed_line;
}

/* Where several give a header, the one that gives it the most cells is right. 0 if none does. */
static char guess_separator(Sheet *sheet, FindHeader find_header)
{
    char best = '\0';
    size_t widest = 0;
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        size_t header = 0;
        parse(sheet, *separator, FIRST_ROWS, SHEET_MOST_BYTES / BYTES_PER_CELL);
        if (find_header(sheet, &header) && sheet_width(sheet, header) > widest) {
            best = *separator;
            widest = sheet_width(sheet, header);
            sheet->header = header;
        }
    }
    return best;
}

Sheet *sheet_read_within(size_t limit, const char *path, const char *name, FindHeader find_header,
                         const char *expected, GError **error)
{
    g_autofree char *notice = NULL;
    char *text = text_read_typed(path, limit, &notice, error);
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(Sheet) sheet = sheet_new(name, text);
    if (notice != NULL) {
        fprintf(stderr, "warning: %s: %s\n", sheet->name, notice);
    }
    char separator = guess_separator(sheet, find_header);
    int line = separator != '\0' ? parse(sheet, separator, SIZE_MAX, limit / BYTES_PER_CELL) : 0;
    if (separator == '\0') {
        fail(error, "%s:1: %s", path, expected);
    } else if (line < 0) {
        fail(error, "%s: the file is over the limit of %zu cells", path, limit / BYTES_PER_CELL);
    } else if (line > 0) {
        fail(error,
             "%s:%d: a quote opens here and is not closed; inside quotes, write \"\" for one", path,
             line);
    }
    if (separator == '\0' || line != 0) {
        return NULL;
    }
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        for (size_t column = 0; column < sheet_width(sheet, row); column++) {
            sheet->marks |= text_marks(sheet_cell(sheet, row, column));
        }
    }
    return g_steal_pointer(&sheet);
}

Sheet *sheet_read(const char *path, const char *name, FindHeader find_header, const char *expected,
                  GError **error)
{
    return sheet_read_within(SHEET_MOST_BYTES, path, name, find_header, expected, error);
}

void sheet_set(Sheet *sheet, size_t row, size_t column, const char *text)
{
    while (sheet->rows->len <= row) {
        g_ptr_array_add(sheet->rows, g_array_new(FALSE, FALSE, sizeof(SheetCell)));
    }
    GArray *cells = cells_of(sheet, row);
    while (cells->len <= column) {
        g_array_append_val(cells, (SheetCell){.text = ""});
    }
    g_array_index(cells, SheetCell, column).text = g_string_chunk_insert(sheet->cells, text);
}

void sheet_write(const Sheet *sheet, GString *csv)
{
    for (size_t row = 0; row < sheet->rows->len; row++) {
        for (size_t i = 0; i < MAX(sheet_width(sheet, row), sheet_width(sheet, sheet->header));
             i++) {
            g_autofree char *text = csv_plain(sheet_cell(sheet, row, i));
            bool is_number = *text == '-' && text[1 + strspn(text + 1, G_CSET_DIGITS ".")] == '\0';
            (is_number ? csv_add_number : csv_add_text)(csv, text);
        }
        g_string_append_c(csv, '\n');
    }
}

static GString *replace_cells(const Sheet *sheet, size_t column, const char *const *cells)
{
    GString *text = g_string_new(NULL);
    size_t copied = 0;
    for (guint row = 0; row < sheet->rows->len; row++) {
        if (cells[row] == NULL) {
            continue;
        }
        size_t last = MIN(column, sheet_width(sheet, row) - 1);
        const SheetCell *cell = &g_array_index(cells_of(sheet, row), SheetCell, last);
        size_t start = last == column ? cell->start : cell->end;
        g_string_append_len(text, sheet->text + copied, (gssize)(start - copied));
        for (size_t i = last; i < column; i++) {
            g_string_append_c(text, sheet->separator);
        }
        bool is_quoted = sheet->text[start] == '"' || strchr(cells[row], sheet->separator) != NULL;
        g_string_append_printf(text, is_quoted ? "\"%s\"" : "%s", cells[row]);
        copied = cell->end;
    }
    return g_string_append(text, sheet->text + copied);
}

GBytes *sheet_rewrite(const Sheet *sheet, GBytes *file, size_t column, const char *const *cells)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    const char *encoding = text_encoding(bytes, size);
    /* In a code page, as in UTF-8, separators and quotes are their ASCII bytes. */
    encoding = g_str_has_prefix(encoding, "UTF-") ? encoding : "ISO-8859-1";
    char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, NULL, NULL);
    g_autoptr(Sheet) saved = sheet_new("", text != NULL ? text : g_strdup(""));
    parse(saved, sheet->separator, sheet->rows->len + 1, SIZE_MAX);
    /* A damaged file, or a word processor's, goes back as it was understood. */
    if (saved->rows->len != sheet->rows->len) {
        return g_string_free_to_bytes(replace_cells(sheet, column, cells));
    }
    g_autoptr(GString) filled = replace_cells(saved, column, cells);
    char *again = g_convert(filled->str, (gssize)filled->len, encoding, "UTF-8", NULL, &size, NULL);
    return g_bytes_new_take(again, size);
}

void csv_add_number(GString *csv, const char *number)
{
    bool starts_line = csv->len == 0 || csv->str[csv->len - 1] == '\n';
    /* An empty first cell must leave a trace, or the next would start the line. */
    g_string_append_printf(csv, "%s%s", !starts_line ? "," : *number == '\0' ? "\"\"" : "", number);
}

/* Where a spreadsheet expects semicolons, a cell also starts after each of those. */
static bool starts_cell_after(char letter, bool was_at_start)
{
    return strchr(";\t\n", letter) != NULL || (was_at_start && strchr(" \"", letter) != NULL);
}

void csv_add_text(GString *csv, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    bool at_start = true;
    for (const char *at = text; *at != '\0'; at++) {
        g_string_append(safe, at_start && strchr(FORMULA_STARTS, *at) != NULL ? "'" : "");
        g_string_append_c(safe, *at);
        at_start = starts_cell_after(*at, at_start);
    }
    if (strpbrk(safe->str, ",;\t\"\r\n") == NULL) {
        csv_add_number(csv, safe->str);
        return;
    }
    size_t size = csv_write(NULL, 0, safe->str, safe->len);
    g_autofree char *quoted = g_malloc0(size + 1);
    csv_write(quoted, size, safe->str, safe->len);
    csv_add_number(csv, quoted);
}

void csv_add_row(GString *csv, ...)
{
    va_list cells;
    va_start(cells, csv);
    for (const char *text = NULL; (text = va_arg(cells, const char *)) != NULL;) {
        csv_add_text(csv, text);
    }
    va_end(cells);
    g_string_append_c(csv, '\n');
}

char *csv_plain(const char *text)
{
    GString *plain = g_string_new(NULL);
    bool at_start = true;
    for (const char *at = text; *at != '\0'; at++) {
        if (!at_start || *at != '\'' || at[1] == '\0' || strchr(FORMULA_STARTS, at[1]) == NULL) {
            g_string_append_c(plain, *at);
        }
        at_start = starts_cell_after(*at, at_start);
    }
    return g_string_free(plain, FALSE);
}
