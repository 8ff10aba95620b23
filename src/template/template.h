/* Pages are made by filling XSLT 1.0 templates with data, so libxslt escapes all text.
 *
 * A template is a shipped file, and is named by its path in the source tree. It may import another,
 * as in <xsl:import href="/src/template/page.xsl"/>, and take the text of a shipped .css or .js
 * file with document('/src/template/style.css'). It can read nothing else, and write nothing. */
#pragma once

#include "template/data.h"

/* Fills a template such as "grader/report/report.xsl". Any thread may call it. Free with g_free. */
char *template_fill(const char *template, Data *root, GError **error);
