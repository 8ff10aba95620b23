#include "world/landmarks.h"

#include "base/number.h"

struct Landmarks {
    Space space;
    GArray *by_x;  /* Landmark */
    double widest; /* the largest `half` */
};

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
    /* By x, which is the first field. The sort is stable, and so the same on every machine. */
    g_array_sort(landmarks->by_x, number_compare);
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

bool landmarks_each(const Landmarks *landmarks, Vector place, double reach, LandmarkFunc visit,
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
            if (vector_extent(offset) <= reach + landmark->half &&
                (visit == NULL || !visit(data, landmark, offset))) {
                return true;
            }
        }
    }
    return false;
}

bool landmarks_near(const Landmarks *landmarks, Vector place, double reach)
{
    return landmarks_each(landmarks, place, reach, NULL, NULL);
}
