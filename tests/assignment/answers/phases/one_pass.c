/* One loop, with the C library's trigonometry, and its noise drawn the other way round. */
#include "flocker.h"

Decision deliberate(Flocker *me, const Percept *seen, size_t n)
{
    double edge[3] = {flocker_setting(me, "repel")};
    edge[1] = edge[0] + flocker_setting(me, "orient");
    edge[2] = edge[1] + flocker_setting(me, "attract");
    double radius = flocker_setting(me, "radius");
    bool vicsek = flocker_setting(me, "vicsek"), couzin = flocker_setting(me, "couzin");
    double x[4] = {0, 0, 0, vicsek}, y[4] = {0}, mates = 1;
    while (n-- > 0) {
        Percept p = seen[n];
        if (p.category != BOID) {
            continue;
        }
        int zone = (p.distance >= edge[0]) + (p.distance >= edge[1]) + (p.distance >= edge[2]);
        if (couzin && zone < 3) {
            double way = zone == 1 ? p.orientation : p.angle;
            x[zone] += (zone == 0 ? -1 : 1) * cos(way);
            y[zone] += (zone == 0 ? -1 : 1) * sin(way);
        }
        if (vicsek && p.distance < radius) {
            x[3] += cos(p.orientation);
            y[3] += sin(p.orientation);
            mates++;
        }
    }
    x[3] /= mates;
    y[3] /= mates;
    const char *names[] = {"repulsion", "orientation", "attraction", "consensus"};
    for (int i = 0; i < 4; i++) {
        show_force(me, names[i], (WeightedForce){x[i], y[i]});
    }
    double turn =
        x[0] != 0 || y[0] != 0 ? atan2(y[0], x[0]) : atan2(y[1] + y[2] + y[3], x[1] + x[2] + x[3]);
    double error = flocker_setting(me, "noise") / 2 * (1 - 2 * flocker_random(me));
    return (Decision){.turn = turn + (flocker_setting(me, "noisy") ? error : 0),
                      .speed = me->max_speed};
}
