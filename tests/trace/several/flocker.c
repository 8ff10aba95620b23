/* Several files, memory, chance, the heap and recursion. */
#include "moods.h"

#include <stdlib.h>

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    Decision decision = {0};
    Thought thought = {1, {1, 2}, HUNGRY, NULL};
    double nearest;
    thought.next = calloc(1, sizeof(Thought));
    thought.next->mood = SCARED;
    self->memory[1] += 2;
    WeightedForce push = force_make(flocker_random(self), flocker_random(self));
    nudge(&push, M_PI / 2, 2);
    nearest = 1000 + rand() % 7;
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if (p->category == BOID && p->distance < nearest) {
            nearest = p->distance;
        }
    }
    free(thought.next);
    decision.turn = force_angle(push) / self->memory[1];
    decision.speed = nearest / 100;
    return decision;
}
