#include "session/native/judging.h"

#include "session/native/files.h"

enum { MAX_MINDS = 3 };

typedef struct {
    const Assignment *assignment;
    const Part *part;
    char *name, *text;
    Brain *brain; /* the student's, or NULL */
    bool shipped;
} JudgeRequest;

static void request_free(gpointer data)
{
    JudgeRequest *request = data;
    g_free(request->name);
    g_free(request->text);
    g_clear_pointer(&request->brain, brain_unref);
    g_free(request);
}

static Verdict *ask(const JudgeRequest *request, GCancellable *cancellable, GError **error)
{
    static const char *const references[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE};
    g_autoptr(World) world = world_parse(request->name, request->text, NULL, error);
    if (world == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) runners = g_ptr_array_new_with_free_func((GDestroyNotify)runner_free);
    RunOptions limits = {.cancellable = cancellable};
    NamedMind minds[MAX_MINDS];
    size_t references_used = brain_has_reference() ? G_N_ELEMENTS(references) : 0;
    bool has_own = request->brain != NULL && !brain_is_reference(request->brain->name);
    size_t count = references_used + has_own;
    for (size_t i = 0; i < count; i++) {
        Runner *runner = i < references_used ? runner_open(references[i], &limits, error)
                                             : brain_run(request->brain, &limits, error);
        if (runner == NULL) {
            return NULL;
        }
        g_ptr_array_add(runners, runner);
        minds[i] = (NamedMind){i < references_used ? references[i] : request->brain->name,
                               runner_mind(runner),
                               i < references_used ? TRUST_REFERENCE : TRUST_UNPROVEN, runner};
    }
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(Runner) measures =
        request->part->has_own_measure ? measures_compile(request->assignment, maker, error) : NULL;
    if (measures == NULL && request->part->has_own_measure) {
        return NULL;
    }
    JudgeOptions options = {minds,         count,         request->shipped, request->assignment,
                            request->part, request->text, measures};
    return judge_world(part_judge(request->part), world, &options, error);
}

static void ask_in_thread(GTask *task, G_GNUC_UNUSED gpointer object, gpointer request,
                          GCancellable *cancellable)
{
    GError *error = NULL;
    Verdict *verdict = ask(request, cancellable, &error);
    if (verdict != NULL) {
        g_task_return_pointer(task, verdict, (GDestroyNotify)verdict_free);
    } else {
        g_task_return_error(task, error);
    }
}

void judging_start(const Session *session, const Assignment *assignment, const Part *part,
                   GCancellable *cancellable, GAsyncReadyCallback done, void *data)
{
    Brain *brain = session->sides[0].brain;
    JudgeRequest *request = g_new(JudgeRequest, 1);
    *request = (JudgeRequest){assignment,
                              part,
                              session_title(session),
                              g_strdup(document_text(session->document)),
                              brain != NULL ? brain_ref(brain) : NULL,
                              session_is_shipped(session)};
    g_autoptr(GTask) job = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(job, request, request_free);
    g_task_run_in_thread(job, ask_in_thread);
}
