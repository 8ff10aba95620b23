#include "grader/course/roster/roster.h"

#include "base/error.h"
#include "base/output.h"

#include <string.h>

/* A student's piece that counts. */
typedef struct {
    Student *student;
    const Piece *piece;
} Share;

static guint64 number_of(const Piece *piece, Field field)
{
    return piece->fields[field] != NULL ? g_ascii_strtoull(piece->fields[field], NULL, 10) : 0;
}

static int compare_attempts(const Piece *a, const Piece *b)
{
    int order = (a->top != NULL) - (b->top != NULL);
    if (order == 0 && a->time != NULL && b->time != NULL) {
        order = g_date_time_compare(a->time, b->time);
    }
    guint64 first = number_of(a, FIELD_ATTEMPT);
    guint64 second = number_of(b, FIELD_ATTEMPT);
    return order != 0 ? order : (first > second) - (first < second);
}

static int compare_tasks(const Piece *a, const Piece *b)
{
    int order = strcmp(a->fields[FIELD_ID], b->fields[FIELD_ID]);
    return order != 0 ? order : g_strcmp0(a->fields[FIELD_TASK], b->fields[FIELD_TASK]);
}

/* By person and task, and then the last attempt first. */
static int compare_pieces(const void *a, const void *b)
{
    const Piece *first = *(Piece *const *)a;
    const Piece *second = *(Piece *const *)b;
    int order = compare_tasks(first, second);
    return order != 0 ? order : compare_attempts(second, first);
}

static void describe(Student *student, const Piece *piece)
{
    const char *const *fields = piece->fields;
    student_fill(&student->email, fields[FIELD_EMAIL]);
    student_fill(&student->login, fields[FIELD_LOGIN]);
    student_fill(&student->section, fields[FIELD_SECTION]);
    student_fill(&student->team, fields[FIELD_TEAM]);
    student_fill(&student->attempt_id, fields[FIELD_ATTEMPT]);
    student->late = student->late || fields[FIELD_LATE] != NULL;
    if (piece->time != NULL &&
        (student->submitted == NULL || g_date_time_compare(piece->time, student->submitted) > 0)) {
        g_clear_pointer(&student->submitted, g_date_time_unref);
        student->submitted = g_date_time_ref(piece->time);
    }
    if (piece->top != NULL && (student->download_name == NULL || fields[FIELD_ORDER] != NULL)) {
        student->download_name = piece->top->name;
    }
}

/* Adds words for what it has of code, worlds and archives. */
static void note_files(GHashTable *kinds, const Piece *piece)
{
    const Top *top = piece->top;
    for (guint i = 0; top != NULL && i <= top->below->len; i++) {
        const ListedItem *item = i < top->below->len ? top->below->pdata[i] : NULL;
        const char *path = item != NULL ? item->name : piece->fields[FIELD_FILE];
        g_auto(Name) name = names_parse(path != NULL ? path : "");
        if (name.type == NAME_ARCHIVE || name.type == NAME_C || name.type == NAME_XML) {
            map_add(kinds, name.type == NAME_XML ? names_base(path)
                           : name.type == NAME_C ? "code"
                                                 : "an archive");
        }
    }
}

/* Some hand in one file at a time, and take each upload to add to the last. */
static void warn_of_less(Roster *roster, const Student *student, GHashTable *last,
                         GHashTable *earlier)
{
    g_autoptr(GList) lacking = g_list_sort(g_hash_table_get_keys(earlier), (GCompareFunc)strcmp);
    for (const GList *at = lacking; at != NULL && !g_hash_table_contains(last, "an archive");
         at = at->next) {
        if (!g_hash_table_contains(last, at->data)) {
            roster_warn(roster,
                        "only the last attempt of %s counts, and an earlier one had %s, "
                        "which it lacks",
                        student->label, (const char *)at->data);
            return;
        }
    }
}

/* Takes the pieces of one person and task, from `*next` on. */
static bool take_last_attempt(Roster *roster, const GPtrArray *pieces, guint *next, GArray *shares,
                              GError **error)
{
    const Piece *last = pieces->pdata[*next];
    Student *student = roster_enrol(roster, last->fields[FIELD_ID], last->fields[FIELD_NAME]);
    g_autoptr(GHashTable) kept = map_new();
    g_autoptr(GHashTable) dropped = map_new();
    unsigned attempts = 1;
    for (const Piece *before = last;
         *next < pieces->len && compare_tasks(pieces->pdata[*next], last) == 0;
         before = pieces->pdata[(*next)++]) {
        const Piece *piece = pieces->pdata[*next];
        if ((piece->time == NULL || last->time == NULL) &&
            g_strcmp0(piece->fields[FIELD_TIME], last->fields[FIELD_TIME]) != 0) {
            return fail(error,
                        "it is not clear whether %s or %s is the later attempt, as a time cannot "
                        "be read; take the earlier one out, or download them in English",
                        piece->top->name, last->top->name);
        }
        attempts += compare_attempts(piece, before) != 0;
        if (attempts == 1) {
            describe(student, piece);
            g_array_append_val(shares, ((Share){student, piece}));
        }
        note_files(attempts == 1 ? kept : dropped, piece);
    }
    student->has_platform_id = roster->layout->ids >= IDS_OWN;
    student->attempts = MAX(student->attempts, attempts);
    warn_of_less(roster, student, kept, dropped);
    return true;
}

/* ListedItem. A folder on disk is read whole, by its own path. */
static GPtrArray *items_of(const Piece *piece)
{
    GPtrArray *items = g_ptr_array_new();
    const Top *top = piece->top;
    if (top == NULL || piece->fields[FIELD_RECEIPT] != NULL) {
        return items;
    }
    if (top->self != NULL && !(top->listing->is_archive && top->self->is_folder)) {
        g_ptr_array_add(items, top->self);
    }
    for (guint i = 0; i < top->below->len; i++) {
        ListedItem *item = top->below->pdata[i];
        if (top->listing->is_archive ? !item->is_folder : item->name[top->path_length] == '\0') {
            g_ptr_array_add(items, item);
        }
    }
    return items;
}

static bool hand_over(const Roster *roster, const Share *share, const char *scratch, GError **error)
{
    const Piece *piece = share->piece;
    const char *file = piece->fields[FIELD_FILE];
    Student *student = share->student;
    guint64 attempt = piece->fields[FIELD_TASK] != NULL ? number_of(piece, FIELD_ATTEMPT) : 0;
    g_autoptr(GPtrArray) items = items_of(piece);
    for (guint i = 0; i < items->len; i++) {
        const ListedItem *item = items->pdata[i];
        const char *name =
            intern_printf("%s%s", file != NULL ? file : "", item->name + piece->top->path_length);
        student_add_part(student, name, item->path, MAX(number_of(piece, FIELD_ORDER), attempt));
        student->problem = student->problem != NULL ? student->problem : item->problem;
    }
    if (piece->top == NULL && student->problem == NULL) {
        student->problem = intern_printf("%s is listed in %s, but its files are not in the export",
                                         intern_shown(file), roster->layout->metadata);
    }
    student->status = student->problem != NULL ? STATUS_UNREADABLE : student->status;
    const char *typed = piece->receipt.typed;
    if (typed == NULL) {
        return true;
    }
    const char *path = intern_printf("%s/typed-%s", scratch, student->slug);
    student_add_part(student, "text.html", path, 0);
    return output_write_file(path, typed, strlen(typed), error);
}

/* Gives the students their files, and unpacks those of this shard. */
static bool deal_out(Roster *roster, const GArray *shares, Shard shard, const char *scratch,
                     GError **error)
{
    g_autoptr(GHashTable) allowances = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) listings = g_ptr_array_new();
    roster_sort(roster);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        guint64 allowance = SUBMISSION_MAX_BYTES;
        student->is_elsewhere = !shard_has(shard, i);
        g_hash_table_insert(allowances, student,
                            student->is_elsewhere ? NULL : g_memdup2(&allowance, sizeof allowance));
    }
    for (guint i = 0; i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);
        guint64 *allowance = g_hash_table_lookup(allowances, share->student);
        g_autoptr(GPtrArray) items = items_of(share->piece);
        for (guint j = 0; allowance != NULL && j < items->len; j++) {
            ((ListedItem *)items->pdata[j])->allowance = allowance;
        }
        if (items->len > 0 && !g_ptr_array_find(listings, share->piece->top->listing, NULL)) {
            g_ptr_array_add(listings, share->piece->top->listing);
        }
    }
    for (guint i = 0; i < listings->len; i++) {
        if (!listing_unpack(listings->pdata[i], scratch, error)) {
            return false;
        }
    }
    for (guint i = 0; i < shares->len; i++) {
        if (!hand_over(roster, &g_array_index(shares, Share, i), scratch, error)) {
            return false;
        }
    }
    return true;
}

Roster *export_read(Listing *listing, ExportOptions options, const char *scratch, GError **error)
{
    listing->assignment = options.assignment;
    g_autoptr(Roster) roster = roster_new(options.assignment);
    g_auto(Download) download = {listing, scratch, options.zone, .warnings = roster->warnings};
    g_autoptr(GPtrArray) pieces = download_survey(&download, options.layout, options.pattern, error)
                                      ? pieces_read(&download, error)
                                      : NULL;
    if (pieces == NULL) {
        return NULL;
    }
    if (pieces->len == 0) {
        g_autoptr(GPtrArray) tops = tops_of_listing(listing);
        fail(error,
             "%s: there are no students in it; it has %s. Give a course platform's download, or a "
             "folder with a folder or an archive for each student, or say how its names are made "
             "with --pattern; `flockwork grade` takes one student's work",
             listing->path, tops->len > 0 ? tops_sample(tops) : "nothing");
        return NULL;
    }
    roster->layout = download.layout;
    roster->zone = options.zone;
    g_ptr_array_sort(pieces, compare_pieces);
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (guint next = 0; next < pieces->len;) {
        if (!take_last_attempt(roster, pieces, &next, shares, error)) {
            return NULL;
        }
    }
    return deal_out(roster, shares, options.shard, scratch, error) ? g_steal_pointer(&roster)
                                                                   : NULL;
}
