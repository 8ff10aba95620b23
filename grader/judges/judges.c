#include "base/error.h"
#include "grader/judges/copies.h"
#include "grader/judges/trial.h"
#include "world/read.h"

static const struct {
    const char *name;
    Verdict *(*judge)(const Trial *trial, GError **error);
} tasks[TASK_COUNT] = {
    [TASK_SPLIT] = {"split", judge_split},
    [TASK_STUCK] = {"stuck", judge_stuck},
    [TASK_STORY] = {"story", judge_story},
};

const char *task_name(Task task)
{
    return tasks[task].name;
}

bool task_of_file(const char *path, Task *task)
{
    g_autofree char *name = g_path_get_basename(path);
    for (Task each = 0; each < TASK_COUNT; each++) {
        size_t length = strlen(tasks[each].name);
        if (g_ascii_strncasecmp(name, tasks[each].name, length) == 0 &&
            !g_ascii_isalpha(name[length])) {
            *task = each;
            return true;
        }
    }
    return false;
}

typedef struct {
    size_t flock, movers, seekers, rocks, lights;
} Census;

static Census take_census(Task task, const World *world)
{
    Mask flock = task == TASK_STORY ? FLOCKING_KINDS : BIT(KIND_FLOCKER);
    const State *start = world_start(world);
    Census census = {0};
    for (size_t i = 0; i < start->count; i++) {
        const Agent *agent = &start->agents[i];
        const Profile *profile = world_profile(world, agent);
        bool in_flock = (BIT(profile->kind) & flock) != 0;
        census.flock += in_flock;
        census.movers += in_flock && can_move(profile, agent);
        census.seekers += is_seeker(profile, agent);
        census.rocks += profile->category == OBSTACLE;
        census.lights += profile->category == LIGHT;
    }
    return census;
}

/* What can be told from the file alone, or NULL if the world needs running. */
static Verdict *inspect(Task task, const World *world)
{
    if (!world->settings.runnable) {
        return verdict_new(FINDING_RECORDING,
                           "It has runnable=\"false\", so it is only a recording and no flocker "
                           "decides anything. Hand in the world itself, not a log of it.");
    }
    Census census = take_census(task, world);
    if (census.flock < 2) {
        return verdict_new(FINDING_NO_FLOCK, "It has %s, and a flock needs at least two.",
                           census.flock == 0 ? "no flocker" : "only one flocker");
    }
    if (census.movers < 2) {
        return verdict_new(FINDING_CANNOT_MOVE,
                           "The flock cannot move. A flocker needs a forwardMax above 0, and to "
                           "start from rest it needs a decelMax above 0 too.");
    }
    if (task != TASK_STORY && census.rocks == 0) {
        return verdict_new(FINDING_NO_ROCK, "It has no rock for the flock to %s.",
                           task == TASK_SPLIT ? "part around" : "be stuck behind");
    }
    if (task == TASK_STUCK && census.lights == 0) {
        return verdict_new(FINDING_NO_LIGHT, "It has no light for the flock to go after.");
    }
    if (task == TASK_STUCK && census.seekers == 0) {
        return verdict_new(FINDING_FOLLOW_OFF, "Its flockers have follow switched off, so they "
                                               "never try to reach the light.");
    }
    return NULL;
}

static bool fly_straight(Mind *mind, const World *world, const State *state, Plan *plan,
                         GError **error)
{
    (void)mind;
    (void)error;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        if (profile->kind == KIND_FLOCKER) {
            plan->intents[i] = (Intent){.decided = true, .speed = profile->forward_max};
        }
    }
    return true;
}

/* One verdict in the making. */
typedef struct {
    Task task;
    const World *world;
    const Panel *panel;
    int64_t work;
    Verdict *best;
    bool settled; /* a brain that is known to be right has run it */
} Hearing;

/* False for a fault of ours. */
static bool hear(Hearing *hearing, const Witness *witness, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Trial trial = {hearing->world, witness, &hearing->work};
    g_autoptr(Verdict) verdict = tasks[hearing->task].judge(&trial, &failure);
    if (verdict != NULL) {
        hearing->settled |= witness->standing != STANDING_UNPROVEN;
    } else if (witness->standing != STANDING_REFERENCE &&
               g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_autofree char *cause = g_strndup(failure->message, strcspn(failure->message, "\n"));
        bool is_ended = g_str_has_suffix(cause, "?") || g_str_has_suffix(cause, ".");
        verdict = verdict_new(FINDING_NO_BRAIN, "It could not be run to the end. %s%s", cause,
                              is_ended ? "" : ".");
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (hearing->best == NULL || verdict->finding > hearing->best->finding ||
        hearing->best->finding == FINDING_NO_BRAIN) {
        verdict->witness = g_strdup(witness->name);
        verdict_free(hearing->best);
        hearing->best = g_steal_pointer(&verdict);
    }
    return true;
}

static bool is_shown(const Hearing *hearing)
{
    return hearing->best != NULL && hearing->best->finding == FINDING_SHOWN;
}

static bool hear_all(Hearing *hearing, bool proven, GError **error)
{
    for (size_t i = 0; i < hearing->panel->count && !is_shown(hearing); i++) {
        const Witness *witness = &hearing->panel->witnesses[i];
        if ((witness->standing != STANDING_UNPROVEN) == proven && !hear(hearing, witness, error)) {
            return false;
        }
    }
    return true;
}

static bool hear_everyone(Hearing *hearing, GError **error)
{
    if (!hear_all(hearing, true, error) ||
        (!hearing->settled && !hear_all(hearing, false, error))) {
        return false;
    }
    if (hearing->task != TASK_STORY || hearing->settled || is_shown(hearing)) {
        return true;
    }
    /* A story only has to run, and a brain that does not work yet should not count against it. */
    Mind straight = {fly_straight};
    return hear(hearing, &(Witness){NULL, &straight, STANDING_UNPROVEN}, error);
}

static Verdict *try_world(Task task, const World *world, const Panel *panel, GError **error)
{
    if (world_start(world)->count > TRIAL_MAX_AGENTS) {
        return task == TASK_STORY ? story_too_large() : verdict_too_large(world);
    }
    Hearing hearing = {task, world, panel, .work = TRIAL_WORK};
    if (!hear_everyone(&hearing, error)) {
        verdict_free(hearing.best);
        return NULL;
    }
    Verdict *verdict = hearing.best;
    if (verdict == NULL) {
        verdict = verdict_new(FINDING_NO_BRAIN, "It has all that it needs, but there is no "
                                                "working flocker.c to run it with.");
    }
    if (!hearing.settled) {
        verdict->provisional = true;
        verdict_add(verdict, "This is provisional until your code is right, because the "
                             "instructor's grader runs the world with a correct flocker.c.");
    }
    return verdict;
}

/* A course world is a fair place to start from. Whoever has made one do what it did not do before
 * has done the task, however little the picture has changed. */
static bool improves_on(const Original *original, Task task, const World *world, const Panel *panel,
                        Verdict **verdict, GError **error)
{
    if (!original->is_exercise || task == TASK_STORY) {
        return true;
    }
    g_autoptr(World) shipped = world_read(original->path, NULL, error);
    g_autoptr(Verdict) before = shipped == NULL ? NULL : try_world(task, shipped, panel, error);
    if (before == NULL || before->credit > 0) {
        return before != NULL;
    }
    g_autoptr(Verdict) after = try_world(task, world, panel, error);
    if (after != NULL && after->credit > 0) {
        *verdict = g_steal_pointer(&after);
        return true;
    }
    return after != NULL;
}

Verdict *judge_world(Task task, const World *world, const Panel *panel, GError **error)
{
    Verdict *verdict = inspect(task, world);
    if (verdict != NULL) {
        return verdict;
    }
    const Original *original = panel->allow_copies ? NULL : copy_find_original(world);
    if (original == NULL) {
        return try_world(task, world, panel, error);
    }
    /* Any two flockers make a story, so a likeness is left to the person who watches it. */
    if (task == TASK_STORY && original->is_exercise && !copy_is_plain(world)) {
        verdict = try_world(task, world, panel, error);
        if (verdict != NULL) {
            verdict_add(verdict, "It is laid out much like the course's world %s.", original->name);
        }
        return verdict;
    }
    if (!improves_on(original, task, world, panel, &verdict, error) || verdict != NULL) {
        return verdict;
    }
    return verdict_new(FINDING_COPY,
                       "It is a copy of the world \"%s\" that comes with flockwork: the two have "
                       "their agents in nearly the same places. Lay out a world of your own.",
                       original->name);
}
