/* A whole grade, and its trials and worlds: which brains the judges may use, and the points. */
#include "grader/grade/work.h"

#include "base/number.h"
#include "grader/evidence/example.h"
#include "grader/evidence/figures.h"
#include "grader/judges/copies.h"
#include "grader/judges/judges.h"
#include "text/text.h"
#include "world/read.h"

/* Far more than the judges would run, and few enough to bound our memory. */
enum { MOST_AGENTS_READ = 500000 };

enum { MOST_WARNINGS = 3, MOST_MESSAGE = 600 };

/* The references, and then the student's code if there is any. Returns how many. */
static size_t list_minds(const Work *work, const Grade *grade, NamedMind *minds)
{
    bool has_readings = false; /* without them, the references are all one */
    for (size_t i = 0; i < assignment_code_count(grade->assignment); i++) {
        has_readings |= grade->assignment->parts[i].reading_count > 1;
    }
    size_t count = 0;
    for (; count < work->reference_count && (count == 0 || has_readings); count++) {
        minds[count] =
            (NamedMind){work->references[count].name, runner_mind(work->references[count].runner),
                        TRUST_REFERENCE, work->references[count].runner};
    }
    bool is_right = true;
    for (size_t i = 0; i < assignment_code_count(grade->assignment); i++) {
        is_right &= grade->parts[i].passed;
    }
    if (work->code != NULL) {
        minds[count++] = (NamedMind){"flocker.c", runner_mind(work->code),
                                     is_right ? TRUST_RIGHT : TRUST_UNPROVEN, work->code};
    }
    return count;
}

static void add_remark(PartResult *result, const char *message)
{
    g_ptr_array_add(result->remarks, text_clean(message, strlen(message), MOST_MESSAGE));
}

static void record_verdict(PartResult *result, const Verdict *verdict, const char *summary,
                           bool pictures)
{
    result_award(result, verdict->credit);
    result->provisional = verdict->provisional;
    result->for_a_person = verdict->needs_person;
    result_summarize(result, "%s%s%s",
                     verdict->kind == VERDICT_NO_BRAIN ? "your code could not run it" : summary,
                     verdict->needs_person ? ", and is left for a person to watch" : "",
                     verdict->provisional ? " (provisional)" : "");
    if (verdict->summary == NULL || !result->passed) {
        add_remark(result, verdict->reason);
        if (verdict->needs_person && verdict->kind == VERDICT_SHOWN) {
            result_promise(result);
        }
    }
    if (pictures && verdict->evidence != NULL) {
        picture_verdict(result, verdict);
    }
}

static bool grade_trial(const JudgeOptions *how, bool has_code, bool pictures, PartResult *result,
                        GError **error)
{
    if (!has_code) {
        result_summarize(result, "there is no code to run");
        return true;
    }
    g_autoptr(Verdict) verdict = judge_trial(how, error);
    if (verdict != NULL) {
        record_verdict(result, verdict, verdict->summary, pictures);
    }
    return verdict != NULL;
}

/* NULL, with the result filled in, if there is none to judge. */
static World *load_world(const Part *part, const HandedWorld *file, PartResult *result)
{
    if (file->name == NULL) {
        result_summarize(result, "there is no %s.xml", part->name);
        return NULL;
    }
    g_autoptr(GError) wrong = NULL;
    Overrides limits = {.limit = MOST_AGENTS_READ};
    World *world = file->text != NULL ? world_parse(file->name, file->text, &limits, &wrong) : NULL;
    if (world == NULL) {
        result_summarize(result, "%s.xml does not load", part->name);
        add_remark(result, wrong != NULL ? wrong->message : file->unreadable);
    }
    return world;
}

static bool grade_world(const HandedWorld *file, const World *world, const JudgeOptions *how,
                        bool pictures, PartResult *result, GError **error)
{
    static const char *const shown[] = {"the flock parts and joins up again",
                                        "the flock never gets to its food", "it runs",
                                        "it meets the goal"};
    WorldJudge judge = part_judge(how->part);
    if (judge == JUDGE_GOAL && file->untouched && !how->self_check) {
        result_summarize(result, "this is still the starter world"); /* and it is slow to run */
        return true;
    }
    g_autoptr(Verdict) verdict = judge_world(judge, world, how, error);
    if (verdict == NULL) {
        return false;
    }
    const char *summary = verdict->only_loaded             ? "it loads"
                          : verdict->summary != NULL       ? verdict->summary
                          : verdict->kind == VERDICT_SHOWN ? shown[judge]
                          : verdict->credit > 0            ? "nearly"
                          : file->untouched                ? "this is still the starter world"
                                                           : "it does not meet the task";
    record_verdict(result, verdict, summary, pictures);
    if (judge == JUDGE_STORY && result->passed && file->comment == NULL) {
        add_remark(result, "It has no comment of your own. Tell whoever watches it what to look "
                           "for, as in <!-- Watch the red one. -->");
    }
    for (size_t i = 0; i < MIN(world->warnings->len, MOST_WARNINGS); i++) {
        add_remark(result, world->warnings->pdata[i]);
    }
    return true;
}

/* Of two parts that one world would earn points in, it keeps the better, or else the first. */
static void count_once(Grade *grade, size_t first, size_t second)
{
    size_t kept = grade->parts[second].points > grade->parts[first].points ? second : first;
    PartResult *lost = &grade->parts[kept == first ? second : first];
    const char *name = grade->assignment->parts[kept].name;
    result_award(lost, 0);
    lost->provisional = lost->for_a_person = false;
    result_summarize(lost, "it is the same world as %s.xml", name);
    g_ptr_array_set_size(lost->remarks, 0);
    result_remark(lost,
                  "One world counts once, and this one has earned its points as %s.xml. Lay out "
                  "another for this part.",
                  name);
}

/* Fills in the trials and the worlds, once the code has been graded. */
static bool grade_worlds(const Work *work, const GradeOptions *options, Grade *grade,
                         GError **error)
{
    const Assignment *assignment = grade->assignment;
    NamedMind minds[MAX_REFERENCES + 1];
    g_autoptr(GError) wrong = NULL;
    g_autoptr(Runner) measures = measures_compile(assignment, work->measure_maker, &wrong);
    if (wrong != NULL) {
        return fail(error, "%s", wrong->message);
    }
    JudgeOptions how = {minds, list_minds(work, grade, minds), options->self_check, assignment,
                        .measures = measures};
    World *worlds[MAX_PARTS] = {0};
    bool graded = true;
    for (size_t i = assignment_code_count(assignment); graded && i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        PartResult *result = &grade->parts[i];
        how.part = part;
        how.text = work->worlds[i].text;
        if (work->code != NULL) {
            runner_restart(work->code);
            runner_set_limits(work->code, CALL_SECONDS, runner_grant(work->code, PART_SECONDS));
        }
        if (part->kind == PART_TRIAL) {
            graded = grade_trial(&how, work->code != NULL, options->pictures, result, error);
            continue;
        }
        worlds[i] = load_world(part, &work->worlds[i], result);
        graded = worlds[i] == NULL ||
                 grade_world(&work->worlds[i], worlds[i], &how, options->pictures, result, error);
        for (size_t j = 0; j < i; j++) {
            if (worlds[j] != NULL && grade->parts[j].points > 0 && result->points > 0 &&
                copy_is_same(worlds[j], worlds[i])) {
                count_once(grade, j, i);
            }
        }
        /* Only one that earns points is compared with the later ones, and a world can be huge. */
        if (result->points == 0) {
            g_clear_pointer(&worlds[i], world_free);
        }
    }
    for (size_t i = 0; i < MAX_PARTS; i++) {
        world_free(worlds[i]);
    }
    return graded;
}

static Grade *start_grade(const Rubric *rubric, const Work *work)
{
    Grade *grade = grade_new(rubric->assignment);
    grade->max_points = rubric_total(rubric);
    grade->visibility = rubric->visibility;
    grade->confinement = g_strdup(work->confinement);
    for (size_t i = 0; work->notes != NULL && i < work->notes->len; i++) {
        g_ptr_array_add(grade->notes, g_strdup(work->notes->pdata[i]));
    }
    grade->part_count = rubric->assignment->part_count;
    for (size_t i = 0; i < grade->part_count; i++) {
        result_init(&grade->parts[i], rubric->assignment, i, rubric->points[i]);
    }
    return grade;
}

/* The grader still says what it saw, but the points are not its to give. */
static void leave_to_person(Grade *grade, PartResult *result)
{
    result->left_to_person = result->max_points;
    result->for_a_person = true;
    result->points = result->max_points = 0;
    grade->max_points = round((grade->max_points - result->left_to_person) * 100) / 100;
    result_remark(result, "A person gives the %s points for this part; the grader leaves them out.",
                  number_text(result->left_to_person).text);
    result_promise(result);
}

Grade *grade_work(const Grader *grader, const Work *work, const GradeOptions *options,
                  GError **error)
{
    GradeOptions chosen = options != NULL ? *options : (GradeOptions){0};
    chosen.show_hidden |= grader->rubric->show_hidden;
    g_autoptr(Grade) grade = start_grade(grader->rubric, work);
    g_autoptr(Runner) quicker = NULL;
    if (!grade_code(grader, work, &chosen, grade, &quicker, error)) {
        return NULL;
    }
    Work for_worlds = *work;
    for_worlds.code = quicker != NULL ? quicker : work->code;
    if (!grade_worlds(&for_worlds, &chosen, grade, error)) {
        return NULL;
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        if (grader->rubric->by_hand[i] && grader->rubric->points[i] > 0 && !chosen.self_check) {
            leave_to_person(grade, &grade->parts[i]);
        }
        example_record(&grade->parts[i]);
        grade->points += grade->parts[i].points;
    }
    grade->points = round(grade->points * 100) / 100;
    return g_steal_pointer(&grade);
}
