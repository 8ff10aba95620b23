#include "runner/confined.h"

#include "runner/host.h"
#include "text/text.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_JOBS = 256,
    FLOCKERS_WORTH_A_JOB = 128,
    /* Room to grow into: outgrowing it starts the processes again. */
    LEAST_REQUEST = 4 << 20,
    LEAST_ANSWERS = 8192,
};

typedef struct {
    BaseRunner base;
    Brain *brain;
    HostTerms terms;
    Host *hosts;       /* one for each job */
    double clock_zero; /* the CPU time from which total_seconds counts */
    GString *printed;  /* up to print_limit, and one byte more if some was lost */
    uint32_t refused;
    bool flooded;
} Confined;

static void restart(Runner *runner)
{
    Confined *own = (Confined *)runner;
    for (unsigned part = 0; part < own->terms.options.jobs; part++) {
        host_dismiss(&own->hosts[part]);
    }
}

static double seconds_used(Runner *runner)
{
    const Confined *own = (Confined *)runner;
    double seconds = 0;
    for (unsigned part = 0; part < own->terms.options.jobs; part++) {
        seconds += own->hosts[part].spent;
    }
    return seconds;
}

static void charge(const Confined *own, double seconds)
{
    if (own->base.runner.maker != NULL) {
        own->base.runner.maker->seconds_left -= seconds;
    }
}

/* ---- Faults --------------------------------------------------------------------------------- */

static ExchangeEnd run_again_checked(Confined *own, const Module *module, GError **error)
{
    Request *request = own->terms.request.memory;
    request->only = own->base.outcome.deciding;
    request->parts = 1;
    request->print_room = 0;
    request->ends_floods = false;
    HostTerms terms = own->terms;
    terms.module = module;
    terms.options.diagnose = false;
    terms.seconds_left = 2 * terms.options.call_seconds;
    Host host = {0};
    ExchangeEnd outcome = host_begin(&host, &terms, 0, error) ? host_finish(&host, &terms, error)
                                                              : (ExchangeEnd){.stop = STOP_ERROR};
    host_dismiss(&host);
    charge(own, host.spent);
    return outcome;
}

/* After a crash, runs that one decision again under the sanitizers, for the line and a closer
 * cause. The first use costs one more compile. */
static void diagnose(Confined *own)
{
    Fault *fault = &own->base.fault;
    const ExchangeEnd *first = &own->base.outcome;
    if (fault->cause == NULL || own->base.is_located ||
        (first->stop != STOP_DIED && first->stop != STOP_CALL_TIME)) {
        return;
    }
    own->base.is_located = true;
    const Source *source = own->brain->source;
    GCancellable *cancellable = own->terms.options.cancellable;
    const Module *checked = fault->kind == FAULT_CRASH
                                ? brain_build(own->brain, BUILD_CHECKED, cancellable)
                                : own->terms.module;
    bool located = false;
    g_autoptr(GError) failure = NULL;
    if (checked != own->terms.module && checked != &own->brain->module) {
        ExchangeEnd again = run_again_checked(own, checked, &failure);
        located = again.stop == STOP_DIED &&
                  fault_locate(fault, &again.ending, checked, source, cancellable, &failure);
        bool vague = first->ending.how == ENDED_SIGNAL || first->ending.how == ENDED_UNSAID;
        bool precise = again.ending.how == ENDED_ADDRESS || again.ending.how == ENDED_UNDEFINED;
        if (located && vague && precise) {
            again.ending.signal = fault->signal;
            again.refused = first->refused;
            fault_explain(fault, &again, &own->base.limits);
        }
    }
    /* A crash does not happen again if it took earlier calls to build up. */
    if (!located && failure == NULL) {
        fault_locate(fault, &first->ending, own->terms.module, source, cancellable, &failure);
    }
    runner_maker_note(own->base.runner.maker, failure);
    fault_compose(fault, own->brain->name, own->base.world_name);
}

static const Fault *fault(Runner *runner, bool locate)
{
    Confined *own = (Confined *)runner;
    if (locate) {
        diagnose(own);
    }
    return own->base.fault.cause != NULL ? &own->base.fault : NULL;
}

static void recover(BaseRunner *base)
{
    Confined *own = (Confined *)base;
    restart(&own->base.runner);
    if (own->terms.options.diagnose) {
        diagnose(own);
    }
}

/* ---- Printed output ------------------------------------------------------------------------- */

static void collect_printed(Confined *own, const Host *host)
{
    const HostReply *reply = host->reply.memory;
    size_t size = reply->printed_size;
    size_t room = own->terms.options.print_limit + 1 - own->printed->len;
    g_string_append_len(own->printed, reply->printed, (gssize)MIN(size, room));
}

static char *take_printed(Runner *runner)
{
    Confined *own = (Confined *)runner;
    if (own->printed->len == 0) {
        return NULL;
    }
    char *clean = text_clean(own->printed->str, own->printed->len, own->terms.options.print_limit);
    g_string_truncate(own->printed, 0);
    return clean;
}

static char *refusals(Runner *runner)
{
    return refusals_describe(((Confined *)runner)->refused);
}

static void echo(Confined *own, uint32_t newly_refused)
{
    bool cut = own->printed->len > own->terms.options.print_limit;
    g_autofree char *printed = take_printed(&own->base.runner);
    if (printed != NULL) {
        fprintf(stderr, "%s%s", printed, cut ? "\n" : "");
    }
    g_autofree char *deeds = refusals_describe(newly_refused);
    if (deeds != NULL) {
        fprintf(stderr, "%s: warning: it tried to %s, which a brain may not do\n", own->brain->name,
                deeds);
    }
}

/* ---- One exchange --------------------------------------------------------------------------- */

static Request *make_room(BaseRunner *base, size_t size, size_t count, GError **error)
{
    Confined *own = (Confined *)base;
    if (size > own->terms.request.size || count > own->terms.most_answers) {
        size_t bytes = MAX(MAX(2 * size, own->terms.request.size), LEAST_REQUEST);
        own->terms.most_answers = MAX(MAX(2 * count, own->terms.most_answers), LEAST_ANSWERS);
        restart(&own->base.runner);
        region_close(&own->terms.request);
        if (!region_open(&own->terms.request, bytes, error)) {
            return NULL;
        }
    }
    return own->terms.request.memory;
}

/* A build with the sanitizers is not optimised, so muting it would gain nothing. */
static bool needs_muting(const Confined *own, const ExchangeEnd *outcome)
{
    return outcome->stop == STOP_DIED && outcome->ending.how == ENDED_FLOOD &&
           own->terms.options.is_graded && !own->flooded && !own->terms.options.checked;
}

/* Parts are heard in order, so which fault is reported does not depend on who is quicker. */
static ExchangeEnd ask_hosts(Confined *own, Questions *questions, unsigned parts, GError **error)
{
    double total = own->terms.options.total_seconds;
    own->terms.seconds_left =
        total > 0 ? total - (seconds_used(&own->base.runner) - own->clock_zero) : INFINITY;
    ExchangeEnd outcome = {own->terms.seconds_left > 0 ? STOP_NONE : STOP_TOTAL_TIME,
                           .deciding = EVERYONE};
    for (unsigned part = 0; part < parts && outcome.stop == STOP_NONE; part++) {
        outcome.stop =
            host_begin(&own->hosts[part], &own->terms, part, error) ? STOP_NONE : STOP_ERROR;
    }
    uint32_t refused_before = own->refused;
    for (unsigned part = 0; part < parts && outcome.stop == STOP_NONE; part++) {
        Host *host = &own->hosts[part];
        outcome = host_finish(host, &own->terms, error);
        own->refused |= outcome.refused;
        collect_printed(own, host);
        if (outcome.stop != STOP_ERROR && !needs_muting(own, &outcome) &&
            answers_read(host_answers(host), questions) != READ_WELL) {
            outcome.stop = STOP_GARBLED;
        }
    }
    if (own->terms.options.echo) {
        echo(own, own->refused & ~refused_before);
    }
    return outcome;
}

static ExchangeEnd exchange(BaseRunner *base, Questions *questions, GError **error)
{
    Confined *own = (Confined *)base;
    Request *request = own->terms.request.memory;
    size_t asked = questions->world != NULL ? questions->asked : 0; /* a list is never shared */
    own->terms.most_calls = questions->count;
    unsigned parts = (unsigned)CLAMP(asked / FLOCKERS_WORTH_A_JOB, 1, own->terms.options.jobs);
    request->parts = parts;
    request->print_room = own->terms.options.print_limit + 1 - own->printed->len;
    request->ends_floods = own->terms.options.is_graded && !own->flooded;
    double before = seconds_used(&own->base.runner);
    g_autoptr(GError) failure = NULL;
    ExchangeEnd outcome = ask_hosts(own, questions, parts, &failure);
    if (needs_muting(own, &outcome)) {
        own->flooded = true;
        own->terms.module = brain_build(own->brain, BUILD_MUTED, own->terms.options.cancellable);
        request->ends_floods = false;
        outcome = ask_hosts(own, questions, parts, &failure);
    }
    charge(own, seconds_used(&own->base.runner) - before);
    runner_maker_note(own->base.runner.maker, failure);
    if (failure != NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return outcome;
}

/* ---- Making one ----------------------------------------------------------------------------- */

static void set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    Confined *own = (Confined *)runner;
    own->terms.options.call_seconds = call_seconds > 0 ? call_seconds : 2;
    own->terms.options.total_seconds = total_seconds;
    own->base.limits =
        (BrainLimits){own->terms.options.call_seconds, total_seconds, own->terms.options.memory_mb};
    own->clock_zero = seconds_used(runner);
}

static void confined_free(Runner *runner)
{
    Confined *own = (Confined *)runner;
    restart(runner);
    base_runner_clear(&own->base);
    region_close(&own->terms.request);
    g_clear_object(&own->terms.options.cancellable);
    g_string_free(own->printed, TRUE);
    g_free(own->hosts);
    brain_unref(own->brain);
    g_free(own);
}

Runner *brain_run(Brain *brain, const RunOptions *options, GError **error)
{
    static const RunnerMethods methods = {base_runner_answer,
                                          base_runner_mind,
                                          confined_free,
                                          restart,
                                          set_limits,
                                          seconds_used,
                                          fault,
                                          take_printed,
                                          refusals};
    static const BaseMethods base_methods = {make_room, exchange, recover};
    RunOptions chosen = options != NULL ? *options : (RunOptions){0};
    if (chosen.echo && brain->module.warnings[0] != '\0') {
        fprintf(stderr, "%s\n", brain->module.warnings);
    }
    if (chosen.in_process) {
        return in_process_runner_new(&brain->module, error);
    }
    chosen.jobs = chosen.is_graded ? 1 : CLAMP(chosen.jobs, 1, MAX_JOBS);
    chosen.memory_mb = chosen.memory_mb > 0 ? chosen.memory_mb : 128;
    chosen.print_limit =
        chosen.print_limit > 0 ? MIN(chosen.print_limit, PRINT_CAPACITY - 1) : 65536;
    if (chosen.cancellable != NULL) {
        g_object_ref(chosen.cancellable);
    }
    Confined *own = g_new(Confined, 1);
    *own = (Confined){
        .brain = brain_ref(brain),
        .terms = {.module = chosen.checked ? brain_build(brain, BUILD_CHECKED, chosen.cancellable)
                                           : &brain->module,
                  .options = chosen},
        .hosts = g_new0(Host, chosen.jobs),
        .printed = g_string_new(NULL),
    };
    base_runner_init(&own->base, &methods, &base_methods, brain->name);
    own->base.runner.maker = brain->options.maker;
    own->base.runner.warnings = brain->module.warnings;
    if (brain->source != NULL) {
        own->base.runner.text = source_file(brain->source, 0)->text;
        own->base.runner.files = brain->source->files;
    }
    set_limits(&own->base.runner, chosen.call_seconds, chosen.total_seconds);
    return &own->base.runner;
}

Runner *runner_open(const char *name, const RunOptions *options, GError **error)
{
    RunOptions chosen = options != NULL ? *options : (RunOptions){0};
    BrainOptions build = {.for_debugger = chosen.in_process, .cancellable = chosen.cancellable};
    g_autoptr(Brain) brain = brain_open(name, &build, error);
    return brain != NULL ? brain_run(brain, options, error) : NULL;
}
