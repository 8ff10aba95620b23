#include "grader/course/pages/pages.h"

#include <string.h>

const char *marking_page_of(const Policy *policy, guint marker)
{
    g_autofree char *ascii = g_str_to_ascii(policy->markers->pdata[marker], "C");
    g_autofree char *name = g_ascii_strdown(ascii, MIN((gssize)strlen(ascii), 40));
    return intern_printf("marking/%u-%s.html", marker + 1,
                         g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS, '-'));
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
    data_set(box, "value", points_text(student->marks.numbers[mark]));
    data_set(box, "min", points_text(mark == MARK_BONUS ? -most : 0));
    data_set(box, "max", points_text(most));
    data_set_flag(box, "is_stale", student->marks.is_stale[mark]);
    if (mark < MAX_PARTS || mark == MARK_TOTAL) {
        data_set(box, "out_of", points_text(mark == MARK_TOTAL ? rubric_total(rubric) : most));
    }
    if (mark < MAX_PARTS && student->grade != NULL) {
        const PartResult *part = &student->grade->parts[mark];
        data_set(box, "summary", part->summary);
        data_set(box, "points", points_text(result_points(part)));
        data_add_text(box, "reason", part->fault);
        for (guint i = 0; !part->passed && i < part->remarks->len; i++) {
            const char *remark = part->remarks->pdata[i];
            if (!g_ptr_array_find_with_equal_func(part->promises, remark, g_str_equal, NULL)) {
                data_add_text(box, "reason", remark);
            }
        }
        data_set_flag(box, "is_needed",
                      part->for_a_person && !student_is_marked(student, MARK_TOTAL));
    }
}

/* Teammates share a form until someone gives them different marks. */
static bool have_same_marks(const Student *a, const Student *b)
{
    bool same = memcmp(a->marks.is_stale, b->marks.is_stale, sizeof a->marks.is_stale) == 0;
    for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
        same = same && g_str_equal(marks_text(&a->marks, column), marks_text(&b->marks, column));
    }
    return same;
}

/* The page compares these with the changes that the browser has kept. */
static void add_decisions(Data *node, const Student *student, const Term *term)
{
    for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
        const char *heading = marks_heading(student->assignment, column);
        MarkDecision last =
            heading != NULL ? decision_get(term, student, column) : (MarkDecision){0};
        if (heading != NULL && (*last.time != '\0' || *last.returned_time != '\0')) {
            Data *decision = data_add(node, "decision");
            data_set(decision, "column", heading);
            data_set(decision, "time", last.time);
            data_set(decision, "returned",
                     *last.returned_time != '\0' ? last.returned_after : NULL);
        }
    }
}

static void add_form(Data *card, Student *const *students, guint count, const Term *term)
{
    const Rubric *rubric = term->rubric;
    const Student *first = students[0];
    Data *form = data_add(card, "form");
    data_set(form, "work", stale_work(first));
    data_add_text(form, "comment", first->marks.comment);
    for (guint i = 0; i < count; i++) {
        Data *node = page_describe_student(data_add(form, "student"), students[i]);
        add_decisions(node, students[i], term);
    }
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        /* A total makes the other marks count for nothing, so it must be in sight. */
        bool is_total = mark == MARK_TOTAL && student_is_marked(first, mark);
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

/* A marker's page is sent to them without the folder, so it `holds_films`. */
static void add_card(Data *root, const GPtrArray *authors, const Term *term, bool holds_films)
{
    Student *const *students = (Student *const *)authors->pdata;
    const Grade *grade = students[0]->grade;
    Data *card = data_add(root, "card");
    for (guint i = 0; grade != NULL && i < grade->films->len; i++) {
        const KeptFilm *film = grade->films->pdata[i];
        Data *node = page_add_film(card, students[0], i);
        g_autofree char *encoded = holds_films ? stories_encode(grade, film) : NULL;
        if (encoded != NULL) {
            data_setf(node, "picture", "data:image/%s;base64,%s", strrchr(film->picture, '.') + 1,
                      encoded);
        }
    }
    bool are_alike = true;
    for (guint i = 1; i < authors->len; i++) {
        are_alike = are_alike && have_same_marks(students[0], students[i]);
    }
    for (guint i = 0; i < (are_alike ? 1 : authors->len); i++) {
        add_form(card, students + i, are_alike ? authors->len : 1, term);
    }
}

/* The page has the share of `marker`, or the whole class if that is NULL. */
static bool write_page(const Term *term, const char *marker, const char *path, GError **error)
{
    g_autoptr(GPtrArray) all = stories_authors(term->roster);
    g_autoptr(Data) root = page_new(term->rubric->assignment, marker != NULL ? "../" : "");
    data_set(root, "marker", marker);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Student *first = authors->pdata[0];
        if (has_card(authors) && (marker == NULL || g_strcmp0(marker, first->marker) == 0)) {
            add_card(root, authors, term, marker != NULL);
        }
    }
    return page_write(term->folder, path, "pages/marking.xsl", root, error);
}

bool marking_write(const Term *term, GError **error)
{
    const Policy *policy = term->policy;
    bool written = write_page(term, NULL, MARKING_PAGE, error);
    for (guint i = 0; written && i < policy->markers->len; i++) {
        written = write_page(term, policy->markers->pdata[i], marking_page_of(policy, i), error);
    }
    return written;
}
