/* Shares the prizes out, gives up races that it would lose, and dodges early. */
#include "search.h"

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    static const Skill skill = {1, 1000, STRIDES, .shares_out = true, .leads_prize = true};
    return search(&skill, self, percepts, count);
}
