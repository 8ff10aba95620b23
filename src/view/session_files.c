#include "view/session.h"

#include "base/output.h"
#include "base/paths.h"
#include "world/write.h"

static const char empty_world[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<world xmlns=\"http://perceptualscience.rutgers.edu/flocking\" width=\"500\" height=\"500\">\n"
    "</world>\n";

const Item *session_item(const Session *session)
{
    return session->item < session->playlist->len
               ? g_ptr_array_index(session->playlist, session->item)
               : NULL;
}

const char *session_path(const Session *session)
{
    const Item *item = session_item(session);
    return item != NULL ? item->path : NULL;
}

char *session_title(const Session *session)
{
    const Item *item = session_item(session);
    if (item == NULL) {
        return g_strdup("New world");
    }
    return item->title != NULL ? g_strdup(item->title) : g_filename_display_basename(item->path);
}

bool session_is_dirty(const Session *session)
{
    return session->document != NULL && document_is_dirty(session->document);
}

bool session_is_shipped(const Session *session)
{
    g_autofree char *folder = paths_data("worlds");
    g_autoptr(GFile) shipped = g_file_new_for_path(folder);
    const char *path = session_path(session);
    g_autoptr(GFile) file = path != NULL ? g_file_new_for_path(path) : NULL;
    return file != NULL && g_file_has_prefix(file, shipped);
}

bool session_owns_file(const Session *session)
{
    const Item *item = session_item(session);
    g_autofree char *name = item != NULL ? g_ascii_strdown(item->path, -1) : NULL;
    return name != NULL && g_str_has_suffix(name, ".xml") && !item->foreign &&
           !session_is_shipped(session);
}

static Overrides overrides_of(const Session *session)
{
    Overrides overrides = session->launch->overrides;
    overrides.sets = (char **)session->sets->pdata;
    return overrides;
}

World *session_parse(const Session *session, const char *text, GError **error)
{
    Overrides overrides = overrides_of(session);
    const char *path = session_path(session);
    return world_parse(path != NULL ? path : "New world", text, &overrides, error);
}

static void index_keys(Session *session)
{
    const World *world = session->start->world;
    const State *start = world_start(world);
    const Origin *origins = &g_array_index(world->origins, Origin, 0);
    g_hash_table_remove_all(session->keys);
    for (size_t i = 0; session->document != NULL && i < start->count; i++) {
        bool shared = (i > 0 && origins[i - 1].element == origins[i].element) ||
                      (i + 1 < start->count && origins[i + 1].element == origins[i].element);
        if (!shared) {
            Key key = document_key(session->document, origins[i].element);
            g_hash_table_insert(session->keys, GINT_TO_POINTER(start->agents[i].id),
                                GUINT_TO_POINTER(key));
        }
    }
}

/* Ids shift when elements come and go, so the selection is carried over by its keys. */
static void carry_selection(Session *session, GHashTable *old_keys)
{
    GHashTableIter pairs;
    gpointer id = NULL;
    gpointer key = NULL;
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_hash_table_iter_init(&pairs, session->keys);
    while (g_hash_table_iter_next(&pairs, &id, &key)) {
        g_hash_table_insert(ids, key, id);
    }
    for (guint i = session->selection->len; i-- > 0;) {
        int32_t *selected = &g_array_index(session->selection, int32_t, i);
        key = g_hash_table_lookup(old_keys, GINT_TO_POINTER(*selected));
        if (key != NULL && g_hash_table_lookup_extended(ids, key, NULL, &id)) {
            *selected = GPOINTER_TO_INT(id);
        } else if (key != NULL ||
                   state_find(world_start(session->start->world), *selected) == NULL) {
            g_array_remove_index(session->selection, i);
        }
    }
}

void session_adopt(Session *session, World *world)
{
    if (world != NULL) {
        g_clear_pointer(&session->start, model_unref);
        session->start = model_new(world);
    }
    g_autoptr(GHashTable) old_keys = session->keys;
    session->keys = g_hash_table_new(NULL, NULL);
    index_keys(session);
    carry_selection(session, old_keys);
    session_rebuild(session);
    session_announce(session, BIT(NEWS_FILE) | BIT(NEWS_SELECTION));
}

void session_write_logfile(const Session *session)
{
    const Item *item = session_item(session);
    const World *world = session->start != NULL ? session->start->world : NULL;
    if (world == NULL || *world->settings.logfile == '\0' || item == NULL || item->foreign) {
        return;
    }
    const History *history = run_history(session->sides[0].run);
    g_autoptr(GError) error = NULL;
    g_autoptr(Output) output =
        logfile_is_allowed(world, &error) ? output_open(world->settings.logfile, &error) : NULL;
    if (output != NULL) {
        /* Edits only add profiles, so the last world suits every state. */
        const Moment *last = history_moment(history, history_end(history) - 1);
        Log *log = log_begin(output_stream(output), moment_world(last));
        size_t frame = history->first;
        for (; history_moment(history, frame) != NULL; frame++) {
            log_state(log, history_moment(history, frame)->state);
        }
        log_end(log);
        if (output_commit(output, &error) && frame < history_end(history)) {
            g_printerr("%s: the run outgrew --history, so the log ends early; `flockwork sim` "
                       "records any length\n",
                       world->settings.logfile);
        }
    }
    if (error != NULL) {
        g_printerr("%s\n", error->message);
    }
}

void session_set_problem(Session *session, const GError *error)
{
    g_free(session->world_problem);
    session->world_problem = error != NULL ? g_utf8_make_valid(error->message, -1) : NULL;
    session_announce(session, BIT(NEWS_FILE));
}

static void close_world(Session *session)
{
    session_write_logfile(session);
    g_clear_pointer(&session->document, document_free);
    g_clear_pointer(&session->conflict, g_free);
    g_array_set_size(session->selection, 0);
    watch_clear(session->watch);
    session_set_problem(session, NULL);
}

static void begin(Session *session, World *world)
{
    g_clear_pointer(&session->start, model_unref);
    session->start = model_new(world);
    session->playing = false;
    session_choose_brain(session);
    session_restart(session);
    bool moves = world_start(world)->count > 0 && session_item(session) != NULL;
    session_play(session, moves && !session->launch->paused);
    session_announce(session, MASK_ALL);
}

/* Sets *text to NULL for what cannot be edited. */
static World *read_file(const Session *session, const char *path, char **text, GError **error)
{
    Overrides overrides = overrides_of(session);
    *text = document_read(path, NULL);
    World *world = *text != NULL ? world_parse(path, *text, &overrides, error)
                                 : world_read(path, &overrides, error);
    if (world == NULL || world->is_log || overrides.start_only) {
        g_clear_pointer(text, g_free);
    }
    return world;
}

void session_open_item(Session *session, guint index)
{
    close_world(session);
    session->item = index;
    const char *path = session_path(session);
    watch_add(session->watch, path);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    World *world = read_file(session, path, &text, &error);
    session->document = text != NULL ? document_new(path, text) : NULL;
    session_set_problem(session, error);
    begin(session, world != NULL ? world : world_new(path));
}

bool session_open_path(Session *session, const char *path, GError **error)
{
    g_autoptr(GPtrArray) playlist = playlist_new();
    Overrides overrides = overrides_of(session);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(World) trial = is_folder ? NULL : world_open(path, &overrides, error);
    if ((!is_folder && trial == NULL) || !playlist_add(playlist, path, error)) {
        return false;
    }
    session_write_logfile(session);
    g_clear_pointer(&session->start, model_unref);
    g_ptr_array_unref(session->playlist);
    session->playlist = g_steal_pointer(&playlist);
    session_open_item(session, 0);
    return true;
}

void session_open_text(Session *session, const char *text)
{
    close_world(session);
    g_ptr_array_set_size(session->playlist, 0);
    session->item = 0;
    session->document = document_new(NULL, text);
    g_autoptr(GError) error = NULL;
    World *world = session_parse(session, text, &error);
    session_set_problem(session, error);
    begin(session, world != NULL ? world : world_new("New world"));
}

void session_open_empty(Session *session)
{
    session_open_text(session, empty_world);
}

bool session_save(Session *session, const char *path, GError **error)
{
    if (!document_save(session->document, path, error)) {
        return false;
    }
    if (session_item(session) == NULL) {
        g_ptr_array_add(session->playlist, item_new(path));
    } else if (!g_str_equal(path, session_path(session))) {
        Item *item = g_ptr_array_index(session->playlist, session->item);
        g_free(item->path);
        g_clear_pointer(&item->title, g_free);
        item->path = g_strdup(path);
    }
    watch_clear(session->watch);
    watch_add(session->watch, session_path(session));
    g_clear_pointer(&session->conflict, g_free);
    session_set_problem(session, NULL);
    g_autofree char *name = g_filename_display_basename(session_path(session));
    session_notice(session, "Saved %s", name);
    return true;
}

static void reload(Session *session)
{
    const char *path = session_path(session);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    World *world = read_file(session, path, &text, &error);
    session_set_problem(session, error);
    if (world == NULL) {
        return;
    }
    if (text != NULL && session->document != NULL) {
        document_reload(session->document, text);
    } else {
        g_clear_pointer(&session->document, document_free);
        session->document = text != NULL ? document_new(path, text) : NULL;
    }
    /* Nothing links the old elements to the new, so the same ids stay selected. */
    g_hash_table_remove_all(session->keys);
    g_clear_pointer(&session->start, model_unref);
    session->start = model_new(world);
    session_restart(session);
    g_autofree char *name = g_filename_display_basename(path);
    session_notice(session, "Reloaded %s", name);
}

void session_on_file_changed(void *data)
{
    Session *session = data;
    g_clear_pointer(&session->conflict, g_free);
    if (session->document == NULL) {
        reload(session);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = document_changed_on_disk(session->document, &error);
    session_set_problem(session, error);
    if (text != NULL && session_is_dirty(session)) {
        session->conflict = g_steal_pointer(&text);
    } else if (text != NULL) {
        reload(session);
    }
}

void session_resolve_conflict(Session *session, bool take_file)
{
    g_autofree char *text = g_steal_pointer(&session->conflict);
    if (text != NULL && take_file) {
        reload(session);
    } else if (text != NULL) {
        document_overrule(session->document, text);
    }
    session_announce(session, BIT(NEWS_FILE));
}
