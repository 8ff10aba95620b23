#include "support/support.h"

World *support_world(const char *xml)
{
    g_autoptr(GError) error = NULL;
    World *world = world_parse("test.xml", xml, NULL, &error);
    g_assert_no_error(error);
    return world;
}

State *support_run(const World *world, Mind *mind, int steps)
{
    g_autoptr(Sim) sim = sim_new(world, mind);
    State *state = state_copy(world_start(world));
    for (int i = 0; i < steps; i++) {
        g_autoptr(GError) error = NULL;
        sim_step(sim, state, &error);
        g_assert_no_error(error);
    }
    return state;
}
