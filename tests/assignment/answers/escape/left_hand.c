/* Keeps walls on its left, with a wider berth. It has a mode, and a record of the nearest that it
 * has ever been to the nest, and leaves a wall only to beat that record. */
#include "flocker.h"

enum { RECORD = 6, ON_WALL = 3 };

Decision deliberate(Flocker *me, const Percept *seen, size_t n)
{
    double near = 1e9, side = 0;
    int in_corridor = 0;
    for (size_t i = 0; i < n; i++) {
        if (seen[i].category != OBSTACLE) {
            continue;
        }
        double off = seen[i].angle - me->nest_angle;
        in_corridor +=
            cos(off) > 0 && seen[i].distance < 48 && fabs(seen[i].distance * sin(off)) < 26;
        if (seen[i].distance < near) {
            near = seen[i].distance;
            side = seen[i].angle;
        }
    }
    double *m = me->memory;
    bool is_record = m[RECORD] == 0 || me->nest_distance < m[RECORD];
    if (is_record) {
        m[RECORD] = me->nest_distance;
    }
    if (in_corridor > 0) {
        m[ON_WALL] = 1;
    } else if (is_record || near > 1e8) {
        m[ON_WALL] = 0;
    }
    double lean = fmax(-1, fmin(1, (near - 38) * 0.06));
    return (Decision){.turn = m[ON_WALL] != 0 ? side + M_PI / 2 - lean : me->nest_angle,
                      .speed = me->max_speed};
}
