/* Does a flock part around a rock, and join up again?
 *
 * Through the middle of each rock run gates: lines at eight angles. A flocker that crosses one has
 * passed the rock, on the left or the right, going one of sixteen ways. Two that go the same way on
 * opposite sides make a parting if they were one group before the rock, and it stands once both are
 * beyond the rock and one group again. A wall needs no rule of its own, as whoever goes round its
 * two ends, or through two of its gaps, has had one of its rocks between them.
 *
 * The rock must also be the cause, so the two are compared with themselves in a run without it. */
#include "generate/ways.h"
#include "grader/judges/world_run.h"

enum {
    GATES = 8,
    WAYS = 2 * GATES,
    MOST_STEPS_APART = 44, /* "about 40" */
    STEPS_TO_APPROACH = 200,
    STEPS_TO_REJOIN = 300,
    /* Two that are still drawing apart have not rejoined, unless they stay linked this long. */
    STEPS_TO_SETTLE = 40,
    MOST_PARTINGS = 100000, /* watched at once, to bound the memory */
};

/* A flocker passes a cluster if it comes this near, or within its own clearance or link. */
static const double LEAST_REACH = 150;
/* Rocks with less than this between them are one cluster. */
static const double CLUSTER_GAP = 50;
/* The least that a rock must add to the gap between two flockers, and to a heading, in degrees. */
static const double LEAST_WIDENING = 2;
static const double LEAST_SWERVE = 1;

typedef struct {
    const Path *path;
    double size;
    size_t cluster;          /* the index of its cluster's first rock */
    GArray *passes[WAYS][2]; /* Pass: the recent ones, by way and side; NULL until there is one */
    WorldRun *without; /* for a cluster's first rock: the run without that cluster, once needed */
} Rock;

typedef struct {
    const Path *flocker;
    int step;
    Vector laps; /* from the rock's path to the copy of it that was passed */
} Pass;

typedef struct {
    Pass passes[2]; /* the earlier first */
    const Rock *rock;
    Vector way;
    int together;   /* the last step at which they were one group, before the rock */
    double gap;     /* between them at the later pass */
    bool beyond[2]; /* each has left the rock behind */
} Parting;

typedef struct {
    WorldRun *run;
    const Space *space;
    Vector ways[WAYS];
    Rock *rocks;
    size_t rock_count;
    bool *near;       /* working space: for each cluster */
    GArray *partings; /* Parting: those that may yet rejoin */
    VerdictKind kind; /* the nearest to a split so far */
    Parting best;     /* the case behind the kind */
    bool passed_any;
} SplitWatch;

static double cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

static void spend(const SplitWatch *watch, size_t work)
{
    watch->run->runs->work -= (int64_t)work;
}

/* How far outside a square a point is, along the axis on which it is furthest. */
static double outside(Vector offset, double size)
{
    return fmax(fabs(offset.x), fabs(offset.y)) - size / 2;
}

static size_t cluster_root(Rock *rocks, size_t rock)
{
    while (rocks[rock].cluster != rock) {
        rocks[rock].cluster = rocks[rocks[rock].cluster].cluster;
        rock = rocks[rock].cluster;
    }
    return rock;
}

static void find_rocks(SplitWatch *watch)
{
    const GPtrArray *paths = watch->run->paths;
    Rock *rocks = watch->rocks = g_new0(Rock, paths->len);
    watch->near = g_new0(bool, paths->len);
    size_t count = 0;
    for (size_t i = 0; i < paths->len; i++) {
        const Path *path = g_ptr_array_index(paths, i);
        if (path->profile->category == OBSTACLE) {
            rocks[count] = (Rock){path, path->profile->size, .cluster = count};
            count++;
        }
    }
    watch->rock_count = count;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            Vector offset =
                space_offset(watch->space, rocks[i].path->latest, rocks[j].path->latest);
            if (outside(offset, rocks[i].size + rocks[j].size) < CLUSTER_GAP) {
                size_t a = cluster_root(rocks, i);
                size_t b = cluster_root(rocks, j);
                rocks[MAX(a, b)].cluster = MIN(a, b);
            }
        }
    }
    for (size_t i = 0; i < watch->rock_count; i++) {
        rocks[i].cluster = cluster_root(rocks, i);
    }
}

/* Where one of the two is, from the copy of the rock that it passed. */
static Vector place(const Parting *parting, int which, int step)
{
    const Pass *pass = &parting->passes[which];
    return vector_subtract(
        vector_subtract(path_at(pass->flocker, step), path_at(parting->rock->path, step)),
        pass->laps);
}

/* 1 beyond the rock, -1 before it, and 0 alongside. */
static int progress(const Parting *parting, int which, int step)
{
    double extent = parting->rock->size / 2 * (fabs(parting->way.x) + fabs(parting->way.y)) + 1;
    double along = vector_dot(place(parting, which, step), parting->way);
    return (along > extent) - (along < -extent);
}

static bool both_live(const Parting *parting, int step)
{
    return path_lives(parting->passes[0].flocker, step) &&
           path_lives(parting->passes[1].flocker, step);
}

static bool one_group(const Parting *parting, int step)
{
    return both_live(parting, step) && path_waypoint(parting->passes[0].flocker, step)->group ==
                                           path_waypoint(parting->passes[1].flocker, step)->group;
}

/* A flock on the far side of the torus has some members on each side of the rock, but the short way
 * from one to the other does not lead past it. */
static bool pass_same_copy(const SplitWatch *watch, const Parting *parting, int step)
{
    Vector between = vector_subtract(place(parting, 0, step), place(parting, 1, step));
    return !space_wraps(watch->space) || (fabs(between.x) <= watch->space->width / 2 &&
                                          fabs(between.y) <= watch->space->height / 2);
}

static void note(SplitWatch *watch, VerdictKind kind, const Parting *parting)
{
    if (kind > watch->kind) {
        watch->kind = kind;
        watch->best = *parting;
    }
}

static void consider(SplitWatch *watch, Parting parting)
{
    int first = parting.passes[0].step;
    int second = parting.passes[1].step;
    bool approached = false;
    int allowed = STEPS_TO_APPROACH;
    for (int step = first; allowed > 0 && both_live(&parting, step); step--) {
        spend(watch, 1);
        int one = progress(&parting, 0, step);
        int other = progress(&parting, 1, step);
        allowed -= one != 0 && other != 0; /* scraping along a rock can take any time */
        if (one >= 0 || other >= 0 || !pass_same_copy(watch, &parting, step)) {
            continue;
        }
        approached = true;
        if (one_group(&parting, step)) {
            parting.together = step;
            parting.gap = vector_length(
                vector_subtract(place(&parting, 0, second), place(&parting, 1, second)));
            if (watch->partings->len < MOST_PARTINGS) {
                g_array_append_val(watch->partings, parting);
            }
            return;
        }
    }
    if (approached) {
        note(watch, VERDICT_NOT_ONE_GROUP, &parting);
    }
}

static void add_pass(SplitWatch *watch, Rock *rock, int way, int side, Pass pass)
{
    watch->passed_any = true;
    for (int each = 0; each < 2; each++) {
        GArray **passes = &rock->passes[way][each];
        *passes = *passes != NULL ? *passes : g_array_new(false, false, sizeof(Pass));
        while ((*passes)->len > 0 &&
               g_array_index(*passes, Pass, 0).step < pass.step - MOST_STEPS_APART) {
            g_array_remove_index(*passes, 0);
        }
    }
    const GArray *opposite = rock->passes[way][1 - side];
    for (size_t i = opposite->len; i-- > 0 && watch->run->runs->work > 0;) {
        Pass earlier = g_array_index(opposite, Pass, i);
        if (earlier.flocker != pass.flocker) {
            consider(watch, (Parting){{earlier, pass}, rock, .way = watch->ways[way]});
        }
    }
    g_array_append_val(rock->passes[way][side], pass);
}

static void watch_gates(SplitWatch *watch, const Path *flocker, Rock *rock)
{
    int step = watch->run->step;
    Vector now = space_offset(watch->space, rock->path->latest, flocker->latest);
    if (outside(now, rock->size) < 0) {
        return;
    }
    /* Both ends come from the paths, so that no crossing is lost between two roundings. */
    Vector apart = vector_subtract(path_at(flocker, step), path_at(rock->path, step));
    Vector laps = {round((apart.x - now.x) / watch->space->width) * watch->space->width,
                   round((apart.y - now.y) / watch->space->height) * watch->space->height, 0};
    now = vector_subtract(apart, laps);
    Vector before = vector_subtract(
        vector_subtract(path_at(flocker, step - 1), path_at(rock->path, step - 1)), laps);
    Vector move = vector_subtract(path_at(flocker, step), path_at(flocker, step - 1));
    for (int gate = 0; gate < GATES; gate++) {
        bool was_before = vector_dot(before, watch->ways[gate]) < 0;
        if (was_before != (vector_dot(now, watch->ways[gate]) < 0)) {
            int way = was_before ? gate : gate + GATES;
            Vector along = watch->ways[way];
            if (vector_dot(move, along) > 0) {
                int side = cross(along, now) > 0;
                add_pass(watch, rock, way, side, (Pass){flocker, step, laps});
            }
        }
    }
}

static void watch_flocker(SplitWatch *watch, const Path *flocker)
{
    const FlockerAttributes *flocking = &flocker->profile->flocking;
    double reach = fmax(LEAST_REACH, fmax(flocking->clearance, 2 * flocking->separation));
    memset(watch->near, 0, watch->rock_count * sizeof(bool));
    for (size_t i = 0; i < watch->rock_count; i++) {
        const Rock *rock = &watch->rocks[i];
        Vector offset = space_offset(watch->space, rock->path->latest, flocker->latest);
        watch->near[rock->cluster] |= outside(offset, rock->size) < reach;
    }
    for (size_t i = 0; i < watch->rock_count; i++) {
        Rock *rock = &watch->rocks[i];
        if (watch->near[rock->cluster] && path_lives(rock->path, watch->run->step)) {
            spend(watch, 2);
            watch_gates(watch, flocker, rock);
        }
    }
}

static bool cluster_divides(const SplitWatch *watch, const Parting *parting)
{
    const Path *first = parting->passes[0].flocker;
    Vector between = space_offset(watch->space, first->latest, parting->passes[1].flocker->latest);
    spend(watch, watch->rock_count);
    for (size_t i = 0; i < watch->rock_count; i++) {
        const Rock *rock = &watch->rocks[i];
        Vector from = space_offset(watch->space, rock->path->latest, first->latest);
        if (rock->cluster == parting->rock->cluster &&
            square_blocks(rock->size, from, vector_add(from, between))) {
            return true;
        }
    }
    return false;
}

/* Whether the rock still lies between their two paths. It does not if one of them has doubled back
 * and followed the other, for then they have gone the same way round it. */
static bool paths_enclose(const SplitWatch *watch, const Parting *parting, int now)
{
    spend(watch, 4 * (size_t)(now - parting->together));
    double bearings[2] = {0};
    for (int which = 0; which < 2; which++) {
        Vector last = vector_scale(parting->way, -1);
        for (int step = parting->together; step <= now; step++) {
            Vector next = place(parting, which, step);
            bearings[which] += angle_atan2(cross(last, next), vector_dot(last, next));
            last = next;
        }
    }
    return fabs(bearings[0] - bearings[1]) > M_PI;
}

static bool has_rejoined(const SplitWatch *watch, const Parting *parting, int step)
{
    if (!one_group(parting, step)) {
        return false;
    }
    Vector between = space_offset(watch->space, parting->passes[0].flocker->latest,
                                  parting->passes[1].flocker->latest);
    bool settled = step - parting->passes[1].step >= STEPS_TO_SETTLE;
    return (settled || vector_length(between) < parting->gap) && !cluster_divides(watch, parting);
}

/* The run without a cluster, brought up to the present step. */
static const WorldRun *run_without_cluster(const SplitWatch *watch, size_t cluster)
{
    RunSet *runs = watch->run->runs;
    WorldRun **run = &watch->rocks[cluster].without;
    if (*run == NULL) {
        g_autoptr(State) start = state_copy(world_start(watch->run->world));
        for (size_t i = 0; i < watch->rock_count; i++) {
            state_find(start, watch->rocks[i].path->agent.id)->dead =
                watch->rocks[i].cluster == cluster;
        }
        *run = world_run_new(runs, start, false);
    }
    while ((*run)->step < watch->run->step && world_run_step(*run)) {
    }
    return *run;
}

/* Whether they steer otherwise, and are further apart, than they would be with no rock there. */
static bool rock_is_cause(const SplitWatch *watch, const Parting *parting, int now)
{
    const WorldRun *without = run_without_cluster(watch, parting->rock->cluster);
    const Path *real[2] = {parting->passes[0].flocker, parting->passes[1].flocker};
    const Path *alone[2] = {world_run_find(without, real[0]->agent.id),
                            world_run_find(without, real[1]->agent.id)};
    if (alone[0] == NULL || alone[1] == NULL || without->step < now) {
        return without->step == now; /* but for the rock, one would not have been born */
    }
    spend(watch, 4 * (size_t)(now - parting->together));
    bool wider = false;
    bool swerved = false;
    for (int step = parting->together; step <= now; step++) {
        wider |=
            vector_length(path_offset(watch->space, real[0], real[1], step)) >
            vector_length(path_offset(watch->space, alone[0], alone[1], step)) + LEAST_WIDENING;
        for (int which = 0; which < 2; which++) {
            double turn = path_waypoint(real[which], step)->heading -
                          path_waypoint(alone[which], step)->heading;
            swerved |= fabs(angle_signed(turn)) > radians(LEAST_SWERVE);
        }
    }
    return wider && swerved;
}

/* False once its fate is known. */
static bool follow_parting(SplitWatch *watch, Parting *parting)
{
    int step = watch->run->step;
    bool over = !both_live(parting, step) || step > parting->passes[1].step + STEPS_TO_REJOIN;
    for (int which = 0; which < 2; which++) {
        parting->beyond[which] |= progress(parting, which, step) > 0;
    }
    if (!parting->beyond[0] || !parting->beyond[1]) {
        return !over;
    }
    if (over && !one_group(parting, step)) {
        note(watch, VERDICT_NEVER_REJOINS, parting);
    }
    if (over || !has_rejoined(watch, parting, step)) {
        return !over;
    }
    if (paths_enclose(watch, parting, step)) {
        note(watch, rock_is_cause(watch, parting, step) ? VERDICT_SHOWN : VERDICT_NOT_THE_ROCKS,
             parting);
    }
    return false;
}

static void watch_partings(SplitWatch *watch)
{
    guint kept = 0;
    spend(watch, 4 * (size_t)watch->partings->len);
    for (size_t i = 0; i < watch->partings->len && watch->kind != VERDICT_SHOWN; i++) {
        Parting parting = g_array_index(watch->partings, Parting, i);
        if (follow_parting(watch, &parting)) {
            g_array_index(watch->partings, Parting, kept++) = parting;
        }
    }
    g_array_set_size(watch->partings, kept);
}

static void watch_run(SplitWatch *watch)
{
    WorldRun *run = watch->run;
    while (watch->kind != VERDICT_SHOWN && (run->step < JUDGED_STEPS || watch->partings->len > 0) &&
           world_run_step(run)) {
        int step = run->step;
        for (size_t i = 0; i < run->paths->len && step <= JUDGED_STEPS; i++) {
            const Path *path = g_ptr_array_index(run->paths, i);
            if (is_steered(path->profile) && path_lives(path, step) && path->born < step) {
                watch_flocker(watch, path);
            }
        }
        watch_partings(watch);
    }
}

/* ---- The verdict ----------------------------------------------------------------------------- */

enum { STEPS_SHOWN_BEFORE = 80, STEPS_SHOWN_AFTER = 30, STEPS_TO_OPEN = 15 };

/* The picture says most just after the pass, where the two are furthest apart. */
static int widest_step(const WorldRun *run, const Parting *found)
{
    int widest = found->passes[1].step;
    double most = 0;
    for (int step = widest; step <= MIN(found->passes[1].step + STEPS_TO_OPEN, run->step); step++) {
        Vector apart = path_offset(&run->world->settings.space, found->passes[0].flocker,
                                   found->passes[1].flocker, step);
        if (vector_length(apart) > most) {
            most = vector_length(apart);
            widest = step;
        }
    }
    return widest;
}

/* A run that has shown a split stands at the step where they rejoined, and is taken further. */
static Verdict *describe_parting(WorldRun *run, VerdictKind kind, const Parting *found)
{
    int step = widest_step(run, found);
    Verdict *verdict = verdict_new(
        kind, "Around step %d, flockers %d and %d pass the rock at (%.0f, %.0f) on opposite sides,",
        step, found->passes[0].flocker->agent.id, found->passes[1].flocker->agent.id,
        found->rock->path->agent.x, found->rock->path->agent.y);
    const char *caption = "the flock parts around a rock";
    int last = MIN(run->step, step + 2 * STEPS_SHOWN_AFTER);
    if (kind == VERDICT_SHOWN) {
        verdict_add(verdict, "and they are together beyond it at step %d.", run->step);
        /* A little further, to show them flying on. Nothing there can change the verdict. */
        for (int i = 0; i < STEPS_SHOWN_AFTER && world_run_step(run); i++) {
        }
        last = run->step;
    } else if (kind == VERDICT_NOT_THE_ROCKS) {
        caption = "the rock is not what parts them";
        verdict_add(verdict,
                    "but the rock is not what parts them: with it taken away, they fly as "
                    "far apart. Aim them at it, and let them see it and turn to avoid it.");
    } else if (kind == VERDICT_NEVER_REJOINS) {
        caption = "they part, and do not rejoin";
        verdict_add(verdict,
                    "but they are not one group again within %d steps. Give them a reason to meet "
                    "beyond the rock: one light, or more centering.",
                    STEPS_TO_REJOIN);
    } else {
        caption = "these two were not one group";
        verdict_add(verdict, "but they were not one group as they came up to it. Start them closer "
                             "together: flockers are linked within twice their separation.");
    }
    Evidence *evidence = evidence_attach(verdict, run, step, caption);
    evidence->first = MAX(found->passes[0].step - STEPS_SHOWN_BEFORE, 0);
    evidence->last = last;
    evidence_mark(evidence, found->passes[0].flocker);
    evidence_mark(evidence, found->passes[1].flocker);
    evidence_mark(evidence, found->rock->path);
    return verdict;
}

static Verdict *describe_none(const WorldRun *run, bool passed_any_rock)
{
    Verdict *verdict = verdict_new(
        VERDICT_NEVER_PARTS,
        "In %d steps %s. Aim the middle of the flock at a rock, with a light beyond it, and try a "
        "lower cw or aw.",
        JUDGED_STEPS,
        passed_any_rock ? "no two flockers get past a rock on opposite sides, going the same way "
                          "at about the same time"
                        : "the flock never passes near a rock");
    evidence_attach(verdict, run, MIN(run->step, JUDGED_STEPS), "the flock has not parted");
    return verdict;
}

static void watch_clear(SplitWatch *watch)
{
    for (size_t i = 0; i < watch->rock_count; i++) {
        world_run_free(watch->rocks[i].without);
        for (int way = 0; way < WAYS; way++) {
            g_clear_pointer(&watch->rocks[i].passes[way][0], g_array_unref);
            g_clear_pointer(&watch->rocks[i].passes[way][1], g_array_unref);
        }
    }
    g_free(watch->rocks);
    g_free(watch->near);
    g_array_unref(watch->partings);
}

Verdict *judge_split(RunSet *runs)
{
    g_autoptr(WorldRun) run = world_run_new(runs, world_start(runs->world), true);
    SplitWatch watch = {
        .run = run,
        .space = &run->world->settings.space,
        .partings = g_array_new(false, false, sizeof(Parting)),
        .kind = VERDICT_NEVER_PARTS,
    };
    for (int way = 0; way < WAYS; way++) {
        double angle = FULL_TURN * way / WAYS;
        watch.ways[way] = (Vector){angle_cos(angle), angle_sin(angle), 0};
    }
    find_rocks(&watch);
    watch_run(&watch);
    Verdict *verdict = NULL;
    if (watch.kind == VERDICT_SHOWN || !run_set_is_cut_short(runs)) {
        verdict = watch.kind == VERDICT_NEVER_PARTS
                      ? describe_none(run, watch.passed_any)
                      : describe_parting(run, watch.kind, &watch.best);
    }
    watch_clear(&watch);
    return verdict;
}
