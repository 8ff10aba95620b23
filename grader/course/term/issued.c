/* A source is kept under the digest of its table, and before that is written. So wherever a run is
 * killed, the next one knows the table for its own. */
#include "grader/course/term/term.h"

#include "base/files.h"

#include <string.h>

#define RECORDS FOLDER_CACHE "/issued"

static char *digest_of(GBytes *bytes)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

char *issued_source(const Folder *folder, const char *name, const char *path)
{
    g_autoptr(GBytes) table = file_bytes(path);
    g_autofree char *digest = table != NULL ? digest_of(table) : NULL;
    g_autofree char *record = g_build_filename(folder->path, RECORDS, name, digest, NULL);
    return g_file_test(record, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&record) : NULL;
}

static bool save_edits(Folder *folder, Roster *roster, const char *name, GBytes *table,
                       GBytes *source, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *record = issued_source(folder, name, path);
    g_autoptr(GBytes) edited = record == NULL ? file_bytes(path) : NULL;
    if (edited == NULL || g_bytes_equal(edited, table) || g_bytes_equal(edited, source)) {
        return true;
    }
    g_autofree char *digest = digest_of(edited);
    g_autofree char *aside = g_strdup_printf("edited-%.8s-%s", digest, name);
    roster_warn(roster,
                "%s was edited, and every run writes it anew. Your version is kept as %s; marks "
                "count only in marks.csv",
                name, aside);
    return folder_put_bytes(folder, aside, edited, error);
}

bool issued_put(Folder *folder, Roster *roster, const char *name, GBytes *table, GBytes *source,
                GError **error)
{
    g_autofree char *digest = digest_of(table);
    g_autofree char *record = g_build_filename(RECORDS, name, digest, NULL);
    if (!save_edits(folder, roster, name, table, source, error) ||
        !folder_put_bytes(folder, record, source, error) ||
        !folder_put(folder, name, g_bytes_get_data(table, NULL), g_bytes_get_size(table), error)) {
        return false;
    }
    g_autofree char *records = g_build_filename(folder->path, RECORDS, name, NULL);
    g_auto(GStrv) listed = files_list(records);
    for (char **each = listed; *each != NULL; each++) {
        if (strcmp(*each, digest) != 0) {
            g_autofree char *path = g_build_filename(records, *each, NULL);
            file_remove_tree(path);
        }
    }
    return true;
}
