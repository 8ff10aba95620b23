#include "runner/confined.h"
#include "session/job.h"

static gint64 batch_microseconds = 30000;

typedef struct {
    Worker base;
    GThreadPool *thread;
    GCancellable *cancellable;
    bool in_process;
    gint64 started;
    Brain *kept;

    /* The thread's own. */
    Brain *running; /* in the runner */
    gint64 deadline;
} ThreadWorker;

void worker_set_batch_time(gint64 microseconds)
{
    batch_microseconds = microseconds;
}

static void drop_job(Job *job)
{
    g_clear_pointer(&job->brain, brain_unref);
    job_free(job);
}

/* Gives the worker a runner on the job's brain, or none if it has none. */
static bool prepare(ThreadWorker *worker, const Job *job, GError **error)
{
    Runner **runner = &worker->base.runner;
    if (worker->running != job->brain) {
        worker_drop_sim(&worker->base);
        g_clear_pointer(runner, runner_free);
        g_clear_pointer(&worker->running, brain_unref);
        worker->running = job->brain != NULL ? brain_ref(job->brain) : NULL;
    }
    if (*runner != NULL && job->fresh_host) {
        runner_restart(*runner);
    } else if (*runner == NULL && job->brain != NULL) {
        RunOptions options = {.jobs = g_get_num_processors(),
                              .in_process = worker->in_process,
                              .diagnose = true,
                              .cancellable = worker->cancellable};
        *runner = brain_run(job->brain, &options, error);
    }
    return *runner != NULL || job->brain == NULL;
}

static gboolean report(gpointer data)
{
    ThreadWorker *worker = data;
    Job *job = g_steal_pointer(&worker->base.job);
    if (worker->base.done != NULL) {
        worker->base.done(worker->base.data, job);
    } else {
        worker_free(&worker->base);
    }
    drop_job(job);
    return G_SOURCE_REMOVE;
}

bool worker_is_cancelled(const Worker *worker)
{
    return g_cancellable_is_cancelled(((const ThreadWorker *)worker)->cancellable);
}

bool worker_is_late(const Worker *worker)
{
    return g_get_monotonic_time() >= ((const ThreadWorker *)worker)->deadline;
}

static void work(gpointer data, gpointer owner)
{
    Job *job = data;
    ThreadWorker *worker = owner;
    g_autoptr(GError) error = NULL;
    if (prepare(worker, job, &error)) {
        worker->deadline = g_get_monotonic_time() + batch_microseconds;
        Runner *runner = worker->base.runner;
        job_do(job, &worker->base, runner != NULL ? runner_mind(runner) : NULL);
        job->refusals = runner != NULL ? runner_refusals(runner) : NULL;
    } else if (!worker_is_cancelled(&worker->base)) {
        job_fail(job, error->message);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, report, worker, NULL);
}

Worker *worker_new(bool in_process, JobDone done, void *data)
{
    ThreadWorker *worker = g_new0(ThreadWorker, 1);
    worker->thread = g_thread_pool_new(work, worker, 1, TRUE, NULL);
    worker->cancellable = g_cancellable_new();
    worker->in_process = in_process;
    worker->base = (Worker){.done = done, .data = data};
    return &worker->base;
}

void worker_free(Worker *worker)
{
    ThreadWorker *own = (ThreadWorker *)worker;
    g_cancellable_cancel(own->cancellable);
    if (own->in_process && worker->job != NULL) {
        /* Nothing can interrupt a loop in our own process, so the job's report does the rest. */
        worker->done = NULL;
        return;
    }
    g_thread_pool_free(own->thread, FALSE, TRUE);
    g_idle_remove_by_data(own);
    g_clear_pointer(&worker->job, drop_job);
    worker_keep_brain(worker, NULL);
    worker_drop_sim(worker);
    runner_free(worker->runner);
    g_clear_pointer(&own->running, brain_unref);
    g_object_unref(own->cancellable);
    g_free(own);
}

void worker_keep_brain(Worker *worker, Brain *brain)
{
    ThreadWorker *own = (ThreadWorker *)worker;
    g_clear_pointer(&own->kept, brain_unref);
    own->kept = brain != NULL ? brain_ref(brain) : NULL;
}

void worker_start(Worker *worker, const Job *job)
{
    ThreadWorker *own = (ThreadWorker *)worker;
    g_assert(worker->job == NULL);
    Job *copy = job_copy(job);
    copy->brain = job->brain != NULL ? brain_ref(job->brain) : NULL;
    worker->job = copy;
    own->started = g_get_monotonic_time();
    g_cancellable_reset(own->cancellable);
    g_thread_pool_push(own->thread, copy, NULL);
}

double worker_seconds(const Worker *worker)
{
    gint64 started = ((const ThreadWorker *)worker)->started;
    return worker->job != NULL ? (double)(g_get_monotonic_time() - started) / 1e6 : 0;
}

void worker_cancel(Worker *worker)
{
    g_cancellable_cancel(((ThreadWorker *)worker)->cancellable);
}
