/* Words for what happens in an episode. */
#include "base/angle.h"
#include "grader/check/episodes.h"

enum { MOST_TOLD = 8, LATEST_TOLD = 3 };

static char *thing_words(const Percept *thing, Set inputs)
{
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%s %s %.4g px away", thing->category == OBSTACLE ? "an" : "a",
                    category_word(thing->category), thing->distance);
    for (ProbeInput input = INPUT_SIZE; input < INPUT_OWN_SPEED; input++) {
        if (set_has(inputs, input) &&
            (input != INPUT_SIGNAL || thing->category == BOID || thing->signal != 0)) {
            g_string_append_printf(words, " (%s %.4g)", input_name(input),
                                   percept_get(thing, input));
        }
    }
    g_string_replace(words, ") (", ", ", 0);
    return g_string_free(words, FALSE);
}

char *sight_words(const Probe *scene, Set inputs)
{
    g_autoptr(GPtrArray) things = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < scene->count; i++) {
        g_ptr_array_add(things, thing_words(&scene->percepts[i], inputs));
    }
    return things->len > 0 ? words_join(things, "and") : g_strdup("nothing in sight");
}

static const Percept *find_thing(const Probe *scene, int id)
{
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->percepts[i].id == id) {
            return &scene->percepts[i];
        }
    }
    return NULL;
}

/* "the" if it is the only one of its category. */
static const char *article_for(const Probe *scene, const Percept *thing)
{
    size_t alike = 0;
    for (size_t i = 0; i < scene->count; i++) {
        alike += scene->percepts[i].category == thing->category;
    }
    return alike == 1 ? "the" : "one";
}

/* NULL if the same things are in sight in both. */
static char *coming_or_going(const Probe *before, const Probe *after, Set inputs)
{
    if (after->count == 0 && before->count > 1) {
        return g_strdup("everything has gone out of sight");
    }
    for (const Percept *thing = before->percepts; thing < before->percepts + before->count;
         thing++) {
        if (find_thing(after, thing->id) == NULL) {
            return g_strdup_printf("%s %s has gone", article_for(before, thing),
                                   category_word(thing->category));
        }
    }
    for (const Percept *thing = after->percepts; thing < after->percepts + after->count; thing++) {
        if (find_thing(before, thing->id) == NULL) {
            g_autofree char *words = thing_words(thing, inputs);
            return g_strconcat(words, " has come into sight", NULL);
        }
    }
    return NULL;
}

static char *change_words(const Probe *before, const Probe *after, Set inputs)
{
    char *words = coming_or_going(before, after, inputs);
    for (const Percept *thing = after->percepts; thing < after->percepts + after->count; thing++) {
        const Percept *earlier = find_thing(before, thing->id);
        if (words == NULL && earlier != NULL && earlier->signal != thing->signal &&
            set_has(inputs, INPUT_SIGNAL)) {
            words = g_strdup_printf("%s %s's `signal` has become %d", article_for(after, thing),
                                    category_word(thing->category), thing->signal);
        }
        /* Beside a coming or a going, only a long move is worth telling. */
        double least = words != NULL ? 0.2 * thing->distance : 0;
        if (earlier != NULL &&
            fabs(earlier->distance - thing->distance) + fabs(earlier->angle - thing->angle) >
                least) {
            g_autofree char *first = words;
            return g_strdup_printf("%s%s%s %s has moved from %.4g to %.4g px away",
                                   first != NULL ? first : "", first != NULL ? " and " : "",
                                   article_for(after, thing), category_word(thing->category),
                                   earlier->distance, thing->distance);
        }
    }
    for (ProbeInput input = INPUT_OWN_SPEED; words == NULL && input < INPUT_SETTING; input++) {
        const BrainField *field = sense_field((Sense)input);
        if (input_get(before, input) != input_get(after, input) && set_has(inputs, input)) {
            g_autofree char *value = brain_field_text(field, input_get(after, input));
            words = g_strdup_printf("its `%s` has become %s", field->name, value);
        }
    }
    return words;
}

static bool is_from_run(const Episode *episode)
{
    return episode_scene(episode, 0)->source == SOURCE_COURSE;
}

/* In a run, everything moves a little at every step. */
size_t event_step(const Episode *episode, size_t step)
{
    size_t scene = episode_scene_at(episode, step);
    for (; scene > 0; scene--) {
        const Probe *before = episode_scene(episode, scene - 1);
        const Probe *after = episode_scene(episode, scene);
        g_autofree char *words = is_from_run(episode) ? coming_or_going(before, after, 0)
                                                      : change_words(before, after, ~(Set)0);
        if (words != NULL) {
            break;
        }
    }
    return episode_start_of(episode, scene);
}

char *event_words(const Episode *episode, size_t step, Set inputs)
{
    size_t scene = episode_scene_at(episode, event_step(episode, step));
    const Probe *after = episode_scene(episode, scene);
    g_autofree char *sight = sight_words(after, inputs);
    if (scene == 0) {
        return is_from_run(episode) ? g_strdup("In the sample run")
                                    : g_strconcat("From the start, with ", sight, NULL);
    }
    g_autofree char *change = change_words(episode_scene(episode, scene - 1), after, inputs);
    return change != NULL
               ? g_strconcat("After ", change, NULL)
               : g_strdup_printf("From step %zu, with %s", episode_start_of(episode, scene), sight);
}

/* Whether the code's memory does something else at this step than it did at the one before. */
static bool stirs_memory(const Response *own, size_t step)
{
    bool stirs = false;
    for (size_t i = 0; i < MEMORY_SIZE; i++) {
        double last = step > 0 ? own[step - 1].memory[i] : 0;
        double earlier = step > 1 ? own[step - 2].memory[i] : 0;
        stirs |= fabs((own[step].memory[i] - last) - (last - earlier)) > 1e-9;
    }
    return stirs;
}

/* A long story keeps its latest scenes, and those before them that the code took note of. */
void story_add_rows(GPtrArray *rows, const Episode *episode, size_t step, const Response *own,
                    Set inputs)
{
    size_t count = step > 0 ? episode_scene_at(episode, step) + 1 : 0;
    g_autofree bool *is_told = g_new0(bool, count + 1);
    for (size_t i = count, told = 0; i-- > 0 && told < MOST_TOLD; told += is_told[i]) {
        is_told[i] = count <= MOST_TOLD || told < LATEST_TOLD || own == NULL ||
                     stirs_memory(own, episode_start_of(episode, i));
    }
    for (size_t i = 0, next = 1; i < count; i = next++) {
        while (!is_told[i] && next < count && !is_told[next]) {
            next++;
        }
        size_t start = episode_start_of(episode, i);
        g_autofree char *sight = sight_words(episode_scene(episode, i), inputs);
        char *text = is_told[i] || next == i + 1
                         ? g_strdup_printf("from step %zu, %s", start, sight)
                         : g_strdup_printf("(steps %zu to %zu are left out)", start,
                                           episode_start_of(episode, next) - 1);
        record_add(rows, (ExampleRow){g_strdup(i == 0 ? "story" : ""), text});
    }
}

static G_GNUC_PRINTF(2, 3) Deed deed_make(const char *verb, const char *format, ...)
{
    Deed deed = {.verb = verb};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(deed.rest, sizeof deed.rest, format, arguments);
    va_end(arguments);
    return deed;
}

Deed deed_of(const Response *response, size_t channel, const Flocker *self, bool in_detail)
{
    double value = channel_get(response, channel);
    if (channel < CHANNEL_ACTIONS) {
        WeightedForce force = response->forces[channel / 2];
        return force_is_zero(force) ? (Deed){"stay", " zero"}
               : !in_detail         ? (Deed){"act", ""}
                                    : deed_make("act", " with weight %.4g at %+.1f degrees",
                                                force_weight(force), degrees(force_angle(force)));
    }
    switch (channel - CHANNEL_ACTIONS) {
    case ACT_TURN:
        return value == 0   ? (Deed){"keep", " its heading"}
               : !in_detail ? (Deed){"turn", ""}
                            : deed_make("turn", " by %+.2f degrees", degrees(value));
    case ACT_SPEED:
        return value == 0                 ? (Deed){"rest", ""}
               : value >= self->max_speed ? (Deed){"move", " at full speed"}
               : !in_detail               ? (Deed){"move", " slowly"}
                                          : deed_make("move", " at speed %.4g", value);
    case ACT_SIGNAL:
        return value == 0 ? (Deed){"show", " no signal"} : deed_make("show", " signal %.0f", value);
    default:
        channel -= CHANNEL_ACTIONS + ACT_SCENT;
        return value == 0   ? deed_make("leave", " `scent[%zu]` at 0", channel)
               : !in_detail ? deed_make("lay", " some `scent[%zu]`", channel)
                            : deed_make("set", " `scent[%zu]` to %.4g", channel, value);
    }
}

bool deeds_equal(const Deed *a, const Deed *b)
{
    return g_str_equal(a->verb, b->verb) && g_str_equal(a->rest, b->rest);
}

const char *channel_words(size_t channel)
{
    return channel >= CHANNEL_ACTIONS
               ? action_field((BrainAction)(channel - CHANNEL_ACTIONS))->words
           : channel % 2 == 0 ? "weight"
                              : "direction";
}
