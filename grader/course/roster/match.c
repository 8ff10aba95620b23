#include "grader/course/roster/people.h"

#include "base/error.h"

#include <string.h>

enum { LONGEST_NAME = 200 };

typedef struct {
    People *people;
    Roster *roster;
    GHashTable *by_id;    /* by id_key of all that the school knows them by */
    GHashTable *by_login; /* by what stands before the @ of their addresses */
    GHashTable *placed;   /* students who have a row, or are refused one */
    bool is_native;       /* the list has the download's own ids */
    bool is_in_doubt;     /* someone who seems to have no work may have some */
} Matching;

static bool place(const Matching *matching, Person *person, Student *student)
{
    if (student == NULL || person->student != NULL ||
        !g_hash_table_add(matching->placed, student)) {
        return false;
    }
    person->student = student;
    return true;
}

/* `found` has a student or NULL for each row. One that several rows lead to belongs to none. */
static GPtrArray *drop_repeats(GPtrArray *found)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < found->len; i++) {
        if (!g_hash_table_add(seen, found->pdata[i])) {
            g_hash_table_add(repeated, found->pdata[i]);
        }
    }
    for (guint i = 0; i < found->len; i++) {
        found->pdata[i] = g_hash_table_contains(repeated, found->pdata[i]) ? NULL : found->pdata[i];
    }
    return found;
}

/* How many of the listed name's words are in the other, and how many are not. */
static guint count_shared_words(const char *listed, const char *other, guint *lacking)
{
    const char *squashed = name_squash(other);
    g_auto(GStrv) words = g_strsplit(name_key(listed), " ", -1);
    guint shared = 0;
    for (char **word = words; *word != NULL; word++) {
        shared += strstr(squashed, *word) != NULL && !g_ascii_isdigit(**word);
        *lacking += strstr(squashed, *word) == NULL;
    }
    return shared;
}

/* A team's work has the team's name, and in Moodle the team's number. */
static bool names_agree(const Matching *matching, const Person *person, const Student *student)
{
    const People *people = matching->people;
    const char *numbered = intern_printf("%s%s", name_squash(student->name), student->id);
    const char *identifier = name_squash(people_cell(people, person, people->columns[ABOUT_ID]));
    if (strcmp(numbered, identifier) == 0 || strcmp(student->name, student->id) == 0) {
        return true; /* the download is anonymous, or has no name for them */
    }
    guint lacking = 0;
    guint shared = count_shared_words(person->about[ABOUT_NAME], student->name, &lacking);
    return people->columns[ABOUT_TEAM] != NO_COLUMN && people->kind == &book_worksheet
               ? shared > 0 && lacking == 0
               : shared > 0 || lacking == 0;
}

/* What a quiz's file names start with: Canvas keeps only the ASCII of the name. */
static const char *joined_key(const char *name, const char *id)
{
    GString *key = g_string_new(NULL);
    for (const char *at = name; *at != '\0'; at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append_c(key, g_ascii_tolower(*at));
        }
    }
    return intern_take(g_string_free(g_string_append(key, id), FALSE));
}

static void match_joined_ids(const Matching *matching)
{
    g_autoptr(GHashTable) by_key = map_new();
    for (guint i = 0; i < matching->roster->students->len; i++) {
        Student *student = matching->roster->students->pdata[i];
        bool has_name = g_str_has_prefix(student->id, student->name);
        const char *key =
            has_name ? joined_key(student->id, "") : joined_key(student->name, student->id);
        roster_index_add(by_key, intern, key, student);
    }
    for (guint i = 0; i < matching->people->persons->len; i++) {
        Person *person = people_at(matching->people, i);
        const char *key = joined_key(person->about[ABOUT_NAME], person->about[ABOUT_ID]);
        place(matching, person, g_hash_table_lookup(by_key, key));
    }
    /* Those whose ids were misread all leave, and then join under their own. */
    g_autoptr(GPtrArray) misread = g_ptr_array_new();
    for (guint i = 0; i < matching->people->persons->len; i++) {
        Person *person = people_at(matching->people, i);
        if (person->student != NULL && strcmp(person->student->id, person->about[ABOUT_ID]) != 0) {
            roster_set_aside(matching->roster, person->student);
            g_ptr_array_add(misread, person);
        }
    }
    for (guint i = 0; i < misread->len; i++) {
        Person *person = misread->pdata[i];
        const Student *work = g_steal_pointer(&person->student);
        place(matching, person, teams_enrol(matching->roster, person));
        student_share_work(person->student, work);
    }
}

/* If most names agree, the work is not teams', and a name that differs has just been changed. */
static bool most_names_agree(const Matching *matching)
{
    guint agreeing = 0;
    for (guint i = 0; i < matching->people->persons->len; i++) {
        const Person *person = people_at(matching->people, i);
        const Student *student =
            g_hash_table_lookup(matching->roster->by_id, person->about[ABOUT_ID]);
        agreeing += student != NULL && names_agree(matching, person, student);
    }
    return matching->people->columns[ABOUT_TEAM] == NO_COLUMN &&
           2 * agreeing > matching->roster->students->len;
}

static void match_own_ids(Matching *matching)
{
    Roster *roster = matching->roster;
    /* Canvas gives a team's work the id of one member. */
    bool ids_are_peoples = matching->people->kind == &book_canvas && roster->layout->ids == IDS_OWN;
    ids_are_peoples |= matching->people->kind == &book_worksheet && most_names_agree(matching);
    for (guint i = 0; i < matching->people->persons->len; i++) {
        Person *person = people_at(matching->people, i);
        Student *student = g_hash_table_lookup(roster->by_id, person->about[ABOUT_ID]);
        if (student == NULL || person->student != NULL ||
            g_hash_table_contains(matching->placed, student)) {
            continue;
        }
        if (student->is_listed || names_agree(matching, person, student)) {
            place(matching, person, student);
            continue;
        }
        matching->is_in_doubt = true;
        bool is_theirs = ids_are_peoples && place(matching, person, student);
        roster_warn(roster,
                    "%s:%d: %s has the number of the work called \"%s\", and %s. If that is a "
                    "team's, give its members with --roster",
                    matching->people->sheet->name, sheet_line(matching->people->sheet, person->row),
                    person->about[ABOUT_NAME], student->name,
                    is_theirs ? "alone gets its grade" : "does not get its grade");
    }
}

/* Where the title ends may be a guess: Flocking_s_100 and Flocking_s_101 may be 100 and 101, or
 * s_100 and s_101. */
static void index_longer_logins(GHashTable *index, const Layout *layout, Student *student)
{
    if (layout->title_end == '\0' || student->download_name == NULL || student->login == NULL) {
        return;
    }
    for (const char *at = layout_field(layout, student->download_name, FIELD_ID);
         (at = strchr(at, layout->title_end)) != NULL && g_str_has_suffix(++at, student->login);) {
        roster_index_add(index, id_key, at, student);
    }
}

static void index_ids(const Matching *matching)
{
    const Roster *roster = matching->roster;
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        index_longer_logins(matching->by_id, roster->layout, student);
        const char *known[] = {roster->layout->ids < IDS_OWN ? student->id : NULL, student->email,
                               student->login, student->listed_id};
        for (size_t j = 0; j < G_N_ELEMENTS(known); j++) {
            roster_index_add(matching->by_id, id_key, known[j], student);
            if (known[j] != NULL && strchr(known[j], '@') != NULL) {
                roster_index_add(matching->by_login, login_key, known[j], student);
            }
        }
    }
}

/* A student or NULL for each row. With `by_login`, ann@example.edu and ann are the same. */
static GPtrArray *look_up_column(const Matching *matching, size_t column, bool by_login)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < matching->people->persons->len; i++) {
        const char *text = people_cell(matching->people, people_at(matching->people, i), column);
        const char *key = by_login ? login_key(text) : id_key(text);
        bool is_address = strchr(text, '@') != NULL;
        Student *student = g_hash_table_lookup(
            by_login && !is_address ? matching->by_login : matching->by_id, key);
        bool has_other_address =
            by_login && is_address && student != NULL && student->email != NULL;
        g_ptr_array_add(found, has_other_address ? NULL : student);
    }
    return drop_repeats(found);
}

/* Students type their own ids, and one may type someone else's. */
static bool names_contradict(GHashTable *listed_names, GHashTable *by_name, const Person *person,
                             const Student *student)
{
    const char *own = name_key(student->name);
    const char *listed = name_key(person->about[ABOUT_NAME]);
    return *own != '\0' && *listed != '\0' && strcmp(own, listed) != 0 &&
           (g_hash_table_contains(listed_names, own) ||
            g_hash_table_lookup(by_name, listed) != NULL);
}

/* Returns how many it placed. */
static guint match_column(const Matching *matching, size_t column, bool by_login)
{
    const People *people = matching->people;
    g_autoptr(GPtrArray) found = look_up_column(matching, column, by_login);
    g_autoptr(GHashTable) by_name = roster_index_names(matching->roster, name_key);
    g_autoptr(GHashTable) listed_names = map_new();
    for (guint i = 0; i < people->persons->len; i++) {
        map_add(listed_names, name_key(people_at(people, i)->about[ABOUT_NAME]));
    }
    guint count = 0;
    for (guint i = 0; i < found->len; i++) {
        Person *person = people_at(people, i);
        Student *student = found->pdata[i];
        if (student == NULL || g_hash_table_contains(matching->placed, student)) {
            continue;
        }
        if (strchr(people_cell(people, person, column), '@') == NULL &&
            names_contradict(listed_names, by_name, person, student)) {
            roster_warn(matching->roster, "%s:%d: %s has the id that belongs to %s here",
                        people->sheet->name, sheet_line(people->sheet, person->row), student->label,
                        person->about[ABOUT_NAME]);
            g_hash_table_add(matching->placed, student);
        } else {
            count += place(matching, person, student);
        }
    }
    return count;
}

/* The column that has most of the download's ids. Folders may be named by family name, too. */
static size_t column_of_ids(const Matching *matching, bool may_be_names)
{
    const People *people = matching->people;
    bool has_own_numbers = people->kind == &book_canvas || people->kind == &book_worksheet;
    size_t best = NO_COLUMN;
    guint most = 0;
    for (size_t i = 0; i < MAX(people->personal_width, people->columns[ABOUT_ID] + 1); i++) {
        About about = people_about(people, i);
        if (about == ABOUT_SECTION || about == ABOUT_TEAM || about == ABOUT_EMAIL ||
            (!may_be_names && about >= ABOUT_NAME && about <= ABOUT_LAST_NAME)) {
            continue;
        }
        g_autoptr(GPtrArray) found = look_up_column(matching, i, false);
        guint count = 0;
        for (guint j = 0; j < found->len; j++) {
            count += found->pdata[j] != NULL;
        }
        /* A few ids that equal the platform's own numbers do so by chance. */
        if (count > most && (about != ABOUT_ID || !has_own_numbers ||
                             2 * count >= matching->roster->students->len)) {
            best = i;
            most = count;
        }
    }
    return best;
}

static void match_school_ids(const Matching *matching)
{
    const size_t *columns = matching->people->columns;
    index_ids(matching);
    match_column(matching, columns[ABOUT_EMAIL], false);
    guint by_login = match_column(matching, columns[ABOUT_LOGIN], false);
    by_login += match_column(matching, columns[ABOUT_LOGIN], true);
    match_column(matching, column_of_ids(matching, by_login == 0), false);
    match_column(matching, columns[ABOUT_EMAIL], true);
    if (matching->people->kind == &book_other) {
        match_column(matching, columns[ABOUT_ID], true);
    }
}

/* A download may have the name's words in any order, run together as Canvas has them, or after
 * the person's login or number, as some sites' Brightspace has. */
static Student *student_named(const Person *person, GHashTable *by_name, GHashTable *by_letters)
{
    const char *name = person->about[ABOUT_NAME];
    for (About about = 0; about <= ABOUT_EMAIL; about++) {
        const char *key = name_key(intern_printf("%s %s", person->about[about], name));
        if (*person->about[about] != '\0' && g_hash_table_lookup(by_name, key) != NULL) {
            return g_hash_table_lookup(by_name, key);
        }
    }
    if (g_hash_table_contains(by_name, name_key(name))) {
        return g_hash_table_lookup(by_name, name_key(name));
    }
    Student *student = NULL;
    for (const char *at = name; student == NULL && at != NULL && at - name < LONGEST_NAME;
         at = strchr(at + (*at != '\0'), ' ')) {
        g_autofree char *turned = g_strdup_printf("%s%.*s", at, (int)(at - name), name);
        student = g_hash_table_lookup(by_letters, name_squash(turned));
    }
    return student;
}

/* A platform's own number proves nothing alone, but tells apart two people of one name. */
static void match_names_with_ids(const Matching *matching)
{
    for (guint i = 0; i < matching->people->persons->len; i++) {
        Person *person = people_at(matching->people, i);
        for (About about = 0; about <= ABOUT_LOGIN; about++) {
            Student *student = g_hash_table_lookup(matching->roster->by_id, person->about[about]);
            guint lacking = 0;
            if (student != NULL &&
                count_shared_words(person->about[ABOUT_NAME], student->name, &lacking) > 0 &&
                lacking == 0) {
                place(matching, person, student);
            }
        }
    }
}

static void match_names(const Matching *matching)
{
    g_autoptr(GHashTable) by_name = roster_index_names(matching->roster, name_key);
    g_autoptr(GHashTable) by_letters = roster_index_names(matching->roster, name_squash);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < matching->people->persons->len; i++) {
        g_ptr_array_add(found, student_named(people_at(matching->people, i), by_name, by_letters));
    }
    drop_repeats(found);
    for (guint i = 0; i < found->len; i++) {
        place(matching, people_at(matching->people, i), found->pdata[i]);
    }
}

/* Returns how many have a row. */
static guint warn_of_unlisted(Matching *matching, bool is_gradebook)
{
    const People *people = matching->people;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < people->persons->len; i++) {
        g_hash_table_add(listed, people_at(people, i)->student);
    }
    g_hash_table_remove(listed, NULL);
    for (guint i = 0; i < matching->roster->students->len; i++) {
        const Student *student = matching->roster->students->pdata[i];
        if (!g_hash_table_contains(listed, student) && student_has_work(student)) {
            matching->is_in_doubt |=
                !matching->is_native || people->columns[ABOUT_TEAM] != NO_COLUMN;
            roster_warn(matching->roster, "%s has no row in the %s that is surely theirs%s",
                        student->label, is_gradebook ? "gradebook" : "roster",
                        is_gradebook ? "; enter that grade by hand" : "");
        }
    }
    return g_hash_table_size(listed);
}

bool match_people(People *people, Roster *roster, bool is_gradebook, GError **error)
{
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_id = map_new();
    g_autoptr(GHashTable) by_login = map_new();
    Matching matching = {people,
                         roster,
                         by_id,
                         by_login,
                         placed,
                         .is_native =
                             g_strcmp0(roster->layout->gradebook, people->kind->key) == 0 &&
                             people->columns[ABOUT_ID] != NO_COLUMN};
    IdKind ids = roster->layout->ids;
    match_school_ids(&matching);
    /* A number in a download is a team's, if the name beside it is. */
    teams_share_named(people, roster, placed);
    if (matching.is_native && ids == IDS_JOINED) {
        match_joined_ids(&matching);
    }
    if (matching.is_native) {
        match_own_ids(&matching);
    } else if (ids >= IDS_OWN) {
        match_names_with_ids(&matching);
    }
    if (!matching.is_native || matching.is_in_doubt) {
        match_names(&matching);
    }
    if (warn_of_unlisted(&matching, is_gradebook) == 0) {
        const Student *first = roster->students->len > 0 ? roster->students->pdata[0] : NULL;
        return fail(error,
                    "%s: none of the students of the %s, such as %s, is in it; check that both are "
                    "from the same assignment, and not anonymous. If the work is teams', give "
                    "their members with --roster",
                    people->sheet->name, roster->layout->title,
                    first != NULL ? first->label : "nobody");
    }
    for (guint i = 0; i < people->persons->len; i++) {
        Person *person = people_at(people, i);
        if (person->student == NULL && matching.is_in_doubt && roster->zero_missing) {
            const char *name = person->about[ABOUT_NAME];
            roster_warn(roster,
                        "%s:%d: no work is surely that of %s, who gets no zero while other work "
                        "is in doubt",
                        people->sheet->name, sheet_line(people->sheet, person->row),
                        *name != '\0' ? name : "this person");
            continue;
        }
        person->student = person->student != NULL ? person->student : teams_enrol(roster, person);
        person->student->has_platform_id |=
            matching.is_native && strcmp(person->student->id, person->about[ABOUT_ID]) == 0;
        people_describe_student(people, person, roster);
    }
    /* A gradebook's groups may be for something else. A roster is given for this assignment. */
    if (!is_gradebook && people->kind == &book_other) {
        teams_share_members(people, roster);
    }
    return true;
}

bool match_roster_file(const char *path, Roster *roster, GError **error)
{
    g_autoptr(People) people = path != NULL ? people_read(path, path, error) : NULL;
    return path == NULL || (people != NULL && match_people(people, roster, false, error));
}
