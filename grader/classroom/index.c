#include "grader/classroom/index.h"

#include "base/paths.h"
#include "grader/classroom/handback.h"

#include <math.h>
#include <string.h>

enum { BINS = 10, MOST_MISTAKES = 15, MOST_PAIR_PAGES = 40, OPEN_UP_TO = 12 };

typedef struct {
    GString *html;
    const Roster *roster;
    const Rubric *rubric;
    Summary summary;
} Page;

/* Every argument is escaped, so nothing of a student's can become markup. */
static void put(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void put(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, text);
}

static void put_name(GString *html, const Student *student)
{
    put(html, "<a href=\"feedback/%s.html\"><bdi>%s</bdi></a>", student->slug,
        *student->name != '\0' ? student->name : student->id);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Summary index_summary(const Roster *roster)
{
    Summary summary = {.mean = NAN, .median = NAN};
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(double));
    double sum = 0;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        double total = student_total(roster, student);
        summary.statuses[student->status]++;
        summary.late += student->late;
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

static void put_tiles(const Page *page)
{
    const Summary *summary = &page->summary;
    g_string_append(page->html, "<dl class=tiles>\n");
    if (summary->count > 0) {
        put(page->html, "<div><dt>median<dd>%s</div><div><dt>mean<dd>%s</div>\n",
            points_text(summary->median).text, points_text(summary->mean).text);
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        put(page->html, "<div class=\"%s\"><dt>%s<dd>%zu</div>\n",
            summary->statuses[status] == 0 ? "none"
            : status >= STATUS_UNREADABLE  ? "bad"
                                           : "",
            status_name(status), summary->statuses[status]);
    }
    put(page->html, "<div class=\"%s\"><dt>late<dd>%zu</div></dl>\n",
        summary->late == 0 ? "none" : "", summary->late);
}

static void put_attention(const Page *page)
{
    const Roster *roster = page->roster;
    g_autoptr(GString) items = g_string_new(NULL);
    guint count = roster->warnings->len;
    for (guint i = 0; i < roster->warnings->len; i++) {
        put(items, "<li>%s\n", (const char *)roster->warnings->pdata[i]);
    }
    for (int status = STATUS_FAILED; status >= 0; status--) {
        for (guint i = 0; i < roster->students->len; i++) {
            const Student *student = roster->students->pdata[i];
            const Result *result = student->result;
            g_autofree char *notes = student_notes(student);
            if ((int)student->status == status && student_needs_look(student)) {
                put(items, "<li><a href=\"feedback/%s.html\"><bdi>%s</bdi></a>:", student->slug,
                    student->label);
                if (result == NULL) {
                    put(items, " <span class=\"tag bad\">%s</span>", status_name(student->status));
                }
                put(items, " %s\n", notes);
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

static void put_distribution(const Page *page)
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
        put(page->html, "<li><b>%u</b><i style=\"--part:%s\"></i><span>%s%s</span>\n", counts[bin],
            points_text((double)counts[bin] / most).text, points_text(whole * bin / BINS).text,
            bin < BINS ? "+" : "");
    }
    g_string_append(page->html, "</ol></section>\n");
}

static void put_parts(const Page *page)
{
    g_string_append(page->html, "<section id=parts class=card><h2>Who got each part right</h2>"
                                "<table class=bars>\n");
    size_t graded = page->summary.statuses[STATUS_GRADED] + page->summary.statuses[STATUS_ZERO];
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        size_t right = 0;
        for (guint i = 0; i < page->roster->students->len; i++) {
            const Student *student = page->roster->students->pdata[i];
            right += student->result != NULL && student->result->passed[tag];
        }
        put(page->html, "<tr><th>%s<td><i style=\"--part:%s\"></i><td>%zu of %zu\n", tag_name(tag),
            points_text((double)right / (double)MAX(graded, 1)).text, right, graded);
    }
    g_string_append(page->html, "</table></section>\n");
}

static const char *code_trouble(const Result *result)
{
    return result->code_status == CODE_DOES_NOT_COMPILE ? "does not compile"
           : result->has_fault                          ? "crashes or is stopped"
                                                        : NULL;
}

static void note_mistake(GHashTable *makers, const char *mistake, const Student *student)
{
    GPtrArray *students = g_hash_table_lookup(makers, mistake);
    if (students == NULL) {
        students = g_ptr_array_new();
        g_hash_table_insert(makers, (char *)mistake, students);
    }
    if (students->len == 0 || students->pdata[students->len - 1] != student) {
        g_ptr_array_add(students, (Student *)student);
    }
}

static int commonest_first(const void *a, const void *b, void *makers)
{
    const GPtrArray *first = g_hash_table_lookup(makers, a);
    const GPtrArray *second = g_hash_table_lookup(makers, b);
    return first->len != second->len ? (int)second->len - (int)first->len : strcmp(a, b);
}

static void put_mistakes(const Page *page)
{
    g_autoptr(GHashTable) makers =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < page->roster->students->len; i++) {
        const Student *student = page->roster->students->pdata[i];
        const Result *result = student->result;
        for (size_t j = 0; result != NULL && result->mistakes[j] != NULL; j++) {
            note_mistake(makers, result->mistakes[j], student);
        }
        if (result != NULL && code_trouble(result) != NULL) {
            note_mistake(makers, code_trouble(result), student);
        }
    }
    g_autoptr(GList) mistakes =
        g_list_sort_with_data(g_hash_table_get_keys(makers), commonest_first, makers);
    put(page->html,
        "<section id=mistakes class=card><h2>Commonest mistakes</h2><p class=hint>%s</p>\n",
        mistakes != NULL ? "Open one to see who made it."
                         : "Nobody made a mistake that has a name.");
    guint most = 0;
    guint shown = 0;
    for (const GList *item = mistakes; item != NULL && shown++ < MOST_MISTAKES; item = item->next) {
        const GPtrArray *students = g_hash_table_lookup(makers, item->data);
        g_auto(GStrv) words = g_strsplit(item->data, ": ", 2);
        most = MAX(most, students->len);
        put(page->html,
            "<details><summary><b>%u</b><i style=\"--part:%s\"></i><span><span class=tag>%s</span> "
            "%s</span></summary><p>",
            students->len, points_text((double)students->len / most).text,
            words[1] != NULL ? words[0] : "code", words[1] != NULL ? words[1] : words[0]);
        for (guint i = 0; i < students->len; i++) {
            g_string_append(page->html, i > 0 ? " · " : "");
            put_name(page->html, students->pdata[i]);
        }
        g_string_append(page->html, "</p></details>\n");
    }
    g_string_append(page->html, "</section>\n");
}

static void put_row(const Page *page, const Student *student)
{
    GString *html = page->html;
    const Result *result = student->result;
    g_string_append(html, "<tr><th scope=row>");
    put_name(html, student);
    put(html, "<td>%s<td class=\"number total%s\">%s", student->id,
        isnan(student->marks.total) ? "" : " manual",
        points_text(student_total(page->roster, student)).text);
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        double points = student_tag_points(student, tag);
        put(html, "<td class=\"number%s%s\">%s",
            !(points < page->rubric->points[tag]) ? ""
            : points > 0                          ? " partly"
                                                  : " nothing",
            isnan(student->marks.tags[tag]) ? "" : " manual", points_text(points).text);
    }
    put(html, "<td class=\"number%s\">%s<td><span class=\"%s\">%s</span>",
        isnan(student->marks.bonus) ? "" : " manual", points_text(student->marks.bonus).text,
        student->status == STATUS_GRADED       ? "hint"
        : student->status >= STATUS_UNREADABLE ? "tag bad"
                                               : "tag",
        status_name(student->status));
    g_string_append(html, student->late ? " <span class=\"tag late\">late</span>" : "");
    g_autofree char *extensions = extensions_describe(result != NULL ? result->extensions : 0);
    g_autofree char *notes = student_notes(student);
    g_string_append(html, "<td class=notes>");
    if (result != NULL && code_trouble(result) != NULL) {
        put(html, "<span class=\"tag bad\">%s</span> ", code_trouble(result));
    }
    if (extensions != NULL) {
        put(html, "<span class=\"tag good\">extensions</span> %s. ", extensions);
    }
    put(html, "%s\n", notes);
}

static void put_students(const Page *page)
{
    GString *html = page->html;
    g_string_append(html, "<section id=students class=card><div class=heading><h2>Students</h2>"
                          "<input type=search aria-label=\"Filter the students\" "
                          "placeholder=\"Filter: a name, late, extensions…\"></div>"
                          "<table><thead><tr><th><button>name</button><th><button>id</button>"
                          "<th class=number><button>total</button>");
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        put(html, "<th class=\"number part\" title=\"out of %s\"><button>%s</button>",
            points_text(page->rubric->points[tag]).text, tag_name(tag));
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

static void put_gallery(const Page *page)
{
    g_string_append(
        page->html,
        "<section id=stories class=card><h2>Stories</h2><p class=hint>The first moments "
        "of each. To show them in full, with their numbers, run <code>flockwork view "
        "playlist</code> in this folder.</p><div class=gallery>\n");
    for (guint i = 0; i < page->roster->students->len; i++) {
        const Student *student = page->roster->students->pdata[i];
        if (student->story != 0) {
            g_autofree char *picture = handback_picture_path(student);
            put(page->html,
                "<figure><img loading=lazy src=\"%s\" alt=\"Story %u\"><figcaption>"
                "<span class=hint>%u</span> ",
                picture, student->story, student->story);
            put_name(page->html, student);
            g_string_append(page->html, student->result->story_is_own
                                            ? "</figcaption></figure>\n"
                                            : " <span class=tag>reference code</span></figcaption>"
                                              "</figure>\n");
        }
    }
    g_string_append(page->html, "</div></section>\n");
}

static char *describe_pair(const Pair *pair)
{
    return pair->twins > 2
               ? g_strdup_printf("the same but for names and comments, as %s %u other%s",
                                 pair->twins == 3 ? "is" : "are", pair->twins - 2,
                                 pair->twins == 3 ? "" : "s")
           : pair->twins == 2
               ? g_strdup("the same but for names and comments")
               : g_strdup_printf("%u%% of the uncommon code is shared", pair->percent);
}

static void put_pairs(const Page *page, const GArray *pairs)
{
    put(page->html,
        "<section id=similar class=card><h2>Similar code</h2><p class=hint>%s Right answers to "
        "this "
        "task resemble each other, so this is no proof of anything, and it costs no points.</p>"
        "<table class=pairs>\n",
        pairs->len > 0 ? "For a person to look at; the skeleton and what much of the class wrote "
                         "are left out."
                       : "No pair stands out.");
    for (guint i = 0; i < MIN(pairs->len, MOST_PAIR_PAGES); i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        g_autofree char *words = describe_pair(pair);
        put(page->html,
            "<tr><td><bdi>%s</bdi><td><bdi>%s</bdi><td>%s<td><a "
            "href=\"similar/%u.html\">compare</a>\n",
            pair->first->label, pair->second->label, words, i + 1);
    }
    g_string_append(page->html, "</table>");
    if (pairs->len > MOST_PAIR_PAGES) {
        put(page->html, "<p class=hint>similar.csv has %u more.</p>", pairs->len - MOST_PAIR_PAGES);
    }
    g_string_append(page->html, "</section>\n");
}

static bool put_asset(GString *html, const char *element, const char *name, GError **error)
{
    g_autofree char *relative = g_strconcat("grader/classroom/", name, NULL);
    g_autofree char *path = paths_data(relative);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) {
        return false;
    }
    g_string_append_printf(html, "<%s>\n%s</%s>\n", element, text, element);
    return true;
}

static bool put_head(GString *html, const char *title, GError **error)
{
    put(html,
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
        "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n",
        title);
    return put_asset(html, "style", "index.css", error);
}

static bool write_pair(Folder *folder, const Similarity *similarity, guint index, GError **error)
{
    const Pair *pair = &g_array_index(similarity->pairs, Pair, index);
    g_autoptr(GString) html = g_string_new(NULL);
    g_autofree char *words = describe_pair(pair);
    if (!put_head(html, "Similar code", error)) {
        return false;
    }
    put(html,
        "<header><h1>Similar code: %s</h1><p>What both have is marked, unless the skeleton has it "
        "too.</p>"
        "<nav><a href=\"../index.html#similar\">Back to the class</a></nav></header>"
        "<main class=halves>\n",
        words);
    for (int side = 0; side < 2; side++) {
        g_autofree char *code = similar_markup(similarity, pair, side);
        put(html, "<section class=card><h2>%s</h2>",
            (side == 0 ? pair->first : pair->second)->label);
        g_string_append_printf(html, "<pre>%s</pre></section>\n", code);
    }
    g_string_append(html, "</main>\n");
    g_autofree char *relative = g_strdup_printf("similar/%u.html", index + 1);
    return folder_put_text(folder, relative, html->str, error);
}

bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric,
                 const Similarity *similarity, GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    Page page = {html, roster, rubric, index_summary(roster)};
    for (guint i = 0; i < MIN(similarity->pairs->len, MOST_PAIR_PAGES); i++) {
        if (!write_pair(folder, similarity, i, error)) {
            return false;
        }
    }
    if (!put_head(html, "Flocking: the class", error)) {
        return false;
    }
    put(html,
        "<header><h1>Flocking: the class</h1><p>A class of %u from a %s, graded out of %s %s "
        "hidden "
        "probes.</p><nav><a href=#mistakes>Mistakes</a><a href=#students>Students</a>"
        "<a href=#similar>Similar code</a><a href=#stories>Stories</a>"
        "<a href=grades.csv>grades.csv</a></nav></header>\n<main>\n",
        roster->students->len, layout_name(roster->layout), points_text(rubric_total(rubric)).text,
        rubric->has_seed ? "with" : "without");
    put_tiles(&page);
    put_attention(&page);
    g_string_append(html, "<div class=halves>\n");
    put_distribution(&page);
    put_parts(&page);
    g_string_append(html, "</div>\n");
    put_mistakes(&page);
    put_students(&page);
    put_pairs(&page, similarity->pairs);
    put_gallery(&page);
    g_string_append(html, "</main>\n");
    return put_asset(html, "script", "index.js", error) &&
           folder_put_text(folder, "index.html", html->str, error);
}
