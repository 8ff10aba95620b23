/* The one way in which the portable part reads files. Natively they are on disk
 * (src/platform/posix); in wasm32 they are whatever files_add has been given (src/platform/wasm).
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { FILE_MISSING, FILE_PLAIN, FILE_FOLDER } FileKind;

FileKind files_kind(const char *path);

/* For reading; NULL sets errno. *size is 0 where it cannot be known, as for a pipe. */
FILE *files_stream(const char *path, size_t *size);

/* The names in a folder, in no order. Empty if it cannot be read. */
GStrv files_list(const char *folder);

/* Only in wasm32. It copies both, and replaces any file at that path. A shipped file goes at its
 * path in the source tree, which is what paths_data gives there. */
void files_add(const char *path, const void *bytes, size_t size);
