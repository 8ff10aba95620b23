#include "session/native/ghost.h"

#include "runner/confined.h"

typedef struct {
    const Assignment *assignment;
    const SampleRun *run;
} GhostOrder;

const SampleRun *ghost_find(const Assignment *assignment, const char *path)
{
    g_autofree char *name = g_path_get_basename(path != NULL ? path : "");
    for (size_t i = 0; i < assignment->sample_count; i++) {
        g_autofree char *file = g_strconcat(assignment->samples[i].world, ".xml", NULL);
        if (g_ascii_strcasecmp(name, file) == 0) {
            return &assignment->samples[i];
        }
    }
    return NULL;
}

/* A hand-out has a recording, and otherwise the solution runs. */
static Sample *sample_make(const GhostOrder *order, GCancellable *cancellable, GError **error)
{
    g_autofree char *path = g_strconcat(SAMPLES_FOLDER "/", order->run->world, ".xml", NULL);
    g_autofree char *log = assignment_text(order->assignment, path, NULL);
    g_autoptr(World) world =
        log != NULL ? world_parse(path, log, NULL, error)
                    : assignment_world(order->assignment, order->run->world, NULL, error);
    if (world == NULL) {
        return NULL;
    }
    g_autoptr(Runner) runner = NULL;
    if (!world->is_log) {
        runner =
            runner_open(BRAIN_REFERENCE_COURSE, &(RunOptions){.cancellable = cancellable}, error);
        if (runner == NULL) {
            return NULL;
        }
    }
    return sample_record(g_steal_pointer(&world), runner != NULL ? runner_mind(runner) : NULL,
                         order->run->steps, error);
}

static void load_in_thread(GTask *task, G_GNUC_UNUSED gpointer object, gpointer order,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    Sample *sample = sample_make(order, cancellable, &error);
    if (sample != NULL) {
        g_task_return_pointer(task, sample, (GDestroyNotify)sample_free);
    } else {
        g_task_return_error(task, error);
    }
}

void ghost_drop(Stage *stage)
{
    g_cancellable_cancel(stage->loading);
    g_clear_object(&stage->loading);
    g_clear_pointer(&stage->sample, sample_free);
}

static void on_sample_loaded(G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    Sample *sample = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return; /* The stage may be gone. */
    }
    Stage *stage = data;
    g_clear_object(&stage->loading);
    stage->sample = sample;
    if (sample == NULL) {
        session_notice(stage->session, "There is no sample run: %s", error->message);
    }
    stage_changed(stage);
}

void ghost_show(Stage *stage, const Assignment *assignment, bool shown)
{
    ghost_drop(stage);
    stage->wants_ghost = shown;
    GhostOrder order = {assignment, ghost_find(assignment, session_path(stage->session))};
    if (shown && order.run != NULL) {
        stage->loading = g_cancellable_new();
        g_autoptr(GTask) task = g_task_new(NULL, stage->loading, on_sample_loaded, stage);
        g_task_set_task_data(task, g_memdup2(&order, sizeof order), g_free);
        g_task_run_in_thread(task, load_in_thread);
    }
    stage_changed(stage);
}
