/* The steps of a run so far, by State.frame, within a bound on memory. Past the bound it keeps
 * evenly spaced checkpoints, from which a Run makes the states between them again. */
#pragma once

#include "session/moment.h"
#include "sim/metrics.h"

typedef enum {
    MARK_COLLISION,
    MARK_MEAL,
    MARK_DEATH,
    MARK_EDIT,
    MARK_FAULT,
    MARK_COUNT
} HistoryMark;

/* No flocker took part, so it is the same under any brain. */
#define MADE_BY_ENGINE 0u

typedef struct {
    Moment *moment; /* NULL if it was let go */
    Metrics metrics;
    Mask marks;       /* BIT(HistoryMark): what happened on the way here */
    unsigned made_by; /* the serial of the brain whose decisions led here, or MADE_BY_ENGINE */
    unsigned edition; /* of the run, when it was added: the same number means the same past */
} Record;

typedef struct {
    GArray *records;
    size_t first; /* the frame of records[0]: above 0 only after a very long run */
    size_t bytes, limit;
} History;

void history_init(History *history, size_t limit);
void history_clear(History *history);

/* One past the last frame. */
static inline size_t history_end(const History *history)
{
    return history->first + history->records->len;
}

/* Each is NULL where there is none. */
Record *history_at(const History *history, size_t frame);
Moment *history_moment(const History *history, size_t frame);

/* The last frame at or before this one that has its moment. The first and the last always do. */
size_t history_checkpoint(const History *history, size_t frame);

/* Appends the record, or gives its moment to the record that is there. Takes a reference. */
void history_put(History *history, const Record *record);

/* Forgets this frame and all after it. */
void history_cut(History *history, size_t frame);

/* Lets moments go until it is within its limit, sparing the frames from `spare` to `spare_end`. */
void history_thin(History *history, size_t spare, size_t spare_end);
