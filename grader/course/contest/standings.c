/* Ratings follow the Bradley-Terry model: of two entries with strengths p and q, the first takes
 * p / (p + q) of the prizes. That allows for whom each has met. The ranges come from fitting it
 * again to matches that are drawn at random, with replacement, from those that were played. */
#include "grader/course/contest/league.h"

#include "base/number.h"
#include "base/random.h"

#include <stdlib.h>

enum { STREAM_RESAMPLE = 0x626f6f74, SWEEPS = 400, RESAMPLE_SWEEPS = 30, RESAMPLES = 400 };

/* Left out at each end, for a range of 95%. */
enum { TAIL = RESAMPLES / 40 };

/* Every entry also has this much of a draw with a strength of 1, so that none is 0 or endless. */
static const double PRIOR_WEIGHT = 0.01;

static Standing *standing_at(const League *league, guint index)
{
    return &((ContestEntry *)league->entries->pdata[index])->standing;
}

static void count_match(const Pairing *pairing)
{
    const MatchScore *score = &pairing->score;
    for (int side = 0; side < 2; side++) {
        Standing *standing = &pairing->sides[side]->standing;
        double share = side == 0 ? match_share(score) : 1 - match_share(score);
        bool forfeits = score->forfeits[side] != FORFEIT_NONE;
        (*(forfeits || share < 0.5 ? &standing->lost
           : share > 0.5           ? &standing->won
                                   : &standing->drawn))++;
        if (forfeits && standing->forfeited++ == 0) {
            standing->forfeit = score->forfeits[side];
        }
        standing->has_scored |= score->prizes[side] > 0;
        if (!pairing_is_forfeited(pairing)) {
            standing->taken += score->prizes[side];
            standing->conceded += score->prizes[1 - side];
        }
    }
}

/* Moves `strengths` towards the likeliest, a sweep at a time. `weights` says how many times each
 * match counts. */
static void fit(const League *league, const guint *weights, int sweeps, double *strengths)
{
    guint count = league->entries->len;
    g_autofree double *gains = g_new(double, count);
    g_autofree double *losses = g_new(double, count);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (guint i = 0; i < count; i++) {
            gains[i] = losses[i] = PRIOR_WEIGHT / 2 / (strengths[i] + 1);
        }
        for (guint i = 0; i < league->pairings->len; i++) {
            const Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
            const Forfeit *forfeits = pairing->score.forfeits;
            if (weights[i] == 0 || (forfeits[0] != FORFEIT_NONE && forfeits[1] != FORFEIT_NONE)) {
                continue;
            }
            guint a = pairing->sides[0]->index;
            guint b = pairing->sides[1]->index;
            double share = match_share(&pairing->score);
            double weight = weights[i] / (strengths[a] + strengths[b]);
            gains[a] += weight * share * strengths[b];
            losses[a] += weight * (1 - share);
            gains[b] += weight * (1 - share) * strengths[a];
            losses[b] += weight * share;
        }
        /* Only half of the way: all move at once, and two would otherwise swap for ever. */
        for (guint i = 0; i < count; i++) {
            strengths[i] = sqrt(strengths[i] * gains[i] / losses[i]);
        }
    }
}

/* Turns strengths into ratings, rounded to the tenth that is shown. Only entries that have scored
 * are compared, and the others get 0. */
static void rate(const League *league, const double *strengths, double *ratings)
{
    guint count = league->entries->len;
    g_autofree double *field = g_new(double, count);
    guint size = 0;
    for (guint i = 0; i < count; i++) {
        if (standing_at(league, i)->has_scored) {
            field[size++] = strengths[i];
        }
    }
    for (guint i = 0; i < count; i++) {
        double sum = 0;
        for (guint k = 0; k < size; k++) {
            sum += strengths[i] / (strengths[i] + field[k]);
        }
        ratings[i] = standing_at(league, i)->has_scored ? round(1000 * sum / size) / 10 : 0;
    }
}

/* Those who never scored come after all who did, and among them a forfeit is worse than idling. */
static double merit_of(const Standing *standing, double rating)
{
    int matches = standing->won + standing->drawn + standing->lost;
    return standing->has_scored ? rating : -1 - (double)standing->forfeited / matches;
}

static void rank(const League *league, const double *ratings, double *ranks)
{
    guint count = league->entries->len;
    g_autofree double *merits = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        merits[i] = merit_of(standing_at(league, i), ratings[i]);
    }
    for (guint i = 0; i < count; i++) {
        guint ahead = 0;
        for (guint k = 0; k < count; k++) {
            ahead += merits[k] > merits[i];
        }
        ranks[i] = ahead + 1;
    }
}

/* One entry's range over the samples, each of which has a value for every entry. The range is
 * widened to include `shown`. */
static Range range_of(const double *samples, guint count, guint index, double shown)
{
    double own[RESAMPLES];
    for (size_t i = 0; i < RESAMPLES; i++) {
        own[i] = samples[i * count + index];
    }
    qsort(own, RESAMPLES, sizeof(double), number_compare);
    return (Range){fmin(own[TAIL], shown), fmax(own[RESAMPLES - 1 - TAIL], shown)};
}

static void find_ranges(const League *league, const double *fitted)
{
    guint count = league->entries->len;
    guint matches = league->pairings->len;
    g_autofree double *ratings = g_new(double, (size_t)count *RESAMPLES);
    g_autofree double *ranks = g_new(double, (size_t)count *RESAMPLES);
    for (size_t sample = 0; sample < RESAMPLES; sample++) {
        Random random = random_stream((uint64_t)league->options->seed, STREAM_RESAMPLE, sample, 0);
        g_autofree guint *weights = g_new0(guint, matches);
        for (guint i = 0; i < matches; i++) {
            weights[random_below(&random, matches)]++;
        }
        g_autofree double *strengths = g_memdup2(fitted, count * sizeof(double));
        fit(league, weights, RESAMPLE_SWEEPS, strengths);
        rate(league, strengths, ratings + sample * count);
        rank(league, ratings + sample * count, ranks + sample * count);
    }
    for (guint i = 0; i < count; i++) {
        Standing *standing = standing_at(league, i);
        Range rating = range_of(ratings, count, i, standing->rating);
        Range place = range_of(ranks, count, i, standing->rank);
        standing->low = rating.min;
        standing->high = rating.max;
        standing->best_rank = (guint)place.min;
        standing->worst_rank = (guint)place.max;
    }
}

static int by_rank(gconstpointer a, gconstpointer b)
{
    return (int)(*(ContestEntry *const *)a)->standing.rank -
           (int)(*(ContestEntry *const *)b)->standing.rank;
}

void standings_work_out(League *league)
{
    guint count = league->entries->len;
    g_autofree double *strengths = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        *standing_at(league, i) = (Standing){0};
        strengths[i] = 1;
    }
    g_autofree guint *weights = g_new(guint, league->pairings->len);
    for (guint i = 0; i < league->pairings->len; i++) {
        count_match(&g_array_index(league->pairings, Pairing, i));
        weights[i] = 1;
    }
    fit(league, weights, SWEEPS, strengths);
    g_autofree double *ratings = g_new(double, count);
    g_autofree double *ranks = g_new(double, count);
    rate(league, strengths, ratings);
    rank(league, ratings, ranks);
    g_ptr_array_set_size(league->ranked, 0);
    for (guint i = 0; i < count; i++) {
        standing_at(league, i)->rating = ratings[i];
        standing_at(league, i)->rank = (guint)ranks[i];
        g_ptr_array_add(league->ranked, league->entries->pdata[i]);
    }
    g_ptr_array_sort(league->ranked, by_rank); /* which is stable: ties stay as they were drawn */
    find_ranges(league, strengths);
}
