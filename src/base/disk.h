/* Files and folders on a real disk. The portable part has only files.h. */
#pragma once

#include "base/files.h"

/* Gives NULL unless the path is an ordinary file that can be read. */
GBytes *file_bytes(const char *path);

/* Whether file_bytes would give these bytes, which may be NULL. */
bool file_holds(const char *path, GBytes *bytes);

/* Makes the folder, and those above it, unless they are there. */
bool file_make_folder(const char *path, GError **error);

/* Makes a private temporary folder. Give its path to file_remove_tree, and then to g_free. */
char *file_make_scratch(GError **error);

/* Neither of the two that take a tree follows a link to a folder. */
bool file_copy(const char *from, const char *to, GError **error);
bool file_copy_tree(const char *from, const char *to, GError **error);
void file_remove_tree(const char *path);

/* The files in and below the folder, relative to it, but for those that start with a dot. Links to
 * folders are not followed. For the names in one folder, there is files_list. */
GPtrArray *folder_list_files(const char *folder);
