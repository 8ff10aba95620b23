/* What is wrong with an assignment, for its author: `grade --self-check`, and before a release. */
#pragma once

#include "grader/grade/grade.h"

/* Its solution, with the example of each world to hand in. */
Submission *review_open_solution(const Assignment *assignment, GError **error);

/* Its grade. A new force may spoil an inherited example, which still counts if it passes with that
 * force switched off. */
Grade *review_grade_solution(Grader *grader, const Submission *solution,
                             const GradeOptions *options, GError **error);

/* Fails with a line for each fault, which says where it is. `solution` is the grade of the above.
 */
bool review_assignment(Grader *grader, const Rubric *rubric, const Grade *solution, GError **error);

/* Changes each number and comparison of the solution in turn. Gives a line for each change that no
 * public probe or episode notices, or one for a function in which none is noticed; NULL if all are
 * noticed. Free with g_free. */
char *blind_spots_find(const Grader *grader);
