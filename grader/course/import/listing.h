/* The files of an export, whether it is a folder or an archive. */
#pragma once

#include "grader/course/store/folder.h"
#include "grader/submission/names.h"
#include "grader/submission/submission.h"

typedef struct {
    const char *name; /* below the export */
    bool is_folder;
    bool is_file;     /* neither: a link or a device */
    const char *path; /* where it can be read; for an archive, NULL until it is unpacked */
    size_t entry;     /* its place in an archive */
    guint64 size;
    const char *problem; /* why it could not be unpacked */

    /* Items with one `allowance` share the limit of one submission. NULL is not unpacked. */
    guint64 *allowance;
} ListedItem;

typedef struct {
    const char *path;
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

/* One name at some level of a download, with all that lies below it. */
typedef struct {
    Listing *listing;
    const char *name;
    bool is_folder;
    bool is_link;
    NameType type;      /* NAME_OTHER for a folder */
    bool is_asked_for;  /* it is one of the assignment's files */
    ListedItem *self;   /* NULL for a folder that an archive only implies */
    GPtrArray *below;   /* ListedItem */
    size_t path_length; /* of its own part of those items' names */
} Top;

enum { TOP_EVERY_FILE = 0 };

/* Top: the names at the root of a listing, or inside a folder. */
GPtrArray *tops_of_listing(Listing *listing);
GPtrArray *tops_inside(const Top *folder);

/* The same level as `tops`, which is not empty, cut into names that are `depth` parts long. A file
 * that lies less deep is one too. */
GPtrArray *tops_recut(const GPtrArray *tops, size_t depth);

/* Not a gradebook or a README that lies among the students. */
bool top_could_be_work(const Top *top);

/* "a, b, c and 5 more", for a message. */
const char *tops_sample(const GPtrArray *tops);
