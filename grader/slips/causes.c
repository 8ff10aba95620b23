/* Decides which part pays for each slip, and how much. */
#include "grader/slips/search.h"

#include <string.h>

typedef struct {
    Searcher searcher;
    Check *checks;
    size_t deliberate;
    GPtrArray *inherited; /* Finding: of slips in deliberate() that show in the forces */
    Finding *unreported;  /* the one among those for forces that it works out and keeps to itself */
    Set unreported_forces;
} Causes;

static void remember(Causes *causes, const Edit *edit, size_t payer)
{
    Edit *copy = edit_copy(edit);
    copy->payer = payer;
    g_ptr_array_add(causes->searcher.known, copy);
}

/* Checks a part with the changes that are on. With `adopts`, that becomes its result, unless it is
 * worse. Returns whether it passed. */
static bool check_again(Causes *causes, size_t part, bool adopts)
{
    Check *first = &causes->checks[part];
    PartResult result;
    result_init(&result, first->rubric->assignment, part, first->result->max_points);
    Prober *prober = causes->searcher.prober;
    Check check = {first->sheet,
                   first->rubric,
                   prober,
                   first->show_hidden,
                   &result,
                   .right_forces = first->right_forces,
                   .broken_forces = first->broken_forces,
                   .silent_forces = first->silent_forces};
    causes->searcher.changed->part = part;
    if (adopts) { /* a crash must then be told of as a crash */
        causes->searcher.changed->wire->orders =
            (TapOrders){.counts_loops = first->result->fault != NULL};
    }
    prober_restart(check.prober);
    check_part(&check);
    bool passed = result.passed;
    if (adopts && result.points >= first->result->points) {
        PartResult old = *first->result;
        check.prober = first->prober;
        *(check.result = first->result) = result;
        *first = check;
        result = old;
    }
    result_clear(&result);
    return passed;
}

/* ---- Credit --------------------------------------------------------------------------------- */

/* Whether undoing the slips would write the answer, and not mend it. An empty function is one edit
 * away from a very simple force. Nor is a line that only stops or blanks the code a slip. */
static bool is_unwritten(const Check *check, const Mending *mending)
{
    bool stops = check->result->fault != NULL;
    bool is_blank = is_force(check->part) ? check->is_silent : check->result->points == 0 && !stops;
    int inputs = __builtin_popcountll(dependence_any(&check->sheet->dependence[check->reading]));
    bool is_simple = is_force(check->part) && inputs < 2 && check->sheet->episodes->len == 0;
    return ((stops || is_blank) && mending->slips[0].is_needless_line) ||
           (is_blank && (mending->count > 1 || is_simple));
}

static size_t count_causes(const Mending *mending)
{
    size_t count = 0;
    for (size_t i = 0; i < mending->count; i++) {
        count += !mending->slips[i].shares_cause;
    }
    return count;
}

/* A slip costs what one faulty aspect does: a quarter, or a third where there are only three. */
static double share_left(const Check *check, size_t slips)
{
    return MAX(1 - (double)slips / (check->has_three_aspects ? 3 : 4), 0);
}

static void award(const Check *check, size_t slips)
{
    PartResult *result = check->result;
    double before = result->points;
    if (slips == 1 || !check->is_junk) {
        result_award(result, share_left(check, slips));
        result->points = MAX(result->points, before);
    }
    if (slips == 1 || result->points > before) {
        g_ptr_array_set_size(result->remarks, 0); /* which tell of aspects that no longer count */
        result_remark(result, slips == 1 ? "One slip causes all of this, and the rest is right."
                                         : "A few slips cause all of this, and the rest is right.");
    }
}

/* Settles a part's findings and its points. `inherited` is how many more slips it must pay for. */
static void settle(Causes *causes, size_t part, Mending *mending, size_t inherited)
{
    const Check *check = &causes->checks[part];
    bool counts = mending->is_whole && !is_unwritten(check, mending);
    lines_name(causes->searcher.changed->code, check, mending);
    for (size_t i = 0; counts && i < mending->count; i++) {
        edit_switch_on(mending->slips[i].edit, causes->searcher.changed);
        remember(causes, mending->slips[i].edit, part);
    }
    if (counts && check_again(causes, part, false)) {
        award(check, count_causes(mending) + inherited);
        Check *last = &causes->checks[causes->deliberate];
        last->right_forces |= set_of(part) & forces_all();
        last->broken_forces &= ~set_of(part);
        last->silent_forces &= ~set_of(part);
    }
}

/* ---- Slips that show in one part and belong to another -------------------------------------- */

static Finding *inherit(Causes *causes, const Check *check, const char *kind, const char *title,
                        char *text)
{
    Finding *finding = finding_new(check->rubric->assignment, causes->deliberate, ASPECT_COMBINING,
                                   kind, title, text);
    Finding *own = check->result->findings->len > 0 ? check->result->findings->pdata[0] : NULL;
    finding->example = own != NULL ? g_steal_pointer(&own->example) : NULL;
    g_ptr_array_add(causes->inherited, finding);
    return finding;
}

/* Returns the edit that undoes the slip if deliberate() is to pay for it, and otherwise NULL. */
static const Edit *pass_to_deliberate(Causes *causes, const Check *check, const Slip *slip)
{
    const Node *node = slip->edit->node;
    Finding *finding = NULL;
    if (node->kind == NODE_END && node->parent->parent == node->function &&
        node_is_in_deliberate(node)) {
        finding = inherit(causes, check, "no-return", "returns nothing",
                          g_strdup("deliberate() reaches its end without returning anything."));
        g_clear_pointer(&finding->example, finding->free_example); /* it is what lay in memory */
    } else if (slip->report != NULL && check->is_silent &&
               __builtin_popcountll(causes->searcher.silent_at_first) > 1) {
        causes->unreported_forces |= set_of(check->part);
        causes->unreported =
            causes->unreported != NULL
                ? causes->unreported
                : inherit(causes, check, "unreported", "does not report its forces", g_strdup(""));
        g_autofree char *names = forces_join((unsigned)causes->unreported_forces);
        g_free(causes->unreported->text);
        causes->unreported->text = g_strdup_printf(
            "deliberate() works out %s, but reports no such force. Each must be %s.", names,
            declared_in_use()->forces[check->part].field != NO_FIELD
                ? "stored in its own field of the Decision"
                : "given to show_force() under its own name");
        finding_add_place(causes->unreported, slip->report->node);
        return slip->report;
    } else if (slip->report != NULL && !check->is_silent && slip->report->node->kind == NODE_CALL &&
               node_is(slip->report->node->child->meaning, NODE_FUNCTION, NULL) &&
               node_is_in_deliberate(node) &&
               node->site > node_statement(slip->report->node)->site) {
        finding =
            inherit(causes, check, "alters-force", "changes a force that was right",
                    g_strdup_printf(
                        "Your function for %s is right, but deliberate() changes what it returns.",
                        check->result->name));
    }
    for (guint i = 0; finding != NULL && i < slip->places->len; i++) {
        finding_add_place(finding, slip->places->pdata[i]);
    }
    return finding != NULL ? slip->edit : NULL;
}

/* Undoes the slips that another part pays for, and returns the last such part, or else this one. */
static size_t undo_others(Causes *causes, size_t part, const Mending *mending)
{
    const GPtrArray *known = causes->searcher.known;
    size_t payer = part;
    for (const Slip *slip = mending->slips; slip < mending->slips + mending->count; slip++) {
        guint i = 0;
        while (i < known->len && !edits_are_same(known->pdata[i], slip->edit)) {
            i++;
        }
        const Edit *edit =
            i < known->len ? slip->edit : pass_to_deliberate(causes, &causes->checks[part], slip);
        if (edit != NULL && i == known->len) {
            remember(causes, edit, causes->deliberate);
        }
        if (edit != NULL) {
            edit_switch_on(edit, causes->searcher.changed);
            payer = ((const Edit *)known->pdata[i])->payer;
        }
    }
    return payer;
}

static void remark_on_payer(const Causes *causes, size_t force, size_t payer)
{
    result_remark(causes->checks[force].result,
                  "The slip that is shown under %s spoils this force too. It is charged "
                  "only there, so this was checked as if it were mended.",
                  causes->checks[payer].result->name);
}

static void explain_force(Causes *causes, size_t force)
{
    Check *check = &causes->checks[force];
    g_auto(Mending) mending = slips_find(&causes->searcher, force);
    size_t payer = undo_others(causes, force, &mending);
    if (payer != force) {
        check_again(causes, force, true);
        Check *last = &causes->checks[causes->deliberate];
        last->right_forces |= (Set)check->result->passed << force;
        last->broken_forces &= ~((Set)(check->result->fault == NULL) << force);
        last->silent_forces &= ~((Set)!check->is_silent << force);
        mending_clear(&mending);
        mending = check->result->passed ? (Mending){0} : slips_find(&causes->searcher, force);
    }
    if (!check->result->passed) {
        settle(causes, force, &mending, 0);
    }
    if (payer != force) {
        remark_on_payer(causes, force, payer);
    }
}

/* A slip of memory that one force's episodes could not place may have been found in a later part.
 */
static void excuse_by_later_slips(Causes *causes, size_t force)
{
    const GPtrArray *known = causes->searcher.known;
    g_array_set_size(causes->searcher.changed->wire->changes, 0);
    for (guint i = 0; i < known->len; i++) {
        const Edit *edit = known->pdata[i];
        if (edit->payer == force) {
            return;
        }
        edit_switch_on(edit, causes->searcher.changed);
        bool is_last =
            i + 1 == known->len || ((const Edit *)known->pdata[i + 1])->payer != edit->payer;
        if (edit->payer > force && is_last && !causes->checks[edit->payer].result->passed &&
            check_again(causes, force, false)) {
            check_again(causes, force, true);
            remark_on_payer(causes, force, edit->payer);
            return;
        }
    }
}

static bool has_unplaced_lapse(const Causes *causes, size_t part)
{
    const Check *check = &causes->checks[part];
    bool is_unplaced = check->lapses_seldom && check->sheet->remembers && !check->result->passed &&
                       check->result->findings->len == 1 && check->result->fault == NULL;
    for (guint i = 0; i < causes->searcher.known->len; i++) {
        is_unplaced &= ((const Edit *)causes->searcher.known->pdata[i])->payer != part;
    }
    return is_unplaced;
}

/* The parts share one memory, so rare lapses that no edit has explained are taken to have one
 * cause. The part that has lost most pays for it. */
static void charge_lapses_once(const Causes *causes)
{
    const PartResult *payer = NULL;
    Set parts = 0;
    for (size_t part = 0; part <= causes->deliberate; part++) {
        const PartResult *result = causes->checks[part].result;
        if (has_unplaced_lapse(causes, part)) {
            parts |= set_of(part);
            bool loses_more = payer == NULL || result->max_points - result->points >
                                                   payer->max_points - payer->points;
            payer = loses_more ? result : payer;
        }
    }
    for (; payer != NULL && parts != 0; parts &= parts - 1) {
        PartResult *result = causes->checks[set_first(parts)].result;
        if (result != payer) {
            result_award(result, 1);
            result_remark(
                result,
                "This may have the same cause as the fault under %s, so it is charged only there.",
                payer->name);
        }
    }
}

/* A force's slip costs nothing here, even one that leaves deliberate() nothing to combine. */
static void explain_deliberate(Causes *causes)
{
    Check *check = &causes->checks[causes->deliberate];
    PartResult *result = check->result;
    const GPtrArray *known = causes->searcher.known;
    for (guint i = 0; i < known->len; i++) {
        edit_switch_on(known->pdata[i], causes->searcher.changed);
    }
    if (!result->passed && known->len > 0) {
        check_again(causes, causes->deliberate, true);
    }
    size_t inherited = causes->inherited->len;
    double most = share_left(check, inherited + !result->passed);
    if (!result->passed && result->findings->len > 0 && !result->only_public) {
        g_auto(Mending) mending = slips_find(&causes->searcher, causes->deliberate);
        settle(causes, causes->deliberate, &mending, inherited);
    } else if (result->passed && inherited > 0) {
        result_summarize(result, "%s", ((Finding *)causes->inherited->pdata[0])->title);
    }
    if (inherited > 0) {
        double before = result->points;
        result_award(result, most);
        result->points = MIN(result->points, before);
    }
    while (causes->inherited->len > 0) {
        g_ptr_array_insert(result->findings, 0,
                           g_ptr_array_steal_index(causes->inherited, causes->inherited->len - 1));
    }
}

/* ---- Variables that are right only because we zero them ------------------------------------- */

static bool warns_of_unset(const char *warnings)
{
    return strstr(warnings, "uninitialized") != NULL || strstr(warnings, "given a value") != NULL;
}

/* Each is given a wild first value, and is told of under the first part that this spoils. */
static void explain_unset(Causes *causes, const char *warnings)
{
    const Code *code = causes->searcher.changed->code;
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *node = code_node(code, site);
        g_autofree char *name =
            g_strdup_printf("'%.*s", (int)node->word->length, node->word->start);
        bool is_due = node->kind == NODE_VARIABLE && node->child == NULL && !node->is_static &&
                      node->parent->kind == NODE_DECLARATION && strstr(warnings, name) != NULL;
        Change wild = {site, .a = operand_constant(-1234.5)};
        for (size_t part = 0; is_due && part <= causes->deliberate; part++) {
            const Check *check = &causes->checks[part];
            if (check->result->passed && trial_is_spoilt_by(&causes->searcher, part, &wild)) {
                Finding *finding = finding_new(
                    check->rubric->assignment, part, ASPECT_COMBINING, "unset",
                    "relies on a variable that has no value",
                    g_strdup_printf("`%s` is used before it is given a value. That costs no "
                                    "points, as flockwork starts it at zero, but C does not, so "
                                    "elsewhere this code would go wrong.",
                                    name + 1));
                finding_add_place(finding, node);
                g_ptr_array_add(check->result->findings, finding);
                is_due = false;
            }
        }
    }
}

void causes_find(Grade *grade, Check *checks, const Runner *code, const GArray *omissions,
                 GError **error)
{
    size_t deliberate = declared_in_use()->force_count;
    bool is_needed = warns_of_unset(grade->compiler_output);
    for (size_t part = 0; part <= deliberate; part++) {
        is_needed |= !checks[part].result->passed && !checks[part].result->only_public;
    }
    ChangedCode *changed = is_needed ? changed_code_new(code, COPY_FRACTIONS, error) : NULL;
    if (changed == NULL) {
        return;
    }
    g_autoptr(Runner) owned = &changed->runner;
    g_autoptr(Prober) prober = prober_new(owned);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) inherited = g_ptr_array_new();
    Searcher searcher = {changed, prober, checks, known,
                         .silent_at_first = checks[deliberate].silent_forces};
    Causes causes = {searcher, checks, deliberate, .inherited = inherited};
    if (warns_of_unset(grade->compiler_output)) {
        explain_unset(&causes, grade->compiler_output);
    }
    for (size_t part = 0; part <= deliberate; part++) {
        /* Lines are left out only for a part that did better without them. */
        g_array_set_size(changed->wire->changes, 0);
        g_array_set_size(changed->omissions, 0);
        if (omissions != NULL && checks[part].prober->runner != code &&
            (part < deliberate || checks[part].broken_forces != 0)) {
            g_array_append_vals(changed->omissions, omissions->data, omissions->len);
        }
        if (part == deliberate) {
            explain_deliberate(&causes);
        } else if (!checks[part].result->passed && !checks[part].result->only_public) {
            explain_force(&causes, part);
        }
    }
    g_array_set_size(changed->omissions, 0);
    for (size_t force = 0; force < deliberate; force++) {
        if (!checks[force].result->passed && checks[force].sheet->episodes->len > 0) {
            excuse_by_later_slips(&causes, force);
        }
    }
    charge_lapses_once(&causes);
    lines_add_warnings(grade);
    for (size_t part = 0; checks[0].rubric->hides_lines && part <= deliberate; part++) {
        for (guint i = 0; i < checks[part].result->findings->len; i++) {
            g_ptr_array_set_size(((Finding *)checks[part].result->findings->pdata[i])->lines, 0);
        }
    }
    prober_is_sound(prober, error);
}
