/* The text of the world file that is open, with undo and redo. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Names an agent element for as long as it exists, whatever is added or removed around it. */
typedef guint Key;

#define NO_KEY 0u

typedef struct Document Document;

/* `path` is NULL for a world that has no file yet. */
Document *document_new(const char *path, const char *text);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

const char *document_path(const Document *document);
const char *document_text(const Document *document);
bool document_is_dirty(const Document *document);

/* The key of the element with this Origin.element. */
Key document_key(const Document *document, int element);

/* A key that no element has had. */
Key document_new_key(Document *document);

/* Makes a new version, and takes a reference to its elements' keys. Versions with the same
 * `gesture`, unless that is 0, are undone as one. */
void document_commit(Document *document, const char *text, GArray *keys, unsigned gesture);

/* Makes a new version from what is now in the file. */
void document_reload(Document *document, const char *text);

/* That of the present version. */
unsigned document_gesture(const Document *document);

/* How many times it could be undone. */
unsigned document_depth(const Document *document);

bool document_can_redo(const Document *document);

/* Undoes with -1, and redoes with 1. False if there is no such version. */
bool document_go(Document *document, int direction);

/* The file's text if someone else has changed it since we read or wrote it; else NULL, and an
 * error if it cannot be read. Free with g_free. */
char *document_changed_on_disk(const Document *document, GError **error);

/* Takes this to be what the file holds, and keeps the present version. */
void document_overrule(Document *document, const char *text_on_disk);

/* `path` becomes the document's. */
bool document_save(Document *document, const char *path, GError **error);

/* As text_read, within the size that is worth editing by hand. */
char *document_read(const char *path, GError **error);
