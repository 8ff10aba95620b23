#include "runner/calls/known.h"

/* The first two are in proportion to measured times. */
enum { GAIN_OF_FINDING = 4, COST_OF_PERCEPT = 3, MOST_GAIN = 4096, TRIAL_EVERY = 256 };

void known_directions_init(KnownDirections *known)
{
    *known = (KnownDirections){0};
    /* Old entries are never cleared, so every one has to be true. */
    for (size_t i = 0; i < FLOCKWORK_KNOWN_ANGLES; i++) {
        known->table.directions[i].fx = 1;
    }
}

void known_directions_prepare(KnownDirections *known, const Senses *senses, const Percept *percepts,
                              size_t count)
{
    struct FlockworkKnown *table = &known->table;
    known->gain += GAIN_OF_FINDING * (long)MIN(table->found, MOST_GAIN);
    known->gain = CLAMP(known->gain, 0, MOST_GAIN);
    table->found = 0;
    if (known->gain == 0 && known->turn++ % TRIAL_EVERY != 0) {
        return;
    }
    known->gain -= COST_OF_PERCEPT * (long)MIN(count, FLOCKWORK_KNOWN_ANGLES / 2);
    senses_find_directions(senses, percepts, count, table);
}
