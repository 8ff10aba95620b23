/* Probing the code's own constants. No made-up probe would happen on a green of exactly 254. */
#pragma once

#include "grader/key/key.h"
#include "source/code.h"

/* A copy of a part's sheet whose things have the colours that the code looks for. NULL if it looks
 * for none, or if colours matter to the solution. It lasts no longer than the key. */
AnswerSheet *sheet_in_own_colors(const AnswerKey *key, size_t part, const Code *code);
void sheet_in_own_colors_free(AnswerSheet *sheet);
