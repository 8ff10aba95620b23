/* Words for what happens in an episode. Each function's text is freed with g_free. */
#pragma once

#include "grader/key/episode.h"

/* "a predator 60 px away and a light 120 px away", or "nothing in sight". */
char *sight_words(const Probe *scene);

/* The step at which the situation last changed in a way that can be put into words. */
size_t event_step(const Episode *episode, size_t step);

/* What that change was: "After the predator has gone". `inputs` are those that the part heeds. */
char *event_words(const Episode *episode, size_t step, Set inputs);

/* What code does in one channel, after "it" or "it should". */
typedef struct {
    const char *verb; /* "rest", which takes an s after "it" */
    char rest[80];    /* what follows, from its first space */
} Deed;

/* Without `in_detail`, a force only acts or does not, and a speed is none, some or full. */
Deed deed_of(const Response *response, size_t channel, const Flocker *self, bool in_detail);
bool deeds_equal(const Deed *a, const Deed *b);

/* "weight", "direction", "turn" or "amount of scent 0": see Measure. */
const char *channel_words(size_t channel);
