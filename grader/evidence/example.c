#include "grader/evidence/example.h"

#include "base/angle.h"
#include "world/scent.h"
#include "world/write.h"

#include <string.h>

/* ---- In words -------------------------------------------------------------------------------- */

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
    if (is_force(part)) {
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
    Set inputs = example->inputs |
                 (is_force(example->part) ? 0 : set_of(INPUT_OWN_SPEED) | set_of(INPUT_MAX_SPEED));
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
    if (!is_force(example->part)) {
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

/* Fills in the finding's `situation` and `rows`. */
static void example_describe(Finding *finding)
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
    if (example->answered && !is_force(example->part)) {
        add_own_forces(rows, example);
    }
    if (example->answered) {
        add_answers(rows, example);
    }
}

/* ---- As a world ------------------------------------------------------------------------------ */

enum { SMALLEST_WORLD = 300, MARGIN = 30 };

static Blueprint blueprint_at(Kind kind, Color color, double x, double y, double speed)
{
    Blueprint blueprint = blueprint_default(kind);
    blueprint.profile.r = color.r;
    blueprint.profile.g = color.g;
    blueprint.profile.b = color.b;
    blueprint.agent.id = 0;
    blueprint.agent.x = x;
    blueprint.agent.y = y;
    blueprint.agent.speed = speed;
    return blueprint;
}

/* Half the side of a world in which nothing is nearer the other way round. */
static double half_side(const Example *example)
{
    const Probe *probe = example->probe;
    double reach = probe->self.nest_distance;
    for (size_t i = 0; i < probe->count; i++) {
        reach = MAX(reach, probe->percepts[i].distance);
    }
    return MAX(SMALLEST_WORLD / 2.0, ceil((reach + MARGIN) / 50) * 50);
}

/* Lays a patch of each scent under the agent and each antenna, as strong as it smelt there. */
static void add_smells(World *world, const Flocker *self, const Blueprint *steered)
{
    const AgentOptions *body = &steered->profile.options;
    WeightedForce places[] = {{0, 0},
                              force_make(body->antenna, -body->antenna_angle),
                              {body->antenna, 0},
                              force_make(body->antenna, body->antenna_angle)};
    for (Sense sense = SENSE_SMELL; sense < SENSE_COUNT; sense++) {
        for (size_t i = 0; sense_get(sense, self, NULL) > 0 && i <= (sense - SENSE_SMELL) / 4;
             i++) {
            g_snprintf(world->settings.options.scents[i].name, TEXT_ATTRIBUTE_SIZE, "scent%zu", i);
        }
    }
    if (scent_count(&world->settings) == 0) {
        return;
    }
    double cell = MAX(2, world->settings.space.width / MOST_SCENT_SIDE);
    world->settings.options.scent_cell = cell;
    for (Sense sense = SENSE_SMELL; sense < SENSE_COUNT; sense++) {
        WeightedForce place = places[(sense - SENSE_SMELL) % 4];
        for (int row = -1; sense_get(sense, self, NULL) > 0 && row <= 1; row++) {
            double x = steered->agent.x + place.fx;
            double y = steered->agent.y + place.fy + row * cell;
            scent_paint(&world->settings, world_start(world),
                        &(Lay){(int)(sense - SENSE_SMELL) / 4, x - cell, y,
                               sense_get(sense, self, NULL), x + cell, y});
        }
    }
}

WeightedForce example_expected(const Example *example)
{
    return example == NULL || !example->answered || example->probe->is_random ? (WeightedForce){0}
           : is_force(example->part) ? example->expected.forces[example->part]
                                     : force_make(1, example->expected.turn);
}

World *example_world(const Example *example, const char *part)
{
    static const Kind kinds[] = {[BOID] = KIND_RUNNER,
                                 [PREDATOR] = KIND_REACTIVE_PREDATOR,
                                 [OBSTACLE] = KIND_ROCK,
                                 [LIGHT] = KIND_LIGHT,
                                 [NEST_SITE] = KIND_NEST};
    const Probe *probe = example->probe;
    double middle = half_side(example);
    World *world = world_new(part);
    world->settings.space.width = world->settings.space.height = 2 * middle;

    const Flocker *self = &probe->self;
    Blueprint steered =
        blueprint_at(declared_in_use()->steered, self->color, middle, middle, self->speed);
    steered.profile.flocking = self->flocking;
    memcpy(steered.profile.added, self->added, sizeof self->added);
    steered.profile.forward_max = self->max_speed;
    steered.profile.debug = true;
    memcpy(steered.agent.memory, self->memory, sizeof self->memory);
    steered.agent.carrying = steered.profile.options.carries = self->carrying;
    steered.agent.signal = (uint8_t)self->signal;
    steered.profile.options.signals =
        (example->actions & set_of(ACT_SIGNAL)) != 0 ? MAX(self->signal, 3) : self->signal;
    world_add(world, &steered);
    add_smells(world, self, &steered);
    if (self->nest_distance > 0) {
        WeightedForce offset = force_make(self->nest_distance, self->nest_angle);
        Blueprint nest =
            blueprint_at(KIND_NEST, self->color, middle + offset.fx, middle + offset.fy, 0);
        world_add(world, &nest);
    }

    for (const Percept *p = probe->percepts; p < probe->percepts + probe->count; p++) {
        WeightedForce offset = force_make(p->distance, p->angle);
        Blueprint other = blueprint_at(kinds[p->category], p->color, middle + offset.fx,
                                       middle + offset.fy, p->speed);
        if (!set_has(example->inputs, INPUT_COLOR) && is_force(example->part)) {
            Profile usual = blueprint_default(kinds[p->category]).profile;
            other.profile.r = usual.r;
            other.profile.g = usual.g;
            other.profile.b = usual.b;
        }
        other.profile.size = set_has(example->inputs, INPUT_SIZE) ? p->size : other.profile.size;
        if (p->signal != 0 && p->category == BOID) {
            other.profile.options.signals = other.agent.signal = (uint8_t)p->signal;
        }
        other.agent.id = set_has(example->inputs, SENSE_ID) && probe->steps > 0 ? p->id : 0;
        other.agent.heading = wrap_into(p->orientation, FULL_TURN);
        world_add(world, &other);
    }
    return world;
}

char *example_xml(const Example *example, const char *part)
{
    g_autoptr(World) world = example_world(example, part);
    const char *past = example->probe->steps > 0
                           ? " The steps that led here are not played again. The first agent "
                             "starts with the memory that your code had by then."
                           : "";
    g_autofree char *comment = g_strdup_printf("Look at step 0: %s goes wrong here (from %s).%s",
                                               part, example->probe->where, past);
    return world_to_xml(world, world_start(world), comment);
}

void example_record(PartResult *result)
{
    enum { MOST_AGENTS_IN_TEXT = 12 };
    bool is_first = true;
    for (guint i = 0; i < result->findings->len; i++) {
        Finding *finding = result->findings->pdata[i];
        if (finding->example == NULL) {
            continue;
        }
        example_describe(finding);
        char *xml = example_xml(finding->example, result->name);
        finding->world = g_bytes_new_take(xml, strlen(xml));
        finding->world_name = g_strconcat(result->name, is_first ? NULL : "-", finding->kind, NULL);
        finding->world_is_short = finding->example->probe->count <= MOST_AGENTS_IN_TEXT;
        g_autofree char *file = g_strconcat(finding->world_name, ".xml", NULL);
        finding->command = example_command(file, NULL);
        is_first = false;
    }
}

static char *shell_word(const char *path)
{
    g_autofree char *word = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    bool plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./") == strlen(word);
    return plain ? g_steal_pointer(&word) : g_shell_quote(word);
}

char *example_command(const char *path, const char *brain)
{
    g_autofree char *world = shell_word(path);
    g_autofree char *code = brain != NULL ? shell_word(brain) : NULL;
    return g_strconcat("flockwork view ", world, " --paused --select 1",
                       code != NULL ? " --brain " : NULL, code, NULL);
}
