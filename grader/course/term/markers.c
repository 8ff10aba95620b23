#include "grader/course/term/term.h"

#include "grader/course/term/history.h"

#include <string.h>

typedef struct {
    const GPtrArray *markers;
    guint *loads;      /* hand-ins, by marker */
    GHashTable *teams; /* to the index of their marker */
} Shares;

static void give(Shares *shares, Student *student, const char *marker)
{
    void *teams = NULL;
    guint index = 0;
    if (student->team != NULL &&
        g_hash_table_lookup_extended(shares->teams, student->team, NULL, &teams)) {
        student->marker = shares->markers->pdata[GPOINTER_TO_UINT(teams)];
    } else if (g_ptr_array_find_with_equal_func((GPtrArray *)shares->markers, marker, g_str_equal,
                                                &index)) {
        student->marker = shares->markers->pdata[index];
        shares->loads[index]++;
        if (student->team != NULL) {
            g_hash_table_insert(shares->teams, student->team, GUINT_TO_POINTER(index));
        }
    }
}

static bool has_work_to_mark(const Student *student)
{
    bool has = student->grade != NULL && student->grade->films->len > 0;
    for (size_t part = 0; student->grade != NULL && part < MAX_PARTS; part++) {
        has = has || student->grade->parts[part].for_a_person;
    }
    return has;
}

static const char *least_loaded(const Shares *shares)
{
    guint least = 0;
    for (guint i = 1; i < shares->markers->len; i++) {
        least = shares->loads[i] < shares->loads[least] ? i : least;
    }
    return shares->markers->pdata[least];
}

/* Records the list of markers, and returns whether it is the same as in the last run. */
static bool record_markers(GKeyFile *history, const GPtrArray *markers)
{
    g_autofree char *before = history_get(history, "class", "markers");
    g_autoptr(GString) now = g_string_new(NULL);
    for (guint i = 0; i < markers->len; i++) {
        g_string_append_printf(now, "%s,", (const char *)markers->pdata[i]);
    }
    g_key_file_set_string(history, "class", "markers", now->str);
    return strcmp(before, now->str) == 0;
}

bool markers_share_out(const Policy *policy, GKeyFile *history, Roster *roster, GError **error)
{
    enum { BY_POLICY, AS_BEFORE, BY_LOAD };
    g_autoptr(GHashTable) grants = grants_find(policy, GRANT_MARKER, roster, error);
    if (grants == NULL || policy->markers->len == 0) {
        return grants != NULL;
    }
    g_autofree guint *loads = g_new0(guint, policy->markers->len);
    g_autoptr(GHashTable) teams = g_hash_table_new(g_str_hash, g_str_equal);
    Shares shares = {policy->markers, loads, teams};
    bool are_the_same = record_markers(history, policy->markers);
    for (int pass = BY_POLICY; pass <= BY_LOAD; pass++) {
        for (guint i = 0; i < roster->students->len; i++) {
            Student *student = roster->students->pdata[i];
            const Grant *grant = g_hash_table_lookup(grants, student);
            g_autofree char *group = history_group(student);
            g_autofree char *before = history_get(history, group, "marked by");
            if (student->marker == NULL && (grant != NULL || has_work_to_mark(student))) {
                give(&shares, student,
                     pass == BY_POLICY   ? (grant != NULL ? grant->marker : "")
                     : pass == AS_BEFORE ? (are_the_same ? before : "")
                                         : least_loaded(&shares));
            }
            if (pass == BY_LOAD) {
                g_key_file_set_string(history, group, "marked by",
                                      student->marker != NULL ? student->marker : "");
            }
        }
    }
    return true;
}
