#include "world/read.h"

#include "world/check.h"
#include "world/declared.h"
#include "world/reader.h"
#include "world/slide.h"

static Reader *reader_new(const char *name, const Overrides *overrides, GError **error)
{
    static const Overrides none = {0};
    Reader *reader = g_new0(Reader, 1);
    reader->world = world_new(name);
    reader->overrides = overrides != NULL ? overrides : &none;
    reader->error = error;
    reader->sets = g_array_new(FALSE, FALSE, sizeof(Setting));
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
    g_clear_error(&reader->cause);
    g_array_unref(reader->sets);
    g_hash_table_unref(reader->warned);
    g_hash_table_unref(reader->seen);
    g_hash_table_unref(reader->places);
    g_free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* A --set or a default that reaches no agent. */
static void warn_of_idle_settings(Reader *reader)
{
    Mask set = 0;
    for (guint i = 0; i < reader->sets->len; i++) {
        set |= g_array_index(reader->sets, Setting, i).owner;
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if ((set & ~reader->kinds_seen & BIT(kind)) != 0) {
            reader_warn(reader, reader->world_line, NULL,
                        "--set changes <%s>, but this world has none", kind_row(kind)->name);
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (reader->late_defaults[kind] > 0) {
            reader_warn(reader, reader->late_defaults[kind], NULL,
                        "these defaults come after every <%s>, and change only those that follow; "
                        "move <defaults> to the top of the world",
                        kind_row(kind)->name);
        }
    }
}

/* Such agents sense the same things, and so do the same things. Only the first few thousand
 * agents are compared, since a larger world was not placed by hand. */
static void warn_of_twins(Reader *reader)
{
    enum { MOST_COMPARED = 5000 };
    const State *start = world_start(reader->world);
    g_autoptr(GHashTable) by_spot =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t i = 0; i < MIN(start->count, MOST_COMPARED) && !reader->world->is_log; i++) {
        Agent *agent = &start->agents[i];
        Kind kind = world_profile(reader->world, agent)->kind;
        double spot[] = {agent->x, agent->y, agent->z, agent->heading, agent->pitch, agent->speed};
        if (kind == declared_in_use()->steered &&
            !g_hash_table_add(by_spot, g_bytes_new(spot, sizeof spot))) {
            int line =
                GPOINTER_TO_INT(g_hash_table_lookup(reader->seen, GINT_TO_POINTER(agent->id)));
            reader_warn(reader, line > 0 ? line : reader->world_line, NULL,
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
        reader_warn(reader, reader->world_line, NULL, "%s", error->message);
    }
}

static World *finish(Reader *reader)
{
    if (!reader_settle(reader)) {
        return NULL;
    }
    warn_of_idle_settings(reader);
    warn_of_twins(reader);
    warn_of_slide(reader);
    reader->world->settings.runnable |= reader->overrides->start_only;
    int line = 0;
    if (!world_check(reader->world, &line, &reader->cause)) {
        reader_blame(reader, line > 0 ? line : reader->world_line);
        return NULL;
    }
    return g_steal_pointer(&reader->world);
}

static void take_warning(void *reader, int line, const char *message)
{
    reader_warn(reader, line, NULL, "%s", message);
}

/* What 1,234 or 1.234 means can depend on any other value, but only where there is such a
 * comma. */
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
    g_autoptr(Reader) reader = reader_new(name, overrides, error);
    reader->text = text = mended != NULL ? mended : text;
    if (!reader_take_sets(reader) || (may_have_decimal_commas(text) && !reader_census(reader))) {
        return NULL;
    }
    XmlHandler handler = {reader_open, reader_close, take_warning, .data = reader};
    if (!xml_scan(name, text, handler, error) && !reader->stopped) {
        return NULL;
    }
    GPtrArray *frames = reader->world->frames;
    if (reader->in_state && frames->len > 1) { /* the log ends part of the way through it */
        g_ptr_array_remove_index(frames, frames->len - 1);
    }
    return finish(reader);
}
