/* The page, as the files of a web site. src/web/shared/protocol.ts describes its site.json. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"

#define SITE_FILE "site.json"

/* Fails unless the folder is new, empty, or an earlier page. */
bool web_may_write(const char *folder, GError **error);

/* Writes the site there, and removes the files of an earlier one that it does not have. */
bool web_save(const FileSet *site, const char *folder, GError **error);

/* `key` is the public answer key. `seed_phrase` may be NULL. */
FileSet *web_make(const Rubric *rubric, GBytes *key, const char *seed_phrase, GError **error);

/* ---- What a lecture's site shares with it --------------------------------------------------- */

/* Builds what every site shares, or says what to install. Gives the folder that has the kits. */
char *web_build(GError **error);

/* Runs one of the scripts of src/web, which says itself what went wrong. */
bool web_run(char **command, GError **error);

/* The files of a hand-out that the world pane needs, under the names that it looks for. */
FileSet *web_declarations(const FileSet *handout);

bool web_add_zip(FileSet *site, const char *path, const FileSet *files, GError **error);
bool web_add_folder(FileSet *site, const char *folder, GError **error);
