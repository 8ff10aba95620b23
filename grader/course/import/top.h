/* One name at some level of a download, with all that lies below it. */
#pragma once

#include "grader/course/import/listing.h"
#include "grader/submission/names.h"

typedef struct {
    Listing *listing;
    char *name;
    bool is_folder;
    bool is_link;
    NameType type;      /* NAME_OTHER for a folder */
    bool is_asked_for;  /* it is one of the assignment's files */
    ListedItem *self;   /* NULL for a folder that an archive only implies */
    GPtrArray *below;   /* ListedItem */
    size_t path_length; /* of its own part of those items' names */
} Top;

enum { TOP_EVERY_FILE = 0 };

/* Top: the names that are `depth` parts long, at the root of a listing or inside a folder. A file
 * that lies less deep is one too. */
GPtrArray *tops_of_listing(Listing *listing, size_t depth);
GPtrArray *tops_inside(const Top *folder, size_t depth);

/* The same level as `tops`, which is not empty, cut at another depth. */
GPtrArray *tops_recut(const GPtrArray *tops, size_t depth);

/* Not a gradebook or a README that lies among the students. */
bool top_could_be_work(const Top *top);

/* "a, b, c and 5 more", for a message. Free with g_free. */
char *tops_sample(const GPtrArray *tops);
