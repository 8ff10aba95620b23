/* The steps of making a key, in the order that key_make.c takes them. docs/authors/checker.md
 * describes each. */
#pragma once

#include "base/random.h"
#include "grader/key/key.h"
#include "grader/key/solution.h"

/* Adds to one sheet the probes, or the episodes, of one source. */
typedef struct {
    Solution solution;
    AnswerSheet *sheet;
    ProbeSource source;
    Random random;
} Drafter;

/* ---- invent.c: drawing flockers and things at random ----------------------------------------- */

static inline bool invent_chance(Random *random, double probability)
{
    return random_unit(random) < probability;
}

/* One of the probes; NULL if there are none. */
static inline const Probe *invent_pick(const GPtrArray *probes, Random *random)
{
    return probes->len > 0 ? probes->pdata[random_below(random, probes->len)] : NULL;
}

/* With every force switched off. It has the default settings, and a flocker's usual body, unless
 * it is told otherwise. */
Flocker invent_flocker(Random *random, bool other_settings, bool other_body);

/* A value for one input of a thing that `self` sees. */
double invent_value(Random *random, const Flocker *self, ProbeInput input);

Percept invent_thing(Random *random, const Flocker *self);

/* One that is nearly the same, so that two of them make no tie. */
Percept invent_similar(Random *random, const Percept *thing);

/* Sets an input to a value that reads well, and that a key can store. */
void invent_set(Percept *thing, ProbeInput input, double value);

/* A value for any input but a colour of the flocker's own. */
double invent_input(Random *random, const Flocker *self, ProbeInput input);

/* Each draws those of the senses in `further` (see Solution) that a thing has, or a flocker. */
void invent_further(Random *random, Set further, Percept *thing);
void invent_further_own(Random *random, Set further, Flocker *self);

/* ---- survey.c: walking a thing about, to find what changes an answer ------------------------- */

/* A survey's first flocker has the default settings, and the next few have others. */
enum { FLOCKER_COUNT = 18, CHARTED_FLOCKERS = 3 };

/* What one flocker notices. In each probe the thing comes first, and then what `empty` sees. */
typedef struct {
    Probe *empty;       /* the situation without the thing */
    GPtrArray *inside;  /* things that change its answer */
    GPtrArray *outside; /* things that do not; most differ from one inside in a single input */
    GPtrArray *edges;   /* things just either side of where its answer starts, stops or jumps */
    Set counts;         /* numbers of things either side of a jump */
} ForceRegion;

typedef struct {
    ForceRegion regions[FLOCKER_COUNT];
    bool found_any;
    size_t copies; /* of the thing in each probe: more than 1 if one alone changes nothing */
    Set inputs;    /* those of a thing that were seen to matter */
} ForceSurvey;

/* Takes the list, which has each region's `empty`. Where those see something, it looks for things
 * that cause no force alone, and yet change the answer. */
ForceSurvey survey_take(const Solution *solution, GPtrArray *empties, Random *random);
void survey_clear(ForceSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ForceSurvey, survey_clear)

/* A thing for a group: most often one that the flocker notices. */
Percept survey_draw(const ForceRegion *region, Random *random, double bystander_chance);

/* ---- compose.c: making up probes, and adding those that are fit to grade to the sheet ---------
 */

/* Returns the survey that they came from. */
ForceSurvey compose_for_force(Drafter *drafter, const Flocker *flockers);

/* `surveys` has one for each force. */
void compose_for_deliberate(Drafter *drafter, const Flocker *flockers, const ForceSurvey *surveys);

/* For what the part makes of the flocker itself. They are made from the sheet's other probes. */
void compose_for_own_senses(Drafter *drafter);

/* Takes a list of probes that each have a flocker of their own. */
void compose_each_alone(const Drafter *drafter, GPtrArray *probes);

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
 * They have no answers yet. Their flockers and most of their things come from the key's probes. */
GPtrArray *explore(Drafter *drafter, const AnswerKey *key);

/* ---- edges.c: limits on own senses, settings and counts of steps ----------------------------- */

/* Copies of some of the episodes, in pairs that stand just either side of a limit. */
GPtrArray *edges_in_episodes(const Solution *solution, const GPtrArray *episodes, Random *random);

/* Copies of some of the sheet's probes, either side of each limit in the flocker itself. */
GPtrArray *edges_in_flocker(Drafter *drafter);

/* ---- episodes_make.c: what a solution remembers, and leaves to chance ------------------------ */

/* Adds a finished sheet's episodes from one source, which for the public ones must come first.
 * A solution that neither remembers nor draws needs none, unless it has further actions. */
void episodes_make(const Solution *solution, AnswerKey *key, ProbeSource source, guint64 seed);

/* Whether a change to this input changes the solution's answers in a sheet's probes or episodes. */
bool sheet_heeds(const Solution *solution, const AnswerSheet *sheet, ProbeInput input);
