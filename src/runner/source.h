/* A brain's text: the C file, the headers of its own that it includes, and our flocker.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name; /* relative, with no ".." */
    char *text;
} SourceFile;

typedef struct {
    GPtrArray *files;      /* SourceFile; the C file is the first */
    GPtrArray *paths;      /* where the student's files were read from, then NULL */
    char *folder;          /* the C file's, or NULL */
    bool has_other_header; /* the flocker.h beside it is not the same as ours */
    bool has_additions;    /* ...and declares something new, which is among the files */
} BrainSource;

BrainSource *source_read(const char *path, GError **error);

/* With the headers of `beside`, unless that is NULL. */
BrainSource *source_from_text(const char *name, const char *text, const BrainSource *beside,
                              GError **error);
void source_free(BrainSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrainSource, source_free)

static inline const SourceFile *source_file(const BrainSource *source, size_t index)
{
    return g_ptr_array_index(source->files, index);
}
