#include "grader/course/term/grants.h"

#include "base/error.h"

#include <string.h>

/* How a line names a student; the earlier is the surer. */
typedef enum { FIT_ID, FIT_NAME, FIT_TEAM, FIT_SECTION, FIT_NONE } GrantFit;

static bool has_key(const char *text, char *(*key_of)(const char *), const char *wanted)
{
    g_autofree char *key = text != NULL ? key_of(text) : NULL;
    return *wanted != '\0' && g_strcmp0(key, wanted) == 0;
}

static GrantFit fit_of(const Student *student, const char *who)
{
    g_autofree char *id = id_key(who);
    g_autofree char *name = name_key(who);
    if (has_key(student->id, id_key, id) || has_key(student->login, id_key, id) ||
        has_key(student->listed_id, id_key, id) || has_key(student->email, id_key, id) ||
        strcmp(student->label, who) == 0) {
        return FIT_ID;
    }
    bool is_in_section =
        name_is_among(student->section, who) || has_key(student->section, name_key, name);
    return has_key(student->name, name_key, name)   ? FIT_NAME
           : has_key(student->team, name_key, name) ? FIT_TEAM
           : is_in_section                          ? FIT_SECTION
                                                    : FIT_NONE;
}

/* Those whom it names in the surest way that fits anyone. */
static GPtrArray *find_named(const Roster *roster, const char *who, GrantFit *best)
{
    GPtrArray *named = g_ptr_array_new();
    *best = FIT_NONE;
    for (guint i = 0; i < roster->students->len; i++) {
        GrantFit fit = fit_of(roster->students->pdata[i], who);
        if (fit < *best) {
            *best = fit;
            g_ptr_array_set_size(named, 0);
        }
        if (fit == *best && fit != FIT_NONE) {
            g_ptr_array_add(named, roster->students->pdata[i]);
        }
    }
    return named;
}

GHashTable *grants_find(const Policy *policy, GrantKind kind, Roster *roster, GError **error)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) rivals = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < policy->grants->len; i++) {
        Grant *grant = &g_array_index(policy->grants, Grant, i);
        GrantFit fit = FIT_NONE;
        g_autoptr(GPtrArray) named =
            grant->kind == kind ? find_named(roster, grant->who, &fit) : NULL;
        if (named == NULL) {
            continue;
        }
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
        for (guint j = 0; j < named->len; j++) {
            Student *student = named->pdata[j];
            const Grant *other = g_hash_table_lookup(found, student);
            GrantFit other_fit =
                other != NULL ? MAX(fit_of(student, other->who), FIT_NAME) : FIT_NONE;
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
                 fit_of(student, rival->who) > FIT_NAME ? ", or give them a line of their own"
                                                        : "");
            return NULL;
        }
    }
    return g_steal_pointer(&found);
}
