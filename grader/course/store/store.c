#include "grader/course/store/store.h"

#include "base/disk.h"
#include "base/output.h"
#include "grader/assignment/judge_names.h"
#include "text/text.h"

#include <string.h>

#define RECORD_FILE "grade.xml"

char *store_key(const char *fingerprint, const Submission *submission)
{
    g_autofree char *all =
        g_strdup_printf("%s %s %d", fingerprint, submission->digest, submission->needs_look);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

/* NULL if it cannot be read. */
static char *digest_of(const Grade *grade, const char *relative)
{
    g_autofree char *path = g_build_filename(grade->folder, relative, NULL);
    g_autoptr(GBytes) bytes = file_bytes(path);
    return bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
}

bool store_save(Grade *grade, GError **error)
{
    g_autoptr(GPtrArray) names = folder_list_files(grade->folder);
    g_ptr_array_sort(names, text_compare);
    for (guint i = 0; i < names->len; i++) {
        record_add(grade->digests,
                   (FileDigest){g_strdup(names->pdata[i]), digest_of(grade, names->pdata[i])});
    }
    g_autoptr(Data) root = grade_to_data(grade);
    g_autofree char *xml = data_to_xml(root);
    g_autofree char *path = g_build_filename(grade->folder, RECORD_FILE, NULL);
    return output_write_file(path, xml, strlen(xml), error);
}

Grade *store_load(const Assignment *assignment, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RECORD_FILE, NULL);
    g_autoptr(GBytes) xml = file_bytes(path);
    g_autoptr(Data) root = xml != NULL ? data_from_xml(xml) : NULL;
    Grade *grade = root != NULL ? grade_from_data(assignment, root) : NULL;
    if (grade != NULL) {
        grade->folder = g_strdup(folder);
    }
    return grade;
}

bool store_is_whole(const Grade *grade)
{
    for (guint i = 0; i < grade->digests->len; i++) {
        const FileDigest *kept = grade->digests->pdata[i];
        g_autofree char *now = digest_of(grade, kept->path);
        if (now == NULL || g_strcmp0(now, kept->sha256) != 0) {
            return false;
        }
    }
    return true;
}

char *store_file_path(const Grade *grade, const char *name)
{
    return g_build_filename(grade->folder, STORE_FILES, name, NULL);
}

const char *store_other_name(const char *name)
{
    const char *rest =
        g_str_has_prefix(name, STORE_EXTRA) ? strchr(name + strlen(STORE_EXTRA), '-') : NULL;
    return rest != NULL ? rest + 1 : name;
}

bool part_is_story(const Part *part)
{
    return part->kind == PART_WORLD && part_judge(part) == JUDGE_STORY;
}

bool part_is_for_a_person(const Rubric *rubric, size_t part)
{
    return rubric->points[part] > 0 &&
           (rubric->by_hand[part] || part_is_story(&rubric->assignment->parts[part]));
}
