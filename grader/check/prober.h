/* Puts probes to a Runner, within the limits of one grade, and carries on past its faults. */
#pragma once

#include "grader/key/probe.h"
#include "runner/runner.h"

/* What a maker allows for every compile and run of one grade. */
#define GRADE_SECONDS 12.0

/* For the probes of one part. A right answer takes about a microsecond a call. */
#define PART_SECONDS 2.0

typedef enum {
    REPLY_GIVEN,
    REPLY_CRASHED,         /* or exited */
    REPLY_DIVIDED_BY_ZERO, /* in whole numbers, which is a crash too */
    REPLY_STOPPED,         /* it passed a limit here */
    REPLY_NOT_REACHED,     /* it had been stopped before this one, which counts as wrong */
    REPLY_SKIPPED,         /* it had crashed often enough; this one counts for nothing */
} ReplyKind;

typedef struct {
    ReplyKind kind;
    Response response;
} Reply;

static inline bool reply_is_fault(const Reply *reply)
{
    return reply->kind != REPLY_GIVEN && reply->kind < REPLY_NOT_REACHED;
}

/* A probe draws the same random numbers whenever it is asked, with whatever switches or colours. */
static inline Situation probe_situation(const Probe *probe)
{
    return (Situation){probe->self, probe->percepts, probe->count,
                       .random_state = g_str_hash(probe->where)};
}

/* None of them reached. Free with g_free. */
Reply *replies_new(size_t count);

/* One exchange. Returns the index of the situation that the code failed in, or else `count`. That
 * is also returned after a fault of ours, which sets `failure` and leaves no answer of any use. */
size_t situations_put(Runner *runner, const Situation *situations, size_t count,
                      Response *responses, GError **failure);

/* The same for probes, in up to `seconds`. */
size_t probes_put(Runner *runner, Probe *const *probes, size_t count, double seconds,
                  Reply *replies, GError **failure);

typedef struct {
    Runner *runner;
    GString *printed;  /* on public probes */
    int stops;         /* how often it has passed a limit, each of which takes a while */
    char *load_fault;  /* why it cannot even start, or NULL */
    bool load_crashed; /* that was a crash, and not a limit */
    bool leaks;        /* it ran out of memory, and answered once it was started again */
    bool may_loop;     /* one call passed the limit on time or on memory */
    bool is_slow;      /* a part took it hundreds of times longer than it should */
    bool is_too_slow;  /* ...and then PART_SECONDS, so that it is asked nothing more */
    Runner *checked;   /* with its memory checked, once that is needed */
    GError *failure;   /* the first fault of ours, after which no reply means anything */
} Prober;

/* The runner must outlive it. */
Prober *prober_new(Runner *runner);
void prober_free(Prober *prober);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prober, prober_free)

/* Moves its failure, if it has one, to `error`. */
bool prober_is_sound(Prober *prober, GError **error);

/* A sentence or two on a fault, for g_free. `where` may be NULL. With `secret`, it quotes nothing
 * that the code chose. */
char *fault_words(const Fault *fault, const char *where, bool secret);

/* Where the code first went wrong, other than by a wrong answer. */
typedef struct {
    char *words;        /* NULL if it did not */
    const Probe *probe; /* NULL if no one probe is to blame */
    bool crashed;       /* or exited; otherwise it passed a limit */
    Trail trail;
} ProbeFault;

/* The replies that are graded, one for each probe. Free with g_free. Without `show_hidden`, a
 * fault on a hidden probe quotes nothing that the code chose. */
Reply *prober_examine(Prober *prober, const GPtrArray *probes, bool show_hidden, ProbeFault *fault);

/* Replies to further probes. Slow code is soon asked none. Free with g_free. */
Reply *prober_ask(Prober *prober, const GPtrArray *probes);

/* Runs public probes under the sanitizers, for an overrun that gave a wrong answer and no crash.
 * Returns the words for it, or NULL. */
char *prober_sanitize(Prober *prober, const GPtrArray *probes);

/* For running a world for up to `seconds` of CPU time; NULL if it has had time enough already. */
Mind *prober_mind(Prober *prober, double seconds);

/* The next part finds the code's static variables as new. */
void prober_restart(Prober *prober);
