#include "base/number.h"
#include "base/progress.h"
#include "cli/command.h"
#include "grader/assignment/stamp.h"
#include "grader/grade/grade.h"
#include "grader/publish/handout/handout.h"
#include "grader/submission/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *output = "handin.zip";

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The archive to write (default: handin.zip)",
     "FILE"},
    {0},
};

/* Archives are left out, or an earlier hand-in would bring back files that were since deleted. */
static Submission *open_work(const Assignment *assignment, const char *folder, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        fail(error, "%s: this is not a folder; name the one that holds your flocker.c", folder);
        return NULL;
    }
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(SubmissionPart));
    g_array_set_clear_func(parts, submission_part_clear);
    g_autoptr(GPtrArray) names = folder_list_files(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_auto(Name) parsed = names_parse(name);
        if (parsed.type != NAME_ARCHIVE && !names_is_litter(name)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            char *real = realpath(path, NULL); /* a student's own links are theirs to follow */
            SubmissionPart part = {g_strdup(name), real != NULL ? real : g_strdup(path), 0};
            g_array_append_val(parts, part);
        }
    }
    return submission_open_parts(assignment, (SubmissionPart *)parts->data, parts->len, error);
}

static bool has_ending(const char *name, const char *endings)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)$", endings);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Programs, notes, worlds and write-ups; not pictures, saved pages, logs or what was handed out. */
static bool is_own_work(const SubmissionFile *extra, const FileSet *starter)
{
    GBytes *given = file_set_find(starter, extra->role);
    if (extra->bytes == NULL || (given != NULL && g_bytes_equal(given, extra->bytes))) {
        return false;
    }
    if (extra->text == NULL) {
        return has_ending(extra->role, "pdf|doc|r|jl");
    }
    bool is_log = has_ending(extra->role, "xml") && strstr(extra->text, "<state") != NULL;
    return !is_log && !has_ending(extra->role, "html?");
}

static FileSet *gather(const Rubric *rubric, const Submission *work, GError **error)
{
    g_autoptr(FileSet) starter = handout_homework(rubric, error);
    if (starter == NULL) {
        return NULL;
    }
    FileSet *set = file_set_new();
    for (guint i = 0; i < work->extras->len; i++) {
        const SubmissionFile *extra = work->extras->pdata[i];
        if (is_own_work(extra, starter)) {
            file_set_add(set, extra->role, extra->bytes);
        }
    }
    for (guint i = 0; work->code != NULL && i < work->headers->len; i++) {
        /* The code includes it by the path that it has here. */
        const SubmissionFile *header = work->headers->pdata[i];
        size_t shared = (size_t)(names_base(work->code->name) - work->code->name);
        bool is_below = strncmp(header->name, work->code->name, shared) == 0;
        file_set_add(set, is_below ? header->name + shared : header->role, header->bytes);
    }
    for (guint i = 0; i < work->worlds->len; i++) {
        const SubmissionFile *world = work->worlds->pdata[i];
        file_set_add(set, world->role, world->bytes);
    }
    if (work->code != NULL) {
        file_set_add(set, work->code->role, work->code->bytes);
    }
    file_set_take_text(set, STAMP_FILE, stamp_text(rubric->assignment));
    return set;
}

static char *describe_code(const Assignment *assignment, const Grade *grade)
{
    if (grade->code != CODE_COMPILED) {
        return g_strdup(grade->code == CODE_MISSING ? "MISSING" : "DOES NOT COMPILE");
    }
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < assignment->part_count; i++) {
        const PartResult *result = &grade->parts[i];
        if (result->kind != PART_WORLD && result->max_points > 0 && !result->passed) {
            g_string_append_printf(words, "%s%s", words->len == 0 ? "not right yet: " : ", ",
                                   assignment->parts[i].name);
        }
    }
    return g_string_free(words->len > 0 ? words : g_string_append(words, "ok"), FALSE);
}

static void print_files(const Submission *work, const Grade *grade, const FileSet *set)
{
    const Assignment *assignment = work->assignment;
    g_autofree char *code = describe_code(assignment, grade);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(listed, g_strdup("flocker.c"));
    g_hash_table_add(listed, g_strdup(STAMP_FILE));
    printf("%-14s %s\n", "flocker.c", code);
    for (size_t i = 0; i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        const PartResult *result = &grade->parts[i];
        if (part->kind == PART_WORLD && result->max_points > 0) {
            char *name = g_strconcat(part->name, ".xml", NULL);
            printf("%-14s %s%s\n", name, result->passed ? "ok: " : "",
                   submission_world(work, part->name) == NULL ? "MISSING" : result->summary);
            g_hash_table_add(listed, name);
        }
    }
    for (guint i = 0; i < set->files->len; i++) {
        const NamedBytes *file = set->files->pdata[i];
        if (!g_hash_table_contains(listed, file->path)) {
            printf("%-14s also packed\n", file->path);
        }
    }
}

static void report(const Submission *work, const Grade *grade, const FileSet *set)
{
    for (guint i = 0; i < work->notes->len; i++) {
        puts(work->notes->pdata[i]);
    }
    if (grade->code == CODE_DOES_NOT_COMPILE) {
        printf("%s\n\n", grade->compiler_output);
    }
    print_files(work, grade, set);
    printf("\nThese files earn %s/%s in the checks that you have here%s.\n",
           number_text(grade->points).text, number_text(grade->max_points).text,
           grade->points < grade->max_points ? "; `flockwork grade` says why" : "");
    printf("Packed %s. Nothing has been sent: upload it where your course says.\n", output);
}

static bool refuse_nothing(const Assignment *assignment, GError **error)
{
    g_autoptr(GString) names = g_string_new("flocker.c");
    g_auto(GStrv) worlds = asked_worlds(assignment);
    for (char **world = worlds; *world != NULL; world++) {
        g_string_append_printf(names, "%s %s.xml", world[1] != NULL ? "," : " or", *world);
    }
    return fail(error,
                "there is nothing to hand in: no %s. Run this in the folder that holds your work.",
                names->str);
}

static bool run(char **arguments, GError **error)
{
    const char *folder = arguments[0] != NULL ? arguments[0] : command_work_folder();
    if (!has_ending(output, "zip|tar|tar\\.gz|tgz")) {
        return fail_as(error, ERROR_USAGE, "-o %s: give a name that ends in .zip or .tar.gz",
                       output);
    }
    g_autoptr(Rubric) rubric = rubric_read(command_assignment(), NULL, error);
    g_autoptr(Submission) work =
        rubric != NULL ? open_work(rubric->assignment, folder, error) : NULL;
    if (work == NULL) {
        return false;
    }
    if (work->code == NULL && work->worlds->len == 0) {
        return refuse_nothing(rubric->assignment, error);
    }
    /* Packing comes first: a machine that cannot grade must not make anyone miss a deadline. */
    g_autoptr(FileSet) set = gather(rubric, work, error);
    if (set == NULL || !file_set_write(set, output, error)) {
        return false;
    }
    /* What is checked is the archive, as the instructor will get it. */
    g_autoptr(Submission) packed = submission_open(rubric->assignment, output, error);
    g_autoptr(Grader) grader = packed != NULL ? grader_new(rubric, error) : NULL;
    g_autoptr(Grade) grade = grader != NULL ? grade_submission(grader, packed, NULL, error) : NULL;
    if (grade == NULL || !interrupt_check(error)) {
        g_prefix_error(error, "%s is packed, but could not be checked: ", output);
        return false;
    }
    report(work, grade, set);
    return true;
}

const Command command_handin = {
    .name = "handin",
    .arguments = "[FOLDER]",
    .summary = "Check your files, and pack them to hand in",
    .examples = "flockwork handin\n"
                "flockwork handin -o flocking.zip\n",
    .options = options,
    .max_arguments = 1,
    .is_homework = true,
    .stops_scripts = true,
    .run = run,
};
