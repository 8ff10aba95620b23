/* The draw and the ratings, on made-up scores. */
#include "grader/course/contest/league.h"
#include "base/random.h"

typedef struct {
    ContestOptions options;
    League league;
} MadeUpLeague;

static void league_begin(MadeUpLeague *made, guint count, int matches, int seed)
{
    made->options = (ContestOptions){.seed = seed};
    made->league = (League){&made->options, .entries = g_ptr_array_new_with_free_func(g_free),
                            .pairings = g_array_new(FALSE, FALSE, sizeof(Pairing)),
                            .ranked = g_ptr_array_new()};
    for (guint i = 0; i < count; i++) {
        ContestEntry *entry = g_new0(ContestEntry, 1);
        entry->index = i;
        g_ptr_array_add(made->league.entries, entry);
    }
    schedule_add(made->league.pairings, made->league.entries, matches, seed);
}

static void league_end(MadeUpLeague *made)
{
    g_ptr_array_unref(made->league.entries);
    g_ptr_array_unref(made->league.ranked);
    g_array_unref(made->league.pairings);
}

static void check_draw(guint count, int matches)
{
    enum { MOST = 40 };
    MadeUpLeague made;
    league_begin(&made, count, matches, 3);
    int met[MOST][MOST] = {0};
    int round_sums[MOST] = {0};
    for (guint i = 0; i < made.league.pairings->len; i++) {
        const Pairing *pairing = &g_array_index(made.league.pairings, Pairing, i);
        for (int side = 0; side < 2; side++) {
            met[pairing->sides[side]->index][pairing->sides[1 - side]->index]++;
            round_sums[pairing->sides[side]->index] += 1 + pairing->round * pairing->round;
        }
    }
    for (guint a = 0; a < count; a++) {
        int played = 0;
        for (guint b = 0; b < count; b++) {
            played += met[a][b];
            g_assert_true(met[a][b] == 0 || met[a][b] == met[0][1]);
            g_assert_true(met[a][b] > 0 || a == b || count - 1 > (guint)matches);
        }
        g_assert_cmpint(met[a][a], ==, 0);
        g_assert_cmpint(played, >=, matches);
        g_assert_cmpint(round_sums[a], ==, round_sums[0]);
    }
    league_end(&made);
}

static void test_all_play_the_same_layouts_equally_often(void)
{
    for (guint count = 2; count <= 40; count++) {
        for (int matches = 1; matches <= 13; matches++) {
            check_draw(count, matches);
        }
    }
}

static double strength_of(guint index)
{
    return 1 + (index * 37 % 60) / 10.0;
}

static double true_rating(guint index, guint count)
{
    double sum = 0;
    for (guint k = 0; k < count; k++) {
        sum += strength_of(index) / (strength_of(index) + strength_of(k));
    }
    return 100 * sum / count;
}

static void test_ranges_hold_the_true_rating(void)
{
    enum { COUNT = 60, SEEDS = 5, PRIZES = 40 };
    int held = 0;
    double widths = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        MadeUpLeague made;
        league_begin(&made, COUNT, USUAL_MATCHES, seed);
        Random random = random_stream((uint64_t)seed, 1, 0, 0);
        for (guint i = 0; i < made.league.pairings->len; i++) {
            Pairing *pairing = &g_array_index(made.league.pairings, Pairing, i);
            double first = strength_of(pairing->sides[0]->index);
            double share = first / (first + strength_of(pairing->sides[1]->index));
            for (int prize = 0; prize < PRIZES; prize++) {
                pairing->score.prizes[random_unit(&random) < share ? 0 : 1]++;
            }
        }
        standings_work_out(&made.league);
        for (guint i = 0; i < COUNT; i++) {
            const Standing *standing = &((ContestEntry *)made.league.entries->pdata[i])->standing;
            double truth = true_rating(i, COUNT);
            held += standing->low <= truth && truth <= standing->high;
            widths += standing->high - standing->low;
        }
        league_end(&made);
    }
    g_test_message("%d of %d ranges hold it; mean width %.1f", held, COUNT * SEEDS,
                   widths / (COUNT * SEEDS));
    g_assert_cmpint(held, >=, COUNT * SEEDS * 90 / 100);
    g_assert_cmpfloat(widths / (COUNT * SEEDS), <, 13);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/league/draw", test_all_play_the_same_layouts_equally_often);
    g_test_add_func("/league/ranges", test_ranges_hold_the_true_rating);
    return g_test_run();
}
