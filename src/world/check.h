/* Whether a world's options make sense together. No message has a "file:line". */
#pragma once

#include "world/world.h"

/* On false, *line is the line at fault, or 0 for <world> itself. */
bool world_check(const World *world, int *line, GError **error);

/* Its parts. */
bool check_settings(const Settings *settings, GError **error);
bool check_agent(const Space *space, const Profile *profile, const Agent *agent, GError **error);
