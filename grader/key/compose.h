/* Making up a sheet's probes from what surveys have found. */
#pragma once

#include "grader/key/key.h"
#include "grader/key/survey.h"

/* A survey's first flocker has the default settings, and the next few have others. */
enum { FLOCKER_COUNT = 18, CHARTED_FLOCKERS = 3 };

void compose_flockers(Flocker flockers[FLOCKER_COUNT], Set further, Random *random);

/* What a part's survey starts from: each flocker with nothing in sight. */
GPtrArray *compose_empties(const Flocker *flockers, size_t part);

/* What a second one starts from: each with a thing that the first found it to notice. */
GPtrArray *compose_company(const ForceSurvey *survey, Random *random);

/* Takes the list, and adds to the sheet those of its probes that are fit to grade. */
void compose_add(const Solution *solution, AnswerSheet *sheet, GPtrArray *probes, Set inputs);

/* `in_company` is that second survey, or NULL. */
GPtrArray *compose_from_survey(const ForceSurvey *survey, const ForceSurvey *in_company,
                               ProbeSource source, Random *random);

/* `surveys` has one for each force. */
GPtrArray *compose_for_deliberate(const Flocker *flockers, const ForceSurvey *surveys,
                                  ProbeSource source, Random *random);

/* Some of the sheet's probes again, with other values of the flocker's further senses. There are
 * none if the solution mentions none of those. */
GPtrArray *compose_own_senses(const Solution *solution, const AnswerSheet *sheet,
                              ProbeSource source, Random *random);
