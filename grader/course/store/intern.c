#include "grader/course/store/intern.h"

#include "base/disk.h"
#include "grader/submission/names.h"

enum { BLOCK_SIZE = 65536 };

/* g_intern_string would waste memory by the square of the number of strings. */
const char *intern(const char *text)
{
    static GStringChunk *strings;
    strings = strings != NULL ? strings : g_string_chunk_new(BLOCK_SIZE);
    return text != NULL ? g_string_chunk_insert_const(strings, text) : NULL;
}

const char *intern_take(char *text)
{
    const char *kept = intern(text);
    g_free(text);
    return kept;
}

const char *intern_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return intern_take(text);
}

const char *intern_path(const char *folder, const char *name)
{
    return intern_take(g_build_filename(folder, name, NULL));
}

const char *intern_join(const char *between, const GPtrArray *words)
{
    g_autofree char **ended = g_new0(char *, words->len + 1);
    for (guint i = 0; i < words->len; i++) {
        ended[i] = words->pdata[i];
    }
    return intern_take(g_strjoinv(between, ended));
}

const char *intern_shown(const char *text)
{
    return text != NULL ? intern_take(names_shown(text)) : NULL;
}

const char *digest_text(const char *text)
{
    return intern_take(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1));
}

const char *digest_bytes(GBytes *bytes)
{
    return intern_take(g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));
}

const char *digest_file(const char *path)
{
    g_autoptr(GBytes) bytes = file_bytes(path);
    return bytes != NULL ? digest_bytes(bytes) : NULL;
}

void list_add(GPtrArray *list, const char *text)
{
    if (text != NULL) {
        g_ptr_array_add(list, (char *)intern(text));
    }
}

void list_say(GPtrArray *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    list_add(list, intern_shown(text));
}

GHashTable *map_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

bool map_put(GHashTable *map, const char *key, const void *value)
{
    return g_hash_table_insert(map, (char *)intern(key), (void *)value);
}

bool map_add(GHashTable *map, const char *key)
{
    return g_hash_table_add(map, (char *)intern(key));
}

guint map_count(GHashTable *map, const char *key)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(map, key)) + 1;
    map_put(map, key, GUINT_TO_POINTER(count));
    return count;
}
