/* Writes requests, and reads the replies to them without trusting a byte. */
#pragma once

#include "runner/calls/exchange.h"
#include "sim/sim.h"

/* Each lays out a request, and returns the bytes that it needs. */
size_t request_lay_out_world(Request *request, const World *world, const State *state);
size_t request_lay_out_probes(Request *request, const Situation *situations, size_t count);

/* Adds the wire's orders and changes to a request that is laid out, and has `size` bytes so far. */
size_t request_lay_out_taps(Request *request, size_t size, const Wire *wire,
                            const Situation *situations);
void request_fill_taps(Request *request, const Wire *wire, const Situation *situations);

/* Fills in the arrays of a request that is laid out. `asks` gets our own copy of what is asked of
 * each agent. Returns the number of decisions asked for. */
size_t request_fill_world(Request *request, const World *world, const State *state,
                          const Plan *plan, uint8_t *asks);
void request_fill_probes(Request *request, const Situation *situations);

typedef struct {
    const unsigned char *bytes;
    size_t size;
    const TapLog *log;
} Answers;

typedef enum { READ_WELL, READ_GARBLED, READ_NOT_FINITE } ReadResult;

typedef struct {
    const World *world;
    const State *state;
    Plan *plan;
    uint8_t *asks;   /* cleared as they are answered */
    size_t answered; /* counts up */

    /* After READ_NOT_FINITE, which an unknown setting gives too. */
    size_t culprit;
    Response response;
} WorldReader;

ReadResult answers_read_world(Answers answers, WorldReader *reader);

typedef struct {
    size_t count;
    Response *responses;
    size_t answered;
    Wire *wire;
} ProbeReader;

ReadResult answers_read_probes(Answers answers, ProbeReader *reader);

/* A copy whose count is in range and whose text ends. */
Ending ending_read(const Ending *shared);
