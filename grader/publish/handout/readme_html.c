#include "base/paths.h"
#include "grader/publish/handout/readme.h"

#include <md4c-html.h>
#include <string.h>

static void append(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

/* Links such as #deciding follow GitHub's ids. */
static gboolean name_heading(const GMatchInfo *heading, GString *html, G_GNUC_UNUSED void *data)
{
    g_autofree char *level = g_match_info_fetch(heading, 1);
    g_autofree char *title = g_match_info_fetch(heading, 2);
    g_autoptr(GRegex) dropped = g_regex_new("<[^>]*>|&\\w+;|[^\\w -]", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(dropped, title, -1, 0, "", 0, NULL);
    g_autofree char *id = g_strdelimit(g_utf8_strdown(words, -1), " ", '-');
    g_string_append_printf(html, "<%s id=\"%s\">%s</%s>", level, id, title, level);
    return FALSE;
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
    g_autofree char *style_path = paths_data("grader/publish/handout/readme.css");
    g_autofree char *style = text_read(style_path, 1 << 20, error);
    if (style == NULL) {
        return NULL;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    md_html(markdown, (MD_SIZE)strlen(markdown), append, body, MD_DIALECT_GITHUB, 0);
    embed_pictures(body, assignment, markdown);
    g_autoptr(GRegex) heading = g_regex_new("<(h[1-6])>(.*)</\\1>", 0, 0, NULL);
    g_autofree char *named =
        g_regex_replace_eval(heading, body->str, -1, 0, 0, name_heading, NULL, NULL);
    g_autofree char *title = g_markup_escape_text(assignment->title, -1);
    return g_strdup_printf("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>%s</title>\n<style>\n%s</style>\n<main>\n%s</main>\n</html>\n",
                           title, style, named);
}
