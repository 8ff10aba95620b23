/* Reading the work that --add names. */
#pragma once

#include "grader/course/class/classroom.h"
#include "grader/course/roster/export.h"
#include "grader/course/roster/roster.h"

/* Merges all of it into the roster. Its files are unpacked below `scratch`. */
bool added_read_all(Roster *roster, const ClassOptions *given, const char *scratch,
                    bool has_gradebook, GError **error);

ExportOptions class_export_options(const ClassOptions *options);
