/* Grading with no compiler and no process: the student's code is a function of this program. */
#include "grader/grade/work.h"
#include "base/error.h"
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "runner/function_runner.h"

#include <string.h>

/* NOLINTNEXTLINE(bugprone-suspicious-include): it is a student's file, and has no header */
#include "answers/plain.c"

static const Assignment *assignment;

typedef struct {
    bool fails_in_centering;
    int restarts;
} TestCode;

static Stop call(void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, Ending *why)
{
    if (((TestCode *)data)->fails_in_centering && self->flocking.does_centering) {
        why->how = ENDED_NULL_POINTER;
        return STOP_DIED;
    }
    *decision = deliberate(self, percepts, count);
    return STOP_NONE;
}

static void restart(void *data)
{
    ((TestCode *)data)->restarts++;
}

static void locate(void *data, Fault *fault)
{
    (void)data;
    fault->file = g_strdup("flocker.c");
    fault->line = 7;
}

static const FunctionCalls calls = {call, restart, .locate = locate};

static Grade *grade_of(TestCode *code)
{
    g_autoptr(Rubric) rubric = rubric_read(assignment, NULL, NULL);
    g_autoptr(Grader) grader = grader_new(rubric, NULL);
    g_autoptr(Runner) runner = function_runner_new(&calls, code);
    g_autoptr(GError) error = NULL;
    Grade *grade = grade_work(grader, &(Work){runner, .confinement = "none"}, NULL, &error);
    g_assert_no_error(error);
    return grade;
}

static void test_right_code(void)
{
    g_autoptr(Grade) grade = grade_of(&(TestCode){0});
    g_assert_cmpfloat(grade->points, ==, 76);
}

static void test_a_fault_costs_one_force(void)
{
    g_autoptr(Grade) grade = grade_of(&(TestCode){.fails_in_centering = true});
    g_assert_cmpfloat(grade->points, ==, 64);
    g_assert_nonnull(
        strstr(grade->parts[3].fault, "flocker.c:7: your code crashed: it used a NULL"));
}

static void test_a_world(void)
{
    TestCode code = {0};
    g_autoptr(Runner) runner = function_runner_new(&calls, &code);
    g_autoptr(World) world = assignment_world(assignment, "fc1", NULL, NULL);
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(GError) error = NULL;
    g_assert_true(sim_step(sim, state, &error));
    g_assert_cmpfloat(state->agents[0].speed, >, 0);

    code.fails_in_centering = true;
    g_assert_false(sim_step(sim, state, &error));
    g_assert_error(error, FLOCKWORK_ERROR, ERROR_BRAIN);
    g_assert_true(
        g_pattern_match_simple("flocker.c:7: in *, step 1, flocker *NULL*", error->message));
    g_assert_cmpint(code.restarts, ==, 1);
}

int main(int argc, char **argv)
{
    paths_init(argv[0]);
    g_test_init(&argc, &argv, NULL);
    assignment = assignment_select(NULL, NULL, NULL);
    g_assert_nonnull(assignment);
    g_test_add_func("/work/right-code", test_right_code);
    g_test_add_func("/work/a-fault-costs-one-force", test_a_fault_costs_one_force);
    g_test_add_func("/work/a-world", test_a_world);
    return g_test_run();
}
