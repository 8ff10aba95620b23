/* What all three judges share: the checks of the file, whose brain counts, and the limits. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "judges/sketch.h"

static GString *good_split(const char *world, const char *flockers)
{
    GString *xml = sketch(world);
    flock(xml, 110, 250, 2, 2, flockers);
    add(xml, "<rock x='220' size='30'/><light x='340'/>");
    return xml;
}

static GString *of(const char *agents)
{
    return g_string_append(sketch(""), agents);
}

static void test_what_is_missing(void)
{
    for (WorldJudge judge = 0; judge < JUDGE_GOAL; judge++) {
        EXPECT(judge, of(""), VERDICT_NO_FLOCK);
        EXPECT(judge, of("<flocker x='9'/><runner/><follower/><rock/><light/>"), VERDICT_NO_FLOCK);
        EXPECT(judge, good_split("", "forwardMax='0'"), VERDICT_CANNOT_MOVE);
        EXPECT(judge, good_split("", "decelMax='0'"), VERDICT_CANNOT_MOVE);
        EXPECT(judge, good_split("runnable='false'", ""), VERDICT_RECORDING);
    }
    EXPECT(JUDGE_SPLIT, of("<flocker/><flocker/><light/>"), VERDICT_NO_ROCK);
    EXPECT(JUDGE_STUCK, of("<flocker/><flocker/><light/>"), VERDICT_NO_ROCK);
    EXPECT(JUDGE_STUCK, of("<flocker/><flocker/><rock x='9'/>"), VERDICT_NO_LIGHT);
    EXPECT(JUDGE_STUCK, good_split("", "follow='false'"), VERDICT_FOLLOW_OFF);
    EXPECT(JUDGE_SPLIT, good_split("", "accelMax='0'"), VERDICT_SHOWN);
}

static void test_recorded_states_prove_nothing(void)
{
    GString *xml = sketch("");
    for (int step = 0; step < 60; step++) {
        add(xml, "<state step='%d'><rock id='1' x='200'/>", step);
        for (int id = 2; id <= 3; id++) {
            add(xml, "<flocker id='%d' x='%d' y='%d' heading='90' " STRAIGHT "/>", id,
                100 + 4 * step, 150 + 40 * id);
        }
        add(xml, "</state>");
    }
    EXPECT(JUDGE_SPLIT, xml, VERDICT_NEVER_PARTS);
}

static void test_story(void)
{
    g_autoptr(Verdict) verdict = judge_with(JUDGE_STORY, of("<flocker/><flocker/>"), references());
    g_assert_cmpint(verdict->kind, ==, VERDICT_SHOWN);
    g_assert_true(verdict->needs_person);
    g_assert_false(verdict->provisional);
    EXPECT(JUDGE_STORY, good_split("", "forwardMax='0.001'"), VERDICT_CANNOT_MOVE);
    EXPECT(JUDGE_STORY, good_split("", "forwardMax='0.2'"), VERDICT_SHOWN);
    EXPECT(JUDGE_STORY, of("<flocker count='384'/>"), VERDICT_SHOWN);
    EXPECT(JUDGE_STORY, of("<flocker count='50000'/>"), VERDICT_SHOWN);
}

static void test_shipped_worlds(void)
{
    for (WorldJudge judge = 0; judge < JUDGE_GOAL; judge++) {
        JudgeOptions options = references();
        g_autofree char *name = g_strdup_printf("student/%s.xml", world_judge_names[judge]);
        g_autofree char *path = paths_data(name);
        g_autoptr(World) starter = world_read(path, NULL, NULL);
        g_autoptr(Verdict) untouched = judge_world(judge, starter, &options, NULL);
        g_assert_cmpint(untouched->kind, ==, VERDICT_NO_FLOCK);

        g_autoptr(World) demo = world_open(world_judge_names[judge], NULL, NULL);
        g_autoptr(Verdict) copied = judge_world(judge, demo, &options, NULL);
        g_assert_cmpint(copied->kind, ==, VERDICT_COPY);
        for (size_t i = 0; i < options.count; i++) {
            JudgeOptions one = {&options.minds[i], 1, .self_check = true};
            g_autoptr(Verdict) own = judge_world(judge, demo, &one, NULL);
            g_assert_cmpint(own->kind, ==, VERDICT_SHOWN);
        }
    }
}

typedef struct {
    Mind mind;
    int code; /* an ErrorCode to fail with, or -1 to leave the flockers standing */
    int calls;
} Dud;

static bool think_badly(Mind *mind, const World *world, const State *state, Plan *plan,
                        GError **error)
{
    (void)world;
    (void)state;
    (void)plan;
    Dud *dud = (Dud *)mind;
    dud->calls++;
    return dud->code < 0 || fail_as(error, (ErrorCode)dud->code, "it broke\nand more");
}

static void expect_minds(WorldJudge judge, const NamedMind *minds, size_t count, VerdictKind kind,
                         bool provisional)
{
    g_autoptr(Verdict) verdict =
        judge_with(judge, good_split("", ""), (JudgeOptions){minds, count, .self_check = false});
    g_assert_cmpint(verdict->kind, ==, kind);
    g_assert_cmpint(verdict->provisional, ==, provisional);
    g_assert_cmpint(strstr(verdict->reason, "provisional") != NULL, ==, provisional);
    g_assert_null(strchr(verdict->reason, '\n'));
    g_assert_true(!provisional || strstr(verdict->reason, ". This is provisional") != NULL);
    /* Each of the provisional stories here has no brain that can run it. */
    g_assert_cmpint(verdict->only_loaded, ==, judge == JUDGE_STORY && provisional);
    g_assert_false(verdict->only_loaded && strstr(verdict->reason, "It runs") != NULL);
}

static void test_whose_brain_counts(void)
{
    Dud idle = {{think_badly}, -1, 0};
    Dud broken = {{think_badly}, ERROR_BRAIN, 0};
    NamedMind idle_reference = {"a", &idle.mind, .trust = TRUST_REFERENCE};
    NamedMind idle_student = {"b", &idle.mind, .trust = TRUST_UNPROVEN};
    NamedMind crashing = {"c", &broken.mind, .trust = TRUST_RIGHT};
    NamedMind right = {"d", support_reference(), .trust = TRUST_RIGHT};
    NamedMind unproven = {"e", support_reference(), .trust = TRUST_UNPROVEN};

    expect_minds(JUDGE_SPLIT, (NamedMind[]){right, idle_reference}, 2, VERDICT_SHOWN, false);
    g_assert_cmpint(idle.calls, ==, 0);
    expect_minds(JUDGE_SPLIT, (NamedMind[]){idle_reference, right}, 2, VERDICT_SHOWN, false);
    expect_minds(JUDGE_SPLIT, (NamedMind[]){unproven, idle_reference}, 2, VERDICT_NEVER_PARTS,
                 false);
    expect_minds(JUDGE_SPLIT, (NamedMind[]){idle_reference, crashing}, 2, VERDICT_NEVER_PARTS,
                 false);
    expect_minds(JUDGE_SPLIT, (NamedMind[]){crashing, right}, 2, VERDICT_SHOWN, false);

    /* The students' bundle. */
    expect_minds(JUDGE_SPLIT, &right, 1, VERDICT_SHOWN, false);
    expect_minds(JUDGE_SPLIT, &unproven, 1, VERDICT_SHOWN, true);
    expect_minds(JUDGE_SPLIT, &idle_student, 1, VERDICT_NEVER_PARTS, true);
    expect_minds(JUDGE_STUCK, &crashing, 1, VERDICT_NO_BRAIN, true);
    expect_minds(JUDGE_SPLIT, NULL, 0, VERDICT_NO_BRAIN, true);
    expect_minds(JUDGE_STORY, NULL, 0, VERDICT_SHOWN, true);
    expect_minds(JUDGE_STORY, &idle_student, 1, VERDICT_SHOWN, true);
    expect_minds(JUDGE_STORY, &crashing, 1, VERDICT_SHOWN, true);
}

static void test_a_story_is_shown_with_its_extension(void)
{
    Dud broken = {{think_badly}, ERROR_BRAIN, 0};
    const struct {
        const char *flockers;
        Mind *own;
        const char *shown;
    } stories[] = {
        {"", support_reference(), "reference"},
        {"with-extensions='true'", support_reference(), "flocker.c"},
        {"with-extensions='true'", &broken.mind, "reference"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(stories); i++) {
        NamedMind minds[] = {references().minds[0],
                             {"flocker.c", stories[i].own, .trust = TRUST_UNPROVEN}};
        g_autoptr(Verdict) verdict = judge_with(JUDGE_STORY, good_split("", stories[i].flockers),
                                                (JudgeOptions){minds, 2, .self_check = false});
        g_assert_true(verdict->credit == 1 && !verdict->provisional);
        g_assert_cmpstr(verdict->brain, ==, stories[i].shown);
        g_assert_cmpint(strstr(verdict->reason, "not show your extension") != NULL, ==, i == 2);
    }
}

static void test_our_fault_is_no_verdict(void)
{
    Dud broken = {{think_badly}, ERROR_BRAIN, 0};
    Dud unlucky = {{think_badly}, ERROR_FAILED, 0};
    NamedMind minds[] = {{"reference", &broken.mind, .trust = TRUST_REFERENCE},
                         {"flocker.c", &unlucky.mind, .trust = TRUST_RIGHT}};
    g_autoptr(World) world = sketch_end(good_split("", ""));
    for (WorldJudge judge = 0; judge < JUDGE_GOAL; judge++) {
        for (size_t i = 0; i < G_N_ELEMENTS(minds); i++) {
            g_autoptr(GError) error = NULL;
            g_assert_null(judge_world(judge, world,
                                      &(JudgeOptions){&minds[i], 1, .self_check = false}, &error));
            g_assert_nonnull(error);
        }
    }
}

static void test_too_large(void)
{
    for (WorldJudge judge = JUDGE_SPLIT; judge <= JUDGE_STUCK; judge++) {
        for (int count = 2400; count < 100000; count *= 20) {
            Dud idle = {{think_badly}, -1, 0};
            NamedMind mind = {"idle", &idle.mind, .trust = TRUST_REFERENCE};
            GString *xml = sketch("width='9000' height='9000'");
            add(xml, "<flocker count='%d'/><rock/><light/>", count);
            g_autoptr(Verdict) verdict =
                judge_with(judge, xml, (JudgeOptions){&mind, 1, .self_check = false});
            g_assert_cmpint(verdict->kind, ==, VERDICT_TOO_LARGE);
            g_assert_true(verdict->needs_person);
            g_assert_cmpint(idle.calls, <, 100);
        }
    }
}

static void test_strides_of_many_laps_are_paid_for(void)
{
    Dud idle = {{think_badly}, -1, 0};
    NamedMind mind = {"idle", &idle.mind, .trust = TRUST_REFERENCE};
    GString *xml = sketch("width='1' height='1'");
    flock(xml, 0, 0, 10, 10, "forwardMax='1000'");
    wall(xml, 0, 0, 1000, 0, 10);
    add(xml, "<light/>");
    EXPECT_WITH(JUDGE_STUCK, xml, ((JudgeOptions){&mind, 1, .self_check = false}),
                VERDICT_TOO_LARGE);
    g_assert_cmpint(idle.calls, <, 20);
}

static void test_file_names(void)
{
    const Assignment *assignment = assignment_select(NULL, NULL, NULL);
    g_assert_cmpint(part_judge(part_of_file(assignment, "story/Split.XML")), ==, JUDGE_SPLIT);
    g_assert_cmpint(part_judge(part_of_file(assignment, "stuck (1).xml")), ==, JUDGE_STUCK);
    g_assert_null(part_of_file(assignment, "story/splitter.xml"));
    g_assert_null(part_of_file(assignment, "clearance.xml"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdicts/what-is-missing", test_what_is_missing);
    g_test_add_func("/verdicts/recorded-states-prove-nothing", test_recorded_states_prove_nothing);
    g_test_add_func("/verdicts/story", test_story);
    g_test_add_func("/verdicts/shipped-worlds", test_shipped_worlds);
    g_test_add_func("/verdicts/whose-brain-counts", test_whose_brain_counts);
    g_test_add_func("/verdicts/story-with-extension", test_a_story_is_shown_with_its_extension);
    g_test_add_func("/verdicts/our-fault-is-no-verdict", test_our_fault_is_no_verdict);
    g_test_add_func("/verdicts/too-large", test_too_large);
    g_test_add_func("/verdicts/many-laps", test_strides_of_many_laps_are_paid_for);
    g_test_add_func("/verdicts/file-names", test_file_names);
    return g_test_run();
}
