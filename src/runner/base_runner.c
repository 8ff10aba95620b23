#include "runner/base_runner.h"

static void forget_fault(BaseRunner *base)
{
    fault_clear(&base->fault);
    g_clear_pointer(&base->world_name, g_free);
    base->is_located = false;
}

/* Always false. */
static bool report(BaseRunner *base, ExchangeEnd outcome, const Questions *questions,
                   GError **error)
{
    Fault *fault = &base->fault;
    const State *state = questions->state;
    if (outcome.stop != STOP_ERROR) {
        if (fault->cause == NULL) {
            fault_explain(fault, &outcome, &base->limits);
        }
        bool agent_known = state != NULL && outcome.deciding < state->count;
        fault->agent = agent_known ? state->agents[outcome.deciding].id : -1;
        fault->step = state != NULL ? state->step : -1;
        fault->loading = outcome.loading;
        base->world_name = state != NULL ? g_strdup(questions->world->name) : NULL;
        fault_compose(fault, base->name, base->world_name);
    }
    base->outcome = outcome;
    base->methods->recover(base);
    return outcome.stop != STOP_ERROR && fail_as(error, ERROR_BRAIN, "%s", fault->message);
}

static bool ask(BaseRunner *base, Questions *questions, GError **error)
{
    Wire *wire = questions->wire = &base->wire;
    forget_fault(base);
    g_array_set_size(wire->events, wire->orders.survey > 0 ? wire->events->len : 0);
    Request head;
    size_t size = request_lay_out(&head, questions);
    Request *request = base->methods->make_room(base, size, questions->count, error);
    if (request == NULL) {
        return false;
    }
    *request = head;
    request_fill(request, questions);
    if (questions->asked == 0) {
        return true;
    }
    questions->culprit = EVERYONE;
    ExchangeEnd outcome = base->methods->exchange(base, questions, error);
    if (questions->culprit != EVERYONE) {
        outcome.deciding = (uint32_t)questions->culprit;
        fault_explain_not_finite(&base->fault, &questions->response);
    } else if (outcome.stop == STOP_NONE && questions->answered != questions->asked) {
        outcome.stop = STOP_GARBLED;
    }
    return outcome.stop == STOP_NONE || report(base, outcome, questions, error);
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    BaseRunner *base = (void *)((char *)mind - offsetof(BaseRunner, mind));
    uint8_t *asks = (uint8_t *)g_array_set_size(base->asks, (guint)state->count)->data;
    Questions step = {state->count, .world = world, .state = state, .plan = plan, .asks = asks};
    return ask(base, &step, error);
}

Mind *base_runner_mind(Runner *runner)
{
    return &((BaseRunner *)runner)->mind;
}

bool base_runner_answer(Runner *runner, const Situation *situations, size_t count,
                        Response *responses, size_t *answered, GError **error)
{
    Questions list = {count, .situations = situations, .responses = responses};
    bool is_answered = ask((BaseRunner *)runner, &list, error);
    *answered = is_answered ? count : MIN(list.answered, count - 1);
    return is_answered;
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
