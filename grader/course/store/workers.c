#include "grader/course/store/workers.h"

#include "base/error.h"
#include "base/progress.h"
#include "grader/course/store/intern.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

/* The limits on students' code end every job long before this, unless our own code hangs. */
enum { LONGEST_JOB_SECONDS = 900, POLL_MILLISECONDS = 200 };

typedef struct {
    pid_t pid; /* 0 if it is not running */
    int jobs, replies;
    void *item; /* NULL if it has no job */
    gint64 started;
} PoolWorker;

typedef struct {
    const WorkerJobs *jobs;
    PoolWorker *workers;
    unsigned count;
    const char *doing; /* in lower case */
} WorkerPool;

/* It is within PIPE_BUF, so it crosses a pipe in one piece. */
typedef struct {
    _Alignas(max_align_t) char reply[WORKER_REPLY_SIZE];
    char failure[1000]; /* "" if there was none */
} WorkerMessage;

/* If the parent is killed, this ends after its job, and holds the folder's lock until then. */
static G_NORETURN void serve(const WorkerJobs *jobs, int items, int replies)
{
    void *item = NULL;
    while (read(items, &item, sizeof item) == sizeof item) {
        WorkerMessage message = {0};
        g_autoptr(GError) error = NULL;
        if (!jobs->work(jobs->data, item, message.reply, &error)) {
            g_strlcpy(message.failure, error->message, sizeof message.failure);
        }
        /* The signal may have reached the student's code too, and look like a crash. */
        if (!interrupt_check(NULL) || write(replies, &message, sizeof message) != sizeof message) {
            break;
        }
    }
    _exit(0);
}

static bool start_worker(WorkerPool *pool, PoolWorker *worker, GError **error)
{
    int jobs[2];
    int replies[2];
    if (!g_unix_open_pipe(jobs, FD_CLOEXEC, error) ||
        !g_unix_open_pipe(replies, FD_CLOEXEC, error)) {
        return false;
    }
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0) {
        return fail(error, "cannot start a process: %s; try fewer --jobs", g_strerror(errno));
    }
    *worker = (PoolWorker){.pid = pid, .jobs = jobs[1], .replies = replies[0]};
    if (pid == 0) {
        for (const PoolWorker *each = pool->workers; each < pool->workers + pool->count; each++) {
            if (each == worker || each->pid != 0) {
                close(each->jobs);
                close(each->replies);
            }
        }
        serve(pool->jobs, jobs[0], replies[1]);
    }
    close(jobs[0]);
    close(replies[1]);
    return true;
}

static int stop_worker(PoolWorker *worker, bool at_once)
{
    int status = 0;
    close(worker->jobs);
    close(worker->replies);
    if (at_once) {
        kill(worker->pid, SIGKILL);
    }
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) {
    }
    worker->pid = 0;
    return status;
}

static bool finish_job(WorkerPool *pool, PoolWorker *worker, bool has_answered, GError **error)
{
    const WorkerJobs *jobs = pool->jobs;
    const char *doing = pool->doing;
    WorkerMessage message = {0};
    const char *failure = NULL;
    if (!has_answered || read(worker->replies, &message, sizeof message) != sizeof message) {
        int status = stop_worker(worker, true);
        failure =
            !has_answered ? intern_printf("%s took over %d seconds", doing, LONGEST_JOB_SECONDS)
            : WIFSIGNALED(status)
                ? intern_printf("the %s process was ended by signal %d", doing, WTERMSIG(status))
                : intern_printf("the %s process exited with %d", doing, WEXITSTATUS(status));
    } else if (*message.failure != '\0') {
        failure = message.failure;
    }
    return interrupt_check(error) &&
           jobs->take(jobs->data, g_steal_pointer(&worker->item), message.reply, failure, error);
}

static bool give_job(WorkerPool *pool, PoolWorker *worker, void *item, GError **error)
{
    if (worker->pid == 0 && !start_worker(pool, worker, error)) {
        return false;
    }
    worker->item = item;
    worker->started = g_get_monotonic_time();
    /* A worker that has died shows as one that closes its pipe without a reply. */
    return write(worker->jobs, &item, sizeof item) == sizeof item || errno == EPIPE ||
           fail(error, "cannot reach a %s process: %s", pool->doing, g_strerror(errno));
}

static bool run_pool(WorkerPool *pool, GError **error)
{
    const GPtrArray *items = pool->jobs->items;
    g_autofree struct pollfd *waits = g_new0(struct pollfd, pool->count);
    for (size_t next = 0, done = 0; done < items->len;) {
        for (unsigned i = 0; i < pool->count; i++) {
            PoolWorker *worker = &pool->workers[i];
            if (worker->item == NULL && next < items->len &&
                !give_job(pool, worker, items->pdata[next++], error)) {
                return false;
            }
            waits[i] = (struct pollfd){worker->item != NULL ? worker->replies : -1, POLLIN, 0};
        }
        progress_show(pool->jobs->doing, done, items->len);
        poll(waits, pool->count, POLL_MILLISECONDS);
        if (!interrupt_check(error)) {
            return false;
        }
        for (unsigned i = 0; i < pool->count; i++) {
            PoolWorker *worker = &pool->workers[i];
            gint64 seconds = (g_get_monotonic_time() - worker->started) / G_USEC_PER_SEC;
            if (worker->item != NULL && (waits[i].revents != 0 || seconds > LONGEST_JOB_SECONDS)) {
                done++;
                if (!finish_job(pool, worker, waits[i].revents != 0, error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool workers_run(const WorkerJobs *jobs, unsigned worker_count, GError **error)
{
    g_autofree PoolWorker *workers = g_new0(PoolWorker, worker_count);
    WorkerPool pool = {jobs, workers, worker_count, intern_take(g_ascii_strdown(jobs->doing, -1))};
    bool finished = run_pool(&pool, error);
    progress_clear();
    /* A busy worker finishes its job first, and so clears up its own temporary files. */
    for (unsigned i = 0; i < worker_count; i++) {
        if (workers[i].pid != 0) {
            stop_worker(&workers[i], false);
        }
    }
    return finished;
}
