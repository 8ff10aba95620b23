/* One input of one scene is swept through its values. Where the solution's answers differ most
 * between two of them, that span is halved until it shows either a jump or only a slope. */
#include "base/number.h"
#include "grader/key/making.h"

#include <stdlib.h>

enum {
    SWEEPS = 300,
    SWEPT_VALUES = 7,
    HALVINGS = 22,
    LONGEST_SWEPT = 150, /* steps; longer episodes are swept less often */
    MOST_OF_A_KIND = 2,
    MOST_EPISODE_EDGES = 40,
    MOST_FOR_AN_INPUT = 6,
    INPUT_STEPS = 64, /* stands for how long a scene lasts */
};

#define GAP_SHARE 2e-3 /* how far from an edge its episodes stand, as a share of the value */
#define LEAST_JUMP 1e-3
#define MODE_GAP 1e6 /* doing another kind of thing outweighs any change of an amount */

typedef struct {
    const Episode *episode;
    size_t scene, thing;
    size_t input;   /* a ProbeInput, or INPUT_STEPS */
    Range range;    /* that was swept */
    double ends[2]; /* the span that may hold an edge */
    Response *answers[2];
} Sweep;

static void sweep_clear(void *data)
{
    Sweep *sweep = data;
    g_free(sweep->answers[0]);
    g_free(sweep->answers[1]);
}

static GArray *sweep_list_new(void)
{
    GArray *sweeps = g_array_new(FALSE, FALSE, sizeof(Sweep));
    g_array_set_clear_func(sweeps, sweep_clear);
    return sweeps;
}

static bool is_whole(size_t input)
{
    return input == INPUT_STEPS || input_is_whole((ProbeInput)input);
}

/* Settings and the top speed belong to the flocker, so they change in every scene. */
static Episode *swept_to(const Sweep *sweep, double value)
{
    Episode *episode = episode_copy(sweep->episode, SIZE_MAX);
    Probe *scene = episode_scene(episode, sweep->scene);
    if (sweep->input == INPUT_STEPS) {
        episode_set_steps(episode, sweep->scene, (size_t)value);
    } else if (sweep->input < INPUT_OWN_SPEED) {
        percept_set(&scene->percepts[sweep->thing], (ProbeInput)sweep->input, (float)value);
    } else if (sweep->input < INPUT_SETTING && sweep->input != INPUT_MAX_SPEED) {
        input_set(scene, (ProbeInput)sweep->input, value);
    } else {
        for (size_t i = 0; i < episode->scenes->len; i++) {
            scene = episode_scene(episode, i);
            input_set(scene, (ProbeInput)sweep->input, value);
            scene->self.speed = MIN(scene->self.speed, scene->self.max_speed);
        }
    }
    return episode;
}

/* The steps that can be compared: all of them, or those after a scene whose length is swept. */
static size_t compared_steps(const Sweep *sweep)
{
    size_t skipped = sweep->input == INPUT_STEPS ? sweep->scene + 1 : 0;
    return sweep->episode->length - episode_start_of(sweep->episode, skipped);
}

/* Adds a take of the episode with the input at this value. */
static void add_take(GArray *takes, GPtrArray *owner, const Sweep *sweep, double value)
{
    Episode *episode = swept_to(sweep, value);
    g_ptr_array_add(owner, episode);
    take_add(takes, (Take){.episode = episode});
}

static const Response *compared_answers(const Sweep *sweep, const Take *take)
{
    return take->responses + take->episode->length - compared_steps(sweep);
}

static Response *keep_answers(const Sweep *sweep, const Take *take)
{
    return g_memdup2(compared_answers(sweep, take), compared_steps(sweep) * sizeof(Response));
}

/* `*kind`, unless that is NULL, gets a hash of the first change of mode. */
static double gap_between(const Solution *solution, const Sweep *sweep, const Response *a,
                          const Response *b, guint32 *kind)
{
    const Flocker *self = &episode_scene(sweep->episode, 0)->self;
    double gap = 0;
    guint32 before = 0;
    for (size_t step = 0, steps = compared_steps(sweep); step < steps; step++) {
        Set differing = channels_differing(&a[step], &b[step], part_channels(solution->part));
        guint32 mode = response_mode(&a[step], solution->part, self);
        guint32 other = differing != 0 ? response_mode(&b[step], solution->part, self) : mode;
        double most = 0;
        for (; differing != 0; differing &= differing - 1) {
            size_t channel = set_first(differing);
            most = MAX(most, fabs(channel_get(&a[step], channel) - channel_get(&b[step], channel)));
        }
        if (mode != other && most > LEAST_JUMP) {
            if (kind != NULL) {
                *kind = (before * 0x9e3779b1 ^ mode) * 0x9e3779b1 ^ other;
            }
            return MODE_GAP;
        }
        gap = MAX(gap, most);
        before = mode;
    }
    return gap;
}

static void choose_values(const Sweep *sweep, double values[SWEPT_VALUES], Random *random)
{
    const Probe *scene = episode_scene(sweep->episode, sweep->scene);
    for (size_t i = 0; i < SWEPT_VALUES; i++) {
        size_t steps = 1 + i * i * i / 2;
        values[i] = sweep->input == INPUT_STEPS
                        ? (double)steps
                        : invent_input(random, &scene->self, (ProbeInput)sweep->input);
    }
    if (sweep->input == INPUT_DISTANCE) {
        values[0] = 1;
        values[1] = 1500;
    }
    qsort(values, SWEPT_VALUES, sizeof *values, number_compare);
}

/* Gives the sweep the span with the widest gap. Returns a hash of its kind, or 0 if there is none.
 */
static guint32 choose_span(const Solution *solution, Sweep *sweep, const double *values,
                           const Take *takes, Random *random)
{
    double widest = LEAST_JUMP;
    size_t chosen = SWEPT_VALUES;
    guint32 kind = 0;
    for (size_t n = 0, first = random_below(random, SWEPT_VALUES - 1); n + 1 < SWEPT_VALUES; n++) {
        size_t i = (first + n) % (SWEPT_VALUES - 1);
        guint32 its_kind = 0;
        double gap = gap_between(solution, sweep, compared_answers(sweep, &takes[i]),
                                 compared_answers(sweep, &takes[i + 1]), &its_kind);
        if (gap > widest) {
            widest = gap;
            chosen = i;
            kind = its_kind;
        }
    }
    if (chosen == SWEPT_VALUES) {
        return 0;
    }
    sweep->range = (Range){values[0], values[SWEPT_VALUES - 1]};
    for (size_t side = 0; side < 2; side++) {
        sweep->ends[side] = values[chosen + side];
        sweep->answers[side] = keep_answers(sweep, &takes[chosen + side]);
    }
    const Probe *scene = episode_scene(sweep->episode, sweep->scene);
    guint32 category = sweep->input < INPUT_OWN_SPEED ? scene->percepts[sweep->thing].category : 0;
    return ((kind * 8 + category) * 2 + (settings_changed(scene) != 0)) * 128 +
           (guint32)sweep->input + 1;
}

/* Keeps the sweeps that have a span, and no more than `most` of one kind. */
static void find_spans(const Solution *solution, GArray *sweeps, guint most, Random *random)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sweeps->len;) {
        Sweep *sweep = &g_array_index(sweeps, Sweep, i);
        g_autoptr(GPtrArray) owner = episode_list_new();
        g_autoptr(GArray) takes = take_list_new();
        double values[SWEPT_VALUES];
        choose_values(sweep, values, random);
        for (size_t j = 0; j < SWEPT_VALUES; j++) {
            add_take(takes, owner, sweep, values[j]);
        }
        solution_play(solution, takes);
        void *kind =
            GUINT_TO_POINTER(choose_span(solution, sweep, values, take_at(takes, 0), random));
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, kind)) + 1;
        g_hash_table_insert(counts, kind, GUINT_TO_POINTER(count));
        if (kind == NULL || count > most) {
            g_array_remove_index(sweeps, i);
        } else {
            i++;
        }
    }
}

static double middle_of(const Sweep *sweep)
{
    double middle = (sweep->ends[0] + sweep->ends[1]) / 2;
    return is_whole(sweep->input) ? floor(middle) : middle;
}

/* Each span keeps the half with the wider gap. One that has become a mere slope is dropped. */
static void halve_spans(const Solution *solution, GArray *sweeps)
{
    g_autoptr(GPtrArray) owner = episode_list_new();
    g_autoptr(GArray) takes = take_list_new();
    for (guint i = 0; i < sweeps->len; i++) {
        const Sweep *sweep = &g_array_index(sweeps, Sweep, i);
        add_take(takes, owner, sweep, middle_of(sweep));
    }
    solution_play(solution, takes);
    for (guint i = sweeps->len; i-- > 0;) {
        Sweep *sweep = &g_array_index(sweeps, Sweep, i);
        Response *middle = keep_answers(sweep, take_at(takes, i));
        double lower = gap_between(solution, sweep, sweep->answers[0], middle, NULL);
        double upper = gap_between(solution, sweep, middle, sweep->answers[1], NULL);
        size_t moved = lower >= upper;
        sweep->ends[moved] = middle_of(sweep);
        g_free(sweep->answers[moved]);
        sweep->answers[moved] = middle;
        if (MAX(lower, upper) < LEAST_JUMP) {
            g_array_remove_index(sweeps, i);
        }
    }
}

static void narrow_to_edges(const Solution *solution, GArray *sweeps, guint most, Random *random)
{
    find_spans(solution, sweeps, most, random);
    for (int i = 0; i < HALVINGS; i++) {
        halve_spans(solution, sweeps);
    }
}

/* A value just to one side of the edge, and beyond the reach of rounding. */
static double beside_edge(const Sweep *sweep, size_t side)
{
    double gap =
        GAP_SHARE * MAX(fabs(sweep->ends[side]), 0.02 * (sweep->range.max - sweep->range.min));
    double value = sweep->ends[side] + (is_whole(sweep->input) ? 0 : side == 0 ? -gap : gap);
    return CLAMP(value, sweep->range.min, sweep->range.max);
}

/* Any of the flocker's own inputs that could have an edge. */
static size_t any_own_input(const Solution *solution, Random *random)
{
    for (;;) {
        ProbeInput input =
            invent_chance(random, 0.25)
                ? INPUT_OWN_SPEED
                : (ProbeInput)(INPUT_OWN_SPEED +
                               random_below(random, input_count() - INPUT_OWN_SPEED));
        if (input != INPUT_OWN_COLOR && !input_is_switch(input) &&
            (!input_is_further(input) || set_has(solution->further, input))) {
            return input;
        }
    }
}

GPtrArray *edges_in_episodes(const Solution *solution, const GPtrArray *episodes, Random *random)
{
    static const size_t of_things[] = {INPUT_DISTANCE, INPUT_DISTANCE, INPUT_DISTANCE,
                                       INPUT_DISTANCE, INPUT_ANGLE,    INPUT_ORIENTATION,
                                       INPUT_SPEED,    INPUT_SIZE};
    g_autoptr(GArray) sweeps = sweep_list_new();
    g_autoptr(GPtrArray) bases = episode_list_new();
    for (size_t i = 0; i < 2UL * SWEEPS && episodes->len > 0; i++) {
        Episode *base = episode_copy(episodes->pdata[i % episodes->len], SIZE_MAX);
        g_ptr_array_add(bases, base);
        size_t scenes = base->scenes->len;
        if (invent_chance(random, 0.3)) { /* for an edge that shows only once a wait is over */
            episode_set_steps(base, scenes - 1,
                              episode_scene(base, scenes - 1)->steps + LONGEST_SWEPT / 3);
        }
        Sweep sweep = {.episode = base};
        sweep.scene = scenes - 1 - random_below(random, MIN(scenes, 3));
        const Probe *scene = episode_scene(sweep.episode, sweep.scene);
        sweep.thing = random_below(random, scene->count);
        sweep.input = scene->count > 0 && invent_chance(random, 0.6)
                          ? of_things[random_below(random, G_N_ELEMENTS(of_things))]
                      : sweep.scene + 1 < scenes && invent_chance(random, 0.4)
                          ? INPUT_STEPS
                          : any_own_input(solution, random);
        if (random_below(random, base->length) < LONGEST_SWEPT) { /* long ones are costly */
            g_array_append_val(sweeps, sweep);
        }
    }
    narrow_to_edges(solution, sweeps, MOST_OF_A_KIND, random);
    GPtrArray *pairs = episode_list_new();
    for (size_t i = 0; i < 2UL * MIN(sweeps->len, MOST_EPISODE_EDGES); i++) {
        const Sweep *sweep = &g_array_index(sweeps, Sweep, i / 2);
        g_ptr_array_add(pairs, swept_to(sweep, beside_edge(sweep, i % 2)));
    }
    return pairs;
}

/* An edge that shifts when the things do is also an edge among their inputs, where the survey has
 * found it already. */
static bool stays_when_things_move(const Solution *solution, const Sweep *sweep)
{
    g_autoptr(GPtrArray) owner = episode_list_new();
    g_autoptr(GArray) takes = take_list_new();
    for (size_t side = 0; side < 2; side++) {
        add_take(takes, owner, sweep, sweep->ends[side]);
        Probe *probe = episode_scene(owner->pdata[side], 0);
        for (Percept *thing = probe->percepts; thing < probe->percepts + probe->count; thing++) {
            for (ProbeInput input = INPUT_DISTANCE; input <= INPUT_SPEED; input++) {
                percept_set(thing, input, percept_get(thing, input) * 0.999 + 1e-4);
            }
        }
    }
    solution_play(solution, takes);
    return gap_between(solution, sweep, take_at(takes, 0)->responses, take_at(takes, 1)->responses,
                       NULL) > LEAST_JUMP;
}

GPtrArray *edges_in_flocker(Drafter *drafter)
{
    const Solution *solution = &drafter->solution;
    Random *random = &drafter->random;
    g_autoptr(GPtrArray) bases = episode_list_new();
    for (size_t i = 0; i < drafter->sheet->probes->len; i++) {
        const Probe *probe = drafter->sheet->probes->pdata[i];
        bool acts = !solution_is_force(solution) || force_acts(probe->answers[0], probe);
        if (probe->source == drafter->source && !probe->is_member &&
            (probe->count == 0 || (acts && probe->count <= 6))) {
            g_ptr_array_add(bases, episode_of(probe, 1));
        }
    }
    g_autoptr(GArray) sweeps = sweep_list_new();
    for (size_t i = 0; i < SWEEPS && bases->len > 0; i++) {
        Sweep sweep = {.episode = bases->pdata[random_below(random, bases->len)],
                       .input = any_own_input(solution, random)};
        g_array_append_val(sweeps, sweep);
    }
    narrow_to_edges(solution, sweeps, SWEEPS, random);
    GPtrArray *probes = probe_list_new();
    size_t counts[INPUT_STEPS] = {0};
    for (guint i = 0; i < sweeps->len; i++) {
        const Sweep *sweep = &g_array_index(sweeps, Sweep, i);
        if (counts[sweep->input] == MOST_FOR_AN_INPUT || !stays_when_things_move(solution, sweep)) {
            continue;
        }
        counts[sweep->input]++;
        for (size_t side = 0; side < 2; side++) {
            g_autoptr(Episode) beside = swept_to(sweep, beside_edge(sweep, side));
            g_ptr_array_add(probes, probe_copy(episode_scene(beside, 0)));
        }
    }
    return probes;
}
