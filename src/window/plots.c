/* The Plots pane: every metric that means something in this world, over the run so far. */
#include "session/charts.h"
#include "window/view.h"

enum { PLOT_HEIGHT = 104, LEGEND_HEIGHT = 26 };

static void sketch(Pen *pen, double width, double height, void *view, int chart)
{
    g_autofree ChartPoints *points = g_new(ChartPoints, 1);
    Plot plot = chart_plot(((View *)view)->stage, chart, points);
    plot.transparent = true;
    draw_plot(pen, &plot, width, height);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const View *view = data;
    g_autoptr(GList) areas = gtk_container_get_children(GTK_CONTAINER(ui("plots page")));
    for (int i = 0; i < CHART_COUNT && view->page == PAGE_PLOTS; i++) {
        GtkWidget *area = g_list_nth_data(areas, (guint)i);
        int lines = chart_lines(view->session, i);
        gtk_widget_set_visible(area, lines > 0);
        gtk_widget_set_size_request(area, -1, PLOT_HEIGHT + (lines > 1 ? LEGEND_HEIGHT : 0));
        gtk_widget_queue_draw(area);
    }
}

void plots_set_up(View *view)
{
    for (int i = 0; i < CHART_COUNT; i++) {
        pack(ui("plots page"),
             named(sketch_new(200, PLOT_HEIGHT, sketch, view, i), chart_title(i)));
    }
    view_listen(view, MASK_ALL, update, view, NULL);
}
