/* The picture of the world, its clock, and the events that it receives. */
#include "session/change.h"
#include "session/drag.h"
#include "window/view.h"

enum { PEEK_PIXELS = 24 };

#define ZOOM_PER_NOTCH 1.2

typedef struct {
    View *view;
    Drag drag;
    GtkWidget *menu;
    const char *cursor;
    guint tick;
    gint64 last_tick;
} ViewCanvas;

static Pointer pointer_of(double x, double y, guint button, guint state)
{
    return (Pointer){x, y, button, (state & GDK_SHIFT_MASK) != 0};
}

static void sketch(Pen *pen, double width, double height, void *data, G_GNUC_UNUSED int argument)
{
    ViewCanvas *canvas = data;
    canvas->view->stage->width = width;
    canvas->view->stage->height = height;
    stage_paint(pen, width, height, canvas->view->stage);
    drag_draw(&canvas->drag, pen);
}

static gboolean on_tick(G_GNUC_UNUSED GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    ViewCanvas *canvas = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = canvas->last_tick != 0 ? (double)(now - canvas->last_tick) / 1e6 : 0;
    canvas->last_tick = now;
    session_tick(canvas->view->session, seconds);
    return G_SOURCE_CONTINUE;
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    ViewCanvas *canvas = data;
    GtkWidget *widget = ui("canvas");
    bool playing = canvas->view->session->playing;
    if (playing && canvas->tick == 0) {
        canvas->last_tick = 0;
        canvas->tick = gtk_widget_add_tick_callback(widget, on_tick, canvas, NULL);
    } else if (!playing && canvas->tick != 0) {
        gtk_widget_remove_tick_callback(widget, canvas->tick);
        canvas->tick = 0;
    }
    gtk_widget_queue_draw(widget);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event, gpointer data)
{
    ViewCanvas *canvas = data;
    gtk_widget_grab_focus(widget);
    if (event->type == GDK_BUTTON_PRESS && canvas->drag.mode == DRAG_NONE) {
        drag_begin(&canvas->drag, pointer_of(event->x, event->y, event->button, event->state));
    }
    return GDK_EVENT_STOP;
}

static gboolean on_release(G_GNUC_UNUSED GtkWidget *widget, GdkEventButton *event, gpointer data)
{
    ViewCanvas *canvas = data;
    Drag *drag = &canvas->drag;
    if (drag->mode == DRAG_NONE || event->button != drag->start.button) {
        return GDK_EVENT_STOP;
    }
    drag_update(drag, pointer_of(event->x, event->y, event->button, event->state));
    drag_end(drag);
    view_changed(canvas->view);
    if (event->button == GDK_BUTTON_SECONDARY && !drag->moved && drag->picked != NO_AGENT) {
        GdkRectangle at = {(int)event->x, (int)event->y, 1, 1};
        gtk_popover_set_pointing_to(GTK_POPOVER(canvas->menu), &at);
        gtk_popover_popup(GTK_POPOVER(canvas->menu));
    }
    return GDK_EVENT_STOP;
}

static void show_position(const View *view, double x, double y)
{
    int side = stage_side_at(view->stage, x);
    Lens lens = stage_lens(view->stage, side);
    Box pane = stage_pane(view->stage, side);
    Vector place;
    if (!lens.perspective && lens_locate(&lens, x - pane.left, y - pane.top, &place)) {
        int decimals = (int)round(-log10(change_grain(&lens.space)));
        label_printf(ui("position"), "%.*f, %.*f", decimals, place.x, decimals, place.y);
    } else {
        label_printf(ui("position"), "%s", "");
    }
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event, gpointer data)
{
    ViewCanvas *canvas = data;
    View *view = canvas->view;
    Pointer pointer = pointer_of(event->x, event->y, 0, event->state);
    drag_update(&canvas->drag, pointer);
    if (canvas->drag.mode != DRAG_NONE) {
        gtk_widget_queue_draw(widget);
    }
    show_position(view, event->x, event->y);

    const char *name = drag_cursor(&canvas->drag, pointer);
    if (name != canvas->cursor) {
        g_autoptr(GdkCursor) cursor =
            gdk_cursor_new_from_name(gtk_widget_get_display(widget), name);
        gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
        canvas->cursor = name;
    }
    bool peeks = view->stage->options.presenting &&
                 event->y > gtk_widget_get_allocated_height(widget) - PEEK_PIXELS;
    if (peeks != view->peeks) {
        view->peeks = peeks;
        view_changed(view);
    }
    return GDK_EVENT_STOP;
}

static gboolean on_scroll(GtkWidget *widget, GdkEventScroll *event, gpointer canvas)
{
    double notches =
        event->direction == GDK_SCROLL_SMOOTH
            ? -event->delta_y
            : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);
    drag_zoom(&((ViewCanvas *)canvas)->drag, pointer_of(event->x, event->y, 0, 0),
              pow(ZOOM_PER_NOTCH, notches));
    gtk_widget_queue_draw(widget);
    return GDK_EVENT_STOP;
}

static void canvas_free(gpointer data)
{
    ViewCanvas *canvas = data;
    drag_clear(&canvas->drag);
    g_free(canvas);
}

void canvas_set_up(View *view)
{
    ViewCanvas *canvas = g_new0(ViewCanvas, 1);
    canvas->view = view;
    drag_init(&canvas->drag, view->stage);
    GtkWidget *widget = ui("canvas");
    sketch_in(widget, sketch, canvas, 0);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(on_press), canvas);
    g_signal_connect(widget, "button-release-event", G_CALLBACK(on_release), canvas);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(on_motion), canvas);
    g_signal_connect(widget, "scroll-event", G_CALLBACK(on_scroll), canvas);

    g_autoptr(GMenu) menu = action_menu_new("follow page-why page-edit | duplicate delete");
    canvas->menu = gtk_popover_new_from_model(widget, G_MENU_MODEL(menu));
    gtk_popover_set_position(GTK_POPOVER(canvas->menu), GTK_POS_BOTTOM);
    view_listen(view, MASK_ALL & ~HEAR_SLOWLY, update, canvas, canvas_free);
}
