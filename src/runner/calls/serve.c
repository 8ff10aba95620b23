#include "runner/calls/serve.h"

#include <errno.h>
#include <string.h>

static unsigned char *put(unsigned char *at, const void *data, size_t size)
{
    memcpy(at, data, size);
    return at + size;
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
    memset(copy - 1, 0, sizeof(Percept));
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
} Call;

static inline void decide(Server *server, Call call, Flocker *self, const Percept *percepts,
                          size_t count)
{
    HostReply *reply = server->reply;
    struct FlockworkNotes notes;
    notes_begin(&notes, &server->request->names, call.random_state);
    self->notes = &notes;
    double memory[MEMORY_SIZE];
    memcpy(memory, self->memory, MEMORY_BYTES);
    server->rand_state = ~call.random_state;
    server->slept = 0;
    reply->deciding = (uint32_t)call.index;
    reply->calls++;
    errno = 0; /* a crash with ENOMEM here is put down to the memory limit */

    Decision decision = call.fenced ? call_fenced(server, self, percepts, count)
                                    : server->deliberate(self, percepts, count);

    self->notes = NULL;
    bool explain = (call.ask & ASK_FORCES) != 0;
    Answer answer = {
        .index = (uint32_t)call.index,
        .has_forces = explain || !isfinite(decision.turn) || notes.unknown_setting[0] != '\0',
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that are kept */
        .has_memory = memcmp(memory, self->memory, MEMORY_BYTES) != 0,
        .shown_count = explain ? (uint16_t)MIN(notes.shown_count, FLOCKWORK_MAX_SHOWN) : 0,
        .turn = decision.turn,
        .speed = decision.speed,
    };
    unsigned char *at = reply->answers + reply->answers_size;
    *(Answer *)(void *)at = answer; /* put() would stall on reading back what it has just built */
    at += sizeof answer;
    if (answer.has_forces) {
        Response response = response_make(&server->request->names, &decision, &notes);
        at = put(at, &response, sizeof response);
    }
    if (answer.has_memory) {
        at = put(at, self->memory, MEMORY_BYTES);
    }
    if (answer.shown_count > 0) {
        G_STATIC_ASSERT(sizeof notes.shown[0] == sizeof(Shown));
        at = put(at, notes.shown, answer.shown_count * sizeof(Shown));
    }
    reply->answers_size = (uint64_t)(at - reply->answers);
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
    for (size_t i = 0; i < request->count; i++) {
        const PackedSituation *probe = &probes[i];
        if (request->only == EVERYONE || request->only == i) {
            Flocker self = probe->self;
            Call call = {i, ASK_DECISION | ASK_FORCES, probe->random_state,
                         probe->percept_count <= FENCED_PERCEPTS};
            scrub_stack();
            decide(server, call, &self, percepts + probe->first_percept, probe->percept_count);
        }
    }
}

void serve(Server *server)
{
    if (server->request->probing) {
        serve_probes(server);
    } else {
        serve_world(server);
    }
}
