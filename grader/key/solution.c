#include "grader/key/solution.h"

#include "base/c_tokens.h"
#include "base/error.h"
#include "grader/key/turn.h"

/* Inputs are nudged this far, in radians or as a share of themselves. */
#define NUDGE 1e-4
/* The tolerance covers inputs that are out by this much: a hundred times a float's rounding. */
#define ROUNDING 1e-5
/* ...and what many add to a distance before they divide by it. */
#define EPSILON_PIXELS 1e-3
#define LEAST_TOLERANCE 1e-6
/* A smooth answer bends by about NUDGE squared between the nudges; one that jumps, by far more. */
#define MOST_BEND 1e-5

/* In a crowd, things that stand this far apart in the list are nudged together. */
enum { NUDGE_STRIDE = 8, MOST_AT_ONCE = 256 };

/* A key takes about a million calls, so a solution that is too slow is refused as soon as that
 * shows. A usual one takes a thousandth of this for each call. */
#define FREE_SECONDS 1.5
#define SECONDS_PER_CALL 1e-3

static void ask(const Solution *solution, size_t reading, const Situation *situations, size_t count,
                Response *responses)
{
    Runner *runner = solution->runners[reading];
    *solution->calls += count;
    double allowed = FREE_SECONDS + SECONDS_PER_CALL * (double)*solution->calls;
    runner_set_limits(runner, CALL_LIMIT_SECONDS, MAX(allowed - runner_seconds_used(runner), 0.01));
    if (!runner_answer(runner, situations, count, responses, &(size_t){0}, solution->failure) &&
        g_error_matches(*solution->failure, FLOCKWORK_ERROR, ERROR_BRAIN) &&
        runner_fault(runner, false)->kind == FAULT_TOTAL_TIME) {
        g_clear_error(solution->failure);
        fail(solution->failure,
             "it is too slow. Its answers are worked out from about a million calls, so each can "
             "take %g ms on average; look for a long loop.",
             1000 * SECONDS_PER_CALL);
    }
}

Response *solution_respond(const Solution *solution, size_t reading, const GPtrArray *probes)
{
    Response *responses = g_new0(Response, probes->len + 1);
    g_autofree Situation *situations = g_new(Situation, MOST_AT_ONCE);
    for (size_t from = 0; from < probes->len && *solution->failure == NULL; from += MOST_AT_ONCE) {
        size_t count = MIN(probes->len - from, MOST_AT_ONCE);
        for (size_t i = 0; i < count; i++) {
            const Probe *probe = probes->pdata[from + i];
            situations[i] = (Situation){
                .self = probe->self, .percepts = probe->percepts, .count = probe->count};
        }
        ask(solution, reading, situations, count, responses + from);
    }
    return responses;
}

static size_t ask_for_takes(void *data, const Situation *situations, size_t count,
                            Response *responses)
{
    const Solution *solution = data;
    if (*solution->failure == NULL) {
        ask(solution, 0, situations, count, responses);
    }
    return *solution->failure == NULL ? count : 0;
}

void solution_play(const Solution *solution, GArray *takes)
{
    takes_play(takes, ask_for_takes, (void *)solution);
}

void solution_skim(Solution *solution)
{
    g_autoptr(GArray) tokens =
        c_tokens_of(solution->assignment->solution_with_readings, C_TOKENS_IN_DIRECTIVES);
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        bool is_member = c_token_is(token - 1, ". ->");
        solution->may_remember |= c_token_is(token, "memory");
        solution->may_draw |= c_token_is(token, "flocker_random rand random drand48 lrand48");
        solution->may_act_further |= is_member && c_token_is(token, "signal scent");
        solution->further |= c_token_is(token, "NEST_SITE") ? set_of(INPUT_CATEGORY) : 0;
        for (ProbeInput input = 0; is_member && input < INPUT_SETTING; input++) {
            const char *name = sense_field((Sense)input)->name;
            if (input_is_further(input) && strcspn(name, "[") == token->length &&
                strncmp(name, token->start, token->length) == 0) {
                solution->further |= set_of(input);
            }
        }
    }
}

WeightedForce solution_answer_in(const Solution *solution, const Probe *probe,
                                 const Response *response)
{
    if (solution_is_force(solution)) {
        return response->forces[solution->part];
    }
    if (solution->taking == TAKES_FURTHER) {
        double scents = 0;
        for (size_t scent = ACT_SCENT; scent < ACT_COUNT; scent++) {
            scents = 0.7 * scents + response->actions[scent]; /* no two count alike */
        }
        return (WeightedForce){response->actions[ACT_SIGNAL], scents};
    }
    if (solution->taking == TAKES_OWN_TURN) {
        Turn turn = turn_of(response, switches_get(&probe->self), declared_in_use()->inertia);
        bool is_usual = !turn.is_clear || turn_agrees(turn, response->turn);
        return (WeightedForce){is_usual ? 0 : response->turn - turn.angle, 0};
    }
    return (WeightedForce){solution->taking == TAKES_BOTH ? response->turn : 0, response->speed};
}

void solution_answer(const Solution *solution, const GPtrArray *probes)
{
    for (size_t reading = 0; reading < solution->reading_count; reading++) {
        g_autofree Response *responses = solution_respond(solution, reading, probes);
        for (size_t i = 0; i < probes->len; i++) {
            Probe *probe = probes->pdata[i];
            for (size_t later = reading; later < MAX_READINGS; later++) {
                probe->answers[later] = solution_answer_in(solution, probe, &responses[i]);
            }
        }
    }
}

static Probe *nudged(const Probe *probe, size_t first, ProbeInput input, double nudge,
                     bool keeps_ahead)
{
    Probe *copy = probe_copy(probe);
    for (size_t i = first; i < probe->count; i += NUDGE_STRIDE) {
        double value = percept_get(&probe->percepts[i], input);
        if (input != INPUT_ANGLE || value != 0 || !keeps_ahead) {
            percept_set(&copy->percepts[i], input,
                        value + nudge * (input_is_angle(input) ? 1 : value));
        }
        nudge *= 0.95; /* so that a tie is broken */
    }
    return copy;
}

/* `pairs` are the probe with each nudge, one way and then the other. */
static double find_tolerance(const Probe *probe, size_t reading, Probe *const *pairs, size_t count)
{
    WeightedForce answer = probe->answers[reading];
    double tolerance = LEAST_TOLERANCE + force_weight(answer) * ROUNDING;
    for (size_t i = 0; i < count; i += 2) {
        WeightedForce more = pairs[i]->answers[reading];
        WeightedForce less = pairs[i + 1]->answers[reading];
        double bend = force_distance(force_add(more, less), force_scale(answer, 2));
        if (!(bend <= MOST_BEND * (1 + force_weight(answer)))) {
            return NAN;
        }
        double doubt = ROUNDING;
        for (size_t j = 0; j < probe->count; j++) {
            if (pairs[i]->percepts[j].distance != probe->percepts[j].distance) {
                doubt = MAX(doubt, EPSILON_PIXELS / probe->percepts[j].distance);
            }
        }
        tolerance += force_distance(more, less) / 2 * doubt / NUDGE;
    }
    return tolerance;
}

static void settle_some(const Solution *solution, Probe **probes, size_t count, Set inputs)
{
    /* Exactly ahead is a tie that can be graded, where the readings cover both sides. */
    bool keeps_ahead = solution->assignment->parts[solution->part].readings_mix;
    g_autoptr(GPtrArray) pairs = probe_list_new();
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    for (size_t i = 0; i < count; starts[++i] = pairs->len) {
        for (size_t first = 0; first < MIN(probes[i]->count, NUDGE_STRIDE); first++) {
            for (ProbeInput input = INPUT_DISTANCE; input <= INPUT_SPEED; input++) {
                if (set_has(inputs, input) || probes[i]->count > 1) {
                    g_ptr_array_add(pairs, nudged(probes[i], first, input, NUDGE, keeps_ahead));
                    g_ptr_array_add(pairs, nudged(probes[i], first, input, -NUDGE, keeps_ahead));
                }
            }
        }
    }
    solution_answer(solution, pairs);
    for (size_t i = 0; i < count; i++) {
        probes[i]->tolerance = 0;
        for (size_t reading = 0; reading < solution->reading_count; reading++) {
            size_t own = starts[i + 1] - starts[i];
            double tolerance = find_tolerance(
                probes[i], reading, own > 0 ? (Probe **)pairs->pdata + starts[i] : NULL, own);
            if (isnan(tolerance) || tolerance > probes[i]->tolerance) {
                probes[i]->tolerance = tolerance;
            }
        }
    }
}

/* With `is_spread`, no two things have the same speed or colour. */
static Probe *reordered(const Probe *probe, bool is_reversed, bool is_spread)
{
    Probe *copy = probe_copy(probe);
    for (size_t i = 0; i < probe->count; i++) {
        Percept *thing = &copy->percepts[is_reversed ? probe->count - 1 - i : i];
        *thing = probe->percepts[i];
        if (is_spread) {
            thing->speed += 1e-3 * (double)(i + 1);
            percept_set(thing, INPUT_COLOR,
                        (unsigned)percept_get(thing, INPUT_COLOR) ^ (unsigned)(i & 127) * 0x010101);
        }
    }
    return copy;
}

/* No nudge parts two colours, or two speeds of 0. Such a tie shows in an order that matters only
 * while it lasts. */
static void drop_ties(const Solution *solution, const GPtrArray *probes)
{
    g_autoptr(GPtrArray) others = probe_list_new();
    for (size_t i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        for (int way = 1; probe->count > 1 && way <= 3; way++) {
            g_ptr_array_add(others, reordered(probe, way % 2 != 0, way >= 2));
        }
    }
    solution_answer(solution, others);
    for (size_t i = 0, next = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        for (size_t reading = 0; probe->count > 1 && reading < MAX_READINGS; reading++) {
            Probe *const *three = (Probe **)others->pdata + next;
            if (!forces_agree(three[0]->answers[reading], probe->answers[reading],
                              probe->tolerance) &&
                forces_agree(three[1]->answers[reading], three[2]->answers[reading],
                             probe->tolerance)) {
                probe->tolerance = NAN;
            }
        }
        next += probe->count > 1 ? 3 : 0;
    }
}

void solution_settle(const Solution *solution, const GPtrArray *probes, Set inputs)
{
    enum { BATCH = 64 };
    solution_answer(solution, probes);
    for (size_t from = 0; from < probes->len; from += BATCH) {
        settle_some(solution, (Probe **)probes->pdata + from, MIN(probes->len - from, BATCH),
                    inputs);
    }
    drop_ties(solution, probes);
}
