#include "world/declared.h"

#include "base/error.h"

#include <string.h>

const char *const decision_fields[] = {"clearance", "separation", "alignment",
                                       "centering", "following",  NULL};

/* The attribute and the member of FlockerAttributes for each of the course's settings. The first
 * five are the switches of a Decision's forces. */
static const struct {
    const char *name, *member;
} fields[] = {
    {"clear", "avoids_obstacles"},
    {"evade", "avoids_collisions"},
    {"align", "aligns_with_neighbors"},
    {"center", "does_centering"},
    {"follow", "follows_light"},
    {"clearance", "clearance"},
    {"cone", "cone"},
    {"separation", "separation"},
    {"detection", "detection"},
    {"ow", "obstacle_weight"},
    {"sw", "separation_weight"},
    {"aw", "alignment_weight"},
    {"cw", "centering_weight"},
    {"lw", "follow_weight"},
};

int declared_find_setting(const Declared *declared, const char *name)
{
    for (size_t i = 0; i < declared->setting_count; i++) {
        if (g_ascii_strcasecmp(declared->settings[i].row.name, name) == 0) {
            return (int)i;
        }
    }
    return NO_SWITCH;
}

static DeclaredSetting *append(Declared *declared, DeclaredSetting setting)
{
    setting.row.kinds = BIT(declared->steered);
    setting.row.original &= declared->steered == KIND_FLOCKER;
    declared->settings[declared->setting_count] = setting;
    return &declared->settings[declared->setting_count++];
}

DeclaredSetting *declared_add_setting(Declared *declared, const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (g_ascii_strcasecmp(fields[i].name, name) == 0) {
            const Attribute *row = attribute_find_built_in(BIT(KIND_FLOCKER), name);
            size_t at =
                offsetof(Flocker, flocking) + row->offset - offsetof(Blueprint, profile.flocking);
            return append(declared, (DeclaredSetting){*row, at, fields[i].member});
        }
    }
    size_t added = 0;
    for (size_t i = 0; i < declared->setting_count; i++) {
        added += declared->settings[i].field == NULL;
    }
    const Attribute *namesake = attribute_find_built_in(BIT(declared->steered), name);
    if (namesake != NULL && !namesake->gives_way) {
        fail(error, "<%s> already has an attribute \"%s\"; choose another name",
             kind_row(declared->steered)->name, name);
        return NULL;
    }
    if (added == FLOCKWORK_MAX_ADDED) {
        fail(error, "an assignment can add %d settings at most", FLOCKWORK_MAX_ADDED);
        return NULL;
    }
    size_t at = added * sizeof(union FlockworkValue);
    Attribute row = {.name = name,
                     .offset = offsetof(Blueprint, profile.added) + at,
                     .type = TYPE_NUMBER,
                     .help = "A setting of the assignment."};
    return append(declared, (DeclaredSetting){row, offsetof(Flocker, added) + at, NULL});
}

static char type_letter(const DeclaredSetting *setting)
{
    AttributeType type = setting->row.type;
    return (char)(type == TYPE_SWITCH ? 'o' : type == TYPE_INTEGER ? 'w' : 'n');
}

static const Declared *in_use;
static struct FlockworkNames names;

void declared_use(const Declared *declared)
{
    const Attribute *rows[MAX_SETTINGS];
    names = (struct FlockworkNames){.setting_count = declared->setting_count,
                                    .force_count = declared->force_count};
    for (size_t i = 0; i < declared->setting_count; i++) {
        rows[i] = &declared->settings[i].row;
        flockwork_copy_label(names.settings[i].name, rows[i]->name);
        names.settings[i].type = type_letter(&declared->settings[i]);
        names.settings[i].offset = declared->settings[i].offset;
    }
    for (size_t i = 0; i < declared->force_count; i++) {
        flockwork_copy_label(names.forces[i].name, declared->forces[i].name);
        names.forces[i].field = declared->forces[i].field;
    }
    attributes_extend(rows, declared->setting_count);
    in_use = declared;
}

const Declared *declared_in_use(void)
{
    static Declared course = {.steered = KIND_FLOCKER, .inertia = 1};
    if (in_use == NULL) {
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
            declared_add_setting(&course, fields[i].name, NULL);
        }
        for (int i = 0; i < DECISION_FORCES; i++) {
            course.forces[course.force_count++] = (DeclaredForce){decision_fields[i], i, i};
        }
        declared_use(&course);
    }
    return in_use;
}

const struct FlockworkNames *declared_names(void)
{
    declared_in_use();
    return &names;
}

double setting_read(const DeclaredSetting *setting, const Flocker *self)
{
    return flockwork_setting_at(self, setting->offset, type_letter(setting));
}

void setting_write(const DeclaredSetting *setting, Flocker *self, double value)
{
    Attribute row = setting->row;
    row.offset = setting->offset;
    row.type = row.type == TYPE_ANGLE ? TYPE_NUMBER : row.type;
    attribute_set(&row, self, value);
}

static double in_code(const DeclaredSetting *setting, double value)
{
    return setting->row.type == TYPE_ANGLE ? radians(value) : value;
}

double setting_default(const DeclaredSetting *setting)
{
    return in_code(setting, setting->row.fallback);
}

Range setting_range(const DeclaredSetting *setting)
{
    Range range = setting->row.type == TYPE_SWITCH ? setting->row.range : setting->row.slider;
    return (Range){in_code(setting, range.min), in_code(setting, range.max)};
}

bool force_is_on(const Declared *declared, size_t force, const Flocker *self)
{
    int setting = declared->forces[force].setting;
    return setting == NO_SWITCH || setting_read(&declared->settings[setting], self) != 0;
}

char *response_unknown_words(const Response *response)
{
    if (response->unknown_setting[0] == '\0') {
        return NULL;
    }
    const Declared *declared = declared_in_use();
    const char *known[MAX_SETTINGS + 1] = {NULL};
    for (size_t i = 0; i < declared->setting_count; i++) {
        known[i] = declared->settings[i].row.name;
    }
    g_autofree char *name = text_clean(response->unknown_setting, strlen(response->unknown_setting),
                                       FLOCKWORK_LABEL_SIZE);
    const char *nearest = text_nearest(name, known);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return g_strdup_printf("asked for the setting \"%s\", which this assignment does not have; "
                           "%s%s%s",
                           name, nearest != NULL ? "did you mean \"" : "it has ",
                           nearest != NULL ? nearest : all, nearest != NULL ? "\"?" : "");
}
