#include "sim/grid.h"
#include "sim/options/options.h"
#include "world/placement.h"

enum { STREAM_BIRTH = 0x62697274, STREAM_REGROW = 0x67726f77 };

/* A trait stays between 1 / TRAIT_LIMIT and TRAIT_LIMIT. */
#define TRAIT_LIMIT 20.0

typedef struct {
    const World *world;
    State *state;
    GArray *events;
    int population[KIND_COUNT];
    Landmarks *rocks; /* made when first needed */
} Life;

/* A meal matters to whatever lives by it or is quickened by it. */
static bool digests(const Profile *profile)
{
    return profile->options.life || profile->options.pace > 0;
}

static const Landmarks *rocks_of(Life *life)
{
    if (life->rocks == NULL) {
        life->rocks = placement_hindrances(life->world, life->state, BOID);
    }
    return life->rocks;
}

static void digest(const Life *life)
{
    g_autoptr(GHashTable) eaters = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < life->events->len; i++) {
        const Event *event = &g_array_index(life->events, Event, i);
        if (event->type == EVENT_MEAL) {
            g_hash_table_add(eaters, GINT_TO_POINTER(event->agent));
        }
    }
    bool any = g_hash_table_size(eaters) > 0;
    for (size_t i = 0; i < life->state->count; i++) {
        Agent *agent = &life->state->agents[i];
        const Profile *profile = world_profile(life->world, agent);
        if (any && digests(profile) && g_hash_table_contains(eaters, GINT_TO_POINTER(agent->id))) {
            agent->fed = profile->options.digestion;
        } else if (agent->fed > 0) {
            agent->fed--;
        }
    }
}

static void grow_older(Life *life)
{
    for (size_t i = 0; i < life->state->count; i++) {
        Agent *agent = &life->state->agents[i];
        const Profile *profile = world_profile(life->world, agent);
        const AgentOptions *options = &profile->options;
        if (options->life && !agent->dead) {
            agent->age++;
            double change = agent->fed > 0 ? options->nourish : -options->hunger;
            if (agent->crowding != CROWDING_NONE) {
                change += agent->crowding == CROWDING_STABLE ? options->thrive : -options->wither;
            }
            agent->health = fmin(fmax(agent->health + change, 0), 1);
            agent->ripeness = agent->health == 1 ? agent->ripeness + 1 : 0;
            if (agent->health == 0 || (options->lifespan > 0 && agent->age >= options->lifespan)) {
                agent->dead = true;
                g_array_append_val(life->events, ((Event){EVENT_DEATH, agent->id, -1}));
            }
        }
        life->population[profile->kind] += !agent->dead;
    }
}

/* The spell is maturity / (1 - population / cap), so growth slows long before it meets the cap. */
static bool is_due(const AgentOptions *options, const Agent *agent, int population)
{
    double room = options->cap - population;
    return options->life && !agent->dead && agent->ripeness > 0 && room > 0 &&
           agent->ripeness * room >= (double)options->maturity * options->cap;
}

/* Up and down are equally likely and equally far, so only selection moves a trait. */
static double mutate(double trait, double mutation, Random *random)
{
    double draw = random_between(random, -mutation, mutation);
    double mutated = draw >= 0 ? trait * (1 + draw) : trait / (1 - draw);
    return fmin(fmax(mutated, 1 / TRAIT_LIMIT), TRAIT_LIMIT);
}

static void give_birth(Life *life, Agent *parent)
{
    const Settings *settings = &life->world->settings;
    const Profile *profile = world_profile(life->world, parent);
    const AgentOptions *options = &profile->options;
    Random random = random_stream((uint64_t)settings->seed, STREAM_BIRTH, (uint64_t)parent->id,
                                  (uint64_t)life->state->step);
    Agent child = {
        .id = life->state->next_id,
        .profile = parent->profile,
        .heading = wrap_into(parent->heading + random_between(&random, -1, 1), FULL_TURN),
        .pitch = parent->pitch,
        .speed = parent->speed,
        .health = options->birth_health,
        .generation = parent->generation + 1,
    };
    WeightedForce away = force_make(profile->size, random_between(&random, 0, FULL_TURN));
    Vector place = agent_position(parent);
    if (!landmarks_near(rocks_of(life), place, profile->size)) { /* never in or past a rock */
        place = space_confine(&settings->space, vector_add(place, (Vector){away.fx, away.fy, 0}));
    }
    agent_move_to(&child, place);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        double from = options->inherit ? parent->traits[i] : 1;
        bool named = kind_row(profile->kind)->traits[i] != NULL;
        child.traits[i] = named ? mutate(from, options->mutation, &random) : 1;
    }
    parent->health = options->birth_health;
    parent->ripeness = 0;
    g_array_append_val(life->events, ((Event){EVENT_BIRTH, child.id, parent->id}));
    life->population[profile->kind]++;
    state_add(life->state, &child);
}

static void breed(Life *life)
{
    size_t adults = life->state->count;
    for (size_t i = 0; i < adults && life->state->count < MOST_AGENTS; i++) {
        Agent *agent = &life->state->agents[i];
        const Profile *profile = world_profile(life->world, agent);
        if (is_due(&profile->options, agent, life->population[profile->kind])) {
            give_birth(life, agent);
        }
    }
}

static void regrow(Life *life)
{
    const World *world = life->world;
    const WorldOptions *options = &world->settings.options;
    State *state = life->state;
    int due =
        (int)(floor(options->regrow * state->step) - floor(options->regrow * (state->step - 1)));
    due = MIN(due, options->food_cap - life->population[KIND_LIGHT]);
    for (int i = 0; i < due && state->count < MOST_AGENTS; i++) {
        Random random = random_stream((uint64_t)world->settings.seed, STREAM_REGROW, (uint64_t)i,
                                      (uint64_t)state->step);
        Blueprint light = blueprint_default(KIND_LIGHT);
        light.agent.id = state->next_id;
        light.agent.profile = world->default_profiles[KIND_LIGHT];
        light.profile = *world_profile(world, &light.agent);
        if (placement_scatter(&world->settings.space, rocks_of(life), &random, &light)) {
            state_add(state, &light.agent);
        }
    }
}

static Crowding crowding_of(const Life *life, Grid *grid, size_t index)
{
    const Agent *agent = &life->state->agents[index];
    const Profile *profile = world_profile(life->world, agent);
    const AgentOptions *options = &profile->options;
    size_t count = 0;
    const Neighbor *near =
        grid_near_unsorted(grid, agent_position(agent), options->perception, index, &count);
    int company = 0;
    for (size_t i = 0; i < count; i++) {
        const Profile *other = world_profile(life->world, &life->state->agents[near[i].index]);
        company += other->category == profile->category && near[i].distance < options->perception;
    }
    return crowding_with(options, company);
}

static void take_census(const Life *life)
{
    g_autoptr(Grid) grid = NULL;
    for (size_t i = 0; i < life->state->count; i++) {
        Agent *agent = &life->state->agents[i];
        double perception = world_profile(life->world, agent)->options.perception;
        if (perception == 0) {
            agent->crowding = CROWDING_NONE;
        } else if (!agent->dead) {
            if (grid == NULL) {
                grid = grid_new();
                grid_build(grid, life->world, life->state, BIT(BOID) | BIT(PREDATOR), perception);
            }
            agent->crowding = (uint8_t)crowding_of(life, grid, i);
        }
    }
}

bool profile_has_life(const Profile *profile)
{
    return digests(profile) || profile->options.perception > 0;
}

void life_step(const World *world, State *state, GArray *events)
{
    Life life = {.world = world, .state = state, .events = events};
    digest(&life);
    grow_older(&life);
    breed(&life);
    regrow(&life);
    take_census(&life);
    landmarks_free(life.rocks);
}
