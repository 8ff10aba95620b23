#include "session/change.h"

#include "base/angle.h"
#include "base/error.h"
#include "base/number.h"
#include "session/draft.h"
#include "sim/options/edit.h"
#include "world/slide.h"

#include <string.h>

struct Change {
    Session *session;
    Draft *draft;
    World *worlds[MAX_SIDES]; /* copies of the running ones */
    const World *world;       /* that of the side with the focus */
    State *states[MAX_SIDES];
    bool in_file, run_only; /* some part of it is */
    Key first_added;        /* or NO_KEY. Keys count up, so all later ones are new too. */
    GPtrArray *overruled;   /* "owner.name=" for each --set that would hide the edit */
    GError *error;
};

void change_begin_gesture(Session *session)
{
    session->gesture++;
}

Change *change_open(Session *session)
{
    if (session->document == NULL) {
        session_notice(session, "This file cannot be edited. Choose “New world from this step”.");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    Draft *draft = draft_open(session->document, &error);
    if (draft == NULL) {
        session_notice(session, "%s", error->message);
        return NULL;
    }
    Change *change = g_new0(Change, 1);
    change->session = session;
    change->draft = draft;
    for (int i = 0; i < session->side_count; i++) {
        const World *running = moment_world(session->sides[i].shown);
        change->worlds[i] = world_from_state(running, world_start(running));
        change->states[i] = state_copy(session->sides[i].shown->state);
    }
    change->world = change->worlds[session->focus];
    change->overruled = g_ptr_array_new_with_free_func(g_free);
    return change;
}

static void change_free(Change *change)
{
    draft_free(change->draft);
    for (int i = 0; i < MAX_SIDES; i++) {
        g_clear_pointer(&change->worlds[i], world_free);
        g_clear_pointer(&change->states[i], state_free);
    }
    g_ptr_array_unref(change->overruled);
    g_clear_error(&change->error);
    g_free(change);
}

/* Where to put an error: only the first is kept. */
static GError **error_of(Change *change)
{
    return change->error == NULL ? &change->error : NULL;
}

static Agent *agent_of(const Change *change, int32_t id)
{
    return state_find(change->states[change->session->focus], id);
}

static Key key_of(const Change *change, int32_t id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(change->session->keys, GINT_TO_POINTER(id)));
}

/* The draft, for a change that may add or remove elements. */
static Draft *restructure(Change *change)
{
    if (!change->in_file) {
        draft_pin_ids(change->draft, change->session->start->world);
    }
    change->in_file = true;
    return change->draft;
}

static void overrule(Change *change, const char *owner, const Attribute *attribute)
{
    g_ptr_array_add(change->overruled, g_strdup_printf("%s.%s=", owner, attribute->name));
    change->in_file = true;
}

/* How many sides an edit acts on. The second is held at the values in the world's `versus`. */
static int sides_for(const Change *change, const Attribute *attribute, Kind kind)
{
    SlideSettings held;
    slide_read_versus(change->session->start->world, &held, NULL);
    for (size_t i = 0; i < held.count; i++) {
        if (held.each[i].attribute == attribute &&
            (attribute->kinds == 0 || held.each[i].kind == kind)) {
            return 1;
        }
    }
    return change->session->side_count;
}

static void set_live(Change *change, const Attribute *attribute, Kind kind, int32_t id,
                     const char *value)
{
    union {
        Settings settings;
        Blueprint blueprint;
    } parsed = {0};
    if (!attribute_parse(attribute, &parsed, value, error_of(change))) {
        return;
    }
    for (int i = 0; i < sides_for(change, attribute, kind); i++) {
        if (attribute->type == TYPE_TEXT) {
            attribute_parse(attribute, &change->worlds[i]->settings, value, NULL);
        } else if (id == EDIT_EVERYONE || state_find(change->states[i], id) != NULL) {
            edit_attribute(change->worlds[i], change->states[i], attribute, kind, id,
                           attribute_get(attribute, &parsed), error_of(change));
        }
    }
}

/* Whether the file's start can take a change to where this agent is now. */
static bool is_at_start(const Change *change, const Agent *agent)
{
    return change->session->cursor == 0 ||
           (agent->speed == 0 && world_profile(change->world, agent)->forward_max == 0);
}

void change_agent(Change *change, int32_t id, const Attribute *attribute, const char *value)
{
    const Agent *agent = agent_of(change, id);
    Kind kind = agent != NULL ? world_profile(change->world, agent)->kind : KIND_COUNT;
    if (agent == NULL || !attribute_belongs(attribute, BIT(kind))) {
        return;
    }
    Key key = key_of(change, id);
    if (key != NO_KEY && (!attribute_is_state(attribute) || is_at_start(change, agent))) {
        draft_set(change->draft, key, attribute->name, value);
        overrule(change, kind_row(kind)->name, attribute);
    } else {
        change->run_only = true;
    }
    set_live(change, attribute, kind, id, value);
}

void change_kind(Change *change, Kind kind, const Attribute *attribute, const char *value)
{
    draft_set_kind(restructure(change), kind, attribute, value);
    overrule(change, kind_row(kind)->name, attribute);
    set_live(change, attribute, kind, EDIT_EVERYONE, value);
}

void change_world(Change *change, const Attribute *attribute, const char *value)
{
    draft_set_world(change->draft, attribute->name, value);
    overrule(change, "world", attribute);
    set_live(change, attribute, KIND_ROCK, EDIT_EVERYONE, value);
}

bool change_can_count(const Session *session, Kind kind)
{
    g_autoptr(Draft) draft = session->document != NULL ? draft_open(session->document, NULL) : NULL;
    return draft != NULL && draft_count_elements(draft, kind, true) > 0;
}

void change_count(Change *change, Kind kind, int count)
{
    draft_set_count(change->draft, kind, count);
    overrule(change, kind_row(kind)->name, attribute_find(BIT(kind), "count"));
    for (int i = 0; i < sides_for(change, attribute_find(BIT(kind), "count"), kind); i++) {
        edit_set_count(change->worlds[i], change->states[i], kind, count, error_of(change));
    }
}

double change_grain(const Space *space)
{
    return MIN(pow(10, floor(log10(MAX(space->width, space->height) / 100))), 1);
}

static NumberText rounded(const Change *change, double value)
{
    double parts = round(1 / change_grain(&change->world->settings.space));
    return number_text(round(value * parts) / parts + 0.0);
}

static NumberText whole_degrees(double heading)
{
    return number_text(wrap_into(round(degrees(heading)), 360));
}

static void change_named(Change *change, int32_t id, const char *name, NumberText value)
{
    change_agent(change, id, attribute_find(BIT(KIND_ROCK), name), value.text);
}

static const char *const axes[] = {"x", "y", "z"};

/* Each coordinate as it is written, once the place is inside the world. Gives how many there are.
 */
static size_t coordinates(const Change *change, Vector place, NumberText texts[])
{
    const Space *space = &change->world->settings.space;
    bool wraps = space_wraps(space);
    texts[0] =
        rounded(change, wraps ? wrap_into(place.x, space->width) : CLAMP(place.x, 0, space->width));
    texts[1] = rounded(change, wraps ? wrap_into(place.y, space->height)
                                     : CLAMP(place.y, 0, space->height));
    texts[2] = rounded(change, CLAMP(place.z, 0, space->depth));
    return space->depth > 0 ? 3 : 2;
}

void change_place(Change *change, int32_t id, Vector place)
{
    NumberText texts[G_N_ELEMENTS(axes)];
    for (size_t i = 0, count = coordinates(change, place, texts); i < count; i++) {
        change_named(change, id, axes[i], texts[i]);
    }
}

void change_heading(Change *change, int32_t id, double heading)
{
    change_named(change, id, "heading", whole_degrees(heading));
}

void change_size(Change *change, int32_t id, double size)
{
    double least = change_grain(&change->world->settings.space);
    change_named(change, id, "size", rounded(change, MAX(size, least)));
}

static void place_new(Change *change, Key key, Vector place)
{
    NumberText texts[G_N_ELEMENTS(axes)];
    for (size_t i = 0, count = coordinates(change, place, texts); i < count; i++) {
        draft_set(change->draft, key, axes[i], texts[i].text);
    }
    change->first_added = change->first_added != NO_KEY ? change->first_added : key;
}

void change_add(Change *change, Kind kind, Vector place, double heading)
{
    Key key = draft_add(restructure(change), kind);
    place_new(change, key, place);
    if (heading != 0) {
        draft_set(change->draft, key, "heading", whole_degrees(heading).text);
    }
}

void change_duplicate(Change *change, int32_t id, Vector offset)
{
    const Agent *agent = agent_of(change, id);
    if (agent == NULL) {
        return;
    }
    Vector place = {agent->x + offset.x, agent->y + offset.y, agent->z + offset.z};
    Key key = draft_duplicate(restructure(change), key_of(change, id));
    if (key != NO_KEY) {
        place_new(change, key, place);
    } else {
        change_add(change, world_profile(change->world, agent)->kind, place, agent->heading);
    }
}

void change_delete(Change *change, int32_t id)
{
    if (key_of(change, id) != NO_KEY) {
        draft_remove(restructure(change), key_of(change, id));
    } else {
        change->run_only = true;
    }
    for (int i = 0; i < change->session->side_count; i++) {
        State *state = change->states[i];
        Agent *agent = state_find(state, id);
        if (agent != NULL) {
            size_t after = --state->count - (size_t)(agent - state->agents);
            memmove(agent, agent + 1, after * sizeof *agent);
        }
    }
}

void change_drop(Change *change, Kind kind, Vector place)
{
    change->run_only = true;
    for (int i = 0; i < change->session->side_count; i++) {
        edit_drop(change->worlds[i], change->states[i], kind, place, error_of(change));
    }
}

static void drop_overruled_sets(Change *change)
{
    GPtrArray *sets = change->session->sets;
    for (guint i = 0; i < change->overruled->len; i++) {
        const char *prefix = change->overruled->pdata[i];
        for (guint j = sets->len - 1; j-- > 0;) {
            if (g_ascii_strncasecmp(g_ptr_array_index(sets, j), prefix, strlen(prefix)) == 0) {
                g_ptr_array_remove_index(sets, j);
            }
        }
    }
}

/* Puts the draft into the document, and returns its world. */
static World *commit(Change *change)
{
    Session *session = change->session;
    drop_overruled_sets(change);
    g_autofree char *text = draft_text(change->draft);
    World *world = session_parse(session, text, error_of(change));
    if (world != NULL && !g_str_equal(text, document_text(session->document))) {
        if (document_gesture(session->document) != session->gesture) {
            session_mark_before_edit(session);
        }
        g_autoptr(GArray) keys = draft_keys(change->draft);
        document_commit(session->document, text, keys, session->gesture);
    }
    return world;
}

/* Brings the new elements' agents into the running states, and selects them. */
static void bring_in_added(Change *change, const World *world)
{
    Session *session = change->session;
    const State *start = world_start(world);
    g_array_set_size(session->selection, 0);
    for (size_t i = 0; i < start->count; i++) {
        Key key = document_key(session->document, g_array_index(world->origins, Origin, i).element);
        if (key < change->first_added) {
            continue;
        }
        Agent agent = start->agents[i];
        agent.id =
            MAX(change->states[0]->next_id, change->states[session->side_count - 1]->next_id);
        for (int side = 0; side < session->side_count; side++) {
            agent.profile =
                world_intern(change->worlds[side], world_profile(world, &start->agents[i]));
            state_add(change->states[side], &agent);
            change->states[side]->next_id = agent.id + 1;
        }
        g_hash_table_insert(session->keys, GINT_TO_POINTER(agent.id), GUINT_TO_POINTER(key));
        g_array_append_val(session->selection, agent.id);
    }
}

static void branch(Change *change)
{
    Session *session = change->session;
    for (int i = 0; i < session->side_count; i++) {
        g_autoptr(Model) model = model_new(g_steal_pointer(&change->worlds[i]));
        run_branch(session->sides[i].run, model, g_steal_pointer(&change->states[i]));
    }
    session->target = session->cursor;
    session_sync(session);
    session_mark_after_edit(session);
    session_announce(session, BIT(NEWS_FILE) | BIT(NEWS_SELECTION));
}

bool change_close(Change *change)
{
    Session *session = change->session;
    World *world = change->error == NULL && change->in_file ? commit(change) : NULL;
    bool made = change->error == NULL;
    if (world != NULL && change->first_added != NO_KEY) {
        bring_in_added(change, world);
    }
    bool other_sides = world != NULL && !g_str_equal(world->settings.look.versus,
                                                     session->start->world->settings.look.versus);
    if (!made) {
        session_notice(session, "%s", change->error->message);
    } else if (other_sides || (world != NULL && session->cursor == 0 && !change->run_only)) {
        session_adopt(session, world);
    } else if (world != NULL || change->run_only) {
        session_set_start(session, world);
        branch(change);
    }
    change_free(change);
    return made;
}
