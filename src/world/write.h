/* Writing worlds and logs, in the course's format wherever a world uses nothing new. */
#pragma once

#include "world/world.h"

#include <stdio.h>

/* A world file that starts at `state`, giving only what differs from the defaults. `comment` goes
 * at the top, and may be NULL. Free with g_free. */
char *world_to_xml(const World *world, const State *state, const char *comment);

/* A log, one state at a time. The caller checks the stream for errors. */
typedef struct Log Log;
Log *log_begin(FILE *stream, const World *world);
void log_state(Log *log, const State *state);

/* Writes the closing tag, and frees the log. */
void log_end(Log *log);

/* Whether the world's `logfile` is safe to write: below the current folder, and either new or an
 * earlier log. */
bool logfile_is_allowed(const World *world, GError **error);
