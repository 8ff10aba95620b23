/* What each trial measures, in worlds so plain that the figure can be worked out by hand. */
#include "base/error.h"
#include "grader/judges/world_run.h"
#include "judges/sketch.h"

static const char *const folder[][2] = {
    {ASSIGNMENT_FILE,
     "<assignment name='t' steers='flocker'><deliberate points='1'/></assignment>"},
    /* One light of four is in its line, and a nematode eats another. */
    {"worlds/meal.xml",
     "<world><flocker x='50'/><light x='150' size='90'/><light y='50'/><light y='450'/>"
     "<nematode x='30' y='80'/><light x='50' y='80' size='30'/></world>"},
    /* One of four flies into a rock that is stronger, a pair keep together, and one stays by a
       light. */
    {"worlds/fates.xml",
     "<world width='9000' height='9000'><flocker x='100'/><rock x='200' size='198' strength='1'/>"
     "<flocker y='3000' forwardMax='0'/><flocker y='3040' forwardMax='0'/>"
     "<flocker y='6000' forwardMax='0'/><light y='6090'/></world>"},
    {"worlds/spread.xml",
     "<world><flocker count='3' align='no' center='no' maxTurn='90'/><light count='40'/></world>"},
    /* It takes a portion of a heap that outlasts it. */
    {"worlds/heap.xml",
     "<world><flocker x='50'/><light x='150' size='90' portions='500'/></world>"},
    {"worlds/crowd.xml", "<world><flocker count='2501'/></world>"},
};

static Assignment *assignment;

static Verdict *run_trial(const char *judge, const char *world, double goal, NamedMind mind,
                          GError **error)
{
    Part part = {.world = world,
                 .steps = 100,
                 .kind = PART_TRIAL,
                 .name = "t",
                 .measure = judge,
                 .goal = {goal, INFINITY},
                 .where = "here"};
    return judge_trial(&(JudgeOptions){&mind, 1, .assignment = assignment, .part = &part}, error);
}

static void test_measures(void)
{
    const char *const cases[][3] = {
        {"eat", "meal", "25% of the lights"},     {"catch", "meal", "0% of the prey"},
        {"survive", "fates", "75% of the flock"}, {"escort", "fates", "25% of the time"},
        {"gather", "fates", "50% of the flock"},  {"eat", "heap", "0% of the lights"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Verdict) verdict =
            run_trial(cases[i][0], cases[i][1], 1,
                      (NamedMind){.mind = &mind_straight, .trust = TRUST_UNPROVEN}, NULL);
        g_test_message("%s", verdict->summary);
        g_assert_true(g_str_has_prefix(verdict->summary, cases[i][2]));
        g_assert_cmpfloat(verdict->credit, ==, 0);
    }
}

static double figure(Mind *mind)
{
    g_autoptr(Verdict) verdict = run_trial("eat", "spread", 1, (NamedMind){.mind = mind}, NULL);
    return g_ascii_strtod(verdict->summary, NULL) / 100;
}

static void test_credit_runs_from_luck_to_the_goal(void)
{
    NamedMind mind = {"flocker.c", support_reference(), .trust = TRUST_UNPROVEN};
    double luck = figure(&mind_straight);
    double reached = figure(mind.mind);
    g_assert_cmpfloat(reached, >, luck + 0.05);
    g_autoptr(Verdict) met = run_trial("eat", "spread", reached, mind, NULL);
    g_assert_cmpfloat(met->credit, ==, 1);
    g_autoptr(Verdict) half = run_trial("eat", "spread", 2 * reached - luck, mind, NULL);
    g_assert_cmpfloat_with_epsilon(half->credit, 0.5, 0.1);
}

/* It stands still for the seeds below `first_good`, and fails at `fatal`. */
typedef struct {
    Mind mind;
    int first_good, fatal;
} Moody;

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    const Moody *moody = (Moody *)mind;
    Mind *used = world->settings.seed < moody->first_good ? &mind_still : support_reference();
    return world->settings.seed == moody->fatal ? fail_as(error, ERROR_BRAIN, "it broke")
                                                : used->think(used, world, state, plan, error);
}

static void test_right_code_gets_more_runs(void)
{
    Moody unlucky = {{think}, .first_good = 11};
    for (MindTrust trust = TRUST_RIGHT; trust <= TRUST_UNPROVEN; trust++) {
        g_autoptr(Verdict) verdict =
            run_trial("eat", "spread", 0.05, (NamedMind){"a", &unlucky.mind, .trust = trust}, NULL);
        g_assert_cmpfloat(verdict->credit, ==, trust == TRUST_RIGHT);
    }
}

static double allowed;

static void note_limits(G_GNUC_UNUSED Runner *runner, G_GNUC_UNUSED double call, double total)
{
    allowed = total;
}

static void test_a_larger_trial_gets_more_time(void)
{
    Runner runner = {.methods = &(RunnerMethods){.set_limits = note_limits}};
    NamedMind mind = {"a", &mind_still, TRUST_UNPROVEN, &runner};
    verdict_free(run_trial("eat", "spread", 1, mind, NULL));
    g_assert_cmpfloat_with_epsilon(allowed, 2 + 5 * 43 * 100 * 4e-6, 1e-9);
}

static void test_faults(void)
{
    Moody crashing = {{think}, .fatal = 5};
    NamedMind mind = {"a", &crashing.mind, .trust = TRUST_RIGHT};
    g_autoptr(Verdict) verdict = run_trial("eat", "spread", 0.01, mind, NULL);
    g_assert_true(verdict->kind == VERDICT_NO_BRAIN && verdict->credit == 0);
    g_assert_nonnull(strstr(verdict->reason, "it broke"));

    const char *const unfit[] = {"crowd", "missing"};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(run_trial("eat", unfit[i], 1, mind, &error));
        g_assert_error(error, FLOCKWORK_ERROR, ERROR_FAILED);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(folder); i++) {
        g_hash_table_insert(files, (char *)folder[i][0],
                            g_bytes_new_static(folder[i][1], strlen(folder[i][1])));
    }
    assignment = assignment_parse("t", files, NULL, NULL, NULL);
    assignment_use(assignment);
    g_test_add_func("/trials/measures", test_measures);
    g_test_add_func("/trials/credit", test_credit_runs_from_luck_to_the_goal);
    g_test_add_func("/trials/more-runs", test_right_code_gets_more_runs);
    g_test_add_func("/trials/time", test_a_larger_trial_gets_more_time);
    g_test_add_func("/trials/faults", test_faults);
    return g_test_run();
}
