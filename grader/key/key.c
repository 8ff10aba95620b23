/* A key's bytes are a signature, its sheets in little-endian numbers, and a SHA-256 of all that.
 * Each transfer_ function both writes and reads, so the format is stated once. */
#include "grader/key/key.h"

#include "base/error.h"
#include "grader/key/shares.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { DIGEST_SIZE = 32, MOST_COUNT = 1 << 15 };

/* The figure is the version of the format. The second adds episodes and the further senses. */
static const char signatures[][21] = {"flockwork answers 1\n", "flockwork answers 2\n"};
enum { SIGNATURE_SIZE = sizeof signatures[0] - 1 };

AnswerKey *answer_key_new(const Assignment *assignment)
{
    AnswerKey *key = g_new0(AnswerKey, 1);
    key->assignment = assignment;
    key->count = assignment_code_count(assignment);
    for (AnswerSheet *sheet = key->sheets; sheet < key->sheets + key->count; sheet++) {
        sheet->probes = probe_list_new();
        sheet->episodes = episode_list_new();
        sheet->charts = g_array_new(FALSE, TRUE, sizeof(StoredChart));
        sheet->responses = g_array_new(FALSE, TRUE, sizeof(Response));
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            sheet->runs[reading] = g_array_new(FALSE, TRUE, sizeof(RunPoint));
        }
    }
    return key;
}

void answer_key_free(AnswerKey *key)
{
    for (size_t i = 0; key != NULL && i < key->count; i++) {
        g_ptr_array_unref(key->sheets[i].probes);
        g_ptr_array_unref(key->sheets[i].episodes);
        g_array_unref(key->sheets[i].charts);
        g_array_unref(key->sheets[i].responses);
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            g_array_unref(key->sheets[i].runs[reading]);
        }
    }
    g_free(key);
}

static bool acts_alone(const Probe *probe)
{
    bool acts = probe->count == 1;
    for (size_t reading = 0; acts && reading < MAX_READINGS; reading++) {
        acts = force_notices(probe->answers[reading], probe->empty->answers[reading]);
    }
    return acts;
}

static int asking_order(const void *first, const void *second)
{
    const Probe *a = *(Probe *const *)first;
    const Probe *b = *(Probe *const *)second;
    int hidden = (a->source == SOURCE_HIDDEN) - (b->source == SOURCE_HIDDEN);
    return hidden != 0 ? hidden : (int)a->stage - (int)b->stage;
}

void sheet_arrange(AnswerSheet *sheet, bool is_force)
{
    for (size_t i = 0; is_force && i < sheet->probes->len; i++) {
        Probe *probe = sheet->probes->pdata[i];
        probe->acting = acts_alone(probe);
        for (const Probe *member = probe->members; member != NULL; member = member->next) {
            probe->acting += acts_alone(member);
        }
        probe->stage = probe->count > 1    ? STAGE_GROUP
                       : probe->acting > 0 ? STAGE_ACTING
                                           : STAGE_IDLE;
    }
    g_ptr_array_sort(sheet->probes, asking_order);
    sheet->public_count = 0;
    for (size_t i = 0; i < sheet->probes->len; i++) {
        Probe *probe = sheet->probes->pdata[i];
        probe->index = i;
        sheet->public_count += probe->source != SOURCE_HIDDEN;
    }
}

typedef struct {
    GByteArray *written; /* NULL while reading */
    const guint8 *next, *end;
    bool is_extended, is_damaged;
    Probe *last; /* a flocker is stored as its differences from this one */
} KeyStream;

static void transfer(KeyStream *stream, void *data, size_t size)
{
    if (stream->written != NULL) {
        g_byte_array_append(stream->written, data, (guint)size);
    } else if (size > (size_t)(stream->end - stream->next)) {
        stream->is_damaged = true;
    } else if (size > 0) {
        memcpy(data, stream->next, size);
        stream->next += size;
    }
}

/* Below `limit`, which also says how many bytes it takes. */
static size_t transfer_number(KeyStream *stream, size_t number, size_t limit)
{
    guint16 stored = stream->written != NULL ? (guint16)number : 0;
    transfer(stream, &stored, limit <= 256 ? 1 : 2);
    stream->is_damaged |= stored >= limit;
    return stream->is_damaged ? 0 : stored;
}

static double transfer_float(KeyStream *stream, double number)
{
    float stored = (float)number;
    transfer(stream, &stored, sizeof stored);
    return stored;
}

static void transfer_force(KeyStream *stream, WeightedForce *force)
{
    if (transfer_number(stream, force->fx != 0 || force->fy != 0, 2) != 0) {
        force->fx = transfer_float(stream, force->fx);
        force->fy = transfer_float(stream, force->fy);
    }
}

static void transfer_array(KeyStream *stream, GArray *array)
{
    g_array_set_size(array, (guint)transfer_number(stream, array->len, MOST_COUNT));
    transfer(stream, array->data, (size_t)array->len * g_array_get_element_size(array));
}

static bool is_stored(const KeyStream *stream, ProbeInput input)
{
    return stream->is_extended || !input_is_further(input);
}

/* In a stored set, the further senses come after all the other inputs. */
static void transfer_inputs(KeyStream *stream, Set *inputs)
{
    ProbeInput order[INPUT_SETTING + MAX_SETTINGS];
    size_t count = 0;
    Set stored = 0;
    for (int further = 0; further <= 1; further++) {
        for (ProbeInput input = 0; input < G_N_ELEMENTS(order); input++) {
            if (input_is_further(input) == further) {
                stored |= set_has(*inputs, input) ? set_of(count) : 0;
                order[count++] = input;
            }
        }
    }
    transfer(stream, &stored, sizeof stored);
    *inputs = 0;
    for (size_t i = 0; i < count; i++) {
        *inputs |= set_has(stored, i) ? set_of(order[i]) : 0;
    }
}

static void transfer_flocker(KeyStream *stream, Probe *probe)
{
    Set changed = 0;
    for (ProbeInput input = INPUT_OWN_SPEED; stream->written != NULL && input < input_count();
         input++) {
        bool differs = input_get(probe, input) != input_get(stream->last, input);
        changed |= differs && is_stored(stream, input) ? set_of(input) : 0;
    }
    if (transfer_number(stream, changed != 0, 2) != 0) {
        transfer_inputs(stream, &changed);
    }
    for (ProbeInput input = INPUT_OWN_SPEED; changed != 0 && input < input_count(); input++) {
        if (set_has(changed, input)) {
            double value = input_get(probe, input);
            transfer(stream, &value, sizeof value);
            input_set(stream->last, input, value);
        }
    }
    probe->self = stream->last->self;
}

static void transfer_answers(KeyStream *stream, Probe *probe)
{
    WeightedForce *answers = probe->answers;
    transfer_force(stream, &answers[0]);
    if (transfer_number(stream, force_distance(answers[0], answers[1]) > 0, 2) != 0) {
        transfer_force(stream, &answers[1]);
    } else {
        answers[1] = answers[0];
    }
    probe->tolerance = transfer_float(stream, probe->tolerance);
    probe->is_random = stream->is_extended && transfer_number(stream, probe->is_random, 2) != 0;
}

/* One with nothing in sight, a single thing or a group; `probe` is NULL while reading. */
static Probe *transfer_probe(KeyStream *stream, Probe *probe, size_t number)
{
    size_t count = transfer_number(stream, probe != NULL ? probe->count : 0, 256);
    probe = probe != NULL ? probe : probe_new(&stream->last->self, count);
    probe->source = (ProbeSource)transfer_number(stream, probe->source, SOURCE_HIDDEN + 1);
    if (probe->source == SOURCE_COURSE) {
        transfer(stream, probe->where,
                 transfer_number(stream, strlen(probe->where), sizeof probe->where));
    } else {
        g_snprintf(probe->where, sizeof probe->where, "%s probe %zu",
                   probe->source == SOURCE_HIDDEN ? "hidden" : "public", number);
    }
    transfer_flocker(stream, probe);
    for (Percept *thing = probe->percepts; thing < probe->percepts + count; thing++) {
        for (ProbeInput input = 0; input < INPUT_OWN_SPEED && is_stored(stream, input); input++) {
            percept_set(thing, input, transfer_float(stream, percept_get(thing, input)));
        }
    }
    probe_complete_things(probe);
    size_t miss =
        transfer_number(stream, probe->missed * 2 + probe->missed_above, 2UL * INPUT_OWN_SPEED);
    probe->missed = (ProbeInput)(miss / 2);
    probe->missed_above = miss % 2 != 0;
    transfer_answers(stream, probe);
    return probe;
}

static void transfer_members(KeyStream *stream, AnswerSheet *sheet, Probe *group)
{
    Probe **link = &group->members;
    for (size_t i = 0; i < group->count; i++, link = &(*link)->next) {
        if (*link == NULL) {
            *link = probe_seeing(group, &group->percepts[i], 1);
            (*link)->is_member = true;
            (*link)->answers[0] = (WeightedForce){0};
            (*link)->answers[1] = (WeightedForce){0};
            g_ptr_array_add(sheet->probes, *link);
        }
        transfer_answers(stream, *link);
    }
}

/* As they were made: each flocker's empty probe, and then the others that it has. */
static GPtrArray *list_stored(const AnswerSheet *sheet, bool with_hidden)
{
    GPtrArray *stored = g_ptr_array_new();
    size_t count = with_hidden ? sheet->probes->len : sheet->public_count;
    for (size_t i = 0; i < count; i++) {
        const Probe *empty = sheet->probes->pdata[i];
        if (empty->empty != NULL && empty->empty != empty) {
            continue;
        }
        g_ptr_array_add(stored, sheet->probes->pdata[i]);
        for (size_t j = 0; empty->empty != NULL && j < count; j++) {
            Probe *probe = sheet->probes->pdata[j];
            if (probe->empty == empty && probe != empty && !probe->is_member) {
                g_ptr_array_add(stored, probe);
            }
        }
    }
    return stored;
}

static void transfer_probes(KeyStream *stream, AnswerSheet *sheet, bool is_force, bool with_hidden)
{
    g_autoptr(GPtrArray) stored = list_stored(sheet, with_hidden);
    size_t count = transfer_number(stream, stored->len, MOST_COUNT);
    Probe *empty = NULL;
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        Probe *probe = transfer_probe(stream, i < stored->len ? stored->pdata[i] : NULL, i + 1);
        if (stream->written == NULL) {
            g_ptr_array_add(sheet->probes, probe);
            empty = is_force && (probe->count == 0 || empty == NULL) ? probe : empty;
            probe->empty = empty;
        }
        if (is_force && probe->count > 1) {
            transfer_members(stream, sheet, probe);
        }
    }
    if (stream->written == NULL) {
        sheet_arrange(sheet, is_force);
    }
}

static void transfer_responses(KeyStream *stream, AnswerSheet *sheet, bool with_hidden)
{
    transfer(stream, &sheet->inertia, sizeof sheet->inertia);
    transfer(stream, &sheet->speed_share, sizeof sheet->speed_share);
    transfer(stream, &sheet->independent, sizeof sheet->independent);
    size_t probes = with_hidden ? sheet->probes->len : sheet->public_count;
    size_t count = isnan(sheet->inertia) || isnan(sheet->speed_share) ? probes * MAX_READINGS : 0;
    g_array_set_size(sheet->responses, MAX(sheet->responses->len, (guint)count));
    for (size_t i = 0; i < count; i++) {
        Response *response = &g_array_index(sheet->responses, Response, i);
        const Probe *probe = sheet->probes->pdata[i / MAX_READINGS];
        response->turn = probe->answers[i % MAX_READINGS].fx;
        response->speed = probe->answers[i % MAX_READINGS].fy;
        for (size_t force = 0; force < declared_in_use()->force_count; force++) {
            transfer_force(stream, &response->forces[force]);
        }
    }
}

static void transfer_charts(KeyStream *stream, AnswerSheet *sheet)
{
    transfer_array(stream, sheet->charts);
    for (size_t i = 0; i < sheet->charts->len; i++) {
        size_t index = g_array_index(sheet->charts, StoredChart, i).probe;
        stream->is_damaged |= index >= sheet->public_count ||
                              ((const Probe *)sheet->probes->pdata[index])->count != 1;
    }
}

/* Each step has the channels that have changed since the step before. */
static void transfer_steps(KeyStream *stream, Episode *episode, Set channels)
{
    episode->answers =
        episode->answers != NULL ? episode->answers : g_new0(Response, episode->length);
    Response last = {0};
    for (Response *answer = episode->answers; answer < episode->answers + episode->length;
         answer++) {
        guint32 changed =
            stream->written != NULL ? (guint32)channels_differing(answer, &last, channels) : 0;
        if (transfer_number(stream, changed != 0, 2) != 0) {
            transfer(stream, &changed, sizeof changed);
        }
        for (changed &= (guint32)channels; changed != 0; changed &= changed - 1) {
            size_t channel = set_first(changed);
            channel_set(&last, channel, transfer_float(stream, channel_get(answer, channel)));
        }
        *answer = last;
    }
}

static void transfer_shares(KeyStream *stream, Episode *episode)
{
    episode->shares =
        episode->shares != NULL ? episode->shares : g_array_new(FALSE, TRUE, sizeof(Share));
    transfer_array(stream, episode->shares);
    for (size_t i = 0; i < episode->shares->len; i++) {
        const Share *share = &g_array_index(episode->shares, Share, i);
        Measure measure = share->measure;
        stream->is_damaged |= measure.channel >= CHANNEL_COUNT || measure.kind >= MEASURE_KINDS ||
                              measure.step >= episode->length || measure.earlier > measure.step ||
                              share->below > SOLUTION_TRIES_FACTOR * episode->tries;
    }
}

static void transfer_episode(KeyStream *stream, Episode *episode, size_t number, Set channels)
{
    size_t count = transfer_number(stream, episode->scenes->len, MOST_COUNT);
    episode->length = 0;
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        Probe *scene =
            transfer_probe(stream, stream->written != NULL ? episode_scene(episode, i) : NULL, 0);
        scene->steps = transfer_number(stream, scene->steps, MOST_COUNT);
        stream->is_damaged |= scene->steps == 0 || episode->length > MOST_COUNT;
        episode->length += scene->steps;
        if (scene->source != SOURCE_COURSE) {
            g_snprintf(scene->where, sizeof scene->where, "%s episode %zu",
                       scene->source == SOURCE_HIDDEN ? "hidden" : "public", number);
        }
        if (stream->written == NULL) {
            g_ptr_array_add(episode->scenes, scene);
        }
    }
    stream->is_damaged |= count == 0;
    episode->reading = (unsigned)transfer_number(stream, episode->reading, MAX_READINGS);
    episode->drew = transfer_number(stream, episode->drew, 2) != 0;
    episode->tries = transfer_number(stream, episode->tries, MOST_COUNT);
    if (episode->tries > 0) {
        transfer_shares(stream, episode);
    } else {
        transfer_steps(stream, episode, channels);
    }
}

/* The hidden ones come last. */
static void transfer_episodes(KeyStream *stream, AnswerSheet *sheet, bool is_force,
                              bool with_hidden)
{
    sheet->remembers = transfer_number(stream, sheet->remembers, 2) != 0;
    sheet->draws_soon = transfer_number(stream, sheet->draws_soon, 2) != 0;
    sheet->draws_late = transfer_number(stream, sheet->draws_late, 2) != 0;
    transfer(stream, &sheet->judged, sizeof sheet->judged);
    transfer(stream, &sheet->random, sizeof sheet->random);
    stream->is_damaged |= (sheet->judged | sheet->random) >= set_of(CHANNEL_COUNT);
    size_t count = sheet->episodes->len;
    while (!with_hidden && count > 0 && episode_is_hidden(sheet->episodes->pdata[count - 1])) {
        count--;
    }
    count = transfer_number(stream, count, MOST_COUNT);
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        if (stream->written == NULL) {
            g_ptr_array_add(sheet->episodes, episode_new());
        }
        transfer_episode(stream, sheet->episodes->pdata[i], i + 1,
                         sheet->judged | (is_force ? 0 : set_of(CHANNEL_ACTIONS) - 1));
    }
}

static void transfer_dependence(KeyStream *stream, Dependence *dependence)
{
    transfer_inputs(stream, &dependence->when);
    transfer_inputs(stream, &dependence->direction);
    transfer_inputs(stream, &dependence->weight);
    transfer_inputs(stream, &dependence->strengthens);
    transfer_inputs(stream, &dependence->weakens);
}

static void transfer_key(KeyStream *stream, AnswerKey *key, bool with_hidden)
{
    const Declared *declared = declared_in_use();
    G_GNUC_UNUSED g_autoptr(Probe) last = stream->last = probe_new(&(Flocker){0}, 0);
    stream->is_damaged |=
        transfer_number(stream, declared->force_count, 256) != declared->force_count;
    stream->is_damaged |=
        transfer_number(stream, declared->setting_count, 256) != declared->setting_count;
    if (transfer_number(stream, key->has_hidden && with_hidden, 2) != 0) {
        key->has_hidden = true;
        transfer(stream, &key->seed, sizeof key->seed);
    }
    for (size_t i = 0; i < key->count; i++) {
        AnswerSheet *sheet = &key->sheets[i];
        g_assert(sheet->probes != NULL);
        bool is_force = i < declared->force_count;
        transfer_probes(stream, sheet, is_force, with_hidden);
        transfer_inputs(stream, &sheet->inputs);
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            transfer_array(stream, sheet->runs[reading]);
        }
        if (is_force) {
            for (size_t reading = 0; reading < MAX_READINGS; reading++) {
                transfer_dependence(stream, &sheet->dependence[reading]);
            }
            transfer(stream, sheet->rules, sizeof sheet->rules);
            transfer_charts(stream, sheet);
        } else {
            transfer_responses(stream, sheet, with_hidden);
        }
        if (stream->is_extended) {
            transfer_episodes(stream, sheet, is_force, with_hidden);
        }
    }
    stream->last = NULL;
}

static void find_digest(const guint8 *bytes, size_t size, guint8 digest[DIGEST_SIZE])
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, bytes, (gssize)size);
    g_checksum_get_digest(sum, digest, &(gsize){DIGEST_SIZE});
}

GBytes *answer_key_pack(AnswerKey *key, bool with_hidden)
{
    KeyStream stream = {.written = g_byte_array_new(), .is_extended = key->is_extended};
    g_byte_array_append(stream.written, (const guint8 *)signatures[key->is_extended],
                        SIGNATURE_SIZE);
    transfer_key(&stream, key, with_hidden);
    guint8 digest[DIGEST_SIZE];
    find_digest(stream.written->data, stream.written->len, digest);
    return g_byte_array_free_to_bytes(g_byte_array_append(stream.written, digest, sizeof digest));
}

AnswerKey *answer_key_unpack(const Assignment *assignment, GBytes *bytes, GError **error)
{
    size_t size = 0;
    const guint8 *start = g_bytes_get_data(bytes, &size);
    g_autoptr(AnswerKey) key = answer_key_new(assignment);
    bool is_whole = size > SIGNATURE_SIZE + DIGEST_SIZE;
    key->is_extended = is_whole && memcmp(start, signatures[1], SIGNATURE_SIZE) == 0;
    if (is_whole && memcmp(start, signatures[key->is_extended], SIGNATURE_SIZE) == 0) {
        KeyStream stream = {.is_extended = key->is_extended,
                            .next = start + SIGNATURE_SIZE,
                            .end = start + size - DIGEST_SIZE};
        guint8 digest[DIGEST_SIZE];
        find_digest(start, size - DIGEST_SIZE, digest);
        stream.is_damaged = memcmp(digest, stream.end, DIGEST_SIZE) != 0;
        transfer_key(&stream, key, true);
        if (!stream.is_damaged && stream.next == stream.end) {
            return g_steal_pointer(&key);
        }
    }
    fail(error,
         "%s is damaged, or is of another assignment or another version of flockwork; get a "
         "fresh copy of the assignment",
         ANSWER_KEY_FILE);
    return NULL;
}
