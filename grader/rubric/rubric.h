/* What an instructor decides about grading. `grade --print-rubric` explains it. */
#pragma once

#include "grader/assignment/assignment.h"

typedef enum {
    VISIBILITY_VISIBLE,
    VISIBILITY_HIDDEN,
    VISIBILITY_AFTER_DUE_DATE,
    VISIBILITY_AFTER_PUBLISHED,
} Visibility;

/* As Gradescope spells them. The list ends with NULL. */
extern const char *const visibility_names[];

/* A line about the term, such as a due time or an extension, which only `class` reads. */
typedef struct {
    int number;
    char *text;
} RubricLine;

typedef struct {
    char *name;                   /* the file, for messages */
    const Assignment *assignment; /* which must outlive it */
    double points[MAX_PARTS];
    bool by_hand[MAX_PARTS];       /* its points are left to a person */
    unsigned readings[MAX_FORCES]; /* bit i: the force's i-th reading is accepted */
    bool free_weight[MAX_FORCES];  /* only its direction is graded */
    bool has_seed;                 /* there are hidden probes */
    guint64 seed;
    bool refuses_seed; /* --seed none was given, so none is made either */
    bool show_hidden;  /* a failed hidden probe may be shown to the student */
    bool hides_lines;  /* findings name no lines */
    Visibility visibility;
    GArray *term_lines;  /* RubricLine */
    GPtrArray *warnings; /* "file: warning: ..." */
} Rubric;

/* A NULL path is the assignment's rubric.txt, if it has one. What a file leaves out is as the
 * assignment declares it. */
Rubric *rubric_read(const Assignment *assignment, const char *path, GError **error);
Rubric *rubric_parse(const Assignment *assignment, const char *name, const char *text,
                     GError **error);
void rubric_free(Rubric *rubric);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rubric, rubric_free)

/* From the text of a --seed option: a whole number, or any phrase. "none" removes the seed. */
bool rubric_set_seed(Rubric *rubric, const char *text, GError **error);

/* A commented file that reads back the same, but for the lines about the term, which name students.
 * Students must never get the seed. Free with g_free. */
char *rubric_to_text(const Rubric *rubric, bool with_seed);

/* Those lines, or else comments that show how to write them. Free with g_free. */
char *rubric_term_to_text(const Rubric *rubric);

double rubric_total(const Rubric *rubric);
