#include "runner/calls/taps.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SITES = 1 << 14, NULL_PAGE = 4096, FENCE_REACH = 1 << 18 };

typedef struct {
    uint32_t call; /* the latest that came here. The next two are of that call. */
    void *address;
    WeightedForce latest;
    uint32_t began, turns;     /* of a loop */
    uint32_t survey, surveyed; /* a bit for each Tap */
    void *first_value;         /* of a static variable */
} Site;

static Site sites[MOST_SITES];
static uint32_t named_in[MOST_SITES]; /* the latest call in which a change named each site */
static bool needs_all;                /* no tap can be passed over in this call */
static uint32_t call;
static Taps *taps;
static uint64_t last_tick; /* at which the fuel runs out */
static struct Arguments {
    Flocker *self;
    const Percept *percepts, *end;
} given;
static const Percept *in_hand;

/* ---- Values. A number is carried in fx. ----------------------------------------------------- */

static WeightedForce load(const void *at, TapType type)
{
    if (type_is_arrow(type)) {
        const float *pair = at;
        return type.size == 8 ? (WeightedForce){pair[0], pair[1]} : *(const WeightedForce *)at;
    }
    if (type.kind == CLASS_REAL) {
        return (WeightedForce){type.size == 4 ? *(const float *)at : *(const double *)at, 0};
    }
    bool is_whole = type.kind <= CLASS_POINTER;
    return (WeightedForce){is_whole && type.size == 1   ? *(const uint8_t *)at
                           : is_whole && type.size == 4 ? *(const int32_t *)at
                           : is_whole && type.size == 8 ? (double)*(const int64_t *)at
                                                        : 0,
                           0};
}

static void store(void *at, TapType type, WeightedForce value)
{
    if (type_is_arrow(type)) {
        float pair[] = {(float)value.fx, (float)value.fy};
        memcpy(at, type.size == 8 ? (void *)pair : &value, type.size);
    } else if (type.kind == CLASS_REAL) {
        float single = (float)value.fx;
        memcpy(at, type.size == 4 ? (void *)&single : &value.fx, type.size == 4 ? 4 : 8);
    } else if (type.kind <= CLASS_POINTER && type.size <= 8) {
        double most = type.kind == CLASS_POINTER ? 1e18 : type.size == 1 ? 255 : 1e9;
        int64_t whole = (int64_t)fmax(-most, fmin(value.fx, most));
        memcpy(at, &whole, type.size); /* the low bytes come first on all of our processors */
    }
}

static char *address_of(const Operand *operand, void *here)
{
    const Site *site = &sites[(uint32_t)operand->site % MOST_SITES];
    if (operand->from == FROM_PERCEPT && operand->site != 0) {
        const Percept *thing =
            site->call == call && site->address != NULL ? *(Percept **)site->address : NULL;
        return thing >= given.percepts && thing < given.end ? (char *)thing + operand->offset
                                                            : NULL;
    }
    const void *base = operand->from == FROM_HERE                         ? here
                       : operand->from == FROM_SITE && site->call == call ? site->address
                       : operand->from == FROM_PERCEPT                    ? in_hand
                       : operand->from == FROM_SELF                       ? (void *)given.self
                                                                          : NULL;
    return base != NULL ? (char *)base + operand->offset : NULL;
}

static WeightedForce value_of(const Operand *operand, void *here, TapType type)
{
    const Site *site = &sites[(uint32_t)operand->site % MOST_SITES];
    const char *at = address_of(operand, here);
    if (operand->from == FROM_LABEL) {
        const char *name = given.self->notes->names->forces[operand->site].name;
        return (WeightedForce){(double)(intptr_t)name, 0};
    }
    return at != NULL ? load(at, operand->from == FROM_HERE ? type : operand->type)
           : operand->from == FROM_LATEST && site->call == call
               ? site->latest
               : (WeightedForce){operand->constant, 0};
}

static double calculate(Operation operation, double a, double b)
{
    const double results[] = {
        [OP_MIN] = a < b ? a : b, [OP_MAX] = a > b ? a : b,  [OP_LESS] = a<b, [OP_GREATER] = a> b,
        [OP_AT_MOST] = a <= b,    [OP_AT_LEAST] = a >= b,    [OP_EQUAL] = a == b,
        [OP_UNEQUAL] = a != b,    [OP_WITHIN] = fabs(a) < b, [OP_BEYOND] = fabs(a) > b,
        [OP_ABS] = fabs(a),       [OP_ROOT] = sqrt(a),       [OP_RAMP] = a < b ? a / b : 1,
        [OP_FADE] = 1 - a / b};
    return operation == OP_ATAN2  ? force_angle((WeightedForce){b, a})
           : operation == OP_SIN  ? force_make(1, a).fy
           : operation == OP_COS  ? force_make(1, a).fx
           : operation == OP_WRAP ? force_angle(force_make(1, a))
                                  : results[operation];
}

static WeightedForce operate(Operation operation, WeightedForce a, WeightedForce b)
{
    switch (operation) {
    case OP_SET:
        return a;
    case OP_ADD:
    case OP_SUBTRACT:
        return force_add(a, force_scale(b, operation == OP_ADD ? 1 : -1));
    case OP_MULTIPLY:
        return force_scale(a, b.fx);
    case OP_DIVIDE:
        /* What is missing is often a mean, which is only taken of something. */
        return b.fx != 0 ? (WeightedForce){a.fx / b.fx, a.fy / b.fx} : a;
    case OP_UNIT:
        return operate(OP_DIVIDE, a, (WeightedForce){force_weight(a), 0});
    case OP_WEIGHT:
    case OP_ANGLE:
        return (WeightedForce){operation == OP_ANGLE ? force_angle(a) : force_weight(a), 0};
    default:
        return (WeightedForce){operation < OP_OMIT ? calculate(operation, a.fx, b.fx) : 0, 0};
    }
}

static void apply(const Change *change, void *here, TapType type)
{
    char *target = address_of(&change->target, here);
    char *source = address_of(&change->a, here);
    TapType target_type = change->target.from == FROM_HERE ? type : change->target.type;
    WeightedForce was = load(here, type);
    if (change->operation == OP_REPORT) {
        taps->forces[change->a.site] = was;
        taps->reported |= 1U << change->a.site;
    } else if (change->operation == OP_SWAP && source != NULL) {
        store(here, type, load(source, change->a.type));
        store(source, change->a.type, was);
    } else if (change->operation >= OP_OMIT || target == NULL) {
        return;
    } else if (target_type.kind == CLASS_STRUCT && !type_is_arrow(target_type)) {
        memmove(target, source != NULL ? source : target, target_type.size);
    } else {
        WeightedForce result = operate(change->operation, value_of(&change->a, here, type),
                                       value_of(&change->b, here, type));
        store(target, target_type,
              change->join == OP_SET ? result : operate(change->join, was, result));
    }
}

static bool is_on(Operation operation, int site)
{
    for (const Change *change = taps->changes; change < taps->changes + taps->change_count;
         change++) {
        if (change->operation == operation &&
            (change->site == site || (change->site < site && site <= change->last_site))) {
            return true;
        }
    }
    return false;
}

/* ---- Taps ----------------------------------------------------------------------------------- */

/* False if the code must be left to its fate. */
static bool spoil(void)
{
    return taps->is_spoiled = taps->orders.fuel > 0;
}

static void note(TapEvent event)
{
    if (taps->log->count < TAP_LOG_CAPACITY) {
        taps->log->events[taps->log->count++] = event;
    }
}

static const void *follow(const void *pointer, size_t size)
{
    static max_align_t spare[NULL_PAGE / sizeof(max_align_t)];
    uintptr_t at = (uintptr_t)pointer;
    bool is_outside =
        at - (uintptr_t)given.end < FENCE_REACH || (uintptr_t)given.percepts - at - 1 < FENCE_REACH;
    if ((at + NULL_PAGE < 2 * (uintptr_t)NULL_PAGE || is_outside) && spoil()) {
        return memset(spare, 0, sizeof spare);
    }
    in_hand = size == sizeof(Percept) ? pointer : in_hand;
    return pointer;
}

/* Where a clock stops a loop is chance, and a count is not. The loop to blame has seen many turns
 * of any loop since it began, and has itself gone round more often than there are percepts. */
static bool goes_on(Site *loop)
{
    static uint32_t all_turns;
    loop->began = loop->turns++ == 0 ? all_turns : loop->began;
    return ++all_turns - loop->began < (loop->turns > 256 ? 20000U : 500000U);
}

static intptr_t pass_gate(Tap tap, int site)
{
    if (tap == TAP_TURN && taps->orders.counts_loops && !goes_on(&sites[site])) {
        note((TapEvent){.tap = TAP_TURN, .site = site});
        return -1;
    }
    int32_t choice = !taps->is_spoiled && !(tap <= TAP_STATEMENT && is_on(OP_OMIT, site));
    sites[site].turns = tap == TAP_COMPOUND ? 0 : sites[site].turns;
    for (uint32_t i = 0; i < taps->change_count && choice != 0; i++) {
        if (taps->changes[i].site == site && (tap == TAP_STATEMENT || tap == TAP_COMPOUND)) {
            apply(&taps->changes[i], &choice, (TapType){CLASS_WHOLE, sizeof choice});
        }
    }
    return choice;
}

static void keep_static(int site, void *value, size_t size, bool may_reset)
{
    void **first = &sites[site].first_value;
    if (*first == NULL && size <= NULL_PAGE && (*first = malloc(size)) != NULL) {
        memcpy(*first, value, size);
    } else if (*first != NULL && may_reset && is_on(OP_RESET, site)) {
        memcpy(value, *first, size);
    }
}

static void pass_value(Tap tap, int site, void *value, TapType type, bool is_first)
{
    double number = load(value, type).fx;
    if (tap == TAP_ROUND) {
        store(value, type, (WeightedForce){is_on(OP_UNROUND, site) ? number : trunc(number), 0});
    } else if (tap == TAP_DIVISOR && number == 0 && spoil()) {
        store(value, type, (WeightedForce){1, 0});
    } else if (tap == TAP_UNSET) {
        memset(value, 0, type.size);
    } else if (tap == TAP_STATIC || tap == TAP_GLOBAL) {
        keep_static(site, value, type.size, tap == TAP_STATIC || is_first);
    }
    sites[site].address = value;
    sites[site].latest = tap <= TAP_GLOBAL ? load(value, type) : sites[site].latest;
    for (uint32_t i = 0; i < taps->change_count; i++) {
        const Change *change = &taps->changes[i];
        if (change->site == site &&
            (change->operation == OP_SWAP ? tap == TAP_ARGUMENT : tap < TAP_GLOBAL)) {
            apply(change, value, type);
        }
    }
}

static bool is_news(Site *site, Tap tap)
{
    uint32_t before = site->survey == taps->orders.survey ? site->surveyed : 0;
    site->survey = taps->orders.survey;
    site->surveyed = before | 1U << tap;
    return site->surveyed != before;
}

static G_GNUC_NO_INLINE intptr_t attend(Tap tap, int site, void *value, int kind, size_t size)
{
    TapType type = {kind < CLASS_POINTER ? CLASS_WHOLE : (uint32_t)kind, (uint32_t)size};
    bool is_first = sites[site].call != call;
    if (is_first) {
        sites[site].call = call;
        sites[site].turns = 0;
        sites[site].address = NULL;
        sites[site].latest = (WeightedForce){0};
    }
    if (taps->orders.watches || (taps->orders.survey > 0 && is_news(&sites[site], tap))) {
        bool has_value = tap >= TAP_VALUE && tap <= TAP_ARGUMENT && tap != TAP_UNSET;
        note((TapEvent){tap, site, type, has_value ? load(value, type) : (WeightedForce){0}});
    }
    intptr_t result = (intptr_t)value;
    if (tap <= TAP_TURN) {
        result = pass_gate(tap, site);
    } else if (tap == TAP_POINTER) {
        result = (intptr_t)follow(value, size);
    } else if (tap == TAP_ENTER) {
        given = is_first ? *(struct Arguments *)value : given;
        last_tick += is_first ? (uint64_t)(given.end - given.percepts) * taps->orders.fuel : 0;
    } else if (tap == TAP_INDEX) {
        *(size_t *)value = *(size_t *)value >= size && spoil() ? 0 : *(size_t *)value;
    } else {
        pass_value(tap, site, value, type, is_first);
    }
    return result;
}

/* Most taps have nothing to do, and a search makes millions of them. */
static intptr_t pass(Tap tap, int site, void *value, int kind, size_t size)
{
    enum {
        IDLE = 1 << TAP_GATE | 1 << TAP_STATEMENT | 1 << TAP_COMPOUND | 1 << TAP_TURN |
               1 << TAP_VALUE | 1 << TAP_VARIABLE | 1 << TAP_ARGUMENT
    };
    if (++taps->log->ticks == last_tick) {
        spoil();
    }
    if (site >= MOST_SITES || (!needs_all && named_in[site] != call && (IDLE >> tap & 1) != 0)) {
        return tap <= TAP_TURN ? !taps->is_spoiled : (intptr_t)value;
    }
    return tap == TAP_POINTER && !needs_all ? (intptr_t)follow(value, size)
                                            : attend(tap, site, value, kind, size);
}

void taps_begin(Taps *for_call, TapLog *log)
{
    taps = for_call;
    taps->tap = taps->orders.traces ? step_log_begin(log) : pass;
    taps->log = log;
    taps->is_spoiled = false;
    taps->reported = 0;
    last_tick = log->ticks + 2 * (uint64_t)taps->orders.fuel;
    in_hand = NULL;
    call++;
    needs_all = taps->orders.counts_loops || taps->orders.watches || taps->orders.survey > 0;
    for (const Change *change = taps->changes; change < taps->changes + taps->change_count;
         change++) {
        const int32_t named[] = {change->site, change->a.site, change->b.site, change->target.site};
        for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
            named_in[(uint32_t)named[i] % MOST_SITES] = call;
        }
        for (int32_t site = change->site; site <= MIN(change->last_site, MOST_SITES - 1); site++) {
            named_in[site] = call;
        }
    }
}
