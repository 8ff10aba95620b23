#include "grader/exam.h"

Examinee *exam_enroll(Exam *exam, Brain *brain, double tag_seconds, GError **error)
{
    Examinee *examinee = examinee_new(brain, tag_seconds, error);
    if (examinee != NULL) {
        g_ptr_array_add(exam->examinees, examinee);
    }
    return examinee;
}

Check exam_check(const Exam *exam, Examinee *examinee, TagResult *result)
{
    return (Check){.sheet = &exam->grader->probes->sheets[result->tag],
                   .rubric = exam->grader->rubric,
                   .examinee = examinee,
                   .show_hidden = exam->options->show_hidden,
                   .result = result};
}

Attempt exam_attempt(const Exam *exam, Examinee *examinee, Tag force)
{
    TagResult result;
    result_init(&result, force, exam->grader->rubric->points[force]);
    Check check = exam_check(exam, examinee, &result);
    check_force(&check);
    return (Attempt){result,        examinee,       check.replies, check.mishap.trail,
                     check.reading, check.is_silent};
}

void attempt_clear(Attempt *attempt)
{
    if (attempt->result.mistakes != NULL) {
        result_clear(&attempt->result);
    }
    g_free(attempt->replies);
    *attempt = (Attempt){0};
}

unsigned exam_broken(const Exam *exam)
{
    unsigned broken = 0;
    for (unsigned force = 0; force < FORCE_COUNT; force++) {
        broken |= exam->attempts[force].result.fault != NULL ? 1U << force : 0;
    }
    return broken;
}
