#include "grader/evidence/example.h"

#include "base/angle.h"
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
    double reach = 0;
    for (size_t i = 0; i < probe->count; i++) {
        reach = MAX(reach, probe->percepts[i].distance);
    }
    return MAX(SMALLEST_WORLD / 2.0, ceil((reach + MARGIN) / 50) * 50);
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
    world_add(world, &steered);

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
