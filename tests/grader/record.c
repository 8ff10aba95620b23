/* The record of a grade, its views, and the templates that make pages of it. */
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "grader/report/report.h"
#include "template/template.h"

#include <string.h>

#define HOSTILE "<script>\"'&amp; é\n\t]]></p>"

static const Assignment *assignment;

static Grade *hostile_grade(void)
{
    Grade *grade = grade_new(assignment);
    grade->points = 1.0 / 3;
    grade->code = CODE_DOES_NOT_COMPILE;
    grade->visibility = VISIBILITY_AFTER_DUE_DATE;
    grade->compiler_output = g_strdup(HOSTILE);
    grade->printed = g_strdup(HOSTILE);
    grade->comment = g_strdup(HOSTILE);
    grade->confinement = g_strdup("");
    g_ptr_array_add(grade->notes, g_strdup(HOSTILE));
    g_ptr_array_add(grade->staff_notes, g_strdup(" "));
    record_add(grade->films, (KeptFilm){.part = -1, .is_own = true});
    for (; grade->part_count < assignment->part_count; grade->part_count++) {
        result_init(&grade->parts[grade->part_count], assignment, grade->part_count, 12);
        result_summarize(&grade->parts[grade->part_count], "%s", HOSTILE);
    }
    Finding *finding = finding_new_empty();
    finding->aspect = ASPECT_CHANCE;
    finding->kind = g_strdup("kind");
    finding->title = g_strdup("title");
    finding->text = g_strdup("`" HOSTILE "` and `" HOSTILE);
    record_add(finding->lines, (SourceLine){g_strdup("helper.c"), 7, g_strdup("x = a<b;")});
    g_ptr_array_add(grade->parts[1].findings, finding);
    grade->parts[1].prints = g_bytes_new("\0\xff\1", 3);
    return grade;
}

static char *xml_of(const Grade *grade)
{
    g_autoptr(Data) root = grade_to_data(grade);
    return data_to_xml(root);
}

static Grade *grade_of(const char *xml, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new(xml, length);
    g_autoptr(Data) root = data_from_xml(bytes);
    return root != NULL ? grade_from_data(assignment, root) : NULL;
}

static void test_it_reads_back_whole_or_not_at_all(void)
{
    g_autoptr(Grade) grade = hostile_grade();
    g_autofree char *xml = g_strchomp(xml_of(grade));
    g_autoptr(Grade) read = grade_of(xml, strlen(xml));
    g_assert_cmpfloat(read->points, ==, grade->points);
    g_assert_cmpstr(read->printed, ==, HOSTILE);
    g_assert_null(read->work);
    g_assert_true(g_bytes_equal(read->parts[1].prints, grade->parts[1].prints));
    g_autofree char *again = g_strchomp(xml_of(read));
    g_assert_cmpstr(again, ==, xml);
    for (size_t length = 0; length < strlen(xml); length++) {
        g_assert_null(grade_of(xml, length));
    }
}

static void test_every_view_quotes_a_findings_lines_and_keeps_text_as_text(void)
{
    g_autoptr(Grade) grade = hostile_grade();
    g_autofree char *text = grade_to_text(grade, false);
    g_autofree char *json = grade_to_json(grade);
    g_autofree char *html = grade_to_html(grade, HOSTILE "\033\xff", NULL);
    g_assert_nonnull(strstr(text, "helper.c:7: x = a<b;"));
    g_assert_true(g_regex_match_simple(
        "\"lines\" : \\[\\s*{\\s*\"file\" : \"helper.c\",\\s*\"line\" : 7\\s*}", json, 0, 0));
    g_assert_nonnull(strstr(html, "helper.c:7</a>: <code>x = a&lt;b;</code>"));
    g_assert_nonnull(strstr(html, "<code>&lt;script&gt;"));
    g_assert_null(strstr(html, "<script"));
    g_assert_null(strchr(html, '\033'));
    g_assert_true(g_utf8_validate(html, -1, NULL));
}

static char *text_of_document(const char *address)
{
    g_autoptr(Data) root = data_new("read");
    data_set(root, "address", address);
    char *text = template_fill("tests/grader/read.xsl", root, NULL);
    return text != NULL ? text : g_strdup("");
}

static void test_a_template_reads_only_shipped_styles_and_scripts(void)
{
    g_autofree char *style = text_of_document("/src/template/style.css");
    g_assert_nonnull(strstr(style, "color-scheme"));
    g_autofree char *real = paths_data("src/template/style.css");
    g_autofree char *as_uri = g_filename_to_uri(real, NULL, NULL);
    const char *const others[] = {"/worlds/demo/story.xml", real, as_uri};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *text = text_of_document(others[i]);
        g_assert_cmpstr(text, ==, "");
    }
}

int main(int argc, char **argv)
{
    paths_init(argv[0]);
    g_test_init(&argc, &argv, NULL);
    assignment = assignment_select(NULL, NULL, NULL);
    g_test_add_func("/record/reads-back", test_it_reads_back_whole_or_not_at_all);
    g_test_add_func("/record/views",
                    test_every_view_quotes_a_findings_lines_and_keeps_text_as_text);
    g_test_add_func("/record/templates", test_a_template_reads_only_shipped_styles_and_scripts);
    return g_test_run();
}
