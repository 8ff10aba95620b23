#include "draw/camera.h"

#include "draw/geometry.h"

/* The usual view of a world with depth. The sea is seen from within, and a box from outside. */
typedef struct {
    double yaw, elevation;
    double distance; /* in diagonals: above 1, nothing in the world can get behind the eye */
} Stance;

static const Stance diver = {0, 0.11, 1.05};
static const Stance onlooker = {0.14, 0.17, 1.3};

static Vector middle_of(const Space *space)
{
    return (Vector){space->width / 2, space->height / 2, space->depth / 2};
}

static void aim(Lens *lens, double yaw, double elevation)
{
    double level = cos(elevation);
    double steep = sin(elevation);
    lens->right = (Vector){cos(yaw), -sin(yaw), 0};
    lens->forward = (Vector){-sin(yaw) * level, -cos(yaw) * level, steep};
    lens->down = (Vector){sin(yaw) * steep, cos(yaw) * steep, level};
}

/* The scale at which all eight corners are in the picture. */
static double fit_corners(Lens lens)
{
    lens.scale = 1;
    double wide = 0;
    double high = 0;
    for (int i = 0; i < 8; i++) {
        Vector corner = {(i & 1) * lens.space.width, (i >> 1 & 1) * lens.space.height,
                         (i >> 2) * lens.space.depth};
        Spot spot = lens_project(&lens, corner);
        wide = fmax(wide, fabs(2 * spot.x - lens.width));
        high = fmax(high, fabs(2 * spot.y - lens.height));
    }
    return fmin(lens.width / wide, lens.height / high);
}

static void set_perspective(Lens *lens, const Camera *camera, Backdrop backdrop)
{
    const Stance *stance = backdrop == BACKDROP_SEA ? &diver : &onlooker;
    lens->perspective = true;
    lens->distance = stance->distance * vector_length(space_size(&lens->space));
    aim(lens, stance->yaw, stance->elevation);
    double usual = fit_corners(*lens);
    aim(lens, stance->yaw + camera->yaw, within(stance->elevation + camera->tilt, 0, M_PI / 2));
    /* The sea has no walls to show, so its nearest corners can be left out. */
    lens->scale = backdrop == BACKDROP_SEA ? 1.3 * usual : 0.95 * fmin(usual, fit_corners(*lens));
}

static void set_flat(Lens *lens, Backdrop backdrop)
{
    const Space *space = &lens->space;
    double part = backdrop == BACKDROP_MICROSCOPE ? 0.12 : backdrop == BACKDROP_PLAIN ? 0.03 : 0;
    double margin = part * fmin(lens->width, lens->height);
    lens->scale =
        fmin((lens->width - margin) / space->width, (lens->height - margin) / space->height);
    lens->right = (Vector){1, 0, 0};
    lens->down = (Vector){0, 1, 0};
    lens->forward = (Vector){0, 0, 1};
}

static Vector keep_inside(const Space *space, Vector v)
{
    return (Vector){within(v.x, 0, space->width), within(v.y, 0, space->height),
                    within(v.z, 0, space->depth)};
}

Lens lens_make(const Camera *camera, const World *world, const State *state, double width,
               double height)
{
    const Space *space = &world->settings.space;
    Lens lens = {.space = *space,
                 .width = fmax(width, 1),
                 .height = fmax(height, 1),
                 .target = middle_of(space)};
    if (space->depth > 0) {
        set_perspective(&lens, camera, (Backdrop)world->settings.look.backdrop);
    } else {
        set_flat(&lens, (Backdrop)world->settings.look.backdrop);
    }
    lens.scale *= within(camera->zoom, CAMERA_MIN_ZOOM, CAMERA_MAX_ZOOM);

    const Agent *followed =
        camera->follow != NO_AGENT && state != NULL ? state_find(state, camera->follow) : NULL;
    lens.target = keep_inside(space, followed != NULL ? agent_position(followed)
                                                      : vector_along(lens.target, camera->pan, 1));
    if (followed != NULL && space_wraps(space) && !lens.perspective) {
        lens.corner = vector_along(lens.target, middle_of(space), -1);
    }
    return lens;
}

Spot lens_project(const Lens *lens, Vector point)
{
    Vector offset = vector_along(point, lens->target, -1);
    if (!lens->perspective) {
        return (Spot){lens->width / 2 + offset.x * lens->scale,
                      lens->height / 2 + offset.y * lens->scale, lens->scale, 0};
    }
    double depth = lens->distance + vector_dot(offset, lens->forward);
    double scale = depth > lens->distance / 100 ? lens->scale * lens->distance / depth : 0;
    return (Spot){lens->width / 2 + vector_dot(offset, lens->right) * scale,
                  lens->height / 2 + vector_dot(offset, lens->down) * scale, scale, depth};
}

Vector lens_unwrap(const Lens *lens, Vector position)
{
    if (space_wraps(&lens->space)) {
        position.x = lens->corner.x + wrap_into(position.x - lens->corner.x, lens->space.width);
        position.y = lens->corner.y + wrap_into(position.y - lens->corner.y, lens->space.height);
    }
    return position;
}

/* `from`, moved as far as (dx, dy) in the picture. */
static Vector shifted(const Lens *lens, Vector from, double dx, double dy)
{
    return vector_along(vector_along(from, lens->right, dx / lens->scale), lens->down,
                        dy / lens->scale);
}

bool lens_locate(const Lens *lens, double x, double y, Vector *position)
{
    const Space *space = &lens->space;
    *position = shifted(lens, lens->target, x - lens->width / 2, y - lens->height / 2);
    Vector off = vector_along(vector_along(*position, lens->corner, -1), middle_of(space), -1);
    bool inside = fabs(off.x) <= space->width / 2 && fabs(off.y) <= space->height / 2 &&
                  fabs(off.z) <= space->depth / 2;
    if (space->boundary == BOUNDARY_DISH) {
        inside = inside && hypot(off.x, off.y) <= fmin(space->width, space->height) / 2;
    }
    if (inside && space_wraps(space)) {
        position->x = wrap_into(position->x, space->width);
        position->y = wrap_into(position->y, space->height);
    }
    return inside;
}

int32_t lens_pick(const Lens *lens, const World *world, const State *state, double x, double y)
{
    const double slack = 7;
    bool wraps = space_wraps(&lens->space) && !lens->perspective;
    Vector under;
    wraps = wraps && lens_locate(lens, x, y, &under);

    int32_t picked = NO_AGENT;
    double best = INFINITY;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        const Profile *profile = world_profile(world, agent);
        Spot spot = lens_project(lens, lens_unwrap(lens, agent_position(agent)));
        double dx = spot.x - x;
        double dy = spot.y - y;
        if (wraps) {
            dx = loop_offset(dx, lens->space.width * lens->scale);
            dy = loop_offset(dy, lens->space.height * lens->scale);
        }
        double distance = profile->category == OBSTACLE ? fmax(fabs(dx), fabs(dy)) : hypot(dx, dy);
        /* In proportion, and rocks last, so that a small agent can be picked off a large one. */
        double miss = distance / (profile->size * spot.scale / 2 + slack);
        double rank = miss + (profile->category == OBSTACLE ? 0.5 : 0);
        if (spot.scale > 0 && miss <= 1 && rank <= best) {
            best = rank;
            picked = agent->id;
        }
    }
    return picked;
}

static void look_at(Camera *camera, const Lens *lens, Vector target)
{
    camera->pan = vector_along(keep_inside(&lens->space, target), middle_of(&lens->space), -1);
}

void camera_zoom(Camera *camera, const Lens *lens, double factor, double x, double y)
{
    double zoom = within(camera->zoom * factor, CAMERA_MIN_ZOOM, CAMERA_MAX_ZOOM);
    double part = 1 - camera->zoom / zoom;
    camera->zoom = zoom;
    if (camera->follow == NO_AGENT) {
        look_at(camera, lens,
                shifted(lens, lens->target, (x - lens->width / 2) * part,
                        (y - lens->height / 2) * part));
    }
}

void camera_pan(Camera *camera, const Lens *lens, double dx, double dy)
{
    camera->follow = NO_AGENT;
    look_at(camera, lens, shifted(lens, lens->target, -dx, -dy));
}

void camera_orbit(Camera *camera, double dx, double dy)
{
    const double radians_a_pixel = 0.006;
    camera->yaw = angle_signed(camera->yaw - dx * radians_a_pixel);
    camera->tilt = within(camera->tilt + dy * radians_a_pixel, -onlooker.elevation,
                          M_PI / 2 - diver.elevation);
}
