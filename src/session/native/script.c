#include "session/script.h"

#include "base/files.h"
#include "runner/brain.h"
#include "session/native/watch.h"

typedef struct {
    char *name;
    bool for_debugger;
} Order;

static void order_free(gpointer data)
{
    g_free(((Order *)data)->name);
    g_free(data);
}

static void compile_in_thread(GTask *task, G_GNUC_UNUSED gpointer object, gpointer data,
                              GCancellable *cancellable)
{
    const Order *order = data;
    BrainOptions options = {.for_debugger = order->for_debugger, .cancellable = cancellable};
    GError *error = NULL;
    Brain *brain = brain_open(order->name, &options, &error);
    if (brain != NULL) {
        g_task_return_pointer(task, brain, (GDestroyNotify)brain_unref);
    } else {
        g_task_return_error(task, error);
    }
}

/* A build that failed cannot say which headers it read. */
static void watch_headers_beside(Script *script)
{
    g_autofree char *folder = g_path_get_dirname(script->name);
    g_auto(GStrv) listed = files_list(folder);
    for (char **name = listed; *name != NULL; name++) {
        if (g_str_has_suffix(*name, ".h")) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            watch_add_since(script->watch, path, script->began);
        }
    }
}

static void on_compiled(G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    Brain *brain = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return; /* The script may be gone. */
    }
    Script *script = data;
    g_clear_object(&script->compiling);
    g_clear_pointer(&script->problem, g_free);
    if (brain != NULL) {
        g_clear_pointer(&script->brain, brain_unref);
        script->brain = brain;
        for (const char *const *file = brain_files(brain); *file != NULL; file++) {
            watch_add_since(script->watch, *file, script->began);
        }
    } else {
        script->problem = g_utf8_make_valid(error->message, -1);
        watch_headers_beside(script);
    }
    script->changed(script->data);
}

static void stop_compiling(Script *script)
{
    g_cancellable_cancel(script->compiling);
    g_clear_object(&script->compiling);
}

static void compile(Script *script)
{
    stop_compiling(script);
    script->compiling = g_cancellable_new();
    script->began = g_get_real_time();
    Order *order = g_new(Order, 1);
    *order = (Order){g_strdup(script->name), script->for_debugger};
    g_autoptr(GTask) task = g_task_new(NULL, script->compiling, on_compiled, script);
    g_task_set_task_data(task, order, order_free);
    g_task_run_in_thread(task, compile_in_thread);
}

static void on_saved(void *data)
{
    Script *script = data;
    compile(script);
    script->changed(script->data);
}

Script *script_new(bool for_debugger, void (*changed)(void *data), void *data)
{
    Script *script = g_new0(Script, 1);
    script->for_debugger = for_debugger;
    script->watch = watch_new(on_saved, script);
    script->changed = changed;
    script->data = data;
    return script;
}

void script_refuse(Script *script, const char *name, const char *problem)
{
    stop_compiling(script);
    watch_clear(script->watch);
    g_clear_pointer(&script->brain, brain_unref);
    g_free(script->name);
    g_free(script->problem);
    script->name = g_strdup(name);
    script->problem = g_strdup(problem);
}

void script_free(Script *script)
{
    script_refuse(script, NULL, NULL);
    watch_free(script->watch);
    g_free(script);
}

void script_open(Script *script, const char *name)
{
    if (g_strcmp0(script->name, name) == 0) {
        return;
    }
    script_refuse(script, name, NULL);
    if (!brain_is_reference(name)) {
        watch_add(script->watch, name);
    }
    compile(script);
}

char *script_label(const Script *script)
{
    return g_filename_display_basename(script->name);
}
