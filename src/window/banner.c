/* The banner over the canvas, which says what stands in the way and what to do about it, and the
 * notices that show for a moment. */
#include "window/actions.h"
#include "window/widgets.h"

enum { NOTICE_MILLISECONDS = 2000, NOTICE_MILLISECONDS_A_LETTER = 40 };

typedef struct {
    View *view;
    GtkWidget *box, *icon, *headline, *advice, *choices;
} Banner;

static void show(Banner *banner, const char *mood, const char *headline, const char *advice)
{
    bool bad = g_str_equal(mood, "bad");
    bool caution = g_str_equal(mood, "caution");
    style_set(banner->box, "bad", bad);
    style_set(banner->box, "caution", caution);
    const char *icon = bad || caution ? "dialog-warning-symbolic" : "dialog-information-symbolic";
    g_autofree char *shown = NULL;
    g_object_get(banner->icon, "icon-name", &shown, NULL);
    if (g_strcmp0(icon, shown) != 0) {
        gtk_image_set_from_icon_name(GTK_IMAGE(banner->icon), icon, GTK_ICON_SIZE_BUTTON);
    }
    label_printf(banner->headline, "%.*s", (int)strcspn(headline, "\n"), headline);
    label_printf(banner->advice, "%s", advice);
}

static bool tell_of_side(Banner *banner, const Side *side)
{
    g_autofree char *name = script_label(side->script);
    g_autofree char *headline = NULL;
    g_autofree char *advice = NULL;
    if (side->script->problem != NULL && brain_is_reference(side->script->name)) {
        show(banner, "bad", "There is no code to run the flockers with",
             "Start flockwork in the folder that has your flocker.c, or choose it from the Brain "
             "menu.");
    } else if (side->script->problem != NULL) {
        headline = g_strdup_printf("%s cannot be run as it is", name);
        show(banner, "bad", headline,
             side->brain != NULL
                 ? "The last version that worked runs on. Fix the error under Problems, and save."
                 : "Fix the error under Problems, and save. It is reloaded at once.");
    } else if (side->shown->fault != NULL) {
        advice = g_strdup_printf(
            "Paused where it happened. Save a fix to %s, and carry on from here.", name);
        show(banner, "bad", side->shown->fault, advice);
    } else if (moment_is_idle(side->shown) && !view_is_presenting(banner->view)) {
        advice = g_strdup_printf(
            "Open %s in your editor. In deliberate(), start with “decision.speed = "
            "self->max_speed;”. Each time you save, this window runs your new code.",
            name);
        show(banner, "", "The flockers are waiting for your code", advice);
    } else {
        return false;
    }
    return true;
}

static void update_banner(void *data, Mask news)
{
    Banner *banner = data;
    const Session *session = banner->view->session;
    const Moment *moment = session_moment(session);
    bool undecided = moment->plan == NULL && moment->fault == NULL && !session_is_settled(session);
    bool of_file = session->conflict != NULL || session->world_problem != NULL;
    if (undecided && !of_file && (news & BIT(NEWS_OPENED)) == 0) {
        return; /* The canvas must not change size at each move of a drag. */
    }
    bool shown = true;
    if (session->conflict != NULL) {
        show(banner, "caution", "The file has changed on disk",
             "You have edits here that are not saved.");
    } else if (session->world_problem != NULL) {
        show(banner, "bad", session->world_problem,
             "Fix the file, and save it. It is reloaded at once.");
    } else {
        shown = false;
        for (int i = 0; i < session->side_count && !shown && moment_needs_brain(moment); i++) {
            shown = tell_of_side(banner, &session->sides[i]);
        }
    }
    gtk_widget_set_visible(banner->box, shown);
    gtk_widget_set_visible(banner->choices, session->conflict != NULL);
}

GtkWidget *banner_new(View *view)
{
    Banner *banner = g_new0(Banner, 1);
    banner->view = view;
    banner->box = styled(row_new(12), "banner");
    banner->icon = pack(banner->box, gtk_image_new());
    GtkWidget *words = pack_wide(banner->box, column_new(1));
    banner->headline = pack(words, named(styled(paragraph_new(""), "strong"), "headline"));
    banner->advice = pack(words, named(paragraph_new(""), "advice"));
    GtkWidget *labels[] = {banner->headline, banner->advice};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        gtk_label_set_ellipsize(GTK_LABEL(labels[i]), PANGO_ELLIPSIZE_END);
        gtk_label_set_lines(GTK_LABEL(labels[i]), 2);
    }
    banner->choices = pack(banner->box, row_new(6));
    gtk_widget_set_valign(banner->choices, GTK_ALIGN_CENTER);
    pack(banner->choices, action_button("take-file", gtk_label_new("Reload")));
    pack(banner->choices, action_button("keep-edits", gtk_label_new("Keep my edits")));
    view_listen(view, MASK_ALL, update_banner, banner, g_free);
    return banner->box;
}

typedef struct {
    View *view;
    GtkWidget *label;
    guint timer;
} Toast;

static gboolean hide_toast(gpointer data)
{
    Toast *toast = data;
    toast->timer = 0;
    gtk_widget_hide(toast->label);
    return G_SOURCE_REMOVE;
}

static void update_toast(void *data, G_GNUC_UNUSED Mask news)
{
    Toast *toast = data;
    g_autofree char *notice = g_steal_pointer(&toast->view->notice);
    if (notice != NULL) {
        label_printf(toast->label, "%s", notice);
        gtk_widget_show(toast->label);
        g_clear_handle_id(&toast->timer, g_source_remove);
        guint reading = NOTICE_MILLISECONDS + NOTICE_MILLISECONDS_A_LETTER * (guint)strlen(notice);
        toast->timer = g_timeout_add(reading, hide_toast, toast);
    }
}

static void toast_free(gpointer data)
{
    g_clear_handle_id(&((Toast *)data)->timer, g_source_remove);
    g_free(data);
}

GtkWidget *toast_new(View *view)
{
    Toast *toast = g_new0(Toast, 1);
    toast->view = view;
    toast->label = named(
        styled(g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 70, "halign",
                            GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "no-show-all", TRUE, NULL),
               "toast"),
        "notice");
    view_listen(view, BIT(NEWS_LOOK), update_toast, toast, toast_free);
    return toast->label;
}
