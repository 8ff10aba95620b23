/* A look through the whole text, for the few files that need one: to refuse a large world before it
 * takes its memory, and to tell which decimal mark is in use. */
#include "world/reader.h"

#include <string.h>

enum { SMALL_WORLD = 100000 }; /* agents, summed over all states */

typedef struct {
    Reader *reader;
    Blueprint defaults[KIND_COUNT]; /* only their counts are kept up */
    bool in_defaults;
    size_t states;
    size_t alive;    /* agents in this state */
    size_t dying;    /* those of them that the next state lacks */
    size_t recorded; /* agents in earlier states, and one more for each state */
    bool is_refused;
} ReaderCensus;

static void note_marks(Reader *reader, const XmlElement *element)
{
    bool is_world = g_str_equal(element->name, "world");
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        if (((reader->marks & MARKS_POINT) == 0 || strchr(given->value, ',') != NULL) &&
            g_ascii_strcasecmp(given->name, "title") != 0) {
            const Attribute *row = is_world ? attribute_find(0, given->name) : NULL;
            reader->marks |= row != NULL && row->type == TYPE_TEXT ? 0 : text_marks(given->value);
        }
    }
}

static void count_agents(ReaderCensus *census, const XmlElement *element, Kind kind)
{
    Blueprint own = census->defaults[kind];
    Blueprint *blueprint = census->in_defaults ? &census->defaults[kind] : &own;
    const XmlAttribute *count = element_attribute(element, "count");
    if (count != NULL) {
        attribute_parse(attribute_find(BIT(kind), "count"), blueprint, count->value, NULL);
    }
    if (!census->in_defaults) {
        reader_apply_sets(census->reader, BIT(kind), blueprint);
        census->alive += blueprint->placement.count >= 0 ? (size_t)blueprint->placement.count : 1;
    }
}

static bool check_size(const Reader *reader, int line, size_t alive, size_t recorded)
{
    size_t limit = reader->overrides->limit;
    bool is_over_own = limit > 0 && alive + recorded > limit;
    if (is_over_own || alive > WORLD_MAX_AGENTS) {
        return reader_fail(reader, line, "this world has more than the limit of %zu agents",
                           is_over_own ? limit : WORLD_MAX_AGENTS);
    }
    return alive + recorded <= WORLD_MAX_RECORDED ||
           reader_fail(reader, line,
                       "this log holds more than the limit of %d agents, counted over all its "
                       "states; record fewer steps, or run it from its start with --rerun",
                       WORLD_MAX_RECORDED);
}

static bool count_element(void *data, const XmlElement *element)
{
    ReaderCensus *census = data;
    Kind kind = KIND_ROCK;
    note_marks(census->reader, element);
    census->in_defaults |= strcmp(element->name, "defaults") == 0;
    census->dying += strcmp(element->name, "kill") == 0;
    if (strcmp(element->name, "state") == 0) {
        census->states++;
        census->recorded += census->alive + 1;
        census->alive -= MIN(census->dying, census->alive);
        census->dying = 0;
    } else if (strcmp(element->name, "update") != 0 && kind_find(element->name, &kind)) {
        count_agents(census, element, kind);
    }
    census->is_refused =
        !check_size(census->reader, element->line, census->alive, census->recorded);
    return !census->is_refused && !(census->reader->overrides->start_only && census->states > 1);
}

static void end_element(void *census, const char *name)
{
    ((ReaderCensus *)census)->in_defaults &= strcmp(name, "defaults") != 0;
}

bool reader_census(Reader *reader)
{
    ReaderCensus census = {.reader = reader};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        census.defaults[kind] = blueprint_default(kind);
    }
    reader->has_census = true;
    /* A fault ends the count. The reader stops there too, and reports it. */
    xml_scan("", reader->text, (XmlHandler){count_element, end_element, .data = &census}, NULL);
    if (census.is_refused) {
        return false;
    }
    /* GLib ends the process when memory runs out, so ask first, with room for arrays to grow. */
    size_t needed = (2 * census.alive + census.recorded + 1) * sizeof(Agent);
    g_autofree void *trial = g_try_malloc(needed);
    return trial != NULL || reader_fail(reader, 1,
                                        "there is not enough memory for this world, which needs "
                                        "about %zu MB",
                                        needed >> 20);
}

bool reader_make_room(Reader *reader, int line, size_t more)
{
    size_t limit = reader->overrides->limit;
    size_t total = reader->recorded + reader->state->count + more;
    bool is_small = total <= SMALL_WORLD && (limit == 0 || total <= limit);
    /* The census believes every <kill>, so it can count too few. */
    return (is_small || reader->has_census || reader_census(reader)) &&
           check_size(reader, line, 0, reader->recorded);
}
