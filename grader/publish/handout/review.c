#include "grader/publish/handout/review.h"

#include "base/number.h"
#include "grader/grade/work.h"
#include "grader/publish/handout/handout.h"
#include "grader/publish/handout/leaks.h"
#include "runner/confined.h"
#include "source/code.h"

#include <string.h>

/* The world with each switch that the assignment has added turned off, as any student's may be. */
static char *without_additions(const Assignment *assignment, const char *text)
{
    const Declared *declared = &assignment->declared;
    g_autoptr(GString) defaults = g_string_new(NULL);
    g_string_printf(defaults, "\\0<defaults><%s", kind_row(declared->steered)->name);
    for (size_t i = 0; i < declared->setting_count; i++) {
        if (declared->settings[i].field == NULL && declared->settings[i].row.type == TYPE_SWITCH) {
            g_string_append_printf(defaults, " %s=\"false\"", declared->settings[i].row.name);
        }
    }
    g_string_append(defaults, "/></defaults>");
    g_autoptr(GRegex) root = g_regex_new("<world\\b[^>]*>", 0, 0, NULL);
    return g_regex_replace(root, text, -1, 0, defaults->str, 0, NULL);
}

/* This code, with each world that the assignment has in that folder. One that failed in the
 * `earlier` grade, if there was one, goes without the assignment's additions. */
static Submission *open_work(const Assignment *assignment, const char *code, const char *folder,
                             const Grade *earlier, GError **error)
{
    g_autoptr(FileSet) set = file_set_new();
    file_set_add_text(set, "flocker.c", code);
    for (size_t i = 0; i < assignment->part_count; i++) {
        g_autofree char *name = g_strconcat(assignment->parts[i].name, ".xml", NULL);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GBytes *world = assignment_file(assignment, path);
        if (assignment->parts[i].kind == PART_WORLD && world != NULL) {
            g_autofree char *text = assignment_text(assignment, path, NULL);
            file_set_add(set, name, world);
            if (earlier != NULL && !earlier->parts[i].passed && text != NULL) {
                file_set_take_text(set, name, without_additions(assignment, text));
            }
        }
    }
    /* A submission copies its files, so they need not outlive this. */
    g_autofree char *scratch = file_make_scratch(error);
    if (scratch == NULL) {
        return NULL;
    }
    Submission *submission =
        file_set_save(set, scratch, error) ? submission_open(assignment, scratch, error) : NULL;
    file_remove_tree(scratch);
    return submission;
}

Submission *review_open_solution(const Assignment *assignment, GError **error)
{
    if (assignment->solution == NULL) {
        g_autofree char *path = assignment_path(assignment, SOLUTION_FILE);
        fail(error,
             "--self-check grades the solution, and the students' copy has none: there is "
             "no %s",
             path);
        return NULL;
    }
    return open_work(assignment, assignment->solution, "solution", NULL, error);
}

Grade *review_grade_solution(Grader *grader, const Submission *solution,
                             const GradeOptions *options, GError **error)
{
    const Assignment *assignment = grader_assignment(grader);
    g_autoptr(Grade) grade = grade_submission(grader, solution, options, error);
    if (grade == NULL || grade->points == grade->max_points) {
        return g_steal_pointer(&grade);
    }
    g_autoptr(Submission) plain =
        open_work(assignment, assignment->solution, "solution", grade, NULL);
    g_autoptr(Grade) second = plain != NULL ? grade_submission(grader, plain, options, NULL) : NULL;
    return second != NULL && second->points > grade->points ? g_steal_pointer(&second)
                                                            : g_steal_pointer(&grade);
}

typedef struct {
    Grader *grader;
    const Rubric *rubric;
    const Assignment *assignment;
    char *solution_path;
    GString *faults;
} Review;

#define NOTE(review, ...) g_string_append_printf((review)->faults, __VA_ARGS__)

/* The copy rule is waived, so that a demo world among the starter files scores, and is caught. */
static Grade *grade_starter(const Review *review, const char *code, GError **error)
{
    g_autoptr(Submission) work = open_work(review->assignment, code, "starter", NULL, error);
    return work != NULL
               ? grade_submission(review->grader, work, &(GradeOptions){.self_check = true}, error)
               : NULL;
}

static void review_solution(Review *review, const Grade *grade)
{
    for (size_t i = 0; i < review->assignment->part_count; i++) {
        const Part *part = &review->assignment->parts[i];
        g_autofree char *example = g_strconcat("solution/", part->name, ".xml", NULL);
        if (part->kind == PART_WORLD && assignment_file(review->assignment, example) == NULL) {
            NOTE(review, "%s: nothing shows that %s can be done; save a world that passes as %s\n",
                 part->where, part->name, example);
        } else if (!grade->parts[i].passed && review->rubric->points[i] > 0) {
            NOTE(review,
                 "%s: our own solution fails %s under this rubric (%s); the solution scores only "
                 "%s/%s\n",
                 part->where, part->name, grade->parts[i].summary, number_text(grade->points).text,
                 number_text(grade->max_points).text);
        }
    }
}

/* A part that the assignment itself gives no points is a worked example. One that is worth nothing
 * only this term is still not to be handed out solved. */
static bool is_earned(const Review *review, const Grade *grade, size_t part)
{
    return grade->parts[part].points > 0 ||
           (grade->parts[part].passed && review->assignment->parts[part].points > 0);
}

static bool review_starter(Review *review, GError **error)
{
    g_autofree char *code = assignment_starter(review->assignment, "flocker.c", error);
    g_autoptr(Grade) grade = code != NULL ? grade_starter(review, code, error) : NULL;
    if (grade != NULL && grade->code != CODE_COMPILED) {
        NOTE(review,
             "%s: the starter does not compile, once the solution is cut from it. Its lines are "
             "those that `flockwork start` writes.\n%s\n",
             review->solution_path, grade->compiler_output);
    }
    for (size_t i = 0; grade != NULL && i < review->assignment->part_count; i++) {
        const Part *part = &review->assignment->parts[i];
        if (is_earned(review, grade, i)) {
            NOTE(review, "%s: the starter files already earn points for %s; %s\n", part->where,
                 part->name,
                 part->kind == PART_WORLD
                     ? "leave more for the student to do in its starter world"
                     : "put that code between /* BEGIN SOLUTION */ and /* END SOLUTION */");
        }
    }
    return grade != NULL;
}

/* The longest function that the solution calls from between its markers, and that has no markers
 * itself; or NULL. `*outweighs` says whether such functions are most of the solution. */
static char *longest_uncut_function(const Assignment *assignment, bool *outweighs)
{
    g_autoptr(GArray) cuts = assignment_cuts(assignment, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, &(SourceFile){.name = "flocker.c", .text = assignment->solution});
    g_autoptr(Code) code = code_parse(files);
    const Node *longest = NULL;
    /* The tokens in functions that are left whole, less three for each token that is cut. */
    ptrdiff_t balance = 0;
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *node = code_node(code, site);
        const Node *callee = node->kind == NODE_FUNCTION ? node : node->meaning;
        bool is_whole = node_is(callee, NODE_FUNCTION, NULL) &&
                        !solution_is_cut(cuts, callee->first->start, callee->last->start);
        balance += is_whole && node == callee ? node->last - node->first : 0;
        if (is_whole && node != callee &&
            solution_is_cut(cuts, node->word->start, node->word->start) &&
            (longest == NULL || callee->last - callee->first > longest->last - longest->first)) {
            longest = callee;
        }
    }
    g_autoptr(GArray) tokens = c_tokens_of(assignment->solution, C_TOKENS_CODE);
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        balance -= solution_is_cut(cuts, token->start, token->start) ? 3 : 0;
    }
    *outweighs = longest != NULL && balance > 0;
    return longest != NULL
               ? g_strdup_printf("%.*s()", (int)longest->word->length, longest->word->start)
               : NULL;
}

/* A force that is right once deliberate() calls it was never cut. For any other part, a few calls
 * may be all that there is to write, unless they call something far longer. */
static bool review_markers(Review *review, GError **error)
{
    const Assignment *assignment = review->assignment;
    g_autofree char *code = assignment_cut(assignment, true, error);
    g_autoptr(Grade) grade = code != NULL ? grade_starter(review, code, error) : NULL;
    bool outweighs = false;
    g_autofree char *function =
        grade != NULL ? longest_uncut_function(assignment, &outweighs) : NULL;
    for (size_t i = 0; grade != NULL && i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        if (grade->parts[i].passed && part->points > 0 && part->kind != PART_WORLD &&
            (part->kind == PART_FORCE || outweighs) &&
            strstr(review->faults->str, "already earn") == NULL) {
            NOTE(
                review,
                "%s: the answer to %s is left in the hand-out; put the code %s %s between /* BEGIN "
                "SOLUTION */ and /* END SOLUTION */\n",
                review->solution_path, part->name, outweighs ? "of" : "that",
                outweighs ? function : "works it out");
        }
    }
    return grade != NULL;
}

static bool review_handout(Review *review, GError **error)
{
    g_autoptr(FileSet) homework = handout_homework(review->rubric, error);
    g_autoptr(Secrets) secrets = homework != NULL ? secrets_new(review->assignment, error) : NULL;
    if (secrets == NULL) {
        return false;
    }
    handout_add_files(homework, review->assignment, "worlds/*");
    for (guint i = 0; i < homework->files->len; i++) {
        const NamedBytes *file = homework->files->pdata[i];
        const char *secret = secrets_find(secrets, file, true);
        if (secret != NULL && !g_str_has_suffix(file->path, ".html")) {
            g_autofree char *path = assignment_path(review->assignment, file->path);
            NOTE(review,
                 "%s would give away %s: an answer is left in the hand-out. Take that out.\n",
                 g_str_equal(file->path, "flocker.c") ? "the starter flocker.c" : path, secret);
        }
    }
    g_autofree char *readme = bytes_as_text(file_set_find(homework, README_FILE));
    g_autofree char *readme_path = assignment_path(review->assignment, README_FILE);
    g_autoptr(GPtrArray) pictures = readme_pictures(readme);
    for (guint i = 0; i < pictures->len; i++) {
        if (file_set_find(homework, pictures->pdata[i]) == NULL) {
            NOTE(review, "%s: it shows %s, which is not there; keep pictures in images/\n",
                 readme_path, (char *)pictures->pdata[i]);
        }
    }
    return true;
}

static bool review_answers(Review *review, GError **error)
{
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(GPtrArray) faults = answer_key_faults(review->grader->key, maker, error);
    for (guint i = 0; faults != NULL && i < faults->len; i++) {
        NOTE(review, "%s\n", (const char *)faults->pdata[i]);
    }
    return faults != NULL;
}

bool review_assignment(Grader *grader, const Rubric *rubric, const Grade *solution, GError **error)
{
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autofree char *solution_path = assignment_path(rubric->assignment, SOLUTION_FILE);
    Review review = {grader, rubric, rubric->assignment, solution_path, faults};
    review_solution(&review, solution);
    g_autoptr(GError) stopped = NULL;
    if (!review_answers(&review, &stopped) || !review_starter(&review, &stopped) ||
        !review_markers(&review, &stopped) || !review_handout(&review, &stopped)) {
        g_string_append(faults, stopped->message);
    }
    return faults->len == 0 || fail(error, "%s", g_strchomp(faults->str));
}
