/* What all three tasks share: the checks of the file, whose brain counts, and the limits. */
#include "base/error.h"
#include "base/paths.h"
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
    for (Task task = 0; task < TASK_COUNT; task++) {
        EXPECT(task, of(""), FINDING_NO_FLOCK);
        EXPECT(task, of("<flocker x='9'/><runner/><follower/><rock/><light/>"), FINDING_NO_FLOCK);
        EXPECT(task, good_split("", "forwardMax='0'"), FINDING_CANNOT_MOVE);
        EXPECT(task, good_split("", "decelMax='0'"), FINDING_CANNOT_MOVE);
        EXPECT(task, good_split("runnable='false'", ""), FINDING_RECORDING);
    }
    EXPECT(TASK_SPLIT, of("<flocker/><flocker/><light/>"), FINDING_NO_ROCK);
    EXPECT(TASK_STUCK, of("<flocker/><flocker/><light/>"), FINDING_NO_ROCK);
    EXPECT(TASK_STUCK, of("<flocker/><flocker/><rock x='9'/>"), FINDING_NO_LIGHT);
    EXPECT(TASK_STUCK, good_split("", "follow='false'"), FINDING_FOLLOW_OFF);
    EXPECT(TASK_SPLIT, good_split("", "accelMax='0'"), FINDING_SHOWN);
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
    EXPECT(TASK_SPLIT, xml, FINDING_NEVER_PARTS);
}

static void test_story(void)
{
    g_autoptr(Verdict) verdict = judge_with(TASK_STORY, of("<flocker/><flocker/>"), references());
    g_assert_cmpint(verdict->finding, ==, FINDING_SHOWN);
    g_assert_true(verdict->needs_person);
    g_assert_false(verdict->provisional);
    EXPECT(TASK_STORY, good_split("", "forwardMax='0.001'"), FINDING_CANNOT_MOVE);
    EXPECT(TASK_STORY, good_split("", "forwardMax='0.2'"), FINDING_SHOWN);
    EXPECT(TASK_STORY, of("<flocker count='384'/>"), FINDING_SHOWN);
    EXPECT(TASK_STORY, of("<flocker count='50000'/>"), FINDING_SHOWN);
}

static void test_shipped_worlds(void)
{
    for (Task task = 0; task < TASK_COUNT; task++) {
        Panel panel = references();
        g_autofree char *name = g_strdup_printf("student/%s.xml", task_name(task));
        g_autofree char *path = paths_data(name);
        g_autoptr(World) starter = world_read(path, NULL, NULL);
        g_autoptr(Verdict) untouched = judge_world(task, starter, &panel, NULL);
        g_assert_cmpint(untouched->finding, ==, FINDING_NO_FLOCK);

        g_autoptr(World) demo = world_open(task_name(task), NULL, NULL);
        g_autoptr(Verdict) copied = judge_world(task, demo, &panel, NULL);
        g_assert_cmpint(copied->finding, ==, FINDING_COPY);
        for (size_t i = 0; i < panel.count; i++) {
            Panel one = {&panel.witnesses[i], 1, .allow_copies = true};
            g_autoptr(Verdict) own = judge_world(task, demo, &one, NULL);
            g_assert_cmpint(own->finding, ==, FINDING_SHOWN);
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

static void expect_panel(Task task, const Witness *witnesses, size_t count, Finding finding,
                         bool provisional)
{
    g_autoptr(Verdict) verdict =
        judge_with(task, good_split("", ""), (Panel){witnesses, count, false});
    g_assert_cmpint(verdict->finding, ==, finding);
    g_assert_cmpint(verdict->provisional, ==, provisional);
    g_assert_cmpint(strstr(verdict->reason, "provisional") != NULL, ==, provisional);
    g_assert_null(strchr(verdict->reason, '\n'));
    g_assert_true(!provisional || strstr(verdict->reason, ". This is provisional") != NULL);
    /* Each of the provisional stories here has no brain that can run it. */
    g_assert_cmpint(verdict->only_loaded, ==, task == TASK_STORY && provisional);
    g_assert_false(verdict->only_loaded && strstr(verdict->reason, "It runs") != NULL);
}

static void test_whose_brain_counts(void)
{
    Dud idle = {{think_badly}, -1, 0};
    Dud broken = {{think_badly}, ERROR_BRAIN, 0};
    Witness idle_reference = {"a", &idle.mind, STANDING_REFERENCE};
    Witness idle_student = {"b", &idle.mind, STANDING_UNPROVEN};
    Witness crashing = {"c", &broken.mind, STANDING_RIGHT};
    Witness right = {"d", support_reference(), STANDING_RIGHT};
    Witness unproven = {"e", support_reference(), STANDING_UNPROVEN};

    expect_panel(TASK_SPLIT, (Witness[]){right, idle_reference}, 2, FINDING_SHOWN, false);
    g_assert_cmpint(idle.calls, ==, 0);
    expect_panel(TASK_SPLIT, (Witness[]){idle_reference, right}, 2, FINDING_SHOWN, false);
    expect_panel(TASK_SPLIT, (Witness[]){unproven, idle_reference}, 2, FINDING_NEVER_PARTS, false);
    expect_panel(TASK_SPLIT, (Witness[]){idle_reference, crashing}, 2, FINDING_NEVER_PARTS, false);
    expect_panel(TASK_SPLIT, (Witness[]){crashing, right}, 2, FINDING_SHOWN, false);

    /* The students' bundle. */
    expect_panel(TASK_SPLIT, &right, 1, FINDING_SHOWN, false);
    expect_panel(TASK_SPLIT, &unproven, 1, FINDING_SHOWN, true);
    expect_panel(TASK_SPLIT, &idle_student, 1, FINDING_NEVER_PARTS, true);
    expect_panel(TASK_STUCK, &crashing, 1, FINDING_NO_BRAIN, true);
    expect_panel(TASK_SPLIT, NULL, 0, FINDING_NO_BRAIN, true);
    expect_panel(TASK_STORY, NULL, 0, FINDING_SHOWN, true);
    expect_panel(TASK_STORY, &idle_student, 1, FINDING_SHOWN, true);
    expect_panel(TASK_STORY, &crashing, 1, FINDING_SHOWN, true);
}

static void test_our_fault_is_no_verdict(void)
{
    Dud broken = {{think_badly}, ERROR_BRAIN, 0};
    Dud unlucky = {{think_badly}, ERROR_FAILED, 0};
    Witness witnesses[] = {{"reference", &broken.mind, STANDING_REFERENCE},
                           {"flocker.c", &unlucky.mind, STANDING_RIGHT}};
    g_autoptr(World) world = sketch_end(good_split("", ""));
    for (Task task = 0; task < TASK_COUNT; task++) {
        for (size_t i = 0; i < G_N_ELEMENTS(witnesses); i++) {
            g_autoptr(GError) error = NULL;
            g_assert_null(judge_world(task, world, &(Panel){&witnesses[i], 1, false}, &error));
            g_assert_nonnull(error);
        }
    }
}

static void test_too_large(void)
{
    for (Task task = TASK_SPLIT; task <= TASK_STUCK; task++) {
        for (int count = 2400; count < 100000; count *= 20) {
            Dud idle = {{think_badly}, -1, 0};
            Witness witness = {"idle", &idle.mind, STANDING_REFERENCE};
            GString *xml = sketch("width='9000' height='9000'");
            add(xml, "<flocker count='%d'/><rock/><light/>", count);
            g_autoptr(Verdict) verdict = judge_with(task, xml, (Panel){&witness, 1, false});
            g_assert_cmpint(verdict->finding, ==, FINDING_TOO_LARGE);
            g_assert_true(verdict->needs_person);
            g_assert_cmpint(idle.calls, <, 100);
        }
    }
}

static void test_strides_of_many_laps_are_paid_for(void)
{
    Dud idle = {{think_badly}, -1, 0};
    Witness witness = {"idle", &idle.mind, STANDING_REFERENCE};
    GString *xml = sketch("width='1' height='1'");
    flock(xml, 0, 0, 10, 10, "forwardMax='1000'");
    wall(xml, 0, 0, 1000, 0, 10);
    add(xml, "<light/>");
    EXPECT_WITH(TASK_STUCK, xml, ((Panel){&witness, 1, false}), FINDING_TOO_LARGE);
    g_assert_cmpint(idle.calls, <, 20);
}

static void test_file_names(void)
{
    Task task = TASK_COUNT;
    g_assert_true(task_of_file("story/Split.XML", &task) && task == TASK_SPLIT);
    g_assert_true(task_of_file("stuck (1).xml", &task) && task == TASK_STUCK);
    g_assert_false(task_of_file("story/splitter.xml", &task));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/panel/what-is-missing", test_what_is_missing);
    g_test_add_func("/panel/recorded-states-prove-nothing", test_recorded_states_prove_nothing);
    g_test_add_func("/panel/story", test_story);
    g_test_add_func("/panel/shipped-worlds", test_shipped_worlds);
    g_test_add_func("/panel/whose-brain-counts", test_whose_brain_counts);
    g_test_add_func("/panel/our-fault-is-no-verdict", test_our_fault_is_no_verdict);
    g_test_add_func("/panel/too-large", test_too_large);
    g_test_add_func("/panel/many-laps", test_strides_of_many_laps_are_paid_for);
    g_test_add_func("/panel/file-names", test_file_names);
    return g_test_run();
}
