/* The tap of a trace. It changes nothing. It keeps a copy of each live variable, and before each
 * statement it logs the pieces that differ from that copy. src/trace reads the log. */
#include "runner/calls/taps.h"

#include <string.h>

enum { FOR_GOOD = 0, ONCE = -1 };

static struct Watched {
    const char *address; /* NULL in a free slot */
    size_t size;
    int site;
    int depth; /* of the call that it ends with; or FOR_GOOD, or ONCE */
    char copy[MOST_WATCHED_BYTES];
} slots[MOST_WATCHED];
static uint32_t used;
static int depth;
static TapLog *steps;
static const Percept *percepts, *percepts_end;

static void note(Tap tap, int site, TapType type, WeightedForce value)
{
    if (steps->count < TAP_LOG_CAPACITY) {
        steps->events[steps->count++] = (TapEvent){tap, site, type, value};
    }
}

static WeightedForce piece_at(const void *address, size_t size)
{
    WeightedForce piece = {0};
    memcpy(&piece, address, MIN(size, sizeof piece));
    return piece;
}

static void log_changes(void)
{
    for (uint32_t slot = 0; slot < used; slot++) {
        struct Watched *each = &slots[slot];
        for (uint32_t at = 0; each->address != NULL && at < each->size; at += TAP_PIECE) {
            size_t size = MIN(each->size - at, TAP_PIECE);
            if (memcmp(each->copy + at, each->address + at, size) != 0) {
                memcpy(each->copy + at, each->address + at, size);
                note(TAP_BYTES, 0, (TapType){slot, at}, piece_at(each->copy + at, size));
            }
        }
        each->address = each->depth == ONCE ? NULL : each->address;
    }
}

static void watch(Tap tap, int site, const char *address, size_t size, int lasts)
{
    uint32_t slot = used;
    for (uint32_t i = used; i-- > 0;) {
        bool is_covered = slots[i].address != NULL &&
                          (uintptr_t)address - (uintptr_t)slots[i].address < slots[i].size;
        if (is_covered && lasts <= FOR_GOOD && (lasts == ONCE || slots[i].site == site)) {
            return;
        }
        /* A variable in a loop takes its old slot again. */
        slots[i].address =
            slots[i].site == site && slots[i].depth == lasts ? NULL : slots[i].address;
        slot = slots[i].address == NULL ? i : slot;
    }
    if (slot < MOST_WATCHED) {
        used = MAX(used, slot + 1);
        slots[slot] = (struct Watched){address, MIN(size, MOST_WATCHED_BYTES), site, lasts, {0}};
        note(tap, site, (TapType){slot, (uint32_t)slots[slot].size},
             (WeightedForce){(double)(uintptr_t)address, (double)(uintptr_t)percepts});
    }
}

static intptr_t pass(Tap tap, int site, void *value, int kind, size_t size)
{
    if (tap == TAP_UNSET) {
        memset(value, 0, size);
    }
    if (steps->count == TAP_LOG_CAPACITY || tap == TAP_INDEX || tap == TAP_TURN) {
        /* The call runs on to its end. */
    } else if (tap == TAP_VALUE) {
        note(tap, site, (TapType){(uint32_t)kind, (uint32_t)size}, piece_at(value, size));
    } else if (tap == TAP_ENTER && depth == 0) {
        const void *const *given = value;
        percepts = given[1];
        percepts_end = given[2];
        watch(tap, site, given[0], sizeof(Flocker), FOR_GOOD);
    } else if (tap == TAP_POINTER && value >= (void *)percepts && value < (void *)percepts_end) {
        note(TAP_PERCEPT, site, (TapType){0}, (WeightedForce){(double)(uintptr_t)value, 0});
    } else if (tap == TAP_POINTER) {
        /* It is read at the next statement, once the code itself has got away with following it. */
        watch(tap, site, value, size, ONCE);
    } else if (tap >= TAP_VARIABLE && tap <= TAP_GLOBAL) {
        watch(tap, site, value, size, tap >= TAP_STATIC ? FOR_GOOD : depth);
        log_changes();
    } else {
        log_changes();
        for (uint32_t slot = 0; tap == TAP_LEAVE && slot < used; slot++) {
            slots[slot].address = slots[slot].depth == depth ? NULL : slots[slot].address;
        }
        depth += (tap == TAP_CALL) - (tap == TAP_LEAVE);
        if (tap != TAP_COMPOUND && tap != TAP_ENTER) {
            note(tap, site, (TapType){0}, (WeightedForce){0});
        }
    }
    return tap <= TAP_TURN ? 1 : (intptr_t)value;
}

TapFunction step_log_begin(TapLog *log)
{
    steps = log;
    used = 0;
    depth = 0;
    return pass;
}
