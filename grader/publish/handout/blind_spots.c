/* What in a solution the key does not test. */
#include "grader/check/episodes.h"
#include "grader/grade/work.h"
#include "grader/publish/handout/review.h"
#include "runner/confined.h"
#include "source/changed.h"

#define FACTOR 1.1 /* by which a number, or the limit in a comparison, is changed */

enum { FUEL = 1000000 };

/* Whether the code, as it is now changed, gives a wrong answer in a part that earns points. */
static bool is_noticed(const AnswerKey *key, Prober *prober)
{
    bool noticed = false;
    for (size_t part = 0; part < key->count && !noticed; part++) {
        const AnswerSheet *sheet = &key->sheets[part];
        if (key->assignment->parts[part].points == 0) {
            continue;
        }
        g_autofree Reply *replies = replies_new(sheet->public_count);
        probes_put(prober->runner, (Probe **)sheet->probes->pdata, sheet->public_count,
                   PART_SECONDS, replies, NULL);
        for (size_t i = 0; i < sheet->public_count; i++) {
            const Probe *probe = sheet->probes->pdata[i];
            const Response *given = &replies[i].response;
            WeightedForce answer = part + 1 < key->count
                                       ? given->forces[part]
                                       : (WeightedForce){given->turn, given->speed};
            noticed |= !probe->is_random &&
                       !forces_agree(answer, probe->answers[0], probe->tolerance) &&
                       !forces_agree(answer, probe->answers[1], probe->tolerance);
        }
        noticed = noticed || !episodes_pass(prober, sheet, part, NULL, 0);
    }
    return noticed;
}

/* The change to try at a node, and words for it. NULL if there is none. */
static char *change_at(const Node *node, Change *change)
{
    int length = (int)node->word->length;
    *change = (Change){.site = node->site, .operation = OP_MULTIPLY, .b = operand_constant(FACTOR)};
    if (node->kind == NODE_NUMBER) {
        double value = g_ascii_strtod(node->word->start, NULL);
        if (value == 0 || node_is(node->parent, NODE_INDEX, NULL)) {
            return NULL; /* it is only where a sum starts, or a place in memory */
        }
        bool is_whole = value == floor(value) && value < 10;
        *change = is_whole
                      ? (Change){.site = node->site, .operation = OP_ADD, .b = operand_constant(1)}
                      : *change;
        return g_strdup_printf("%.*s became %g", length, node->word->start,
                               is_whole ? value + 1 : value * FACTOR);
    }
    if (!node_is(node, NODE_BINARY, "< > <= >= == !=")) {
        return NULL;
    }
    const Node *limit = node_inner(node->child->next);
    if (limit->kind != NODE_NUMBER && !limit->is_whole && !c_token_is(node->word, "== !=")) {
        change->site = limit->site;
        return g_strdup_printf("what follows %.*s were a tenth more", length, node->word->start);
    }
    *change = (Change){.site = node->site, .operation = OP_SUBTRACT, .a = operand_constant(1)};
    return g_strdup_printf("%.*s were turned round", length, node->word->start);
}

static void try_function(const AnswerKey *key, ChangedCode *changed, const GArray *cuts,
                         const Node *function, GString *notes)
{
    const Assignment *assignment = key->assignment;
    g_autofree char *path = assignment_path(assignment, SOLUTION_FILE);
    /* Definitions of choices may have been put before its first line. */
    int shift = g_str_has_prefix(assignment->solution, CHOICES_HEAD)
                    ? (int)assignment->choice_count + 3
                    : 0;
    g_autoptr(Prober) prober = prober_new(&changed->runner);
    g_autoptr(GString) own = g_string_new(NULL);
    bool any_noticed = false;
    for (int site = 1; site < (int)changed->code->nodes->len; site++) {
        const Node *node = code_node(changed->code, site);
        Change change;
        const char *place = node->function == function
                                ? assignment->solution + (node->first->start - node->file->text)
                                : NULL;
        g_autofree char *words =
            place != NULL && node->word != NULL && solution_is_cut(cuts, place, place)
                ? change_at(node, &change)
                : NULL;
        if (words != NULL) {
            g_array_append_val(g_array_set_size(changed->wire->changes, 0), change);
            if (is_noticed(key, prober)) {
                any_noticed = true;
            } else {
                g_string_append_printf(own, "%s:%d: no probe would notice if %s\n", path,
                                       node->word->line - shift, words);
            }
        }
    }
    if (!any_noticed && own->len > 0 && strchr(own->str, '\n')[1] != '\0') {
        g_string_printf(own, "%s:%d: no probe notices any change to %.*s()\n", path,
                        function->word->line - shift, (int)function->word->length,
                        function->word->start);
    }
    g_string_append(notes, own->str);
}

char *blind_spots_find(const Grader *grader)
{
    const AnswerKey *key = grader->key;
    const Assignment *assignment = key->assignment;
    double points = 0;
    for (size_t part = 0; part < key->count; part++) {
        points += assignment->parts[part].points;
    }
    g_autoptr(GArray) cuts =
        points > 0 && !assignment->is_varied ? assignment_cuts(assignment, NULL) : NULL;
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(Runner) solution =
        cuts != NULL ? runner_make(maker, assignment->solution, NULL, NULL) : NULL;
    ChangedCode *changed =
        solution != NULL ? changed_code_new(solution, COPY_FRACTIONS, NULL) : NULL;
    if (changed == NULL) {
        return NULL;
    }
    changed->wire->orders.fuel = FUEL;
    GString *notes = g_string_new(NULL);
    for (int site = 1; site < (int)changed->code->nodes->len; site++) {
        if (code_node(changed->code, site)->kind == NODE_FUNCTION) {
            try_function(key, changed, cuts, code_node(changed->code, site), notes);
        }
    }
    runner_free(&changed->runner);
    return g_string_free(notes, notes->len == 0);
}
