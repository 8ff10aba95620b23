/* Fills the table in which force_make looks first, for a brain that gains by it. */
#pragma once

#include "sim/sense.h"

typedef struct {
    _Alignas(64) struct FlockworkKnown table;
    long gain; /* of late */
    unsigned turn;
} KnownDirections;

void known_directions_init(KnownDirections *known);

/* Before each call of deliberate(). */
void known_directions_prepare(KnownDirections *known, const Senses *senses, const Percept *percepts,
                              size_t count);
