/* The banner over the canvas, which says what stands in the way and what to do about it. */
#include "window/view.h"

static void show(const char *mood, const char *headline, const char *advice)
{
    mood_set(ui("banner box"), mood);
    ui_show("warning sign", *mood != '\0');
    ui_show("information sign", *mood == '\0');
    label_printf(ui("headline"), "%.*s", (int)strcspn(headline, "\n"), headline);
    label_printf(ui("advice"), "%s", advice);
}

static bool tell_of_side(const View *view, const Side *side)
{
    g_autofree char *name = script_label(side->script);
    g_autofree char *headline = NULL;
    g_autofree char *advice = NULL;
    if (side->script->problem != NULL && brain_is_reference(side->script->name)) {
        show("bad", "There is no code to run the flockers with",
             "Start flockwork in the folder that has your flocker.c, or choose it from the Brain "
             "menu.");
    } else if (side->script->problem != NULL) {
        headline = g_strdup_printf("%s cannot be run as it is", name);
        show("bad", headline,
             side->brain != NULL
                 ? "The last version that worked runs on. Fix the error under Problems, and save."
                 : "Fix the error under Problems, and save. It is reloaded at once.");
    } else if (side->shown->fault != NULL) {
        advice = g_strdup_printf(
            "Paused where it happened. Save a fix to %s, and carry on from here.", name);
        show("bad", side->shown->fault, advice);
    } else if (moment_is_idle(side->shown) && !view->stage->options.presenting) {
        advice = g_strdup_printf(
            "Open %s in your editor. In deliberate(), start with “decision.speed = "
            "self->max_speed;”. Each time you save, this window runs your new code.",
            name);
        show("", "The flockers are waiting for your code", advice);
    } else {
        return false;
    }
    return true;
}

static void update(void *view, Mask news)
{
    const Session *session = ((View *)view)->session;
    const Moment *moment = session_moment(session);
    bool undecided = moment->plan == NULL && moment->fault == NULL && !session_is_settled(session);
    bool of_file = session->conflict != NULL || session->world_problem != NULL;
    if (undecided && !of_file && (news & BIT(NEWS_OPENED)) == 0) {
        return; /* The canvas must not change size at each move of a drag. */
    }
    bool shown = true;
    if (session->conflict != NULL) {
        show("caution", "The file has changed on disk", "You have edits here that are not saved.");
    } else if (session->world_problem != NULL) {
        show("bad", session->world_problem, "Fix the file, and save it. It is reloaded at once.");
    } else {
        shown = false;
        for (int i = 0; i < session->side_count && !shown && moment_needs_brain(moment); i++) {
            shown = tell_of_side(view, &session->sides[i]);
        }
    }
    ui_show("banner box", shown);
    ui_show("conflict choices", session->conflict != NULL);
}

void banner_set_up(View *view)
{
    view_listen(view, MASK_ALL, update, view, NULL);
}
