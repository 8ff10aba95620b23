/* Saying which way a force points, by finding a formula that fits the student's own answers. */
#include "grader/check/force.h"

#include "base/angle.h"

/* What a slip starts from. */
typedef enum {
    FROM_EXPECTED,
    FROM_ANGLE,
    FROM_ORIENTATION,
    FROM_FORWARDS,   /* the expected direction, turned half round if it points backwards */
    FROM_WEIGHT,     /* the expected weight, as an angle */
    FROM_OWN_SIDE,   /* 1 for a thing on the right, and -1 for one on the left */
    FROM_ANGLE_SIDE, /* the thing's angle, with the offset away from its side */
} SlipOrigin;

#define TO_DEGREES (180 / M_PI)
#define FITTED NAN
#define DEGREES_WORDS                                                                              \
    "degrees", DEGREES_TITLE,                                                                      \
        "Its direction mixes degrees with radians. " RADIANS_ADVICE                                \
        " Half a turn is M_PI, not 180."

/* The force points at `factor` times the origin, plus `offset`. */
struct DirectionSlip {
    SlipOrigin origin;
    double factor, offset;
    const char *kind, *title;
    const char *text; /* "THING" stands for the category, and "ANGLE" for the offset */
};

static const DirectionSlip slips[] = {
    {FROM_ANGLE, 1, 0, "towards", "points at the thing", "It points straight at the THING."},
    {FROM_ANGLE, 1, M_PI, "away", "points away from the thing",
     "It points straight away from the THING."},
    {FROM_EXPECTED, 1, M_PI, "opposite", "points the opposite way",
     "It points exactly the opposite way."},
    {FROM_ANGLE, -1, 0, "mirrored", "mirrors the angle",
     "Your force mirrors the angle: it points at minus the THING's angle."},
    {FROM_EXPECTED, -1, 0, "left-for-right", "has left and right swapped",
     "It has left and right swapped. A positive angle is to the right."},
    {FROM_ORIENTATION, 1, 0, "along", "points the way that the thing is heading",
     "It points the way that the THING is heading."},
    {FROM_ORIENTATION, 1, M_PI, "against", "points against the way that the thing is heading",
     "It points against the way that the THING is heading."},
    {FROM_EXPECTED, -1, M_PI / 2, "x-for-y", "has fx and fy swapped",
     "It has ahead and sideways swapped. fx goes with cos and fy with sin, and atan2() takes y "
     "first."},
    {FROM_ANGLE, 0, 0, "ahead", "always points straight ahead", "It always points straight ahead."},
    {FROM_FORWARDS, 1, 0, "never-backwards", "never points backwards",
     "It is half a turn out whenever it should point backwards. " ATAN_ADVICE},
    {FROM_WEIGHT, 1, 0, "swapped", "has its weight and its angle swapped",
     "Its angle is the number that its weight should be. force_make() takes the weight first, and "
     "then the angle."},
    {FROM_EXPECTED, TO_DEGREES, 0, DEGREES_WORDS},
    {FROM_EXPECTED, 1 / TO_DEGREES, 0, DEGREES_WORDS},
    {FROM_EXPECTED, 1, 180 - M_PI, DEGREES_WORDS},
    {FROM_EXPECTED, 1, M_PI - 180, DEGREES_WORDS},
    {FROM_ANGLE, TO_DEGREES, 180, DEGREES_WORDS},
    {FROM_ANGLE, TO_DEGREES, M_PI, DEGREES_WORDS},
    {FROM_ANGLE, 1 / TO_DEGREES, M_PI, DEGREES_WORDS},
    {FROM_EXPECTED, 1, FITTED, "turned", "is turned by a fixed angle",
     "It always points ANGLE of where it should."},
    {FROM_ANGLE, 0, FITTED, "fixed-angle", "always points the same way",
     "It always points ANGLE, wherever the THING is."},
    {FROM_ANGLE, 0, FITTED, "fixed-angle", "always points the same way", "It always points ANGLE."},
    {FROM_OWN_SIDE, 0, FITTED, "fixed-sides", "points at a fixed angle to either side",
     "For a THING anywhere on the right it points ANGLE, whatever the settings, and for one on "
     "the left the mirror image of that."},
    {FROM_ANGLE, 1, FITTED, "beside", "points at a fixed angle from the thing",
     "It always points ANGLE of the THING."},
    {FROM_ANGLE_SIDE, 1, FITTED, "beside", "points at a fixed angle from the thing",
     "For a THING on the right it points ANGLE of it, and for one on the left the mirror image of "
     "that."},
};

static double predict(const DirectionSlip *slip, double offset, const Percept *thing,
                      WeightedForce expected)
{
    double side = thing->angle > 0 ? 1 : -1;
    const double origins[] = {[FROM_EXPECTED] = force_angle(expected),
                              [FROM_ANGLE] = thing->angle,
                              [FROM_ORIENTATION] = thing->orientation,
                              [FROM_FORWARDS] =
                                  force_angle(force_scale(expected, expected.fx < 0 ? -1 : 1)),
                              [FROM_WEIGHT] = force_weight(expected),
                              [FROM_OWN_SIDE] = 0,
                              [FROM_ANGLE_SIDE] = thing->angle};
    return slip->factor * origins[slip->origin] +
           offset * (slip->origin >= FROM_OWN_SIDE ? side : 1);
}

static const Percept *thing_in(const Probe *probe)
{
    static const Percept nothing;
    return probe->count > 0 ? probe->percepts : &nothing;
}

/* How far the student's direction is from the slip's. */
static double miss(const ForceCheck *force, const DirectionSlip *slip, double offset,
                   const Probe *probe)
{
    double angle = predict(slip, offset, thing_in(probe), force->expected[probe->index]);
    double turn = force_turn(force_make(1, angle), force->got[probe->index]);
    /* A negative weight turns it half round. */
    return slip->origin == FROM_WEIGHT ? angle_signed(2 * turn) : turn;
}

static bool is_comparable(const ForceCheck *force, const Probe *probe)
{
    WeightedForce got = force->got[probe->index];
    bool is_simple = force_ignores_things(force)
                         ? probe->count <= 1
                         : probe->count == 1 && probe->percepts[0].angle != 0;
    return is_simple && force_is_finite(got) && !force_is_zero(got) &&
           force_acts(force->expected[probe->index], probe);
}

static bool fits(ForceCheck *force, const DirectionSlip *slip)
{
    size_t compared = 0;
    size_t missed = 0;
    force->slip_angle = slip->offset;
    for (size_t i = 0; i < force->check->sheet->public_count && missed <= 3 + compared / 20; i++) {
        const Probe *probe = check_probe(force->check, i);
        if (!is_comparable(force, probe)) {
            continue;
        }
        if (isnan(force->slip_angle)) {
            bool flips = slip->origin >= FROM_OWN_SIDE && thing_in(probe)->angle < 0;
            force->slip_angle = miss(force, slip, 0, probe) * (flips ? -1 : 1);
        }
        compared++;
        missed += fabs(miss(force, slip, force->slip_angle, probe)) > 0.01;
    }
    /* With no offset, it would fit any direction that is only rarely wrong. */
    return compared >= 5 && missed <= compared / 20 &&
           !(isnan(slip->offset) && fabs(force->slip_angle) < 0.001);
}

void direction_fit(ForceCheck *force)
{
    force->slip = NULL;
    size_t wrong = 0;
    size_t compared = 0;
    for (size_t i = 0; i < force->check->sheet->public_count; i++) {
        wrong += set_has(force->check->judgements[i].faults, ASPECT_DIRECTION);
        compared += is_comparable(force, check_probe(force->check, i));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(slips) && force->slip == NULL && wrong > compared / 8;
         i++) {
        bool may_be = !force_ignores_things(force) || strstr(slips[i].text, "THING") == NULL;
        force->slip = may_be && fits(force, &slips[i]) ? &slips[i] : NULL;
    }
}

double direction_slipped(const ForceCheck *force, WeightedForce expected)
{
    const DirectionSlip *slip = force->slip;
    return slip != NULL && (slip->origin == FROM_EXPECTED || slip->origin == FROM_FORWARDS)
               ? predict(slip, force->slip_angle, &(Percept){0}, expected)
               : NAN;
}

void direction_explain(ForceCheck *force, const GPtrArray *failures)
{
    const DirectionSlip *slip = force->slip;
    for (size_t i = 0; slip != NULL && i < failures->len; i++) {
        const Probe *probe = failures->pdata[i];
        if (is_comparable(force, probe) &&
            fabs(miss(force, slip, force->slip_angle, probe)) <= 0.01) {
            g_autoptr(GString) text = g_string_new(slip->text);
            g_autofree char *angle = side_words(force->slip_angle, "straight ahead");
            g_string_replace(text, "THING", category_word(thing_in(probe)->category), 0);
            g_string_replace(text, " a obstacle", " an obstacle", 0);
            g_string_replace(text, "ANGLE", angle, 0);
            bool only_defaults = slip->origin == FROM_OWN_SIDE && suits_defaults(failures);
            force_find(force, only_defaults ? "defaults" : slip->kind,
                       only_defaults ? DEFAULTS_TITLE : slip->title, probe,
                       slip->origin == FROM_ORIENTATION ? set_of(INPUT_ORIENTATION) : 0, "%s",
                       text->str);
            return;
        }
    }
    if (!force_find_dependence(force, failures)) {
        const Probe *probe = failures->pdata[0];
        g_autofree char *turn = side_words(
            force_turn(force->expected[probe->index], force->got[probe->index]), "a little");
        force_find(force, "direction", "points the wrong way", probe, 0,
                   "Here it points %s of where it should. It is out by other amounts elsewhere.",
                   turn);
    }
}
