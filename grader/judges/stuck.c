/* Do rocks keep a flock from a light that it could have reached? */
#include "generate/ways.h"
#include "grader/judges/evidence.h"

G_STATIC_ASSERT((int)TRIAL_MAX_AGENTS <= (int)WAYS_MAX_ROCKS);

/* A flock that is walled in, and never gets this far from where it began, is simply held fast. */
static const double LEAST_ROOM = 15;

typedef struct {
    const Path *path; /* in the run with the rocks */
    const Ways *ways; /* that reach it, or NULL */
    Vector place;     /* where they reach it */
    int eaten;        /* the step at which the flock eats it with no rocks, or 0 */
} Light;

typedef struct {
    Run *run;       /* the world as it is */
    GArray *lights; /* Light: those that are left */
    Ways *ways[2];  /* at the start, and at the end */
    int last_meal;  /* the step at which the last light went */
    bool hunted;    /* a predator ate a flocker */
} Case;

static void case_clear(Case *c)
{
    ways_free(c->ways[0]);
    ways_free(c->ways[1]);
    g_array_unref(c->lights);
    run_free(c->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

static Kind kind_of(const Run *run, int32_t id)
{
    const Path *path = history_path(run->history, id);
    return path != NULL ? run_profile(run, path)->kind : KIND_COUNT;
}

/* Drops the lights that are gone from this run, and says whether any are left. */
static bool keep_uneaten(Case *c, const Run *run)
{
    for (guint i = c->lights->len; i-- > 0;) {
        int32_t id = g_array_index(c->lights, Light, i).path->agent.id;
        if (!path_lives(history_path(run->history, id), run_steps(run))) {
            g_array_remove_index(c->lights, i);
            c->last_meal = run_steps(run);
        }
    }
    return c->lights->len > 0;
}

static void run_with_rocks(Case *c, Run *run)
{
    while (keep_uneaten(c, run) && run_steps(run) < TRIAL_STEPS && run_step(run)) {
        const GArray *events = sim_events(run->sim);
        for (size_t i = 0; i < events->len; i++) {
            const Event *event = &g_array_index(events, Event, i);
            c->hunted |= event->type == EVENT_MEAL && kind_of(run, event->other) == KIND_FLOCKER;
        }
    }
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
static void find_ways(Case *c)
{
    const World *world = c->run->world;
    for (size_t i = 0; i < c->lights->len; i++) {
        Light *light = &g_array_index(c->lights, Light, i);
        for (int end = 0; end < 2 && light->ways == NULL; end++) {
            if (c->ways[end] == NULL) {
                const State *state = end ? c->run->state : world_start(world);
                g_autoptr(GArray) seekers = find_seekers(world, state);
                c->ways[end] = ways_new(world, state, (Vector *)seekers->data, seekers->len);
            }
            light->place = end ? light->path->latest : agent_position(&light->path->agent);
            if (ways_reach(c->ways[end], light->place, run_profile(c->run, light->path)->size)) {
                light->ways = c->ways[end];
            }
        }
    }
}

/* The best case among the lights that the flock eats with no rocks, or NULL if it eats none. */
static const Light *run_without_rocks(Case *c, Run *run)
{
    bool any_way = false;
    for (size_t i = 0; i < c->lights->len; i++) {
        any_way |= g_array_index(c->lights, Light, i).ways != NULL;
    }
    const Light *best = NULL;
    while ((best == NULL || (any_way && best->ways == NULL)) && run_steps(run) < TRIAL_STEPS &&
           run_step(run)) {
        const GArray *events = sim_events(run->sim);
        for (size_t i = 0; i < events->len; i++) {
            const Event *event = &g_array_index(events, Event, i);
            bool by_flock = event->type == EVENT_MEAL && kind_of(run, event->agent) == KIND_FLOCKER;
            for (size_t j = 0; by_flock && j < c->lights->len; j++) {
                Light *light = &g_array_index(c->lights, Light, j);
                if (light->path->agent.id == event->other) {
                    light->eaten = run_steps(run);
                    best =
                        best == NULL || (best->ways == NULL && light->ways != NULL) ? light : best;
                }
            }
        }
    }
    return best;
}

static bool is_held_fast(const Run *run)
{
    for (size_t i = 0; i < run->history->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->history->paths, i);
        if (is_seeker(run_profile(run, path), &path->agent) && path_range(path) >= LEAST_ROOM) {
            return false;
        }
    }
    return true;
}

static Verdict *describe_light(const Case *c, const Light *light)
{
    Vector at = agent_position(&light->path->agent);
    Finding finding = light->eaten == 0      ? FINDING_NOT_THE_ROCKS
                      : light->ways != NULL  ? FINDING_SHOWN
                      : is_held_fast(c->run) ? FINDING_CANNOT_MOVE
                                             : FINDING_WALLED_IN;
    Verdict *verdict = verdict_new(finding, "The light at (%.0f, %.0f) is uneaten after %d steps,",
                                   at.x, at.y, TRIAL_STEPS);
    const char *caption = "there is no way to the light";
    if (finding == FINDING_SHOWN) {
        caption = "uneaten, though there is a way (dashed)";
        verdict_add(verdict,
                    "though there is a way to it, and with no rocks the flock eats it at step %d.",
                    light->eaten);
        if (light->eaten > TRIAL_STEPS / 2) {
            verdict->needs_person = true;
            verdict_add(verdict, "That is late, so the rocks may only be a delay.");
        }
    } else if (finding == FINDING_NOT_THE_ROCKS) {
        caption = "uneaten, but not because of the rocks";
        verdict_add(verdict, "but the flock does not eat it with the rocks taken away either, so "
                             "they are not what stops it. Make sure that it can see the light, "
                             "gets there in time, and does not just circle it.");
    } else if (finding == FINDING_WALLED_IN) {
        verdict_add(verdict, "but the rocks leave no way to it at all, so not even a flock that "
                             "could plan would get there. For all the points, leave a way round "
                             "that the flock fails to find.");
    } else {
        verdict_add(verdict, "but only because the flock starts inside rock and cannot move.");
    }
    Evidence *evidence = evidence_attach(verdict, c->run, TRIAL_STEPS, caption);
    evidence_mark(evidence, light->path);
    if (finding == FINDING_SHOWN) {
        double size = run_profile(c->run, light->path)->size;
        evidence->route = ways_route(light->ways, light->place, size);
    }
    return verdict;
}

static Verdict *describe_meal(const Case *c)
{
    Verdict *verdict = verdict_new(
        FINDING_LIGHT_EATEN,
        "No light is left after step %d, and one must last %d steps. Put more in the way: a cup "
        "of rocks that opens towards the flock holds it better than a flat wall does.",
        c->last_meal, TRIAL_STEPS);
    evidence_attach(verdict, c->run, c->last_meal, "the last light is eaten");
    return verdict;
}

static Verdict *describe_hunt(const Case *c)
{
    Verdict *verdict = verdict_new(
        FINDING_HUNTED,
        "A light is left only because predators eat the flock: without them it gets past the rocks "
        "and no light is left after step %d. The rocks must be what stops it.",
        c->last_meal);
    evidence_attach(verdict, c->run, TRIAL_STEPS, "the flock has been eaten");
    return verdict;
}

Verdict *judge_stuck(const Trial *trial, GError **error)
{
    g_auto(Case) c = {run_new(trial, 0, false), .lights = g_array_new(false, false, sizeof(Light))};
    for (size_t i = 0; i < c.run->history->paths->len; i++) {
        Light light = {.path = g_ptr_array_index(c.run->history->paths, i)};
        if (run_profile(c.run, light.path)->category == LIGHT) {
            g_array_append_val(c.lights, light);
        }
    }
    run_with_rocks(&c, c.run);
    if (run_failed(c.run, error)) {
        return NULL;
    }
    if (c.run->too_large || c.lights->len == 0) {
        return c.run->too_large ? verdict_too_large(trial->world) : describe_meal(&c);
    }

    g_autoptr(GArray) survivors = find_seekers(c.run->world, c.run->state);
    if (c.hunted && survivors->len == 0) {
        g_autoptr(Run) spared = run_new(trial, BIT(PREDATOR), false);
        run_with_rocks(&c, spared);
        if (run_failed(spared, error)) {
            return NULL;
        }
        if (spared->too_large || c.lights->len == 0) {
            return spared->too_large ? verdict_too_large(trial->world) : describe_hunt(&c);
        }
    }

    find_ways(&c);
    g_autoptr(Run) open = run_new(trial, BIT(OBSTACLE), false);
    const Light *light = run_without_rocks(&c, open);
    if (run_failed(open, error)) {
        return NULL;
    }
    if (light == NULL && open->too_large) {
        return verdict_too_large(trial->world);
    }
    return describe_light(&c, light != NULL ? light : &g_array_index(c.lights, Light, 0));
}
