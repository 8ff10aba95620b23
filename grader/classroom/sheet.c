#include "grader/classroom/sheet.h"

#include "base/error.h"

#include <csv.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#define BOM "\xef\xbb\xbf"
#define FORMULA_STARTS "=+-@"

enum { LARGEST_FILE = 16 << 20, MOST_CELLS = 2 * 1000 * 1000, BLOCK_SIZE = 65536 };

static void cell_clear(void *data)
{
    Cell *cell = data;
    g_free(cell->text);
    g_free(cell->replacement);
}

static void row_free(void *data)
{
    Row *row = data;
    if (row != NULL) {
        g_array_unref(row->cells);
        g_free(row);
    }
}

void sheet_free(Sheet *sheet)
{
    g_ptr_array_unref(sheet->rows);
    g_string_free(sheet->bytes, TRUE);
    g_free(sheet->name);
    g_free(sheet);
}

size_t sheet_width(const Sheet *sheet, size_t row)
{
    return ((const Row *)sheet->rows->pdata[row])->cells->len;
}

int sheet_line(const Sheet *sheet, size_t row)
{
    return ((const Row *)sheet->rows->pdata[row])->line;
}

const char *sheet_cell(const Sheet *sheet, size_t row, size_t column)
{
    const GArray *cells = ((const Row *)sheet->rows->pdata[row])->cells;
    return column < cells->len ? g_array_index(cells, Cell, column).text : "";
}

/* libcsv does not say where a cell was, so it is given one byte at a time. */
typedef struct {
    Sheet *sheet;
    size_t at, cell_start, cell_count;
    int line, cell_line;
    int unclosed_line; /* of the first quote that ran on into other rows; or 0 */
    Row *row;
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
    const char *bytes = parsing->sheet->bytes->str;
    if (parsing->row == NULL) {
        parsing->row = g_new0(Row, 1);
        parsing->row->line = parsing->cell_line;
        parsing->row->cells = g_array_new(FALSE, TRUE, sizeof(Cell));
        g_array_set_clear_func(parsing->row->cells, cell_clear);
    }
    if (parsing->line > parsing->cell_line && parsing->unclosed_line == 0 &&
        !quotes_are_paired(bytes + parsing->cell_start, bytes + parsing->at)) {
        parsing->unclosed_line = parsing->cell_line;
    }
    const char *page = parsing->sheet->code_page;
    g_autofree char *converted =
        page != NULL && size > 0 ? g_convert(data, (gssize)size, "UTF-8", page, NULL, NULL, NULL)
                                 : NULL;
    g_autofree char *decoded = size == 0 ? g_strdup("")
                               : converted != NULL
                                   ? text_decode("", converted, strlen(converted), NULL)
                                   : text_decode("", data, size, NULL);
    decoded = decoded != NULL ? decoded : g_utf8_make_valid(data, (gssize)size);
    Cell cell = {.text = text_trim(decoded), .start = parsing->cell_start, .end = parsing->at};
    g_array_append_val(parsing->row->cells, cell);
    parsing->row_has_text = parsing->row_has_text || *cell.text != '\0';
    parsing->cell_start = parsing->at + 1;
    parsing->cell_line = parsing->line;
    parsing->cell_count++;
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    Parsing *parsing = user;
    if (parsing->row_has_text) {
        parsing->row->read_count = parsing->row->cells->len;
        g_ptr_array_add(parsing->sheet->rows, g_steal_pointer(&parsing->row));
    }
    row_free(g_steal_pointer(&parsing->row));
    parsing->row_has_text = false;
    parsing->cell_start = parsing->at + 1;
}

/* Returns the line of a quote that is never closed, 0, or -1 for too many cells. */
static int parse(Sheet *sheet, char separator)
{
    const char *bytes = sheet->bytes->str;
    size_t start = g_str_has_prefix(bytes, BOM) ? strlen(BOM) : 0;
    Parsing parsing = {.sheet = sheet, .cell_start = start, .line = 1, .cell_line = 1};
    g_ptr_array_set_size(sheet->rows, 0);
    sheet->separator = separator;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, BLOCK_SIZE);
    for (parsing.at = start; parsing.at < sheet->bytes->len && parsing.cell_count < MOST_CELLS;
         parsing.at++) {
        const char *at = bytes + parsing.at;
        csv_parse(&parser, at, 1, end_cell, end_row, &parsing);
        parsing.line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        parsing.cell_line = parsing.cell_start > parsing.at ? parsing.line : parsing.cell_line;
    }
    csv_fini(&parser, end_cell, end_row, &parsing);
    csv_free(&parser);
    row_free(parsing.row);
    return parsing.cell_count >= MOST_CELLS ? -1 : parsing.unclosed_line;
}

/* By the mark at the start, or else by where the zeros of a Latin letter fall. */
static const char *wide_encoding(const GString *bytes)
{
    const guchar *at = (const guchar *)bytes->str;
    if (bytes->len < 4) {
        return NULL;
    }
    return at[0] == 0 && at[1] == 0                         ? "UTF-32BE"
           : at[2] == 0 && at[3] == 0                       ? "UTF-32LE"
           : at[0] == 0 || (at[0] == 0xfe && at[1] == 0xff) ? "UTF-16BE"
           : at[1] == 0 || (at[0] == 0xff && at[1] == 0xfe) ? "UTF-16LE"
                                                            : NULL;
}

static bool load(Sheet *sheet, const char *path, GError **error)
{
    FILE *file = fopen(path, "rbe");
    char block[BLOCK_SIZE];
    for (size_t size = 0; file != NULL && sheet->bytes->len <= LARGEST_FILE &&
                          (size = fread(block, 1, sizeof block, file)) > 0;) {
        g_string_append_len(sheet->bytes, block, (gssize)size);
    }
    int cause = file == NULL || ferror(file) ? errno : 0;
    if (file != NULL) {
        fclose(file);
    }
    if (cause != 0) {
        return fail(error, "%s: cannot read: %s", path, g_strerror(cause));
    }
    if (sheet->bytes->len > LARGEST_FILE) {
        return fail(error, "%s: the file is over the limit of %d MB", path, LARGEST_FILE >> 20);
    }
    if (g_str_has_prefix(sheet->bytes->str, "PK\3\4") ||
        g_str_has_prefix(sheet->bytes->str, "\xd0\xcf\x11\xe0")) {
        return fail(error, "%s: this is a spreadsheet's own format; save it as CSV", path);
    }
    sheet->wide = wide_encoding(sheet->bytes);
    if (sheet->wide != NULL) {
        gsize size = 0;
        g_autofree char *narrow = g_convert(sheet->bytes->str, (gssize)sheet->bytes->len, "UTF-8",
                                            sheet->wide, NULL, &size, NULL);
        if (narrow == NULL) {
            return fail(error, "%s: this is not a text file; save it as CSV", path);
        }
        g_string_append_len(g_string_truncate(sheet->bytes, 0), narrow, (gssize)size);
    }
    return true;
}

Sheet *sheet_read(const char *path, const char *name, FindHeader find_header, const char *expected,
                  GError **error)
{
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    sheet->name = g_filename_display_name(name);
    sheet->bytes = g_string_new(NULL);
    sheet->rows = g_ptr_array_new_with_free_func(row_free);
    if (!load(sheet, path, error)) {
        return NULL;
    }
    /* One name is too short to tell its code page by. */
    sheet->code_page = text_code_page(sheet->bytes->str, sheet->bytes->len);
    /* Where several give a header, the one that gives it the most cells is right. */
    char best = '\0';
    size_t widest = 0;
    int unclosed_line = 0;
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        if (*separator != ',' && strchr(sheet->bytes->str, *separator) == NULL) {
            continue;
        }
        int line = parse(sheet, *separator);
        size_t header = 0;
        if (line < 0) {
            fail(error, "%s: the file is over the limit of %d cells", path, MOST_CELLS);
            return NULL;
        }
        if (find_header(sheet, &header) && sheet_width(sheet, header) > widest) {
            best = *separator;
            widest = sheet_width(sheet, header);
            sheet->header = header;
            unclosed_line = line;
        }
    }
    if (best == '\0') {
        fail(error, "%s:1: %s", path, expected);
        return NULL;
    }
    if (unclosed_line > 0) {
        fail(error,
             "%s:%d: a quote opens here and is not closed; inside quotes, write \"\" for one", path,
             unclosed_line);
        return NULL;
    }
    if (best != sheet->separator) {
        parse(sheet, best);
    }
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        for (size_t column = 0; column < sheet_width(sheet, row); column++) {
            sheet->marks |= text_marks(sheet_cell(sheet, row, column));
        }
    }
    return g_steal_pointer(&sheet);
}

void sheet_replace(Sheet *sheet, size_t row, size_t column, const char *text)
{
    GArray *cells = ((Row *)sheet->rows->pdata[row])->cells;
    size_t end = g_array_index(cells, Cell, cells->len - 1).end;
    while (cells->len <= column) {
        Cell added = {.text = g_strdup(""), .start = end, .end = end};
        g_array_append_val(cells, added);
    }
    Cell *cell = &g_array_index(cells, Cell, column);
    bool quoted = sheet->bytes->str[cell->start] == '"' || strchr(text, sheet->separator) != NULL;
    g_free(cell->replacement);
    cell->replacement = g_strdup_printf(quoted ? "\"%s\"" : "%s", text);
}

GBytes *sheet_bytes(const Sheet *sheet)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    size_t copied = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const Row *row = sheet->rows->pdata[i];
        for (size_t column = 0; column < row->cells->len; column++) {
            const Cell *cell = &g_array_index(row->cells, Cell, column);
            size_t kept = cell->replacement != NULL ? cell->start : cell->end;
            g_string_append_len(bytes, sheet->bytes->str + copied, (gssize)(kept - copied));
            g_string_append_len(bytes, &sheet->separator, column >= row->read_count);
            g_string_append(bytes, cell->replacement != NULL ? cell->replacement : "");
            copied = cell->end;
        }
    }
    g_string_append_len(bytes, sheet->bytes->str + copied, (gssize)(sheet->bytes->len - copied));
    if (sheet->wide == NULL) {
        return g_bytes_new(bytes->str, bytes->len);
    }
    gsize size = 0;
    char *wide = g_convert(bytes->str, (gssize)bytes->len, sheet->wide, "UTF-8", NULL, &size, NULL);
    return g_bytes_new_take(wide, size);
}

void csv_add_number(GString *csv, const char *number)
{
    bool starts_line = csv->len == 0 || csv->str[csv->len - 1] == '\n';
    g_string_append_printf(csv, "%s%s", starts_line ? "" : ",", number);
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
