/* Answers a request by calling deliberate(): in a host process, or in ours for a debugger. */
#pragma once

#include "runner/calls/exchange.h"

/* The table in which force_make looks first. It is filled only for a brain that gains by it. */
typedef struct {
    _Alignas(64) struct FlockworkKnown table;
    long gain; /* of late */
    unsigned turn;
} KnownDirections;

void known_directions_init(KnownDirections *known);

typedef Decision (*Deliberate)(Flocker *self, const Percept *percepts, size_t count);

enum { FENCED_PERCEPTS = 4096 };

/* The percepts end where this many unreadable bytes begin, and this mark lies just before them. By
 * it a brain knows an index that is too low, and sends that to the far half of those bytes. */
#define FENCE_SIZE (2 << 20)
#define BEFORE_PERCEPTS_MARK 0x7ff8f10cbef02e00ULL

static inline void percepts_mark_start(Percept *percepts)
{
    percepts[-1] = (Percept){0};
    ((volatile unsigned long long *)(void *)percepts)[-1] = BEFORE_PERCEPTS_MARK;
}

/* For a crash at this many bytes past the end of the percepts. */
static inline Ended percepts_overrun(uintptr_t beyond)
{
    return beyond < FENCE_SIZE / 2 ? ENDED_PAST_PERCEPTS
           : beyond < FENCE_SIZE   ? ENDED_BEFORE_PERCEPTS
                                   : ENDED_SIGNAL;
}

typedef struct {
    Deliberate deliberate;
    const Request *request;
    HostReply *reply;
    unsigned part;
    Senses *senses;
    KnownDirections *known; /* NULL unless the brain looks there */

    /* The end of room for FENCED_PERCEPTS + 1, where unreadable memory begins. Without it percepts
     * go on the heap, for a memory checker to watch. */
    Percept *fence;

    /* Each of these starts anew for every decision. */
    unsigned long long rand_state;
    double slept;
    Taps taps;
} Server;

void serve(Server *server);
