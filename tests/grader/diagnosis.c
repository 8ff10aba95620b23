/* Seeded wrong answers that no list of mistakes has. Set FLOCKWORK_SLIPS=N for N in each
 * assignment, and run with --verbose to see those that are not diagnosed exactly. */
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "grader/check/check.h"
#include "grader/evidence/example.h"
#include "grader/grade/work.h"
#include "runner/confined.h"
#include "sim/sense.h"
#include "tests/grader/slips.h"
#include "world/read.h"

typedef struct {
    size_t answers, several, exact, blames_sound_aspect, findings;
} Counts;

static Counts counts;

static PartResult result_of(const Grader *grader, Runner *runner, size_t part, Set right)
{
    PartResult result;
    result_init(&result, grader->rubric->assignment, part, 12);
    Prober *prober = prober_new(runner);
    Check check = {&grader->key->sheets[part], grader->rubric, prober, .result = &result,
                   .right_forces = right};
    check_part(&check);
    g_assert_true(prober_is_sound(prober, NULL));
    prober_free(prober);
    return result;
}

/* What the code answers in the world that a student would open. */
static WeightedForce answer_in_world(Runner *runner, const Example *example)
{
    g_autofree char *xml = example_xml(example, "example");
    g_autoptr(World) world = world_parse("example.xml", xml, NULL, NULL);
    const State *state = world_start(world);
    g_autoptr(GArray) seen = sense_one(world, state, 0, NULL);
    Situation situation = {
        flocker_make(world_profile(world, state->agents), state->agents[0].speed, NULL, NULL),
        (const void *)seen->data, .count = seen->len};
    Response response;
    g_assert_true(runner_answer(runner, &situation, 1, &response, &(size_t){0}, NULL));
    return response.forces[example->part];
}

static void assert_example_shows(Runner *runner, const Finding *finding)
{
    const Example *example = finding->example;
    g_assert_nonnull(example);
    double tolerance = example->probe->tolerance;
    WeightedForce yours = answer_in_world(runner, example);
    WeightedForce expected = example->expected.forces[example->part];
    g_assert_true(forces_agree(yours, example->yours.forces[example->part], tolerance));
    g_assert_false(forces_agree(yours, expected, example->from_own ? 0 : tolerance));
    if (finding->aspect != ASPECT_COMBINING) {
        g_assert_true((force_is_zero(yours) != force_is_zero(expected)) ==
                      (finding->aspect == ASPECT_WHEN));
    }
    g_assert_false(finding->aspect == ASPECT_DIRECTION &&
                   directions_agree(yours, expected, tolerance));
    g_assert_false(finding->aspect == ASPECT_WEIGHT && weights_agree(yours, expected, tolerance));
    counts.findings++;
}

/* Returns its points. */
static double diagnose(const Grader *grader, Runner *runner, size_t force, Set faulty,
                       const char *what)
{
    PartResult result = result_of(grader, runner, force, 0);
    g_assert_false(result.passed);
    Set found = 0;
    for (size_t i = 0; i < result.findings->len; i++) {
        const Finding *finding = result.findings->pdata[i];
        found |= set_of(finding->aspect);
        assert_example_shows(runner, finding);
    }
    for (size_t i = 0; found != faulty && i < result.findings->len; i++) {
        const Finding *finding = result.findings->pdata[i];
        g_test_message("%s %s: %s: %s", result.name, what, aspect_name(finding->aspect),
                       finding->text);
    }
    counts.answers++;
    counts.several += __builtin_popcountll(faulty) > 1;
    counts.exact += found == faulty;
    counts.blames_sound_aspect += (found & ~faulty) != 0;
    double points = result.points;
    result_clear(&result);
    return points;
}

static void assert_only_loses(const Grader *grader, Runner *runner, size_t wrong_force)
{
    for (size_t i = 0; i < grader->key->count; i++) {
        if (i != wrong_force) {
            PartResult result = result_of(grader, runner, i, forces_all() & ~set_of(wrong_force));
            g_assert_true(result.passed);
            g_assert_cmpuint(result.findings->len, ==, 0);
            result_clear(&result);
        }
    }
}

static void try_answer(const Grader *grader, Random *random, int slip_count)
{
    SlippedAnswer answer = {.force = random_below(random, declared_in_use()->force_count)};
    g_autoptr(Runner) runner = slipped_runner_new(&answer);
    Set faulty = 0;
    double before = 12;
    while (__builtin_popcountll(faulty) < slip_count) {
        if (faulty != 0) {
            PartResult fewer = result_of(grader, runner, answer.force, 0);
            g_assert_cmpfloat(fewer.points, <=, before);
            before = fewer.points;
            result_clear(&fewer);
        }
        Aspect aspect = (Aspect)random_below(random, ASPECT_COMBINING + 1);
        answer.slips[aspect] = set_has(faulty, aspect) ? answer.slips[aspect] : slip_draw(random);
        faulty |= set_of(aspect);
    }
    const Slip *slips = answer.slips;
    g_autofree char *what = g_strdup_printf("with slips %d %d %d %d", slips[0].kind, slips[1].kind,
                                            slips[2].kind, slips[3].kind);
    double points = diagnose(grader, runner, answer.force, faulty, what);
    g_assert_cmpfloat(points, <=, before);
    g_assert_cmpfloat(points, >, 0);
    assert_only_loses(grader, runner, answer.force);
}

static void report_counts(void)
{
    g_test_message("%zu answers, %zu with several slips: %zu diagnosed exactly, %zu with a sound "
                   "aspect blamed; %zu examples checked",
                   counts.answers, counts.several, counts.exact, counts.blames_sound_aspect,
                   counts.findings);
    g_assert_cmpuint(counts.exact * 10, >=, counts.answers * 9);
    counts = (Counts){0};
}

static void test_assignment(const void *name)
{
    const Assignment *assignment = slipped_assignment = assignment_select(name, NULL, NULL);
    g_autoptr(Rubric) rubric = rubric_read(assignment, NULL, NULL);
    g_autoptr(Grader) grader = grader_new(rubric, NULL);
    g_autoptr(Runner) right = slipped_runner_new(&(SlippedAnswer){0});
    assert_only_loses(grader, right, MAX_FORCES + 1);
    const char *asked = g_getenv("FLOCKWORK_SLIPS");
    Random random = random_stream(13, g_str_hash(name), 0, 0);
    for (guint64 i = 0, count = asked != NULL ? g_ascii_strtoull(asked, NULL, 10) : 90; i < count;
         i++) {
        try_answer(grader, &random, i % 3 != 0 ? 1 : i % 9 != 0 ? 2 : 3);
    }
    report_counts();
}

/* A variant's rules are not known here, so slips are made by tampering with its solution. */
typedef struct {
    Runner runner;
    Runner *solution;
    size_t force;
    Set faulty;
} Tamperer;

static bool answer_tampered(Runner *runner, const Situation *situations, size_t count,
                            Response *responses, size_t *answered, GError **error)
{
    const Tamperer *tamperer = (Tamperer *)runner;
    g_autofree Situation *changed = g_memdup2(situations, count * sizeof *changed);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        Percept *seen = g_new(Percept, situations[i].count + 1);
        g_ptr_array_add(kept, seen);
        changed[i].percepts = seen;
        changed[i].count = 0;
        for (size_t j = 0; j < situations[i].count; j++) {
            if (!(set_has(tamperer->faulty, ASPECT_WHEN) &&
                  situations[i].percepts[j].angle < -0.3) &&
                !(set_has(tamperer->faulty, ASPECT_COMBINING) && j % 2 == 1)) {
                seen[changed[i].count++] = situations[i].percepts[j];
            }
        }
    }
    bool done = runner_answer(tamperer->solution, changed, count, responses, answered, error);
    for (size_t i = 0; i < count; i++) {
        WeightedForce *force = &responses[i].forces[tamperer->force];
        *force = force_make(
            force_weight(*force) * (set_has(tamperer->faulty, ASPECT_WEIGHT) ? 1.4 : 1),
            force_angle(*force) + (set_has(tamperer->faulty, ASPECT_DIRECTION) ? 0.3 : 0));
    }
    return done;
}

static void test_variants(void)
{
    static const RunnerMethods methods = {.answer = answer_tampered};
    static const char *const phrases[] = {"p1", "autumn"};
    static const Set choices[] = {1, 2, 4, 8, 3, 6, 9, 12};
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        Assignment *assignment = assignment_select("flocking", NULL, NULL);
        g_assert_true(assignment_select_variant(assignment, phrases[i], NULL, NULL));
        g_autoptr(Rubric) rubric = rubric_read(assignment, NULL, NULL);
        g_autoptr(Grader) grader = grader_new(rubric, NULL);
        g_autoptr(RunnerMaker) maker = confined_maker_new(0);
        g_autoptr(Runner) solution = runner_make(maker, assignment->solution, NULL, NULL);
        for (size_t j = 0; j < declared_in_use()->force_count * G_N_ELEMENTS(choices); j++) {
            Tamperer tamperer = {{.methods = &methods},
                                 solution,
                                 j / G_N_ELEMENTS(choices),
                                 choices[j % G_N_ELEMENTS(choices)]};
            g_autofree char *what =
                g_strdup_printf("of %s, aspects %d", phrases[i], (int)tamperer.faulty);
            double points =
                diagnose(grader, &tamperer.runner, tamperer.force, tamperer.faulty, what);
            g_assert_cmpfloat(points, >=, __builtin_popcountll(tamperer.faulty) == 1 ? 6 : 3);
        }
    }
    report_counts();
}

int main(int argc, char **argv)
{
    paths_init(argv[0]);
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/diagnosis/flocking", "flocking", test_assignment);
    g_test_add_data_func("/diagnosis/vehicles", "vehicles", test_assignment);
    g_test_add_data_func("/diagnosis/hunt", "hunt", test_assignment);
    g_test_add_func("/diagnosis/variants", test_variants);
    return g_test_run();
}
