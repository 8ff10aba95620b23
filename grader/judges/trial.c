#include "grader/judges/trial.h"

#include "grader/judges/evidence.h"
#include "sim/metrics.h"

/* In the unit of TRIAL_WORK. */
enum {
    WORK_FOR_AN_AGENT = 50,    /* moving it, and recording it */
    WORK_FOR_A_COLLISION = 16, /* checking a path against a square, for each lap of the torus */
    MOST_LAPS = 256,           /* the engine checks no more */
};

static const double WALLED_IN_CREDIT = 0.5;

static void record(Run *run)
{
    uint32_t *groups = NULL;
    if (run->groups != NULL) {
        groups = (uint32_t *)g_array_set_size(run->groups, (guint)run->state->count)->data;
        groups_find(run->world, run->state, BIT(KIND_FLOCKER), groups);
    }
    history_record(run->history, &run->world->settings.space, run->state, groups);
}

Run *run_new(const Trial *trial, Mask without, bool with_groups)
{
    g_autoptr(State) start = state_copy(world_start(trial->world));
    for (size_t i = 0; i < start->count; i++) {
        Agent *agent = &start->agents[i];
        agent->dead |= (BIT(world_profile(trial->world, agent)->category) & without) != 0;
    }
    state_remove_dead(start);

    Run *run = g_new0(Run, 1);
    run->trial = trial;
    run->world = world_from_state(trial->world, start);
    run->sim = sim_new(run->world, trial->witness->mind);
    run->state = state_copy(world_start(run->world));
    run->history = history_new();
    run->groups = with_groups ? g_array_new(false, false, sizeof(uint32_t)) : NULL;
    record(run);
    return run;
}

void run_free(Run *run)
{
    if (run == NULL) {
        return;
    }
    sim_free(run->sim);
    state_free(run->state);
    history_unref(run->history);
    g_clear_pointer(&run->groups, g_array_unref);
    g_clear_error(&run->error);
    world_free(run->world);
    g_free(run);
}

static int64_t work_of_step(const Run *run)
{
    const State *state = run->state;
    double seers = 0;
    double movers = 0;
    double fastest = 0;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(run->world, &state->agents[i]);
        double speed = fmax(fabs(state->agents[i].speed), profile->forward_max);
        seers += profile->category == BOID || profile->category == PREDATOR;
        movers += speed > 0;
        fastest = fmax(fastest, speed);
    }
    /* Next to nothing, unless the agents or their strides are about as large as the world. */
    const Space *space = &run->world->settings.space;
    double in_the_way = 0;
    for (size_t i = 0; i < state->count; i++) {
        double reach = world_profile(run->world, &state->agents[i])->size + 2 * fastest;
        in_the_way += fmin(reach / space->width, 1) * fmin(reach / space->height, 1);
    }
    double laps = fmin(fastest / fmin(space->width, space->height), MOST_LAPS);
    return (int64_t)((seers + WORK_FOR_AN_AGENT) * (double)state->count +
                     movers * in_the_way * (1 + laps) * WORK_FOR_A_COLLISION);
}

bool run_step(Run *run)
{
    int64_t work = work_of_step(run);
    run->too_large = work > *run->trial->work || run->state->count > TRIAL_MAX_AGENTS;
    if (run->too_large || !sim_step(run->sim, run->state, &run->error)) {
        return false;
    }
    *run->trial->work -= work;
    record(run);
    return true;
}

bool run_failed(Run *run, GError **error)
{
    if (run->error == NULL) {
        return false;
    }
    g_propagate_error(error, g_steal_pointer(&run->error));
    return true;
}

Verdict *verdict_new(Finding finding, const char *format, ...)
{
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->finding = finding;
    verdict->credit = finding == FINDING_WALLED_IN ? WALLED_IN_CREDIT : finding == FINDING_SHOWN;
    verdict->step = -1;
    va_list arguments;
    va_start(arguments, format);
    verdict->reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return verdict;
}

void verdict_add(Verdict *verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = verdict->reason;
    verdict->reason = g_strjoin(" ", before, more, NULL);
}

Verdict *verdict_too_large(const World *world)
{
    Verdict *verdict = verdict_new(
        FINDING_TOO_LARGE,
        "With %zu agents it is too large to run to the end here, so a person must judge it. A "
        "world of a few dozen flockers and a few hundred rocks is judged at once.",
        world_start(world)->count);
    verdict->needs_person = true;
    return verdict;
}

void verdict_free(Verdict *verdict)
{
    if (verdict == NULL) {
        return;
    }
    evidence_free(verdict->evidence);
    g_free(verdict->reason);
    g_free(verdict->witness);
    g_free(verdict);
}
