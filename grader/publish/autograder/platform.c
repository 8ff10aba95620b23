#include "grader/publish/autograder/platform.h"

#include "base/error.h"
#include "base/number.h"
#include "text/text.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* Ten such texts stay under PrairieLearn's megabyte, even if every byte needs an escape. */
enum { MOST_OUTPUT = 16000 };

#define NOT_A_GRADE                                                                                \
    "The grader failed. This is not a grade, and not your fault: please tell your instructor."

static char *cut(const char *text)
{
    return text_clean(text, strlen(text), MOST_OUTPUT);
}

static void set_text(JsonObject *object, const char *name, const char *text)
{
    g_autofree char *short_text = cut(text);
    json_object_set_string_member(object, name, short_text);
}

static char *to_text(JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(root, TRUE);
    return g_strconcat(text, "\n", NULL);
}

char *platform_unreadable(const Platform *platform, const Assignment *assignment,
                          const char *message)
{
    g_autofree char *cause = cut(message);
    g_autofree char *words =
        g_strconcat("Nothing could be graded: ", cause,
                    "\nPack your files with `flockwork handin`, and hand them in again.", NULL);
    return platform->unreadable(assignment, words);
}

/* Gradescope writes this file beside the submission's folder, out of the student's reach. */
char *gradescope_email(const char *submission, GError **error)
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

static char *gradescope_unreadable(G_GNUC_UNUSED const Assignment *assignment, const char *words)
{
    g_autoptr(JsonObject) results = json_object_new();
    json_object_set_int_member(results, "score", 0);
    set_text(results, "output", words);
    set_text(results, "output_format", "text");
    json_object_set_array_member(results, "tests", json_array_new());
    return to_text(results);
}

/* Autolab shows all that is printed, and reads the last line. A NULL grade is all zeros. */
static char *autolab_scores(const Assignment *assignment, const char *report, const Grade *grade)
{
    GString *text = g_string_new(report);
    g_string_append(text, "\n{\"scores\": {");
    for (size_t part = 0; part < assignment->part_count; part++) {
        g_string_append_printf(text, "%s\"%s\": %s", part > 0 ? ", " : "",
                               assignment->parts[part].name,
                               number_text(grade != NULL ? grade->parts[part].points : 0).text);
    }
    return g_string_free(g_string_append(text, "}}\n"), FALSE);
}

static char *autolab_graded(const Grade *grade)
{
    g_autofree char *report = grade_to_text(grade, false);
    return autolab_scores(grade->assignment, report, grade);
}

static char *autolab_unreadable(const Assignment *assignment, const char *words)
{
    return autolab_scores(assignment, words, NULL);
}

/* Our words come last, so that no message can stand where the scores would. */
static char *autolab_failed(const char *message)
{
    g_autofree char *cause = cut(message);
    return g_strconcat(cause, "\n" NOT_A_GRADE " Autolab shows 0 for it until they regrade it.\n",
                       NULL);
}

static char *prairielearn_graded(const Grade *grade)
{
    g_autoptr(JsonObject) results = json_object_new();
    g_autofree char *notes = grade_notes_to_text(grade);
    json_object_set_boolean_member(results, "gradable", TRUE);
    json_object_set_double_member(results, "score",
                                  grade->max_points > 0 ? grade->points / grade->max_points : 0);
    set_text(results, "output", notes);
    JsonArray *tests = json_array_new();
    json_object_set_array_member(results, "tests", tests);
    for (size_t part = 0; part < grade->assignment->part_count; part++) {
        if (!result_is_shown(&grade->parts[part])) {
            continue;
        }
        JsonObject *test = json_object_new();
        g_autofree char *output = grade_part_to_text(grade, part);
        set_text(test, "name", grade->assignment->parts[part].name);
        json_object_set_double_member(test, "points", grade->parts[part].points);
        json_object_set_double_member(test, "max_points", grade->parts[part].max_points);
        set_text(test, "output", output);
        json_array_add_object_element(tests, test);
    }
    return to_text(results);
}

/* This uses up none of the student's attempts. */
static char *prairielearn_ungradable(G_GNUC_UNUSED const Assignment *assignment, const char *words)
{
    g_autoptr(JsonObject) results = json_object_new();
    JsonArray *errors = json_array_new();
    json_array_add_string_element(errors, words);
    json_object_set_boolean_member(results, "gradable", FALSE);
    json_object_set_array_member(results, "format_errors", errors);
    return to_text(results);
}

static char *prairielearn_failed(const char *message)
{
    g_autofree char *cause = cut(message);
    g_autofree char *words = g_strconcat(NOT_A_GRADE "\n", cause, NULL);
    return prairielearn_ungradable(NULL, words);
}

const Platform *platform_find(const char *name)
{
    static const Platform platforms[] = {
        {"gradescope", grade_to_json, gradescope_unreadable, grader_fault_to_json},
        {"autolab", autolab_graded, autolab_unreadable, autolab_failed},
        {"prairielearn", prairielearn_graded, prairielearn_ungradable, prairielearn_failed},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++) {
        if (g_ascii_strcasecmp(name, platforms[i].name) == 0) {
            return &platforms[i];
        }
    }
    return NULL;
}
