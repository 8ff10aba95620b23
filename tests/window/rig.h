/* A session with no window, in a folder of its own. */
#pragma once

#include "runner/confined.h"
#include "session/change.h"
#include "session/native/files.h"
#include "session/native/launch.h"

typedef struct {
    char *folder;
    Launch launch;
    Session *session;
    GString *notices, *printed;
} Rig;

/* Paused, with the reference as its brain. Change `launch` before rig_open. */
Rig *rig_new(void);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Writes a file of the folder by renaming, as editors do. Free the path with g_free. */
char *rig_write(const Rig *rig, const char *name, const char *text);

/* Opens world.xml with this text, and with flocker.c unless `code` is NULL. */
Session *rig_open(Rig *rig, const char *world, const char *code);

#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition)) {                                                                         \
        g_main_context_iteration(NULL, TRUE);                                                      \
    }

/* The state at this step, once it is on show. */
const State *rig_seek(Rig *rig, size_t frame);
