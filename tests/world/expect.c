#include "tests/world/expect.h"

#include "base/angle.h"
#include "world/attribute.h"
#include "world/write.h"

#include <stdlib.h>
#include <string.h>

static void expect_message(const char *message, const char *start, const char *cause)
{
    if (!g_str_has_prefix(message, start) || strstr(message, cause) == NULL) {
        g_error("expected \"%s... %s\", but got \"%s\"", start, cause, message);
    }
}

void expect_refusal(const char *xml, int line, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = world_parse("test.xml", xml, NULL, &error);
    if (world != NULL) {
        g_error("this should have been refused: %.300s", xml);
    }
    g_autofree char *start = g_strdup_printf("test.xml:%d: ", line);
    expect_message(error->message, start, cause);
}

void expect_warning(const World *world, guint index, int line, const char *cause)
{
    g_assert_cmpuint(index, <, world->warnings->len);
    g_autofree char *start = g_strdup_printf("test.xml:%d: warning: ", line);
    expect_message(world->warnings->pdata[index], start, cause);
}

static void expect_same_record(Mask owner, const void *record, const void *other)
{
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (!attribute_belongs(*row, owner)) {
            continue;
        }
        double gap = radians(attribute_get(*row, record) - attribute_get(*row, other));
        if ((*row)->type == TYPE_ANGLE && fabs(angle_signed(gap)) < 1e-14) {
            continue;
        }
        g_autofree char *expected = attribute_format(*row, record);
        g_autofree char *got = attribute_format(*row, other);
        if (strcmp(expected, got) != 0) {
            g_error("%s should be %s, but is %s", (*row)->name, expected, got);
        }
    }
}

void expect_same_state(const World *world, const State *state, const World *other_world,
                       const State *other_state)
{
    g_assert_cmpuint(state->count, ==, other_state->count);
    for (size_t i = 0; i < state->count; i++) {
        Blueprint one = world_blueprint(world, &state->agents[i]);
        Blueprint other = world_blueprint(other_world, &other_state->agents[i]);
        g_assert_cmpint(one.profile.kind, ==, other.profile.kind);
        g_assert_cmpint(one.agent.dead, ==, other.agent.dead);
        expect_same_record(BIT(one.profile.kind), &one, &other);
    }
}

void expect_same_world(const World *world, const World *other)
{
    expect_same_record(0, &world->settings, &other->settings);
    g_assert_cmpuint(world->frames->len, ==, other->frames->len);
    for (guint i = 0; i < world->frames->len; i++) {
        expect_same_state(world, world->frames->pdata[i], other, other->frames->pdata[i]);
    }
}

char *log_of(const World *world, const GPtrArray *states)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Log *log = log_begin(stream, world);
    for (guint i = 0; i < states->len; i++) {
        log_state(log, states->pdata[i]);
    }
    log_end(log);
    fclose(stream);
    char *copy = g_strdup(text);
    free(text);
    return copy;
}

GPtrArray *states_of(const World *world, Mind *mind, int steps)
{
    GPtrArray *states = g_ptr_array_new_with_free_func((GDestroyNotify)state_free);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_ptr_array_add(states, state_copy(world_start(world)));
    for (int i = 0; i < steps; i++) {
        State *state = state_copy(states->pdata[i]);
        g_ptr_array_add(states, state);
        g_assert_true(sim_step(sim, state, NULL));
    }
    return states;
}
