/* One call of deliberate(), as it is copied from the engine's memory to the code's, and back. */
#pragma once

#include "runner/calls/exchange.h"

enum { CODE_MEMORY_MB = 128, CODE_MOST_PERCEPTS = 200000 };

typedef struct {
    Flocker self;
    struct FlockworkNotes notes;
    size_t count;
    Decision decision;
} CodeCall;

/* The places in the code's memory that the engine copies to and from. */
typedef struct {
    CodeCall *call;
    struct FlockworkNames *names;
    Percept *fence; /* the percepts end here, and so does the memory that may be read */
    Ending *ending;
    Taps *taps;
    TapLog *log; /* of the latest call */
} CodePlaces;
