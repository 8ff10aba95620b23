/* Finds the forces among a trace's values, for the picture. */
#include "trace/trace.h"

#include <string.h>

/* It takes the colour of the assignment's force that it, or else its function, is named after. */
static void add_arrow(Arrow *arrows, guint *count, const Node *node, const CToken *name,
                      WeightedForce force)
{
    if (*count == MOST_TRACE_ARROWS) {
        return;
    }
    Arrow *arrow = &arrows[(*count)++];
    *arrow = (Arrow){.role = ROLE_SHOWN, .force = {force.fx, force.fy, 0}};
    g_autofree char *label =
        g_utf8_make_valid(name->start, (gssize)MIN(name->length, sizeof arrow->label - 4));
    g_strlcpy(arrow->label, label, sizeof arrow->label);
    const CToken *names[] = {node->function != NULL ? node->function->word : name, name};
    for (size_t i = 0; i < 2 * declared_in_use()->force_count; i++) {
        size_t index = i % declared_in_use()->force_count;
        const CToken *word = names[i / declared_in_use()->force_count];
        if (g_strstr_len(word->start, (gssize)word->length,
                         declared_in_use()->forces[index].name)) {
            arrow->role = force_role(index);
        }
    }
}

static bool is_force(const TracedValue *value, WeightedForce *force)
{
    return value->size == value->layout->size && layout_force(value->layout, value->bytes, force);
}

/* Whether they are two numbers such as `sum_x` and `sum_y`. */
static bool are_pair(const TracedValue *x, const TracedValue *y)
{
    g_autofree char *name = g_strndup(x->node->word->start, x->node->word->length);
    char *letter = MAX(strrchr(name, 'x'), strrchr(name, 'X'));
    return letter != NULL && ++*letter && c_token_is(y->node->word, name) &&
           x->layout->kind == LAYOUT_REAL && y->layout->kind == LAYOUT_REAL;
}

/* The force that `x` holds, alone or with `y`. It moves them back to before their last change. */
static WeightedForce take_latest(const TracedValue **x, const TracedValue **y)
{
    WeightedForce force = {0};
    if (*y == NULL) {
        is_force(*x, &force);
    } else {
        force = (WeightedForce){layout_number((*x)->layout, (*x)->bytes),
                                layout_number((*y)->layout, (*y)->bytes)};
        *y = (*y)->run >= (*x)->run && (*y)->before != NULL ? (*y)->before : *y;
    }
    *x = (*x)->before;
    return force;
}

/* Lays out the changes of one force tip to tail. The earliest are joined, if there are too many. */
static void add_terms(TraceMarks *marks, const TracedValue *x, const TracedValue *y)
{
    const Node *node = x->node;
    WeightedForce sums[MOST_TRACE_ARROWS] = {{0}};
    guint count = 0;
    while (x != NULL && count + 1 < MOST_TRACE_ARROWS) {
        sums[count++] = take_latest(&x, &y);
    }
    marks->term_count = 0;
    while (count-- > 0) {
        add_arrow(marks->terms, &marks->term_count, node, node->word,
                  force_add(sums[count], force_scale(sums[count + 1], -1)));
        Arrow *term = &marks->terms[marks->term_count - 1];
        term->role = term->role == ROLE_SHOWN ? ROLE_INERTIA : term->role;
        g_strlcpy(term->label, count == 0 ? "latest" : "", sizeof term->label);
    }
    add_arrow(marks->terms, &marks->term_count, node, node->word, sums[0]);
    marks->terms[marks->term_count - 1].role = ROLE_SUM;
}

TraceMarks trace_marks(const Trace *trace, guint index)
{
    const LineRun *run = trace_run(trace, index);
    TraceMarks marks = {trace->call->step, trace->call->agent,
                        .in_hand = run->in_hand >= 0 ? trace->call->percepts[run->in_hand].id : -1};
    g_autoptr(GPtrArray) values = trace_values_in_sight(trace, index);
    guint latest = 0;
    WeightedForce force;
    for (guint i = 0; i < values->len; i++) {
        const TracedValue *x = values->pdata[i];
        const TracedValue *y =
            i + 1 < values->len && are_pair(x, values->pdata[i + 1]) ? values->pdata[i + 1] : NULL;
        if (y != NULL || is_force(x, &force)) {
            force = take_latest(&(const TracedValue *){x}, &(const TracedValue *){y});
            add_arrow(marks.arrows, &marks.arrow_count, x->node, x->node->word, force);
            if (x->before != NULL && x->run >= latest) {
                latest = x->run;
                add_terms(&marks, x, y);
            }
        }
        /* A Decision's forces are drawn, and a percept's shortcuts are not. */
        bool is_decision = x->size == x->layout->size && c_token_is(x->node->type, "Decision");
        for (const CLayout *each = is_decision ? x->layout->member : NULL; each != NULL;
             each = each->next) {
            if (layout_force(each->inner, x->bytes + each->at, &force)) {
                add_arrow(marks.arrows, &marks.arrow_count, x->node, each->name, force);
            }
        }
    }
    for (guint i = run->first_value; i < run->end_value; i++) {
        const TracedValue *value = trace->values->pdata[i];
        if (node_is(value->node->parent, NODE_RETURN, NULL) && value->tap == TAP_VALUE &&
            value->node->kind != NODE_NAME && is_force(value, &force)) {
            add_arrow(marks.arrows, &marks.arrow_count, value->node, value->node->parent->word,
                      force);
        }
    }
    return marks;
}
