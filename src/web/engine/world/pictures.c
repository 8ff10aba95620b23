/* Pictures to save. workers/film.ts makes the files. */
#include "draw/svg.h"
#include "session/charts.h"
#include "web/engine/world/page.h"

enum { PLOTS_WIDTH = 1200, PLOTS_HEIGHT = 800, PICTURE_RATIO = 2 };

EXPORT(picture) void page_picture(bool of_plots, bool as_svg)
{
    const Stage *stage = page.stage;
    PaintFunc paint = of_plots ? charts_paint : stage_paint;
    CanvasSize size = of_plots ? (CanvasSize){PLOTS_WIDTH, PLOTS_HEIGHT, 1}
                               : (CanvasSize){stage->width, stage->height, PICTURE_RATIO};
    if (as_svg) {
        js_take_text("picture", picture_to_svg(paint, stage, (int)size.width, (int)size.height));
    } else {
        canvas_put_picture("picture", size, paint, stage);
    }
    js_send(NULL);
}

/* Takes the run to this frame. There is no picture if it ends before. */
EXPORT(film_frame) void page_film_frame(size_t frame)
{
    Stage *stage = page.stage;
    session_seek(page.session, frame);
    while (worker_work(INFINITY)) {
    }
    const Settings *settings = &session_world(page.session)->settings;
    js_number("milliseconds", settings->time);
    js_number("next", frame + (size_t)MAX(settings->options.steps_per_frame, 1));
    if (page.session->cursor == frame) {
        stage->filming = true;
        canvas_put_picture("picture", (CanvasSize){stage->width, stage->height, 1}, stage_paint,
                           stage);
        stage->filming = false;
    }
    js_send(NULL);
}
