/* Grading flocker.c: each force, then deliberate(), then what it does beyond the assignment. */
#include "grader/grader.h"

#include "base/error.h"
#include "grader/check/check.h"
#include "grader/check/extensions.h"
#include "grader/check/isolate.h"
#include "grader/report/pictures.h"
#include "text/text.h"

#include <string.h>

/* CPU time for one tag's probes; less in a second try, when the other forces are left out. */
#define TAG_SECONDS 2.0
#define SECOND_TRY_SECONDS 0.5

enum { MOST_COMPILER_OUTPUT = 6000, MOST_PRINTED_LINES = 15 };

typedef struct {
    const Grader *grader;
    const GradeOptions *options;
    Allowance *allowance;
    Grade *grade;
    Examinee *examinees[CODE_TAG_COUNT]; /* whose answers each tag was graded by */
    unsigned readings[CODE_TAG_COUNT];
    unsigned silent; /* a set of forces */
} Exam;

static Check check_for(const Exam *exam, Examinee *examinee, TagResult *result)
{
    return (Check){.sheet = &exam->grader->probes->sheets[result->tag],
                   .rubric = exam->grader->rubric,
                   .examinee = examinee,
                   .show_hidden = exam->options->show_hidden,
                   .result = result};
}

static unsigned broken_forces(const Grade *grade)
{
    unsigned broken = 0;
    for (unsigned force = 0; force < FORCE_COUNT; force++) {
        broken |= grade->tags[force].fault != NULL ? 1U << force : 0;
    }
    return broken;
}

static unsigned right_forces(const Grade *grade)
{
    unsigned right = 0;
    for (unsigned force = 0; force < FORCE_COUNT; force++) {
        right |= grade->tags[force].passed ? 1U << force : 0;
    }
    return right;
}

static void check_forces(Exam *exam, Examinee *examinee)
{
    for (Tag tag = 0; tag < (Tag)FORCE_COUNT; tag++) {
        Check check = check_for(exam, examinee, &exam->grade->tags[tag]);
        check_force(&check);
        exam->examinees[tag] = examinee;
        exam->readings[tag] = check.reading;
        exam->silent |= check.is_silent ? 1U << tag : 0;
    }
    exam->examinees[TAG_DELIBERATE] = examinee;
    exam->readings[TAG_DELIBERATE] = exam->readings[TAG_CENTERING];
}

/* Gives each force that was stopped a second try with the others left out, and keeps the better. */
static void check_forces_alone(Exam *exam, Examinee *isolated)
{
    unsigned rescued = 0;
    bool did_harm = false;
    for (Tag tag = 0; tag < (Tag)FORCE_COUNT; tag++) {
        TagResult *first = &exam->grade->tags[tag];
        if (first->fault == NULL) {
            continue;
        }
        TagResult second;
        result_init(&second, tag, first->max_points);
        Check check = check_for(exam, isolated, &second);
        check_force(&check);
        bool is_better = second.points > first->points || second.fault == NULL;
        did_harm |= second.points < first->points;
        /* With equal points, the second try blames the right line where two forces crash. */
        if (second.points < first->points || (!is_better && second.example == NULL)) {
            result_clear(&second);
            continue;
        }
        result_clear(first);
        *first = second;
        rescued |= is_better ? 1U << tag : 0;
        exam->examinees[tag] = isolated;
        exam->readings[tag] = check.reading;
        exam->silent |= check.is_silent ? 1U << tag : 0;
    }
    if (rescued != 0 || (broken_forces(exam->grade) == ALL_FORCES && !did_harm)) {
        exam->examinees[TAG_DELIBERATE] = isolated;
    }
    if (rescued != 0) {
        g_autofree char *names = forces_join(rescued);
        g_ptr_array_add(exam->grade->notes,
                        g_strdup_printf("A force that was switched off stopped your code. It was "
                                        "left out so that %s could be graded.",
                                        names));
    }
}

static void find_extensions(const Exam *exam)
{
    Grade *grade = exam->grade;
    bool stops = false;
    if (grade->tags[TAG_DELIBERATE].fault == NULL) {
        grade->extensions = extensions_in_code(exam->examinees[TAG_DELIBERATE],
                                               &exam->grader->probes->sheets[TAG_DELIBERATE],
                                               ALL_FORCES & ~broken_forces(grade), &stops);
    }
    if (stops) {
        g_ptr_array_add(grade->notes, g_strdup("With with-extensions on, your code crashes or does "
                                               "not finish. That costs no points here."));
    }
}

static void note_refusals(Grade *grade, const Host *host)
{
    g_autofree char *refusals = host_refusals(host);
    if (refusals != NULL) {
        g_ptr_array_add(grade->notes,
                        g_strdup_printf("Your code tried to %s, and was refused. It may only "
                                        "compute and print.",
                                        refusals));
    }
}

static char *first_lines(const char *text)
{
    g_autofree char *whole = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(whole, "\n", MOST_PRINTED_LINES + 1);
    if (g_strv_length(lines) > MOST_PRINTED_LINES) {
        g_free(lines[MOST_PRINTED_LINES]);
        lines[MOST_PRINTED_LINES] = g_strdup("[cut short]");
    }
    return g_strjoinv("\n", lines);
}

static bool examine(Exam *exam, const Submission *submission, Brain *brain, GError **error)
{
    Grade *grade = exam->grade;
    g_autoptr(Examinee) examinee = examinee_new(brain, TAG_SECONDS, error);
    if (examinee == NULL) {
        return false;
    }
    check_forces(exam, examinee);

    bool try_alone = broken_forces(grade) != 0 && examinee->load_fault == NULL;
    g_autoptr(Brain) guarded = try_alone ? isolate_forces(submission, exam->allowance) : NULL;
    g_autoptr(Examinee) isolated = NULL;
    if (guarded != NULL) {
        isolated = examinee_new(guarded, SECOND_TRY_SECONDS, error);
        if (isolated == NULL) {
            return false;
        }
        check_forces_alone(exam, isolated);
    }

    Check check = check_for(exam, exam->examinees[TAG_DELIBERATE], &grade->tags[TAG_DELIBERATE]);
    check_deliberate(&check, right_forces(grade), broken_forces(grade), exam->silent);
    find_extensions(exam);
    note_refusals(grade, examinee->host);
    g_free(grade->printed);
    grade->printed = first_lines(examinee->printed->str);

    for (Tag tag = 0; exam->options->pictures && tag < (Tag)CODE_TAG_COUNT; tag++) {
        host_restart(exam->examinees[tag]->host); /* it may remember hidden probes */
        if (!picture_code_tag(&grade->tags[tag], &exam->grader->probes->sheets[tag],
                              exam->readings[tag], exam->examinees[tag], error)) {
            return false;
        }
    }
    return examinee_is_sound(examinee, error) &&
           (isolated == NULL || examinee_is_sound(isolated, error));
}

static void set_compiler_output(Grade *grade, const char *text)
{
    g_free(grade->compiler_output);
    grade->compiler_output = g_strchomp(text_clean(text, strlen(text), MOST_COMPILER_OUTPUT));
}

static void give_up(Grade *grade, CodeStatus status, const char *summary)
{
    grade->code = status;
    for (Tag tag = 0; tag < (Tag)CODE_TAG_COUNT; tag++) {
        result_summarize(&grade->tags[tag], "%s", summary);
    }
}

bool grade_code(const Grader *grader, const Submission *submission, const GradeOptions *options,
                Allowance *allowance, Grade *grade, Brain **brain, GError **error)
{
    grade->compiler_output = g_strdup("");
    grade->printed = g_strdup("");
    if (submission->code == NULL) {
        give_up(grade, CODE_MISSING, "there is no flocker.c");
        return true;
    }
    g_autoptr(GError) failure = NULL;
    *brain = brain_open(submission->code->path, &(BrainOptions){.allowance = allowance}, &failure);
    if (g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        set_compiler_output(grade, failure->message);
        give_up(grade, CODE_DOES_NOT_COMPILE, "flocker.c does not compile");
        return true;
    }
    if (*brain == NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    set_compiler_output(grade, brain_warnings(*brain));
    Exam exam = {.grader = grader, .options = options, .allowance = allowance, .grade = grade};
    return examine(&exam, submission, *brain, error);
}
