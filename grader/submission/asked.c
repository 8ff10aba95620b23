/* What the assignment asks for, and what it hands out. */
#include "grader/submission/steps.h"

#include "base/paths.h"
#include "grader/assignment/own_work.h"
#include "text/text.h"

#include <string.h>

char **asked_worlds(const Assignment *assignment)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < assignment->part_count; i++) {
        if (assignment->parts[i].kind == PART_WORLD) {
            g_strv_builder_add(names, assignment->parts[i].name);
        }
    }
    return g_strv_builder_end(names);
}

static const Part *find_world(const Assignment *assignment, const char *name)
{
    const Part *part = assignment_part(assignment, name);
    return part != NULL && part->kind == PART_WORLD ? part : NULL;
}

bool asked_takes_any_world(const Assignment *assignment, const char *world)
{
    const Part *part = find_world(assignment, world);
    return part != NULL && g_strcmp0(part->judge, "story") == 0;
}

char *asked_starter(const Assignment *assignment, const char *role)
{
    g_autofree char *stem = g_strndup(role, strcspn(role, "."));
    if (strcmp(role, "flocker.c") == 0 ||
        (strcmp(role + strlen(stem), ".xml") == 0 && find_world(assignment, stem) != NULL)) {
        return assignment_starter(assignment, role, NULL);
    }
    if (strcmp(role, "flocker.h") == 0 || strcmp(role, "compile_flags.txt") == 0) {
        g_autofree char *relative = g_build_filename("student", role, NULL);
        g_autofree char *path = paths_data(relative);
        return text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
    }
    return assignment_file(assignment, role) != NULL ? assignment_text(assignment, role, NULL)
                                                     : NULL;
}

/* A rubric and a variant leave parts out of the README, and fill in its table of points. */
static bool is_our_readme(Found *found, const char *role)
{
    const Assignment *assignment = found->assignment;
    const char *text = found_text(found);
    g_autofree char *source = assignment_text(assignment, "README.md", NULL);
    if (text == NULL || source == NULL) {
        return false;
    }
    if (strcmp(role, "README.html") == 0) {
        g_autofree char *title = g_markup_printf_escaped("<title>%s</title>", assignment->title);
        gsize size = 0;
        const char *page = g_bytes_get_data(found->bytes, &size);
        return size > 0 && g_strstr_len(page, (gssize)size, title) != NULL;
    }
    /* Only a student adds words, outside the table. */
    g_autoptr(GRegex) word = g_regex_new("^\\|.*(*SKIP)(*FAIL)|[A-Za-z][A-Za-z._]*[A-Za-z]",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *each = g_match_info_fetch(match, 0);
        if (strstr(source, each) == NULL) {
            return false;
        }
    }
    return strncmp(text, source, strcspn(source, "\n")) == 0;
}

bool asked_is_untouched(Found *found, const char *role)
{
    if (strcmp(role, "README.md") == 0 || strcmp(role, "README.html") == 0) {
        return is_our_readme(found, role);
    }
    GBytes *given = assignment_file(found->assignment, role);
    if (given != NULL && found->bytes != NULL && g_bytes_equal(given, found->bytes)) {
        return true;
    }
    g_autofree char *starter = asked_starter(found->assignment, role);
    const char *text = starter != NULL ? found_text(found) : NULL;
    if (text == NULL || strcmp(role, "flocker.c") != 0) {
        return text != NULL && own_work_is_same(text, starter);
    }
    /* A name at the top is no work. */
    g_autofree char *code = text_bare_code(text);
    g_autofree char *starter_code = text_bare_code(starter);
    return own_work_is_same(code, starter_code);
}

bool asked_has_work(Found *found, const char *role)
{
    const char *text = found_text(found);
    return text != NULL && !own_work_is_same(text, "") && !asked_is_untouched(found, role);
}
