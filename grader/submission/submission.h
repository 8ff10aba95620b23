/* One student's work, however it was packed and named.
 *
 * Opening it chooses the files and copies them to a private temporary folder, which holds nothing
 * else: the compiler can be confined to it. No link inside a submission is followed. */
#pragma once

#include "grader/assignment/assignment.h"

#include <string.h>

enum {
    SUBMISSION_MAX_FILES = 20000,     /* names, counting those inside archives */
    SUBMISSION_MAX_BYTES = 256 << 20, /* everything in its archives, unpacked */
    SUBMISSION_MAX_KEPT = 64 << 20,   /* sources, worlds and inner archives together */
    SUBMISSION_MAX_OTHER =
        32 << 20, /* pictures, PDFs and the like; past it, they are only listed */
    SUBMISSION_MAX_FILE_BYTES = 8 << 20, /* a larger source or world is passed over, with a note */
    SUBMISSION_MAX_NESTING = 4,          /* archives inside archives */
    SUBMISSION_MAX_DEPTH = 32,           /* folders inside folders */
};

typedef struct {
    char *name;       /* as handed in, safe to show: "hw3.zip/src/Flocker (1).c" */
    char *role;       /* the name it should have had: "flocker.c", "split.xml", "vectors.h" */
    char *path;       /* the copy to compile or load; NULL for an extra that is no world */
    char *origin;     /* the student's own file on disk; NULL if it came out of an archive */
    GBytes *bytes;    /* its contents, exactly as handed in; NULL for an extra past a limit */
    char *text;       /* as text_unpack gives it; NULL for a picture, a PDF and the like */
    char *unreadable; /* why a source or a world has no text */
    char *comment;    /* of a world: the words that its author put in comments; or NULL */
    bool untouched;   /* it is the starter file that was handed out */
    bool is_attempt;  /* it is a go at the assignment itself, in whatever language */
} SubmissionFile;

/* Each array is of SubmissionFile, but for the notes. */
typedef struct {
    const Assignment *assignment;
    char *folder;               /* removed by submission_free */
    SubmissionFile *code;       /* NULL if there is none */
    GPtrArray *worlds;          /* those that the assignment asks for and that are there */
    GPtrArray *headers;         /* what the code includes, and the other C files that it may call */
    SubmissionFile *own_header; /* the one of them that is a changed flocker.h; or NULL */
    GPtrArray *extras;          /* all else of the student's own: a generator, a write-up */
    GPtrArray *extra_worlds;    /* those of the extras that are worlds, and not logs */
    GPtrArray *notes; /* sentences: which file was taken and why, and what was passed over */
    bool needs_look;  /* work may have been passed over: a person should look */
    char *no_code; /* for the instructor, if no code is usable: why, and what was sent; or NULL */
    char *stamp;   /* the text of its record of what it answers (assignment/stamp.h); or NULL */
    bool is_empty; /* no file of any sort was handed in */
    char *digest;  /* SHA-256 in hex of all the above that does not depend on where it lies */
} Submission;

/* The world that was handed in for a part, such as "story"; or NULL. */
static inline SubmissionFile *submission_world(const Submission *submission, const char *name)
{
    for (guint i = 0; i < submission->worlds->len; i++) {
        SubmissionFile *world = submission->worlds->pdata[i];
        if (g_str_has_prefix(world->role, name) &&
            g_str_equal(world->role + strlen(name), ".xml")) {
            return world;
        }
    }
    return NULL;
}

/* The code, the worlds, the headers and the extras, which the submission still owns. */
GPtrArray *submission_files(const Submission *submission);

/* `path` is a folder, an archive or a C file. A C file brings the headers that it includes, and
 * any world beside it that the assignment asks for.
 *
 * Missing files are no error. ERROR_BRAIN means that the submission is at fault (a damaged archive,
 * a limit passed), and ERROR_FAILED that the machine or the caller is (no such path, a full disk).
 */
Submission *submission_open(const Assignment *assignment, const char *path, GError **error);

/* A file or folder that is one piece of a submission. */
typedef struct {
    char *name;    /* what the student called it; "" for a folder that holds everything */
    char *path;    /* where it lies now; NULL for a link in an archive */
    guint64 order; /* where two pieces have the same file, the higher is the later upload */
} SubmissionPart;

void submission_part_clear(void *data);

Submission *submission_open_parts(const Assignment *assignment, const SubmissionPart *parts,
                                  size_t count, GError **error);

void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)
