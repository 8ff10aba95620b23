/* A Launch as text, which `flockwork view` gives the window's program as its first argument. */
#pragma once

#include "session/session.h"

#define LAUNCH_TYPE "(ayayayayaysbbbbiiibibaay)"
#define LAUNCH_FORMAT "(^ay^ay^ay^ay^aysbbbbiiibib^aay)"

static inline char *launch_to_text(const Launch *launch)
{
    char *no_sets[] = {NULL};
    const Overrides *overrides = &launch->overrides;
    g_autoptr(GVariant) value = g_variant_ref_sink(
        g_variant_new(LAUNCH_FORMAT, launch->assignment, launch->variant, launch->student,
                      launch->brain, launch->versus, launch->theme, launch->in_process,
                      launch->present, launch->paused, launch->ghost, launch->step, launch->select,
                      launch->history_mb, overrides->has_seed, overrides->seed,
                      overrides->start_only, overrides->sets != NULL ? overrides->sets : no_sets));
    return g_variant_print(value, FALSE);
}

static inline bool launch_from_text(Launch *launch, const char *text)
{
    g_autoptr(GVariant) value =
        g_variant_parse(G_VARIANT_TYPE(LAUNCH_TYPE), text, NULL, NULL, NULL);
    if (value == NULL) {
        return false;
    }
    gboolean has_seed = FALSE;
    gboolean start_only = FALSE;
    g_variant_get(value, LAUNCH_FORMAT, &launch->assignment, &launch->variant, &launch->student,
                  &launch->brain, &launch->versus, &launch->theme, &launch->in_process,
                  &launch->present, &launch->paused, &launch->ghost, &launch->step, &launch->select,
                  &launch->history_mb, &has_seed, &launch->overrides.seed, &start_only,
                  &launch->overrides.sets);
    launch->overrides.has_seed = has_seed;
    launch->overrides.start_only = start_only;
    return true;
}

static inline void launch_clear(Launch *launch)
{
    g_free(launch->assignment);
    g_free(launch->variant);
    g_free(launch->student);
    g_free(launch->brain);
    g_free(launch->versus);
    g_free(launch->theme);
    g_strfreev(launch->overrides.sets);
}
