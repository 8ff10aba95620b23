/* `flockwork spar`, with the compiler in the page. */
#pragma once

#include "grader/assignment/assignment.h"
#include "web/engine/checker/maker.h"

/* Plays the student's files against one staff flock, and answers with a Sparring: see
 * shared/protocol.ts. */
void spar_send(const Assignment *assignment, OwnFiles *files, int staff);
