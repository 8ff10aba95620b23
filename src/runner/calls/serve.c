#include "runner/calls/serve.h"

#include <errno.h>
#include <string.h>

/* The first two are in proportion to measured times. */
enum { GAIN_OF_FINDING = 4, COST_OF_PERCEPT = 3, MOST_GAIN = 4096, TRIAL_EVERY = 256 };

void known_directions_init(KnownDirections *known)
{
    *known = (KnownDirections){0};
    /* Old entries are never cleared, so every one has to be true. */
    for (size_t i = 0; i < FLOCKWORK_KNOWN_ANGLES; i++) {
        known->table.directions[i].fx = 1;
    }
}

/* Before each call of deliberate(). */
static void known_directions_prepare(KnownDirections *known, const Senses *senses,
                                     const Percept *percepts, size_t count)
{
    struct FlockworkKnown *table = &known->table;
    known->gain += GAIN_OF_FINDING * (long)MIN(table->found, MOST_GAIN);
    known->gain = CLAMP(known->gain, 0, MOST_GAIN);
    table->found = 0;
    if (known->gain == 0 && known->turn++ % TRIAL_EVERY != 0) {
        return;
    }
    known->gain -= COST_OF_PERCEPT * (long)MIN(count, FLOCKWORK_KNOWN_ANGLES / 2);
    senses_find_directions(senses, percepts, count, table);
}

/* Reading past the last percept is the commonest overrun. This makes it fail, every time. */
static Decision call_fenced(Server *server, Flocker *self, const Percept *percepts, size_t count)
{
    if (server->fence == NULL) {
        /* Never empty, so that there is an address just past it. */
        g_autofree char *block = g_malloc(count > 0 ? count * sizeof(Percept) : sizeof(double));
        Percept *copy = (Percept *)(count > 0 ? block : block + sizeof(double));
        if (count > 0) {
            memcpy(copy, percepts, count * sizeof(Percept));
        }
        return server->deliberate(self, copy, count);
    }
    Percept *copy = server->fence - count;
    percepts_mark_start(copy);
    if (count > 0) {
        memcpy(copy, percepts, count * sizeof(Percept));
    }
    return server->deliberate(self, copy, count);
}

typedef struct {
    size_t index;
    unsigned ask;
    unsigned long long random_state;
    bool fenced;
    const PackedSituation *probe; /* NULL in a world */
} Call;

static Taps *ready_taps(Server *server, const PackedSituation *probe)
{
    const Request *request = server->request;
    const Change *changes = request_array(request, request->changes_at);
    Taps *taps = &server->taps;
    size_t standing = MIN(request->standing_count, MOST_CHANGES);
    size_t own = probe != NULL ? MIN(probe->change_count, MOST_CHANGES - standing) : 0;
    memcpy(taps->changes, changes, standing * sizeof(Change));
    memcpy(taps->changes + standing, changes + (own > 0 ? probe->first_change : 0),
           own * sizeof(Change));
    taps->change_count = (uint32_t)(standing + own);
    taps->orders = request->orders;
    taps_begin(taps, &server->reply->log);
    return taps;
}

static void heed_taps(const Taps *taps, Response *response)
{
    for (size_t i = 0; i < MAX_FORCES; i++) {
        if (taps->is_spoiled || (taps->reported >> i & 1) != 0) {
            response->forces[i] = taps->is_spoiled ? (WeightedForce){NAN, NAN} : taps->forces[i];
        }
    }
    response->turn = taps->is_spoiled ? NAN : response->turn;
}

static inline void decide(Server *server, Call call, Flocker *self, const Percept *percepts,
                          size_t count)
{
    HostReply *reply = server->reply;
    struct FlockworkNotes notes;
    notes_begin(&notes, &server->request->names, call.random_state);
    notes.taps = server->request->has_taps ? ready_taps(server, call.probe) : NULL;
    self->notes = &notes;
    double memory[MEMORY_SIZE];
    memcpy(memory, self->memory, sizeof memory);
    server->rand_state = ~call.random_state;
    server->slept = 0;
    reply->deciding = (uint32_t)call.index;
    reply->calls++;
    errno = 0; /* a crash with ENOMEM here is put down to the memory limit */

    Decision decision = call.fenced ? call_fenced(server, self, percepts, count)
                                    : server->deliberate(self, percepts, count);

    self->notes = NULL;
    bool explain = (call.ask & ASK_FORCES) != 0;
    Answer *answer = (Answer *)(void *)(reply->answers + reply->answers_size);
    Response *response = (Response *)(void *)(answer + 1);
    response->turn = decision.turn;
    response->speed = decision.speed;
    size_t size = SENDS_MOTION;
    bool is_faulty = !isfinite(decision.turn) || notes.unknown_setting[0] != '\0';
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that are kept */
    bool remembers = memcmp(memory, self->memory, sizeof memory) != 0;
    if (explain || is_faulty || remembers || (call.ask & ASK_DEEDS) != 0) {
        response_take_deeds(response, &decision, self);
        size = SENDS_DEEDS;
    }
    size_t shown = explain ? MIN(notes.shown_count, FLOCKWORK_MAX_SHOWN) : 0;
    if (explain || is_faulty) {
        response_take_forces(response, &decision, &server->request->names, &notes);
        response->drew =
            notes.random_state != call.random_state || server->rand_state != ~call.random_state;
        G_STATIC_ASSERT(sizeof notes.shown[0] == sizeof(Shown));
        memcpy(response + 1, notes.shown, shown * sizeof(Shown));
        size = SENDS_ALL;
    }
    if (server->request->has_taps) {
        heed_taps(&server->taps, response);
    }
    *answer = (Answer){(uint32_t)call.index, (uint16_t)size, (uint16_t)shown};
    reply->answers_size += sizeof *answer + size + shown * sizeof(Shown);
}

static bool perceive(void *data, size_t seer, const Percept *percepts, size_t count)
{
    Server *server = data;
    const Request *request = server->request;
    if (request->only != EVERYONE && request->only != seer) {
        return true;
    }
    const Pose *pose = (const Pose *)request_array(request, request->poses_at) + seer;
    const Profile *profiles = request_array(request, request->profiles_at);
    Call call = {
        .index = seer,
        .ask = ((const uint8_t *)request_array(request, request->asks_at))[seer],
        .random_state = flocker_random_state(request->seed, pose->id, request->step),
        .fenced = request->count <= FENCED_PERCEPTS,
    };
    const Extras *extras = (const Extras *)request_array(request, request->extras_at) + seer;
    bool plain = (call.ask & ASK_WITH_EXTRAS) == 0;
    Flocker self;
    flocker_fill(&self, &profiles[pose->profile], pose->speed, plain ? NULL : extras->traits,
                 plain ? NULL : extras->memory);
    if ((call.ask & ASK_WITH_FELT) != 0) {
        memcpy((char *)&self + FELT_OFFSET, extras->felt, FELT_BYTES);
    }
    if (server->known != NULL && !call.fenced) {
        known_directions_prepare(server->known, server->senses, percepts, count);
    }
    decide(server, call, &self, percepts, count);
    return true;
}

static void serve_world(Server *server)
{
    const Request *request = server->request;
    Surroundings surroundings = {
        .space = &request->space,
        .profiles = request_array(request, request->profiles_at),
        .profile_count = request->profile_count,
        .poses = request_array(request, request->poses_at),
        .count = request->count,
    };
    Seers seers = {.kinds = BIT(request->steered),
                   .part = server->part,
                   .parts = request->parts,
                   .also_read = request_array(request, request->asks_at)};
    senses_each(server->senses, &surroundings, seers, perceive, server);
}

/* So that a variable which is never set does not carry one probe's numbers into the next. */
static G_GNUC_NO_INLINE void scrub_stack(void)
{
    char stack[4096];
    explicit_bzero(stack, sizeof stack);
}

static void serve_probes(Server *server)
{
    const Request *request = server->request;
    const PackedSituation *probes = request_array(request, request->probes_at);
    const Percept *percepts = request_array(request, request->percepts_at);
    size_t end = MIN(request->count - 1, request->only) + 1;
    /* One probe alone may still need those before it, for its memory. */
    size_t first = request->only == end - 1 && probes[end - 1].follows == 0 ? end - 1 : 0;
    double memories[MOST_FOLLOWS][MEMORY_SIZE];
    for (size_t i = first; i < end; i++) {
        const PackedSituation *probe = &probes[i];
        Flocker self = probe->self;
        if (probe->follows > 0) {
            memcpy(self.memory, memories[(i - probe->follows) % MOST_FOLLOWS], sizeof self.memory);
        }
        Call call = {i, ASK_DECISION | ASK_FORCES, probe->random_state,
                     probe->percept_count <= FENCED_PERCEPTS, probe};
        scrub_stack();
        decide(server, call, &self, percepts + probe->first_percept, probe->percept_count);
        memcpy(memories[i % MOST_FOLLOWS], self.memory, sizeof self.memory);
    }
}

void serve(Server *server)
{
    server->reply->log.ticks = server->reply->log.count = 0;
    if (server->request->probing) {
        serve_probes(server);
    } else {
        serve_world(server);
    }
}
