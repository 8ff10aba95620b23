/* Does a flock part around a rock, and join up again?
 *
 * Through the middle of each rock run gates: lines at eight angles. A flocker that crosses one has
 * passed the rock, on the left or the right, going one of sixteen ways. Two that go the same way on
 * opposite sides make a parting if they were one group before the rock, and it stands once both are
 * beyond the rock and one group again. A wall needs no rule of its own, as whoever goes round its
 * two ends, or through two of its gaps, has had one of its rocks between them. */
#include "base/angle.h"
#include "generate/ways.h"
#include "grader/judges/split_report.h"

enum {
    GATES = 8,
    WAYS = 2 * GATES,
    MOST_STEPS_APART = 44, /* "about 40" */
    STEPS_TO_APPROACH = 200,
    /* Two that are still drawing apart have not rejoined, unless they stay linked this long. */
    STEPS_TO_SETTLE = 40,
    MOST_PARTINGS = 100000, /* watched at once, to bound the memory */
};

/* A flocker passes a cluster if it comes this near, or within its own clearance or link. */
static const double LEAST_REACH = 150;
/* Rocks with less than this between them are one cluster. */
static const double CLUSTER_GAP = 50;

typedef struct {
    const Path *path;
    double size;
    size_t cluster;          /* the index of its cluster's first rock */
    GArray *passes[WAYS][2]; /* Pass: the recent ones, by way and side; NULL until there is one */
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
    Run *run;
    const Space *space;
    Vector ways[WAYS];
    Rock *rocks;
    size_t rock_count;
    bool *near;       /* working space: for each cluster */
    GArray *partings; /* Parting: those that may yet rejoin */
    Finding finding;  /* the nearest to a split so far */
    Parting best;     /* the case behind the finding */
    bool passed_any;
} Watch;

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y;
}

static double cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

static Vector minus(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, 0};
}

static void spend(const Watch *watch, size_t work)
{
    *watch->run->trial->work -= (int64_t)work;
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

static void find_rocks(Watch *watch)
{
    const GPtrArray *paths = watch->run->history->paths;
    Rock *rocks = watch->rocks = g_new0(Rock, paths->len);
    watch->near = g_new0(bool, paths->len);
    size_t count = 0;
    for (size_t i = 0; i < paths->len; i++) {
        const Path *path = g_ptr_array_index(paths, i);
        const Profile *profile = run_profile(watch->run, path);
        if (profile->category == OBSTACLE) {
            rocks[count] = (Rock){.path = path, .size = profile->size, .cluster = count};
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
    return minus(minus(path_at(pass->flocker, step), path_at(parting->rock->path, step)),
                 pass->laps);
}

/* 1 beyond the rock, -1 before it, and 0 alongside. */
static int progress(const Parting *parting, int which, int step)
{
    double extent = parting->rock->size / 2 * (fabs(parting->way.x) + fabs(parting->way.y)) + 1;
    double along = dot(place(parting, which, step), parting->way);
    return (along > extent) - (along < -extent);
}

static bool both_live(const Parting *parting, int step)
{
    return path_lives(parting->passes[0].flocker, step) &&
           path_lives(parting->passes[1].flocker, step);
}

static bool one_group(const Parting *parting, int step)
{
    return both_live(parting, step) && path_moment(parting->passes[0].flocker, step)->group ==
                                           path_moment(parting->passes[1].flocker, step)->group;
}

/* A flock on the far side of the torus has some members on each side of the rock, but the short way
 * from one to the other does not lead past it. */
static bool pass_same_copy(const Watch *watch, const Parting *parting, int step)
{
    Vector between = minus(place(parting, 0, step), place(parting, 1, step));
    return !space_wraps(watch->space) || (fabs(between.x) <= watch->space->width / 2 &&
                                          fabs(between.y) <= watch->space->height / 2);
}

static void note(Watch *watch, Finding finding, const Parting *parting)
{
    if (finding > watch->finding) {
        watch->finding = finding;
        watch->best = *parting;
    }
}

static void consider(Watch *watch, Parting parting)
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
            parting.gap =
                vector_length(minus(place(&parting, 0, second), place(&parting, 1, second)));
            if (watch->partings->len < MOST_PARTINGS) {
                g_array_append_val(watch->partings, parting);
            }
            return;
        }
    }
    if (approached) {
        note(watch, FINDING_NOT_ONE_GROUP, &parting);
    }
}

static void add_pass(Watch *watch, Rock *rock, int way, int side, Pass pass)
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
    for (size_t i = opposite->len; i-- > 0 && *watch->run->trial->work > 0;) {
        Pass earlier = g_array_index(opposite, Pass, i);
        if (earlier.flocker != pass.flocker) {
            consider(watch, (Parting){{earlier, pass}, rock, .way = watch->ways[way]});
        }
    }
    g_array_append_val(rock->passes[way][side], pass);
}

static void watch_gates(Watch *watch, const Path *flocker, Rock *rock)
{
    int step = run_steps(watch->run);
    Vector now = space_offset(watch->space, rock->path->latest, flocker->latest);
    if (outside(now, rock->size) < 0) {
        return;
    }
    /* Both ends come from the paths, so that no crossing is lost between two roundings. */
    Vector apart = minus(path_at(flocker, step), path_at(rock->path, step));
    Vector laps = {round((apart.x - now.x) / watch->space->width) * watch->space->width,
                   round((apart.y - now.y) / watch->space->height) * watch->space->height, 0};
    now = minus(apart, laps);
    Vector before = minus(minus(path_at(flocker, step - 1), path_at(rock->path, step - 1)), laps);
    Vector move = minus(path_at(flocker, step), path_at(flocker, step - 1));
    for (int gate = 0; gate < GATES; gate++) {
        bool was_before = dot(before, watch->ways[gate]) < 0;
        if (was_before != (dot(now, watch->ways[gate]) < 0)) {
            int way = was_before ? gate : gate + GATES;
            Vector along = watch->ways[way];
            if (dot(move, along) > 0) {
                int side = cross(along, now) > 0;
                add_pass(watch, rock, way, side, (Pass){flocker, step, laps});
            }
        }
    }
}

static void watch_flocker(Watch *watch, const Path *flocker)
{
    const FlockerAttributes *flocking = &run_profile(watch->run, flocker)->flocking;
    double reach = fmax(LEAST_REACH, fmax(flocking->clearance, 2 * flocking->separation));
    memset(watch->near, 0, watch->rock_count * sizeof(bool));
    for (size_t i = 0; i < watch->rock_count; i++) {
        const Rock *rock = &watch->rocks[i];
        Vector offset = space_offset(watch->space, rock->path->latest, flocker->latest);
        watch->near[rock->cluster] |= outside(offset, rock->size) < reach;
    }
    for (size_t i = 0; i < watch->rock_count; i++) {
        Rock *rock = &watch->rocks[i];
        if (watch->near[rock->cluster] && path_lives(rock->path, run_steps(watch->run))) {
            spend(watch, 2);
            watch_gates(watch, flocker, rock);
        }
    }
}

static bool cluster_divides(const Watch *watch, const Parting *parting)
{
    const Path *first = parting->passes[0].flocker;
    Vector between = space_offset(watch->space, first->latest, parting->passes[1].flocker->latest);
    spend(watch, watch->rock_count);
    for (size_t i = 0; i < watch->rock_count; i++) {
        const Rock *rock = &watch->rocks[i];
        Vector from = space_offset(watch->space, rock->path->latest, first->latest);
        if (rock->cluster == parting->rock->cluster &&
            square_blocks(rock->size, from, (Vector){from.x + between.x, from.y + between.y, 0})) {
            return true;
        }
    }
    return false;
}

/* Whether the rock still lies between their two paths. It does not if one of them has doubled back
 * and followed the other, for then they have gone the same way round it. */
static bool paths_enclose(const Watch *watch, const Parting *parting, int now)
{
    spend(watch, 4 * (size_t)(now - parting->together));
    double bearings[2] = {0};
    for (int which = 0; which < 2; which++) {
        Vector last = {-parting->way.x, -parting->way.y, 0};
        for (int step = parting->together; step <= now; step++) {
            Vector next = place(parting, which, step);
            bearings[which] += angle_atan2(cross(last, next), dot(last, next));
            last = next;
        }
    }
    return fabs(bearings[0] - bearings[1]) > M_PI;
}

static bool has_rejoined(const Watch *watch, const Parting *parting, int step)
{
    if (!one_group(parting, step)) {
        return false;
    }
    Vector between = space_offset(watch->space, parting->passes[0].flocker->latest,
                                  parting->passes[1].flocker->latest);
    bool settled = step - parting->passes[1].step >= STEPS_TO_SETTLE;
    return (settled || vector_length(between) < parting->gap) && !cluster_divides(watch, parting);
}

/* False once its fate is known. */
static bool follow_parting(Watch *watch, Parting *parting)
{
    int step = run_steps(watch->run);
    bool over = !both_live(parting, step) || step > parting->passes[1].step + STEPS_TO_REJOIN;
    for (int which = 0; which < 2; which++) {
        parting->beyond[which] |= progress(parting, which, step) > 0;
    }
    if (!parting->beyond[0] || !parting->beyond[1]) {
        return !over;
    }
    if (over && !one_group(parting, step)) {
        note(watch, FINDING_NEVER_REJOINS, parting);
    }
    if (over || !has_rejoined(watch, parting, step)) {
        return !over;
    }
    if (paths_enclose(watch, parting, step)) {
        note(watch, FINDING_SHOWN, parting);
    }
    return false;
}

static void watch_partings(Watch *watch)
{
    guint kept = 0;
    spend(watch, 4 * (size_t)watch->partings->len);
    for (size_t i = 0; i < watch->partings->len && watch->finding != FINDING_SHOWN; i++) {
        Parting parting = g_array_index(watch->partings, Parting, i);
        if (follow_parting(watch, &parting)) {
            g_array_index(watch->partings, Parting, kept++) = parting;
        }
    }
    g_array_set_size(watch->partings, kept);
}

static void watch_run(Watch *watch)
{
    Run *run = watch->run;
    while (watch->finding != FINDING_SHOWN &&
           (run_steps(run) < TRIAL_STEPS || watch->partings->len > 0) && run_step(run)) {
        int step = run_steps(run);
        for (size_t i = 0; i < run->history->paths->len && step <= TRIAL_STEPS; i++) {
            const Path *path = g_ptr_array_index(run->history->paths, i);
            if (run_profile(run, path)->kind == KIND_FLOCKER && path_lives(path, step) &&
                path->born < step) {
                watch_flocker(watch, path);
            }
        }
        watch_partings(watch);
    }
}

static Verdict *describe(const Watch *watch)
{
    if (watch->run->too_large && watch->finding != FINDING_SHOWN) {
        return verdict_too_large(watch->run->world);
    }
    if (watch->finding == FINDING_NEVER_PARTS) {
        return split_describe_none(watch->run, watch->passed_any);
    }
    const Pass *passes = watch->best.passes;
    SplitCase found = {
        .finding = watch->finding,
        .flockers = {passes[0].flocker, passes[1].flocker},
        .steps = {passes[0].step, passes[1].step},
        .rock = watch->best.rock->path,
    };
    return split_describe(watch->run, &found);
}

static void watch_clear(Watch *watch)
{
    for (size_t i = 0; i < watch->rock_count; i++) {
        for (int way = 0; way < WAYS; way++) {
            g_clear_pointer(&watch->rocks[i].passes[way][0], g_array_unref);
            g_clear_pointer(&watch->rocks[i].passes[way][1], g_array_unref);
        }
    }
    g_free(watch->rocks);
    g_free(watch->near);
    g_array_unref(watch->partings);
}

Verdict *judge_split(const Trial *trial, GError **error)
{
    g_autoptr(Run) run = run_new(trial, 0, true);
    Watch watch = {
        .run = run,
        .space = &run->world->settings.space,
        .partings = g_array_new(false, false, sizeof(Parting)),
        .finding = FINDING_NEVER_PARTS,
    };
    for (int way = 0; way < WAYS; way++) {
        double angle = FULL_TURN * way / WAYS;
        watch.ways[way] = (Vector){angle_cos(angle), angle_sin(angle), 0};
    }
    find_rocks(&watch);
    watch_run(&watch);
    Verdict *verdict = run_failed(run, error) ? NULL : describe(&watch);
    watch_clear(&watch);
    return verdict;
}
