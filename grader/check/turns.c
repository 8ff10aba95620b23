/* Finds the simplest theory of a wrong deliberate() that gives all of its turns. */
#include "grader/check/deliberate.h"

#include "base/angle.h"

/* A reply, with the forces that it gives when every switch is on. */
typedef struct {
    const Probe *probe;
    Set on; /* the forces that belong in its sum */
    Response response;
} TurnCase;

typedef enum { INERTIA_RIGHT, INERTIA_FITTED, INERTIA_SPEED, INERTIA_MAX_SPEED } Inertia;
typedef enum { SLIP_NONE, SLIP_DEGREES, SLIP_MIRRORED, SLIP_LONG_WAY, SLIP_COUNT } TurnSlip;

typedef struct {
    Set always, never; /* forces */
    Inertia inertia;
    double fitted;
    TurnSlip slip;
} Theory;

static GArray *gather_cases(const DeliberateCheck *deliberate)
{
    const Check *check = deliberate->check;
    g_autoptr(GPtrArray) all_on = probe_list_new();
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(TurnCase));
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        const Probe *probe = check_probe(check, i);
        const Reply *reply = &check->replies[i];
        if (reply->kind == REPLY_GIVEN && isfinite(reply->response.turn)) {
            TurnCase one = {probe, deliberate_summed(deliberate, probe), reply->response};
            g_array_append_val(cases, one);
            Probe *copy = probe_switched(probe, forces_all());
            switches_clear(&copy->self, deliberate->off);
            g_ptr_array_add(all_on, copy);
        }
    }
    g_autofree Reply *replies = prober_ask(check->prober, all_on);
    for (size_t i = 0; i < cases->len; i++) {
        TurnCase *one = &g_array_index(cases, TurnCase, i);
        for (size_t force = 0; force < MAX_FORCES; force++) {
            if (replies[i].kind == REPLY_GIVEN && !set_has(one->on, force)) {
                one->response.forces[force] = replies[i].response.forces[force];
            }
        }
    }
    return cases;
}

static double undo_slip(TurnSlip slip, double turn)
{
    return slip == SLIP_DEGREES    ? radians(turn)
           : slip == SLIP_MIRRORED ? -turn
           : slip == SLIP_LONG_WAY ? angle_signed(turn)
                                   : turn;
}

static Set forces_added(const Theory *theory, const TurnCase *one)
{
    return (one->on | theory->always) & ~theory->never;
}

static Turn predict(const DeliberateCheck *deliberate, const Theory *theory, const TurnCase *one)
{
    const double inertias[] = {deliberate->check->sheet->inertia, theory->fitted,
                               one->probe->self.speed, one->probe->self.max_speed};
    return isnan(inertias[INERTIA_RIGHT])
               ? deliberate->expected[one->probe->index].turn
               : turn_of(&one->response, forces_added(theory, one), inertias[theory->inertia]);
}

static bool refutes(const DeliberateCheck *deliberate, const Theory *theory, const TurnCase *one)
{
    Turn turn = predict(deliberate, theory, one);
    return turn.is_clear && !turn_agrees(turn, undo_slip(theory->slip, one->response.turn));
}

static bool fits(const DeliberateCheck *deliberate, const GArray *cases, Theory *theory)
{
    enum { LEAST_EVIDENCE = 10 };
    const TurnCase *all = (const void *)cases->data;
    theory->fitted = NAN;
    for (size_t i = 0; theory->inertia == INERTIA_FITTED && isnan(theory->fitted) && i < cases->len;
         i++) {
        theory->fitted = turn_inertia(&all[i].response, forces_added(theory, &all[i]),
                                      undo_slip(theory->slip, all[i].response.turn));
    }
    int evidence = 0;
    for (size_t i = 0; i < cases->len; i++) {
        if (refutes(deliberate, theory, &all[i])) {
            return false;
        }
        evidence += all[i].response.turn != 0 && predict(deliberate, theory, &all[i]).is_clear;
    }
    return evidence >= LEAST_EVIDENCE;
}

static int count_slips(const Theory *theory)
{
    return (theory->always != 0) + (theory->never != 0) + (theory->inertia != INERTIA_RIGHT) +
           (theory->slip != SLIP_NONE);
}

static int complexity(const Theory *theory)
{
    return __builtin_popcountll(theory->always | theory->never) + count_slips(theory);
}

/* Up to two forces are added or left out wrongly, or else every switch is ignored. */
static Theory find_theory(const DeliberateCheck *deliberate, const GArray *cases)
{
    size_t forces = isnan(deliberate->check->sheet->inertia) ? 0 : declared_in_use()->force_count;
    Theory best = {0};
    for (size_t first = 0; first <= 2 * forces + 1; first++) {
        for (size_t second = first; second <= 2 * forces + 1; second++) {
            Set bits = (set_of(first) | set_of(second)) >> 1;
            Theory theory = {.always = bits >> 2 * forces != 0 ? forces_all()
                                                               : bits & (set_of(forces) - 1),
                             .never = bits >> forces & (set_of(forces) - 1)};
            theory.always &= ~theory.never;
            for (int i = 0; i < SLIP_COUNT * (forces > 0 ? INERTIA_MAX_SPEED + 1 : 1); i++) {
                theory.slip = (TurnSlip)(i % SLIP_COUNT);
                theory.inertia = (Inertia)(i / SLIP_COUNT);
                if ((complexity(&best) == 0 || complexity(&theory) < complexity(&best)) &&
                    fits(deliberate, cases, &theory)) {
                    best = theory;
                }
            }
        }
    }
    return best;
}

/* The best failure that the theory would not give if one of its slips were mended. */
static const Probe *showing(const DeliberateCheck *deliberate, const GArray *cases,
                            const GPtrArray *failures, Theory mended)
{
    for (size_t i = 0; i < failures->len; i++) {
        for (size_t j = 0; j < cases->len; j++) {
            const TurnCase *one = &g_array_index(cases, TurnCase, j);
            if (one->probe == failures->pdata[i] && refutes(deliberate, &mended, one)) {
                return one->probe;
            }
        }
    }
    return failures->pdata[0];
}

static void explain_theory(const DeliberateCheck *deliberate, const GArray *cases,
                           const GPtrArray *failures, Theory theory)
{
    static const char *const slips[SLIP_COUNT][3] = {
        {NULL},
        {"degrees", "gives the turn in degrees",
         "Your turn is in degrees. It should be in radians, like every other angle in the code."},
        {"turn-mirrored", "turns the wrong way",
         "Your turn has left and right swapped. A positive angle is to the right."},
        {"long-way-round", "turns the long way round",
         "To go left, it turns most of a circle to the right. A turn to the left is negative."}};
    g_autofree char *always = forces_join((unsigned)theory.always);
    g_autofree char *never = forces_join((unsigned)theory.never);
    Theory mended[] = {theory, theory, theory, theory};
    mended[0].always = mended[3].never = 0;
    mended[1].slip = SLIP_NONE;
    mended[2].inertia = INERTIA_RIGHT;
    if (theory.always != 0) {
        deliberate_find(deliberate, ASPECT_WHEN, "switch-ignored", "ignores a switch",
                        showing(deliberate, cases, failures, mended[0]),
                        g_strdup_printf("Your turn includes %s even when switched off.", always));
    }
    if (theory.slip != SLIP_NONE) {
        const char *const *slip = slips[theory.slip];
        deliberate_find(deliberate, ASPECT_DIRECTION, slip[0], slip[1],
                        showing(deliberate, cases, failures, mended[1]), g_strdup(slip[2]));
    }
    if (theory.inertia != INERTIA_RIGHT) {
        deliberate_find(deliberate, ASPECT_COMBINING, "wrong-inertia", "has the wrong inertia",
                        showing(deliberate, cases, failures, mended[2]),
                        theory.inertia != INERTIA_FITTED
                            ? g_strdup("Your inertia grows with a speed.")
                        : theory.fitted == 0
                            ? g_strdup("You add no inertia at all.")
                            : g_strdup_printf("Your inertia has a weight of %.4g.", theory.fitted));
    }
    if (theory.never != 0) {
        deliberate_find(deliberate, ASPECT_COMBINING, "force-left-out",
                        "leaves a force out of the sum",
                        showing(deliberate, cases, failures, mended[3]),
                        g_strdup_printf("Your turn leaves out %s, even when switched on.", never));
    }
}

/* What the wrong turns have in common, where no theory fits. */
static void explain_pattern(const DeliberateCheck *deliberate, const GPtrArray *failures)
{
    enum { ENOUGH = 5 };
    Check *check = deliberate->check;
    Set always_seen = ~(Set)0;
    Set always_on = forces_all();
    Set always_off = forces_all() & ~deliberate->off;
    Range turns = {INFINITY, 0};
    Range ratios = {INFINITY, -INFINITY};
    bool reversed = true;
    for (size_t i = 0; i < failures->len; i++) {
        const Probe *probe = failures->pdata[i];
        double own = check->replies[probe->index].response.turn;
        Turn turn = deliberate->expected[probe->index].turn;
        always_seen &= categories_in(probe);
        always_on &= switches_get(&probe->self);
        always_off &= ~switches_get(&probe->self);
        turns = (Range){fmin(turns.min, fabs(own)), fmax(turns.max, fabs(own))};
        ratios = (Range){fmin(ratios.min, own / turn.angle), fmax(ratios.max, own / turn.angle)};
        reversed &= turn.sum.fx < 0 && turn_agrees(turn, angle_signed(own + M_PI));
    }
    const Probe *first = failures->pdata[0];
    bool is_enough = failures->len >= ENOUGH;
    g_autofree char *company = categories_join(always_seen, "or");
    g_autofree char *forces = forces_join((unsigned)(always_on != 0 ? always_on : always_off));
    const char *kind = "turn";
    const char *title = "turns by the wrong angle";
    char *text = NULL;
    if (turns.max == 0 && turns.min == 0) {
        text = g_strdup("It asks for no turn where your forces call for one.");
    } else if (reversed) {
        text =
            g_strdup("The turn is half a circle out when the sum points backwards. " ATAN_ADVICE);
    } else if (first->count == 0 && isfinite(turns.min) &&
               deliberate->expected[first->index].turn.angle == 0) {
        kind = "turns-alone";
        title = "turns with nothing in sight";
        text = g_strdup("It turns even with nothing in sight.");
    } else if (is_enough && fabs(turns.max - turns.min) < 1e-6) {
        text =
            g_strdup_printf("Where it is wrong, the turn is always %.3g degrees. Ask for the whole "
                            "turn: the body limits it for you.",
                            degrees(turns.max));
    } else if (is_enough && fabs(ratios.max - ratios.min) < 0.01 * fabs(ratios.max)) {
        text = g_strdup_printf("The turn is always %.3g times what it should be.", ratios.max);
    } else if (is_enough && (always_on | always_off) != 0 && always_on != forces_all()) {
        text = g_strdup_printf("The turn is wrong only with %s switched %s.", forces,
                               always_on != 0 ? "on" : "off");
    } else if (is_enough && always_seen != 0) {
        kind = "turn-in-company";
        title = "turns wrongly only with certain things in sight";
        text = g_strdup_printf("The turn is wrong only when there are %s in sight.", company);
    } else {
        check->is_unexplained = true;
        text = g_strdup("The turn is not the one that your own forces call for.");
    }
    deliberate_find(deliberate, ASPECT_DIRECTION, kind, title, first, text);
}

int turns_explain(const DeliberateCheck *deliberate, const GPtrArray *failures)
{
    g_autoptr(GArray) cases = gather_cases(deliberate);
    Theory theory = find_theory(deliberate, cases);
    if (count_slips(&theory) > 0) {
        explain_theory(deliberate, cases, failures, theory);
    } else {
        explain_pattern(deliberate, failures);
    }
    return count_slips(&theory);
}
