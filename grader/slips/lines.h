/* Giving findings their lines. What would mend a line is never told. */
#pragma once

#include "grader/slips/search.h"

/* Quotes the node's line, unless the finding has that or enough. */
void finding_add_place(Finding *finding, const Node *node);

/* Gives each of the part's findings its lines. Where the slips account for all that is wrong, each
 * keeps just one finding. */
void lines_name(const Code *code, const Check *check, const Mending *mending);

/* Puts each of the compiler's warnings beside the finding whose lines it is near. */
void lines_add_warnings(Grade *grade);
