/* A lecture, as the files of a web site. src/web/lecture.mjs compiles its brains and packs it. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"

typedef struct Lecture Lecture;

/* The assignment must be in use. */
Lecture *lecture_new(const Rubric *rubric);
void lecture_free(Lecture *lecture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lecture, lecture_free)

/* Adds the next world. With no C file as its `brain` it runs on the solution, and its title may be
 * NULL too. A student's story is left out, with a warning, if it cannot be read. */
bool lecture_add(Lecture *lecture, const char *path, const char *brain, const char *title,
                 bool is_story, GError **error);

/* Whether any world so far runs on the solution. */
bool lecture_has_solution(const Lecture *lecture);

FileSet *lecture_make(Lecture *lecture, GError **error);
