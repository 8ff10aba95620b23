#include "session/sliders.h"

#include "session/form.h"
#include "sim/options/edit.h"

enum { USUAL_SLIDERS = 5, USUAL_MOST_AGENTS = 400 };

/* With `only_weights`, those that stand for a force. Free with g_free. */
static char *usual_sliders(const World *world, bool only_weights)
{
    Form form = {.scope = SCOPE_KIND, .kind = commonest_mover(world, world_start(world))};
    const Profile *profile =
        &g_array_index(world->profiles, Profile, world->default_profiles[form.kind]);
    g_autoptr(GArray) rows = form_rows(&form);
    GString *names = g_string_new(NULL);
    for (guint i = 0, count = 0; i < rows->len && count < USUAL_SLIDERS; i++) {
        const FormRow *row = &g_array_index(rows, FormRow, i);
        if (row->is_main && (field_gloss(row->attribute) != NULL || !only_weights) &&
            row->attribute->type != TYPE_INTEGER &&
            edit_slider(world, row->attribute, profile).max > 0) {
            g_string_append_printf(names, "%s ", row->attribute->name);
            count++;
        }
    }
    return g_string_free(names, FALSE);
}

SlideSettings sliders_of(const Session *session)
{
    const World *world = session->start->world;
    const PlaylistItem *item = session_item(session);
    g_autofree char *list = g_strdup(world->settings.look.sliders);
    /* A student's story gets the whole screen. */
    for (int pass = 0; pass < 2 && *list == '\0' && (item == NULL || !item->foreign); pass++) {
        g_free(list);
        list = usual_sliders(world, pass == 0);
    }
    SlideSettings sliders;
    slide_read_sliders(world, session->document != NULL ? list : "", &sliders, NULL);
    return sliders;
}

static const void *record_of(const SlideSetting *slider, const Side *side, Blueprint *subject)
{
    *subject = form_subject_of_kind(side->shown, slider->kind);
    return slider->attribute->kinds == 0 ? (const void *)&moment_world(side->shown)->settings
                                         : subject;
}

static bool picks(const Attribute *attribute)
{
    return attribute->type == TYPE_SWITCH || attribute->type == TYPE_CHOICE;
}

SliderReading slider_read(const SlideSetting *slider, const Side *side)
{
    const Attribute *attribute = slider->attribute;
    Blueprint subject;
    const void *record = record_of(slider, side, &subject);
    Range range = slider->range.max > slider->range.min
                      ? slider->range
                      : edit_slider(moment_world(side->shown), attribute, &subject.profile);
    range = range.max > range.min ? range : (Range){1, USUAL_MOST_AGENTS};
    FieldNumber number = field_number(attribute, record, range);
    SliderReading reading = {*slider->label != '\0'           ? slider->label
                             : field_gloss(attribute) != NULL ? field_gloss(attribute)
                                                              : field_label(attribute),
                             .value = number.value,
                             .range = picks(attribute) ? attribute->range : number.slider,
                             .notch = picks(attribute) ? 1 : number.notch};
    const char *text = attribute->type == TYPE_SWITCH   ? (number.value != 0 ? "on" : "off")
                       : attribute->type == TYPE_CHOICE ? attribute->choices[(int)number.value]
                                                        : number.text;
    g_strlcpy(reading.text, text, sizeof reading.text);
    return reading;
}

void slider_set(Session *session, const SlideSetting *slider, double value, bool continues)
{
    const Attribute *attribute = slider->attribute;
    SliderReading now = slider_read(slider, &session->sides[0]);
    value = round(CLAMP(value, now.range.min, now.range.max) / now.notch) / round(1 / now.notch);
    g_autofree char *text = attribute->type == TYPE_SWITCH ? g_strdup(value != 0 ? "true" : "false")
                            : attribute->type == TYPE_CHOICE
                                ? g_strdup(attribute->choices[(int)value])
                                : field_from_number(attribute, value);
    if (value != now.value) {
        form_set(&(Form){.scope = SCOPE_KIND, .kind = slider->kind}, session, attribute, text,
                 continues);
    }
}

void sliders_compare(Session *session)
{
    SlideSettings sliders = sliders_of(session);
    g_autoptr(GString) versus = g_string_new(NULL);
    for (size_t i = 0; *session->start->world->settings.look.versus == '\0' && i < sliders.count;
         i++) {
        const SlideSetting *slider = &sliders.each[i];
        Blueprint subject;
        g_autofree char *value =
            attribute_format(slider->attribute, record_of(slider, &session->sides[0], &subject));
        g_autofree char *set = slide_setting_text(slider, value);
        g_string_append_printf(versus, "%s%s", i > 0 ? " " : "", set);
    }
    form_set(&(Form){.scope = SCOPE_WORLD}, session, attribute_find(0, "versus"), versus->str,
             false);
}

char *side_label(const Side *side)
{
    const Session *session = side->session;
    const Side *sides = session->sides;
    g_autofree char *brain = session->side_count == 1 || session_has_two_brains(session)
                                 ? script_label(side->script)
                                 : NULL;
    GString *label = g_string_new(brain);
    SlideSettings held;
    slide_read_versus(session->start->world, &held, NULL);
    SlideSettings sliders = sliders_of(session);
    for (size_t i = 0; session->side_count > 1 && i < held.count; i++) {
        const SlideSetting *setting = &held.each[i];
        for (size_t k = 0; k < sliders.count && *setting->label == '\0'; k++) {
            bool same = sliders.each[k].attribute == setting->attribute &&
                        sliders.each[k].kind == setting->kind;
            setting = same ? &sliders.each[k] : setting;
        }
        if (slider_read(setting, &sides[0]).value != slider_read(setting, &sides[1]).value) {
            SliderReading reading = slider_read(setting, side);
            g_string_append_printf(label, "%s%s %s", label->len > 0 ? ", " : "", reading.label,
                                   reading.text);
        }
    }
    if (label->len == 0) {
        g_string_append(label, side == sides ? "with the sliders" : "as it was");
    }
    return g_string_free(label, FALSE);
}
