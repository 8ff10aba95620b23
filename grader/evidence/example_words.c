/* An example in words and numbers. */
#include "grader/evidence/example.h"

#include "base/angle.h"
#include "grader/record/result.h"

static double rounded(double value, int decimals)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++) {
        scale *= 10;
    }
    return fabs(value) < 1e12 ? round(value * scale) / scale + 0.0 : value;
}

/* "50 px away" would hide which side of a setting of 50 it is on. */
static double shown_distance(double distance, const Probe *probe)
{
    for (ProbeInput input = INPUT_SETTING; input < input_count(); input++) {
        if (input_get(probe, input) == rounded(distance, 1)) {
            return rounded(distance, 3);
        }
    }
    return rounded(distance, 1);
}

static char *percept_words(const Example *example, const Percept *p)
{
    g_autofree char *side = side_words(p->angle, "exactly ahead");
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%s %g px away, %s", category_word(p->category),
                    shown_distance(p->distance, example->probe), side);
    if (set_has(example->inputs, INPUT_ORIENTATION)) {
        g_autofree char *heading = side_words(p->orientation, "the same way");
        g_string_append_printf(words, ", heading %s", heading);
    }
    if (set_has(example->inputs, INPUT_SPEED)) {
        g_string_append_printf(words, ", at speed %.3g", p->speed);
    }
    if (set_has(example->inputs, INPUT_COLOR)) {
        g_string_append_printf(words, ", colour %d %d %d", p->color.r, p->color.g, p->color.b);
    }
    for (ProbeInput input = INPUT_COLOR + 1; input < INPUT_OWN_SPEED; input++) {
        if (set_has(example->inputs, input)) {
            g_string_append_printf(words, ", %s %.4g", input_name(input), percept_get(p, input));
        }
    }
    return g_string_free(words, FALSE);
}

static char *census(const Probe *probe)
{
    size_t counts[CATEGORY_COUNT] = {0};
    for (size_t i = 0; i < probe->count; i++) {
        counts[probe->percepts[i].category]++;
    }
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    for (size_t category = 0; category < CATEGORY_COUNT; category++) {
        if (counts[category] > 0) {
            g_ptr_array_add(groups, g_strdup_printf("%zu %s%s", counts[category],
                                                    category_word((Category)category),
                                                    counts[category] > 1 ? "s" : ""));
        }
    }
    return words_join(groups, "and");
}

static char *example_heading(const Example *example)
{
    const Probe *probe = example->probe;
    g_autofree char *sight = probe->count == 0   ? g_strdup("nothing in sight")
                             : probe->count == 1 ? percept_words(example, &probe->percepts[0])
                                                 : census(probe);
    return g_strconcat(probe->where, probe->is_member ? ", cut down: " : ": ",
                       probe->count == 1 ? "one " : "", sight, NULL);
}

static char *force_words(WeightedForce force, int decimals)
{
    if (!force_is_finite(force)) {
        return g_strdup(isnan(force.fx) || isnan(force.fy) ? "not a number (NaN)" : "infinite");
    }
    double weight = hypot(force.fx, force.fy);
    if (force_is_zero(force)) {
        return g_strdup("no force");
    }
    return g_strdup_printf("weight %.*g at %+g degrees", decimals + (weight < 999 ? 3 : 6), weight,
                           rounded(degrees(force_angle(force)), decimals));
}

static char *answer_words(const Example *example, const Response *response, int decimals)
{
    size_t part = example->part;
    if (part < declared_in_use()->force_count) {
        return force_words(response->forces[part], decimals);
    }
    g_autofree char *turn =
        isnan(response->turn)
            ? g_strdup("NaN")
            : g_strdup_printf("%+g degrees", rounded(degrees(response->turn), decimals));
    g_autofree char *speed = isnan(response->speed)
                                 ? g_strdup("NaN")
                                 : g_strdup_printf("%.*g", decimals + 3, response->speed);
    GString *words = g_string_new(NULL);
    g_string_printf(words, "turn %s, speed %s", turn, speed);
    for (BrainAction action = ACT_SIGNAL; action < ACT_COUNT; action++) {
        if (set_has(example->actions, action)) {
            g_string_append_printf(words, ", %s %.*g", action_field(action)->name, decimals + 3,
                                   response->actions[action]);
        }
    }
    return g_string_free(words, FALSE);
}

static void add_row(GPtrArray *rows, const char *label, char *text)
{
    record_add(rows, (ExampleRow){g_strdup(label), text});
}

/* With enough figures to tell them apart. */
static void add_answers(GPtrArray *rows, const Example *example)
{
    for (int decimals = 0;; decimals++) {
        g_autofree char *yours = answer_words(example, &example->yours, decimals);
        g_autofree char *expected = answer_words(example, &example->expected, decimals);
        if (!g_str_equal(yours, expected) || decimals == 4) {
            add_row(rows, "yours", g_steal_pointer(&yours));
            add_row(
                rows, "expected",
                g_strconcat(expected,
                            example->from_own ? ", going by your own answers to each alone" : "",
                            NULL));
            return;
        }
    }
}

static char *settings_words(const Example *example)
{
    const Probe *probe = example->probe;
    const Flocker *self = &probe->self;
    bool is_force = example->part < declared_in_use()->force_count;
    Set inputs =
        example->inputs | (is_force ? 0 : set_of(INPUT_OWN_SPEED) | set_of(INPUT_MAX_SPEED));
    GString *words = g_string_new(NULL);
    for (ProbeInput input = INPUT_OWN_SPEED; input < input_count(); input++) {
        if (!set_has(inputs, input)) {
            continue;
        }
        g_string_append(words, words->len > 0 ? ", " : "");
        double value = input_get(probe, input);
        if (input == INPUT_OWN_COLOR) {
            g_string_append_printf(words, "colour %d %d %d", self->color.r, self->color.g,
                                   self->color.b);
        } else {
            g_string_append_printf(words, input_is_angle(input) ? "%s %g degrees" : "%s %g",
                                   input == INPUT_OWN_SPEED ? "speed" : input_name(input),
                                   input_is_angle(input) ? degrees(value) : value);
        }
    }
    if (!is_force) {
        g_autofree char *on = forces_join((unsigned)switches_get(self));
        g_string_append_printf(words, "; switched on: %s", *on != '\0' ? on : "nothing");
    }
    return g_string_free(words, words->len == 0);
}

static void add_own_forces(GPtrArray *rows, const Example *example)
{
    const Declared *declared = declared_in_use();
    const char *label = "forces";
    for (size_t i = 0; i < declared->force_count; i++) {
        if (!force_is_zero(example->yours.forces[i])) {
            g_autofree char *words = force_words(example->yours.forces[i], 0);
            bool is_on = force_is_on(declared, i, &example->probe->self);
            add_row(rows, label,
                    g_strdup_printf("your %s, %s%s", declared->forces[i].name, words,
                                    is_on ? "" : " (switched off)"));
            label = "";
        }
    }
}

void example_describe(Finding *finding)
{
    const Example *example = finding->example;
    const Probe *probe = example->probe;
    GPtrArray *rows = finding->rows;
    finding->situation = example_heading(example);
    for (size_t i = 0; probe->count > 1 && probe->count <= MOST_LISTED && i < probe->count; i++) {
        g_autofree char *thing = percept_words(example, &probe->percepts[i]);
        g_autofree char *alone = force_words(example->alone[i], 0);
        add_row(rows, i == 0 ? "sees" : "",
                example->has_alone ? g_strdup_printf("%s (yours alone: %s)", thing, alone)
                                   : g_steal_pointer(&thing));
    }
    char *settings = settings_words(example);
    if (settings != NULL) {
        add_row(rows, "settings", settings);
    }
    if (example->answered && example->part == declared_in_use()->force_count) {
        add_own_forces(rows, example);
    }
    if (example->answered) {
        add_answers(rows, example);
    }
}
