#include "grader/evidence/example.h"

#include "base/angle.h"
#include "world/scent.h"
#include "world/write.h"

#include <string.h>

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

/* Lays a patch of each scent under the agent and under each antenna, as strong as it smelt there.
 */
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
           : example->part < declared_in_use()->force_count
               ? example->expected.forces[example->part]
               : force_make(1, example->expected.turn);
}

World *example_world(const Example *example, const char *part)
{
    static const Kind kinds[] = {[BOID] = KIND_RUNNER,
                                 [PREDATOR] = KIND_REACTIVE_PREDATOR,
                                 [OBSTACLE] = KIND_ROCK,
                                 [LIGHT] = KIND_LIGHT,
                                 [NEST] = KIND_NEST};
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
        if (!set_has(example->inputs, INPUT_COLOR) &&
            example->part < declared_in_use()->force_count) {
            Profile usual = blueprint_default(kinds[p->category]).profile;
            other.profile.r = usual.r;
            other.profile.g = usual.g;
            other.profile.b = usual.b;
        }
        other.profile.size = set_has(example->inputs, INPUT_SIZE) ? p->size : other.profile.size;
        if (p->signal != 0 && p->category == BOID) {
            other.profile.options.signals = other.agent.signal = (uint8_t)p->signal;
        }
        other.agent.heading = wrap_into(p->orientation, FULL_TURN);
        world_add(world, &other);
    }
    return world;
}

char *example_xml(const Example *example, const char *part)
{
    g_autoptr(World) world = example_world(example, part);
    g_autofree char *comment = g_strdup_printf("Look at step 0: %s goes wrong here (from %s).",
                                               part, example->probe->where);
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
