/* Notices when files are saved. It polls: file monitors miss changes on network folders and on
 * WSL's Windows drives, where many students keep their work. */
#pragma once

#include <glib.h>

typedef struct FileWatch FileWatch;

/* `changed` is called once a file has changed and then held still for a moment. */
FileWatch *watch_new(void (*changed)(void *data), void *data);
void watch_free(FileWatch *watch);

/* Adding a path twice is harmless. It need not exist. */
void watch_add(FileWatch *watch, const char *path);

/* The same, for a file that was read at this g_get_real_time() or later. If it is new to the watch
 * and has been saved since then, that counts as a change. */
void watch_add_since(FileWatch *watch, const char *path, gint64 time);

void watch_clear(FileWatch *watch);
