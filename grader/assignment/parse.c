/* What each element of assignment.xml means. An element that repeats the name of an inherited one
 * changes only the attributes that it gives. */
#include "grader/assignment/assignment.h"

#include "base/error.h"
#include "base/number.h"
#include "grader/assignment/element.h"
#include "grader/assignment/judge_names.h"
#include "sim/metrics.h"

#include <string.h>

enum { MOST_POINTS = 1000000, MOST_STEPS = 100000, USUAL_STEPS = 200, WORLD_STEPS = 1000 };
#define LARGEST_VALUE 1e9

static AttributeType type_of(const xmlNode *element, const Attribute *row)
{
    const char *type = element_text(element, "type", NULL);
    if (type == NULL) {
        bool in_degrees = row->unit != NULL &&
                          (g_str_has_prefix(row->unit, "deg") || g_str_equal(row->unit, "°"));
        return in_degrees ? TYPE_ANGLE : row->type;
    }
    return g_str_equal(type, "angle")     ? TYPE_ANGLE
           : g_str_equal(type, "integer") ? TYPE_INTEGER
           : g_str_equal(type, "switch")  ? TYPE_SWITCH
                                          : TYPE_NUMBER;
}

static bool read_values(const xmlNode *element, Attribute *row, bool is_new, GError **error)
{
    const char *text = element_text(element, "default", NULL);
    if (text == NULL && is_new && row->type != TYPE_SWITCH) {
        return element_fail(element, error, "the setting \"%s\" needs a default", row->name);
    }
    if (is_new) {
        row->fallback = 1;
        row->range =
            row->type == TYPE_SWITCH ? (Range){0, 1} : (Range){-LARGEST_VALUE, LARGEST_VALUE};
    }
    Blueprint trial = {0};
    g_autoptr(GError) wrong = NULL;
    if (text != NULL && !attribute_parse(row, &trial, text, &wrong)) {
        return element_fail(element, error, "<setting> default: %s%s", wrong->message,
                            text_switch(text, &(bool){false}, NULL) && row->type != TYPE_SWITCH
                                ? "; a switch needs type=\"switch\""
                                : "");
    }
    double usual = row->fallback = text != NULL ? attribute_get(row, &trial) : row->fallback;
    if (row->type == TYPE_SWITCH) {
        return true;
    }
    Range around =
        usual == 0 ? (Range){0, 1} : (Range){MIN(usual / 2, usual * 2), MAX(usual / 2, usual * 2)};
    row->slider = is_new ? around : row->slider;
    Range *slider = &row->slider;
    *slider = (Range){element_number(element, "from", MIN(slider->min, usual)),
                      element_number(element, "to", MAX(slider->max, usual))};
    if (is_new && slider->min >= 0) {
        row->range.min = 0;
    }
    if (slider->min >= slider->max || slider->min < row->range.min ||
        slider->max > row->range.max) {
        return element_fail(element, error,
                            "\"from\" must be less than \"to\", and both from %s to %s",
                            number_text(row->range.min).text, number_text(row->range.max).text);
    }
    return (usual >= slider->min && usual <= slider->max) ||
           element_fail(element, error, "the default, %s, must be from %s to %s",
                        number_text(usual).text, number_text(slider->min).text,
                        number_text(slider->max).text);
}

static bool read_setting(Assignment *assignment, const xmlNode *element, GError **error)
{
    Declared *declared = &assignment->declared;
    const char *name = element_text(element, "name", NULL);
    int found = declared_find_setting(declared, name);
    g_autoptr(GError) wrong = NULL;
    DeclaredSetting *setting = found != NO_SWITCH ? &declared->settings[found]
                                                  : declared_add_setting(declared, name, &wrong);
    if (setting == NULL) {
        return element_fail(element, error, "%s", wrong->message);
    }
    Attribute *row = &setting->row;
    bool is_new = found == NO_SWITCH && setting->field == NULL;
    row->unit = element_text(element, "unit", row->unit);
    row->help = element_text(element, "help", row->help);
    if (!is_new && type_of(element, row) != row->type) {
        return element_fail(
            element, error,
            "there is already a setting \"%s\", of another type; choose another name", name);
    }
    row->type = type_of(element, row);
    row->unit = row->type == TYPE_ANGLE ? "degrees" : row->unit;
    assignment->setting_wheres[setting - declared->settings] = element_where(element);
    return read_values(element, row, is_new, error);
}

/* A rubric has lines of these names, and a class's tables have such columns. */
static bool is_reserved(const char *name)
{
    static const char *const reserved[] = {"version", "seed",   "visibility", "total",   "name",
                                           "id",      "status", "notes",      "comment", "late",
                                           "due",     "bonus",  "sum",        "inertia", "variant",
                                           "public",  NULL};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strv_contains(reserved, lower);
}

/* The inherited part of this name, or a new one in its place among the kinds. */
static Part *place_part(Assignment *assignment, const xmlNode *element, PartKind kind,
                        GError **error)
{
    const char *name = element_text(element, "name", "deliberate");
    Part *part = (Part *)assignment_part(assignment, name);
    if (part != NULL && part->kind == kind) {
        return part;
    }
    if (part != NULL || is_reserved(name)) {
        element_fail(element, error, "\"%s\" already means something else; choose another name",
                     name);
        return NULL;
    }
    if (assignment->part_count == MAX_PARTS ||
        (kind == PART_FORCE && assignment->declared.force_count == MAX_FORCES)) {
        element_fail(element, error, "an assignment can have %d forces, and %d parts in all",
                     MAX_FORCES, MAX_PARTS);
        return NULL;
    }
    part = &assignment->parts[assignment->part_count++];
    for (; part > assignment->parts && part[-1].kind > kind; part--) {
        *part = part[-1];
    }
    *part = (Part){.name = name, .kind = kind, .points = NAN, .goal = {-INFINITY, INFINITY}};
    if (kind == PART_FORCE) {
        assignment->declared.forces[assignment->declared.force_count++] =
            (DeclaredForce){name, NO_FIELD, NO_SWITCH};
    }
    return part;
}

static bool read_readings(xmlNode *force, Part *part, GError **error)
{
    part->readings_mix = element_switch(force, "mix-readings", part->readings_mix);
    size_t count = 0;
    for (xmlNode *element = xmlFirstElementChild(force); element != NULL;
         element = xmlNextElementSibling(element)) {
        const char *name = element_text(element, "name", NULL);
        const char *define = element_text(element, "define", NULL);
        if (count == MAX_READINGS) {
            return element_fail(element, error, "a force can have %d readings", MAX_READINGS);
        }
        if ((define != NULL) != (count > 0) || (define != NULL && strchr(define, '-') != NULL)) {
            return element_fail(element, error,
                                "the first reading is the solution as it stands, with no "
                                "\"define\"; the other names a macro of C");
        }
        part->readings[count++] =
            (ForceReading){name, element_text(element, "words", "follows the hand-out"), define};
        part->reading_count = count;
    }
    return true;
}

static bool read_force(Assignment *assignment, xmlNode *element, Part *part, GError **error)
{
    Declared *declared = &assignment->declared;
    DeclaredForce *force = &declared->forces[part - assignment->parts];
    const char *name = element_text(element, "switch", NULL);
    force->setting = name != NULL ? declared_find_setting(declared, name) : force->setting;
    if (name != NULL && (force->setting == NO_SWITCH ||
                         declared->settings[force->setting].row.type != TYPE_SWITCH)) {
        return element_fail(element, error,
                            "there is no switch \"%s\"; declare it as <setting name=\"%s\" "
                            "type=\"switch\"/>",
                            name, name);
    }
    for (int field = 0; field < DECISION_FORCES; field++) {
        if (g_str_equal(element_text(element, "field", ""), decision_fields[field])) {
            force->field = field;
        }
    }
    for (const DeclaredForce *other = declared->forces;
         other < declared->forces + declared->force_count; other++) {
        if (other != force && force->field != NO_FIELD && other->field == force->field) {
            return element_fail(element, error, "that field already reports \"%s\"", other->name);
        }
    }
    return read_readings(element, part, error);
}

static bool add_sample(Assignment *assignment, const xmlNode *element, const char *world,
                       double steps, GError **error)
{
    if (steps < 0 || steps > MOST_STEPS || steps != floor(steps)) {
        return element_fail(element, error, "steps must be a whole number up to %d", MOST_STEPS);
    }
    size_t at = 0;
    while (at < assignment->sample_count && g_strcmp0(assignment->samples[at].world, world) != 0) {
        at++;
    }
    if (world == NULL || at == MAX_SAMPLES) {
        return world == NULL ||
               element_fail(element, error, "an assignment can name %d worlds", MAX_SAMPLES);
    }
    assignment->samples[at] =
        (SampleRun){world, steps > 0 ? (int)steps : USUAL_STEPS, element_where(element)};
    assignment->sample_count = MAX(assignment->sample_count, at + 1);
    return true;
}

/* Gives a trial its measure, and a world either that or a judge. */
static bool read_judge(const xmlNode *element, Part *part, GError **error)
{
    const char *judge = element_text(element, "judge", NULL);
    const char *measure = element_text(element, "measure", NULL);
    bool has_range = element_text(element, "from", element_text(element, "to", NULL)) != NULL;
    if (judge != NULL && measure != NULL) {
        return element_fail(element, error, "give \"%s\" a judge or a measure, not both",
                            part->name);
    }
    if (judge != NULL || measure != NULL || (part->judge == NULL && part->measure == NULL)) {
        const char *name = judge != NULL ? judge : measure != NULL ? measure : part->name;
        bool is_measured =
            part->kind == PART_TRIAL || measure != NULL || (judge == NULL && has_range);
        part->measure = is_measured ? name : NULL;
        part->judge = is_measured ? NULL : name;
    }
    g_autofree char *advice = element_advice("", world_judge_names);
    return part->judge == NULL || (part_judge(part) != JUDGE_GOAL && !has_range) ||
           element_fail(element, error, "\"%s\" needs a judge, or else a measure and its range; %s",
                        part->name, advice);
}

static bool read_goal(Assignment *assignment, const xmlNode *element, Part *part, GError **error)
{
    g_autofree char *code = assignment_text(assignment, MEASURES_FILE, NULL);
    g_autofree char *head =
        g_strdup_printf("\\b%s\\s*\\(\\s*(const\\s+)?Snapshot\\b", part->measure);
    part->has_own_measure = code != NULL && g_regex_match_simple(head, code, 0, 0);
    bool is_share = part_share(part) != SHARE_NONE;
    if (!part->has_own_measure && !is_share &&
        !g_strv_contains(metric_all_names(), part->measure)) {
        g_autoptr(GStrvBuilder) known = g_strv_builder_new();
        g_strv_builder_addv(known, (const char **)share_names);
        g_strv_builder_addv(known, (const char **)metric_all_names());
        g_auto(GStrv) names = g_strv_builder_end(known);
        g_autofree char *advice = element_advice(part->measure, (const char *const *)names);
        return element_fail(element, error,
                            "\"%s\" needs a measure, and " MEASURES_FILE
                            " has no double %s(const Snapshot *now); %s",
                            part->name, part->measure, advice);
    }
    Range *goal = &part->goal;
    *goal = (Range){element_number(element, "from", element_number(element, "goal", goal->min)),
                    element_number(element, "to", goal->max)};
    part->steps = part->steps == 0 && part->kind == PART_WORLD ? WORLD_STEPS : part->steps;
    if (part->kind == PART_TRIAL && (part->world == NULL || part->steps == 0)) {
        return element_fail(element, error, "a trial needs a world, its steps, and a goal");
    }
    if (goal->min > goal->max ||
        (isinf(goal->max) && (is_share ? goal->min <= 0 : isinf(goal->min))) ||
        (is_share && goal->min > 1)) {
        return element_fail(element, error,
                            "\"%s\" needs a goal: \"from\", \"to\", or both in that order%s",
                            part->name, is_share ? ". A share is above 0 and up to 1" : "");
    }
    double over = element_number(element, "over", part->over);
    part->over = (int)CLAMP(over, 0, part->steps);
    return part->over == over ||
           element_fail(element, error, "\"over\" must be a whole number of steps, up to %d",
                        part->steps);
}

/* A hidden world that no trial uses would be a silent gap in the grade. */
static bool check_hidden(const Assignment *assignment, GError **error)
{
    g_autoptr(GPtrArray) paths = assignment_list(assignment, HIDDEN_FOLDER "/*.xml");
    for (guint i = 0; i < paths->len; i++) {
        g_auto(GStrv) steps = g_strsplit(paths->pdata[i], "/", -1);
        const Part *part = assignment_part(assignment, steps[1]);
        if (part == NULL || part->kind != PART_TRIAL || !g_str_equal(part->name, steps[1])) {
            g_autofree char *path = assignment_path(assignment, paths->pdata[i]);
            return fail(error,
                        "%s: hidden worlds go in " HIDDEN_FOLDER
                        "/TRIAL/, where TRIAL is the name of a <trial>",
                        path);
        }
    }
    return true;
}

static bool read_part(Assignment *assignment, xmlNode *element, PartKind kind, GError **error)
{
    Part *part = place_part(assignment, element, kind, error);
    if (part == NULL) {
        return false;
    }
    part->where = element_where(element);
    part->world = element_text(element, "world", part->world);
    double points = part->points = element_number(element, "points", part->points);
    double steps = element_number(element, "steps", part->steps);
    if (!(points >= 0 && points <= MOST_POINTS) ||
        fabs(points * 100 - round(points * 100)) > 1e-6) {
        return element_fail(element, error,
                            "\"%s\" needs points, from 0 to %d and to two decimal places at most",
                            part->name, MOST_POINTS);
    }
    if (!add_sample(assignment, element, part->world, steps, error)) {
        return false;
    }
    part->steps = (int)steps;
    if (kind == PART_FORCE) {
        return read_force(assignment, element, part, error);
    }
    if (kind == PART_DELIBERATE) {
        Declared *declared = &assignment->declared;
        declared->inertia = element_number(element, "inertia", declared->inertia);
        return true;
    }
    return read_judge(element, part, error) &&
           (part->measure == NULL || read_goal(assignment, element, part, error));
}

static bool read_choice(Assignment *assignment, xmlNode *element, GError **error)
{
    const char *name = element_text(element, "name", NULL);
    size_t at = 0;
    while (at < assignment->choice_count && !g_str_equal(assignment->choices[at].name, name)) {
        at++;
    }
    if (at == MAX_CHOICES || xmlChildElementCount(element) > MAX_OPTIONS || strchr(name, '-')) {
        return element_fail(element, error,
                            "there can be %d choices of %d options, and their names have no \"-\"",
                            MAX_CHOICES, MAX_OPTIONS);
    }
    assignment->choice_count = MAX(assignment->choice_count, at + 1);
    Choice *choice = &assignment->choices[at];
    *choice = (Choice){.name = name, .where = element_where(element)};
    for (xmlNode *child = xmlFirstElementChild(element); child != NULL;
         child = xmlNextElementSibling(child)) {
        ChoiceOption option = {element_text(child, "name", NULL), element_text(child, "code", ""),
                               element_text(child, "words", "")};
        if (*option.code == '\0' || *option.words == '\0') {
            return element_fail(child, error, "an <option> needs its code and its words");
        }
        choice->options[choice->option_count++] = option;
    }
    return true;
}

/* Anything but a setting. */
static bool read_element(Assignment *assignment, xmlNode *element, GError **error)
{
    static const char *const kinds[] = {"force", "deliberate", "trial", "world"};
    for (PartKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (element_is(element, kinds[kind])) {
            return read_part(assignment, element, kind, error);
        }
    }
    if (element_is(element, "sample")) {
        return add_sample(assignment, element, element_text(element, "name", NULL),
                          element_number(element, "steps", 0), error);
    }
    return !element_is(element, "choice") || read_choice(assignment, element, error);
}

static bool inherit(Assignment *assignment, const xmlNode *root, FindParent find, void *data,
                    GError **error)
{
    const char *extends = element_text(root, "extends", NULL);
    const char *steers = element_text(root, "steers", NULL);
    Kind kind = KIND_FLOCKER;
    bool has_kind = steers != NULL && kind_find(steers, &kind);
    if (extends == NULL) {
        assignment->declared = (Declared){.steered = kind, .inertia = 1};
        assignment->parts[assignment->part_count++] =
            (Part){.name = "deliberate", .kind = PART_DELIBERATE, .where = assignment->where};
        return has_kind ||
               element_fail(root, error,
                            "say what it starts from, as in extends=\"flocking\", or which kind "
                            "the student's code steers, as in steers=\"flocker\"");
    }
    g_autoptr(GError) wrong = NULL;
    const Assignment *parent = assignment->parent = find(extends, data, &wrong);
    if (parent == NULL) {
        return element_fail(root, error, "extends: %s", wrong->message);
    }
    assignment->declared = parent->declared;
    memcpy(assignment->parts, parent->parts, sizeof parent->parts);
    memcpy(assignment->setting_wheres, parent->setting_wheres, sizeof parent->setting_wheres);
    memcpy(assignment->samples, parent->samples, sizeof parent->samples);
    memcpy(assignment->choices, parent->choices, sizeof parent->choices);
    assignment->choice_count = parent->choice_count;
    assignment->sample_count = parent->sample_count;
    assignment->part_count = parent->part_count;
    return !has_kind || kind == parent->declared.steered ||
           element_fail(root, error, "%s steers a %s, and so must what extends it", parent->name,
                        kind_row(parent->declared.steered)->name);
}

static bool read_root(Assignment *assignment, xmlNode *root, FindParent find, void *data,
                      GError **error)
{
    assignment->where = element_where(root);
    assignment->name = element_text(root, "name", NULL);
    assignment->title = element_text(root, "title", assignment->name);
    if (element_number(root, "version", 1) != 1) {
        return element_fail(root, error, "this flockwork reads version 1 of an assignment");
    }
    bool read = inherit(assignment, root, find, data, error);
    /* Settings come first, so that a force may stand above its switch. */
    for (xmlNode *element = xmlFirstElementChild(root); read && element != NULL;
         element = xmlNextElementSibling(element)) {
        read = !element_is(element, "setting") || read_setting(assignment, element, error);
    }
    for (xmlNode *element = xmlFirstElementChild(root); read && element != NULL;
         element = xmlNextElementSibling(element)) {
        read = read_element(assignment, element, error);
    }
    double total = 0;
    for (size_t i = 0; i < assignment->part_count; i++) {
        total += assignment->parts[i].points;
    }
    return read && (total > 0 || element_fail(root, error, "nothing in it is worth any points"));
}

Assignment *assignment_parse(const char *place, GHashTable *files, FindParent find, void *data,
                             GError **error)
{
    g_autoptr(Assignment) assignment = g_new0(Assignment, 1);
    assignment->files = g_hash_table_ref(files);
    assignment->place = g_intern_string(place);
    g_autofree char *file = g_build_filename(place, ASSIGNMENT_FILE, NULL);
    g_autofree char *text = assignment_text(assignment, ASSIGNMENT_FILE, error);
    g_autoptr(xmlDoc) document = text != NULL ? element_read_document(file, text, error) : NULL;
    if (document == NULL ||
        !read_root(assignment, xmlDocGetRootElement(document), find, data, error) ||
        !check_hidden(assignment, error)) {
        return NULL;
    }
    return assignment_vary(assignment, NULL, NULL, error) ? g_steal_pointer(&assignment) : NULL;
}
