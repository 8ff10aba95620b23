#include "grader/report/report.h"

#include "template/template.h"

const char *const report_files[] = {"grader/report/report.xsl", "src/template/page.xsl",
                                    "src/template/style.css", NULL};

char *grade_to_html(const Grade *grade, const char *title, GError **error)
{
    g_autoptr(Data) root = grade_to_data(grade);
    g_autofree char *total = grade_total_text(grade);
    g_autofree char *extensions = report_extensions(grade);
    data_set(root, "title", title != NULL ? title : "Your grade");
    data_set(root, "total", total);
    data_set(root, "extensions_found", extensions);
    data_set(root, "compiler_heading", report_compiler_heading(grade));
    return template_fill(report_files[0], root, error);
}
