/* What is kept of one graded submission: a folder in the cache, named by its key.
 *
 *   result.ini   the Result
 *   page.html    the body of the feedback page
 *   film-N.gif   or .png, for each world that a person may want to watch
 *   files/       the files that were graded, and the others that were handed in
 */
#pragma once

#include "grader/assignment/assignment.h"
#include "grader/grade/grade.h"

#define RESULT_RECORD "result.ini"
#define RESULT_GROUP "result"
#define RESULT_FILM_GROUP "film %u"
#define RESULT_PAGE "page.html"
#define RESULT_FILES "files"
#define RESULT_EXTRA "extra-" /* starts the name of each file that is not graded */

/* Raise it when a result of the same grade would be stored differently. */
enum { RESULT_VERSION = 3 };

typedef struct {
    double points; /* NAN where the rubric leaves them to a person */
    bool passed;
    bool for_a_person; /* it is worth points, and someone should mark it */
    char *summary;     /* the grader's, in one line */
    char *text;        /* its part of the text report */
    GArray *prints;    /* of a world: sorted ints that are equal for agents in equal places */
} ResultPart;

typedef struct {
    char *file;      /* the world, in files/ */
    char *picture;   /* its name in the result's folder */
    char *comment;   /* what its author wrote in it; "" for nothing */
    int part;        /* that it answers; negative for a world that was not asked for */
    bool is_own;     /* the student's code runs it, and not the reference */
    unsigned number; /* in the playlist, once that is written; 0 if it is not in it */
} ResultFilm;

typedef struct {
    char *folder;
    ResultPart parts[MAX_PARTS];
    GArray *films;   /* ResultFilm */
    char **findings; /* "separation: direction: mirrors the angle", and on a second line their own
                        words */
    char **notes;    /* for the instructor */
    char **files;    /* the names in files/ */
    char **code;     /* those of them that are flocker.c and what it includes */
    char **others;   /* those that are not graded */
    char *text;      /* what the text report has besides the parts */
    char *work;      /* a digest of the files alone: the same from one flockwork to the next */
    char *compiler;  /* its fingerprint; "" if there was no code */
    CodeStatus code_status;
    bool has_fault; /* a crash or a limit */
    bool needs_look;
    unsigned extensions;
} Result;

/* The same only for the same submission and the same fingerprint_of the grader. */
char *result_key(const char *fingerprint, const Submission *submission);

/* Grades the submission into a new folder. False only for a fault of ours. */
bool result_make(Grader *grader, const Rubric *rubric, const Submission *submission,
                 const char *compiler, const char *folder, GError **error);

/* NULL if the folder does not hold a whole result. */
Result *result_load(const char *folder);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

/* One of its files. Free with g_free. */
char *result_file_path(const Result *result, const char *name);

/* "writeup.pdf" for "extra-4-writeup.pdf". */
const char *result_other_name(const char *name);

/* Whether it is a world whose judge only sees that it runs, so that it is made to be watched. */
bool part_is_story(size_t part);

/* Whether, under this rubric, everyone who hands it in needs a person's mark. */
bool part_is_for_a_person(const Rubric *rubric, size_t part);
