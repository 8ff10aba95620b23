#include "draw/canvas.h"

#include "base/random.h"

size_t canvas_copies(const Canvas *canvas, Point at, double reach, Point copies[MAX_COPIES])
{
    const Box *board = &canvas->board;
    bool crosses = canvas->wraps && (at.x - reach < board->left || at.x + reach > board->right ||
                                     at.y - reach < board->top || at.y + reach > board->bottom);
    int around = crosses ? 1 : 0;
    size_t count = 0;
    for (int row = -around; row <= around; row++) {
        for (int column = -around; column <= around; column++) {
            Point copy = {at.x + column * (board->right - board->left),
                          at.y + row * (board->bottom - board->top)};
            if (boxes_meet(box_around(copy, reach, reach), canvas->view)) {
                copies[count++] = copy;
            }
        }
    }
    return count;
}

Vector canvas_turn(const Canvas *canvas, Spot spot, Vector direction)
{
    const Lens *lens = &canvas->lens;
    if (!lens->perspective) {
        return direction;
    }
    /* Going away also draws a point towards the middle of the picture. */
    double away = vector_dot(direction, lens->forward);
    double pull = away / (lens->scale * lens->distance);
    return (Vector){vector_dot(direction, lens->right) - (spot.x - lens->width / 2) * pull,
                    vector_dot(direction, lens->down) - (spot.y - lens->height / 2) * pull, away};
}

double canvas_haze(const Canvas *canvas, double depth)
{
    const Lens *lens = &canvas->lens;
    if (!lens->perspective) {
        return 0;
    }
    double diagonal = vector_length(space_size(&lens->space));
    double beyond = (depth - lens->distance) / diagonal;
    return canvas->backdrop == BACKDROP_SEA ? 0.9 * ease(-0.3, 0.62, beyond)
                                            : 0.5 * ease(-0.25, 0.5, beyond);
}

double scatter(int64_t which, int purpose)
{
    Random random = {(uint64_t)which * 1021 + (uint64_t)purpose};
    return random_unit(&random);
}
