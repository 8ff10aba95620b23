/* Asking for decisions and making sense of the reply, wherever the request is served. */
#pragma once

#include "runner/calls/explain.h"
#include "runner/calls/request.h"

typedef struct Channel Channel;

/* Reads one reply. It may be called for each of several. */
typedef ReadResult (*ReadFunc)(Answers answers, void *reader);

typedef struct {
    /* Room for a request of `size` bytes, and for `count` answers to it. */
    Request *(*make_room)(Channel *channel, size_t size, size_t count, GError **error);

    /* Has that request served. `asked` is how many agents of a world it asks about, or 0. */
    ExchangeEnd (*exchange)(Channel *channel, size_t asked, ReadFunc read, void *reader,
                            GError **error);

    /* After any stop, once its fault has been explained. */
    void (*recover)(Channel *channel);
} ChannelMethods;

struct Channel {
    Mind mind; /* first, so that a Mind * is a Channel * */
    const ChannelMethods *methods;
    const char *name; /* of the brain */
    BrainLimits limits;
    GArray *asks; /* uint8_t for each agent */
    Wire wire;

    /* Until the next request. */
    Fault fault; /* there is one if it has a cause */
    ExchangeEnd outcome;
    char *world_name;
    bool is_located; /* that has been tried */
};

void channel_init(Channel *channel, const ChannelMethods *methods, const char *name);
void channel_clear(Channel *channel);

/* As runner_answer. */
bool channel_probe(Channel *channel, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error);
