/* From files to a Work: the compiler and the references. */
#include "grader/assignment/stamp.h"
#include "grader/check/prober.h"
#include "grader/grade/work.h"
#include "runner/confined.h"

static unsigned extensions_in_files(const Submission *submission)
{
    for (size_t i = 0; i < submission->extras->len; i++) {
        const SubmissionFile *file = submission->extras->pdata[i];
        /* A C file with no main() is only a part of flocker.c. */
        bool can_run =
            !g_str_has_suffix(file->name, ".c") ||
            (file->text != NULL && g_regex_match_simple("\\bmain\\s*\\(", file->text, 0, 0));
        if (!file->untouched && !file->is_attempt &&
            g_regex_match_simple("\\.(c|cc|cpp|py|java|js|ts|sh|rb|pl|rs|go|lua|r|jl)$", file->name,
                                 G_REGEX_CASELESS, 0) &&
            can_run) {
            return EXTENSION_PROGRAM;
        }
    }
    return 0;
}

static void take_worlds(const Assignment *assignment, const Submission *submission, Work *work)
{
    for (size_t i = 0; i < assignment->part_count; i++) {
        const SubmissionFile *file = submission_world(submission, assignment->parts[i].name);
        if (file != NULL) {
            work->worlds[i] = (HandedWorld){file->name, file->text, file->unreadable, file->comment,
                                            file->untouched};
        }
    }
}

Grade *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                        GError **error)
{
    g_autoptr(RunnerMaker) maker = confined_maker_new(GRADE_SECONDS);
    g_autoptr(GError) refusal = NULL;
    const char *note = NULL;
    g_autoptr(Runner) code = submission->code != NULL
                                 ? confined_open(maker, submission->code->path, &note, &refusal)
                                 : NULL;
    if (refusal != NULL && !g_error_matches(refusal, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return NULL;
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_ptr_array_extend(notes, submission->notes, NULL, NULL);
    g_autofree char *mismatch = stamp_mismatch(grader->rubric->assignment, submission->stamp);
    if (mismatch != NULL) {
        g_ptr_array_insert(notes, 0, mismatch);
    }
    if (note != NULL) {
        g_ptr_array_add(notes, (char *)note);
    }
    g_autofree char *guards = confined_guards();
    g_autoptr(RunnerMaker) measure_maker = confined_maker_new(0);
    Work work = {code, refusal != NULL ? refusal->message : NULL, .notes = notes,
                 .confinement = guards, .measure_maker = measure_maker};
    take_worlds(grader->rubric->assignment, submission, &work);

    g_autoptr(RunnerMaker) reference_maker = confined_maker_new(0);
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func((GDestroyNotify)runner_free);
    static const char *const names[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE, NULL};
    for (const char *const *name = names; *name != NULL && brain_has_reference(); name++) {
        Runner *reference = confined_open(reference_maker, *name, NULL, error);
        if (reference == NULL) {
            return NULL;
        }
        g_ptr_array_add(references, reference);
        work.references[work.reference_count].name = *name;
        work.references[work.reference_count++].runner = reference;
    }
    g_autoptr(Grade) grade = grade_work(grader, &work, options, error);
    if (grade == NULL || !runner_maker_is_sound(maker, error) ||
        !runner_maker_is_sound(reference_maker, error)) {
        return NULL;
    }
    grade->extensions |= extensions_in_files(submission);
    if (mismatch != NULL) {
        grade->other_rules = grade->needs_look = true;
        g_ptr_array_add(grade->staff_notes, g_strdup(mismatch));
    }
    return g_steal_pointer(&grade);
}
