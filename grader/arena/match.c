#include "grader/arena/match.h"

#include "base/error.h"
#include "base/random.h"

#include <string.h>

enum { STREAM_ROUNDS = 0x726f756e, STREAM_CODE = 0x636f6465 };

/* Processor time of one side's own process. A plain answer takes about 0.01 s for a game. */
static const double CALL_SECONDS = 0.2;
static const double GAME_SECONDS = 1;

const char *const staff_names[STAFF_COUNT] = {"Staff novice", "Staff regular", "Staff expert"};
const char *const staff_paths[STAFF_COUNT] = {
    "grader/arena/staff/novice.c", "grader/arena/staff/regular.c", "grader/arena/staff/expert.c"};

const char *forfeit_words(Forfeit forfeit)
{
    static const char *const words[FORFEIT_COUNT] = {
        [FORFEIT_NONE] = "",
        [FORFEIT_UNREADABLE] = "could not be unpacked",
        [FORFEIT_NO_CODE] = "has no flocker.c",
        [FORFEIT_COMPILE] = "does not compile",
        [FORFEIT_CRASH] = "crashed",
        [FORFEIT_LIMIT] = "ran out of time or memory",
        [FORFEIT_NOT_FINITE] = "gave a turn or a speed that is no number",
    };
    return words[forfeit];
}

typedef struct {
    Runner *runner; /* NULL if the side is absent */
    World *view;
} GameSide;

typedef struct {
    Mind mind; /* first, so that a Mind * is a Game * */
    World *world;
    GameSide sides[MOST_SIDES];
    MatchScore *score;
    MatchRecord *record; /* or NULL */
    bool is_void;        /* a side has forfeited during it */
} Game;

static void game_clear(Game *game)
{
    for (int i = 0; i < MOST_SIDES; i++) {
        runner_free(game->sides[i].runner);
        g_clear_pointer(&game->sides[i].view, world_free);
    }
    g_clear_pointer(&game->world, world_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static int seed_from(int seed, uint64_t purpose, int id)
{
    Random random = random_stream((uint64_t)seed, purpose, (uint64_t)id, 0);
    return (int)random_below(&random, INT32_MAX);
}

int match_seed(int contest_seed, int round)
{
    return seed_from(contest_seed, STREAM_ROUNDS, round);
}

/* The world as one side's process gets it. Rivals look the same, but are of no steered kind, so it
 * cannot answer for them and is not sent their memory. Nor has it the seed of the lights to come.
 */
static World *view_of(const World *world, int side)
{
    World *view = world_from_state(world, world_start(world));
    view->settings.seed = seed_from(world->settings.seed, STREAM_CODE, 0);
    for (guint i = 0; i < view->profiles->len; i++) {
        Profile *profile = &g_array_index(view->profiles, Profile, i);
        if (profile->kind == declared_in_use()->steered && arena_side_of(profile) != side) {
            profile->kind = KIND_ROCK;
        }
    }
    return view;
}

static Forfeit forfeit_for(const Fault *fault)
{
    /* Which of the limits a loop meets first depends on the machine. */
    return fault_is_crash(fault)             ? FORFEIT_CRASH
           : fault->kind == FAULT_NOT_FINITE ? FORFEIT_NOT_FINITE
                                             : FORFEIT_LIMIT;
}

static bool think(Mind *mind, G_GNUC_UNUSED const World *world, const State *state, Plan *plan,
                  GError **error)
{
    Game *game = (Game *)mind;
    for (int i = 0; i < MOST_SIDES && !game->is_void; i++) {
        GameSide *side = &game->sides[i];
        Mind *own = side->runner != NULL ? runner_mind(side->runner) : NULL;
        g_autoptr(GError) fault = NULL;
        if (own == NULL || own->think(own, side->view, state, plan, &fault)) {
            continue;
        }
        if (!g_error_matches(fault, FLOCKWORK_ERROR, ERROR_BRAIN)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
        game->is_void = true;
        game->score->forfeits[i] = forfeit_for(runner_fault(side->runner, false));
        if (game->record != NULL) {
            game->record->faults[i] = g_strdup(runner_fault(side->runner, true)->message);
        }
    }
    return true;
}

static Mask present_in(const MatchSetup *setup, const MatchScore *score)
{
    Mask present = 0;
    for (int i = 0; i < setup->count; i++) {
        present |= score->forfeits[i] == FORFEIT_NONE ? BIT(i) : 0;
    }
    return present;
}

static bool game_begin(Game *game, const MatchSetup *setup, int turn, GError **error)
{
    Mask present = present_in(setup, game->score);
    game->world = arena_lay_out(setup->arena, setup->seed, setup->count, turn, present, error);
    for (int i = 0; game->world != NULL && i < setup->count; i++) {
        GameSide *side = &game->sides[i];
        if ((present & BIT(i)) != 0) {
            side->runner = runner_make(setup->sides[i]->maker, setup->sides[i]->text, NULL, error);
            if (side->runner == NULL) {
                return false;
            }
            runner_set_limits(side->runner, CALL_SECONDS, GAME_SECONDS);
            side->view = view_of(game->world, i);
        }
    }
    return game->world != NULL;
}

static void count_prizes(Game *game, const State *state, const GArray *events, GameRecord *record)
{
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        const Agent *eater = event->type == EVENT_MEAL ? state_find(state, event->agent) : NULL;
        int side = eater != NULL ? arena_side_of(world_profile(game->world, eater)) : NO_SIDE;
        if (side != NO_SIDE) {
            game->score->prizes[side]++;
            if (record != NULL) {
                g_array_append_val(record->prizes, ((PrizeTaken){state->step, side}));
            }
        }
    }
}

static bool game_run(Game *game, GError **error)
{
    g_autoptr(Sim) sim = sim_new(game->world, &game->mind);
    g_autoptr(State) state = state_copy(world_start(game->world));
    GameRecord *record = NULL;
    if (game->record != NULL) {
        record = &game->record->games[game->record->game_count++];
        *record = (GameRecord){world_from_state(game->world, state),
                               g_array_new(FALSE, FALSE, sizeof(PrizeTaken))};
    }
    while (state->step < GAME_STEPS && !game->is_void) {
        if (!sim_step(sim, state, error)) {
            return false;
        }
        count_prizes(game, state, sim_events(sim), record);
        if (record != NULL) {
            g_ptr_array_add(record->world->frames, state_copy(state));
        }
    }
    return true;
}

static void forget_games(MatchRecord *record)
{
    for (; record != NULL && record->game_count > 0; record->game_count--) {
        world_free(record->games[record->game_count - 1].world);
        g_array_unref(record->games[record->game_count - 1].prizes);
    }
}

void match_record_clear(MatchRecord *record)
{
    forget_games(record);
    for (int i = 0; i < MOST_SIDES; i++) {
        g_clear_pointer(&record->faults[i], g_free);
    }
}

bool match_play(const MatchSetup *setup, MatchScore *score, MatchRecord *record, GError **error)
{
    *score = (MatchScore){0};
    for (int i = 0; i < setup->count; i++) {
        if (setup->sides[i]->compile != NULL && !setup->sides[i]->compile(setup->sides[i], error)) {
            return false;
        }
        score->forfeits[i] = setup->sides[i]->unfit;
    }
    /* Starting again after a forfeit leaves no trace of the moment at which it came. */
    for (int turn = 0; turn < setup->count && present_in(setup, score) != 0;) {
        g_auto(Game) game = {{think}, .score = score, .record = record};
        if (!game_begin(&game, setup, turn, error) || !game_run(&game, error)) {
            return false;
        }
        turn = game.is_void ? 0 : turn + 1;
        if (game.is_void) {
            memset(score->prizes, 0, sizeof score->prizes);
            forget_games(record);
        }
    }
    return true;
}

double match_share(const MatchScore *score)
{
    if (score->forfeits[0] != FORFEIT_NONE || score->forfeits[1] != FORFEIT_NONE) {
        return score->forfeits[0] == FORFEIT_NONE;
    }
    int both = score->prizes[0] + score->prizes[1];
    return both > 0 ? (double)score->prizes[0] / both : 0.5;
}
