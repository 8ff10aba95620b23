#include "grader/classroom/result.h"

#include "base/error.h"
#include "base/output.h"
#include "grader/classroom/folder.h"
#include "grader/classroom/story.h"

#include <string.h>

#define RESULT_FILE "result.ini"
#define GROUP "result"

/* Raise it when a result of the same grade would be stored differently. */
enum { RESULT_VERSION = 2, LONGEST_FILE_NAME = 120 };

char *result_key(const char *fingerprint, const Submission *submission)
{
    g_autofree char *all = g_strdup_printf("%d %s %s %d", RESULT_VERSION, fingerprint,
                                           submission->digest, submission->needs_look);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static void set_list(GKeyFile *record, const char *key, const GPtrArray *strings)
{
    static const char *const none[] = {NULL};
    g_key_file_set_string_list(record, GROUP, key,
                               strings->len > 0 ? (const char *const *)strings->pdata : none,
                               strings->len);
}

static bool keep_file(const SubmissionFile *file, const char *folder, GPtrArray *names,
                      GError **error)
{
    if (file == NULL) {
        return true;
    }
    g_autofree char *plain = g_strndup(file->role, LONGEST_FILE_NAME);
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    /* An extra never takes the name of a file that was graded, or that was missing. */
    char *name = file->path != NULL ? g_strdup(file->role)
                                    : g_strdup_printf("extra-%u-%s", names->len, plain);
    g_ptr_array_add(names, name);
    g_autofree char *path = g_build_filename(folder, RESULT_FILES, name, NULL);
    if (file->path != NULL) {
        return file_copy(file->path, path, error);
    }
    return output_write_file(path, g_bytes_get_data(file->bytes, NULL),
                             g_bytes_get_size(file->bytes), error);
}

static bool keep_files(const Submission *submission, const char *folder, GKeyFile *record,
                       GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *files = g_build_filename(folder, RESULT_FILES, NULL);
    bool kept = file_make_folder(files, error) && keep_file(submission->code, folder, names, error);
    for (guint i = 0; i < submission->headers->len; i++) {
        kept = kept && keep_file(submission->headers->pdata[i], folder, names, error);
    }
    set_list(record, "code", names);
    for (size_t i = 0; i < SUBMISSION_WORLD_COUNT; i++) {
        kept = kept && keep_file(submission->worlds[i], folder, names, error);
    }
    for (guint i = 0; i < submission->extras->len; i++) {
        kept = kept && keep_file(submission->extras->pdata[i], folder, names, error);
    }
    set_list(record, "files", names);
    return kept;
}

static void record_grade(GKeyFile *record, const Grade *grade)
{
    g_autoptr(GPtrArray) mistakes = g_ptr_array_new_with_free_func(g_free);
    bool has_fault = false;
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        const TagResult *part = &grade->tags[tag];
        g_key_file_set_double(record, "points", tag_name(tag), part->points);
        g_key_file_set_boolean(record, "passed", tag_name(tag), part->passed);
        has_fault = has_fault || part->fault != NULL;
        for (guint i = 0; part->mistakes != NULL && i < part->mistakes->len; i++) {
            const NamedMistake *mistake = part->mistakes->pdata[i];
            g_ptr_array_add(mistakes, g_strdup_printf("%s: %s", tag_name(tag), mistake->title));
        }
    }
    set_list(record, "mistakes", mistakes);
    g_key_file_set_boolean(record, GROUP, "has-fault", has_fault);
    g_key_file_set_integer(record, GROUP, "code-status", (int)grade->code);
    g_key_file_set_integer(record, GROUP, "extensions", (int)grade->extensions);
}

bool result_make(Grader *grader, const Submission *submission, const char *folder, GError **error)
{
    g_autoptr(Grade) grade =
        grade_submission(grader, submission, &(GradeOptions){.pictures = true}, error);
    g_autoptr(GKeyFile) record = g_key_file_new();
    g_key_file_set_integer(record, GROUP, "version", RESULT_VERSION);
    if (grade == NULL || !keep_files(submission, folder, record, error)) {
        return false;
    }
    record_grade(record, grade);
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_ptr_array_extend(notes, submission->notes, NULL, NULL);
    if (submission->no_code != NULL) {
        g_ptr_array_add(notes, submission->no_code);
    }
    set_list(record, "notes", notes);
    g_key_file_set_boolean(record, GROUP, "needs-look",
                           submission->needs_look || submission->no_code != NULL);

    StoryPicture story = {.name = ""};
    if (!story_draw(submission, grade, folder, &story, error)) {
        return false;
    }
    g_key_file_set_string(record, GROUP, "picture", story.name);
    g_key_file_set_boolean(record, GROUP, "story-is-own", story.is_own);

    g_autofree char *page = grade_to_html_body(grade);
    g_autofree char *page_path = g_build_filename(folder, RESULT_PAGE, NULL);
    g_autofree char *text = g_key_file_to_data(record, NULL, NULL);
    g_autofree char *text_path = g_build_filename(folder, RESULT_FILE, NULL);
    return output_write_file(page_path, page, strlen(page), error) &&
           output_write_file(text_path, text, strlen(text), error);
}

char *result_file_path(const Result *result, const char *name)
{
    return g_build_filename(result->folder, RESULT_FILES, name, NULL);
}

static bool has_file(const Result *result, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(result->folder, folder, name, NULL);
    return strchr(name, '/') == NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool has_all_files(const Result *result)
{
    bool has_all = has_file(result, "", RESULT_PAGE) &&
                   (*result->picture == '\0' || has_file(result, "", result->picture));
    for (char **name = result->files; *name != NULL; name++) {
        has_all = has_all && has_file(result, RESULT_FILES, *name);
    }
    return has_all;
}

Result *result_load(const char *folder)
{
    g_autoptr(GKeyFile) record = g_key_file_new();
    g_autofree char *path = g_build_filename(folder, RESULT_FILE, NULL);
    if (!g_key_file_load_from_file(record, path, G_KEY_FILE_NONE, NULL) ||
        g_key_file_get_integer(record, GROUP, "version", NULL) != RESULT_VERSION) {
        return NULL;
    }
    g_autoptr(Result) result = g_new0(Result, 1);
    *result = (Result){
        .folder = g_strdup(folder),
        .mistakes = g_key_file_get_string_list(record, GROUP, "mistakes", NULL, NULL),
        .notes = g_key_file_get_string_list(record, GROUP, "notes", NULL, NULL),
        .files = g_key_file_get_string_list(record, GROUP, "files", NULL, NULL),
        .code = g_key_file_get_string_list(record, GROUP, "code", NULL, NULL),
        .code_status = (CodeStatus)g_key_file_get_integer(record, GROUP, "code-status", NULL),
        .has_fault = g_key_file_get_boolean(record, GROUP, "has-fault", NULL),
        .needs_look = g_key_file_get_boolean(record, GROUP, "needs-look", NULL),
        .extensions = (unsigned)g_key_file_get_integer(record, GROUP, "extensions", NULL),
        .picture = g_key_file_get_string(record, GROUP, "picture", NULL),
        .story_is_own = g_key_file_get_boolean(record, GROUP, "story-is-own", NULL),
    };
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        g_autoptr(GError) damage = NULL;
        result->points[tag] = g_key_file_get_double(record, "points", tag_name(tag), &damage);
        result->passed[tag] = g_key_file_get_boolean(record, "passed", tag_name(tag), NULL);
        if (damage != NULL || !g_key_file_has_key(record, "passed", tag_name(tag), NULL)) {
            return NULL;
        }
    }
    bool is_whole = result->mistakes != NULL && result->notes != NULL && result->files != NULL &&
                    result->code != NULL && result->picture != NULL && has_all_files(result);
    return is_whole ? g_steal_pointer(&result) : NULL;
}

void result_free(Result *result)
{
    if (result == NULL) {
        return;
    }
    g_strfreev(result->mistakes);
    g_strfreev(result->notes);
    g_strfreev(result->files);
    g_strfreev(result->code);
    g_free(result->picture);
    g_free(result->folder);
    g_free(result);
}
