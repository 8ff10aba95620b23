#include "session/script.h"

#include "base/files.h"
#include "runner/brain.h"
#include "session/native/task.h"
#include "session/native/watch.h"

static void *open_brain(void *name, GCancellable *cancellable, GError **error)
{
    return brain_open(name, &(BrainOptions){.cancellable = cancellable}, error);
}

static void *open_for_debugger(void *name, GCancellable *cancellable, GError **error)
{
    return brain_open(name, &(BrainOptions){.for_debugger = true, .cancellable = cancellable},
                      error);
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

static void on_compiled(void *data, void *brain, const GError *error)
{
    Script *script = data;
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

static void compile(Script *script)
{
    static const TaskKind usual = {open_brain, on_compiled, g_free, (GDestroyNotify)brain_unref};
    static const TaskKind debug = {open_for_debugger, on_compiled, g_free,
                                   (GDestroyNotify)brain_unref};
    script->began = g_get_real_time();
    task_start(&script->compiling, script->for_debugger ? &debug : &usual, g_strdup(script->name),
               script);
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
    task_stop(&script->compiling);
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
