#include "grader/course/contest/league.h"

#include "base/error.h"
#include "base/threads.h"
#include "grader/course/pages/pages.h"
#include "grader/course/store/workers.h"

typedef struct {
    bool is_empty, has_failed;
    Forfeit unfit;
    char digest[65];
    char text[1000]; /* the code's path below its folder, or what failed */
} Unpacked;

typedef struct {
    const Roster *roster;
    const Folder *folder;
    Unpacked *unpacked; /* for each student */
} Unpacking;

static char *folder_of(const Unpacking *unpacking, size_t index)
{
    return g_strdup_printf("%s/entry-%zu", unpacking->folder->scratch, index);
}

static void digest_file(GChecksum *sum, const SubmissionFile *file)
{
    g_autofree char *digest =
        file->bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes) : NULL;
    g_autofree char *line = g_strconcat(file->role, "/", digest, "/", NULL);
    g_checksum_update(sum, (const guchar *)line, -1);
}

static bool has_files(void *data, size_t index)
{
    return student_has_files(((Unpacking *)data)->roster->students->pdata[index]);
}

static void unpack(void *data, size_t index, void *reply)
{
    const Unpacking *unpacking = data;
    const Student *student = unpacking->roster->students->pdata[index];
    Unpacked *made = reply;
    g_autoptr(GError) error = NULL;
    g_autoptr(Submission) submission = submission_open_parts(
        unpacking->roster->assignment, &g_array_index(student->parts, SubmissionPart, 0),
        student->parts->len, &error);
    g_autofree char *copy = folder_of(unpacking, index);
    if (submission == NULL || submission->is_empty) {
        made->unfit = FORFEIT_UNREADABLE;
        made->is_empty = submission != NULL && submission->notes->len == 0;
    } else if (submission->code == NULL) {
        made->unfit = FORFEIT_NO_CODE;
    } else if (file_copy_tree(submission->folder, copy, &error)) {
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
        digest_file(sum, submission->code);
        for (guint i = 0; i < submission->headers->len; i++) {
            digest_file(sum, submission->headers->pdata[i]);
        }
        g_strlcpy(made->digest, g_checksum_get_string(sum), sizeof made->digest);
        g_strlcpy(made->text, submission->code->path + strlen(submission->folder),
                  sizeof made->text);
    }
    if (error != NULL && !g_error_matches(error, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        made->has_failed = true;
        g_strlcpy(made->text, error->message, sizeof made->text);
    }
}

static bool take_unpacked(void *data, size_t index, const void *reply, const char *failure,
                          GError **error)
{
    Unpacking *unpacking = data;
    const Student *student = unpacking->roster->students->pdata[index];
    const Unpacked *made = reply;
    if (failure != NULL || made->has_failed) {
        return fail(error, "cannot unpack the work of %s, through no fault of theirs: %s",
                    student->label, failure != NULL ? failure : made->text);
    }
    unpacking->unpacked[index] = *made;
    return true;
}

static void entry_free(gpointer data)
{
    ContestEntry *entry = data;
    g_free(entry->id);
    g_free(entry->name);
    g_free(entry->alias);
    g_free(entry->digest);
    contestant_free(entry->contestant);
    g_free(entry);
}

static ContestEntry *add_entry(GPtrArray *entries, const char *id, const char *digest,
                               Contestant *contestant)
{
    ContestEntry *entry = g_new0(ContestEntry, 1);
    entry->id = g_strdup(id);
    entry->digest = g_strdup_printf("%s%d", digest, contestant->unfit);
    entry->contestant = contestant;
    g_ptr_array_add(entries, entry);
    return entry;
}

/* The members of a team who have the same code are one entry. */
static void add_students(GPtrArray *entries, const Unpacking *unpacking)
{
    const GPtrArray *students = unpacking->roster->students;
    g_autofree bool *is_entered = g_new0(bool, students->len + 1);
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        const Unpacked *made = &unpacking->unpacked[i];
        if (is_entered[i] || made->is_empty) {
            continue;
        }
        g_autoptr(GPtrArray) authors = g_ptr_array_new();
        g_ptr_array_add(authors, students->pdata[i]);
        for (guint k = i + 1; student->team != NULL && k < students->len; k++) {
            const Student *other = students->pdata[k];
            if (g_strcmp0(student->team, other->team) == 0 && !unpacking->unpacked[k].is_empty &&
                g_str_equal(made->digest, unpacking->unpacked[k].digest)) {
                is_entered[k] = true;
                g_ptr_array_add(authors, students->pdata[k]);
            }
        }
        g_autofree char *folder = folder_of(unpacking, i);
        char *path =
            made->unfit == FORFEIT_NONE ? g_build_filename(folder, made->text, NULL) : NULL;
        add_entry(entries, student->id, made->digest, contestant_new(path, made->unfit))->name =
            stories_name_authors(authors);
    }
}

static void add_staff(GPtrArray *entries)
{
    for (int i = 0; i < STAFF_COUNT; i++) {
        g_autofree char *id = g_strdup_printf("staff-%d", i + 1);
        /* Their code is part of flockwork, whose digest is in every key. */
        ContestEntry *entry = add_entry(entries, id, id, contestant_of_staff(i));
        entry->name = g_strdup(staff_names[i]);
        entry->is_staff = true;
    }
}

static char *lot_of(const ContestEntry *entry, int seed)
{
    g_autofree char *text = g_strdup_printf("%d %d %s", seed, entry->is_staff, entry->id);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static int by_lot(gconstpointer a, gconstpointer b, gpointer seed)
{
    g_autofree char *first = lot_of(*(ContestEntry *const *)a, GPOINTER_TO_INT(seed));
    g_autofree char *second = lot_of(*(ContestEntry *const *)b, GPOINTER_TO_INT(seed));
    return strcmp(first, second);
}

GPtrArray *entries_gather(const Roster *roster, const Folder *folder, const ContestOptions *options,
                          GError **error)
{
    g_autofree Unpacked *unpacked = g_new0(Unpacked, roster->students->len + 1);
    for (guint i = 0; i < roster->students->len; i++) {
        unpacked[i].is_empty = !student_has_work(roster->students->pdata[i]);
        unpacked[i].unfit = FORFEIT_UNREADABLE;
    }
    Unpacking unpacking = {roster, folder, unpacked};
    WorkerJobs jobs = {"Unpacking", roster->students->len, sizeof(Unpacked), has_files,
                       unpack,      take_unpacked,         &unpacking};
    if (!workers_run(&jobs, options->class.jobs, error)) {
        return NULL;
    }
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    add_students(entries, &unpacking);
    if (options->with_staff) {
        add_staff(entries);
    }
    g_ptr_array_sort_with_data(entries, by_lot, GINT_TO_POINTER(options->seed));
    for (guint i = 0; i < entries->len; i++) {
        ((ContestEntry *)entries->pdata[i])->index = i;
    }
    return entries;
}

static bool compile_entry(void *entries, size_t index, G_GNUC_UNUSED unsigned thread,
                          GError **error)
{
    const ContestEntry *entry = ((const GPtrArray *)entries)->pdata[index];
    return contestant_compile(entry->contestant, error);
}

bool entries_compile(const GPtrArray *entries, unsigned jobs, GError **error)
{
    return threads_run("Compiling", entries->len, jobs, compile_entry, (void *)entries, error);
}
