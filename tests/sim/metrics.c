#include "sim/metrics.h"
#include "support/support.h"

static Metrics measure(const char *xml)
{
    g_autoptr(World) world = support_world(xml);
    return metrics_measure(world, world_start(world));
}

static void test_figures(void)
{
    Metrics metrics =
        measure("<world><flocker x='10'/><flocker x='480' heading='90'/><runner x='110'/>"
                "<runner x='190' heading='180'/><rock x='12'/><model-predator/></world>");
    g_assert_cmpfloat(metrics.values[METRIC_POPULATION], ==, 4);
    g_assert_cmpfloat(metrics.values[METRIC_GROUPS], ==,
                      2); /* exactly twice `separation` is no link */
    g_assert_cmpfloat(metrics.values[METRIC_NEAREST], ==, (30 + 30 + 80 + 80) / 4.0);
    g_assert_cmpfloat_with_epsilon(metrics.values[METRIC_POLARISATION], sqrt(2) / 4, 1e-12);
}

static void test_nobody(void)
{
    Metrics metrics = measure("<world><rock/></world>");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        g_assert_cmpfloat(metrics.values[metric], ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/metrics/figures", test_figures);
    g_test_add_func("/metrics/nobody", test_nobody);
    return g_test_run();
}
