#include "grader/course/class/run.h"

#include "base/error.h"
#include "base/output.h"
#include "base/progress.h"
#include "grader/course/class/added.h"
#include "grader/course/pages/pages.h"
#include "grader/course/roster/export.h"
#include "grader/course/roster/match.h"
#include "grader/course/store/store.h"
#include "grader/course/term/history.h"
#include "grader/course/term/term.h"
#include "grader/course/term/variants.h"
#include "grader/rubric/kept_seed.h"

#include <math.h>
#include <string.h>

#define SEED_FILE FOLDER_CACHE "/seed.txt"

static void run_clear(ClassRun *run)
{
    marks_file_clear(&run->marks);
    g_free(run->first_seed);
    g_free(run->fingerprint);
    g_clear_pointer(&run->inputs, g_array_unref);
    grader_free(run->grader);
    g_clear_pointer(&run->changes, g_ptr_array_unref);
    g_clear_pointer(&run->gradebook, gradebook_free);
    g_clear_pointer(&run->history, g_key_file_unref);
    g_clear_pointer(&run->roster, roster_free);
    g_clear_pointer(&run->folder, folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassRun, run_clear)

static char *in_folder(const ClassRun *run, const char *name)
{
    return g_build_filename(run->options->folder, name, NULL);
}

/* A gradebook that we filled in stands for the one that it was made from, or a grade that has since
 * been withdrawn would pass for the instructor's own. */
static Gradebook *open_gradebook(const ClassRun *run, const char *path, const char *column,
                                 GError **error)
{
    g_autofree char *source = issued_source(run->folder, GRADEBOOK_FILE, path);
    return gradebook_read(source != NULL ? source : path, path, column, run->roster, error);
}

/* Without --gradebook, the one that was filled in before is brought up to date, so that an old
 * grade is never left lying there to be uploaded. */
static bool read_gradebook(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    g_autofree char *filled = in_folder(run, GRADEBOOK_FILE);
    g_autofree char *earlier = g_key_file_get_string(run->history, "class", "column", NULL);
    run->no_scale = options->no_scale;
    if (options->gradebook != NULL) {
        run->gradebook = open_gradebook(run, options->gradebook, options->column, error);
    } else if (g_file_test(filled, G_FILE_TEST_EXISTS)) {
        const char *column = options->column != NULL ? options->column : earlier;
        run->no_scale |= g_key_file_get_boolean(run->history, "class", "no-scale", NULL) != FALSE;
        run->gradebook = open_gradebook(run, filled, column, error);
    } else {
        return true;
    }
    if (run->gradebook != NULL) {
        g_key_file_set_string(run->history, "class", "column", gradebook_column(run->gradebook));
        g_key_file_set_boolean(run->history, "class", "no-scale", run->no_scale);
    }
    return run->gradebook != NULL;
}

static bool keeps_the_class(const ClassRun *run, const char *download, GError **error)
{
    const ClassOptions *options = run->options;
    return options->drop_students ||
           history_check_losses(run->history, run->roster, download, run->folder, error);
}

/* A slip in one of the instructor's files should show before the long wait. */
static bool read_term(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    Roster *roster = run->roster;
    MarksOptions marks = {options->rubric, options->marks, options->returned};
    history_recognise(run->history, roster, run->folder);
    /* Sections and teams are picked last, so that the others' marks and extensions find them. */
    return keeps_the_class(run, options->export_path, error) &&
           marks_file_read(&run->marks, &marks, run->folder, roster, run->history, error) &&
           lateness_apply(options->policy, roster, error) &&
           roster_select(roster, options->sections, options->teams, error) &&
           keeps_the_class(run, NULL, error);
}

static void warn_of_idle_marks(Roster *roster)
{
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (student->grade == NULL && student_has_marks(student) &&
            isnan(student->marks.numbers[MARK_TOTAL])) {
            roster_warn(roster, "%s has marks but no graded work to add them to; give a total",
                        student->label);
        }
        if (student_is_floored(student)) {
            roster_warn(roster, "%s has more points taken off than earned; the total stops at 0",
                        student->label);
        }
    }
}

static bool write_gradebook(ClassRun *run, GError **error)
{
    g_autoptr(GBytes) filled = gradebook_fill(run->gradebook, run->roster,
                                              rubric_total(run->options->rubric), !run->no_scale);
    g_autofree char *upload = gradebook_upload(run->gradebook);
    g_autofree char *comments =
        gradebook_with_comments(run->gradebook, run->roster, run->options->rubric, bulk_comment);
    return issued_put(run->folder, run->roster, GRADEBOOK_FILE, filled,
                      gradebook_source(run->gradebook), error) &&
           (comments == NULL ||
            folder_put_text(run->folder, GRADEBOOK_COMMENTS_FILE, comments, error)) &&
           (upload == NULL || folder_put_text(run->folder, GRADEBOOK_UPLOAD_FILE, upload, error));
}

static bool write_tables(ClassRun *run, GError **error)
{
    const Rubric *rubric = run->options->rubric;
    g_autofree char *grades = columns_csv(run->roster, rubric);
    g_autoptr(GBytes) table = g_bytes_new(grades, strlen(grades));
    g_autoptr(GBytes) no_source = g_bytes_new(NULL, 0);
    g_autofree char *changes = changes_table(run->history);
    return (run->gradebook == NULL || write_gradebook(run, error)) &&
           marks_file_start(&run->marks, run->folder, run->roster, rubric, error) &&
           issued_put(run->folder, run->roster, "grades.csv", table, no_source, error) &&
           folder_put_text(run->folder, "changes.csv", changes, error);
}

static bool sweep(const ClassRun *run, GError **error)
{
    g_autoptr(GHashTable) results = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->roster->students->len; i++) {
        const Student *student = run->roster->students->pdata[i];
        if (student->grade != NULL) {
            g_hash_table_add(results, student->grade->folder);
        }
    }
    return folder_sweep(run->folder, results, error);
}

static bool write_reports(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    Folder *folder = run->folder;
    Roster *roster = run->roster;
    g_autofree char *digest = g_key_file_get_string(run->history, "class", "grader", NULL);
    run->has_new_grader = digest != NULL && strcmp(digest, run->fingerprint) != 0;
    g_key_file_set_string(run->history, "class", "grader", run->fingerprint);
    stale_find(run->history, roster, folder, options->confirm_marks);
    warn_of_idle_marks(roster);
    run->changes = changes_record(run->history, roster);
    if ((options->variant != NULL && !variant_compare(roster, error)) ||
        !markers_share_out(options->policy, run->history, roster, error) ||
        !handback_write(folder, roster, options->rubric, error) ||
        !bulk_write(folder, roster, options->rubric, error) ||
        !stories_write(folder, roster, options->anonymous, error) ||
        !marking_write(folder, roster, options->rubric, options->policy, run->history, error) ||
        !write_tables(run, error)) {
        return false;
    }
    inputs_add(run->inputs, run->marks.path, run->marks.bytes);
    run->is_out_of_date = inputs_warn_of_changes(run->inputs, roster);
    /* The history goes last: until then, a run that is killed has not changed anyone's marks. */
    bool written = index_write(folder, roster, &run->seeded, options->policy, error) &&
                   sweep(run, error) && history_write(run->history, folder, error) &&
                   marks_file_finish(&run->marks, folder, error);
    run->is_out_of_date |= inputs_warn_of_changes(run->inputs, roster);
    return written;
}

/* Shards on different machines must agree on a seed without being told, and all that they share is
 * the download. No student knows the names and sizes of everyone's files. */
static char *seed_from(const Listing *listing)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < listing->items->len; i++) {
        const ListedItem *item = listing->items->pdata[i];
        if (item->is_file) {
            g_string_append_printf(all, "%s %" G_GUINT64_FORMAT "\n", item->name, item->size);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
}

/* A merge takes the seed that its shards graded with. */
static char *find_seed_file(const ClassRun *run)
{
    for (char **shard = run->options->shard_folders; run->options->merge && *shard != NULL;
         shard++) {
        g_autofree char *path = g_build_filename(*shard, SEED_FILE, NULL);
        if (files_kind(path) == FILE_PLAIN) {
            return g_steal_pointer(&path);
        }
    }
    return in_folder(run, SEED_FILE);
}

/* A contest's folder is made to be published. */
static bool check_not_a_contest(const ClassRun *run, GError **error)
{
    g_autofree char *scores = in_folder(run, CONTEST_SCORES_FILE);
    g_autofree char *grades = in_folder(run, "grades.csv");
    return !g_file_test(scores, G_FILE_TEST_EXISTS) || g_file_test(grades, G_FILE_TEST_EXISTS) ||
           fail(error,
                "%s: this folder holds a contest, which is for publishing; give -o another folder "
                "for the grades",
                run->options->folder);
}

static bool read_people(ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    g_autoptr(Listing) listing = listing_read(options->export_path, options->folder, error);
    if (listing == NULL || !check_not_a_contest(run, error) ||
        (run->folder = folder_open(options->folder, options->is_shard, error)) == NULL ||
        (run->history = history_read(run->folder, options->rubric->assignment, error)) == NULL ||
        (!options->is_shard && !options_check_and_record(options, run->history, error))) {
        return false;
    }
    run->first_seed = seed_from(listing);
    interrupt_catch();
    if ((run->roster = export_read(listing, class_export_options(options), run->folder->scratch,
                                   error)) == NULL) {
        return false;
    }
    run->roster->zero_missing = options->zero_missing;
    bool has_roster = !options->is_shard && options->roster != NULL;
    if ((has_roster && !match_roster_file(options->roster, run->roster, error)) ||
        (!options->is_shard && !read_gradebook(run, error)) ||
        !added_read_all(run->roster, options, run->folder->scratch, run->gradebook != NULL,
                        error)) {
        return false;
    }
    roster_sort(run->roster);
    return true;
}

static bool read_class(ClassRun *run, GError **error)
{
    if (!read_people(run, error)) {
        return false;
    }
    if (run->options->is_shard) {
        return true;
    }
    preview_print_count(run->roster);
    return read_term(run, error);
}

static bool preview(const ClassOptions *options, GError **error)
{
    g_auto(ClassRun) run = {.options = options, .inputs = inputs_of(options)};
    if (!read_people(&run, error) ||
        !roster_select(run.roster, options->sections, options->teams, error)) {
        return false;
    }
    preview_print_count(run.roster);
    preview_print_files(run.roster);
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
    g_auto(ClassRun) run = {.options = options, .inputs = inputs_of(options)};
    run.seeded = *options->rubric;
    g_autofree char *seed_file = find_seed_file(&run);
    if (!read_class(&run, error) ||
        !rubric_use_kept_seed(&run.seeded, seed_file, run.first_seed, error) ||
        (run.grader = grader_new(options->rubric, error)) == NULL) {
        return false;
    }
    run.fingerprint = fingerprint_of(run.grader, &run.seeded);
    if (!pool_grade(&run, error)) {
        return false;
    }
    if (!options->is_shard && run.ungraded == 0) {
        g_autoptr(GBytes) seed = file_bytes(seed_file);
        if ((seed != NULL && !folder_put_bytes(run.folder, SEED_FILE, seed, error)) ||
            !write_reports(&run, error)) {
            return false;
        }
    }
    return outcome_print(&run, error);
}
