/* A temporary folder, and confined tools that see nothing else but the system's programs. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef char ToolFolder; /* its full path */

ToolFolder *tool_folder_new(GError **error);

/* Removes the folder. */
void tool_folder_free(ToolFolder *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ToolFolder, tool_folder_free)

bool tool_folder_put(ToolFolder *tools, const char *name, const void *data, size_t size,
                     GError **error);

typedef struct {
    bool succeeded;
    bool out_of_time;
    bool was_killed; /* by a signal, or it could not be started */
    double cpu_seconds;
    char *output; /* the start of its standard output and error, safe to show */
} ToolResult;

void tool_result_clear(ToolResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ToolResult, tool_result_clear)

/* The command starts with a full path, and shares `cpu_seconds` with all that it starts. False if
 * it could not be run to its end. */
bool tool_folder_run(ToolFolder *tools, const char *const *command, double cpu_seconds,
                     GCancellable *cancellable, ToolResult *result, GError **error);
