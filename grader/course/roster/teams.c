/* Gives each member of a team the work that the team handed in. */
#include "grader/course/roster/people.h"

#include <string.h>

typedef struct {
    const char *spelt;    /* as Moodle spells it in a folder's name */
    const char *squashed; /* as Canvas does, and near enough as the others do */
    GPtrArray *members;   /* Person, or Student */
    Student *work;
    bool is_contested;
} Team;

static void team_free(void *team)
{
    g_ptr_array_unref(((Team *)team)->members);
    g_free(team);
}

static const char *spell(const char *name)
{
    return intern_take(g_strdelimit(g_strdup(name), "_", ' '));
}

/* Moodle escapes & for a web page, and then drops that sign from the name. */
static const char *squash(const char *name)
{
    g_autoptr(GString) plain = g_string_new(name);
    g_string_replace(plain, "amp;", "", 0);
    return name_squash(plain->str);
}

static void add_member(GPtrArray *teams, GHashTable *by_name, const char *name, void *member)
{
    if (name == NULL || *name == '\0') {
        return;
    }
    Team *team = g_hash_table_lookup(by_name, name);
    if (team == NULL) {
        team = g_new0(Team, 1);
        *team = (Team){spell(name), squash(name), g_ptr_array_new(), NULL, false};
        g_ptr_array_add(teams, team);
        map_put(by_name, name, team);
    }
    g_ptr_array_add(team->members, member);
}

static GPtrArray *list_teams(const People *people, size_t column)
{
    GPtrArray *teams = g_ptr_array_new_with_free_func(team_free);
    g_autoptr(GHashTable) by_name = map_new();
    for (guint i = 0; i < people->persons->len; i++) {
        Person *person = people_at(people, i);
        add_member(teams, by_name, sheet_cell(people->sheet, person->row, column), person);
    }
    return teams;
}

/* NULL unless exactly one fits. Brightspace puts the sender's name after the team's. */
static Team *team_named(const GPtrArray *teams, const char *name)
{
    const char *dash = g_strrstr(name, " - ");
    g_autofree char *head = g_strndup(name, dash != NULL ? (size_t)(dash - name) : 0);
    const char *const keys[] = {spell(name), squash(name), squash(head)};
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
        Team *found = NULL;
        guint count = 0;
        for (guint i = 0; *keys[key] != '\0' && i < teams->len; i++) {
            Team *team = teams->pdata[i];
            if (strcmp(keys[key], key == 0 ? team->spelt : team->squashed) == 0) {
                found = team;
                count++;
            }
        }
        if (count > 0) {
            return count == 1 ? found : NULL;
        }
    }
    return NULL;
}

/* Returns how many teams have work. */
static guint find_work(GPtrArray *teams, const Roster *roster, GHashTable *placed)
{
    guint found = 0;
    for (guint i = 0; teams->len > 0 && i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        if (g_hash_table_contains(placed, student) || !student_has_work(student)) {
            continue;
        }
        Team *team = team_named(teams, student->login != NULL ? student->login : student->name);
        team = team != NULL ? team : team_named(teams, student->name);
        if (team != NULL) {
            team->is_contested = team->work != NULL;
            found += team->work == NULL;
            team->work = student;
        }
    }
    return found;
}

/* All leave before any member joins, as a team's number may be a member's too. */
static void take_out_work(GPtrArray *teams, Roster *roster, GHashTable *placed)
{
    find_work(teams, roster, placed);
    for (guint i = 0; i < teams->len; i++) {
        Team *team = teams->pdata[i];
        team->work = team->is_contested ? NULL : team->work;
        if (team->work != NULL) {
            roster_set_aside(roster, team->work);
        }
    }
}

/* Moodle translates the column's heading, and in Brightspace the instructor chooses it. */
static size_t find_team_column(const People *people, const Roster *roster, GHashTable *placed)
{
    size_t best = people->columns[ABOUT_TEAM];
    bool may_differ = people->kind == &book_worksheet || people->kind == &book_brightspace;
    guint most = best != NO_COLUMN ? G_MAXUINT : 0;
    for (size_t i = 0; may_differ && i < people->personal_width; i++) {
        if (people_about(people, i) == ABOUT_COUNT) {
            g_autoptr(GPtrArray) teams = list_teams(people, i);
            guint count = find_work(teams, roster, placed);
            best = count > most ? i : best;
            most = MAX(most, count);
        }
    }
    return best;
}

Student *teams_enrol(Roster *roster, const Person *person)
{
    static const About own_first[] = {ABOUT_ID, ABOUT_LOGIN, ABOUT_EMAIL, ABOUT_SCHOOL_ID,
                                      ABOUT_NAME};
    const char *name = person->about[ABOUT_NAME];
    const char *id = "";
    for (size_t i = 0; i < G_N_ELEMENTS(own_first) && *id == '\0'; i++) {
        id = person->about[own_first[i]];
    }
    return roster_enrol_apart(roster, id, *name != '\0' ? name : id);
}

void teams_share_named(People *people, Roster *roster, GHashTable *placed)
{
    size_t column = find_team_column(people, roster, placed);
    people->columns[ABOUT_TEAM] = column;
    for (guint i = 0; i < people->persons->len; i++) {
        Person *person = people_at(people, i);
        person->about[ABOUT_TEAM] = intern(sheet_cell(people->sheet, person->row, column));
    }
    g_autoptr(GPtrArray) teams = list_teams(people, column);
    take_out_work(teams, roster, placed);
    for (guint i = 0; i < teams->len; i++) {
        const Team *team = teams->pdata[i];
        for (guint j = 0; team->work != NULL && j < team->members->len; j++) {
            Person *person = team->members->pdata[j];
            if (person->student != NULL && student_has_work(person->student)) {
                roster_warn(roster, "%s has work of their own, which counts in place of %s's",
                            person->student->label, person->about[ABOUT_TEAM]);
                continue;
            }
            person->student =
                person->student != NULL ? person->student : teams_enrol(roster, person);
            student_share_work(person->student, team->work);
            g_hash_table_add(placed, person->student);
        }
    }
}

void teams_share_added(const Roster *roster, Roster *added)
{
    g_autoptr(GPtrArray) teams = g_ptr_array_new_with_free_func(team_free);
    g_autoptr(GHashTable) by_name = map_new();
    g_autoptr(GHashTable) people = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        add_member(teams, by_name, student->team, student);
        if (added->layout->ids < IDS_OWN) {
            g_hash_table_add(people, g_hash_table_lookup(added->by_id, student->id));
        }
    }
    take_out_work(teams, added, people);
    for (guint i = 0; i < teams->len; i++) {
        const Team *team = teams->pdata[i];
        for (guint j = 0; team->work != NULL && j < team->members->len; j++) {
            const Student *member = team->members->pdata[j];
            Student *student = roster_enrol(added, member->id, member->name);
            if (!student_has_work(student)) {
                student_share_work(student, team->work);
                student->team = member->team;
            }
        }
    }
}

void teams_share_members(const People *people, Roster *roster)
{
    g_autoptr(GPtrArray) teams = list_teams(people, people->columns[ABOUT_TEAM]);
    for (guint i = 0; i < teams->len; i++) {
        const Team *team = teams->pdata[i];
        const Student *sender = NULL;
        guint senders = 0;
        for (guint j = 0; j < team->members->len; j++) {
            const Student *student = ((const Person *)team->members->pdata[j])->student;
            sender = student != NULL && student_has_work(student) ? student : sender;
            senders += student != NULL && student_has_work(student);
        }
        for (guint j = 0; sender != NULL && senders == 1 && j < team->members->len; j++) {
            Student *student = ((const Person *)team->members->pdata[j])->student;
            if (student != NULL && student != sender) {
                student_share_work(student, sender);
                roster_warn(roster, "%s is graded on the work of %s, as both are in the team %s",
                            student->label, sender->label, student->team);
            }
        }
    }
}
