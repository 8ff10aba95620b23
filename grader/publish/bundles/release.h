/* The bundles that an instructor hands out, uploads or publishes. */
#pragma once

#include "grader/rubric/rubric.h"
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

typedef struct {
    const Target *target;
    const Rubric *rubric;
    const char *seed_phrase; /* what the rubric's seed was made from; or NULL */
    const char *own_rules;   /* the variant's phrase, if each student has rules of their own */
    bool may_run_unconfined;
} Release;

/* Fails on any fault that `grade --self-check` finds, and if a bundle for students would give
 * anything away. */
FileSet *release_make(const Release *release, GError **error);

typedef struct {
    const char *path;
    const char *brain; /* a C file, or NULL for the solution */
    const char *title; /* may be NULL */
    bool is_story;     /* a student's, which is left out with a warning if it cannot be read */
} LectureWorld;

/* A lecture's site, from an array of those. It says whether any of them runs on the solution. */
FileSet *lecture_make(const Rubric *rubric, const GArray *worlds, bool *has_solution,
                      GError **error);

/* The shipped demos are made for the course's flocker. Any other assignment shows its own. */
bool gallery_suits_demos(const Assignment *assignment);

/* Fails unless the folder is new, empty, or an earlier site. */
bool web_may_write(const char *folder, GError **error);

/* Writes the site there, and removes the files of an earlier one that it does not have. */
bool web_save(const FileSet *site, const char *folder, GError **error);
