/* Decides whether a student's world does what its name says, and shows why. */
#pragma once

#include "sim/sim.h"

#include <cairo.h>

typedef enum { TASK_SPLIT, TASK_STUCK, TASK_STORY, TASK_COUNT } Task;

/* "split", "stuck" or "story". */
const char *task_name(Task task);

/* The task that a file's name asks for, as in "a/Split.xml" or "stuck (1).xml". */
bool task_of_file(const char *path, Task *task);

typedef enum {
    STANDING_REFERENCE, /* ours: if it fails, the grader is at fault */
    STANDING_RIGHT,     /* the student's, with all five forces right */
    STANDING_UNPROVEN,  /* the student's, wrong or not checked: used only if there is no other */
} Standing;

/* A brain to run the world with. Its mind is given several worlds, each from its start. */
typedef struct {
    const char *name; /* as --brain takes it: "reference", "flocker.c" */
    Mind *mind;
    Standing standing;
} Witness;

typedef struct {
    const Witness *witnesses; /* tried in order until one shows the behaviour; there may be none */
    size_t count;
    bool allow_copies; /* for `grade --self-check` */
} Panel;

/* Within a task, each of the failures is nearer to a pass than the one before. */
typedef enum {
    FINDING_RECORDING,
    FINDING_COPY,
    FINDING_NO_FLOCK,
    FINDING_CANNOT_MOVE,
    FINDING_NO_ROCK,
    FINDING_NO_LIGHT,
    FINDING_FOLLOW_OFF,
    FINDING_NO_BRAIN, /* there was none to run it with, or the only one failed */
    FINDING_NEVER_PARTS,
    FINDING_NOT_ONE_GROUP,
    FINDING_NEVER_REJOINS,
    FINDING_LIGHT_EATEN,
    FINDING_NOT_THE_ROCKS,
    FINDING_HUNTED,
    FINDING_TOO_LARGE,
    FINDING_WALLED_IN, /* earns part of the points */
    FINDING_SHOWN,     /* earns them all */
} Finding;

typedef struct Evidence Evidence;

typedef struct {
    Finding finding;
    double credit;     /* the share of the task's points, from 0 to 1 */
    char *reason;      /* plain sentences on one line: what happened, and what to try */
    bool provisional;  /* it rests on an unproven brain or on none; `reason` says so too */
    bool needs_person; /* someone should watch it: any story that passes, and what we cannot tell */
    bool only_loaded;  /* a story that passes although no brain ran it */
    char *witness;     /* the brain of the run that is described; NULL if none was needed */
    int step;          /* where it happened in that run, or -1 */
    Evidence *evidence; /* NULL if the world was not run. It does not point into the world. */
} Verdict;

/* Give it the world as the file has it, with no overrides. The cost is bounded by counting work,
 * never by a clock. Returns NULL only for a fault of ours: an error of a reference, or one that is
 * not ERROR_BRAIN (which is also how a mind can cancel). Any thread may call it. */
Verdict *judge_world(Task task, const World *world, const Panel *panel, GError **error);

void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* Draws the paths, and the world at the verdict's step, in a box at the origin. */
void evidence_draw(const Evidence *evidence, cairo_t *cr, double width, double height);

/* The same as a PNG file in the world's shape, whose longer side has `size` pixels. */
GBytes *evidence_png(const Evidence *evidence, int size);
