#include "grader/key/making.h"

#include "base/angle.h"
#include "sim/sense.h"

static const double palette[] = {0x960096, 0x0000ff, 0xff0000, 0x00a000, 0xff8c00, 0xffff00, 0};

static double invent_color(Random *random)
{
    return invent_chance(random, 0.75) ? palette[random_below(random, G_N_ELEMENTS(palette))]
                                       : (double)random_below(random, 1 << 24);
}

/* In steps, so that reports read easily; their fractions catch a cast to int. It is never 0, nor
 * so near the default that a typed-in number would pass. */
static double invent_setting(Random *random, const DeclaredSetting *setting)
{
    Range range = setting_range(setting);
    if (setting->row.type != TYPE_NUMBER && setting->row.type != TYPE_ANGLE) {
        return range.min + (double)random_below(random, (size_t)(range.max - range.min) + 1);
    }
    bool is_angle = setting->row.type == TYPE_ANGLE;
    Range shown = is_angle ? setting->row.slider : range;
    double usual = setting->row.fallback;
    /* The built-in sliders go to 0, and code may count on `separation` being below `detection`. */
    if (setting->field != NULL && shown.min == 0 && usual > 0) {
        shown = (Range){0.45 * usual, MIN(2.2 * usual, shown.max)};
    }
    double span = shown.max - shown.min;
    double step = 2.5e-6;
    while (step * 100 <= span && step < 2) {
        step *= 10;
    }
    step = round(step * 1e7) / 1e7;
    for (int tries = 0; span > 0 && tries < 20; tries++) {
        double value = round(random_between(random, shown.min, shown.max) / step) * step;
        if (value >= shown.min && value <= shown.max && fabs(value) > span / 40 &&
            fabs(value - usual) > MIN(0.1 * fabs(usual), span / 8)) {
            return is_angle ? radians(value) : value;
        }
    }
    return setting_default(setting);
}

Flocker invent_flocker(Random *random, bool other_settings, bool other_body)
{
    Profile profile = blueprint_default(declared_in_use()->steered).profile;
    Flocker usual = flocker_make(&profile, profile.forward_max, NULL, NULL);
    g_autoptr(Probe) probe = probe_new(&usual, 0);
    for (ProbeInput input = INPUT_SETTING; other_settings && input < input_count(); input++) {
        input_set(probe, input, invent_setting(random, input_setting(input)));
    }
    if (other_body) {
        probe->self.max_speed = 1.5 + (double)random_below(random, 20) / 2;
        /* Often at a standstill or at full speed, and otherwise at no round number. */
        double speed = round(probe->self.max_speed * random_between(random, -3, 13)) / 10 + 0.03;
        probe->self.speed = CLAMP(speed, 0, probe->self.max_speed);
        input_set(probe, INPUT_OWN_COLOR, invent_color(random));
    }
    probe->self.with_extensions = false;
    switches_set(&probe->self, 0);
    return probe->self;
}

/* Near and far alike, and on the scale of each setting, any of which may be a length. */
static double invent_distance(Random *random, const Flocker *self)
{
    const Declared *declared = declared_in_use();
    double length = 0;
    for (int tries = 0; tries < 3 && length < 15 && declared->setting_count > 0; tries++) {
        length =
            setting_read(&declared->settings[random_below(random, declared->setting_count)], self);
    }
    static const double scales[] = {60, 150, 300, 300, 500, 1600};
    double scale = scales[random_below(random, G_N_ELEMENTS(scales))];
    return random_between(random, 0.02, 1) * (length >= 15 ? 1.5 * length : scale);
}

double invent_value(Random *random, const Flocker *self, ProbeInput input)
{
    switch (input) {
    case INPUT_CATEGORY:
        return (double)random_below(random, USUAL_CATEGORIES);
    case INPUT_DISTANCE:
        return invent_distance(random, self);
    case INPUT_SPEED:
        /* Never a round number, which the solution might compare it with. */
        return invent_chance(random, 0.15) ? 0 : 0.13 + (double)random_below(random, 40) / 4;
    case INPUT_COLOR:
        return invent_chance(random, 0.4) ? percept_get(&(Percept){.color = self->color}, input)
                                          : invent_color(random);
    default:
        /* Narrow cones mostly lie ahead, behind or abeam. */
        return invent_chance(random, 0.2)
                   ? (double)random_below(random, 4) * M_PI / 2 + random_between(random, -0.2, 0.2)
                   : random_between(random, -M_PI, M_PI);
    }
}

void invent_set(Percept *thing, ProbeInput input, double value)
{
    const double half_turn = 3.1415925; /* as a float, pi rounds to more than itself */
    value = input == INPUT_DISTANCE ? MAX(round(value * 10) / 10, 0.5)
            : input_is_angle(input) ? fmax(fmin(angle_signed(value), half_turn), -half_turn)
                                    : value;
    percept_set(thing, input, (float)value);
}

Percept invent_thing(Random *random, const Flocker *self)
{
    Percept thing = {0};
    for (ProbeInput input = 0; input <= INPUT_COLOR; input++) {
        invent_set(&thing, input, invent_value(random, self, input));
    }
    /* Rocks and lights mostly look as they do in a world. */
    if (thing.category >= OBSTACLE && invent_chance(random, 0.8)) {
        thing.speed = 0;
        percept_set(&thing, INPUT_COLOR, thing.category == LIGHT ? 0xffff00 : 0);
    }
    return thing;
}

Percept invent_similar(Random *random, const Percept *thing)
{
    Percept similar = *thing;
    invent_set(&similar, INPUT_DISTANCE, thing->distance * random_between(random, 0.94, 1.06));
    invent_set(&similar, INPUT_ANGLE, thing->angle + random_between(random, -0.1, 0.1));
    invent_set(&similar, INPUT_ORIENTATION, thing->orientation + random_between(random, -0.3, 0.3));
    return similar;
}

/* An amount is often 0, and more often small than large. */
static double invent_further_value(Random *random, ProbeInput input)
{
    Range usual = sense_field((Sense)input)->usual;
    double unit = random_unit(random);
    if (input_is_angle(input)) {
        return random_between(random, usual.min, usual.max);
    }
    if (input_is_whole(input)) {
        return usual.min + floor(unit * (usual.max - usual.min + 1));
    }
    return usual.min == 0 && invent_chance(random, 0.2)
               ? 0
               : round((usual.min + unit * unit * unit * (usual.max - usual.min)) * 1e3) / 1e3 +
                     3e-4;
}

double invent_input(Random *random, const Flocker *self, ProbeInput input)
{
    if (input_is_further(input)) {
        return invent_further_value(random, input);
    }
    if (input == INPUT_OWN_SPEED) {
        double share = random_between(random, -0.2, 1.2);
        return self->max_speed * CLAMP(share, 0, 1);
    }
    return input == INPUT_MAX_SPEED ? random_between(random, MAX(self->speed, 0.5), 15)
           : input < INPUT_SETTING  ? invent_value(random, self, input)
                                    : invent_setting(random, input_setting(input));
}

void invent_further(Random *random, Set further, Percept *thing)
{
    if (set_has(further, INPUT_CATEGORY) && random_below(random, CATEGORY_COUNT) == NEST_SITE) {
        thing->category = NEST_SITE;
    }
    for (ProbeInput input = INPUT_COLOR + 1; input < INPUT_OWN_SPEED; input++) {
        if (set_has(further, input)) {
            invent_set(thing, input, invent_further_value(random, input));
        }
    }
}

void invent_further_own(Random *random, Set further, Flocker *self)
{
    bool smells_nothing = set_has(further, SENSE_SMELL) && invent_chance(random, 0.25);
    for (ProbeInput input = INPUT_OWN_COLOR + 1; input < INPUT_SETTING; input++) {
        if (set_has(further, input)) {
            bool is_zero = smells_nothing && (Sense)input >= SENSE_SMELL;
            sense_set((Sense)input, self, NULL, is_zero ? 0 : invent_further_value(random, input));
        }
    }
}
