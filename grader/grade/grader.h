/* The two halves of grading, for grade.c. */
#pragma once

#include "grader/grade/work.h"
#include "grader/record/result.h"

/* Fills in the forces and deliberate(), and what else the Grade says about the code. If the code
 * was slow, `*quicker` may get a runner that gives the same answers sooner. */
bool grade_code(const Grader *grader, const Work *work, const GradeOptions *options, Grade *grade,
                Runner **quicker, GError **error);

/* Fills in the trials and the worlds. It comes after grade_code. */
bool grade_worlds(const Work *work, const GradeOptions *options, Grade *grade, GError **error);
