/* The Check pane: what the grader would say of this world, with the evidence. */
#include "grader/judges/judges.h"
#include "window/view.h"

enum { EVIDENCE_WIDTH = 320, MAX_MINDS = 3 };

typedef struct WorldCheck {
    View *view;
    const Part *part;
    GCancellable *running;
    Verdict *verdict;
    char *judged; /* the text that the verdict is about */
} WorldCheck;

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

/* It asks the judges in a thread. */
static void *judge(void *order, GCancellable *cancellable, GError **error)
{
    const JudgeRequest *request = order;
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

static void forget(WorldCheck *check)
{
    task_stop(&check->running);
    g_clear_pointer(&check->verdict, verdict_free);
    g_clear_pointer(&check->judged, g_free);
}

static void say(WorldCheck *check, const char *mood, const char *headline, const char *reason)
{
    mood_set(ui("verdict card"), mood);
    label_printf(ui("verdict"), "%s", headline);
    label_printf(ui("reason"), "%s", reason);
    view_changed(check->view);
}

static void on_verdict(void *data, void *result, const GError *error)
{
    WorldCheck *check = data;
    const Verdict *verdict = check->verdict = result;
    if (verdict == NULL) {
        say(check, "caution", "It could not be checked", error->message);
        return;
    }
    bool passes = verdict->credit >= 1;
    const char *outcome = verdict->credit > 0 ? "◐ Some of the points" : "✗ Does not pass";
    g_autofree char *headline =
        g_strdup_printf("%s as %s%s", passes ? "✓ Passes" : outcome, check->part->name,
                        verdict->provisional ? ", provisionally" : "");
    const char *mood = verdict->credit > 0 ? "caution" : "bad";
    g_autofree char *reason = verdict->summary != NULL
                                  ? g_strconcat(verdict->summary, ". ", verdict->reason, NULL)
                                  : g_strdup(verdict->reason);
    say(check, passes && !verdict->provisional ? "good" : mood, headline, reason);
    const Space *space = &check->view->session->start->world->settings.space;
    double shape = CLAMP(space->height / space->width, 0.5, 1);
    gtk_widget_set_size_request(ui("evidence"), -1, (int)(EVIDENCE_WIDTH * shape));
    gtk_widget_queue_draw(ui("evidence"));
}

/* The assignment's world to hand in at this place among them, from 0; or NULL. */
static const Part *nth_world(const Assignment *assignment, int nth)
{
    for (size_t i = 0; i < assignment->part_count; i++) {
        if (assignment->parts[i].kind == PART_WORLD && nth-- == 0) {
            return &assignment->parts[i];
        }
    }
    return NULL;
}

void world_check_run(Stage *stage, int nth)
{
    static const TaskKind judging = {judge, on_verdict, request_free, (GDestroyNotify)verdict_free};
    const Session *session = stage->session;
    const Assignment *assignment = view_of(stage)->assignment;
    WorldCheck *check = view_of(stage)->world_check;
    view_show_page(stage, PAGE_CHECK);
    const char *path = session_path(session);
    const Part *part = nth >= 0       ? nth_world(assignment, nth)
                       : path != NULL ? part_of_file(assignment, path)
                                      : NULL;
    if (part == NULL) {
        return;
    }
    check->part = part;
    forget(check);
    check->judged = g_strdup(document_text(session->document));
    Brain *brain = session->sides[0].brain;
    JudgeRequest request = {assignment,
                            part,
                            .name = session_title(session),
                            .text = g_strdup(check->judged),
                            .brain = brain != NULL ? brain_ref(brain) : NULL,
                            .shipped = session_is_shipped(session)};
    task_start(&check->running, &judging, g_memdup2(&request, sizeof request), check);
    say(check, "", "Checking…", "");
}

static void sketch_evidence(Pen *pen, double width, double height, void *data,
                            G_GNUC_UNUSED int argument)
{
    const Verdict *verdict = ((WorldCheck *)data)->verdict;
    if (verdict != NULL && verdict->evidence != NULL) {
        evidence_draw(verdict->evidence, pen, width, height);
    }
}

static void on_go(const WorldCheck *check)
{
    Session *session = check->view->session;
    const char *judged = check->verdict->brain;
    const Brain *brain = session->sides[0].brain;
    session_restart(session);
    session_seek(session, (size_t)check->verdict->step);
    if (judged != NULL && brain != NULL && !g_str_equal(judged, brain->name)) {
        session_notice(session, "This is %s’s run. The verdict is about %s’s.", brain->name,
                       judged);
    }
}

static void update(void *data, Mask news)
{
    WorldCheck *check = data;
    const Document *document = check->view->session->document;
    if ((news & BIT(NEWS_OPENED)) != 0) {
        forget(check);
    }
    const Verdict *verdict = check->verdict;
    bool stale = verdict != NULL &&
                 (document == NULL || !g_str_equal(check->judged, document_text(document)));
    ui_show("verdict card", check->judged != NULL);
    ui_show("stale", stale);
    ui_show("evidence", verdict != NULL && verdict->evidence != NULL);
    ui_show("go to verdict", verdict != NULL && verdict->step >= 0 && !stale);
    if (verdict != NULL) {
        label_printf(ui("verdict step"), "Go to step %d", verdict->step);
    }
}

static void check_free(gpointer check)
{
    forget(check);
    g_free(check);
}

void world_check_set_up(View *view)
{
    WorldCheck *check = view->world_check = g_new0(WorldCheck, 1);
    check->view = view;
    /* Any further world is checked under its file's name. */
    static const char *const actions[] = {"check-first", "check-second", "check-third"};
    for (int i = 0; i < (int)G_N_ELEMENTS(actions) && nth_world(view->assignment, i) != NULL; i++) {
        g_autofree char *label = g_strdup(nth_world(view->assignment, i)->name);
        label[0] = g_ascii_toupper(label[0]);
        pack_wide(ui("check buttons"), action_attach(gtk_button_new_with_label(label), actions[i]));
        label_printf(ui("check lead"), "Ask the grader whether this world counts as:");
    }
    sketch_in(ui("evidence"), sketch_evidence, check, 0);
    g_signal_connect_swapped(ui("go to verdict"), "clicked", G_CALLBACK(on_go), check);
    view_listen(view, BIT(NEWS_OPENED) | BIT(NEWS_FILE) | BIT(NEWS_LOOK), update, check,
                check_free);
}
