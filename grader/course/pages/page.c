#include "grader/course/pages/page.h"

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
    g_autofree char *shipped = g_strconcat("grader/course/", template, NULL);
    g_autofree char *html = template_fill(shipped, page, error);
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
    g_autofree char *picture = stories_picture_path(student, index);
    Data *node = data_add_text(parent, "film", film->comment);
    data_set(node, "picture", picture);
    data_set(node, "file", store_other_name(film->file));
    data_set_number(node, "number", film->number);
    data_set_flag(node, "is_extra", film->part < 0);
    data_set_flag(node, "is_own", film->is_own);
    return node;
}
