#include "view/hearing.h"

enum { MAX_WITNESSES = 2 };

typedef struct {
    Task task;
    char *name, *text;
    Brain *brain; /* the student's, or NULL */
    bool shipped;
} Hearing;

static void hearing_free(gpointer data)
{
    Hearing *hearing = data;
    g_free(hearing->name);
    g_free(hearing->text);
    g_clear_pointer(&hearing->brain, brain_unref);
    g_free(hearing);
}

static Verdict *hear(const Hearing *hearing, GCancellable *cancellable, GError **error)
{
    static const char *const references[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE};
    g_autoptr(World) world = world_parse(hearing->name, hearing->text, NULL, error);
    if (world == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) hosts = g_ptr_array_new_with_free_func((GDestroyNotify)host_free);
    HostOptions options = {.cancellable = cancellable};
    Witness witnesses[MAX_WITNESSES];
    size_t count = brain_has_reference() ? G_N_ELEMENTS(references) : hearing->brain != NULL;
    for (size_t i = 0; i < count; i++) {
        Host *host = brain_has_reference() ? host_open(references[i], &options, error)
                                           : host_new(hearing->brain, &options, error);
        if (host == NULL) {
            return NULL;
        }
        g_ptr_array_add(hosts, host);
        witnesses[i] = (Witness){brain_name(host_brain(host)), host_mind(host),
                                 brain_has_reference() ? STANDING_REFERENCE : STANDING_UNPROVEN};
    }
    Panel panel = {witnesses, count, .allow_copies = hearing->shipped};
    return judge_world(hearing->task, world, &panel, error);
}

static void hear_in_thread(GTask *task, G_GNUC_UNUSED gpointer object, gpointer hearing,
                           GCancellable *cancellable)
{
    GError *error = NULL;
    Verdict *verdict = hear(hearing, cancellable, &error);
    if (verdict != NULL) {
        g_task_return_pointer(task, verdict, (GDestroyNotify)verdict_free);
    } else {
        g_task_return_error(task, error);
    }
}

void hearing_start(const Session *session, Task task, GCancellable *cancellable,
                   GAsyncReadyCallback done, void *data)
{
    Brain *brain = session->sides[0].brain;
    Hearing *hearing = g_new(Hearing, 1);
    *hearing = (Hearing){task, session_title(session), g_strdup(document_text(session->document)),
                         brain != NULL ? brain_ref(brain) : NULL, session_is_shipped(session)};
    g_autoptr(GTask) job = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(job, hearing, hearing_free);
    g_task_run_in_thread(job, hear_in_thread);
}
