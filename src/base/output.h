/* Files that appear whole or not at all. The path "-" is standard output. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Output Output;

Output *output_open(const char *path, GError **error);
FILE *output_stream(Output *output);

/* False once a write has failed: a full disk, a closed pipe. */
bool output_check(Output *output, GError **error);

/* Puts the file in place. Freeing without it leaves any earlier file as it was. */
bool output_commit(Output *output, GError **error);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

bool output_write_file(const char *path, const void *data, size_t size, GError **error);

/* The same for a secret: a new file is for this user alone. As with every output, a file that is
 * replaced keeps the mode that it had. */
bool output_write_private(const char *path, const void *data, size_t size, GError **error);

/* Makes every file and folder that this process creates from now on private. If the user has
 * opened `folder` (which may be NULL) to its group and to nobody else, they are open to the group
 * as far as it is. */
void output_keep_private(const char *folder);

/* Renames a finished draft to `path`. It takes the mode of any file that it replaces. */
bool output_replace(const char *draft, const char *path, GError **error);
