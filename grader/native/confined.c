#include "grader/native/confined.h"

#include "runner/compile.h"

enum { MOST_PRINTED = 2000 };

typedef struct {
    RunnerMaker maker;
    Allowance allowance;
    Brain *opened; /* from a file; or NULL */
} ConfinedMaker;

typedef struct {
    Runner runner;
    Host *host;
} ConfinedRunner;

static Host *host_of(Runner *runner)
{
    return ((ConfinedRunner *)runner)->host;
}

static bool answer(Runner *runner, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error)
{
    return host_probe(host_of(runner), situations, count, responses, answered, error);
}

static Mind *mind(Runner *runner)
{
    return host_mind(host_of(runner));
}

static void confined_free(Runner *runner)
{
    host_free(host_of(runner));
    g_free(runner);
}

static void restart(Runner *runner)
{
    host_restart(host_of(runner));
}

static void set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    host_set_limits(host_of(runner), call_seconds, total_seconds);
}

static double seconds_used(Runner *runner)
{
    return host_cpu_seconds(host_of(runner));
}

static const Fault *fault(Runner *runner, bool locate)
{
    return locate ? host_diagnose(host_of(runner)) : host_fault(host_of(runner));
}

static char *take_printed(Runner *runner)
{
    return host_take_printed(host_of(runner));
}

static char *refusals(Runner *runner)
{
    return host_refusals(host_of(runner));
}

/* The brain may be NULL after an error. */
static Runner *runner_new(RunnerMaker *maker, Brain *brain, bool checked, GError **error)
{
    static const RunnerMethods methods = {answer,       mind,  confined_free, restart, set_limits,
                                          seconds_used, fault, take_printed,  refusals};
    HostOptions options = {.checked = checked, .mutes_floods = true, .print_limit = MOST_PRINTED};
    Host *host = brain != NULL ? host_new(brain, &options, error) : NULL;
    if (host == NULL) {
        return NULL;
    }
    ConfinedRunner *made = g_new(ConfinedRunner, 1);
    *made = (ConfinedRunner){{&methods, maker, brain_text(brain), brain_warnings(brain)}, host};
    return &made->runner;
}

static double seconds_left(RunnerMaker *maker)
{
    return ((ConfinedMaker *)maker)->allowance.seconds;
}

static Allowance *allowance_of(RunnerMaker *maker)
{
    return maker->seconds_left != NULL ? &((ConfinedMaker *)maker)->allowance : NULL;
}

static Runner *make(RunnerMaker *maker, const char *text, const RunnerOptions *options,
                    GError **error)
{
    Brain *opened = ((ConfinedMaker *)maker)->opened;
    BrainOptions build = {.defines = options->defines,
                          .no_cache = options->is_throwaway,
                          .allowance = allowance_of(maker),
                          .beside = opened};
    bool is_opened = opened != NULL && text == brain_text(opened) && options->defines == NULL;
    g_autoptr(Brain) brain =
        is_opened ? brain_ref(opened) : brain_compile_text("flocker.c", text, &build, error);
    return runner_new(maker, brain, options->checks_memory, error);
}

RunnerMaker *confined_maker_new(double seconds)
{
    ConfinedMaker *made = g_new(ConfinedMaker, 1);
    *made = (ConfinedMaker){{make, seconds > 0 ? seconds_left : NULL}, {seconds}, NULL};
    return &made->maker;
}

void confined_maker_free(RunnerMaker *maker)
{
    g_clear_pointer(&((ConfinedMaker *)maker)->opened, brain_unref);
    g_free(maker);
}

Runner *confined_open(RunnerMaker *maker, const char *path, const char **note, GError **error)
{
    Brain **opened = &((ConfinedMaker *)maker)->opened;
    g_clear_pointer(opened, brain_unref);
    *opened = brain_open(path, &(BrainOptions){.allowance = allowance_of(maker)}, error);
    if (note != NULL) {
        *note = *opened != NULL ? brain_header_note(*opened) : NULL;
    }
    return runner_new(maker, *opened, false, error);
}

const char *const *confined_reference_names(void)
{
    static const char *const names[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE, NULL};
    return brain_has_reference() ? names : &names[2];
}

Runner *confined_open_named(const char *name, GError **error)
{
    g_autoptr(Brain) brain = brain_open(name, NULL, error);
    return runner_new(NULL, brain, false, error);
}

char *confined_guards(void)
{
    return guards_describe(guards_in_force());
}

GBytes *confined_cache_find(const char *name)
{
    Module module = {0};
    cache_find(name, &module);
    g_free(module.warnings);
    g_free(module.preload);
    return module.code;
}

void confined_cache_keep(const char *name, GBytes *bytes)
{
    cache_keep(name, &(Module){bytes, "", "", 0});
}
