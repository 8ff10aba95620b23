/* The solution's run of a part's sample world. */
#pragma once

#include "grader/key/key.h"
#include "grader/key/solution.h"

/* Records the run under each reading in the sheet, and returns some of its situations as probes,
 * with no answers yet. There are none if the part has no sample world. */
GPtrArray *sample_run(const Solution *solution, AnswerSheet *sheet);

/* What the first steered agent of that world lives through, as a list of one episode with no
 * answers yet. The list is empty if the part has no sample world. */
GPtrArray *sample_episodes(const Solution *solution);
