#include "world/check.h"

#include "base/error.h"

bool world_check(const World *world, int *line, GError **error)
{
    const Space *space = &world->settings.space;
    *line = 0;
    return space->boundary != BOUNDARY_DISH || space->depth == 0 ||
           fail(error, "a dish is flat; take out depth, or use boundary=\"bounce\"");
}
