#include "grader/course/pages/pages.h"

#include "grader/course/pages/page.h"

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

static void add_summary(Data *page, const Roster *roster)
{
    Summary summary = summary_of(roster);
    data_set(page, "median", points_text(summary.median).text);
    data_set_number(page, "totals", (double)summary.count);
    data_set(page, "mean", points_text(summary.mean).text);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        data_set_flag(data_add_text(page, "status", status_name(status)), "is_bad",
                      status >= STATUS_UNREADABLE);
    }
    for (guint i = 0; i < roster->warnings->len; i++) {
        data_add_text(page, "warning", roster->warnings->pdata[i]);
    }
}

static void add_gallery(Data *page, const Roster *roster)
{
    g_autoptr(GPtrArray) all = stories_authors(roster);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Student *first = authors->pdata[0];
        Data *work = data_add(page, "work");
        for (guint j = 0; j < authors->len; j++) {
            data_add_text(work, "author", ((const Student *)authors->pdata[j])->slug);
        }
        for (guint j = 0; first->grade != NULL && j < first->grade->films->len; j++) {
            page_add_film(work, first, j);
        }
    }
}

bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                 GError **error)
{
    g_autoptr(Data) page = page_new(roster->assignment, "");
    g_autofree char *terms = policy_describe(policy);
    data_set(page, "layout", roster->layout->title);
    data_set(page, "out_of", points_text(rubric_total(rubric)).text);
    data_set(page, "terms", terms);
    data_set_flag(page, "has_hidden_probes", rubric->has_seed);
    columns_describe(page, roster, rubric, policy_costs_points(policy));
    add_summary(page, roster);
    add_gallery(page, roster);
    for (guint i = 0; i < policy->markers->len; i++) {
        g_autofree char *path = marking_page_of(policy, i);
        data_set(data_add_text(page, "marker", policy->markers->pdata[i]), "page", path);
    }
    return pairs_write(folder, roster, page, error) &&
           page_write(folder, "index.html", "pages/index.xsl", page, error);
}
