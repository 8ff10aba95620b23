#include "grader/course/class/run.h"

#include "base/error.h"
#include "grader/assignment/folder.h"
#include "grader/course/store/store.h"
#include "grader/course/store/workers.h"
#include "grader/course/term/variants.h"
#include "grader/grade/work.h"
#include "grader/submission/names.h"

#include <string.h>

typedef enum {
    OUTCOME_MADE,    /* a new result waits in the scratch folder */
    OUTCOME_FETCHED, /* so does a copy of one from a shard's folder */
    OUTCOME_IN_CACHE,
    OUTCOME_UNGRADED,
    OUTCOME_MISSING,
    OUTCOME_UNREADABLE,
    OUTCOME_FAILED,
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

static JobReply reply_with(JobOutcome outcome, const char *text)
{
    JobReply reply = {.outcome = outcome};
    g_autofree char *shown = names_shown(text);
    g_strlcpy(reply.text, shown, sizeof reply.text);
    return reply;
}

static char *draft_path(const Pool *pool, const Student *student)
{
    return g_strdup_printf("%s/result-%s", pool->run->folder->scratch, student->slug);
}

/* The path of a whole result in that folder, or NULL. Shards may each have a compiler of their own,
 * so a merge takes any. */
static char *find_result(const Pool *pool, const char *folder, const char *key)
{
    g_autofree char *path = folder_result_path(folder, key);
    g_autoptr(Grade) grade = store_load(pool->run->roster->assignment, path);
    bool fits = grade != NULL && store_is_whole(grade) &&
                (pool->compiler == NULL || grade->compiler == NULL ||
                 strcmp(grade->compiler, pool->compiler) == 0);
    return fits ? g_steal_pointer(&path) : NULL;
}

static bool make_result(const Pool *pool, Grader *grader, const Submission *submission,
                        const char *draft, GError **error)
{
    g_autoptr(Grade) grade = store_grade(grader, submission, pool->compiler, draft, error);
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
    bool is_made = grader != NULL && make_result(pool, grader, submission, draft, error);
    assignment_offer_reference(pool->run->roster->assignment);
    return is_made;
}

/* The same under the class's rules. Hidden probes take a moment to make, so that waits until there
 * is code to try them on. */
static bool make_usual_result(Pool *pool, const Submission *submission, const char *draft,
                              GError **error)
{
    const ClassRun *run = pool->run;
    if (submission->code == NULL || run->seeded.has_seed == run->options->rubric->has_seed) {
        return make_result(pool, run->grader, submission, draft, error);
    }
    if (pool->seeded_grader == NULL) {
        pool->seeded_grader = grader_new(&run->seeded, error);
    }
    return pool->seeded_grader != NULL &&
           make_result(pool, pool->seeded_grader, submission, draft, error);
}

static JobReply do_job(Pool *pool, const Student *student)
{
    const ClassOptions *options = pool->run->options;
    g_autoptr(GError) error = NULL;
    g_autoptr(Submission) submission = submission_open_parts(
        pool->run->roster->assignment, &g_array_index(student->parts, SubmissionPart, 0),
        student->parts->len, &error);
    if (submission == NULL) {
        bool is_theirs = g_error_matches(error, FLOCKWORK_ERROR, ERROR_BRAIN);
        return reply_with(is_theirs ? OUTCOME_UNREADABLE : OUTCOME_FAILED, error->message);
    }
    if (submission->is_empty) {
        return submission->notes->len > 0
                   ? reply_with(OUTCOME_UNREADABLE, submission->notes->pdata[0])
                   : reply_with(OUTCOME_MISSING, "");
    }
    const char *id =
        options->per_student != NULL ? variant_id_of(student, options->per_student, &error) : NULL;
    if (error != NULL) {
        return reply_with(OUTCOME_FAILED, error->message);
    }
    g_autofree char *fingerprint =
        g_strconcat(pool->run->fingerprint, id != NULL ? " " : NULL, id, NULL);
    g_autofree char *key = store_key(fingerprint, submission);
    g_autofree char *draft = draft_path(pool, student);
    /* A shard's result comes first, as the shard may have been told to --regrade. */
    for (char **other = options->shard_folders; options->merge && *other != NULL; other++) {
        g_autofree char *found = find_result(pool, *other, key);
        if (found != NULL) {
            return file_copy_tree(found, draft, &error)
                       ? reply_with(OUTCOME_FETCHED, key)
                       : reply_with(OUTCOME_FAILED, error->message);
        }
    }
    g_autofree char *cached = options->regrade ? NULL : find_result(pool, options->folder, key);
    if (cached != NULL) {
        return reply_with(OUTCOME_IN_CACHE, key);
    }
    if (options->merge) {
        return reply_with(OUTCOME_UNGRADED, "no shard has graded it");
    }
    bool is_made = id != NULL ? make_own_result(pool, id, submission, draft, &error)
                              : make_usual_result(pool, submission, draft, &error);
    return is_made ? reply_with(OUTCOME_MADE, key) : reply_with(OUTCOME_FAILED, error->message);
}

/* They are most of a record, and only the student's own page needs them. */
static void drop_figures(PartResult *result)
{
    g_ptr_array_set_size(result->figures, 0);
    for (guint i = 0; i < result->findings->len; i++) {
        g_ptr_array_set_size(((Finding *)result->findings->pdata[i])->figures, 0);
    }
}

static bool take_reply(Pool *pool, Student *student, const JobReply *reply, GError **error)
{
    if (reply->outcome >= OUTCOME_UNGRADED) {
        student->status = reply->outcome == OUTCOME_MISSING      ? STATUS_MISSING
                          : reply->outcome == OUTCOME_UNREADABLE ? STATUS_UNREADABLE
                                                                 : STATUS_FAILED;
        student->problem = *reply->text != '\0' ? g_strdup(reply->text) : NULL;
        pool->run->ungraded += reply->outcome == OUTCOME_UNGRADED;
        return true;
    }
    g_autofree char *draft = draft_path(pool, student);
    g_autofree char *path = folder_result_path(pool->run->folder->path, reply->text);
    if (reply->outcome == OUTCOME_IN_CACHE) {
        student->grade = store_load(pool->run->roster->assignment, path);
    } else if ((student->grade = store_load(pool->run->roster->assignment, draft)) != NULL) {
        g_free(student->grade->folder);
        student->grade->folder = g_strdup(path);
        bool replaces = pool->run->options->regrade || reply->outcome == OUTCOME_FETCHED;
        g_autofree char *twin =
            replaces ? NULL : find_result(pool, pool->run->folder->path, reply->text);
        if (twin == NULL && !folder_keep_result(pool->run->folder, draft, reply->text, error)) {
            return false;
        }
    }
    if (student->grade == NULL) {
        return fail(error, "%s: the result has gone; run the command again", path);
    }
    if (reply->outcome == OUTCOME_MADE) {
        g_hash_table_add(pool->made, g_strdup(reply->text));
    }
    bool is_new = g_hash_table_contains(pool->made, reply->text);
    pool->run->graded += is_new;
    pool->run->reused += !is_new;
    student->status = STATUS_ZERO;
    for (size_t i = 0; i < student->grade->part_count; i++) {
        PartResult *result = &student->grade->parts[i];
        student->status = result_points(result) != 0 ? STATUS_GRADED : student->status;
        drop_figures(result);
    }
    return true;
}

static bool has_files(void *data, size_t index)
{
    return student_has_files(((const Pool *)data)->run->roster->students->pdata[index]);
}

static void work(void *data, size_t index, void *reply)
{
    Pool *pool = data;
    *(JobReply *)reply = do_job(pool, pool->run->roster->students->pdata[index]);
}

static bool take(void *data, size_t index, const void *reply, const char *failure, GError **error)
{
    Pool *pool = data;
    JobReply taken =
        failure != NULL ? reply_with(OUTCOME_FAILED, failure) : *(const JobReply *)reply;
    return take_reply(pool, pool->run->roster->students->pdata[index], &taken, error);
}

bool pool_grade(ClassRun *run, GError **error)
{
    g_autofree char *compiler = run->options->merge ? NULL : fingerprint_of_compiler();
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Pool pool = {.run = run, .compiler = compiler, .made = made};
    WorkerJobs jobs = {
        "Grading", run->roster->students->len, sizeof(JobReply), has_files, work, take, &pool};
    return workers_run(&jobs, run->options->jobs, error);
}
