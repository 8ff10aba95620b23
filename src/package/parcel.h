/* Files gathered in memory, and packed so that the same files always give the same bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    GBytes *bytes;
} ParcelFile;

typedef struct {
    GPtrArray *files; /* ParcelFile, sorted by path */
} Parcel;

typedef enum { PACKING_ZIP, PACKING_TAR, PACKING_TAR_GZ } Packing;

Parcel *parcel_new(void);
void parcel_free(Parcel *parcel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parcel, parcel_free)

/* Each replaces an earlier file of that path. */
void parcel_add(Parcel *parcel, const char *path, GBytes *bytes);
void parcel_add_text(Parcel *parcel, const char *path, const char *text);
bool parcel_add_file(Parcel *parcel, const char *path, const char *source, GError **error);

/* `folder` is "" for the top. */
void parcel_add_all(Parcel *parcel, const char *folder, const Parcel *other);

/* NULL if it is not there. */
GBytes *parcel_find(const Parcel *parcel, const char *path);

/* By the name's ending; a zip unless that is .tar, .tar.gz or .tgz. */
Packing packing_of(const char *name);

/* A file that starts with #! is executable. */
GBytes *parcel_pack(const Parcel *parcel, Packing packing, GError **error);
bool parcel_write(const Parcel *parcel, const char *path, GError **error);

/* Paths of the files in and below `folder`, relative to it, but for those that start with a dot.
 * Links to folders are not followed. */
GPtrArray *folder_list_files(const char *folder);

/* NULL unless the bytes are UTF-8 text. Free with g_free. */
char *bytes_as_text(GBytes *bytes);
