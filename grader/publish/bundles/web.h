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
