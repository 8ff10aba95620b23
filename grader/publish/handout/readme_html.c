#include "grader/publish/handout/handout.h"
#include "template/template.h"

#include <md4c-html.h>
#include <string.h>

static void append(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

/* Links such as #deciding follow GitHub's ids. */
static void add_heading(Data *page, const char *level, const char *title)
{
    g_autoptr(GRegex) dropped = g_regex_new("<[^>]*>|&\\w+;|[^\\w -]", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(dropped, title, -1, 0, "", 0, NULL);
    g_autofree char *id = g_strdelimit(g_utf8_strdown(words, -1), " ", '-');
    Data *heading = data_add(page, "heading");
    data_set(heading, "level", level);
    data_set(heading, "id", id);
    data_add_text(heading, "rendered", title);
}

static void embed_pictures(GString *html, const Assignment *assignment, const char *markdown)
{
    g_autoptr(GPtrArray) paths = readme_pictures(markdown);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        GBytes *bytes = assignment_file(assignment, path);
        const char *dot = strrchr(path, '.');
        if (bytes != NULL && dot != NULL) {
            g_autofree char *type = g_ascii_strdown(dot + 1, -1);
            g_autofree char *code =
                g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
            g_autofree char *link = g_strdup_printf("src=\"%s\"", path);
            g_autofree char *inside = g_strdup_printf("src=\"data:image/%s%s;base64,%s\"", type,
                                                      g_str_equal(type, "svg") ? "+xml" : "", code);
            g_string_replace(html, "src=\"./", "src=\"", 0);
            g_string_replace(html, link, inside, 0);
        }
    }
}

char *readme_to_html(const Assignment *assignment, const char *markdown, GError **error)
{
    g_autoptr(GString) body = g_string_new(NULL);
    md_html(markdown, (MD_SIZE)strlen(markdown), append, body, MD_DIALECT_GITHUB, 0);
    embed_pictures(body, assignment, markdown);
    g_autoptr(Data) page = data_new("readme");
    data_set(page, "title", assignment->title);
    /* The pieces are text, and then a heading's level, its title and more text, over and over. */
    g_auto(GStrv) pieces = g_regex_split_simple("<(h[1-6])>(.*)</\\1>", body->str, 0, 0);
    for (guint i = 0, count = g_strv_length(pieces); i < count; i += 3) {
        data_add_text(page, "rendered", pieces[i]);
        if (i + 2 < count) {
            add_heading(page, pieces[i + 1], pieces[i + 2]);
        }
    }
    return template_fill("grader/publish/handout/readme.xsl", page, error);
}
