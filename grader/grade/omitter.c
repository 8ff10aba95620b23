#include "grader/grade/omitter.h"

#include "base/error.h"

#include <string.h>

enum { MOST_RETRIES = 3 };

/* With no `self`, it is for a whole world. */
static unsigned forces_wanted(const Omitter *omitter, const Flocker *self)
{
    const Declared *declared = declared_in_use();
    if (omitter->part < declared->force_count) {
        return 1U << omitter->part;
    }
    /* A force that stops the code cannot be kept off if it has no switch, except in this way. */
    unsigned wanted = 0;
    for (size_t force = 0; force < declared->force_count; force++) {
        bool is_on = declared->forces[force].setting != NO_SWITCH &&
                     (self == NULL || force_is_on(declared, force, self));
        wanted |= (unsigned)is_on << force;
    }
    return wanted;
}

static size_t add_orders(const Omitter *omitter, const Flocker *self, GArray *percepts)
{
    unsigned wanted = forces_wanted(omitter, self);
    guint head = percepts->len;
    g_array_set_size(percepts, head + 1);
    for (guint i = 0; i < omitter->omissions->len; i++) {
        const Omission *omission = &g_array_index(omitter->omissions, Omission, i);
        Percept range = omittable_range(omission->lines);
        g_array_append_vals(percepts, &range, (omission->users & wanted) == 0);
    }
    g_array_index(percepts, Percept, head) = omittable_head(
        percepts->len - head - 1, omitter->counts_loops && self != NULL, self == NULL);
    return percepts->len - head;
}

static bool answer(Runner *runner, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error)
{
    const Omitter *omitter = (Omitter *)runner;
    g_autoptr(GArray) percepts = g_array_new(FALSE, FALSE, sizeof(Percept));
    g_autofree Situation *ordered = g_memdup2(situations, count * sizeof(Situation));
    for (size_t i = 0; i < count; i++) {
        ordered[i].count += add_orders(omitter, &situations[i].self, percepts);
        g_array_append_vals(percepts, situations[i].percepts, (guint)situations[i].count);
    }
    for (size_t i = 0, first = 0; i < count; first += ordered[i++].count) {
        ordered[i].percepts = &g_array_index(percepts, Percept, first);
    }
    return runner_answer(omitter->copy, ordered, count, responses, answered, error);
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    const Omitter *omitter = (void *)((char *)mind - offsetof(Omitter, mind));
    g_autoptr(GArray) percepts = g_array_new(FALSE, FALSE, sizeof(Percept));
    Situation orders = {.count = add_orders(omitter, NULL, percepts)};
    orders.percepts = &g_array_index(percepts, Percept, 0);
    Mind *own = runner_mind(omitter->copy);
    return runner_answer(omitter->copy, &orders, 1, &(Response){0}, &(size_t){0}, error) &&
           own->think(own, world, state, plan, error);
}

static Mind *mind(Runner *runner)
{
    return &((Omitter *)runner)->mind;
}

static void restart(Runner *runner)
{
    runner_restart(((Omitter *)runner)->copy);
}

static void set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    ((Omitter *)runner)->call_seconds = call_seconds;
    runner_set_limits(((Omitter *)runner)->copy, call_seconds, total_seconds);
}

static double seconds_used(Runner *runner)
{
    return runner_seconds_used(((Omitter *)runner)->copy);
}

/* In terms of the student's own text. */
static const Fault *fault(Runner *runner, bool locate)
{
    Omitter *omitter = (Omitter *)runner;
    Fault *told = &omitter->fault;
    g_free(told->cause);
    *told = *runner_fault(omitter->copy, locate);
    if (g_strcmp0(told->function, OMITTABLE_DELIBERATE) == 0) {
        told->function = "deliberate";
    }
    omitter->loop_stopped = strstr(told->cause, OMITTABLE_LOOP_TEST) != NULL;
    if (omitter->loop_stopped) {
        told->kind = FAULT_TIME;
        told->bare_cause = NULL;
    }
    told->cause = omitter->loop_stopped
                      ? g_strdup_printf("was stopped in this loop, at the limit of %g s of "
                                        "processor time; is it an endless loop?",
                                        omitter->call_seconds)
                      : g_strdup(told->cause);
    return told;
}

static void omitter_free(Runner *runner)
{
    Omitter *omitter = (Omitter *)runner;
    runner_free(omitter->copy);
    g_array_unref(omitter->omissions);
    g_array_unref(omitter->helpers);
    g_free(omitter->fault.cause);
    g_free(omitter);
}

/* The copy that it has stays, unless it can make another. */
static bool compile_copy(Omitter *omitter, bool can_count_loops, GError **error)
{
    g_autoptr(GString) errors = g_string_new(NULL);
    for (int tries = 0; tries <= MOST_RETRIES; tries++) {
        g_autofree char *text =
            omittable_text(omitter->runner.text, can_count_loops, errors->str, omitter->helpers);
        g_autoptr(GError) cause = NULL;
        Runner *copy = runner_make(omitter->runner.maker, text,
                                   &(RunnerOptions){.is_throwaway = true}, &cause);
        if (copy != NULL) {
            runner_free(omitter->copy);
            omitter->copy = copy;
            omitter->counts_loops = omitter->can_count_loops = can_count_loops;
            return true;
        }
        if (!g_error_matches(cause, FLOCKWORK_ERROR, ERROR_BRAIN)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        g_string_append(errors, cause->message);
    }
    return false;
}

bool omitter_count_loops(Omitter *omitter, GError **error)
{
    omitter->counts_loops = omitter->can_count_loops || compile_copy(omitter, true, error);
    return omitter->counts_loops;
}

Omitter *omitter_new(const Runner *original, bool counts_loops, GError **error)
{
    static const RunnerMethods methods = {answer,     mind,         omitter_free,  restart,
                                          set_limits, seconds_used, .fault = fault};
    Omitter *omitter = g_new(Omitter, 1);
    *omitter = (Omitter){.runner = {&methods, original->maker, .text = original->text},
                         .omissions = g_array_new(FALSE, FALSE, sizeof(Omission)),
                         .helpers = g_array_new(FALSE, FALSE, sizeof(LineRange)),
                         .mind = {think}};
    if (original->maker == NULL || original->text == NULL ||
        !compile_copy(omitter, counts_loops, error)) {
        omitter_free(&omitter->runner);
        return NULL;
    }
    return omitter;
}
