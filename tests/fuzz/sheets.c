/* A file of marks, and a gradebook. */
#include "grader/assignment/folder.h"
#include "grader/course/roster/gradebook.h"
#include "grader/course/term/marks.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdio.h>

static const Assignment *assignment;

static Roster *small_class(void)
{
    Roster *roster = roster_new(assignment);
    roster_enrol(roster, "101", "Ada Example")->marks.numbers[MARK_TOTAL] = 80.5;
    roster_enrol(roster, "102", "Zoë Sample")->marks.numbers[MARK_TOTAL] = 0;
    return roster;
}

static void read_marks(const char *path, const Rubric *rubric)
{
    g_autoptr(Roster) roster = small_class();
    g_autoptr(GError) error = NULL;
    g_autoptr(Sheet) sheet = marks_open(path, &error);
    bool is_read = sheet != NULL && marks_read(sheet, roster, rubric, &error);
    g_assert_true(is_read == (error == NULL));
    for (guint i = 0; error == NULL && i < roster->students->len; i++) {
        g_assert_false(isinf(student_total(roster, roster->students->pdata[i])));
    }
}

static void fill_gradebook(const char *path, const Rubric *rubric)
{
    g_autoptr(Roster) roster = small_class();
    g_autoptr(GError) error = NULL;
    g_autoptr(Gradebook) gradebook = gradebook_read(path, path, NULL, roster, &error);
    g_assert_true((gradebook == NULL) != (error == NULL));
    if (gradebook != NULL) {
        g_autoptr(GBytes) filled = gradebook_fill(gradebook, roster, rubric_total(rubric), true);
        g_assert_cmpuint(g_bytes_get_size(filled), >, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    assignment = assignment != NULL ? assignment : assignment_select(NULL, NULL, NULL);
    g_assert_nonnull(assignment);
    FILE *file = tmpfile();
    g_assert_true(fwrite(data, 1, size, file) == size && fflush(file) == 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fileno(file));
    g_autoptr(Rubric) rubric = rubric_parse(assignment, "rubric", "version = 1", NULL);
    read_marks(path, rubric);
    fill_gradebook(path, rubric);
    fclose(file);
    return 0;
}
