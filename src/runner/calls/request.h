/* Writes requests, and reads the replies to them without trusting a byte. */
#pragma once

#include "runner/calls/exchange.h"
#include "sim/sim.h"

/* What one request asks: either a step of a world, or a list of situations. */
typedef struct {
    size_t count; /* of agents or situations */
    Wire *wire;

    const World *world; /* NULL for situations */
    const State *state;
    Plan *plan;
    uint8_t *asks; /* our own copy of what is asked of each agent, cleared as it is answered */

    const Situation *situations;
    Response *responses;

    size_t asked, answered; /* decisions */

    /* After READ_NOT_FINITE, which an unknown setting gives too. */
    size_t culprit;
    Response response;
} Questions;

/* Lays out a request, and returns the bytes that it needs. */
size_t request_lay_out(Request *request, const Questions *questions);

/* Fills in the arrays of a request that is laid out, and sets `asks` and `asked`. */
void request_fill(Request *request, Questions *questions);

typedef struct {
    const unsigned char *bytes;
    size_t size;
    const TapLog *log;
} Answers;

typedef enum { READ_WELL, READ_GARBLED, READ_NOT_FINITE } ReadResult;

/* Takes one reply into the plan or the responses. A step may have a reply from each host. */
ReadResult answers_read(Answers answers, Questions *questions);

/* A copy whose count is in range and whose text ends. */
Ending ending_read(const Ending *shared);
