/* One situation to decide in, with the answer of each reading. */
#pragma once

#include "grader/forces.h"

#include <glib.h>

typedef enum { SOURCE_COURSE, SOURCE_PUBLIC, SOURCE_HIDDEN } Source;

enum { PROBE_MAX_AGENTS = 255 };

typedef struct {
    Source source;
    char *where; /* "fs1, step 3, flocker 2" */
    Flocker self;
    Percept *percepts;
    size_t count;
    WeightedForce answers[MAX_READINGS]; /* zero in a probe of deliberate() */
    double tolerance;                    /* how far rounding could move an answer */
    unsigned acting;                     /* how many of the agents would cause a force alone */
    bool compared;                       /* the mistakes' answers to it are stored too */
    GVariant *parts;                     /* PART_TYPE, smallest first; or NULL */
} Probe;

/* A part is the probe with fewer agents: which of them, and the answers. */
#define PART_TYPE "(ay(dddd))"
#define PERCEPT_TYPE "(ydddd(yyy))"
#define PROBE_TYPE "(ysyad(dd(yyy))a" PERCEPT_TYPE "(dddd)dyba" PART_TYPE ")"

/* Zeroed, with room for `count` percepts. */
Probe *probe_new(size_t count);
void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

/* An empty list that owns its probes. */
GPtrArray *probe_list_new(void);

/* Without its parts. */
Probe *probe_copy(const Probe *probe);

/* A copy with only the agents at these indexes. Its answers are the caller's to set. */
Probe *probe_subset(const Probe *probe, const guint8 *indexes, size_t count);

/* Probe: each of its parts. */
GPtrArray *probe_parts(const Probe *probe);

/* Both return a floating reference. */
GVariant *probe_pack(const Probe *probe);
GVariant *probe_pack_part(const guint8 *indexes, const Probe *part);

Probe *probe_unpack(GVariant *packed);
