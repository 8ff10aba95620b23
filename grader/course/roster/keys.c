/* Names and ids in a form that can be compared, however a platform or a person wrote them. */
#include "grader/course/roster/roster.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

/* Lower case, with no accents. */
static char *fold(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *plain = g_string_new(NULL);
    for (const char *at = apart; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter)) {
            g_string_append_unichar(plain, letter);
        } else if (!g_unichar_ismark(letter) && letter != '\'' && letter != 0x2019) {
            g_string_append_c(plain, ' ');
        }
    }
    return g_string_free(plain, FALSE);
}

/* Łucja goes among the Ls. */
static const char *sorting_key(const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    return intern_take(fold(strchr(ascii, '?') == NULL ? ascii : name));
}

static int compare_students(const void *a, const void *b)
{
    const Student *first = *(Student *const *)a;
    const Student *second = *(Student *const *)b;
    int order = strcmp(sorting_key(first->name), sorting_key(second->name));
    return order != 0 ? order : strcmp(first->id, second->id);
}

void roster_sort(Roster *roster)
{
    g_ptr_array_sort(roster->students, compare_students);
}

const char *name_key(const char *name)
{
    g_autofree char *plain = fold(name);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    qsort(words, g_strv_length(words), sizeof *words, text_compare);
    return intern_take(g_strchug(g_strjoinv(" ", words)));
}

const char *name_squash(const char *name)
{
    g_autofree char *plain = fold(name);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    return intern_take(g_strjoinv("", words));
}

void roster_index_add(GHashTable *index, KeyOf key_of, const char *text, Student *student)
{
    if (text != NULL) {
        const char *key = key_of(text);
        bool is_shared =
            g_hash_table_contains(index, key) && g_hash_table_lookup(index, key) != student;
        map_put(index, key, *key == '\0' || is_shared ? NULL : student);
    }
}

GHashTable *roster_index_names(const Roster *roster, KeyOf key_of)
{
    GHashTable *index = map_new();
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        roster_index_add(index, key_of, student->name, student);
    }
    return index;
}

const char *id_key(const char *id)
{
    g_autofree char *folded = g_utf8_casefold(id + strspn(id, "'0"), -1);
    if (g_str_has_suffix(folded, ".0")) {
        folded[strlen(folded) - 2] = '\0';
    }
    return intern_take(g_utf8_normalize(folded, -1, G_NORMALIZE_NFC));
}

const char *login_key(const char *address)
{
    g_autofree char *start = g_strndup(address, strcspn(address, "@"));
    return id_key(start);
}

GHashTable *roster_index_ids(const Roster *roster)
{
    GHashTable *index = map_new();
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        roster_index_add(index, id_key, student->id, student);
        roster_index_add(index, id_key, student->login, student);
        roster_index_add(index, id_key, student->email, student);
    }
    return index;
}
