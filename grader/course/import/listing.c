#include "grader/course/import/listing.h"

#include "base/error.h"
#include "base/output.h"
#include "base/progress.h"
#include "grader/course/import/layout.h"
#include "grader/submission/packed.h"
#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LISTED_DEPTH = 8, MOST_ENTRIES = 1000 * 1000, BLOCK_SIZE = 65536, SAMPLE_SIZE = 4 };

void listing_free(Listing *listing)
{
    g_ptr_array_unref(listing->items);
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
    return (status->st_dev == output->st_dev && status->st_ino == output->st_ino) ||
           files_kind(intern_path(path, FOLDER_CACHE)) == FILE_FOLDER;
}

/* A folder that cannot be read is listed as empty. Opening its student's work reports it. */
static void list_folder(Listing *listing, const char *path, const char *prefix, int depth,
                        const struct stat *output)
{
    g_auto(GStrv) names = files_list(path);
    for (char **name = names; *name != NULL; name++) {
        const char *inner = intern_path(path, *name);
        g_autofree char *tidy = g_strdelimit(names_tidy(*name, "ISO-8859-1"), "/", '_');
        struct stat status;
        if (is_litter(tidy) || lstat(inner, &status) != 0 ||
            (depth == 1 && S_ISDIR(status.st_mode) && is_output(inner, &status, output))) {
            continue;
        }
        ListedItem *item = g_new0(ListedItem, 1);
        *item = (ListedItem){.name = intern_printf("%s%s", prefix, tidy),
                             .is_folder = S_ISDIR(status.st_mode),
                             .is_file = S_ISREG(status.st_mode),
                             .path = inner,
                             .size = (guint64)status.st_size};
        g_ptr_array_add(listing->items, item);
        if (item->is_folder && depth < LISTED_DEPTH) {
            list_folder(listing, inner, intern_printf("%s/", item->name), depth + 1, output);
        }
    }
}

static bool list_entry(Listing *listing, const PackedEntry *entry, size_t index, GError **error)
{
    if (*entry->name != '\0' && !is_litter(entry->name)) {
        ListedItem *item = g_new0(ListedItem, 1);
        *item = (ListedItem){.name = intern(entry->name),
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

static void spend(ListedItem *item, guint64 size)
{
    if (size > *item->allowance && item->problem == NULL) {
        item->problem = intern_printf("%s: the submission is over the limit of %d MB unpacked",
                                      names_base(item->name), SUBMISSION_MAX_BYTES >> 20);
    }
    *item->allowance -= MIN(size, *item->allowance);
}

static bool unpack_entry(Packed *packed, ListedItem *item, const char *scratch, GError **error)
{
    static unsigned unpacked; /* a download may hold other archives, each with an entry 0 */
    item->path = intern_printf("%s/part-%u", scratch, unpacked++);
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
        item->problem = intern_printf("%s: it is damaged in the export; download that again",
                                      names_base(item->name));
    } else if (damage != NULL) {
        /* This is how the export was packed, and no fault of the student's. */
        item->path = NULL;
        return fail(error, "%s. Unpack it with another program, and give the folder",
                    damage->message);
    }
    return output_commit(output, error);
}

/* Lists every entry of the archive. Given `wanted`, which leads from an entry's index to its
 * ListedItem, it unpacks those instead, and takes each out of that table. */
static bool read_archive(Listing *listing, GHashTable *wanted, const char *scratch, GError **error)
{
    int descriptor = open(listing->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(error, "%s: cannot read: %s", listing->path, g_strerror(errno));
    }
    g_autoptr(GError) damage = NULL;
    g_autoptr(Packed) packed = packed_open_descriptor(listing->path, descriptor, &damage);
    PackedEntry entry;
    bool going = true;
    for (size_t i = 0, done = 0; going && damage == NULL && packed_next(packed, &entry, &damage);
         i++) {
        void *item = NULL;
        going = interrupt_check(error) && (wanted != NULL || list_entry(listing, &entry, i, error));
        if (going && wanted != NULL &&
            g_hash_table_steal_extended(wanted, GSIZE_TO_POINTER(i), NULL, &item)) {
            done++;
            progress_show("Unpacking", done, done + g_hash_table_size(wanted));
            going = unpack_entry(packed, item, scratch, error);
        }
    }
    close(descriptor);
    return going && (damage == NULL || fail(error,
                                            "%s; give the export as it was downloaded, or unpacked "
                                            "in a folder, or download it again",
                                            damage->message));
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
    listing->path = intern(path);
    listing->items = g_ptr_array_new_with_free_func(g_free);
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
    } else if (!read_archive(listing, NULL, NULL, error)) {
        return NULL;
    }
    g_ptr_array_sort(listing->items, compare_items);
    return g_steal_pointer(&listing);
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
    bool unpacked = g_hash_table_size(wanted) == 0 || read_archive(listing, wanted, scratch, error);
    progress_clear();
    return unpacked && (g_hash_table_size(wanted) == 0 ||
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

static void top_free(void *data)
{
    Top *top = data;
    g_ptr_array_unref(top->below);
    g_free(top);
}

/* The length of its first `depth` parts; 0 for a folder that has fewer. */
static size_t length_at(const ListedItem *item, const char *path, size_t depth)
{
    size_t length = strcspn(path, "/");
    size_t parts = 1;
    for (; parts != depth && path[length] != '\0'; parts++) {
        length += 1 + strcspn(path + length + 1, "/");
    }
    return parts == depth || !item->is_folder ? length : 0;
}

static GPtrArray *list_tops(Listing *listing, const GPtrArray *items, size_t skipped, size_t depth)
{
    GPtrArray *tops = g_ptr_array_new_with_free_func(top_free);
    g_autoptr(GHashTable) by_name = map_new();
    for (guint i = 0; i < items->len; i++) {
        ListedItem *item = items->pdata[i];
        const char *path = item->name + skipped;
        g_autofree char *name = g_strndup(path, length_at(item, path, depth));
        if (*name == '\0') {
            continue;
        }
        Top *top = g_hash_table_lookup(by_name, name);
        if (top == NULL) {
            top = g_new0(Top, 1);
            *top = (Top){listing, intern(name), .below = g_ptr_array_new(),
                         .path_length = skipped + strlen(name)};
            g_ptr_array_add(tops, top);
            map_put(by_name, name, top);
        }
        if (top->self == NULL && strcmp(name, path) == 0) {
            top->self = item;
            top->is_link = !item->is_folder && !item->is_file;
        } else {
            g_ptr_array_add(top->below, item);
        }
        top->is_folder = top->is_folder || item->is_folder || strcmp(name, path) != 0;
    }
    for (guint i = 0; i < tops->len; i++) {
        Top *top = tops->pdata[i];
        g_auto(Name) name = names_parse(top->name);
        top->type = top->is_folder ? NAME_OTHER : name.type;
        top->is_asked_for = !top->is_folder && names_is_asked_for(listing->assignment, &name);
    }
    return tops;
}

GPtrArray *tops_of_listing(Listing *listing)
{
    return list_tops(listing, listing->items, 0, 1);
}

GPtrArray *tops_inside(const Top *folder)
{
    /* An archive may have one name twice. */
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < folder->below->len; i++) {
        if (((const ListedItem *)folder->below->pdata[i])->name[folder->path_length] == '/') {
            g_ptr_array_add(items, folder->below->pdata[i]);
        }
    }
    return list_tops(folder->listing, items, folder->path_length + 1, 1);
}

GPtrArray *tops_recut(const GPtrArray *tops, size_t depth)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        if (top->self != NULL) {
            g_ptr_array_add(items, top->self);
        }
        g_ptr_array_extend(items, top->below, NULL, NULL);
    }
    const Top *first = tops->pdata[0];
    return list_tops(first->listing, items, first->path_length - strlen(first->name), depth);
}

bool top_could_be_work(const Top *top)
{
    return top->is_folder || top->is_link || top->type == NAME_ARCHIVE || top->type == NAME_C;
}

const char *tops_sample(const GPtrArray *tops)
{
    GString *sample = g_string_new(NULL);
    for (guint i = 0; i < MIN(tops->len, SAMPLE_SIZE); i++) {
        const Top *top = tops->pdata[i];
        g_string_append_printf(sample, "%s%s%s", i > 0 ? ", " : "", top->name,
                               top->is_folder ? "/" : "");
    }
    if (tops->len > SAMPLE_SIZE) {
        g_string_append_printf(sample, " and %u more", tops->len - SAMPLE_SIZE);
    }
    return intern_take(g_string_free(sample, FALSE));
}
