#include "grader/judges/copies.h"
#include "grader/judges/world_run.h"
#include "world/read.h"

const Part *part_of_file(const Assignment *assignment, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const Part *found = NULL;
    for (size_t i = 0; i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        size_t length = strlen(part->name);
        if (part->kind == PART_WORLD && g_ascii_strncasecmp(name, part->name, length) == 0 &&
            !g_ascii_isalpha(name[length]) && (found == NULL || length > strlen(found->name))) {
            found = part;
        }
    }
    return found;
}

typedef struct {
    size_t flock, movers, seekers, rocks, lights, extended;
} WorldContents;

static WorldContents count_contents(WorldJudge judge, const World *world)
{
    const State *start = world_start(world);
    WorldContents contents = {0};
    for (size_t i = 0; i < start->count; i++) {
        const Agent *agent = &start->agents[i];
        const Profile *profile = world_profile(world, agent);
        bool in_flock = judge == JUDGE_STORY ? can_flock(profile) : is_steered(profile);
        contents.flock += in_flock;
        contents.movers += in_flock && can_move(profile, agent);
        contents.seekers += is_seeker(profile, agent);
        contents.extended += is_steered(profile) && profile->with_extensions;
        contents.rocks += profile->category == OBSTACLE;
        contents.lights += profile->category == LIGHT;
    }
    return contents;
}

/* What can be told from the file alone, or NULL if the world needs running. */
static Verdict *inspect(WorldJudge judge, const World *world)
{
    if (!world->settings.runnable) {
        return verdict_new(VERDICT_RECORDING,
                           "It has runnable=\"false\", so it is only a recording and no flocker "
                           "decides anything. Hand in the world itself, not a log of it.");
    }
    WorldContents contents = count_contents(judge, world);
    size_t fewest = judge == JUDGE_GOAL ? 1 : 2; /* a goal need not be about a flock */
    if (contents.flock < fewest) {
        return verdict_new(VERDICT_NO_FLOCK, "It has %s %s, and %s.",
                           contents.flock == 0 ? "no" : "only one",
                           kind_row(declared_in_use()->steered)->name,
                           fewest == 1 ? "it needs one" : "a flock needs at least two");
    }
    if (contents.movers < fewest) {
        return verdict_new(VERDICT_CANNOT_MOVE,
                           "The flock cannot move. A flocker needs a forwardMax above 0, and to "
                           "start from rest it needs a decelMax above 0 too.");
    }
    if ((judge == JUDGE_SPLIT || judge == JUDGE_STUCK) && contents.rocks == 0) {
        return verdict_new(VERDICT_NO_ROCK, "It has no rock for the flock to %s.",
                           judge == JUDGE_SPLIT ? "part around" : "be stuck behind");
    }
    if (judge == JUDGE_STUCK && contents.lights == 0) {
        return verdict_new(VERDICT_NO_LIGHT, "It has no light for the flock to go after.");
    }
    if (judge == JUDGE_STUCK && contents.seekers == 0) {
        return verdict_new(VERDICT_FOLLOW_OFF, "Its flockers have follow switched off, so they "
                                               "never try to reach the light.");
    }
    return NULL;
}

/* One verdict in the making. */
typedef struct {
    WorldJudge judge;
    const World *world;
    const JudgeOptions *options;
    int64_t work; /* what is left for all its runs */
    Verdict *best;
    bool settled; /* a brain that is known to be right has run it */
} Judging;

/* Both leave it to a person, but a story keeps its points meanwhile. */
static Verdict *too_large(const Judging *judging)
{
    Verdict *verdict = NULL;
    if (judging->judge == JUDGE_STORY) {
        verdict =
            verdict_new(VERDICT_SHOWN, "It loads and has a flock, and is too large to run here. "
                                       "A person will watch it.");
    } else {
        verdict =
            verdict_new(VERDICT_TOO_LARGE,
                        "With %zu agents it is too large to run to the end here, so a person "
                        "must judge it. A world of a few dozen flockers and a few hundred rocks "
                        "is judged at once.",
                        world_start(judging->world)->count);
    }
    verdict->needs_person = true;
    verdict->only_loaded = judging->judge == JUDGE_STORY;
    return verdict;
}

/* NULL for a fault of ours. */
static Verdict *run_with(Judging *judging, const NamedMind *mind, GError **error)
{
    static Verdict *(*const judges[])(RunSet *) = {judge_split, judge_stuck, judge_story,
                                                   judge_goal};
    RunSet runs = {judging->world, mind, .work = judging->work, .options = judging->options};
    Verdict *verdict = judges[judging->judge](&runs);
    /* A goal's series is long, so each mind has the whole allowance for it. */
    judging->work = judging->judge == JUDGE_GOAL && !runs.too_large ? JUDGED_WORK : runs.work;
    if (verdict == NULL) {
        verdict = runs.error != NULL ? verdict_of_failure(&runs, error) : too_large(judging);
    }
    g_clear_error(&runs.error);
    if (verdict != NULL) {
        verdict->brain = g_strdup(mind->name);
    }
    return verdict;
}

static bool is_better(const Verdict *verdict, const Verdict *best)
{
    return best == NULL || best->kind == VERDICT_NO_BRAIN || verdict->kind > best->kind ||
           (verdict->kind == best->kind && best->kind == VERDICT_LIGHT_EATEN &&
            verdict->step > best->step);
}

static bool is_shown(const Verdict *verdict)
{
    return verdict != NULL && verdict->kind == VERDICT_SHOWN;
}

/* Keeps the best verdict of the minds that are proven, or of those that are not. */
static bool try_minds(Judging *judging, const NamedMind *minds, size_t count, bool proven,
                      GError **error)
{
    for (size_t i = 0; i < count && !is_shown(judging->best); i++) {
        if ((minds[i].trust != TRUST_UNPROVEN) != proven) {
            continue;
        }
        g_autoptr(Verdict) verdict = run_with(judging, &minds[i], error);
        if (verdict == NULL) {
            return false;
        }
        judging->settled |= proven && verdict->kind != VERDICT_NO_BRAIN;
        if (is_better(verdict, judging->best)) {
            verdict_free(judging->best);
            judging->best = g_steal_pointer(&verdict);
        }
    }
    return true;
}

/* Only the student's code has their extension, so that is the run to show, if it can be had. */
static bool show_extension(Judging *judging, const JudgeOptions *options, GError **error)
{
    for (size_t i = 0; i < options->count; i++) {
        const NamedMind *mind = &options->minds[i];
        if (mind->trust != TRUST_REFERENCE && g_strcmp0(mind->name, judging->best->brain) != 0) {
            g_autoptr(Verdict) verdict = run_with(judging, mind, error);
            if (verdict == NULL) {
                return false;
            }
            if (is_shown(verdict) && !verdict->only_loaded) {
                verdict_free(judging->best);
                judging->best = g_steal_pointer(&verdict);
            } else {
                verdict_add(
                    judging->best,
                    "Your code could not run it, so the picture does not show your extension.");
            }
        }
    }
    return true;
}

static bool try_every_mind(Judging *judging, const JudgeOptions *options, GError **error)
{
    if (!try_minds(judging, options->minds, options->count, true, error) ||
        (!judging->settled && !try_minds(judging, options->minds, options->count, false, error))) {
        return false;
    }
    if (judging->judge != JUDGE_STORY) {
        return true;
    }
    if (!judging->settled) {
        /* A story only has to run, so a brain that does not work yet is not held against it. */
        NamedMind straight = {"fly-straight", &mind_straight, TRUST_UNPROVEN, NULL};
        return try_minds(judging, &straight, 1, false, error);
    }
    return !is_shown(judging->best) || judging->best->only_loaded ||
           count_contents(JUDGE_STORY, judging->world).extended == 0 ||
           show_extension(judging, options, error);
}

static Verdict *try_world(WorldJudge judge, const World *world, const JudgeOptions *options,
                          GError **error)
{
    Judging judging = {judge, world, options, .work = JUDGED_WORK};
    if (world_start(world)->count > JUDGED_MAX_AGENTS) {
        return too_large(&judging);
    }
    if (!try_every_mind(&judging, options, error)) {
        verdict_free(judging.best);
        return NULL;
    }
    Verdict *verdict = judging.best;
    if (verdict == NULL) {
        verdict = verdict_new(VERDICT_NO_BRAIN, "It has all that it needs, but there is no "
                                                "working flocker.c to run it with.");
    }
    if (!judging.settled) {
        verdict->provisional = true;
        verdict_add(verdict, "This is provisional until your code is right, because the "
                             "instructor's grader runs the world with a correct flocker.c.");
    }
    return verdict;
}

/* A course world is a fair place to start from. Whoever has made one do what it did not do before
 * has done the task, however little the picture has changed. */
static bool improves_on(const Original *original, WorldJudge judge, const World *world,
                        const JudgeOptions *options, Verdict **verdict, GError **error)
{
    if (!original->is_exercise || judge == JUDGE_STORY) {
        return true;
    }
    g_autoptr(World) shipped = world_parse(original->name, original->text, NULL, error);
    g_autoptr(Verdict) before = shipped == NULL ? NULL : try_world(judge, shipped, options, error);
    if (before == NULL || before->credit > 0) {
        return before != NULL;
    }
    g_autoptr(Verdict) after = try_world(judge, world, options, error);
    if (after != NULL && after->credit > 0) {
        *verdict = g_steal_pointer(&after);
        return true;
    }
    return after != NULL;
}

Verdict *judge_world(WorldJudge judge, const World *world, const JudgeOptions *options,
                     GError **error)
{
    Verdict *verdict = inspect(judge, world);
    if (verdict != NULL) {
        return verdict;
    }
    /* A goal is met by settings as much as by a layout, so a likeness says nothing. */
    const Original *original = options->self_check || judge == JUDGE_GOAL
                                   ? NULL
                                   : copy_find_original(options->assignment, world, false);
    if (original == NULL) {
        return try_world(judge, world, options, error);
    }
    /* Any two flockers make a story, so a likeness is left to the person who watches it. */
    if (judge == JUDGE_STORY && original->is_exercise &&
        copy_find_original(options->assignment, world, true) == NULL) {
        verdict = try_world(judge, world, options, error);
        if (verdict != NULL) {
            verdict_add(verdict, "It is laid out much like the course's world %s.", original->name);
        }
        return verdict;
    }
    if (!improves_on(original, judge, world, options, &verdict, error) || verdict != NULL) {
        return verdict;
    }
    return verdict_new(VERDICT_COPY,
                       "It is a copy of the world \"%s\" that comes with flockwork: the two have "
                       "their agents in nearly the same places. Lay out a world of your own.",
                       original->name);
}
