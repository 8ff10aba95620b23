#include "grader/course/import/listing.h"

#include "base/error.h"
#include "base/output.h"
#include "base/progress.h"
#include "grader/course/import/layout.h"
#include "grader/course/store/folder.h"
#include "grader/submission/names.h"
#include "grader/submission/packed.h"
#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LISTED_DEPTH = 8, MOST_ENTRIES = 1000 * 1000, BLOCK_SIZE = 65536 };

static void item_free(void *data)
{
    ListedItem *item = data;
    g_free(item->name);
    g_free(item->path);
    g_free(item->problem);
    g_free(item);
}

void listing_free(Listing *listing)
{
    g_ptr_array_unref(listing->items);
    g_free(listing->path);
    g_free(listing);
}

/* Someone with one name is entered as ". Singh", so a dot does not always start a hidden file. */
static bool is_persons_name(const char *name)
{
    bool fits = text_matches("^\\.+[ ,]", name);
    for (const Layout *layout = layouts; layout->key != NULL && !fits; layout++) {
        fits = !layout->is_last_resort && !layout->is_loose &&
               g_regex_match(layout_regex(layout), name, 0, NULL);
    }
    return fits && !g_str_has_prefix(name, "._");
}

static bool is_litter(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part != NULL; part++) {
        if (names_is_litter(*part) && !is_persons_name(*part)) {
            return true;
        }
    }
    return false;
}

static bool is_output(const char *path, const struct stat *status, const struct stat *output)
{
    g_autofree char *cache = g_build_filename(path, FOLDER_CACHE, NULL);
    return (status->st_dev == output->st_dev && status->st_ino == output->st_ino) ||
           g_file_test(cache, G_FILE_TEST_IS_DIR);
}

/* A folder that cannot be read is listed as empty. Opening its student's work reports it. */
static void list_folder(Listing *listing, const char *path, const char *prefix, int depth,
                        const struct stat *output)
{
    g_auto(GStrv) names = files_list(path);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *inner = g_build_filename(path, *name, NULL);
        g_autofree char *tidy = g_strdelimit(names_tidy(*name, "ISO-8859-1"), "/", '_');
        struct stat status;
        if (is_litter(tidy) || lstat(inner, &status) != 0 ||
            (depth == 1 && S_ISDIR(status.st_mode) && is_output(inner, &status, output))) {
            continue;
        }
        ListedItem *item = g_new0(ListedItem, 1);
        *item = (ListedItem){.name = g_strconcat(prefix, tidy, NULL),
                             .is_folder = S_ISDIR(status.st_mode),
                             .is_file = S_ISREG(status.st_mode),
                             .path = g_steal_pointer(&inner)};
        g_ptr_array_add(listing->items, item);
        if (item->is_folder && depth < LISTED_DEPTH) {
            g_autofree char *inner_prefix = g_strconcat(item->name, "/", NULL);
            list_folder(listing, item->path, inner_prefix, depth + 1, output);
        }
    }
}

/* Stops at the first call that returns false. */
typedef bool (*Visit)(Packed *packed, const PackedEntry *entry, size_t index, void *data,
                      GError **error);

static bool visit_archive(const char *path, Visit visit, void *data, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(error, "%s: cannot read: %s", path, g_strerror(errno));
    }
    g_autoptr(GError) damage = NULL;
    g_autoptr(Packed) packed = packed_open_descriptor(path, descriptor, &damage);
    PackedEntry entry;
    bool going = true;
    for (size_t i = 0; going && damage == NULL && packed_next(packed, &entry, &damage); i++) {
        going = interrupt_check(error) && visit(packed, &entry, i, data, error);
    }
    close(descriptor);
    return going && (damage == NULL || fail(error,
                                            "%s; give the export as it was downloaded, or unpacked "
                                            "in a folder, or download it again",
                                            damage->message));
}

static bool list_entry(Packed *packed, const PackedEntry *entry, size_t index, void *data,
                       GError **error)
{
    (void)packed;
    Listing *listing = data;
    if (*entry->name != '\0' && !is_litter(entry->name)) {
        ListedItem *item = g_new0(ListedItem, 1);
        *item = (ListedItem){.name = g_strdup(entry->name),
                             .is_folder = entry->is_folder,
                             .is_file = entry->is_file,
                             .entry = index,
                             .size = entry->size};
        g_ptr_array_add(listing->items, item);
    }
    return index < MOST_ENTRIES ||
           fail(error,
                "%s: the export is over the limit of %d files; unpack it, and give the folder",
                listing->path, MOST_ENTRIES);
}

static int compare_items(const void *a, const void *b)
{
    const ListedItem *first = *(ListedItem *const *)a;
    const ListedItem *second = *(ListedItem *const *)b;
    int order = strcmp(first->name, second->name);
    return order != 0 ? order : g_strcmp0(first->path, second->path);
}

Listing *listing_read(const char *path, const char *output, GError **error)
{
    g_autoptr(Listing) listing = g_new0(Listing, 1);
    listing->path = g_strdup(path);
    listing->items = g_ptr_array_new_with_free_func(item_free);
    listing->is_archive = !g_file_test(path, G_FILE_TEST_IS_DIR);
    struct stat output_status = {0};
    (void)stat(output, &output_status);
    if (access(path, R_OK) != 0) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!listing->is_archive) {
        list_folder(listing, path, "", 1, &output_status);
    } else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !packed_sniff_file(path)) {
        fail(error, "%s: this is not a folder or an archive of submissions", path);
        return NULL;
    } else if (!visit_archive(path, list_entry, listing, error)) {
        return NULL;
    }
    g_ptr_array_sort(listing->items, compare_items);
    return g_steal_pointer(&listing);
}

typedef struct {
    GHashTable *wanted; /* ListedItem, by entry */
    const char *scratch;
    size_t done;
} ListingProgress;

static void spend(ListedItem *item, guint64 size)
{
    if (size > *item->allowance && item->problem == NULL) {
        item->problem = g_strdup_printf("%s: the submission is over the limit of %d MB unpacked",
                                        names_base(item->name), SUBMISSION_MAX_BYTES >> 20);
    }
    *item->allowance -= MIN(size, *item->allowance);
}

static bool unpack_entry(Packed *packed, const PackedEntry *entry, size_t index, void *data,
                         GError **error)
{
    (void)entry;
    ListingProgress *unpacking = data;
    ListedItem *item = g_hash_table_lookup(unpacking->wanted, GSIZE_TO_POINTER(index));
    if (item == NULL) {
        return true;
    }
    progress_show("Unpacking", unpacking->done++, g_hash_table_size(unpacking->wanted));
    static gint unpacked; /* a download may hold other archives, each with an entry 0 */
    item->path = g_strdup_printf("%s/part-%d", unpacking->scratch, g_atomic_int_add(&unpacked, 1));
    g_autoptr(Output) output = output_open(item->path, error);
    if (output == NULL) {
        return false;
    }
    /* A write-up or a picture is kept while there is room. Past that it becomes a hole that is too
     * large to keep, so that it is listed by name, and takes no space. */
    g_auto(Name) name = names_parse(item->name);
    bool is_read = name.type != NAME_OTHER || g_str_has_suffix(item->name, ".yml") ||
                   (item->size <= SUBMISSION_MAX_FILE_BYTES &&
                    *item->allowance >= SUBMISSION_MAX_BYTES - SUBMISSION_MAX_OTHER + item->size);
    if (!is_read && fseek(output_stream(output), SUBMISSION_MAX_FILE_BYTES, SEEK_SET) == 0) {
        fputc(0, output_stream(output));
    }
    g_autoptr(GError) damage = NULL;
    char block[BLOCK_SIZE];
    gssize count = 0;
    while (is_read && item->problem == NULL &&
           (count = packed_read(packed, block, sizeof block, &damage)) > 0) {
        spend(item, (guint64)count);
        fwrite(block, 1, (size_t)count, output_stream(output));
    }
    if (damage != NULL && g_str_has_suffix(damage->message, PACKED_DAMAGED)) {
        item->problem = g_strdup_printf("%s: it is damaged in the export; download that again",
                                        names_base(item->name));
    } else if (damage != NULL) {
        /* This is how the export was packed, and no fault of the student's. */
        g_clear_pointer(&item->path, g_free);
        return fail(error, "%s. Unpack it with another program, and give the folder",
                    damage->message);
    }
    return output_commit(output, error);
}

bool listing_unpack(Listing *listing, const char *scratch, GError **error)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < listing->items->len; i++) {
        ListedItem *item = listing->items->pdata[i];
        if (item->allowance != NULL && item->is_file && item->path == NULL) {
            g_hash_table_insert(wanted, GSIZE_TO_POINTER(item->entry), item);
        }
    }
    ListingProgress unpacking = {.wanted = wanted, .scratch = scratch};
    bool unpacked = g_hash_table_size(wanted) == 0 ||
                    visit_archive(listing->path, unpack_entry, &unpacking, error);
    progress_clear();
    return unpacked && (unpacking.done == g_hash_table_size(wanted) ||
                        fail(error, "%s: the file changed while it was being read", listing->path));
}

bool listing_unpack_item(Listing *listing, ListedItem *item, const char *scratch, GError **error)
{
    guint64 allowance = SUBMISSION_MAX_BYTES;
    item->allowance = &allowance;
    bool unpacked = listing_unpack(listing, scratch, error);
    item->allowance = NULL;
    return unpacked && (item->problem == NULL || fail(error, "%s", item->problem));
}
