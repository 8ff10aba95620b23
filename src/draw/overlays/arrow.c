#include "draw/overlays/arrow.h"

#include "draw/bodies/body.h"

typedef enum {
    HEAD_OPEN,
    HEAD_DOUBLE,
    HEAD_SOLID,
    HEAD_HOLLOW,
    HEAD_KITE,
    HEAD_BARBED,
    HEAD_DOT
} Head;

static const struct {
    Head head;
    double width;
    int dash_count;
    double dashes[4]; /* in widths; round caps add one to each dash */
} styles[ROLE_COUNT] = {
    [ROLE_INERTIA] = {HEAD_OPEN, 1.6, 0, {0}},
    [ROLE_CLEARANCE] = {HEAD_BARBED, 2, 0, {0}},
    [ROLE_SEPARATION] = {HEAD_HOLLOW, 2, 2, {1.6, 2.2}},
    [ROLE_ALIGNMENT] = {HEAD_DOUBLE, 2, 2, {5, 2.4}},
    [ROLE_CENTERING] = {HEAD_KITE, 2, 4, {3.5, 2.2, 0, 2.2}},
    [ROLE_FOLLOWING] = {HEAD_SOLID, 2.2, 2, {0, 2}},
    [ROLE_SIXTH] = {HEAD_KITE, 2, 0, {0}},
    {HEAD_DOUBLE, 2, 2, {1.6, 2.2}},
    {HEAD_BARBED, 2, 2, {5, 2.4}},
    {HEAD_HOLLOW, 2, 0, {0}},
    {HEAD_SOLID, 2, 4, {3.5, 2.2, 0, 2.2}},
    {HEAD_KITE, 2, 2, {0, 2}},
    {HEAD_DOUBLE, 2, 0, {0}},
    [ROLE_FLOW] = {HEAD_OPEN, 2, 4, {0, 2, 0, 4}},
    [ROLE_SHOWN] = {HEAD_DOT, 1.6, 0, {0}},
    [ROLE_SUM] = {HEAD_SOLID, 3, 0, {0}},
};

void role_dash(Stroke *stroke, Role role, double width)
{
    stroke->dash_count = styles[role].dash_count;
    for (int i = 0; i < stroke->dash_count; i++) {
        stroke->dashes[i] = styles[role].dashes[i] * width;
    }
}

/* At the origin, facing +x. Returns how far back from there the shaft must stop. */
static double draw_head(Pen *pen, Head head, double length, Rgb color, double width)
{
    double half = 0.42 * length;
    Point wedge[] = {{-length, half}, {0, 0}, {-length, -half}, {-0.62 * length, 0}};
    switch (head) {
    case HEAD_DOUBLE:
    case HEAD_OPEN:
        for (int i = 0; i <= (head == HEAD_DOUBLE); i++) {
            double back = 0.5 * length * i;
            path_move(pen, (Point){-0.6 * length - back, half});
            path_to(pen, (Point){-back, 0});
            path_to(pen, (Point){-0.6 * length - back, -half});
        }
        pen_stroke(pen, color, 1, width);
        return 0;
    case HEAD_HOLLOW:
        path_polygon(pen, wedge, 3);
        pen_stroke(pen, color, 1, 0.75 * width);
        return length;
    case HEAD_DOT:
        path_circle(pen, (Point){-half, 0}, half);
        break;
    case HEAD_KITE:
        wedge[0].x = wedge[2].x = -0.75 * length;
        wedge[3].x = -1.3 * length;
        path_polygon(pen, wedge, 4);
        break;
    default:
        wedge[0].x = wedge[2].x = head == HEAD_BARBED ? -1.25 * length : -length;
        path_polygon(pen, wedge, head == HEAD_BARBED ? 4 : 3);
    }
    pen_fill(pen, color, 1);
    return 0.6 * length;
}

void draw_arrow(Pen *pen, Role role, Rgb color, Point tail, Point tip, double ink_scale)
{
    double length = point_distance(tail, tip);
    double width = styles[role].width * ink_scale;
    pen_save(pen);
    pen_translate(pen, tip.x, tip.y);
    pen_rotate(pen, atan2(tip.y - tail.y, tip.x - tail.x));
    double stop = draw_head(pen, styles[role].head, fmin(4 * ink_scale + 3 * width, 0.7 * length),
                            color, width);
    Stroke stroke = {.color = color, .alpha = 1, .width = width};
    role_dash(&stroke, role, width);
    path_line(pen, (Point){-stop, 0}, (Point){-length, 0});
    pen_draw(pen, NULL, &stroke);
    pen_restore(pen);
}

void draw_arrow_head(Pen *pen, Role role, Rgb color, Point centre, double ink_scale)
{
    double length = 10 * ink_scale;
    pen_save(pen);
    pen_translate(pen, centre.x, centre.y - 0.6 * length);
    pen_rotate(pen, -M_PI / 2);
    draw_head(pen, styles[role].head, length, color, 2 * ink_scale);
    pen_restore(pen);
}

void draw_role_swatch(Pen *pen, Role role, bool dark, double width, double height)
{
    draw_arrow(pen, role, theme_get(dark)->roles[role], (Point){2, height / 2},
               (Point){width - 2, height / 2}, fmin(height / 14, width / 36));
}

/* Past so many arrows, those of the agents out of focus are bare lines. */
enum { MOST_HEADS = 1500 };

/* The weight that gets the standard length. A flocker's is its inertia. The forces of other kinds
 * can be of any size, and are measured against the largest. */
static double unit_weight(Kind kind, const Arrow *arrows, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, arrow_weight(&arrows[i]));
    }
    return kind == declared_in_use()->steered ? 1 : largest / 8;
}

GArray *shafts_of(const Canvas *canvas, const Plan *plan, size_t agent)
{
    /* Each doubling of a weight adds about the same length, until there is no more room. */
    const double most_doublings = 5.5;
    GArray *shafts = g_array_new(FALSE, FALSE, sizeof(Shaft));
    const Agent *owner = &canvas->frame->state->agents[agent];
    Spot spot = agent_spot(canvas, owner);
    double room = within(fmin(canvas->lens.width, canvas->lens.height) / 600, 0.6, 1.15);
    double stretch = room * sqrt(canvas->ink_scale);
    double body = fmin(profile_radius(world_profile(canvas->world, owner)) * spot.scale, 60);

    size_t count;
    const Arrow *arrows = plan_arrows(plan, agent, &count);
    double unit = unit_weight(world_profile(canvas->world, owner)->kind, arrows, count);
    Point ahead = {cos(owner->heading), sin(owner->heading)};
    for (size_t i = 0; i < count; i++) {
        double weight = arrow_weight(&arrows[i]);
        if (weight == 0 || (canvas->frame->options.hidden_roles & BIT(arrows[i].role)) != 0) {
            continue;
        }
        Vector own = vector_scale(arrows[i].force, 1 / weight);
        Vector seen = canvas_turn(
            canvas, spot,
            (Vector){own.x * ahead.x - own.y * ahead.y, own.x * ahead.y + own.y * ahead.x, own.z});
        double doublings = log2(1 + weight / unit);
        double length = body + stretch * (10 + 24 * fmin(doublings, most_doublings));
        Point way = {seen.x, seen.y};
        Shaft shaft = {&arrows[i], point_along(spot_point(spot), way, body),
                       point_along(spot_point(spot), way, length), weight,
                       doublings > most_doublings};
        g_array_append_val(shafts, shaft);
    }
    return shafts;
}

/* The index of the first arrow of the next agent. */
static guint next_owner(const GArray *arrows, guint index)
{
    uint32_t agent = g_array_index(arrows, Arrow, index).agent;
    while (index < arrows->len && g_array_index(arrows, Arrow, index).agent == agent) {
        index++;
    }
    return index;
}

/* Two slashes across it, as on a broken axis. */
static void draw_cut(const Canvas *canvas, Point tail, Point tip, Rgb color)
{
    Point along = point_direction(tail, tip);
    Point slant = point_along(point_across(along), along, 0.5);
    for (int i = 0; i < 2; i++) {
        Point at = point_along(point_between(tail, tip, 0.6), along, 4.5 * i * canvas->ink_scale);
        path_line(canvas->pen, point_along(at, slant, -5 * canvas->ink_scale),
                  point_along(at, slant, 5 * canvas->ink_scale));
    }
    pen_stroke(canvas->pen, color, 1, 1.5 * canvas->ink_scale);
}

typedef enum {
    EMPHASIS_GHOST,
    EMPHASIS_LINE,
    EMPHASIS_QUIET,
    EMPHASIS_RIM, /* of paper, which keeps a full arrow clear of a crowd beneath */
    EMPHASIS_FULL,
} Emphasis;

static void draw_shaft(const Canvas *canvas, const Shaft *shaft, Emphasis emphasis)
{
    Role role = shaft->arrow->role;
    Rgb color = canvas->theme.roles[role];
    Point copies[MAX_COPIES];
    Point half = {(shaft->tip.x - shaft->tail.x) / 2, (shaft->tip.y - shaft->tail.y) / 2};
    size_t count = canvas_copies(canvas, point_along(shaft->tail, half, 1),
                                 hypot(half.x, half.y) + 12 * canvas->ink_scale, copies);
    for (size_t i = 0; i < count; i++) {
        Point tail = point_along(copies[i], half, -1);
        Point tip = point_along(copies[i], half, 1);
        if (emphasis == EMPHASIS_GHOST) {
            draw_arrow(canvas->pen, ROLE_SUM, rgb_mix(canvas->theme.paper, color, 0.3), tail, tip,
                       2 * canvas->ink_scale);
        } else if (emphasis == EMPHASIS_LINE) {
            pen_segment(canvas->pen,
                        &(Segment){tail, point_between(tail, tip, 0.25), half, half,
                                   canvas->ink_scale, 0.6},
                        color);
        } else if (emphasis == EMPHASIS_RIM) {
            path_line(canvas->pen, tail, point_between(tail, tip, 0.95));
            pen_stroke(canvas->pen, label_paper(canvas), 0.55, 4.5 * canvas->ink_scale);
        } else if (emphasis == EMPHASIS_QUIET) {
            draw_arrow(canvas->pen, role, rgb_mix(canvas->theme.paper, color, 0.72), tail,
                       point_between(tail, tip, 0.55), 0.62 * canvas->ink_scale);
        } else {
            draw_arrow(canvas->pen, role, color, tail, tip, canvas->ink_scale);
            if (shaft->cut) {
                draw_cut(canvas, tail, tip, color);
            }
        }
    }
}

/* The sum goes underneath, since it is the thickest and often lies along another. */
static void draw_shafts(const Canvas *canvas, const Plan *plan, size_t agent, Emphasis emphasis)
{
    g_autoptr(GArray) shafts = shafts_of(canvas, plan, agent);
    for (int sum = 1; sum >= 0; sum--) {
        for (guint i = 0; i < shafts->len; i++) {
            const Shaft *shaft = &g_array_index(shafts, Shaft, i);
            if ((shaft->arrow->role == ROLE_SUM) == sum) {
                draw_shaft(canvas, shaft, emphasis);
            }
        }
    }
}

void draw_lesser_arrows(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    for (int ghost = 1; ghost >= 0; ghost--) {
        const Plan *plan = ghost ? frame->ghost.plan : frame->plan;
        for (guint i = 0; plan != NULL && i < plan->arrows->len; i = next_owner(plan->arrows, i)) {
            size_t agent = g_array_index(plan->arrows, Arrow, i).agent;
            if (agent < frame->state->count && (ghost || !canvas_has_focus_on(canvas, agent))) {
                Emphasis quiet = plan->arrows->len > MOST_HEADS ? EMPHASIS_LINE : EMPHASIS_QUIET;
                draw_shafts(canvas, plan, agent, ghost ? EMPHASIS_GHOST : quiet);
            }
        }
    }
}

void draw_arrows(const Canvas *canvas)
{
    for (size_t i = 0; i < canvas->focus_count && canvas->frame->plan != NULL; i++) {
        draw_shafts(canvas, canvas->frame->plan, canvas->focus[i], EMPHASIS_RIM);
        draw_shafts(canvas, canvas->frame->plan, canvas->focus[i], EMPHASIS_FULL);
    }
}
