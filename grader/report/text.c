#include "grader/report/report.h"

#include "base/number.h"

#include <string.h>

enum {
    WIDTH = 100,
    INDENT = 5,
    LABEL_WIDTH = 9,
    ASPECT_WIDTH = 11,
    LEAST_NAME_WIDTH = 10,
    SUMMARY_OFFSET = 15
};

typedef struct {
    GString *text;
    int indent;
    bool color;
} ReportWriter;

#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"

static void write_styled(ReportWriter *writer, const char *style, const char *words)
{
    if (writer->color) {
        g_string_append_printf(writer->text, "\033[%sm%s\033[0m", style, words);
    } else {
        g_string_append(writer->text, words);
    }
}

/* As it is, so that a command can be copied and a compiler's caret stays under its place. */
static void write_lines(ReportWriter *writer, int indent, const char *words)
{
    g_auto(GStrv) lines = g_strsplit(words, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_string_append_printf(writer->text, "%*s%s\n", **line != '\0' ? indent : 0, "", *line);
    }
}

/* The line so far is `indent` wide, and further lines start there too. */
static void write_wrapped(ReportWriter *writer, int indent, const char *words)
{
    g_auto(GStrv) list = g_strsplit_set(words, " \n", -1);
    long column = indent;
    for (char **word = list; *word != NULL; word++) {
        long length = g_utf8_strlen(*word, -1);
        if (column > indent && column + 1 + length > WIDTH) {
            g_string_append_printf(writer->text, "\n%*s", indent, "");
            column = indent;
        }
        int gap = column > indent;
        g_string_append_printf(writer->text, "%*s%s", gap, "", *word);
        column += gap + length;
    }
    g_string_append_c(writer->text, '\n');
}

static void write_paragraph(ReportWriter *writer, const char *words)
{
    g_string_append_printf(writer->text, "%*s", writer->indent, "");
    write_wrapped(writer, writer->indent, words);
}

static void write_label(ReportWriter *writer, const char *label)
{
    g_string_append_printf(writer->text, "%*s%-*s", writer->indent, "", LABEL_WIDTH, label);
}

static void write_row(ReportWriter *writer, const char *label, const char *words)
{
    write_label(writer, label);
    write_wrapped(writer, writer->indent + LABEL_WIDTH, words);
}

static void write_places(ReportWriter *writer, const char *label, const GPtrArray *places)
{
    for (guint i = 0; i < places->len; i++) {
        const SourceLine *place = places->pdata[i];
        g_autofree char *words =
            g_strdup_printf("%s:%d: %s", place->file, place->line, place->text);
        write_row(writer, label, words);
    }
}

/* A report has room for the text of one world for each part. */
static void write_way_to_see(ReportWriter *writer, const Finding *finding, bool is_first)
{
    if (finding->world_is_saved) {
        write_label(writer, "see it");
        write_lines(writer, 0, finding->command);
    } else if (is_first && finding->world_is_short) {
        g_autofree char *xml =
            g_strndup(g_bytes_get_data(finding->world, NULL), g_bytes_get_size(finding->world));
        g_autofree char *advice =
            g_strdup_printf("To see it, save what follows and run: %s", finding->command);
        write_paragraph(writer, advice);
        write_lines(writer, writer->indent, g_strchomp(xml));
    }
}

static void write_finding(ReportWriter *writer, const Finding *finding, bool is_first)
{
    g_autofree char *label = g_strconcat(aspect_name(finding->aspect), ":", NULL);
    g_string_append_printf(writer->text, "%*s", writer->indent, "");
    write_styled(writer, BOLD, label);
    g_string_append_printf(writer->text, "%*s", ASPECT_WIDTH - (int)strlen(label), "");
    write_wrapped(writer, writer->indent + ASPECT_WIDTH, finding->text);
    ReportWriter inner = {writer->text, writer->indent + 2, writer->color};
    write_places(&inner, "look at", finding->lines);
    write_places(&inner, "warning", finding->warnings);
    if (finding->situation != NULL) {
        write_paragraph(&inner, finding->situation);
    }
    for (guint i = 0; i < finding->rows->len; i++) {
        const ExampleRow *row = finding->rows->pdata[i];
        write_row(&inner, row->label, row->text);
    }
    write_way_to_see(&inner, finding, is_first);
}

static void write_details(ReportWriter *writer, const PartResult *result)
{
    if (result->fault != NULL) {
        write_paragraph(writer, result->fault);
    }
    for (size_t i = 0; i < result->findings->len; i++) {
        write_finding(writer, result->findings->pdata[i], i == 0);
    }
    for (size_t i = 0; i < result->remarks->len; i++) {
        write_paragraph(writer, result->remarks->pdata[i]);
    }
}

char *report_extensions(const Grade *grade)
{
    g_autofree char *found = extensions_describe(grade->extensions);
    return found == NULL ? NULL
                         : g_strdup_printf("Extensions found: %s. Any bonus for them is up to your "
                                           "instructor.",
                                           found);
}

const char *report_compiler_heading(const Grade *grade)
{
    return grade->code == CODE_COMPILED ? "The compiler warns" : "The compiler says";
}

static void write_block(ReportWriter *writer, const char *heading, const char *body)
{
    if (*body != '\0') {
        write_styled(writer, BOLD, heading);
        g_string_append(writer->text, ":\n");
        write_lines(writer, 2, body);
        g_string_append_c(writer->text, '\n');
    }
}

/* What the student must see before the points make sense. */
static void write_preface(ReportWriter *writer, const Grade *grade)
{
    write_block(writer, report_compiler_heading(grade), grade->compiler_output);
    /* Marked line by line, so that nothing printed can pass for a line of ours. */
    g_autoptr(GString) printed = g_string_new(grade->printed);
    if (printed->len > 0) {
        g_string_replace(g_string_prepend(printed, "| "), "\n", "\n| ", 0);
    }
    write_block(writer, "Your code printed", printed->str);
    for (size_t i = 0; i < grade->notes->len; i++) {
        write_paragraph(writer, grade->notes->pdata[i]);
    }
    if (grade->notes->len > 0) {
        g_string_append_c(writer->text, '\n');
    }
}

static void write_closing(ReportWriter *writer, const Grade *grade)
{
    g_autofree char *extensions = report_extensions(grade);
    if (extensions != NULL) {
        write_paragraph(writer, extensions);
    }
}

char *grade_to_text(const Grade *grade, bool color)
{
    ReportWriter writer = {g_string_new(NULL), 0, color};
    write_preface(&writer, grade);
    writer.indent = INDENT;
    int width = LEAST_NAME_WIDTH;
    for (size_t i = 0; i < grade->part_count; i++) {
        width = MAX(width, (int)strlen(grade->parts[i].name));
    }
    for (const PartResult *result = grade->parts; result < grade->parts + grade->part_count;
         result++) {
        if (!result_is_shown(result)) {
            continue;
        }
        bool waits = result->left_to_person > 0;
        write_styled(&writer,
                     waits            ? BOLD
                     : result->passed ? GREEN
                                      : RED,
                     waits            ? "WAIT"
                     : result->passed ? "PASS"
                                      : "FAIL");
        g_string_append_printf(writer.text, " %-*s %4s/%-3s ", width, result->name,
                               waits ? "?" : number_text(result->points).text,
                               number_text(result->max_points + result->left_to_person).text);
        write_wrapped(&writer, width + SUMMARY_OFFSET, result->summary);
        size_t before = writer.text->len;
        write_details(&writer, result);
        if (writer.text->len > before) {
            g_string_append_c(writer.text, '\n');
        }
    }
    if (!g_str_has_suffix(writer.text->str, "\n\n")) {
        g_string_append_c(writer.text, '\n');
    }
    writer.indent = 0;
    write_closing(&writer, grade);
    g_autofree char *total = g_strdup_printf("Total: %s/%s", number_text(grade->points).text,
                                             number_text(grade->max_points).text);
    write_styled(&writer, BOLD, total);
    return g_string_free(g_string_append_c(writer.text, '\n'), FALSE);
}

char *grade_part_to_text(const Grade *grade, size_t part)
{
    const PartResult *result = &grade->parts[part];
    ReportWriter writer = {g_string_new(NULL), 0, false};
    g_string_append_printf(writer.text, "%s\n", result->summary);
    if (part < assignment_code_count(grade->assignment) && grade->code == CODE_DOES_NOT_COMPILE) {
        write_lines(&writer, 0, grade->compiler_output);
    }
    write_details(&writer, result);
    return g_strchomp(g_string_free(writer.text, FALSE));
}

char *grade_notes_to_text(const Grade *grade)
{
    ReportWriter writer = {g_string_new(NULL), 0, false};
    write_preface(&writer, grade);
    write_closing(&writer, grade);
    return g_strchomp(g_string_free(writer.text, FALSE));
}

char *grade_total_text(const Grade *grade)
{
    return isnan(grade->points) ? g_strdup(grade->part_count > 0 ? "No grade yet" : "No grade")
                                : g_strdup_printf("%s / %s", number_text(grade->points).text,
                                                  number_text(grade->max_points).text);
}
