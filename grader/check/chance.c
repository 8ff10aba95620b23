/* Judging the episodes in which the solution is random, by how often each thing happens. */
#include "base/angle.h"
#include "base/random.h"
#include "grader/check/episodes.h"
#include "grader/key/shares.h"

/* How often right code may fail one part. The 13 parts that an assignment can have, each under its
 * own reading, then fail it less than once in 10,000. */
#define FALSE_ALARM 5e-6
#define TELLING 1e-3 /* a likelihood that is small enough to describe a failure by */

/* The share that the student's code is farthest from, in the first episode that it fails. */
typedef struct {
    const Episode *episode;
    size_t place; /* of that in the sheet */
    const Share *share;
    GArray *takes;
} Misfit;

static const Share *shares_end(const Episode *episode)
{
    return &g_array_index(episode->shares, Share, episode->shares->len);
}

/* A force that is zero has no direction, so where it sometimes is, its weight says more. */
static bool lacks_direction(Measure measure, const GArray *takes)
{
    bool lacks = false;
    for (size_t i = 0;
         measure.channel < CHANNEL_ACTIONS && measure_is_angle(measure) && i < takes->len; i++) {
        lacks |=
            force_is_zero(take_at(takes, i)->responses[measure.step].forces[measure.channel / 2]);
    }
    return lacks;
}

/* Whether the solution is always on one side of its limit. */
static bool is_bound(const Share *share, const Episode *episode)
{
    return share->measure.kind == MEASURE_VALUE &&
           (share->below == 0 || share->below == SOLUTION_TRIES_FACTOR * episode->tries);
}

/* NULL if every share is likelier than `least`. */
static const Share *unlikeliest_share(const Episode *episode, const GArray *takes, double least,
                                      bool only_bounds)
{
    const Share *worst = NULL;
    g_autofree double *values = NULL;
    for (const Share *share = (const void *)episode->shares->data; share < shares_end(episode);
         share++) {
        if (values == NULL || !measures_equal(share[-1].measure, share->measure)) {
            g_free(values);
            values = measure_takes(share->measure, takes);
        }
        /* Among equals, a plain value is the easiest to follow. The last has the earliest step. */
        double likelihood = MAX(share_likelihood(share, values, takes->len, &(bool){false}), 1e-60);
        if ((!only_bounds || is_bound(share, episode)) &&
            (likelihood < least || (likelihood == least && share->measure.kind == MEASURE_VALUE)) &&
            (worst == NULL || !lacks_direction(share->measure, takes))) {
            least = likelihood;
            worst = share;
        }
    }
    return worst;
}

/* How unlikely a share must be to fail the code. In a hidden episode it must be far more so, or a
 * slight bias that had passed in public by luck would often cost points under a seed. */
static double least_likelihood(const GPtrArray *episodes, bool is_hidden)
{
    size_t share_count = 0;
    for (size_t i = 0; i < episodes->len; i++) {
        const Episode *episode = episodes->pdata[i];
        share_count += episode->tries > 0 && !episode_is_hidden(episode) ? episode->shares->len : 0;
    }
    double least = FALSE_ALARM / (double)MAX(share_count, 1);
    return is_hidden ? least * least : least;
}

static Misfit find_misfit(EpisodeCheck *judge, bool warms_up, bool only_bounds)
{
    const Check *check = judge->check;
    const GPtrArray *episodes = check->sheet->episodes;
    for (size_t i = 0; i < episodes->len; i++) {
        const Episode *episode = episodes->pdata[i];
        /* A wrong force has lost its own points, and would spoil what deliberate() makes of it. */
        bool has_wrong_force =
            !is_force(check->part) &&
            (switches_get(&episode_scene(episode, 0)->self) & ~check->right_forces) != 0;
        if (!episode_is_due(judge, episode, true) || has_wrong_force) {
            continue;
        }
        g_autoptr(GArray) takes = take_list_new();
        for (size_t n = 0; n < episode->tries; n++) {
            take_add(takes, (Take){.episode = episode,
                                   .seed = random_stream(i, 2, n, 0).state,
                                   .warms_up = warms_up});
        }
        double least = least_likelihood(episodes, episode_is_hidden(episode));
        const Share *share = episodes_play(judge, takes)
                                 ? unlikeliest_share(episode, takes, least, only_bounds)
                                 : NULL;
        if (share != NULL) {
            return (Misfit){episode, i, share, g_steal_pointer(&takes)};
        }
    }
    return (Misfit){0};
}

/* ---- Words ----------------------------------------------------------------------------------- */

/* All the shares of the misfit's measure. */
typedef struct {
    const Share *first, *end;
    double *values; /* the student's, rising */
    size_t tries;
    double unit; /* by which a value is multiplied to be shown */
} Comparison;

static double share_below(const Comparison *comparison, const Share *share)
{
    return share->below / (double)(SOLUTION_TRIES_FACTOR * comparison->tries);
}

static char *measure_words(Measure measure, const Episode *episode)
{
    const char *noun = channel_words(measure.channel);
    bool is_tip = measure.channel < CHANNEL_ACTIONS && !measure_is_angle(measure);
    g_autofree char *change = is_tip ? g_strdup("distance that the tip of the arrow moves")
                                     : g_strconcat("change in the ", noun, NULL);
    switch (measure.kind) {
    case MEASURE_VALUE:
        return episode->length == 1 ? g_strconcat("the ", noun, NULL)
                                    : g_strdup_printf("the %s at step %d", noun, measure.step);
    case MEASURE_CHANGE:
        return g_strdup_printf("the %s from step %u to step %d", change, measure.earlier,
                               measure.step);
    case MEASURE_MEAN:
        return g_strdup_printf("the mean %s over %zu steps", noun, episode->length);
    default:
        return g_strdup_printf("the mean %s in a step", change);
    }
}

static bool keeps_nothing(const Misfit *misfit)
{
    bool keeps = false;
    for (size_t i = 0; i < misfit->takes->len; i++) {
        for (size_t step = 0; step < misfit->episode->length; step++) {
            keeps |= response_remembers(&take_at(misfit->takes, i)->responses[step]);
        }
    }
    return !keeps;
}

typedef struct {
    const char *kind, *title, *words;
} Pattern;

/* By which way the values are plainly off at the lowest such limit, and at the highest. */
static Pattern find_pattern(const Comparison *comparison)
{
    static const Pattern patterns[2][2] = {
        {{"too-high", "comes out too high", "tends to be too high"},
         {"too-narrow", "varies too little", "varies too little"}},
        {{"too-wide", "varies too much", "varies too much"},
         {"too-low", "comes out too low", "tends to be too low"}}};
    int at_lowest = -1;
    bool at_highest = false;
    for (const Share *share = comparison->first; share < comparison->end; share++) {
        bool is_lower = false;
        if (share_likelihood(share, comparison->values, comparison->tries, &is_lower) < TELLING) {
            at_lowest = at_lowest < 0 ? is_lower : at_lowest;
            at_highest = is_lower;
        }
    }
    return patterns[at_lowest > 0][at_highest];
}

/* Directions that have all been turned may run on past straight behind, and then seem to lie at
 * both ends of the range. Returns their middle if they do, and are spread about as widely as they
 * should be. Otherwise NaN. */
static double middle_past_behind(const Comparison *comparison)
{
    const double *values = comparison->values;
    size_t widest = 1;
    for (size_t i = 1; i < comparison->tries; i++) {
        widest = values[i] - values[i - 1] > values[widest] - values[widest - 1] ? i : widest;
    }
    double gap = values[widest] - values[widest - 1];
    double right_gap = FULL_TURN - (comparison->end[-1].limit - comparison->first->limit);
    bool runs_on = values[comparison->tries - 1] - values[0] > FULL_TURN - gap / 4;
    return runs_on && fabs(gap - right_gap) < MIN(right_gap / 2, 0.15 * (FULL_TURN - right_gap))
               ? angle_signed(values[widest] - gap / 2 + M_PI)
               : NAN;
}

/* The solution's is known only at the steps round each change. */
static void plot_over_time(const Episode *episode, const Take *take, const Share *wrong,
                           Curves *curves)
{
    Measure measure = wrong->measure;
    double unit = measure_is_angle(measure) ? degrees(1) : 1;
    size_t shift = take->warms_up;
    *curves = (Curves){
        .caption = "Step by step", .x_label = "step", .y_label = channel_words(measure.channel)};
    size_t first = measure.step - MIN(measure.step, CURVE_POINTS * 2 / 3);
    for (size_t step = first; step < MIN(episode->length, first + CURVE_POINTS); step++) {
        measure.step = (guint16)step;
        curve_add(&curves->yours, (double)(step + shift), measure_take(measure, take) * unit);
        for (const Share *share = (const void *)episode->shares->data; share < shares_end(episode);
             share++) {
            if (measures_equal(share->measure, measure) &&
                2 * share->below >= SOLUTION_TRIES_FACTOR * episode->tries) {
                curve_add(&curves->expected, (double)(step + shift),
                          round(share->limit * unit * 100) / 100);
                break;
            }
        }
    }
}

static void plot_comparison(const Comparison *comparison, Measure measure, Curves *curves)
{
    bool of_change = measure.kind == MEASURE_CHANGE || measure.kind == MEASURE_MEAN_CHANGE;
    *curves = (Curves){.caption = "How often it is below each value",
                       .x_label = of_change ? "change in a step" : channel_words(measure.channel),
                       .y_label = "tries, %"};
    for (size_t i = 0; i <= 40; i++) {
        double value = comparison->values[i * (comparison->tries - 1) / 40] * comparison->unit;
        if (isfinite(value)) {
            curve_add(&curves->yours, value, 2.5 * (double)i);
        }
    }
    for (const Share *share = comparison->first; share < comparison->end; share++) {
        curve_add(&curves->expected, share->limit * comparison->unit,
                  100 * share_below(comparison, share));
    }
}

/* A take in which the measure has this value. */
static const Take *take_with(const Misfit *misfit, double value)
{
    size_t i = 0;
    while (i + 1 < misfit->takes->len &&
           measure_take(misfit->share->measure, take_at(misfit->takes, i)) != value) {
        i++;
    }
    return take_at(misfit->takes, i);
}

static Comparison compare(const Misfit *misfit)
{
    const Episode *episode = misfit->episode;
    Measure measure = misfit->share->measure;
    Comparison comparison = {misfit->share, misfit->share, measure_takes(measure, misfit->takes),
                             episode->tries, measure_is_angle(measure) ? degrees(1) : 1};
    while (comparison.first > (const Share *)(void *)episode->shares->data &&
           measures_equal(comparison.first[-1].measure, measure)) {
        comparison.first--;
    }
    while (comparison.end < shares_end(episode) &&
           measures_equal(comparison.end->measure, measure)) {
        comparison.end++;
    }
    return comparison;
}

/* Adds the finding. Steps are counted as the code lived them, with any that it warmed up in. */
static Example *find_in_take(EpisodeCheck *judge, const Episode *lived, size_t step,
                             const Take *take, Aspect aspect, Pattern pattern, char *text)
{
    g_autofree Response *own = g_new0(Response, lived->length);
    memcpy(own + take->warms_up, take->responses, take->episode->length * sizeof *own);
    if (take->warms_up) {
        own[0] = take->warm_up;
    }
    return episode_find(judge, aspect, pattern.kind, pattern.title, lived, step, own, text);
}

static EpisodeVerdict explain(EpisodeCheck *judge, const Misfit *misfit, bool keeps_bounds)
{
    const Episode *episode = misfit->episode;
    const Share *share = misfit->share;
    Comparison comparison = compare(misfit);
    g_autofree double *values = comparison.values;
    const Take *take = take_at(misfit->takes, 0);
    g_autoptr(Episode) lived = episode_copy(episode, SIZE_MAX);
    episode_set_steps(lived, 0, episode_scene(lived, 0)->steps + take->warms_up);
    Measure measure = share->measure;
    measure.step += take->warms_up;
    measure.earlier += take->warms_up;
    size_t below = 0;
    while (below < episode->tries && values[below] < share->limit) {
        below++;
    }
    const char *unit = measure_is_angle(measure) ? " degrees" : "";
    g_autofree char *event = event_words(lived, measure.step, judge->check->sheet->inputs);
    g_autofree char *subject =
        measure_words(measure, measure.kind < MEASURE_MEAN ? lived : episode);
    GString *text = g_string_new(NULL);
    Pattern pattern = find_pattern(&comparison);
    Aspect aspect = ASPECT_CHANCE;
    bool varies = values[0] != values[episode->tries - 1];
    bool is_later = share->measure.step > 0 || measure.kind != MEASURE_VALUE;
    double lowest = comparison.first->limit;
    double highest = comparison.end[-1].limit;
    bool is_sure = comparison.end - comparison.first == 2 && comparison.first->below == 0 &&
                   share_below(&comparison, comparison.end - 1) == 1 &&
                   highest - lowest < 0.01 * (1 + fabs(highest));
    double middle = measure_is_angle(measure) && measure.kind == MEASURE_VALUE
                        ? middle_past_behind(&comparison)
                        : NAN;
    EpisodeVerdict verdict = keeps_bounds && take_drew(take) ? VERDICT_SKEWED : VERDICT_FAULTY;
    if (is_sure) {
        double right = round((lowest + highest) / 2 * comparison.unit * 1e3) / 1e3 + 0.0;
        double wrong = values[share == comparison.first ? 0 : episode->tries - 1];
        g_string_printf(text, "%s, %s should always be %.3g%s. Yours %s %.3g%s.", event, subject,
                        right, unit, varies ? "can be" : "is", wrong * comparison.unit, unit);
        pattern = (Pattern){"not-sure", "is wrong where nothing is left to chance", NULL};
        take = take_with(misfit, wrong);
        /* A wrong amount that differs from try to try comes from a draw, and not from a count. */
        bool is_untimely = !varies || right == 0 || wrong == 0;
        aspect = is_later && is_untimely && judge->check->sheet->remembers ? ASPECT_MEMORY
                 : varies                                                  ? ASPECT_CHANCE
                 : measure_is_angle(measure)                               ? ASPECT_DIRECTION
                                                                           : ASPECT_WEIGHT;
    } else if (!varies) {
        g_string_printf(text, "%s, %s is %.3g%s in all %zu tries. It should be random%s", event,
                        subject, values[0] * comparison.unit, unit, episode->tries,
                        take_drew(take)
                            ? ", but the numbers that it draws make no difference there."
                            : ": draw a new number with flocker_random().");
        pattern = (Pattern){"not-random", "is not random", NULL};
        verdict = verdict == VERDICT_SKEWED ? VERDICT_FAULTY : VERDICT_ABSENT;
    } else if (!isnan(middle)) {
        g_string_printf(
            text, "%s, %s is spread round %.0f degrees, and should be spread round %.0f.", event,
            subject, degrees(middle), round(degrees(lowest + highest) / 2) + 0.0);
        pattern = (Pattern){"off-centre", "is off centre", NULL};
    } else {
        g_string_printf(
            text,
            "%s, %s %s. It is below %.3g%s in %.3g%% of %zu tries, and should be in about %.0f%%.",
            event, subject, pattern.words, share->limit * comparison.unit, unit,
            100.0 * (double)below / (double)episode->tries, episode->tries,
            100 * share_below(&comparison, share));
    }

    if (judge->check->sheet->remembers && is_later && varies && keeps_nothing(misfit)) {
        g_string_append(text, " It keeps nothing in self->memory, so each step starts afresh.");
        pattern = (Pattern){"forgets", "remembers nothing", NULL};
        aspect = ASPECT_MEMORY;
        verdict = VERDICT_ABSENT;
    }
    Example *example =
        find_in_take(judge, lived, measure.step, take, aspect, pattern, g_string_free(text, FALSE));
    if (example != NULL && is_sure && is_later && measure.kind == MEASURE_VALUE) {
        plot_over_time(episode, take, share, &example->curves);
    } else if (example != NULL) {
        plot_comparison(&comparison, measure, &example->curves);
    }
    return verdict;
}

/* Whether chance first shows at the second step of these takes. */
static bool shows_late(const GArray *takes, Set channels)
{
    bool varies[2] = {false};
    for (size_t i = 1; i < takes->len; i++) {
        for (size_t step = 0; step < MIN(take_at(takes, i)->answered, 2); step++) {
            varies[step] |= channels_differing(&take_at(takes, 0)->responses[step],
                                               &take_at(takes, i)->responses[step], channels) != 0;
        }
    }
    return !varies[0] && varies[1];
}

/* Code may draw before it answers or after, so it gets a second chance, one step later. That is not
 * so where chance comes only after a wait, since a step more or less is then a fault. */
EpisodeVerdict check_chance(EpisodeCheck *judge)
{
    const AnswerSheet *sheet = judge->check->sheet;
    Misfit misfit = find_misfit(judge, false, false);
    bool retries = misfit.episode != NULL && sheet->draws_soon;
    Misfit later = retries ? find_misfit(judge, true, false) : (Misfit){0};
    G_GNUC_UNUSED g_autoptr(GArray) takes = misfit.takes;
    G_GNUC_UNUSED g_autoptr(GArray) later_takes = later.takes;
    if (judge->fatal != NULL || (retries ? later : misfit).episode == NULL) {
        return judge->fatal != NULL ? VERDICT_ABSENT : VERDICT_SOUND;
    }
    if (judge->check->result == NULL) {
        return VERDICT_FAULTY;
    }
    bool is_late = retries && later.place >= misfit.place &&
                   shows_late(misfit.takes, sheet->random & sheet->judged);
    g_autoptr(GArray) beyond_bounds = find_misfit(judge, is_late, true).takes;
    return explain(judge, is_late ? &later : &misfit, beyond_bounds == NULL);
}
