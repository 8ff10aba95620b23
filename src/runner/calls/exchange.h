/* What flockwork and a host process share. The parent writes a request, which every host reads,
 * and each host writes a reply of its own. The student's code can write anything in a reply, at
 * any moment, so the parent copies each piece out before it checks it. */
#pragma once

#include "runner/calls/taps.h"
#include "sim/feel.h"
#include "sim/sense.h"
#include "world/declared.h"

/* The descriptors that a child starts with. */
enum { FD_LIFELINE = 3, FD_CONTROL, FD_REQUEST, FD_REPLY, FD_MODULE };

/* The bytes on FD_CONTROL. Only the first is sent before any of the student's code has run. */
enum { SAID_GUARDED = 'G', SAID_LOADED = 'L', SAID_DONE = 'D', SAID_GO = '!' };

enum { STACK_LIMIT = 8 << 20 };

/* ---- The request ---------------------------------------------------------------------------- */

/* What is asked about one agent or situation. */
enum {
    ASK_DECISION = 1,
    ASK_FORCES = 2,      /* and what show_force was given */
    ASK_WITH_EXTRAS = 4, /* its traits and memory are in its Extras */
    ASK_WITH_FELT = 8,   /* and so is what it senses of itself */
    ASK_DEEDS = 16,      /* it can do more than turn and change speed */
};

/* Few agents have these, so most of their pages are never touched. */
typedef struct {
    double traits[TRAIT_COUNT];
    double memory[MEMORY_SIZE];
    unsigned char felt[FELT_BYTES];
} Extras;

typedef struct {
    Flocker self;
    size_t first_percept, percept_count;
    unsigned long long random_state;
    unsigned follows;
    size_t first_change, change_count;
} PackedSituation;

#define EVERYONE UINT32_MAX

/* The arrays follow it, at these offsets. */
typedef struct {
    bool probing;
    size_t count;  /* of agents or probes */
    uint32_t only; /* the one index to decide, or EVERYONE */
    unsigned parts;
    size_t print_room;
    bool ends_floods; /* with ENDED_FLOOD */
    struct FlockworkNames names;

    Kind steered;
    Space space;
    int seed, step;
    size_t profile_count;
    size_t profiles_at, poses_at, asks_at, extras_at;

    size_t probes_at, percepts_at;

    bool has_taps;
    TapOrders orders;
    size_t changes_at, standing_count; /* those that are on in every call come first */
} Request;

static inline const void *request_array(const Request *request, size_t offset)
{
    return (const char *)request + offset;
}

/* ---- The reply ------------------------------------------------------------------------------ */

/* Followed by the first `size` bytes of a Response, and then by the shown forces. */
typedef struct {
    uint32_t index;
    uint16_t size, shown_count;
} Answer;

typedef struct {
    char label[FLOCKWORK_LABEL_SIZE];
    WeightedForce force;
} Shown;

enum {
    SENDS_MOTION = 2 * sizeof(double),        /* the turn and the speed */
    SENDS_DEEDS = offsetof(Response, forces), /* every action, and the memory */
    SENDS_ALL = sizeof(Response),
    LARGEST_ANSWER = sizeof(Answer) + SENDS_ALL + FLOCKWORK_MAX_SHOWN * sizeof(Shown),
};

typedef enum {
    REFUSED_FILE,
    REFUSED_PROCESS,
    REFUSED_SIGNAL,
    REFUSED_NETWORK,
    REFUSED_SLEEP,
    REFUSED_COUNT,
} Refusal;

typedef enum {
    ENDED_UNSAID,
    ENDED_SIGNAL,
    ENDED_NULL_POINTER,
    ENDED_PAST_PERCEPTS,
    ENDED_BEFORE_PERCEPTS,
    ENDED_STACK,
    ENDED_ASSERT,    /* the detail is the condition */
    ENDED_ADDRESS,   /* the detail is AddressSanitizer's name for the fault */
    ENDED_UNDEFINED, /* the detail is UBSan's sentence */
    ENDED_EXIT,
    ENDED_SLEEP,
    ENDED_INPUT,
    ENDED_WAIT,
    ENDED_MEMORY,
    ENDED_FLOOD,
    ENDED_UNLOADABLE, /* the detail is the loader's sentence */
} Ended;

enum { MAX_FRAMES = 24, DETAIL_SIZE = 160 };

/* A host's last words. */
typedef struct {
    uint32_t how; /* Ended */
    int32_t signal;
    uint32_t frame_count;
    uint32_t frames[MAX_FRAMES]; /* addresses in the module, innermost first */
    char detail[DETAIL_SIZE];
} Ending;

enum { PRINT_CAPACITY = 1 << 20 };

typedef struct {
    volatile uint64_t calls;    /* of deliberate(), begun in this exchange */
    volatile uint32_t deciding; /* the index of the latest, or EVERYONE before the first */
    volatile uint32_t refused;  /* a bit for each Refusal */
    volatile uint64_t answers_size;
    volatile uint64_t printed_size;  /* more than Request.print_room if some was lost */
    volatile uint64_t address_limit; /* its RLIMIT_AS */
    Ending ending;
    TapLog log;
    char printed[PRINT_CAPACITY];
    _Alignas(Response) unsigned char answers[];
} HostReply;
