/* What a session asks of its platform: a Worker with no thread, whose job is done just before a
 * picture is drawn, and a Script whose builds come from the page's compiler. A build has one runner
 * and nothing else, so the Brain that the session passes around unopened is that Runner. */
#include "runner/function_runner.h"
#include "web/engine/js.h"
#include "web/engine/world/page.h"

typedef struct {
    Worker base;
    bool is_cancelled;
    double deadline;
    Runner *runner; /* the script's, or NULL */
    Model *model;
    Sim *sim;
} FrameWorker;

/* One for each side. One that has no `done` is free. */
static FrameWorker workers[MAX_SIDES];

Script *script_new(G_GNUC_UNUSED bool for_debugger, void (*changed)(void *data), void *data)
{
    return g_memdup2(&(Script){.changed = changed, .data = data}, sizeof(Script));
}

void script_free(Script *script)
{
    runner_free((Runner *)script->brain);
    g_free(script);
}

char *script_label(G_GNUC_UNUSED const Script *script)
{
    return g_strdup("flocker.c");
}

void script_take(Script *script, Runner *runner)
{
    Runner *old = (Runner *)script->brain;
    script->brain = (Brain *)runner;
    script->changed(script->data);
    runner_free(old);
}

Worker *worker_new(G_GNUC_UNUSED bool in_process, JobDone done, void *data)
{
    FrameWorker *worker = &workers[workers[0].base.done != NULL];
    *worker = (FrameWorker){.base = {done, data, NULL}};
    return &worker->base;
}

static void drop_sim(FrameWorker *worker)
{
    g_clear_pointer(&worker->sim, sim_free);
    g_clear_pointer(&worker->model, model_unref);
}

void worker_free(Worker *worker)
{
    drop_sim((FrameWorker *)worker);
    g_clear_pointer(&worker->job, job_free);
    worker->done = NULL;
}

void worker_keep_brain(Worker *worker, Brain *brain)
{
    drop_sim((FrameWorker *)worker);
    ((FrameWorker *)worker)->runner = (Runner *)brain;
}

void worker_start(Worker *worker, const Job *job)
{
    worker->job = job_copy(job);
    ((FrameWorker *)worker)->is_cancelled = false;
    if (job->fresh_host && job->brain != NULL) {
        runner_restart((Runner *)job->brain);
    }
}

/* A job that waits has not begun, so the run loses nothing by calling it off. */
double worker_seconds(const Worker *worker)
{
    return worker->job != NULL ? INFINITY : 0;
}

void worker_cancel(Worker *worker)
{
    ((FrameWorker *)worker)->is_cancelled = true;
}

static char *take_printed(void *worker)
{
    Runner *runner = ((FrameWorker *)worker)->runner;
    return runner != NULL ? runner->methods->take_printed(runner) : NULL;
}

static int32_t agent_at_fault(void *worker)
{
    Runner *runner = ((FrameWorker *)worker)->runner;
    return runner != NULL ? runner->methods->fault(runner, false)->agent : -1;
}

static bool is_cancelled(void *worker)
{
    return ((FrameWorker *)worker)->is_cancelled;
}

static bool is_late(void *worker)
{
    return js_seconds() >= ((FrameWorker *)worker)->deadline;
}

/* The state that the code is deciding in. */
static const State *deciding_in;

static bool think(G_GNUC_UNUSED Mind *mind, const World *world, const State *state, Plan *plan,
                  GError **error)
{
    Mind *own = runner_mind(workers[0].runner); /* Both sides have the same code. */
    deciding_in = state;
    return own->think(own, world, state, plan, error);
}

/* JavaScript asks this while the code is printing. */
EXPORT(speaker) int32_t page_speaker(void)
{
    return deciding_in->agents[function_runner_deciding()].id;
}

static void work_on(FrameWorker *worker, Job *job)
{
    static Mind mind = {think};
    if (worker->model != job->from->model) {
        drop_sim(worker);
        worker->model = model_ref(job->from->model);
        worker->sim = sim_new(worker->model->world, worker->runner != NULL ? &mind : NULL);
    }
    job_do(job,
           &(Stepper){worker->sim, worker, take_printed, agent_at_fault, is_cancelled, is_late});
}

bool worker_work(double seconds)
{
    bool worked = false;
    for (FrameWorker *worker = workers; worker < workers + MAX_SIDES; worker++) {
        Job *job = g_steal_pointer(&worker->base.job);
        if (job == NULL) {
            continue;
        }
        worker->deadline = js_seconds() + seconds / page.session->side_count;
        if (!worker->is_cancelled) {
            work_on(worker, job);
        }
        worker->base.done(worker->base.data, job);
        job_free(job);
        worked = true;
    }
    return worked;
}
