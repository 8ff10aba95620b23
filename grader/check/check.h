/* Checking one force, or deliberate(), against its sheet of probes. */
#pragma once

#include "grader/check/finding.h"
#include "grader/check/prober.h"
#include "grader/key/key.h"
#include "source/code.h"

/* The most that junk earns. */
#define JUNK_SHARE 0.25

/* What the check makes of one reply. */
typedef struct {
    bool wrong;
    Set faults;       /* the aspects that it shows to be faulty */
    double plainness; /* how easily that is seen, from 0 to 1 */
    bool is_compared; /* a group in which `combining` can be judged */
    bool from_own;    /* what is expected of a group is made from the student's own answers */
} Judgement;

typedef struct {
    /* The caller sets these. */
    const AnswerSheet *sheet;
    const Rubric *rubric;
    Prober *prober;
    bool show_hidden;
    PartResult *result;
    /* For deliberate(): the forces that passed, that stop the code, and that are silent. */
    Set right_forces, broken_forces, silent_forces;

    size_t part;
    const GPtrArray *probes;
    Reply *replies;
    Judgement *judgements;
    ProbeFault fault;
    unsigned reading;       /* the accepted one that fits the replies best */
    bool is_silent;         /* a force that is always zero with only its own switch on */
    bool has_acted;         /* some reply has set the force, or an action other than the speed */
    bool is_junk;           /* it does not depend on what it must */
    bool has_three_aspects; /* or fewer, as there is no weight to grade or nothing to combine */
    bool mixes_readings;
    bool lapses_seldom;   /* its memory fails in some episodes, but in few */
    Set disturbed_forces; /* those that other forces change, for deliberate() */
    bool is_unexplained;  /* some finding can say only that it is wrong */
} Check;

/* Fills in the result of a force or of deliberate(). A fault of ours is left in the prober. */
void check_part(Check *check);

/* A copy of a part's sheet whose things have the colours that the code looks for. NULL if it looks
 * for none, or if colours matter to the solution. It lasts no longer than the key. */
AnswerSheet *sheet_in_own_colors(const AnswerKey *key, size_t part, const Code *code);
void sheet_in_own_colors_free(AnswerSheet *sheet);

/* Extension: what the flag with-extensions changes. `forces` are those that are safe to switch
 * on. `*stops` is set if the code crashes or hangs with the flag on. */
unsigned extensions_in_code(Prober *prober, const AnswerSheet *sheet, unsigned forces, bool *stops);

/* ---- For the steps of a check ---------------------------------------------------------------- */

void check_force(Check *check);
void check_deliberate(Check *check);

#define ATAN_ADVICE "atan() cannot tell ahead from behind, but force_angle() can."

/* Asks the probes, which must outlive the check. */
void check_begin(Check *check, const GPtrArray *probes);

/* Once the judgements and findings are made: the points, the summary and the fault. */
void check_finish(Check *check, double share);

static inline const Probe *check_probe(const Check *check, size_t index)
{
    return check->probes->pdata[index];
}

/* Nothing that is said may rest on a probe that is secret. */
static inline bool check_may_show(const Check *check, const Probe *probe)
{
    return probe->source != SOURCE_HIDDEN || check->show_hidden;
}

/* The answered probes that show any of these aspects to be faulty, the best example first. */
GPtrArray *check_failures(const Check *check, Set aspects);

/* Adds a finding, and returns its example: the probe and any reply to it, or NULL if not shown. */
Example *check_find(Check *check, Aspect aspect, const char *kind, const char *title,
                    const Probe *probe, char *text);

/* If the code asked for a setting that there is not, says so and returns true. */
bool check_unknown_setting(Check *check);
