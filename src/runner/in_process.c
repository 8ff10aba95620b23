/* A brain loaded into flockwork itself, where gdb and valgrind can see it. Nothing guards it. */
#include "runner/confined.h"
#include "runner/function_runner.h"
#include "runner/tool_folder.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    ToolFolder *tools; /* a debugger reads the symbols from a real file */
    void *library;
    __typeof__(deliberate) *deliberate;
} InProcess;

/* Our standard output holds results, so the student's printf goes to standard error. */
static int divert_output(void)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return saved;
}

static void restore_output(int saved)
{
    fflush(stdout);
    if (saved >= 0) {
        dup2(saved, STDOUT_FILENO);
        close(saved);
    }
}

static bool load(InProcess *loaded, const Module *module, GError **error)
{
    size_t size = 0;
    const void *code = g_bytes_get_data(module->code, &size);
    loaded->tools = tool_folder_new(error);
    if (loaded->tools == NULL || !tool_folder_put(loaded->tools, "brain.so", code, size, error)) {
        return false;
    }
    g_autofree char *path = g_build_filename(loaded->tools, "brain.so", NULL);
    int saved = divert_output();
    loaded->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    restore_output(saved);
    if (loaded->library != NULL) {
        loaded->deliberate = dlsym(loaded->library, "deliberate");
    }
    return loaded->deliberate != NULL || fail(error, "cannot load the brain: %s", dlerror());
}

static void unload(void *data)
{
    InProcess *loaded = data;
    if (loaded->library != NULL) {
        int saved = divert_output();
        dlclose(loaded->library);
        restore_output(saved);
    }
    g_clear_pointer(&loaded->tools, tool_folder_free);
    g_free(loaded);
}

static Stop call(void *loaded, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, G_GNUC_UNUSED Ending *why)
{
    int saved = divert_output();
    *decision = ((InProcess *)loaded)->deliberate(self, percepts, count);
    restore_output(saved);
    return STOP_NONE;
}

Runner *in_process_runner_new(const Module *module, GError **error)
{
    static const FunctionCalls calls = {.call = call, .free = unload};
    InProcess *loaded = g_new0(InProcess, 1);
    g_autoptr(Runner) runner = function_runner_new(&calls, loaded);
    return load(loaded, module, error) ? g_steal_pointer(&runner) : NULL;
}
