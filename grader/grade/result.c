#include "grader/grade/result.h"

#include "grader/check/finding.h"

#define MOST_FOR_A_WRONG_ANSWER 0.85

void result_init(PartResult *result, size_t tag, double max_points)
{
    *result = (PartResult){
        .tag = tag,
        .max_points = max_points,
        .findings = g_ptr_array_new_with_free_func(finding_free),
        .remarks = g_ptr_array_new_with_free_func(g_free),
    };
}

void result_clear(PartResult *result)
{
    g_free(result->summary);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->remarks);
    g_free(result->fault);
    g_free(result->picture);
    g_free(result->caption);
    *result = (PartResult){0};
}

void result_award(PartResult *result, double share)
{
    double max = result->max_points;
    double steps_in_a_point = max >= 4 ? 2 : 100;
    double most = floor(max * MOST_FOR_A_WRONG_ANSWER * steps_in_a_point);
    double steps = MIN(round(max * share * steps_in_a_point), most);
    result->passed = share >= 1;
    result->points = result->passed ? max : steps / steps_in_a_point;
}

void result_summarize(PartResult *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(result->summary);
    result->summary = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void result_remark(PartResult *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(result->remarks, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *words_join(const GPtrArray *words, const char *last_joint)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < words->len; i++) {
        if (i > 0 && i + 1 == words->len) {
            g_string_append_printf(text, " %s ", last_joint);
        } else if (i > 0) {
            g_string_append(text, ", ");
        }
        g_string_append(text, words->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *forces_join(unsigned forces)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned force = 0; force < declared_in_use()->force_count; force++) {
        if (set_has(forces, force)) {
            g_ptr_array_add(names, (char *)declared_in_use()->forces[force].name);
        }
    }
    return words_join(names, "and");
}
