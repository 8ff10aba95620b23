#include "base/output.h"
#include "base/progress.h"
#include "cli/command.h"
#include "sweep/table.h"
#include "world/write.h"

#include <inttypes.h>
#include <string.h>

enum { FILE_LOG, FILE_CSV, FILE_METRICS, FILE_COUNT };
enum { NOT_GIVEN = G_MININT, MOST_JOBS = 256 };

static int steps = NOT_GIVEN;
static int jobs = 1;
static char *paths[FILE_COUNT];

static const GOptionEntry options[] = {
    {"steps", 'n', 0, G_OPTION_ARG_INT, &steps, "How many steps to run (a log: all of it)", "N"},
    {"log", 0, 0, G_OPTION_ARG_FILENAME, &paths[FILE_LOG],
     "Writes a log that plays as a world; - is standard output", "FILE"},
    {"csv", 0, 0, G_OPTION_ARG_FILENAME, &paths[FILE_CSV],
     "Writes a row for each agent in each step", "FILE"},
    {"metrics", 0, 0, G_OPTION_ARG_FILENAME, &paths[FILE_METRICS],
     "Writes a row of figures about the flock for each step", "FILE"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &jobs,
     "Shares the flockers among N processes; the run is the same", "N"},
    {0},
};

typedef struct {
    const World *world;
    Output *files[FILE_COUNT];
    Log *log;
} SimOutputs;

static void outputs_clear(SimOutputs *outputs)
{
    g_clear_pointer(&outputs->log, log_end);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        output_free(outputs->files[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimOutputs, outputs_clear)

static void take_up_logfile(const World *world)
{
    if (paths[FILE_LOG] != NULL || world->settings.logfile[0] == '\0') {
        return;
    }
    g_autoptr(GError) refusal = NULL;
    if (logfile_is_allowed(world, &refusal)) {
        paths[FILE_LOG] = g_build_filename(".", world->settings.logfile, NULL);
    } else {
        fprintf(stderr, "%s\n", refusal->message);
    }
}

static bool outputs_open(SimOutputs *outputs, GError **error)
{
    const World *world = outputs->world;
    if (!command_check_outputs((const char *const *)paths, FILE_COUNT, world, error)) {
        return false;
    }
    for (size_t i = 0; i < FILE_COUNT; i++) {
        outputs->files[i] = paths[i] != NULL ? output_open(paths[i], error) : NULL;
        if (paths[i] != NULL && outputs->files[i] == NULL) {
            return false;
        }
    }
    if (outputs->files[FILE_LOG] != NULL) {
        outputs->log = log_begin(output_stream(outputs->files[FILE_LOG]), world);
    }
    if (outputs->files[FILE_CSV] != NULL) {
        table_agents_header(output_stream(outputs->files[FILE_CSV]), world);
    }
    if (outputs->files[FILE_METRICS] != NULL) {
        fputs("step", output_stream(outputs->files[FILE_METRICS]));
        table_metrics_header(output_stream(outputs->files[FILE_METRICS]), world);
    }
    return true;
}

static bool for_each_file(SimOutputs *outputs, bool (*action)(Output *, GError **), GError **error)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (outputs->files[i] != NULL && !action(outputs->files[i], error)) {
            return false;
        }
    }
    return true;
}

static bool record(SimOutputs *outputs, const State *state, GError **error)
{
    if (outputs->log != NULL) {
        log_state(outputs->log, state);
    }
    if (outputs->files[FILE_CSV] != NULL) {
        table_agents(output_stream(outputs->files[FILE_CSV]), outputs->world, state);
    }
    if (outputs->files[FILE_METRICS] != NULL) {
        Metrics metrics = metrics_measure(outputs->world, state);
        fprintf(output_stream(outputs->files[FILE_METRICS]), "%d", state->step);
        table_metrics(output_stream(outputs->files[FILE_METRICS]), outputs->world, &metrics);
    }
    return for_each_file(outputs, output_check, error);
}

static bool run_steps(SimOutputs *outputs, Mind *mind, State *state, GError **error)
{
    const World *world = outputs->world;
    g_autoptr(Sim) sim = sim_new(world, mind);
    if (!record(outputs, state, error)) {
        return false;
    }
    for (int done = 0; done < steps; done++) {
        if (!sim_has_next(world, state)) {
            progress_clear();
            fprintf(stderr, "%s: the recording ends at step %d; --rerun simulates it afresh\n",
                    world->name, state->step);
            break;
        }
        progress_show("step", (size_t)done, (size_t)steps);
        if (!interrupt_check(error) || !sim_step(sim, state, error) ||
            !record(outputs, state, error)) {
            return false;
        }
    }
    progress_clear();
    g_clear_pointer(&outputs->log, log_end);
    return for_each_file(outputs, output_commit, error);
}

static void print_summary(const State *state)
{
    size_t alive = 0;
    for (size_t i = 0; i < state->count; i++) {
        alive += !state->agents[i].dead;
    }
    printf("step %d: %zu alive, %d lights eaten, state %016" PRIx64 "\n", state->step, alive,
           state->lights_eaten, state_hash(state));
}

static bool run(char **arguments, GError **error)
{
    if (steps < 0 && steps != NOT_GIVEN) {
        return fail_as(error, ERROR_USAGE, "--steps cannot be negative");
    }
    const Overrides *overrides = &shared_options.overrides;
    g_autoptr(World) world = command_check_range("--jobs", jobs, 1, MOST_JOBS, error)
                                 ? command_open_world(arguments[0], error)
                                 : NULL;
    if (world == NULL) {
        return false;
    }
    if (steps == NOT_GIVEN && (!world->is_log || overrides->start_only)) {
        return fail_as(error, ERROR_USAGE, "say how long to run, as in --steps 100");
    }
    steps = steps == NOT_GIVEN ? (int)world->frames->len - 1 : steps;
    if (!world->settings.runnable && world->is_log &&
        (shared_options.brain != NULL || overrides->sets != NULL || overrides->has_seed)) {
        fprintf(stderr,
                "%s: warning: this is a recording, so --brain, --set and --seed do not steer it; "
                "--rerun simulates it afresh\n",
                world->name);
    }

    g_autoptr(Runner) runner = NULL;
    if (!command_open_runner(world, arguments[0], (unsigned)jobs, &runner, error)) {
        return false;
    }
    interrupt_catch();
    take_up_logfile(world);
    g_auto(SimOutputs) outputs = {.world = world};
    g_autoptr(State) state = state_copy(world_start(world));
    if (!outputs_open(&outputs, error) ||
        !run_steps(&outputs, runner != NULL ? runner_mind(runner) : NULL, state, error)) {
        return false;
    }
    bool output_is_free = true;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        output_is_free &= paths[i] == NULL ||
                          (strcmp(paths[i], "-") != 0 && !g_str_has_prefix(paths[i], "/dev/"));
    }
    if (output_is_free) {
        print_summary(state);
    }
    return true;
}

const Command command_sim = {
    .name = "sim",
    .arguments = "WORLD",
    .summary = "Run a world without a window",
    .examples = "flockwork sim fl1 --steps 100 --csv -\n"
                "flockwork sim story --steps 500 --log run.xml --metrics run.csv\n"
                "flockwork sim fl2 --steps 200 --brain reference --set flocker.aw=0\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_overrides = true,
    .takes_brain = true,
    .run = run,
};
