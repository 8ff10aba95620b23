/* The folder that `class` writes. Everything is made in a scratch folder and renamed into place,
 * so a run that is killed leaves only whole files, and the next run clears up after it. */
#pragma once

#include "base/disk.h"

#define FOLDER_CACHE "flockwork-cache"
#define CONTEST_SCORES_FILE FOLDER_CACHE "/scores.txt"
#define FOLDER_SOURCES "sources/students"

typedef struct {
    char *path;
    char *cache;
    char *scratch; /* this run's own; removed by folder_free */
    int lock;
    GHashTable *written_before, *written_now; /* paths below `path` */
} Folder;

/* Shards share a folder. Any other run waits to have it to itself. */
Folder *folder_open(const char *path, bool is_shard, GError **error);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

/* Where the result with this key belongs, in this or another such folder. Free with g_free. */
char *folder_result_path(const char *path, const char *key);

/* Moves a result from the scratch folder into the cache, in place of any that is there. */
bool folder_keep_result(Folder *folder, const char *made, const char *key, GError **error);

/* Each writes one report file, unless it is already so. */
bool folder_put(Folder *folder, const char *relative, const void *data, size_t size,
                GError **error);
bool folder_put_text(Folder *folder, const char *relative, const char *text, GError **error);
bool folder_put_copy(Folder *folder, const char *relative, const char *from, GError **error);

/* Each the same for a file that folder_sweep must never remove. */
bool folder_put_lasting(Folder *folder, const char *relative, const void *data, size_t size,
                        GError **error);
bool folder_put_bytes(Folder *folder, const char *relative, GBytes *bytes, GError **error);

/* Removes the reports of earlier runs that this run did not put, and the results whose paths are
 * not in `results`. It leaves alone whatever a person added. */
bool folder_sweep(Folder *folder, GHashTable *results, GError **error);
