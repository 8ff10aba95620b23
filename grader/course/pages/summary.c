#include "grader/course/pages/summary.h"

#include <math.h>

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Summary summary_of(const Roster *roster)
{
    Summary summary = {.mean = NAN, .median = NAN};
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(double));
    double sum = 0;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        double total = student_total(roster, student);
        summary.statuses[student->status]++;
        summary.late += student->late;
        summary.penalised += student_penalty(student) > 0 ||
                             (isnan(total) && student->grade != NULL &&
                              student->lateness.percent + student->lateness.points > 0);
        if (!isnan(total)) {
            g_array_append_val(totals, total);
            sum += total;
        }
    }
    g_array_sort(totals, compare_numbers);
    summary.count = totals->len;
    if (summary.count > 0) {
        summary.mean = round(10 * sum / totals->len) / 10;
        summary.median = (g_array_index(totals, double, totals->len / 2) +
                          g_array_index(totals, double, (totals->len - 1) / 2)) /
                         2;
    }
    return summary;
}
