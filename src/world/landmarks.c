#include "world/landmarks.h"

struct Landmarks {
    Space space;
    GArray *by_x;  /* Landmark */
    double widest; /* the largest `half` */
};

static int compare_x(const void *first, const void *second)
{
    const Landmark *a = first;
    const Landmark *b = second;
    return (a->place.x > b->place.x) - (a->place.x < b->place.x);
}

Landmarks *landmarks_new(const World *world, const State *state, Mask categories)
{
    Landmarks *landmarks = g_new0(Landmarks, 1);
    landmarks->space = world->settings.space;
    landmarks->by_x = g_array_new(FALSE, FALSE, sizeof(Landmark));
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        const Profile *profile = world_profile(world, agent);
        if (!agent->dead && (categories & BIT(profile->category)) != 0) {
            double half = profile->category == OBSTACLE ? profile->size / 2 : 0;
            Landmark landmark = {agent_position(agent), half, profile->category};
            g_array_append_val(landmarks->by_x, landmark);
            landmarks->widest = fmax(landmarks->widest, half);
        }
    }
    g_array_sort(landmarks->by_x, compare_x); /* stable, so the same on every machine */
    return landmarks;
}

void landmarks_free(Landmarks *landmarks)
{
    if (landmarks != NULL) {
        g_array_unref(landmarks->by_x);
        g_free(landmarks);
    }
}

static guint first_from(const GArray *by_x, double x)
{
    guint low = 0;
    guint high = by_x->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(by_x, Landmark, middle).place.x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void landmarks_each(const Landmarks *landmarks, Vector place, double reach, LandmarkFunc visit,
                    void *data)
{
    const Space *space = &landmarks->space;
    const GArray *by_x = landmarks->by_x;
    double strip = reach + landmarks->widest;
    /* Where the world wraps, the strip also shows one width to each side. */
    int laps = space_wraps(space) ? 1 : 0;
    guint next = 0;
    for (int lap = -laps; lap <= laps; lap++) {
        double centre = place.x + lap * space->width;
        guint first = first_from(by_x, centre - strip);
        for (next = MAX(next, first); next < by_x->len; next++) {
            const Landmark *landmark = &g_array_index(by_x, Landmark, next);
            if (landmark->place.x > centre + strip) {
                break;
            }
            Vector offset = space_offset(space, place, landmark->place);
            if (vector_extent(offset) <= reach + landmark->half && !visit(data, landmark, offset)) {
                return;
            }
        }
    }
}

static bool note_found(void *found, G_GNUC_UNUSED const Landmark *landmark,
                       G_GNUC_UNUSED Vector offset)
{
    *(bool *)found = true;
    return false;
}

bool landmarks_near(const Landmarks *landmarks, Vector place, double reach)
{
    bool found = false;
    landmarks_each(landmarks, place, reach, note_found, &found);
    return found;
}
