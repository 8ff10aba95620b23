#include "runner/tool_folder.h"

#include "base/disk.h"
#include "base/paths.h"
#include "base/progress.h"
#include "runner/child/open_guard.h"
#include "runner/confined.h"
#include "runner/process.h"
#include "text/text.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { OUTPUT_LIMIT = 16384, TICK_MS = 20 };

ToolFolder *tool_folder_new(GError **error)
{
    g_autofree char *folder = file_make_scratch(error);
    if (folder == NULL) {
        return NULL;
    }
    g_autoptr(ToolFolder) tools = g_canonicalize_filename(folder, NULL);
    g_autofree char *library = paths_built("src/runner/open-guard.so");
    g_autofree char *guard = NULL;
    size_t size = 0;
    return g_file_get_contents(library, &guard, &size, error) &&
                   tool_folder_put(tools, GUARD_NAME, guard, size, error)
               ? g_steal_pointer(&tools)
               : NULL;
}

void tool_folder_free(ToolFolder *tools)
{
    file_remove_tree(tools);
    g_free(tools);
}

bool tool_folder_put(ToolFolder *tools, const char *name, const void *data, size_t size,
                     GError **error)
{
    g_autofree char *path = g_build_filename(tools, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;
    g_mkdir_with_parents(folder, 0700);
    remove(path); /* older GLibs do not cut an existing file short */
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    &cause) ||
           fail(error, "%s", cause->message);
}

void tool_result_clear(ToolResult *result)
{
    g_clear_pointer(&result->output, g_free);
}

static void add_readable(GString *list, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *real = realpath(path, NULL);
    if (real != NULL) {
        g_string_append_printf(list, "%s\n", real);
    }
}

/* A toolchain such as conda's keeps its C library in a folder named after its target. */
static void add_targets(GString *list, const char *prefix)
{
    g_auto(GStrv) names = files_list(prefix);
    for (char **name = names; *name != NULL; name++) {
        if (g_regex_match_simple("^\\w+(-\\w+)?-linux-(gnu|musl)$", *name, G_REGEX_RAW, 0)) {
            add_readable(list, prefix, *name);
        }
    }
}

/* Programs, libraries and headers: the system's, and those installed with the tool. Not share/ or
 * src/, where a copy of the solution may be. */
static char *readable_variable(const char *tool)
{
    static const char *const parts[] = {"bin", "lib", "lib64", "libexec", "include"};
    g_autofree char *real = realpath(tool, NULL);
    g_autofree char *bin = g_path_get_dirname(real != NULL ? real : tool);
    g_autofree char *prefix = g_path_get_dirname(bin);
    GString *list = g_string_new(READABLE_VARIABLE "=");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        add_readable(list, "/usr", parts[i]);
        add_readable(list, "/usr/local", parts[i]);
        add_readable(list, "/", parts[i]);
        add_readable(list, prefix, parts[i]);
    }
    add_targets(list, prefix);
    /* On a cluster, each library that the compiler needs has a prefix of its own. */
    const char *search = g_getenv("LD_LIBRARY_PATH");
    g_auto(GStrv) folders = g_strsplit(search != NULL ? search : "", ":", -1);
    for (size_t i = 0; folders[i] != NULL; i++) {
        if (g_regex_match_simple("^/.*/lib(64)?/*$", folders[i], 0, 0)) {
            add_readable(list, folders[i], NULL);
        }
    }
    add_readable(list, "/etc", "ld.so.cache");
    add_readable(list, "/nix", "store");
    add_readable(list, tool, NULL);
    return g_string_free(list, FALSE);
}

/* Reads until every writer has gone, or the time is used up. False if it is cancelled, or waits
 * too long. */
static bool read_all(int descriptor, const Process *process, double cpu_seconds,
                     GCancellable *cancellable, GString *output, ToolResult *result, GError **error)
{
    struct pollfd pipe = {.fd = descriptor, .events = POLLIN};
    double patience = 60 * ceil(cpu_seconds);
    gint64 earliest_end = g_get_monotonic_time() + (gint64)(cpu_seconds * G_USEC_PER_SEC);
    /* Counted in ticks, so that time spent suspended is left out. */
    for (int ticks = 0; ticks * TICK_MS < patience * 1000;) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error) || !interrupt_check(error)) {
            return false;
        }
        if (g_get_monotonic_time() > earliest_end &&
            (result->cpu_seconds = process_family_cpu_seconds(process)) > cpu_seconds) {
            result->out_of_time = true;
            return true;
        }
        if (poll(&pipe, 1, TICK_MS) <= 0) {
            ticks++;
            continue;
        }
        char block[16384];
        ssize_t size = read(descriptor, block, sizeof block);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            return true;
        }
        if (size > 0 && output->len <= OUTPUT_LIMIT) {
            g_string_append_len(output, block, size);
        }
    }
    return fail(error, "the compiler made no progress in %.0f seconds; is the machine overloaded?",
                patience);
}

static bool run_to_end(ProcessOptions launch, double cpu_seconds, GCancellable *cancellable,
                       ToolResult *result, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error)) {
        return false;
    }
    Process process = {0};
    launch.output = ends[1];
    bool ran = process_start(&process, &launch, error);
    close(ends[1]);
    g_autoptr(GString) output = g_string_new(NULL);
    tool_result_clear(result);
    *result = (ToolResult){0};
    ran = ran && read_all(ends[0], &process, cpu_seconds, cancellable, output, result, error);
    if (ran && !result->out_of_time) {
        process_await(&process);
    }
    ProcessEnd ended = process_end(&process);
    close(ends[0]);
    result->cpu_seconds = MAX(result->cpu_seconds, ended.cpu_seconds);
    result->output = text_clean(output->str, output->len, OUTPUT_LIMIT);
    result->succeeded = ran && WIFEXITED(ended.status) && WEXITSTATUS(ended.status) == 0;
    result->was_killed = WIFSIGNALED(ended.status) || WEXITSTATUS(ended.status) >= 125;
    /* The kernel's limit counts in whole ticks, and can strike a little before this clock would. */
    result->out_of_time =
        !result->succeeded && result->cpu_seconds >= MAX(0.8 * cpu_seconds, cpu_seconds - 0.1);
    return ran;
}

bool tool_folder_run(ToolFolder *tools, const char *const *command, double cpu_seconds,
                     GCancellable *cancellable, ToolResult *result, GError **error)
{
    g_autofree char *seconds = g_strdup_printf("%d", (int)ceil(cpu_seconds));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "tool", seconds, NULL);
    g_strv_builder_addv(builder, (const char **)command);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autofree char *bin = g_path_get_dirname(command[0]);
    g_autofree char *path = g_strconcat("PATH=", bin, ":/usr/bin:/bin", NULL);
    g_autofree char *readable = readable_variable(command[0]);
    /* The last two keep the name of the folder, and the time, out of what is compiled. */
    const char *variables[] = {
        path, readable, "TMPDIR=.", "PWD=/proc/self/cwd", "SOURCE_DATE_EPOCH=0", NULL};
    ProcessOptions launch = {(const char *const *)arguments, variables, .folder = tools};
    return run_to_end(launch, cpu_seconds, cancellable, result, error);
}

Guards guards_in_force(void)
{
    const char *arguments[] = {"guards", NULL};
    g_auto(ToolResult) result = {0};
    /* A process that is killed says nothing of the machine, so it is asked again. */
    for (int tries = 0; !result.succeeded; tries++) {
        if (tries == 5 ||
            !run_to_end((ProcessOptions){.arguments = arguments}, 5, NULL, &result, NULL)) {
            return (Guards){0};
        }
    }
    return (Guards){
        .seccomp = strstr(result.output, "seccomp") != NULL,
        .rlimits = strstr(result.output, "rlimits") != NULL,
        .landlock = strstr(result.output, "landlock") != NULL,
    };
}

char *confined_guards(void)
{
    Guards guards = guards_in_force();
    g_autofree char *list =
        g_strconcat(guards.seccomp ? ", seccomp" : "", guards.rlimits ? ", rlimits" : "",
                    guards.landlock ? ", Landlock" : "", NULL);
    static const char *const lacking[2][2] = {
        {" (built without seccomp and Landlock)", " (built without seccomp)"},
        {" (built without Landlock)", ""},
    };
    return g_strconcat(list[0] != '\0' ? list + 2 : "none", lacking[HAVE_SECCOMP][HAVE_LANDLOCK],
                       NULL);
}
