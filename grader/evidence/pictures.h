/* The pictures of a report, which go into the record as SVG. */
#pragma once

#include "grader/check/prober.h"
#include "grader/judges/judges.h"
#include "grader/key/key.h"
#include "grader/record/result.h"

/* The figures of its findings, and the student's free run over the sample run of `reading`. */
bool picture_code_part(const Assignment *assignment, PartResult *result, const AnswerSheet *sheet,
                       unsigned reading, Prober *prober, GError **error);

void picture_verdict(PartResult *result, const Verdict *verdict);
