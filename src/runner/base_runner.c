#include "runner/base_runner.h"

#include "base/error.h"

static void forget_fault(BaseRunner *base)
{
    fault_clear(&base->fault);
    g_clear_pointer(&base->world_name, g_free);
    base->is_located = false;
}

/* `situations` is NULL for a world. */
static Request *place_request(BaseRunner *base, Request *head, size_t size,
                              const Situation *situations, GError **error)
{
    const Wire *wire = &base->wire;
    forget_fault(base);
    g_array_set_size(wire->events, wire->orders.survey > 0 ? wire->events->len : 0);
    size = wire->is_on ? request_lay_out_taps(head, size, wire, situations) : size;
    Request *request = base->methods->make_room(base, size, head->count, error);
    if (request != NULL) {
        *request = *head;
        if (situations != NULL) {
            request_fill_probes(request, situations);
        }
        if (wire->is_on) {
            request_fill_taps(request, wire, situations);
        }
    }
    return request;
}

/* Always false. The world and the state are NULL for probes. */
static bool report(BaseRunner *base, ExchangeEnd outcome, const World *world, const State *state,
                   GError **error)
{
    Fault *fault = &base->fault;
    if (outcome.stop != STOP_ERROR) {
        if (fault->cause == NULL) {
            fault_explain(fault, &outcome, &base->limits);
        }
        bool agent_known = state != NULL && outcome.deciding < state->count;
        fault->agent = agent_known ? state->agents[outcome.deciding].id : -1;
        fault->step = state != NULL ? state->step : -1;
        fault->loading = outcome.loading;
        base->world_name = world != NULL ? g_strdup(world->name) : NULL;
        fault_compose(fault, base->name, base->world_name);
    }
    base->outcome = outcome;
    base->methods->recover(base);
    return outcome.stop != STOP_ERROR && fail_as(error, ERROR_BRAIN, "%s", fault->message);
}

static ReadResult read_world(Answers answers, void *reader)
{
    return answers_read_world(answers, reader);
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    BaseRunner *base = (void *)((char *)mind - offsetof(BaseRunner, mind));
    Request head;
    size_t size = request_lay_out_world(&head, world, state);
    Request *request = place_request(base, &head, size, NULL, error);
    if (request == NULL) {
        return false;
    }
    uint8_t *asks = (uint8_t *)g_array_set_size(base->asks, (guint)state->count)->data;
    size_t asked = request_fill_world(request, world, state, plan, asks);
    if (asked == 0) {
        return true;
    }
    WorldReader reader = {world, state, plan, asks, .culprit = EVERYONE};
    ExchangeEnd outcome = base->methods->exchange(base, asked, read_world, &reader, error);
    if (reader.culprit != EVERYONE) {
        outcome.deciding = (uint32_t)reader.culprit;
        fault_explain_not_finite(&base->fault, &reader.response);
    } else if (outcome.stop == STOP_NONE && reader.answered != asked) {
        outcome.stop = STOP_GARBLED;
    }
    return outcome.stop == STOP_NONE || report(base, outcome, world, state, error);
}

static ReadResult read_probes(Answers answers, void *reader)
{
    return answers_read_probes(answers, reader);
}

Mind *base_runner_mind(Runner *runner)
{
    return &((BaseRunner *)runner)->mind;
}

bool base_runner_answer(Runner *runner, const Situation *situations, size_t count,
                        Response *responses, size_t *answered, GError **error)
{
    BaseRunner *base = (BaseRunner *)runner;
    *answered = 0;
    Request head;
    size_t size = request_lay_out_probes(&head, situations, count);
    Request *request = place_request(base, &head, size, situations, error);
    if (request == NULL || count == 0) {
        return request != NULL;
    }
    ProbeReader reader = {count, responses, 0, &base->wire};
    ExchangeEnd outcome = base->methods->exchange(base, 0, read_probes, &reader, error);
    if (outcome.stop == STOP_NONE && reader.answered == count) {
        *answered = count;
        return true;
    }
    outcome.stop = outcome.stop == STOP_NONE ? STOP_GARBLED : outcome.stop;
    *answered = MIN(reader.answered, count - 1);
    return report(base, outcome, NULL, NULL, error);
}

void base_runner_init(BaseRunner *base, const RunnerMethods *runner_methods,
                      const BaseMethods *methods, const char *name)
{
    *base = (BaseRunner){{runner_methods, .wire = &base->wire},
                         {think},
                         methods,
                         name,
                         .asks = g_array_new(false, false, 1)};
    base->wire.changes = g_array_new(false, false, sizeof(Change));
    base->wire.events = g_array_new(false, false, sizeof(TapEvent));
}

void base_runner_clear(BaseRunner *base)
{
    forget_fault(base);
    g_array_unref(base->asks);
    g_array_unref(base->wire.changes);
    g_array_unref(base->wire.events);
}
