/* The names and weights beside the arrows. */
#include "draw/overlays/arrow.h"

/* Enough for the few agents that have labels at once. Past it, old ones are dropped. */
enum { MOST_PLACES = 256 };

LabelPlaces *label_places_new(void)
{
    LabelPlaces *places = g_new0(LabelPlaces, 1);
    places->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return places;
}

void label_places_free(LabelPlaces *places)
{
    if (places != NULL) {
        g_hash_table_unref(places->by_name);
        g_free(places);
    }
}

LabelPlaces *label_places_while(LabelPlaces *places, bool moving)
{
    if (!moving) {
        g_hash_table_remove_all(places->by_name);
        places->diagram_corner = 0;
    }
    return moving ? places : NULL;
}

LabelPlace *label_place_of(LabelPlaces *places, int32_t owner, const Arrow *arrow, size_t index)
{
    if (places == NULL) {
        return NULL;
    }
    /* Only show_force can give two arrows one name. */
    g_autofree char *name = g_strdup_printf(
        "%d %zu %s", owner, arrow->role == ROLE_SHOWN ? index + 1 : 0, arrow->label);
    LabelPlace *place = g_hash_table_lookup(places->by_name, name);
    if (place == NULL) {
        if (g_hash_table_size(places->by_name) == MOST_PLACES) {
            g_hash_table_remove_all(places->by_name);
        }
        place = g_new0(LabelPlace, 1);
        g_hash_table_insert(places->by_name, g_steal_pointer(&name), place);
    }
    return place;
}

static Box moved_inside(Box box, Box bounds)
{
    double dx = fmax(bounds.left - box.left, fmin(0, bounds.right - box.right));
    double dy = fmax(bounds.top - box.top, fmin(0, bounds.bottom - box.bottom));
    return (Box){box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

static Point nearest_in(Box box, Point point)
{
    return (Point){within(point.x, box.left, box.right), within(point.y, box.top, box.bottom)};
}

/* In pixels of extra distance that would be as bad. */
static double cost_of_covering(const Crowd *crowd, Box box)
{
    enum { SAMPLES = 12 };
    double cost = 0;
    for (guint i = 0; i < crowd->boxes->len; i++) {
        Box common = box_overlap(box, g_array_index(crowd->boxes, Box, i));
        if (common.left < common.right && common.top < common.bottom) {
            cost += 300 + (common.right - common.left) * (common.bottom - common.top);
        }
    }
    for (guint i = 0; i < crowd->shafts->len; i++) {
        const Shaft *shaft = &g_array_index(crowd->shafts, Shaft, i);
        for (int k = 0; k <= SAMPLES; k++) {
            Point on = point_between(shaft->tail, shaft->tip, (double)k / SAMPLES);
            cost += boxes_meet(box, box_around(on, 3, 3)) ? 40 : 0;
        }
    }
    for (guint i = 0; crowd->bodies != NULL && i < crowd->bodies->len; i++) {
        cost += boxes_meet(box, g_array_index(crowd->bodies, Box, i)) ? 14 : 0;
    }
    return cost;
}

enum { DIRECTIONS = 12, RINGS = 5, SLIDES = 4 };

/* The search for one label's box. */
typedef struct {
    const Crowd *crowd;
    Point tip, half;
    Box bounds;
    Box best;
    double least;
} LabelSearch;

static void consider(LabelSearch *search, Point centre, double penalty)
{
    Box box = moved_inside(box_around(centre, search->half.x, search->half.y), search->bounds);
    double cost = point_distance(search->tip, nearest_in(box, search->tip)) + penalty;
    cost += cost < search->least ? cost_of_covering(search->crowd, box) : 0;
    if (cost < search->least) {
        search->least = cost;
        search->best = box;
    }
}

static void search_round_tip(LabelSearch *search, double heading, double unit, double penalty)
{
    for (int ring = 0; ring < RINGS; ring++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            double turn = angle_signed(FULL_TURN * i / DIRECTIONS);
            Point way = {cos(heading + turn), sin(heading + turn)};
            Point at = point_along(search->tip, way, unit * (0.45 + 0.9 * ring));
            at.x += search->half.x * within(2 * way.x, -1, 1);
            at.y += search->half.y * within(2 * way.y, -1, 1);
            consider(search, at, penalty + 3 * fabs(turn) + 0.01 * i);
        }
    }
}

/* A short slide costs less than the distance it can gain, so a label drifts back to its arrow. */
static void search_near(LabelSearch *search, Point last, double unit)
{
    static const double slides[SLIDES] = {0.07, 0.2, 0.4, 0.7};
    consider(search, last, 0);
    for (int slide = 0; slide < SLIDES; slide++) {
        double length = slides[slide] * unit;
        for (int i = 0; i < DIRECTIONS; i++) {
            Point way = {cos(FULL_TURN * i / DIRECTIONS), sin(FULL_TURN * i / DIRECTIONS)};
            consider(search, point_along(last, way, length), length * (slide == 0 ? 0.7 : 2));
        }
    }
}

void place_label(Pen *pen, Crowd *crowd, const Lettering *lettering, Point tail, Point tip,
                 Box bounds, LabelPlace *place, Rgb color, Rgb paper)
{
    const double cost_of_a_jump = 100;
    double unit = lettering->height;
    LabelSearch search = {.crowd = crowd,
                          .tip = tip,
                          .half = {lettering->width / 2 + 0.25 * unit, 0.53 * unit},
                          .bounds = bounds,
                          .least = INFINITY};
    bool held = place != NULL && place->known;
    if (held) {
        search_near(&search, point_along(tip, place->offset, 1), unit);
    }
    search_round_tip(&search, atan2(tip.y - tail.y, tip.x - tail.x), unit,
                     held ? cost_of_a_jump : 0);
    Box best = search.best;
    if (place != NULL) {
        *place = (LabelPlace){
            true, {best.left + search.half.x - tip.x, best.top + search.half.y - tip.y}};
    }
    g_array_append_val(crowd->boxes, best);

    Point near = nearest_in(best, tip);
    if (point_distance(tip, near) > unit) {
        path_line(pen, point_along(tip, point_direction(tip, near), 3), near);
        pen_stroke(pen, color, 0.55, unit / 16);
    }
    path_box(pen, best, 0.3 * unit);
    pen_fill(pen, paper, 0.82);
    lettering_show(pen, lettering, (Point){best.left + 0.25 * unit, best.top + 0.03 * unit}, color);
}

/* A label goes by the copy of the arrow whose head is on the board. */
static Shaft wrapped(const Canvas *canvas, Shaft shaft)
{
    Box board = canvas->board;
    if (canvas->wraps) {
        Point head = point_between(shaft.tail, shaft.tip, 0.85);
        Point shift = {
            board.left + wrap_into(head.x - board.left, board.right - board.left) - head.x,
            board.top + wrap_into(head.y - board.top, board.bottom - board.top) - head.y};
        shaft.tail = point_along(shaft.tail, shift, 1);
        shaft.tip = point_along(shaft.tip, shift, 1);
    }
    return shaft;
}

static void gather(const Canvas *canvas, const Plan *plan, size_t agent, Crowd *crowd)
{
    g_autoptr(GArray) shafts = shafts_of(canvas, plan, agent);
    for (guint i = 0; i < shafts->len; i++) {
        Shaft shaft = wrapped(canvas, g_array_index(shafts, Shaft, i));
        Box body = box_around(g_array_index(shafts, Shaft, i).tail, 6, 6);
        if (boxes_meet(box_around(shaft.tip, 30, 30), canvas->view)) {
            g_array_append_val(crowd->shafts, shaft);
            g_array_append_val(crowd->boxes, body);
        }
    }
}

static void gather_bodies(const Canvas *canvas, Crowd *crowd)
{
    enum { MOST = 400 }; /* past this there is no clear space to look for */
    const State *state = canvas->frame->state;
    for (size_t i = 0; i < state->count && state->count <= MOST; i++) {
        Spot spot = agent_spot(canvas, &state->agents[i]);
        double half = world_profile(canvas->world, &state->agents[i])->size * spot.scale / 2;
        Box body = box_around(spot_point(spot), half, half);
        g_array_append_val(crowd->bodies, body);
    }
}

void draw_labels(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    if (!frame->options.labels || frame->plan == NULL) {
        return;
    }
    g_autoptr(GArray) shafts = g_array_new(FALSE, FALSE, sizeof(Shaft));
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(Box));
    Crowd crowd = {canvas->written_on, shafts, bodies};
    gather_bodies(canvas, &crowd);
    for (size_t i = 0; i < canvas->focus_count; i++) {
        gather(canvas, frame->plan, canvas->focus[i], &crowd);
    }
    guint own = shafts->len;
    for (size_t i = 0; i < canvas->focus_count && frame->ghost.plan != NULL; i++) {
        gather(canvas, frame->ghost.plan, canvas->focus[i], &crowd);
    }

    Box bounds = {2, 2, canvas->lens.width - 2, canvas->lens.height - 2};
    for (guint i = 0; i < shafts->len; i++) {
        const Shaft *shaft = &g_array_index(shafts, Shaft, i);
        char weight[16]; /* such as 4.2, 0.013 or 2.5e+09 */
        g_ascii_formatd(weight, sizeof weight,
                        shaft->weight >= 10 && shaft->weight < 1e5 ? "%.0f" : "%.2g",
                        shaft->weight);
        g_autofree char *text =
            g_strdup_printf("%s %s", i < own ? shaft->arrow->label : "expected", weight);
        g_auto(Lettering) lettering =
            lettering_make(canvas->pen, text, 11.5 * canvas->ink_scale,
                           shaft->arrow->role == ROLE_SUM, bounds.right - bounds.left);
        Rgb color = i < own ? canvas->theme.roles[shaft->arrow->role] : canvas->theme.muted;
        LabelPlace *place = NULL;
        if (i < own) {
            size_t count = 0;
            const Arrow *first = plan_arrows(frame->plan, shaft->arrow->agent, &count);
            place = label_place_of(frame->options.places, frame->state->agents[first->agent].id,
                                   shaft->arrow, (size_t)(shaft->arrow - first));
        }
        place_label(canvas->pen, &crowd, &lettering, shaft->tail, shaft->tip, bounds, place,
                    rgb_mix(color, canvas->theme.ink, 0.15), label_paper(canvas));
    }
}
