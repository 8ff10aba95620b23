/* Do runs meet a goal? A flock turns a last digit into another run, so what counts is the mean of a
 * series of them. A trial is also run in layouts that the student has not seen. */
#include "base/angle.h"
#include "base/number.h"
#include "base/random.h"
#include "generate/ways.h"
#include "grader/judges/world_run.h"

/* Code that is right in every other part gets more series, as only chance can fail it. */
enum { SERIES_RUNS = 5, SERIES_IF_RIGHT = 3 };
enum { STREAM_NUDGE = 0x6e756467, STREAM_REARRANGE = 0x72656172 };
enum { NUDGE_DEGREES = 10, STEPS_SHOWN = 60, REARRANGEMENTS = 12, FEWEST_REARRANGED = 3 };

/* The author did not choose the rearranged layouts, so they count only against code that keeps less
 * than this share of its credit in them. */
static const double LEAST_KEPT = 0.7;

/* In each step of a trial. */
static const double SECONDS_FOR_AN_AGENT = 4e-6;

/* How far a rearrangement moves the steered, as a share of the world's shorter side. */
static const double FARTHEST_MOVE = 0.2;

/* ---- The worlds of a series ----------------------------------------------------------------- */

/* Whether two seeds give much the same layout, so that one memorised route could fit both. */
static bool is_same_layout(const World *one, const World *other)
{
    const Space *space = &one->settings.space;
    const State *ours = world_start(one);
    const State *theirs = world_start(other);
    bool is_same = ours->count == theirs->count;
    for (size_t i = 0; is_same && i < ours->count; i++) {
        Vector moved = space_offset(space, agent_position(&ours->agents[i]),
                                    agent_position(&theirs->agents[i]));
        is_same = vector_length(moved) <= FARTHEST_MOVE * fmin(space->width, space->height);
    }
    return is_same;
}

/* The world for the run of this number, from 0, which has a seed of its own. Where that changes
 * nothing, the steered are turned a little so that the runs still differ. `*is_fixed` is cleared
 * if it gives another layout. */
static World *open_run(const char *name, const char *text, int run, bool *is_fixed, GError **error)
{
    g_autoptr(World) first = world_parse(name, text, &(Overrides){.start_only = true}, error);
    if (first != NULL && world_start(first)->count > JUDGED_MAX_AGENTS) {
        fail(error, "%s: a trial's world can have %d agents at most", name, JUDGED_MAX_AGENTS);
        return NULL;
    }
    if (first == NULL || run == 0) {
        return g_steal_pointer(&first);
    }
    int seed = (int)(((int64_t)first->settings.seed + run) & INT32_MAX);
    World *world = world_parse(name, text, &(Overrides){true, seed, .start_only = true}, error);
    if (world == NULL) {
        return NULL;
    }
    *is_fixed &= is_same_layout(first, world);
    bool is_unchanged = state_hash(world_start(world)) == state_hash(world_start(first));
    Random random = random_stream((uint64_t)seed, STREAM_NUDGE, 0, 0);
    for (size_t i = 0; is_unchanged && i < world_start(world)->count; i++) {
        Agent *agent = &world_start(world)->agents[i];
        if (is_steered(world_profile(world, agent))) {
            double turn = radians(random_between(&random, -NUDGE_DEGREES, NUDGE_DEGREES));
            agent->heading = wrap_into(agent->heading + turn, FULL_TURN);
        }
    }
    return world;
}

static bool is_open_way(const World *world, Vector from, Vector move)
{
    const Space *space = &world->settings.space;
    const State *start = world_start(world);
    bool is_open = space_wraps(space) || space_contains(space, vector_add(from, move));
    for (const Agent *rock = start->agents; rock < start->agents + start->count; rock++) {
        const Profile *profile = world_profile(world, rock);
        Vector at = space_offset(space, agent_position(rock), from);
        is_open &= profile->category != OBSTACLE ||
                   !square_blocks(profile->size, at, vector_add(at, move));
    }
    return is_open;
}

/* Sets the same task in a way that no memorised route fits. The steered face another way, and start
 * elsewhere on their own side of the rocks. Every other layout is mirrored too. */
static void rearrange(World *world, bool mirrors)
{
    const Space *space = &world->settings.space;
    State *start = world_start(world);
    Random random = random_stream((uint64_t)world->settings.seed, STREAM_REARRANGE, 0, 0);
    double distance = fmin(space->width, space->height) *
                      random_between(&random, FARTHEST_MOVE / 2, FARTHEST_MOVE);
    WeightedForce arrow = force_make(distance, random_between(&random, 0, FULL_TURN));
    Vector move = {arrow.fx, arrow.fy, 0};
    double turn = radians(random_between(&random, 45, 315));
    for (Agent *agent = start->agents; agent < start->agents + start->count; agent++) {
        if (is_steered(world_profile(world, agent))) {
            agent->heading = wrap_into(agent->heading + turn, FULL_TURN);
            if (is_open_way(world, agent_position(agent), move)) {
                agent_move_to(agent, space_confine(space, vector_add(agent_position(agent), move)));
            }
        }
    }
    for (Agent *agent = start->agents; mirrors && agent < start->agents + start->count; agent++) {
        agent_move_to(agent,
                      space_confine(space, (Vector){agent->x, space->height - agent->y, agent->z}));
        agent->heading = wrap_into(-agent->heading, FULL_TURN);
    }
}

/* `count` worlds for the series of this number, taken from the assignment's files in turn. With no
 * files, they are of the world that was handed in. */
static GPtrArray *open_series(const JudgeOptions *options, const GPtrArray *paths, guint count,
                              int series, bool *is_fixed, GError **error)
{
    g_autoptr(GPtrArray) worlds = g_ptr_array_new_with_free_func((GDestroyNotify)world_free);
    for (guint i = 0; i < count; i++) {
        guint files = paths != NULL ? paths->len : 1;
        const char *path = paths != NULL ? paths->pdata[i % files] : NULL;
        g_autofree char *name = path != NULL ? assignment_path(options->assignment, path)
                                             : g_strdup(options->part->name);
        g_autofree char *text = path != NULL ? assignment_text(options->assignment, path, error)
                                             : g_strdup(options->text);
        int run = series * (int)count + (int)(i / files);
        World *world = text != NULL ? open_run(name, text, run, is_fixed, error) : NULL;
        if (world == NULL) {
            return NULL;
        }
        g_free(world->name); /* a grade must not depend on where the folder lies */
        world->name = g_path_get_basename(name);
        world->name[strcspn(world->name, ".")] = '\0';
        g_ptr_array_add(worlds, world);
    }
    return g_steal_pointer(&worlds);
}

/* ---- Figures -------------------------------------------------------------------------------- */

/* How far a figure is outside the goal. */
static double miss(const Part *part, double figure)
{
    double by = fmax(part->goal.min - figure, figure - part->goal.max);
    return !isfinite(figure) ? INFINITY : by > 1e-9 ? by : 0;
}

/* A share is in per cent. The rest have three digits. No near miss is rounded into the goal. */
static NumberText figure_text(const Part *part, double figure)
{
    bool is_share = part_share(part) != SHARE_NONE;
    double scale = is_share ? 100 : 1;
    while (!is_share && figure != 0 && fabs(figure) * scale < 100) {
        scale *= 10;
    }
    double digits =
        figure > part->goal.max ? ceil(figure * scale - 1e-9) : floor(figure * scale + 1e-9);
    NumberText words = number_figure((is_share ? digits : digits / scale) + 0.0);
    g_strlcat(words.text, is_share ? "%" : "", sizeof words.text);
    return isfinite(figure) ? words : (NumberText){"no number"};
}

static char *summarize(const Part *part, double mean)
{
    static const char *const share_words[SHARE_NONE] = {
        "of the prey are caught", "of the lights are eaten", "of the flock survive",
        "of the time is spent near a light", "of the flock keep in one group"};
    ShareMeasure share = part_share(part);
    const char *unit = share != SHARE_NONE ? "%" : "";
    Range goal =
        share != SHARE_NONE ? (Range){100 * part->goal.min, 100 * part->goal.max} : part->goal;
    g_autofree char *range =
        isinf(goal.max)
            ? g_strdup_printf("%s%g%s", *unit != '\0' ? "" : "at least ", goal.min, unit)
        : isinf(goal.min) ? g_strdup_printf("at most %g%s", goal.max, unit)
                          : g_strdup_printf("from %g%s to %g%s", goal.min, unit, goal.max, unit);
    NumberText figure = figure_text(part, mean);
    return share != SHARE_NONE
               ? g_strdup_printf("%s %s, and the goal is %s", figure.text, share_words[share],
                                 range)
               : g_strdup_printf("%s is %s, and the goal is %s", part->measure, figure.text, range);
}

/* ---- A series ------------------------------------------------------------------------------- */

/* Passes on a mind's decisions, and notes whether it ever does anything. */
typedef struct {
    Mind mind;
    Mind *watched;
    bool turns, moves;
} Witness;

static bool witness_think(Mind *mind, const World *world, const State *state, Plan *plan,
                          GError **error)
{
    Witness *witness = (Witness *)mind;
    bool decided = witness->watched->think(witness->watched, world, state, plan, error);
    for (size_t i = 0; decided && i < state->count; i++) {
        if (!state->agents[i].dead && is_steered(world_profile(world, &state->agents[i]))) {
            witness->turns |= plan->intents[i].turn != 0;
            witness->moves |= plan->intents[i].speed != 0;
        }
    }
    return decided;
}

/* The last of its steps in which anything that is steered lived. */
static int last_step_alive(const WorldRun *run)
{
    int last = 0;
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = run->paths->pdata[i];
        last = is_steered(path->profile) ? MAX(last, path->last) : last;
    }
    return last;
}

/* The verdict lists the runs, and pictures the first. NULL if they are cut short. */
static Verdict *run_series(RunSet *runs, const GPtrArray *worlds, double *mean)
{
    const Part *part = runs->options->part;
    const World *first = worlds->pdata[0];
    g_autoptr(Verdict) verdict = verdict_new(
        VERDICT_SHORT_OF_GOAL, "In %u runs of the world %s, each of %d steps:", worlds->len,
        first->name, part->steps);
    *mean = 0;
    int wiped_out = 0;
    for (guint i = 0; i < worlds->len; i++) {
        if (runs->mind->runner != NULL) {
            runner_restart(runs->mind->runner); /* no run may learn from the one before */
        }
        runs->world = worlds->pdata[i];
        double figure = 0;
        g_autoptr(WorldRun) run = measure_run(runs, &figure);
        if (run_set_is_cut_short(runs)) {
            return NULL;
        }
        *mean += figure / worlds->len;
        guint left = worlds->len - i - 1;
        verdict_add(verdict, "%s%s%s", left == 0 ? "and " : "", figure_text(part, figure).text,
                    left == 0   ? "."
                    : left == 1 ? ""
                                : ",");
        int last = last_step_alive(run);
        wiped_out += last < part->steps;
        if (i == 0) {
            Evidence *evidence = evidence_attach(verdict, run, last,
                                                 last < part->steps ? "the last of yours dies"
                                                                    : "the end of the first run");
            evidence->first = MAX(last - STEPS_SHOWN, 0);
            evidence->last = last;
        }
    }
    if (part_share(part) == SHARE_NONE && part_steps_measured(part) > 1) {
        verdict_add(verdict, "Each is the mean of its last %d steps.", part->over);
    }
    if (wiped_out > 0) {
        verdict_add(verdict, "In %d of them, all that you steer died.", wiped_out);
    }
    return g_steal_pointer(&verdict);
}

/* The mean that one of our own minds reaches. A fault cuts `runs` short. */
static double mean_with(RunSet *runs, const NamedMind *mind, const GPtrArray *worlds)
{
    RunSet ours = {.mind = mind,
                   .work = runs->options->part->kind == PART_TRIAL ? INT64_MAX : JUDGED_WORK,
                   .options = runs->options};
    double mean = NAN;
    verdict_free(run_set_is_cut_short(runs) ? NULL : run_series(&ours, worlds, &mean));
    if (ours.error != NULL) {
        fail(&runs->error, "%s", ours.error->message);
        g_error_free(ours.error);
    }
    return ours.too_large ? NAN : mean;
}

/* Gives a series its credit, which starts from what comes of no steering at all. */
static Verdict *judge_series(RunSet *runs, const GPtrArray *worlds)
{
    const Part *part = runs->options->part;
    const NamedMind *mind = runs->mind;
    Witness witness = {{witness_think}, .watched = mind->mind};
    runs->mind = &(NamedMind){mind->name, &witness.mind, mind->trust, mind->runner};
    double mean = 0;
    g_autoptr(Verdict) verdict = run_series(runs, worlds, &mean);
    runs->mind = mind;
    if (verdict == NULL) {
        return NULL;
    }
    verdict->summary = summarize(part, mean);
    bool is_met = miss(part, mean) == 0;
    bool is_trial = part->kind == PART_TRIAL;
    bool is_idle = !witness.turns || !witness.moves;
    bool is_doubted = !is_trial || is_idle || runs->options->self_check;
    double luck = NAN;
    bool is_still = false;
    if (is_met ? is_doubted : is_trial) {
        double still = mean_with(runs, &(NamedMind){.mind = &mind_still}, worlds);
        double straight = mean_with(runs, &(NamedMind){.mind = &mind_straight}, worlds);
        is_still = miss(part, still) <= miss(part, straight);
        luck = is_still ? still : straight;
    }
    bool is_free = is_met && miss(part, luck) == 0;
    if (is_free) {
        g_autofree char *measured = verdict->summary;
        verdict->summary = g_strdup_printf("%s, but %s meets this goal too", measured,
                                           is_still ? "standing still" : "flying straight");
    }
    /* An author is only warned of a goal that flying straight meets, as the starter stands still.
     */
    if (is_free && (!is_trial || is_idle || is_still)) {
        verdict_add(verdict, "What happens with no steering earns nothing.%s",
                    is_trial ? "" : " Start the flock so that its rules have to bring this about.");
    } else if (is_met) {
        verdict->kind = VERDICT_SHOWN;
        verdict->credit = 1;
    } else if (isfinite(luck) && miss(part, luck) > 0) {
        verdict->credit = fmax(1 - miss(part, mean) / miss(part, luck), 0);
        if (g_ascii_strtod(figure_text(part, luck).text, NULL) != 0) {
            verdict_add(verdict, "Points begin %s %s, which comes of never turning.",
                        luck < part->goal.min ? "above" : "below", figure_text(part, luck).text);
        }
    }
    return run_set_is_cut_short(runs) ? NULL : g_steal_pointer(&verdict);
}

Verdict *judge_goal(RunSet *runs)
{
    g_autoptr(GPtrArray) worlds =
        open_series(runs->options, NULL, SERIES_RUNS, 0, &(bool){false}, &runs->error);
    return worlds != NULL ? judge_series(runs, worlds) : NULL;
}

/* ---- A trial -------------------------------------------------------------------------------- */

/* Rearranges the worlds, and keeps some of those in which the reference still meets the goal. */
static void keep_rearranged(RunSet *runs, GPtrArray *worlds)
{
    guint kept = 0;
    for (guint tried = 0; kept < MIN(worlds->len, SERIES_RUNS); tried++) {
        rearrange(worlds->pdata[kept], tried % 2 == 0);
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, worlds->pdata[kept]);
        if (miss(runs->options->part, mean_with(runs, &runs->options->minds[0], one)) == 0) {
            kept++;
        } else {
            g_ptr_array_remove_index(worlds, kept);
        }
    }
    g_ptr_array_set_size(worlds, (int)kept);
}

/* A series gets the time of any other part, and more for its size while that can be spared. */
static void allow_time(Runner *runner, const GPtrArray *worlds, int steps)
{
    double usual = PART_SECONDS * MAX(worlds->len, SERIES_RUNS) / SERIES_RUNS;
    double more = 0;
    for (guint i = 0; i < worlds->len; i++) {
        more += SECONDS_FOR_AN_AGENT * (double)world_start(worlds->pdata[i])->count * steps;
    }
    runner_set_limits(runner, CALL_SECONDS,
                      fmax(runner_grant(runner, usual), runner_grant(runner, usual + more)));
}

/* The verdict of the first series in these files, or of a later one that passes. NULL with no error
 * if too few rearrangements can be done. */
static Verdict *try_files(const JudgeOptions *options, const GPtrArray *paths, bool rearranges,
                          bool *is_fixed, GError **error)
{
    const NamedMind *mind = &options->minds[options->count - 1];
    guint count = rearranges ? REARRANGEMENTS : MAX(paths->len, SERIES_RUNS);
    g_autoptr(Verdict) best = NULL;
    for (int series = 0; series < (mind->trust == TRUST_RIGHT ? SERIES_IF_RIGHT : 1); series++) {
        RunSet runs = {.mind = mind, .work = INT64_MAX, .options = options};
        g_autoptr(GPtrArray) worlds = open_series(options, paths, count, series, is_fixed, error);
        if (worlds == NULL) {
            return NULL;
        }
        if (rearranges) {
            keep_rearranged(&runs, worlds);
        }
        if (mind->runner != NULL) {
            allow_time(mind->runner, worlds, options->part->steps);
        }
        g_autoptr(Verdict) verdict =
            worlds->len >= FEWEST_REARRANGED ? judge_series(&runs, worlds) : NULL;
        g_autoptr(GError) failure = runs.error;
        if (failure != NULL && (verdict = verdict_of_failure(&runs, error)) == NULL) {
            return NULL;
        }
        if (series == 0 || (verdict != NULL && verdict->credit == 1)) {
            verdict_free(best);
            best = g_steal_pointer(&verdict);
        }
        if (best == NULL || best->credit == 1 || best->kind == VERDICT_NO_BRAIN) {
            break;
        }
    }
    return g_steal_pointer(&best);
}

/* Of the unseen runs a student is told only the mean, as even the words of a crash could tell more.
 */
static void lower_to_unseen(Verdict *verdict, const Verdict *unseen, const JudgeOptions *options,
                            const GPtrArray *hidden)
{
    verdict->kind = VERDICT_SHORT_OF_GOAL;
    verdict->credit = unseen->credit;
    g_free(verdict->summary);
    verdict->summary = g_strconcat(
        "in layouts that you have not seen, ",
        unseen->summary != NULL ? unseen->summary : "your code crashed or ran out of time", NULL);
    verdict_add(verdict,
                "It does worse in %s. Steer by what is perceived, and not by a route or a number "
                "that fits one world.",
                hidden->len > 0 ? "the instructor's other worlds, which are not shown"
                                : "the same world when it starts elsewhere, faces another way, or "
                                  "finds the world mirrored");
    if (options->self_check && hidden->len > 0) {
        const char *figures = strchr(unseen->reason, ':');
        verdict_add(verdict, "The files of hidden/%s, in the order of their names, gave%s",
                    options->part->name, figures != NULL ? figures : unseen->reason);
    }
}

Verdict *judge_trial(const JudgeOptions *options, GError **error)
{
    const Part *part = options->part;
    g_autofree char *path = g_strconcat("worlds/", part->world, ".xml", NULL);
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    g_ptr_array_add(seen, path);
    bool is_fixed = true;
    g_autoptr(Verdict) verdict = try_files(options, seen, false, &is_fixed, error);
    if (verdict == NULL || verdict->kind == VERDICT_NO_BRAIN) {
        return g_steal_pointer(&verdict);
    }
    verdict->brain = g_strdup(options->minds[options->count - 1].name);
    g_autofree char *pattern = g_strconcat(HIDDEN_FOLDER "/", part->name, "/*.xml", NULL);
    g_autoptr(GPtrArray) hidden = assignment_list(options->assignment, pattern);
    bool rearranges = hidden->len == 0 && is_fixed && options->minds[0].trust == TRUST_REFERENCE;
    if (verdict->credit > 0 && (hidden->len > 0 || rearranges)) {
        g_autoptr(GError) wrong = NULL;
        g_autoptr(Verdict) unseen =
            try_files(options, rearranges ? seen : hidden, rearranges, &is_fixed, &wrong);
        if (wrong != NULL) {
            g_propagate_error(error, g_steal_pointer(&wrong));
            return NULL;
        }
        if (unseen != NULL && unseen->credit < verdict->credit * (rearranges ? LEAST_KEPT : 1)) {
            lower_to_unseen(verdict, unseen, options, hidden);
        }
    }
    if (verdict->credit < 1) {
        verdict_add(verdict, "To watch the first run: flockwork view %s", part->world);
    }
    return g_steal_pointer(&verdict);
}
