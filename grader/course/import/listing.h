/* The files of an export, whether it is a folder or an archive. */
#pragma once

#include "grader/submission/submission.h"

typedef struct {
    char *name; /* below the export */
    bool is_folder;
    bool is_file; /* neither: a link or a device */
    char *path;   /* where it can be read; for an archive, NULL until it is unpacked */
    size_t entry; /* its place in an archive */
    guint64 size;
    char *problem; /* why it could not be unpacked */

    /* Items with one `allowance` share the limit of one submission. NULL is not unpacked. */
    guint64 *allowance;
} ListedItem;

typedef struct {
    char *path;
    bool is_archive;
    const Assignment *assignment; /* set it before the names are looked at as work */
    GPtrArray *items; /* ListedItem, by name, with no litter; of a folder, only the top levels */
} Listing;

/* `output` is a folder to leave out, should it lie inside the export. */
Listing *listing_read(const char *path, const char *output, GError **error);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

/* Unpacks the items that have an allowance and no path yet. They get numbers for names, so that
 * nothing in the archive decides where a byte is written. */
bool listing_unpack(Listing *listing, const char *scratch, GError **error);

/* One file, within the limit of one submission. Its problem, if any, is an error too. */
bool listing_unpack_item(Listing *listing, ListedItem *item, const char *scratch, GError **error);
