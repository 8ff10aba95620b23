/* Grades one submission, and adds to its record what the class's pages need: its files, films of
 * its worlds, and notes for the instructor. */
#include "grader/course/store/store.h"

#include "grader/grade/work.h"
#include "picture/export.h"
#include "runner/confined.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

enum {
    LONGEST_FILE_NAME = 120,
    LONGEST_NOTE = 200,
    LONGEST_COMMENT = 4000,
    MOST_EXTRA_FILMS = 3,
    LARGEST_SHOWN = 50000,
    LEAST_AGENTS = 4,
    MOST_PRINTS = 100,
};

/* Films. */
enum {
    LONGER_SIDE = 240,
    FRAMES = 60,
    STEPS_A_FRAME = 3,
    FRAME_MILLISECONDS = 100,
    /* Counted and not timed, so that a large world gives the same film on every machine. */
    PAIR_BUDGET = 10 * 1000 * 1000,
    STUDENT_CALL_SECONDS = 1,
    STUDENT_CPU_SECONDS = 3,
};

static PictureSize size_for(const World *world)
{
    int width = 0;
    int height = 0;
    frame_natural_size(world, &width, &height);
    int longer = MAX(width, height);
    return (PictureSize){.width = MAX(width * LONGER_SIDE / longer, LONGER_SIDE / 4),
                         .height = MAX(height * LONGER_SIDE / longer, LONGER_SIDE / 4)};
}

static Frame thumbnail(const World *world, const State *state)
{
    Frame frame = frame_make(world, state);
    frame.options.captions = frame.options.labels = frame.options.legend = false;
    frame.options.reaches = false;
    return frame;
}

static size_t count_movers(const World *world, const State *state)
{
    size_t count = 0;
    for (size_t i = 0; i < state->count; i++) {
        count += world_profile(world, &state->agents[i])->forward_max > 0;
    }
    return count;
}

static bool run_film(const char *path, const World *world, const char *code, GError **error)
{
    g_autoptr(Film) film = film_open(path, size_for(world), FRAME_MILLISECONDS, error);
    g_autoptr(Runner) runner =
        film != NULL ? confined_open_named(code != NULL ? code : "reference", error) : NULL;
    if (runner == NULL) {
        return false;
    }
    if (code != NULL) {
        runner_set_limits(runner, STUDENT_CALL_SECONDS, STUDENT_CPU_SECONDS);
    }
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(State) state = state_copy(world_start(world));
    Frame frame = thumbnail(world, state);
    size_t history = frame_history(world, &frame.options);
    g_autoptr(Tracks) tracks = history > 0 ? tracks_new(history) : NULL;
    frame.tracks = tracks;
    size_t pairs = 0;
    for (int step = 0; step < FRAMES * STEPS_A_FRAME; step++) {
        if (tracks != NULL) {
            tracks_record(tracks, world, state);
        }
        if (step % STEPS_A_FRAME == 0 && !film_add(film, &frame, error)) {
            return false;
        }
        pairs += count_movers(world, state) * state->count;
        if (pairs > PAIR_BUDGET || !sim_has_next(world, state)) {
            break;
        }
        if (!sim_step(sim, state, error)) {
            return false;
        }
    }
    return film_commit(film, error);
}

/* Writes the small film of a student's world, and sets `picture` and `is_own`. It runs with the
 * reference where `code` is NULL or fails. Where no film can be made, it is a picture of the start.
 */
static bool draw_film(const Grade *grade, const World *world, const char *code, KeptFilm *made,
                      GError **error)
{
    made->is_own = code != NULL;
    made->picture = g_strdup_printf("film-%u.gif", grade->films->len + 1);
    for (int is_own = code != NULL; can_write_gif && is_own >= 0; is_own--) {
        g_autoptr(GError) fault = NULL;
        made->is_own = is_own;
        if (run_film(intern_path(grade->folder, made->picture), world, is_own ? code : NULL,
                     &fault)) {
            return true;
        }
        /* A full disk or a killed process must not leave a poorer film in the cache. */
        if (!fault_is_not_ours(&fault, error)) {
            return false;
        }
    }
    g_free(made->picture);
    made->picture = g_strdup_printf("film-%u.png", grade->films->len + 1);
    Frame start = thumbnail(world, world_start(world));
    return export_frame(intern_path(grade->folder, made->picture), &start, size_for(world), error);
}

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
    const char *path = store_file_path(grade, name);
    return file->path != NULL ? file_copy(file->path, path, error)
                              : folder_write(path, file->bytes, error);
}

static int compare_prints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int print_of(const World *world, const Agent *agent)
{
    g_autofree char *place = g_strdup_printf("%d %.0f %.0f", (int)world_profile(world, agent)->kind,
                                             round(agent->x), round(agent->y));
    /* Mixed, so that the lowest prints of a large world are a fair sample of it. */
    return (int)((g_str_hash(place) * 0x9e3779b97f4a7c15ULL) >> 33);
}

/* Two worlds are alike if their agents stand alike, whatever their comments, order and settings.
 * These prints are sorted ints, one for each agent that the starter world does not have in that
 * place. A world with too few such agents to tell by is known by its bytes. */
static GBytes *prints_of_world(const Assignment *assignment, const World *world,
                               const SubmissionFile *file)
{
    g_autofree char *xml = assignment_starter(assignment, file->role, NULL);
    g_autoptr(World) starter = xml != NULL ? world_parse(file->role, xml, NULL, NULL) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; starter != NULL && i < world_start(starter)->count; i++) {
        g_hash_table_add(seen,
                         GINT_TO_POINTER(print_of(starter, &world_start(starter)->agents[i])));
    }
    g_autoptr(GArray) prints = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t i = 0; i < world_start(world)->count; i++) {
        int print = print_of(world, &world_start(world)->agents[i]);
        if (g_hash_table_add(seen, GINT_TO_POINTER(print))) {
            g_array_append_val(prints, print);
        }
    }
    g_array_sort(prints, compare_prints);
    if (prints->len < LEAST_AGENTS) {
        int whole = (int)(g_bytes_hash(file->bytes) >> 1);
        return g_bytes_new(&whole, sizeof whole);
    }
    return g_bytes_new(prints->data, sizeof(int) * MIN(prints->len, MOST_PRINTS));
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
    bool drawn = draw_film(grade, world, steers ? submission->code->path : NULL, &film, error);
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
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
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
        const char *remark = is_world              ? " (a world)"
                             : file->bytes == NULL ? " (too large to keep)"
                                                   : "";
        list_add(shown, intern_printf("%s%s", file->name, remark));
    }
    /* The note about missing code has already listed them. */
    if (shown->len > 0 && submission->no_code == NULL) {
        const char *list = intern_join(", ", shown);
        g_autofree char *cut = text_clean(list, strlen(list), 2 * (size_t)LONGEST_NOTE);
        g_ptr_array_add(grade->staff_notes,
                        g_strdup_printf("Also handed in: %s.", g_strdelimit(cut, "\n", ' ')));
    }
    return true;
}

static bool keep_files(Grade *grade, const Submission *submission, const Rubric *rubric,
                       GError **error)
{
    bool kept = file_make_folder(store_file_path(grade, ""), error) &&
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
    g_autoptr(GPtrArray) digests = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        GBytes *bytes = ((const SubmissionFile *)files->pdata[i])->bytes;
        if (bytes != NULL) {
            list_add(digests, digest_bytes(bytes));
        }
    }
    g_ptr_array_sort(digests, text_compare);
    return g_strdup_printf("w%.12s", digest_text(intern_join(" ", digests)));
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
    grade->folder = intern(folder);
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
