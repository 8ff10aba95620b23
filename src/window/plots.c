/* The Plots pane: every metric that means something in this world, over the run so far. */
#include "session/charts.h"
#include "window/actions.h"
#include "window/widgets.h"

enum { PLOT_HEIGHT = 104, LEGEND_HEIGHT = 26 };

typedef struct {
    View *view;
    GtkWidget *areas[CHART_COUNT];
} PlotsPanel;

static void sketch(Pen *pen, double width, double height, void *view, int chart)
{
    g_autofree ChartPoints *points = g_new(ChartPoints, 1);
    Plot plot = chart_plot(((View *)view)->stage, chart, points);
    plot.transparent = true;
    draw_plot(pen, &plot, width, height);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const PlotsPanel *plots = data;
    const Session *session = plots->view->session;
    for (int i = 0; i < CHART_COUNT && plots->view->page == PAGE_PLOTS; i++) {
        int lines = chart_lines(session, i);
        gtk_widget_set_visible(plots->areas[i], lines > 0);
        gtk_widget_set_size_request(plots->areas[i], -1,
                                    PLOT_HEIGHT + (lines > 1 ? LEGEND_HEIGHT : 0));
        gtk_widget_queue_draw(plots->areas[i]);
    }
}

GtkWidget *plots_new(View *view)
{
    PlotsPanel *plots = g_new0(PlotsPanel, 1);
    plots->view = view;
    GtkWidget *page = column_new(2);
    for (int i = 0; i < CHART_COUNT; i++) {
        plots->areas[i] =
            pack(page, named(sketch_new(200, PLOT_HEIGHT, sketch, view, i), chart_title(i)));
    }
    view_listen(view, MASK_ALL, update, plots, g_free);
    return page;
}
