/* Decides whether a run does what the assignment asks, and shows why. */
#pragma once

#include "draw/pen.h"
#include "grader/assignment/assignment.h"
#include "grader/assignment/judge_names.h"
#include "runner/runner.h"

/* The world to hand in that a file's name stands for, as "a/Split.xml" or "stuck (1).xml" do; or
 * NULL. */
const Part *part_of_file(const Assignment *assignment, const char *path);

/* For the student's code: in one call, and in all the runs of one part or one series. */
#define CALL_SECONDS 0.5
#define PART_SECONDS 2.0

typedef enum {
    TRUST_REFERENCE, /* ours: if it fails, the grader is at fault */
    TRUST_RIGHT,     /* the student's, with every force right */
    TRUST_UNPROVEN,  /* the student's, wrong or not checked: see judge_world */
} MindTrust;

/* A brain to run the world with. Its mind is given several worlds, each from its start. */
typedef struct {
    const char *name; /* as --brain takes it: "reference", "flocker.c" */
    Mind *mind;
    MindTrust trust;
    Runner *runner; /* whose mind it is; may be NULL */
} NamedMind;

typedef struct {
    const NamedMind *minds; /* tried in order until one shows the behaviour; there may be none */
    size_t count;
    bool self_check; /* it is the author's work: a copy may pass, and hidden runs are reported */
    const Assignment *assignment;

    /* Only a goal needs these. */
    const Part *part;
    const char *text; /* of the world that was handed in */
    Runner *measures; /* from measures_compile */
} JudgeOptions;

/* For each judge, each of the failures is nearer to a pass than the one before. */
typedef enum {
    VERDICT_RECORDING,
    VERDICT_COPY,
    VERDICT_NO_FLOCK,
    VERDICT_CANNOT_MOVE,
    VERDICT_NO_ROCK,
    VERDICT_NO_LIGHT,
    VERDICT_FOLLOW_OFF,
    VERDICT_NO_BRAIN, /* there was none to run it with, or the only one failed */
    VERDICT_NEVER_PARTS,
    VERDICT_NOT_ONE_GROUP,
    VERDICT_NEVER_REJOINS,
    VERDICT_LIGHT_EATEN,
    VERDICT_NOT_THE_ROCKS,
    VERDICT_CANNOT_STEER,
    VERDICT_HUNTED,
    VERDICT_TOO_LARGE,
    VERDICT_SHORT_OF_GOAL, /* may earn part of the points */
    VERDICT_WALLED_IN,     /* earns part of the points */
    VERDICT_SHOWN,         /* earns them all */
} VerdictKind;

typedef struct Evidence Evidence;

typedef struct {
    VerdictKind kind;
    double credit;     /* the share of the points, from 0 to 1 */
    char *summary;     /* of a goal that was run: what was measured, beside the goal */
    char *reason;      /* plain sentences on one line: what happened, and what to try */
    bool provisional;  /* it rests on an unproven brain or on none; `reason` says so too */
    bool needs_person; /* someone should watch it: any story that passes, and what we cannot tell */
    bool only_loaded;  /* a story that passes although no brain ran it */
    char *brain; /* the name of the mind in the run that is described; NULL if none was needed */
    int step;    /* where it happened in that run, or -1 */
    Evidence *evidence; /* NULL if the world was not run. It does not point into the world. */
} Verdict;

/* Give it the world as the file has it, with no overrides. An unproven mind is used only if
 * there is no other, or for a story with extensions. The cost is bounded by counting work,
 * never by a clock. Returns NULL only for a fault of ours: an error of a reference, or one that is
 * not ERROR_BRAIN (which is also how a mind can cancel). Any thread may call it. */
Verdict *judge_world(WorldJudge judge, const World *world, const JudgeOptions *options,
                     GError **error);

/* Runs the last mind in the part's trial. NULL as for judge_world, or if a world is at fault. */
Verdict *judge_trial(const JudgeOptions *options, GError **error);

/* The author's own measures. NULL, and no error, if no part has one. The maker must have none of a
 * student's files. */
Runner *measures_compile(const Assignment *assignment, RunnerMaker *maker, GError **error);

Verdict *verdict_new(VerdictKind kind, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a sentence to the reason. */
void verdict_add(Verdict *verdict, const char *format, ...) G_GNUC_PRINTF(2, 3);

void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* Draws the paths, and the world at the verdict's step, in a box at the origin. */
void evidence_draw(const Evidence *evidence, Pen *pen, double width, double height);

/* The same as an <svg> element in the world's shape, whose longer side is `size`. Free with g_free.
 */
char *evidence_svg(const Evidence *evidence, int size);
