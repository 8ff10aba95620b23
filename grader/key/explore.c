/* Each round tries many episodes, most of them an earlier one with a scene added, and keeps those
 * in which the solution goes from one state to another in a way that has not been seen. */
#include "grader/key/making.h"

enum {
    ROUNDS = 6,
    TRIED_IN_A_ROUND = 100,
    KEPT_IN_A_ROUND = 12,
    MOST_THINGS = 4,
    WAITED_STEPS = 120,    /* how long a new scene is watched for something to happen */
    LONGEST_WAIT = 1100,   /* the same, for one in ten */
    SPARE_STEPS = 3,       /* kept after the last thing that happened */
    MOST_CHANGES_KEPT = 4, /* of a solution that goes to and fro in one scene */
    TOURS = 5,
};

typedef struct {
    const Solution *solution;
    Random *random;
    GPtrArray *flockers; /* probes, for their flockers */
    GPtrArray *things;   /* probes whose one thing makes some force act */
    GHashTable *seen;    /* the hashes of steps */
    int last_id;
} Explorer;

static Percept new_thing(Explorer *explorer, const Flocker *self)
{
    Random *random = explorer->random;
    Percept thing = invent_thing(random, self);
    invent_further(random, explorer->solution->further, &thing);
    if (explorer->things->len > 0 && invent_chance(random, 0.6)) {
        thing = invent_similar(random, invent_pick(explorer->things, random)->percepts);
    }
    if (invent_chance(random, 0.15)) { /* within touch */
        invent_set(&thing, INPUT_DISTANCE, random_between(random, 1, 25));
    }
    thing.id = 2 + explorer->last_id++ % 997 * 37 % 997; /* in no order, and 1 is the flocker's */
    return thing;
}

/* Adds a scene that differs from the last in one way. A thing keeps its id and its place in line.
 */
static void add_scene(Explorer *explorer, Episode *episode, const Probe *last, size_t steps)
{
    enum { ADD = 3, REMOVE = 5, MOVE = 8, TURN, CLEAR, OWN, WAYS = OWN + 2 };
    Random *random = explorer->random;
    g_autoptr(GArray) things = g_array_new(FALSE, FALSE, sizeof(Percept));
    g_array_append_vals(things, last->percepts, (guint)last->count);
    size_t way = random_below(random, WAYS);
    way = things->len == 0 && way < OWN ? 0 : things->len == MOST_THINGS && way < ADD ? ADD : way;
    guint which = (guint)random_below(random, things->len + (way < ADD));
    if (way < ADD) {
        Percept thing = new_thing(explorer, &last->self);
        g_array_insert_val(things, which, thing);
    } else if (way < REMOVE) {
        g_array_remove_index(things, which);
    } else if (way <= TURN) {
        Percept *thing = &g_array_index(things, Percept, which);
        *thing = invent_similar(random, thing);
        ProbeInput input = way <= MOVE ? INPUT_DISTANCE : INPUT_ANGLE;
        invent_set(thing, input,
                   input == INPUT_DISTANCE && invent_chance(random, 0.6)
                       ? MIN(thing->distance * random_between(random, 0.2, 3), 1500)
                       : invent_value(random, &last->self, input));
        invent_further(random, explorer->solution->further & set_of(INPUT_SIGNAL), thing);
    } else if (way == CLEAR) {
        g_array_set_size(things, 0);
    }
    g_autoptr(Probe) scene = probe_seeing(last, (const void *)things->data, things->len);
    if (way >= OWN || invent_chance(random, 0.2)) {
        Set further = explorer->solution->further;
        if (further >= set_of(INPUT_OWN_SPEED) && invent_chance(random, 0.8)) {
            invent_further_own(random, further, &scene->self);
        } else {
            scene->self.speed = invent_input(random, &scene->self, INPUT_OWN_SPEED);
        }
    }
    episode_add(episode, scene, steps);
}

static size_t some_steps(Random *random)
{
    static const size_t lengths[] = {1, 1, 2, 3, 4, 6, 9, 14, 25, 60};
    return lengths[random_below(random, G_N_ELEMENTS(lengths))];
}

static Episode *new_episode(Explorer *explorer, size_t steps)
{
    const Probe *model = invent_pick(explorer->flockers, explorer->random);
    g_autoptr(Probe) nothing = probe_seeing(model, model->percepts, 0);
    if (!solution_is_force(explorer->solution) && invent_chance(explorer->random, 0.5)) {
        switches_set(&nothing->self, forces_all());
    }
    Episode *episode = episode_new();
    add_scene(explorer, episode, nothing, steps);
    return episode;
}

static void extend(Explorer *explorer, Episode *episode, size_t steps)
{
    add_scene(explorer, episode, episode_scene(episode, episode->scenes->len - 1), steps);
}

static Episode *new_candidate(Explorer *explorer, const GPtrArray *kept)
{
    Random *random = explorer->random;
    size_t wait = invent_chance(random, 0.1) ? LONGEST_WAIT : WAITED_STEPS;
    if (kept->len == 0) {
        return new_episode(explorer, wait);
    }
    /* The later ones have gone deepest. */
    size_t parent = MAX(random_below(random, kept->len), random_below(random, kept->len));
    Episode *episode = invent_chance(random, 0.2) ? new_episode(explorer, some_steps(random))
                                                  : episode_copy(kept->pdata[parent], SIZE_MAX);
    if (invent_chance(random, 0.5)) { /* so that the next scene may cut into a wait */
        episode_set_steps(episode, episode->scenes->len - 1, some_steps(random));
    }
    extend(explorer, episode, wait);
    return episode;
}

/* The solution's state, as far as it can be told without knowing what its memory means. */
static guint32 state_at(const Explorer *explorer, const Take *take, size_t step, const Probe *scene)
{
    const Response *response = &take->responses[step];
    guint32 hash = response_mode(response, explorer->solution->part, &scene->self);
    for (size_t i = 0; i < MEMORY_SIZE; i++) {
        double value = response->memory[i];
        bool rests = step + 1 < take->answered && response[1].memory[i] == value;
        /* A small whole number that stays put is the name of a state, and no count or amount. */
        bool is_name = rests && value == floor(value) && fabs(value) < 8;
        hash = hash * 31 + (is_name ? (guint32)(value + 10) : rests);
    }
    return hash;
}

/* Notes the changes of state in the last scene. Returns the length that shows them, or 0 if all of
 * them have been seen before. */
static size_t length_of_news(Explorer *explorer, const Take *take)
{
    const Episode *episode = take->episode;
    size_t last = episode->scenes->len - 1;
    const Probe *scene = episode_scene(episode, last);
    size_t start = episode->length - scene->steps;
    /* Whether the settings are the defaults counts too, or a number typed in might pass. */
    guint32 sight = settings_changed(scene) != 0;
    for (size_t i = 0; i < scene->count; i++) {
        sight |= 2U << scene->percepts[i].category;
    }
    guint32 before =
        last > 0 ? state_at(explorer, take, start - MIN(start, 2), episode_scene(episode, last - 1))
                 : 0;
    size_t length = 0;
    bool is_new = false;
    for (size_t step = start, changes = 0;
         step + 1 < episode->length && changes < MOST_CHANGES_KEPT; step++) {
        guint32 state = state_at(explorer, take, step, scene);
        if (step == start || state != before) {
            guint32 hash =
                ((before * 0x9e3779b1 ^ state) * 0x9e3779b1 ^ sight) * 2 + (step > start);
            is_new |= g_hash_table_add(explorer->seen, GUINT_TO_POINTER(hash));
            length = step + 1 + SPARE_STEPS;
            changes++;
        }
        before = state;
    }
    return is_new ? length : 0;
}

static int by_things(const void *first, const void *second)
{
    const Episode *episodes[] = {*(Episode *const *)first, *(Episode *const *)second};
    int counts[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        for (size_t j = 0; j < episodes[i]->scenes->len; j++) {
            counts[i] += 2 + (int)episode_scene(episodes[i], j)->count;
        }
    }
    return counts[0] - counts[1];
}

/* The simplest get the first chance to be new, since they make the plainest findings. */
static void explore_once(Explorer *explorer, GPtrArray *kept)
{
    g_autoptr(GPtrArray) candidates = episode_list_new();
    g_autoptr(GArray) takes = take_list_new();
    for (size_t i = 0; i < TRIED_IN_A_ROUND; i++) {
        g_ptr_array_add(candidates, new_candidate(explorer, kept));
    }
    g_ptr_array_sort(candidates, by_things);
    for (size_t i = 0; i < TRIED_IN_A_ROUND; i++) {
        take_add(takes, (Take){.episode = candidates->pdata[i], .seed = i});
    }
    solution_play(explorer->solution, takes);
    for (size_t i = 0, most = kept->len + KEPT_IN_A_ROUND; i < takes->len && kept->len < most;
         i++) {
        size_t length = length_of_news(explorer, take_at(takes, i));
        if (length > 0) {
            g_ptr_array_add(kept, episode_copy(candidates->pdata[i], length));
        }
    }
}

/* Code may also go wrong by doing something where the solution goes on as it was. */
static void add_long_ones(Explorer *explorer, GPtrArray *kept)
{
    for (size_t i = 0, count = kept->len; i < count; i += 4) {
        Episode *longer = episode_copy(kept->pdata[i], SIZE_MAX);
        size_t last = longer->scenes->len - 1;
        Episode *again = episode_copy(longer, SIZE_MAX); /* everything goes, and then comes back */
        episode_add(again, episode_scene(longer, last), 2)->count = 0;
        episode_add(again, episode_scene(longer, last), SPARE_STEPS);
        g_ptr_array_add(kept, again);
        episode_set_steps(longer, last, episode_scene(longer, last)->steps + WAITED_STEPS);
        g_ptr_array_add(kept, longer);
    }
    for (size_t i = 0; i < TOURS; i++) {
        Episode *tour = new_episode(explorer, 1);
        while (tour->length < (i == 0 ? LONGEST_WAIT : 3 * WAITED_STEPS)) {
            extend(explorer, tour, some_steps(explorer->random));
        }
        g_ptr_array_add(kept, tour);
    }
}

GPtrArray *explore(Drafter *drafter, const AnswerKey *key)
{
    ProbeSource source = drafter->source;
    g_autoptr(GPtrArray) flockers = g_ptr_array_new();
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t part = 0; part < key->count; part++) {
        const GPtrArray *probes = key->sheets[part].probes;
        for (size_t i = 0; i < probes->len; i++) {
            Probe *probe = probes->pdata[i];
            if (probe->source == source && probe->count == 0 && part == drafter->solution.part) {
                g_ptr_array_add(flockers, probe);
            } else if (probe->source == source && probe->count == 1 && probe->acting > 0) {
                g_ptr_array_add(things, probe);
            }
        }
    }
    Explorer explorer = {&drafter->solution, &drafter->random, flockers, things, seen, 0};
    GPtrArray *kept = episode_list_new();
    for (int round = 0; round < ROUNDS; round++) {
        explore_once(&explorer, kept);
    }
    add_long_ones(&explorer, kept);
    return kept;
}
