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

/* Four boids on a circle about (x, y), heading `off` degrees from the way round it. */
static double rotation_of(double x, double y, int off, const char *space)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    g_string_printf(xml, "<world %s>", space);
    for (int angle = 10; angle < 360; angle += 90) {
        g_string_append_printf(xml, "<runner x='%.9f' y='%.9f' heading='%d'/>",
                               x + 60 * cos(radians(angle)), y + 60 * sin(radians(angle)),
                               angle + 90 + off);
    }
    return measure(g_string_append(xml, "</world>")->str).values[METRIC_ROTATION];
}

static void test_rotation(void)
{
    g_assert_cmpfloat_with_epsilon(rotation_of(100, 300, 0, "boundary='bounce'"), 1, 1e-9);
    g_assert_cmpfloat_with_epsilon(rotation_of(100, 300, 180, "depth='50'"), 1, 1e-9);
    g_assert_cmpfloat_with_epsilon(rotation_of(250, 250, 90, ""), 0, 1e-9);
    /* This mill lies across all four corners of the torus. */
    g_assert_cmpfloat_with_epsilon(rotation_of(495, 15, 60, ""), 0.5, 1e-9);
    g_assert_cmpfloat(
        measure("<world><runner x='33' heading='70'/></world>").values[METRIC_ROTATION], ==, 0);
}

static void test_names(void)
{
    g_autoptr(World) world = support_world("<world><star/></world>");
    g_assert_cmpint(metric_find(world, "rotation"), ==, METRIC_ROTATION);
    g_assert_cmpint(metric_find(world, "trait_lonely_pull"), ==, METRIC_TRAIT + 1);
    g_assert_cmpint(metric_find(world, "food_home"), ==, METRIC_COUNT);
    g_assert_true(g_strv_contains(metric_all_names(), "food_home"));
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
    g_test_add_func("/metrics/rotation", test_rotation);
    g_test_add_func("/metrics/names", test_names);
    return g_test_run();
}
