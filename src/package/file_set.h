/* Files gathered in memory, and packed so that the same files always give the same bytes. */
#pragma once

#include "base/disk.h"

typedef struct {
    char *path;
    GBytes *bytes;
} NamedBytes;

typedef struct {
    GPtrArray *files; /* NamedBytes, sorted by path */
} FileSet;

typedef enum { PACKING_ZIP, PACKING_TAR, PACKING_TAR_GZ } Packing;

FileSet *file_set_new(void);
void file_set_free(FileSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileSet, file_set_free)

/* Each replaces an earlier file of that path. */
void file_set_add(FileSet *set, const char *path, GBytes *bytes);
void file_set_add_text(FileSet *set, const char *path, const char *text);

/* The same with text that it frees. False if that is NULL, as it is after an error. */
bool file_set_take_text(FileSet *set, const char *path, char *text);

/* One of flockwork's own files, by its path in the source tree. */
bool file_set_add_shipped(FileSet *set, const char *path, const char *shipped, GError **error);

/* These put many files below `folder`, which is "" for the top. They take those whose paths in the
 * other set, or below the folder `from` on disk, match the regular expression. */
void file_set_add_all(FileSet *set, const char *folder, const FileSet *other);
void file_set_add_some(FileSet *set, const char *folder, const FileSet *other, const char *pattern);
bool file_set_read(FileSet *set, const char *folder, const char *from, const char *pattern,
                   GError **error);

/* NULL if it is not there. */
GBytes *file_set_find(const FileSet *set, const char *path);

/* By the name's ending; a zip unless that is .tar, .tar.gz or .tgz. */
Packing packing_of(const char *name);

/* A file that starts with #! is executable. */
GBytes *file_set_pack(const FileSet *set, Packing packing, GError **error);
bool file_set_write(const FileSet *set, const char *path, GError **error);

/* Writes each file below the folder, which is made if need be. */
bool file_set_save(const FileSet *set, const char *folder, GError **error);

/* NULL unless the bytes are UTF-8 text. Free with g_free. */
char *bytes_as_text(GBytes *bytes);
