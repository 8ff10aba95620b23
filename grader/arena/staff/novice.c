/* Slow, short-sighted, and blind to predators. */
#include "search.h"

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    static const Skill skill = {.pace = 0.75, .sight = 110};
    return search(&skill, self, percepts, count);
}
