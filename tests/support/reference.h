/* The solution as a Mind in the test's own process, for tests that are about the engine. */
#pragma once

#include "sim/sim.h"

Mind *support_reference(void);
Mind *support_reference_course(void);
