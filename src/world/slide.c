#include "world/slide.h"

#include "base/error.h"
#include "world/declared.h"

#include <string.h>

Kind commonest_mover(const World *world, const State *state)
{
    size_t counts[KIND_COUNT] = {0};
    Kind commonest = declared_in_use()->steered;
    for (size_t i = 0; i < state->count; i++) {
        const Profile *profile = world_profile(world, &state->agents[i]);
        counts[profile->kind] += profile->forward_max > 0 ? 1 : 0;
        commonest = counts[profile->kind] > counts[commonest] ? profile->kind : commonest;
    }
    return commonest;
}

static bool find_setting(const World *world, const char *name, SlideSetting *setting,
                         GError **error)
{
    const char *dot = strchr(name, '.');
    const char *bare = dot != NULL ? dot + 1 : name;
    g_autofree char *owner = g_strndup(name, dot != NULL ? (size_t)(dot - name) : 0);
    setting->kind = commonest_mover(world, world_start(world));
    if (dot == NULL || kind_find(owner, &setting->kind)) {
        setting->attribute = attribute_find(BIT(setting->kind), bare);
    }
    if (setting->attribute == NULL && (dot == NULL || g_ascii_strcasecmp(owner, "world") == 0)) {
        setting->attribute = attribute_find(0, bare);
    }
    return (setting->attribute != NULL && setting->attribute->type != TYPE_TEXT) ||
           fail(error, "\"%s\" is no number, switch or choice of <%s> or <world>", name,
                kind_row(setting->kind)->name);
}

static bool read_range(SlideSetting *setting, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(setting->value, "..", 2);
    Range *range = &setting->range;
    return ends[0] == NULL ||
           (ends[1] != NULL && text_number(ends[0], &range->min, NULL) &&
            text_number(ends[1], &range->max, NULL) && range->min < range->max &&
            isfinite(range->max - range->min)) ||
           fail(error, "write a slider's range as %s=0..10", setting->attribute->name);
}

static bool check_value(SlideSetting *setting, GError **error)
{
    return attribute_parse(setting->attribute, &(AnyRecord){0}, setting->value, error);
}

static bool read_list(const World *world, const char *list,
                      bool (*finish)(SlideSetting *setting, GError **error),
                      SlideSettings *settings, GError **error)
{
    settings->count = 0;
    if (*list == '\0' || g_str_equal(list, "none")) {
        return true;
    }
    g_autoptr(GRegex) entry = g_regex_new(
        "([^\\s,;=()]+)(?:\\s*=\\s*([^\\s,;()]{0,30}))?\\s*(?:\\(([^)]{0,30})[^)]*\\))?", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(entry, list, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        if (settings->count == MOST_SLIDE_SETTINGS) {
            return fail(error, "there is room for only %d settings", MOST_SLIDE_SETTINGS);
        }
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        SlideSetting setting = {0};
        g_strlcpy(setting.value, g_strv_length(parts) > 2 ? parts[2] : "", sizeof setting.value);
        g_strlcpy(setting.label, g_strv_length(parts) > 3 ? parts[3] : "", sizeof setting.label);
        if (!find_setting(world, parts[1], &setting, error) || !finish(&setting, error)) {
            return false;
        }
        settings->each[settings->count++] = setting;
    }
    return true;
}

bool slide_read_sliders(const World *world, const char *list, SlideSettings *sliders,
                        GError **error)
{
    bool read = read_list(world, list, read_range, sliders, error);
    g_prefix_error(read ? NULL : error, "in sliders, ");
    return read;
}

bool slide_read_versus(const World *world, SlideSettings *settings, GError **error)
{
    bool read = read_list(world, world->settings.look.versus, check_value, settings, error);
    g_prefix_error(read ? NULL : error, "in versus, ");
    return read;
}

char *slide_setting_text(const SlideSetting *setting, const char *value)
{
    const char *owner = setting->attribute->kinds == 0 ? "world" : kind_row(setting->kind)->name;
    return g_strdup_printf("%s.%s=%s", owner, setting->attribute->name, value);
}

World *slide_parse_versus(const World *world, const char *text, Overrides overrides, GError **error)
{
    SlideSettings settings;
    if (!slide_read_versus(world, &settings, error) || settings.count == 0) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **set = overrides.sets; set != NULL && *set != NULL; set++) {
        g_strv_builder_add(builder, *set);
    }
    for (size_t i = 0; i < settings.count; i++) {
        g_autofree char *set = slide_setting_text(&settings.each[i], settings.each[i].value);
        g_strv_builder_add(builder, set);
    }
    g_auto(GStrv) sets = g_strv_builder_end(builder);
    overrides.sets = sets;
    return world_parse(world->name, text, &overrides, error);
}
