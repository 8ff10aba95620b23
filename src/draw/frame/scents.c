/* The scents on the ground, as a wash of colour over the backdrop. */
#include "draw/backdrops/backdrop.h"

/* The scale is fixed, so that a trail is seen to fade. The root lets a faint one show. */
static double opacity_of(double amount)
{
    const double half_strength = 3;
    return 0.85 * sqrt(amount / (amount + half_strength));
}

/* Where scents overlap, their colours mix by strength. */
static uint32_t cell_color(const Theme *theme, const ScentMap *map, int cell)
{
    Rgb color = theme_scent(theme, 0);
    double total = 0;
    double clear = 1;
    for (int scent = 0; scent < map->layers; scent++) {
        double amount = map->amounts[scent * map->columns * map->rows + cell];
        if (amount > 0) {
            double opacity = opacity_of(amount);
            total += opacity;
            clear *= 1 - opacity;
            color = rgb_mix(color, theme_scent(theme, scent), opacity / total);
        }
    }
    return total == 0 ? 0 : (pixel_pack(color) & 0xffffff) | (uint32_t)(255 * (1 - clear)) << 24;
}

void draw_scents(const Canvas *canvas)
{
    const ScentMap *map = canvas->frame->state->scent;
    if (map == NULL || canvas->lens.perspective) {
        return;
    }
    g_autofree Bitmap *wash = NULL;
    bitmap_resize(&wash, map->columns, map->rows);
    for (int cell = 0; cell < map->columns * map->rows; cell++) {
        wash->data[cell] = cell_color(&canvas->theme, map, cell);
    }
    /* A camera that follows round a torus shows parts of up to four copies of the ground. */
    Box board = canvas->board;
    Point size = {board.right - board.left, board.bottom - board.top};
    Spot middle = canvas_spot(canvas, vector_scale(space_size(&canvas->lens.space), 0.5));
    Point copies[MAX_COPIES];
    size_t count = canvas_copies(canvas, spot_point(middle), fmax(size.x, size.y), copies);
    for (size_t i = 0; i < count; i++) {
        Box box = box_around(copies[i], size.x / 2, size.y / 2);
        Box shown = box_overlap(box, canvas->view);
        if (shown.right - shown.left > 0.5 && shown.bottom - shown.top > 0.5) {
            pen_save(canvas->pen);
            if (canvas->lens.space.boundary == BOUNDARY_DISH) {
                backdrop_path(canvas);
            } else {
                path_box(canvas->pen, box_rounded(shown, 1), 0);
            }
            pen_clip(canvas->pen);
            canvas->pen->calls->stretch(canvas->pen, wash, box);
            pen_restore(canvas->pen);
        }
    }
}
