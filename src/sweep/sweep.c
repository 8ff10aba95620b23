#include "sweep/sweep.h"

#include "base/error.h"
#include "base/number.h"
#include "base/progress.h"
#include "base/threads.h"
#include "sim/metrics.h"
#include "sweep/columns.h"
#include "text/text.h"
#include "world/write.h"

#include <string.h>

typedef struct {
    const Sweep *sweep;
    const char *metrics[METRIC_COUNT]; /* NULL for those that no run has */
    bool needs_mind;
    Brain *brain;
    const char *id;
    Results *results;
    Runner **runners; /* one for each thread, once it is needed */
} SweepState;

static World *world_for(const Sweep *sweep, size_t run, GError **error)
{
    g_auto(GStrv) sets = design_sets(sweep->design, run, sweep->sets);
    Overrides overrides = {.has_seed = !design_varies(sweep->design, "world.seed"),
                           .seed = design_seed(sweep->design, run),
                           .sets = sets,
                           .start_only = true};
    g_autoptr(GError) cause = NULL;
    World *world = world_parse(sweep->name, sweep->text, &overrides, &cause);
    /* The user's own --set were tried before the sweep began. */
    if (world == NULL && g_str_has_prefix(cause->message, "--set ")) {
        fail_as(error, ERROR_USAGE, "--vary %s", cause->message + strlen("--set "));
    } else if (world == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return world;
}

/* Reads the world with each value once, so that a bad one is found before the long work. */
static bool survey_values(SweepState *work, GError **error)
{
    const Design *design = work->sweep->design;
    for (size_t varied = 0; varied < design->varied->len; varied++) {
        for (size_t i = varied > 0; i < g_array_index(design->varied, Varied, varied).count; i++) {
            g_autoptr(World) world =
                world_for(work->sweep, i * design_stride(design, varied), error);
            if (world == NULL || !interrupt_check(error)) {
                return false;
            }
            for (guint j = 0; i == 0 && j < world->warnings->len; j++) {
                fprintf(stderr, "%s\n", (const char *)g_ptr_array_index(world->warnings, j));
            }
            work->needs_mind |= sim_needs_mind(world);
            for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
                const char *name = metric_name(world, metric);
                work->metrics[metric] = name != NULL ? name : work->metrics[metric];
            }
        }
    }
    return true;
}

static void add_brain(GString *inputs, const Brain *brain)
{
    const char *const *files = brain_files(brain);
    g_string_append(inputs, *files == NULL ? brain->name : "");
    for (; *files != NULL; files++) {
        g_autofree char *source = text_read(*files, G_MAXINT, NULL);
        g_string_append(inputs, source != NULL ? source : "");
    }
}

/* Stands for all that decides the figures, so that shards of different sweeps are never joined. */
static char *make_id(const Sweep *sweep, const Brain *brain, GError **error)
{
    g_autoptr(World) world = world_for(sweep, 0, error);
    if (world == NULL) {
        return NULL;
    }
    g_autofree char *xml = world_to_xml(world, world_start(world), NULL);
    g_autoptr(GString) inputs = g_string_new(xml);
    g_string_append_printf(inputs, "%d steps, %zu seeds", sweep->steps, sweep->design->seeds);
    for (guint i = 0; i < sweep->design->varied->len; i++) {
        const Varied *varied = &g_array_index(sweep->design->varied, Varied, i);
        g_string_append_printf(inputs, "\n%s", varied->name);
        for (char **value = varied->values; *value != NULL; value++) {
            g_autofree char *spelt = column_spell(COLUMN_IS_VARIED, *value);
            g_string_append_printf(inputs, ",%s", spelt);
        }
    }
    if (brain != NULL) {
        add_brain(inputs, brain);
    }
    return column_digest(inputs->str);
}

static Results *make_results(const SweepState *work)
{
    const Design *design = work->sweep->design;
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    for (guint i = 0; i < design->varied->len; i++) {
        g_ptr_array_add(varied, g_array_index(design->varied, Varied, i).name);
    }
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (work->metrics[metric] != NULL) {
            g_ptr_array_add(metrics, (gpointer)work->metrics[metric]);
        }
    }
    return results_new(varied, metrics, design->runs);
}

static char *cell_of(NumberText number)
{
    return g_strdup(number.text);
}

static GStrv make_row(const SweepState *work, size_t run, const World *world, const State *state)
{
    const Design *design = work->sweep->design;
    const Results *results = work->results;
    GStrv row = g_new0(char *, results->check_column + 2);
    char **cell = row;
    *cell++ = cell_of(number_text((double)run + 1));
    *cell++ = cell_of(number_text((double)design->runs));
    for (guint i = 0; i < design->varied->len; i++) {
        *cell++ = column_spell(COLUMN_IS_VARIED, design_value(design, run, i));
    }
    *cell++ = cell_of(number_text(world->settings.seed));
    *cell++ = cell_of(number_text(state->step));
    Metrics metrics = metrics_measure(world, state);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (work->metrics[metric] != NULL) {
            *cell++ = cell_of(number_figure(metrics.values[metric]));
        }
    }
    row[results->id_column] = g_strdup(work->id);
    row[results->check_column] = column_check(results->header, row, results->check_column);
    return row;
}

static bool make_run(SweepState *work, size_t run, Runner *runner, GError **error)
{
    g_autoptr(World) world = world_for(work->sweep, run, error);
    if (world == NULL) {
        return false;
    }
    g_autoptr(Sim) sim = sim_new(world, runner != NULL ? runner_mind(runner) : NULL);
    g_autoptr(State) state = state_copy(world_start(world));
    for (int step = 0; step < work->sweep->steps; step++) {
        if (!interrupt_check(error) || !sim_step(sim, state, error)) {
            return false;
        }
    }
    if (runner != NULL) {
        runner_restart(runner); /* a brain's static variables must not reach the next run */
    }
    work->results->rows->pdata[run] = make_row(work, run, world, state);
    return true;
}

/* The index counts only the runs of this shard. */
static bool run_job(void *data, size_t index, unsigned thread, GError **error)
{
    SweepState *work = data;
    const Sweep *sweep = work->sweep;
    size_t run = index * sweep->shard.count + sweep->shard.index - 1;
    Runner **runner = &work->runners[thread];
    g_autoptr(GError) cause = NULL;
    if (work->brain != NULL && *runner == NULL) {
        *runner = brain_run(
            work->brain, &(RunOptions){.in_process = sweep->in_process, .diagnose = true}, &cause);
    }
    if (cause == NULL && make_run(work, run, *runner, &cause)) {
        return true;
    }
    g_auto(GStrv) sets = design_sets(sweep->design, run, NULL);
    g_autofree char *options = g_strjoinv(" --set ", sets);
    g_autofree char *seed = design_varies(sweep->design, "world.seed")
                                ? g_strdup("")
                                : g_strdup_printf(" --seed %d", design_seed(sweep->design, run));
    g_set_error(error, cause->domain, cause->code, "%s\nThis was in the run with --set %s%s",
                cause->message, options, seed);
    return false;
}

Results *sweep_run(const Sweep *sweep, GError **error)
{
    SweepState work = {.sweep = sweep};
    if (!survey_values(&work, error)) {
        return NULL;
    }
    BrainOptions options = {.for_debugger = sweep->in_process};
    g_autoptr(Brain) brain = work.needs_mind ? brain_open(sweep->brain, &options, error) : NULL;
    if (work.needs_mind && brain == NULL) {
        return NULL;
    }
    g_autofree char *id = make_id(sweep, brain, error);
    if (id == NULL) {
        return NULL;
    }
    g_autoptr(Results) results = make_results(&work);
    work.id = id;
    work.brain = brain;
    work.results = results;
    size_t count =
        (sweep->design->runs + sweep->shard.count - sweep->shard.index) / sweep->shard.count;
    unsigned threads = sweep->in_process ? 1 : (unsigned)MAX(MIN(sweep->jobs, count), 1);
    g_autofree Runner **runners = work.runners = g_new0(Runner *, threads);
    bool is_done = threads_run("run", count, threads, run_job, &work, error);
    for (unsigned i = 0; i < threads; i++) {
        g_clear_pointer(&runners[i], runner_free);
    }
    return is_done ? g_steal_pointer(&results) : NULL;
}
