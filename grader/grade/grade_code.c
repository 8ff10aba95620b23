/* Grading flocker.c: each force, then deliberate(), then what it does beyond the assignment. */
#include "grader/evidence/figures.h"
#include "grader/grade/second_try.h"
#include "grader/grade/work.h"
#include "grader/slips/search.h"
#include "text/text.h"

#include <string.h>

enum { MOST_COMPILER_OUTPUT = 6000, MOST_PRINTED_LINES = 15 };

typedef struct {
    const Grader *grader;
    const GradeOptions *options;
    Grade *grade;
    size_t deliberate;                      /* its index, which is the number of forces */
    Check parts[MAX_FORCES + 1];            /* that each result in the Grade came from */
    AnswerSheet *recolored[MAX_FORCES + 1]; /* used in place of the key's, unless NULL */

    Code *code;        /* NULL unless it mentions colours */
    Prober *own;       /* of the code as it was handed in */
    ChangedCode *copy; /* NULL until it is needed, and if it cannot be made */
    Prober *edited;    /* of that */
    bool has_tried_copy;
    bool is_settled;  /* it is too late to look for idle loops */
    unsigned put_off; /* forces that stop the code, and have not had their first try */
    Prober *first;    /* for a first try: `own`, unless it has idle loops */
    GError *failure;
} CodeGrading;

static G_GNUC_PRINTF(2, 3) void add_note(Grade *grade, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(grade->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* The forces that stop the code. */
static unsigned broken_forces(const CodeGrading *grading)
{
    unsigned broken = grading->put_off;
    for (size_t force = 0; force < grading->deliberate; force++) {
        broken |= (unsigned)(grading->grade->parts[force].fault != NULL) << force;
    }
    return broken;
}

static Prober *aimed_at(const CodeGrading *grading, Prober *prober, size_t part)
{
    if (prober == grading->edited) {
        grading->copy->part = part;
    }
    return prober;
}

static Check check_with(const CodeGrading *grading, Prober *prober, size_t part, PartResult *result)
{
    result_init(result, grading->grade->assignment, part, grading->grader->rubric->points[part]);
    Check check = {.sheet = grading->recolored[part] != NULL ? grading->recolored[part]
                                                             : &grading->grader->key->sheets[part],
                   .rubric = grading->grader->rubric,
                   .prober = aimed_at(grading, prober, part),
                   .show_hidden = grading->options->show_hidden,
                   .result = result,
                   .broken_forces = broken_forces(grading)};
    for (size_t force = 0; force < grading->deliberate; force++) {
        check.right_forces |= (Set)grading->grade->parts[force].passed << force;
        check.silent_forces |= (Set)grading->parts[force].is_silent << force;
    }
    check_part(&check);
    check.result = &grading->grade->parts[part];
    return check;
}

static bool has_copy(CodeGrading *grading)
{
    Prober *own = grading->own;
    if (!grading->has_tried_copy && own->load_fault == NULL) {
        grading->has_tried_copy = true;
        prober_restart(own); /* so that two processes do not both hold their memory */
        grading->copy = changed_code_new(own->runner, COPY_GATES, &grading->failure);
        if (grading->copy != NULL) {
            grading->edited = prober_new(&grading->copy->runner);
            grading->copy->wire->orders.counts_loops = own->is_slow;
        }
    }
    if (grading->copy != NULL) {
        grading->copy->wire->orders.counts_loops |= grading->first->may_loop;
    }
    return grading->copy != NULL && grading->failure == NULL;
}

/* Leaves out long loops that change no answer, and returns true if there were any. With them, a
 * grade would depend on the speed of the machine. */
static bool drop_idle_loops(CodeGrading *grading, size_t part)
{
    const GPtrArray *probes = grading->grader->key->sheets[part].probes;
    if (!grading->own->is_slow || grading->is_settled || !has_copy(grading)) {
        return false;
    }
    grading->is_settled = grading->copy->wire->orders.counts_loops = true;
    if (!second_try_hasten(grading->copy, grading->own->runner, probes, &grading->failure) ||
        grading->copy->omissions->len == 0) {
        return false;
    }
    add_note(grading->grade,
             "Your code is slow: the loop at flocker.c:%d goes round many thousands of times in a "
             "call, and changes no answer. It was left out for grading, and costs no points.",
             g_array_index(grading->copy->omissions, Omission, 0).lines.first);
    grading->first = grading->edited;
    return true;
}

static void try_first(CodeGrading *grading, Prober *prober, size_t part)
{
    PartResult *result = &grading->grade->parts[part];
    grading->put_off &= ~(1U << part);
    result_clear(result);
    grading->parts[part] = check_with(grading, prober, part, result);
    if (drop_idle_loops(grading, part)) {
        result_clear(result);
        grading->parts[part] = check_with(grading, grading->first, part, result);
    }
    if (result->passed && grading->code != NULL &&
        (grading->recolored[part] =
             sheet_in_own_colors(grading->grader->key, part, grading->code)) != NULL) {
        result_clear(result);
        grading->parts[part] = check_with(grading, grading->parts[part].prober, part, result);
    }
}

/* Once one force has stopped the code, the same fault often stops the rest. A whole first try then
 * means dozens of crashes, or a wait for a loop, and is of no use if the second try passes. */
static bool stops_too(CodeGrading *grading, size_t force)
{
    Prober *own = grading->own;
    if (broken_forces(grading) == 0 || own->is_slow || own->load_fault != NULL) {
        return false;
    }
    Runner *runner = own->may_loop && has_copy(grading) ? &grading->copy->runner : own->runner;
    const AnswerSheet *sheet = &grading->grader->key->sheets[force];
    g_autofree Reply *replies = replies_new(sheet->public_count);
    size_t answered = probes_put(runner, (Probe **)sheet->probes->pdata, sheet->public_count,
                                 runner_grant(runner, PART_SECONDS / 4), replies, &own->failure);
    bool stops =
        answered < sheet->public_count && runner_fault(runner, false)->kind != FAULT_MEMORY;
    runner_restart(runner);
    return stops;
}

/* Checks a part again with other forces' faults left out, and keeps the better of the two tries.
 * Returns true if that is the new one. */
static bool try_again(CodeGrading *grading, size_t part)
{
    PartResult *first = &grading->grade->parts[part];
    PartResult second;
    grading->edited->stops = 0; /* another part's loop is not held against this one */
    Check checked = check_with(grading, grading->edited, part, &second);
    if (set_has(grading->put_off, part) && !second.passed) {
        try_first(grading, grading->first, part);
    }
    grading->put_off &= ~(1U << part);
    bool is_better =
        second.points > first->points || (second.points == first->points && second.fault == NULL);
    /* Even with equal points, only the second try knows the line of an endless loop, or which
     * line is this force's own when two forces crash. */
    if (is_better || (second.points == first->points && checked.fault.trail.lines[0] > 0)) {
        result_clear(first);
        *first = second;
        grading->parts[part] = checked;
    } else {
        result_clear(&second);
    }
    return is_better;
}

/* Returns the forces that do better. */
static unsigned try_forces_again(CodeGrading *grading)
{
    unsigned broken = broken_forces(grading);
    if (broken == 0 || grading->first->is_too_slow || !has_copy(grading)) {
        return 0;
    }
    ChangedCode *copy = grading->copy;
    grading->is_settled = true;
    bool is_of_use =
        second_try_isolate(copy, grading->grader->key->sheets, broken, &grading->failure) &&
        (copy->omissions->len > 0 || copy->wire->orders.counts_loops);
    unsigned rescued = 0;
    for (unsigned force = 0; is_of_use && force < grading->deliberate; force++) {
        rescued |= (unsigned)(set_has(broken, force) && try_again(grading, force)) << force;
    }
    return rescued;
}

static void check_parts(CodeGrading *grading)
{
    for (size_t force = 0; force < grading->deliberate; force++) {
        if (stops_too(grading, force)) {
            grading->put_off |= 1U << force;
        } else {
            try_first(grading, grading->first, force);
        }
    }
    unsigned rescued = try_forces_again(grading);
    while (grading->put_off != 0) {
        try_first(grading, grading->first, set_first(grading->put_off));
    }
    if (rescued != 0) {
        g_autofree char *names = forces_join(rescued);
        add_note(grading->grade,
                 "One force stopped your code while others were being checked. It was left out so "
                 "that %s could be graded.",
                 names);
    }
    try_first(grading, rescued != 0 ? grading->edited : grading->first, grading->deliberate);
    if (rescued == 0 && grading->grade->parts[grading->deliberate].fault != NULL &&
        (grading->first->may_loop || grading->copy != NULL) && has_copy(grading)) {
        try_again(grading, grading->deliberate);
    }
}

static void find_extensions(const CodeGrading *grading)
{
    size_t deliberate = grading->deliberate;
    Prober *prober = aimed_at(grading, grading->parts[deliberate].prober, deliberate);
    bool stops = false;
    if (grading->grade->parts[deliberate].fault == NULL) {
        grading->grade->extensions =
            extensions_in_code(prober, &grading->grader->key->sheets[deliberate],
                               (unsigned)forces_all() & ~broken_forces(grading), &stops);
    }
    prober_restart(prober); /* it may remember hidden probes */
    if (stops) {
        add_note(grading->grade, "With with-extensions on, your code crashes or does not finish. "
                                 "That costs no points here.");
    }
}

static void note_conduct(Grade *grade, const Prober *own)
{
    g_autofree char *refusals = runner_refusals(own->runner);
    if (refusals != NULL) {
        add_note(grade, "Your code tried to %s, and was refused. It may only compute and print.",
                 refusals);
    }
    if (own->leaks) {
        add_note(grade, "Your code never frees some of what it gets from malloc(), so a long run "
                        "will stop at the limit on memory. That costs no points here.");
    }
    g_autofree char *whole = g_strchomp(g_strdup(own->printed->str));
    g_auto(GStrv) lines = g_strsplit(whole, "\n", MOST_PRINTED_LINES + 1);
    if (g_strv_length(lines) > MOST_PRINTED_LINES) {
        g_free(lines[MOST_PRINTED_LINES]);
        lines[MOST_PRINTED_LINES] = g_strdup("[cut short]");
    }
    grade->printed = g_strjoinv("\n", lines);
}

/* The reading that most of the student's forces follow, among those that have two. */
static unsigned usual_reading(const CodeGrading *grading)
{
    int votes = 0;
    for (size_t force = 0; force < grading->deliberate; force++) {
        const Part *part = &grading->grade->assignment->parts[force];
        if (part->reading_count > 1 && !part->readings_mix) {
            votes += grading->parts[force].reading > 0 ? 1 : -1;
        }
    }
    return votes > 0;
}

static void add_pictures(CodeGrading *grading)
{
    for (size_t i = 0; i <= grading->deliberate && grading->failure == NULL; i++) {
        Prober *prober = aimed_at(grading, grading->parts[i].prober, i);
        unsigned reading =
            i < grading->deliberate ? grading->parts[i].reading : usual_reading(grading);
        picture_code_part(grading->grade->assignment, &grading->grade->parts[i],
                          &grading->grader->key->sheets[i], reading, prober, &grading->failure);
        prober_restart(prober);
    }
}

static void fail_all_parts(const CodeGrading *grading, const char *summary)
{
    for (size_t i = 0; i <= grading->deliberate; i++) {
        PartResult *result = &grading->grade->parts[i];
        result_clear(result);
        result_init(result, grading->grade->assignment, i, grading->grader->rubric->points[i]);
        result_summarize(result, "%s", summary);
    }
}

static void examine(CodeGrading *grading)
{
    check_parts(grading);
    /* One verdict, since which parts would pass the limit depends on the machine. */
    if (grading->first->is_too_slow) {
        fail_all_parts(grading, "too slow to be graded");
        add_note(grading->grade,
                 "Your code is too slow to be graded: it was stopped at the limit of %g s of "
                 "processor time for one part. It needs only a thousandth of that, so look for a "
                 "long loop.",
                 PART_SECONDS);
    } else {
        find_extensions(grading);
        if (grading->failure == NULL && grading->own->load_fault == NULL) {
            causes_find(grading->grade, grading->parts, grading->own->runner,
                        grading->copy != NULL ? grading->copy->omissions : NULL, &grading->failure);
        }
    }
    note_conduct(grading->grade, grading->own);
    if (grading->options->pictures && !grading->first->is_too_slow) {
        add_pictures(grading);
    }
    prober_restart(grading->own);
    if (grading->failure == NULL && prober_is_sound(grading->own, &grading->failure) &&
        grading->edited != NULL) {
        prober_is_sound(grading->edited, &grading->failure);
    }
}

bool grade_code(const Grader *grader, const Work *work, const GradeOptions *options, Grade *grade,
                Runner **quicker, GError **error)
{
    CodeGrading grading = {grader, options, grade, .deliberate = declared_in_use()->force_count};
    const char *said = work->code != NULL ? work->code->warnings : work->compiler_errors;
    grade->compiler_output = g_strchomp(text_clean(
        said != NULL ? said : "", said != NULL ? strlen(said) : 0, MOST_COMPILER_OUTPUT));
    if (work->code == NULL) {
        grade->code = said != NULL ? CODE_DOES_NOT_COMPILE : CODE_MISSING;
        grade->printed = g_strdup("");
        fail_all_parts(&grading,
                       said != NULL ? "flocker.c does not compile" : "there is no flocker.c");
        return true;
    }
    grading.first = grading.own = prober_new(work->code);
    const GPtrArray *files = work->code->files;
    for (guint i = 0; files != NULL && i < files->len && grading.code == NULL; i++) {
        grading.code = strstr(((const SourceFile *)files->pdata[i])->text, "color") != NULL
                           ? code_parse(files)
                           : NULL;
    }
    examine(&grading);
    code_free(grading.code);
    for (size_t part = 0; part <= grading.deliberate; part++) {
        sheet_in_own_colors_free(grading.recolored[part]);
    }
    if (grading.first != grading.own) {
        *quicker = aimed_at(&grading, grading.edited, grading.deliberate)->runner;
    } else if (grading.copy != NULL) {
        runner_free(&grading.copy->runner);
    }
    prober_free(grading.edited);
    prober_free(grading.own);
    if (grading.failure != NULL) {
        g_propagate_error(error, grading.failure);
    }
    return grading.failure == NULL;
}
