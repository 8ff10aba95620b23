/* A run as CSV. Numbers are in the file's units, and read back exactly. */
#pragma once

#include "sim/metrics.h"

#include <stdio.h>

/* A row for each agent of a state. */
void table_agents_header(FILE *stream, const World *world);
void table_agents(FILE *stream, const World *world, const State *state);

/* The rest of a line, with a comma before each metric that the world has. */
void table_metrics_header(FILE *stream, const World *world);
void table_metrics(FILE *stream, const World *world, const Metrics *metrics);
