/* Finding out what a submission does beyond the assignment. */
#include "grader/check/check.h"

typedef enum { FLAG_OFF, FLAG_ON, ON_WITH_ONE_COLOR, ON_WITH_NO_PREDATORS } Condition;

/* Returns each Reply to the made-up groups. */
static GArray *ask(Prober *prober, const AnswerSheet *sheet, unsigned forces, Condition condition)
{
    g_autoptr(GPtrArray) probes = probe_list_new();
    for (size_t i = 0; i < sheet->public_count; i++) {
        const Probe *stored = sheet->probes->pdata[i];
        if (stored->source == SOURCE_COURSE || stored->count < 2) {
            continue;
        }
        Probe *probe = probe_switched(stored, forces);
        probe->self.with_extensions = condition != FLAG_OFF;
        for (Percept *p = probe->percepts; p < probe->percepts + probe->count; p++) {
            if (condition == ON_WITH_ONE_COLOR && p->category == BOID) {
                p->color = probe->self.color;
            } else if (condition == ON_WITH_NO_PREDATORS && p->category == PREDATOR) {
                p->category = OBSTACLE; /* which the assignment treats alike */
            }
        }
        g_ptr_array_add(probes, probe);
    }
    g_autofree Reply *replies = prober_ask(prober, probes);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Reply)), replies, probes->len);
}

static bool differs(double a, double b)
{
    return fabs(a - b) > 1e-4 * (1 + fabs(a));
}

static bool any_differ(const GArray *some, const GArray *others)
{
    for (size_t i = 0; i < some->len; i++) {
        const Reply *a = &g_array_index(some, Reply, i);
        const Reply *b = &g_array_index(others, Reply, i);
        if (a->kind == REPLY_GIVEN && b->kind == REPLY_GIVEN &&
            (differs(a->response.turn, b->response.turn) ||
             differs(a->response.speed, b->response.speed))) {
            return true;
        }
    }
    return false;
}

static bool any_fault(const GArray *replies)
{
    for (size_t i = 0; i < replies->len; i++) {
        if (reply_is_fault(&g_array_index(replies, Reply, i))) {
            return true;
        }
    }
    return false;
}

unsigned extensions_in_code(Prober *prober, const AnswerSheet *sheet, unsigned forces, bool *stops)
{
    g_autoptr(GArray) off = ask(prober, sheet, forces, FLAG_OFF);
    g_autoptr(GArray) on = ask(prober, sheet, forces, FLAG_ON);
    *stops = any_fault(on) && !any_fault(off);
    if (!any_differ(off, on)) {
        return 0;
    }
    /* Code that never gives the same answer twice would seem to have every extension. */
    g_autoptr(GArray) off_again = ask(prober, sheet, forces, FLAG_OFF);
    if (any_differ(off, off_again)) {
        return 0;
    }
    g_autoptr(GArray) on_again = ask(prober, sheet, forces, FLAG_ON);
    if (any_differ(on, on_again)) {
        return EXTENSION_OTHER;
    }
    g_autoptr(GArray) one_color = ask(prober, sheet, forces, ON_WITH_ONE_COLOR);
    g_autoptr(GArray) no_predators = ask(prober, sheet, forces, ON_WITH_NO_PREDATORS);
    unsigned found = (any_differ(on, one_color) ? EXTENSION_COLORS : 0U) |
                     (any_differ(on, no_predators) ? EXTENSION_PREDATORS : 0U);
    return found != 0 ? found : EXTENSION_OTHER;
}
