/* The timeline: the run so far, with what happened marked on it, to click and drag through. */
#include "window/view.h"
#include "window/widgets.h"

enum { MARGIN = 10, TRACK_Y = 21, MARK_Y = 8, MARK_GAP = 9, HEIGHT = 42, TICK_GAP = 70 };

static const char *const mark_names[MARK_COUNT] = {
    [MARK_COLLISION] = "a collision", [MARK_MEAL] = "a light is eaten", [MARK_DEATH] = "a death",
    [MARK_EDIT] = "an edit",          [MARK_FAULT] = "the brain fails",
};

typedef struct {
    View *view;
    GtkWidget *area;
    size_t held_extent; /* 0 unless it is being dragged, when its scale must hold still */
} Timeline;

typedef struct {
    double first, span, length;
} Scale;

static Scale scale_of(const Timeline *timeline)
{
    const Session *session = timeline->view->session;
    size_t extent = timeline->held_extent != 0 ? timeline->held_extent : session_extent(session);
    double first = (double)session_history(session)->first;
    return (Scale){first, MAX((double)extent - first, 1),
                   gtk_widget_get_allocated_width(timeline->area) - 2 * MARGIN};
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
    const Timeline *timeline = data;
    const Session *session = timeline->view->session;
    const History *history = session_history(session);
    const Theme *theme = theme_get(view_is_dark(timeline->view));
    Scale scale = scale_of(timeline);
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
    Timeline *timeline = data;
    Session *session = timeline->view->session;
    if (event->button == GDK_BUTTON_PRIMARY && event->type == GDK_BUTTON_PRESS) {
        gtk_widget_grab_focus(timeline->view->canvas);
        timeline->held_extent = session_extent(session);
        session_seek(session, frame_at(scale_of(timeline), event->x));
    } else if (event->button == GDK_BUTTON_PRIMARY && event->type == GDK_BUTTON_RELEASE) {
        timeline->held_extent = 0;
        gtk_widget_queue_draw(timeline->area);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_motion(G_GNUC_UNUSED GtkWidget *area, GdkEventMotion *event, gpointer data)
{
    const Timeline *timeline = data;
    if (timeline->held_extent != 0) {
        session_seek(timeline->view->session, frame_at(scale_of(timeline), event->x));
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_tooltip(G_GNUC_UNUSED GtkWidget *area, int x, G_GNUC_UNUSED int y,
                           G_GNUC_UNUSED gboolean keyboard, GtkTooltip *tooltip, gpointer data)
{
    const Timeline *timeline = data;
    const History *history = session_history(timeline->view->session);
    Scale scale = scale_of(timeline);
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

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    gtk_widget_queue_draw(((Timeline *)data)->area);
}

GtkWidget *timeline_new(View *view)
{
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->view = view;
    GtkWidget *area = timeline->area =
        named(sketch_new(120, HEIGHT, sketch, timeline, 0), "timeline");
    gtk_widget_add_events(area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                    GDK_POINTER_MOTION_MASK);
    gtk_widget_set_has_tooltip(area, TRUE);
    g_signal_connect(area, "button-press-event", G_CALLBACK(on_button), timeline);
    g_signal_connect(area, "button-release-event", G_CALLBACK(on_button), timeline);
    g_signal_connect(area, "motion-notify-event", G_CALLBACK(on_motion), timeline);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(on_tooltip), timeline);
    view_listen(view, BIT(NEWS_FRAME) | BIT(NEWS_LOOK), update, timeline, g_free);
    return area;
}
