/* Each member goes for its own best prize, and dodges late. */
#include "search.h"

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    static const Skill skill = {.pace = 1, .sight = 1000, .foresight = 3};
    return search(&skill, self, percepts, count);
}
