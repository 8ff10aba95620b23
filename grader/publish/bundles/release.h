/* The bundles that an instructor hands out or uploads. */
#pragma once

#include "grader/grade/grade.h"
#include "package/file_set.h"

typedef struct {
    const char *name; /* also its folder in templates/ */
    bool is_for_students;
    const char *grader_folder; /* where a platform's source and install.sh go */
    const char *term_folder;   /* where its rubric and hidden probes go */
    const char *inner_tar;     /* if not NULL, those two and templates/NAME-tar go in this tar */
    const char *next_step;     /* a sentence for the instructor */
    bool is_page;              /* a folder for a web host, and not an archive */
    bool is_public;            /* anyone can fetch its grader, so all secrets go in term_folder */
} Target;

/* NULL if there is none of that name. */
const Target *target_find(const char *name);

/* Fails on any fault that `grade --self-check` finds, and if a bundle for students
 * would give anything away. `seed_phrase` is what the rubric's seed was made from, or NULL. */
FileSet *release_make(const Target *target, const Rubric *rubric, const char *seed_phrase,
                      bool may_run_unconfined, GError **error);
