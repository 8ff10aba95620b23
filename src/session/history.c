#include "session/history.h"

void history_init(History *history, size_t limit)
{
    *history = (History){.records = g_array_new(FALSE, TRUE, sizeof(Record)), .limit = limit};
}

void history_clear(History *history)
{
    history_cut(history, 0);
    g_clear_pointer(&history->records, g_array_unref);
}

Record *history_at(const History *history, size_t frame)
{
    if (frame < history->first || frame >= history_end(history)) {
        return NULL;
    }
    return &g_array_index(history->records, Record, frame - history->first);
}

Moment *history_moment(const History *history, size_t frame)
{
    const Record *record = history_at(history, frame);
    return record != NULL ? record->moment : NULL;
}

size_t history_checkpoint(const History *history, size_t frame)
{
    frame = CLAMP(frame, history->first, history_end(history) - 1);
    while (history_moment(history, frame) == NULL) {
        frame--;
    }
    return frame;
}

static bool is_edited(const Record *record)
{
    return (record->marks & BIT(MARK_EDIT)) != 0;
}

/* An edited moment brings a world of its own. */
static size_t cost(const Record *record)
{
    if (record->moment == NULL) {
        return 0;
    }
    const World *world = moment_world(record->moment);
    size_t own = world->profiles->len * sizeof(Profile) + world_start(world)->count * sizeof(Agent);
    return moment_bytes(record->moment) + (is_edited(record) ? own : 0);
}

static void let_go(History *history, Record *record)
{
    history->bytes -= cost(record);
    g_clear_pointer(&record->moment, moment_unref);
}

void history_put(History *history, const Record *record)
{
    size_t frame = record->moment->state->frame;
    if (history->records->len == 0) {
        history->first = frame;
    }
    Moment *moment = moment_ref(record->moment);
    Record *place = history_at(history, frame);
    if (place != NULL) {
        let_go(history, place);
    } else {
        g_assert(frame == history_end(history));
        g_array_append_vals(history->records, record, 1);
        history->bytes += sizeof(Record);
        place = history_at(history, frame);
    }
    place->moment = moment;
    place->marks &= ~BIT(MARK_FAULT);
    place->marks |= moment->fault != NULL ? BIT(MARK_FAULT) : 0;
    history->bytes += cost(place);
}

static void remove_records(History *history, size_t from, size_t to)
{
    for (size_t frame = from; frame < to; frame++) {
        let_go(history, history_at(history, frame));
        history->bytes -= sizeof(Record);
    }
    g_array_remove_range(history->records, (guint)(from - history->first), (guint)(to - from));
}

void history_cut(History *history, size_t frame)
{
    if (frame < history_end(history) && history->records->len > 0) {
        remove_records(history, MAX(frame, history->first), history_end(history));
    }
}

/* Forgets the older half altogether, but nothing from `spare` on. */
static bool forget_oldest(History *history, size_t spare)
{
    size_t middle = history->first + (history->records->len + 1) / 2;
    size_t first = history_checkpoint(history, MIN(middle, spare));
    /* The new start needs its moment, and the older half may have kept none. */
    size_t latest = history_checkpoint(history, spare);
    for (size_t frame = middle; first == history->first && frame <= latest; frame++) {
        first = history_moment(history, frame) != NULL ? frame : first;
    }
    if (first == history->first) {
        return false;
    }
    remove_records(history, history->first, first);
    history->first = first;
    return true;
}

void history_thin(History *history, size_t spare, size_t spare_end)
{
    if (history->bytes <= history->limit) {
        return;
    }
    /* The records themselves may take half, which leaves room for checkpoints. */
    while (history->records->len * sizeof(Record) > history->limit / 2 &&
           forget_oldest(history, spare)) {
    }
    size_t goal = history->limit / 4 * 3;
    size_t last = history_end(history) - 1;
    for (size_t stride = 2; history->bytes > goal && stride / 2 <= last; stride *= 2) {
        for (size_t frame = history->first + 1; frame < last && history->bytes > goal; frame++) {
            Record *record = history_at(history, frame);
            /* No simulation can make an edited state again. */
            if (frame % stride != 0 && !is_edited(record) && (frame < spare || frame > spare_end)) {
                let_go(history, record);
            }
        }
    }
    while (history->bytes > history->limit && forget_oldest(history, spare)) {
    }
}
