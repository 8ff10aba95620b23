/* From findings to their causes: each gets its lines, is one finding, and is charged once. */
#pragma once

#include "grader/check/check.h"

/* `checks` has one for each force and then deliberate(), whose results are the grade's parts.
 * `omissions` are those of the second tries, or NULL. An error is only for a fault of ours. */
void causes_find(Grade *grade, Check *checks, const Runner *code, const GArray *omissions,
                 GError **error);
