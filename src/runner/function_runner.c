#include "runner/function_runner.h"

#include "runner/base_runner.h"
#include "runner/calls/serve.h"

typedef struct {
    BaseRunner base;
    Server server;
    const FunctionCalls *calls;
    void *data;

    /* The first stop of this exchange, and how much had been answered by then. */
    ExchangeEnd end;
    size_t answers_size;
} FunctionRunner;

/* A Server's function has nothing else to know its runner by. */
static _Thread_local FunctionRunner *serving;

static Decision call(Flocker *self, const Percept *percepts, size_t count)
{
    FunctionRunner *own = serving;
    Decision decision = {0};
    if (own->end.stop == STOP_NONE) {
        own->answers_size = (size_t)own->server.reply->answers_size;
        own->end.deciding = own->server.reply->deciding;
        own->end.stop =
            own->calls->call(own->data, self, percepts, count, &decision, &own->end.ending);
    }
    return decision;
}

static Request *make_room(BaseRunner *base, size_t size, size_t count, G_GNUC_UNUSED GError **error)
{
    Server *server = &((FunctionRunner *)base)->server;
    server->reply = g_realloc(server->reply, sizeof(HostReply) + count * LARGEST_ANSWER);
    server->request = g_realloc((Request *)server->request, size);
    return (Request *)server->request;
}

static ExchangeEnd exchange(BaseRunner *base, Questions *questions, G_GNUC_UNUSED GError **error)
{
    FunctionRunner *own = serving = (FunctionRunner *)base;
    HostReply *reply = own->server.reply;
    reply->calls = reply->answers_size = 0;
    own->end = (ExchangeEnd){.deciding = EVERYONE};
    serve(&own->server);
    size_t size = own->end.stop == STOP_NONE ? (size_t)reply->answers_size : own->answers_size;
    if (answers_read((Answers){reply->answers, size, &reply->log}, questions) != READ_WELL) {
        own->end.stop = STOP_GARBLED;
    }
    return own->end;
}

static void restart(Runner *runner)
{
    const FunctionRunner *own = (FunctionRunner *)runner;
    if (own->calls->restart != NULL) {
        own->calls->restart(own->data);
    }
}

static void recover(BaseRunner *base)
{
    FunctionRunner *own = (FunctionRunner *)base;
    Stop stop = base->outcome.stop;
    if (own->calls->locate != NULL &&
        (stop == STOP_DIED || stop == STOP_CALL_TIME || base->fault.kind == FAULT_NOT_FINITE)) {
        own->calls->locate(own->data, &base->fault);
        fault_compose(&base->fault, base->name, base->world_name);
    }
    restart(&own->base.runner);
}

static void set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    FunctionRunner *own = (FunctionRunner *)runner;
    own->base.limits = (BrainLimits){call_seconds, total_seconds, own->calls->memory_mb};
    if (own->calls->set_limits != NULL) {
        own->calls->set_limits(own->data, call_seconds, total_seconds);
    }
}

static double seconds_used(Runner *runner)
{
    const FunctionRunner *own = (FunctionRunner *)runner;
    return own->calls->seconds_used != NULL ? own->calls->seconds_used(own->data) : 0;
}

static const Fault *fault(Runner *runner, G_GNUC_UNUSED bool locate)
{
    return &((FunctionRunner *)runner)->base.fault;
}

static char *take_printed(Runner *runner)
{
    const FunctionRunner *own = (FunctionRunner *)runner;
    return own->calls->take_printed != NULL ? own->calls->take_printed(own->data) : NULL;
}

static void function_runner_free(Runner *runner)
{
    FunctionRunner *own = (FunctionRunner *)runner;
    if (own->calls->free != NULL) {
        own->calls->free(own->data);
    }
    base_runner_clear(&own->base);
    senses_free(own->server.senses);
    g_free((Request *)own->server.request);
    g_free(own->server.reply);
    g_free(own);
}

Runner *function_runner_new(const FunctionCalls *calls, void *data)
{
    static const RunnerMethods methods = {base_runner_answer,
                                          base_runner_mind,
                                          function_runner_free,
                                          restart,
                                          set_limits,
                                          seconds_used,
                                          fault,
                                          .take_printed = take_printed};
    static const BaseMethods base_methods = {make_room, exchange, recover};
    FunctionRunner *own = g_new(FunctionRunner, 1);
    *own = (FunctionRunner){
        .server = {.deliberate = call, .senses = senses_new()}, .calls = calls, .data = data};
    base_runner_init(&own->base, &methods, &base_methods, "flocker.c");
    set_limits(&own->base.runner, 2, 0);
    return &own->base.runner;
}

size_t function_runner_deciding(void)
{
    return serving->end.deciding;
}
