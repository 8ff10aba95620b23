#include "grader/classroom/match.h"

#include <string.h>

typedef struct {
    const People *people;
    Roster *roster;
    Student **students;
    GHashTable *placed;
    GHashTable *by_id, *by_name; /* Student */
    GHashTable *rows_named;      /* a count for each name_key */
} Matching;

static void count_in(GHashTable *counts, char *key)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count + 1));
}

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static guint count_of(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static void place(Matching *matching, size_t row, Student *student)
{
    if (student != NULL && matching->students[row] == NULL &&
        g_hash_table_add(matching->placed, student)) {
        matching->students[row] = student;
    }
}

static Student *student_at(const Matching *matching, size_t row, size_t column)
{
    g_autofree char *key = id_key(sheet_cell(matching->people->sheet, row, column));
    return *key != '\0' ? g_hash_table_lookup(matching->by_id, key) : NULL;
}

static void match_addresses(Matching *matching)
{
    const Sheet *sheet = matching->people->sheet;
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        for (size_t i = 0; i < matching->people->personal_width; i++) {
            if (strchr(sheet_cell(sheet, row, i), '@') != NULL) {
                place(matching, row, student_at(matching, row, i));
            }
        }
    }
}

static size_t column_of_ids(const Matching *matching)
{
    const Sheet *sheet = matching->people->sheet;
    size_t best = NO_COLUMN;
    guint most = 0;
    for (size_t i = 0; i < matching->people->personal_width; i++) {
        g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
        for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
            Student *student = student_at(matching, row, i);
            if (student != NULL && strchr(sheet_cell(sheet, row, i), '@') == NULL) {
                g_hash_table_add(found, student);
            }
        }
        guint count = g_hash_table_size(found);
        /* A few ids that equal the platform's own numbers do so by chance. */
        if (count > most &&
            (i != matching->people->id_column || 2 * count >= matching->roster->students->len)) {
            best = i;
            most = count;
        }
    }
    return best;
}

/* Students type their own ids, and one may type someone else's. */
static bool names_contradict(const Matching *matching, size_t row, const Student *student)
{
    g_autofree char *own = name_key(student->name);
    g_autofree char *listed = name_key(matching->people->names[row]);
    return *own != '\0' && *listed != '\0' && strcmp(own, listed) != 0 &&
           (count_of(matching->rows_named, own) > 0 ||
            g_hash_table_lookup(matching->by_name, listed) != NULL);
}

static void match_ids(Matching *matching)
{
    const Sheet *sheet = matching->people->sheet;
    size_t column = column_of_ids(matching);
    /* A family name or a group's name may stand in several rows, and is then nobody's id. */
    g_autoptr(GHashTable) rows_with = counts_new();
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        count_in(rows_with, id_key(sheet_cell(sheet, row, column)));
    }
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        g_autofree char *key = id_key(sheet_cell(sheet, row, column));
        Student *student = student_at(matching, row, column);
        if (student == NULL || count_of(rows_with, key) > 1 ||
            g_hash_table_contains(matching->placed, student)) {
            continue;
        }
        if (names_contradict(matching, row, student)) {
            roster_warn(matching->roster, "%s:%d: %s has the id that belongs to %s here",
                        sheet->name, sheet_line(sheet, row), student->label,
                        matching->people->names[row]);
            g_hash_table_add(matching->placed, student);
        } else {
            place(matching, row, student);
        }
    }
}

static void match_names(Matching *matching)
{
    const Sheet *sheet = matching->people->sheet;
    for (size_t row = sheet->header + 1; row < sheet->rows->len; row++) {
        g_autofree char *key = name_key(matching->people->names[row]);
        if (count_of(matching->rows_named, key) == 1) {
            place(matching, row, g_hash_table_lookup(matching->by_name, key));
        }
    }
}

void match_people(const People *people, Roster *roster, Student **students)
{
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_id = roster_index_ids(roster);
    g_autoptr(GHashTable) by_name = roster_index_names(roster);
    g_autoptr(GHashTable) rows_named = counts_new();
    for (size_t row = people->sheet->header + 1; row < people->sheet->rows->len; row++) {
        count_in(rows_named, name_key(people->names[row]));
    }
    Matching matching = {people, roster, students, placed, by_id, by_name, rows_named};
    /* Moodle's and Canvas's numbers mean nothing to anyone else. */
    if (roster->layout != LAYOUT_MOODLE && roster->layout != LAYOUT_CANVAS) {
        match_addresses(&matching);
        match_ids(&matching);
    }
    match_names(&matching);
}
