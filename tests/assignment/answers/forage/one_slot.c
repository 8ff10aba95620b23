/* An answer to `forage` with no named states. One slot is -1 while it flees, and otherwise the
 * steps of rest that are left. */
#include "flocker.h"

Decision deliberate(Flocker *self, const Percept *seen, size_t count)
{
    double distances[NEST_SITE + 1] = {1e9, 1e9, 1e9, 1e9, 1e9};
    double angles[NEST_SITE + 1] = {0};
    while (count-- > 0) {
        if (seen[count].distance <= distances[seen[count].category]) {
            distances[seen[count].category] = seen[count].distance;
            angles[seen[count].category] = seen[count].angle;
        }
    }
    int left = (int)self->memory[7];
    if (distances[PREDATOR] < flocker_setting(self, left < 0 ? "safe" : "alarm")) {
        self->memory[7] = -1;
        WeightedForce flee = force_make(-flocker_setting(self, "fear"), angles[PREDATOR]);
        show_force(self, "flee", flee);
        return (Decision){.turn = atan2(flee.fy, flee.fx + 1), .speed = 1000};
    }
    left = left < 0 ? (int)flocker_setting(self, "rest") : left;
    if (left > 0) {
        self->memory[7] = left - 1;
        return (Decision){0};
    }
    WeightedForce feed =
        force_make(distances[LIGHT] < 1e9 ? flocker_setting(self, "appetite") : 0, angles[LIGHT]);
    show_force(self, "feed", feed);
    return (Decision){.turn = atan2(feed.fy, feed.fx + 1),
                      .speed = self->max_speed * flocker_setting(self, "stroll")};
}
