/* Each round finds one slip. All edits are tried on a few wrong answers, those that help on more,
 * and the best on every public probe. What it misses there joins the sample for all of the rest. */
#include "grader/slips/search.h"

#include <string.h>

enum {
    LEADS = 3,
    FIRST_CUT = 12,
    SAMPLE = 24,
    RIGHT_FINALISTS = 80,
    WRONG_FINALISTS = 14,
    MOST_PLAYED_THROUGH = 6,
    FEW_THINGS = 8
};

typedef struct {
    Trial trial;
    Mending mending;
    EditSpace space;
    SiteSeen *seen;
    GPtrArray *sample; /* Case: the leads, which are wrong in different ways, and then others */
    size_t leads;
    GPtrArray *episodes; /* NULL unless one fails */
    GPtrArray *lists;    /* of this round's edits, which it owns */
    GArray *finalists;   /* Candidate, the best first */
} Search;

static Candidate *candidate_at(const GArray *candidates, guint index)
{
    return candidates->len > 0 ? &g_array_index(candidates, Candidate, index) : NULL;
}

/* ---- Getting ready -------------------------------------------------------------------------- */

static unsigned signature(const Case *one)
{
    return one->right | MIN((unsigned)one->probe->count, 2U) << 4 |
           (one->probe->acting > 0 ? 64U : 0);
}

static void choose_sample(Search *search)
{
    GArray *cases = search->trial.cases;
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    g_autoptr(GPtrArray) right = g_ptr_array_new();
    g_ptr_array_set_size(search->sample, 0);
    /* Few things come first. Neighbours in the list tend to be alike, so this jumps about. */
    for (size_t most = 1, least = 0; least <= FEW_THINGS + 1;
         least = most + 1, most = most == 1 ? FEW_THINGS : SIZE_MAX - 1) {
        for (guint64 i = 0, taken[2] = {0}; i < cases->len; i++) {
            Case *one = &g_array_index(cases, Case, i * 104729 % cases->len);
            bool is_right = one->right == ALL_RIGHT;
            if (one->part != search->trial.part || one->probe->count < least ||
                one->probe->count > most ||
                (least > FEW_THINGS && (is_right || wrong->len + search->sample->len > 2))) {
                continue;
            }
            bool leads = !is_right && search->sample->len < LEADS;
            for (guint j = 0; j < search->sample->len; j++) {
                leads &= signature(one) != signature(search->sample->pdata[j]);
            }
            if (leads || taken[is_right]++ < SAMPLE / 2) {
                g_ptr_array_add(leads ? search->sample : is_right ? right : wrong, one);
            }
        }
    }
    search->leads = search->sample->len;
    for (guint i = 0; i < 2 * SAMPLE; i++) {
        const GPtrArray *from = i % 2 == 0 ? right : wrong;
        if (i / 2 < from->len) { /* from both ends, so that groups come early too */
            g_ptr_array_add(search->sample, from->pdata[i % 4 < 2 ? i / 4 : from->len - 1 - i / 4]);
        }
    }
    for (guint i = 0; i < cases->len; i++) {
        if (g_array_index(cases, Case, i).part != search->trial.part) {
            g_ptr_array_add(search->sample, &g_array_index(cases, Case, i));
        }
    }
}

/* Finds which sites run where the answer is wrong, and the types of their values. */
static void survey(Search *search)
{
    Wire *wire = search->trial.searcher->changed->wire;
    size_t site_count = search->space.code->nodes->len;
    memset(search->seen, 0, site_count * sizeof(SiteSeen));
    wire->orders.survey = ++search->trial.searcher->surveys;
    g_array_set_size(wire->events, 0);
    for (guint i = 0; i < search->sample->len; i++) {
        const Case *one = search->sample->pdata[i];
        if (one->part == search->trial.part && one->right != ALL_RIGHT) {
            trial_ask(&search->trial, one);
        }
    }
    if (search->leads == 0) {
        trial_play(&search->trial, search->episodes, NULL);
    }
    wire->orders.survey = 0;
    for (guint i = 0; i < wire->events->len; i++) {
        const TapEvent *event = &g_array_index(wire->events, TapEvent, i);
        SiteSeen *seen = &search->seen[(uint32_t)event->site % site_count];
        seen->ran = true;
        seen->first_value = event->value.fx;
        seen->is_gate |= event->tap == TAP_STATEMENT || event->tap == TAP_COMPOUND;
        seen->rounds |= event->tap == TAP_ROUND;
        seen->type = event->tap >= TAP_VALUE && event->tap <= TAP_GLOBAL ? event->type : seen->type;
        seen->argument = event->tap == TAP_ARGUMENT ? event->type : seen->argument;
    }
}

/* Sets aside each function that this part can do without. */
static void rule_out_others(Search *search)
{
    const Code *code = search->space.code;
    const Check *check = &search->trial.searcher->checks[search->trial.part];
    bool is_silent = check->is_silent || check->result->fault != NULL;
    for (int site = 1, last = 0; site < (int)code->nodes->len; site = MAX(site, last) + 1) {
        const Node *function = code_node(code, last = site);
        while (last + 1 < (int)code->nodes->len &&
               code_node(code, last + 1)->function == function) {
            last++;
        }
        if (last == site || !search->seen[site + 1].ran) {
            continue;
        }
        g_autofree Edit *edit = g_malloc(sizeof(Edit) + sizeof(Change));
        *edit = (Edit){function, .count = 1};
        edit->changes[0] = (Change){site, last, .operation = OP_OMIT};
        Candidate without = {edit, .asked = 0};
        trial_try(&search->trial, &without, 1, search->sample, SIZE_MAX, NULL);
        /* A force that is always zero can do without anything, so it must be one force's own. */
        int users = __builtin_popcountll(without.others_changed);
        bool is_foreign = search->leads > 0 && !without.has_effect &&
                          (!is_silent || (users == 1 && !c_token_is(function->word, "deliberate")));
        for (int i = site; is_foreign && i <= last; i++) {
            search->seen[i].ran = false;
        }
    }
}

static void add_input(GArray *inputs, bool is_own, size_t offset, uint32_t kind, uint32_t size)
{
    Operand input = {is_own ? FROM_SELF : FROM_PERCEPT, .offset = (uint32_t)offset, {kind, size}};
    g_array_append_val(inputs, input);
}

static GArray *list_inputs(const Check *check)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(Operand));
    Set wanted = check->sheet->inputs | dependence_any(&check->sheet->dependence[0]) |
                 dependence_any(&check->sheet->dependence[1]) | (set_of(INPUT_ORIENTATION) - 1);
    wanted |= is_force(check->part) ? 0 : set_of(INPUT_MAX_SPEED) | set_of(INPUT_OWN_SPEED);
    for (ProbeInput input = 0; input < input_count(); input++) {
        const DeclaredSetting *setting = input_setting(input);
        const BrainField *field = setting == NULL ? sense_field((Sense)input) : NULL;
        size_t offset = setting != NULL ? setting->offset : field->offset;
        bool is_switch =
            setting != NULL ? setting->row.type == TYPE_SWITCH : field->type == HOLDS_SWITCH;
        bool is_whole = is_switch || input == INPUT_CATEGORY || input_is_whole(input);
        /* What only a later step shows is not among the inputs that the probes found. */
        if (!set_has(wanted, input) && !input_is_switch(input) &&
            (check->sheet->episodes->len == 0 || setting == NULL)) {
            continue;
        }
        for (size_t i = 0; i < (field != NULL && field->type == HOLDS_COLOR ? 3 : 1); i++) {
            bool is_byte = is_switch || (field != NULL && field->type == HOLDS_COLOR);
            add_input(inputs, input >= INPUT_OWN_SPEED, offset + i,
                      is_whole || is_byte ? CLASS_WHOLE : CLASS_REAL,
                      is_byte    ? 1
                      : is_whole ? sizeof(int)
                                 : sizeof(double));
        }
    }
    add_input(inputs, false, offsetof(Percept, towards), CLASS_STRUCT, sizeof(WeightedForce));
    add_input(inputs, false, offsetof(Percept, along), CLASS_STRUCT, sizeof(WeightedForce));
    for (size_t i = 0; check->sheet->remembers && i < MEMORY_SIZE / 2; i++) {
        add_input(inputs, true, offsetof(Flocker, memory) + i * sizeof(double), CLASS_REAL,
                  sizeof(double));
    }
    return inputs;
}

/* A constant that is wrong by any amount can be worked out from one answer. */
static void measure_error(Search *search, const Case *lead)
{
    WeightedForce got = lead->before.forces[is_force(lead->part) ? lead->part : 0];
    WeightedForce right = lead->probe->answers[search->trial.searcher->checks[lead->part].reading];
    search->space.factor = is_force(lead->part) ? force_weight(right) / force_weight(got) : 1;
    search->space.turn = is_force(lead->part) ? force_turn(got, right) : 0;
}

/* ---- One round ------------------------------------------------------------------------------ */

static int by_merit(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    return a->is_wrong != b->is_wrong             ? a->is_wrong - b->is_wrong
           : a->gain != b->gain                   ? b->gain - a->gain
           : a->others_mended != b->others_mended ? b->others_mended - a->others_mended
                                                  : a->edit->cost - b->edit->cost;
}

/* Notes which sites have an effect, and how much good has been done at each. */
static void learn(Search *search, const GArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidate_at(candidates, i);
        const Node *node = candidate->edit->node;
        if (node->function != NULL && (candidate->has_effect || search->leads == 0)) {
            search->seen[node_statement(node)->site].matters = true;
            search->seen[node->function->site].matters = true;
        }
        for (size_t aspect = 0; aspect <= ASPECT_COMBINING && candidate->has_effect; aspect++) {
            float *most = &search->mending.suspicion[node->site][aspect];
            int good = candidate->gain > 0 ? 2 * candidate->gains[aspect] + candidate->gain : 0;
            float prior = 1 - (float)candidate->edit->cost / (4 * COST_LINE);
            *most = MAX(*most, (float)(1 + MAX(good, 0)) * prior);
        }
    }
}

static GArray *candidates_of(const Search *search, const GPtrArray *edits)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < edits->len; i++) {
        Edit *edit = edits->pdata[i];
        /* A force's own function is a likelier place than deliberate(). */
        edit->cost += is_force(search->trial.part) == node_is_in_deliberate(edit->node) ? 6 : 0;
        const GPtrArray *known = search->trial.searcher->known;
        for (guint j = 0; j < known->len; j++) {
            edit->cost -= edits_are_same(known->pdata[j], edit) ? COST_SMALL : 0;
        }
        g_array_append_val(candidates, ((Candidate){edit, .asked = 0}));
    }
    return candidates;
}

/* Keeps those that do some good in one lead. With no lead, it is those that do no harm. */
static void sift(Search *search, GArray *candidates, size_t lead)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, search->sample->len > 0 ? search->sample->pdata[lead] : NULL);
    trial_try(&search->trial, candidate_at(candidates, 0), candidates->len, one,
              MIN(search->sample->len, 1), NULL);
    learn(search, candidates);
    guint kept = 0;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidate_at(candidates, i);
        if (candidate->gain > 0 || (search->leads == 0 && !candidate->is_wrong)) {
            g_array_index(candidates, Candidate, kept++) = (Candidate){candidate->edit, .asked = 0};
        }
    }
    g_array_set_size(candidates, kept);
}

static void keep_best(const Search *search, GArray *candidates)
{
    g_array_sort(candidates, by_merit);
    guint right = 0;
    while (right < candidates->len && !candidate_at(candidates, right)->is_wrong) {
        right++;
    }
    /* With no lead, it is the episodes that will choose among those that do no harm. */
    guint most = search->leads > 0 ? MIN(right, RIGHT_FINALISTS) + WRONG_FINALISTS : right;
    g_array_set_size(candidates, MIN(candidates->len, most));
}

/* Leaves the finalists in order, with the first tried on every public probe. */
static void rank(Search *search)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < search->trial.cases->len; i++) {
        g_ptr_array_add(all, &g_array_index(search->trial.cases, Case, i));
    }
    for (int round = 0; round < 4 && search->finalists->len > 0; round++) {
        trial_try(&search->trial, candidate_at(search->finalists, 0), search->finalists->len,
                  search->sample, SIZE_MAX, NULL);
        keep_best(search, search->finalists);
        const Candidate *best = candidate_at(search->finalists, 0);
        if (search->leads == 0 || search->finalists->len == 0 || best->is_wrong) {
            return;
        }
        g_autoptr(GPtrArray) missed = g_ptr_array_new();
        trial_try(&search->trial, &(Candidate){best->edit, .asked = 0}, 1, all, SIZE_MAX, missed);
        for (guint i = 0; i < MIN(missed->len, 6); i++) {
            g_ptr_array_add(search->sample, missed->pdata[i * missed->len / MIN(missed->len, 6)]);
        }
        if (missed->len == 0) {
            return;
        }
    }
}

/* Among the finalists that are right in the probes, those go first that get furthest. */
static void play_episodes(Search *search)
{
    int through = 0;
    for (guint i = 0; i < search->finalists->len; i++) {
        Candidate *candidate = candidate_at(search->finalists, i);
        const Candidate *first = candidate_at(search->finalists, 0);
        bool is_due = !candidate->is_wrong && through < MOST_PLAYED_THROUGH &&
                      (through == 0 || search->leads > 0 ||
                       candidate->edit->cost <= first->edit->cost + COST_SMALL);
        size_t passed = is_due ? trial_play(&search->trial, search->episodes, candidate->edit) : 0;
        /* An edit that mends the failing episode, and the probes or most other episodes, is left to
         * the whole check if there is no work left for the rest. */
        size_t enough = search->leads > 0 ? 2 : 2 + search->episodes->len / 2;
        bool is_trusted = passed >= enough && !trial_has_time(&search->trial);
        candidate->is_wrong = passed < search->episodes->len && !is_trusted;
        candidate->gain += MAX((int)passed - 1, 0); /* the first is only the start of the second */
        through += !candidate->is_wrong;
        for (size_t aspect = 0; passed > 0 && search->leads == 0 && aspect < ASPECT_COUNT;
             aspect++) {
            float *most = &search->mending.suspicion[candidate->edit->node->site][aspect];
            *most = MAX(*most, 2 + (float)passed);
        }
    }
    g_array_sort(search->finalists, by_merit);
}

static int best_gain(const Search *search)
{
    return search->finalists->len > 0 ? candidate_at(search->finalists, 0)->gain : 0;
}

static bool is_mended(const Search *search)
{
    return search->finalists->len > 0 && !candidate_at(search->finalists, 0)->is_wrong;
}

/* Takes the list. */
static void try_edits(Search *search, GPtrArray *edits, size_t lead)
{
    g_ptr_array_add(search->lists, edits);
    g_autoptr(GArray) helpful = candidates_of(search, edits);
    sift(search, helpful, lead);
    /* What has been found is looked at, even if finding it has used up the work. */
    guint64 limit = search->trial.limit;
    search->trial.limit += search->leads > 0 ? limit / 4 : 0;
    trial_try(&search->trial, candidate_at(helpful, 0), helpful->len, search->sample, FIRST_CUT,
              NULL);
    learn(search, helpful);
    keep_best(search, helpful);
    g_array_append_vals(search->finalists, helpful->data, helpful->len);
    rank(search);
    search->trial.limit = limit;
    learn(search, search->finalists);
    if (search->episodes != NULL && is_mended(search)) {
        play_episodes(search);
    }
}

/* A single slip's mend puts any lead right, so every sort of edit is first tried on one. With
 * several slips, the long lists are tried on the other leads only if nothing has done much good. */
static void try_all_sorts(Search *search)
{
    int missing = 1;
    for (guint i = 0; i < search->sample->len; i++) {
        const Case *one = search->sample->pdata[i];
        missing +=
            one->part == search->trial.part ? __builtin_popcount(ALL_RIGHT & ~one->right) : 0;
    }
    for (size_t lead = 0; lead < MAX(search->leads, 1); lead++) {
        for (EditSort sort = 0;
             sort < EDIT_SORTS && !is_mended(search) && trial_has_time(&search->trial); sort++) {
            bool is_promising =
                3 * best_gain(search) >= missing &&
                (lead > 0 || candidate_at(search->finalists, 0)->edit->cost < COST_TERM);
            if (sort == EDITS_OF_WORDS || (lead == 0 && sort == EDITS_ADDING_TERMS) ||
                !is_promising) {
                try_edits(search, edits_list(&search->space, sort), lead);
            }
        }
    }
}

static Slip slip_of(const EditSpace *space, const GArray *finalists)
{
    const Candidate *best = candidate_at(finalists, 0);
    Slip slip = {edit_copy(best->edit), g_ptr_array_new(), .findings = 0};
    for (const Candidate *other = best; other < best + finalists->len && other->gain == best->gain;
         other++) {
        const Change *change = other->edit->changes;
        NodeKind kind = other->edit->node->kind;
        /* A guard that is the wrong way round can blank a force, and is a slip even if it can go.
         */
        bool is_line =
            kind == NODE_EXPRESSION || (space->stops && (kind == NODE_LOOP || kind == NODE_IF));
        slip.is_needless_line |=
            is_line && change->operation == OP_SET && change->target.from == FROM_HERE;
        if (slip.report == NULL && other->edit->changes[0].operation == OP_REPORT) {
            slip.report = edit_copy(other->edit);
        }
        if (other->others_mended == best->others_mended &&
            other->edit->cost <=
                best->edit->cost + (best->edit->cost < COST_WORD / 2 ? COST_WORD / 2 : COST_WORD)) {
            edit_places(space->code, other->edit, slip.places);
        }
    }
    return slip;
}

static bool starts_a_variable(const Slip *slip)
{
    const Node *node = slip->edit->node;
    return node->kind == NODE_NUMBER &&
           (node->parent->kind == NODE_LIST || node->parent->kind == NODE_VARIABLE) &&
           node_statement(node)->kind == NODE_VARIABLE && node_within(node, NODE_LOOP) == NULL;
}

static void *copy_edit(const void *edit, G_GNUC_UNUSED void *data)
{
    return edit_copy(edit);
}

/* Finds one more slip, and switches its mend on. False if there is none to be found. */
static bool find_one(Search *search)
{
    choose_sample(search);
    survey(search);
    rule_out_others(search);
    if (search->leads > 0) {
        measure_error(search, search->sample->pdata[0]);
    }
    g_array_set_size(search->finalists, 0);
    G_GNUC_UNUSED g_autoptr(GPtrArray) lists = search->lists =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (search->trial.searcher->known->len > 0 && search->leads > 0) {
        try_edits(search, g_ptr_array_copy(search->trial.searcher->known, copy_edit, NULL), 0);
    }
    try_all_sorts(search);
    if (best_gain(search) <= 0 && search->leads > 0) { /* a function may be idle as it is wrong */
        survey(search);
        try_edits(search, edits_list(&search->space, EDITS_OF_WORDS), 0);
    }
    if (best_gain(search) <= 0) {
        return false;
    }
    Slip *slip = &search->mending.slips[search->mending.count++];
    *slip = slip_of(&search->space, search->finalists);
    const Slip *first = search->mending.slips;
    slip->shares_cause = slip != first && starts_a_variable(slip) && starts_a_variable(first) &&
                         slip->edit->node->function == first->edit->node->function;
    edit_switch_on(slip->edit, search->trial.searcher->changed);
    search->mending.is_whole = is_mended(search);
    return !search->mending.is_whole;
}

Mending slips_find(Searcher *searcher, size_t part)
{
    const Code *code = searcher->changed->code;
    g_autofree SiteSeen *seen = g_new(SiteSeen, code->nodes->len);
    const Check *check = &searcher->checks[part];
    g_autoptr(GArray) inputs = list_inputs(check);
    g_autoptr(GPtrArray) sample = g_ptr_array_new();
    g_autoptr(GArray) finalists = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Search search = {
        .mending = {.suspicion = g_malloc0_n(code->nodes->len, sizeof(float[ASPECT_COUNT]))},
        {code, seen, inputs, .factor = 1, .part = part,
         .actions = check->sheet->judged >> CHANNEL_ACTIONS, .stops = check->result->fault != NULL},
        seen,
        sample,
        .finalists = finalists};
    guint standing = searcher->changed->wire->changes->len;
    searcher->changed->part = part;
    prober_restart(searcher->prober);
    size_t wrong = trial_begin(&search.trial, searcher, part);
    for (bool goes_on = true; goes_on && trial_has_time(&search.trial);) {
        g_autoptr(GPtrArray) episodes = search.episodes = trial_episodes(&search.trial);
        goes_on = (wrong > 0 || episodes != NULL) && find_one(&search) &&
                  search.mending.count < MOST_SLIPS;
        wrong = goes_on ? trial_refresh(&search.trial) : 0;
    }
    search.trial.limit = G_MAXUINT64;
    lines_link(&search.trial, &search.mending, standing);
    g_array_set_size(searcher->changed->wire->changes, standing);
    g_array_unref(search.trial.cases);
    return search.mending;
}

void mending_clear(Mending *mending)
{
    for (size_t i = 0; i < mending->count; i++) {
        g_free(mending->slips[i].edit);
        g_free(mending->slips[i].report);
        g_ptr_array_unref(mending->slips[i].places);
    }
    g_free(mending->suspicion);
}
