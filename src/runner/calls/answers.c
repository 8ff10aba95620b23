#include "runner/calls/request.h"

#include <string.h>

/* One answer, copied out of the host's reach. */
typedef struct {
    Answer head;
    Response response; /* set only as far as the head says */
    Shown shown[FLOCKWORK_MAX_SHOWN];
} CopiedAnswer;

static inline bool take(Answers *answers, void *into, size_t size)
{
    if (answers->size < size) {
        return false;
    }
    memcpy(into, answers->bytes, size);
    answers->bytes += size;
    answers->size -= size;
    /* Keeps the compiler from reading the shared bytes again in place of the copy. */
    __asm__ volatile("" ::: "memory");
    return true;
}

/* As a call, it would keep `answers` in memory, which doubles the cost of a plain answer. */
static inline __attribute__((always_inline)) bool take_record(Answers *answers,
                                                              CopiedAnswer *record)
{
    const Answer *head = &record->head;
    Response *response = &record->response;
    if (!take(answers, &record->head, sizeof record->head)) {
        return false;
    }
    /* Sizes that the compiler knows make quick copies. */
    bool is_whole = head->size == SENDS_MOTION ? take(answers, response, SENDS_MOTION)
                    : head->size == SENDS_DEEDS
                        ? take(answers, response, SENDS_DEEDS)
                        : head->size == SENDS_ALL && take(answers, response, SENDS_ALL);
    response->unknown_setting[head->size == SENDS_ALL ? FLOCKWORK_LABEL_SIZE - 1 : 0] = '\0';
    /* A bool that holds anything but 0 or 1 is undefined. */
    response->drew = head->size == SENDS_ALL && *(const unsigned char *)&response->drew != 0;
    return is_whole && head->shown_count <= FLOCKWORK_MAX_SHOWN &&
           (head->shown_count == 0 ||
            take(answers, record->shown, head->shown_count * sizeof(Shown)));
}

/* A force that can be added up, squared and drawn. */
static WeightedForce tamed(WeightedForce force)
{
    const double largest = 1e100;
    if (!isfinite(force.fx) || !isfinite(force.fy)) {
        return (WeightedForce){0, 0};
    }
    double size = fmax(fabs(force.fx), fabs(force.fy));
    return size > largest ? force_scale(force, largest / size) : force;
}

/* Keeps the whole, printable characters. */
static void clean_label(const char raw[FLOCKWORK_LABEL_SIZE], char clean[FLOCKWORK_LABEL_SIZE])
{
    const char *end = raw + strnlen(raw, FLOCKWORK_LABEL_SIZE - 1);
    while (raw < end) {
        gunichar letter = g_utf8_get_char_validated(raw, end - raw);
        bool whole = g_unichar_validate(letter);
        if (whole && g_unichar_isprint(letter)) {
            clean += g_unichar_to_utf8(letter, clean);
        }
        raw = whole ? g_utf8_next_char(raw) : raw + 1;
    }
    *clean = '\0';
}

static void add_arrows(const Questions *step, const CopiedAnswer *record)
{
    size_t index = record->head.index;
    Response response = record->response;
    for (size_t i = 0; i < MAX_FORCES; i++) {
        response.forces[i] = tamed(response.forces[i]);
    }
    const Profile *profile = world_profile(step->world, &step->state->agents[index]);
    plan_add_response(step->plan, index, profile, &response);

    for (size_t i = 0; i < record->head.shown_count; i++) {
        char label[FLOCKWORK_LABEL_SIZE];
        clean_label(record->shown[i].label, label);
        WeightedForce force = tamed(record->shown[i].force);
        plan_add_arrow(step->plan, index, ROLE_SHOWN, label[0] != '\0' ? label : NULL,
                       (Vector){force.fx, force.fy, 0});
    }
}

/* Answers come in order of place, so their intents are scattered. Any index will do for a hint. */
static inline void fetch_ahead(Answers answers, const Questions *step)
{
    enum { AHEAD = 15 * (sizeof(Answer) + SENDS_MOTION) };
    if (answers.size >= AHEAD + sizeof(Answer)) {
        uint32_t index = 0;
        memcpy(&index, answers.bytes + AHEAD + offsetof(Answer, index), sizeof index);
        __builtin_prefetch(&step->plan->intents[MIN(index, step->state->count)]);
        __builtin_prefetch(&step->asks[MIN(index, step->state->count)]);
    }
}

/* Clears the actions that the agent cannot do, which its code need not have set. Returns whether
 * the others are all finite. */
static bool check_deeds(const Questions *step, CopiedAnswer *record)
{
    const World *world = step->world;
    const Profile *profile = world_profile(world, &step->state->agents[record->head.index]);
    double *actions = record->response.actions;
    bool is_finite = true;
    for (BrainAction action = ACT_SPEED + 1; action < ACT_COUNT; action++) {
        actions[action] =
            action_is_possible(action, &world->settings, profile) ? actions[action] : 0;
        is_finite = is_finite && isfinite(actions[action]);
    }
    return is_finite;
}

static ReadResult read_world(Answers answers, Questions *step)
{
    CopiedAnswer record = {0};
    const Answer *head = &record.head;
    const Response *response = &record.response;
    while (answers.size > 0) {
        fetch_ahead(answers, step);
        if (!take_record(&answers, &record) || head->index >= step->state->count) {
            return READ_GARBLED;
        }
        uint8_t ask = step->asks[head->index];
        bool explain = (ask & ASK_FORCES) != 0;
        if (ask == 0 || (explain && head->size != SENDS_ALL)) {
            return READ_GARBLED;
        }
        if (!isfinite(response->turn) || !isfinite(response->speed) ||
            (head->size >= SENDS_DEEDS && !check_deeds(step, &record)) ||
            response->unknown_setting[0] != '\0') {
            step->culprit = head->index;
            memcpy(&step->response, response, head->size);
            return READ_NOT_FINITE;
        }
        step->asks[head->index] = 0;
        step->answered++;
        step->plan->intents[head->index] =
            (Intent){.decided = true, .turn = response->turn, .speed = response->speed};
        if (head->size >= SENDS_DEEDS) {
            Deeds *deeds = plan_remember(step->plan, head->index, response->memory);
            memcpy(deeds->actions, response->actions, sizeof deeds->actions);
        }
        if (explain) {
            add_arrows(step, &record);
        }
    }
    return READ_WELL;
}

static ReadResult read_probes(Answers answers, Questions *list)
{
    if (list->wire->is_on) {
        uint32_t count = *(const volatile uint32_t *)&answers.log->count;
        g_array_append_vals(list->wire->events, answers.log->events, MIN(count, TAP_LOG_CAPACITY));
        list->wire->ticks += answers.log->ticks;
    }
    CopiedAnswer record = {0};
    while (answers.size > 0) {
        size_t index = list->answered;
        if (index == list->count || !take_record(&answers, &record) || record.head.index != index ||
            record.head.size != SENDS_ALL) {
            return READ_GARBLED;
        }
        list->responses[index] = record.response;
        list->answered++;
    }
    return READ_WELL;
}

ReadResult answers_read(Answers answers, Questions *questions)
{
    return (questions->world != NULL ? read_world : read_probes)(answers, questions);
}

Ending ending_read(const Ending *shared)
{
    Ending ending = *shared;
    ending.frame_count = MIN(ending.frame_count, MAX_FRAMES);
    ending.detail[DETAIL_SIZE - 1] = '\0';
    return ending;
}
