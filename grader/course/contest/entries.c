#include "grader/course/contest/league.h"

#include "base/error.h"
#include "grader/course/pages/pages.h"
#include "grader/course/store/workers.h"

typedef struct {
    bool is_empty;
    Forfeit unfit;
    char digest[65];
    char code[1000]; /* its path below the copy of the work */
} Unpacked;

typedef struct {
    const Folder *folder;
    GHashTable *unpacked; /* from a Student to their Unpacked */
} Unpacking;

static const char *copy_of(const Unpacking *unpacking, const Student *student)
{
    return intern_printf("%s/entry-%s", unpacking->folder->scratch, student->slug);
}

static const char *digest_code(const Submission *submission)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i <= submission->headers->len; i++) {
        const SubmissionFile *file = i == 0 ? submission->code : submission->headers->pdata[i - 1];
        g_string_append_printf(all, "%s/%s", file->role,
                               file->bytes != NULL ? intern_printf("%s/", digest_bytes(file->bytes))
                                                   : "");
    }
    return digest_text(all->str);
}

static bool unpack(void *unpacking, void *student, void *reply, GError **error)
{
    Unpacked *made = reply;
    g_autoptr(GError) fault = NULL;
    g_autoptr(Submission) submission = student_open_work(student, &fault);
    if (submission == NULL || submission->is_empty) {
        made->unfit = FORFEIT_UNREADABLE;
        made->is_empty = submission != NULL && submission->notes->len == 0;
    } else if (submission->code == NULL) {
        made->unfit = FORFEIT_NO_CODE;
    } else if (file_copy_tree(submission->folder, copy_of(unpacking, student), &fault)) {
        g_strlcpy(made->digest, digest_code(submission), sizeof made->digest);
        g_strlcpy(made->code, submission->code->path + strlen(submission->folder),
                  sizeof made->code);
    }
    return fault_is_not_ours(&fault, error);
}

static bool take_unpacked(void *unpacking, void *student, const void *reply, const char *failure,
                          GError **error)
{
    g_hash_table_insert(((Unpacking *)unpacking)->unpacked, student,
                        g_memdup2(reply, sizeof(Unpacked)));
    return failure == NULL ||
           fail(error, "cannot unpack the work of %s, through no fault of theirs: %s",
                ((const Student *)student)->label, failure);
}

static void entry_free(void *entry)
{
    contestant_free(((ContestEntry *)entry)->contestant);
    g_free(entry);
}

static ContestEntry *add_entry(GPtrArray *entries, const char *id, const char *digest,
                               Contestant *contestant)
{
    ContestEntry *entry = g_new(ContestEntry, 1);
    *entry = (ContestEntry){id, .digest = intern_printf("%s%d", digest, contestant->unfit),
                            .contestant = contestant};
    g_ptr_array_add(entries, entry);
    return entry;
}

/* The members of a team who have the same code are one entry. */
static void add_students(GPtrArray *entries, const GPtrArray *students, const Unpacking *unpacking)
{
    static const Unpacked unreadable = {.unfit = FORFEIT_UNREADABLE};
    g_autoptr(GHashTable) authors_of =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) entry_of = map_new();
    for (guint i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        const Unpacked *made = student_has_files(student)
                                   ? g_hash_table_lookup(unpacking->unpacked, student)
                                   : &unreadable;
        if (!student_has_work(student) || made->is_empty) {
            continue;
        }
        const char *key = student->team != NULL
                              ? intern_printf("%s %s", made->digest, student->team)
                              : student->slug;
        if (!g_hash_table_contains(entry_of, key)) {
            char *path = made->unfit == FORFEIT_NONE
                             ? g_build_filename(copy_of(unpacking, student), made->code, NULL)
                             : NULL;
            map_put(
                entry_of, key,
                add_entry(entries, student->id, made->digest, contestant_new(path, made->unfit)));
            map_put(authors_of, key, g_ptr_array_new());
        }
        GPtrArray *authors = g_hash_table_lookup(authors_of, key);
        g_ptr_array_add(authors, student);
        ((ContestEntry *)g_hash_table_lookup(entry_of, key))->name = stories_name_authors(authors);
    }
}

static const char *lot_of(const void *item, const int *seed)
{
    const ContestEntry *entry = *(ContestEntry *const *)item;
    return digest_text(intern_printf("%d %d %s", *seed, entry->is_staff, entry->id));
}

static int by_lot(const void *a, const void *b, void *seed)
{
    return strcmp(lot_of(a, seed), lot_of(b, seed));
}

GPtrArray *entries_gather(const Roster *roster, const Folder *folder, const ContestOptions *options,
                          GError **error)
{
    g_autoptr(GPtrArray) students = roster_with_files(roster);
    g_autoptr(GHashTable) unpacked = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Unpacking unpacking = {folder, unpacked};
    WorkerJobs jobs = {"Unpacking", students, unpack, take_unpacked, &unpacking};
    if (!workers_run(&jobs, options->class.jobs, error)) {
        return NULL;
    }
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    add_students(entries, roster->students, &unpacking);
    for (int i = 0; options->with_staff && i < STAFF_COUNT; i++) {
        const char *id = intern_printf("staff-%d", i + 1);
        /* Their code is part of flockwork, whose digest is in every key. */
        ContestEntry *entry = add_entry(entries, id, id, contestant_of_staff(i));
        entry->name = staff_names[i];
        entry->is_staff = true;
    }
    g_ptr_array_sort_with_data(entries, by_lot, (void *)&options->seed);
    for (guint i = 0; i < entries->len; i++) {
        ((ContestEntry *)entries->pdata[i])->index = i;
    }
    return entries;
}
