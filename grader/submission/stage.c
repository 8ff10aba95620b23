/* Copies the chosen files into the submission's private folder. */
#include "base/files.h"
#include "base/output.h"
#include "grader/assignment/own_work.h"
#include "grader/submission/steps.h"
#include "text/text.h"

#include <string.h>

enum { MOST_INCLUDES = 500, LONGEST_ROLE = 100, MOST_BESIDE = 200 };
enum { MOST_EXTRAS = 100, MOST_EXTRA_WORLDS = 10 };

typedef struct {
    Gathering *gathering;
    Submission *submission;
    GPtrArray *sources; /* Found: the code, then one for each of the submission's headers */
    const Found *includer;
    size_t includes;
    GError *error;
} Staging;

SubmissionFile *stage_describe(Found *found, const char *role)
{
    SubmissionFile *file = g_new0(SubmissionFile, 1);
    file->name = g_strdup(found->name);
    file->role = g_strdup(role);
    file->origin = g_strdup(found->origin);
    file->bytes = found->bytes != NULL ? g_bytes_ref(found->bytes) : NULL;
    file->text = g_strdup(found_text(found));
    file->unreadable = found->unreadable != NULL ? g_strdup(found->unreadable->message) : NULL;
    file->untouched = asked_is_untouched(found, role);
    file->is_attempt = choose_is_attempt(found);
    found->is_taken = true;
    return file;
}

void stage_file_free(void *data)
{
    SubmissionFile *file = data;
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_free(file->text);
    g_free(file->unreadable);
    g_free(file->comment);
    g_free(file->name);
    g_free(file->role);
    g_free(file->path);
    g_free(file->origin);
    g_free(file);
}

/* A NULL text stands for the file's own bytes. */
static bool write_copy(const Submission *submission, SubmissionFile *file, const char *name,
                       const char *text, GError **error)
{
    gsize size = text != NULL ? strlen(text) : 0;
    const void *data = text != NULL ? text : g_bytes_get_data(file->bytes, &size);
    file->path = g_build_filename(submission->folder, name, NULL);
    return output_write_file(file->path, data, size, error);
}

bool stage_world(SubmissionFile *world, const char *name, const Submission *submission,
                 GError **error)
{
    g_autofree char *starter = asked_starter(submission->assignment, world->role);
    world->comment = world->text != NULL ? own_work_comment(world->text, starter) : NULL;
    return write_copy(submission, world, name, NULL, error);
}

/* The latest upload of that name, in that folder if there is one: Canvas flattens and renames. */
static Found *find_included(const Staging *staging, const char *path)
{
    g_auto(Name) wanted = names_parse(path);
    Found *best = NULL;
    bool best_is_in_place = false;
    for (guint i = 0; i < staging->gathering->found->len; i++) {
        Found *found = staging->gathering->found->pdata[i];
        bool is_exact = strcmp(found->name, path) == 0;
        /* Another flocker.c is a rival, never a part. */
        bool is_alike = found->parsed.type == wanted.type &&
                        (wanted.type == NAME_HEADER || strcmp(wanted.stem, "flocker") != 0) &&
                        strcmp(found->parsed.stem, wanted.stem) == 0;
        if (found->bytes == NULL || found->is_framework || !(is_exact || is_alike)) {
            continue;
        }
        bool is_in_place = names_share_folder(found->name, path);
        if (best == NULL || (is_in_place != best_is_in_place ? is_in_place
                             : found->order != best->order   ? found->order > best->order
                                                             : is_exact)) {
            best = found;
            best_is_in_place = is_in_place;
        }
    }
    return best;
}

static bool role_is_free(const Submission *submission, const char *role)
{
    for (guint i = 0; i < submission->headers->len; i++) {
        const SubmissionFile *header = submission->headers->pdata[i];
        if (g_ascii_strcasecmp(header->role, role) == 0) {
            return false;
        }
    }
    return g_ascii_strcasecmp(role, "flocker.c") != 0 && !g_str_has_suffix(role, ".xml");
}

static const char *role_of(Staging *staging, Found *found, const char *written, bool is_unit)
{
    GPtrArray *headers = staging->submission->headers;
    guint index = 0;
    if (g_ptr_array_find(staging->sources, found, &index)) {
        return index == 0 ? "flocker.c" : ((SubmissionFile *)headers->pdata[index - 1])->role;
    }
    g_autofree char *plain = g_strndup(names_base(written), LONGEST_ROLE);
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    g_autofree char *role = g_strdup(plain);
    for (guint n = 2; !role_is_free(staging->submission, role); n++) {
        g_free(role);
        role = g_strdup_printf(is_unit ? "%s-%u.c" : "%s-%u.h", plain, n);
    }
    SubmissionFile *header = stage_describe(found, role);
    g_ptr_array_add(headers, header);
    g_ptr_array_add(staging->sources, found);
    return header->role;
}

static Found *locate_included(Staging *staging, const char *written)
{
    if (++staging->includes > MOST_INCLUDES || staging->error != NULL) {
        return NULL;
    }
    g_autofree char *folder = g_strconcat("/", staging->includer->name, "/..", NULL);
    g_autofree char *absolute = g_canonicalize_filename(written, folder);
    g_autofree char *path = names_tidy(absolute, "ISO-8859-1");
    Found *found = find_included(staging, path);
    if (staging->gathering->beside != NULL && (found == NULL || strcmp(found->name, path) != 0)) {
        gather_beside(staging->gathering, path, &staging->error);
        found = find_included(staging, path);
    }
    return found;
}

/* A flocker.h that the student has changed is brought along, for what they added to it. */
static void take_own_header(Staging *staging, const char *written)
{
    Submission *submission = staging->submission;
    Found *found = submission->own_header == NULL ? locate_included(staging, written) : NULL;
    if (found != NULL && !found->is_taken && asked_has_work(found, "flocker.h")) {
        role_of(staging, found, "flocker.h", false);
        submission->own_header = submission->headers->pdata[submission->headers->len - 1];
    }
}

/* What to include in its place, or NULL to leave the line for the compiler to judge. */
static const char *resolve_include(Staging *staging, const char *written)
{
    if (g_ascii_strcasecmp(names_base(written), "flocker.h") == 0) {
        take_own_header(staging, written);
        return "flocker.h";
    }
    Found *found = locate_included(staging, written);
    return found != NULL ? role_of(staging, found, written, false) : NULL;
}

static gboolean rewrite_include(const GMatchInfo *match, GString *result, void *data)
{
    g_autofree char *directive = g_match_info_fetch(match, 1);
    g_autofree char *written = g_match_info_fetch(match, 2);
    g_autofree char *forward = g_strdelimit(g_strdup(written), "\\", '/');
    const char *role = resolve_include(data, forward);
    /* In angle brackets it may be their own too, but a header of the system's comes first. */
    if (g_match_info_get_match_count(match) > 3) {
        g_string_append_printf(result, "%s<%s>", directive, written);
    } else {
        g_string_append_printf(result, "%s\"%s\"", directive, role != NULL ? role : written);
    }
    return FALSE;
}

/* The runner links those of them that the code needs, so one that it does not need does no harm. */
static void take_helpers(Staging *staging, const Found *code)
{
    Gathering *gathering = staging->gathering;
    guint first_unasked = gathering->found->len;
    g_auto(GStrv) names = gathering->beside != NULL ? files_list(gathering->beside) : NULL;
    for (guint i = 0; names != NULL && names[i] != NULL && gathering->names < MOST_BESIDE; i++) {
        if (g_str_has_suffix(names[i], ".c") && g_utf8_validate(names[i], -1, NULL) &&
            !names_is_litter(names[i])) {
            gather_beside(gathering, names[i], NULL);
        }
    }
    g_autoptr(GPtrArray) helpers = choose_helpers(gathering, code, staging->submission);
    for (guint i = 0; i < helpers->len; i++) {
        Found *found = helpers->pdata[i];
        g_autofree char *plain = g_strconcat(found->parsed.stem, ".c", NULL);
        role_of(staging, found, g_str_has_suffix(found->name, ".c") ? found->name : plain, true);
    }
    /* What else lies beside a lone C file was not handed in. */
    for (guint i = first_unasked; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        found->is_framework = !found->is_taken;
    }
}

bool stage_code(Gathering *gathering, Found *code, Submission *submission, GError **error)
{
    g_autoptr(GRegex) include =
        g_regex_new("^([ \\t]*#[ \\t]*include[ \\t]*)(?|\"([^\"\\n]+)\"|<([^>\\n]+)(>))",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    Staging staging = {.gathering = gathering, .submission = submission, .sources = sources};
    g_ptr_array_add(sources, code);
    submission->code = stage_describe(code, "flocker.c");
    bool wants_helpers = !submission->code->untouched;
    for (guint i = 0; i < sources->len; i++) {
        const char *text = found_text(sources->pdata[i]);
        staging.includer = sources->pdata[i];
        g_autofree char *rewritten =
            text != NULL
                ? g_regex_replace_eval(include, text, -1, 0, 0, rewrite_include, &staging, NULL)
                : NULL;
        if (i == 0) {
            take_own_header(&staging, "flocker.h"); /* it may be included as <flocker.h> */
        }
        if (staging.error != NULL) {
            g_propagate_error(error, staging.error);
            return false;
        }
        SubmissionFile *file = i == 0 ? submission->code : submission->headers->pdata[i - 1];
        if (!write_copy(submission, file, file->role, rewritten, error)) {
            return false;
        }
        if (i + 1 == sources->len && wants_helpers) {
            take_helpers(&staging, code);
            wants_helpers = false;
        }
    }
    return true;
}

/* ---- What was handed in besides the files that are graded ----------------------------------- */

/* What a compiler or an editor made, and other versions of flocker.c and flocker.h. */
static bool is_by_product(Found *found)
{
    bool has_ending = strchr(names_base(found->name), '.') != NULL;
    if (found->bytes != NULL && g_bytes_get_size(found->bytes) == 0) {
        return true;
    }
    return g_regex_match_simple("(\\.(o|obj|a|so|exe|out|class|pyc|swp|bak)|~)$", found->name,
                                G_REGEX_CASELESS, 0) ||
           (found_text(found) == NULL ? !has_ending : strcmp(found->parsed.stem, "flocker") == 0);
}

static bool add_world(SubmissionFile *file, Submission *submission, GError **error)
{
    g_ptr_array_add(submission->extra_worlds, file);
    submission_note(submission, false, "%s is an extra world, and is not graded.", file->name);
    g_autofree char *name = g_strdup_printf("extra.%u.xml", submission->extra_worlds->len);
    return stage_world(file, name, submission, error);
}

bool stage_extras(const Gathering *gathering, Submission *submission, GError **error)
{
    const char *code = submission->code != NULL ? submission->code->name : "";
    g_autofree char *folder = g_strndup(code, (size_t)(names_base(code) - code));
    /* What may be text comes first, so that a folder of pictures cannot crowd out a program. */
    guint count = gathering->found->len;
    for (guint i = 0; i < 2 * count && submission->extras->len < MOST_EXTRAS; i++) {
        Found *found = gathering->found->pdata[i < count ? i : i - count];
        const char *role =
            found->name + (g_str_has_prefix(found->name, folder) ? strlen(folder) : 0);
        if ((found->parsed.type == NAME_OTHER) != (i >= count) || found->is_taken ||
            found->is_framework || is_by_product(found) || asked_is_untouched(found, role)) {
            continue;
        }
        SubmissionFile *file = stage_describe(found, role);
        g_ptr_array_add(submission->extras, file);
        if (submission->extra_worlds->len < MOST_EXTRA_WORLDS && choose_is_own_world(found) &&
            !add_world(file, submission, error)) {
            return false;
        }
    }
    return true;
}
