/* An assignment, as its folder describes it. Nothing here reads a file: see folder.h. */
#pragma once

#include "world/declared.h"
#include "world/read.h"

#define ASSIGNMENT_FILE "assignment.xml"
#define SOLUTION_FILE "solution/flocker.c"
#define EDITS_FILE "solution/edits.txt" /* see edits.h */
#define MEASURES_FILE "measures.c"
#define HIDDEN_FOLDER "hidden" /* more worlds for each trial, which students never get */
#define README_FILE "README.md"
#define RUBRIC_FILE "rubric.txt"
#define ANSWER_KEY_FILE "answers.key" /* a hand-out has this in place of the solution */
#define MISTAKES_FILE "mistakes.txt"

/* What is put before a solution that has choices. A line for each follows, and then one more. */
#define CHOICES_HEAD "/* BEGIN SOLUTION */\n#define CHOICE(name, usual) CHOICE_##name((usual))\n"

enum { MAX_PARTS = 32, MAX_SAMPLES = 32, MAX_READINGS = 2, MAX_CHOICES = 64, MAX_OPTIONS = 8 };

/* Parts come in this order, so a force's index is the same here as in Declared. */
typedef enum {
    PART_FORCE,
    PART_DELIBERATE, /* there is exactly one */
    PART_TRIAL,      /* the student's code runs one of the assignment's worlds, for a judge */
    PART_WORLD,      /* the student hands in NAME.xml, for a judge */
} PartKind;

/* A fair way to understand the assignment's words. */
typedef struct {
    const char *name;   /* in a rubric */
    const char *words;  /* follows "it" */
    const char *define; /* the macro that makes the solution read it so; NULL for the first */
} ForceReading;

/* Something that earns points. Rubrics, grades and marks refer to it by its name. */
typedef struct {
    const char *name;
    PartKind kind;
    double points;
    const char *world; /* the sample world that shows it, or that a trial runs; may be NULL */
    int steps;         /* how long that world is run; 0 if it does not say */
    const char *judge; /* of a world to hand in, unless it has a measure */

    /* Of a trial, or of a world with no judge. */
    const char *measure;
    bool has_own_measure; /* it is a function in MEASURES_FILE */
    Range goal;           /* what earns full marks; either end may be infinite */
    int over;             /* how many of the last steps are measured; 0 if it does not say */

    ForceReading readings[MAX_READINGS]; /* none, where the solution is the only one */
    size_t reading_count;
    bool readings_mix; /* each answer may follow a different one */

    const char *where; /* "shy/assignment.xml:4", for messages to the author */
} Part;

/* A run of the solution that students can watch, and lay under their own. */
typedef struct {
    const char *world;
    int steps;
    const char *where;
} SampleRun;

typedef struct {
    const char *name;
    const char *code;  /* an expression of C */
    const char *words; /* the same in Markdown */
} ChoiceOption;

/* A place in the solution, and in the README, that every variant changes. */
typedef struct {
    const char *name;
    ChoiceOption options[MAX_OPTIONS];
    size_t option_count;
    const ChoiceOption *chosen; /* NULL under the public rules */
    const char *where;
} Choice;

/* Its constant strings are interned, so a copy, or one that extends it, can share them. */
typedef struct Assignment Assignment;
struct Assignment {
    const char *name, *title;
    Assignment *parent; /* the one that it extends, whose declarations it repeats; or NULL */
    Declared declared;
    Part parts[MAX_PARTS];
    size_t part_count;
    SampleRun samples[MAX_SAMPLES]; /* every world that a part or a <sample> names */
    size_t sample_count;
    Choice choices[MAX_CHOICES];
    size_t choice_count;
    bool is_varied;

    /* Both are UTF-8 under the rules that it has been given, and NULL in a hand-out. */
    char *solution;
    char *solution_with_readings; /* the same, with an #if for each second reading */

    /* Path to GBytes: the folder's files, as "README.md", "solution/flocker.c", "worlds/a.xml". */
    GHashTable *files;
    char *folder;      /* where they lie; NULL if they came from memory */
    const char *place; /* the same, as messages name it */
    const char *where, *setting_wheres[MAX_SETTINGS]; /* as Part.where */
};

/* Gives the assignment that `extends` names, or NULL with an error. */
typedef Assignment *(*FindParent)(const char *name, void *data, GError **error);

/* From a folder's files, of which it takes a reference. `place` is the folder, as messages name it.
 * Errors read "file:line: message". */
Assignment *assignment_parse(const char *place, GHashTable *files, FindParent find, void *data,
                             GError **error);
void assignment_free(Assignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_free)

/* Declares its settings and forces to the engine, whose attribute table is one for the process.
 * This takes the assignment, which lasts until the next call. */
void assignment_use(Assignment *assignment);

/* Gives it the rules of a term, or of one student in it, or with no phrase the public ones. Its
 * solution and its hand-out follow. */
bool assignment_vary(Assignment *assignment, const char *phrase, const char *student,
                     GError **error);

/* A copy with those rules, so that each student of a class can have their own. */
Assignment *assignment_variant(const Assignment *assignment, const char *phrase,
                               const char *student, GError **error);

/* Its own file, or else that of an assignment that it extends; or NULL. */
GBytes *assignment_file(const Assignment *assignment, const char *path);

/* That file as UTF-8, and its name as messages give it. Free each with g_free. */
char *assignment_text(const Assignment *assignment, const char *path, GError **error);
char *assignment_path(const Assignment *assignment, const char *path);

/* The paths of all such files that fit a pattern such as "*.xml", sorted. */
GPtrArray *assignment_list(const Assignment *assignment, const char *pattern);

/* What stands between two markers. It points into the solution. */
typedef struct {
    const char *start, *end; /* with the markers */
    const char *code;
    size_t code_size;
} SolutionCut;

/* Each SolutionCut, in order. The assignment must have its solution. */
GArray *assignment_cuts(const Assignment *assignment, GError **error);

/* Whether any of the solution's text from `first` to `last` is in one of them. */
bool solution_is_cut(const GArray *cuts, const char *first, const char *last);

/* Whether it lies in deliberate(), and only calls forces and adds them up. */
bool solution_cut_is_glue(const Assignment *assignment, const SolutionCut *cut);

/* The solution without its cuts, or with `keeps_glue` without those that work something out. Free
 * with g_free. */
char *assignment_cut(const Assignment *assignment, bool keeps_glue, GError **error);

/* What a student is given as "flocker.c", or as a world to hand in. Free with g_free. */
char *assignment_starter(const Assignment *assignment, const char *name, GError **error);

/* From "worlds/NAME.xml". It must have been declared, by assignment_use. */
World *assignment_world(const Assignment *assignment, const char *name, const Overrides *overrides,
                        GError **error);

/* SHA-256 in hex of everything in it that a grade depends on. Free with g_free. */
char *assignment_digest(const Assignment *assignment);

/* In any letter case; NULL if there is none. */
const Part *assignment_part(const Assignment *assignment, const char *name);

/* The forces and deliberate(), which are the first parts. */
static inline size_t assignment_code_count(const Assignment *assignment)
{
    return assignment->declared.force_count + 1;
}
