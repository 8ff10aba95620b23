/* Checking what a part remembers and what it leaves to chance, once its probes have been judged. */
#pragma once

#include "grader/check/check.h"

/* Puts the key's answer in place of each reply that may rightly differ from it by chance. */
void excuse_random_replies(Check *check);

/* Lowers the result's points, and adds findings. */
void check_episodes(Check *check);

/* Whether the code passes `only`, or if that is NULL all of the part's public episodes. It makes no
 * words, and stops at the first failure. It is for trying edits, which must not get deliberate()
 * excused by spoiling one of `right_forces`. */
bool episodes_pass(Prober *prober, const AnswerSheet *sheet, size_t part, const Episode *only,
                   Set right_forces);

/* ---- For the parts of that check ------------------------------------------------------------- */

typedef struct {
    Check *check;
    bool is_rough; /* its probes failed, so it is judged only by when it acts */
    bool only_public;
    bool tries_edit;
    Set guarded;      /* the forces that the edit must leave right */
    Episode *made_up; /* by check_endurance, or NULL */
    double seconds_left;
    const Episode *fatal; /* in which the code stopped; then nothing more is asked */
    size_t fatal_step;
    Response before_fatal; /* its last response, for its memory */
} EpisodeCheck;

/* How far from right a part's memory, or its chance, is. */
typedef enum {
    VERDICT_SOUND,
    VERDICT_SKEWED, /* it does only what the solution may do at each step, but with other odds */
    VERDICT_FAULTY,
    VERDICT_ABSENT,
} EpisodeVerdict;

/* False if the code stopped, in these takes or before. */
bool episodes_play(EpisodeCheck *judge, GArray *takes);

/* Whether it is among those to judge: by chance, or else exactly. */
bool episode_is_due(const EpisodeCheck *judge, const Episode *episode, bool by_chance);

/* Each adds a finding, if the check has a result. */
EpisodeVerdict check_memory(EpisodeCheck *judge);
EpisodeVerdict check_endurance(EpisodeCheck *judge);
EpisodeVerdict check_chance(EpisodeCheck *judge);

/* Adds a finding that this step of an episode shows, and takes `text`. `own` has the code's
 * responses, or is NULL for the step that it stopped in. Returns its example, or NULL if the
 * episode is hidden. */
Example *episode_find(const EpisodeCheck *judge, Aspect aspect, const char *kind, const char *title,
                      const Episode *episode, size_t step, const Response *own, char *text);

/* ---- Words, each of which is freed with g_free ----------------------------------------------- */

/* "a predator 60 px away and a light 120 px away", or "nothing in sight". `inputs` are those
 * that the part heeds. */
char *sight_words(const Probe *scene, Set inputs);

/* Adds rows that tell what has been in sight up to this step. `own` is as for episode_find. */
void story_add_rows(GPtrArray *rows, const Episode *episode, size_t step, const Response *own,
                    Set inputs);

/* The step at which the situation last changed in a way that can be put into words. */
size_t event_step(const Episode *episode, size_t step);

/* What that change was: "After the predator has gone". */
char *event_words(const Episode *episode, size_t step, Set inputs);

/* What code does in one channel, after "it" or "it should". */
typedef struct {
    const char *verb; /* "rest", which takes an s after "it" */
    char rest[80];    /* what follows, from its first space */
} Deed;

/* Without `in_detail`, a force only acts or does not, and a speed is none, some or full. */
Deed deed_of(const Response *response, size_t channel, const Flocker *self, bool in_detail);
bool deeds_equal(const Deed *a, const Deed *b);

/* "weight", "direction", "turn" or "amount of scent 0": see Measure. */
const char *channel_words(size_t channel);
