/* What the C tests share. Each helper fails the test where it cannot do its job. */
#pragma once

#include "sim/sim.h"
#include "world/read.h"

/* A world from XML text. */
World *support_world(const char *xml);

/* The state after `steps` more steps from the start. The mind may be NULL. */
State *support_run(const World *world, Mind *mind, int steps);
