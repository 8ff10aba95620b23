#include "grader/publish/handout/handout.h"

#include "grader/assignment/element.h"
#include "grader/assignment/folder.h"
#include "grader/assignment/stamp.h"
#include "runner/confined.h"
#include "world/write.h"

static bool add_readme(FileSet *set, const Rubric *rubric, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    g_autofree char *markdown = readme_for_rubric(rubric, WORK_IN_TERMINAL, error);
    if (markdown == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) pictures = readme_pictures(markdown);
    for (guint i = 0; i < pictures->len; i++) {
        GBytes *bytes = assignment_file(assignment, pictures->pdata[i]);
        if (bytes != NULL) {
            file_set_add(set, pictures->pdata[i], bytes);
        }
    }
    file_set_add_text(set, README_FILE, markdown);
    return file_set_take_text(set, "README.html", readme_to_html(assignment, markdown, error));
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
        if (!file_set_take_text(set, path,
                                assignment_starter(assignment, names->pdata[i], error))) {
            return false;
        }
    }
    return true;
}

FileSet *handout_homework(const Rubric *rubric, GError **error)
{
    g_autoptr(FileSet) set = file_set_new();
    bool made = add_readme(set, rubric, error) && add_starters(set, "", rubric, error) &&
                file_set_add_shipped(set, "flocker.h", "student/flocker.h", error) &&
                file_set_add_shipped(set, "compile_flags.txt", "student/compile_flags.txt", error);
    return made ? g_steal_pointer(&set) : NULL;
}

char *handout_record(const World *world, const World *shown, Mind *mind, int steps, GError **error)
{
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    Log *log = log_begin(stream, shown);
    log_state(log, state);
    bool ran = true;
    while (ran && state->step < steps) {
        ran = sim_step(sim, state, error);
        log_state(log, state);
    }
    log_end(log);
    fclose(stream);
    return ran ? g_steal_pointer(&text) : NULL;
}

static bool add_samples(FileSet *set, const Assignment *assignment, GError **error)
{
    g_autoptr(Runner) runner = confined_open_named(BRAIN_REFERENCE_COURSE, error);
    for (size_t i = 0; runner != NULL && i < assignment->sample_count; i++) {
        const SampleRun *sample = &assignment->samples[i];
        g_autoptr(World) world = assignment_world(assignment, sample->world, NULL, error);
        g_autofree char *path = g_strconcat(SAMPLES_FOLDER "/", sample->world, ".xml", NULL);
        if (world == NULL || !file_set_take_text(set, path,
                                                 handout_record(world, world, runner_mind(runner),
                                                                sample->steps, error))) {
            return false;
        }
    }
    return runner != NULL;
}

void handout_add_files(FileSet *set, const Assignment *assignment, const char *pattern)
{
    g_autoptr(GPtrArray) paths = assignment_list(assignment, pattern);
    for (guint i = 0; i < paths->len; i++) {
        file_set_add(set, paths->pdata[i], assignment_file(assignment, paths->pdata[i]));
    }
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
    file_set_take_text(set, STAMP_FILE, stamp_text(assignment));
    file_set_take_text(set, RUBRIC_FILE, rubric_to_text(rubric, false));
    bool made = add_readme(set, rubric, error) && add_declarations(set, "", assignment, error) &&
                add_starters(set, "starter", rubric, error) && add_samples(set, assignment, error);
    return made ? g_steal_pointer(&set) : NULL;
}
