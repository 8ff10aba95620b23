#include "grader/course/term/term.h"

#include "base/error.h"
#include "base/progress.h"

#include <string.h>

enum { MOST_PIECES = 32 }; /* of a list of sections, with what separates them */

/* How a line names a student; the earlier is the surer. */
typedef enum { FIT_ID, FIT_NAME, FIT_TEAM, FIT_SECTION, FIT_NONE } GrantFit;

/* A key of the index. A student is found by any spelling of an id, and of a name. */
static const char *key_of(GrantFit fit, const char *text)
{
    const char *key = text == NULL ? "" : fit == FIT_ID ? id_key(text) : name_key(text);
    return *key != '\0' ? intern_printf("%d %s", (int)fit, key) : "";
}

static void file_under(GHashTable *index, GrantFit fit, const char *text, Student *student)
{
    const char *key = key_of(fit, text);
    GPtrArray *list = g_hash_table_lookup(index, key);
    if (*key != '\0' && list == NULL) {
        map_put(index, key, list = g_ptr_array_new());
    }
    if (list != NULL && (list->len == 0 || list->pdata[list->len - 1] != student)) {
        g_ptr_array_add(list, student);
    }
}

/* From each key to the GPtrArray of students who have it. */
static GHashTable *index_of(const Roster *roster)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        const char *ids[] = {student->id, student->login, student->listed_id, student->email,
                             student->label};
        for (size_t j = 0; j < G_N_ELEMENTS(ids); j++) {
            file_under(index, FIT_ID, ids[j], student);
        }
        file_under(index, FIT_NAME, student->name, student);
        file_under(index, FIT_TEAM, student->team, student);
        /* Someone in "Lab 1 and Lab 2" is named by either, and by the whole. */
        g_auto(GStrv) pieces = g_regex_split_simple(
            "(, and |, | and |/)", student->section != NULL ? student->section : "", 0, 0);
        for (guint from = 0; from < MIN(g_strv_length(pieces), MOST_PIECES); from += 2) {
            g_autoptr(GString) run = g_string_new(NULL);
            for (guint to = from; to < MIN(g_strv_length(pieces), MOST_PIECES); to++) {
                g_string_append(run, pieces[to]);
                bool is_whole = to % 2 == 0 && (from == 0 || *pieces[from - 1] != '/');
                file_under(index, FIT_SECTION, is_whole ? run->str : NULL, student);
            }
        }
    }
    return index;
}

/* Those whom it names in the surest way that fits anyone; NULL if nobody. */
static const GPtrArray *find_named(GHashTable *index, const char *who, GrantFit *fit)
{
    for (*fit = FIT_ID; *fit < FIT_NONE; ++*fit) {
        const GPtrArray *named = g_hash_table_lookup(index, key_of(*fit, who));
        if (named != NULL) {
            return named;
        }
    }
    return NULL;
}

GHashTable *grants_find(const Term *term, GrantKind kind, GError **error)
{
    const Policy *policy = term->policy;
    Roster *roster = term->roster;
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) rivals = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) fits = g_hash_table_new(NULL, NULL); /* of each line, by its Grant */
    g_autoptr(GHashTable) index = index_of(roster);
    for (guint i = 0; i < policy->grants->len; i++) {
        Grant *grant = &g_array_index(policy->grants, Grant, i);
        if (!interrupt_check(error)) {
            return NULL;
        }
        if (grant->kind != kind) {
            continue;
        }
        GrantFit fit = FIT_NONE;
        const GPtrArray *named = find_named(index, grant->who, &fit);
        g_hash_table_insert(fits, grant, GUINT_TO_POINTER(MAX(fit, FIT_NAME)));
        if (fit == FIT_NONE) {
            roster_warn(roster,
                        "%s:%d: \"%s\" is no student, team or section here, so this line is not "
                        "applied; give an id from grades.csv",
                        policy->file, grant->line, grant->who);
        } else if (fit <= FIT_NAME && named->len > 1) {
            fail(error, "%s:%d: \"%s\" could be %s or %s; write one of those", policy->file,
                 grant->line, grant->who, ((Student *)named->pdata[0])->label,
                 ((Student *)named->pdata[1])->label);
            return NULL;
        }
        for (guint j = 0; named != NULL && j < named->len; j++) {
            Student *student = named->pdata[j];
            const Grant *other = g_hash_table_lookup(found, student);
            GrantFit other_fit =
                other != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(fits, other)) : FIT_NONE;
            if (other != NULL && other_fit == MAX(fit, FIT_NAME)) {
                g_hash_table_insert(rivals, student, grant);
            } else if (fit < other_fit) {
                g_hash_table_insert(found, student, grant);
                g_hash_table_remove(rivals, student);
            }
        }
    }
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        const Grant *rival = g_hash_table_lookup(rivals, student);
        if (rival != NULL) {
            const Grant *first = g_hash_table_lookup(found, student);
            fail(error, "%s:%d: line %d is for %s too; keep one of the two%s", policy->file,
                 rival->line, first->line, student->label,
                 GPOINTER_TO_UINT(g_hash_table_lookup(fits, rival)) > FIT_NAME
                     ? ", or give them a line of their own"
                     : "");
            return NULL;
        }
    }
    return g_steal_pointer(&found);
}

typedef struct {
    GPtrArray *markers;
    guint *loads;      /* hand-ins, by marker */
    GHashTable *teams; /* to their marker */
} Shares;

static void give(Shares *shares, Student *student, const char *marker)
{
    const char *teams =
        student->team != NULL ? g_hash_table_lookup(shares->teams, student->team) : NULL;
    guint index = 0;
    if (teams != NULL) {
        student->marker = teams;
    } else if (g_ptr_array_find_with_equal_func(shares->markers, marker, g_str_equal, &index)) {
        student->marker = shares->markers->pdata[index];
        shares->loads[index]++;
        if (student->team != NULL) {
            map_put(shares->teams, student->team, student->marker);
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

bool markers_share_out(const Term *term, GError **error)
{
    enum { BY_POLICY, AS_BEFORE, BY_LOAD };
    GPtrArray *markers = term->policy->markers;
    g_autoptr(GHashTable) grants = grants_find(term, GRANT_MARKER, error);
    if (grants == NULL || markers->len == 0) {
        return grants != NULL;
    }
    g_autofree guint *loads = g_new0(guint, markers->len);
    g_autoptr(GHashTable) teams = map_new();
    Shares shares = {markers, loads, teams};
    const char *list = intern_printf("%s,", intern_join(",", markers));
    bool are_the_same = g_str_equal(history_swap(term, WHOLE_CLASS, "markers", list), list);
    for (int pass = BY_POLICY; pass <= BY_LOAD; pass++) {
        for (guint i = 0; i < term->roster->students->len; i++) {
            Student *student = term->roster->students->pdata[i];
            const Grant *grant = g_hash_table_lookup(grants, student);
            const char *before = are_the_same ? history_get(term, student->id, "marked by") : "";
            if (student->marker == NULL && (grant != NULL || has_work_to_mark(student))) {
                give(&shares, student,
                     pass == BY_POLICY   ? (grant != NULL ? grant->marker : "")
                     : pass == AS_BEFORE ? before
                                         : least_loaded(&shares));
            }
            if (pass == BY_LOAD) {
                history_set(term, student->id, "marked by",
                            student->marker != NULL ? student->marker : "");
            }
        }
    }
    return true;
}
