#include "session/session.h"

#include "session/sliders.h"

void session_announce(Session *session, Mask news)
{
    session->listener.changed(session->listener.data, news);
}

void session_notice(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    session->listener.notice(session->listener.data, valid);
}

static void on_progress(void *data)
{
    session_sync(((Side *)data)->session);
}

static void on_printed(void *data, int step, const char *text)
{
    const Side *side = data;
    Session *session = side->session;
    g_autofree char *label = side_label(side);
    g_autofree char *heading = session->side_count > 1 ? g_strdup_printf("step %d, %s", step, label)
                                                       : g_strdup_printf("step %d", step);
    session->listener.printed(session->listener.data, heading, text);
}

void session_give_brain(Side *side)
{
    Session *session = side->session;
    for (Side *each = side; each < session->sides + session->side_count; each++) {
        if (each->script == side->script) {
            each->brain = each->script->brain;
            run_set_brain(each->run, each->brain, session->cursor);
        }
    }
}

static void on_script_changed(void *data)
{
    Side *side = data;
    Session *session = side->session;
    bool is_new = side->script->brain != side->brain;
    bool reloaded = is_new && side->brain != NULL;
    if (is_new) {
        session_give_brain(side);
    }
    /* Someone who is watching wants the new run. Someone who has paused wants this step again. */
    if (reloaded) {
        g_autofree char *label = script_label(side->script);
        session_notice(session, "Reloaded %s", label);
        session->target = session->cursor;
    }
    if (reloaded && session->playing && sim_needs_mind(session->start->world)) {
        session_restart(session);
    }
    session_announce(session, BIT(NEWS_BRAIN));
    session_sync(session);
}

/* With no script, it gets one of its own. */
static Side *add_side(Session *session, Script *script)
{
    const Launch *launch = session->launch;
    Side *side = &session->sides[session->side_count++];
    *side = (Side){
        .session = session,
        .script = script != NULL ? script : script_new(launch->in_process, on_script_changed, side),
        .run = run_open((size_t)launch->history_mb << 20, launch->in_process,
                        (RunListener){on_progress, on_printed, side}),
    };
    return side;
}

static void drop_side(Session *session)
{
    bool owns_script = session->side_count == 1 || session_has_two_brains(session);
    Side *side = &session->sides[session->side_count > 1 ? 1 : 0];
    session->side_count--;
    session->focus = 0;
    run_close(side->run);
    if (owns_script) {
        script_free(side->script);
    }
    g_clear_pointer(&side->shown, moment_unref);
}

Session *session_make(const Launch *launch, GPtrArray *playlist, SessionListener listener)
{
    Session *session = g_new0(Session, 1);
    session->launch = launch;
    session->listener = listener;
    session->brain_name = *launch->brain != '\0' ? g_strdup(launch->brain) : NULL;
    session->sets = g_ptr_array_new();
    for (char **set = launch->overrides.sets; set != NULL && *set != NULL; set++) {
        g_ptr_array_add(session->sets, *set);
    }
    g_ptr_array_add(session->sets, NULL);
    session->playlist = playlist;
    session->keys = g_hash_table_new(NULL, NULL);
    session->gesture = 1;
    session->speed = 1;
    session->explain = EXPLAIN_DEBUG;
    session->selection = g_array_new(FALSE, FALSE, sizeof(int32_t));
    add_side(session, NULL);
    return session;
}

void session_unmake(Session *session)
{
    while (session->side_count > 0) {
        drop_side(session);
    }
    session_forget_edits(session);
    g_free(session->brain_name);
    g_ptr_array_unref(session->sets);
    g_ptr_array_unref(session->playlist);
    g_clear_pointer(&session->document, document_free);
    model_unref(session->start);
    g_hash_table_unref(session->keys);
    g_free(session->world_problem);
    g_free(session->conflict);
    g_array_unref(session->selection);
    g_free(session);
}

void session_set_versus(Session *session, const char *name)
{
    if (session->side_count > 1) {
        drop_side(session);
    }
    if (name != NULL) {
        script_open(add_side(session, NULL)->script, name);
    }
    if (name != NULL || *session->start->world->settings.look.versus != '\0') {
        session_restart(session);
    }
    session_announce(session, BIT(NEWS_BRAIN) | BIT(NEWS_FRAME));
}

void session_rebuild(Session *session)
{
    session_forget_edits(session);
    g_autoptr(GError) error = NULL;
    World *versus =
        session->document != NULL
            ? slide_parse_versus(session->start->world, document_text(session->document),
                                 session_overrides(session), &error)
            : NULL;
    if (error != NULL) {
        session_notice(session, "%s", error->message);
    }
    g_autoptr(Model) second = versus != NULL ? model_new(versus) : model_ref(session->start);
    /* A world's `versus` gets a second side, unless a second brain has it already. */
    if (versus != NULL && session->side_count == 1) {
        session_give_brain(add_side(session, session->sides[0].script));
    } else if (versus == NULL && session->side_count > 1 && !session_has_two_brains(session)) {
        drop_side(session);
    }
    for (int i = 0; i < session->side_count; i++) {
        run_start(session->sides[i].run, i == 0 ? session->start : second);
    }
    session->cursor = session->target = 0;
    session->owed = 0;
    session_sync(session);
}

void session_restart(Session *session)
{
    for (int i = 0; i < session->side_count; i++) {
        session->sides[i].run->fresh_host = true;
    }
    session_adopt(session, NULL);
}

int32_t session_selected(const Session *session)
{
    const GArray *ids = session->selection;
    return ids->len > 0 ? g_array_index(ids, int32_t, ids->len - 1) : -1;
}

bool session_is_selected(const Session *session, int32_t id)
{
    for (guint i = 0; i < session->selection->len; i++) {
        if (g_array_index(session->selection, int32_t, i) == id) {
            return true;
        }
    }
    return false;
}

void session_select(Session *session, const int32_t *ids, size_t count)
{
    g_array_set_size(session->selection, 0);
    g_array_append_vals(session->selection, ids, (guint)count);
    session_announce(session, BIT(NEWS_SELECTION));
    session_sync(session);
}

static bool is_still(const Session *session, const Agent *agent)
{
    return world_profile(session_world(session), agent)->forward_max == 0;
}

void session_select_next(Session *session, int direction)
{
    /* It goes through the agents twice: for those that move, and then for the rest. */
    const State *state = session_state(session);
    size_t count = 2 * state->count;
    const Agent *selected = session_selected_agent(session);
    size_t index = direction > 0 ? count - 1 : 0;
    if (selected != NULL) {
        index =
            (size_t)(selected - state->agents) + (is_still(session, selected) ? state->count : 0);
    }
    for (size_t tried = 0; tried < count; tried++) {
        index = (index + (direction > 0 ? 1 : count - 1)) % count;
        const Agent *agent = &state->agents[index % state->count];
        if (!agent->dead && is_still(session, agent) == (index >= state->count)) {
            session_select(session, &agent->id, 1);
            return;
        }
    }
}
