#include "runner/in_process.h"

#include "base/error.h"
#include "runner/calls/serve.h"
#include "runner/tool_folder.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

struct InProcess {
    ToolFolder *tools; /* a debugger reads the symbols from a real file */
    void *library;
    Server server;
};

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
    g_autofree char *path = tool_folder_path(loaded->tools, "brain.so");
    int saved = divert_output();
    loaded->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    restore_output(saved);
    if (loaded->library != NULL) {
        loaded->server.deliberate = dlsym(loaded->library, "deliberate");
    }
    return loaded->server.deliberate != NULL || fail(error, "cannot load the brain: %s", dlerror());
}

InProcess *in_process_new(const Module *module, GError **error)
{
    InProcess *loaded = g_new0(InProcess, 1);
    loaded->server.senses = senses_new();
    if (!load(loaded, module, error)) {
        g_clear_pointer(&loaded, in_process_free);
    }
    return loaded;
}

void in_process_free(InProcess *loaded)
{
    if (loaded->library != NULL) {
        int saved = divert_output();
        dlclose(loaded->library);
        restore_output(saved);
    }
    g_clear_pointer(&loaded->tools, tool_folder_free);
    senses_free(loaded->server.senses);
    g_free(loaded);
}

void in_process_serve(InProcess *loaded, const Request *request, HostReply *reply)
{
    loaded->server.request = request;
    loaded->server.reply = reply;
    int saved = divert_output();
    serve(&loaded->server);
    restore_output(saved);
}
