#include "grader/rubric/rubric.h"

#include "grader/assignment/folder.h"
#include "tests/fuzz/fuzz.h"
#include "text/text.h"

static const Assignment *assignment;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    assignment = assignment != NULL ? assignment : assignment_select(NULL, NULL, NULL);
    g_assert_nonnull(assignment);
    g_autofree char *text = text_decode("f", (const char *)data, size, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Rubric) rubric = rubric_parse(assignment, "f", text != NULL ? text : "", &error);
    g_assert_true((rubric == NULL) != (error == NULL));
    if (rubric != NULL) {
        g_autofree char *written = rubric_to_text(rubric, true);
        g_autoptr(Rubric) again = rubric_parse(assignment, "f", written, &error);
        g_assert_no_error(error);
        g_autofree char *rewritten = rubric_to_text(again, true);
        g_assert_cmpstr(written, ==, rewritten);
        g_assert_cmpfloat(rubric_total(rubric), ==, rubric_total(again));
    }
    return 0;
}
