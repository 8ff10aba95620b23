#include "grader/course/term/variants.h"

#include "base/error.h"
#include "base/random.h"
#include "runner/confined.h"
#include "sim/sense.h"

#include <string.h>

#define RULES_FILE "rules.answers"
#define CODE_FILE "code.answers"

enum { SITUATIONS = 64, MOST_SEEN = 16 };

typedef struct {
    float pushes[MAX_FORCES][SITUATIONS][2];
} RuleAnswers;

const char *const variant_id_fields[] = {"id", "login", "email", "team", NULL};

const char *variant_id_of(const Student *student, const char *field, GError **error)
{
    const char *const ids[] = {student->id, student->login, student->email, student->team};
    size_t at = 0;
    while (!g_str_equal(variant_id_fields[at], field)) {
        at++;
    }
    if (student->team != NULL && ids[at] != student->team) {
        fail(error, "this is a team's work, and its members have different rules; grade it with "
                    "`flockwork grade --variant PHRASE --student ID`, and give a total");
        return NULL;
    }
    if (ids[at] == NULL) {
        fail(error,
             "their rules come from their %s, which is not known; give a --roster that has "
             "it",
             field);
    }
    return ids[at];
}

/* Crowds of every kind of thing, with every force on. Code that fails has no answers. NULL is for a
 * fault of ours. */
static GBytes *ask(Runner *runner, GError **error)
{
    const Declared *declared = declared_in_use();
    Profile profile = blueprint_default(declared->steered).profile;
    Flocker self = flocker_make(&profile, profile.forward_max, NULL, NULL);
    double reach = 100;
    for (const DeclaredSetting *setting = declared->settings;
         setting < declared->settings + declared->setting_count; setting++) {
        if (setting->row.type == TYPE_SWITCH) {
            setting_write(setting, &self, 1);
        } else if (g_strcmp0(setting->row.unit, "px") == 0) {
            reach = fmax(reach, 1.2 * setting_default(setting));
        }
    }
    g_autofree Percept *seen = g_new(Percept, (size_t)SITUATIONS * MOST_SEEN);
    Situation situations[SITUATIONS];
    Random random = {0};
    for (size_t i = 0; i < (size_t)SITUATIONS * MOST_SEEN; i++) {
        double along = random_between(&random, 0.15, 1);
        double angle = random_between(&random, -M_PI, M_PI);
        seen[i] = percept_make(i % 2 == 0 ? BOID : (Category)(1 + i / 2 % 3), reach * along * along,
                               angle, random_between(&random, -M_PI, M_PI));
        seen[i].speed = random_between(&random, 0, 4);
        situations[i / MOST_SEEN] =
            (Situation){self, seen + i / MOST_SEEN * MOST_SEEN, .count = MOST_SEEN};
    }
    g_autofree Response *responses = g_new0(Response, SITUATIONS);
    RuleAnswers *answers = g_new0(RuleAnswers, 1);
    size_t answered = 0;
    g_autoptr(GError) fault = NULL;
    runner_set_limits(runner, 0.5, 1);
    if (runner_answer(runner, situations, SITUATIONS, responses, &answered, &fault)) {
        for (size_t i = 0; i < SITUATIONS * declared->force_count; i++) {
            WeightedForce push = responses[i % SITUATIONS].forces[i / SITUATIONS];
            float *stored = answers->pushes[i / SITUATIONS][i % SITUATIONS];
            stored[0] = (float)push.fx;
            stored[1] = (float)push.fy;
        }
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(answers, sizeof *answers);
    return fault_is_not_ours(&fault, error) ? g_steal_pointer(&bytes) : NULL;
}

static GBytes *ask_solution(const Assignment *assignment, GError **error)
{
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(Runner) runner = runner_make(maker, assignment->solution, NULL, error);
    return runner != NULL ? ask(runner, error) : NULL;
}

bool variant_record(const Assignment *assignment, const Submission *submission, const char *folder,
                    GError **error)
{
    g_autoptr(GBytes) rules = ask_solution(assignment, error);
    if (rules == NULL || !folder_write(intern_path(folder, RULES_FILE), rules, error)) {
        return false;
    }
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Runner) runner = submission->code != NULL
                                   ? confined_open(maker, submission->code->path, NULL, &fault)
                                   : NULL;
    g_autoptr(GBytes) code = runner != NULL ? ask(runner, &fault) : NULL;
    return fault_is_not_ours(&fault, error) &&
           (code == NULL || folder_write(intern_path(folder, CODE_FILE), code, error));
}

static RuleAnswers *load(const char *folder, const char *name)
{
    g_autofree char *contents = NULL;
    size_t size = 0;
    bool is_whole = g_file_get_contents(intern_path(folder, name), &contents, &size, NULL) &&
                    size == sizeof(RuleAnswers);
    return is_whole ? (RuleAnswers *)(void *)g_steal_pointer(&contents) : NULL;
}

/* A bit for each force that acts, and in which the two agree throughout. */
static unsigned shared_forces(const RuleAnswers *code, const RuleAnswers *rules)
{
    unsigned shared = 0;
    for (size_t force = 0; rules != NULL && force < declared_in_use()->force_count; force++) {
        bool acts = false;
        bool agrees = true;
        for (size_t i = 0; agrees && i < SITUATIONS; i++) {
            const float *got = code->pushes[force][i];
            const float *right = rules->pushes[force][i];
            acts |= right[0] != 0 || right[1] != 0;
            agrees = hypotf(got[0] - right[0], got[1] - right[1]) <=
                     0.005F * (1 + hypotf(right[0], right[1]));
        }
        shared |= (unsigned)(acts && agrees) << force;
    }
    return shared;
}

bool variant_check_old(const Assignment *assignment, const char *phrase, const char *id,
                       const char *folder, bool *differ, GError **error)
{
    g_autoptr(GBytes) answers = NULL;
    g_auto(GStrv) keys = files_list(intern_path(folder, FOLDER_RESULTS));
    for (char **key = keys; *key != NULL; key++) {
        const char *result = folder_result_path(folder, *key);
        g_autofree RuleAnswers *old =
            folder_has(result, "result.ini") ? load(result, RULES_FILE) : NULL;
        if (old == NULL) {
            continue;
        }
        g_autoptr(Assignment) own =
            answers == NULL ? assignment_variant(assignment, phrase, id, error) : NULL;
        if (answers == NULL && (own == NULL || (answers = ask_solution(own, error)) == NULL)) {
            return false;
        }
        *differ = shared_forces(g_bytes_get_data(answers, NULL), old) != shared_forces(old, old);
        if (!*differ) {
            break;
        }
    }
    return true;
}

static void note(Student *student, unsigned forces, const char *whose)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int force = -1; (force = g_bit_nth_lsf(forces, force)) >= 0;) {
        list_add(names, declared_in_use()->forces[force].name);
    }
    g_ptr_array_add(student->grade->staff_notes,
                    g_strdup_printf("The code follows %s, and not this student's, in: %s.", whose,
                                    intern_join(", ", names)));
    student->grade->needs_look = true;
}

/* In a large class, a slip may turn one force into somebody's, so one is never enough. */
static void compare_with_others(Student *student, const RuleAnswers *code, unsigned own,
                                const Roster *roster, const GPtrArray *rules)
{
    const Student *nearest = NULL;
    unsigned most = 0;
    for (guint i = 0; i < rules->len; i++) {
        unsigned shared = shared_forces(code, rules->pdata[i]) & ~own;
        if (__builtin_popcount(shared) > __builtin_popcount(most)) {
            most = shared;
            nearest = roster->students->pdata[i];
        }
    }
    if (nearest != NULL &&
        (size_t)__builtin_popcount(most) >= MIN(2, declared_in_use()->force_count)) {
        note(student, most, intern_printf("the rules of %s", nearest->label));
    }
}

bool variant_compare(Roster *roster, GError **error)
{
    g_autoptr(Assignment) public = assignment_variant(roster->assignment, NULL, NULL, error);
    g_autoptr(GBytes) public_answers = public != NULL ? ask_solution(public, error) : NULL;
    if (public_answers == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < roster->students->len; i++) {
        const Grade *grade = ((const Student *)roster->students->pdata[i])->grade;
        g_ptr_array_add(rules, grade != NULL ? load(grade->folder, RULES_FILE) : NULL);
    }
    bool has_code = false;
    bool any_fits = false;
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        g_autofree RuleAnswers *code =
            student->grade != NULL ? load(student->grade->folder, CODE_FILE) : NULL;
        if (code == NULL) {
            continue;
        }
        unsigned own = shared_forces(code, rules->pdata[i]);
        unsigned public_forces = shared_forces(code, g_bytes_get_data(public_answers, NULL)) & ~own;
        has_code = true;
        any_fits |= own != 0;
        if (public_forces != 0) {
            note(student, public_forces, "the public rules");
        }
        compare_with_others(student, code, own | public_forces, roster, rules);
    }
    if (has_code && !any_fits) {
        roster_warn(roster, "nobody's code follows their own rules in any force; check that "
                            "--variant and --per-student are what the hand-outs were made with");
    }
    return true;
}
