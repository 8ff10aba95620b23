#include "package/file_set.h"

#include "base/error.h"
#include "base/output.h"
#include "base/paths.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

/* The first of January 2020. Both tar and ninja take a time of 0 amiss. */
enum { TAR_TIME = 1577836800 };

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

static void file_free(void *data)
{
    NamedBytes *file = data;
    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_free(file);
}

FileSet *file_set_new(void)
{
    FileSet *set = g_new(FileSet, 1);
    set->files = g_ptr_array_new_with_free_func(file_free);
    return set;
}

void file_set_free(FileSet *set)
{
    g_ptr_array_unref(set->files);
    g_free(set);
}

/* The file of that path, or NULL; `*index` is where it is or belongs. */
static NamedBytes *locate(const FileSet *set, const char *path, guint *index)
{
    for (*index = 0; *index < set->files->len; ++*index) {
        NamedBytes *file = set->files->pdata[*index];
        int order = strcmp(file->path, path);
        if (order >= 0) {
            return order == 0 ? file : NULL;
        }
    }
    return NULL;
}

GBytes *file_set_find(const FileSet *set, const char *path)
{
    guint index = 0;
    const NamedBytes *file = locate(set, path, &index);
    return file != NULL ? file->bytes : NULL;
}

void file_set_add(FileSet *set, const char *path, GBytes *bytes)
{
    NamedBytes *file = g_new(NamedBytes, 1);
    *file = (NamedBytes){g_strdup(path), g_bytes_ref(bytes)};
    guint index = 0;
    if (locate(set, path, &index) != NULL) {
        g_ptr_array_remove_index(set->files, index);
    }
    g_ptr_array_insert(set->files, (gint)index, file);
}

void file_set_add_text(FileSet *set, const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    file_set_add(set, path, bytes);
}

bool file_set_take_text(FileSet *set, const char *path, char *text)
{
    g_autofree char *taken = text;
    if (taken != NULL) {
        file_set_add_text(set, path, taken);
    }
    return taken != NULL;
}

static bool add_file(FileSet *set, const char *path, const char *source, GError **error)
{
    char *contents = NULL;
    size_t size = 0;
    if (!g_file_get_contents(source, &contents, &size, error)) {
        return false;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
    file_set_add(set, path, bytes);
    return true;
}

bool file_set_add_shipped(FileSet *set, const char *path, const char *shipped, GError **error)
{
    g_autofree char *source = paths_data(shipped);
    return add_file(set, path, source, error);
}

void file_set_add_some(FileSet *set, const char *folder, const FileSet *other, const char *pattern)
{
    for (guint i = 0; i < other->files->len; i++) {
        const NamedBytes *file = other->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (g_regex_match_simple(pattern, file->path, G_REGEX_RAW, 0)) {
            file_set_add(set, path, file->bytes);
        }
    }
}

void file_set_add_all(FileSet *set, const char *folder, const FileSet *other)
{
    file_set_add_some(set, folder, other, "");
}

bool file_set_read(FileSet *set, const char *folder, const char *from, const char *pattern,
                   GError **error)
{
    g_autoptr(GPtrArray) names = folder_list_files(from);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *source = g_build_filename(from, names->pdata[i], NULL);
        if (g_regex_match_simple(pattern, names->pdata[i], G_REGEX_RAW, 0) &&
            !add_file(set, path, source, error)) {
            return false;
        }
    }
    return true;
}

bool file_set_save(const FileSet *set, const char *folder, GError **error)
{
    for (guint i = 0; i < set->files->len; i++) {
        const NamedBytes *file = set->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!file_make_folder(parent, error) ||
            !output_write_file(path, g_bytes_get_data(file->bytes, NULL),
                               g_bytes_get_size(file->bytes), error)) {
            return false;
        }
    }
    return true;
}

Packing packing_of(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".tar.gz") || g_str_has_suffix(lower, ".tgz")) {
        return PACKING_TAR_GZ;
    }
    return g_str_has_suffix(lower, ".tar") ? PACKING_TAR : PACKING_ZIP;
}

static la_ssize_t append(Archive *archive, void *packed, const void *block, size_t size)
{
    (void)archive;
    g_byte_array_append(packed, block, (guint)size);
    return (la_ssize_t)size;
}

static bool choose_format(Archive *archive, Packing packing)
{
    if (packing == PACKING_ZIP) {
        return archive_write_set_format_zip(archive) == ARCHIVE_OK &&
               archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK;
    }
    if (packing == PACKING_TAR_GZ &&
        (archive_write_add_filter_gzip(archive) != ARCHIVE_OK ||
         archive_write_set_filter_option(archive, "gzip", "timestamp", NULL) != ARCHIVE_OK ||
         archive_write_set_bytes_in_last_block(archive, 1) != ARCHIVE_OK)) {
        return false;
    }
    return archive_write_set_format_pax_restricted(archive) == ARCHIVE_OK;
}

static bool write_entry(Archive *archive, const NamedBytes *file, Packing packing)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(file->bytes, &size);
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, size > 2 && memcmp(data, "#!", 2) == 0 ? 0755 : 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    /* A zip's times depend on the time zone, so it gets none. */
    if (packing != PACKING_ZIP) {
        archive_entry_set_mtime(entry, TAR_TIME, 0);
    }
    return archive_write_header(archive, entry) >= ARCHIVE_WARN &&
           (size == 0 || archive_write_data(archive, data, size) == (la_ssize_t)size);
}

GBytes *file_set_pack(const FileSet *set, Packing packing, GError **error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autoptr(Archive) archive = archive_write_new();
    bool written = choose_format(archive, packing) &&
                   archive_write_open(archive, packed, NULL, append, NULL) == ARCHIVE_OK;
    for (guint i = 0; written && i < set->files->len; i++) {
        written = write_entry(archive, set->files->pdata[i], packing);
    }
    if (!written || archive_write_close(archive) != ARCHIVE_OK) {
        fail(error, "cannot pack the files: %s", archive_error_string(archive));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&packed));
}

bool file_set_write(const FileSet *set, const char *path, GError **error)
{
    g_autoptr(GBytes) packed = file_set_pack(set, packing_of(path), error);
    return packed != NULL &&
           output_write_file(path, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), error);
}

char *bytes_as_text(GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0) {
        return g_strdup("");
    }
    return g_utf8_validate_len(data, size, NULL) ? g_strndup(data, size) : NULL;
}
