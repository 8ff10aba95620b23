/* The Check pane: what the grader would say of this world, with the evidence. */
#include "session/native/judging.h"
#include "window/actions.h"
#include "window/widgets.h"

enum { EVIDENCE_WIDTH = 320 };

struct CheckPanel {
    View *view;
    const Part *part;
    GCancellable *running;
    Verdict *verdict;
    char *judged; /* the text that the verdict is about */
    GtkWidget *card, *headline, *reason, *stale, *evidence, *go;
};

static void forget(CheckPanel *check)
{
    g_cancellable_cancel(check->running);
    g_clear_object(&check->running);
    g_clear_pointer(&check->verdict, verdict_free);
    g_clear_pointer(&check->judged, g_free);
}

static void say(CheckPanel *check, const char *mood, const char *headline, const char *reason)
{
    static const char *const moods[] = {"good", "caution", "bad"};
    for (size_t i = 0; i < G_N_ELEMENTS(moods); i++) {
        style_set(check->card, moods[i], g_str_equal(mood, moods[i]));
    }
    label_printf(check->headline, "%s", headline);
    label_printf(check->reason, "%s", reason);
    view_changed(check->view);
}

static void on_verdict(G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    Verdict *verdict = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return; /* The pane may be gone. */
    }
    CheckPanel *check = data;
    g_clear_object(&check->running);
    check->verdict = verdict;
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
    gtk_widget_set_size_request(check->evidence, -1, (int)(EVIDENCE_WIDTH * shape));
    gtk_widget_queue_draw(check->evidence);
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

void check_run(Stage *stage, int nth)
{
    View *view = view_of(stage);
    CheckPanel *check = view->check;
    const char *path = session_path(view->session);
    view->page = PAGE_CHECK;
    view->shows_sidebar = true;
    const Part *part = nth >= 0       ? nth_world(view->assignment, nth)
                       : path != NULL ? part_of_file(view->assignment, path)
                                      : NULL;
    if (part == NULL) {
        return;
    }
    check->part = part;
    forget(check);
    check->judged = g_strdup(document_text(view->session->document));
    check->running = g_cancellable_new();
    judging_start(view->session, view->assignment, part, check->running, on_verdict, check);
    say(check, "", "Checking…", "");
}

static void sketch_evidence(Pen *pen, double width, double height, void *data,
                            G_GNUC_UNUSED int argument)
{
    const Verdict *verdict = ((CheckPanel *)data)->verdict;
    if (verdict != NULL && verdict->evidence != NULL) {
        evidence_draw(verdict->evidence, pen, width, height);
    }
}

static void on_go(G_GNUC_UNUSED GtkButton *button, gpointer data)
{
    const CheckPanel *check = data;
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
    CheckPanel *check = data;
    const Document *document = check->view->session->document;
    if ((news & BIT(NEWS_OPENED)) != 0) {
        forget(check);
    }
    const Verdict *verdict = check->verdict;
    bool stale = verdict != NULL &&
                 (document == NULL || !g_str_equal(check->judged, document_text(document)));
    gtk_widget_set_visible(check->card, check->judged != NULL);
    gtk_widget_set_visible(check->stale, stale);
    gtk_widget_set_visible(check->evidence, verdict != NULL && verdict->evidence != NULL);
    gtk_widget_set_visible(check->go, verdict != NULL && verdict->step >= 0 && !stale);
    if (verdict != NULL) {
        label_printf(gtk_bin_get_child(GTK_BIN(check->go)), "Go to step %d", verdict->step);
    }
}

static void check_free(gpointer check)
{
    forget(check);
    g_free(check);
}

GtkWidget *check_new(View *view)
{
    CheckPanel *check = view->check = g_new0(CheckPanel, 1);
    check->view = view;
    GtkWidget *page = column_new(8);
    GtkWidget *lead =
        pack(page, styled(paragraph_new("This assignment has no world to hand in."), "dim-label"));
    GtkWidget *buttons = pack(page, row_new(6));
    gtk_box_set_homogeneous(GTK_BOX(buttons), TRUE);
    /* Any further world is checked under its file's name. */
    static const char *const actions[] = {"check-first", "check-second", "check-third"};
    for (int i = 0; i < (int)G_N_ELEMENTS(actions) && nth_world(view->assignment, i) != NULL; i++) {
        g_autofree char *label = g_strdup(nth_world(view->assignment, i)->name);
        label[0] = g_ascii_toupper(label[0]);
        pack_wide(buttons, action_button(actions[i], gtk_label_new(label)));
        label_printf(lead, "Ask the grader whether this world counts as:");
    }

    check->card = pack(page, styled(styled(column_new(4), "card"), "verdict"));
    check->headline = pack(check->card, named(styled(paragraph_new(""), "heading"), "verdict"));
    check->reason = pack(check->card, named(paragraph_new(""), "reason"));
    check->stale =
        pack(check->card,
             named(styled(paragraph_new("The world has changed since. Check it again."), "strong"),
                   "stale"));
    check->evidence = pack(page, sketch_new(200, EVIDENCE_WIDTH, sketch_evidence, check, 0));
    check->go = pack(page, named(gtk_button_new_with_label(""), "go to verdict"));
    gtk_widget_set_focus_on_click(check->go, FALSE);
    g_signal_connect(check->go, "clicked", G_CALLBACK(on_go), check);
    pack(page, code_check_new(view));
    view_listen(view, BIT(NEWS_OPENED) | BIT(NEWS_FILE) | BIT(NEWS_LOOK), update, check,
                check_free);
    return page;
}
