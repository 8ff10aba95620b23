#include "sweep/sweep.h"

#include "base/error.h"
#include "base/number.h"
#include "base/progress.h"
#include "base/threads.h"
#include "sim/metrics.h"
#include "text/text.h"
#include "world/write.h"

#include <string.h>

static void varied_clear(gpointer data)
{
    Varied *varied = data;
    g_free(varied->name);
    g_strfreev(varied->values);
}

static GStrv values_in_range(const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 0);
    if (g_strv_length(parts) != 3) {
        fail(error, "expected three numbers, FROM:TO:STEP, such as 0:10:0.5");
        return NULL;
    }
    DecimalMarks marks = text_marks(parts[0]) | text_marks(parts[1]) | text_marks(parts[2]);
    double range[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        if (!text_number_among(parts[i], marks, &range[i], error)) {
            return NULL;
        }
    }
    double step = copysign(range[2], range[1] - range[0]);
    double steps = floor((range[1] - range[0]) / step + 1e-9); /* 0.3 / 0.1 is a hair under 3 */
    if (!(steps < SWEEP_MOST_RUNS)) {
        fail(error, "the step is too small; a sweep makes at most %d runs", SWEEP_MOST_RUNS);
        return NULL;
    }
    GStrv values = g_new0(char *, (size_t)steps + 2);
    for (size_t i = 0; i <= (size_t)steps; i++) {
        double value = range[0] + (double)i * step;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        values[i] = g_strdup(
            g_ascii_formatd(digits, sizeof digits, "%.12g", fabs(value / step) < 1e-9 ? 0 : value));
    }
    return values;
}

static bool is_plain_word(const char *text)
{
    return *text != '\0' &&
           text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._+-")] == '\0';
}

static bool design_varies(const Design *design, const char *name)
{
    for (guint i = 0; i < design->varied->len; i++) {
        if (strcmp(g_array_index(design->varied, Varied, i).name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_varied(Design *design, const char *vary, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(vary, "=", 2);
    if (g_strv_length(sides) != 2 || !is_plain_word(g_strstrip(sides[0])) || *sides[1] == '\0') {
        return fail_as(error, ERROR_USAGE,
                       "--vary %s: expected KIND.ATTR=FROM:TO:STEP, such as flocker.aw=0:10:1",
                       vary);
    }
    const char *name = NULL;
    column_find(sides[0], &name);
    if (design_varies(design, name)) {
        return fail_as(error, ERROR_USAGE, "%s is varied twice", name);
    }
    if (strcmp(name, "world.seed") == 0 && design->seeds > 1) {
        return fail_as(error, ERROR_USAGE, "give --seeds or --vary world.seed, not both");
    }
    g_autoptr(GError) cause = NULL;
    GStrv values = strchr(sides[1], ':') != NULL ? values_in_range(sides[1], &cause)
                                                 : g_strsplit(sides[1], ",", 0);
    if (cause != NULL) {
        return fail_as(error, ERROR_USAGE, "--vary %s: %s", vary, cause->message);
    }
    Varied varied = {g_strdup(name), values, g_strv_length(values)};
    g_array_append_val(design->varied, varied);
    for (char **value = values; *value != NULL; value++) {
        if (!is_plain_word(g_strstrip(*value))) {
            return fail_as(error, ERROR_USAGE, "--vary %s: \"%s\" is not a number or a word", vary,
                           *value);
        }
    }
    design->runs *= varied.count;
    return design->runs <= SWEEP_MOST_RUNS ||
           fail_as(error, ERROR_USAGE, "that is over %d runs; vary less, or take larger steps",
                   SWEEP_MOST_RUNS);
}

Design *design_new(char **varies, int first_seed, size_t seeds, GError **error)
{
    g_autoptr(Design) design = g_new0(Design, 1);
    *design = (Design){g_array_new(FALSE, FALSE, sizeof(Varied)), first_seed, seeds, seeds};
    g_array_set_clear_func(design->varied, varied_clear);
    for (char **vary = varies; *vary != NULL; vary++) {
        if (!add_varied(design, *vary, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&design);
}

void design_free(Design *design)
{
    g_array_unref(design->varied);
    g_free(design);
}

/* How many runs lie between one value of this --vary and the next. */
static size_t design_stride(const Design *design, size_t varied)
{
    size_t stride = design->seeds;
    for (size_t later = varied + 1; later < design->varied->len; later++) {
        stride *= g_array_index(design->varied, Varied, later).count;
    }
    return stride;
}

/* Runs count from 0. */
static const char *design_value(const Design *design, size_t run, size_t varied)
{
    const Varied *which = &g_array_index(design->varied, Varied, varied);
    g_assert(which->count > 0);
    return which->values[run / design_stride(design, varied) % which->count];
}

static int design_seed(const Design *design, size_t run)
{
    return (int)(((size_t)design->first_seed + run % design->seeds) & INT32_MAX);
}

/* `fixed` followed by the run's own values, as for --set. */
static GStrv design_sets(const Design *design, size_t run, char **fixed)
{
    g_autoptr(GStrvBuilder) sets = g_strv_builder_new();
    if (fixed != NULL) {
        g_strv_builder_addv(sets, (const char **)fixed);
    }
    for (guint i = 0; i < design->varied->len; i++) {
        const char *name = g_array_index(design->varied, Varied, i).name;
        g_autofree char *set = g_strconcat(name, "=", design_value(design, run, i), NULL);
        g_strv_builder_add(sets, set);
    }
    return g_strv_builder_end(sets);
}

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

static GStrv make_row(const SweepState *work, size_t run, const World *world, const State *state)
{
    const Design *design = work->sweep->design;
    const Results *results = work->results;
    GStrv row = g_new0(char *, results->check_column + 2);
    char **cell = row;
    *cell++ = g_strdup(number_text((double)run + 1).text);
    *cell++ = g_strdup(number_text((double)design->runs).text);
    for (guint i = 0; i < design->varied->len; i++) {
        *cell++ = column_spell(COLUMN_IS_VARIED, design_value(design, run, i));
    }
    *cell++ = g_strdup(number_text(world->settings.seed).text);
    *cell++ = g_strdup(number_text(state->step).text);
    Metrics metrics = metrics_measure(world, state);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (work->metrics[metric] != NULL) {
            *cell++ = g_strdup(number_figure(metrics.values[metric]).text);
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
