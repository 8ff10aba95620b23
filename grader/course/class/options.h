/* A run that forgets an option of the last one would change grades without anyone meaning it. */
#pragma once

#include "grader/course/class/classroom.h"

/* Fails if the history has an option that is now left out, or another phrase. Otherwise puts this
 * run's in it. */
bool options_check_and_record(const ClassOptions *options, GKeyFile *history, GError **error);
