#include "base/error.h"
#include "grader/key/making.h"

#include <string.h>

#define PUBLIC_SEED 440

typedef struct {
    const Assignment *assignment;
    RunnerMaker *maker;
    /* From this Assignment, or one that it extends, to a list of runners: of its solution as it
     * stands, and then with every second reading at once, if it has any. */
    GHashTable *builds;
    Solution solutions[MAX_FORCES + 1];
    GPtrArray *faults;
    size_t calls;
    GError *failure;
} KeyMaker;

/* The macro of a part's second reading, if this assignment's solution mentions it. */
static const char *define_in(const Assignment *assignment, const Part *part)
{
    const char *define = part->reading_count > 1 ? part->readings[1].define : NULL;
    const char *text = assignment->solution_with_readings;
    return define != NULL && text != NULL && strstr(text, define) != NULL ? define : NULL;
}

static Solution solution_of(KeyMaker *maker, const Assignment *assignment, size_t part)
{
    g_assert(maker->assignment != NULL);
    const Part *parts = maker->assignment->parts;
    GPtrArray *builds = g_hash_table_lookup(maker->builds, assignment);
    if (builds == NULL) {
        builds = g_ptr_array_new_with_free_func((GDestroyNotify)runner_free);
        g_ptr_array_set_size(builds, MAX_READINGS);
        g_hash_table_insert(maker->builds, (void *)assignment, builds);
        const char *defines[MAX_FORCES + 2] = {NULL};
        size_t count = 0;
        for (size_t i = 0; i < assignment_code_count(maker->assignment); i++) {
            defines[count] = define_in(assignment, &parts[i]);
            count += defines[count] != NULL;
        }
        for (size_t i = 0; i < (count > 0 ? 2 : 1) && maker->failure == NULL; i++) {
            builds->pdata[i] = runner_make(
                maker->maker, i > 0 ? assignment->solution_with_readings : assignment->solution,
                &(RunnerOptions){.defines = i > 0 ? defines : NULL}, &maker->failure);
        }
    }
    bool has_two = parts[part].kind == PART_FORCE ? define_in(assignment, &parts[part]) != NULL
                                                  : builds->pdata[1] != NULL;
    Solution solution = {.assignment = maker->assignment,
                         .runners = {builds->pdata[0], builds->pdata[1]},
                         .reading_count = has_two ? 2 : 1,
                         .part = part,
                         .calls = &maker->calls,
                         .failure = &maker->failure};
    solution_skim(&solution);
    return solution;
}

/* Whether `other` gives all of the sheet's answers, under one reading or the other. */
static bool gives_answers(const Solution *other, const AnswerSheet *sheet)
{
    bool agrees = false;
    for (size_t reading = 0; reading < other->reading_count && !agrees; reading++) {
        g_autofree Response *responses = solution_respond(other, reading, sheet->probes);
        agrees = true;
        for (size_t i = 0; i < sheet->probes->len; i++) {
            const Probe *probe = sheet->probes->pdata[i];
            agrees &=
                forces_agree(responses[i].forces[other->part], probe->answers[0], probe->tolerance);
        }
    }
    return agrees;
}

/* A force that is copied from a parent without its #ifdefs keeps the parent's readings. */
static Solution choose_solution(KeyMaker *maker, size_t force, const Flocker *flockers)
{
    const Part *part = &maker->assignment->parts[force];
    Solution own = solution_of(maker, maker->assignment, force);
    const Assignment *holder = maker->assignment;
    while (holder != NULL && define_in(holder, part) == NULL) {
        holder = holder->parent;
    }
    if (holder == NULL || holder == maker->assignment) {
        return own;
    }
    Solution inherited = solution_of(maker, holder, force);
    g_autoptr(GPtrArray) probes = probe_list_new();
    AnswerSheet trial = {.probes = probes};
    Drafter drafter = {own, &trial, SOURCE_PUBLIC,
                       random_stream(PUBLIC_SEED, SOURCE_PUBLIC, force, 1)};
    ForceSurvey survey = compose_for_force(&drafter, flockers);
    survey_clear(&survey);
    return gives_answers(&inherited, &trial) ? inherited : own;
}

static void add_probes(KeyMaker *maker, AnswerKey *key, ProbeSource source, guint64 seed)
{
    size_t forces = key->count - 1;
    Random random = random_stream(seed, source, 0, 0);
    Set further = solution_of(maker, maker->assignment, forces).further;
    Flocker flockers[FLOCKER_COUNT];
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        flockers[i] = invent_flocker(&random, i % 4 != 0, i > 0);
        invent_further_own(&random, further, &flockers[i]);
    }
    ForceSurvey surveys[MAX_FORCES];
    for (size_t i = 0; i <= forces; i++) {
        Solution *solution = &maker->solutions[i];
        AnswerSheet *sheet = &key->sheets[i];
        if (source == SOURCE_PUBLIC) {
            *solution = i < forces ? choose_solution(maker, i, flockers)
                                   : solution_of(maker, maker->assignment, i);
            compose_each_alone(&(Drafter){*solution, sheet, .source = SOURCE_COURSE},
                               sample_run(solution, sheet));
        }
        Drafter drafter = {*solution, sheet, source,
                           i < forces ? random_stream(seed, source, i, 1) : random};
        if (i < forces) {
            surveys[i] = compose_for_force(&drafter, flockers);
        } else {
            compose_for_deliberate(&drafter, flockers, surveys);
        }
        drafter.random = random_stream(seed, source, i, 3);
        compose_for_own_senses(&drafter);
        sheet_arrange(sheet, i < forces);
    }
    for (size_t i = 0; i < forces; i++) {
        survey_clear(&surveys[i]);
    }
}

static AnswerKey *make_key(KeyMaker *maker, const guint64 *seed)
{
    g_autoptr(AnswerKey) draft = answer_key_new(maker->assignment);
    add_probes(maker, draft, SOURCE_PUBLIC, PUBLIC_SEED);
    if (seed != NULL) {
        draft->has_hidden = true;
        draft->seed = *seed;
        add_probes(maker, draft, SOURCE_HIDDEN, *seed);
    }
    const Solution *any = &maker->solutions[0];
    draft->is_extended =
        any->further != 0 || any->may_remember || any->may_draw || any->may_act_further;
    /* The rest refers to probes by number, so it is found in a key as it will be read. */
    g_autoptr(GBytes) bytes = answer_key_pack(draft, true);
    AnswerKey *key = maker->failure == NULL
                         ? answer_key_unpack(maker->assignment, bytes, &maker->failure)
                         : NULL;
    for (size_t i = 0; key != NULL && i < key->count && maker->failure == NULL; i++) {
        const Solution *solution = &maker->solutions[i];
        (i + 1 < key->count ? study_force : study_deliberate)(solution, &key->sheets[i]);
        episodes_make(solution, key, SOURCE_PUBLIC, PUBLIC_SEED);
        if (seed != NULL) {
            episodes_make(solution, key, SOURCE_HIDDEN, *seed);
        }
        study_soundness(solution, &key->sheets[i], maker->faults);
    }
    return key;
}

static KeyMaker maker_begin(const Assignment *assignment, RunnerMaker *runner_maker)
{
    return (KeyMaker){assignment, runner_maker,
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                      .faults = g_ptr_array_new_with_free_func(g_free)};
}

/* Gives the faults that were found, or NULL if the solution could not be run. */
static GPtrArray *maker_end(KeyMaker *maker, GError **error)
{
    g_hash_table_unref(maker->builds);
    if (maker->failure != NULL) {
        /* Never ERROR_BRAIN, which would be held against a student. */
        g_autofree char *path = assignment_path(maker->assignment, SOLUTION_FILE);
        fail(error, "%s: the solution cannot be run: %s", path, maker->failure->message);
        g_error_free(maker->failure);
        g_clear_pointer(&maker->faults, g_ptr_array_unref);
    }
    return maker->faults;
}

GBytes *answer_key_make(const Assignment *assignment, RunnerMaker *maker, const guint64 *seed,
                        GError **error)
{
    if (assignment->solution == NULL) {
        g_autofree char *path = assignment_path(assignment, SOLUTION_FILE);
        fail(error, "%s: there is no such file, so no answers can be worked out", path);
        return NULL;
    }
    KeyMaker key_maker = maker_begin(assignment, maker);
    g_autoptr(AnswerKey) key = make_key(&key_maker, seed);
    g_autoptr(GPtrArray) faults = maker_end(&key_maker, error);
    if (faults != NULL && faults->len > 0) {
        g_ptr_array_add(faults, NULL);
        g_autofree char *all = g_strjoinv("\n", (char **)faults->pdata);
        fail(error, "%s", all);
        return NULL;
    }
    return faults != NULL ? answer_key_pack(key, true) : NULL;
}

GPtrArray *answer_key_faults(const AnswerKey *key, RunnerMaker *maker, GError **error)
{
    KeyMaker key_maker = maker_begin(key->assignment, maker);
    Solution solution = solution_of(&key_maker, key->assignment, key->count - 1);
    study_settings(&solution, key, key_maker.faults);
    return maker_end(&key_maker, error);
}
