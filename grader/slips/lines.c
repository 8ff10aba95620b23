#include "grader/slips/search.h"

#include "text/text.h"

#include <string.h>

enum { MOST_QUOTED = 160, NEAR_LINES = 2 };

/* ---- Which slip causes which finding -------------------------------------------------------- */

/* The log of one call with the changes that are on. */
static GArray *watch(Trial *trial, const Case *one, unsigned *right)
{
    Wire *wire = trial->searcher->changed->wire;
    wire->orders.watches = true;
    *right = trial_ask(trial, one);
    wire->orders.watches = false;
    return g_array_copy(wire->events);
}

/* A weight that is wrong can turn a sum of forces too, but it shows first as a weight. */
static Aspect first_wrong_force(const GArray *slipped, const GArray *mended)
{
    for (guint i = 0; i < MIN(slipped->len, mended->len); i++) {
        const TapEvent *a = &g_array_index(slipped, TapEvent, i);
        const TapEvent *b = &g_array_index(mended, TapEvent, i);
        if (a->site != b->site) {
            break;
        }
        if (type_is_arrow(a->type) && !forces_agree(a->value, b->value, 0)) {
            return force_is_zero(a->value) || force_is_zero(b->value) ? ASPECT_WHEN
                   : directions_agree(a->value, b->value, 0)          ? ASPECT_WEIGHT
                                                                      : ASPECT_DIRECTION;
        }
    }
    return ASPECT_WHEN;
}

/* The one that is the finding's example, or NULL. */
static const Case *case_of(const Trial *trial, const Finding *finding)
{
    bool has_probe = finding->example != NULL && finding->aspect <= ASPECT_COMBINING;
    for (guint i = 0; has_probe && i < trial->cases->len; i++) {
        const Case *one = &g_array_index(trial->cases, Case, i);
        if (one->part == trial->part && one->probe->index == finding->example->probe->index) {
            return one;
        }
    }
    return NULL;
}

/* A slip causes a finding if, with every other slip undone, it spoils the finding's example. */
void lines_link(Trial *trial, Mending *mending, guint standing)
{
    const Searcher *searcher = trial->searcher;
    const GPtrArray *findings = searcher->checks[trial->part].result->findings;
    for (guint i = 0; i < MIN(findings->len, 64); i++) {
        const Finding *finding = findings->pdata[i];
        const Case *shown = case_of(trial, finding);
        bool has_own_bit = finding->aspect < ASPECT_COMBINING && is_force(trial->part);
        unsigned wanted = has_own_bit ? 1U << finding->aspect : ALL_RIGHT;
        unsigned mended = 0;
        g_autoptr(GArray) right_log = NULL;
        for (size_t left_in = mending->count + 1; shown != NULL && left_in-- > 0;) {
            g_array_set_size(searcher->changed->wire->changes, standing);
            for (size_t j = 0; j < mending->count; j++) {
                if (j != left_in) {
                    edit_switch_on(mending->slips[j].edit, searcher->changed);
                }
            }
            unsigned right = 0;
            g_autoptr(GArray) log = watch(trial, shown, &right);
            if (left_in == mending->count) {
                mended = right;
                right_log = g_steal_pointer(&log);
            } else if ((mended & ~right & wanted) != 0) {
                mending->slips[left_in].findings |= set_of(i);
                mending->slips[left_in].shows_as = first_wrong_force(log, right_log);
            }
        }
    }
}

/* ---- Naming the lines ------------------------------------------------------------------------ */

static void add_line(Finding *finding, const SourceFile *file, int line)
{
    bool has_room = finding->lines->len < MOST_FINDING_LINES && line > 0;
    for (guint i = 0; i < finding->lines->len; i++) {
        const SourceLine *other = finding->lines->pdata[i];
        has_room &= other->line != line || !g_str_equal(other->file, file->name);
    }
    const char *start = file->text;
    for (int i = 1; has_room && i < line && strchr(start, '\n') != NULL; i++) {
        start = strchr(start, '\n') + 1;
    }
    if (has_room) {
        start += strspn(start, " \t");
        char *text = text_clean(start, MIN(strcspn(start, "\n"), MOST_QUOTED), 4 * MOST_QUOTED);
        record_add(finding->lines, (SourceLine){g_strdup(file->name), line, g_strchomp(text)});
    }
}

void finding_add_place(Finding *finding, const Node *node)
{
    add_line(finding, node->file, node->word->line);
}

/* For a fault of memory or chance, it is worth looking at whatever keeps or draws something. */
static float suspicion_of(const Mending *mending, const Node *node, Aspect aspect)
{
    float measured = mending->suspicion[node->site][aspect];
    bool keeps = aspect == ASPECT_MEMORY && node->kind == NODE_VARIABLE && node->is_static &&
                 !node->is_const;
    bool is_named =
        node->kind < NODE_TEST && aspect >= ASPECT_MEMORY &&
        c_token_is(node->last, aspect == ASPECT_MEMORY ? "memory" : "flocker_random rand");
    return MAX(measured, keeps ? 2.0F : is_named ? 1.0F : 0);
}

/* The lines where edits did the most good, or failing that, those that feed the wrong number. */
static void add_suspects(Finding *finding, const Code *code, const Mending *mending)
{
    g_autofree bool *is_taken = g_new0(bool, code->nodes->len);
    while (finding->lines->len < MOST_FINDING_LINES) {
        int best = 0;
        float most = 0;
        for (int site = 1; site < (int)code->nodes->len; site++) {
            float own =
                is_taken[site] ? 0 : suspicion_of(mending, code_node(code, site), finding->aspect);
            best = own > most ? site : best;
            most = MAX(own, most);
        }
        if (best == 0) {
            return;
        }
        is_taken[best] = true;
        finding_add_place(finding, code_node(code, best));
    }
}

/* Of a slip's findings, the one that is nearest to what it really does. */
static guint best_finding(const GPtrArray *findings, const Slip *slip, Set taken)
{
    guint best = 0;
    int most = -1;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        /* Each of these kinds accounts for whatever else is wrong. */
        bool is_basic = g_strv_contains((const char *[]){"stops", "pushes-alone", "swapped", NULL},
                                        finding->kind);
        int merit = 32 * set_has(slip->findings, i) + 16 * !set_has(taken, i) + 8 * is_basic +
                    (finding->id != NULL ? 4 : finding->aspect == slip->shows_as);
        /* Of two mistakes that the assignment names, the later is the more particular. */
        bool is_other_mistake = finding->id != NULL && !is_basic &&
                                g_strcmp0(finding->id, ((Finding *)findings->pdata[best])->id) != 0;
        best = merit > most || (merit == most && is_other_mistake) ? i : best;
        most = MAX(merit, most);
    }
    return best;
}

/* Some slips give answers that say little, so the finding says what the experiment showed. */
static void tell_cause(Finding *finding, const Check *check, const Slip *slip)
{
    const Node *node = slip->edit->node;
    g_autofree char *text = finding->text;
    if (node->kind == NODE_END && slip->edit->changes[0].target.from == FROM_HERE) {
        finding->text =
            g_strdup_printf("%.*s() reaches its end without returning anything.",
                            (int)node->function->word->length, node->function->word->start);
    } else if (node->kind == NODE_VARIABLE && node->child == NULL && !node->is_static &&
               slip->edit->changes[0].operation == OP_SET) {
        finding->text = g_strdup_printf("%s `%.*s` is used before it is given a value.",
                                        check->is_silent ? "It never acts." : text,
                                        (int)node->word->length, node->word->start);
    } else if (slip->edit->changes[0].operation == OP_UNROUND) {
        finding->text = g_strdup_printf("%s A number loses its fraction on the way.",
                                        check->is_silent ? "It never acts." : text);
    } else if (g_str_equal(finding->kind, "always-zero") && slip->report == NULL &&
               node->kind != NODE_CALL && !node_is_in_deliberate(node)) {
        finding->text = g_strdup("It never acts."); /* and the usual advice would mislead */
    } else {
        finding->text = g_steal_pointer(&text);
    }
}

void lines_name(const Code *code, const Check *check, const Mending *mending)
{
    GPtrArray *findings = check->result->findings;
    Set causes[MOST_SLIPS] = {0}; /* the findings of each slip */
    Set kept = 0;
    for (size_t i = 0; i < mending->count && findings->len > 0; i++) {
        const Slip *slip = &mending->slips[i];
        Set taken = kept;
        for (const Slip *later = slip + 1; later < mending->slips + mending->count; later++) {
            bool has_no_other = !later->shares_cause && __builtin_popcountll(later->findings) == 1;
            taken |= has_no_other ? later->findings : 0;
        }
        guint best = best_finding(findings, slip, slip->shares_cause ? 0 : taken);
        causes[i] = !mending->is_whole   ? slip->findings
                    : slip->shares_cause ? causes[0]
                                         : set_of(best);
        kept |= causes[i];
        if (mending->is_whole) {
            tell_cause(findings->pdata[set_first(causes[i])], check, slip);
        }
    }
    for (guint i = findings->len; i-- > 0;) {
        Finding *finding = findings->pdata[i];
        if (mending->is_whole && !set_has(kept, i)) {
            g_ptr_array_remove_index(findings, i);
            continue;
        }
        /* Where several slips share a finding, each gets its best line before any gets more. */
        for (guint rank = 0; rank < (mending->is_whole ? 100 : 1); rank++) {
            for (size_t j = 0; j < mending->count; j++) {
                const GPtrArray *places = mending->slips[j].places;
                if (set_has(causes[j], i) && rank < places->len) {
                    finding_add_place(finding, places->pdata[rank]);
                }
            }
        }
        if (check->result->fault != NULL && i == 0) {
            add_line(finding, code->files->pdata[0], check->fault.trail.lines[0]);
        }
        if (!mending->is_whole && !g_str_equal(finding->kind, "hidden")) {
            add_suspects(finding, code, mending);
        }
    }
}

static bool is_near(const Finding *finding, const char *file, int line)
{
    bool is_near = false;
    for (guint i = 0; i < finding->lines->len; i++) {
        const SourceLine *own = finding->lines->pdata[i];
        is_near |= g_str_equal(own->file, file) && ABS(own->line - line) <= NEAR_LINES;
    }
    return is_near && finding->warnings->len < MOST_FINDING_LINES;
}

void lines_add_warnings(Grade *grade)
{
    /* These are parts of the options that gcc or clang names. The rest are matters of style. */
    g_autoptr(GRegex) telling = g_regex_new(
        "^([^:\\n]+):(\\d+):\\d+: warning: (.*) "
        "\\[-W.*(absolute-value|parentheses|int-in-bool|logical|"
        "tautological|-compare|empty-body|misleading|fallthrough|unused-(result|value|but-set)|"
        "uninitialized|return-type|div-by-zero)(?<!sign-compare)",
        G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(telling, grade->compiler_output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) words = g_match_info_fetch_all(match);
        int line = (int)MIN(g_ascii_strtoull(words[2], NULL, 10), G_MAXINT);
        for (size_t part = 0; part < grade->part_count; part++) {
            const GPtrArray *findings = grade->parts[part].findings;
            for (guint i = 0; i < findings->len; i++) {
                Finding *finding = findings->pdata[i];
                if (is_near(finding, words[1], line)) {
                    record_add(finding->warnings,
                               (SourceLine){g_strdup(words[1]), line, g_strdup(words[3])});
                    break;
                }
            }
        }
    }
}
