/* A finding's example, in words and as a world. */
#pragma once

#include "grader/check/finding.h"
#include "world/world.h"

/* Puts the words and the world of each example in its finding's record. */
void example_record(PartResult *result);

/* The right force, or for deliberate() the right turn; zero if there is no one right answer. */
WeightedForce example_expected(const Example *example);

/* A world whose first agent is the one that is steered, and sees just what it saw. */
World *example_world(const Example *example, const char *part);

/* That as a file. Free with g_free. */
char *example_xml(const Example *example, const char *part);

/* The shell command that shows that file's first agent. `brain` may be NULL. Free with g_free. */
char *example_command(const char *path, const char *brain);
