/* frames WORLD SKIP FRAMES [SET...]: steps and draws a world at 1280 x 720, as the window does.
 * For each frame it prints milliseconds: stepping, drawing, drawing in CPU time, drawing while the
 * camera moves (CPU time), and filling one Cairo triangle for each agent (CPU time). */
#include "base/paths.h"
#include "draw/draw.h"
#include "grader/assignment/folder.h"
#include "picture/pen.h"
#include "runner/confined.h"
#include "world/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720 };

static double now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void draw_triangles(cairo_t *cr, const Frame *frame)
{
    Lens lens = frame_lens(frame, WIDTH, HEIGHT);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.6, 0, 0.6);
    for (size_t i = 0; i < frame->state->count; i++) {
        const Agent *agent = &frame->state->agents[i];
        Spot spot = lens_project(&lens, agent_position(agent));
        double radius = 0.6 * world_profile(frame->world, agent)->size * spot.scale;
        for (int corner = -1; corner <= 1; corner++) {
            double angle = agent->heading + 2.5 * corner;
            cairo_line_to(cr, spot.x + radius * cos(angle), spot.y + radius * sin(angle));
        }
        cairo_fill(cr);
    }
}

static void draw(Painter *painter, cairo_t *cr, const Frame *frame)
{
    g_autoptr(Pen) pen = pen_on_cairo(cr);
    draw_frame(painter, pen, frame, WIDTH, HEIGHT);
}

static void time_drawing(Painter *painter, Painter *moving, cairo_t *cr, Frame frame)
{
    double wall = now(CLOCK_MONOTONIC);
    double start = now(CLOCK_THREAD_CPUTIME_ID);
    draw(painter, cr, &frame);
    double drawn = now(CLOCK_THREAD_CPUTIME_ID);
    wall = now(CLOCK_MONOTONIC) - wall;
    draw_triangles(cr, &frame);
    double filled = now(CLOCK_THREAD_CPUTIME_ID);
    frame.options.camera.yaw = 0.01 * frame.state->step;
    frame.options.camera.pan.x =
        frame.world->settings.space.width * 0.001 * (frame.state->step % 50);
    draw(moving, cr, &frame);
    printf(" %f %f %f %f\n", wall, drawn - start, now(CLOCK_THREAD_CPUTIME_ID) - filled,
           filled - drawn);
}

static bool run(char **arguments, GError **error)
{
    long skip = strtol(arguments[1], NULL, 10);
    long frames = strtol(arguments[2], NULL, 10);
    if (!assignment_select(NULL, NULL, error)) {
        return false;
    }
    g_autoptr(World) world = world_open(arguments[0], &(Overrides){.sets = arguments + 3}, error);
    RunOptions options = {.jobs = g_get_num_processors()}; /* as in the window */
    g_autoptr(Runner) runner = world != NULL ? runner_open(BRAIN_REFERENCE, &options, error) : NULL;
    if (runner == NULL) {
        return false;
    }
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Plan) plan = plan_new(EXPLAIN_DEBUG);
    Frame frame = frame_make(world, state);
    size_t history = frame_history(world, &frame.options);
    g_autoptr(Tracks) tracks = tracks_new(history);
    g_autoptr(Painter) painter = painter_new();
    g_autoptr(Painter) moving = painter_new();
    frame.plan = plan;
    frame.tracks = tracks;

    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    bool ok = sim_decide(sim, state, plan, error);
    for (long i = 0; ok && i < skip + frames; i++) {
        double start = now(CLOCK_MONOTONIC);
        sim_apply(sim, state, plan);
        ok = sim_decide(sim, state, plan, error);
        if (history > 0) {
            tracks_record(tracks, world, state);
        }
        if (ok && i >= skip) {
            printf("%f", now(CLOCK_MONOTONIC) - start);
            time_drawing(painter, moving, cr, frame);
        }
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return ok;
}

int main(int count, char **arguments)
{
    paths_init(arguments[0]);
    g_autoptr(GError) error = NULL;
    if (count < 4 || !run(arguments + 1, &error)) {
        fprintf(stderr, "%s\n",
                error != NULL ? error->message : "usage: frames WORLD SKIP FRAMES [SET...]");
        return 1;
    }
    return 0;
}
