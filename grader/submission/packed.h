/* Reading an archive, one entry after another. Nothing here writes a file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What an error ends with, unless a more particular cause is known. */
#define PACKED_DAMAGED "it is damaged or cut short"

typedef struct Packed Packed;

typedef struct {
    const char *name;  /* as names_tidy leaves it; lasts until the next entry */
    bool name_is_lost; /* it is damaged, and "?" stands for it */
    bool is_folder;
    bool is_file; /* neither: a link or a device */
    guint64 size; /* what the archive claims; 0 if it does not say */
} PackedEntry;

/* Whether these first bytes start an archive. */
bool packed_sniff(const void *start, size_t size);
bool packed_sniff_file(const char *path);

/* From the bytes, or if those are NULL from the descriptor. Errors are ERROR_BRAIN, and start with
 * `name`. */
Packed *packed_open(const char *name, GBytes *bytes, int descriptor, GError **error);

static inline Packed *packed_open_descriptor(const char *name, int descriptor, GError **error)
{
    return packed_open(name, NULL, descriptor, error);
}

void packed_free(Packed *packed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packed, packed_free)

/* False at the end, and on an error. */
bool packed_next(Packed *packed, PackedEntry *entry, GError **error);

/* More of the entry's contents: 0 at its end, -1 on an error. */
gssize packed_read(Packed *packed, void *block, size_t size, GError **error);
