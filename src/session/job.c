#include "session/job.h"

enum { EXPLAIN_ALL_UP_TO = 400, BATCH_BYTES = 1 << 24 };

Interest interest_for(const State *state, Interest wanted)
{
    return state->count <= EXPLAIN_ALL_UP_TO ? (Interest){EXPLAIN_ALL, -1} : wanted;
}

Job *job_copy(const Job *job)
{
    Job *copy = g_memdup2(job, sizeof *job);
    moment_ref(copy->from);
    copy->records = g_array_new(FALSE, FALSE, sizeof(Record));
    copy->printed = g_ptr_array_new_with_free_func(g_free);
    return copy;
}

void job_free(Job *job)
{
    moment_unref(job->from);
    for (guint i = 0; i < job->records->len; i++) {
        moment_unref(g_array_index(job->records, Record, i).moment);
    }
    g_array_unref(job->records);
    g_ptr_array_unref(job->printed);
    g_free(job->refusals);
    g_free(job);
}

static Mask marks_of(const GArray *events, const World *world, const State *state)
{
    Mask marks = 0;
    for (guint i = 0; i < events->len; i++) {
        EventType type = g_array_index(events, Event, i).type;
        marks |= type == EVENT_COLLISION ? BIT(MARK_COLLISION) : 0;
    }
    /* The dead tell the rest, in a recording too. */
    for (size_t i = 0; i < state->count; i++) {
        if (state->agents[i].dead) {
            bool food = world_profile(world, &state->agents[i])->category == LIGHT;
            marks |= BIT(food ? MARK_MEAL : MARK_DEATH);
        }
    }
    return marks;
}

static void add_result(Job *job, Moment *moment, Mask marks, char *printed)
{
    moment->brain_serial = job->brain_serial;
    const GArray *made = job->records;
    const Moment *before =
        made->len > 0 ? g_array_index(made, Record, made->len - 1).moment : job->from;
    Record record = {.moment = moment,
                     .metrics = metrics_measure(moment_world(moment), moment->state),
                     .marks = marks,
                     .made_by = moment_needs_brain(before) ? job->brain_serial : MADE_BY_ENGINE};
    g_array_append_val(job->records, record);
    g_ptr_array_add(job->printed, printed);
}

static char *without_folder(const char *message, const World *world)
{
    g_autofree char *name = g_path_get_basename(world->name);
    GString *text = g_string_new(message);
    g_string_replace(text, world->name, name, 1);
    return g_string_free(text, FALSE);
}

/* Takes the state. NULL if the job was cancelled. */
static const Moment *decide(const Worker *worker, Job *job, State *state, Mask marks)
{
    Runner *runner = worker->runner;
    g_autoptr(Moment) moment = moment_new(job->from->model, state);
    Interest interest = interest_for(state, job->interest);
    moment->plan = plan_new(interest.explain);
    moment->plan->also_explain = interest.also;
    g_autoptr(GError) error = NULL;
    bool decided = sim_decide(worker->sim, state, moment->plan, &error);
    g_autofree char *printed = runner != NULL ? runner_take_printed(runner) : NULL;
    if (!decided) {
        if (worker_is_cancelled(worker)) {
            return NULL;
        }
        g_clear_pointer(&moment->plan, plan_free);
        moment->fault = without_folder(error->message, job->from->model->world);
        const Fault *fault = runner != NULL ? runner_fault(runner, false) : NULL;
        moment->fault_agent = fault != NULL ? fault->agent : -1;
    }
    add_result(job, moment_ref(moment), marks, g_steal_pointer(&printed));
    return moment;
}

void worker_drop_sim(Worker *worker)
{
    g_clear_pointer(&worker->sim, sim_free);
    g_clear_pointer(&worker->model, model_unref);
}

void job_do(Job *job, Worker *worker, Mind *mind)
{
    const World *world = job->from->model->world;
    if (worker->model != job->from->model) {
        worker_drop_sim(worker);
        worker->model = model_ref(job->from->model);
        worker->sim = sim_new(world, mind);
    }
    size_t bytes = 0;
    const Moment *moment =
        job->decide_first ? decide(worker, job, state_copy(job->from->state), 0) : job->from;
    for (size_t i = 0; i < job->steps && moment != NULL && moment->plan != NULL; i++) {
        bool enough = worker_is_late(worker) || bytes > BATCH_BYTES || worker_is_cancelled(worker);
        if ((enough && job->records->len > 0) || !sim_has_next(world, moment->state)) {
            break;
        }
        bytes += moment_bytes(moment);
        State *state = state_copy(moment->state);
        sim_apply(worker->sim, state, moment->plan);
        moment = decide(worker, job, state, marks_of(sim_events(worker->sim), world, state));
    }
}

void job_fail(Job *job, const char *fault)
{
    Moment *moment = moment_new(job->from->model, state_copy(job->from->state));
    moment->fault = g_strdup(fault);
    add_result(job, moment, 0, NULL);
}
