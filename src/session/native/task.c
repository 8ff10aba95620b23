#include "session/native/task.h"

typedef struct {
    GCancellable **running;
    const TaskKind *kind;
    void *order, *data;
} Task;

static void work(GTask *thread, G_GNUC_UNUSED gpointer object, gpointer data,
                 GCancellable *cancellable)
{
    const Task *task = data;
    GError *error = NULL;
    void *result = task->kind->work(task->order, cancellable, &error);
    if (result != NULL) {
        g_task_return_pointer(thread, result, task->kind->free_result);
    } else {
        g_task_return_error(thread, error);
    }
}

static void finish(G_GNUC_UNUSED GObject *object, GAsyncResult *thread, gpointer data)
{
    g_autofree Task *task = data;
    g_autoptr(GError) error = NULL;
    void *result = g_task_propagate_pointer(G_TASK(thread), &error);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_object(task->running);
        task->kind->done(task->data, result, error);
    }
    if (task->kind->free_order != NULL) {
        task->kind->free_order(task->order);
    }
}

void task_stop(GCancellable **running)
{
    g_cancellable_cancel(*running);
    g_clear_object(running);
}

void task_start(GCancellable **running, const TaskKind *kind, void *order, void *data)
{
    task_stop(running);
    *running = g_cancellable_new();
    Task *task = g_new(Task, 1);
    *task = (Task){running, kind, order, data};
    g_autoptr(GTask) thread = g_task_new(NULL, *running, finish, task);
    g_task_set_task_data(thread, task, NULL);
    g_task_run_in_thread(thread, work);
}
