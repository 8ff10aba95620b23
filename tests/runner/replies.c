/* Replies that no honest host sends, and the fuzz target's checks on seeded damage to a good one.
 */
#include "kit.h"
#include "runner/calls/request.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static double speed; /* in every answer */

static void add_answer(GByteArray *bytes, Answer answer)
{
    g_byte_array_append(bytes, (const guint8 *)&answer, sizeof answer);
    Response response = {.forces = {{1, 2}}, .speed = speed};
    g_byte_array_append(bytes, (const guint8 *)&response, MIN(answer.size, sizeof response));
    size_t rest = answer.shown_count * sizeof(Shown);
    for (size_t i = 0; i < rest; i++) {
        g_byte_array_append(bytes, (const guint8 *)"a", 1);
    }
}

/* Agent 0 is asked for its forces, 1 is a rock, and 2 has answered just before. */
static ReadResult reading_of(Answer answer, size_t bytes_lost)
{
    g_autoptr(World) world = support_world("<world><flocker/><rock/><flocker/></world>");
    g_autoptr(Plan) plan = plan_new(EXPLAIN_NONE);
    plan_reset(plan, 3);
    uint8_t asks[] = {ASK_DECISION | ASK_FORCES, 0, ASK_DECISION};
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    add_answer(bytes, (Answer){2, SENDS_MOTION, 0});
    add_answer(bytes, answer);
    Questions step = {.world = world, .state = world_start(world), .plan = plan, .asks = asks};
    return answers_read((Answers){.bytes = bytes->data, .size = bytes->len - bytes_lost}, &step);
}

static void test_each_lie(void)
{
    Answer good = {0, SENDS_ALL, FLOCKWORK_MAX_SHOWN};
    g_assert_cmpint(reading_of(good, 0), ==, READ_WELL);
    g_assert_cmpint(reading_of(good, 1), ==, READ_GARBLED);
    const Answer lies[] = {
        {0, SENDS_MOTION, 0},  {0, SENDS_DEEDS, 0},         {0, SENDS_ALL - 8, 0},
        {0, SENDS_ALL + 8, 0}, {1, SENDS_MOTION, 0},        {2, SENDS_MOTION, 0},
        {3, SENDS_MOTION, 0},  {EVERYONE, SENDS_MOTION, 0}, {0, SENDS_ALL, FLOCKWORK_MAX_SHOWN + 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lies); i++) {
        g_assert_cmpint(reading_of(lies[i], 0), ==, READ_GARBLED);
    }
    speed = NAN;
    g_assert_cmpint(reading_of(good, 0), ==, READ_NOT_FINITE);
    speed = 0;
}

static void test_damage(void)
{
    g_autoptr(GByteArray) good = g_byte_array_new();
    add_answer(good, (Answer){0, SENDS_ALL, 2});
    add_answer(good, (Answer){1, SENDS_DEEDS, 0});
    add_answer(good, (Answer){3, SENDS_ALL, 1});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autofree guint8 *bytes = g_memdup2(good->data, good->len);
        for (int i = 0; i < round % 40; i++) {
            bytes[g_rand_int(random) % good->len] = (guint8)(i % 2 ? 0xff : g_rand_int(random));
        }
        LLVMFuzzerTestOneInput(bytes, good->len);
    }
}

int main(int argc, char **argv)
{
    kit_init(&argc, &argv);
    g_test_add_func("/replies/each-lie", test_each_lie);
    g_test_add_func("/replies/damage", test_damage);
    return kit_run();
}
