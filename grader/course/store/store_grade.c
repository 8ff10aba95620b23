/* Grades one submission, and adds to its record what the class's pages need: its files, films of
 * its worlds, and notes for the instructor. */
#include "grader/course/store/store.h"

#include "base/disk.h"
#include "base/output.h"
#include "grader/grade/work.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

enum {
    LONGEST_FILE_NAME = 120,
    LONGEST_NOTE = 200,
    LONGEST_COMMENT = 4000,
    MOST_EXTRA_FILMS = 3,
    LARGEST_SHOWN = 50000,
};

/* One that is not graded never takes the name of a file that was, or that was missing. */
static bool keep_file(Grade *grade, const SubmissionFile *file, GPtrArray *also_in, GError **error)
{
    if (file == NULL || file->bytes == NULL) {
        return true;
    }
    size_t length = strlen(file->role);
    g_autofree char *plain = g_strdup(file->role + length - MIN(length, LONGEST_FILE_NAME));
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    char *name = also_in != grade->other_files
                     ? g_strdup(file->role)
                     : g_strdup_printf(STORE_EXTRA "%u-%s", grade->files->len, plain);
    g_ptr_array_add(grade->files, name);
    if (also_in != NULL) {
        g_ptr_array_add(also_in, g_strdup(name));
    }
    g_autofree char *path = store_file_path(grade, name);
    if (file->path != NULL) {
        return file_copy(file->path, path, error);
    }
    return output_write_file(path, g_bytes_get_data(file->bytes, NULL),
                             g_bytes_get_size(file->bytes), error);
}

static bool earns_anything(const PartResult *result)
{
    return result->points > 0 || result->passed;
}

/* Of the file that was kept last. `part` is negative for a world that was not asked for. */
static bool add_film(Grade *grade, const Submission *submission, const SubmissionFile *file,
                     const World *world, int part, GError **error)
{
    /* Code that cannot steer would show nothing of the world. */
    bool steers = grade->code == CODE_COMPILED &&
                  earns_anything(&grade->parts[assignment_code_count(grade->assignment) - 1]);
    const char *comment = file->comment != NULL ? file->comment : "";
    KeptFilm film = {.file = g_strdup(grade->files->pdata[grade->files->len - 1]),
                     .comment = text_clean(comment, strlen(comment), LONGEST_COMMENT),
                     .part = part};
    bool drawn = film_draw(world, steers ? submission->code->path : NULL, grade->folder,
                           grade->films->len + 1, &film, error);
    record_add(grade->films, film);
    return drawn;
}

static World *read_world(const SubmissionFile *file)
{
    return world_read(file->path, &(Overrides){.limit = LARGEST_SHOWN, .start_only = true}, NULL);
}

static bool keep_world(Grade *grade, const Submission *submission, const Rubric *rubric,
                       PartResult *judged, GError **error)
{
    const SubmissionFile *file = submission_world(submission, judged->name);
    if (file == NULL || !keep_file(grade, file, NULL, error)) {
        return file == NULL;
    }
    g_autoptr(World) world = file->untouched ? NULL : read_world(file);
    if (world == NULL && !file->untouched && !judged->passed && result_is_shown(judged)) {
        g_ptr_array_add(grade->staff_notes, g_strdup_printf("%s does not load.", file->role));
        grade->needs_look = true;
    }
    if (world == NULL) {
        return true;
    }
    judged->prints = prints_of_world(grade->assignment, world, file);
    bool is_watched = part_is_story(&grade->assignment->parts[judged->index]) ||
                      judged->for_a_person || rubric->by_hand[judged->index];
    return !is_watched || add_film(grade, submission, file, world, (int)judged->index, error);
}

static bool keep_others(Grade *grade, const Submission *submission, GError **error)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    guint last_film = grade->films->len + MOST_EXTRA_FILMS;
    for (guint i = 0; i < submission->extras->len; i++) {
        const SubmissionFile *file = submission->extras->pdata[i];
        bool is_world = file->path != NULL && file->bytes != NULL;
        g_autoptr(World) world =
            is_world && grade->films->len < last_film ? read_world(file) : NULL;
        if (!keep_file(grade, file, grade->other_files, error) ||
            (world != NULL && !add_film(grade, submission, file, world, -1, error))) {
            return false;
        }
        g_ptr_array_add(shown, g_strconcat(file->name,
                                           is_world              ? " (a world)"
                                           : file->bytes == NULL ? " (too large to keep)"
                                                                 : "",
                                           NULL));
    }
    /* The note about missing code has already listed them. */
    if (shown->len > 0 && submission->no_code == NULL) {
        g_ptr_array_add(shown, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)shown->pdata);
        g_autofree char *cut = text_clean(list, strlen(list), 2 * (size_t)LONGEST_NOTE);
        g_ptr_array_add(grade->staff_notes,
                        g_strdup_printf("Also handed in: %s.", g_strdelimit(cut, "\n", ' ')));
    }
    return true;
}

static bool keep_files(Grade *grade, const Submission *submission, const Rubric *rubric,
                       GError **error)
{
    g_autofree char *files = store_file_path(grade, "");
    bool kept = file_make_folder(files, error) &&
                keep_file(grade, submission->code, grade->code_files, error);
    for (guint i = 0; i < submission->headers->len; i++) {
        kept = kept && keep_file(grade, submission->headers->pdata[i], grade->code_files, error);
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        kept = kept && keep_world(grade, submission, rubric, &grade->parts[i], error);
    }
    return kept && keep_others(grade, submission, error);
}

/* A mark remembers this of the work that it was given for, so it must never change. */
static char *digest_work(const Submission *submission)
{
    g_autoptr(GPtrArray) files = submission_files(submission);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < files->len; i++) {
        GBytes *bytes = ((const SubmissionFile *)files->pdata[i])->bytes;
        if (bytes != NULL) {
            g_ptr_array_add(digests, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));
        }
    }
    g_ptr_array_sort(digests, text_compare);
    g_ptr_array_add(digests, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)digests->pdata);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_strdup_printf("w%.12s", digest);
}

/* Nobody is asked to mark a part that is worth nothing, or for which there is no work. */
static void spare_the_marker(PartResult *result, const Submission *submission)
{
    const SubmissionFile *file =
        result->kind == PART_WORLD ? submission_world(submission, result->name) : submission->code;
    result->for_a_person &=
        result->left_to_person > 0 ? file != NULL && !file->untouched : result->max_points > 0;
}

static void note_line(Grade *grade, const char *opening, const char *text)
{
    g_autofree char *line = text_clean(text, strcspn(text, "\n"), LONGEST_NOTE);
    g_strdelimit(line, "\n", ' ');
    g_ptr_array_add(grade->staff_notes,
                    g_strconcat(opening, line, g_str_has_suffix(line, ".") ? "" : ".", NULL));
    grade->needs_look = true;
}

/* One slip can cost all the code's points, and a person may well forgive it. */
static void note_lost_code(Grade *grade, const Submission *submission)
{
    bool earned = false;
    for (size_t i = 0; i < assignment_code_count(grade->assignment); i++) {
        earned |= earns_anything(&grade->parts[i]);
    }
    if (submission->no_code != NULL) {
        g_ptr_array_add(grade->staff_notes, g_strdup(submission->no_code));
        grade->needs_look = true;
    } else if (grade->code == CODE_DOES_NOT_COMPILE) {
        const char *first = strstr(grade->compiler_output, "error");
        first = first != NULL ? first : grade->compiler_output;
        while (first > grade->compiler_output && first[-1] != '\n') {
            first--;
        }
        note_line(grade, "The code does not compile: ", first);
    } else if (grade_fault(grade) != NULL) {
        note_line(grade, "The code fails: ", grade_fault(grade));
    } else if (grade->code == CODE_COMPILED && !earned) {
        note_line(grade, "The code compiles, but earns nothing", "");
    }
}

static void note_only_public(Grade *grade)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < grade->part_count; i++) {
        if (grade->parts[i].only_public && result_is_shown(&grade->parts[i])) {
            g_ptr_array_add(names, grade->parts[i].name);
        }
    }
    g_autofree char *list = words_join(names, "and");
    if (names->len > 0) {
        note_line(grade, "The code passes the public probes but fails hidden ones, in ", list);
    }
}

Grade *store_grade(Grader *grader, const Submission *submission, const char *compiler,
                   const char *folder, GError **error)
{
    g_autoptr(Grade) grade =
        grade_submission(grader, submission, &(GradeOptions){.pictures = true}, error);
    if (grade == NULL) {
        return NULL;
    }
    grade->folder = g_strdup(folder);
    grade->work = digest_work(submission);
    grade->compiler = grade->code != CODE_MISSING ? g_strdup(compiler) : NULL;
    grade->needs_look |= submission->needs_look;
    for (guint i = 0; i < submission->notes->len; i++) {
        g_ptr_array_add(grade->staff_notes, g_strdup(submission->notes->pdata[i]));
    }
    note_only_public(grade);
    note_lost_code(grade, submission);
    if (!keep_files(grade, submission, grader->rubric, error)) {
        return NULL;
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        spare_the_marker(&grade->parts[i], submission);
    }
    return g_steal_pointer(&grade);
}
