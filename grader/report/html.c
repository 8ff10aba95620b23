#include "grader/report/report.h"

#include "base/number.h"
#include "base/paths.h"
#include "grader/report/example.h"

#include <string.h>

/* Every argument is escaped, so only the format is markup. */
G_GNUC_PRINTF(2, 3) static void put(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

static const char *tone(const PartResult *result)
{
    return result->left_to_person > 0 ? "part"
           : result->passed           ? "pass"
           : result->points > 0       ? "part"
                                      : "fail";
}

static const char *sign(const PartResult *result)
{
    return result->left_to_person > 0 ? "…" : result->passed ? "✓" : "✗";
}

static NumberText points_shown(const PartResult *result)
{
    return result->left_to_person > 0 ? (NumberText){"?"} : number_text(result->points);
}

/* What shows a part's points stands between two comments, where grade_body_mark finds it. */
static void put_tile(GString *page, const char *name, const PartResult *result)
{
    double share = result->max_points > 0 ? result->points / result->max_points : 0;
    put(page,
        "<!--tile %s--><a class=\"%s\" href=\"#%s\">%s<b>%s<small> / %s</small></b>"
        "<i><i style=\"width:%d%%\"></i></i></a><!--end-->\n",
        name, tone(result), name, name, points_shown(result).text,
        number_text(result->max_points + result->left_to_person).text, (int)round(100 * share));
}

static void put_overview(GString *page, const Grade *grade)
{
    put(page, "<nav aria-label=\"Points\">\n");
    for (const PartResult *result = grade->parts; result < grade->parts + grade->part_count;
         result++) {
        if (result_is_shown(result)) {
            put_tile(page, result_name(result), result);
        }
    }
    put(page, "</nav>\n");
}

void report_add_figure(GString *page, const char *picture, const char *caption)
{
    g_string_append_printf(page, "<figure>%s", picture);
    put(page, "<figcaption>%s</figcaption></figure>\n", caption);
}

static void put_example(GString *page, const Example *example)
{
    g_autofree char *heading = example_heading(example);
    g_autoptr(GArray) rows = example_rows(example);
    put(page, "<h3>%s</h3>\n<dl>\n", heading);
    for (size_t i = 0; i < rows->len; i++) {
        const ExampleRow *row = &g_array_index(rows, ExampleRow, i);
        if (*row->label != '\0') {
            put(page, "<dt>%s</dt>", row->label);
        }
        put(page, "<dd class=\"%s\">%s</dd>\n", row->label, row->text);
    }
    put(page, "</dl>\n");
}

static void put_way_to_see(GString *page, const GPtrArray *findings, const Finding *finding)
{
    const Example *example = finding->example;
    g_autofree char *name = example_name(findings, finding);
    g_autofree char *file = g_strconcat(name, ".xml", NULL);
    g_autofree char *xml = example_xml(example);
    g_autofree char *encoded = g_base64_encode((const guchar *)xml, strlen(xml));
    g_autofree char *command =
        example->command != NULL ? g_strdup(example->command) : example_command(file, NULL);
    put(page,
        "<p class=\"see\">Open <a class=\"world\" download=\"%s\" "
        "href=\"data:application/xml;base64,%s\">this "
        "world</a><span class=\"command\"> in the window: <code>%s</code></span></p>\n",
        file, encoded, command);
}

static void put_heading(GString *page, const char *name, const PartResult *result, bool is_wide)
{
    put(page,
        "<!--heading %s--><section id=\"%s\" class=\"%s%s\">\n<h2><span class=\"sign\" "
        "aria-label=\"%s\">%s</span>%s <span class=\"points\">%s / %s</span></h2>\n"
        "<p class=\"summary\">%s</p><!--end-->\n",
        name, name, tone(result), is_wide ? " wide" : "", result->passed ? "passed" : "failed",
        sign(result), name, points_shown(result).text,
        number_text(result->max_points + result->left_to_person).text, result->summary);
}

/* Names between backticks are code. */
static void put_finding_text(GString *page, const Finding *finding)
{
    put(page, "<p class=\"finding\"><span class=\"aspect\">%s</span> ",
        aspect_name(finding->aspect));
    g_auto(GStrv) pieces = g_strsplit(finding->text, "`", -1);
    for (size_t i = 0; pieces[i] != NULL; i++) {
        put(page, i % 2 == 0 ? "%s" : "<code>%s</code>", pieces[i]);
    }
    put(page, "</p>\n");
}

static void put_finding(GString *page, const GPtrArray *findings, const Finding *finding)
{
    put(page, "<article>\n");
    put_finding_text(page, finding);
    for (size_t i = 0; i < finding->warnings->len; i++) {
        const CodeWarning *warning = &g_array_index(finding->warnings, CodeWarning, i);
        put(page, "<p class=\"warning\"><a data-line=\"%d\">flocker.c:%d</a>: %s</p>\n",
            warning->line, warning->line, warning->text);
    }
    if (finding->example != NULL) {
        put_example(page, finding->example);
        g_string_append_printf(page, "<div class=\"figures\">\n%s</div>\n", finding->pictures->str);
        put_way_to_see(page, findings, finding);
    }
    put(page, "</article>\n");
}

static void put_section(GString *page, const PartResult *result)
{
    bool is_wide = result->findings->len > 0 || result->fault != NULL;
    put_heading(page, result_name(result), result, is_wide);
    if (result->fault != NULL) {
        put(page, "<p class=\"finding\">%s</p>\n", result->fault);
    }
    for (size_t i = 0; i < result->findings->len; i++) {
        put_finding(page, result->findings, result->findings->pdata[i]);
    }
    for (size_t i = 0; i < result->remarks->len; i++) {
        put(page, "<p>%s</p>\n", (const char *)result->remarks->pdata[i]);
    }
    if (result->picture != NULL) {
        put(page, "<div class=\"figures\">\n");
        report_add_figure(page, result->picture, result->caption);
        put(page, "</div>\n");
    }
    put(page, "</section>\n");
}

/* Of the parts of these kinds. What went wrong comes first. */
static void put_sections(GString *page, const Grade *grade, const char *heading, PartKind first,
                         PartKind last)
{
    g_autoptr(GString) cards = g_string_new(NULL);
    for (int passed = 0; passed <= 1; passed++) {
        for (size_t part = 0; part < grade->part_count; part++) {
            PartKind kind = assignment_in_use()->parts[part].kind;
            if (kind >= first && kind <= last && grade->parts[part].passed == passed &&
                result_is_shown(&grade->parts[part])) {
                put_section(cards, &grade->parts[part]);
            }
        }
    }
    if (cards->len > 0) {
        put(page, "<h2 class=\"group\">%s</h2>\n", heading);
        g_string_append_printf(page, "<div class=\"cards\">\n%s</div>\n", cards->str);
    }
}

static void put_output(GString *page, const char *heading, const char *text, bool open)
{
    if (*text != '\0') {
        put(page, "<details%s><summary>%s</summary><pre>%s</pre></details>\n", open ? " open" : "",
            heading, text);
    }
}

char *grade_to_html_body(const Grade *grade)
{
    GString *page = g_string_new(NULL);
    put_overview(page, grade);
    g_autofree char *extensions = report_extensions(grade);
    if (extensions != NULL) {
        put(page, "<p class=\"note\">%s</p>\n", extensions);
    }
    for (size_t i = 0; i < grade->notes->len; i++) {
        put(page, "<p class=\"note\">%s</p>\n", (const char *)grade->notes->pdata[i]);
    }
    put_output(page, report_compiler_heading(grade), grade->compiler_output,
               grade->code != CODE_COMPILED);
    put_output(page, "Your code printed", grade->printed, false);
    put_sections(page, grade, "Your code", PART_FORCE, PART_DELIBERATE);
    put_sections(page, grade, "Your code at work", PART_TRIAL, PART_TRIAL);
    put_sections(page, grade, "Your worlds", PART_WORLD, PART_WORLD);
    put(page,
        "<footer>Runs of the sample worlds carry no points: rounding makes two right runs drift "
        "apart. Confinement: %s.</footer>\n",
        grade->confinement);
    return g_string_free(page, FALSE);
}

/* Cuts out the marked piece, and gives it back; `*at` is where it stood. NULL if there is none. */
static char *cut_piece(GString *body, const char *kind, const char *name, gssize *at)
{
    g_autofree char *opening = g_markup_printf_escaped("<!--%s %s-->", kind, name);
    const char *start = strstr(body->str, opening);
    const char *end = start != NULL ? strstr(start, "<!--end-->\n") : NULL;
    if (end == NULL) {
        return NULL;
    }
    char *piece = g_strndup(start, (size_t)(end - start) + strlen("<!--end-->\n"));
    *at = start - body->str;
    g_string_erase(body, *at, (gssize)strlen(piece));
    return piece;
}

void grade_body_mark(GString *body, const char *name, double points, double max_points,
                     const char *summary)
{
    const PartResult marked = {.points = points,
                               .max_points = max_points,
                               .passed = points >= max_points,
                               .summary = (char *)summary};
    g_autoptr(GString) piece = g_string_new(NULL);
    gssize at = 0;
    g_autofree char *tile = cut_piece(body, "tile", name, &at);
    if (tile != NULL) {
        put_tile(piece, name, &marked);
        g_string_insert(body, at, piece->str);
    }
    g_autofree char *heading = cut_piece(body, "heading", name, &at);
    if (heading != NULL) {
        put_heading(g_string_truncate(piece, 0), name, &marked,
                    strstr(heading, " wide\">") != NULL);
        g_string_insert(body, at, piece->str);
    }
}

char *grade_page(const char *body, const PageText *text)
{
    PageText given = text != NULL ? *text : (PageText){0};
    g_autofree char *title =
        g_utf8_make_valid(given.title != NULL ? given.title : "Your grade", -1);
    GString *page = g_string_new(NULL);
    put(page,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; img-src data:\">\n<title>%s · flockwork</title>\n",
        title);
    g_autofree char *style_path = paths_data(REPORT_STYLE);
    g_autofree char *style = text_read(style_path, 1 << 20, NULL);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n<main>\n",
                           style != NULL ? style : "");
    put(page, "<header><div><p>flockwork</p><h1>%s</h1></div><p class=\"total\">%s</p></header>\n",
        title, given.total != NULL ? given.total : "");
    if (given.comment != NULL && *given.comment != '\0') {
        g_autofree char *comment = g_utf8_make_valid(given.comment, -1);
        put(page, "<p class=\"note comment\">%s</p>\n", comment);
    }
    g_string_append_printf(page, "%s</main>\n</body>\n</html>\n", body);
    return g_string_free(page, FALSE);
}

char *grade_to_html(const Grade *grade, const PageText *text)
{
    g_autofree char *body = grade_to_html_body(grade);
    g_autofree char *total = g_strdup_printf("%s / %s", number_text(grade->points).text,
                                             number_text(grade->max_points).text);
    PageText given = text != NULL ? *text : (PageText){0};
    given.total = given.total != NULL ? given.total : total;
    return grade_page(body, &given);
}
