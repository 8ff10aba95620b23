/* Takes a part's measure of one run: a share that is counted here, a metric, or the author's own
 * function. That one is compiled as a brain, so it is confined wherever a student's code is. */
#include "grader/judges/measure.h"
#include "grader/judges/world_run.h"
#include "measure_text.h"
#include "sim/metrics.h"

enum { ESCORT_PIXELS = 100, MEASURE_SECONDS = 10 };

typedef struct {
    double part, whole;
} Share;

Runner *measures_compile(const Assignment *assignment, RunnerMaker *maker, GError **error)
{
    g_autoptr(GString) calls = g_string_new(NULL);
    for (size_t i = 0; i < assignment->part_count; i++) {
        if (assignment->parts[i].has_own_measure) {
            g_string_append_printf(
                calls,
                "flockwork_part->memory[0] == %zu ? %s((const Snapshot *)flockwork_bytes) : ", i,
                assignment->parts[i].measure);
        }
    }
    g_autofree char *own =
        calls->len > 0 ? assignment_text(assignment, MEASURES_FILE, error) : NULL;
    if (own == NULL) {
        return NULL;
    }
    g_autofree char *text =
        g_strdup_printf("#include \"measure.h\"\n#include \"" MEASURES_FILE "\"\n"
                        "Decision deliberate(Flocker *flockwork_part, const Percept "
                        "*flockwork_bytes, size_t flockwork_count)\n"
                        "{ return (Decision){.turn = %s 0}; }\n",
                        calls->str);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, &(SourceFile){.name = MEASURES_FILE, .text = own});
    g_ptr_array_add(files, &(SourceFile){.name = "measure.h", .text = MEASURE_H_TEXT});
    g_autoptr(GError) refusal = NULL;
    Runner *runner = runner_make(maker, text, &(RunnerOptions){.files = files}, &refusal);
    if (runner == NULL) {
        g_autofree char *path = assignment_path(assignment, MEASURES_FILE);
        fail(error, "%s could not be compiled:\n%s", path, refusal->message);
    }
    return runner;
}

/* The snapshot travels in the place of a situation's percepts. A fault is never the student's. */
static double ask_author(const WorldRun *run)
{
    const JudgeOptions *options = run->runs->options;
    const Space *space = &run->world->settings.space;
    const State *state = run->state;
    size_t room = (sizeof(Snapshot) + state->count * sizeof(Thing)) / sizeof(Percept) + 1;
    g_autofree Snapshot *now = g_malloc0(room * sizeof(Percept));
    *now = (Snapshot){run->step,
                      space->width,
                      space->height,
                      space_wraps(space),
                      metric_measure(run->world, state, METRIC_POLARISATION),
                      metric_measure(run->world, state, METRIC_ROTATION),
                      state->lights_eaten,
                      metric_measure(run->world, state, METRIC_FOOD_HOME),
                      0};
    for (const Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
        const Profile *profile = world_profile(run->world, agent);
        if (!agent->dead) {
            now->things[now->count++] =
                (Thing){agent->id,       profile->category, is_steered(profile),
                        agent->carrying, agent->signal,     agent->x,
                        agent->y,        agent->z,          agent->heading,
                        agent->speed,    profile->size};
        }
    }
    Situation asked = {.percepts = (const Percept *)now, .count = room};
    asked.self.memory[0] = (double)(options->part - options->assignment->parts);
    Response response = {0};
    if (!runner_answer(options->measures, &asked, 1, &response, &(size_t){0}, &run->runs->error) &&
        g_error_matches(run->runs->error, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_autofree char *path = assignment_path(options->assignment, MEASURES_FILE);
        g_clear_error(&run->runs->error);
        const Fault *fault = runner_fault(options->measures, true);
        fail(&run->runs->error, "%s:%d: at step %d, the measure %s %s", path, MAX(fault->line, 1),
             now->step, options->part->measure, fault->cause);
    }
    return response.turn;
}

static bool is_by_a_light(const WorldRun *run, const Path *path)
{
    for (size_t i = 0; i < run->state->count; i++) {
        const Agent *light = &run->state->agents[i];
        if (!light->dead && world_profile(run->world, light)->category == LIGHT &&
            vector_length(space_offset(&run->world->settings.space, path->latest,
                                       agent_position(light))) < ESCORT_PIXELS) {
            return true;
        }
    }
    return false;
}

static double largest_group(const GArray *groups)
{
    g_autofree uint32_t *sizes = g_new0(uint32_t, groups->len + 1);
    uint32_t largest = 0;
    for (size_t i = 0; i < groups->len; i++) {
        uint32_t group = g_array_index(groups, uint32_t, i);
        if (group != GROUP_NONE) {
            sizes[group]++;
            largest = MAX(largest, sizes[group]);
        }
    }
    return largest;
}

/* The dead count in the whole, so that it never pays to lose the stragglers. */
static Share count_share(const WorldRun *run, ShareMeasure measure)
{
    Category food = measure == SHARE_CATCH ? BOID : LIGHT;
    bool is_meal = measure == SHARE_CATCH || measure == SHARE_EAT;
    Share share = {0};
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = run->paths->pdata[i];
        if (is_meal && path->profile->category == food) {
            share.whole++;
            share.part += path->by_steered && path->bitten > path->last; /* to its last portion */
        } else if (!is_meal && is_steered(path->profile)) {
            share.whole++;
            share.part += path_lives(path, run->step) &&
                          (measure != SHARE_ESCORT || is_by_a_light(run, path));
        }
    }
    share.part = measure == SHARE_GATHER ? largest_group(run->groups) : share.part;
    return share;
}

WorldRun *measure_run(RunSet *runs, double *figure)
{
    const Part *part = runs->options->part;
    ShareMeasure share = part_share(part);
    WorldRun *run = world_run_new(runs, world_start(runs->world), share == SHARE_GATHER);
    Metric metric = metric_find(run->world, part->measure);
    if (part->has_own_measure) {
        runner_restart(runs->options->measures);
        runner_set_limits(runs->options->measures, CALL_SECONDS, MEASURE_SECONDS);
    }
    Share sum = {0};
    do {
        Share now = {part->has_own_measure ? ask_author(run) : NAN, 1};
        if (run->step > part->steps - part_steps_measured(part)) {
            if (share != SHARE_NONE) {
                now = count_share(run, share);
            } else if (!part->has_own_measure && metric != METRIC_COUNT) {
                now.part = metric_measure(run->world, run->state, metric);
            }
            sum = (Share){sum.part + now.part, sum.whole + now.whole};
        }
    } while (run->step < part->steps && world_run_step(run));
    *figure = sum.whole > 0 ? sum.part / sum.whole : 0;
    return run;
}
