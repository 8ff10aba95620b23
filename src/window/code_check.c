/* The Check pane's other half: what the grader finds in the code, each with its pictures. */
#include "base/error.h"
#include "grader/check/prober.h"
#include "grader/evidence/example.h"
#include "grader/evidence/figures.h"
#include "grader/grade/work.h"
#include "window/view.h"

enum { FIGURE_HEIGHT = 150, PLOT_HEIGHT = 170, DRAWN_SCALE_PERCENT = 65 };

typedef struct CodeCheck {
    View *view;
    GCancellable *running;
    Grade *grade;
    const char *name; /* of the file that was checked; interned */
    gint64 built;     /* when the build of it began */
} CodeCheck;

typedef struct {
    const Assignment *assignment;
    const char *path; /* interned */
} GradeOrder;

static void *grade_file(void *data, G_GNUC_UNUSED GCancellable *cancellable, GError **error)
{
    const GradeOrder *order = data;
    g_autoptr(Rubric) rubric = rubric_read(order->assignment, NULL, error);
    g_autoptr(Grader) grader = rubric != NULL ? grader_new(rubric, error) : NULL;
    g_autoptr(RunnerMaker) maker = confined_maker_new(GRADE_SECONDS);
    g_autoptr(Runner) code = grader != NULL ? confined_open(maker, order->path, NULL, error) : NULL;
    g_autoptr(RunnerMaker) measure_maker = confined_maker_new(0);
    Work work = {code, .confinement = "", .measure_maker = measure_maker};
    return code != NULL ? grade_work(grader, &work, NULL, error) : NULL;
}

/* The figures are made for a page, where they have more room. */
static void sketch_figure(Pen *pen, double width, double height, void *finding, int index)
{
    Figure figures[MAX_FIGURES];
    finding_figures(finding, figures);
    double scale = width < 200 ? DRAWN_SCALE_PERCENT / 100.0 : 1;
    pen_scale(pen, scale, scale);
    figures[index].paint(pen, width / scale, height / scale, finding);
}

static void on_open(GtkButton *button, gpointer data)
{
    const CodeCheck *check = data;
    Session *session = check->view->session;
    const Finding *finding = g_object_get_data(G_OBJECT(button), "finding");
    GBytes *world = finding->world;
    g_autofree char *xml = g_strndup(g_bytes_get_data(world, NULL), g_bytes_get_size(world));
    if (files_may_leave(check->view)) {
        session_open_text(session, xml);
        if (g_strcmp0(session->sides[0].script->name, check->name) != 0) {
            session_set_brain(session, check->name);
        }
        session_select(session, &(int32_t){1}, 1);
        const SourceLine *first =
            finding->lines->len > 0 ? finding->lines->pdata[0] : &(SourceLine){0};
        trace_pane_open(check->view, first->file, first->line, example_expected(finding->example));
    }
}

static void add_finding(CodeCheck *check, GtkWidget *card, Finding *finding)
{
    g_autofree char *text = g_strdup_printf("%s: %s", aspect_name(finding->aspect), finding->text);
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "`", "", 0);
    pack(card, named(paragraph_new(plain->str), "finding"));
    for (size_t i = 0; i < finding->lines->len; i++) {
        const SourceLine *line = finding->lines->pdata[i];
        g_autofree char *words = g_strdup_printf("%s:%d: %s", line->file, line->line, line->text);
        pack(card, named(styled(paragraph_new(words), "strong"), "finding line"));
    }
    for (size_t i = 0; i < finding->warnings->len; i++) {
        const SourceLine *warning = finding->warnings->pdata[i];
        g_autofree char *words = g_strdup_printf("Line %d: %s", warning->line, warning->text);
        pack(card, styled(paragraph_new(words), "dim-label"));
    }
    if (finding->world != NULL) {
        GtkWidget *open = pack(
            card, named(gtk_button_new_with_label("Open and trace this example"), "open example"));
        gtk_widget_set_focus_on_click(open, FALSE);
        g_object_set_data(G_OBJECT(open), "finding", finding);
        g_signal_connect(open, "clicked", G_CALLBACK(on_open), check);
    }
    Figure figures[MAX_FIGURES];
    GtkWidget *row = NULL;
    for (size_t i = 0, count = finding_figures(finding, figures); i < count; i++) {
        row = i % 2 == 0 ? pack(card, row_new(4)) : row;
        gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
        GtkWidget *figure = pack_wide(row, column_new(2));
        int height = i % 2 == 0 && i + 1 == count ? PLOT_HEIGHT : FIGURE_HEIGHT;
        pack(figure, named(sketch_new(100, height, sketch_figure, finding, (int)i), "figure"));
        pack(figure, styled(paragraph_new(figures[i].caption), "dim-label"));
    }
}

static void add_part(CodeCheck *check, const PartResult *result)
{
    GtkWidget *card = pack(ui("code parts"), styled(column_new(6), "card"));
    g_autofree char *heading = g_strdup_printf("%s %s  %g / %g", result->passed ? "✓" : "✗",
                                               result->name, result->points, result->max_points);
    pack(card, styled(paragraph_new(heading), "strong"));
    style_set(card, "good", result->passed);
    if (!result->passed && (result->fault != NULL || result->findings->len == 0)) {
        pack(card, paragraph_new(result->fault != NULL ? result->fault : result->summary));
    }
    for (size_t i = 0; i < result->findings->len; i++) {
        add_finding(check, card, result->findings->pdata[i]);
    }
}

static void on_grade(void *data, void *result, const GError *error)
{
    CodeCheck *check = data;
    Grade *grade = result;
    container_empty(ui("code parts"));
    grade_free(check->grade);
    check->grade = grade;
    if (grade == NULL) {
        bool is_own = g_error_matches(error, FLOCKWORK_ERROR, ERROR_BRAIN);
        label_printf(ui("code verdict"), "%s",
                     is_own ? "It does not compile: see Problems." : error->message);
        return;
    }
    size_t shown = 0;
    size_t passed = 0;
    for (size_t i = 0; i < grade->notes->len; i++) {
        pack(ui("code parts"), paragraph_new(grade->notes->pdata[i]));
    }
    for (size_t i = 0; i < assignment_code_count(grade->assignment); i++) {
        if (result_is_shown(&grade->parts[i])) {
            add_part(check, &grade->parts[i]);
            shown++;
            passed += grade->parts[i].passed;
        }
    }
    label_printf(ui("code verdict"), "%zu of %zu parts are right. Saving checks it again.", passed,
                 shown);
    gtk_widget_show_all(ui("code parts"));
}

static void start(CodeCheck *check)
{
    static const TaskKind grading = {grade_file, on_grade, g_free, (GDestroyNotify)grade_free};
    const Script *script = check->view->session->sides[0].script;
    task_stop(&check->running);
    if (script->name == NULL || brain_is_reference(script->name)) {
        label_printf(ui("code verdict"),
                     "The reference is running. Choose your flocker.c as the brain.");
        return;
    }
    check->name = g_intern_string(script->name);
    check->built = script->began;
    label_printf(ui("code verdict"), "Checking…");
    GradeOrder order = {check->view->assignment, check->name};
    task_start(&check->running, &grading, g_memdup2(&order, sizeof order), check);
}

void code_check_run(Stage *stage, G_GNUC_UNUSED int argument)
{
    view_show_page(stage, PAGE_CHECK);
    start(view_of(stage)->code_check);
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    CodeCheck *check = data;
    const Script *script = check->view->session->sides[0].script;
    if (check->name != NULL && g_strcmp0(script->name, check->name) == 0 &&
        script->compiling == NULL && script->began != check->built) {
        start(check);
    }
}

static void code_check_free(gpointer data)
{
    CodeCheck *check = data;
    task_stop(&check->running);
    grade_free(check->grade);
    g_free(check);
}

void code_check_set_up(View *view)
{
    view->code_check = g_new0(CodeCheck, 1);
    view->code_check->view = view;
    view_listen(view, BIT(NEWS_BRAIN), update, view->code_check, code_check_free);
}
