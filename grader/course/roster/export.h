/* From a platform's download to students, each with the files of their last attempt. */
#pragma once

#include "base/shard.h"
#include "grader/course/import/listing.h"
#include "grader/course/roster/roster.h"

typedef struct {
    const Assignment *assignment;
    const char *layout, *pattern; /* NULL to work it out */
    GTimeZone *zone;              /* of times that the platform writes without one; or NULL */
    Shard shard;
} ExportOptions;

/* The students of the options' shard, with their files ready to open. */
Roster *export_read(Listing *listing, ExportOptions options, const char *scratch, GError **error);

/* The layout and how many people, and then those on a list of the class who have no work. */
void preview_print_count(const Roster *roster);

/* Each person, with their files, and then every warning. */
void preview_print_files(const Roster *roster);
