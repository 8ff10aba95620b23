/* What `class` says in the terminal when it has done. */
#include "grader/course/class/run.h"

#include "base/error.h"
#include "grader/course/pages/pages.h"

#include <stdio.h>

enum { MOST_PRINTED = 20 };

static void print_counts(const ClassRun *run)
{
    const Roster *roster = run->term.roster;
    Summary summary = summary_of(roster);
    if (run->options->is_shard) {
        printf("Shard %u/%u, grader %.*s: ", run->options->shard.index, run->options->shard.count,
               FINGERPRINT_SHOWN, run->fingerprint);
    }
    printf("%u student%s from a %s: %zu graded now, %zu unchanged\n", roster->students->len,
           roster->students->len == 1 ? "" : "s", roster->layout->title, run->graded, run->reused);
    if (run->options->is_shard) {
        return;
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        printf("%s%zu %s", status == 0 ? "  " : ", ", summary.statuses[status],
               status_names[status]);
    }
    printf("; %zu late", summary.late);
    if (policy_costs_points(run->options->policy)) {
        printf(", %zu with a penalty", summary.penalised);
    }
    putchar('\n');
    if (summary.count > 0) {
        printf("  median %s and mean %s, out of %s, of the %zu with a total\n",
               points_text(summary.median), points_text(summary.mean),
               points_text(rubric_total(run->options->rubric)), summary.count);
    }
}

/* Whether there are any. */
static bool print_unmarked(const ClassRun *run)
{
    const Roster *roster = run->term.roster;
    const Policy *policy = run->options->policy;
    bool any = false;
    for (size_t part = 0; part < roster->assignment->part_count; part++) {
        size_t count = 0;
        for (guint i = 0; i < roster->students->len; i++) {
            count += student_is_unmarked(roster->students->pdata[i], part);
        }
        if (count > 0) {
            printf("%zu unmarked for %s: until a person marks it, %s.\n", count,
                   mark_name(roster->assignment, part),
                   run->options->rubric->by_hand[part] ? "there is no total"
                                                       : "it has the grader's points");
            any = true;
        }
    }
    for (guint i = 0; any && i < policy->markers->len; i++) {
        const char *marker = policy->markers->pdata[i];
        size_t count = 0;
        for (guint j = 0; j < roster->students->len; j++) {
            const Student *student = roster->students->pdata[j];
            count += g_strcmp0(marker, student->marker) == 0 && student_unmarked(student) != NULL;
        }
        printf("  %s has %zu unmarked, in %s/%s\n", marker, count, run->options->folder,
               marking_page_of(policy, i));
    }
    return any;
}

/* Why the grades should not go back yet; NULL if nothing stands in the way. */
static const char *find_obstacle(const ClassRun *run, bool has_unmarked)
{
    const char *obstacle = has_unmarked ? "some work is unmarked" : NULL;
    for (guint i = 0; i < run->term.roster->students->len; i++) {
        const Student *student = run->term.roster->students->pdata[i];
        if (student->grade != NULL && student->grade->other_rules &&
            !student_is_marked(student, MARK_TOTAL)) {
            return "some work was made for another assignment or other rules; check --assignment "
                   "and --variant, or give those students a total in marks.csv";
        }
        obstacle = student_stale_marks(student) != NULL ? "a mark is older than the work"
                   : student_lacks_penalty(student)     ? "a late penalty could not be applied"
                                                        : obstacle;
    }
    return run->is_out_of_date ? "a file changed during this run" : obstacle;
}

static void print_next_steps(const ClassRun *run)
{
    const char *folder = run->options->folder;
    const char *obstacle = find_obstacle(run, print_unmarked(run));
    printf("Open %s; grades.csv is beside it. Your own marks go in %s, by way of %s or a "
           "spreadsheet.\n",
           intern_path(folder, "index.html"), run->marks.path, intern_path(folder, MARKING_PAGE));
    if (obstacle == NULL) {
        bulk_print_advice(&run->term);
    }
    if (run->gradebook != NULL) {
        puts(gradebook_advice(run->gradebook, folder, obstacle));
    }
}

static void print_outcome(const ClassRun *run)
{
    g_autoptr(GPtrArray) doubts = g_ptr_array_new();
    for (guint i = 0; i < run->term.roster->students->len; i++) {
        const Student *student = run->term.roster->students->pdata[i];
        if (student_needs_look(student)) {
            list_add(doubts, intern_printf("%s: %s", student->label, student_notes(student)));
        }
    }
    print_lines(stderr, "warning: ", run->term.roster->warnings, MOST_PRINTED);
    print_counts(run);
    g_autofree char *terms = policy_describe(run->options->policy);
    if (terms != NULL) {
        printf("  %s\n", terms);
    }
    fputs(doubts->len > 0 ? "To look at:\n" : "", stdout);
    print_lines(stdout, "  ", doubts, MOST_PRINTED);
    if (run->has_new_grader) {
        puts("The rubric, the seed or flockwork itself has changed since the last run.");
    }
    fputs(run->changes->len > 0 ? "Marks that changed (also in changes.csv):\n" : "", stdout);
    print_lines(stdout, "  ", run->changes, MOST_PRINTED);
    print_next_steps(run);
}

static bool check_for_failures(const ClassRun *run, GError **error)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    for (guint i = 0; i < run->term.roster->students->len; i++) {
        const Student *student = run->term.roster->students->pdata[i];
        if (student->status == STATUS_FAILED) {
            list_add(failures, intern_printf("%s: %s", student->label, student->problem));
        }
    }
    fflush(stdout);
    print_lines(stderr, "", failures, MOST_PRINTED);
    if (run->ungraded > 0) {
        return fail(error,
                    "nothing was merged, as no result was found for %zu of the class. Run every "
                    "shard with this export, rubric, seed and flockwork, so that it prints "
                    "\"grader %.*s\", or leave out --merge to grade them now. Shards that began "
                    "with different downloads need one --seed",
                    run->ungraded, FINGERPRINT_SHOWN, run->fingerprint);
    }
    return failures->len == 0 ||
           fail(error,
                "the grader failed on %u of the class, who have no grade and not a zero; run the "
                "command again to retry only them",
                failures->len);
}

bool outcome_print(const ClassRun *run, GError **error)
{
    if (run->options->is_shard) {
        print_counts(run);
    } else if (run->ungraded == 0) {
        print_outcome(run);
    }
    return check_for_failures(run, error);
}
