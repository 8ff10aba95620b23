#include "grader/course/pages/pages.h"

#include "template/template.h"
#include "text/text.h"

Data *page_new(const Assignment *assignment, const char *up)
{
    Data *page = data_new("course");
    data_set(page, "title", assignment->title);
    data_set(page, "up", up);
    return page;
}

bool page_write(Folder *folder, const char *path, const char *template, Data *page, GError **error)
{
    g_autofree char *html = template_fill(intern_path("grader/course", template), page, error);
    return html != NULL && folder_put_text(folder, path, html, error);
}

static void add_files(Data *node, const char *element, const Student *student,
                      const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        /* A browser would run the scripts in a page, an SVG or an XML file, so their link leads to
         * the folder. */
        bool is_inert = text_matches("\\.(pdf|png|jpe?g|gif|mp4|docx|odt|txt|md|c|h|py)$", name);
        g_autofree char *escaped = g_uri_escape_string(is_inert ? name : "", NULL, FALSE);
        data_setf(data_add_text(node, element, store_other_name(name)), "path",
                  FOLDER_SOURCES "/%s/%s", student->slug, escaped);
    }
}

static void add_findings(Data *node, const Grade *grade)
{
    for (size_t i = 0; i < grade->part_count; i++) {
        const PartResult *part = &grade->parts[i];
        for (guint j = 0; result_is_shown(part) && j < part->findings->len; j++) {
            const Finding *finding = part->findings->pdata[j];
            /* One crash stops every part, and is told once, below. */
            if (part->fault != NULL && (g_str_equal(finding->kind, "stops") ||
                                        g_str_equal(finding->kind, "divides-by-zero"))) {
                continue;
            }
            Data *added = data_add_text(node, "finding", finding->text);
            data_set(added, "part", part->name);
            data_set(added, "aspect", aspect_name(finding->aspect));
            data_set(added, "title", finding->title);
        }
    }
    if (grade->code == CODE_DOES_NOT_COMPILE || grade_fault(grade) != NULL) {
        Data *added =
            data_add_text(node, "finding", grade->code == CODE_COMPILED ? grade_fault(grade) : "");
        data_set(added, "part", "code");
        data_set(added, "title",
                 grade->code == CODE_DOES_NOT_COMPILE ? "does not compile"
                                                      : "crashes or is stopped");
    }
}

Data *page_describe_student(Data *node, const Student *student)
{
    data_set(node, "id", student->id);
    data_set(node, "name", *student->name != '\0' ? student->name : student->id);
    data_set(node, "label", student->label);
    data_set(node, "slug", student->slug);
    data_set(node, "section", student->section);
    data_set(node, "team", student->team);
    data_set(node, "marker", student->marker);
    data_set_flag(node, "is_graded", student->grade != NULL);
    data_set_flag(node, "is_extended", student->lateness.is_extended);
    data_set_flag(node, "is_shortlisted", student->marks.is_shortlisted);
    data_set_flag(node, "needs_look", student_needs_look(student));
    if (student->grade != NULL) {
        add_files(node, "code", student, student->grade->code_files);
        add_files(node, "file", student, student->grade->other_files);
        add_findings(node, student->grade);
    }
    return node;
}

Data *page_add_film(Data *parent, const Student *student, guint index)
{
    const KeptFilm *film = student->grade->films->pdata[index];
    Data *node = data_add_text(parent, "film", film->comment);
    data_set(node, "picture", stories_picture_path(student, index));
    data_set(node, "file", store_other_name(film->file));
    data_set_number(node, "number", film->number);
    data_set_flag(node, "is_extra", film->part < 0);
    data_set_flag(node, "is_own", film->is_own);
    return node;
}

Table table_start(Data *page)
{
    return (Table){page, NULL, g_string_new(NULL), g_string_new(NULL), 0};
}

Data *table_add_row(Table *table, const char *element)
{
    g_string_append_c(table->cells, '\n');
    table->row_count++;
    return table->row = data_add(table->page, element);
}

static Data *add_cell(Table *table, const char *heading, const char *text, bool is_shown)
{
    if (table->row_count == 1) {
        csv_add_text(table->headings, heading);
    }
    Data *cell = is_shown ? data_add_text(table->row, "cell", text) : NULL;
    if (cell != NULL) {
        data_set(cell, "heading", heading);
    }
    return cell;
}

Data *table_text(Table *table, const char *heading, const char *text, bool is_shown)
{
    text = text != NULL ? text : "";
    csv_add_text(table->cells, text);
    data_set(table->row, heading, *text != '\0' ? text : NULL);
    return add_cell(table, heading, text, is_shown);
}

Data *table_number(Table *table, const char *heading, const char *digits, bool is_shown)
{
    csv_add_number(table->cells, digits);
    Data *cell = add_cell(table, heading, digits, is_shown);
    if (cell != NULL) {
        data_set_flag(cell, "number", true);
    } else if (*digits != '\0') {
        data_set(table->row, heading, digits);
    }
    return cell;
}

GBytes *table_finish(Table *table)
{
    g_string_append_printf(table->headings, "%s\n", table->cells->str);
    g_string_free(table->cells, TRUE);
    return g_string_free_to_bytes(table->headings);
}
