#include "grader/submission/submission.h"

#include "base/error.h"
#include "base/paths.h"
#include "grader/submission/absence.h"
#include "grader/submission/choose.h"
#include "grader/submission/packed.h"
#include "grader/submission/stage.h"
#include "text/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXTRAS = 100 };

const char *const submission_world_names[SUBMISSION_WORLD_COUNT] = {"split", "stuck", "story"};

static void remove_copy(SubmissionFile *file)
{
    if (file != NULL && file->path != NULL) {
        g_unlink(file->path);
    }
    stage_file_free(file);
}

void submission_free(Submission *submission)
{
    if (submission == NULL) {
        return;
    }
    remove_copy(submission->code);
    for (size_t i = 0; i < SUBMISSION_WORLD_COUNT; i++) {
        remove_copy(submission->worlds[i]);
    }
    for (guint i = 0; i < submission->headers->len; i++) {
        remove_copy(submission->headers->pdata[i]);
    }
    if (submission->folder != NULL) {
        g_rmdir(submission->folder);
    }
    g_ptr_array_unref(submission->headers);
    g_ptr_array_unref(submission->extras);
    g_ptr_array_unref(submission->notes);
    g_free(submission->folder);
    g_free(submission->no_code);
    g_free(submission->digest);
    g_free(submission);
}

/* A compiled program has no ending either. */
static bool is_text(Found *found)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(found->bytes, &size);
    bool has_ending = strchr(names_base(found->name), '.') != NULL;
    return size > 0 && (has_ending || memchr(data, '\0', size) == NULL) &&
           found_text(found) != NULL;
}

/* A saved web page is no work to pack or keep. */
static bool is_page(const Found *found)
{
    return g_regex_match_simple("\\.html?$", found->name, G_REGEX_CASELESS, 0);
}

static void take_extras(const Gathering *gathering, Submission *submission)
{
    const char *code = submission->code != NULL ? submission->code->name : "";
    g_autofree char *folder = g_strndup(code, (size_t)(names_base(code) - code));
    for (guint i = 0; i < gathering->found->len && submission->extras->len < MOST_EXTRAS; i++) {
        Found *found = gathering->found->pdata[i];
        if (found->is_taken || found->is_framework || found->bytes == NULL ||
            strcmp(found->parsed.stem, "flocker") == 0 || is_page(found) || !is_text(found)) {
            continue;
        }
        const char *role =
            found->name + (g_str_has_prefix(found->name, folder) ? strlen(folder) : 0);
        if (!choose_is_untouched(found, role)) {
            g_ptr_array_add(submission->extras, stage_describe(found, role));
        }
    }
}

static void digest_bytes(GChecksum *sum, const void *data, size_t size)
{
    guint64 length = GUINT64_TO_LE(size);
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    if (size > 0) {
        g_checksum_update(sum, data, (gssize)size);
    }
}

static void digest_file(GChecksum *sum, const SubmissionFile *file)
{
    if (file != NULL) {
        digest_bytes(sum, file->name, strlen(file->name));
        digest_bytes(sum, file->role, strlen(file->role));
        digest_bytes(sum, &file->untouched, sizeof file->untouched);
        digest_bytes(sum, g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes));
    }
}

static char *digest_of(const Submission *submission)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_file(sum, submission->code);
    for (size_t i = 0; i < SUBMISSION_WORLD_COUNT; i++) {
        digest_file(sum, submission->worlds[i]);
    }
    for (guint i = 0; i < submission->headers->len; i++) {
        digest_file(sum, submission->headers->pdata[i]);
    }
    for (guint i = 0; i < submission->extras->len; i++) {
        digest_file(sum, submission->extras->pdata[i]);
    }
    for (guint i = 0; i < submission->notes->len; i++) {
        digest_bytes(sum, submission->notes->pdata[i], strlen(submission->notes->pdata[i]));
    }
    if (submission->no_code != NULL) {
        digest_bytes(sum, submission->no_code, strlen(submission->no_code));
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* `code` is NULL unless the caller named the very file. */
static Submission *assemble(Gathering *gathering, Found *code, GError **error)
{
    g_autoptr(Submission) submission = g_new0(Submission, 1);
    submission->headers = g_ptr_array_new();
    submission->extras = g_ptr_array_new_with_free_func(stage_file_free);
    submission->notes = g_ptr_array_new_with_free_func(g_free);
    gather_finish(gathering);
    submission->is_empty = gathering->found->len == 0;
    code = code != NULL ? code : choose_file(gathering, "flocker.c", NULL, submission);
    if (gathering->damage->len > 0 && (code == NULL || choose_is_untouched(code, "flocker.c"))) {
        fail_as(error, ERROR_BRAIN, "%s", (char *)gathering->damage->pdata[0]);
        return NULL;
    }
    g_autofree char *folder = g_build_filename(g_get_tmp_dir(), "flockwork-work-XXXXXX", NULL);
    if (g_mkdtemp(folder) == NULL) {
        fail(error, "%s: cannot make a folder there: %s", g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    submission->folder = g_steal_pointer(&folder);
    if (code != NULL && !stage_code(gathering, code, submission, error)) {
        return NULL;
    }
    for (SubmissionWorld which = 0; which < SUBMISSION_WORLD_COUNT; which++) {
        g_autofree char *role = g_strconcat(submission_world_names[which], ".xml", NULL);
        Found *world = choose_file(gathering, role, code, submission);
        if (world != NULL && !stage_world(world, role, which, submission, error)) {
            return NULL;
        }
    }
    absence_explain(gathering, code, submission);
    take_extras(gathering, submission);
    for (guint i = 0; i < gathering->damage->len; i++) {
        g_ptr_array_add(submission->notes,
                        g_strdup_printf("Passed over %s.", (char *)gathering->damage->pdata[i]));
        submission->needs_look = true;
    }
    for (guint i = 0; i < gathering->notes->len; i++) {
        g_ptr_array_add(submission->notes, g_strdup(gathering->notes->pdata[i]));
    }
    submission->needs_look |= gathering->passed_over_work;
    submission->digest = digest_of(submission);
    return g_steal_pointer(&submission);
}

Submission *submission_open_parts(const SubmissionPart *parts, size_t count, GError **error)
{
    g_autoptr(Gathering) gathering = gathering_new();
    for (size_t i = 0; i < count; i++) {
        if (!gather_part(gathering, &parts[i], error)) {
            return NULL;
        }
    }
    return assemble(gathering, NULL, error);
}

Submission *submission_open_shipped(const char *code_folder, const char *world_folder,
                                    GError **error)
{
    static char *const names[] = {"flocker.c", "split.xml", "stuck.xml", "story.xml"};
    SubmissionPart parts[G_N_ELEMENTS(names)];
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *relative =
            g_build_filename(i == 0 ? code_folder : world_folder, names[i], NULL);
        parts[i] = (SubmissionPart){names[i], paths_data(relative), 0};
        g_ptr_array_add(paths, parts[i].path);
    }
    return submission_open_parts(parts, G_N_ELEMENTS(parts), error);
}

static Submission *open_c_file(const SubmissionPart *part, GError **error)
{
    g_autoptr(Gathering) gathering = gathering_new();
    gathering->beside = g_path_get_dirname(part->path);
    if (!gather_part(gathering, part, error)) {
        return NULL;
    }
    Found *code = gathering->found->len > 0 ? gathering->found->pdata[0] : NULL;
    for (size_t i = 0; i < SUBMISSION_WORLD_COUNT; i++) {
        g_autofree char *role = g_strconcat(submission_world_names[i], ".xml", NULL);
        if (!gather_beside(gathering, role, error)) {
            return NULL;
        }
    }
    return assemble(gathering, code, error);
}

Submission *submission_open(const char *path, GError **error)
{
    /* The caller's own path may be a link, unlike anything inside it. */
    g_autofree char *real = realpath(path, NULL);
    if (real == NULL) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *own = g_strdup(g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? real : path);
    if (g_file_test(own, G_FILE_TEST_IS_DIR)) {
        return submission_open_parts(&(SubmissionPart){"", own, 0}, 1, error);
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
    return !is_archive && parsed.type == NAME_C ? open_c_file(&part, error)
                                                : submission_open_parts(&part, 1, error);
}
