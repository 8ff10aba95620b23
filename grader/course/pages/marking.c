#include "grader/course/pages/marking.h"

#include "grader/course/pages/html.h"
#include "grader/course/pages/stories.h"
#include "grader/course/term/returned.h"
#include "grader/course/term/stale.h"

#include <math.h>
#include <string.h>

typedef struct {
    GString *html;
    const Rubric *rubric;
    const char *marker; /* whose share it is; NULL for the whole class */
    const char *up;     /* leads to the results folder */
} MarkingPage;

size_t marking_count_unmarked(const Roster *roster, const char *marker)
{
    size_t count = 0;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autofree char *unmarked = student_unmarked(student);
        count += unmarked != NULL && (marker == NULL || g_strcmp0(marker, student->marker) == 0);
    }
    return count;
}

char *marking_page_of(const Policy *policy, guint marker)
{
    g_autofree char *ascii = g_str_to_ascii(policy->markers->pdata[marker], "C");
    g_autofree char *name = g_ascii_strdown(ascii, MIN((gssize)strlen(ascii), 40));
    return g_strdup_printf("marking/%u-%s.html", marker + 1,
                           g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS, '-'));
}

static char *picture_source(const MarkingPage *page, const Student *student, guint index)
{
    if (page->marker == NULL) {
        return stories_picture_path(student, index);
    }
    const char *name = g_array_index(student->result->films, ResultFilm, index).picture;
    g_autofree char *path = g_build_filename(student->result->folder, name, NULL);
    g_autoptr(GBytes) bytes = file_bytes(path);
    g_autofree char *encoded =
        bytes != NULL ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                      : NULL;
    return g_strconcat("data:image/", strrchr(name, '.') + 1, ";base64,", encoded, NULL);
}

static void put_film(const MarkingPage *page, const Student *student, guint index)
{
    const ResultFilm *film = &g_array_index(student->result->films, ResultFilm, index);
    g_autofree char *source = picture_source(page, student, index);
    const char *name = result_other_name(film->file);
    html_put(page->html,
             "<figure><img loading=lazy src=\"%s\" alt=\"The start of %s\"><figcaption><b>%s</b>",
             source, name, name);
    g_string_append(page->html, film->part < 0 ? " <span class=tag>not asked for</span>" : "");
    g_string_append(page->html, film->is_own ? "" : " <span class=tag>reference code</span>");
    if (*film->comment != '\0') {
        html_put(page->html, "<blockquote dir=auto>%s</blockquote>", film->comment);
    } else {
        g_string_append(page->html, "<p class=hint>Its author wrote no comment in it.</p>");
    }
    if (film->number != 0) {
        html_put(
            page->html,
            "<p class=hint>In full, it is number %u in <code>flockwork view playlist</code>.</p>",
            film->number);
    }
    g_string_append(page->html, "</figcaption></figure>\n");
}

static bool has_box(const Student *student, size_t mark)
{
    const Result *result = student->result;
    bool has = student->marks.is_stale[mark] ||
               (result != NULL && mark < MAX_PARTS && result->parts[mark].for_a_person);
    for (guint i = 0; result != NULL && i < result->films->len; i++) {
        has = has || g_array_index(result->films, ResultFilm, i).part == (int)mark;
    }
    return has;
}

static void put_box(const MarkingPage *page, const Student *student, size_t mark)
{
    const ResultPart *part =
        mark < MAX_PARTS && student->result != NULL ? &student->result->parts[mark] : NULL;
    double whole = rubric_total(page->rubric);
    double most = marks_most(mark, page->rubric);
    bool is_needed =
        part != NULL && part->for_a_person && isnan(student->marks.numbers[MARK_TOTAL]);
    html_put(page->html,
             "<div class=box><label>%s <input type=number step=any name=\"%s\" min=%s max=%s "
             "value=\"%s\"%s></label>",
             mark_name(mark), mark_name(mark), points_text(mark == MARK_BONUS ? -most : 0).text,
             points_text(most).text, points_text(student->marks.numbers[mark]).text,
             is_needed ? " data-needed" : "");
    if (mark < MAX_PARTS || mark == MARK_TOTAL) {
        html_put(page->html, " / %s", points_text(mark == MARK_TOTAL ? whole : most).text);
    }
    if (part != NULL) {
        html_put(page->html, "<p class=hint>The grader: %s.", part->summary);
        if (!isnan(part->points)) {
            html_put(page->html, " With no mark, it earns %s.", points_text(part->points).text);
        }
        g_string_append(page->html, "</p>");
    }
    if (student->marks.is_stale[mark]) {
        html_put(
            page->html,
            "<label class=stale><input type=checkbox name=\"stands %s\" data-stands=\"%s\"> This "
            "mark is older than the work. Tick if it stands.</label>",
            mark_name(mark), mark_name(mark));
    }
    g_string_append(page->html, "</div>\n");
}

/* Teammates share a form until someone gives them different marks. */
static bool have_same_marks(const Student *a, const Student *b)
{
    bool same = g_strcmp0(a->marks.comment, b->marks.comment) == 0 &&
                a->marks.is_shortlisted == b->marks.is_shortlisted;
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        same = same && a->marks.is_stale[mark] == b->marks.is_stale[mark] &&
               strcmp(points_text(a->marks.numbers[mark]).text,
                      points_text(b->marks.numbers[mark]).text) == 0;
    }
    return same;
}

static void put_form(const MarkingPage *page, Student *const *students, guint count)
{
    const Student *first = students[0];
    html_put(page->html, "<form autocomplete=off data-work=\"%s\"><h2>", stale_work(first));
    for (guint i = 0; i < count; i++) {
        html_put(page->html, "%s<span data-id=\"%s\">", i > 0 ? ", " : "", students[i]->id);
        html_put_name(page->html, students[i], page->up);
        g_string_append(page->html, "</span>");
    }
    g_string_append(page->html, " <span class=\"tag state\"></span></h2>\n");
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        /* A total makes the other marks count for nothing, so it must be in sight. */
        bool is_total = mark == MARK_TOTAL && !isnan(first->marks.numbers[mark]);
        if ((is_total || has_box(first, mark)) &&
            (mark >= MAX_PARTS || page->rubric->points[mark] > 0)) {
            put_box(page, first, mark);
        }
    }
    html_put(page->html,
             "<label>Comment for the student<textarea name=comment rows=2 "
             "dir=auto>%s</textarea></label>",
             first->marks.comment != NULL ? first->marks.comment : "");
    if (first->result != NULL && first->result->films->len > 0) {
        html_put(
            page->html,
            "<label><input type=checkbox name=shortlist%s> Shortlist, to show in class</label>",
            first->marks.is_shortlisted ? " checked" : "");
    }
    g_string_append(page->html, "</form>\n");
}

static bool has_card(const GPtrArray *authors)
{
    const Result *result = ((const Student *)authors->pdata[0])->result;
    bool has = result != NULL && result->films->len > 0;
    for (guint i = 0; i < authors->len; i++) {
        for (size_t mark = 0; mark < MARK_COUNT; mark++) {
            has = has || has_box(authors->pdata[i], mark);
        }
    }
    return has;
}

static void put_card(const MarkingPage *page, const GPtrArray *authors)
{
    Student *const *students = (Student *const *)authors->pdata;
    const Student *first = students[0];
    const Result *result = first->result;
    g_string_append(page->html, "<article class=card><div class=films>\n");
    for (guint i = 0; result != NULL && i < result->films->len; i++) {
        put_film(page, first, i);
    }
    g_string_append(page->html, "</div><div>\n");
    bool are_alike = true;
    for (guint i = 1; i < authors->len; i++) {
        are_alike = are_alike && have_same_marks(first, students[i]);
    }
    for (guint i = 0; i < (are_alike ? 1 : authors->len); i++) {
        put_form(page, students + i, are_alike ? authors->len : 1);
    }
    g_string_append(page->html, "<p class=about>");
    html_put_groups(page->html, first);
    for (size_t i = 0; result != NULL && result->code[i] != NULL; i++) {
        g_autofree char *escaped = g_uri_escape_string(result->code[i], NULL, FALSE);
        html_put(page->html, " <a class=tag href=\"%s" FOLDER_SOURCES "/%s/%s\">%s</a>", page->up,
                 first->slug, escaped, result->code[i]);
    }
    html_put_other_files(page->html, first, page->up);
    g_string_append(page->html, "</p></div></article>\n");
}

static bool write_page(Folder *folder, const GPtrArray *all, const Rubric *rubric,
                       const char *marker, const char *relative, GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    MarkingPage page = {html, rubric, marker, marker != NULL ? "../" : ""};
    g_autofree char *title =
        marker != NULL ? g_strconcat("marking for ", marker, NULL) : g_strdup("marking");
    if (!html_put_head(html, title, error)) {
        return false;
    }
    g_autofree char *saved = g_strconcat(RETURNED_PREFIX, marker != NULL ? "-" : "", marker, NULL);
    html_put(html,
             "<header><h1>%s: %s</h1><p>Enter goes to the next mark. Save gives you "
             "<code>%s.csv</code>. "
             "Once that is in the results folder, the next <code>flockwork class</code> adds it to "
             "marks.csv.</p>"
             "<nav><a href=\"%sindex.html\">Back to the class</a></nav></header>\n"
             "<div id=bar class=card><b id=count role=status></b>"
             "<label><input type=checkbox id=only> Only what is left</label>"
             "<input type=search aria-label=Filter placeholder=\"Filter: a name, section or team\">"
             "<span id=unsaved class=hint></span><button id=save "
             "data-file=\"%s.csv\">Save</button></div>\n"
             "<main id=marking>\n",
             assignment_in_use()->title, title, saved, page.up, saved);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Student *first = authors->pdata[0];
        if (has_card(authors) && (marker == NULL || g_strcmp0(marker, first->marker) == 0)) {
            put_card(&page, authors);
        }
    }
    g_string_append(html, "</main>\n");
    return html_put_asset(html, "script", "marking.js", error) &&
           folder_put_text(folder, relative, html->str, error);
}

bool marking_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                   GError **error)
{
    g_autoptr(GPtrArray) all = stories_authors(roster);
    bool written = write_page(folder, all, rubric, NULL, MARKING_PAGE, error);
    for (guint i = 0; written && i < policy->markers->len; i++) {
        g_autofree char *relative = marking_page_of(policy, i);
        written = write_page(folder, all, rubric, policy->markers->pdata[i], relative, error);
    }
    return written;
}
