#include "grader/course/pages/pages.h"

#include "base/number.h"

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
    g_array_sort(totals, number_compare);
    summary.count = totals->len;
    if (summary.count > 0) {
        summary.mean = round(10 * sum / totals->len) / 10;
        summary.median = (g_array_index(totals, double, totals->len / 2) +
                          g_array_index(totals, double, (totals->len - 1) / 2)) /
                         2;
    }
    return summary;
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

bool index_write(const Term *term, Data *page, GError **error)
{
    const Roster *roster = term->roster;
    Summary summary = summary_of(roster);
    data_set(page, "layout", roster->layout->title);
    data_set(page, "out_of", points_text(rubric_total(term->rubric)));
    data_set(page, "terms", intern_take(policy_describe(term->policy)));
    data_set_flag(page, "has_hidden_probes", term->rubric->has_seed);
    data_set(page, "median", points_text(summary.median));
    data_set_number(page, "totals", (double)summary.count);
    data_set(page, "mean", points_text(summary.mean));
    for (Status status = 0; status < STATUS_COUNT; status++) {
        data_set_flag(data_add_text(page, "status", status_names[status]), "is_bad",
                      status >= STATUS_UNREADABLE);
    }
    for (guint i = 0; i < roster->warnings->len; i++) {
        data_add_text(page, "warning", roster->warnings->pdata[i]);
    }
    add_gallery(page, roster);
    for (guint i = 0; i < term->policy->markers->len; i++) {
        Data *marker = data_add_text(page, "marker", term->policy->markers->pdata[i]);
        data_set(marker, "page", marking_page_of(term->policy, i));
    }
    return similar_write(term, page, error) &&
           page_write(term->folder, "index.html", "pages/index.xsl", page, error);
}
