#include "grader/submission/packed.h"

#include "base/error.h"
#include "grader/submission/names.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A source or a world that was compressed on its own, such as flocker.c.gz or flocker.c-1.gz. */
#define ONE_FILE_ENDING "\\.(c|xml)[^./]*\\.(gz|bz2|xz|zst)$"

enum { BLOCK_SIZE = 65536, SNIFF_SIZE = 512, ZIP_HEADER = 30, LONGEST_ZIP_HEADER = 8192 };

/* Following a hard link means reading the archive again up to its target. This bounds all that. */
enum { MOST_BYTES_READ_AGAIN = 1 << 30 };

typedef struct {
    size_t index;
    guint64 size;
} LinkTarget;

struct Packed {
    char *name;
    char *entry_name;
    struct archive *archive;
    GBytes *whole; /* the archive, unless it is read from `descriptor` */
    int descriptor;
    locale_t utf8; /* libarchive drops any name that the locale cannot spell */

    size_t entries;
    GHashTable *files;        /* name to LinkTarget, for a tar's files so far */
    const LinkTarget *target; /* if the entry is a hard link to one of them */
    Packed *linked;           /* a second reader, at that target */
    la_int64_t read_again;
};

bool packed_sniff(const void *start, size_t size)
{
    static const struct {
        size_t offset;
        const char *magic;
    } marks[] = {
        {0, "PK\3\4"},     {0, "PK\5\6"},           {0, "\x1f\x8b"},
        {0, "BZh9"},       {0, "\3757zXZ"},         {0, "Rar!\x1a"},
        {0, "7z\xbc\xaf"}, {0, "\x28\xb5\x2f\xfd"}, {257, "ustar"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        size_t length = strlen(marks[i].magic);
        if (size >= marks[i].offset + length &&
            memcmp((const char *)start + marks[i].offset, marks[i].magic, length) == 0) {
            return true;
        }
    }
    return false;
}

bool packed_sniff_file(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return false;
    }
    char start[SNIFF_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return packed_sniff(start, size);
}

/* libarchive tells its faults apart only in words, which are not for people. */
static bool fail_to_unpack(const Packed *packed, GError **error)
{
    static const char *const causes[][2] = {
        {"encrypt|passphrase", "it is locked with a password"},
        {"deflation-64", "it is packed in an unusual way (Deflate64); a plain zip will do"},
        {"unsupported|not supported", "it is packed in an unusual way; a plain zip will do"},
        {"unrecognized", "it is damaged, or not an archive"},
        {"error (reading|seeking)", "the file cannot be read"},
        {"", PACKED_DAMAGED},
    };
    const char *words = archive_error_string(packed->archive);
    size_t i = 0;
    while (!g_regex_match_simple(causes[i][0], words != NULL ? words : "",
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           i + 1 < G_N_ELEMENTS(causes)) {
        i++;
    }
    return fail_as(error, ERROR_BRAIN, "%s: cannot unpack it; %s", packed->name, causes[i][1]);
}

Packed *packed_open(const char *name, GBytes *bytes, int descriptor, GError **error)
{
    g_autoptr(Packed) packed = g_new0(Packed, 1);
    packed->name = g_strdup(name);
    packed->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    packed->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    packed->archive = archive_read_new();
    /* Not "all": some of those start other programs, and one reads files that the archive names. */
    archive_read_support_filter_gzip(packed->archive);
    archive_read_support_filter_bzip2(packed->archive);
    archive_read_support_filter_xz(packed->archive);
    archive_read_support_filter_zstd(packed->archive);
    archive_read_support_format_zip(packed->archive);
    archive_read_support_format_tar(packed->archive);
    archive_read_support_format_7zip(packed->archive);
    archive_read_support_format_rar(packed->archive);
    archive_read_support_format_rar5(packed->archive);
    if (g_regex_match_simple(ONE_FILE_ENDING, name, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        archive_read_support_format_raw(packed->archive);
    }
    packed->whole = bytes != NULL ? g_bytes_ref(bytes) : NULL;
    packed->descriptor = descriptor;
    int status = bytes != NULL
                     ? archive_read_open_memory(packed->archive, g_bytes_get_data(bytes, NULL),
                                                g_bytes_get_size(bytes))
                     : archive_read_open_fd(packed->archive, descriptor, BLOCK_SIZE);
    return status >= ARCHIVE_WARN || fail_to_unpack(packed, error) ? g_steal_pointer(&packed)
                                                                   : NULL;
}

void packed_free(Packed *packed)
{
    if (packed == NULL) {
        return;
    }
    packed_free(packed->linked);
    archive_read_free(packed->archive);
    g_hash_table_unref(packed->files);
    g_clear_pointer(&packed->whole, g_bytes_unref);
    if (packed->utf8 != (locale_t)0) {
        freelocale(packed->utf8);
    }
    g_free(packed->entry_name);
    g_free(packed->name);
    g_free(packed);
}

/* libarchive drops a name that claims to be UTF-8 and is not. It is in the header just read, which
 * gives the lengths of the name and of what follows it in its last four fixed bytes. */
static char *raw_zip_name(const Packed *packed)
{
    guint8 before[LONGEST_ZIP_HEADER];
    la_int64_t end = archive_filter_bytes(packed->archive, -1);
    size_t size = (size_t)CLAMP(end, 0, LONGEST_ZIP_HEADER);
    if (packed->whole != NULL) {
        memcpy(before, (const guint8 *)g_bytes_get_data(packed->whole, NULL) + end - size, size);
    } else if (pread(packed->descriptor, before, size, end - (la_int64_t)size) != (ssize_t)size) {
        return NULL;
    }
    for (size_t length = ZIP_HEADER; length <= size; length++) {
        const guint8 *header = before + size - length;
        size_t name = header[26] + 256U * header[27];
        size_t rest = header[28] + 256U * header[29];
        if (memcmp(header, "PK\3\4", 4) == 0 && ZIP_HEADER + name + rest == length) {
            return g_strndup((const char *)header + ZIP_HEADER, name);
        }
    }
    return NULL;
}

/* tar stores a file that has two names once, and the second name as a hard link to the first. Such
 * an entry is a file like any other. A link to anything outside the archive stays a link. */
static void note_links(Packed *packed, PackedEntry *entry, const char *link)
{
    g_clear_pointer(&packed->linked, packed_free);
    g_autofree char *target = link != NULL ? names_tidy(link, "ISO-8859-1") : NULL;
    packed->target = target != NULL ? g_hash_table_lookup(packed->files, target) : NULL;
    if (packed->target != NULL) {
        entry->is_file = true;
        entry->size = packed->target->size;
    } else if (entry->is_file &&
               (archive_format(packed->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR) {
        LinkTarget file = {packed->entries, entry->size};
        g_hash_table_insert(packed->files, g_strdup(entry->name), g_memdup2(&file, sizeof file));
    }
    packed->entries++;
}

bool packed_next(Packed *packed, PackedEntry *entry, GError **error)
{
    struct archive_entry *header = NULL;
    locale_t before = uselocale(packed->utf8);
    int status = archive_read_next_header(packed->archive, &header);
    bool has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    const char *name = has_entry ? archive_entry_pathname(header) : NULL;
    const char *link = has_entry ? archive_entry_hardlink(header) : NULL;
    uselocale(before);
    if (!has_entry) {
        return status != ARCHIVE_EOF && fail_to_unpack(packed, error);
    }
    bool is_zip =
        (archive_format(packed->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    g_autofree char *own = NULL;
    if (archive_format(packed->archive) == ARCHIVE_FORMAT_RAW) {
        const char *base = names_base(packed->name);
        own = g_strndup(base, (size_t)(strrchr(base, '.') - base));
        name = own;
    } else if (name == NULL && is_zip) {
        name = own = raw_zip_name(packed);
    }
    bool is_folder =
        archive_entry_filetype(header) == AE_IFDIR || (own != NULL && g_str_has_suffix(own, "/"));
    g_free(packed->entry_name);
    packed->entry_name = names_tidy(name != NULL ? name : "?", is_zip ? "CP437" : "ISO-8859-1");
    *entry = (PackedEntry){
        .name = packed->entry_name,
        .name_is_lost = name == NULL,
        .is_folder = is_folder,
        .is_file = archive_entry_filetype(header) == AE_IFREG && link == NULL && !is_folder,
        .size = (guint64)MAX(archive_entry_size(header), 0),
    };
    note_links(packed, entry, link);
    return true;
}

static bool open_target(Packed *packed, GError **error)
{
    if (packed->read_again > MOST_BYTES_READ_AGAIN) {
        return fail_as(error, ERROR_BRAIN, "%s: cannot unpack it; it has too many hard links",
                       packed->name);
    }
    g_autoptr(GMappedFile) file =
        packed->whole == NULL ? g_mapped_file_new_from_fd(packed->descriptor, FALSE, error) : NULL;
    if (packed->whole == NULL && file == NULL) {
        return false;
    }
    g_autoptr(GBytes) whole =
        file != NULL ? g_mapped_file_get_bytes(file) : g_bytes_ref(packed->whole);
    packed->linked = packed_open(packed->name, whole, -1, error);
    for (size_t i = 0; packed->linked != NULL && i <= packed->target->index; i++) {
        if (archive_read_next_header(packed->linked->archive, &(struct archive_entry *){NULL}) <
            ARCHIVE_WARN) {
            return fail_to_unpack(packed->linked, error);
        }
    }
    if (packed->linked != NULL) {
        packed->read_again += archive_filter_bytes(packed->linked->archive, 0);
    }
    return packed->linked != NULL;
}

gssize packed_read(Packed *packed, void *block, size_t size, GError **error)
{
    if (packed->target != NULL && packed->linked == NULL && !open_target(packed, error)) {
        return -1;
    }
    const Packed *source = packed->linked != NULL ? packed->linked : packed;
    la_ssize_t count = archive_read_data(source->archive, block, size);
    if (count < 0) {
        fail_to_unpack(source, error);
        return -1;
    }
    return count;
}
