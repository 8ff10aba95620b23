/* Gradescope's results.json. What is ours alone is under `extra_data`. */
#include "grader/report/report.h"

#include <json-glib/json-glib.h>

enum { RESULTS_VERSION = 1 };

static void set_points(JsonObject *object, const char *name, double points)
{
    if (points == round(points)) {
        json_object_set_int_member(object, name, (gint64)points);
    } else {
        json_object_set_double_member(object, name, points);
    }
}

static void set_output(JsonObject *object, const char *text)
{
    json_object_set_string_member(object, "output", text);
    json_object_set_string_member(object, "output_format", "text");
}

static JsonArray *add_array(JsonObject *object, const char *name)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(object, name, array);
    return array;
}

static JsonObject *add_extra_data(JsonObject *object)
{
    JsonObject *extra = json_object_new();
    json_object_set_object_member(object, "extra_data", extra);
    return extra;
}

static void add_findings(JsonObject *extra, const GPtrArray *findings)
{
    JsonArray *mistakes = add_array(extra, "mistakes");
    JsonArray *list = add_array(extra, "findings");
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        JsonObject *object = json_object_new();
        json_object_set_string_member(object, "aspect", aspect_name(finding->aspect));
        json_object_set_string_member(object, "kind", finding->kind);
        json_object_set_string_member(object, "title", finding->title);
        json_object_set_string_member(object, "text", finding->text);
        JsonArray *lines = add_array(object, "lines");
        for (guint j = 0; j < finding->lines->len; j++) {
            const SourceLine *place = finding->lines->pdata[j];
            JsonObject *line = json_object_new();
            json_object_set_string_member(line, "file", place->file);
            json_object_set_int_member(line, "line", place->line);
            json_array_add_object_element(lines, line);
        }
        json_array_add_object_element(list, object);
        if (finding->id != NULL && g_hash_table_add(ids, finding->id)) {
            json_array_add_string_element(mistakes, finding->id);
        }
    }
}

static JsonObject *make_test(const Grade *grade, const PartResult *result)
{
    JsonObject *test = json_object_new();
    g_autofree char *number = g_strdup_printf("%zu", result->index + 1);
    g_autofree char *output = grade_part_to_text(grade, result->index);
    json_object_set_string_member(test, "name", result->name);
    json_object_set_string_member(test, "number", number);
    set_points(test, "score", result->points);
    set_points(test, "max_score", result->max_points);
    json_object_set_string_member(test, "status", result->passed ? "passed" : "failed");
    set_output(test, output);
    json_array_add_string_element(add_array(test, "tags"), result->name);
    json_object_set_string_member(test, "visibility", visibility_names[grade->visibility]);

    JsonObject *extra = add_extra_data(test);
    add_findings(extra, result->findings);
    json_object_set_boolean_member(extra, "provisional", result->provisional);
    json_object_set_boolean_member(extra, "for_a_person", result->for_a_person);
    return test;
}

static char *finish(JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(root, TRUE);
    return g_strconcat(text, "\n", NULL);
}

char *grade_to_json(const Grade *grade)
{
    static const char *const extension_ids[] = {"colors", "predators", "other", "program"};
    g_autoptr(JsonObject) results = json_object_new();
    g_autofree char *output = grade_notes_to_text(grade);
    set_points(results, "score", grade->points);
    set_output(results, output);
    JsonArray *tests = add_array(results, "tests");
    for (size_t i = 0; i < grade->part_count; i++) {
        /* It cannot be a hidden test, or Gradescope would hide the total from the student. */
        if (result_is_shown(&grade->parts[i])) {
            json_array_add_object_element(tests, make_test(grade, &grade->parts[i]));
        }
    }

    JsonObject *extra = add_extra_data(results);
    json_object_set_int_member(extra, "version", RESULTS_VERSION);
    set_points(extra, "max_score", grade->max_points);
    json_object_set_string_member(extra, "code", code_status_name(grade->code));
    json_object_set_string_member(extra, "confinement", grade->confinement);
    JsonArray *extensions = add_array(extra, "extensions");
    for (unsigned i = 0; i < G_N_ELEMENTS(extension_ids); i++) {
        if ((grade->extensions & 1U << i) != 0) {
            json_array_add_string_element(extensions, extension_ids[i]);
        }
    }
    return finish(results);
}

char *grader_fault_to_json(const char *message)
{
    g_autoptr(JsonObject) results = json_object_new();
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *output =
        g_strdup_printf("The grader failed. This is not a grade, and not your fault: please tell "
                        "your instructor.\n%s",
                        valid);
    set_output(results, output);
    JsonObject *extra = add_extra_data(results);
    json_object_set_int_member(extra, "version", RESULTS_VERSION);
    json_object_set_boolean_member(extra, "grader_failed", TRUE);
    return finish(results);
}
