/* A Gradescope grader that makes each student's rules from their e-mail address. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"

/* Adds all that it takes to the bundle's term folder. */
void own_rules_pack(FileSet *bundle, const char *term, const Rubric *rubric, const char *phrase);

bool own_rules_are_in(const char *term);

/* Selects the term's assignment, with the rules of whoever handed in the submission. */
const Assignment *own_rules_use(const char *term, const char *submission, GError **error);
