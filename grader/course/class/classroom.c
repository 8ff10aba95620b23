#include "grader/course/class/run.h"

#include "base/error.h"
#include "base/output.h"
#include "base/progress.h"
#include "grader/course/pages/pages.h"
#include "grader/course/term/variants.h"
#include "grader/rubric/kept_seed.h"

#define SEED_FILE FOLDER_CACHE "/seed.txt"

static void run_clear(ClassRun *run)
{
    g_clear_pointer(&run->marks.returned, g_array_unref);
    g_hash_table_unref(run->inputs);
    grader_free(run->grader);
    g_clear_pointer(&run->changes, g_ptr_array_unref);
    g_clear_pointer(&run->gradebook, gradebook_free);
    g_clear_pointer(&run->term.history, g_key_file_unref);
    g_clear_pointer(&run->term.roster, roster_free);
    g_clear_pointer(&run->term.folder, folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassRun, run_clear)

Roster *classroom_read(const ClassOptions *options, Listing *download, const Folder *folder,
                       GError **error)
{
    interrupt_catch();
    ExportOptions how = {options->assignment, options->layout, options->pattern, options->zone,
                         options->shard};
    g_autoptr(Roster) roster = export_read(download, how, folder->scratch, error);
    if (roster == NULL) {
        return NULL;
    }
    roster->zero_missing = options->zero_missing;
    return match_roster_file(options->roster, roster, error) ? g_steal_pointer(&roster) : NULL;
}

/* Added work goes to the shard that has the rest of that student's, or else to every shard. */
bool classroom_add(const ClassOptions *options, Roster *roster, const Folder *folder,
                   bool has_gradebook, GError **error)
{
    ExportOptions how = {
        options->assignment, options->layout, options->pattern, options->zone, {1, 1}};
    for (char **path = options->added; path != NULL && *path != NULL; path++) {
        if (!additions_merge(roster, folder, *path, how, has_gradebook, error)) {
            return false;
        }
    }
    roster_sort(roster);
    return true;
}

/* Without --gradebook, the one that was filled in before is brought up to date, so that an old
 * grade is never left lying there to be uploaded. */
static bool read_gradebook(ClassRun *run, GError **error)
{
    const Term *term = &run->term;
    const char *path = run->options->gradebook;
    const char *column = run->options->column;
    run->no_scale = run->options->no_scale;
    if (path == NULL && !folder_has(term->folder->path, GRADEBOOK_FILE)) {
        return true;
    }
    if (path == NULL) {
        const char *earlier = history_get(term, WHOLE_CLASS, "column");
        path = intern_path(term->folder->path, GRADEBOOK_FILE);
        column = column == NULL && *earlier != '\0' ? earlier : column;
        run->no_scale |= g_str_equal(history_get(term, WHOLE_CLASS, "no-scale"), "true");
    }
    /* A gradebook that we filled in stands for the one that it was made from, or a grade that has
     * since been withdrawn would pass for the instructor's own. */
    const char *source = issued_source(term->folder, GRADEBOOK_FILE, path);
    run->gradebook =
        gradebook_read(source != NULL ? source : path, path, column, term->roster, error);
    if (run->gradebook != NULL) {
        history_set(term, WHOLE_CLASS, "column", run->gradebook->heading);
        history_set(term, WHOLE_CLASS, "no-scale", run->no_scale ? "true" : "false");
    }
    return run->gradebook != NULL;
}

/* Shards on different machines must agree on a seed without being told, and all that they share is
 * the download. No student knows the names and sizes of everyone's files. */
static const char *seed_from(const Listing *listing)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < listing->items->len; i++) {
        const ListedItem *item = listing->items->pdata[i];
        if (item->is_file) {
            g_string_append_printf(all, "%s %" G_GUINT64_FORMAT "\n", item->name, item->size);
        }
    }
    return digest_text(all->str);
}

/* A merge takes the seed that its shards graded with. */
static const char *find_seed_file(const ClassOptions *options)
{
    for (char **shard = options->shard_folders; options->merge && *shard != NULL; shard++) {
        if (folder_has(*shard, SEED_FILE)) {
            return intern_path(*shard, SEED_FILE);
        }
    }
    return intern_path(options->folder, SEED_FILE);
}

/* A contest's folder is made to be published, with all that is below it. */
static bool check_not_a_contest(const char *folder, GError **error)
{
    g_autofree char *above = g_strdup(history_path_from(folder, "."));
    for (char *end = strchr(above, '\0'); end != NULL && end != above; end = strrchr(above, '/')) {
        *end = '\0';
        if (folder_has(above, CONTEST_SCORES_FILE) && !folder_has(folder, "grades.csv")) {
            return fail(error,
                        "%s: this folder holds a contest, which is for publishing; give -o a "
                        "folder outside it for the grades",
                        above);
        }
    }
    return true;
}

static bool read_people(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    Term *term = &run->term;
    run->seeded = *options->rubric;
    run->inputs = inputs_of(options);
    *term = (Term){&run->seeded, .policy = options->policy};
    g_autoptr(Listing) listing = listing_read(options->export_path, options->folder, error);
    run->first_seed = listing != NULL ? seed_from(listing) : NULL;
    return listing != NULL && check_not_a_contest(options->folder, error) &&
           (term->folder = folder_open(options->folder, options->is_shard, error)) != NULL &&
           history_read(term, error) && (options->is_shard || inputs_check_options(run, error)) &&
           (term->roster = classroom_read(options, listing, term->folder, error)) != NULL &&
           read_gradebook(run, error) &&
           classroom_add(options, term->roster, term->folder, run->gradebook != NULL, error);
}

/* A slip in one of the instructor's files should show before the long wait. */
static bool read_term(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    const Term *term = &run->term;
    if (!inputs_check_rules(run, error)) {
        return false;
    }
    preview_print_count(term->roster);
    history_recognise(term);
    /* Sections and teams are picked last, so that the others' marks and extensions find them. */
    return (options->drop_students || history_check_losses(term, options->export_path, error)) &&
           marks_file_read(&run->marks, term, options->marks, options->returned, error) &&
           lateness_apply(term, error) &&
           roster_select(term->roster, options->sections, options->teams, error) &&
           (options->drop_students || history_check_losses(term, NULL, error));
}

static void check_marks(const Term *term, Student *student, bool confirm)
{
    stale_find(term, student, confirm);
    if (student->grade == NULL && student_has_marks(student) &&
        !student_is_marked(student, MARK_TOTAL)) {
        roster_warn(term->roster, "%s has marks but no graded work to add them to; give a total",
                    student->label);
    }
    if (student_is_floored(student)) {
        roster_warn(term->roster, "%s has more points taken off than earned; the total stops at 0",
                    student->label);
    }
}

static bool write_gradebook(const Term *term, Gradebook *gradebook, bool scale, GError **error)
{
    g_autoptr(GBytes) filled =
        gradebook_fill(gradebook, term->roster, rubric_total(term->rubric), scale);
    g_autofree char *upload = gradebook_upload(gradebook);
    g_autofree char *comments = gradebook_with_comments(gradebook, bulk_comment, term);
    return issued_put(term, GRADEBOOK_FILE, filled, gradebook->source, error) &&
           (comments == NULL ||
            folder_put_text(term->folder, GRADEBOOK_COMMENTS_FILE, comments, error)) &&
           (upload == NULL || folder_put_text(term->folder, GRADEBOOK_UPLOAD_FILE, upload, error));
}

static bool write_reports(ClassRun *run, const char *seed_file, GError **error)
{
    const ClassOptions *options = run->options;
    const Term *term = &run->term;
    const char *last_grader = history_swap(term, WHOLE_CLASS, "grader", run->fingerprint);
    run->has_new_grader = *last_grader != '\0' && !g_str_equal(last_grader, run->fingerprint);
    for (guint i = 0; i < term->roster->students->len; i++) {
        check_marks(term, term->roster->students->pdata[i], options->confirm_marks);
    }
    run->changes = changes_record(term);
    g_autoptr(GBytes) seed = file_bytes(seed_file);
    g_autoptr(Data) index = page_new(options->assignment, "");
    if ((seed != NULL && !folder_keep(term->folder, SEED_FILE, seed, error)) ||
        (options->variant != NULL && !variant_compare(term->roster, error)) ||
        !markers_share_out(term, error) || !handback_write(term, error) ||
        !bulk_write(term, error) || !stories_write(term, options->anonymous, error) ||
        !marking_write(term, error) ||
        (run->gradebook != NULL && !write_gradebook(term, run->gradebook, !run->no_scale, error)) ||
        !marks_file_start(&run->marks, term, error) || !columns_write(term, index, error) ||
        !folder_put_text(term->folder, "changes.csv", changes_table(term), error)) {
        return false;
    }
    map_put(run->inputs, run->marks.path, run->marks.digest);
    inputs_warn_of_changes(run);
    /* The history goes last: until then, a run that is killed has not changed anyone's marks. */
    bool written = index_write(term, index, error) && folder_sweep(term->folder, error) &&
                   history_write(term, error) &&
                   marks_file_finish(&run->marks, term->folder, error);
    inputs_warn_of_changes(run);
    return written;
}

static bool preview(const ClassOptions *options, GError **error)
{
    g_auto(ClassRun) run = {.options = options};
    if (!read_people(&run, error) ||
        !roster_select(run.term.roster, options->sections, options->teams, error)) {
        return false;
    }
    preview_print_count(run.term.roster);
    preview_print_files(run.term.roster);
    print_lines(stderr, "warning: ", run.term.roster->warnings, G_MAXUINT);
    return true;
}

bool classroom_dry_run(const ClassOptions *options, GError **error)
{
    g_autofree char *folder = file_make_scratch(error);
    if (folder == NULL) {
        return false;
    }
    ClassOptions elsewhere = *options;
    elsewhere.folder = folder;
    bool is_read = preview(&elsewhere, error);
    file_remove_tree(folder);
    return is_read;
}

bool classroom_run(const ClassOptions *options, GError **error)
{
    output_keep_private(options->folder);
    g_auto(ClassRun) run = {.options = options};
    const char *seed_file = find_seed_file(options);
    if (!read_people(&run, error) || (!options->is_shard && !read_term(&run, error)) ||
        !rubric_use_kept_seed(&run.seeded, seed_file, run.first_seed, error) ||
        (run.grader = grader_new(options->rubric, error)) == NULL) {
        return false;
    }
    run.fingerprint = fingerprint_of(run.grader, &run.seeded);
    return pool_grade(&run, error) &&
           (options->is_shard || run.ungraded > 0 || write_reports(&run, seed_file, error)) &&
           outcome_print(&run, error);
}
