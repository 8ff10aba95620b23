/* The pictures of a report, as elements for its page. */
#pragma once

#include "grader/check/prober.h"
#include "grader/grade/result.h"
#include "grader/judges/judges.h"
#include "grader/key/key.h"

/* The figures of its findings, and the student's free run over the sample run of `reading`. */
bool picture_code_tag(PartResult *result, const AnswerSheet *sheet, unsigned reading,
                      Prober *prober, GError **error);

void picture_verdict(PartResult *result, const Verdict *verdict);
