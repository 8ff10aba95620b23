/* The elements that a log adds: state, update, wait, kill, lay and wipe. */
#include "world/check.h"
#include "world/reader.h"
#include "world/scent.h"

#include <string.h>

static void begin_frame(Reader *reader)
{
    State *next = state_copy(reader->state);
    state_remove_dead(next);
    state_forget_laid(next);
    g_clear_pointer(&next->scent, g_free);
    if (next->count != reader->state->count) {
        g_hash_table_remove_all(reader->places);
        reader->indexed = 0;
    }
    next->frame++;
    g_hash_table_remove_all(reader->seen);
    g_ptr_array_add(reader->world->frames, next);
    reader->state = next;
}

bool reader_state(Reader *reader, const XmlElement *element, GError **error)
{
    if (reader->in_state || reader->defaults_depth > 0) {
        return reader_fail(reader, element->line, error, "<state> belongs directly inside <world>");
    }
    World *world = reader->world;
    int step = world->is_log ? reader->state->step + 1 : 0;
    reader_warn_of_others(reader, element, "step");
    if (!reader_integer(reader, element, "step", &step, error)) {
        return false;
    }
    /* Agents before the first <state> are step 0. */
    if (world->is_log || (step > 0 && reader->state->count > 0)) {
        if (!reader_settle(reader, error)) {
            return false;
        }
        if (reader->overrides->start_only) {
            world->is_log = true;
            reader->stopped = true;
            return false;
        }
        reader->recorded += reader->state->count + 1;
        if (!reader_make_room(reader, element->line, 0, error)) {
            return false;
        }
        begin_frame(reader);
    }
    world->is_log = true;
    reader->state->step = step;
    reader->in_state = true;
    reader->cursor = 0;
    return true;
}

/* *agent is NULL, with a warning, if there is no such agent. */
static bool named_agent(Reader *reader, const XmlElement *element, Agent **agent, GError **error)
{
    int id = -1;
    if (!reader_integer(reader, element, "id", &id, error)) {
        return false;
    }
    if (id < 0) {
        return reader_fail(reader, element->line, error, "<%s> needs the id of an agent",
                           element->name);
    }
    *agent = reader_find(reader, id);
    if (*agent == NULL) {
        g_autofree char *subject = g_strdup_printf("id %d", id);
        reader_warn(reader, element->line, subject, "<%s> is ignored, as no living agent has id %d",
                    element->name, id);
    }
    return true;
}

bool reader_update(Reader *reader, const XmlElement *element, GError **error)
{
    Agent *agent = NULL;
    if (!named_agent(reader, element, &agent, error)) {
        return false;
    }
    if (agent == NULL) {
        return true;
    }
    Blueprint blueprint = world_blueprint(reader->world, agent);
    if (!reader_blueprint(reader, element, &blueprint, error)) {
        return false;
    }
    reader_store(reader, &blueprint, agent);
    return true;
}

/* A log has one pace: that of <world>, or else of its first <wait>. */
bool reader_wait(Reader *reader, const XmlElement *element, GError **error)
{
    Settings *settings = &reader->world->settings;
    const XmlAttribute *time = element_attribute(element, "time");
    reader_warn_of_others(reader, element, "time");
    if (time == NULL || reader->has_time) {
        return true;
    }
    reader->has_time = true;
    Settings paced = *settings;
    g_autoptr(GError) cause = NULL;
    if (!attribute_parse_among(attribute_find(0, "time"), &paced, time->value, reader->marks,
                               &cause)) {
        return reader_fail(reader, element->line, error, "<wait> %s", cause->message);
    }
    reader_apply_sets(reader, 0, &paced);
    settings->time = paced.time;
    return true;
}

bool reader_kill(Reader *reader, const XmlElement *element, GError **error)
{
    reader_warn_of_others(reader, element, "id");
    Agent *agent = NULL;
    if (!named_agent(reader, element, &agent, error)) {
        return false;
    }
    if (agent != NULL && !agent->dead) {
        agent->dead = true;
        reader->state->lights_eaten += world_profile(reader->world, agent)->category == LIGHT;
    }
    return true;
}

bool reader_lay(Reader *reader, const XmlElement *element, GError **error)
{
    const Settings *settings = &reader->world->settings;
    Lay lay = {.x = NAN, .y = NAN, .amount = 1, .to_x = NAN, .to_y = NAN};
    g_autoptr(GError) cause = NULL;
    if (!reader_record(reader, element, lay_attributes, &lay, error)) {
        return false;
    }
    if (!check_settings(settings, &cause)) {
        return reader_fail(reader, reader->world_line, error, "%s", cause->message);
    }
    if (lay.scent >= scent_count(settings)) {
        return reader_fail(reader, element->line, error,
                           "<lay> needs scent %d; give <world> one, as in scent-%d=\"trail\"",
                           lay.scent, lay.scent);
    }
    if (isnan(lay.x) || isnan(lay.y)) {
        return reader_fail(reader, element->line, error, "<lay> needs an x and a y");
    }
    if (reader->state->frame == 0) {
        lay.to_x = isnan(lay.to_x) ? lay.x : lay.to_x;
        lay.to_y = isnan(lay.to_y) ? lay.y : lay.to_y;
        scent_paint(settings, reader->state, &lay);
    } else if (isnan(lay.to_x) && isnan(lay.to_y)) {
        scent_lay(settings, reader->state, &lay);
    } else {
        return reader_fail(reader, element->line, error,
                           "<lay> can have a to-x and a to-y only in the first state");
    }
    return true;
}

bool reader_wipe(Reader *reader, const XmlElement *element, G_GNUC_UNUSED GError **error)
{
    reader_warn_of_others(reader, element, NULL);
    state_forget_laid(reader->state);
    g_clear_pointer(&reader->state->scent, g_free);
    reader->state->wiped = true;
    return true;
}
