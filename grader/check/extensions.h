/* Finding out what a submission does beyond the assignment. */
#pragma once

#include "grader/check/prober.h"
#include "grader/key/key.h"
#include "grader/record/result.h"

/* Extension: what the flag with-extensions changes. `forces` are those that are safe to switch
 * on. `*stops` is set if the code crashes or hangs with the flag on. */
unsigned extensions_in_code(Prober *prober, const AnswerSheet *sheet, unsigned forces, bool *stops);
