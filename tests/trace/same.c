/* A trace ends in the decision that the run made, for seeded choices of world, step and flocker. */
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "runner/confined.h"
#include "support/support.h"
#include "trace/trace.h"

enum { STOPS = 12, MOST_STEPS_BETWEEN = 9 };

typedef struct {
    const char *name, *assignment, *code, *worlds;
    const char *before; /* a file with unusual(), for the code to call; or NULL */
} Style;

static const Style styles[] = {
    {"plain", "flocking", "tests/grader/answers/plain.c", "fl1 fl2 fo1", NULL},
    {"shared-loop", "flocking", "tests/grader/answers/shared_loop.c", "fl1 fl2 fc1", NULL},
    {"single", "flocking", "tests/grader/answers/single.c", "fl1 fl2 ff1", NULL},
    {"unusual", "flocking", "tests/grader/answers/plain.c", "fl1 fl2 fa1",
     "tests/grader/answers/unusual.c"},
    {"several-files", "flocking", "tests/trace/several/flocker.c", "fl1 fs1", NULL},
    {"hunt", "hunt", "grader/assignments/hunt/solution/flocker.c", "chase shoal stalk", NULL},
    {"forage", "forage", "grader/assignments/forage/solution/flocker.c", "fright pasture", NULL},
    {"steering", "steering", "grader/assignments/steering/solution/flocker.c", "arrive evade",
     NULL},
    {"ants", "ants", "grader/assignments/ants/solution/flocker.c", "picnic bend", NULL},
    {"phases", "phases", "grader/assignments/phases/solution/flocker.c", "calm strangers", NULL},
    {"escape", "escape", "grader/assignments/escape/solution/flocker.c", "stuck maze", NULL},
    {"vehicles", "vehicles", "grader/assignments/vehicles/solution/flocker.c", "menagerie love",
     NULL},
};

/* The variable that a student sees at the last line is rebuilt from the log, so it is tested too.
 */
static guint check_shown_decision(const Trace *trace, const Intent *intent)
{
    guint last = trace->runs->len - 1;
    const Node *returned = trace_run(trace, last)->node->child;
    g_autoptr(GPtrArray) values = trace_values_in_sight(trace, last);
    for (guint i = 0; returned != NULL && i < values->len; i++) {
        const TracedValue *value = values->pdata[i];
        if (value->node == returned->meaning) {
            g_assert_cmpuint(value->layout->size, ==, sizeof(Decision));
            g_assert_cmpfloat(((const Decision *)value->bytes)->turn, ==, intent->turn);
            g_assert_cmpfloat(((const Decision *)value->bytes)->speed, ==, intent->speed);
            return 1;
        }
    }
    return 0;
}

static guint check_call(Trace *trace, GBytes *call, const Plan *plan, size_t index)
{
    g_autoptr(GError) error = NULL;
    trace_record(trace, call, &error);
    g_assert_no_error(error);
    g_assert_true(trace->returned && !trace->is_cut);
    g_assert_cmpfloat(trace->response.turn, ==, plan->intents[index].turn);
    g_assert_cmpfloat(trace->response.speed, ==, plan->intents[index].speed);
    for (guint i = 0; i < plan->deeds->len; i++) {
        const Deeds *deeds = &g_array_index(plan->deeds, Deeds, i);
        if (deeds->agent == index) {
            for (size_t slot = 0; slot < MEMORY_SIZE; slot++) {
                g_assert_cmpfloat(deeds->memory[slot], ==, trace->response.memory[slot]);
            }
        }
    }
    for (guint run = 0; run < trace->runs->len; run += 7) {
        g_autofree char *words = trace_words(trace, run, false);
        g_assert_true(g_utf8_validate(words, -1, NULL));
        g_array_unref(trace_variables(trace, run));
        g_assert_cmpint(trace_marks(trace, run).agent, ==, trace->call->agent);
    }
    g_assert_cmpint(trace_run(trace, trace->runs->len - 1)->depth, ==, 1);
    return check_shown_decision(trace, &plan->intents[index]);
}

static Brain *open_style(const Style *style, GError **error)
{
    g_autofree char *path = paths_data(style->code);
    if (style->before == NULL) {
        return brain_open(path, NULL, error);
    }
    g_autofree char *other = paths_data(style->before);
    g_autofree char *first = text_read(other, 1 << 20, NULL);
    g_autofree char *second = text_read(path, 1 << 20, NULL);
    g_autoptr(GString) text = g_string_append(g_string_new(first), second);
    const char *body = strchr(strstr(text->str, "Decision deliberate("), '{');
    g_string_insert(text, body + 1 - text->str, "unusual(count);");
    return brain_compile(source_with(NULL, text->str, NULL), NULL, error);
}

static void test_style(const void *data)
{
    const Style *style = data;
    g_autoptr(GError) error = NULL;
    const Assignment *assignment = assignment_select(style->assignment, NULL, &error);
    g_autoptr(Brain) brain = open_style(style, &error);
    g_assert_no_error(error);
    g_autoptr(Runner) runner = brain_run(brain, NULL, &error);
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(Trace) trace = trace_new(maker, brain->source->files, &error);
    g_assert_no_error(error);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(style->name));
    g_auto(GStrv) names = g_strsplit(style->worlds, " ", -1);
    guint traced = 0;
    guint shown = 0;
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(World) world = assignment_world(assignment, *name, NULL, &error);
        g_assert_no_error(error);
        g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
        g_autoptr(State) state = state_copy(world_start(world));
        g_autoptr(Plan) plan = plan_new(EXPLAIN_ALL);
        for (int stop = 0; stop < STOPS; stop++) {
            g_assert_true(sim_decide(sim, state, plan, NULL));
            size_t index = (size_t)g_rand_int_range(random, 0, (int)state->count);
            g_autoptr(GBytes) call = NULL;
            for (size_t tried = 0; call == NULL && tried < state->count; tried++) {
                index = (index + 1) % state->count;
                call = traced_call_new(world, state, state->agents[index].id, NULL);
            }
            traced += call != NULL;
            shown += call != NULL ? check_call(trace, call, plan, index) : 0;
            for (int left = g_rand_int_range(random, 1, MOST_STEPS_BETWEEN); left > 0; left--) {
                g_assert_true(sim_step(sim, state, NULL));
            }
        }
    }
    g_test_message("%u calls were traced, and %u ended by returning a variable", traced, shown);
    g_assert_cmpuint(traced, >=, STOPS);
    g_assert_cmpuint(shown, ==, traced);
}

int main(int argc, char **argv)
{
    paths_init(argv[0]);
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        g_autofree char *path = g_strconcat("/same/", styles[i].name, NULL);
        g_test_add_data_func(path, &styles[i], test_style);
    }
    return g_test_run();
}
