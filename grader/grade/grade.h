/* Grading one submission. The same rubric, probes and submission always give the same Grade. */
#pragma once

#include "grader/rubric/rubric.h"
#include "grader/submission/submission.h"

/* A rubric with its probes, ready for any number of submissions. One thread at a time; it holds
 * no process or thread, so it can be made before a fork. */
typedef struct Grader Grader;

/* The rubric must outlive it. If that has a seed, hidden probes are made from it, or found ready in
 * the assignment's answers.key. */
Grader *grader_new(const Rubric *rubric, GError **error);

/* The same with another key, unless that is NULL. */
Grader *grader_new_from(const Rubric *rubric, const char *key_file, GError **error);

void grader_free(Grader *grader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grader, grader_free)

const Assignment *grader_assignment(const Grader *grader);

/* SHA-256 in hex of the version, the rubric and the probes: when it changes, grade again. */
const char *grader_digest(const Grader *grader);

/* The bytes of its answer key: the public probes, and the hidden ones if `with_hidden` and the
 * rubric has a seed. A key with hidden probes grades with them whatever the rubric says. */
GBytes *grader_key(const Grader *grader, bool with_hidden);

typedef struct {
    size_t tag; /* the index of its part */
    double points, max_points;
    double left_to_person; /* points that the rubric keeps from the grader; then both those are 0 */
    bool passed;           /* nothing is wrong with it, even if it is worth no points */
    bool provisional;      /* a world that was judged with a wrong brain, for want of a reference */
    bool for_a_person;     /* someone should watch it: the story */
    char *summary;         /* one line */
    GPtrArray *findings;   /* Finding (check/finding.h), the most basic first */
    GPtrArray *remarks;    /* sentences: what else can be seen */
    char *fault;           /* what stopped the code: a crash with its line, a limit; or NULL */
    char *picture;         /* HTML: the free run or the evidence; NULL without `pictures` */
    char *caption;         /* of the picture */
} PartResult;

static inline const char *result_name(const PartResult *result)
{
    return assignment_in_use()->parts[result->tag].name;
}

/* A part that is worth nothing is not assigned. */
static inline bool result_is_shown(const PartResult *result)
{
    return result->max_points > 0 || result->left_to_person > 0;
}

typedef enum {
    EXTENSION_COLORS = 1 << 0,    /* with the flag on, the colours of boids matter */
    EXTENSION_PREDATORS = 1 << 1, /* with the flag on, it treats predators differently */
    EXTENSION_OTHER = 1 << 2,     /* the flag changes something else */
    EXTENSION_PROGRAM = 1 << 3,   /* another program was handed in, perhaps a world generator */
} Extension;

typedef enum { CODE_COMPILED, CODE_MISSING, CODE_DOES_NOT_COMPILE } CodeStatus;

typedef struct {
    const Assignment *assignment;
    double points, max_points;
    PartResult parts[MAX_PARTS]; /* as the assignment's parts */
    size_t part_count;
    CodeStatus code;
    char *compiler_output; /* errors or warnings; "" if none */
    char *printed;         /* what the code printed on public probes, cleaned and cut; or "" */
    unsigned extensions;   /* Extension; they earn no points here */
    GPtrArray *notes;      /* sentences: the submission's own notes, and ours */
    char *confinement;     /* which guards were in force */
    Visibility visibility;
} Grade;

typedef struct {
    bool pictures;    /* needed for grade_to_html; it takes longer */
    bool self_check;  /* a copy of a shipped world may earn points */
    bool show_hidden; /* the reader is the instructor, whatever the rubric says */
} GradeOptions;

/* NULL only for a fault of ours or of the machine, which must never be shown as a zero. Whatever
 * the submission does wrong is in the Grade. NULL options are all false. */
Grade *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                        GError **error);
void grade_free(Grade *grade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grade, grade_free)

/* "colours and predators"; NULL for none. Free with g_free. */
char *extensions_describe(unsigned extensions);

/* Saves each finding's example in the folder, in place of those of an earlier grade that have not
 * been edited. Reports then give the command that opens it, with `brain` (or NULL) as
 * its --brain; reports on unsaved examples hold the world itself. */
bool grade_save_examples(Grade *grade, const char *folder, const char *brain, GError **error);

/* Reports. Free each with g_free. */
char *grade_to_text(const Grade *grade, bool color);

/* One tag's part of that, without its heading: a platform's `output` for one test. */
char *grade_part_to_text(const Grade *grade, size_t tag);

/* What belongs to no tag: notes, the compiler's messages, printed output, extensions. */
char *grade_notes_to_text(const Grade *grade);

/* Gradescope's results.json. `extra_data` holds the ids of mistakes and the extensions. */
char *grade_to_json(const Grade *grade);

/* Gradescope's results.json for a run that ended in a fault of ours. It has no score. */
char *grader_fault_to_json(const char *message);

/* What a page says besides the grade. All are plain text, and any may be NULL. */
typedef struct {
    const char *title;   /* the student, or the file */
    const char *total;   /* in place of "88 / 100", where marks were added by a person */
    const char *comment; /* from the instructor, shown first; lines are kept */
} PageText;

/* One page that needs no other file. `text` may be NULL. */
char *grade_to_html(const Grade *grade, const PageText *text);

/* The same in two steps, so that the part that depends on the grade can be kept. A body of "" makes
 * a page for someone with no grade. */
char *grade_to_html_body(const Grade *grade);
char *grade_page(const char *body, const PageText *text);

/* Puts a person's mark for one part in place of the grader's, wherever such a body shows it. */
void grade_body_mark(GString *body, const char *name, double points, double max_points,
                     const char *summary);
