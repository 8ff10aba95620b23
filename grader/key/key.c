/* A key's bytes are a signature, its sheets in little-endian numbers, and a SHA-256 of all that.
 * Each transfer_ function both writes and reads, so the format is stated once. */
#include "grader/key/key.h"

#include "base/error.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { DIGEST_SIZE = 32, MOST_COUNT = 1 << 15 };

/* Its last figure is the version of the format. */
static const char signature[] = "flockwork answers 1\n";

AnswerKey *answer_key_new(const Assignment *assignment)
{
    AnswerKey *key = g_new0(AnswerKey, 1);
    key->assignment = assignment;
    key->count = assignment_code_count(assignment);
    for (AnswerSheet *sheet = key->sheets; sheet < key->sheets + key->count; sheet++) {
        sheet->probes = probe_list_new();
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
    bool is_damaged;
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

static void transfer_flocker(KeyStream *stream, Probe *probe)
{
    Set changed = 0;
    for (ProbeInput input = INPUT_OWN_SPEED; stream->written != NULL && input < input_count();
         input++) {
        changed |= input_get(probe, input) != input_get(stream->last, input) ? set_of(input) : 0;
    }
    if (transfer_number(stream, changed != 0, 2) != 0) {
        transfer(stream, &changed, sizeof changed);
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
        for (ProbeInput input = 0; input < INPUT_OWN_SPEED; input++) {
            percept_set(thing, input, transfer_float(stream, percept_get(thing, input)));
        }
    }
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
        transfer(stream, &sheet->inputs, sizeof sheet->inputs);
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            transfer_array(stream, sheet->runs[reading]);
        }
        if (is_force) {
            transfer(stream, sheet->dependence, sizeof sheet->dependence);
            transfer(stream, sheet->rules, sizeof sheet->rules);
            transfer_charts(stream, sheet);
        } else {
            transfer_responses(stream, sheet, with_hidden);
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
    KeyStream stream = {.written = g_byte_array_new()};
    g_byte_array_append(stream.written, (const guint8 *)signature, sizeof signature - 1);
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
    if (size >= sizeof signature + DIGEST_SIZE &&
        memcmp(start, signature, sizeof signature - 1) == 0) {
        KeyStream stream = {.next = start + sizeof signature - 1,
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
