/* A Gradescope grader that makes each student's rules from their e-mail address. */
#include "grader/publish/autograder/platform.h"

#include "base/error.h"
#include "grader/assignment/folder.h"
#include "grader/publish/handout/handout.h"

#include <json-glib/json-glib.h>

#define PHRASE_FILE "phrase.txt"

void own_rules_pack(FileSet *bundle, const char *term, const Rubric *rubric, const char *phrase)
{
    g_autoptr(FileSet) files = file_set_new();
    g_autoptr(FileSet) whole = handout_whole_assignment(rubric->assignment);
    g_autofree char *with_seed = rubric_to_text(rubric, true);
    file_set_add_all(files, TERM_ASSIGNMENT, whole);
    file_set_add_text(files, TERM_ASSIGNMENT "/" RUBRIC_FILE, with_seed);
    file_set_add_text(files, PHRASE_FILE, phrase);
    file_set_add_all(bundle, term, files);
}

bool own_rules_are_in(const char *term)
{
    g_autofree char *path = term != NULL ? g_build_filename(term, PHRASE_FILE, NULL) : NULL;
    return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Gradescope writes this file beside the submission's folder, out of the student's reach. */
static char *email_of(const char *submission, GError **error)
{
    g_autofree char *path = g_build_filename(submission, "..", "submission_metadata.json", NULL);
    g_autoptr(JsonParser) parser = json_parser_new();
    if (!json_parser_load_from_file(parser, path, error)) {
        return NULL;
    }
    g_autoptr(JsonNode) found =
        json_path_query("$.users[*].email", json_parser_get_root(parser), NULL);
    JsonArray *emails = json_node_get_array(found);
    if (json_array_get_length(emails) != 1 || json_array_get_string_element(emails, 0) == NULL) {
        fail(error,
             "each student has rules of their own, so the work must be one person's, with an "
             "e-mail address");
        return NULL;
    }
    return g_strdup(json_array_get_string_element(emails, 0));
}

const Assignment *own_rules_use(const char *term, const char *submission, GError **error)
{
    g_autofree char *folder = g_build_filename(term, TERM_ASSIGNMENT, NULL);
    g_autofree char *path = g_build_filename(term, PHRASE_FILE, NULL);
    g_autofree char *phrase = NULL;
    g_autofree char *email =
        g_file_get_contents(path, &phrase, NULL, error) ? email_of(submission, error) : NULL;
    Assignment *assignment = email != NULL ? assignment_select(folder, NULL, error) : NULL;
    return assignment != NULL && assignment_select_variant(assignment, phrase, email, error)
               ? assignment
               : NULL;
}
