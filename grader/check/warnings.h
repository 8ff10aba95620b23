/* Putting the compiler's warnings beside the findings that they may explain. */
#pragma once

#include "grader/key/key.h"
#include "grader/record/result.h"

/* Where deliberate() returns nothing, that one message replaces all that was found. */
void warnings_explain(Grade *grade, const AnswerKey *key, const Runner *code);
