/* A quick first pass, so that a world past a limit is refused before it has taken any memory. */
#include "world/markup.h"
#include "world/reader.h"

#include <string.h>

typedef struct {
    Blueprint defaults[KIND_COUNT]; /* only their counts are kept up */
    bool in_defaults;
    size_t states;
    size_t alive;    /* agents in this state */
    size_t dying;    /* those of them that the next state lacks */
    size_t recorded; /* agents in earlier states, and one more for each state */
} Census;

static void note_marks(Reader *reader, const Markup *markup)
{
    for (size_t i = 0; i < markup->token.count; i++) {
        const MarkupAttribute *attribute = &markup->token.attributes[i];
        const char *value = markup_string(markup, attribute->value);
        if (((reader->marks & MARKS_POINT) == 0 || strchr(value, ',') != NULL) &&
            g_ascii_strcasecmp(markup_string(markup, attribute->name), "title") != 0) {
            reader->marks |= text_marks(value);
        }
    }
}

static void count_agents(Census *census, const Reader *reader, const Markup *markup, Kind kind)
{
    Blueprint own = census->defaults[kind];
    Blueprint *blueprint = census->in_defaults ? &census->defaults[kind] : &own;
    for (size_t i = 0; i < markup->token.count; i++) {
        const MarkupAttribute *attribute = &markup->token.attributes[i];
        if (g_ascii_strcasecmp(markup_string(markup, attribute->name), "count") == 0) {
            attribute_parse(attribute_find(BIT(kind), "count"), blueprint,
                            markup_string(markup, attribute->value), NULL);
        }
    }
    if (!census->in_defaults) {
        reader_apply_sets(reader, BIT(kind), blueprint);
        census->alive += blueprint->placement.count >= 0 ? (size_t)blueprint->placement.count : 1;
    }
}

static void count_tag(Census *census, const Reader *reader, const Markup *markup)
{
    const Token *token = &markup->token;
    Kind kind = KIND_ROCK;
    if (strcmp(token->name, "defaults") == 0) {
        census->in_defaults = token->type == TOKEN_OPEN && !token->is_empty && !census->in_defaults;
    } else if (token->type != TOKEN_OPEN || strcmp(token->name, "update") == 0) {
        return;
    } else if (strcmp(token->name, "state") == 0) {
        census->states++;
        census->recorded += census->alive + 1;
        census->alive -= MIN(census->dying, census->alive);
        census->dying = 0;
    } else if (strcmp(token->name, "kill") == 0) {
        census->dying++;
    } else if (kind_find(token->name, &kind)) {
        count_agents(census, reader, markup, kind);
    }
}

bool reader_check_size(const Reader *reader, int line, size_t alive, size_t recorded,
                       GError **error)
{
    size_t limit = reader->overrides->limit;
    if (limit > 0 && alive + recorded > limit) {
        return reader_fail(reader, line, error, "this world has more than the limit of %zu agents",
                           limit);
    }
    if (alive > WORLD_MAX_AGENTS) {
        return reader_fail(reader, line, error, "this world has more than the limit of %d agents",
                           WORLD_MAX_AGENTS);
    }
    return alive + recorded <= WORLD_MAX_RECORDED ||
           reader_fail(reader, line, error,
                       "this log holds more than the limit of %d agents, counted over all its "
                       "states; record fewer steps, or run it from its start with --rerun",
                       WORLD_MAX_RECORDED);
}

bool reader_census(Reader *reader, const char *text, GError **error)
{
    g_autoptr(Markup) markup = markup_new(reader->world->name, text);
    const Token *token = &markup->token;
    Census census = {0};
    memcpy(census.defaults, reader->defaults, sizeof census.defaults);
    /* A fault ends the count. The second pass stops there too, and reports it. */
    while (markup_next(markup, NULL) && token->type != TOKEN_END && token->type != TOKEN_CUT &&
           !(reader->overrides->start_only && census.states > 1)) {
        if (token->type == TOKEN_OPEN || token->type == TOKEN_CLOSE) {
            note_marks(reader, markup);
            count_tag(&census, reader, markup);
        }
        if (!reader_check_size(reader, 0, census.alive, census.recorded, NULL)) {
            return reader_check_size(reader, markup_line(markup, token->whole.start), census.alive,
                                     census.recorded, error);
        }
    }
    /* GLib ends the process when memory runs out, so ask first, with room for arrays to grow. */
    size_t needed = (2 * census.alive + census.recorded + 1) * sizeof(Agent);
    g_autofree void *trial = g_try_malloc(needed);
    return trial != NULL || reader_fail(reader, 1, error,
                                        "there is not enough memory for this world, which needs "
                                        "about %zu MB",
                                        needed >> 20);
}
