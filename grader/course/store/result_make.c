/* Grades one submission, and writes down what the class's reports need of it. */
#include "grader/course/store/result.h"

#include "base/output.h"
#include "grader/check/finding.h"
#include "grader/course/store/films.h"
#include "grader/course/store/folder.h"
#include "grader/course/store/prints.h"
#include "text/text.h"
#include "world/read.h"

#include <math.h>
#include <string.h>

#define GROUP RESULT_GROUP

enum {
    LONGEST_FILE_NAME = 120,
    LONGEST_NOTE = 200,
    LONGEST_COMMENT = 4000,
    MOST_EXTRA_FILMS = 3,
    LARGEST_SHOWN = 50000,
};

typedef struct {
    const Submission *submission;
    const Rubric *rubric;
    const Grade *grade;
    const char *folder;
    GKeyFile *record;
    GPtrArray *names;   /* in files/ */
    GPtrArray *digests; /* of their contents */
    GPtrArray *notes;
    bool needs_look;
    unsigned films;
} ResultDraft;

static void set_list(GKeyFile *record, const char *key, const GPtrArray *strings, guint from)
{
    static const char *const none[] = {NULL};
    g_key_file_set_string_list(
        record, GROUP, key, strings->len > from ? (const char *const *)strings->pdata + from : none,
        strings->len - from);
}

/* One that is not graded never takes the name of a file that was, or that was missing. */
static bool keep_file(ResultDraft *draft, const SubmissionFile *file, bool is_graded,
                      GError **error)
{
    if (file == NULL || file->bytes == NULL) {
        return true;
    }
    size_t length = strlen(file->role);
    g_autofree char *plain = g_strdup(file->role + length - MIN(length, LONGEST_FILE_NAME));
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    char *name = is_graded ? g_strdup(file->role)
                           : g_strdup_printf(RESULT_EXTRA "%u-%s", draft->names->len, plain);
    g_ptr_array_add(draft->names, name);
    g_ptr_array_add(draft->digests, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes));
    g_autofree char *path = g_build_filename(draft->folder, RESULT_FILES, name, NULL);
    if (file->path != NULL) {
        return file_copy(file->path, path, error);
    }
    return output_write_file(path, g_bytes_get_data(file->bytes, NULL),
                             g_bytes_get_size(file->bytes), error);
}

static bool code_earned_points(const Grade *grade)
{
    bool earned = false;
    for (size_t part = 0; part < assignment_code_count(assignment_in_use()); part++) {
        earned = earned || grade->parts[part].points > 0 || grade->parts[part].passed;
    }
    return earned;
}

/* Of the file that was kept last. `part` is negative for a world that was not asked for. */
static bool add_film(ResultDraft *draft, const SubmissionFile *file, const World *world, int part,
                     GError **error)
{
    const Grade *grade = draft->grade;
    /* Code that cannot steer would show nothing of the world. */
    const PartResult *steering = &grade->parts[assignment_code_count(assignment_in_use()) - 1];
    bool steers = grade->code == CODE_COMPILED && (steering->points > 0 || steering->passed);
    ResultFilm film = {0};
    bool drawn = film_draw(world, steers ? draft->submission->code->path : NULL, draft->folder,
                           draft->films + 1, &film, error);
    g_autofree char *picture = film.picture;
    const char *comment = file->comment != NULL ? file->comment : "";
    g_autofree char *clean = text_clean(comment, strlen(comment), LONGEST_COMMENT);
    g_autofree char *group = g_strdup_printf(RESULT_FILM_GROUP, draft->films++);
    g_key_file_set_string(draft->record, group, "file", draft->names->pdata[draft->names->len - 1]);
    g_key_file_set_string(draft->record, group, "picture", picture);
    g_key_file_set_string(draft->record, group, "comment", clean);
    g_key_file_set_integer(draft->record, group, "part", part);
    g_key_file_set_boolean(draft->record, group, "is-own", film.is_own);
    return drawn;
}

static const SubmissionFile *world_for(const ResultDraft *draft, size_t part)
{
    return submission_world(draft->submission, draft->rubric->assignment->parts[part].name);
}

static World *read_world(const SubmissionFile *file)
{
    return world_read(file->path, &(Overrides){.limit = LARGEST_SHOWN, .start_only = true}, NULL);
}

static bool keep_world(ResultDraft *draft, size_t part, GError **error)
{
    const SubmissionFile *file = world_for(draft, part);
    const PartResult *judged = &draft->grade->parts[part];
    if (file == NULL || !keep_file(draft, file, true, error)) {
        return file == NULL;
    }
    g_autoptr(World) world = file->untouched ? NULL : read_world(file);
    if (world == NULL && !file->untouched && !judged->passed && draft->rubric->points[part] > 0) {
        g_ptr_array_add(draft->notes, g_strdup_printf("%s does not load.", file->role));
        draft->needs_look = true;
    }
    if (world == NULL) {
        return true;
    }
    g_autoptr(GArray) prints = prints_of_world(world, file);
    g_key_file_set_integer_list(draft->record, "prints", assignment_in_use()->parts[part].name,
                                (int *)(void *)prints->data, prints->len);
    bool is_watched = part_is_story(part) || judged->for_a_person || draft->rubric->by_hand[part];
    return !is_watched || add_film(draft, file, world, (int)part, error);
}

static bool keep_others(ResultDraft *draft, GError **error)
{
    const Submission *submission = draft->submission;
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0, last_film = draft->films + MOST_EXTRA_FILMS; i < submission->extras->len;
         i++) {
        const SubmissionFile *file = submission->extras->pdata[i];
        bool is_world = file->path != NULL && file->bytes != NULL;
        g_autoptr(World) world = is_world && draft->films < last_film ? read_world(file) : NULL;
        if (!keep_file(draft, file, false, error) ||
            (world != NULL && !add_film(draft, file, world, -1, error))) {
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
        g_ptr_array_add(draft->notes,
                        g_strdup_printf("Also handed in: %s.", g_strdelimit(cut, "\n", ' ')));
    }
    return true;
}

static bool keep_files(ResultDraft *draft, GError **error)
{
    const Submission *submission = draft->submission;
    g_autofree char *files = g_build_filename(draft->folder, RESULT_FILES, NULL);
    bool kept = file_make_folder(files, error) && keep_file(draft, submission->code, true, error);
    for (guint i = 0; i < submission->headers->len; i++) {
        kept = kept && keep_file(draft, submission->headers->pdata[i], true, error);
    }
    set_list(draft->record, "code", draft->names, 0);
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        kept = kept && keep_world(draft, part, error);
    }
    guint graded = draft->names->len;
    kept = kept && keep_others(draft, error);
    set_list(draft->record, "others", draft->names, graded);
    set_list(draft->record, "files", draft->names, 0);
    g_key_file_set_integer(draft->record, GROUP, "films", (int)draft->films);

    g_ptr_array_sort(draft->digests, text_compare);
    g_ptr_array_add(draft->digests, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)draft->digests->pdata);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_autofree char *work = g_strdup_printf("w%.12s", digest);
    g_key_file_set_string(draft->record, GROUP, "work", work);
    return kept;
}

static void record_part(ResultDraft *draft, size_t part, GPtrArray *findings)
{
    const Part *question = &assignment_in_use()->parts[part];
    const PartResult *result = &draft->grade->parts[part];
    const SubmissionFile *file =
        question->kind == PART_WORLD ? world_for(draft, part) : draft->submission->code;
    bool counts = draft->rubric->points[part] > 0;
    bool waits = counts && draft->rubric->by_hand[part] && file != NULL && !file->untouched;
    g_autofree char *text = grade_part_to_text(draft->grade, part);
    GKeyFile *record = draft->record;
    g_key_file_set_double(record, "points", question->name, waits ? NAN : result->points);
    g_key_file_set_boolean(record, "passed", question->name, result->passed);
    g_key_file_set_boolean(record, "for a person", question->name,
                           draft->rubric->by_hand[part] ? waits : counts && result->for_a_person);
    g_key_file_set_string(record, "summary", question->name, result->summary);
    g_key_file_set_string(record, "text", question->name, text);
    for (guint i = 0; counts && i < result->findings->len; i++) {
        const Finding *finding = result->findings->pdata[i];
        g_ptr_array_add(findings, g_strdup_printf("%s: %s: %s\n%s", question->name,
                                                  aspect_name(finding->aspect), finding->title,
                                                  finding->text));
    }
}

static void note_line(ResultDraft *draft, const char *opening, const char *text)
{
    g_autofree char *line = text_clean(text, strcspn(text, "\n"), LONGEST_NOTE);
    g_strdelimit(line, "\n", ' ');
    g_ptr_array_add(draft->notes,
                    g_strconcat(opening, line, g_str_has_suffix(line, ".") ? "" : ".", NULL));
    draft->needs_look = true;
}

/* One slip can cost all the code's points, and a person may well forgive it. */
static void note_lost_code(ResultDraft *draft, const char *fault)
{
    const Grade *grade = draft->grade;
    if (draft->submission->no_code != NULL) {
        g_ptr_array_add(draft->notes, g_strdup(draft->submission->no_code));
        draft->needs_look = true;
    } else if (grade->code == CODE_DOES_NOT_COMPILE) {
        const char *first = strstr(grade->compiler_output, "error");
        first = first != NULL ? first : grade->compiler_output;
        while (first > grade->compiler_output && first[-1] != '\n') {
            first--;
        }
        note_line(draft, "The code does not compile: ", first);
    } else if (fault != NULL) {
        note_line(draft, "The code fails: ", fault);
    } else if (grade->code == CODE_COMPILED && !code_earned_points(grade)) {
        note_line(draft, "The code compiles, but earns nothing", "");
    }
}

static void record_grade(ResultDraft *draft)
{
    const Grade *grade = draft->grade;
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_free);
    const char *fault = NULL;
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        record_part(draft, part, findings);
        fault = fault != NULL ? fault : grade->parts[part].fault;
    }
    note_lost_code(draft, fault);
    g_autofree char *text = grade_notes_to_text(grade);
    set_list(draft->record, "findings", findings, 0);
    g_key_file_set_string(draft->record, GROUP, "text", text);
    g_key_file_set_boolean(draft->record, GROUP, "has-fault", fault != NULL);
    g_key_file_set_integer(draft->record, GROUP, "code-status", (int)grade->code);
    g_key_file_set_integer(draft->record, GROUP, "extensions", (int)grade->extensions);
}

static bool write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return output_write_file(path, text, strlen(text), error);
}

bool result_make(Grader *grader, const Rubric *rubric, const Submission *submission,
                 const char *compiler, const char *folder, GError **error)
{
    g_autoptr(Grade) grade =
        grade_submission(grader, submission, &(GradeOptions){.pictures = true}, error);
    if (grade == NULL) {
        return false;
    }
    g_autoptr(GKeyFile) record = g_key_file_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) digests = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ResultDraft draft = {
        submission, rubric, grade, folder, record, names, digests, notes, submission->needs_look,
        0};
    for (guint i = 0; i < submission->notes->len; i++) {
        g_ptr_array_add(notes, g_strdup(submission->notes->pdata[i]));
    }
    g_key_file_set_integer(record, GROUP, "version", RESULT_VERSION);
    g_key_file_set_string(record, GROUP, "compiler",
                          grade->code != CODE_MISSING && compiler != NULL ? compiler : "");
    record_grade(&draft);
    if (!keep_files(&draft, error)) {
        return false;
    }
    set_list(record, "notes", notes, 0);
    g_key_file_set_boolean(record, GROUP, "needs-look", draft.needs_look);
    g_autofree char *page = grade_to_html_body(grade);
    g_autofree char *text = g_key_file_to_data(record, NULL, NULL);
    return write_text(folder, RESULT_PAGE, page, error) &&
           write_text(folder, RESULT_RECORD, text, error);
}
