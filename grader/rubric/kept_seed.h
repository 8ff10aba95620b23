/* Hidden probes for an instructor who has not chosen a seed. */
#pragma once

#include "grader/rubric/rubric.h"

/* Gives the rubric the seed that is kept in a file. It does nothing if the rubric has a
 * seed, if `--seed none` was given, or if this copy of the assignment has no solution to make
 * hidden probes with.
 *
 * A NULL path is this user's private file, ~/.local/share/flockwork/seed.txt. Any other is as
 * private as output_keep_private has made it. A file that is missing is made, with `first` as its
 * seed, or with a random one if that is NULL. */
bool rubric_use_kept_seed(Rubric *rubric, const char *path, const char *first, GError **error);
