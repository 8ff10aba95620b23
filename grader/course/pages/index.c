#include "grader/course/pages/index.h"

#include "grader/course/pages/findings.h"
#include "grader/course/pages/html.h"
#include "grader/course/pages/marking.h"
#include "grader/course/pages/pairs.h"
#include "grader/course/pages/stories.h"
#include "grader/course/pages/summary.h"

#include <math.h>

enum { BINS = 10, OPEN_UP_TO = 12 };

typedef struct {
    GString *html;
    const Roster *roster;
    const Rubric *rubric;
    const Policy *policy;
    Summary summary;
} ClassPage;

static void put_tiles(const ClassPage *page)
{
    const Summary *summary = &page->summary;
    g_string_append(page->html, "<dl class=tiles>\n");
    if (summary->count > 0) {
        html_put(page->html, "<div><dt>median<dd>%s</div><div><dt>mean<dd>%s</div>\n",
                 points_text(summary->median).text, points_text(summary->mean).text);
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        html_put(page->html, "<div class=\"%s\"><dt>%s<dd>%zu</div>\n",
                 summary->statuses[status] == 0 ? "none"
                 : status >= STATUS_UNREADABLE  ? "bad"
                                                : "",
                 status_name(status), summary->statuses[status]);
    }
    html_put(page->html, "<div class=\"%s\"><dt>late<dd>%zu</div>\n",
             summary->late == 0 ? "none" : "", summary->late);
    size_t unmarked = marking_count_unmarked(page->roster, NULL);
    html_put(page->html,
             "<div class=\"%s\"><dt><a href=" MARKING_PAGE ">unmarked</a><dd>%zu</div></dl>\n",
             unmarked == 0 ? "none" : "warn", unmarked);
}

static void put_attention(const ClassPage *page)
{
    const Roster *roster = page->roster;
    g_autoptr(GString) items = g_string_new(NULL);
    guint count = roster->warnings->len;
    for (guint i = 0; i < roster->warnings->len; i++) {
        html_put(items, "<li>%s\n", (const char *)roster->warnings->pdata[i]);
    }
    for (int status = STATUS_FAILED; status >= 0; status--) {
        for (guint i = 0; i < roster->students->len; i++) {
            const Student *student = roster->students->pdata[i];
            const Result *result = student->result;
            g_autofree char *notes = student_notes(student);
            if ((int)student->status == status && student_needs_look(student)) {
                html_put(items,
                         "<li><a href=\"feedback/%s.html\"><bdi>%s</bdi></a>:", student->slug,
                         student->label);
                if (result == NULL) {
                    html_put(items, " <span class=\"tag bad\">%s</span>",
                             status_name(student->status));
                }
                html_put(items, " %s\n", notes);
                count++;
            }
        }
    }
    if (count > 0) {
        g_string_append_printf(
            page->html,
            "<details id=attention class=card%s><summary><h2>To look at (%u)</h2>"
            "</summary><ul>\n%s</ul></details>\n",
            count <= OPEN_UP_TO ? " open" : "", count, items->str);
    }
}

static void put_markers(const ClassPage *page)
{
    const GPtrArray *markers = page->policy->markers;
    g_string_append(page->html,
                    markers->len > 0 ? "<section id=markers class=card><h2>Markers</h2><p>" : "");
    for (guint i = 0; i < markers->len; i++) {
        g_autofree char *relative = marking_page_of(page->policy, i);
        html_put(page->html, "%s<a href=\"%s\">%s</a> has %zu unmarked", i > 0 ? " · " : "",
                 relative, (const char *)markers->pdata[i],
                 marking_count_unmarked(page->roster, markers->pdata[i]));
    }
    g_string_append(page->html, markers->len > 0 ? "</p></section>\n" : "");
}

static void put_distribution(const ClassPage *page)
{
    double whole = rubric_total(page->rubric);
    guint counts[BINS + 1] = {0};
    guint most = 1;
    for (guint i = 0; i < page->roster->students->len && whole > 0; i++) {
        double total = student_total(page->roster, page->roster->students->pdata[i]);
        if (!isnan(total)) {
            guint count = ++counts[(size_t)MIN(total * BINS / whole + 1e-9, BINS)];
            most = MAX(most, count);
        }
    }
    g_string_append(page->html,
                    "<section id=distribution class=card><h2>Totals</h2><ol class=bins>\n");
    for (int bin = 0; bin <= BINS; bin++) {
        html_put(page->html, "<li><b>%u</b><i style=\"--part:%s\"></i><span>%s%s</span>\n",
                 counts[bin], points_text((double)counts[bin] / most).text,
                 points_text(whole * bin / BINS).text, bin < BINS ? "+" : "");
    }
    g_string_append(page->html, "</ol></section>\n");
}

static void put_parts(const ClassPage *page)
{
    g_string_append(page->html, "<section id=parts class=card><h2>Who got each part right</h2>"
                                "<table class=bars>\n");
    size_t graded = page->summary.statuses[STATUS_GRADED] + page->summary.statuses[STATUS_ZERO];
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        double most = page->rubric->points[part];
        size_t right = 0;
        for (guint i = 0; i < page->roster->students->len; i++) {
            const Student *student = page->roster->students->pdata[i];
            right += student->result != NULL && student_part_points(student, part) >= most;
        }
        if (most > 0) {
            html_put(page->html, "<tr><th>%s<td><i style=\"--part:%s\"></i><td>%zu of %zu\n",
                     mark_name(part), points_text((double)right / (double)MAX(graded, 1)).text,
                     right, graded);
        }
    }
    g_string_append(page->html, "</table></section>\n");
}

static void put_number(GString *html, const Student *student, size_t mark, const char *style,
                       double number)
{
    html_put(html, "<td class=\"number%s%s\">%s", style,
             isnan(student->marks.numbers[mark]) ? "" : " manual", points_text(number).text);
}

static void put_numbers(const ClassPage *page, const Student *student)
{
    put_number(page->html, student, MARK_TOTAL, " total", student_total(page->roster, student));
    if (policy_costs_points(page->policy)) {
        double penalty = student_penalty(student);
        html_put(page->html, "<td class=number>%s<td class=\"number%s\">%s",
                 points_text(student_earned(page->roster, student)).text,
                 penalty > 0 ? " partly" : "", points_text(penalty > 0 ? -penalty : NAN).text);
    }
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        double points = student_part_points(student, part);
        if (page->rubric->points[part] > 0) {
            put_number(page->html, student, part,
                       !(points < page->rubric->points[part]) ? ""
                       : points > 0                           ? " partly"
                                                              : " nothing",
                       points);
        }
    }
    put_number(page->html, student, MARK_BONUS, "", student->marks.numbers[MARK_BONUS]);
}

static void put_status(GString *html, const Student *student)
{
    const Lateness *lateness = &student->lateness;
    g_autofree char *unmarked = student_unmarked(student);
    html_put(html, "<td><span class=\"%s\">%s</span>",
             student->status == STATUS_GRADED       ? "hint"
             : student->status >= STATUS_UNREADABLE ? "tag bad"
                                                    : "tag",
             status_name(student->status));
    if (lateness->days > 0) {
        html_put(html, " <span class=\"tag late\">%d day%s late</span>", lateness->days,
                 lateness->days == 1 ? "" : "s");
    } else if (student->late) {
        g_string_append(html, " <span class=\"tag late\">late</span>");
    }
    if (lateness->grace_used > 0) {
        html_put(html, " <span class=tag>%d of grace</span>", lateness->grace_used);
    }
    g_string_append(html, lateness->is_extended ? " <span class=tag>extended</span>" : "");
    g_string_append(html, unmarked != NULL ? " <span class=tag>unmarked</span>" : "");
}

static void put_row(const ClassPage *page, const Student *student)
{
    GString *html = page->html;
    const Result *result = student->result;
    g_string_append(html, "<tr><th scope=row>");
    html_put_name(html, student, "");
    html_put(html, "<td>%s", student->id);
    html_put_groups(html, student);
    put_numbers(page, student);
    put_status(html, student);
    g_autofree char *extensions = extensions_describe(result != NULL ? result->extensions : 0);
    g_autofree char *notes = student_notes(student);
    g_string_append(html, "<td class=notes>");
    if (extensions != NULL) {
        html_put(html, "<span class=\"tag good\">extensions</span> %s. ", extensions);
    }
    html_put(html, "%s", notes);
    html_put_other_files(html, student, "");
    g_string_append_c(html, '\n');
}

static void put_students(const ClassPage *page)
{
    GString *html = page->html;
    g_string_append(html, "<section id=students class=card><div class=heading><h2>Students</h2>"
                          "<input type=search aria-label=\"Filter the students\" "
                          "placeholder=\"Filter: a name, section, team, late…\"></div>"
                          "<table><thead><tr><th><button>name</button><th><button>id</button>"
                          "<th class=number><button>total</button>");
    if (policy_costs_points(page->policy)) {
        g_string_append(html, "<th class=\"number part\"><button>before penalty</button>"
                              "<th class=\"number part\"><button>late penalty</button>");
    }
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        if (page->rubric->points[part] > 0) {
            html_put(html, "<th class=\"number part\" title=\"out of %s\"><button>%s</button>",
                     points_text(page->rubric->points[part]).text, mark_name(part));
        }
    }
    g_string_append(html,
                    "<th class=\"number part\"><button>bonus</button><th><button>status</button>"
                    "<th><button>notes</button></thead><tbody>\n");
    for (guint i = 0; i < page->roster->students->len; i++) {
        put_row(page, page->roster->students->pdata[i]);
    }
    g_string_append(html,
                    "</tbody></table><p class=hint>A heading sorts. A name opens the student's "
                    "feedback. <span class=manual>Underlined</span> marks are from "
                    "marks.csv.</p></section>\n");
}

static void put_films(GString *html, const GPtrArray *authors)
{
    const Student *first = authors->pdata[0];
    for (guint i = 0; first->result != NULL && i < first->result->films->len; i++) {
        const ResultFilm *film = &g_array_index(first->result->films, ResultFilm, i);
        g_autofree char *picture = stories_picture_path(first, i);
        if (film->number == 0) {
            continue;
        }
        html_put(html,
                 "<figure><img loading=lazy src=\"%s\" alt=\"Story %u\"><figcaption><span "
                 "class=hint>%u</span>",
                 picture, film->number, film->number);
        for (guint j = 0; j < authors->len; j++) {
            g_string_append(html, j > 0 ? ", " : " ");
            html_put_name(html, authors->pdata[j], "");
        }
        if (film->part < 0) {
            html_put(html, " <span class=tag>%s</span>", result_other_name(film->file));
        }
        g_string_append(html, film->is_own ? "" : " <span class=tag>reference code</span>");
        g_string_append(
            html, first->marks.is_shortlisted ? " <span class=\"tag good\">shortlist</span>" : "");
        g_string_append(html, "</figcaption></figure>\n");
    }
}

static void put_gallery(const ClassPage *page, const GString *films)
{
    g_string_append_printf(
        page->html,
        "<section id=stories class=card><h2>Stories</h2><p class=hint>The first moments of each. "
        "To show them in full, with their numbers, run <code>flockwork view playlist</code> in "
        "this folder; <code>shortlist</code> has those that you tick in <a href=" MARKING_PAGE
        ">marking</a>.</p><div class=gallery>\n%s</div></section>\n",
        films->str);
}

bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                 GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    ClassPage page = {html, roster, rubric, policy, summary_of(roster)};
    if (!html_put_head(html, "the class", error)) {
        return false;
    }
    g_autoptr(GString) films = g_string_new(NULL);
    g_autoptr(GPtrArray) authors = stories_authors(roster);
    for (guint i = 0; i < authors->len; i++) {
        put_films(films, authors->pdata[i]);
    }
    g_autofree char *terms = policy_describe(policy);
    html_put(
        html,
        "<header><h1>%s: the class</h1><p>A class of %u from a %s, graded out of %s %s hidden "
        "probes. %s</p><nav><a href=#mistakes>What to teach again</a><a href=#students>Students</a>"
        "<a href=#similar>Similar work</a>",
        assignment_in_use()->title, roster->students->len, roster->layout->title,
        points_text(rubric_total(rubric)).text, rubric->has_seed ? "with" : "without",
        terms != NULL ? terms : "");
    g_string_append(html, films->len > 0 ? "<a href=#stories>Stories</a>" : "");
    g_string_append(html,
                    "<a href=" MARKING_PAGE
                    ">Mark by hand</a><a href=grades.csv>grades.csv</a></nav></header>\n<main>\n");
    put_tiles(&page);
    put_attention(&page);
    put_markers(&page);
    g_string_append(html, "<div class=halves>\n");
    put_distribution(&page);
    put_parts(&page);
    g_string_append(html, "</div>\n");
    findings_put(html, roster);
    put_students(&page);
    if (!pairs_write(folder, roster, html, error)) {
        return false;
    }
    if (films->len > 0) {
        put_gallery(&page, films);
    }
    g_string_append(html, "</main>\n");
    return html_put_asset(html, "script", "index.js", error) &&
           folder_put_text(folder, "index.html", html->str, error);
}
