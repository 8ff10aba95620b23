#include "sim/collide.h"

#include "sim/buffer.h"
#include "sim/grid.h"

enum {
    AXES = 3,
    CATEGORY_COUNT = LIGHT + 1, /* a nest is never solid */
    FEW = 8,                    /* quicker to check than to index */
    MOST_LAPS = 256,            /* a path is checked this many times round the torus */
};

/* Without it, rounding lets a path through the very corner of a square. */
#define CORNER_SLACK 1e-9

/* The solids of one category. */
typedef struct {
    Grid *grid;
    Buffer members;
    size_t indexed; /* the first members are in the grid... */
    size_t count;   /* ...and the rest, too few or too large for it, are always checked */
    double largest; /* in the grid */
    double drift;   /* the furthest that any has moved from where the grid has it */
} Layer;

struct Solids {
    const World *world;
    const State *state;
    Layer layers[CATEGORY_COUNT];
};

Solids *solids_new(void)
{
    Solids *solids = g_new0(Solids, 1);
    for (size_t i = 0; i < CATEGORY_COUNT; i++) {
        solids->layers[i].grid = grid_new();
    }
    return solids;
}

void solids_free(Solids *solids)
{
    for (size_t i = 0; i < CATEGORY_COUNT; i++) {
        grid_free(solids->layers[i].grid);
        g_free(solids->layers[i].members.data);
    }
    g_free(solids);
}

static void fill_layer(Layer *layer, const World *world, const State *state, Category category)
{
    uint32_t *members = buffer_for(&layer->members, uint32_t, state->count);
    double total_size = 0;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        if (profile->category == category && !state->agents[i].dead) {
            members[layer->count++] = (uint32_t)i;
            total_size += profile->size;
        }
    }
    if (layer->count <= FEW) {
        return;
    }
    for (size_t i = 0; i < layer->count; i++) {
        uint32_t member = members[i];
        double size = world_profile(world, &state->agents[member])->size;
        if (size <= 4 * total_size / (double)layer->count) {
            layer->largest = MAX(layer->largest, size);
            members[i] = members[layer->indexed];
            members[layer->indexed++] = member;
        }
    }
    grid_build_from(layer->grid, world, state, members, layer->indexed, 2 * layer->largest);
}

void solids_begin(Solids *solids, const World *world, const State *state, Mask categories)
{
    solids->world = world;
    solids->state = state;
    for (unsigned category = 0; category < CATEGORY_COUNT; category++) {
        Layer *layer = &solids->layers[category];
        *layer = (Layer){.grid = layer->grid, .members = layer->members};
        if ((categories & BIT(category)) != 0) {
            fill_layer(layer, world, state, category);
        }
    }
}

void solids_moved(Solids *solids, Category category, double distance)
{
    solids->layers[category].drift = MAX(solids->layers[category].drift, distance);
}

/* A path and a square. An axis that does not wrap has a `loop` of 0. */
typedef struct {
    double from[AXES], path[AXES], centre[AXES], loop[AXES];
    double half;
} Approach;

static bool is_on_face(const Approach *approach, size_t face_axis, double fraction)
{
    for (size_t axis = 0; axis < AXES; axis++) {
        double loop = approach->loop[axis];
        double offset =
            approach->from[axis] + fraction * approach->path[axis] - approach->centre[axis];
        offset = loop > 0 ? loop_offset(wrap_into(offset, loop), loop) : offset;
        if (axis != face_axis && fabs(offset) > approach->half + CORNER_SLACK) {
            return false;
        }
    }
    return true;
}

/* The fraction of the path at which it first meets one face, or infinity. */
static double meet_face(const Approach *approach, size_t axis, double side)
{
    double length = fabs(approach->path[axis]);
    double loop = approach->loop[axis];
    double gap = (approach->centre[axis] + side * approach->half - approach->from[axis]) *
                 copysign(1, approach->path[axis]);
    gap = loop > 0 ? wrap_into(gap, loop) : gap;
    for (int lap = 0; lap < (loop > 0 ? MOST_LAPS : 1) && gap >= 0 && gap <= length; lap++) {
        if (is_on_face(approach, axis, gap / length)) {
            return gap / length;
        }
        gap += loop;
    }
    return INFINITY;
}

static void try_solid(const Solids *solids, size_t mover, size_t other, Vector path, Hit *hit)
{
    const Space *space = &solids->world->settings.space;
    const Agent *from = &solids->state->agents[mover];
    const Agent *solid = &solids->state->agents[other];
    const Profile *profile = world_profile(solids->world, solid);
    double half = profile->size / 2;
    Vector offset = space_offset(space, agent_position(from), agent_position(solid));
    if (other == mover || fabs(offset.x) > half + fabs(path.x) + 1 ||
        fabs(offset.y) > half + fabs(path.y) + 1 || (solid->dead && profile->category == BOID)) {
        return;
    }
    double wraps = space_wraps(space);
    Approach approach = {
        .from = {from->x, from->y, from->z},
        .path = {path.x, path.y, path.z},
        .centre = {solid->x, solid->y, solid->z},
        .loop = {wraps * space->width, wraps * space->height, wraps * space->depth},
        .half = half,
    };
    for (size_t axis = 0; axis < AXES; axis++) {
        if (approach.path[axis] != 0) {
            double near = meet_face(&approach, axis, -1);
            double far = meet_face(&approach, axis, 1);
            double fraction = MIN(near, far);
            if (fraction < hit->fraction || (fraction == hit->fraction && other < hit->other)) {
                *hit = (Hit){other, fraction};
            }
        }
    }
}

bool solids_first_hit(Solids *solids, size_t mover, Mask categories, Vector path, Hit *hit)
{
    *hit = (Hit){SIZE_MAX, INFINITY};
    for (unsigned category = 0; category < CATEGORY_COUNT; category++) {
        const Layer *layer = &solids->layers[category];
        if ((categories & BIT(category)) == 0) {
            continue;
        }
        for (size_t i = layer->indexed; i < layer->count; i++) {
            try_solid(solids, mover, ((const uint32_t *)layer->members.data)[i], path, hit);
        }
        if (layer->indexed > 0) {
            /* 0.87 of a side reaches the corner of a cube. */
            double radius = vector_length(path) + 0.87 * layer->largest + layer->drift + 1e-6;
            Vector from = agent_position(&solids->state->agents[mover]);
            size_t count = 0;
            const Neighbor *near = grid_near_unsorted(layer->grid, from, radius, mover, &count);
            for (size_t i = 0; i < count; i++) {
                try_solid(solids, mover, near[i].index, path, hit);
            }
        }
    }
    return hit->fraction <= 1;
}
