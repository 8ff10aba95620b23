#include "grader/key/dependence.h"

#include "base/angle.h"

enum { MOST_BASES = 24 };

double input_changed(const Probe *probe, ProbeInput input, int change)
{
    static const double factors[INPUT_CHANGES] = {1.03, 0.3, 3};
    static const double turns[INPUT_CHANGES] = {0.03, -1.1, 2.3};
    static const double colors[INPUT_CHANGES] = {0x0000ff, 0xffff00, 0x000000};
    const DeclaredSetting *setting = input_setting(input);
    double value = input >= INPUT_OWN_SPEED || probe->count > 0 ? input_get(probe, input) : 0;
    if (input == INPUT_CATEGORY) {
        return fmod(value + 1 + change, USUAL_CATEGORIES);
    }
    if (input == INPUT_COLOR || input == INPUT_OWN_COLOR) {
        ProbeInput other = input == INPUT_COLOR ? INPUT_OWN_COLOR : INPUT_COLOR;
        return change == 2 && probe->count > 0 ? input_get(probe, other) : colors[change];
    }
    if (setting == NULL && input_is_angle(input)) {
        return angle_signed(value + turns[change]);
    }
    if (setting != NULL && setting->row.type != TYPE_NUMBER && setting->row.type != TYPE_ANGLE) {
        Range range = setting_range(setting);
        return change == 0 ? MIN(value + 1, range.max) : change == 1 ? range.min : range.max;
    }
    if (setting == NULL && input_is_whole(input)) {
        return fmod(value + 1 + change, sense_field((Sense)input)->usual.max + 1);
    }
    return value != 0 ? value * factors[change] : factors[change] - factors[1];
}

GPtrArray *dependence_probes(const GPtrArray *sheet_probes, size_t reading)
{
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    for (size_t most = 1; most <= 5 && bases->len == 0; most += 4) {
        for (size_t i = 0; i < sheet_probes->len; i++) {
            Probe *probe = sheet_probes->pdata[i];
            if (probe->source == SOURCE_PUBLIC && probe->count >= 1 && probe->count <= most &&
                !probe->is_member && force_acts(probe->answers[reading], probe)) {
                g_ptr_array_add(bases, probe);
            }
        }
    }
    GPtrArray *probes = probe_list_new();
    size_t count = MIN(bases->len, MOST_BASES);
    for (size_t i = 0; i < count; i++) {
        const Probe *base = bases->pdata[i * bases->len / count];
        g_ptr_array_add(probes, probe_copy(base));
        for (ProbeInput input = 0; input < input_count(); input++) {
            for (int change = 0; change < INPUT_CHANGES && !input_is_switch(input); change++) {
                g_ptr_array_add(probes,
                                probe_with(base, input, input_changed(base, input, change)));
            }
        }
    }
    return probes;
}

static void compare(Dependence *dependence, Set input, int change, WeightedForce base,
                    WeightedForce changed)
{
    if (!force_is_finite(base) || !force_is_finite(changed)) {
        return;
    }
    if (force_is_zero(base) || force_is_zero(changed)) {
        dependence->when |= force_is_zero(base) != force_is_zero(changed) ? input : 0;
        return;
    }
    dependence->direction |= directions_agree(changed, base, 0) ? 0 : input;
    if (!weights_agree(changed, base, 0)) {
        dependence->weight |= input;
        bool strengthens = (force_weight(changed) > force_weight(base)) == (change != 1);
        *(strengthens ? &dependence->strengthens : &dependence->weakens) |= input;
    }
}

/* Reads one probe's answer and those to its copies, and returns how many that is. */
static size_t read_base(Dependence *dependence, const WeightedForce *answers)
{
    size_t i = 1;
    for (ProbeInput input = 0; input < input_count(); input++) {
        for (int change = 0; change < INPUT_CHANGES && !input_is_switch(input); change++) {
            compare(dependence, set_of(input), change, answers[0], answers[i++]);
        }
    }
    return i;
}

Dependence dependence_read(const WeightedForce *answers, size_t count)
{
    Dependence dependence = {0};
    for (size_t i = 0; i < count;) {
        i += read_base(&dependence, answers + i);
    }
    return dependence;
}

Set dependence_usual_weight(const WeightedForce *answers, size_t count)
{
    int votes[64] = {0};
    for (size_t i = 0; i < count;) {
        Dependence one = {0};
        bool acts = !force_is_zero(answers[i]);
        i += read_base(&one, answers + i);
        for (ProbeInput input = 0; acts && input < input_count(); input++) {
            votes[input] += set_has(one.weight, input) ? 1 : -1;
        }
    }
    Set usual = 0;
    for (ProbeInput input = 0; input < input_count(); input++) {
        usual |= votes[input] > 0 ? set_of(input) : 0;
    }
    return usual;
}
