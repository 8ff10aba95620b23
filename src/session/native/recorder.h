/* Takes a session through a range of steps, and writes each to a film or a log. */
#pragma once

#include "picture/export.h"
#include "session/stage.h"

typedef struct Recorder Recorder;

bool recorder_is_log(const char *path);

/* The name ends with .gif, .mp4 or .xml. */
Recorder *recorder_new(Stage *stage, const char *path, PictureSize size, size_t from, size_t to,
                       GError **error);

/* Goes back to the step that was on screen. An unfinished file is discarded. */
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

/* Call from the main loop until the progress is 1, when the file is in place. */
bool recorder_advance(Recorder *recorder, GError **error);
double recorder_progress(const Recorder *recorder);
