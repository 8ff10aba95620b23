/* A Runner on the student's code, which is a wasm module of its own. workers/code.ts holds it. */
#pragma once

#include "runner/source.h"

typedef struct {
    size_t print_limit; /* bytes that are kept between calls of take_printed */
    RunnerMaker *maker; /* that pays for its calls. These three may be NULL. */
    Source *source;     /* this and the next are taken */
    char *warnings;
} CodeRunnerOptions;

/* Takes `code`, a handle from JavaScript. After exit(), the fault's `signal` is the status. */
Runner *code_runner_new(int code, const CodeRunnerOptions *options);
