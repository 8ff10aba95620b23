#include "grader/record/result.h"

#define MOST_FOR_A_WRONG_ANSWER 0.85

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

void result_promise(PartResult *result)
{
    g_ptr_array_add(result->promises, g_strdup(result->remarks->pdata[result->remarks->len - 1]));
}

void result_mark(PartResult *result, double points, const char *summary)
{
    result->max_points += result->left_to_person;
    result->left_to_person = 0;
    result->points = points;
    result->passed = points >= result->max_points;
    result->for_a_person = false;
    result->is_marked = true;
    result_summarize(result, "%s", summary);
    for (guint i = result->remarks->len; i-- > 0;) {
        if (g_ptr_array_find_with_equal_func(result->promises, result->remarks->pdata[i],
                                             g_str_equal, NULL)) {
            g_ptr_array_remove_index(result->remarks, i);
        }
    }
}

const char *grade_fault(const Grade *grade)
{
    for (size_t i = 0; i < grade->part_count; i++) {
        if (grade->parts[i].fault != NULL) {
            return grade->parts[i].fault;
        }
    }
    return NULL;
}

char *extensions_describe(unsigned extensions)
{
    static const char *const names[] = {"colours", "predators", "other behaviour",
                                        "a program of its own"};
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        if ((extensions & 1U << i) != 0) {
            g_ptr_array_add(found, (char *)names[i]);
        }
    }
    return found->len > 0 ? words_join(found, "and") : NULL;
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
        if ((forces & 1U << force) != 0) {
            g_ptr_array_add(names, (char *)declared_in_use()->forces[force].name);
        }
    }
    return words_join(names, "and");
}
