/* The text of a brain: the student's C file, and the files of their own that it needs. */
#pragma once

#include "runner/runner.h"

#define OUR_HEADER "flocker.h"

typedef struct {
    GPtrArray *files;      /* SourceFile; the C file is the first */
    GPtrArray *paths;      /* where they were read from, then NULL */
    char *folder;          /* the C file's, or NULL */
    GHashTable *texts;     /* that stand in for a folder while it is gathered, or NULL */
    bool is_program;       /* it has a main(), and gets flocker.h only if it includes it */
    bool has_other_header; /* the flocker.h beside it is not the same as ours */
    bool has_additions;    /* ...and declares something new, which is among the files */
} Source;

/* The C file, what it includes, and each .c file beside it that defines a name which those need.
 * One with a main() or a deliberate() of its own is another program, and is left out. */
Source *source_read(const char *path, GError **error);

/* The same for the file `name` among `texts`, which maps names to text in UTF-8. */
Source *source_gather(const char *name, GHashTable *texts, GError **error);

/* A copy of `base`, with `text` as its C file and `files` as in RunnerOptions. Any may be NULL. */
Source *source_with(const Source *base, const char *text, const GPtrArray *files);

SourceFile *source_find(const Source *source, const char *name);

/* Replaces the text of the file of this name, or adds a file. */
SourceFile *source_put(Source *source, const char *name, const char *text);

/* The text of our flocker.h. Free with g_free. */
char *source_our_header(GError **error);

void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

static inline SourceFile *source_file(const Source *source, size_t index)
{
    return g_ptr_array_index(source->files, index);
}
