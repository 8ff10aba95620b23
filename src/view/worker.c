#include "view/worker.h"

#include "base/error.h"

enum { EXPLAIN_ALL_UP_TO = 400, BATCH_BYTES = 1 << 24 };

static gint64 batch_microseconds = 30000;

struct Worker {
    GThreadPool *thread;
    GCancellable *cancellable;
    bool in_process;
    JobDone done;
    void *data;
    Job *job;
    gint64 started;

    /* The thread's own. */
    Host *host;
    Model *model;
    Sim *sim;
};

void worker_set_batch_time(gint64 microseconds)
{
    batch_microseconds = microseconds;
}

Interest interest_for(const State *state, Interest wanted)
{
    return state->count <= EXPLAIN_ALL_UP_TO ? (Interest){EXPLAIN_ALL, -1} : wanted;
}

static void job_free(Job *job)
{
    moment_unref(job->from);
    g_clear_pointer(&job->brain, brain_unref);
    for (guint i = 0; i < job->records->len; i++) {
        moment_unref(g_array_index(job->records, Record, i).moment);
    }
    g_array_unref(job->records);
    g_ptr_array_unref(job->printed);
    g_free(job->refusals);
    g_free(job);
}

static bool prepare(Worker *worker, const Job *job, GError **error)
{
    Brain *running = worker->host != NULL ? host_brain(worker->host) : NULL;
    if (running != job->brain || worker->model != job->from->model) {
        g_clear_pointer(&worker->sim, sim_free);
        g_clear_pointer(&worker->model, model_unref);
    }
    if (running != job->brain) {
        g_clear_pointer(&worker->host, host_free);
    }
    if (worker->host != NULL && job->fresh_host) {
        host_restart(worker->host);
    }
    if (worker->host == NULL && job->brain != NULL) {
        HostOptions options = {.jobs = g_get_num_processors(),
                               .in_process = worker->in_process,
                               .diagnose = true,
                               .cancellable = worker->cancellable};
        worker->host = host_new(job->brain, &options, error);
        if (worker->host == NULL) {
            return false;
        }
    }
    if (worker->sim == NULL) {
        worker->model = model_ref(job->from->model);
        worker->sim =
            sim_new(worker->model->world, worker->host != NULL ? host_mind(worker->host) : NULL);
    }
    return true;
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
static const Moment *decide(Worker *worker, Job *job, State *state, Mask marks)
{
    g_autoptr(Moment) moment = moment_new(worker->model, state);
    Interest interest = interest_for(state, job->interest);
    moment->plan = plan_new(interest.explain);
    moment->plan->also_explain = interest.also;
    g_autoptr(GError) error = NULL;
    bool decided = sim_decide(worker->sim, state, moment->plan, &error);
    g_autofree char *printed = worker->host != NULL ? host_take_printed(worker->host) : NULL;
    if (!decided) {
        if (g_cancellable_is_cancelled(worker->cancellable)) {
            return NULL;
        }
        const Fault *fault = worker->host != NULL ? host_fault(worker->host) : NULL;
        g_clear_pointer(&moment->plan, plan_free);
        moment->fault = without_folder(error->message, worker->model->world);
        moment->fault_agent = fault != NULL ? fault->agent : -1;
    }
    add_result(job, moment_ref(moment), marks, g_steal_pointer(&printed));
    return moment;
}

static void step_through(Worker *worker, Job *job)
{
    const World *world = worker->model->world;
    gint64 deadline = g_get_monotonic_time() + batch_microseconds;
    size_t bytes = 0;
    const Moment *moment =
        job->decide_first ? decide(worker, job, state_copy(job->from->state), 0) : job->from;
    for (size_t i = 0; i < job->steps && moment != NULL && moment->plan != NULL; i++) {
        bool enough = g_get_monotonic_time() >= deadline || bytes > BATCH_BYTES ||
                      g_cancellable_is_cancelled(worker->cancellable);
        if ((enough && job->records->len > 0) || !sim_has_next(world, moment->state)) {
            break;
        }
        bytes += moment_bytes(moment);
        State *state = state_copy(moment->state);
        sim_apply(worker->sim, state, moment->plan);
        moment = decide(worker, job, state, marks_of(sim_events(worker->sim), world, state));
    }
}

static gboolean report(gpointer data)
{
    Worker *worker = data;
    Job *job = g_steal_pointer(&worker->job);
    if (worker->done != NULL) {
        worker->done(worker->data, job);
    } else {
        worker_free(worker);
    }
    job_free(job);
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, gpointer owner)
{
    Job *job = data;
    Worker *worker = owner;
    g_autoptr(GError) error = NULL;
    if (prepare(worker, job, &error)) {
        step_through(worker, job);
        job->refusals = worker->host != NULL ? host_refusals(worker->host) : NULL;
    } else if (!g_cancellable_is_cancelled(worker->cancellable)) {
        Moment *moment = moment_new(job->from->model, state_copy(job->from->state));
        moment->fault = g_strdup(error->message);
        add_result(job, moment, 0, NULL);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, report, worker, NULL);
}

Worker *worker_new(bool in_process, JobDone done, void *data)
{
    Worker *worker = g_new0(Worker, 1);
    worker->thread = g_thread_pool_new(work, worker, 1, TRUE, NULL);
    worker->cancellable = g_cancellable_new();
    worker->in_process = in_process;
    worker->done = done;
    worker->data = data;
    return worker;
}

void worker_free(Worker *worker)
{
    g_cancellable_cancel(worker->cancellable);
    if (worker->in_process && worker->job != NULL) {
        /* Nothing can interrupt a loop in our own process, so the job's report does the rest. */
        worker->done = NULL;
        return;
    }
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    g_idle_remove_by_data(worker);
    g_clear_pointer(&worker->job, job_free);
    g_clear_pointer(&worker->sim, sim_free);
    g_clear_pointer(&worker->model, model_unref);
    g_clear_pointer(&worker->host, host_free);
    g_object_unref(worker->cancellable);
    g_free(worker);
}

void worker_start(Worker *worker, const Job *job)
{
    g_assert(worker->job == NULL);
    Job *copy = g_memdup2(job, sizeof *job);
    copy->from = moment_ref(job->from);
    copy->brain = job->brain != NULL ? brain_ref(job->brain) : NULL;
    copy->records = g_array_new(FALSE, FALSE, sizeof(Record));
    copy->printed = g_ptr_array_new_with_free_func(g_free);
    worker->job = copy;
    worker->started = g_get_monotonic_time();
    g_cancellable_reset(worker->cancellable);
    g_thread_pool_push(worker->thread, copy, NULL);
}

bool worker_is_busy(const Worker *worker)
{
    return worker->job != NULL;
}

double worker_seconds(const Worker *worker)
{
    return worker->job != NULL ? (double)(g_get_monotonic_time() - worker->started) / 1e6 : 0;
}

void worker_cancel(Worker *worker)
{
    g_cancellable_cancel(worker->cancellable);
}
