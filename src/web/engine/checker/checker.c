/* What JavaScript asks of the checker: to take the student's files, and to grade them. */
#include "web/engine/checker/checker.h"
#include "base/error.h"
#include "grader/assignment/own_work.h"
#include "grader/check/prober.h"
#include "grader/evidence/example.h"
#include "grader/grade/work.h"
#include "grader/report/report.h"

OwnFiles *own_files;
const Assignment *site_assignment;
static Grader grader;

EXPORT(start) void page_start(void)
{
    const Assignment *assignment = site_assignment = site_use_assignment();
    own_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (assignment_file(assignment, ANSWER_KEY_FILE) == NULL) {
        return; /* It is there only to compile a lecture's brains. */
    }
    g_autoptr(GError) error = NULL;
    grader.rubric = rubric_read(assignment, NULL, &error);
    grader.key =
        grader.rubric != NULL
            ? answer_key_unpack(assignment, assignment_file(assignment, ANSWER_KEY_FILE), &error)
            : NULL;
    if (grader.key == NULL) {
        js_give_up(error->message);
    }
}

EXPORT(forget_work) void page_forget_work(void)
{
    g_hash_table_remove_all(own_files);
}

EXPORT(add_work) void page_add_work(const char *name, const char *text)
{
    g_hash_table_insert(own_files, g_strdup(name), g_strdup(text));
}

/* `texts` keeps the strings. */
static HandedWorld handed_world(const Part *part, GPtrArray *texts)
{
    char *name = g_strconcat(part->name, ".xml", NULL);
    g_ptr_array_add(texts, name);
    const char *text = g_hash_table_lookup(own_files, name);
    if (part->kind != PART_WORLD || text == NULL) {
        return (HandedWorld){0};
    }
    g_autofree char *starter = assignment_starter(grader.rubric->assignment, name, NULL);
    char *comment = own_work_comment(text, starter);
    g_ptr_array_add(texts, comment);
    return (HandedWorld){name, text, NULL, comment,
                         starter != NULL && own_work_is_same(text, starter)};
}

static void send_report(const Grade *grade)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *html = grade_to_html(grade, NULL, &error);
    if (html == NULL) {
        js_give_up(error->message);
    }
    js_take_text("score", grade_total_text(grade));
    js_flag("isFull", grade->points >= grade->max_points);
    js_text("html", html);
    js_take_text("text", grade_to_text(grade, false));
    js_open_list("examples");
    for (size_t part = 0; part < grade->part_count; part++) {
        for (guint i = 0; i < grade->parts[part].findings->len; i++) {
            const Finding *finding = grade->parts[part].findings->pdata[i];
            js_open_object(NULL);
            js_text("name", finding->world_name);
            js_number("fx", example_expected(finding->example).fx);
            js_number("fy", example_expected(finding->example).fy);
            js_close();
        }
    }
    js_send(NULL);
}

EXPORT(check) void page_check(void)
{
    const Assignment *assignment = grader.rubric->assignment;
    g_autofree RunnerMaker *maker = maker_new(own_files, GRADE_SECONDS);
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Runner) code = runner_make(maker, NULL, NULL, &refusal);
    g_autoptr(GHashTable) no_files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree RunnerMaker *measure_maker = maker_new(no_files, INFINITY);
    Work work = {code, refusal != NULL ? refusal->message : NULL, .confinement = "WebAssembly",
                 .measure_maker = measure_maker};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < assignment->part_count; i++) {
        work.worlds[i] = handed_world(&assignment->parts[i], texts);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Grade) grade = grade_work(&grader, &work, &(GradeOptions){.pictures = true}, &error);
    if (grade == NULL) {
        js_give_up(error->message);
    }
    send_report(grade);
}
