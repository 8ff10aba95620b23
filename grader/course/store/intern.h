/* The short strings of a class: names, ids, keys, paths and warnings.
 *
 * They are interned: each is stored once, and lasts until the process ends. So a string that
 * grader/course returns as `const char *` is never freed, and can be kept and shared. One that it
 * returns as `char *`, such as a page or a table, is the caller's to g_free. Only the main thread
 * may intern. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each gives NULL for NULL. intern_take frees its argument. */
const char *intern(const char *text);
const char *intern_take(char *text);

const char *intern_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *intern_path(const char *folder, const char *name);
const char *intern_join(const char *between, const GPtrArray *words);

/* As one line, with nothing in it that a terminal would obey. NULL for NULL. */
const char *intern_shown(const char *text);

/* SHA-256, in hex. digest_file gives NULL for a file that cannot be read. */
const char *digest_text(const char *text);
const char *digest_bytes(GBytes *bytes);
const char *digest_file(const char *path);

/* Adds an interned string to a list that does not own its items. NULL adds nothing. */
void list_add(GPtrArray *list, const char *text);

/* The same for a message, which is made safe to show. */
void list_say(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A hash table that interns its keys, and does not own its values. map_put and map_add return
 * whether the key is new. map_count adds one to the number under a key, and returns that. */
GHashTable *map_new(void);
bool map_put(GHashTable *map, const char *key, const void *value);
bool map_add(GHashTable *map, const char *key);
guint map_count(GHashTable *map, const char *key);
