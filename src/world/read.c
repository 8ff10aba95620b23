#include "world/read.h"

#include "world/check.h"
#include "world/declared.h"
#include "world/reader.h"
#include "world/slide.h"

#include <string.h>

static const struct {
    const char *name;
    bool (*read)(Reader *reader, const XmlElement *element, GError **error);
} log_elements[] = {
    {"update", reader_update}, {"state", reader_state}, {"wait", reader_wait},
    {"kill", reader_kill},     {"lay", reader_lay},     {"wipe", reader_wipe},
};

/* The element that an unknown one was probably meant to be, or NULL. */
static const char *element_meant(const char *name)
{
    static const char *const synonyms[][2] = {
        {"boid", "flocker"}, {"agent", "flocker"}, {"prey", "flocker"},
        {"food", "light"},   {"stone", "rock"},    {"wall", "rock"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (g_str_has_prefix(name, synonyms[i][0])) {
            return synonyms[i][1];
        }
    }
    const char *names[KIND_COUNT + G_N_ELEMENTS(log_elements) + 3] = {"defaults", "obstacle"};
    size_t count = 2;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        names[count++] = kind_row(kind)->name;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(log_elements); i++) {
        names[count++] = log_elements[i].name;
    }
    const char *nearest = text_nearest(name, names);
    for (size_t i = 0; nearest == NULL && strlen(name) > 3 && i < count; i++) {
        nearest = strstr(names[i], name) != NULL ? names[i] : NULL; /* <predator> */
    }
    return nearest;
}

static void warn_of_element(Reader *reader, const XmlElement *element)
{
    const char *nearest = element_meant(element->name);
    const Attribute *row = attribute_find(BIT(KIND_FLOCKER), element->name);
    row = row != NULL ? row : attribute_find(0, element->name);
    g_autofree char *subject = g_strconcat("<", element->name, NULL);
    g_autofree char *advice =
        row != NULL ? g_strdup_printf("; an attribute goes inside a tag, as %s=\"...\"", row->name)
        : nearest != NULL ? g_strdup_printf("; did you mean <%s>?", nearest)
                          : g_strdup(", but not any agents inside it");
    reader_warn(reader, element->line, subject, "there is no element <%s>, so the tag is ignored%s",
                element->name, advice);
}

static bool open_element(void *data, const XmlElement *element, GError **error)
{
    Reader *reader = data;
    if (reader->depth++ == 0) {
        reader->world_line = element->line;
        return reader_settings(reader, element, error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(log_elements); i++) {
        if (g_str_equal(element->name, log_elements[i].name)) {
            return log_elements[i].read(reader, element, error);
        }
    }
    Kind kind = KIND_ROCK;
    if (kind_find(element->name, &kind)) {
        return reader_agent(reader, element, kind, error);
    }
    if (g_str_equal(element->name, "defaults")) {
        reader_warn_of_others(reader, element, NULL);
        reader->defaults_depth++;
    } else {
        warn_of_element(reader, element);
    }
    return true;
}

static void close_element(void *data, const char *name)
{
    Reader *reader = data;
    reader->depth--;
    if (g_str_equal(name, "defaults")) {
        reader->defaults_depth--;
    } else if (g_str_equal(name, "state")) {
        reader->in_state = false;
    }
}

static void clear_setting(void *setting)
{
    g_free(((Setting *)setting)->value);
}

static Reader *reader_new(const char *name, const Overrides *overrides)
{
    static const Overrides none = {0};
    Reader *reader = g_new0(Reader, 1);
    reader->world = world_new(name);
    reader->overrides = overrides != NULL ? overrides : &none;
    reader->sets = g_array_new(FALSE, FALSE, sizeof(Setting));
    g_array_set_clear_func(reader->sets, clear_setting);
    reader->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        reader->defaults[kind] = blueprint_default(kind);
    }
    reader->seen = g_hash_table_new(NULL, NULL);
    reader->places = g_hash_table_new(NULL, NULL);
    reader->state = world_start(reader->world);
    return reader;
}

static void reader_free(Reader *reader)
{
    g_clear_pointer(&reader->world, world_free);
    g_array_unref(reader->sets);
    g_hash_table_unref(reader->warned);
    g_hash_table_unref(reader->seen);
    g_hash_table_unref(reader->places);
    g_free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

static void warn_of_idle_sets(Reader *reader)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (guint i = 0; i < reader->sets->len; i++) {
            if (g_array_index(reader->sets, Setting, i).owner == BIT(kind) &&
                (reader->kinds_seen & BIT(kind)) == 0) {
                const char *name = kind_row(kind)->name;
                g_autofree char *subject = g_strconcat("--set ", name, NULL);
                reader_warn(reader, reader->world_line, subject,
                            "--set changes <%s>, but this world has none", name);
            }
        }
    }
}

static void warn_of_late_defaults(Reader *reader)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (reader->late_defaults[kind] > 0) {
            const char *name = kind_row(kind)->name;
            g_autofree char *subject = g_strconcat("late ", name, NULL);
            reader_warn(reader, reader->late_defaults[kind], subject,
                        "these defaults come after every <%s>, and change only those that follow; "
                        "move <defaults> to the top of the world",
                        name);
        }
    }
}

/* Such agents sense the same things, and so do the same things. Only the first few thousand agents
 * are compared, since a larger world was not placed by hand. */
static void warn_of_twins(Reader *reader)
{
    enum { MOST_COMPARED = 5000 };
    const State *start = world_start(reader->world);
    g_autoptr(GHashTable) by_spot =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t i = 0; i < MIN(start->count, MOST_COMPARED) && !reader->world->is_log; i++) {
        Agent *agent = &start->agents[i];
        Kind kind = g_array_index(reader->world->profiles, Profile, agent->profile).kind;
        double spot[] = {agent->x, agent->y, agent->z, agent->heading, agent->pitch, agent->speed};
        if (kind == declared_in_use()->steered &&
            !g_hash_table_add(by_spot, g_bytes_new(spot, sizeof spot))) {
            int line =
                GPOINTER_TO_INT(g_hash_table_lookup(reader->seen, GINT_TO_POINTER(agent->id)));
            reader_warn(reader, line > 0 ? line : reader->world_line, "twins",
                        "this <%s> starts on the same spot as another, with the same heading and "
                        "speed, so they may never part; move or turn one of them",
                        kind_row(kind)->name);
        }
    }
}

static void warn_of_slide(Reader *reader)
{
    const World *world = reader->world;
    SlideSettings settings;
    g_autoptr(GError) error = NULL;
    if (!slide_read_sliders(world, world->settings.look.sliders, &settings, &error) ||
        !slide_read_versus(world, &settings, &error)) {
        reader_warn(reader, reader->world_line, "slide", "%s", error->message);
    }
}

static World *finish(Reader *reader, GError **error)
{
    if (!reader_settle(reader, error)) {
        return NULL;
    }
    warn_of_idle_sets(reader);
    warn_of_late_defaults(reader);
    warn_of_twins(reader);
    warn_of_slide(reader);
    if (reader->overrides->start_only) {
        reader->world->settings.runnable = true;
    }
    int line = reader->world_line;
    g_autoptr(GError) cause = NULL;
    if (!world_check(reader->world, &line, &cause)) {
        reader_fail(reader, line > 0 ? line : reader->world_line, error, "%s", cause->message);
        return NULL;
    }
    return g_steal_pointer(&reader->world);
}

static void take_warning(void *reader, int line, const char *message)
{
    reader_warn(reader, line, message, "%s", message);
}

/* What 1,234 or 1.234 means can depend on any other value, but only where there is such a comma. */
static bool may_have_decimal_commas(const char *text)
{
    while (*text != '\0' && (*text != ',' || !g_ascii_isdigit(text[1]))) {
        text++;
    }
    return *text != '\0';
}

World *world_parse(const char *name, const char *text, const Overrides *overrides, GError **error)
{
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    g_autoptr(Reader) reader = reader_new(name, overrides);
    reader->text = text = mended != NULL ? mended : text;
    if (!reader_take_sets(reader, error) ||
        (may_have_decimal_commas(text) && !reader_census(reader, error))) {
        return NULL;
    }
    XmlHandler handler = {open_element, close_element, take_warning, .data = reader};
    if (!xml_scan(name, text, handler, error) && !reader->stopped) {
        return NULL;
    }
    GPtrArray *frames = reader->world->frames;
    if (reader->in_state && frames->len > 1) { /* the log ends part of the way through it */
        g_ptr_array_remove_index(frames, frames->len - 1);
    }
    return finish(reader, error);
}
