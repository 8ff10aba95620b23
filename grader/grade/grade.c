#include "grader/grade/grader.h"

#include "base/number.h"
#include "grader/evidence/example.h"

static Grade *start_grade(const Rubric *rubric, const Work *work)
{
    Grade *grade = grade_new(rubric->assignment);
    grade->max_points = rubric_total(rubric);
    grade->visibility = rubric->visibility;
    grade->confinement = g_strdup(work->confinement);
    for (size_t i = 0; work->notes != NULL && i < work->notes->len; i++) {
        g_ptr_array_add(grade->notes, g_strdup(work->notes->pdata[i]));
    }
    grade->part_count = rubric->assignment->part_count;
    for (size_t i = 0; i < grade->part_count; i++) {
        result_init(&grade->parts[i], rubric->assignment, i, rubric->points[i]);
    }
    return grade;
}

/* The grader still says what it saw, but the points are not its to give. */
static void leave_to_person(Grade *grade, PartResult *result)
{
    result->left_to_person = result->max_points;
    result->for_a_person = true;
    result->points = result->max_points = 0;
    grade->max_points = round((grade->max_points - result->left_to_person) * 100) / 100;
    result_remark(result, "A person gives the %s points for this part; the grader leaves them out.",
                  number_text(result->left_to_person).text);
    result_promise(result);
}

Grade *grade_work(const Grader *grader, const Work *work, const GradeOptions *options,
                  GError **error)
{
    GradeOptions chosen = options != NULL ? *options : (GradeOptions){0};
    chosen.show_hidden |= grader->rubric->show_hidden;
    g_autoptr(Grade) grade = start_grade(grader->rubric, work);
    g_autoptr(Runner) quicker = NULL;
    if (!grade_code(grader, work, &chosen, grade, &quicker, error)) {
        return NULL;
    }
    Work for_worlds = *work;
    for_worlds.code = quicker != NULL ? quicker : work->code;
    if (!grade_worlds(&for_worlds, &chosen, grade, error)) {
        return NULL;
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        if (grader->rubric->by_hand[i] && grader->rubric->points[i] > 0 && !chosen.self_check) {
            leave_to_person(grade, &grade->parts[i]);
        }
        example_record(&grade->parts[i]);
        grade->points += grade->parts[i].points;
    }
    grade->points = round(grade->points * 100) / 100;
    return g_steal_pointer(&grade);
}
