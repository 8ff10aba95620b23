#include "source/changed.h"

#include "base/error.h"

enum { MOST_RETRIES = 3 };

/* With no `self`, it is for a whole world. */
static unsigned forces_wanted(const ChangedCode *changed, const Flocker *self)
{
    const Declared *declared = declared_in_use();
    if (changed->part < declared->force_count) {
        return 1U << changed->part;
    }
    /* A force that stops the code cannot be kept off if it has no switch, except in this way. */
    unsigned wanted = 0;
    for (size_t force = 0; force < declared->force_count; force++) {
        bool is_on = declared->forces[force].setting != NO_SWITCH &&
                     (self == NULL || force_is_on(declared, force, self));
        wanted |= (unsigned)is_on << force;
    }
    return wanted;
}

/* The sites that have gates are numbered in the order of the text. */
static Change omitting(const Code *code, LineRange lines)
{
    Change change = {.operation = OP_OMIT};
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *node = code_node(code, site);
        if (node->kind >= NODE_TEST && node->kind <= NODE_RETURN &&
            node->kind != NODE_DECLARATION && !node_is(node->parent, NODE_CHOICE, NULL) &&
            node->file == code->files->pdata[0] && node->first->line <= lines.last &&
            node->last->line >= lines.first) {
            change.site = change.site != 0 ? change.site : site;
            change.last_site = site;
        }
    }
    return change;
}

static void add_omissions(const ChangedCode *changed, const Flocker *self, GArray *changes)
{
    for (guint i = 0; i < changed->omissions->len; i++) {
        const Omission *omission = &g_array_index(changed->omissions, Omission, i);
        if ((omission->users & forces_wanted(changed, self)) == 0) {
            Change change = omitting(changed->code, omission->lines);
            g_array_append_val(changes, change);
        }
    }
}

static bool answer(Runner *runner, const Situation *situations, size_t count, Response *responses,
                   size_t *answered, GError **error)
{
    const ChangedCode *changed = (ChangedCode *)runner;
    if (changed->omissions->len == 0) {
        return runner_answer(changed->copy, situations, count, responses, answered, error);
    }
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autofree Situation *all = g_memdup2(situations, count * sizeof(Situation));
    for (size_t i = 0; i < count; i++) {
        guint before = changes->len;
        add_omissions(changed, &all[i].self, changes);
        g_array_append_vals(changes, all[i].changes, (guint)all[i].change_count);
        all[i].change_count = changes->len - before;
    }
    for (size_t i = 0, first = 0; i < count; first += all[i++].change_count) {
        all[i].changes = all[i].change_count > 0 ? &g_array_index(changes, Change, first) : NULL;
    }
    return runner_answer(changed->copy, all, count, responses, answered, error);
}

static bool think(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    ChangedCode *changed = (void *)((char *)mind - offsetof(ChangedCode, mind));
    Wire usual = *changed->wire;
    guint own = usual.changes->len;
    add_omissions(changed, NULL, usual.changes);
    changed->wire->orders.counts_loops = false;
    Mind *inner = runner_mind(changed->copy);
    bool done = inner->think(inner, world, state, plan, error);
    changed->wire->orders = usual.orders;
    g_array_set_size(usual.changes, own);
    return done;
}

static Mind *mind(Runner *runner)
{
    return &((ChangedCode *)runner)->mind;
}

static void restart(Runner *runner)
{
    runner_restart(((ChangedCode *)runner)->copy);
}

static void set_limits(Runner *runner, double call_seconds, double total_seconds)
{
    ((ChangedCode *)runner)->call_seconds = call_seconds;
    runner_set_limits(((ChangedCode *)runner)->copy, call_seconds, total_seconds);
}

static double seconds_used(Runner *runner)
{
    return runner_seconds_used(((ChangedCode *)runner)->copy);
}

/* A loop that the tap has stopped is told of as if the clock had stopped it. */
static const Fault *fault(Runner *runner, bool locate)
{
    ChangedCode *changed = (ChangedCode *)runner;
    const GArray *events = changed->wire->events;
    changed->loop_stopped = changed->wire->orders.counts_loops && events->len > 0 &&
                            g_array_index(events, TapEvent, events->len - 1).tap == TAP_TURN;
    const Fault *real = runner_fault(changed->copy, locate);
    if (!changed->loop_stopped) {
        return real;
    }
    g_free(changed->fault.cause);
    changed->fault = *real;
    changed->fault.kind = FAULT_TIME;
    changed->fault.bare_cause = NULL;
    changed->fault.cause = g_strdup_printf("was stopped in this loop, at the limit of %g s of "
                                           "processor time; is it an endless loop?",
                                           changed->call_seconds);
    return &changed->fault;
}

static void changed_code_free(Runner *runner)
{
    ChangedCode *changed = (ChangedCode *)runner;
    runner_free(changed->copy);
    code_free(changed->code);
    g_array_unref(changed->omissions);
    g_free(changed->fault.cause);
    g_free(changed);
}

static Runner *compile_copy(const ChangedCode *changed, CopyLevel level, const char *errors,
                            GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < changed->code->files->len; i++) {
        SourceFile *file = g_memdup2(changed->code->files->pdata[i], sizeof *file);
        file->text = copy_text(changed->code, changed->code->files->pdata[i], level, errors);
        g_ptr_array_add(texts, file->text);
        i > 0 ? g_ptr_array_add(files, file) : g_free(file);
    }
    RunnerOptions options = {
        .files = files, .is_throwaway = true, .is_unoptimised = level > COPY_GATES};
    return runner_make(changed->runner.maker, texts->pdata[0], &options, error);
}

ChangedCode *changed_code_new(const Runner *original, CopyLevel level, GError **error)
{
    static const RunnerMethods methods = {answer,     mind,         changed_code_free, restart,
                                          set_limits, seconds_used, .fault = fault};
    if (original->maker == NULL || original->files == NULL) {
        return NULL;
    }
    ChangedCode *changed = g_new(ChangedCode, 1);
    *changed = (ChangedCode){
        .runner = {&methods, original->maker, .text = original->text, .files = original->files},
        .code = code_parse(original->files),
        .omissions = g_array_new(FALSE, FALSE, sizeof(Omission)),
        .mind = {think}};
    g_autoptr(GString) errors = g_string_new(NULL);
    for (int tries = 0; tries <= MOST_RETRIES; tries++) {
        g_autoptr(GError) cause = NULL;
        changed->copy = compile_copy(changed, level, errors->str, &cause);
        if (changed->copy != NULL) {
            changed->wire = changed->copy->wire;
            changed->wire->is_on = true;
            return changed;
        }
        if (!g_error_matches(cause, FLOCKWORK_ERROR, ERROR_BRAIN)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            break;
        }
        /* A double where only a whole number will do is an error far from its declaration. */
        g_string_append(errors, level == COPY_FRACTIONS ? "" : cause->message);
        level = MIN(level, COPY_VALUES);
    }
    changed_code_free(&changed->runner);
    return NULL;
}
