#include "base/threads.h"

#include "base/progress.h"

typedef struct {
    const char *doing;
    size_t count;
    ThreadJob job;
    void *data;

    GMutex lock; /* guards the rest */
    unsigned started;
    size_t next, done;
    GError *error; /* the first */
} ThreadPool;

static gpointer take_jobs(gpointer data)
{
    ThreadPool *pool = data;
    g_mutex_lock(&pool->lock);
    unsigned thread = pool->started++;
    while (pool->error == NULL && pool->next < pool->count && interrupt_check(&pool->error)) {
        size_t index = pool->next++;
        g_mutex_unlock(&pool->lock);
        g_autoptr(GError) error = NULL;
        pool->job(pool->data, index, thread, &error);
        g_mutex_lock(&pool->lock);
        pool->error = pool->error != NULL ? pool->error : g_steal_pointer(&error);
        progress_show(pool->doing, ++pool->done, pool->count);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

bool threads_run(const char *doing, size_t count, unsigned threads, ThreadJob job, void *data,
                 GError **error)
{
    ThreadPool pool = {.doing = doing, .count = count, .job = job, .data = data};
    g_mutex_init(&pool.lock);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    while (others->len + 1 < MIN(threads, count)) {
        g_ptr_array_add(others, g_thread_new(doing, take_jobs, &pool));
    }
    take_jobs(&pool);
    for (guint i = 0; i < others->len; i++) {
        g_thread_join(others->pdata[i]);
    }
    g_mutex_clear(&pool.lock);
    progress_clear();
    if (pool.error != NULL) {
        g_propagate_error(error, pool.error);
    }
    return pool.error == NULL;
}
