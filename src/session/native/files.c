#include "session/native/files.h"

#include "base/output.h"
#include "base/paths.h"
#include "runner/confined.h"
#include "session/native/watch.h"
#include "world/write.h"

/* Gives the first side the brain that goes with the present world. */
static void choose_brain(Session *session)
{
    Side *side = &session->sides[0];
    const PlaylistItem *item = session_item(session);
    bool its_own = session->brain_name == NULL && item != NULL && item->brain != NULL;
    if (its_own && item->foreign &&
        (session->launch->in_process || !guards_suffice(guards_in_force()))) {
        script_refuse(side->script, item->brain,
                      "This code came with a playlist, and runs only when it is confined. "
                      "Leave out --in-process, or choose another brain with --brain.");
    } else if (its_own) {
        script_open(side->script, item->brain);
    } else {
        script_open(side->script,
                    session->brain_name != NULL ? session->brain_name : brain_default_name());
    }
    if (side->script->brain != side->brain) {
        session_give_brain(side);
    }
    session_announce(session, BIT(NEWS_BRAIN));
}

void session_set_brain(Session *session, const char *name)
{
    g_free(session->brain_name);
    session->brain_name = g_strdup(name);
    choose_brain(session);
    session_restart(session);
}

char *session_title(const Session *session)
{
    const PlaylistItem *item = session_item(session);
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
    const PlaylistItem *item = session_item(session);
    g_autofree char *name = item != NULL ? g_ascii_strdown(item->path, -1) : NULL;
    return name != NULL && g_str_has_suffix(name, ".xml") && !item->foreign &&
           !session_is_shipped(session);
}

/* Records the run so far, if the world has a `logfile`. */
static void write_logfile(const Session *session)
{
    const PlaylistItem *item = session_item(session);
    const World *world = session->start != NULL ? session->start->world : NULL;
    if (world == NULL || *world->settings.logfile == '\0' || item == NULL || item->foreign) {
        return;
    }
    const History *history = &session->sides[0].run->history;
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

static void close_world(Session *session)
{
    write_logfile(session);
    g_clear_pointer(&session->document, document_free);
    g_clear_pointer(&session->conflict, g_free);
    g_array_set_size(session->selection, 0);
    watch_clear(session->watch);
}

/* Sets *text to NULL for what cannot be edited. */
static World *read_file(const Session *session, const char *path, char **text, GError **error)
{
    Overrides overrides = session_overrides(session);
    *text = document_read(path, NULL);
    World *world = *text != NULL ? world_parse(path, *text, &overrides, error)
                                 : world_read(path, &overrides, error);
    if (world == NULL || world->is_log || overrides.start_only) {
        g_clear_pointer(text, g_free);
    }
    return world;
}

/* A world that could not be read is shown empty, under its name. */
static void begin(Session *session, World *world, const char *name, const GError *error)
{
    session_set_problem(session, error);
    choose_brain(session);
    session_begin(session, world != NULL ? world : world_new(name));
}

/* A world that cannot be read sets `world_problem`. */
static void open_item(Session *session, guint index)
{
    close_world(session);
    session->item = index;
    const char *path = session_path(session);
    watch_add(session->watch, path);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    Document *kept = g_steal_pointer(&((PlaylistItem *)session->playlist->pdata[index])->kept);
    World *world = kept != NULL ? session_parse(session, document_text(kept), &error)
                                : read_file(session, path, &text, &error);
    session->document = text != NULL ? document_new(path, text) : kept;
    begin(session, world, path, error);
}

void session_turn_to(Session *session, guint index)
{
    if (session_is_dirty(session)) {
        ((PlaylistItem *)session->playlist->pdata[session->item])->kept =
            g_steal_pointer(&session->document);
    }
    open_item(session, index);
}

bool session_open_path(Session *session, const char *path, GError **error)
{
    g_autoptr(GPtrArray) playlist = playlist_new();
    Overrides overrides = session_overrides(session);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(World) trial = is_folder ? NULL : world_open(path, &overrides, error);
    if ((!is_folder && trial == NULL) || !playlist_add(playlist, path, error)) {
        return false;
    }
    write_logfile(session);
    g_clear_pointer(&session->start, model_unref);
    g_ptr_array_unref(session->playlist);
    session->playlist = g_steal_pointer(&playlist);
    open_item(session, 0);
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
    begin(session, world, "New world", error);
}

bool session_save(Session *session, const char *path, GError **error)
{
    if (!document_save(session->document, path, error)) {
        return false;
    }
    if (session_item(session) == NULL) {
        g_ptr_array_add(session->playlist, item_new(path));
    } else if (!g_str_equal(path, session_path(session))) {
        PlaylistItem *item = g_ptr_array_index(session->playlist, session->item);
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
    session_replace(session, world, text);
    g_autofree char *name = g_filename_display_basename(path);
    session_notice(session, "Reloaded %s", name);
}

static void on_file_changed(void *data)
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

Session *session_new(const Launch *launch, GPtrArray *playlist, SessionListener listener)
{
    Session *session = session_make(launch, playlist, listener);
    session->watch = watch_new(on_file_changed, session);
    if (playlist->len > 0) {
        open_item(session, 0);
    } else {
        session_open_text(session, EMPTY_WORLD);
    }
    if (*launch->versus != '\0') {
        session_set_versus(session, launch->versus);
    }
    if (launch->select >= 0) {
        session_select(session, &launch->select, 1);
    }
    if (launch->step > 0) {
        session_seek(session, (size_t)launch->step);
    }
    return session;
}

void session_free(Session *session)
{
    write_logfile(session);
    watch_free(session->watch);
    session_unmake(session);
}
