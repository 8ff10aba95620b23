/* An agent's arrows laid tip to tail, at true scale, to show how they make its turn. */
#include "draw/overlays/arrow.h"

/* Shafts in units of force, the sum last. A hidden force is here too, as it still counts. Ahead is
 * up, and with depth this is the view from above. */
static GArray *lay_out(const Arrow *arrows, size_t count)
{
    GArray *shafts = g_array_new(FALSE, FALSE, sizeof(Shaft));
    for (int sum = 0; sum < 2; sum++) {
        Point at = {0, 0};
        for (size_t i = 0; i < count; i++) {
            const Arrow *arrow = &arrows[i];
            Shaft shaft = {arrow,
                           at,
                           {at.x + arrow->force.y, at.y - arrow->force.x},
                           arrow_weight(arrow),
                           false};
            if ((arrow->role == ROLE_SUM) == sum && arrow->role != ROLE_SHOWN && shaft.weight > 0) {
                g_array_append_val(shafts, shaft);
                at = shaft.tip;
            }
        }
    }
    return shafts;
}

/* Scales the shafts into the box, and returns where the origin went. */
static Point fit(GArray *shafts, Box room)
{
    Box used = {0, 0, 0, 0};
    for (guint i = 0; i < shafts->len; i++) {
        Point tip = g_array_index(shafts, Shaft, i).tip;
        used = (Box){fmin(used.left, tip.x), fmin(used.top, tip.y), fmax(used.right, tip.x),
                     fmax(used.bottom, tip.y)};
    }
    double scale = fmin((room.right - room.left) / (used.right - used.left),
                        (room.bottom - room.top) / (used.bottom - used.top));
    scale = isfinite(scale) ? scale : 0;
    Point origin = {(room.left + room.right - (used.left + used.right) * scale) / 2,
                    (room.top + room.bottom - (used.top + used.bottom) * scale) / 2};
    for (guint i = 0; i < shafts->len; i++) {
        Shaft *shaft = &g_array_index(shafts, Shaft, i);
        shaft->tail = point_along(origin, shaft->tail, scale);
        shaft->tip = point_along(origin, shaft->tip, scale);
    }
    return origin;
}

/* The line straight ahead, and the angle from it to the sum. */
static void draw_turn(Pen *pen, const Theme *theme, Point origin, const Shaft *last,
                      double ink_scale)
{
    path_line(pen, origin, (Point){origin.x, 4});
    pen_stroke(pen, theme->muted, 0.35, ink_scale);
    if (last != NULL && last->arrow->role == ROLE_SUM) {
        double turn = atan2(last->arrow->force.y, last->arrow->force.x);
        path_move(pen, origin);
        path_arc(pen, origin, 26 * ink_scale, fmin(turn, 0) - M_PI / 2, fmax(turn, 0) - M_PI / 2);
        pen_fill(pen, theme->ink, 0.12);
    }
    path_circle(pen, origin, 3.5 * ink_scale);
    pen_fill(pen, theme->ink, 1);
}

static char *describe(const Shaft *shaft)
{
    const Arrow *arrow = shaft->arrow;
    long turn = lround(degrees(atan2(arrow->force.y, arrow->force.x)));
    if (arrow->role != ROLE_SUM) {
        return g_strdup(arrow->label);
    }
    return turn == 0 ? g_strdup_printf("%s: ahead", arrow->label)
                     : g_strdup_printf("%s: %ld° %s", arrow->label, ABS(turn),
                                       turn < 0 ? "left" : "right");
}

void draw_tip_to_tail(Pen *pen, const Arrow *arrows, size_t count, const DrawOptions *options,
                      double width, double height)
{
    const Theme *theme = theme_get(options->dark);
    double ink_scale = options->presenting ? within(width / 230, 1.25, 1.5) : 1;
    g_autoptr(GArray) shafts = lay_out(arrows, count);
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    Point origin = fit(shafts, (Box){0.22 * width, 0.13 * height, 0.78 * width, 0.87 * height});

    draw_turn(pen, theme, origin,
              shafts->len > 0 ? &g_array_index(shafts, Shaft, shafts->len - 1) : NULL, ink_scale);
    for (guint i = shafts->len; i-- > 0;) {
        const Shaft *shaft = &g_array_index(shafts, Shaft, i);
        Role role = shaft->arrow->role;
        bool hidden = (options->hidden_roles & BIT(role)) != 0;
        draw_arrow(pen, role, rgb_mix(theme->paper, theme->roles[role], hidden ? 0.2 : 1),
                   shaft->tail, shaft->tip, ink_scale);
    }
    Crowd crowd = {boxes, shafts, NULL};
    for (guint i = shafts->len; options->labels && i-- > 0;) {
        const Shaft *shaft = &g_array_index(shafts, Shaft, i);
        Role role = shaft->arrow->role;
        if ((options->hidden_roles & BIT(role)) == 0) {
            g_autofree char *text = describe(shaft);
            g_auto(Lettering) lettering =
                lettering_make(pen, text, 11 * ink_scale, role == ROLE_SUM, width);
            /* Beside the middle of the arrow, on the side away from the middle of the diagram. */
            Point middle = point_between(shaft->tail, shaft->tip, 0.5);
            place_label(pen, &crowd, &lettering, (Point){width / 2, height / 2}, middle,
                        (Box){1, 1, width - 1, height - 1},
                        label_place_of(options->places, NO_AGENT, shaft->arrow, i),
                        rgb_mix(theme->roles[role], theme->ink, 0.15), theme->paper);
        }
    }
}
