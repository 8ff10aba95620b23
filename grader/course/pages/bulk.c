/* docs/instructors/marking.md cites the source that each form was read against. */
#include "grader/course/pages/pages.h"

#include "grader/report/report.h"
#include "package/file_set.h"
#include "template/template.h"

#include <string.h>

#define PAGE_NAME "feedback.html"

typedef struct {
    const Term *term;
    FileSet *files; /* for a zip */
    GString *table; /* for a CSV file */
    GError *error;
} Bulk;

/* `title` names whom it is for. False if the platform has no place for it, or with an error. */
typedef bool (*AddFeedback)(Bulk *bulk, const Student *student, const char *title);

/* NULL for a part that is not assigned, or not graded. */
static char *part_text(const Grade *grade, size_t part)
{
    const PartResult *result = &grade->parts[part];
    if (part >= grade->part_count || !result_is_shown(result)) {
        return NULL;
    }
    g_autofree char *words = grade_part_to_text(grade, part);
    return g_strdup_printf("%s: %s / %s\n%s", result->name,
                           result->left_to_person > 0 ? "?" : points_text(result->points),
                           points_text(result->max_points + result->left_to_person), words);
}

static char *opening_text(const Grade *grade, const char *title)
{
    g_autofree char *total = grade_total_text(grade);
    g_autofree char *notes = grade->part_count > 0 ? grade_notes_to_text(grade) : g_strdup("");
    return g_strchomp(g_strdup_printf("%s: %s\n%s%s\n%s", title, total, grade->comment,
                                      *grade->comment != '\0' ? "\n" : "", notes));
}

static char *whole_text(const Term *term, const Student *student, const char *title)
{
    g_autoptr(Grade) grade = handback_grade(term, student);
    g_autofree char *opening = opening_text(grade, title);
    GString *text = g_string_append_c(g_string_new(opening), '\n');
    for (size_t part = 0; part < grade->part_count; part++) {
        g_autofree char *words = part_text(grade, part);
        if (words != NULL) {
            g_string_append_printf(text, "\n%s\n", words);
        }
    }
    return g_string_free(text, FALSE);
}

static bool add_page(Bulk *bulk, FileSet *files, const char *path, const Student *student,
                     const char *title)
{
    g_autoptr(GBytes) page = handback_page(bulk->term, student, title, &bulk->error);
    if (page != NULL) {
        file_set_add(files, path, page);
    }
    return page != NULL;
}

static bool is_number(const char *text)
{
    return text != NULL && *text != '\0' && text[strspn(text, G_CSET_DIGITS)] == '\0';
}

/* Moodle splits the name at underscores, and reads only the participant's number: never a team's.
 */
static bool add_for_moodle(Bulk *bulk, const Student *student, const char *title)
{
    const char *path =
        intern_printf("%s_%s_assignsubmission_file_/" PAGE_NAME, student->slug, student->id);
    return is_number(student->id) && (student->download_name != NULL || student->team != NULL) &&
           add_page(bulk, bulk->files, path, student, title);
}

static bool add_for_brightspace(Bulk *bulk, const Student *student, const char *title)
{
    const char *name = student->download_name;
    if (name == NULL) {
        return false;
    }
    /* In the flat form of the download, the student's file follows the attempt's name. */
    const char *file = layout_field(bulk->term->roster->layout, name, FIELD_FILE);
    const char *path =
        *file != '\0' && g_str_has_suffix(name, file)
            ? intern_printf("%.*s" PAGE_NAME, (int)(strlen(name) - strlen(file)), name)
            : intern_path(name, PAGE_NAME);
    return add_page(bulk, bulk->files, path, student, title);
}

/* Canvas shows it under the name of a file of the student's own, so it must be of that file's type.
 * The lower the better; negative for a type that we cannot write. */
static int canvas_rank(const char *name)
{
    static const char *const types[] = {"\\.(zip|tar|tgz|tar\\.gz)$", "\\.html?$",
                                        "\\.(txt|md|c|h)$", "\\.xml$"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_regex_match_simple(types[i], name, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
            return (int)i;
        }
    }
    return -1;
}

/* Its name in the download is a prefix, the file's id, and the name that it was given. */
static char *canvas_name(const Student *student, int *rank)
{
    const SubmissionPart *best = NULL;
    const char *prefix_end = NULL;
    for (guint i = 0; student->download_name != NULL && i < student->parts->len; i++) {
        const SubmissionPart *part = &g_array_index(student->parts, SubmissionPart, i);
        g_autofree char *tail =
            g_strdup_printf("_%" G_GUINT64_FORMAT "_%s", part->order, part->name);
        if (g_str_has_suffix(student->download_name, tail)) {
            prefix_end = student->download_name + strlen(student->download_name) - strlen(tail);
        }
        int its_rank = part->order != 0 ? canvas_rank(part->name) : -1;
        if (its_rank >= 0 && (best == NULL || its_rank < *rank)) {
            best = part;
            *rank = its_rank;
        }
    }
    return best != NULL && prefix_end != NULL
               ? g_strdup_printf("%.*s_%" G_GUINT64_FORMAT "_%s",
                                 (int)(prefix_end - student->download_name), student->download_name,
                                 best->order, best->name)
               : NULL;
}

static bool add_for_canvas(Bulk *bulk, const Student *student, const char *title)
{
    enum { AS_ARCHIVE, AS_PAGE, AS_TEXT, AS_XML };
    int rank = 0;
    g_autofree char *name = canvas_name(student, &rank);
    if (name == NULL || rank == AS_PAGE) {
        return name != NULL && add_page(bulk, bulk->files, name, student, title);
    }
    if (rank == AS_ARCHIVE) {
        g_autoptr(FileSet) inner = file_set_new();
        g_autoptr(GBytes) packed = add_page(bulk, inner, PAGE_NAME, student, title)
                                       ? file_set_pack(inner, packing_of(name), &bulk->error)
                                       : NULL;
        if (packed != NULL) {
            file_set_add(bulk->files, name, packed);
        }
        return packed != NULL;
    }
    g_autofree char *text = whole_text(bulk->term, student, title);
    g_autofree char *xml = g_markup_printf_escaped("<feedback>\n%s</feedback>\n", text);
    file_set_add_text(bulk->files, name, rank == AS_XML ? xml : text);
    return true;
}

/* No headings: an address, and then a cell for each problem. */
static bool add_for_autolab(Bulk *bulk, const Student *student, const char *title)
{
    if (strchr(student->id, '@') == NULL) {
        return false;
    }
    g_autoptr(Grade) grade = handback_grade(bulk->term, student);
    g_autofree char *opening = opening_text(grade, title);
    csv_add_text(bulk->table, student->id);
    for (size_t part = 0; part < student->assignment->part_count; part++) {
        g_autofree char *words = part_text(grade, part);
        g_autofree char *cell =
            g_strconcat(part == 0 ? opening : "", part == 0 ? "\n\n" : "", words, NULL);
        csv_add_text(bulk->table, cell);
    }
    g_string_append_c(bulk->table, '\n');
    return true;
}

/* The feedback is read as Markdown, in which indented lines stay as they are. */
static bool add_for_prairielearn(Bulk *bulk, const Student *student, const char *title)
{
    if (!is_number(student->attempt_id)) {
        return false;
    }
    g_autofree char *text = whole_text(bulk->term, student, title);
    g_autoptr(GString) block = g_string_prepend(g_string_new(g_strchomp(text)), "    ");
    g_string_replace(block, "\n", "\n    ", 0);
    g_string_append(bulk->table, bulk->table->len == 0 ? "submission_id,uid,feedback\n" : "");
    csv_add_number(bulk->table, student->attempt_id);
    /* PrairieLearn refuses the row if the submission is someone else's. */
    csv_add_text(bulk->table,
                 student->team == NULL && strchr(student->id, '@') != NULL ? student->id : "");
    csv_add_text(bulk->table, block->str);
    g_string_append_c(bulk->table, '\n');
    return true;
}

typedef struct {
    const char *layout, *file, *how;
    AddFeedback add;
    bool is_by_team; /* a team gets one file */
} BulkForm;

static const BulkForm *form_for(const Roster *roster)
{
    static const BulkForm forms[] = {
        {"moodle", "feedback.zip",
         "\"Upload multiple feedback files in a zip\"; for teams, only after a run with the "
         "grading worksheet",
         add_for_moodle, false},
        {"canvas", "feedback.zip", "\"Re-Upload Submissions\"", add_for_canvas, true},
        {"brightspace", "feedback.zip", "\"Add Feedback Files\"", add_for_brightspace, true},
        {"autolab", "feedback.csv",
         "the bulk import, as feedback, if the problems are in the rubric's order", add_for_autolab,
         false},
        {"prairielearn", "feedback.csv", "\"Upload new question scores\"", add_for_prairielearn,
         true},
        {"prairielearn-manual", "feedback.csv", "\"Upload new question scores\"",
         add_for_prairielearn, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (strcmp(forms[i].layout, roster->layout->key) == 0) {
            return &forms[i];
        }
    }
    return NULL;
}

/* Moodle shows a comment as HTML. Signs are escaped too, so that none starts a formula. */
char *bulk_comment(const void *term, const Student *student)
{
    g_autofree char *text = whole_text(term, student, student->name);
    g_autoptr(Data) comment = data_new("comment");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(GString) escaped = g_string_new(NULL);
        for (const char *at = *line; *at != '\0'; at++) {
            g_string_append_printf(escaped, strchr("&<>\"=+-@", *at) != NULL ? "&#%d;" : "%c", *at);
        }
        data_add_text(comment, "line", escaped->str);
    }
    char *html = template_fill("grader/course/pages/comment.xsl", comment, NULL);
    return html != NULL ? html : g_strdup("");
}

void bulk_print_advice(const Term *term)
{
    const BulkForm *form = form_for(term->roster);
    if (form != NULL && folder_has(term->folder->path, form->file)) {
        printf("Return %s with %s.\n", intern_path(term->folder->path, form->file), form->how);
    }
}

/* One member's comment, total or extension is not for the others to read. */
static bool add_for_team(Bulk *bulk, const BulkForm *form, const GPtrArray *authors)
{
    g_autofree char *first = whole_text(bulk->term, authors->pdata[0], "");
    for (guint i = 1; i < authors->len; i++) {
        g_autofree char *other = whole_text(bulk->term, authors->pdata[i], "");
        if (strcmp(first, other) != 0) {
            return false;
        }
    }
    const char *title = stories_name_authors(authors);
    bool is_added = false;
    for (guint i = 0; i < authors->len && !is_added && bulk->error == NULL; i++) {
        is_added = form->add(bulk, authors->pdata[i], title);
    }
    return is_added;
}

bool bulk_write(const Term *term, GError **error)
{
    const BulkForm *form = form_for(term->roster);
    if (form == NULL) {
        return true;
    }
    g_autoptr(FileSet) files = file_set_new();
    g_autoptr(GString) table = g_string_new(NULL);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    g_autoptr(GPtrArray) all = stories_authors(term->roster);
    Bulk bulk = {term, files, table, NULL};
    for (guint i = 0; i < all->len && bulk.error == NULL; i++) {
        const GPtrArray *authors = all->pdata[i];
        bool team_has_it = form->is_by_team && add_for_team(&bulk, form, authors);
        for (guint j = 0; j < authors->len && !team_has_it && bulk.error == NULL; j++) {
            const Student *student = authors->pdata[j];
            if ((form->is_by_team || !form->add(&bulk, student, student->name)) &&
                student->parts->len > 0) {
                list_add(left_out, student->label);
            }
        }
    }
    if (bulk.error != NULL) {
        g_propagate_error(error, bulk.error);
        return false;
    }
    if (left_out->len > 0) {
        roster_warn(term->roster, "%s has nothing for %s; send each their page from feedback/",
                    form->file, intern_join(", ", left_out));
    }
    if (files->files->len == 0) {
        return table->len == 0 || folder_put_text(term->folder, form->file, table->str, error);
    }
    g_autoptr(GBytes) zip = file_set_pack(files, PACKING_ZIP, error);
    return zip != NULL && folder_put(term->folder, form->file, zip, error);
}
