#include "trace/trace.h"
#include "cli/command.h"
#include "runner/confined.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

static int step;
static int selected = -1;
static gboolean as_json;

static const GOptionEntry options[] = {
    {"step", 0, 0, G_OPTION_ARG_INT, &step, "The step at which it decides (default 0)", "N"},
    {"select", 0, 0, G_OPTION_ARG_INT, &selected, "The flocker that decides (default: the first)",
     "ID"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Prints JSON, with every variable at each line",
     NULL},
    {0},
};

static void print_text(const Trace *trace)
{
    printf("%s, with %zu in sight:\n", trace->call->where, trace->call->count);
    for (guint i = 0; i < trace->runs->len; i++) {
        const LineRun *run = trace_run(trace, i);
        const char *start = run->node->first->start;
        while (start > run->node->file->text && start[-1] != '\n') {
            start--;
        }
        g_autofree char *raw = g_strstrip(g_strndup(start, strcspn(start, "\n")));
        g_autofree char *code = text_clean(raw, strlen(raw), 200);
        int indent = printf("%s:%-4d%*s", run->node->file->name, run_line(run),
                            2 * MIN(run->depth, 20) - 1, "");
        printf("%s\n", code);
        for (int reads = 1; reads >= 0; reads--) {
            g_autofree char *words = trace_words(trace, i, reads);
            if (*words != '\0') {
                printf("%*s  %s %s\n", indent, "", reads ? "·" : "»", words);
            }
        }
    }
    printf("%s\n", trace->outcome);
}

/* Takes the facts. */
static void add_facts(JsonObject *line, GArray *facts)
{
    static const char *const lists[] = {"read", "changed", "results", "variables"};
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = &g_array_index(facts, Fact, i);
        JsonObject *object = json_object_new();
        json_object_set_string_member(object, "name", fact->name);
        json_object_set_string_member(object, "value", fact->value);
        json_array_add_object_element(json_object_get_array_member(line, lists[fact->kind]),
                                      object);
    }
    g_array_unref(facts);
}

static void print_json(const Trace *trace)
{
    g_autoptr(JsonNode) root = json_from_string("{\"lines\": []}", NULL);
    JsonObject *whole = json_node_get_object(root);
    for (guint i = 0; i < trace->runs->len; i++) {
        const LineRun *run = trace_run(trace, i);
        JsonNode *node = json_from_string(
            "{\"read\": [], \"changed\": [], \"results\": [], \"variables\": []}", NULL);
        JsonObject *line = json_node_get_object(node);
        json_object_set_string_member(line, "file", run->node->file->name);
        json_object_set_int_member(line, "line", run_line(run));
        json_object_set_int_member(line, "depth", run->depth);
        json_object_set_int_member(line, "percept", run->in_hand);
        add_facts(line, trace_deeds(trace, i));
        add_facts(line, trace_variables(trace, i));
        json_array_add_element(json_object_get_array_member(whole, "lines"), node);
    }
    json_object_set_boolean_member(whole, "returned", trace->returned);
    json_object_set_boolean_member(whole, "cut", trace->is_cut);
    json_object_set_string_member(whole, "outcome", trace->outcome);
    for (BrainAction action = 0; action <= ACT_SPEED && trace->returned; action++) {
        if (isfinite(trace->response.actions[action])) {
            json_object_set_double_member(whole, action_field(action)->name,
                                          trace->response.actions[action]);
        }
    }
    g_autofree char *text = json_to_string(root, TRUE);
    printf("%s\n", text);
}

/* Runs the world up to the step, and gives what the selected agent is then given. */
static GBytes *reach_call(const World *world, Brain *brain, GError **error)
{
    g_autoptr(Runner) runner = brain_run(brain, &(RunOptions){.diagnose = true}, error);
    g_autoptr(Sim) sim = runner != NULL ? sim_new(world, runner_mind(runner)) : NULL;
    g_autoptr(State) state = state_copy(world_start(world));
    while (sim != NULL && state->step < step && sim_has_next(world, state)) {
        if (!sim_step(sim, state, error)) {
            return NULL;
        }
    }
    if (sim == NULL ||
        (state->step != step && !fail(error, "%s has no step %d", world->name, step))) {
        return NULL;
    }
    return traced_call_new(world, state, selected, error);
}

static bool run(char **arguments, GError **error)
{
    g_autoptr(World) world = command_open_world(arguments[0], error);
    g_autoptr(Brain) brain = world != NULL ? brain_open(shared_options.brain, NULL, error) : NULL;
    if (brain == NULL || brain->source == NULL) {
        return brain != NULL &&
               fail(error, "there is no flocker.c here to trace; name one with --brain");
    }
    g_autoptr(GBytes) call = reach_call(world, brain, error);
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(Trace) trace = call != NULL ? trace_new(maker, brain->source->files, error) : NULL;
    if (trace == NULL || !trace_record(trace, call, error)) {
        return false;
    }
    as_json ? print_json(trace) : print_text(trace);
    return true;
}

const Command command_trace = {
    .name = "trace",
    .arguments = "WORLD",
    .summary = "Show one call of deliberate(), line by line",
    .examples = "flockwork trace fs1\n"
                "flockwork trace fl1 --step 40 --select 3 --json\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_overrides = true,
    .takes_brain = true,
    .run = run,
};
