/* The steps of making a key, in the order that key_make.c takes them. docs/authors/checker.md describes
 * each. */
#pragma once

#include "base/random.h"
#include "grader/key/key.h"
#include "grader/key/solution.h"

/* ---- survey.c: walking a thing about, to find what changes an answer ------------------------- */

/* What one flocker notices. In each probe the thing comes first, and then what `empty` sees. */
typedef struct {
    Probe *empty;       /* the situation without the thing */
    GPtrArray *inside;  /* things that change its answer */
    GPtrArray *outside; /* things that do not; most differ from one inside in a single input */
    GPtrArray *edges;   /* things just either side of where its answer starts, stops or jumps */
    Set counts;         /* numbers of things either side of a jump */
} ForceRegion;

typedef struct {
    ForceRegion *regions; /* one for each flocker */
    size_t count;
    bool found_any;
    size_t copies; /* of the thing in each probe: more than 1 if one alone changes nothing */
    Set inputs;    /* those of a thing that were seen to matter */
} ForceSurvey;

/* Takes the list, which has each region's `empty`. Where those see something, it looks for things
 * that cause no force alone, and yet change the answer. */
ForceSurvey survey_take(const Solution *solution, GPtrArray *empties, Random *random);
void survey_clear(ForceSurvey *survey);

/* A thing for a group: most often one that the flocker notices. */
Percept survey_draw(const ForceRegion *region, Random *random, double bystander_chance);

/* ---- compose.c: making up probes from what surveys have found -------------------------------- */

/* A survey's first flocker has the default settings, and the next few have others. */
enum { FLOCKER_COUNT = 18, CHARTED_FLOCKERS = 3 };

void compose_flockers(Flocker flockers[FLOCKER_COUNT], Set further, Random *random);

/* What a part's survey starts from: each flocker with nothing in sight. */
GPtrArray *compose_empties(const Flocker *flockers, size_t part);

/* What a second one starts from: each with a thing that the first found it to notice. */
GPtrArray *compose_company(const ForceSurvey *survey, Random *random);

/* Takes a probe of a flocker that has no other yet. For a force, one with nothing in sight goes
 * before it. */
void compose_alone(const Solution *solution, GPtrArray *probes, Probe *probe);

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

/* ---- sample.c: the solution's run of a part's sample world ----------------------------------- */

/* Records the run under each reading in the sheet, and returns some of its situations as probes,
 * with no answers yet. There are none if the part has no sample world. */
GPtrArray *sample_run(const Solution *solution, AnswerSheet *sheet);

/* What the first steered agent of that world lives through, as a list of one episode with no
 * answers yet. The list is empty if the part has no sample world. */
GPtrArray *sample_episodes(const Solution *solution);

/* ---- study.c: what a finished sheet says besides its answers --------------------------------- */

/* A force's dependence, rules and charts. */
void study_force(const Solution *solution, AnswerSheet *sheet);

/* How deliberate() makes its turn and its speed. */
void study_deliberate(const Solution *solution, AnswerSheet *sheet);

/* Adds a sentence for each reason why the solution's answers could not grade anyone. */
void study_soundness(const Solution *solution, const AnswerSheet *sheet, GPtrArray *faults);

/* Adds one for each switch that it ignores and each setting that it never uses. `solution` is that
 * of deliberate(). */
void study_settings(const Solution *solution, const AnswerKey *key, GPtrArray *faults);

/* ---- explore.c: making up episodes in which things come and go ------------------------------- */

/* The shortest episodes that each show the solution doing something new, and then a few long ones.
 * They have no answers yet. Their flockers and most of their things come from the key's probes of
 * this source. */
GPtrArray *explore(const Solution *solution, const AnswerKey *key, ProbeSource source,
                   Random *random);

/* ---- edges.c: limits on own senses, settings and counts of steps ----------------------------- */

/* Copies of some of the episodes, in pairs that stand just either side of a limit. */
GPtrArray *edges_in_episodes(const Solution *solution, const GPtrArray *episodes, Random *random);

/* Probes for compose_add, either side of each limit that lies in the flocker itself. They are made
 * from the sheet's probes of this source. */
GPtrArray *edges_in_flocker(const Solution *solution, const AnswerSheet *sheet, ProbeSource source,
                            Random *random);

/* ---- episodes_make.c: what a solution remembers, and leaves to chance ------------------------ */

/* Adds a finished sheet's episodes from one source, which for the public ones must come first.
 * A solution that neither remembers nor draws needs none, unless it has further actions. */
void episodes_make(const Solution *solution, AnswerKey *key, ProbeSource source, guint64 seed);

/* Whether a change to this input changes the solution's answers in a sheet's probes or episodes. */
bool sheet_heeds(const Solution *solution, const AnswerSheet *sheet, ProbeInput input);
