#include "grader/course/pages/pages.h"

#include "grader/course/pages/page.h"
#include "grader/course/term/decisions.h"
#include "grader/course/term/term.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Rubric *rubric;
    GKeyFile *history;
    const char *marker; /* whose share the page has; NULL for the whole class */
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

/* A marker's page is sent to them without the folder, so it must hold its films. */
static void embed_film(Data *film, const Grade *grade, guint index)
{
    const char *name = ((KeptFilm *)grade->films->pdata[index])->picture;
    g_autofree char *path = g_build_filename(grade->folder, name, NULL);
    g_autoptr(GBytes) bytes = file_bytes(path);
    if (bytes != NULL) {
        g_autofree char *encoded =
            g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        data_setf(film, "picture", "data:image/%s;base64,%s", strrchr(name, '.') + 1, encoded);
    }
}

static bool has_box(const Student *student, size_t mark)
{
    const Grade *grade = student->grade;
    bool has = student->marks.is_stale[mark] ||
               (grade != NULL && mark < MAX_PARTS && grade->parts[mark].for_a_person);
    for (guint i = 0; grade != NULL && i < grade->films->len; i++) {
        has = has || ((KeptFilm *)grade->films->pdata[i])->part == (int)mark;
    }
    return has;
}

static void add_box(Data *form, const Student *student, size_t mark, const Rubric *rubric)
{
    double most = marks_most(mark, rubric);
    Data *box = data_add(form, "box");
    data_set(box, "name", mark_name(student->assignment, mark));
    data_set(box, "value", points_text(student->marks.numbers[mark]).text);
    data_set(box, "min", points_text(mark == MARK_BONUS ? -most : 0).text);
    data_set(box, "max", points_text(most).text);
    data_set_flag(box, "is_stale", student->marks.is_stale[mark]);
    if (mark < MAX_PARTS || mark == MARK_TOTAL) {
        data_set(box, "out_of", points_text(mark == MARK_TOTAL ? rubric_total(rubric) : most).text);
    }
    if (mark < MAX_PARTS && student->grade != NULL) {
        const PartResult *part = &student->grade->parts[mark];
        data_set(box, "summary", part->summary);
        data_set(box, "points", points_text(result_points(part)).text);
        data_add_text(box, "reason", part->fault);
        for (guint i = 0; !part->passed && i < part->remarks->len; i++) {
            const char *remark = part->remarks->pdata[i];
            if (!g_ptr_array_find_with_equal_func(part->promises, remark, g_str_equal, NULL)) {
                data_add_text(box, "reason", remark);
            }
        }
        data_set_flag(box, "is_needed",
                      part->for_a_person && isnan(student->marks.numbers[MARK_TOTAL]));
    }
}

/* Teammates share a form until someone gives them different marks. */
static bool have_same_marks(const Student *a, const Student *b)
{
    bool same = memcmp(a->marks.is_stale, b->marks.is_stale, sizeof a->marks.is_stale) == 0;
    for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
        g_autofree char *first = marks_text(&a->marks, column);
        g_autofree char *second = marks_text(&b->marks, column);
        same = same && g_str_equal(first, second);
    }
    return same;
}

/* The page compares these with the changes that the browser has kept. */
static void add_decisions(Data *node, const Student *student, GKeyFile *history)
{
    for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
        const char *heading = marks_heading(student->assignment, column);
        g_auto(GStrv) last = heading != NULL ? decision_get(history, student, column) : NULL;
        if (last != NULL && (*last[DECIDED_TIME] != '\0' || *last[RETURNED_TIME] != '\0')) {
            Data *decision = data_add(node, "decision");
            data_set(decision, "column", heading);
            data_set(decision, "time", last[DECIDED_TIME]);
            data_set(decision, "returned",
                     *last[RETURNED_TIME] != '\0' ? last[RETURNED_AFTER] : NULL);
        }
    }
}

static void add_form(Data *card, Student *const *students, guint count, const MarkingPage *page)
{
    const Rubric *rubric = page->rubric;
    const Student *first = students[0];
    Data *form = data_add(card, "form");
    data_set(form, "work", stale_work(first));
    data_add_text(form, "comment", first->marks.comment);
    for (guint i = 0; i < count; i++) {
        Data *node = page_describe_student(data_add(form, "student"), students[i]);
        add_decisions(node, students[i], page->history);
    }
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        /* A total makes the other marks count for nothing, so it must be in sight. */
        bool is_total = mark == MARK_TOTAL && !isnan(first->marks.numbers[mark]);
        if ((is_total || has_box(first, mark)) && (mark >= MAX_PARTS || rubric->points[mark] > 0)) {
            add_box(form, first, mark, rubric);
        }
    }
}

static bool has_card(const GPtrArray *authors)
{
    const Grade *grade = ((const Student *)authors->pdata[0])->grade;
    bool has = grade != NULL && grade->films->len > 0;
    for (guint i = 0; i < authors->len; i++) {
        for (size_t mark = 0; mark < MARK_COUNT; mark++) {
            has = has || has_box(authors->pdata[i], mark);
        }
    }
    return has;
}

static void add_card(Data *root, const GPtrArray *authors, const MarkingPage *page)
{
    Student *const *students = (Student *const *)authors->pdata;
    const Grade *grade = students[0]->grade;
    Data *card = data_add(root, "card");
    for (guint i = 0; grade != NULL && i < grade->films->len; i++) {
        Data *film = page_add_film(card, students[0], i);
        if (page->marker != NULL) {
            embed_film(film, grade, i);
        }
    }
    bool are_alike = true;
    for (guint i = 1; i < authors->len; i++) {
        are_alike = are_alike && have_same_marks(students[0], students[i]);
    }
    for (guint i = 0; i < (are_alike ? 1 : authors->len); i++) {
        add_form(card, students + i, are_alike ? authors->len : 1, page);
    }
}

static bool write_page(Folder *folder, const GPtrArray *all, const MarkingPage *page,
                       const char *path, GError **error)
{
    const char *marker = page->marker;
    g_autoptr(Data) root = page_new(page->rubric->assignment, marker != NULL ? "../" : "");
    data_set(root, "marker", marker);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Student *first = authors->pdata[0];
        if (has_card(authors) && (marker == NULL || g_strcmp0(marker, first->marker) == 0)) {
            add_card(root, authors, page);
        }
    }
    return page_write(folder, path, "pages/marking.xsl", root, error);
}

bool marking_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                   GKeyFile *history, GError **error)
{
    g_autoptr(GPtrArray) all = stories_authors(roster);
    MarkingPage page = {rubric, history, NULL};
    bool written = write_page(folder, all, &page, MARKING_PAGE, error);
    for (guint i = 0; written && i < policy->markers->len; i++) {
        g_autofree char *path = marking_page_of(policy, i);
        page.marker = policy->markers->pdata[i];
        written = write_page(folder, all, &page, path, error);
    }
    return written;
}
