/* What to say when something was handed in, and yet a file is missing. */
#pragma once

#include "grader/submission/gather.h"

/* Notes each file that was probably meant as a missing one, and sets `no_code`. Call it once the
 * code and the worlds have been chosen. `code` may be NULL. */
void absence_explain(const Gathering *gathering, Found *code, Submission *submission);
