/* Changing and watching a student's code while it runs.
 *
 * src/source writes a copy of the code that calls one function, the tap, at each of its sites: each
 * statement, value and variable. The tap runs beside the code, in the confined process or the
 * page's worker. It makes the changes that are switched on, and can keep a log of what it saw. */
#pragma once

#include "flocker.h"

#include <glib.h>
#include <stdint.h>

typedef enum {
    /* A gate returns 0 to leave out what follows it, and otherwise 1. */
    TAP_GATE,      /* before a condition or a variable's first value */
    TAP_STATEMENT, /* before a simple statement; a change can give it another JumpChoice */
    TAP_COMPOUND,  /* before any other statement, and at the end of a block */
    TAP_TURN,      /* before each turn of a loop. It returns -1 if the loop must be stopped. */

    /* These are given the address of a value, which they may change. */
    TAP_VALUE,
    TAP_VARIABLE, /* just after it is declared. The address stays good while it is in scope. */
    TAP_UNSET,    /* the same for one with no first value, which is set to zero */
    TAP_STATIC,
    TAP_GLOBAL,   /* at each use */
    TAP_ROUND,    /* a double that stands for a whole number of the student's */
    TAP_ARGUMENT, /* one that is ready, and can be swapped with an earlier one */
    TAP_DIVISOR,
    TAP_INDEX, /* the size is the length of the array */

    TAP_POINTER, /* returns the pointer that is about to be followed, or a safe one */
    TAP_ENTER,   /* the first in deliberate(): the value holds `self`, and the two ends of the
                    percepts */

    /* These are only for a trace. The last two are found in its log alone. */
    TAP_CALL,    /* the first in a function */
    TAP_LEAVE,   /* the last */
    TAP_PERCEPT, /* the code has touched the percept whose address is in fx */
    TAP_BYTES,   /* the value is a new piece of the variable in slot `kind`, at offset `size` */
} Tap;

typedef enum { JUMP_OMITTED, JUMP_AS_WRITTEN, JUMP_PASSED, JUMP_CONTINUE, JUMP_BREAK } JumpChoice;

/* A type is the compiler's __builtin_classify_type and a size. */
enum { CLASS_WHOLE = 1, CLASS_POINTER = 5, CLASS_REAL = 8, CLASS_STRUCT = 12, CLASS_ARRAY = 14 };

typedef struct {
    uint32_t kind, size;
} TapType;

static inline bool type_is_number(TapType type)
{
    return type.kind == CLASS_WHOLE || type.kind == CLASS_REAL;
}

/* A WeightedForce, or a struct of the student's that may be two doubles or two floats. */
static inline bool type_is_arrow(TapType type)
{
    return type.kind == CLASS_STRUCT && (type.size == 16 || type.size == 8);
}

/* Where a change finds a value, or puts one. */
typedef struct {
    enum {
        FROM_HERE,     /* the value at the change's own site */
        FROM_CONSTANT, /* `constant` */
        FROM_LATEST,   /* what `site` last gave in this call, before any change; or else zero */
        FROM_SITE,     /* inside the variable or argument of `site` */
        FROM_PERCEPT,  /* inside the one that `site` points to; or with none, the last touched */
        FROM_SELF,
        FROM_LABEL, /* the name of force number `site` */
    } from;
    int32_t site;
    uint32_t offset;
    TapType type;
    double constant;
} Operand;

typedef enum {
    OP_SET, /* to `a` */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MIN,
    OP_MAX,
    OP_ATAN2,
    OP_LESS,
    OP_GREATER,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_WITHIN, /* fabs(a) < b */
    OP_BEYOND,
    OP_RAMP, /* a / b, but 1 at most */
    OP_FADE, /* 1 - a / b */

    OP_ABS, /* these have no `b` */
    OP_ROOT,
    OP_SIN,
    OP_COS,
    OP_WRAP, /* an angle, to within half a turn */
    OP_WEIGHT,
    OP_ANGLE,
    OP_UNIT,

    OP_OMIT,    /* shuts every TAP_GATE and TAP_STATEMENT up to `last_site` */
    OP_UNROUND, /* keeps the fraction at a TAP_ROUND */
    OP_RESET,   /* gives a static or global variable its first value again */
    OP_SWAP,    /* with `a` */
    OP_REPORT,  /* the value is reported as force number `a.site`, whatever the code reports */
} Operation;

/* Each time that the code passes the site: target = a operation b. */
typedef struct Change {
    int32_t site, last_site;
    Operation operation;
    Operand a, b, target;
    Operation join; /* unless it is OP_SET, this then combines the site's value with the result */
} Change;

typedef struct {
    bool traces; /* the tap is the one in step_log.c, which heeds no change and no other order */
    bool counts_loops; /* a loop that goes round too often is a crash, with a TAP_TURN in the log */
    bool watches;      /* every tap goes in the log */
    uint32_t survey;   /* above 0, each tap of each site is logged once while this stays the same */

    /* Above 0, the code is kept from crashing or looping. After what would have been a crash, or
     * this many taps for each thing in sight, the call is spoiled: every gate shuts so that it soon
     * returns, and all of its answer is NaN. */
    uint32_t fuel;
} TapOrders;

typedef struct {
    uint32_t tap;
    int32_t site;
    TapType type;
    WeightedForce value; /* before any change; a number is in fx */
} TapEvent;

enum { MOST_CHANGES = 64, TAP_LOG_CAPACITY = 1 << 15 };

/* Of one exchange. It outlasts a crash. */
typedef struct {
    uint64_t ticks; /* how many taps there were: a measure of work that needs no clock */
    uint32_t count;
    TapEvent events[TAP_LOG_CAPACITY];
} TapLog;

typedef intptr_t (*TapFunction)(Tap tap, int site, void *value, int kind, size_t size);

/* One call of deliberate(). The copy knows only the first member. */
typedef struct FlockworkTaps {
    TapFunction tap;
    TapLog *log;
    TapOrders orders;

    bool is_spoiled;
    unsigned reported; /* a bit for each of `forces` */
    WeightedForce forces[FLOCKWORK_MAX_FORCES];

    uint32_t change_count;
    Change changes[MOST_CHANGES];
} Taps;

/* The grader's end of the channel. A Runner sends all of it with each request. */
typedef struct Wire {
    bool is_on;
    TapOrders orders;
    GArray *changes; /* Change: those that are on in every call. A Situation can add its own. */
    GArray *events;  /* TapEvent: the log of the latest list of situations, or of a whole survey */
    uint64_t ticks;  /* in all of those lists */
} Wire;

/* In a trace's log, a variable's event has its slot in `kind`, and its address in fx. It is all
 * zeros until TAP_BYTES says otherwise. A TAP_VALUE has the value's first piece. */
enum { MOST_WATCHED = 256, MOST_WATCHED_BYTES = 1024, TAP_PIECE = sizeof(WeightedForce) };
TapFunction step_log_begin(TapLog *log);

/* Just before the call. The tap has one state, so it serves one thread. */
void taps_begin(Taps *for_call, TapLog *log);
