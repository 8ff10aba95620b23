/* libFuzzer target: whatever a host replies, the plan that we make of it is safe to use. */
#include "runner/base_runner.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { AGENTS = 4, ROCK = 2 };

static const World *small_world(void)
{
    static World *world;
    if (world == NULL) {
        world = world_new("fuzz");
        for (int i = 0; i < AGENTS; i++) {
            Blueprint blueprint = blueprint_default(i == ROCK ? KIND_ROCK : KIND_FLOCKER);
            world_add(world, &blueprint);
        }
    }
    return world;
}

static void read_as_world(Answers answers)
{
    uint8_t asks[AGENTS] = {ASK_DECISION | ASK_FORCES, ASK_DECISION, 0, ASK_DECISION | ASK_FORCES};
    g_autoptr(Plan) plan = plan_new(EXPLAIN_NONE);
    plan_reset(plan, AGENTS);
    Questions reader = {
        .world = small_world(), .state = world_start(small_world()), .plan = plan, .asks = asks};
    if (answers_read(answers, &reader) == READ_NOT_FINITE) {
        Fault fault = {0};
        g_assert_cmpuint(reader.culprit, <, AGENTS);
        fault_explain_not_finite(&fault, &reader.response);
        fault_clear(&fault);
    }
    g_assert_false(plan->intents[ROCK].decided);
    g_assert_cmpuint(plan->deeds->len, <=, reader.answered);
    g_assert_cmpuint(reader.answered, <, AGENTS);
    for (size_t i = 0; i < AGENTS; i++) {
        g_assert_true(isfinite(plan->intents[i].turn) && isfinite(plan->intents[i].speed));
    }
    for (guint i = 0; i < plan->arrows->len; i++) {
        const Arrow *arrow = &g_array_index(plan->arrows, Arrow, i);
        g_assert_true(arrow->agent == 0 || arrow->agent == 3);
        g_assert_true(isfinite(vector_length(arrow->force)));
        g_assert_true(g_utf8_validate(arrow->label, -1, NULL));
    }
}

static void read_as_probes(Answers answers)
{
    Response decisions[AGENTS];
    Wire switched_off = {0};
    Questions reader = {.count = AGENTS, .responses = decisions, .wire = &switched_off};
    answers_read(answers, &reader);
    g_assert_cmpuint(reader.answered, <=, AGENTS);
}

static void read_as_last_words(Answers answers)
{
    Ending ending = {0};
    memcpy(&ending, answers.bytes, MIN(answers.size, sizeof ending));
    ExchangeEnd outcome = {
        .stop = STOP_DIED, .ending = ending_read(&ending), .refused = ending.frames[0]};
    g_assert_cmpuint(outcome.ending.frame_count, <=, MAX_FRAMES);
    Fault fault = {0};
    fault_explain(&fault, &outcome, &(BrainLimits){0});
    fault_compose(&fault, "flocker.c", NULL);
    g_assert_true(g_utf8_validate(fault.message, -1, NULL));
    g_assert_null(strpbrk(fault.message, "\n\r\033"));
    fault_clear(&fault);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0) {
        read_as_world((Answers){.bytes = data, .size = size});
        read_as_probes((Answers){.bytes = data, .size = size});
        read_as_last_words((Answers){.bytes = data, .size = size});
    }
    return 0;
}
