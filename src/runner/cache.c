/* Each entry is one file, named by its key, that is renamed into place. So any number of processes
 * can share the folder, and one that is damaged is found out by its checksum. */
#include "base/disk.h"
#include "runner/confined.h"
#include "text/text.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

enum { MAX_ENTRIES = 200, LARGEST_ENTRY = 8 << 20, CHECKSUM_LENGTH = 64 };

/* NULL unless it is ours alone: code that someone else put there would be run. */
static char *cache_folder(void)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_cache_dir(), "flockwork", "brains-1", NULL);
    GStatBuf about;
    bool private = g_mkdir_with_parents(folder, 0700) == 0 && g_stat(folder, &about) == 0 &&
                   about.st_uid == geteuid() && (about.st_mode & 022) == 0;
    return private ? g_steal_pointer(&folder) : NULL;
}

GBytes *confined_cache_find(const char *name)
{
    g_autofree char *folder = cache_folder();
    g_autofree char *path = folder != NULL ? g_build_filename(folder, name, NULL) : NULL;
    g_autoptr(GBytes) whole = path != NULL ? file_bytes(path) : NULL;
    size_t size = whole != NULL ? g_bytes_get_size(whole) : 0;
    if (size < CHECKSUM_LENGTH) {
        return NULL;
    }
    g_autoptr(GBytes) body = g_bytes_new_from_bytes(whole, CHECKSUM_LENGTH, size - CHECKSUM_LENGTH);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, body);
    if (memcmp(checksum, g_bytes_get_data(whole, NULL), CHECKSUM_LENGTH) != 0) {
        return NULL;
    }
    g_utime(path, NULL);
    return g_steal_pointer(&body);
}

/* Removes the entries that were used longest ago. */
static void make_room(const char *folder)
{
    enum { TIME_LENGTH = 20 };
    g_auto(GStrv) names = files_list(folder);
    g_autoptr(GPtrArray) by_time = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        GStatBuf about = {0};
        g_stat(path, &about);
        g_ptr_array_add(by_time,
                        g_strdup_printf("%0*jd%s", TIME_LENGTH, (intmax_t)about.st_mtime, path));
    }
    g_ptr_array_sort(by_time, text_compare);
    for (guint i = 0; i + MAX_ENTRIES <= by_time->len; i++) {
        g_remove((char *)by_time->pdata[i] + TIME_LENGTH);
    }
}

void confined_cache_keep(const char *name, GBytes *bytes)
{
    g_autofree char *folder = cache_folder();
    size_t size = 0;
    const void *body = g_bytes_get_data(bytes, &size);
    if (folder == NULL || size > LARGEST_ENTRY) {
        return;
    }
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, body, size);
    g_autoptr(GString) whole = g_string_append_len(g_string_new(checksum), body, (gssize)size);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    make_room(folder);
    g_file_set_contents_full(path, whole->str, (gssize)whole->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

bool cache_find_module(const char *name, Module *module)
{
    g_autoptr(GBytes) bytes = confined_cache_find(name);
    if (bytes == NULL) {
        return false;
    }
    g_autoptr(GVariant) entry =
        g_variant_new_from_bytes(G_VARIANT_TYPE(MODULE_ENTRY), bytes, false);
    g_autoptr(GVariant) code = NULL;
    g_variant_get(entry, "(ss@ayd)", &module->warnings, &module->preload, &code, &module->seconds);
    module->code = g_variant_get_data_as_bytes(code);
    return true;
}

void cache_keep_module(const char *name, const Module *module)
{
    GVariant *code = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, module->code, true);
    g_autoptr(GVariant) entry =
        g_variant_new("(ss@ayd)", module->warnings, module->preload, code, module->seconds);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(entry);
    confined_cache_keep(name, bytes);
}
