/* Assertions about reading, for tests/world, tests/reading and tests/property. */
#pragma once

#include "support/support.h"

/* The message begins "test.xml:LINE: " and holds `cause`. */
void expect_refusal(const char *xml, int line, const char *cause);
void expect_warning(const World *world, guint index, int line, const char *cause);

/* Every attribute of every agent. Angles may be a last digit apart, as a file holds degrees. */
void expect_same_state(const World *world, const State *state, const World *other_world,
                       const State *other_state);
void expect_same_world(const World *world, const World *other);

/* The log of these states. Free with g_free. */
char *log_of(const World *world, const GPtrArray *states);

/* The start and the next `steps` states. */
GPtrArray *states_of(const World *world, Mind *mind, int steps);
