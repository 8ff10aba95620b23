#include "session/document.h"

#include "base/output.h"
#include "text/text.h"

#include <string.h>

enum { FILE_LIMIT = 1 << 24, UNDO_BYTES = 1 << 26 };

typedef struct {
    char *text;
    size_t size;
    GArray *keys; /* Key; NULL as it was read, when they count up from first_key */
    Key first_key;
    unsigned gesture;
} Version;

struct Document {
    char *path;
    char *saved; /* what the file holds */
    GArray *versions;
    guint current;
    Key next_key;
};

static Version *version_at(const Document *document, guint index)
{
    return &g_array_index(document->versions, Version, index);
}

static void version_clear(gpointer data)
{
    Version *version = data;
    g_free(version->text);
    g_clear_pointer(&version->keys, g_array_unref);
}

static void add_version(Document *document, Version version)
{
    GArray *versions = document->versions;
    if (versions->len > 0) {
        bool merges = version.gesture != 0 &&
                      version.gesture == version_at(document, document->current)->gesture;
        g_array_set_size(versions, document->current + (merges ? 0 : 1));
    }
    version.size = strlen(version.text);
    g_array_append_val(versions, version);

    size_t bytes = 0;
    guint oldest = versions->len;
    while (oldest > 0 && bytes < UNDO_BYTES) {
        bytes += version_at(document, --oldest)->size;
    }
    g_array_remove_range(versions, 0, oldest);
    document->current = versions->len - 1;
}

void document_overrule(Document *document, const char *text_on_disk)
{
    g_free(document->saved);
    document->saved = g_strdup(text_on_disk);
}

void document_reload(Document *document, const char *text)
{
    add_version(document, (Version){.text = g_strdup(text), .first_key = document->next_key});
    for (const char *tag = text; (tag = strchr(tag, '<')) != NULL; tag++) {
        document->next_key++;
    }
    document_overrule(document, text);
}

Document *document_new(const char *path, const char *text)
{
    Document *document = g_new0(Document, 1);
    document->path = g_strdup(path);
    document->versions = g_array_new(FALSE, FALSE, sizeof(Version));
    g_array_set_clear_func(document->versions, version_clear);
    document->next_key = NO_KEY + 1;
    document_reload(document, text);
    return document;
}

void document_free(Document *document)
{
    g_free(document->path);
    g_free(document->saved);
    g_array_unref(document->versions);
    g_free(document);
}

const char *document_path(const Document *document)
{
    return document->path;
}

const char *document_text(const Document *document)
{
    return version_at(document, document->current)->text;
}

bool document_is_dirty(const Document *document)
{
    return !g_str_equal(document_text(document), document->saved);
}

Key document_key(const Document *document, int element)
{
    const Version *version = version_at(document, document->current);
    if (version->keys == NULL) {
        return version->first_key + (Key)element;
    }
    return (guint)element < version->keys->len ? g_array_index(version->keys, Key, element)
                                               : NO_KEY;
}

Key document_new_key(Document *document)
{
    return document->next_key++;
}

void document_commit(Document *document, const char *text, GArray *keys, unsigned gesture)
{
    add_version(document,
                (Version){.text = g_strdup(text), .keys = g_array_ref(keys), .gesture = gesture});
}

unsigned document_gesture(const Document *document)
{
    return version_at(document, document->current)->gesture;
}

unsigned document_depth(const Document *document)
{
    return document->current;
}

bool document_can_redo(const Document *document)
{
    return document->current + 1 < document->versions->len;
}

bool document_go(Document *document, int direction)
{
    bool can = direction < 0 ? document->current > 0 : document_can_redo(document);
    document->current += can ? (guint)direction : 0;
    return can;
}

char *document_read(const char *path, GError **error)
{
    return text_read(path, FILE_LIMIT, error);
}

char *document_changed_on_disk(const Document *document, GError **error)
{
    g_autofree char *text = document->path != NULL ? document_read(document->path, error) : NULL;
    return text != NULL && !g_str_equal(text, document->saved) ? g_steal_pointer(&text) : NULL;
}

bool document_save(Document *document, const char *path, GError **error)
{
    const char *text = document_text(document);
    if (!output_write_file(path, text, strlen(text), error)) {
        return false;
    }
    char *copy = g_strdup(path);
    g_free(document->path);
    document->path = copy;
    document_overrule(document, text);
    return true;
}
