#include "grader/publish/handout/handout.h"

#include "base/error.h"
#include "base/paths.h"
#include "grader/assignment/element.h"
#include "grader/assignment/folder.h"
#include "grader/assignment/stamp.h"
#include "grader/publish/handout/readme.h"
#include "runner/confined.h"
#include "world/write.h"

#include <stdlib.h>

/* Takes the text, which is NULL after an error. */
static bool take_text(FileSet *set, const char *path, char *text)
{
    if (text != NULL) {
        file_set_add_text(set, path, text);
        g_free(text);
    }
    return text != NULL;
}

static bool add_page(FileSet *set, const Assignment *assignment, const char *markdown,
                     GError **error)
{
    g_autoptr(GPtrArray) pictures = readme_pictures(markdown);
    for (guint i = 0; i < pictures->len; i++) {
        GBytes *bytes = assignment_file(assignment, pictures->pdata[i]);
        if (bytes != NULL) {
            file_set_add(set, pictures->pdata[i], bytes);
        }
    }
    file_set_add_text(set, README_FILE, markdown);
    return take_text(set, "README.html", readme_to_html(assignment, markdown, error));
}

/* One text, with that of each assignment that it extends after its own. A README that began as a
 * copy of its parent's, and so has the same sections, stands alone. */
static char *joined_readme(const Rubric *rubric, const Assignment *source, Workplace workplace,
                           guint64 *stated, GError **error)
{
    g_autofree char *own = readme_for_rubric(rubric, source, workplace, stated, error);
    if (own == NULL || source->parent == NULL || source->solution == NULL ||
        !g_hash_table_contains(source->files, README_FILE) ||
        assignment_file(source->parent, README_FILE) == NULL) {
        return g_steal_pointer(&own);
    }
    guint64 stated_above = 0;
    g_autofree char *inherited =
        joined_readme(rubric, source->parent, workplace, &stated_above, error);
    if (inherited == NULL) {
        return NULL;
    }
    g_auto(GStrv) own_lines = g_strsplit(own, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(inherited, "\n", -1);
    int shared = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "##")) {
            shared += g_strv_contains((const char *const *)own_lines, *line) ? 1 : -1;
        }
    }
    *stated |= shared > 0 ? 0 : stated_above;
    return shared > 0 ? g_steal_pointer(&own) : g_strconcat(own, "\n", inherited, NULL);
}

static char *whole_readme(const Rubric *rubric, Workplace workplace, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    guint64 stated = 0;
    g_autofree char *text = joined_readme(rubric, assignment, workplace, &stated, error);
    for (size_t i = 0; text != NULL && i < assignment->choice_count; i++) {
        const Choice *choice = &assignment->choices[i];
        if (choice->chosen != NULL && (stated >> i & 1) == 0) {
            fail(error,
                 "%s: the README would not state this choice; put its public words between <!-- "
                 "choice %s --> and <!-- end -->",
                 choice->where, choice->name);
            return NULL;
        }
    }
    return g_steal_pointer(&text);
}

char *handout_for_page(const Rubric *rubric, GError **error)
{
    g_autofree char *readme = whole_readme(rubric, WORK_IN_PAGE, error);
    return readme != NULL ? readme_to_html(rubric->assignment, readme, error) : NULL;
}

static bool add_starters(FileSet *set, const char *folder, const Rubric *rubric, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("flocker.c"));
    for (size_t i = 0; i < assignment->part_count; i++) {
        if (assignment->parts[i].kind == PART_WORLD && rubric->points[i] > 0) {
            g_ptr_array_add(names, g_strconcat(assignment->parts[i].name, ".xml", NULL));
        }
    }
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!take_text(set, path, assignment_starter(assignment, names->pdata[i], error))) {
            return false;
        }
    }
    return true;
}

FileSet *handout_homework(const Rubric *rubric, GError **error)
{
    g_autoptr(FileSet) set = file_set_new();
    g_autofree char *readme = whole_readme(rubric, WORK_IN_TERMINAL, error);
    g_autofree char *header = paths_data("student/flocker.h");
    g_autofree char *flags = paths_data("student/compile_flags.txt");
    bool made = readme != NULL && add_page(set, rubric->assignment, readme, error) &&
                add_starters(set, "", rubric, error) &&
                file_set_add_file(set, "flocker.h", header, error) &&
                file_set_add_file(set, "compile_flags.txt", flags, error);
    return made ? g_steal_pointer(&set) : NULL;
}

static char *record(const World *world, Mind *mind, int steps, GError **error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    Log *log = log_begin(stream, world);
    log_state(log, state);
    bool ran = true;
    while (ran && state->step < steps) {
        ran = sim_step(sim, state, error);
        log_state(log, state);
    }
    log_end(log);
    fclose(stream);
    char *copy = ran ? g_strdup(text) : NULL;
    free(text);
    return copy;
}

static bool add_samples(FileSet *set, const Assignment *assignment, GError **error)
{
    g_autoptr(Runner) runner = confined_open_named("reference-course", error);
    for (size_t i = 0; runner != NULL && i < assignment->sample_count; i++) {
        const SampleRun *sample = &assignment->samples[i];
        g_autoptr(World) world = assignment_world(assignment, sample->world, NULL, error);
        g_autofree char *path = g_strconcat(SAMPLES_FOLDER "/", sample->world, ".xml", NULL);
        if (world == NULL ||
            !take_text(set, path, record(world, runner_mind(runner), sample->steps, error))) {
            return false;
        }
    }
    return runner != NULL;
}

/* Each ancestor goes in the folder of the one that extends it. */
static void add_own_files(FileSet *set, const char *folder, const Assignment *assignment,
                          const char *pattern)
{
    g_autoptr(GPtrArray) paths = assignment_list(assignment, pattern);
    for (guint i = 0; i < paths->len; i++) {
        GBytes *bytes = g_hash_table_lookup(assignment->files, paths->pdata[i]);
        g_autofree char *path = g_build_filename(folder, paths->pdata[i], NULL);
        if (bytes != NULL) {
            file_set_add(set, path, bytes);
        }
    }
    if (assignment->parent != NULL) {
        g_autofree char *inside = g_build_filename(folder, HANDOUT_PARENT, NULL);
        add_own_files(set, inside, assignment->parent, pattern);
    }
}

FileSet *handout_whole_assignment(const Assignment *assignment)
{
    FileSet *set = file_set_new();
    add_own_files(set, "", assignment, "*");
    return set;
}

/* Comments and choices are not for students. */
static void strip_secrets(xmlNode *parent)
{
    for (xmlNode *node = parent->children, *next = NULL; node != NULL; node = next) {
        next = node->next;
        if (node->type == XML_ELEMENT_NODE && !element_is(node, "choice")) {
            strip_secrets(node);
        } else {
            xmlUnlinkNode(node);
            xmlFreeNode(node);
        }
    }
}

static bool add_declarations(FileSet *set, const char *folder, const Assignment *assignment,
                             GError **error)
{
    g_autofree char *text = assignment_text(assignment, ASSIGNMENT_FILE, error);
    g_autoptr(xmlDoc) document =
        text != NULL ? element_read_document(ASSIGNMENT_FILE, text, error) : NULL;
    if (document == NULL) {
        return false;
    }
    strip_secrets((xmlNode *)document);
    xmlChar *stripped = NULL;
    xmlDocDumpFormatMemoryEnc(document, &stripped, &(int){0}, "UTF-8", 1);
    g_autofree char *path = g_build_filename(folder, ASSIGNMENT_FILE, NULL);
    g_autofree char *inside = g_build_filename(folder, HANDOUT_PARENT, NULL);
    file_set_add_text(set, path, (const char *)stripped);
    xmlFree(stripped);
    return assignment->parent == NULL || add_declarations(set, inside, assignment->parent, error);
}

FileSet *handout_assignment(const Rubric *rubric, GBytes *key, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    if (assignment->solution == NULL) {
        return handout_whole_assignment(assignment);
    }
    g_autoptr(FileSet) set = file_set_new();
    add_own_files(set, "", assignment, "worlds/*");
    add_own_files(set, "", assignment, MEASURES_FILE);
    if (!assignment->is_varied) {
        add_own_files(set, "", assignment, MISTAKES_FILE);
    }
    file_set_add(set, ANSWER_KEY_FILE, key);
    take_text(set, STAMP_FILE, stamp_text(assignment));
    take_text(set, RUBRIC_FILE, rubric_to_text(rubric, false));
    g_autofree char *readme = whole_readme(rubric, WORK_IN_TERMINAL, error);
    bool made = readme != NULL && add_page(set, assignment, readme, error) &&
                add_declarations(set, "", assignment, error) &&
                add_starters(set, "starter", rubric, error) && add_samples(set, assignment, error);
    return made ? g_steal_pointer(&set) : NULL;
}
