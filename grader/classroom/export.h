/* Works out which platform an export came from, and whose each file is. */
#pragma once

#include "grader/classroom/classroom.h"
#include "grader/classroom/listing.h"
#include "grader/classroom/roster.h"

/* The students of the options' shard, with their files ready to open. */
Roster *export_read(Listing *listing, const ClassOptions *options, const char *scratch,
                    GError **error);
