/* What the confined runner and the function runner share: asking for decisions, and making sense of
 * the reply. It is the first member of each. */
#pragma once

#include "runner/calls/explain.h"
#include "runner/calls/request.h"
#include "runner/runner.h"

typedef struct BaseRunner BaseRunner;

typedef struct {
    /* Room for a request of `size` bytes, and for `count` answers to it. */
    Request *(*make_room)(BaseRunner *base, size_t size, size_t count, GError **error);

    /* Has that request served, and gives each reply to answers_read. */
    ExchangeEnd (*exchange)(BaseRunner *base, Questions *questions, GError **error);

    /* After any stop, once its fault has been explained. */
    void (*recover)(BaseRunner *base);
} BaseMethods;

struct BaseRunner {
    Runner runner;
    Mind mind;
    const BaseMethods *methods;
    const char *name; /* of the brain */
    BrainLimits limits;
    GArray *asks; /* uint8_t for each agent */
    Wire wire;

    /* Until the next request. */
    Fault fault; /* there is one if it has a cause */
    ExchangeEnd outcome;
    char *world_name;
    bool is_located; /* that has been tried */
};

void base_runner_init(BaseRunner *base, const RunnerMethods *runner_methods,
                      const BaseMethods *methods, const char *name);
void base_runner_clear(BaseRunner *base);

/* These two are for RunnerMethods. */
Mind *base_runner_mind(Runner *runner);
bool base_runner_answer(Runner *runner, const Situation *situations, size_t count,
                        Response *responses, size_t *answered, GError **error);
