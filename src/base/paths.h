/* Where our own files are, in a checkout and after an install. */
#pragma once

/* Call once from main, with argv[0]. */
void paths_init(const char *program);

/* A shipped file, by its path in the source tree: "student/flocker.h". Free with g_free. */
char *paths_data(const char *relative);

/* A built program or module, by its path in the build tree: "src/brain/flockwork-host". An install
 * keeps them all in one folder (`helpers_dir` in meson). Free with g_free. */
char *paths_built(const char *relative);

const char *flockwork_version(void);
