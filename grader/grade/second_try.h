/* Finding, by experiment, which lines to leave out for a second try. Many students work out every
 * force and add those that are switched on. That is right, but one force's crash or loop would then
 * take the others' points with it. */
#pragma once

#include "grader/check/check.h"
#include "source/changed.h"

/* Adds an omission for each fault that belongs to some of the forces and not to all. `broken` has a
 * bit for each force that the code stopped in. False for a fault of ours. */
bool second_try_isolate(ChangedCode *changed, const AnswerSheet *sheets, unsigned broken,
                        GError **error);

/* Adds omissions for long loops, if there are any and the answers are the same without them. The
 * copy must be counting loops, and is left not doing so. */
bool second_try_hasten(ChangedCode *changed, Runner *original, const GPtrArray *probes,
                       GError **error);
