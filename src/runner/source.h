/* The text of a brain: the student's C file, and the files of their own that it needs. */
#pragma once

#include "runner/runner.h"

#define OUR_HEADER "flocker.h"

enum { SOURCE_FILE_LIMIT = 1 << 20 };

/* Where the student's files are found: in a folder on disk, or in a table of texts. */
typedef struct {
    bool (*has)(void *place, const char *name);
    char *(*read)(void *place, const char *name, GError **error);
    void *place;
    char **names; /* of those beside the C file, ending with NULL */
} SourcePlace;

typedef struct {
    GPtrArray *files;        /* SourceFile; the C file is the first */
    GPtrArray *paths;        /* where they were read from, then NULL */
    char *folder;            /* the C file's, or NULL */
    const SourcePlace *from; /* only while it is gathered */
    bool is_program;         /* it has a main(), and gets flocker.h only if it includes it */
    bool has_other_header;   /* the flocker.h beside it is not the same as ours */
    bool has_additions;      /* ...and declares something new, which is among the files */
} Source;

/* The C file, what it includes, and each .c file beside it that defines a name which those need.
 * One with a main() or a deliberate() of its own is another program, and is left out. This one
 * is not in the portable part. */
Source *source_read(const char *path, GError **error);

/* The same for the file `name` among `texts`, which maps names to text in UTF-8. */
Source *source_gather(const char *name, GHashTable *texts, GError **error);

/* What those two share. The C file has this name and text, and was read from `path` or NULL. */
Source *source_collect(const SourcePlace *from, const char *folder, const char *path,
                       const char *name, const char *text, GError **error);

/* A copy of `base`, with `text` as its C file and `files` as in RunnerOptions. Any may be NULL. */
Source *source_with(const Source *base, const char *text, const GPtrArray *files);

/* Whether a compiler would take it for the name of a file. */
bool source_name_is_plain(const char *name);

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
