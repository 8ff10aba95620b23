#include "grader/evidence/figures.h"

#include "draw/draw.h"
#include "draw/plot.h"
#include "draw/svg.h"
#include "grader/evidence/example.h"

static void add_arrow(Plan *plan, Role role, const char *label, WeightedForce force)
{
    force = force_is_finite(force) ? force : (WeightedForce){0};
    plan_add_arrow(plan, 0, role, label, (Vector){force.fx, force.fy, 0});
}

static void paint_answer(Pen *pen, double width, double height, const Example *example,
                         const Response *response)
{
    size_t forces = declared_in_use()->force_count;
    g_autoptr(World) world = example_world(example, "example");
    g_autoptr(Plan) plan = plan_new(EXPLAIN_DEBUG);
    plan_reset(plan, world_start(world)->count);
    Set drawn =
        example->part < forces ? set_of(example->part) : switches_get(&example->probe->self);
    for (size_t force = 0; force < forces; force++) {
        if (set_has(drawn, force)) {
            add_arrow(plan, force_role(force), declared_in_use()->forces[force].name,
                      response->forces[force]);
        }
    }
    if (example->part == forces) {
        add_arrow(plan, ROLE_SUM, "turn, speed",
                  force_make(fmin(response->speed, 100), response->turn));
    }
    Frame frame = frame_make(world, world_start(world));
    frame.plan = plan;
    frame.options.captions = false;
    frame.options.legend = false;
    frame_paint(pen, width, height, &frame);
}

static void paint_your_answer(Pen *pen, double width, double height, const void *data)
{
    const Example *example = ((const Finding *)data)->example;
    paint_answer(pen, width, height, example, &example->yours);
}

static void paint_expected_answer(Pen *pen, double width, double height, const void *data)
{
    const Example *example = ((const Finding *)data)->example;
    paint_answer(pen, width, height, example, &example->expected);
}

static Point point_at(Point centre, double distance, double angle)
{
    return point_along(centre, (Point){angle_cos(angle), angle_sin(angle)}, distance);
}

/* Each run of cells in which the force acts, as one piece of a ring. */
static void path_region(Pen *pen, const ForceChart *chart, Point centre, double radius)
{
    double half = M_PI / CHART_SPOKES;
    for (size_t ring = 0; ring < CHART_RINGS; ring++) {
        double inner = radius * (double)ring / CHART_RINGS;
        for (size_t from = 0, to = 0; from < CHART_SPOKES; from = to + 1) {
            for (to = from; to < CHART_SPOKES && chart->cells[ring][to] != 0; to++) {
            }
            if (to > from) {
                path_break(pen);
                path_arc(pen, centre, inner + radius / CHART_RINGS, chart_spoke_angle(from) - half,
                         chart_spoke_angle(to) - half);
                for (size_t step = 4 * to + 1; step-- > 4 * from;) {
                    path_to(pen, point_at(centre, inner, (double)step * half / 2 - M_PI));
                }
            }
        }
    }
}

/* Every other cell has one, and fewer near the middle, where they would touch. */
static void path_arrows(Pen *pen, const ForceChart *chart, Point centre, double radius)
{
    double half = 0.7 * radius / CHART_RINGS;
    for (size_t ring = 2; ring < CHART_RINGS; ring += 2) {
        for (size_t spoke = 0; spoke < CHART_SPOKES; spoke++) {
            if (chart->cells[ring][spoke] == 0 || (ring < 6 && spoke % (ring < 4 ? 3 : 2) != 1)) {
                continue;
            }
            double angle = chart_cell_angle(chart->cells[ring][spoke]);
            Point at =
                point_at(centre, chart_ring_distance(radius, ring), chart_spoke_angle(spoke));
            Point tip = point_at(at, half, angle);
            path_line(pen, point_at(at, -half, angle), tip);
            path_move(pen, point_at(tip, -0.8 * half, angle + 0.5));
            path_to(pen, tip);
            path_to(pen, point_at(tip, -0.8 * half, angle - 0.5));
        }
    }
}

static void paint_map(Pen *pen, double width, double height, const Finding *finding,
                      const ForceChart *chart)
{
    const Theme *theme = theme_get(false);
    const Example *example = finding->example;
    Point centre = {width / 2, height / 2};
    double radius = MIN(width, height) / 2 - 10;
    pen_cover(pen, width, height, theme->paper, 1);
    path_region(pen, chart, centre, radius);
    pen_fill(pen, theme->roles[force_role(example->part)], 0.3);
    for (int third = 1; third <= 3; third++) {
        path_circle(pen, centre, radius * third / 3);
        pen_stroke(pen, theme->muted, 0.35, 1);
        g_autofree char *label = g_strdup_printf("%g px", (double)chart->reach * third / 3);
        pen_write(pen, label, 11, (Point){centre.x, centre.y - radius * third / 3 + 8}, 0.5,
                  theme->muted);
    }
    if (finding->aspect == ASPECT_DIRECTION) {
        path_arrows(pen, chart, centre, radius);
        pen_stroke(pen, theme->ink, 0.85, 1.3);
    }
    Point body[] = {point_at(centre, 9, 0), point_at(centre, 8, 2.5), point_at(centre, 8, -2.5)};
    path_polygon(pen, body, G_N_ELEMENTS(body));
    pen_fill(pen, theme->ink, 1);
    const Percept *thing = example->probe->percepts;
    if (example->probe->count == 1 && thing->distance < chart->reach) {
        path_circle(pen, point_at(centre, radius * thing->distance / chart->reach, thing->angle),
                    5);
        pen_stroke(pen, theme->accent, 1, 2.5);
    }
}

static void paint_your_map(Pen *pen, double width, double height, const void *data)
{
    paint_map(pen, width, height, data, &((const Finding *)data)->example->your_chart);
}

static void paint_expected_map(Pen *pen, double width, double height, const void *data)
{
    paint_map(pen, width, height, data, &((const Finding *)data)->example->expected_chart);
}

/* With a `y_max` of 0, the plot chooses its own range. */
static void plot_curves(Pen *pen, double width, double height, const Curves *curves, double y_max)
{
    const Series series[] = {
        {"yours", curves->yours.x, curves->yours.y, .count = curves->yours.count},
        {"expected", curves->expected.x, curves->expected.y, .count = curves->expected.count}};
    Plot plot = {.x_label = curves->x_label,
                 .y_label = curves->y_label,
                 .series = series,
                 .series_count = G_N_ELEMENTS(series),
                 .y_max = y_max};
    draw_plot(pen, &plot, width, height);
}

static void paint_weights(Pen *pen, double width, double height, const void *data)
{
    enum { FIRST = 2 }; /* nearer than this, a weight that soars would flatten the rest */
    const Example *example = ((const Finding *)data)->example;
    Curves curves = {.x_label = "distance, px", .y_label = "weight"};
    float most = 0;
    for (size_t i = FIRST; i < CHART_POINTS; i++) {
        double distance = chart_point_distance(example->your_chart.reach, i);
        curve_add(&curves.yours, distance, example->your_chart.weights[i]);
        curve_add(&curves.expected, distance, example->expected_chart.weights[i]);
        most =
            fmaxf(most, fmaxf(example->your_chart.weights[i], example->expected_chart.weights[i]));
    }
    plot_curves(pen, width, height, &curves, 1.05 * most);
}

static void paint_curves(Pen *pen, double width, double height, const void *data)
{
    plot_curves(pen, width, height, &((const Finding *)data)->example->curves, 0);
}

size_t finding_figures(const Finding *finding, Figure figures[MAX_FIGURES])
{
    const Example *example = finding->example;
    size_t count = 0;
    if (example == NULL) {
        return 0;
    }
    if (example->curves.caption != NULL) {
        figures[count++] = (Figure){paint_curves, example->curves.caption};
        if (!example->answered) {
            return count; /* no one answer is wrong by chance */
        }
    }
    figures[count++] =
        (Figure){paint_your_answer, example->answered ? "Yours" : "Where your code stopped"};
    if (example->answered) {
        figures[count++] = (Figure){paint_expected_answer, "Expected"};
    }
    if (example->has_charts && finding->aspect == ASPECT_WEIGHT) {
        figures[count++] = (Figure){paint_weights, "The weight, as one thing moves away"};
    } else if (example->has_charts) {
        bool is_when = finding->aspect == ASPECT_WHEN;
        figures[count++] =
            (Figure){paint_your_map, is_when ? "Where yours acts"
                                             : "Which way yours points, for a thing in each place"};
        figures[count++] = (Figure){paint_expected_map,
                                    is_when ? "Where it should act" : "Which way it should point"};
    }
    return count;
}

/* ---- For a report ---------------------------------------------------------------------------- */

#define RUN_SECONDS 0.3

enum { PICTURE_SIZE = 340 };

/* Leaves `state` at the run's last. */
static void record_sample(Tracks *tracks, const World *world, const RunPoint *sightings,
                          size_t count, State *state)
{
    for (size_t i = 0; i < count;) {
        float step = sightings[i].step;
        state->count = 0;
        state->step = (int)step;
        state->frame = (size_t)step;
        for (; i < count && sightings[i].step == step; i++) {
            const Agent *start = state_find(world_start(world), (int32_t)sightings[i].id);
            if (start != NULL) {
                Agent *agent = state_add(state, start);
                agent->x = sightings[i].x;
                agent->y = sightings[i].y;
            }
        }
        tracks_record(tracks, world, state);
    }
}

/* Leaves `state` at the last step that it reached. False only for a fault of ours. */
static bool record_free_run(Tracks *tracks, const World *world, Mind *mind, int steps, State *state,
                            GError **error)
{
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(GError) failure = NULL;
    do {
        tracks_record(tracks, world, state);
    } while (state->step < steps && sim_step(sim, state, &failure));
    if (failure != NULL && !g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

static bool picture_free_run(const Assignment *assignment, PartResult *result, const GArray *run,
                             Mind *mind, GError **error)
{
    const char *name = assignment->parts[result->index].world;
    g_autoptr(World) world = assignment_world(assignment, name, NULL, error);
    if (world == NULL) {
        return false;
    }
    g_autoptr(Tracks) sample = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(Tracks) own = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(State) last = state_copy(world_start(world));
    record_sample(sample, world, (const void *)run->data, run->len, last);
    g_autoptr(State) reached = state_copy(world_start(world));
    if (!record_free_run(own, world, mind, last->step, reached, error)) {
        return false;
    }
    Frame frame = frame_make(world, reached);
    frame.tracks = own;
    frame.whole_paths = true;
    frame.ghost.tracks = sample;
    frame.options.captions = false;
    g_autofree char *ending = reached->step < last->step
                                  ? g_strdup_printf(" It stopped at step %d.", reached->step)
                                  : NULL;
    char *caption =
        g_strconcat("Your run of ", name, ", over the sample run in grey.", ending, NULL);
    record_add(result->figures,
               (Illustration){frame_to_svg(&frame, PICTURE_SIZE, PICTURE_SIZE), caption});
    return true;
}

bool picture_code_part(const Assignment *assignment, PartResult *result, const AnswerSheet *sheet,
                       unsigned reading, Prober *prober, GError **error)
{
    for (size_t i = 0; i < result->findings->len; i++) {
        Finding *finding = result->findings->pdata[i];
        Figure figures[MAX_FIGURES];
        for (size_t j = 0, count = finding_figures(finding, figures); j < count; j++) {
            char *svg = picture_to_svg(figures[j].paint, finding, PICTURE_SIZE, PICTURE_SIZE);
            record_add(finding->figures, (Illustration){svg, g_strdup(figures[j].caption)});
        }
    }
    const GArray *run = sheet->runs[sheet->runs[reading]->len > 0 ? reading : 0];
    Mind *mind = result->fault == NULL && run->len > 0 ? prober_mind(prober, RUN_SECONDS) : NULL;
    return mind == NULL || picture_free_run(assignment, result, run, mind, error);
}

void picture_verdict(PartResult *result, const Verdict *verdict)
{
    const char *whose = g_strcmp0(verdict->brain, "flocker.c") == 0
                            ? "your code"
                            : "code that is known to be right";
    char *caption = verdict->step >= 0 ? g_strdup_printf("The paths, and step %d, as %s runs it.",
                                                         verdict->step, whose)
                                       : g_strdup_printf("The paths, as %s runs it.", whose);
    record_add(result->figures,
               (Illustration){evidence_svg(verdict->evidence, PICTURE_SIZE), caption});
}
