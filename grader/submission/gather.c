#include "grader/submission/gather.h"

#include "base/disk.h"
#include "base/error.h"
#include "grader/submission/packed.h"
#include "text/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 16384, MOST_NOTES = 20 };

/* Where in a submission something lies. */
typedef struct {
    const char *name;
    guint64 order;
    int nesting, depth;
} Place;

static void found_free(void *data)
{
    Found *found = data;
    names_clear(&found->parsed);
    g_clear_pointer(&found->bytes, g_bytes_unref);
    g_free(found->name);
    g_free(found->origin);
    g_free(found->text);
    g_clear_error(&found->unreadable);
    g_free(found);
}

/* In code pasted into a page as it is, <math.h> reads as a tag, and is lost. */
static void rescue_includes(Found *found, const char *data, size_t size)
{
    if (found->text == NULL || memchr(data, '\0', size) != NULL ||
        !g_regex_match_simple("^#include ?$", found->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0)) {
        return;
    }
    g_autoptr(GRegex) include = g_regex_new("(#include ?)<(?=[\\w/]+\\.h>)", G_REGEX_RAW, 0, NULL);
    g_autofree char *escaped = g_regex_replace(include, data, (gssize)size, 0, "\\1&lt;", 0, NULL);
    char *text = escaped != NULL ? text_unpack(found->name, escaped, strlen(escaped), NULL) : NULL;
    /* Plain text with an unfinished #include is no page, and keeps the escapes. */
    if (text != NULL && strstr(text, "&lt;") == NULL) {
        g_free(found->text);
        found->text = g_steal_pointer(&text);
    }
    g_free(text);
}

const char *found_text(Found *found)
{
    if (found->text == NULL && found->unreadable == NULL && found->bytes != NULL &&
        found->parsed.type != NAME_OTHER) {
        gsize size = 0;
        const char *data = g_bytes_get_data(found->bytes, &size);
        found->text = text_unpack(found->name, size > 0 ? data : "", size, &found->unreadable);
        rescue_includes(found, size > 0 ? data : "", size);
    }
    return found->text;
}

Gathering *gathering_new(const Assignment *assignment)
{
    Gathering *gathering = g_new0(Gathering, 1);
    gathering->assignment = assignment;
    gathering->found = g_ptr_array_new_with_free_func(found_free);
    gathering->notes = g_ptr_array_new_with_free_func(g_free);
    gathering->damage = g_ptr_array_new_with_free_func(g_free);
    return gathering;
}

void gathering_free(Gathering *gathering)
{
    g_ptr_array_unref(gathering->found);
    g_ptr_array_unref(gathering->notes);
    g_ptr_array_unref(gathering->damage);
    g_free(gathering->beside);
    g_free(gathering);
}

/* A report quotes code and worlds, and is neither. */
static bool is_our_page(GBytes *bytes)
{
    gsize size = 0;
    const char *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
    return size > 0 &&
           g_strstr_len(data, (gssize)MIN(size, BLOCK_SIZE), " · flockwork</title>") != NULL;
}

static Found *add_found(Gathering *gathering, Place place, const char *origin, GBytes *bytes)
{
    Found *found = g_new0(Found, 1);
    found->assignment = gathering->assignment;
    found->name = g_strdup(place.name);
    found->parsed = names_parse(place.name);
    found->origin = g_strdup(origin);
    found->bytes = bytes != NULL ? g_bytes_ref(bytes) : NULL;
    found->order = place.order;
    found->is_framework = is_our_page(bytes);
    g_ptr_array_add(gathering->found, found);
    return found;
}

static bool pass_over(Gathering *gathering, Place place, const char *why)
{
    g_auto(Name) name = names_parse(place.name);
    gathering->passed_over_work |=
        name.type != NAME_OTHER && names_is_asked_for(gathering->assignment, &name);
    if (gathering->notes->len < MOST_NOTES) {
        g_ptr_array_add(gathering->notes, g_strdup_printf("Passed over %s: %s.", place.name, why));
    }
    return true;
}

static bool pass_over_link(Gathering *gathering, Place place)
{
    return pass_over(gathering, place, "it is a link or a device, not a file");
}

static bool pass_over_large(Gathering *gathering, Place place)
{
    g_autofree char *why =
        g_strdup_printf("it is over the limit of %d MB a file", SUBMISSION_MAX_FILE_BYTES >> 20);
    return pass_over(gathering, place, why);
}

static bool within_limits(const Gathering *gathering, Place place, GError **error)
{
    const struct {
        bool passed;
        int limit;
        const char *what;
    } limits[] = {
        {gathering->names > SUBMISSION_MAX_FILES, SUBMISSION_MAX_FILES, "files"},
        {gathering->unpacked > SUBMISSION_MAX_BYTES, SUBMISSION_MAX_BYTES >> 20, "MB unpacked"},
        {gathering->kept > SUBMISSION_MAX_KEPT, SUBMISSION_MAX_KEPT >> 20,
         "MB of sources, worlds and inner archives"},
        {place.nesting > SUBMISSION_MAX_NESTING, SUBMISSION_MAX_NESTING,
         "archives one inside another"},
        {place.depth > SUBMISSION_MAX_DEPTH, SUBMISSION_MAX_DEPTH, "folders one inside another"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i].passed) {
            return fail_as(error, ERROR_BRAIN,
                           "%s: the submission is over the limit of %d %s; hand in only the "
                           "sources and the worlds",
                           place.name, limits[i].limit, limits[i].what);
        }
    }
    return true;
}

/* Whether to keep the bytes of a file that is no source. */
static bool has_room_for_other(Gathering *gathering, guint64 size)
{
    bool fits =
        size <= SUBMISSION_MAX_FILE_BYTES && gathering->other + size <= SUBMISSION_MAX_OTHER;
    gathering->other += fits ? size : 0;
    return fits;
}

static NameType type_of(const char *name)
{
    g_auto(Name) parsed = names_parse(name);
    return parsed.type;
}

static bool gather_archive(Gathering *gathering, Place place, GBytes *bytes, int descriptor,
                           GError **error);

/* A word processor's document is a zip too. */
static bool gather_bytes(Gathering *gathering, Place place, const char *origin, GBytes *bytes,
                         GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    bool is_archive = type_of(place.name) == NAME_ARCHIVE;
    if (!is_archive && packed_sniff(data, size)) {
        g_autofree char *text = text_unpack(place.name, data, size, NULL);
        is_archive = text == NULL &&
                     !g_regex_match_simple("\\.(docx|odt)$", place.name, G_REGEX_CASELESS, 0);
    }
    /* Autolab calls whatever is uploaded handin.zip. */
    bool is_code = is_archive && size > 0 && !packed_sniff(data, size) &&
                   g_strstr_len(data, (gssize)size, "deliberate") != NULL;
    if (is_archive && !is_code) {
        return gather_archive(gathering, place, bytes, -1, error);
    }
    Found *found = add_found(gathering, place, origin, bytes);
    found->parsed.type = is_code ? NAME_C : found->parsed.type;
    return true;
}

/* A fault of the archive goes to `damage`, and a limit to `error`. */
static bool gather_entry(Gathering *gathering, Place place, Packed *packed, GError **damage,
                         GError **error)
{
    bool is_archive = type_of(place.name) == NAME_ARCHIVE;
    g_autoptr(GByteArray) data = g_byte_array_new();
    guint8 block[BLOCK_SIZE];
    gssize count = 0;

    while ((count = packed_read(packed, block, sizeof block, damage)) > 0) {
        gathering->unpacked += (guint64)count;
        if (is_archive || data->len <= SUBMISSION_MAX_FILE_BYTES) {
            gathering->kept += (guint64)count;
            g_byte_array_append(data, block, (guint)count);
        }
        if (!within_limits(gathering, place, error)) {
            return false;
        }
    }
    if (count < 0) {
        return true;
    }
    if (!is_archive && data->len > SUBMISSION_MAX_FILE_BYTES) {
        gathering->kept -= data->len;
        return pass_over_large(gathering, place);
    }
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&data));
    return gather_bytes(gathering, place, NULL, bytes, error);
}

/* NULL if there is no room for it, or it cannot be read: it is not needed for a grade. */
static GBytes *read_other(Gathering *gathering, Packed *packed, guint64 size)
{
    if (size == 0 || !has_room_for_other(gathering, size)) {
        return NULL;
    }
    g_autofree char *data = g_malloc(size);
    size_t done = 0;
    for (gssize count = 0;
         done < size && (count = packed_read(packed, data + done, size - done, NULL)) > 0;) {
        done += (size_t)count;
    }
    return done == size ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

static bool gather_archive(Gathering *gathering, Place place, GBytes *bytes, int descriptor,
                           GError **error)
{
    place.nesting++;
    if (!within_limits(gathering, place, error)) {
        return false;
    }
    guint found_before = gathering->found->len;
    guint notes_before = gathering->notes->len;
    g_autoptr(GError) damage = NULL;
    g_autoptr(Packed) packed = packed_open(place.name, bytes, descriptor, &damage);
    PackedEntry entry;
    while (damage == NULL && packed_next(packed, &entry, &damage)) {
        g_autofree char *name = g_build_filename(place.name, entry.name, NULL);
        Place inner = place;
        inner.name = name;
        bool is_litter = entry.is_folder || names_is_litter(entry.name);
        bool is_read = !is_litter && entry.is_file && type_of(name) != NAME_OTHER;
        gathering->names++;
        gathering->unpacked += is_read ? 0 : MIN(entry.size, SUBMISSION_MAX_BYTES + 1);
        if (!within_limits(gathering, inner, error) ||
            (is_read && !gather_entry(gathering, inner, packed, &damage, error))) {
            return false;
        }
        if (entry.name_is_lost) {
            pass_over(gathering, place, "the name of a file in it is damaged; pack it again");
            gathering->passed_over_work = true;
        }
        if (!is_litter && !entry.is_file) {
            pass_over_link(gathering, inner);
        } else if (!is_litter && !is_read) {
            g_autoptr(GBytes) other = read_other(gathering, packed, entry.size);
            add_found(gathering, inner, NULL, other);
        }
    }
    if (damage != NULL) {
        /* Half of an archive would pass for a submission with files missing. */
        g_ptr_array_set_size(gathering->found, (gint)found_before);
        g_ptr_array_add(gathering->damage, g_strdup(damage->message));
    } else if (gathering->found->len == found_before && gathering->notes->len == notes_before &&
               gathering->damage->len == 0) {
        /* Whoever sent it believes that they have handed something in. */
        pass_over(gathering, place, "it has no files in it");
    }
    return true;
}

static bool fail_to_read(const char *path, GError **error)
{
    int cause = errno;
    g_autofree char *shown = names_shown(path);
    return fail(error, "%s: cannot read: %s", shown, g_strerror(cause));
}

static bool gather_file(Gathering *gathering, Place place, const char *path, int descriptor,
                        GError **error)
{
    guint8 block[BLOCK_SIZE];
    ssize_t count = MAX(pread(descriptor, block, sizeof block, 0), 0);
    if (type_of(place.name) == NAME_ARCHIVE &&
        (packed_sniff(block, (size_t)count) || memchr(block, '\0', (size_t)count) != NULL)) {
        return gather_archive(gathering, place, NULL, descriptor, error);
    }
    g_autoptr(GByteArray) data = g_byte_array_new();
    while ((count = read(descriptor, block, sizeof block)) > 0) {
        g_byte_array_append(data, block, (guint)count);
        if (data->len > SUBMISSION_MAX_FILE_BYTES) {
            return pass_over_large(gathering, place);
        }
    }
    if (count < 0) {
        return fail_to_read(path, error);
    }
    gathering->kept += data->len;
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&data));
    return within_limits(gathering, place, error) &&
           gather_bytes(gathering, place, path, bytes, error);
}

static bool gather_path(Gathering *gathering, Place place, const char *path, GError **error);

static bool gather_folder(Gathering *gathering, Place place, const char *path, GError **error)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return fail_to_read(path, error);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry = NULL;
         names->len <= SUBMISSION_MAX_FILES && (entry = readdir(folder)) != NULL;) {
        if (!names_is_litter(entry->d_name)) {
            g_ptr_array_add(names, g_strdup(entry->d_name));
        }
    }
    closedir(folder);
    g_ptr_array_sort(names, text_compare);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *tidy = names_tidy(names->pdata[i], "ISO-8859-1");
        g_autofree char *name = g_build_filename(place.name, tidy, NULL);
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        if (!gather_path(gathering, (Place){name, place.order, 0, place.depth + 1}, inner, error)) {
            return false;
        }
    }
    return true;
}

static bool gather_path(Gathering *gathering, Place place, const char *path, GError **error)
{
    struct stat status;
    gathering->names++;
    if (!within_limits(gathering, place, error)) {
        return false;
    }
    if (lstat(path, &status) != 0) {
        return fail_to_read(path, error);
    }
    if (S_ISDIR(status.st_mode)) {
        g_autofree char *build_mark = g_build_filename(path, "meson-private", NULL);
        return (place.depth > 0 && g_file_test(build_mark, G_FILE_TEST_IS_DIR)) ||
               gather_folder(gathering, place, path, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return pass_over_link(gathering, place);
    }
    if (type_of(place.name) == NAME_OTHER) {
        g_autoptr(GBytes) bytes =
            has_room_for_other(gathering, (guint64)status.st_size) ? file_bytes(path) : NULL;
        add_found(gathering, place, path, bytes);
        return true;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0) {
        return fail_to_read(path, error);
    }
    bool done = gather_file(gathering, place, path, descriptor, error);
    close(descriptor);
    return done;
}

bool gather_part(Gathering *gathering, const SubmissionPart *part, GError **error)
{
    g_autofree char *name = names_tidy(part->name, "ISO-8859-1");
    Place place = {.name = name, .order = part->order};
    return part->path != NULL ? gather_path(gathering, place, part->path, error)
                              : pass_over_link(gathering, place);
}

bool gather_beside(Gathering *gathering, const char *relative, GError **error)
{
    for (guint i = 0; i < gathering->found->len; i++) {
        if (g_str_equal(((Found *)gathering->found->pdata[i])->name, relative)) {
            return true;
        }
    }
    /* A path that leads up, or through a link, is not the same once it is resolved. */
    g_autofree char *folder = realpath(gathering->beside, NULL);
    g_autofree char *direct = g_build_filename(folder, relative, NULL);
    g_autofree char *path = g_build_filename(gathering->beside, relative, NULL);
    g_autofree char *real = realpath(path, NULL);
    return g_strcmp0(real, direct) != 0 || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           gather_path(gathering, (Place){.name = relative}, path, error);
}

static int compare_found(const void *a, const void *b)
{
    return strcmp((*(Found *const *)a)->name, (*(Found *const *)b)->name);
}

/* Students zip the whole bundle that they were given. */
static void mark_framework(Gathering *gathering, const char *root)
{
    static const char *const folders[] = {"src/",           "grader/",         "tests/",
                                          "docs/",          "worlds/samples/", "worlds/demo/",
                                          "worlds/course/", "worlds/scenes/",  "build/"};
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        for (size_t j = 0; j < G_N_ELEMENTS(folders) && g_str_has_prefix(found->name, root); j++) {
            found->is_framework |= g_str_has_prefix(found->name + strlen(root), folders[j]);
        }
    }
}

void gather_finish(Gathering *gathering)
{
    static const char landmark[] = "grader/submission/gather.h";
    g_ptr_array_sort(gathering->found, compare_found);
    for (guint i = 0, copies = 0; i < gathering->found->len && copies < MOST_NOTES; i++) {
        const Found *found = gathering->found->pdata[i];
        if (g_str_has_suffix(found->name, landmark)) {
            g_autofree char *root = g_strndup(found->name, strlen(found->name) - strlen(landmark));
            mark_framework(gathering, root);
            copies++;
        }
    }
}
