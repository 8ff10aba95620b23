#include "grader/course/class/run.h"

#include "base/error.h"
#include "grader/assignment/folder.h"
#include "grader/course/store/workers.h"
#include "grader/course/term/variants.h"
#include "grader/grade/work.h"

#include <string.h>

typedef enum {
    OUTCOME_MADE,    /* a new result waits in the scratch folder */
    OUTCOME_FETCHED, /* so does a copy of one from a shard's folder */
    OUTCOME_IN_CACHE,
    OUTCOME_UNGRADED,
    OUTCOME_MISSING,
    OUTCOME_UNREADABLE,
} JobOutcome;

typedef struct {
    JobOutcome outcome;
    char text[500]; /* a key, or a problem */
} JobReply;

typedef struct {
    ClassRun *run;
    Grader *seeded_grader; /* in a worker, once it has needed one */
    const char *compiler;  /* its fingerprint; NULL if any will do */
    GHashTable *made;      /* the keys of the results of this run */
} Pool;

static bool reply_with(JobReply *reply, JobOutcome outcome, const char *text)
{
    reply->outcome = outcome;
    g_strlcpy(reply->text, intern_shown(text), sizeof reply->text);
    return true;
}

static const char *draft_path(const Pool *pool, const Student *student)
{
    return intern_printf("%s/result-%s", pool->run->term.folder->scratch, student->slug);
}

/* Whether that folder has a whole result. Shards may each have a compiler of their own, so a merge
 * takes any. */
static bool has_result(const Pool *pool, const char *folder, const char *key)
{
    g_autoptr(Grade) grade =
        store_load(pool->run->options->assignment, folder_result_path(folder, key), false);
    return grade != NULL && store_is_whole(grade) &&
           (pool->compiler == NULL || grade->compiler == NULL ||
            strcmp(grade->compiler, pool->compiler) == 0);
}

static bool make_result(const Pool *pool, Grader *grader, const Submission *submission,
                        const char *draft, GError **error)
{
    g_autoptr(Grade) grade =
        grader != NULL ? store_grade(grader, submission, pool->compiler, draft, error) : NULL;
    return grade != NULL &&
           (pool->run->options->variant == NULL ||
            variant_record(grade->assignment, submission, draft, error)) &&
           store_save(grade, error);
}

/* The same under the student's own rules, which come from the phrase and `id`. */
static bool make_own_result(const Pool *pool, const char *id, const Submission *submission,
                            const char *draft, GError **error)
{
    Rubric rubric = pool->run->seeded;
    g_autoptr(Assignment) own =
        assignment_variant(rubric.assignment, pool->run->options->variant, id, error);
    if (own == NULL) {
        return false;
    }
    rubric.assignment = own;
    /* Their worlds are run with their own solution. Only this worker's process is affected. */
    assignment_offer_reference(own);
    g_autoptr(Grader) grader = grader_new(&rubric, error);
    bool is_made = make_result(pool, grader, submission, draft, error);
    assignment_offer_reference(pool->run->options->assignment);
    return is_made;
}

/* The grader for the class's rules. Hidden probes take a moment to make, so that waits until there
 * is code to try them on. */
static Grader *usual_grader(Pool *pool, const Submission *submission, GError **error)
{
    const ClassRun *run = pool->run;
    if (submission->code == NULL || run->seeded.has_seed == run->options->rubric->has_seed) {
        return run->grader;
    }
    if (pool->seeded_grader == NULL) {
        pool->seeded_grader = grader_new(&run->seeded, error);
    }
    return pool->seeded_grader;
}

static bool work(void *data, void *student, void *reply, GError **error)
{
    Pool *pool = data;
    const ClassOptions *options = pool->run->options;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Submission) submission = student_open_work(student, &fault);
    if (submission == NULL) {
        return fault_is_not_ours(&fault, error) &&
               reply_with(reply, OUTCOME_UNREADABLE, fault->message);
    }
    if (submission->is_empty) {
        return submission->notes->len > 0
                   ? reply_with(reply, OUTCOME_UNREADABLE, submission->notes->pdata[0])
                   : reply_with(reply, OUTCOME_MISSING, "");
    }
    const char *id = NULL;
    if (options->per_student != NULL &&
        (id = variant_id_of(student, options->per_student, error)) == NULL) {
        return false;
    }
    const char *key =
        store_key(intern_take(g_strjoin(" ", pool->run->fingerprint, id, NULL)), submission);
    const char *draft = draft_path(pool, student);
    /* A shard's result comes first, as the shard may have been told to --regrade. */
    for (char **other = options->shard_folders; options->merge && *other != NULL; other++) {
        if (has_result(pool, *other, key)) {
            return file_copy_tree(folder_result_path(*other, key), draft, error) &&
                   reply_with(reply, OUTCOME_FETCHED, key);
        }
    }
    if (!options->regrade && has_result(pool, options->folder, key)) {
        return reply_with(reply, OUTCOME_IN_CACHE, key);
    }
    if (options->merge) {
        return reply_with(reply, OUTCOME_UNGRADED, "no shard has graded it");
    }
    bool is_made = id != NULL ? make_own_result(pool, id, submission, draft, error)
                              : make_result(pool, usual_grader(pool, submission, error), submission,
                                            draft, error);
    return is_made && reply_with(reply, OUTCOME_MADE, key);
}

static bool take_result(Pool *pool, Student *student, JobOutcome outcome, const char *key,
                        GError **error)
{
    ClassRun *run = pool->run;
    Folder *folder = run->term.folder;
    const char *path = folder_result_path(folder->path, key);
    /* Someone with the same files may have got there first. */
    bool is_kept =
        outcome == OUTCOME_IN_CACHE ||
        (outcome == OUTCOME_MADE && !run->options->regrade && has_result(pool, folder->path, key));
    /* The draft is read before it is moved, as another shard may then replace it at any moment. */
    student->grade = store_load(
        student->assignment, outcome == OUTCOME_IN_CACHE ? path : draft_path(pool, student), false);
    if (student->grade == NULL) {
        return fail(error, "%s: the result has gone; run the command again", path);
    }
    if (!is_kept && !folder_keep_result(folder, draft_path(pool, student), key, error)) {
        return false;
    }
    student->grade->folder = path;
    map_add(folder->results, key);
    if (outcome == OUTCOME_MADE) {
        map_add(pool->made, key);
    }
    bool is_new = g_hash_table_contains(pool->made, key);
    run->graded += is_new;
    run->reused += !is_new;
    student->status = STATUS_ZERO;
    for (size_t i = 0; i < student->grade->part_count; i++) {
        student->status =
            result_points(&student->grade->parts[i]) != 0 ? STATUS_GRADED : student->status;
    }
    return true;
}

static bool take(void *data, void *item, const void *answer, const char *failure, GError **error)
{
    Pool *pool = data;
    Student *student = item;
    const JobReply *reply = answer;
    if (failure == NULL && reply->outcome < OUTCOME_UNGRADED) {
        return take_result(pool, student, reply->outcome, reply->text, error);
    }
    bool has_failed = failure != NULL || reply->outcome == OUTCOME_UNGRADED;
    student->status = has_failed                          ? STATUS_FAILED
                      : reply->outcome == OUTCOME_MISSING ? STATUS_MISSING
                                                          : STATUS_UNREADABLE;
    student_fill(&student->problem, failure != NULL ? failure : reply->text);
    pool->run->ungraded += has_failed && failure == NULL;
    return true;
}

bool pool_grade(ClassRun *run, GError **error)
{
    Roster *roster = run->term.roster;
    /* A shard knows the whole class until now, so that it gives work to the same people as a merge.
     */
    for (guint i = roster->students->len; run->options->is_shard && i-- > 0;) {
        Student *student = roster->students->pdata[i];
        if (student->is_elsewhere || !student_has_work(student)) {
            roster_set_aside(roster, student);
        }
    }
    g_autoptr(GHashTable) made = map_new();
    g_autoptr(GPtrArray) students = roster_with_files(roster);
    Pool pool = {run, NULL, run->options->merge ? NULL : fingerprint_of_compiler(), made};
    return workers_run(&(WorkerJobs){"Grading", students, work, take, &pool}, run->options->jobs,
                       error);
}
