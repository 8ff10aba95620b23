/* A search of files for what students must not have, however it was renamed or restyled. */
#pragma once

#include "grader/assignment/assignment.h"
#include "package/file_set.h"

typedef struct Secrets Secrets;

/* What is cut from its solution, and the worlds that answer it. */
Secrets *secrets_new(const Assignment *assignment, GError **error);
void secrets_free(Secrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Secrets, secrets_free)

/* A world is also known by where its agents stand. */
void secrets_add_file(Secrets *secrets, const char *name, GBytes *bytes);

/* As a number or as a phrase, which may be NULL. */
void secrets_add_seed(Secrets *secrets, const char *phrase);

/* The name of a secret that the file gives away, or NULL. `closely` also looks for short pieces of
 * the solution, word for word, which would turn up by chance in a large program. */
const char *secrets_find(const Secrets *secrets, const NamedBytes *file, bool closely);
