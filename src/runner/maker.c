/* The RunnerMaker of a native build, and the runners that grading uses. */
#include "runner/confined.h"

static const RunOptions for_grading = {.is_graded = true, .print_limit = 2000};

typedef struct {
    RunnerMaker maker;
    Brain *opened; /* from a file; or NULL */
} ConfinedMaker;

static Runner *make(RunnerMaker *maker, const char *text, const RunnerOptions *options,
                    GError **error)
{
    Brain *opened = ((ConfinedMaker *)maker)->opened;
    const Source *base = opened != NULL ? opened->source : NULL;
    BrainOptions build = {.defines = options->defines,
                          .no_cache = options->is_throwaway,
                          .is_quick = options->is_unoptimised,
                          .maker = maker};
    bool is_opened = base != NULL && text == source_file(base, 0)->text &&
                     options->defines == NULL && options->files == NULL;
    g_autoptr(Brain) brain =
        is_opened ? brain_ref(opened)
                  : brain_compile(source_with(base, text, options->files), &build, error);
    RunOptions run = for_grading;
    run.checked = options->checks_memory;
    return brain != NULL ? brain_run(brain, &run, error) : NULL;
}

RunnerMaker *confined_maker_new(double seconds)
{
    ConfinedMaker *made = g_new(ConfinedMaker, 1);
    *made = (ConfinedMaker){.maker = {make, .seconds_left = seconds > 0 ? seconds : INFINITY}};
    return &made->maker;
}

void confined_maker_free(RunnerMaker *maker)
{
    g_clear_pointer(&((ConfinedMaker *)maker)->opened, brain_unref);
    g_clear_error(&maker->failure);
    g_free(maker);
}

Runner *confined_open(RunnerMaker *maker, const char *path, const char **note, GError **error)
{
    ConfinedMaker *own = (ConfinedMaker *)maker;
    g_clear_pointer(&own->opened, brain_unref);
    own->opened = brain_open(path, &(BrainOptions){.maker = maker}, error);
    const Source *source = own->opened != NULL ? own->opened->source : NULL;
    if (note != NULL) {
        *note = source != NULL && source->has_additions
                    ? "What you added to flocker.h was used. Its own types and helpers are always "
                      "ours, whatever your copy says."
                    : NULL;
    }
    return own->opened != NULL ? brain_run(own->opened, &for_grading, error) : NULL;
}

Runner *confined_open_named(const char *name, GError **error)
{
    return runner_open(name, &for_grading, error);
}
