#include "grader/key/probe.h"

#include <string.h>

#define WEIGHT_SLACK 2e-4 /* of the weight */
#define ANGLE_SLACK 2e-3  /* radians: enough for a pi of 3.14 */

G_STATIC_ASSERT(INPUT_SETTING + MAX_SETTINGS <= 64);

Probe *probe_new(const Flocker *self, size_t count)
{
    Probe *probe = g_malloc0(sizeof *probe + count * sizeof(Percept));
    probe->self = *self;
    probe->count = count;
    return probe;
}

Probe *probe_seeing(const Probe *probe, const Percept *percepts, size_t count)
{
    Probe *copy = g_malloc(sizeof *copy + count * sizeof(Percept));
    *copy = *probe;
    copy->count = count;
    copy->members = copy->next = NULL;
    memcpy(copy->percepts, percepts, count * sizeof(Percept));
    return copy;
}

Probe *probe_copy(const Probe *probe)
{
    return probe_seeing(probe, probe->percepts, probe->count);
}

Probe *probe_with(const Probe *probe, ProbeInput input, double value)
{
    Probe *copy = probe_copy(probe);
    input_set(copy, input, value);
    return copy;
}

void probe_complete_things(Probe *probe)
{
    enum { USUAL_SIZE = 10, SPARE_IDS = 1000 };
    for (size_t i = 0; i < probe->count; i++) {
        Percept *thing = &probe->percepts[i];
        thing->size = thing->size > 0 ? thing->size : USUAL_SIZE;
        for (size_t j = 0; j < i; j++) {
            thing->id = thing->id == probe->percepts[j].id ? 0 : thing->id;
        }
        thing->id = thing->id > 0 ? thing->id : SPARE_IDS + (int)i;
    }
}

GPtrArray *probe_list_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

ProbeInput input_count(void)
{
    return (ProbeInput)(INPUT_SETTING + declared_in_use()->setting_count);
}

const DeclaredSetting *input_setting(ProbeInput input)
{
    return input >= INPUT_SETTING ? &declared_in_use()->settings[input - INPUT_SETTING] : NULL;
}

bool input_is_angle(ProbeInput input)
{
    return input < INPUT_SETTING ? sense_field((Sense)input)->type == HOLDS_ANGLE
                                 : input_setting(input)->row.type == TYPE_ANGLE;
}

bool input_is_whole(ProbeInput input)
{
    return !input_is_angle(input) &&
           (input < INPUT_SETTING ? sense_field((Sense)input)->type != HOLDS_NUMBER
                                  : input_setting(input)->row.type != TYPE_NUMBER);
}

bool input_is_switch(ProbeInput input)
{
    const Declared *declared = declared_in_use();
    for (size_t force = 0; input >= INPUT_SETTING && force < declared->force_count; force++) {
        if (declared->forces[force].setting == (int)(input - INPUT_SETTING)) {
            return true;
        }
    }
    return false;
}

double percept_get(const Percept *percept, ProbeInput input)
{
    return sense_get((Sense)input, NULL, percept);
}

void percept_set(Percept *percept, ProbeInput input, double value)
{
    sense_set((Sense)input, NULL, percept, value);
}

double input_get(const Probe *probe, ProbeInput input)
{
    return input < INPUT_SETTING ? sense_get((Sense)input, &probe->self, probe->percepts)
                                 : setting_read(input_setting(input), &probe->self);
}

void input_set(Probe *probe, ProbeInput input, double value)
{
    for (size_t i = 0; input < INPUT_OWN_SPEED && i < probe->count; i++) {
        percept_set(&probe->percepts[i], input, value);
    }
    if (input >= INPUT_SETTING) {
        setting_write(input_setting(input), &probe->self, value);
    } else if (input >= INPUT_OWN_SPEED) {
        sense_set((Sense)input, &probe->self, NULL, value);
    }
}

Set settings_changed(const Probe *probe)
{
    Set changed = 0;
    for (ProbeInput input = INPUT_SETTING; input < input_count(); input++) {
        if (input_get(probe, input) != setting_default(input_setting(input)) &&
            !input_is_switch(input)) {
            changed |= set_of(input);
        }
    }
    return changed;
}

Set switches_get(const Flocker *self)
{
    const Declared *declared = declared_in_use();
    Set forces = 0;
    for (size_t force = 0; force < declared->force_count; force++) {
        forces |= force_is_on(declared, force, self) ? set_of(force) : 0;
    }
    return forces;
}

static void switches_write(Flocker *self, Set forces, bool on)
{
    const Declared *declared = declared_in_use();
    for (size_t force = 0; force < declared->force_count; force++) {
        if (set_has(forces, force) && declared->forces[force].setting != NO_SWITCH) {
            setting_write(&declared->settings[declared->forces[force].setting], self, on);
        }
    }
}

void switches_clear(Flocker *self, Set forces)
{
    switches_write(self, forces, false);
}

void switches_set(Flocker *self, Set forces)
{
    switches_write(self, ~forces, false);
    switches_write(self, forces, true);
}

bool weights_agree(WeightedForce got, WeightedForce expected, double tolerance)
{
    double weight = force_weight(expected);
    return fabs(force_weight(got) - weight) <= tolerance + WEIGHT_SLACK * weight;
}

bool directions_agree(WeightedForce got, WeightedForce expected, double tolerance)
{
    double weight = force_weight(expected);
    return force_is_finite(got) && force_weight(got) > 0 && weight > 0 &&
           fabs(force_turn(expected, got)) <= ANGLE_SLACK + tolerance / weight;
}

bool forces_agree(WeightedForce got, WeightedForce expected, double tolerance)
{
    return force_distance(got, expected) <= tolerance ||
           (weights_agree(got, expected, tolerance) && directions_agree(got, expected, tolerance));
}
