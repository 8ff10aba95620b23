/* Says what was found in a download, before anything is graded. */
#include "grader/course/roster/roster.h"

#include <stdio.h>

enum { MOST_FILES_SHOWN = 12 };

void print_lines(FILE *stream, const char *prefix, const GPtrArray *lines, guint most)
{
    for (guint i = 0; i < MIN(lines->len, most); i++) {
        fprintf(stream, "%s%s\n", prefix, (const char *)lines->pdata[i]);
    }
    if (lines->len > most) {
        fprintf(stream, "%s...and %u more\n", prefix, lines->len - most);
    }
}

static void print_number(const char *before, guint count, const char *one, const char *many)
{
    if (count > 0) {
        printf("%s%u %s", before, count, count == 1 ? one : many);
    }
}

void preview_print_count(const Roster *roster)
{
    g_autoptr(GHashTable) sections = map_new();
    g_autoptr(GHashTable) teams = map_new();
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    guint repeaters = 0;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (!student_has_work(student)) {
            list_add(absent, student->label);
            continue;
        }
        repeaters += student->attempts > 1;
        if (student->section != NULL) {
            map_add(sections, student->section);
        }
        if (student->team != NULL) {
            map_add(teams, student->team);
        }
    }
    guint with_work = roster->students->len - absent->len;
    printf("Layout: %s. Found the work of %u %s", roster->layout->title, with_work,
           with_work == 1 ? "person" : "people");
    print_number(", in ", g_hash_table_size(sections), "section", "sections");
    print_number(", in ", g_hash_table_size(teams), "team", "teams");
    print_number("; ", repeaters, "has several attempts, and the last counts",
                 "have several attempts, and the last counts");
    printf(".\n");
    if (absent->len > 0) {
        printf("No work was found for %u: %s\n", absent->len, intern_join("; ", absent));
    }
    fflush(stdout);
}

/* The assignment's own files come first, as a clone holds hundreds of others. */
static void add_file(const Roster *roster, GPtrArray *files, guint *asked_for, const char *folder,
                     const char *path)
{
    g_autofree char *whole = g_strconcat(folder, *folder != '\0' ? "/" : "", path, NULL);
    g_auto(Name) name = names_parse(path);
    g_ptr_array_insert(files,
                       names_is_asked_for(roster->assignment, &name) ? (int)(*asked_for)++ : -1,
                       names_tidy(whole, "ISO-8859-1"));
}

static void print_files(const Roster *roster, const Student *student)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    guint asked_for = 0;
    for (guint i = 0; i < student->parts->len; i++) {
        const SubmissionPart *part = &g_array_index(student->parts, SubmissionPart, i);
        bool is_folder = part->path != NULL && g_file_test(part->path, G_FILE_TEST_IS_DIR) &&
                         !g_file_test(part->path, G_FILE_TEST_IS_SYMLINK);
        g_autoptr(Listing) listing = is_folder ? listing_read(part->path, "", NULL) : NULL;
        for (guint j = 0; listing != NULL && j < listing->items->len; j++) {
            const ListedItem *item = listing->items->pdata[j];
            if (!item->is_folder) {
                add_file(roster, files, &asked_for, part->name, item->name);
            }
        }
        if (!is_folder) {
            add_file(roster, files, &asked_for, "", part->name);
        }
    }
    print_lines(stdout, "    ", files, MOST_FILES_SHOWN);
    if (files->len == 0 || student->problem != NULL) {
        printf("    (%s)\n", student->problem != NULL ? student->problem : "no files");
    }
}

static void print_fact(const char *word, const char *text)
{
    if (text != NULL) {
        printf(", %s %s", word, text);
    }
}

void preview_print_files(const Roster *roster)
{
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autofree char *time =
            student->submitted != NULL ? g_date_time_format(student->submitted, "%F %T %:z") : NULL;
        printf("  %s", student->label);
        print_fact("section", student->section);
        print_fact("team", student->team);
        print_fact("handed in", time);
        print_number(", last of ", student->attempts > 1 ? student->attempts : 0, "", "attempts");
        printf("%s\n", student->late ? ", late" : "");
        print_files(roster, student);
    }
    fflush(stdout);
}
