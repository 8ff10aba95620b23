/* The engine against runs of the course's own. */
#include "base/angle.h"
#include "base/paths.h"
#include "support/reference.h"
#include "support/support.h"

static World *open_recorded(const char *relative, bool start_only)
{
    g_autofree char *folder = paths_data("../shared/recordings");
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_test_skip("the recordings are not here");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    World *world = world_read(path, &(Overrides){.start_only = start_only}, &error);
    g_assert_no_error(error);
    return world;
}

static void assert_same_run(const World *world, const World *recording)
{
    g_autoptr(Sim) sim = sim_new(world, support_reference_course());
    g_autoptr(State) state = state_copy(world_start(world));
    double worst = 0;
    g_assert_cmpuint(recording->frames->len, >, 40);
    for (guint frame = 0; frame < recording->frames->len; frame++) {
        const State *expected = g_ptr_array_index(recording->frames, frame);
        g_assert_cmpuint(state->count, ==, expected->count);
        for (size_t i = 0; i < state->count; i++) {
            const Agent *a = &state->agents[i];
            const Agent *b = &expected->agents[i];
            double off = vector_length(
                space_offset(&world->settings.space, agent_position(a), agent_position(b)));
            if (a->id != b->id || a->dead != b->dead || !(off < 1e-6) ||
                !(fabs(a->speed - b->speed) < 1e-6) ||
                !(fabs(angle_signed(a->heading - b->heading)) < 1e-6)) {
                g_error("step %u, agent %d is at (%.9g, %.9g) heading %.9g, and should be at "
                        "(%.9g, %.9g) heading %.9g",
                        frame, a->id, a->x, a->y, a->heading, b->x, b->y, b->heading);
            }
            worst = MAX(worst, off);
        }
        g_assert_true(sim_step(sim, state, NULL));
    }
    g_test_message("at most %.1e px off", worst);
}

static void test_course(gconstpointer name)
{
    g_autofree char *log = g_strdup_printf("course/%so.xml", (const char *)name);
    g_autoptr(World) recording = open_recorded(log, false);
    if (recording != NULL) {
        g_autoptr(World) start = open_recorded(log, true);
        assert_same_run(start, recording);
        g_autoptr(World) shipped = world_open(name, NULL, NULL);
        g_assert_nonnull(shipped);
        assert_same_run(shipped, recording);
    }
}

static void test_mixed(gconstpointer name)
{
    g_autofree char *log = g_strdup_printf("mixed/%so.xml", (const char *)name);
    g_autofree char *file = g_strdup_printf("mixed/%s.xml", (const char *)name);
    g_autoptr(World) recording = open_recorded(log, false);
    if (recording != NULL) {
        g_autoptr(World) start = open_recorded(file, false);
        assert_same_run(start, recording);
    }
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"fo1",    "fs1",    "fa1",    "fc1",    "ff1",    "fl1",
                                        "mixed1", "mixed2", "mixed3", "mixed4", "mixed5", "mixed6"};
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("/recordings/", names[i], NULL);
        g_test_add_data_func(path, names[i], names[i][0] == 'm' ? test_mixed : test_course);
    }
    return g_test_run();
}
