#include "session/sample.h"

void sample_free(Sample *sample)
{
    g_clear_pointer(&sample->world, world_free);
    g_ptr_array_unref(sample->states);
    tracks_free(sample->tracks);
    g_free(sample);
}

Sample *sample_record(World *world, Mind *mind, int steps, GError **error)
{
    g_autoptr(Sample) sample = g_new0(Sample, 1);
    sample->world = world;
    sample->states = g_ptr_array_new_with_free_func((GDestroyNotify)state_free);
    sample->tracks = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    while (true) {
        g_ptr_array_add(sample->states, state_copy(state));
        tracks_record(sample->tracks, world, state);
        if (state->step >= steps || !sim_has_next(world, state)) {
            return g_steal_pointer(&sample);
        }
        if (!sim_step(sim, state, error)) {
            return NULL;
        }
    }
}
