#include "session/session.h"

/* The running world at one step. */
typedef struct {
    Bookmark sides[MAX_SIDES];
    GHashTable *keys; /* NULL if there is no coming back to it */
    size_t bytes;
} Snapshot;

typedef struct {
    unsigned gesture;
    Snapshot before, after;
} Edit;

static GHashTable *copy_keys(GHashTable *keys)
{
    GHashTable *copy = g_hash_table_new(NULL, NULL);
    GHashTableIter pairs;
    gpointer id = NULL;
    gpointer key = NULL;
    g_hash_table_iter_init(&pairs, keys);
    while (g_hash_table_iter_next(&pairs, &id, &key)) {
        g_hash_table_insert(copy, id, key);
    }
    return copy;
}

static void snapshot_clear(Snapshot *snapshot)
{
    for (int i = 0; i < MAX_SIDES; i++) {
        g_clear_pointer(&snapshot->sides[i].moment, moment_unref);
    }
    g_clear_pointer(&snapshot->keys, g_hash_table_unref);
    snapshot->bytes = 0;
}

static void snapshot_take(Snapshot *snapshot, const Session *session)
{
    snapshot_clear(snapshot);
    for (int i = 0; i < session->side_count; i++) {
        const Side *side = &session->sides[i];
        if (!run_mark(side->run, side->shown, &snapshot->sides[i])) {
            return;
        }
        snapshot->bytes += moment_bytes(side->shown);
    }
    snapshot->keys = copy_keys(session->keys);
}

/* Forgets all but so many of the newest. */
static void keep_edits(Session *session, guint count)
{
    while (session->edits.length > count) {
        g_autofree Edit *edit = g_queue_pop_tail(&session->edits);
        snapshot_clear(&edit->before);
        snapshot_clear(&edit->after);
    }
}

void session_forget_edits(Session *session)
{
    keep_edits(session, 0);
}

void session_mark_before_edit(Session *session)
{
    /* The older ones may take an eighth as much memory as the history. */
    size_t bytes = 0;
    guint kept = 0;
    for (const GList *link = session->edits.head; link != NULL; link = link->next) {
        const Edit *older = link->data;
        bytes += older->before.bytes + older->after.bytes;
        kept += bytes <= session_history(session)->limit / 8 ? 1 : 0;
    }
    keep_edits(session, kept);
    Edit *edit = g_new0(Edit, 1);
    edit->gesture = session->gesture;
    snapshot_take(&edit->before, session);
    g_queue_push_head(&session->edits, edit);
}

static Edit *edit_of(const Session *session, unsigned gesture)
{
    for (const GList *link = session->edits.head; link != NULL; link = link->next) {
        if (((Edit *)link->data)->gesture == gesture) {
            return link->data;
        }
    }
    return NULL;
}

void session_mark_after_edit(Session *session)
{
    Edit *edit = edit_of(session, session->gesture);
    if (edit != NULL) {
        snapshot_take(&edit->after, session);
    }
}

static bool can_return(const Session *session, const Snapshot *snapshot)
{
    bool can = snapshot != NULL && snapshot->keys != NULL;
    for (int i = 0; can && i < session->side_count; i++) {
        can = run_can_return(session->sides[i].run, &snapshot->sides[i]);
    }
    return can;
}

static void return_to(Session *session, const Snapshot *snapshot)
{
    for (int i = 0; i < session->side_count; i++) {
        run_return(session->sides[i].run, &snapshot->sides[i]);
    }
    g_hash_table_unref(session->keys);
    session->keys = copy_keys(snapshot->keys);
    const State *state = snapshot->sides[session->focus].moment->state;
    for (guint i = session->selection->len; i-- > 0;) {
        if (state_find(state, g_array_index(session->selection, int32_t, i)) == NULL) {
            g_array_remove_index(session->selection, i);
        }
    }
    session->cursor = session->target = state->frame;
    session_sync(session);
    session_announce(session, BIT(NEWS_FILE) | BIT(NEWS_SELECTION));
}

static void show_version(Session *session, const Snapshot *snapshot)
{
    g_autoptr(GError) error = NULL;
    World *world = session_parse(session, document_text(session->document), &error);
    session_set_problem(session, error);
    session->gesture++;
    if (world != NULL && can_return(session, snapshot)) {
        session_set_start(session, world);
        return_to(session, snapshot);
    } else {
        session_adopt(session, world);
    }
}

void session_undo(Session *session)
{
    const Edit *edit = edit_of(session, document_gesture(session->document));
    if (document_go(session->document, -1)) {
        show_version(session, edit != NULL ? &edit->before : NULL);
    }
}

void session_redo(Session *session)
{
    if (document_go(session->document, 1)) {
        const Edit *edit = edit_of(session, document_gesture(session->document));
        show_version(session, edit != NULL ? &edit->after : NULL);
    }
}
