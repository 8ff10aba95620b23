/* A RunnerMaker on the compiler in the page. workers/compiler.ts is the other side. */
#pragma once

#include "runner/runner.h"

/* The student's files, by name, as UTF-8. */
typedef GHashTable OwnFiles;

/* Compiles flocker.c, and the others of `files` that it needs. Gives a handle for code_runner_new,
 * or 0. *messages gets the errors or the warnings, for g_free. */
int maker_compile(OwnFiles *files, char **messages);

/* Compiles a file with a main(), and runs it with these arguments, within the limits of one call of
 * a brain. False if it does not compile, is stopped, or ends with a status other than 0. What it
 * printed may be NULL. Both strings are for g_free. */
bool maker_run_program(OwnFiles *files, const char *name, char **arguments, unsigned seed,
                       char **printed, char **messages);

/* With an allowance of so many seconds. The files must outlive it. Free with g_free. */
RunnerMaker *maker_new(OwnFiles *files, double seconds);
