#include "session/session.h"

const PlaylistItem *session_item(const Session *session)
{
    return session->item < session->playlist->len
               ? g_ptr_array_index(session->playlist, session->item)
               : NULL;
}

const char *session_path(const Session *session)
{
    const PlaylistItem *item = session_item(session);
    return item != NULL ? item->path : NULL;
}

Overrides session_overrides(const Session *session)
{
    Overrides overrides = session->launch->overrides;
    overrides.sets = (char **)session->sets->pdata;
    return overrides;
}

World *session_parse(const Session *session, const char *text, GError **error)
{
    Overrides overrides = session_overrides(session);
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

void session_set_start(Session *session, World *world)
{
    if (world != NULL) {
        g_clear_pointer(&session->start, model_unref);
        session->start = model_new(world);
    }
}

void session_adopt(Session *session, World *world)
{
    session_set_start(session, world);
    g_autoptr(GHashTable) old_keys = session->keys;
    session->keys = g_hash_table_new(NULL, NULL);
    index_keys(session);
    carry_selection(session, old_keys);
    session_rebuild(session);
    session_announce(session, BIT(NEWS_FILE) | BIT(NEWS_SELECTION));
}

void session_set_problem(Session *session, const GError *error)
{
    g_free(session->world_problem);
    session->world_problem = error != NULL ? g_utf8_make_valid(error->message, -1) : NULL;
    session_announce(session, BIT(NEWS_FILE));
}

void session_begin(Session *session, World *world)
{
    session_set_start(session, world);
    session->playing = false;
    session_restart(session);
    bool moves = world_start(world)->count > 0 && session_item(session) != NULL;
    session_play(session, moves && !session->launch->paused);
    session_announce(session, MASK_ALL);
}

void session_replace(Session *session, World *world, const char *text)
{
    if (text != NULL && session->document != NULL) {
        document_reload(session->document, text);
    } else {
        g_clear_pointer(&session->document, document_free);
        session->document = text != NULL ? document_new(session_path(session), text) : NULL;
    }
    /* Nothing links the old elements to the new, so the same ids stay selected. */
    g_hash_table_remove_all(session->keys);
    session_set_start(session, world);
    session_restart(session);
}
