#include "grader/classroom/classroom.h"

#include "base/error.h"
#include "base/progress.h"
#include "grader/classroom/export.h"
#include "grader/classroom/fingerprint.h"
#include "grader/classroom/gradebook.h"
#include "grader/classroom/handback.h"
#include "grader/classroom/index.h"
#include "grader/classroom/issued.h"
#include "grader/classroom/marks.h"
#include "grader/classroom/options.h"
#include "grader/classroom/pool.h"
#include "grader/classroom/tables.h"
#include "text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define HISTORY_FILE FOLDER_CACHE "/history.ini"

enum { MOST_PRINTED = 20 };

typedef struct {
    const ClassOptions *options;
    Folder *folder;
    Roster *roster;
    GKeyFile *history;
    Gradebook *gradebook;
    char *marks; /* the path */
    char *fingerprint;
    bool no_scale;
    bool has_new_grader;
    Tally tally;
} Run;

static void run_clear(Run *run)
{
    g_free(run->marks);
    g_free(run->fingerprint);
    g_clear_pointer(&run->gradebook, gradebook_free);
    g_clear_pointer(&run->history, g_key_file_unref);
    g_clear_pointer(&run->roster, roster_free);
    g_clear_pointer(&run->folder, folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static char *in_folder(const Run *run, const char *name)
{
    return g_build_filename(run->options->folder, name, NULL);
}

/* A gradebook that we filled in stands for the one that it was made from, or a grade that has since
 * been withdrawn would pass for the instructor's own. */
static Gradebook *open_gradebook(const Run *run, const char *path, const char *column,
                                 GError **error)
{
    g_autofree char *source = issued_source(run->folder, GRADEBOOK_FILE, path);
    return gradebook_read(source != NULL ? source : path, path, column, run->roster, error);
}

/* Without --gradebook, the one that was filled in before is brought up to date, so that an old
 * grade is never left lying there to be uploaded. */
static bool read_gradebook(Run *run, GError **error)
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

/* Each version that held marks is kept, in case the file is ever deleted or spoilt. */
static bool back_up_marks(Run *run, GError **error)
{
    bool holds_marks = false;
    for (guint i = 0; i < run->roster->students->len; i++) {
        const Student *student = run->roster->students->pdata[i];
        holds_marks = holds_marks || student_has_marks(student) || student->marks.comment != NULL;
    }
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!holds_marks || !g_file_get_contents(run->marks, &bytes, &size, NULL)) {
        return true;
    }
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
    g_autofree char *copy = g_strdup_printf(FOLDER_CACHE "/marks/%.12s.csv", hash);
    g_key_file_set_string(run->history, "class", "marks-copy", copy);
    return folder_put_lasting(run->folder, copy, bytes, size, error);
}

/* --marks is remembered, so that leaving it out takes nobody's marks away. */
static bool read_marks(Run *run, GError **error)
{
    static const char *const lookalikes[] = {"marks.xlsx", "marks.xls", "marks.ods",
                                             "marks.numbers"};
    for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++) {
        g_autofree char *path = in_folder(run, lookalikes[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            roster_warn(run->roster, "%s is not read; save it as CSV", lookalikes[i]);
        }
    }
    if (run->options->marks != NULL) {
        g_autofree char *absolute = g_canonicalize_filename(run->options->marks, NULL);
        g_key_file_set_string(run->history, "class", "marks", absolute);
    }
    g_autofree char *elsewhere = g_key_file_get_string(run->history, "class", "marks", NULL);
    const char *named = run->options->marks != NULL ? run->options->marks : elsewhere;
    run->marks = named != NULL ? g_strdup(named) : in_folder(run, MARKS_FILE);
    if (named != NULL || g_file_test(run->marks, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        return marks_read(run->marks, run->roster, run->options->rubric, error) &&
               back_up_marks(run, error);
    }
    g_autofree char *copy = g_key_file_get_string(run->history, "class", "marks-copy", NULL);
    g_autofree char *copy_path = copy != NULL ? in_folder(run, copy) : NULL;
    if (copy != NULL && g_file_test(copy_path, G_FILE_TEST_EXISTS)) {
        return fail(error,
                    "%s: this file had marks in it, and is gone. Put back its copy, %s, or "
                    "delete that too to go on without them",
                    run->marks, copy_path);
    }
    return true;
}

static void warn_of_idle_marks(Roster *roster)
{
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (student->result == NULL && student_has_marks(student) && isnan(student->marks.total)) {
            roster_warn(roster,
                        "%s has manual marks but no graded work to add them to; give a total",
                        student->label);
        }
        if (student_is_floored(student)) {
            roster_warn(roster, "%s has more points taken off than earned; the total stops at 0",
                        student->label);
        }
    }
}

static bool put_lasting_text(Run *run, const char *relative, const char *text, GError **error)
{
    return folder_put_lasting(run->folder, relative, text, strlen(text), error);
}

static bool write_instructors_files(Run *run, GError **error)
{
    if (run->gradebook != NULL) {
        g_autoptr(GBytes) filled = gradebook_fill(
            run->gradebook, run->roster, rubric_total(run->options->rubric), !run->no_scale);
        if (!issued_put(run->folder, run->roster, GRADEBOOK_FILE, filled,
                        gradebook_source(run->gradebook), error)) {
            return false;
        }
    }
    g_autofree char *template = marks_template(run->roster);
    return g_file_test(run->marks, G_FILE_TEST_EXISTS) ||
           put_lasting_text(run, MARKS_FILE, template, error);
}

static bool write_reports(Run *run, GError **error)
{
    const Roster *roster = run->roster;
    g_autoptr(Similarity) similarity = similar_find(roster);
    g_autofree char *grades = tables_grades(roster, run->options->rubric);
    g_autoptr(GBytes) table = g_bytes_new(grades, strlen(grades));
    g_autoptr(GBytes) no_source = g_bytes_new(NULL, 0);
    g_autofree char *similar = similar_table(similarity);
    g_autofree char *changes = history_changes(run->history);
    g_autofree char *history = history_text(run->history);
    g_autoptr(GHashTable) results = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (student->result != NULL) {
            g_hash_table_add(results, student->result->folder);
        }
    }
    /* The history goes last: until then, a run that is killed has not changed anyone's marks. */
    return handback_write(run->folder, run->roster, run->options, error) &&
           write_instructors_files(run, error) &&
           issued_put(run->folder, run->roster, "grades.csv", table, no_source, error) &&
           folder_put_text(run->folder, "similar.csv", similar, error) &&
           folder_put_text(run->folder, "changes.csv", changes, error) &&
           index_write(run->folder, roster, run->options->rubric, similarity, error) &&
           folder_sweep(run->folder, results, error) &&
           put_lasting_text(run, HISTORY_FILE, history, error);
}

static void print_lines(FILE *stream, const char *prefix, const GPtrArray *lines)
{
    for (guint i = 0; i < MIN(lines->len, MOST_PRINTED); i++) {
        fprintf(stream, "%s%s\n", prefix, (const char *)lines->pdata[i]);
    }
    if (lines->len > MOST_PRINTED) {
        fprintf(stream, "%s...and %u more\n", prefix, lines->len - MOST_PRINTED);
    }
}

static void print_counts(const Run *run)
{
    const Roster *roster = run->roster;
    Summary summary = index_summary(roster);
    if (run->options->is_shard) {
        printf("Shard %u/%u, grader %.*s: ", run->options->shard.index, run->options->shard.count,
               FINGERPRINT_SHOWN, run->fingerprint);
    }
    printf("%u student%s from a %s: %zu graded now, %zu unchanged\n", roster->students->len,
           roster->students->len == 1 ? "" : "s", layout_name(roster->layout), run->tally.graded,
           run->tally.reused);
    if (run->options->is_shard) {
        return;
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        printf("%s%zu %s", status == 0 ? "  " : ", ", summary.statuses[status],
               status_name(status));
    }
    printf("; %zu late\n", summary.late);
    if (summary.count > 0) {
        printf("  median %s and mean %s, out of %s\n", points_text(summary.median).text,
               points_text(summary.mean).text,
               points_text(rubric_total(run->options->rubric)).text);
    }
}

static void print_outcome(const Run *run, const GPtrArray *changes)
{
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < run->roster->students->len; i++) {
        const Student *student = run->roster->students->pdata[i];
        g_autofree char *notes = student_notes(student);
        if (student_needs_look(student)) {
            g_ptr_array_add(doubts, g_strdup_printf("%s: %s", student->label, notes));
        }
    }
    print_lines(stderr, "warning: ", run->roster->warnings);
    print_counts(run);
    fputs(doubts->len > 0 ? "To look at:\n" : "", stdout);
    print_lines(stdout, "  ", doubts);
    fputs(run->has_new_grader
              ? "The rubric, the seed or flockwork itself has changed since the last run.\n"
              : "",
          stdout);
    fputs(changes->len > 0 ? "Marks that changed (also in changes.csv):\n" : "", stdout);
    print_lines(stdout, "  ", changes);
    g_autofree char *index = in_folder(run, "index.html");
    g_autofree char *filled = in_folder(run, GRADEBOOK_FILE);
    printf("Open %s; grades.csv is beside it. Your own marks go in %s.\n", index, run->marks);
    if (run->gradebook != NULL) {
        const char *heading = gradebook_column(run->gradebook);
        g_autofree char *column = text_clean(heading, strlen(heading), 200);
        printf("Upload %s, which has \"%s\" filled in.\n", filled, column);
    }
}

static bool check_for_failures(const Run *run, GError **error)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < run->roster->students->len; i++) {
        const Student *student = run->roster->students->pdata[i];
        if (student->status == STATUS_FAILED) {
            g_ptr_array_add(failures, g_strdup_printf("%s: %s", student->label, student->problem));
        }
    }
    fflush(stdout);
    print_lines(stderr, "", failures);
    if (run->tally.ungraded > 0) {
        return fail(error,
                    "nothing was merged, as no result was found for %zu of the class. Run every "
                    "shard with this export, rubric, seed and flockwork, so that it prints "
                    "\"grader %.*s\", or leave out --merge to grade them now",
                    run->tally.ungraded, FINGERPRINT_SHOWN, run->fingerprint);
    }
    return failures->len == 0 ||
           fail(error,
                "the grader failed on %u of the class, who have no grade and not a zero; run the "
                "command again to retry only them",
                failures->len);
}

bool classroom_run(const ClassOptions *options, GError **error)
{
    g_auto(Run) run = {.options = options};
    g_autoptr(Listing) listing = listing_read(options->export_path, options->folder, error);
    if (listing == NULL ||
        (run.folder = folder_open(options->folder, options->is_shard, error)) == NULL) {
        return false;
    }
    g_autofree char *history_path = in_folder(&run, HISTORY_FILE);
    if ((run.history = history_read(history_path, error)) == NULL ||
        (!options->is_shard && !options_check_and_record(options, run.history, error))) {
        return false;
    }
    interrupt_catch();
    if ((run.roster = export_read(listing, options, run.folder->scratch, error)) == NULL) {
        return false;
    }
    run.roster->zero_missing = options->zero_missing;
    /* A slip in one of the instructor's files should show before the long wait. */
    if (!options->is_shard && (!read_gradebook(&run, error) || !read_marks(&run, error))) {
        return false;
    }
    roster_sort(run.roster);
    g_autoptr(Grader) grader = grader_new(options->rubric, error);
    if (grader == NULL) {
        return false;
    }
    run.fingerprint = fingerprint_of(grader);
    if (!pool_grade(run.roster, grader, run.fingerprint, run.folder, options, &run.tally, error)) {
        return false;
    }
    if (options->is_shard) {
        print_counts(&run);
    } else if (run.tally.ungraded == 0) {
        g_autofree char *digest = g_key_file_get_string(run.history, "class", "grader", NULL);
        run.has_new_grader = digest != NULL && strcmp(digest, run.fingerprint) != 0;
        g_key_file_set_string(run.history, "class", "grader", run.fingerprint);
        warn_of_idle_marks(run.roster);
        g_autoptr(GPtrArray) changes = history_update(run.history, run.roster);
        if (!write_reports(&run, error)) {
            return false;
        }
        print_outcome(&run, changes);
    }
    return check_for_failures(&run, error);
}
