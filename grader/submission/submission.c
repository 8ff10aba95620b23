#include "grader/submission/submission.h"

#include "base/disk.h"
#include "base/error.h"
#include "grader/assignment/stamp.h"
#include "grader/submission/packed.h"
#include "grader/submission/steps.h"
#include "text/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void submission_part_clear(void *data)
{
    SubmissionPart *part = data;
    g_free(part->name);
    g_free(part->path);
}

void submission_note(Submission *submission, bool needs_look, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(submission->notes, g_strdup_vprintf(format, values));
    va_end(values);
    submission->needs_look |= needs_look;
}

GPtrArray *submission_files(const Submission *submission)
{
    GPtrArray *files = g_ptr_array_new();
    if (submission->code != NULL) {
        g_ptr_array_add(files, submission->code);
    }
    g_ptr_array_extend(files, submission->worlds, NULL, NULL);
    g_ptr_array_extend(files, submission->headers, NULL, NULL);
    g_ptr_array_extend(files, submission->extras, NULL, NULL);
    return files;
}

void submission_free(Submission *submission)
{
    if (submission == NULL) {
        return;
    }
    g_autoptr(GPtrArray) files = submission_files(submission);
    g_ptr_array_set_free_func(files, stage_file_free);
    g_ptr_array_set_size(files, 0);
    if (submission->folder != NULL) {
        file_remove_tree(submission->folder);
    }
    g_ptr_array_unref(submission->headers);
    g_ptr_array_unref(submission->worlds);
    g_ptr_array_unref(submission->extras);
    g_ptr_array_unref(submission->extra_worlds);
    g_ptr_array_unref(submission->notes);
    g_free(submission->folder);
    g_free(submission->no_code);
    g_free(submission->stamp);
    g_free(submission->digest);
    g_free(submission);
}

static void digest_bytes(GChecksum *sum, const void *data, size_t size)
{
    guint64 length = GUINT64_TO_LE(size);
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    if (size > 0) {
        g_checksum_update(sum, data, (gssize)size);
    }
}

static char *digest_of(const Submission *submission)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) files = submission_files(submission);
    for (guint i = 0; i < files->len; i++) {
        const SubmissionFile *file = files->pdata[i];
        digest_bytes(sum, file->name, strlen(file->name));
        digest_bytes(sum, file->role, strlen(file->role));
        digest_bytes(sum, &file->untouched, sizeof file->untouched);
        if (file->bytes != NULL) {
            digest_bytes(sum, g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes));
        }
    }
    for (guint i = 0; i < submission->notes->len; i++) {
        digest_bytes(sum, submission->notes->pdata[i], strlen(submission->notes->pdata[i]));
    }
    if (submission->no_code != NULL) {
        digest_bytes(sum, submission->no_code, strlen(submission->no_code));
    }
    if (submission->stamp != NULL) {
        digest_bytes(sum, submission->stamp, strlen(submission->stamp));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool take_worlds(Gathering *gathering, const Found *code, Submission *submission,
                        GError **error)
{
    g_auto(GStrv) names = asked_worlds(gathering->assignment);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *role = g_strconcat(*name, ".xml", NULL);
        Found *found = choose_file(gathering, role, code, submission);
        if (found != NULL) {
            SubmissionFile *world = stage_describe(found, role);
            g_ptr_array_add(submission->worlds, world);
            if (!stage_world(world, role, submission, error)) {
                return false;
            }
        }
    }
    return true;
}

/* Of several hand-ins, the stamp that counts is the one that came with the code. */
static void take_stamp(const Gathering *gathering, const Found *code, Submission *submission)
{
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        if (g_str_equal(found->parsed.stem, STAMP_STEM)) {
            found->is_framework = true;
            if (code == NULL || names_share_folder(found->name, code->name)) {
                g_free(submission->stamp);
                submission->stamp = g_strdup(found_text(found));
            }
        }
    }
}

/* `code` is NULL unless the caller named the very file. */
static Submission *assemble(Gathering *gathering, Found *code, GError **error)
{
    g_autoptr(Submission) submission = g_new0(Submission, 1);
    submission->assignment = gathering->assignment;
    submission->headers = g_ptr_array_new();
    submission->extras = g_ptr_array_new();
    submission->worlds = g_ptr_array_new();
    submission->extra_worlds = g_ptr_array_new();
    submission->notes = g_ptr_array_new_with_free_func(g_free);
    gather_finish(gathering);
    submission->is_empty = gathering->found->len == 0;
    code = code != NULL ? code : choose_file(gathering, "flocker.c", NULL, submission);
    if (gathering->damage->len > 0 && (code == NULL || asked_is_untouched(code, "flocker.c"))) {
        fail_as(error, ERROR_BRAIN, "%s", (char *)gathering->damage->pdata[0]);
        return NULL;
    }
    take_stamp(gathering, code, submission);
    submission->folder = file_make_scratch(error);
    if (submission->folder == NULL ||
        (code != NULL && !stage_code(gathering, code, submission, error)) ||
        !take_worlds(gathering, code, submission, error)) {
        return NULL;
    }
    absence_explain(gathering, code, submission);
    if (!stage_extras(gathering, submission, error)) {
        return NULL;
    }
    for (guint i = 0; i < gathering->damage->len; i++) {
        submission_note(submission, true, "Passed over %s.", (char *)gathering->damage->pdata[i]);
    }
    for (guint i = 0; i < gathering->notes->len; i++) {
        submission_note(submission, false, "%s", (char *)gathering->notes->pdata[i]);
    }
    submission->needs_look |= gathering->passed_over_work;
    submission->digest = digest_of(submission);
    return g_steal_pointer(&submission);
}

Submission *submission_open_parts(const Assignment *assignment, const SubmissionPart *parts,
                                  size_t count, GError **error)
{
    g_autoptr(Gathering) gathering = gathering_new(assignment);
    for (size_t i = 0; i < count; i++) {
        if (!gather_part(gathering, &parts[i], error)) {
            return NULL;
        }
    }
    return assemble(gathering, NULL, error);
}

/* For absence_explain, which names the real work where the starter was pointed at. */
static bool gather_other_versions(Gathering *gathering, const char *own, GError **error)
{
    g_auto(GStrv) names = files_list(gathering->beside);
    for (char **name = names; *name != NULL; name++) {
        if (g_utf8_validate(*name, -1, NULL) && text_matches("^[^.]*flocker[ -~]*\\.c$", *name) &&
            strcmp(*name, own) != 0 && !gather_beside(gathering, *name, error)) {
            return false;
        }
    }
    return true;
}

static Submission *open_c_file(const Assignment *assignment, const SubmissionPart *part,
                               GError **error)
{
    g_autoptr(Gathering) gathering = gathering_new(assignment);
    gathering->beside = g_path_get_dirname(part->path);
    if (!gather_part(gathering, part, error)) {
        return NULL;
    }
    Found *code = gathering->found->len > 0 ? gathering->found->pdata[0] : NULL;
    if (code != NULL && asked_is_untouched(code, "flocker.c") &&
        !gather_other_versions(gathering, part->name, error)) {
        return NULL;
    }
    g_auto(GStrv) worlds = asked_worlds(gathering->assignment);
    for (char **world = worlds; *world != NULL; world++) {
        g_autofree char *role = g_strconcat(*world, ".xml", NULL);
        if (!gather_beside(gathering, role, error)) {
            return NULL;
        }
    }
    return assemble(gathering, code, error);
}

Submission *submission_open(const Assignment *assignment, const char *path, GError **error)
{
    /* The caller's own path may be a link, unlike anything inside it. */
    g_autofree char *real = realpath(path, NULL);
    if (real == NULL) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *own = g_strdup(g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? real : path);
    if (g_file_test(own, G_FILE_TEST_IS_DIR)) {
        return submission_open_parts(assignment, &(SubmissionPart){"", own, 0}, 1, error);
    }
    if (!g_file_test(own, G_FILE_TEST_IS_REGULAR)) {
        fail(error, "%s: this is not a folder, an archive or a C file", path);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    g_auto(Name) parsed = names_parse(name);
    bool is_archive = packed_sniff_file(own);
    g_autofree char *document = is_archive ? text_read(own, SUBMISSION_MAX_FILE_BYTES, NULL) : NULL;
    is_archive = is_archive && document == NULL;
    if (is_archive && parsed.type != NAME_ARCHIVE) {
        char *renamed = g_strconcat(name, ".zip", NULL);
        g_free(name);
        name = renamed;
    }
    SubmissionPart part = {name, own, 0};
    return !is_archive && parsed.type == NAME_C
               ? open_c_file(assignment, &part, error)
               : submission_open_parts(assignment, &part, 1, error);
}
