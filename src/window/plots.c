/* The Plots pane: every metric that means something in this world, over the run so far. */
#include "picture/export.h"
#include "window/actions.h"
#include "window/widgets.h"

enum { MOST_POINTS = 400, PLOT_HEIGHT = 104, LEGEND_HEIGHT = 26 };

typedef struct {
    const char *title;
    Metric first;
    int count;
} PanelChart;

static const PanelChart charts[] = {
    {"Population", METRIC_POPULATION, 1},
    {"Crowding", METRIC_UNDERPOPULATED, 3},
    {"Mean traits", METRIC_TRAIT, TRAIT_COUNT},
    {"Polarisation", METRIC_POLARISATION, 1},
    {"Groups", METRIC_GROUPS, 1},
    {"Nearest neighbour", METRIC_NEAREST, 1},
    {"Lights eaten", METRIC_LIGHTS_EATEN, 1},
    {"Mean generation", METRIC_GENERATION, 1},
};

enum { CHART_COUNT = G_N_ELEMENTS(charts) };

typedef struct {
    View *view;
    GtkWidget *areas[CHART_COUNT];
} PlotsPanel;

/* What a Plot points to. */
typedef struct {
    Series series[MAX_SIDES * TRAIT_COUNT];
    char labels[MAX_SIDES * TRAIT_COUNT][64];
    double x[MAX_SIDES][MOST_POINTS + 3];
    double y[MAX_SIDES * TRAIT_COUNT][MOST_POINTS + 3];
} Points;

static int lines_of(const PanelChart *chart, const World *world)
{
    int lines = 0;
    for (int i = 0; i < chart->count; i++) {
        lines += metric_name(world, chart->first + (Metric)i) != NULL ? 1 : 0;
    }
    return lines;
}

/* Evenly spaced steps, and exactly the one on screen, whose value the plot shows. */
static size_t sample(const History *history, size_t cursor, Metric metric, double *x, double *y)
{
    size_t stride = 1;
    while (history->records->len / stride >= MOST_POINTS) {
        stride *= 2;
    }
    size_t count = 0;
    size_t last = history_end(history) - 1;
    for (size_t frame = history->first; frame <= last;) {
        x[count] = (double)frame;
        y[count++] = history_at(history, frame)->metrics.values[metric];
        size_t next = (frame / stride + 1) * stride;
        next = frame < cursor ? MIN(next, cursor) : next;
        frame = frame < last ? MIN(next, last) : next;
    }
    return count;
}

static Plot plot_of(const View *view, const PanelChart *chart, Points *points)
{
    const Session *session = view->session;
    size_t used = 0;
    for (int side = 0; side < session->side_count; side++) {
        for (Metric metric = chart->first; metric < chart->first + (Metric)chart->count; metric++) {
            const char *name = metric_name(session_world(session), metric);
            if (name == NULL) {
                continue;
            }
            g_autofree char *brain = script_label(session->sides[side].script);
            name += g_str_has_prefix(name, "trait_") ? strlen("trait_") : 0;
            g_snprintf(points->labels[used], sizeof points->labels[used], "%s%s%s",
                       chart->count > 1 ? name : "",
                       chart->count > 1 && session->side_count > 1 ? " " : "",
                       session->side_count > 1 && g_str_is_ascii(brain) ? brain : "");
            size_t count = sample(run_history(session->sides[side].run), session->cursor, metric,
                                  points->x[side], points->y[used]);
            points->series[used] = (Series){.label = points->labels[used],
                                            .x = points->x[side],
                                            .y = points->y[used],
                                            .count = count};
            used++;
        }
    }
    return (Plot){.title = chart->title,
                  .series = points->series,
                  .series_count = used,
                  .x_min = (double)session_history(session)->first,
                  .x_max = (double)session_extent(session),
                  .y_max = chart->first == METRIC_POLARISATION ? 1 : 0,
                  .has_cursor = true,
                  .cursor = (double)session->cursor,
                  .dark = view_is_dark(view)};
}

static void sketch(Pen *pen, double width, double height, void *view, int chart)
{
    g_autofree Points *points = g_new(Points, 1);
    Plot plot = plot_of(view, &charts[chart], points);
    plot.transparent = true;
    draw_plot(pen, &plot, width, height);
}

bool plots_export(View *view, const char *path, GError **error)
{
    g_autofree Points *points = g_new(Points, CHART_COUNT);
    Plot plots[CHART_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < CHART_COUNT; i++) {
        if (lines_of(&charts[i], session_world(view->session)) > 0) {
            plots[count] = plot_of(view, &charts[i], &points[i]);
            plots[count].x_label = "step";
            plots[count].x_max = plots[count].x_min;
            plots[count++].has_cursor = false;
        }
    }
    return export_plots(path, plots, count, (PictureSize){1200, 800, 1}, error);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    const PlotsPanel *plots = data;
    const Session *session = plots->view->session;
    for (size_t i = 0; i < CHART_COUNT && plots->view->page == PAGE_PLOTS; i++) {
        int lines = lines_of(&charts[i], session_world(session)) * session->side_count;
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
            pack(page, named(sketch_new(200, PLOT_HEIGHT, sketch, view, i), charts[i].title));
    }
    view_listen(view, MASK_ALL, update, plots, g_free);
    return page;
}
