/* A brain is compiled C: a student's, or an assignment's solution. A Runner runs one, and a
 * RunnerMaker compiles text and gives a Runner for it. They are all that checking knows of code.
 *
 * An error with the code ERROR_BRAIN is the code's fault. Any other is ours or the machine's, and
 * must never become a grade. Checking reads no clock: "seconds" are whatever the platform counts,
 * be it processor time or instructions at a fixed rate. One thread at a time. */
#pragma once

#include "base/error.h"
#include "sim/fault.h"
#include "sim/sim.h"
#include "world/declared.h"

/* One of the student's files. */
typedef struct {
    char *name;   /* relative, with no ".." */
    char *text;   /* in UTF-8 */
    bool is_unit; /* it is compiled on its own, and is not included by another */
} SourceFile;

typedef struct Brain Brain;
typedef struct Runner Runner;
typedef struct RunnerMaker RunnerMaker;

typedef struct {
    /* Calls deliberate() in each situation, in order. Responses are as they were given, NaN
     * included. `*answered` says how many were filled in, so after ERROR_BRAIN it is the index of
     * the one at fault. After a fault, the next call finds the code restarted. */
    bool (*answer)(Runner *runner, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error);

    /* For sim_new, for any number of worlds. It lasts as long as the runner. */
    Mind *(*mind)(Runner *runner);

    void (*free)(Runner *runner);

    /* The rest may be NULL, where there is nothing to do or to say. */

    /* The next call finds the code's static variables as new. */
    void (*restart)(Runner *runner);

    /* For one call of deliberate(), and for all calls from now on (0 for no limit). */
    void (*set_limits)(Runner *runner, double call_seconds, double total_seconds);

    /* What its calls have used since it was made. */
    double (*seconds_used)(Runner *runner);

    /* Why the last answer or step gave ERROR_BRAIN; it lasts until the next. `locate` asks for the
     * line, the function and the trail too, which may take time, and which it need not find. */
    const Fault *(*fault)(Runner *runner, bool locate);

    /* What was printed since the last call of this, safe to show; or NULL. For g_free. */
    char *(*take_printed)(Runner *runner);

    /* What it has tried and been refused, as in "open a file"; or NULL. For g_free. */
    char *(*refusals)(Runner *runner);
} RunnerMethods;

/* The first member of each kind of runner, which owns the strings. */
struct Runner {
    const RunnerMethods *methods;
    RunnerMaker *maker;   /* that made it, and outlives it; may be NULL */
    const char *text;     /* its C, in UTF-8. Without this and a maker there are no second tries. */
    const char *warnings; /* the compiler's, safe to show; may be NULL */
    const GPtrArray *files; /* each SourceFile in it, of which `text` is the first; may be NULL */
    struct Wire *wire;      /* to its taps, if it has any (calls/taps.h); may be NULL */
};

typedef struct {
    const char *const *defines; /* "NAME" or "NAME=VALUE", ending with NULL; or NULL */
    bool checks_memory;         /* an overrun is a crash, if the platform can see one */
    bool is_throwaway;          /* this text will not be seen again, so is not worth a cache */
    bool is_unoptimised;        /* it is quick to compile, and its faults need no lines */
    const GPtrArray *files;     /* SourceFile: each replaces the maker's of its name, or is added */
} RunnerOptions;

/* A compiler. The first member of each kind of maker. */
struct RunnerMaker {
    /* From the text of a flocker.c, with the other files that this maker was given; the page's
     * takes NULL for its own. Text that does not compile gives ERROR_BRAIN, with the compiler's
     * words as the message. */
    Runner *(*make)(RunnerMaker *maker, const char *text, const RunnerOptions *options,
                    GError **error);

    /* What is left of one allowance for all its compiles and all its runners' calls, or INFINITY.
     */
    double seconds_left;

    /* The first error of the machine's that any of those met, or NULL. Code that goes on without a
     * compile or a line number may ignore the error, as no grade is given while this is set. */
    GError *failure;
};

/* Keeps a copy of an error of the machine's in `failure`. The maker and the error may be NULL. */
static inline void runner_maker_note(RunnerMaker *maker, const GError *error)
{
    if (maker != NULL && maker->failure == NULL && error != NULL &&
        !g_error_matches(error, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        maker->failure = g_error_copy(error);
    }
}

/* Whether a grade can be given from what its runners did. The maker may be NULL. */
static inline bool runner_maker_is_sound(const RunnerMaker *maker, GError **error)
{
    return maker == NULL || maker->failure == NULL || fail(error, "%s", maker->failure->message);
}

/* `options` may be NULL. */
static inline Runner *runner_make(RunnerMaker *maker, const char *text,
                                  const RunnerOptions *options, GError **error)
{
    return maker->make(maker, text, options != NULL ? options : &(RunnerOptions){0}, error);
}

static inline void runner_free(Runner *runner)
{
    if (runner != NULL) {
        runner->methods->free(runner);
    }
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

static inline bool runner_answer(Runner *runner, const Situation *situations, size_t count,
                                 Response *responses, size_t *answered, GError **error)
{
    return runner->methods->answer(runner, situations, count, responses, answered, error);
}

static inline Mind *runner_mind(Runner *runner)
{
    return runner->methods->mind(runner);
}

static inline void runner_restart(Runner *runner)
{
    if (runner->methods->restart != NULL) {
        runner->methods->restart(runner);
    }
}

static inline void runner_set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    if (runner->methods->set_limits != NULL) {
        runner->methods->set_limits(runner, call_seconds, total_seconds);
    }
}

static inline double runner_seconds_used(Runner *runner)
{
    return runner->methods->seconds_used != NULL ? runner->methods->seconds_used(runner) : 0;
}

/* Only after ERROR_BRAIN. */
static inline const Fault *runner_fault(Runner *runner, bool locate)
{
    static const Fault unexplained = {FAULT_CRASH, .agent = -1, .step = -1, .cause = "crashed"};
    return runner->methods->fault != NULL ? runner->methods->fault(runner, locate) : &unexplained;
}

static inline char *runner_take_printed(Runner *runner)
{
    return runner->methods->take_printed != NULL ? runner->methods->take_printed(runner) : NULL;
}

static inline char *runner_refusals(Runner *runner)
{
    return runner->methods->refusals != NULL ? runner->methods->refusals(runner) : NULL;
}

/* A limit to set: `seconds` while its maker's allowance has that many, and otherwise a quarter of
 * a second at most, which is ample for ordinary code. */
static inline double runner_grant(Runner *runner, double seconds)
{
    bool is_short = runner->maker != NULL && runner->maker->seconds_left < seconds;
    return is_short ? MIN(seconds, 0.25) : seconds;
}
