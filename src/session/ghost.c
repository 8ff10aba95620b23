#include "session/ghost.h"

#include "grader/assignment/assignment.h"
#include "runner/brain.h"

static const SampleRun *course_of(const char *path)
{
    const Assignment *assignment = assignment_in_use();
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; assignment != NULL && i < assignment->sample_count; i++) {
        g_autofree char *file = g_strconcat(assignment->samples[i].world, ".xml", NULL);
        if (g_ascii_strcasecmp(name, file) == 0) {
            return &assignment->samples[i];
        }
    }
    return NULL;
}

bool ghost_exists(const char *path)
{
    return path != NULL && course_of(path) != NULL;
}

/* A hand-out has a recording, and otherwise the solution runs. */
static World *sample_world(const SampleRun *course, GError **error)
{
    g_autofree char *path = g_strconcat(SAMPLES_FOLDER "/", course->world, ".xml", NULL);
    g_autofree char *log = assignment_text(assignment_in_use(), path, NULL);
    return log != NULL ? world_parse(path, log, NULL, error)
                       : assignment_world(assignment_in_use(), course->world, NULL, error);
}

static Sample *sample_make(const SampleRun *course, GCancellable *cancellable, GError **error)
{
    g_autoptr(World) world = sample_world(course, error);
    if (world == NULL) {
        return NULL;
    }
    g_autoptr(Host) host = NULL;
    if (!world->is_log) {
        host = host_open(BRAIN_REFERENCE_COURSE, &(HostOptions){.cancellable = cancellable}, error);
        if (host == NULL) {
            return NULL;
        }
    }
    return sample_record(g_steal_pointer(&world), host != NULL ? host_mind(host) : NULL,
                         course->steps, error);
}

static void load_in_thread(GTask *task, G_GNUC_UNUSED gpointer object, gpointer course,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    Sample *sample = sample_make(course, cancellable, &error);
    if (sample != NULL) {
        g_task_return_pointer(task, sample, (GDestroyNotify)sample_free);
    } else {
        g_task_return_error(task, error);
    }
}

static void sample_load(const char *path, GCancellable *cancellable, GAsyncReadyCallback done,
                        void *data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(task, (gpointer)course_of(path), NULL);
    g_task_run_in_thread(task, load_in_thread);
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

void ghost_show(Stage *stage, bool shown)
{
    ghost_drop(stage);
    stage->wants_ghost = shown;
    const char *path = session_path(stage->session);
    if (shown && ghost_exists(path)) {
        stage->loading = g_cancellable_new();
        sample_load(path, stage->loading, on_sample_loaded, stage);
    }
    stage_changed(stage);
}
