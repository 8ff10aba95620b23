/* The parts of flockwork-host, the program in which all untrusted work is done. */
#pragma once

#include "runner/calls/serve.h"

#include <sys/resource.h>

#define EXPORTED __attribute__((visibility("default")))

/* ---- guards.c: each guard that this machine has is set up, or else the process ends --------- */

/* For a fault of our own, before any untrusted code runs. */
G_GNUC_NORETURN void give_up(const char *what);

/* Whether this build and the kernel have it, and FLOCKWORK_WITHOUT does not name it. */
bool seccomp_is_available(void);
bool landlock_is_available(void);

bool limit_resource(int resource, rlim_t most);
void drop_capabilities(void);

/* Leaves only these paths: the first list to read and run, and one folder to write in. */
void landlock_confine(char *const *readable, const char *writable);

/* Refuses the calls that no compiler needs. */
void seccomp_confine_tool(void);

/* Lets through only the calls that computing needs. The rest raise SIGSYS. */
void seccomp_confine_brain(void);

/* ---- traps.c: what happens when the student's code crashes or makes a refused call ----------- */

/* The one name that the loader can open. */
#define MODULE_PATH "/proc/self/fd/7"
G_STATIC_ASSERT(FD_MODULE == 7);

extern Server the_server;

void traps_install(void);

/* Records the cause and the call stack, and ends the process. `detail` may be NULL. */
G_GNUC_NORETURN void end_with(Ended how, int signal, const char *detail);

/* ---- printing.c ----------------------------------------------------------------------------- */

/* Points stdout and stderr at the reply. Call it before each piece of work. */
void printing_begin(void);
void printing_add(const char *bytes, size_t size);
