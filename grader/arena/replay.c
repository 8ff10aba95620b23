#include "grader/arena/replay.h"

#include "base/angle.h"
#include "world/write.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_MARK_ID = 1000000, LONGEST_NAME = 18 };

/* A log has no place for a score, so it is spelt out in small rocks. Nothing runs into them, as
 * the log is not runnable. */
typedef struct {
    World *world;
    GArray *marks; /* ScoreMark */
    int counts[MOST_SIDES];
    int sides;
    double pitch;
} Scoreboard;

typedef struct {
    Agent agent;
    int32_t before; /* a log keeps agents in order of birth: it comes before ids from this up */
} ScoreMark;

static void add_mark(Scoreboard *board, int side, int32_t before)
{
    const Space *space = &board->world->settings.space;
    double row = space->height / 55;
    Blueprint rock = blueprint_default(KIND_ROCK);
    rock.profile.size = 0.8 * row;
    rock.profile.r = side_colors[side].color.r;
    rock.profile.g = side_colors[side].color.g;
    rock.profile.b = side_colors[side].color.b;
    rock.agent.id = FIRST_MARK_ID + (int32_t)board->marks->len;
    rock.agent.profile = world_intern(board->world, &rock.profile);
    rock.agent.x = round(row + board->pitch * board->counts[side]++);
    rock.agent.y = round(space->height - row * (board->sides - side));
    g_array_append_val(board->marks, ((ScoreMark){rock.agent, before}));
}

static void log_with_marks(Log *log, const State *state, const GArray *marks)
{
    g_autoptr(State) shown = state_new();
    shown->step = state->step;
    guint next = 0;
    for (size_t i = 0; i <= state->count; i++) {
        int32_t id = i < state->count ? state->agents[i].id : INT32_MAX;
        for (; next < marks->len && g_array_index(marks, ScoreMark, next).before <= id; next++) {
            state_add(shown, &g_array_index(marks, ScoreMark, next).agent);
        }
        if (i < state->count) {
            Agent *agent = state_add(shown, &state->agents[i]);
            /* All the digits would double the file, and memory is a student's to fill. */
            agent->x = floor(agent->x * 100) / 100;
            agent->y = floor(agent->y * 100) / 100;
            agent->heading = radians(floor(degrees(agent->heading) * 10) / 10);
            agent->speed = round(agent->speed * 100) / 100;
            memset(agent->memory, 0, sizeof agent->memory);
        }
    }
    log_state(log, shown);
}

static void set_title(World *world, const char *what, int game, const char *const *names)
{
    g_autoptr(GString) title = g_string_new(NULL);
    g_string_printf(title, "%s, game %d: ", what, game + 1);
    for (int i = 0; names[i] != NULL; i++) {
        bool is_long = g_utf8_strlen(names[i], -1) > LONGEST_NAME;
        g_autofree char *name =
            is_long ? g_utf8_substring(names[i], 0, LONGEST_NAME - 1) : g_strdup(names[i]);
        g_string_append_printf(title, "%s%s%s (%s)", i > 0 ? ", " : "", name, is_long ? "…" : "",
                               side_colors[i].name);
    }
    const char *end = NULL;
    g_utf8_validate_len(title->str, MIN(title->len, sizeof world->settings.title - 1), &end);
    g_strlcpy(world->settings.title, title->str, (size_t)(end - title->str) + 1);
}

/* As wide as a mark, or less if the longest row would not fit. */
static double pitch_for(const MatchRecord *record, const Space *space)
{
    int totals[MOST_SIDES] = {0};
    int most = 1;
    for (int game = 0; game < record->game_count; game++) {
        const GArray *prizes = record->games[game].prizes;
        for (guint i = 0; i < prizes->len; i++) {
            int total = ++totals[g_array_index(prizes, PrizeTaken, i).side];
            most = MAX(most, total);
        }
    }
    return fmin(space->height / 55, 0.95 * space->width / most);
}

GBytes *replay_log(const MatchRecord *record, int game, const char *what, const char *const *names)
{
    const World *played = record->games[game].world;
    g_autoptr(World) world = world_from_state(played, world_start(played));
    world->settings.runnable = false;
    set_title(world, what, game, names);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(ScoreMark));
    Scoreboard board = {world, marks, .sides = record->game_count,
                        .pitch = pitch_for(record, &world->settings.space)};
    for (int earlier = 0; earlier < game; earlier++) {
        const GArray *prizes = record->games[earlier].prizes;
        for (guint i = 0; i < prizes->len; i++) {
            add_mark(&board, g_array_index(prizes, PrizeTaken, i).side,
                     world_start(world)->next_id);
        }
    }

    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Log *log = log_begin(stream, world);
    const GArray *prizes = record->games[game].prizes;
    for (guint frame = 0, next = 0; frame < played->frames->len; frame++) {
        const State *state = played->frames->pdata[frame];
        for (; next < prizes->len && g_array_index(prizes, PrizeTaken, next).step <= state->step;
             next++) {
            add_mark(&board, g_array_index(prizes, PrizeTaken, next).side, state->next_id);
        }
        log_with_marks(log, state, marks);
    }
    log_end(log);
    fclose(stream);
    return g_bytes_new_with_free_func(text, size, free, text);
}
