/* The bar along the bottom: play, step, the timeline and the speed. */
#include "window/actions.h"
#include "window/widgets.h"

enum { BUSY_POLL_MILLISECONDS = 250 };

#define SLOW_SECONDS 0.4

typedef struct {
    View *view;
    GtkWidget *play, *step, *activity, *speed;
    guint timer;
} Transport;

static const char *activity_of(const Session *session)
{
    for (int i = 0; i < session->side_count; i++) {
        if (session->sides[i].script->compiling != NULL) {
            return "compiling…";
        }
        if (run_busy_seconds(session->sides[i].run) > SLOW_SECONDS) {
            return "thinking…";
        }
    }
    if (session->playing) {
        return "playing";
    }
    return session_is_settled(session) ? "paused" : "working…";
}

static gboolean show_activity(gpointer data)
{
    const Transport *transport = data;
    label_printf(transport->activity, "%s", activity_of(transport->view->session));
    return G_SOURCE_CONTINUE;
}

static void update(void *data, Mask news)
{
    Transport *transport = data;
    const Session *session = transport->view->session;
    label_printf(transport->step, "step %d", session_state(session)->step);
    show_activity(transport);
    if ((news & BIT(NEWS_PLAY)) != 0) {
        gtk_image_set_from_icon_name(GTK_IMAGE(transport->play),
                                     session->playing ? "media-playback-pause-symbolic"
                                                      : "media-playback-start-symbolic",
                                     GTK_ICON_SIZE_BUTTON);
        bool slow = session->speed < 1;
        label_printf(transport->speed, slow ? "1/%.0f×" : "%.0f×",
                     slow ? 1 / session->speed : session->speed);
    }
}

static void transport_free(gpointer data)
{
    g_source_remove(((Transport *)data)->timer);
    g_free(data);
}

static GtkWidget *centred(GtkWidget *widget)
{
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    return widget;
}

GtkWidget *transport_new(View *view)
{
    Transport *transport = g_new0(Transport, 1);
    transport->view = view;
    GtkWidget *bar = styled(row_new(10), "transport");
    GtkWidget *buttons = pack(bar, centred(row_new(2)));
    transport->play = icon_new("media-playback-start");
    pack(buttons, styled(action_button("restart", icon_new("media-skip-backward")), "flat"));
    pack(buttons, styled(action_button("step-back", icon_new("go-previous")), "flat"));
    pack(buttons, styled(action_button("play", transport->play), "circular"));
    pack(buttons, styled(action_button("step-forward", icon_new("go-next")), "flat"));

    GtkWidget *words = pack(bar, centred(column_new(0)));
    transport->step = pack(words, named(styled(styled(line_new(""), "figures"), "strong"), "step"));
    transport->activity =
        pack(words, named(styled(styled(line_new(""), "dim-label"), "small"), "activity"));
    gtk_label_set_width_chars(GTK_LABEL(transport->step), 10);
    pack_wide(bar, centred(timeline_new(view)));

    GtkWidget *speeds = pack(bar, centred(styled(row_new(0), "linked")));
    transport->speed = named(styled(gtk_label_new(""), "figures"), "speed");
    gtk_label_set_width_chars(GTK_LABEL(transport->speed), 5);
    pack(speeds, action_button("slower", icon_new("media-seek-backward")));
    style_set(pack(speeds, action_button("own-speed", transport->speed)), "text-button", false);
    pack(speeds, action_button("faster", icon_new("media-seek-forward")));
    pack(bar, centred(console_buttons_new(view)));

    transport->timer = g_timeout_add(BUSY_POLL_MILLISECONDS, show_activity, transport);
    view_listen(view, MASK_ALL, update, transport, transport_free);
    return bar;
}
