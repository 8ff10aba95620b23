/* Runners that are confined processes. Nothing else in the grader knows of brains or hosts. */
#pragma once

#include "runner/runner.h"

/* `seconds` of processor time are shared by all its compiles and runners; 0 is no limit. */
RunnerMaker *confined_maker_new(double seconds);

/* After its runners. */
void confined_maker_free(RunnerMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunnerMaker, confined_maker_free)

/* From a C file, whose headers any text that the maker is given from then on can include too.
 * `*note`, unless that is NULL, gets a constant sentence for the student, or NULL. */
Runner *confined_open(RunnerMaker *maker, const char *path, const char **note, GError **error);

/* "reference" and "reference-course", then NULL; none in the students' bundle. */
const char *const *confined_reference_names(void);

/* One of those, or any other name that --brain takes. It has no maker. */
Runner *confined_open_named(const char *name, GError **error);

/* "seccomp, rlimits, Landlock", or "none". Free with g_free. */
char *confined_guards(void);

/* Other bytes that are slow to make can share the cache of compiled code. NULL if it has none. */
GBytes *confined_cache_find(const char *name);
void confined_cache_keep(const char *name, GBytes *bytes);
