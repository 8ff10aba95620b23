/* Where our own files are, in a checkout and after an install. */
#pragma once

#include <stdbool.h>

/* Call once from main, with argv[0]. */
void paths_init(const char *program);

/* A shipped file, by its path in the source tree: "student/flocker.h". Free with g_free. */
char *paths_data(const char *relative);

/* A built program or module, by its path in the build tree: "src/runner/flockwork-host". An install
 * keeps them all in one folder (`helpers_dir` in meson). Free with g_free. */
char *paths_built(const char *relative);

/* Whether two names, either of which may be NULL, lead to one ordinary file that exists. */
bool paths_same_file(const char *a, const char *b);

const char *flockwork_version(void);
