#include "grader/key/chart.h"

#include "base/angle.h"

double chart_ring_distance(double reach, size_t ring)
{
    return reach * ((double)ring + 0.5) / CHART_RINGS;
}

double chart_spoke_angle(size_t spoke)
{
    return FULL_TURN * ((double)spoke + 0.5) / CHART_SPOKES - M_PI;
}

double chart_point_distance(double reach, size_t point)
{
    return reach * ((double)point + 0.9) / CHART_POINTS;
}

double chart_cell_angle(guint8 cell)
{
    return (cell - 1) * FULL_TURN / 254 - M_PI;
}

GPtrArray *chart_probes(const Probe *probe, double reach)
{
    GPtrArray *probes = probe_list_new();
    for (size_t ring = 0; ring < CHART_RINGS; ring++) {
        for (size_t spoke = 0; spoke < CHART_SPOKES; spoke++) {
            Probe *cell = probe_with(probe, INPUT_DISTANCE, chart_ring_distance(reach, ring));
            input_set(cell, INPUT_ANGLE, chart_spoke_angle(spoke));
            g_ptr_array_add(probes, cell);
        }
    }
    for (size_t point = 0; point < CHART_POINTS; point++) {
        g_ptr_array_add(probes,
                        probe_with(probe, INPUT_DISTANCE, chart_point_distance(reach, point)));
    }
    return probes;
}

ForceChart chart_read(const WeightedForce *answers, double reach)
{
    ForceChart chart = {.reach = (float)reach};
    for (size_t ring = 0; ring < CHART_RINGS; ring++) {
        for (size_t spoke = 0; spoke < CHART_SPOKES; spoke++, answers++) {
            if (force_is_finite(*answers) && !force_is_zero(*answers)) {
                chart.cells[ring][spoke] =
                    (guint8)(1 + lround((force_angle(*answers) + M_PI) * 254 / FULL_TURN));
            }
        }
    }
    for (size_t point = 0; point < CHART_POINTS; point++, answers++) {
        chart.weights[point] = force_weight(*answers) < 1e30 ? (float)force_weight(*answers) : 0;
    }
    return chart;
}
