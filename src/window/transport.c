/* The bar along the bottom: the step, the speed, and the timeline. That shows the run so far, with
 * what happened marked on it, to click and drag through. */
#include "window/view.h"

enum { MARGIN = 10, TRACK_Y = 21, MARK_Y = 8, MARK_GAP = 9, TICK_GAP = 70 };
enum { BUSY_POLL_MILLISECONDS = 250 };

#define SLOW_SECONDS 0.4

static const char *const mark_names[MARK_COUNT] = {
    [MARK_COLLISION] = "a collision", [MARK_MEAL] = "a light is eaten", [MARK_DEATH] = "a death",
    [MARK_EDIT] = "an edit",          [MARK_FAULT] = "the brain fails",
};

typedef struct {
    View *view;
    size_t held_extent; /* 0 unless the timeline is being dragged, when its scale must hold still */
    guint timer;
} Transport;

typedef struct {
    double first, span, length;
} Scale;

static Scale scale_of(const Transport *transport)
{
    const Session *session = transport->view->session;
    size_t extent = transport->held_extent != 0 ? transport->held_extent : session_extent(session);
    double first = (double)session_history(session)->first;
    return (Scale){first, MAX((double)extent - first, 1),
                   gtk_widget_get_allocated_width(ui("timeline")) - 2 * MARGIN};
}

static double x_of(Scale scale, size_t frame)
{
    return MARGIN + MIN(((double)frame - scale.first) / scale.span, 1) * scale.length;
}

static size_t frame_at(Scale scale, double x)
{
    return (size_t)round(scale.first + CLAMP((x - MARGIN) / scale.length, 0, 1) * scale.span);
}

static void stroke_track(Pen *pen, double from, double to, Rgb color, double alpha)
{
    path_line(pen, (Point){from, TRACK_Y}, (Point){to, TRACK_Y});
    pen_stroke(pen, color, alpha, 5);
}

/* Each has its own shape as well as its own colour. */
static void draw_mark(Pen *pen, const Theme *theme, HistoryMark mark, double x)
{
    static const Role colors[MARK_COUNT] = {ROLE_INERTIA, ROLE_FOLLOWING, ROLE_CLEARANCE,
                                            ROLE_ALIGNMENT, ROLE_CLEARANCE};
    Rgb color = theme->roles[colors[mark]];
    if (mark == MARK_MEAL) {
        path_circle(pen, (Point){x, MARK_Y}, 4);
    } else if (mark == MARK_COLLISION) {
        path_box(pen, box_around((Point){x, MARK_Y + 5}, 2, 2), 0);
    } else if (mark == MARK_DEATH) {
        for (int side = -3; side <= 3; side += 6) {
            path_line(pen, (Point){x - 3, MARK_Y - side}, (Point){x + 3, MARK_Y + side});
        }
        pen_stroke(pen, color, 1, 1.8);
    } else {
        double y = MARK_Y + (mark == MARK_EDIT ? 0 : 4);
        path_polygon(pen, (Point[]){{x - 4.5, y}, {x, MARK_Y - 5}, {x + 4.5, y}, {x, MARK_Y + 4.5}},
                     4);
    }
    pen_fill(pen, color, 1);
}

static void draw_marks(Pen *pen, const Theme *theme, const History *history, Scale scale)
{
    double free_from[MARK_COUNT] = {0};
    for (guint i = 0; i < history->records->len; i++) {
        Mask marks = g_array_index(history->records, Record, i).marks;
        for (HistoryMark mark = 0; marks != 0 && mark < MARK_COUNT; mark++) {
            double x = x_of(scale, history->first + i);
            if ((marks & BIT(mark)) != 0 && x >= free_from[mark]) {
                draw_mark(pen, theme, mark, x);
                free_from[mark] = x + MARK_GAP;
            }
        }
    }
}

static void draw_numbers(Pen *pen, const Theme *theme, Scale scale)
{
    double least = MAX(scale.span * TICK_GAP / MAX(scale.length, 1), 1);
    double step = pow(10, floor(log10(least)));
    step *= least <= step ? 1 : least <= 2 * step ? 2 : least <= 5 * step ? 5 : 10;
    size_t first = (size_t)(ceil(scale.first / step) * step);
    for (size_t frame = first; frame <= (size_t)(scale.first + scale.span); frame += (size_t)step) {
        g_autofree char *text = g_strdup_printf("%zu", frame);
        g_auto(Lettering) number = lettering_make(pen, text, 11, false, INFINITY);
        double x =
            MIN(x_of(scale, frame) - number.width / 2, scale.length + 2 * MARGIN - number.width);
        lettering_show(pen, &number, (Point){x, TRACK_Y + 7}, theme->muted);
    }
}

static void sketch(Pen *pen, double width, G_GNUC_UNUSED double height, void *data,
                   G_GNUC_UNUSED int argument)
{
    const Transport *transport = data;
    const Session *session = transport->view->session;
    const History *history = session_history(session);
    const Theme *theme = theme_get(transport->view->stage->options.dark);
    Scale scale = scale_of(transport);
    double x = x_of(scale, session->cursor);
    stroke_track(pen, MARGIN, width - MARGIN, theme->muted, 0.22);
    stroke_track(pen, MARGIN, x_of(scale, history_end(history) - 1), theme->accent, 0.35);
    stroke_track(pen, MARGIN, x, theme->accent, 1);
    draw_marks(pen, theme, history, scale);
    draw_numbers(pen, theme, scale);
    path_circle(pen, (Point){x, TRACK_Y}, 6);
    pen_draw(pen, &(Fill){.color = theme->paper, .alpha = 1},
             &(Stroke){.color = theme->accent, .alpha = 1, .width = 2.5});
}

static gboolean on_button(G_GNUC_UNUSED GtkWidget *area, GdkEventButton *event, gpointer data)
{
    Transport *transport = data;
    Session *session = transport->view->session;
    if (event->button == GDK_BUTTON_PRIMARY && event->type == GDK_BUTTON_PRESS) {
        gtk_widget_grab_focus(ui("canvas"));
        transport->held_extent = session_extent(session);
        session_seek(session, frame_at(scale_of(transport), event->x));
    } else if (event->button == GDK_BUTTON_PRIMARY && event->type == GDK_BUTTON_RELEASE) {
        transport->held_extent = 0;
        gtk_widget_queue_draw(ui("timeline"));
    }
    return GDK_EVENT_STOP;
}

static gboolean on_motion(G_GNUC_UNUSED GtkWidget *area, GdkEventMotion *event, gpointer data)
{
    const Transport *transport = data;
    if (transport->held_extent != 0) {
        session_seek(transport->view->session, frame_at(scale_of(transport), event->x));
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_tooltip(G_GNUC_UNUSED GtkWidget *area, int x, G_GNUC_UNUSED int y,
                           G_GNUC_UNUSED gboolean keyboard, GtkTooltip *tooltip, gpointer data)
{
    const Transport *transport = data;
    const History *history = session_history(transport->view->session);
    Scale scale = scale_of(transport);
    g_autoptr(GString) text = g_string_new(NULL);
    Mask told = 0;
    size_t last = MIN(frame_at(scale, x + MARK_GAP / 2.0), history_end(history) - 1);
    for (size_t frame = frame_at(scale, x - MARK_GAP / 2.0); frame <= last; frame++) {
        Mask marks = history_at(history, frame)->marks & ~told;
        told |= marks;
        for (HistoryMark mark = 0; mark < MARK_COUNT; mark++) {
            if ((marks & BIT(mark)) != 0) {
                g_string_append_printf(text, "%sstep %zu: %s", text->len > 0 ? "\n" : "", frame,
                                       mark_names[mark]);
            }
        }
    }
    gtk_tooltip_set_text(tooltip, text->str);
    return told != 0;
}

static void redraw(void *area, G_GNUC_UNUSED Mask news)
{
    gtk_widget_queue_draw(area);
}

static const char *activity_of(const Session *session)
{
    for (int i = 0; i < session->side_count; i++) {
        if (session->sides[i].script->compiling != NULL) {
            return "compiling…";
        }
        if (worker_seconds(session->sides[i].run->worker) > SLOW_SECONDS) {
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
    label_printf(ui("activity"), "%s", activity_of(transport->view->session));
    return G_SOURCE_CONTINUE;
}

static void update(void *data, Mask news)
{
    Transport *transport = data;
    const Session *session = transport->view->session;
    label_printf(ui("step"), "step %d", session_state(session)->step);
    show_activity(transport);
    if ((news & BIT(NEWS_PLAY)) != 0) {
        gtk_image_set_from_icon_name(GTK_IMAGE(ui("play icon")),
                                     session->playing ? "media-playback-pause-symbolic"
                                                      : "media-playback-start-symbolic",
                                     GTK_ICON_SIZE_BUTTON);
        bool slow = session->speed < 1;
        label_printf(ui("speed"), slow ? "1/%.0f×" : "%.0f×",
                     slow ? 1 / session->speed : session->speed);
    }
}

static void transport_free(gpointer data)
{
    g_source_remove(((Transport *)data)->timer);
    g_free(data);
}

void transport_set_up(View *view)
{
    Transport *transport = g_new0(Transport, 1);
    transport->view = view;
    transport->timer = g_timeout_add(BUSY_POLL_MILLISECONDS, show_activity, transport);
    GtkWidget *area = ui("timeline");
    sketch_in(area, sketch, transport, 0);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_button), transport);
    g_signal_connect(area, "button-release-event", G_CALLBACK(on_button), transport);
    g_signal_connect(area, "motion-notify-event", G_CALLBACK(on_motion), transport);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(on_tooltip), transport);
    view_listen(view, BIT(NEWS_FRAME) | BIT(NEWS_LOOK), redraw, area, NULL);
    view_listen(view, MASK_ALL, update, transport, transport_free);
}
