/* The student's code in one of the assignment's worlds. A flock turns a last digit into another
 * run, so what counts is the mean of several. */
#include "base/angle.h"
#include "base/error.h"
#include "base/random.h"
#include "grader/judges/world_run.h"
#include "sim/metrics.h"

/* Code that is right in every other part gets more sets of runs, as only chance can fail it. */
enum { TRIAL_RUNS = 5, SETS_IF_RIGHT = 3 };
enum { STREAM_NUDGE = 0x6e756467, NUDGE_DEGREES = 10, ESCORT_PIXELS = 100, STEPS_SHOWN = 60 };

typedef struct {
    double part, whole;
} TrialShare;

static void tally_meals(const WorldRun *run, Category food, TrialShare *tally)
{
    const GArray *events = sim_events(run->sim);
    for (size_t i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        tally->part += event->type == EVENT_MEAL && world_run_steers(run, event->agent) &&
                       (kind_row(declared_in_use()->steered)->eats & BIT(food)) != 0;
    }
    tally->whole = 0;
    for (size_t i = 0; i < run->log->paths->len; i++) {
        tally->whole += world_run_profile(run, run->log->paths->pdata[i])->category == food;
    }
}

static void tally_catch(const WorldRun *run, TrialShare *tally)
{
    tally_meals(run, BOID, tally);
}

static void tally_eat(const WorldRun *run, TrialShare *tally)
{
    tally_meals(run, LIGHT, tally);
}

static void tally_survive(const WorldRun *run, TrialShare *tally)
{
    *tally = (TrialShare){0};
    for (size_t i = 0; i < run->log->paths->len; i++) {
        const Path *path = run->log->paths->pdata[i];
        if (is_steered(world_run_profile(run, path))) {
            tally->part += path_lives(path, world_run_steps(run));
            tally->whole++;
        }
    }
}

static bool is_by_a_light(const WorldRun *run, const Agent *agent)
{
    for (size_t i = 0; i < run->state->count; i++) {
        const Agent *light = &run->state->agents[i];
        if (!light->dead && world_profile(run->world, light)->category == LIGHT &&
            vector_length(space_offset(&run->world->settings.space, agent_position(agent),
                                       agent_position(light))) < ESCORT_PIXELS) {
            return true;
        }
    }
    return false;
}

/* The dead count in the whole, so that it never pays to lose the stragglers. */
static void add_everyone(const WorldRun *run, TrialShare *tally)
{
    TrialShare now;
    tally_survive(run, &now);
    tally->whole += now.whole;
}

static void tally_escort(const WorldRun *run, TrialShare *tally)
{
    add_everyone(run, tally);
    for (size_t i = 0; i < run->state->count; i++) {
        const Agent *agent = &run->state->agents[i];
        tally->part += !agent->dead && is_steered(world_profile(run->world, agent)) &&
                       is_by_a_light(run, agent);
    }
}

static void tally_gather(const WorldRun *run, TrialShare *tally)
{
    add_everyone(run, tally);
    g_autofree uint32_t *sizes = g_new0(uint32_t, run->groups->len + 1);
    uint32_t largest = 0;
    for (size_t i = 0; i < run->groups->len; i++) {
        uint32_t group = g_array_index(run->groups, uint32_t, i);
        if (group != GROUP_NONE) {
            sizes[group]++;
            largest = MAX(largest, sizes[group]);
        }
    }
    tally->part += largest;
}

typedef struct {
    void (*tally)(const WorldRun *run, TrialShare *tally); /* after each step */
    const char *words;                                     /* follows a percentage */
} Measure;

static const Measure measures[] = {
    [TRIAL_CATCH] = {tally_catch, "of the prey are caught"},
    [TRIAL_EAT] = {tally_eat, "of the lights are eaten"},
    [TRIAL_SURVIVE] = {tally_survive, "of the flock survive"},
    [TRIAL_ESCORT] = {tally_escort, "of the time is spent near a light"},
    [TRIAL_GATHER] = {tally_gather, "of the flock keep in one group"},
};
G_STATIC_ASSERT(G_N_ELEMENTS(measures) + 1 == G_N_ELEMENTS(trial_judge_names));

typedef struct {
    const Assignment *assignment;
    const Part *part;
    const Measure *measure;
    World *first; /* as its file has it */
} TrialPlan;

/* Where the seed moves nobody, the steered are turned a little, so that the runs still differ. */
static void nudge(World *world)
{
    State *start = world_start(world);
    Random random = random_stream((uint64_t)world->settings.seed, STREAM_NUDGE, 0, 0);
    for (size_t i = 0; i < start->count; i++) {
        Agent *agent = &start->agents[i];
        if (is_steered(world_profile(world, agent))) {
            double turn = radians(random_between(&random, -NUDGE_DEGREES, NUDGE_DEGREES));
            agent->heading = wrap_into(agent->heading + turn, FULL_TURN);
        }
    }
}

/* For the run of this number, from 0. */
static World *read_world(const TrialPlan *plan, int run, GError **error)
{
    Overrides how = {.has_seed = run > 0, .start_only = true};
    how.seed = run > 0 ? (int)(((int64_t)plan->first->settings.seed + run) & INT32_MAX) : 0;
    World *world = assignment_world(plan->assignment, plan->part->world, &how, error);
    if (world != NULL && run > 0 &&
        state_hash(world_start(world)) == state_hash(world_start(plan->first))) {
        nudge(world);
    }
    return world;
}

/* Rounded down, so that a near miss never reads as the goal. */
static double percent(double share)
{
    return floor(100 * share + 1e-9);
}

/* The last of its steps in which anything that is steered lived. */
static int last_step_alive(const WorldRun *run)
{
    int last = 0;
    for (size_t i = 0; i < run->log->paths->len; i++) {
        const Path *path = run->log->paths->pdata[i];
        last = is_steered(world_run_profile(run, path)) ? MAX(last, path->last) : last;
    }
    return last;
}

/* The verdict lists the runs, and pictures the first. NULL for a fault of ours. */
static Verdict *run_several(const TrialPlan *plan, const NamedMind *mind, int set, double *mean,
                            GError **error)
{
    const Part *part = plan->part;
    g_autoptr(Verdict) verdict = verdict_new(
        VERDICT_SHORT_OF_GOAL, "In %d runs of the world %s, each of %d steps:", TRIAL_RUNS,
        part->world, part->steps);
    *mean = 0;
    int wiped_out = 0;
    for (int i = 0; i < TRIAL_RUNS; i++) {
        g_autoptr(World) world = read_world(plan, set * TRIAL_RUNS + i, error);
        if (world == NULL) {
            return NULL;
        }
        RunSet runs = {world, mind, .work = INT64_MAX};
        g_autoptr(WorldRun) run =
            world_run_new(&runs, world_start(runs.world), plan->measure == &measures[TRIAL_GATHER]);
        TrialShare tally = {0};
        while (world_run_steps(run) < part->steps && world_run_step(run)) {
            plan->measure->tally(run, &tally);
        }
        if (runs.error != NULL) {
            Verdict *failed = verdict_of_failure(&runs, error);
            g_error_free(runs.error);
            return failed;
        }
        double share = tally.whole > 0 ? tally.part / tally.whole : 0;
        *mean += share / TRIAL_RUNS;
        verdict_add(verdict, "%s%.0f%%%s", i + 1 == TRIAL_RUNS ? "and " : "", percent(share),
                    i + 1 == TRIAL_RUNS   ? "."
                    : i + 2 == TRIAL_RUNS ? ""
                                          : ",");
        int last = last_step_alive(run);
        wiped_out += last < world_run_steps(run);
        if (i == 0) {
            Evidence *evidence =
                evidence_attach(verdict, run, last,
                                last < world_run_steps(run) ? "the last of yours dies"
                                                            : "the end of the first run");
            evidence->first = MAX(last - STEPS_SHOWN, 0);
            evidence->last = last;
        }
    }
    if (wiped_out > 0) {
        verdict_add(verdict, "In %d of them, all that you steer died.", wiped_out);
    }
    return g_steal_pointer(&verdict);
}

/* What comes of no steering at all, which earns nothing. */
static double measure_luck(const TrialPlan *plan)
{
    double still = 0;
    double straight = 0;
    verdict_free(run_several(plan, &(NamedMind){.mind = &mind_still}, 0, &still, NULL));
    verdict_free(run_several(plan, &(NamedMind){.mind = &mind_straight}, 0, &straight, NULL));
    return fmax(still, straight);
}

static bool meets_goal(const Part *part, double mean)
{
    return mean >= part->goal - 1e-9;
}

Verdict *judge_trial(const Assignment *assignment, const Part *part, const NamedMind *mind,
                     GError **error)
{
    TrialPlan plan = {assignment, part, &measures[judge_index(trial_judge_names, part->judge)],
                      NULL};
    g_autoptr(World) first = plan.first = read_world(&plan, 0, error);
    if (first != NULL && world_start(first)->count > JUDGED_MAX_AGENTS) {
        fail(error, "%s: a trial's world can have %d agents at most", part->where,
             JUDGED_MAX_AGENTS);
        return NULL;
    }
    double mean = 0;
    Verdict *verdict = first != NULL ? run_several(&plan, mind, 0, &mean, error) : NULL;
    if (verdict == NULL || verdict->kind == VERDICT_NO_BRAIN) {
        return verdict;
    }
    for (int set = 1; set < SETS_IF_RIGHT && mind->trust == TRUST_RIGHT && !meets_goal(part, mean);
         set++) {
        double again = 0;
        g_autoptr(Verdict) later = run_several(&plan, mind, set, &again, error);
        if (later == NULL) {
            verdict_free(verdict);
            return NULL;
        }
        if (later->kind != VERDICT_NO_BRAIN && meets_goal(part, again)) {
            mean = again;
            verdict_free(verdict);
            verdict = g_steal_pointer(&later);
        }
    }
    verdict->brain = g_strdup(mind->name);
    verdict->summary = g_strdup_printf("%.0f%% %s, and the goal is %g%%", percent(mean),
                                       plan.measure->words, 100 * part->goal);
    if (meets_goal(part, mean)) {
        verdict->kind = VERDICT_SHOWN;
        verdict->credit = 1;
        return verdict;
    }
    double luck = measure_luck(&plan);
    verdict->credit = mean > luck ? (mean - luck) / (part->goal - luck) : 0;
    if (percent(luck) > 0) {
        verdict_add(verdict, "Points begin above %.0f%%, which comes of never turning.",
                    percent(luck));
    }
    verdict_add(verdict, "To watch the first run: flockwork view %s", part->world);
    return verdict;
}
