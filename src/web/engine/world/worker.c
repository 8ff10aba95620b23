/* What a session asks of its platform: a Worker with no thread, whose job is done just before a
 * picture is drawn, and a Script whose builds come from the page's compiler. A build has one runner
 * and nothing else, so the Brain that the session passes around unopened is that Runner. */
#include "runner/function_runner.h"
#include "web/engine/world/page.h"

typedef struct {
    Worker base;
    bool is_cancelled;
    double deadline;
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
    *worker = (FrameWorker){.base = {.done = done, .data = data}};
    return &worker->base;
}

void worker_free(Worker *worker)
{
    worker_drop_sim(worker);
    g_clear_pointer(&worker->job, job_free);
    worker->done = NULL;
}

void worker_keep_brain(Worker *worker, Brain *brain)
{
    worker_drop_sim(worker);
    worker->runner = (Runner *)brain;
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

bool worker_is_cancelled(const Worker *worker)
{
    return ((const FrameWorker *)worker)->is_cancelled;
}

bool worker_is_late(const Worker *worker)
{
    return js_seconds() >= ((const FrameWorker *)worker)->deadline;
}

/* The state that the code is deciding in. */
static const State *deciding_in;

static bool think(G_GNUC_UNUSED Mind *mind, const World *world, const State *state, Plan *plan,
                  GError **error)
{
    Mind *own = runner_mind(workers[0].base.runner); /* Both sides have the same code. */
    deciding_in = state;
    return own->think(own, world, state, plan, error);
}

/* JavaScript asks this while the code is printing. */
EXPORT(speaker) int32_t page_speaker(void)
{
    return deciding_in->agents[function_runner_deciding()].id;
}

bool worker_work(double seconds)
{
    static Mind mind = {think};
    bool worked = false;
    for (FrameWorker *worker = workers; worker < workers + MAX_SIDES; worker++) {
        Job *job = g_steal_pointer(&worker->base.job);
        if (job == NULL) {
            continue;
        }
        worker->deadline = js_seconds() + seconds / page.session->side_count;
        if (!worker->is_cancelled) {
            job_do(job, &worker->base, worker->base.runner != NULL ? &mind : NULL);
        }
        worker->base.done(worker->base.data, job);
        job_free(job);
        worked = true;
    }
    return worked;
}
