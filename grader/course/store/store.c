#include "grader/course/store/store.h"

#include "base/error.h"
#include "base/output.h"
#include "grader/assignment/judge_names.h"
#include "runner/brain.h"
#include "source_digest.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

#define RECORD_FILE "grade.xml"
#define FULL_RECORD_FILE "full.xml"

const char *store_key(const char *fingerprint, const Submission *submission)
{
    return digest_text(
        intern_printf("%s %s %d", fingerprint, submission->digest, submission->needs_look));
}

static bool write_record(const Grade *grade, const char *name, GError **error)
{
    g_autoptr(Data) root = grade_to_data(grade);
    g_autofree char *xml = data_to_xml(root);
    return output_write_file(intern_path(grade->folder, name), xml, strlen(xml), error);
}

static void drop_figures(PartResult *result)
{
    g_ptr_array_set_size(result->figures, 0);
    for (guint i = 0; i < result->findings->len; i++) {
        g_ptr_array_set_size(((Finding *)result->findings->pdata[i])->figures, 0);
    }
}

bool store_save(Grade *grade, GError **error)
{
    if (!write_record(grade, FULL_RECORD_FILE, error)) {
        return false;
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        drop_figures(&grade->parts[i]);
    }
    g_autoptr(GPtrArray) names = folder_list_files(grade->folder);
    g_ptr_array_sort(names, text_compare);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        record_add(
            grade->digests,
            (FileDigest){g_strdup(name), g_strdup(digest_file(intern_path(grade->folder, name)))});
    }
    return write_record(grade, RECORD_FILE, error);
}

Grade *store_load(const Assignment *assignment, const char *folder, bool with_figures)
{
    g_autoptr(GBytes) xml =
        file_bytes(intern_path(folder, with_figures ? FULL_RECORD_FILE : RECORD_FILE));
    g_autoptr(Data) root = xml != NULL ? data_from_xml(xml) : NULL;
    Grade *grade = root != NULL ? grade_from_data(assignment, root) : NULL;
    if (grade != NULL) {
        grade->folder = intern(folder);
    }
    return grade;
}

bool store_is_whole(const Grade *grade)
{
    for (guint i = 0; i < grade->digests->len; i++) {
        const FileDigest *kept = grade->digests->pdata[i];
        const char *now = digest_file(intern_path(grade->folder, kept->path));
        if (now == NULL || g_strcmp0(now, kept->sha256) != 0) {
            return false;
        }
    }
    return true;
}

const char *store_file_path(const Grade *grade, const char *name)
{
    return intern_path(intern_path(grade->folder, STORE_FILES), name);
}

const char *store_other_name(const char *name)
{
    const char *rest =
        g_str_has_prefix(name, STORE_EXTRA) ? strchr(name + strlen(STORE_EXTRA), '-') : NULL;
    return rest != NULL ? rest + 1 : name;
}

bool fault_is_not_ours(GError **fault, GError **error)
{
    bool is_ours = *fault != NULL && !g_error_matches(*fault, FLOCKWORK_ERROR, ERROR_BRAIN);
    if (is_ours) {
        g_propagate_error(error, g_steal_pointer(fault));
    }
    return !is_ours;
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

const char *fingerprint_of_sources(const Assignment *assignment)
{
    return intern_printf(SOURCE_DIGEST " %s", intern_take(assignment_digest(assignment)));
}

const char *fingerprint_of(const Grader *grader, const Rubric *seeded)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GBytes) key = grader_key(grader, true);
    list_add(parts, fingerprint_of_sources(seeded->assignment));
    list_add(parts, digest_bytes(key));
    list_add(parts, intern_take(rubric_to_text(seeded, true)));
    /* A copy of a shipped world earns nothing. Each counts by its text, since a checkout on Windows
     * has other line ends. */
    g_autoptr(GPtrArray) worlds = world_list_shipped();
    for (guint i = 0; i < worlds->len; i++) {
        g_autofree char *text = text_read(worlds->pdata[i], SUBMISSION_MAX_FILE_BYTES, NULL);
        list_add(parts, intern_take(g_path_get_basename(worlds->pdata[i])));
        list_add(parts, digest_text(text != NULL ? text : ""));
    }
    return digest_text(intern_join("\n", parts));
}

const char *fingerprint_of_compiler(void)
{
    g_autofree char *identity = compiler_identity();
    return identity != NULL ? digest_text(identity) : NULL;
}
