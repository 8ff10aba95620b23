#include "grader/course/term/term.h"

#include "grader/course/term/history.h"

#include <math.h>
#include <string.h>

#define NO_WORK "none"
#define OTHER_WORK "earlier"

const char *stale_work(const Student *student)
{
    return student->grade != NULL ? student->grade->work : NO_WORK;
}

static char *key_of(const Student *student, size_t mark)
{
    return g_strconcat("mark for ", mark_name(student->assignment, mark), NULL);
}

void stale_record(GKeyFile *history, const Student *student, size_t mark, const char *work)
{
    g_autofree char *group = history_group(student);
    g_autofree char *key = key_of(student, mark);
    g_autofree char *record =
        g_strconcat(points_text(student->marks.numbers[mark]).text, " ", work, NULL);
    g_key_file_set_string(history, group, key, record);
}

/* Version 1.0 did not record the work, but left the files that it graded in sources/. */
static const char *work_in_sources(const Student *student, const Folder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, FOLDER_SOURCES, student->slug, NULL);
    g_autoptr(GDir) sources = g_dir_open(path, 0, NULL);
    if (sources == NULL || student->grade == NULL) {
        return sources == NULL ? NO_WORK : OTHER_WORK;
    }
    for (const char *name = NULL; (name = g_dir_read_name(sources)) != NULL;) {
        g_autofree char *before = g_build_filename(path, name, NULL);
        g_autofree char *now = store_file_path(student->grade, name);
        g_autoptr(GBytes) bytes = file_bytes(before);
        if (!g_str_has_prefix(name, STORE_EXTRA) && !file_holds(now, bytes)) {
            return OTHER_WORK;
        }
    }
    for (guint i = 0; i < student->grade->files->len; i++) {
        const char *name = student->grade->files->pdata[i];
        g_autofree char *before = g_build_filename(path, name, NULL);
        if (!g_str_has_prefix(name, STORE_EXTRA) && !g_file_test(before, G_FILE_TEST_EXISTS)) {
            return OTHER_WORK;
        }
    }
    return student->grade->work;
}

static void check_student(GKeyFile *history, Student *student, const Folder *folder, bool confirm)
{
    g_autofree char *group = history_group(student);
    g_autofree char *recorded = history_get(history, group, "graded work");
    const char *now = stale_work(student);
    const char *last = *recorded != '\0' ? recorded
                       : g_key_file_has_key(history, group, "status", NULL)
                           ? work_in_sources(student, folder)
                           : now;
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (mark_name(student->assignment, mark) == NULL) {
            continue;
        }
        g_autofree char *key = key_of(student, mark);
        g_autofree char *record = history_get(history, group, key);
        g_auto(GStrv) words = g_strsplit(record, " ", 2);
        double number = student->marks.numbers[mark];
        bool is_same = g_strv_length(words) == 2 && strcmp(words[0], points_text(number).text) == 0;
        /* A new mark is for the last run's work, which its giver could see. Days late are for the
         * new work, since they can be known without seeing it. */
        const char *basis = is_same && !confirm                 ? words[1]
                            : confirm || mark == MARK_DAYS_LATE ? now
                                                                : last;
        if (isnan(number)) {
            g_key_file_remove_key(history, group, key, NULL);
        } else {
            stale_record(history, student, mark, basis);
            student->marks.is_stale[mark] =
                student->status != STATUS_FAILED && strcmp(basis, now) != 0;
        }
    }
    g_key_file_set_string(history, group, "graded work",
                          student->status == STATUS_FAILED ? last : now);
}

void stale_find(GKeyFile *history, Roster *roster, const Folder *folder, bool confirm)
{
    for (guint i = 0; i < roster->students->len; i++) {
        check_student(history, roster->students->pdata[i], folder, confirm);
    }
}
