/* The options of `class` that say where the work is, which `contest` takes too. */
#pragma once

#include "grader/course/class/classroom.h"

/* Options that are text are written straight into this. */
extern ClassOptions class_options;
extern const GOptionEntry work_options[];

/* Checks those options, and fills in the rest of what they stand for, but for the zone. */
bool work_options_take(GError **error);

/* `due` may be NULL. */
GTimeZone *work_options_zone(GDateTime *due, GError **error);

/* Fails if students' code cannot be confined, unless that has been allowed. */
bool work_options_check_guards(GError **error);
