#include "grader/course/term/term.h"

#include <string.h>

#define NO_WORK "none"
#define OTHER_WORK "earlier"

const char *stale_work(const Student *student)
{
    return student->grade != NULL ? student->grade->work : NO_WORK;
}

static const char *key_of(const Student *student, size_t mark)
{
    return intern_printf("mark for %s", mark_name(student->assignment, mark));
}

void stale_record(const Term *term, const Student *student, size_t mark, const char *work)
{
    const char *number = points_text(student->marks.numbers[mark]);
    history_set(term, student->id, key_of(student, mark), intern_printf("%s %s", number, work));
}

/* Whether the second folder has each graded file of the first, just as it is. */
static bool has_all_of(const char *first, const char *second)
{
    g_auto(GStrv) names = files_list(first);
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(GBytes) bytes = file_bytes(intern_path(first, *name));
        if (!g_str_has_prefix(*name, STORE_EXTRA) &&
            !file_holds(intern_path(second, *name), bytes)) {
            return false;
        }
    }
    return true;
}

/* Version 1.0 did not record the work, but left the files that it graded in sources/. */
static const char *work_in_sources(const Student *student, const Folder *folder)
{
    const char *before = intern_path(intern_path(folder->path, FOLDER_SOURCES), student->slug);
    const char *now = student->grade != NULL ? store_file_path(student->grade, "") : NULL;
    if (files_kind(before) != FILE_FOLDER) {
        return NO_WORK;
    }
    return now != NULL && has_all_of(before, now) && has_all_of(now, before) ? student->grade->work
                                                                             : OTHER_WORK;
}

void stale_find(const Term *term, Student *student, bool confirm)
{
    const char *now = stale_work(student);
    const char *last = history_get(term, student->id, "graded work");
    if (*last == '\0') {
        bool is_new = *history_get(term, student->id, "status") == '\0';
        last = is_new ? now : work_in_sources(student, term->folder);
    }
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (mark_name(student->assignment, mark) == NULL) {
            continue;
        }
        if (!student_is_marked(student, mark)) {
            history_set(term, student->id, key_of(student, mark), NULL);
            continue;
        }
        g_auto(GStrv) words =
            g_strsplit(history_get(term, student->id, key_of(student, mark)), " ", 2);
        bool is_same = g_strv_length(words) == 2 &&
                       strcmp(words[0], points_text(student->marks.numbers[mark])) == 0;
        /* A new mark is for the last run's work, which its giver could see. Days late are for the
         * new work, since they can be known without seeing it. */
        const char *basis = is_same && !confirm                 ? words[1]
                            : confirm || mark == MARK_DAYS_LATE ? now
                                                                : last;
        stale_record(term, student, mark, basis);
        student->marks.is_stale[mark] = student->status != STATUS_FAILED && strcmp(basis, now) != 0;
    }
    history_set(term, student->id, "graded work", student->status == STATUS_FAILED ? last : now);
}
