/* The folder that `class` writes. Everything is made in a scratch folder and renamed into place,
 * so a run that is killed leaves only whole files, and the next run clears up after it. */
#pragma once

#include "base/disk.h"
#include "grader/course/store/intern.h"

#define FOLDER_CACHE "flockwork-cache"
#define FOLDER_RESULTS FOLDER_CACHE "/results"
#define CONTEST_SCORES_FILE FOLDER_CACHE "/scores.txt"
#define FOLDER_SOURCES "sources/students"

typedef struct {
    const char *path;
    char *scratch; /* this run's own; removed by folder_free */
    int lock;
    GHashTable *written_before, *written_now; /* paths below `path` */
    GHashTable *results;                      /* the keys of those that this run uses */
} Folder;

/* Shards share a folder. Any other run waits to have it to itself. */
Folder *folder_open(const char *path, bool is_shard, GError **error);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

/* Whether there is a file or a folder at `relative` below `path`. */
bool folder_has(const char *path, const char *relative);

/* Where the result with this key belongs, in this or another such folder. */
const char *folder_result_path(const char *path, const char *key);

/* Moves a result from the scratch folder into the cache, in place of any that is there. */
bool folder_keep_result(Folder *folder, const char *made, const char *key, GError **error);

/* Writes a file at any path, whole or not at all. */
bool folder_write(const char *path, GBytes *bytes, GError **error);

/* Each writes one report file, unless it is already so. */
bool folder_put(Folder *folder, const char *relative, GBytes *bytes, GError **error);
bool folder_put_text(Folder *folder, const char *relative, const char *text, GError **error);
bool folder_put_copy(Folder *folder, const char *relative, const char *from, GError **error);

/* Each the same for a file that folder_sweep must never remove. */
bool folder_keep(Folder *folder, const char *relative, GBytes *bytes, GError **error);
bool folder_keep_text(Folder *folder, const char *relative, const char *text, GError **error);

/* Removes the reports of earlier runs that this run did not put, and the results that it does not
 * use. It leaves alone whatever a person added. */
bool folder_sweep(Folder *folder, GError **error);
