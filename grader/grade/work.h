/* The one way to a Grade, for the commands and for the page. It needs no file, process or clock. */
#pragma once

#include "grader/grade/grade.h"
#include "grader/key/key.h"
#include "runner/runner.h"

struct Grader {
    const Rubric *rubric;
    AnswerKey *key;
};

enum { MAX_REFERENCES = 2 };

typedef struct {
    const char *name;       /* as handed in; NULL if it is missing */
    const char *text;       /* UTF-8, or NULL */
    const char *unreadable; /* why there is no text */
    const char *comment;    /* what its own comments say, or NULL */
    bool untouched;         /* it is the starter */
} HandedWorld;

/* What a student handed in, and what else there is to run worlds with. */
typedef struct {
    Runner *code;                  /* NULL if there is none that compiles */
    const char *compiler_errors;   /* NULL if it compiles, or is missing */
    HandedWorld worlds[MAX_PARTS]; /* at the index of each part that asks for one */
    struct {
        const char *name; /* as --brain takes it */
        Runner *runner;
    } references[MAX_REFERENCES];
    size_t reference_count;     /* 0 in a hand-out */
    const GPtrArray *notes;     /* sentences for the start of the report; may be NULL */
    const char *confinement;    /* what keeps the code in, in a few words */
    RunnerMaker *measure_maker; /* for the author's measures, so with none of the student's files */
} Work;

/* NULL only for a fault of ours or of the machine, which must never be shown as a zero. Whatever
 * the work does wrong is in the Grade. NULL options are all false. */
Grade *grade_work(const Grader *grader, const Work *work, const GradeOptions *options,
                  GError **error);

/* Its first half: the forces, deliberate(), and what else the Grade says about the code. If the
 * code was slow, `*quicker` may get a runner that gives the same answers sooner. */
bool grade_code(const Grader *grader, const Work *work, const GradeOptions *options, Grade *grade,
                Runner **quicker, GError **error);
