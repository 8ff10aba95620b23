#include "runner/calls/channel.h"

#include "base/error.h"

static void forget_fault(Channel *channel)
{
    fault_clear(&channel->fault);
    g_clear_pointer(&channel->world_name, g_free);
    channel->is_located = false;
}

/* `situations` is NULL for a world. */
static Request *place_request(Channel *channel, Request *head, size_t size,
                              const Situation *situations, GError **error)
{
    const Wire *wire = &channel->wire;
    forget_fault(channel);
    g_array_set_size(wire->events, 0);
    size = wire->is_on ? request_lay_out_taps(head, size, wire, situations) : size;
    Request *request = channel->methods->make_room(channel, size, head->count, error);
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
static bool report(Channel *channel, ExchangeEnd outcome, const World *world, const State *state,
                   GError **error)
{
    Fault *fault = &channel->fault;
    if (outcome.stop != STOP_ERROR) {
        if (fault->cause == NULL) {
            fault_explain(fault, &outcome, &channel->limits);
        }
        bool agent_known = state != NULL && outcome.deciding < state->count;
        fault->agent = agent_known ? state->agents[outcome.deciding].id : -1;
        fault->step = state != NULL ? state->step : -1;
        fault->loading = outcome.loading;
        channel->world_name = world != NULL ? g_strdup(world->name) : NULL;
        fault_compose(fault, channel->name, channel->world_name);
    }
    channel->outcome = outcome;
    channel->methods->recover(channel);
    return outcome.stop != STOP_ERROR && fail_as(error, ERROR_BRAIN, "%s", fault->message);
}

static ReadResult read_world(Answers answers, void *reader)
{
    return answers_read_world(answers, reader);
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    Channel *channel = (Channel *)mind;
    Request head;
    size_t size = request_lay_out_world(&head, world, state);
    Request *request = place_request(channel, &head, size, NULL, error);
    if (request == NULL) {
        return false;
    }
    uint8_t *asks = (uint8_t *)g_array_set_size(channel->asks, (guint)state->count)->data;
    size_t asked = request_fill_world(request, world, state, plan, asks);
    if (asked == 0) {
        return true;
    }
    WorldReader reader = {world, state, plan, asks, .culprit = EVERYONE};
    ExchangeEnd outcome = channel->methods->exchange(channel, asked, read_world, &reader, error);
    if (reader.culprit != EVERYONE) {
        outcome.deciding = (uint32_t)reader.culprit;
        fault_explain_not_finite(&channel->fault, &reader.response);
    } else if (outcome.stop == STOP_NONE && reader.answered != asked) {
        outcome.stop = STOP_GARBLED;
    }
    return outcome.stop == STOP_NONE || report(channel, outcome, world, state, error);
}

static ReadResult read_probes(Answers answers, void *reader)
{
    return answers_read_probes(answers, reader);
}

bool channel_probe(Channel *channel, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error)
{
    *answered = 0;
    Request head;
    size_t size = request_lay_out_probes(&head, situations, count);
    Request *request = place_request(channel, &head, size, situations, error);
    if (request == NULL || count == 0) {
        return request != NULL;
    }
    ProbeReader reader = {count, responses, 0, &channel->wire};
    ExchangeEnd outcome = channel->methods->exchange(channel, 0, read_probes, &reader, error);
    if (outcome.stop == STOP_NONE && reader.answered == count) {
        *answered = count;
        return true;
    }
    outcome.stop = outcome.stop == STOP_NONE ? STOP_GARBLED : outcome.stop;
    *answered = MIN(reader.answered, count - 1);
    return report(channel, outcome, NULL, NULL, error);
}

void channel_init(Channel *channel, const ChannelMethods *methods, const char *name)
{
    *channel = (Channel){{think}, methods, name, .asks = g_array_new(false, false, 1)};
    channel->wire.changes = g_array_new(false, false, sizeof(Change));
    channel->wire.events = g_array_new(false, false, sizeof(TapEvent));
}

void channel_clear(Channel *channel)
{
    forget_fault(channel);
    g_array_unref(channel->asks);
    g_array_unref(channel->wire.changes);
    g_array_unref(channel->wire.events);
}
