#include "grader/course/term/term.h"

#include "base/error.h"
#include "base/progress.h"

#include <string.h>

enum { MOST_PIECES = 32 }; /* of a list of sections, with what separates them */

/* How a line names a student; the earlier is the surer. */
typedef enum { FIT_ID, FIT_NAME, FIT_TEAM, FIT_SECTION, FIT_NONE } GrantFit;

/* A key of the index. A student is found by any spelling of an id, and of a name. */
static char *key_of(GrantFit fit, const char *text)
{
    g_autofree char *key = fit == FIT_ID ? id_key(text) : name_key(text);
    return *key != '\0' ? g_strdup_printf("%d %s", (int)fit, key) : NULL;
}

static void file_under(GHashTable *index, GrantFit fit, const char *text, Student *student)
{
    g_autofree char *key = text != NULL ? key_of(fit, text) : NULL;
    GPtrArray *list = key != NULL ? g_hash_table_lookup(index, key) : NULL;
    if (key != NULL && list == NULL) {
        g_hash_table_insert(index, g_steal_pointer(&key), list = g_ptr_array_new());
    }
    if (list != NULL && (list->len == 0 || list->pdata[list->len - 1] != student)) {
        g_ptr_array_add(list, student);
    }
}

/* From each key to the GPtrArray of students who have it. */
static GHashTable *index_of(const Roster *roster)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        const char *ids[] = {student->id, student->login, student->listed_id, student->email};
        for (size_t j = 0; j < G_N_ELEMENTS(ids); j++) {
            file_under(index, FIT_ID, ids[j], student);
        }
        file_under(index, FIT_ID, student->label, student);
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
        g_autofree char *key = key_of(*fit, who);
        const GPtrArray *named = key != NULL ? g_hash_table_lookup(index, key) : NULL;
        if (named != NULL) {
            return named;
        }
    }
    return NULL;
}

GHashTable *grants_find(const Policy *policy, GrantKind kind, Roster *roster, GError **error)
{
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
