/* Finds a world's sample run in the background, and lays it under the stage's. */
#include "window/view.h"

typedef struct {
    const Assignment *assignment;
    const SampleRun *run;
} GhostOrder;

const SampleRun *ghost_find(const View *view)
{
    const Assignment *assignment = view->assignment;
    const char *path = session_path(view->session);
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
static void *make_sample(void *data, GCancellable *cancellable, GError **error)
{
    const GhostOrder *order = data;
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

static void on_sample(void *data, void *sample, const GError *error)
{
    Stage *stage = data;
    stage->sample = sample;
    if (sample == NULL) {
        session_notice(stage->session, "There is no sample run: %s", error->message);
    }
    stage_changed(stage);
}

void ghost_show(View *view, bool shown)
{
    static const TaskKind finding = {make_sample, on_sample, g_free, (GDestroyNotify)sample_free};
    task_stop(&view->finding_ghost);
    g_clear_pointer(&view->stage->sample, sample_free);
    view->wants_ghost = shown;
    GhostOrder order = {view->assignment, ghost_find(view)};
    if (shown && order.run != NULL) {
        task_start(&view->finding_ghost, &finding, g_memdup2(&order, sizeof order), view->stage);
    }
    stage_changed(view->stage);
}
