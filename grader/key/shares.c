#include "grader/key/shares.h"

#include "base/angle.h"
#include "base/number.h"
#include "base/random.h"

#include <stdlib.h>

enum { MOST_MOMENTS = 14, MANY_TRIES = 100, SHORTEST_AVERAGED = 8 };

static bool channel_is_angle(size_t channel)
{
    return channel < CHANNEL_ACTIONS ? channel % 2 == 1 : channel == CHANNEL_ACTIONS + ACT_TURN;
}

bool measure_is_angle(Measure measure)
{
    return channel_is_angle(measure.channel);
}

static double value_at(const Take *take, size_t channel, size_t step)
{
    const Response *response = &take->responses[step];
    double value = channel >= CHANNEL_ACTIONS ? channel_get(response, channel)
                   : channel % 2 == 0         ? force_weight(response->forces[channel / 2])
                   : force_is_zero(response->forces[channel / 2])
                       ? 0
                       : force_angle(response->forces[channel / 2]);
    if (channel == CHANNEL_ACTIONS + ACT_SPEED &&
        !isnan(value)) { /* asking for more gets no more */
        const Probe *scene = episode_scene(take->episode, episode_scene_at(take->episode, step));
        return MIN(value, scene->self.max_speed);
    }
    /* The circle is cut a little past straight behind, which is a common answer. */
    return channel_is_angle(channel) && isfinite(value) ? angle_signed(value - 0.01) + 0.01 : value;
}

static double change_at(const Take *take, size_t channel, size_t step, size_t earlier)
{
    if (channel < CHANNEL_ACTIONS && channel % 2 == 0) {
        return force_distance(take->responses[step].forces[channel / 2],
                              take->responses[earlier].forces[channel / 2]);
    }
    double change = fabs(value_at(take, channel, step) - value_at(take, channel, earlier));
    return channel_is_angle(channel) && change > M_PI ? FULL_TURN - change : change;
}

double measure_take(Measure measure, const Take *take)
{
    bool of_change = measure.kind == MEASURE_CHANGE || measure.kind == MEASURE_MEAN_CHANGE;
    bool is_mean = measure.kind >= MEASURE_MEAN;
    size_t from = is_mean ? of_change : measure.step;
    size_t to = is_mean ? take->episode->length : from + 1;
    double sum = 0;
    for (size_t step = from; step < to; step++) {
        sum += of_change
                   ? change_at(take, measure.channel, step, is_mean ? step - 1 : measure.earlier)
                   : value_at(take, measure.channel, step);
    }
    return isnan(sum) ? INFINITY : sum / (double)(to - from);
}

double *measure_takes(Measure measure, const GArray *takes)
{
    double *values = g_new(double, takes->len + 1);
    for (size_t i = 0; i < takes->len; i++) {
        values[i] = measure_take(measure, take_at(takes, i));
    }
    qsort(values, takes->len, sizeof *values, number_compare);
    return values;
}

static size_t count_below(const double *values, size_t count, double limit)
{
    size_t below = 0;
    while (below < count && values[below] < limit) {
        below++;
    }
    return below;
}

/* How far rounding, or a pi of 3.14, could move a value. */
static double slack_at(Measure measure, double value)
{
    bool is_direction = measure_is_angle(measure) && measure.kind % 2 == MEASURE_VALUE;
    return 1e-3 * fabs(value) + (is_direction ? 2e-3 : 1e-4);
}

/* ---- Making them ----------------------------------------------------------------------------- */

/* The limits come from a few tries, and the counts from others, so the two are independent. */
typedef struct {
    Episode *episode;
    GArray *first_tries, *counted_tries;
} ShareMaker;

static void add_shares(const ShareMaker *maker, Measure measure)
{
    static const double levels[] = {0, 0.05, 0.25, 0.5, 0.75, 0.95, 1};
    size_t first_count = maker->first_tries->len;
    g_autofree double *first = measure_takes(measure, maker->first_tries);
    g_autofree double *counted = measure_takes(measure, maker->counted_tries);
    double last_limit = -INFINITY;
    size_t last_below = SIZE_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i += maker->episode->tries < MANY_TRIES ? 3 : 1) {
        double value = first[(size_t)(levels[i] * (double)(first_count - 1))];
        /* One limit on each side, since many tries may have this very value. */
        for (int side = -1; side <= 1 && isfinite(value); side += 2) {
            float limit = (float)(value + 2 * side * slack_at(measure, value));
            size_t below = count_below(first, first_count, limit);
            bool is_last = side > 0 && levels[i] == 1;
            if (limit > last_limit &&
                (last_below == SIZE_MAX || is_last || below > last_below + 1 + first_count / 50)) {
                Share share = {measure, limit,
                               (guint32)count_below(counted, maker->counted_tries->len, limit)};
                g_array_append_val(maker->episode->shares, share);
                last_limit = limit;
                last_below = below;
            }
        }
    }
}

/* Whether a channel has one value in all of the first tries, and which. NaN if it has not. */
static double sure_value(const ShareMaker *maker, size_t channel, size_t step)
{
    double value = value_at(take_at(maker->first_tries, 0), channel, step);
    for (size_t i = 1; i < maker->first_tries->len && !isnan(value); i++) {
        value = value_at(take_at(maker->first_tries, i), channel, step) == value ? value : NAN;
    }
    return value;
}

/* Whether a channel starts or stops being random at this step, or jumps from one sure value. */
static bool changes_at(const ShareMaker *maker, size_t channel, size_t step)
{
    if (step == 0 || step >= maker->episode->length) {
        return true;
    }
    double before = sure_value(maker, channel, step - 1);
    double after = sure_value(maker, channel, step);
    return isnan(before) != isnan(after) || fabs(before - after) > 1e-9;
}

/* It is measured on both sides of each change, and otherwise ever more seldom. */
static void add_channel(const ShareMaker *maker, guint8 channel)
{
    const Episode *episode = maker->episode;
    size_t moments = 0;
    for (size_t step = episode->length; step-- > 0 && moments < MOST_MOMENTS;) {
        size_t scene = episode_scene_at(episode, step);
        size_t age = step - episode_start_of(episode, scene);
        if (age == 0 || (episode->scenes->len == 1 && (age & (age - 1)) == 0) ||
            changes_at(maker, channel, step) || changes_at(maker, channel, step + 1)) {
            moments++;
            add_shares(maker, (Measure){channel, MEASURE_VALUE, (guint16)step, 0});
            if (step > 0) {
                add_shares(maker,
                           (Measure){channel, MEASURE_CHANGE, (guint16)step, (guint32)step - 1});
            }
            if (age == 0 && scene >= 2) { /* whether a choice outlasts the scene in between */
                add_shares(maker, (Measure){channel, MEASURE_CHANGE, (guint16)step,
                                            (guint32)episode_start_of(episode, scene - 1) - 1});
            }
        }
    }
    if (episode->length >= SHORTEST_AVERAGED) {
        add_shares(maker, (Measure){channel, MEASURE_MEAN, 0, 0});
        add_shares(maker, (Measure){channel, MEASURE_MEAN_CHANGE, 0, 0});
    }
}

void shares_make(const Solution *solution, Episode *episode, Set channels, bool warms_up,
                 guint64 seed)
{
    g_autoptr(GArray) first = take_list_new();
    g_autoptr(GArray) counted = take_list_new();
    for (size_t i = 0; i < (SOLUTION_TRIES_FACTOR + 2) * episode->tries; i++) {
        take_add(i < 2 * episode->tries ? first : counted,
                 (Take){.episode = episode,
                        .seed = random_stream(seed, 1, i, 0).state,
                        .warms_up = warms_up});
    }
    solution_play(solution, first);
    solution_play(solution, counted);
    episode->shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (Set left = channels; left != 0; left &= left - 1) {
        add_channel(&(ShareMaker){episode, first, counted}, (guint8)set_first(left));
    }
}

/* ---- Judging by them ------------------------------------------------------------------------- */

/* Fisher's exact test. If a student's tries and the solution's follow one rule, then the tries with
 * some mark are dealt among them as cards are. Gives the chance that the student gets `own` or more
 * of the marked ones. It uses only + * and /, so every machine gives the same bits. */
static double chance_of_so_many(size_t own, size_t tries, size_t others, size_t other_tries)
{
    double marked = (double)(own + others);
    double n = (double)tries;
    double m = (double)other_tries;
    size_t likeliest = (size_t)((marked + 1) * (n + 1) / (n + m + 2));
    if (own <= likeliest) {
        return 1;
    }
    double total = 1;
    double tail = 0;
    double weight = 1;
    for (size_t count = likeliest; weight > 0 && count < tries; count++) {
        double x = (double)count;
        weight *= (marked - x) * (n - x) / ((x + 1) * (m - marked + x + 1));
        total += weight;
        tail += count + 1 >= own ? weight : 0;
    }
    weight = 1;
    for (size_t count = likeliest; weight > 0 && count > 0; count--) {
        double x = (double)count;
        weight *= x * (m - marked + x) / ((marked - x + 1) * (n - x + 1));
        total += weight;
    }
    return tail / total;
}

double share_likelihood(const Share *share, const double *values, size_t tries, bool *is_lower)
{
    /* A value that is within rounding of the limit counts on whichever side suits the student. */
    double slack = slack_at(share->measure, share->limit);
    size_t below = count_below(values, tries, share->limit - slack);
    size_t above = tries - count_below(values, tries, share->limit + slack);
    size_t others = SOLUTION_TRIES_FACTOR * tries;
    double lower = chance_of_so_many(below, tries, share->below, others);
    double higher = chance_of_so_many(above, tries, others - share->below, others);
    *is_lower = lower < higher;
    return MIN(2 * MIN(lower, higher), 1);
}
