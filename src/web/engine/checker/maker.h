/* A RunnerMaker on the compiler in the page. workers/compiler.ts is the other side. */
#pragma once

#include "runner/runner.h"

/* The student's files, by name, as UTF-8. */
typedef GHashTable OwnFiles;

/* Compiles `text` as flocker.c, with the others of `files` beside it. Gives a handle for
 * code_runner_new, or 0. *messages gets the errors or the warnings, for g_free. */
int maker_compile(const char *text, OwnFiles *files, const char *const *defines, char **messages);

/* With an allowance of so many seconds. The files must outlive it. Free with g_free. */
RunnerMaker *maker_new(OwnFiles *files, double seconds);
