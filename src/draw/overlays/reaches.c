/* Where an agent's forces look, who is there, and the rings round chosen agents. */
#include "draw/bodies/body.h"
#include "draw/overlays/arrow.h"
#include "sim/kinds/kinds.h"
#include "world/scent.h"

typedef struct {
    uint32_t index;
    Category category;
    double distance, angle; /* the angle is from its heading, and never negative */
} ReachSighting;

/* ReachSighting: all whom an agent sees. The course's kinds see a world with depth from above. */
static GArray *sightings_of(const World *world, const State *state, size_t seer)
{
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(ReachSighting));
    const Agent *self = &state->agents[seer];
    const Profile *profile = world_profile(world, self);
    if (world->settings.space.depth == 0 || kind_row(profile->kind)->original) {
        g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_autoptr(GArray) percepts = sense_one(world, state, seer, seen);
        for (guint i = 0; i < percepts->len; i++) {
            const Percept *percept = &g_array_index(percepts, Percept, i);
            ReachSighting sighting = {g_array_index(seen, uint32_t, i), percept->category,
                                      percept->distance, fabs(percept->angle)};
            g_array_append_val(sightings, sighting);
        }
        return sightings;
    }
    Vector ahead = agent_direction(self);
    for (uint32_t i = 0; i < state->count; i++) {
        const Agent *other = &state->agents[i];
        Vector offset =
            space_offset(&world->settings.space, agent_position(self), agent_position(other));
        double distance = vector_length(offset);
        double angle = distance > 0 ? acos(within(vector_dot(offset, ahead) / distance, -1, 1)) : 0;
        if (i != seer && !other->dead && distance <= profile->sight &&
            angle <= profile->view_angle) {
            ReachSighting sighting = {i, world_profile(world, other)->category, distance, angle};
            g_array_append_val(sightings, sighting);
        }
    }
    return sightings;
}

static void find_in_reach(const GArray *sightings, const Reach *reach, GArray *found)
{
    const ReachSighting *closest = NULL;
    for (guint i = 0; i < sightings->len; i++) {
        const ReachSighting *each = &g_array_index(sightings, ReachSighting, i);
        if ((reach->categories & BIT(each->category)) == 0 || each->distance >= reach->outer ||
            (reach->inner > 0 && each->distance <= reach->inner) ||
            (reach->half_angle < M_PI && each->angle >= reach->half_angle)) {
            continue;
        }
        if (!reach->closest_only) {
            g_array_append_val(found, each->index);
        } else if (closest == NULL || each->distance < closest->distance) {
            closest = each;
        }
    }
    if (closest != NULL) {
        g_array_append_val(found, closest->index);
    }
}

GArray *agents_in_reach(const World *world, const State *state, size_t agent, Role role)
{
    GArray *found = NULL;
    g_autoptr(GArray) sightings = sightings_of(world, state, agent);
    Reach reaches[MAX_REACHES];
    size_t count = agent_reaches(world, &state->agents[agent], reaches);
    for (size_t i = 0; i < count; i++) {
        if (reaches[i].role == role) {
            found = found != NULL ? found : g_array_new(FALSE, FALSE, sizeof(uint32_t));
            find_in_reach(sightings, &reaches[i], found);
        }
    }
    return found;
}

/* A whole circle stands for a sphere, where there is depth. Part of one lies level. */
static void path_sector(const Canvas *canvas, const Agent *agent, Spot spot, Point at,
                        double radius, double half_angle)
{
    if (half_angle >= M_PI) {
        path_circle(canvas->pen, at, radius);
        return;
    }
    enum { PIECES = 48 };
    Point outline[PIECES + 2] = {at};
    for (int i = 0; i <= PIECES; i++) {
        double angle = agent->heading + half_angle * (2.0 * i / PIECES - 1);
        Vector way = canvas_turn(canvas, spot, (Vector){cos(angle), sin(angle), 0});
        outline[i + 1] = point_along(at, (Point){way.x, way.y}, radius);
    }
    path_polygon(canvas->pen, outline, G_N_ELEMENTS(outline));
}

typedef struct {
    double radius; /* in the picture */
    double half_angle;
    Role role; /* for its dashes */
    Rgb color;
    double wash; /* the alpha inside it */
} Zone;

static void draw_zone(const Canvas *canvas, const Agent *agent, Zone zone)
{
    Pen *pen = canvas->pen;
    Spot spot = agent_spot(canvas, agent);
    Box board = canvas->board;
    double radius = fmin(zone.radius, 2e4);
    Point copies[MAX_COPIES];
    size_t count = canvas_copies(canvas, spot_point(spot), radius, copies);
    for (size_t i = 0; i < count; i++) {
        pen_save(pen);
        if (canvas->wraps) {
            /* Nothing is ever further off than half the world. */
            Box half = box_around(copies[i], (board.right - board.left) / 2,
                                  (board.bottom - board.top) / 2);
            path_box(pen, box_rounded(half, 1), 0);
            pen_clip(pen);
        }
        path_sector(canvas, agent, spot, copies[i], radius, zone.half_angle);
        Stroke edge = {.color = zone.color,
                       .alpha = 0.55,
                       .width = 1.2 * canvas->ink_scale,
                       .cap = CAP_SQUARE};
        role_dash(&edge, zone.role, 2 * canvas->ink_scale);
        pen_draw(pen, zone.wash > 0 ? &(Fill){.color = zone.color, .alpha = zone.wash} : NULL,
                 &edge);
        pen_restore(pen);
    }
}

static size_t shown_reaches(const Canvas *canvas, const Agent *agent, Reach reaches[MAX_REACHES])
{
    size_t all = agent->dead ? 0 : agent_reaches(canvas->world, agent, reaches);
    size_t count = 0;
    for (size_t i = 0; i < all; i++) {
        if ((canvas->frame->options.hidden_roles & BIT(reaches[i].role)) == 0) {
            reaches[count++] = reaches[i];
        }
    }
    return count;
}

static void draw_zones(const Canvas *canvas, const Agent *agent)
{
    Reach reaches[MAX_REACHES];
    size_t count = shown_reaches(canvas, agent, reaches);
    double scale = agent_spot(canvas, agent).scale;
    for (size_t i = 0; i < count; i++) {
        const Reach *reach = &reaches[i];
        Zone zone = {reach->outer * scale, reach->half_angle, reach->role,
                     canvas->theme.roles[reach->role],
                     reach->inner > 0 || reach->half_angle > M_PI / 2 ? 0 : 0.08};
        zone.wash = reach->role == ROLE_SEPARATION ? 0.08 : zone.wash;
        /* Forces that share a radius share one ring. */
        bool outside_drawn = !isfinite(reach->outer) || reach->outer <= 0;
        bool inside_drawn = reach->inner <= 0;
        for (size_t k = 0; k < count; k++) {
            outside_drawn = outside_drawn || (k < i && reaches[k].outer == reach->outer &&
                                              reaches[k].half_angle == reach->half_angle);
            inside_drawn = inside_drawn || reaches[k].outer == reach->inner ||
                           (k < i && reaches[k].inner == reach->inner);
        }
        if (!outside_drawn) {
            draw_zone(canvas, agent, zone);
        }
        if (!inside_drawn) {
            zone.radius = reach->inner * scale;
            draw_zone(canvas, agent, zone);
        }
    }
}

static void draw_vision(const Canvas *canvas, const Agent *agent)
{
    const Profile *profile = world_profile(canvas->world, agent);
    if (profile->view_angle < M_PI || isfinite(profile->sight)) {
        double diagonal = vector_length(space_size(&canvas->lens.space));
        double range = fmin(profile->sight, canvas->lens.perspective ? diagonal / 4 : diagonal);
        draw_zone(canvas, agent,
                  (Zone){range * agent_spot(canvas, agent).scale, profile->view_angle, ROLE_SUM,
                         canvas->theme.accent, 0.06});
    }
}

/* A dot where each antenna smells. */
static void draw_antennae(const Canvas *canvas, const Agent *agent)
{
    const AgentOptions *options = &world_profile(canvas->world, agent)->options;
    Spot spot = agent_spot(canvas, agent);
    for (int side = -1; side <= 1 && options->antenna > 0; side++) {
        double angle = agent->heading + side * options->antenna_angle;
        Point tip = point_along(spot_point(spot), (Point){cos(angle), sin(angle)},
                                fmin(options->antenna * spot.scale, 2e4));
        path_line(canvas->pen, spot_point(spot), tip);
        pen_stroke(canvas->pen, canvas->theme.muted, 0.6, canvas->ink_scale);
        path_circle(canvas->pen, tip, 2.2 * canvas->ink_scale);
        pen_fill(canvas->pen, canvas->theme.ink, 0.8);
    }
}

void draw_reaches(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    if (frame->options.reaches && canvas->focus_count > 0) {
        const Agent *agent = &frame->state->agents[canvas->focus[0]];
        Category category = world_profile(canvas->world, agent)->category;
        if (agent->id == frame->options.selected && (category == BOID || category == PREDATOR)) {
            draw_vision(canvas, agent);
        }
        draw_zones(canvas, agent);
        if (scent_count(&canvas->world->settings) > 0) {
            draw_antennae(canvas, agent);
        }
    }
}

/* In the colour and dashes of a role; ROLE_COUNT is the selection. */
static void draw_ring(const Canvas *canvas, const Agent *agent, double gap, Role role, double width)
{
    const Profile *profile = world_profile(canvas->world, agent);
    Spot spot = agent_spot(canvas, agent);
    bool square = profile->category == OBSTACLE && !canvas->lens.perspective;
    double radius = fmin((square ? profile->size / 2 : profile_radius(profile)) * spot.scale, 2e4) +
                    gap * canvas->ink_scale;
    Point copies[MAX_COPIES];
    size_t count = canvas_copies(canvas, spot_point(spot), radius + width, copies);
    for (size_t i = 0; i < count; i++) {
        path_box(canvas->pen, box_around(copies[i], radius, radius),
                 square ? gap * canvas->ink_scale : radius);
    }
    Stroke stroke = {
        .color = canvas->theme.accent, .alpha = 0.9, .width = width * canvas->ink_scale};
    if (role != ROLE_COUNT) {
        stroke.color = canvas->theme.roles[role];
        role_dash(&stroke, role, stroke.width);
    }
    pen_draw(canvas->pen, NULL, &stroke);
}

/* The heads of the forces' arrows, small, in a row above it. */
static void draw_pip(const Canvas *canvas, const Agent *agent, Role role, int place)
{
    Spot spot = agent_spot(canvas, agent);
    double above =
        fmin(0.6 * profile_radius(world_profile(canvas->world, agent)) * spot.scale, 2e4);
    Point at = {spot.x + (7 * place - 4) * canvas->ink_scale,
                spot.y - above - 4 * canvas->ink_scale};
    if (boxes_meet(box_around(at, 9, 9), canvas->view)) {
        path_circle(canvas->pen, at, 4.2 * canvas->ink_scale);
        pen_fill(canvas->pen, label_paper(canvas), 0.8);
        draw_arrow_head(canvas->pen, role, canvas->theme.roles[role], at, 0.62 * canvas->ink_scale);
    }
}

/* Marks each agent that a force acts on: with a ring in its colour and dashes, or, where rings
 * would be a tangle, with a pip. */
static void draw_neighbours(const Canvas *canvas, const Agent *selected)
{
    enum { MOST_RINGS = 6, MOST_PIPS = 300 };
    const State *state = canvas->frame->state;
    Reach reaches[MAX_REACHES];
    size_t count = shown_reaches(canvas, selected, reaches);
    g_autoptr(GArray) sightings =
        sightings_of(canvas->world, state, (size_t)(selected - state->agents));
    g_autofree unsigned char *rings = g_new0(unsigned char, state->count);
    g_autofree unsigned char *pips = g_new0(unsigned char, state->count);
    for (size_t i = 0; i < count; i++) {
        Role role = reaches[i].role;
        g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        find_in_reach(sightings, &reaches[i], found);
        for (guint k = 0; k < MIN(found->len, MOST_PIPS); k++) {
            uint32_t index = g_array_index(found, uint32_t, k);
            if (found->len > MOST_RINGS) {
                draw_pip(canvas, &state->agents[index], role, pips[index]++);
                continue;
            }
            draw_ring(canvas, &state->agents[index], 3.5 + 3.2 * rings[index]++, role, 1.5);
        }
    }
}

void draw_rings(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    for (size_t i = 0; i < frame->marked_count; i++) {
        const Agent *agent = state_find(frame->state, frame->marked[i]);
        if (agent != NULL) {
            /* It must stand out from the rings on a selected agent's neighbours. */
            bool is_bold = frame->options.selected != NO_AGENT;
            draw_ring(canvas, agent, is_bold ? 10 : 4, ROLE_COUNT, is_bold ? 5 : 1.6);
        }
    }
    const Agent *selected = canvas->selected;
    if (selected != NULL) {
        if (frame->options.reaches && !selected->dead) {
            draw_neighbours(canvas, selected);
        }
        draw_ring(canvas, selected, 4, ROLE_COUNT, 2.2);
    }
}
