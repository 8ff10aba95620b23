/* All that the checker knows of right answers. It is found by experiment on an assignment's
 * solution, and holds no formula, so it can be handed out. The assignment must outlive it, and have
 * been declared to the engine. */
#pragma once

#include "grader/key/chart.h"
#include "grader/key/dependence.h"
#include "grader/key/episode.h"
#include "grader/key/rule.h"
#include "runner/runner.h"

/* An agent in one state of a sample run. */
typedef struct {
    float step, id, x, y;
} RunPoint;

typedef struct {
    guint32 probe; /* the index of the public probe whose thing was moved about */
    ForceChart readings[MAX_READINGS];
} StoredChart;

/* The probes of one part: a force, or deliberate(). */
typedef struct {
    GPtrArray *probes; /* Probe: those of the sample run and the public ones, then the hidden */
    size_t public_count;
    GArray *runs[MAX_READINGS]; /* RunPoint: of its sample world; empty if it has none */

    Set inputs; /* those that are worth showing beside an answer under any reading */

    /* For a solution that remembers, draws, or does more than turn and move. */
    GPtrArray *episodes;
    bool remembers;  /* this part's answers depend on earlier steps */
    bool draws_soon; /* chance shows by the second step, and code may rightly be one step out */
    bool draws_late; /* ...but never at the first, so the solution's tries start at the second */
    Set judged;      /* the channels that it ever sets */
    Set random;      /* those that vary by chance; for deliberate(), the forces' among them */

    /* For a force. */
    Dependence dependence[MAX_READINGS];
    Rules rules[MAX_READINGS];
    GArray *charts; /* StoredChart */

    /* For deliberate(). If `inertia` or `speed_share` is NaN, it is judged by `responses`. */
    double inertia;     /* it turns along this plus the forces; NaN if it does not */
    double speed_share; /* it asks for this share of max_speed; NaN if it does not */
    Set independent;    /* the forces that are the same whichever others are on */
    GArray *responses;  /* Response: MAX_READINGS for each probe; empty if none are needed */
} AnswerSheet;

typedef struct {
    const Assignment *assignment;
    AnswerSheet sheets[MAX_FORCES + 1];
    size_t count;
    bool is_extended; /* it may have episodes or further senses, so needs version 2 of the format */
    bool has_hidden;
    guint64 seed; /* of the hidden probes */
} AnswerKey;

/* The bytes of a key, with hidden probes unless `seed` is NULL. The same assignment and seed give
 * the same bytes. A solution that could not grade anyone is an error. */
GBytes *answer_key_make(const Assignment *assignment, RunnerMaker *maker, const guint64 *seed,
                        GError **error);

/* Sentences for the author about the switches and settings that the solution ignores, each starting
 * "file:line: "; none if all is well. NULL if the solution does not compile or run. */
GPtrArray *answer_key_faults(const AnswerKey *key, RunnerMaker *maker, GError **error);

AnswerKey *answer_key_unpack(const Assignment *assignment, GBytes *bytes, GError **error);
GBytes *answer_key_pack(AnswerKey *key, bool with_hidden);

void answer_key_free(AnswerKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerKey, answer_key_free)

/* ---- For making one -------------------------------------------------------------------------- */

AnswerKey *answer_key_new(const Assignment *assignment);

/* Puts a force's probes in the order of asking, numbers them, and counts what acts in each. */
void sheet_arrange(AnswerSheet *sheet, bool is_force);
