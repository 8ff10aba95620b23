/* Do rocks keep a flock from a light that it could have reached? */
#include "generate/ways.h"
#include "grader/judges/world_run.h"

G_STATIC_ASSERT((int)JUDGED_MAX_AGENTS <= (int)WAYS_MAX_ROCKS);

/* A flock that is walled in, and never gets this far from where it began, is simply held fast. */
static const double LEAST_ROOM = 15;

/* A flocker steers for a light if, from this far off its corner, it turns this much this soon. */
enum { PIXELS_OFF = 40, DEGREES_TO_TURN = 10, STEPS_TO_TURN = 30, MOST_TRIED = 30 };

typedef struct {
    const Path *path; /* in the run with the rocks */
    const Ways *ways; /* that reach it, or NULL */
    Vector place;     /* where they reach it */
    int eaten;        /* the step at which the flock eats it with no rocks, or 0 */
} Light;

typedef struct {
    WorldRun *run;  /* the world as it is */
    GArray *lights; /* Light: those that are left */
    Ways *ways[2];  /* at the start, and at the end */
    int last_meal;  /* the step at which the last light went */
} Trap;

static void trap_clear(Trap *trap)
{
    ways_free(trap->ways[0]);
    ways_free(trap->ways[1]);
    g_array_unref(trap->lights);
    world_run_free(trap->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trap, trap_clear)

/* Drops the lights that are gone from this run, or have lost a portion. True if any are left. */
static bool keep_uneaten(Trap *trap, const WorldRun *run)
{
    for (guint i = trap->lights->len; i-- > 0;) {
        int32_t id = g_array_index(trap->lights, Light, i).path->agent.id;
        const Path *light = world_run_find(run, id);
        if (!path_lives(light, run->step) || light->bitten > 0) {
            g_array_remove_index(trap->lights, i);
            trap->last_meal = run->step;
        }
    }
    return trap->lights->len > 0;
}

static void run_with_rocks(Trap *trap, WorldRun *run)
{
    while (keep_uneaten(trap, run) && run->step < JUDGED_STEPS && world_run_step(run)) {
    }
}

static bool is_hunted(const WorldRun *run)
{
    bool hunted = false;
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->paths, i);
        hunted |= is_steered(path->profile) && path->bitten > 0;
    }
    return hunted;
}

/* Vector: where the flockers that follow lights are. */
static GArray *find_seekers(const World *world, const State *state)
{
    GArray *places = g_array_new(false, false, sizeof(Vector));
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (!agent->dead && is_seeker(world_profile(world, agent), agent)) {
            Vector place = agent_position(agent);
            g_array_append_val(places, place);
        }
    }
    return places;
}

/* Rocks and lights can drift, so a way at the start or at the end will do. */
static void find_ways(Trap *trap)
{
    const World *world = trap->run->world;
    for (size_t i = 0; i < trap->lights->len; i++) {
        Light *light = &g_array_index(trap->lights, Light, i);
        for (int end = 0; end < 2 && light->ways == NULL; end++) {
            if (trap->ways[end] == NULL) {
                const State *state = end ? trap->run->state : world_start(world);
                g_autoptr(GArray) seekers = find_seekers(world, state);
                trap->ways[end] = ways_new(world, state, (Vector *)seekers->data, seekers->len);
            }
            light->place = end ? light->path->latest : agent_position(&light->path->agent);
            if (ways_reach(trap->ways[end], light->place, light->path->profile->size)) {
                light->ways = trap->ways[end];
            }
        }
    }
}

/* The best case among the lights that the flock eats with no rocks, or NULL if it eats none. */
static const Light *run_without_rocks(Trap *trap, WorldRun *run)
{
    bool any_way = false;
    for (size_t i = 0; i < trap->lights->len; i++) {
        any_way |= g_array_index(trap->lights, Light, i).ways != NULL;
    }
    const Light *best = NULL;
    while ((best == NULL || (any_way && best->ways == NULL)) && run->step < JUDGED_STEPS &&
           world_run_step(run)) {
        const GArray *events = sim_events(run->sim);
        for (size_t i = 0; i < events->len; i++) {
            const Event *event = &g_array_index(events, Event, i);
            bool by_flock = event->type == EVENT_MEAL && world_run_steers(run, event->agent);
            for (size_t j = 0; by_flock && j < trap->lights->len; j++) {
                Light *light = &g_array_index(trap->lights, Light, j);
                if (light->path->agent.id == event->other) {
                    light->eaten = run->step;
                    best =
                        best == NULL || (best->ways == NULL && light->ways != NULL) ? light : best;
                }
            }
        }
    }
    return best;
}

static bool is_held_fast(const WorldRun *run)
{
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->paths, i);
        bool seeks = is_seeker(path->profile, &path->agent);
        for (int step = path->born; seeks && step <= path->last; step++) {
            Vector moved = vector_subtract(path_at(path, step), path_at(path, path->born));
            if (vector_length(moved) >= LEAST_ROOM) {
                return false;
            }
        }
    }
    return true;
}

/* Alone with the light, which it has in view ahead and to its right. */
static bool turns_to(RunSet *runs, const Agent *seeker, const Agent *light)
{
    const Space *space = &runs->world->settings.space;
    const Profile *profile = world_profile(runs->world, seeker);
    double angle = fmin(M_PI / 4, profile->view_angle / 2);
    double corner = world_profile(runs->world, light)->size * M_SQRT1_2;
    WeightedForce to = force_make(fmin(corner + PIXELS_OFF, 0.9 * profile->sight), angle);
    Vector middle = {space->width / 2, space->height / 2, space->depth / 2};
    g_autoptr(State) start = state_copy(world_start(runs->world));
    start->count = 0;
    agent_move_to(state_add(start, light), middle);
    Agent *placed = state_add(start, seeker);
    agent_move_to(placed, space_confine(space, vector_subtract(middle, (Vector){to.fx, to.fy, 0})));
    placed->heading = 0;
    g_autoptr(WorldRun) run = world_run_new(runs, start, false);
    const Path *path = world_run_find(run, seeker->id);
    while (run->step < STEPS_TO_TURN && world_run_step(run)) {
        double heading = path_waypoint(path, run->step)->heading;
        if (angle_signed(heading) > fmin(radians(DEGREES_TO_TURN), angle / 2)) {
            return true;
        }
    }
    return false;
}

/* A flock that eats the light only because it was aimed at it has no plan to fall short of. */
static bool can_steer(const Trap *trap, const Light *light)
{
    const State *start = world_start(trap->run->world);
    const Agent *last = NULL;
    for (size_t i = 0, tried = 0; i < start->count && tried < MOST_TRIED; i++) {
        const Agent *agent = &start->agents[i];
        if (is_seeker(world_profile(trap->run->world, agent), agent) &&
            (last == NULL || agent->profile != last->profile)) {
            if (turns_to(trap->run->runs, agent, &light->path->agent)) {
                return true;
            }
            last = agent;
            tried++;
        }
    }
    return false;
}

static Verdict *describe_light(const Trap *trap, const Light *light)
{
    Vector at = agent_position(&light->path->agent);
    VerdictKind kind = light->ways == NULL && is_held_fast(trap->run) ? VERDICT_CANNOT_MOVE
                       : !can_steer(trap, light)                      ? VERDICT_CANNOT_STEER
                       : light->ways == NULL                          ? VERDICT_WALLED_IN
                                                                      : VERDICT_SHOWN;
    if (run_set_is_cut_short(trap->run->runs)) {
        return NULL;
    }
    Verdict *verdict = verdict_new(kind, "The light at (%.0f, %.0f) is uneaten after %d steps,",
                                   at.x, at.y, JUDGED_STEPS);
    const char *caption = "there is no way to the light";
    if (kind == VERDICT_SHOWN) {
        caption = "uneaten, though there is a way (dashed)";
        verdict_add(verdict,
                    "though there is a way to it, and with no rocks the flock eats it at step %d.",
                    light->eaten);
        if (light->eaten > JUDGED_STEPS / 2) {
            verdict->needs_person = true;
            verdict_add(verdict, "That is late, so the rocks may only be a delay.");
        }
    } else if (kind == VERDICT_CANNOT_STEER) {
        caption = "the flock does not steer for the light";
        verdict_add(verdict, "but the flock is not going after it: put right beside the light, no "
                             "flocker turns to it. They must be able to see it and to turn, and "
                             "be drawn to it.");
    } else if (kind == VERDICT_WALLED_IN) {
        verdict_add(verdict, "but the rocks leave no way to it at all, so not even a flock that "
                             "could plan would get there. For all the points, leave a way round "
                             "that the flock fails to find.");
    } else {
        verdict_add(verdict, "but only because the flock starts inside rock and cannot move.");
    }
    Evidence *evidence = evidence_attach(verdict, trap->run, JUDGED_STEPS, caption);
    evidence_mark(evidence, light->path);
    if (kind == VERDICT_SHOWN) {
        evidence->route = ways_route(light->ways, light->place, light->path->profile->size);
    }
    return verdict;
}

static Verdict *describe_meal(const Trap *trap)
{
    Verdict *verdict = verdict_new(
        VERDICT_LIGHT_EATEN,
        "No light is left after step %d, and one must last %d steps. Put more in the way: a cup "
        "of rocks that opens towards the flock holds it better than a flat wall does.",
        trap->last_meal, JUDGED_STEPS);
    evidence_attach(verdict, trap->run, trap->last_meal, "the last light is eaten");
    return verdict;
}

static Verdict *describe_hunt(const Trap *trap)
{
    Verdict *verdict = verdict_new(
        VERDICT_HUNTED,
        "A light is left only because predators eat the flock: without them it gets past the rocks "
        "and no light is left after step %d. The rocks must be what stops it.",
        trap->last_meal);
    evidence_attach(verdict, trap->run, JUDGED_STEPS, "the flock has been eaten");
    return verdict;
}

/* Pixels from its edge, and steps: a flock that misses a light by less has gone for it. */
enum { NEAR_MISS = 60, SAME_PASS = 10, STEPS_SHOWN = 100 };

typedef struct {
    const Path *flocker; /* NULL if there is none */
    int step;
    double distance;
    bool on_right;
} Nearest;

/* When a flocker comes nearest to a light: in all the run, or around `other` on its other side. */
static Nearest find_nearest(const WorldRun *run, const Path *light, const Nearest *other)
{
    Nearest nearest = {.distance = INFINITY};
    int first = other != NULL ? MAX(other->step - SAME_PASS, 0) : 0;
    int last = other != NULL ? other->step + SAME_PASS : JUDGED_STEPS;
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->paths, i);
        if (!is_steered(path->profile) || (other != NULL && path == other->flocker)) {
            continue;
        }
        for (int step = MAX(first, path->born); step <= MIN(last, path->last); step++) {
            Vector to = path_offset(&run->world->settings.space, path, light, step);
            if (vector_length(to) < nearest.distance && path_lives(light, step)) {
                double heading = path_waypoint(path, step)->heading;
                bool on_right = angle_signed(angle_atan2(to.y, to.x) - heading) < 0;
                if (other == NULL || on_right != other->on_right) {
                    nearest = (Nearest){path, step, vector_length(to), on_right};
                }
            }
        }
    }
    return nearest;
}

/* Says what the flock does in `open`, a run without rocks, in place of eating the light. */
static Verdict *describe_miss(const WorldRun *open, const Path *light)
{
    Verdict *verdict = verdict_new(
        VERDICT_NOT_THE_ROCKS,
        "The light at (%.0f, %.0f) is uneaten after %d steps, but the flock does not eat it with "
        "the rocks taken away either, so they are not what stops it. In that run,",
        light->agent.x, light->agent.y, JUDGED_STEPS);
    Nearest one = find_nearest(open, light, NULL);
    Nearest two = find_nearest(open, light, &one);
    double near = light->profile->size / 2 + NEAR_MISS;
    if (one.flocker == NULL || one.distance > near) {
        verdict_add(verdict,
                    "no flocker comes within %.0f px of it. Make sure that they can see "
                    "it, can turn to it, and get there in time.",
                    floor(one.distance));
    } else if (one.flocker->last < JUDGED_STEPS && one.flocker->last == one.step) {
        verdict_add(verdict, "flocker %d dies beside it at step %d.", one.flocker->agent.id,
                    one.step);
    } else if (two.distance <= near) {
        verdict_add(verdict,
                    "flockers %d and %d pass on either side of it at step %d, %.0f and %.0f px "
                    "from its centre, and neither touches it. Make the light larger, or start a "
                    "flocker in line with it.",
                    one.flocker->agent.id, two.flocker->agent.id, one.step, one.distance,
                    two.distance);
    } else {
        verdict_add(verdict,
                    "flocker %d comes nearest, at step %d, and passes %.0f px from its centre. "
                    "Make the light larger, or let the flock turn more tightly.",
                    one.flocker->agent.id, one.step, one.distance);
    }
    Evidence *evidence =
        evidence_attach(verdict, open, one.step, "with no rocks, the nearest that the flock comes");
    evidence->last = MIN(open->step, one.step + STEPS_SHOWN);
    evidence->first = MAX(one.step - 2 * STEPS_SHOWN, 0);
    evidence_mark(evidence, light);
    verdict->step = -1; /* the world itself has no such step */
    return verdict;
}

Verdict *judge_stuck(RunSet *runs)
{
    g_auto(Trap)
        trap = {world_run_without(runs, 0), .lights = g_array_new(false, false, sizeof(Light))};
    for (size_t i = 0; i < trap.run->paths->len; i++) {
        Light light = {.path = g_ptr_array_index(trap.run->paths, i)};
        if (light.path->profile->category == LIGHT) {
            g_array_append_val(trap.lights, light);
        }
    }
    run_with_rocks(&trap, trap.run);
    if (trap.lights->len == 0) {
        return describe_meal(&trap);
    }
    g_autoptr(GArray) survivors = find_seekers(trap.run->world, trap.run->state);
    if (is_hunted(trap.run) && survivors->len == 0) {
        g_autoptr(WorldRun) spared = world_run_without(runs, BIT(PREDATOR));
        run_with_rocks(&trap, spared);
        if (trap.lights->len == 0) {
            return describe_hunt(&trap);
        }
    }
    if (run_set_is_cut_short(runs)) {
        return NULL;
    }
    find_ways(&trap);
    g_autoptr(WorldRun) open = world_run_without(runs, BIT(OBSTACLE));
    const Light *light = run_without_rocks(&trap, open);
    if (light != NULL) {
        return describe_light(&trap, light);
    }
    int32_t first = g_array_index(trap.lights, Light, 0).path->agent.id;
    return run_set_is_cut_short(runs) ? NULL : describe_miss(open, world_run_find(open, first));
}
