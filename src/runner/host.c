#include "base/error.h"
#include "runner/host_process.h"
#include "runner/in_process.h"
#include "runner/locate.h"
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

struct Host {
    Channel channel; /* first, so that a Channel * is a Host * */
    Brain *brain;
    HostOptions options;
    const Module *module;
    InProcess *in_process;
    HostProcess *children; /* options.jobs of them */

    Region request;
    size_t most_answers;

    double clock_zero; /* the CPU time from which total_seconds counts */
    double charged;    /* ...and up to which the brain has been charged */
    GString *printed;  /* up to print_limit, and one byte more if some was lost */
    uint32_t refused;
    bool flooded;
};

/* ---- Faults --------------------------------------------------------------------------------- */

const Fault *host_fault(const Host *host)
{
    return host->channel.fault.cause != NULL ? &host->channel.fault : NULL;
}

static HostSetup setup_for(const Host *host, const Module *module, unsigned part)
{
    /* Sensing needs memory too, in proportion to the request. */
    size_t memory = (host->options.memory_mb << 20) + 2 * host->request.size;
    return (HostSetup){module, &host->request, host->most_answers, part, memory};
}

static ExchangeEnd run_again_checked(Host *host, const Module *module)
{
    Request *request = host->request.memory;
    request->only = host->channel.outcome.deciding;
    request->parts = 1;
    request->print_room = 0;
    request->ends_floods = false;
    HostSetup setup = setup_for(host, module, 0);
    WaitLimits watch = {host->options.call_seconds, 2 * host->options.call_seconds, request->count,
                        host->options.cancellable, false};
    HostProcess child = {0};
    ExchangeEnd outcome = host_process_begin(&child, &setup, NULL)
                              ? host_process_finish(&child, &watch, NULL)
                              : (ExchangeEnd){.stop = STOP_ERROR};
    host_process_dismiss(&child);
    brain_charge(host->brain, host_process_cpu_seconds(&child));
    return outcome;
}

const Fault *host_diagnose(Host *host)
{
    Fault *fault = &host->channel.fault;
    const ExchangeEnd *first = &host->channel.outcome;
    if (fault->cause == NULL || host->channel.is_located ||
        (first->stop != STOP_DIED && first->stop != STOP_CALL_TIME)) {
        return host_fault(host);
    }
    host->channel.is_located = true;
    const BrainSource *source = brain_source(host->brain);
    GCancellable *cancellable = host->options.cancellable;
    const Module *checked =
        fault->kind == FAULT_CRASH ? brain_checked_module(host->brain, cancellable) : host->module;
    bool located = false;
    if (checked != host->module && checked != brain_module(host->brain)) {
        ExchangeEnd again = run_again_checked(host, checked);
        located = again.stop == STOP_DIED &&
                  fault_locate(fault, &again.ending, checked, source, cancellable);
        bool vague = first->ending.how == ENDED_SIGNAL || first->ending.how == ENDED_UNSAID;
        bool precise = again.ending.how == ENDED_ADDRESS || again.ending.how == ENDED_UNDEFINED;
        if (located && vague && precise) {
            again.ending.signal = fault->signal;
            again.refused = first->refused;
            fault_explain(fault, &again, &host->channel.limits);
        }
    }
    if (!located) { /* it does not happen again if it took earlier calls to build up */
        fault_locate(fault, &first->ending, host->module, source, cancellable);
    }
    fault_compose(fault, brain_name(host->brain), host->channel.world_name);
    return fault;
}

static void recover(Channel *channel)
{
    Host *host = (Host *)channel;
    host_restart(host);
    if (host->options.diagnose) {
        host_diagnose(host);
    }
}

/* ---- Printed output ------------------------------------------------------------------------- */

static void collect_printed(Host *host, const HostProcess *child)
{
    const HostReply *reply = child->reply.memory;
    size_t size = reply->printed_size;
    size_t room = host->options.print_limit + 1 - host->printed->len;
    g_string_append_len(host->printed, reply->printed, (gssize)MIN(size, room));
}

char *host_take_printed(Host *host)
{
    if (host->printed->len == 0) {
        return NULL;
    }
    char *clean = text_clean(host->printed->str, host->printed->len, host->options.print_limit);
    g_string_truncate(host->printed, 0);
    return clean;
}

char *host_refusals(const Host *host)
{
    return refusals_describe(host->refused);
}

static void echo(Host *host, uint32_t newly_refused)
{
    bool cut = host->printed->len > host->options.print_limit;
    g_autofree char *printed = host_take_printed(host);
    if (printed != NULL) {
        fprintf(stderr, "%s%s", printed, cut ? "\n" : "");
    }
    g_autofree char *deeds = refusals_describe(newly_refused);
    if (deeds != NULL) {
        fprintf(stderr, "%s: warning: it tried to %s, which a brain may not do\n",
                brain_name(host->brain), deeds);
    }
}

/* ---- One exchange --------------------------------------------------------------------------- */

static Request *make_room(Channel *channel, size_t size, size_t count, GError **error)
{
    Host *host = (Host *)channel;
    if (size > host->request.size || count > host->most_answers) {
        size_t bytes = MAX(MAX(2 * size, host->request.size), LEAST_REQUEST);
        host->most_answers = MAX(MAX(2 * count, host->most_answers), LEAST_ANSWERS);
        host_restart(host);
        region_close(&host->request);
        if (!region_open(&host->request, bytes, error)) {
            return NULL;
        }
    }
    return host->request.memory;
}

static double seconds_left(const Host *host)
{
    return host->options.total_seconds > 0
               ? host->options.total_seconds - (host_cpu_seconds(host) - host->clock_zero)
               : INFINITY;
}

static ExchangeEnd stop_with(Stop stop)
{
    return (ExchangeEnd){.stop = stop, .deciding = EVERYONE};
}

static ExchangeEnd exchange_in_process(Host *host, ReadFunc read, void *reader, GError **error)
{
    HostProcess *child = &host->children[0];
    if (g_cancellable_set_error_if_cancelled(host->options.cancellable, error) ||
        !host_process_prepare_reply(child, host->most_answers, error)) {
        return stop_with(STOP_ERROR);
    }
    in_process_serve(host->in_process, host->request.memory, child->reply.memory);
    return stop_with(read(host_process_answers(child), reader) == READ_WELL ? STOP_NONE
                                                                            : STOP_GARBLED);
}

/* A build with the sanitizers is not optimised, so muting it would gain nothing. */
static bool needs_muting(const Host *host, const ExchangeEnd *outcome)
{
    return outcome->stop == STOP_DIED && outcome->ending.how == ENDED_FLOOD &&
           host->options.mutes_floods && !host->flooded && !host->options.checked;
}

/* Parts are heard in order, so which fault is reported does not depend on who is quicker. */
static ExchangeEnd exchange_confined(Host *host, size_t count, unsigned parts, ReadFunc read,
                                     void *reader, GError **error)
{
    WaitLimits watch = {host->options.call_seconds, seconds_left(host), count,
                        host->options.cancellable, host->options.diagnose};
    if (watch.seconds_left <= 0) {
        return stop_with(STOP_TOTAL_TIME);
    }
    for (unsigned part = 0; part < parts; part++) {
        HostSetup setup = setup_for(host, host->module, part);
        if (!host_process_begin(&host->children[part], &setup, error)) {
            return stop_with(STOP_ERROR);
        }
        if (parts > 1) {
            host_process_wake_gently(&host->children[part]);
        }
    }
    uint32_t refused_before = host->refused;
    ExchangeEnd outcome = stop_with(STOP_NONE);
    for (unsigned part = 0; part < parts && outcome.stop == STOP_NONE; part++) {
        HostProcess *child = &host->children[part];
        outcome = host_process_finish(child, &watch, error);
        host->refused |= outcome.refused;
        collect_printed(host, child);
        if (outcome.stop != STOP_ERROR && !needs_muting(host, &outcome) &&
            read(host_process_answers(child), reader) != READ_WELL) {
            outcome.stop = STOP_GARBLED;
        }
    }
    if (host->options.echo) {
        echo(host, host->refused & ~refused_before);
    }
    return outcome;
}

static ExchangeEnd exchange(Channel *channel, size_t asked, ReadFunc read, void *reader,
                            GError **error)
{
    Host *host = (Host *)channel;
    Request *request = host->request.memory;
    size_t count = request->count;
    unsigned parts = (unsigned)CLAMP(asked / FLOCKERS_WORTH_A_JOB, 1, host->options.jobs);
    request->parts = parts;
    request->print_room = host->options.print_limit + 1 - host->printed->len;
    request->ends_floods = host->options.mutes_floods && !host->flooded;
    if (host->in_process != NULL) {
        return exchange_in_process(host, read, reader, error);
    }
    ExchangeEnd outcome = exchange_confined(host, count, parts, read, reader, error);
    if (needs_muting(host, &outcome)) {
        host->flooded = true;
        host->module = brain_muted_module(host->brain, host->options.cancellable);
        request->ends_floods = false;
        outcome = exchange_confined(host, count, parts, read, reader, error);
    }
    /* Reading the hosts' clocks costs system calls in every step. */
    if (brain_has_allowance(host->brain)) {
        double spent = host_cpu_seconds(host);
        brain_charge(host->brain, spent - host->charged);
        host->charged = spent;
    }
    return outcome;
}

bool host_probe(Host *host, const Situation *situations, size_t count, Response *responses,
                size_t *answered, GError **error)
{
    return channel_probe(&host->channel, situations, count, responses, answered, error);
}

/* ---- The host itself ------------------------------------------------------------------------ */

Host *host_new(Brain *brain, const HostOptions *options, GError **error)
{
    g_autoptr(Host) host = g_new0(Host, 1);
    static const ChannelMethods methods = {make_room, exchange, recover};
    channel_init(&host->channel, &methods, brain_name(brain));
    host->brain = brain_ref(brain);
    HostOptions *chosen = &host->options;
    *chosen = options != NULL ? *options : (HostOptions){0};
    chosen->jobs =
        chosen->in_process || chosen->mutes_floods ? 1 : CLAMP(chosen->jobs, 1, MAX_JOBS);
    chosen->memory_mb = chosen->memory_mb > 0 ? chosen->memory_mb : 128;
    chosen->print_limit =
        chosen->print_limit > 0 ? MIN(chosen->print_limit, PRINT_CAPACITY - 1) : 65536;
    if (chosen->cancellable != NULL) {
        g_object_ref(chosen->cancellable);
    }
    host->children = g_new0(HostProcess, chosen->jobs);
    host->printed = g_string_new(NULL);
    host_set_limits(host, chosen->call_seconds, chosen->total_seconds);

    host->module = chosen->checked && !chosen->in_process
                       ? brain_checked_module(brain, chosen->cancellable)
                       : brain_module(brain);
    if (chosen->in_process && (host->in_process = in_process_new(host->module, error)) == NULL) {
        return NULL;
    }
    return g_steal_pointer(&host);
}

Host *host_open(const char *name, const HostOptions *options, GError **error)
{
    HostOptions chosen = options != NULL ? *options : (HostOptions){0};
    BrainOptions build = {.for_debugger = chosen.in_process, .cancellable = chosen.cancellable};
    g_autoptr(Brain) brain = brain_open(name, &build, error);
    if (brain == NULL) {
        return NULL;
    }
    if (chosen.echo && brain_warnings(brain)[0] != '\0') {
        fprintf(stderr, "%s\n", brain_warnings(brain));
    }
    return host_new(brain, options, error);
}

void host_free(Host *host)
{
    if (host == NULL) {
        return;
    }
    host_restart(host);
    channel_clear(&host->channel);
    region_close(&host->request);
    g_clear_pointer(&host->in_process, in_process_free);
    g_clear_object(&host->options.cancellable);
    g_string_free(host->printed, TRUE);
    g_free(host->children);
    brain_unref(host->brain);
    g_free(host);
}

Brain *host_brain(const Host *host)
{
    return host->brain;
}

Mind *host_mind(Host *host)
{
    return &host->channel.mind;
}

void host_restart(Host *host)
{
    for (unsigned part = 0; part < host->options.jobs; part++) {
        host_process_dismiss(&host->children[part]);
    }
}

void host_set_limits(Host *host, double call_seconds, double total_seconds)
{
    host->options.call_seconds = call_seconds > 0 ? call_seconds : 2;
    host->options.total_seconds = total_seconds;
    host->channel.limits =
        (BrainLimits){host->options.call_seconds, total_seconds, host->options.memory_mb};
    host->clock_zero = host_cpu_seconds(host);
}

double host_cpu_seconds(const Host *host)
{
    double seconds = 0;
    for (unsigned part = 0; part < host->options.jobs; part++) {
        seconds += host_process_cpu_seconds(&host->children[part]);
    }
    return seconds;
}
