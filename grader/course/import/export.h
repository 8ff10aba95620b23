/* From a platform's download to students, each with the files of their last attempt. */
#pragma once

#include "grader/course/class/classroom.h"
#include "grader/course/import/listing.h"
#include "grader/course/roster/roster.h"

/* The students of the options' shard, with their files ready to open. */
Roster *export_read(Listing *listing, const ClassOptions *options, const char *scratch,
                    GError **error);
