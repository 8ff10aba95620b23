/* Small brains, and the calls that the tests of them share. */
#pragma once

#include "base/error.h"
#include "runner/confined.h"
#include "support/support.h"

/* Sets up paths, and a folder of the test's own that holds the cache. Returns the exit status. */
void kit_init(int *argc, char ***argv);
int kit_run(void);

/* A path in that folder, and a file written there. Both last until the end. */
const char *kit_path(const char *name);
const char *kit_write(const char *name, const char *text);

enum { TOP_LINE = 2, BODY_LINE = 4 };

/* A flocker.c with `top` at TOP_LINE, and `body` in deliberate() at BODY_LINE. The body sees self,
 * percepts, count, and d, which is returned. */
char *kit_text(const char *top, const char *body);
Runner *kit_runner(const char *top, const char *body, const RunOptions *options);

/* Two percepts, and this speed. */
Situation kit_situation(double speed);

/* The answer to, or the fault in, kit_situation(speed). */
Response kit_decide(Runner *runner, double speed);
const Fault *kit_fault(Runner *runner, double speed);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr((text), (part)) == NULL) {                                                      \
            g_assert_cmpstr((text), ==, (part));                                                   \
        }                                                                                          \
    } while (0)
