/* Puts a trace's values into words. */
#include "trace/trace.h"

#include <string.h>

enum { LONGEST_VALUE = 1500, LONGEST_DEED = 56, LONGEST_NAME = 36, MOST_NESTED = 5 };

#define WORD(token) (int)(token)->length, (token)->start

/* Bytes of the code's memory, and how to read them. */
typedef struct {
    const CLayout *layout;
    const unsigned char *bytes;
    size_t size; /* that can be read */
    const char *name;
} Datum;

typedef struct {
    const Trace *trace;
    const LineRun *run;
    bool is_brief; /* it goes beside the code, so a pointer is only named */
    GString *text;
} Speller;

double layout_number(const CLayout *layout, const unsigned char *bytes)
{
    union {
        guint64 whole;
        float single;
        double real;
    } value = {0};
    memcpy(&value, bytes, MIN(layout->size, sizeof value));
    unsigned spare = 64 - 8 * (unsigned)CLAMP(layout->size, 1, 8);
    return layout->kind == LAYOUT_REAL ? (layout->size == 4 ? value.single : value.real)
           : layout->kind == LAYOUT_SIGNED || layout->kind == LAYOUT_ENUM
               ? (double)((gint64)(value.whole << spare) >> spare)
               : (double)value.whole;
}

/* Any struct of two real numbers is taken for a force, unless its members have other names. */
bool layout_force(const CLayout *layout, const unsigned char *bytes, WeightedForce *force)
{
    const CLayout *x = layout->kind == LAYOUT_STRUCT ? layout->member : NULL;
    const CLayout *y = x != NULL ? x->next : NULL;
    if (y == NULL || y->next != NULL || x->inner->kind != LAYOUT_REAL ||
        y->inner->kind != LAYOUT_REAL || (x->name != NULL && !c_token_is(x->name, "x fx dx vx"))) {
        return false;
    }
    *force =
        (WeightedForce){layout_number(x->inner, bytes), layout_number(y->inner, bytes + y->at)};
    return true;
}

static bool is_angle(const char *name)
{
    static const char *const words[] = {"ang",     "orient", "turn",    "cone",
                                        "heading", "theta",  "bearing", "direction"};
    g_autofree char *own = g_ascii_strdown(name, (gssize)strcspn(name, "("));
    const char *last = strrchr(own, '.') != NULL ? strrchr(own, '.') : own;
    bool is_so = g_str_equal(own, "atan2") || (g_str_equal(own, "fabs") && is_angle(name + 5));
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        is_so |= strstr(last, words[i]) != NULL;
    }
    return is_so && !strstr(last, "deg") && !strstr(last, "range") && !strstr(last, "change");
}

/* Member or element number `index`, with `*name` set to how C would add it to the whole's name. */
static bool part_of(Datum whole, guint index, Datum *part, char name[LONGEST_NAME])
{
    const CLayout *member = whole.layout->member;
    for (guint i = 0; member != NULL && i < index; i++) {
        member = member->next;
    }
    bool is_array = whole.layout->kind == LAYOUT_ARRAY;
    if (is_array ? whole.layout->inner->size == 0 : member == NULL) {
        return false;
    }
    const CLayout *layout = is_array ? whole.layout->inner : member->inner;
    size_t at = is_array ? index * layout->size : (size_t)member->at;
    is_array ? g_snprintf(name, LONGEST_NAME, "[%u]", index)
             : g_snprintf(name, LONGEST_NAME, ".%.*s", WORD(member->name));
    *part = (Datum){layout, whole.bytes + MIN(at, whole.size), layout->size,
                    is_array ? whole.name : name};
    /* A Flocker ends with the engine's own records. */
    return at < whole.size && layout->size <= whole.size - at && !g_str_equal(name, ".notes");
}

static void spell(const Speller *speller, Datum datum, int depth);

static void spell_pointer(const Speller *speller, Datum pointer, int depth)
{
    const Trace *trace = speller->trace;
    uintptr_t address = 0;
    memcpy(&address, pointer.bytes, sizeof address);
    Datum target = {pointer.layout->inner, .name = pointer.name};
    size_t offset = address - trace->percepts;
    size_t all = trace->call->count * sizeof(Percept);
    g_autofree char *name = NULL;
    if (offset <= all) {
        name = g_strdup_printf(offset < all ? "→ percepts[%zu]" : "→ past the last of %zu percepts",
                               offset / sizeof(Percept));
        target.bytes = (const unsigned char *)trace->call->percepts + offset;
        target.size = all - offset;
    }
    for (guint i = speller->run->end_value; name == NULL && address != 0 && i-- > 0;) {
        const TracedValue *value = trace->values->pdata[i];
        if ((offset = address - value->address) < value->size) {
            name = value->layout == NULL ? g_strdup("→")
                   : value->tap == TAP_ENTER
                       ? g_strdup(target.layout == value->layout ? "→ the flocker"
                                                                 : "→ part of the flocker")
                       : g_strdup_printf("→ %s%.*s", offset > 0 ? "part of " : "",
                                         WORD(value->node->word));
            target.bytes = value->bytes + offset;
            target.size = value->size - offset;
        }
    }
    g_string_append(speller->text, address == 0   ? "NULL"
                                   : name != NULL ? name
                                                  : "→ something not yet used");
    if (!speller->is_brief && target.size > 0 && target.layout->size > 0) {
        g_string_append_c(speller->text, ' ');
        target.size = MIN(target.size, target.layout->size);
        spell(speller, target, depth + (target.layout->kind == LAYOUT_POINTER || depth > 0));
    }
}

static void spell_parts(const Speller *speller, Datum whole, int depth)
{
    bool is_zero = whole.size > 4 && memcmp(whole.bytes, whole.bytes + 1, whole.size - 1) == 0 &&
                   *whole.bytes == 0;
    g_string_append(speller->text, is_zero && (speller->is_brief || depth > 0) ? "{0" : "{");
    char name[LONGEST_NAME];
    Datum part;
    for (guint i = 0;
         !(is_zero && (speller->is_brief || depth > 0)) && part_of(whole, i, &part, name); i++) {
        g_string_append(speller->text, i == 0                           ? ""
                                       : depth > 0 || speller->is_brief ? ", "
                                                                        : ",\n ");
        g_string_append_printf(speller->text, *name == '.' ? "%s: " : "%.0s", name + 1);
        spell(speller, part, depth + 1);
        if (speller->text->len > LONGEST_VALUE) {
            break;
        }
    }
    g_string_append(speller->text,
                    whole.size != whole.layout->size && (whole.layout->kind == LAYOUT_STRUCT ||
                                                         whole.size == MOST_WATCHED_BYTES)
                        ? ", …}"
                        : "}");
}

static void spell(const Speller *speller, Datum datum, int depth)
{
    const CLayout *layout = datum.layout;
    GString *text = speller->text;
    bool has_parts = layout->kind >= LAYOUT_ARRAY;
    WeightedForce force;
    if (layout->kind == LAYOUT_UNKNOWN || depth > MOST_NESTED || text->len > LONGEST_VALUE ||
        (!has_parts && datum.size != layout->size)) {
        g_string_append(text, "…");
    } else if (datum.size == layout->size && layout_force(layout, datum.bytes, &force)) {
        double angle = force_angle(force) * 180 / M_PI;
        g_string_append_printf(text, "{%.4g, %.4g}", force.fx + 0, force.fy + 0);
        if (force_weight(force) > 0) {
            g_string_append_printf(text, " (weight %.4g at %.1f°)", force_weight(force), angle + 0);
        }
    } else if (has_parts) {
        spell_parts(speller, datum, depth);
    } else if (layout->kind == LAYOUT_POINTER) {
        spell_pointer(speller, datum, depth);
    } else {
        double number = layout_number(layout, datum.bytes);
        const CLayout *named = layout->member;
        while (named != NULL && (double)named->at != number) {
            named = named->next;
        }
        if (named != NULL) {
            g_string_append_len(text, named->name->start, (gssize)named->name->length);
        } else if (isnan(number) || (layout->kind == LAYOUT_BOOL && number <= 1)) {
            g_string_append(text, isnan(number) ? "NaN" : number != 0 ? "true" : "false");
        } else {
            bool is_real = layout->kind == LAYOUT_REAL;
            g_string_append_printf(text, is_real ? "%.5g" : "%.0f", number);
            if (is_real && number != 0 && is_angle(datum.name)) {
                g_string_append_printf(text, " (%.1f°)", number * 180 / M_PI);
            }
        }
    }
}

static void fact_clear(void *fact)
{
    g_free(((Fact *)fact)->name);
    g_free(((Fact *)fact)->value);
}

static GArray *facts_new(void)
{
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_array_set_clear_func(facts, fact_clear);
    return facts;
}

/* `format` has a %s for the value. */
static Fact *add_fact(GArray *facts, Speller speller, FactKind kind, Datum datum,
                      const char *format)
{
    g_autoptr(GString) text = speller.text = g_string_new(NULL);
    spell(&speller, datum, 0);
    if (speller.is_brief && g_utf8_strlen(text->str, -1) > LONGEST_DEED) {
        g_string_truncate(text,
                          (gsize)(g_utf8_offset_to_pointer(text->str, LONGEST_DEED) - text->str));
        g_string_append(text, "…");
    }
    Fact fact = {kind, g_utf8_make_valid(kind == FACT_RESULT ? "" : datum.name, -1),
                 .value = g_strdup_printf(format, text->str)};
    g_array_append_val(facts, fact);
    return &g_array_index(facts, Fact, facts->len - 1);
}

/* Names only the parts that differ from `before`, unless that is NULL. */
static void add_changes(GArray *facts, Speller speller, Datum now, const unsigned char *before)
{
    if (before == NULL || now.layout->kind < LAYOUT_ARRAY ||
        memcmp(now.bytes, before, now.size) == 0 ||
        (now.size == now.layout->size &&
         layout_force(now.layout, now.bytes, &(WeightedForce){0}))) {
        add_fact(facts, speller, FACT_CHANGED, now, "%s");
        return;
    }
    char suffix[LONGEST_NAME];
    Datum part;
    for (guint i = 0; part_of(now, i, &part, suffix); i++) {
        const unsigned char *was = before + (part.bytes - now.bytes);
        g_autofree char *name =
            g_strconcat(now.name, suffix + g_str_has_suffix(now.name, "->"), NULL);
        part.name = name;
        if (memcmp(part.bytes, was, part.size) != 0) {
            add_changes(facts, speller, part, was);
        }
    }
}

static void add_result(GArray *facts, Speller speller, const TracedValue *value)
{
    const Node *node = value->node;
    const char *start = node->first->start;
    int length = (int)(node->last->start + node->last->length - start);
    bool is_long = node->kind == NODE_CALL && length > LONGEST_NAME;
    g_autofree char *name = is_long
                                ? g_strdup_printf("%.*s(…)", WORD(node->first))
                                : g_strdelimit(g_strndup(start, (gsize)MAX(length, 0)), "\n", ' ');
    Datum datum = {value->layout, value->bytes, value->size, name};
    double number = layout_number(value->layout, value->bytes);
    bool is_stored =
        node_is(node->parent, NODE_VARIABLE, NULL) || node_is(node->parent, NODE_ASSIGN, NULL);
    /* The variable that takes it shows it already. */
    bool is_copied =
        node_is(node->parent, NODE_VARIABLE, NULL) ||
        (node_is(node->parent, NODE_ASSIGN, "=") && node->parent->child->kind == NODE_NAME);
    if (node->kind == NODE_TEST) {
        add_fact(facts, speller, FACT_RESULT, datum, number != 0 ? "true%.0s" : "false%.0s");
    } else if (node->kind == NODE_END || node_is(node->parent, NODE_RETURN, NULL)) {
        add_fact(facts, speller, FACT_RESULT, datum,
                 node->kind == NODE_END ? "ends with no return%.0s" : "returns %s");
    } else if (is_stored && node->parent->is_whole && value->layout->kind == LAYOUT_REAL &&
               number != trunc(number)) {
        add_fact(facts, speller, FACT_RESULT, datum, "%s loses its fraction");
    } else if (node->kind != NODE_NUMBER && value->layout->kind != LAYOUT_POINTER && !is_copied) {
        add_fact(facts, speller, FACT_READ, datum, "%s");
    }
}

static const char *format_of(const TracedValue *value)
{
    return value->tap == TAP_UNSET && value->before == NULL ? "not set yet%.0s" : "%s";
}

GArray *trace_deeds(const Trace *trace, guint run)
{
    GArray *facts = facts_new();
    Speller speller = {trace, trace_run(trace, run), .is_brief = true};
    for (guint i = speller.run->first_value; i < speller.run->end_value; i++) {
        const TracedValue *value = trace->values->pdata[i];
        bool is_self = value->tap == TAP_ENTER;
        if (value->tap == TAP_VALUE) {
            add_result(facts, speller, value);
        } else if (value->layout != NULL && (value->before != NULL || value->tap < TAP_ENTER)) {
            g_autofree char *name =
                g_strdup_printf("%.*s%s", WORD(value->node->word), is_self ? "->" : "");
            Datum datum = {value->layout, value->bytes, value->size, name};
            value->before != NULL
                ? add_changes(facts, speller, datum, value->before->bytes)
                : (void)add_fact(facts, speller, FACT_CHANGED, datum, format_of(value));
        }
    }
    return facts;
}

GArray *trace_variables(const Trace *trace, guint run)
{
    GArray *facts = facts_new();
    g_autoptr(GPtrArray) values = trace_values_in_sight(trace, run);
    for (guint i = 0; i < values->len; i++) {
        const TracedValue *value = values->pdata[i];
        g_autofree char *name = g_strdup_printf("%.*s", WORD(value->node->word));
        add_fact(facts, (Speller){trace, trace_run(trace, run), .is_brief = false}, FACT_VARIABLE,
                 (Datum){value->layout, value->bytes, value->size, name}, format_of(value))
            ->is_new = value->run == run;
    }
    return facts;
}

char *trace_words(const Trace *trace, guint run, bool reads)
{
    g_autoptr(GArray) facts = trace_deeds(trace, run);
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = &g_array_index(facts, Fact, i);
        if ((fact->kind == FACT_READ) == reads) {
            const char *joint = g_str_has_prefix(fact->value, "→") ? " " : reads ? " is " : " = ";
            g_string_append_printf(words, "%s%s%s%s", words->len > 0 ? "; " : "", fact->name,
                                   *fact->name != '\0' ? joint : "", fact->value);
        }
    }
    return g_string_free(words, FALSE);
}

char *trace_place(const Trace *trace, guint index)
{
    const LineRun *run = trace_run(trace, index);
    g_autofree char *hand =
        run->in_hand >= 0 ? g_strdup_printf(", with percepts[%d] in hand", run->in_hand) : NULL;
    return g_strdup_printf("%.*s(), for %s%s", WORD(trace_run(trace, run->call)->node->word),
                           trace->call->where, hand != NULL ? hand : "");
}
