/* The one record of a graded submission. Grading ends in a Grade, `class` stores it, and every
 * report and table is a view of it. It is plain data, and needs nothing that grading used.
 *
 * Each struct is made from a list of its fields. So is the code that creates it, frees it, stores
 * it, reads it back and hands it to a template: a new field is one new line in one of these lists.
 *
 *   VALUE(type, name)    char *, double, int, unsigned, bool or GBytes *; a pointer may be NULL
 *   CHOICE(enum, name)   stored by the name of its value, from a table in record.c
 *   LIST(type, names)    a GPtrArray that owns its items, and is never NULL; `char` is for strings
 */
#pragma once

#include "grader/rubric/rubric.h"
#include "template/data.h"

/* Raise it when a stored field changes its meaning. A record of another version is graded again. */
enum { RECORD_VERSION = 1 };

/* What a finding is about. The most basic comes first. */
typedef enum {
    ASPECT_WHEN,
    ASPECT_DIRECTION,
    ASPECT_WEIGHT,
    ASPECT_COMBINING,
    ASPECT_MEMORY,
    ASPECT_CHANCE,
    ASPECT_COUNT
} Aspect;

typedef enum { CODE_COMPILED, CODE_MISSING, CODE_DOES_NOT_COMPILE } CodeStatus;

typedef enum {
    EXTENSION_COLORS = 1 << 0,    /* with the flag on, the colours of boids matter */
    EXTENSION_PREDATORS = 1 << 1, /* with the flag on, it treats predators differently */
    EXTENSION_OTHER = 1 << 2,     /* the flag changes something else */
    EXTENSION_PROGRAM = 1 << 3,   /* another program was handed in, perhaps a world generator */
} Extension;

enum { MOST_FINDING_LINES = 3 };

/* clang-format off */
#define SOURCE_LINE_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, file) \
    VALUE(int, line) \
    VALUE(char *, text) /* the code on that line, or the compiler's warning about it */

#define ILLUSTRATION_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, svg) /* drawn by us, so a page takes it unescaped */ \
    VALUE(char *, caption)

#define EXAMPLE_ROW_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, label) /* such as "yours" or "expected"; "" continues the row before */ \
    VALUE(char *, text)

#define FINDING_FIELDS(VALUE, CHOICE, LIST) \
    CHOICE(Aspect, aspect) \
    VALUE(char *, kind)         /* the same for all who slip in the same way: "mirrored" */ \
    VALUE(char *, title)        /* a few words that depend only on the kind */ \
    VALUE(char *, text)         /* sentences about the student's own function */ \
    VALUE(char *, id)           /* from the assignment's mistakes.txt, or NULL */ \
    LIST(SourceLine, lines)     /* where to look, the likeliest first */ \
    LIST(SourceLine, warnings)  /* the compiler's, where they may bear on it */ \
    /* The rest is its evidence. It has none if only hidden probes show the fault. */ \
    VALUE(char *, situation)    /* "fs1, step 3, flocker 2: one boid 48.1 px away" */ \
    LIST(ExampleRow, rows)      /* what is in sight, the settings, and the two answers */ \
    LIST(Illustration, figures) /* only with GradeOptions.pictures */ \
    VALUE(GBytes *, world)      /* a world file that shows the situation */ \
    VALUE(char *, world_name)   /* what to call that file, without ".xml" */ \
    VALUE(bool, world_is_short) /* a report in text has room for it */ \
    VALUE(bool, world_is_saved) \
    VALUE(char *, command)      /* opens that file in the window */

#define PART_RESULT_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, name) \
    CHOICE(PartKind, kind) \
    VALUE(double, points) \
    VALUE(double, max_points) \
    VALUE(double, left_to_person) /* points that only a person gives; then both those are 0 */ \
    VALUE(bool, passed)           /* nothing is wrong with it, even if it is worth no points */ \
    VALUE(bool, provisional)      /* a world was judged with wrong code, for want of a solution */ \
    VALUE(bool, only_public)      /* it passes the public probes, and fails hidden ones */ \
    VALUE(bool, for_a_person)     /* someone should mark it */ \
    VALUE(bool, is_marked)        /* someone has, and `points` are theirs */ \
    VALUE(char *, summary)        /* one line */ \
    VALUE(char *, fault)          /* what stopped the code: a crash with its line, or a limit */ \
    LIST(Finding, findings)       /* the most basic first */ \
    LIST(char, remarks)           /* sentences on what else can be seen */ \
    LIST(char, promises)          /* those remarks that say that a person will mark it */ \
    LIST(Illustration, figures)   /* of a run; only with GradeOptions.pictures */ \
    VALUE(GBytes *, prints)       /* of a stored world, to tell if two are alike */

#define KEPT_FILM_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, file)     /* the world, among the stored files */ \
    VALUE(char *, picture)  /* the film's name, beside the stored record */ \
    VALUE(char *, comment)  /* what its author wrote in the world; "" for nothing */ \
    VALUE(int, part)        /* that it answers; negative for a world that was not asked for */ \
    VALUE(bool, is_own)     /* the student's code runs it, and not the solution */ \
    VALUE(unsigned, number) /* in the playlist, once that is written; 0 if it is not in it */

#define FILE_DIGEST_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(char *, path) /* from the stored record's folder */ \
    VALUE(char *, sha256)

#define GRADE_FIELDS(VALUE, CHOICE, LIST) \
    VALUE(double, points)          /* NAN while the total waits for a mark */ \
    VALUE(double, max_points) \
    CHOICE(CodeStatus, code) \
    VALUE(char *, compiler_output) /* errors or warnings; "" if there are none */ \
    VALUE(char *, printed)         /* by the code on public probes, cleaned and cut; or "" */ \
    VALUE(unsigned, extensions)    /* a set of Extension; they earn no points here */ \
    LIST(char, notes)              /* sentences for the student: the submission's, and ours */ \
    VALUE(bool, other_rules)       /* the hand-in says that it answers other rules than these */ \
    VALUE(char *, confinement)     /* which guards were in force */ \
    CHOICE(Visibility, visibility) \
    /* `class` adds the rest. */ \
    VALUE(char *, comment)         /* the marker's words, and how marks and lateness add up */ \
    LIST(char, staff_notes)        /* sentences for the instructor */ \
    VALUE(bool, needs_look)        /* the instructor should read them */ \
    VALUE(char *, work)            /* a digest of the files, the same in every flockwork */ \
    VALUE(char *, compiler)        /* its fingerprint; NULL if there was no code */ \
    LIST(char, files)              /* the names of all that were handed in and stored */ \
    LIST(char, code_files)         /* those of them that are code */ \
    LIST(char, other_files)        /* those that are not graded */ \
    LIST(KeptFilm, films)          /* of the worlds that a person may want to watch */ \
    LIST(FileDigest, digests)      /* of every file that is stored with the record */
/* clang-format on */

#define RECORD_MEMBER(type, name) type name;
#define RECORD_LIST(type, name) GPtrArray *name;
#define RECORD_MEMBERS(FIELDS) FIELDS(RECORD_MEMBER, RECORD_MEMBER, RECORD_LIST)

typedef struct {
    RECORD_MEMBERS(SOURCE_LINE_FIELDS)
} SourceLine;

typedef struct {
    RECORD_MEMBERS(ILLUSTRATION_FIELDS)
} Illustration;

typedef struct {
    RECORD_MEMBERS(EXAMPLE_ROW_FIELDS)
} ExampleRow;

typedef struct {
    RECORD_MEMBERS(KEPT_FILM_FIELDS)
} KeptFilm;

typedef struct {
    RECORD_MEMBERS(FILE_DIGEST_FIELDS)
} FileDigest;

/* One thing that is wrong with a student's function. */
typedef struct {
    RECORD_MEMBERS(FINDING_FIELDS)
    /* What the evidence was made from (check/finding.h), or NULL. It is not stored. */
    struct Example *example;
    GDestroyNotify free_example;
} Finding;

typedef struct {
    size_t index; /* among the assignment's parts */
    RECORD_MEMBERS(PART_RESULT_FIELDS)
} PartResult;

typedef struct {
    const Assignment *assignment;
    const char *folder; /* where `class` has stored it, or NULL; it does not own this */
    RECORD_MEMBERS(GRADE_FIELDS)
    PartResult parts[MAX_PARTS];
    size_t part_count; /* as the assignment has; 0 for someone whose work was not graded */
} Grade;

/* It has no parts yet. */
Grade *grade_new(const Assignment *assignment);
void grade_free(Grade *grade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grade, grade_free)

void result_init(PartResult *result, const Assignment *assignment, size_t index, double max_points);
void result_clear(PartResult *result);

/* Its lists are empty, and its values zero. */
Finding *finding_new_empty(void);
void finding_free(void *finding);

/* Adds a copy of a struct to a LIST, which takes over its strings. */
#define record_add(list, ...) g_ptr_array_add(list, g_memdup2(&(__VA_ARGS__), sizeof(__VA_ARGS__)))

/* The tree that is stored, and that templates are filled with. A value is an attribute. Each item
 * of a list is a child with the list's name in the singular: <grade><part><finding kind="...">. */
Data *grade_to_data(const Grade *grade);

/* NULL unless the tree is a record of this version, with this assignment's parts. */
Grade *grade_from_data(const Assignment *assignment, const Data *root);

/* "when" to "chance". */
const char *aspect_name(Aspect aspect);

/* "compiled", "missing" or "does-not-compile". */
const char *code_status_name(CodeStatus status);
