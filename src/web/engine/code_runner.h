/* A Runner on the student's code, which is a wasm module of its own. workers/code.ts holds it. */
#pragma once

#include "runner/runner.h"

typedef struct {
    size_t print_limit; /* bytes that are kept between calls of take_printed */
    double *allowance;  /* seconds, from which its calls take their time; or NULL */
    RunnerMaker *maker; /* these three are as in a Runner, and the strings are copied */
    const char *text, *warnings;
} CodeRunnerOptions;

/* Takes `code`, a handle from JavaScript. */
Runner *code_runner_new(int code, const CodeRunnerOptions *options);
