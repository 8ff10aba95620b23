#include "session/charts.h"

#include "session/sliders.h"

#include <string.h>

enum { SHARE_STEPS = 500, SHARE_STRIDE = 10 };

typedef struct {
    const char *title;
    Metric first;
    int count;
    bool is_share; /* it is drawn as by recent_share */
} Chart;

/* In the order of the choices for a world's `plot`. */
static const Chart charts[CHART_COUNT] = {
    {"Population", METRIC_POPULATION, .count = 1},
    {"Crowding", METRIC_UNDERPOPULATED, .count = 3},
    {"% stable, 500-step mean", METRIC_STABLE, 1, .is_share = true},
    {"Mean traits", METRIC_TRAIT, .count = TRAIT_COUNT},
    [CHART_POLARISATION] = {"Polarisation", METRIC_POLARISATION, .count = 1},
    {"Rotation", METRIC_ROTATION, .count = 1},
    {"Groups", METRIC_GROUPS, .count = 1},
    {"Nearest neighbour", METRIC_NEAREST, .count = 1},
    {"Lights eaten", METRIC_LIGHTS_EATEN, .count = 1},
    {"Food brought home", METRIC_FOOD_HOME, .count = 1},
    {"Mean generation", METRIC_GENERATION, .count = 1},
};

const char *chart_title(int chart)
{
    return charts[chart].title;
}

int chart_lines(const Session *session, int chart)
{
    int lines = 0;
    for (int i = 0; i < charts[chart].count; i++) {
        lines += metric_name(session_world(session), charts[chart].first + (Metric)i) != NULL;
    }
    return lines * session->side_count;
}

/* As a percentage of the population, over the steps that led to this one. From step to step it
 * swings further than it ever drifts, which would hide the drift. */
static double recent_share(const History *history, size_t frame, Metric metric)
{
    double part = 0;
    double whole = 0;
    for (size_t back = 0; back < SHARE_STEPS && history->first + back <= frame;
         back += SHARE_STRIDE) {
        const double *values = history_at(history, frame - back)->metrics.values;
        part += values[metric];
        whole += values[METRIC_POPULATION];
    }
    return 100 * part / whole;
}

/* Evenly spaced steps, and exactly the one on screen, whose value the plot shows. */
static size_t sample(const History *history, size_t cursor, Metric metric, bool is_share, double *x,
                     double *y)
{
    size_t stride = 1;
    while (history->records->len / stride >= MOST_POINTS) {
        stride *= 2;
    }
    size_t count = 0;
    size_t last = history_end(history) - 1;
    for (size_t frame = history->first; frame <= last;) {
        x[count] = (double)frame;
        y[count++] = is_share ? recent_share(history, frame, metric)
                              : history_at(history, frame)->metrics.values[metric];
        size_t next = (frame / stride + 1) * stride;
        next = frame < cursor ? MIN(next, cursor) : next;
        frame = frame < last ? MIN(next, last) : next;
    }
    return count;
}

Plot chart_plot(const Stage *stage, int index, ChartPoints *points)
{
    const Chart *chart = &charts[index];
    const Session *session = stage->session;
    size_t used = 0;
    for (int side = 0; side < session->side_count; side++) {
        for (Metric metric = chart->first; metric < chart->first + (Metric)chart->count; metric++) {
            const char *name = metric_name(session_world(session), metric);
            if (name == NULL) {
                continue;
            }
            g_autofree char *label =
                session->side_count > 1 ? side_label(&session->sides[side]) : NULL;
            name += g_str_has_prefix(name, "trait_") ? strlen("trait_") : 0;
            g_snprintf(points->labels[used], sizeof points->labels[used], "%s%s%s%s",
                       chart->count > 1 ? name : "",
                       chart->count > 1 && session->side_count > 1 ? " " : "",
                       label != NULL ? label : "", label != NULL ? ":" : "");
            size_t count = sample(&session->sides[side].run->history, session->cursor, metric,
                                  chart->is_share, points->x[side], points->y[used]);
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
                  .y_max = chart->first == METRIC_POLARISATION || chart->first == METRIC_ROTATION,
                  .has_cursor = true,
                  .cursor = (double)session->cursor,
                  .dark = stage->options.dark};
}

void charts_draw(Pen *pen, double width, double height, const Stage *stage, bool on_screen)
{
    g_autofree ChartPoints *points = g_new(ChartPoints, CHART_COUNT);
    Plot plots[CHART_COUNT];
    size_t count = 0;
    for (int i = 0; i < CHART_COUNT; i++) {
        if (chart_lines(stage->session, i) > 0) {
            Plot plot = chart_plot(stage, i, &points[i]);
            plot.x_label = on_screen ? NULL : "step";
            plot.x_max = on_screen ? plot.x_max : plot.x_min;
            plot.has_cursor = plot.transparent = on_screen;
            plots[count++] = plot;
        }
    }
    draw_plots(pen, plots, count, width, height);
}

void charts_paint(Pen *pen, double width, double height, const void *stage)
{
    charts_draw(pen, width, height, stage, false);
}
