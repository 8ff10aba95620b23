#include "grader/course/pages/html.h"

#include "base/paths.h"
#include "grader/course/store/folder.h"

void html_put(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, text);
}

void html_put_name(GString *html, const Student *student, const char *up)
{
    html_put(html, "<a href=\"%sfeedback/%s.html\"><bdi>%s</bdi></a>", up, student->slug,
             *student->name != '\0' ? student->name : student->id);
}

void html_put_groups(GString *html, const Student *student)
{
    const char *kinds[] = {"section", "team", "marker"};
    const char *names[] = {student->section, student->team, student->marker};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (names[i] != NULL) {
            html_put(html, " <span class=tag title=%s>%s</span>", kinds[i], names[i]);
        }
    }
}

void html_put_other_files(GString *html, const Student *student, const char *up)
{
    const Result *result = student->result;
    for (size_t i = 0; result != NULL && result->others[i] != NULL; i++) {
        const char *name = result->others[i];
        /* A browser would run the scripts in a page, an SVG or an XML file, so their link leads to
         * the folder. */
        bool is_inert = g_regex_match_simple("\\.(pdf|png|jpe?g|gif|mp4|docx|odt|txt|md|c|h|py)$",
                                             name, G_REGEX_CASELESS, 0);
        html_put(html, " <a class=tag href=\"%s" FOLDER_SOURCES "/%s/%s\">%s</a>", up,
                 student->slug, is_inert ? name : "", result_other_name(name));
    }
}

bool html_put_asset(GString *html, const char *element, const char *name, GError **error)
{
    g_autofree char *relative = g_strconcat("grader/course/pages/", name, NULL);
    return html_put_shipped(html, element, relative, error);
}

bool html_put_shipped(GString *html, const char *element, const char *relative, GError **error)
{
    g_autofree char *path = paths_data(relative);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) {
        return false;
    }
    g_string_append_printf(html, "<%s>\n%s</%s>\n", element, text, element);
    return true;
}

bool html_put_head(GString *html, const char *title, GError **error)
{
    html_put(html,
             "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
             "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s: %s</title>\n",
             assignment_in_use()->title, title);
    return html_put_asset(html, "style", "index.css", error);
}
