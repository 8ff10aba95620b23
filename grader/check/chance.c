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

/* NULL if every share is likelier than `least`. */
static const Share *unlikeliest_share(const Episode *episode, const GArray *takes, double least)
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
        if ((likelihood < least || (likelihood == least && share->measure.kind == MEASURE_VALUE)) &&
            (worst == NULL || !lacks_direction(share->measure, takes))) {
            least = likelihood;
            worst = share;
        }
    }
    return worst;
}

static Misfit find_misfit(EpisodeCheck *judge, bool warms_up)
{
    const Check *check = judge->check;
    const GPtrArray *episodes = check->sheet->episodes;
    size_t share_count = 0;
    for (size_t i = 0; i < episodes->len; i++) {
        const Episode *episode = episodes->pdata[i];
        share_count += episode->tries > 0 ? episode->shares->len : 0;
    }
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
        const Share *share =
            episodes_play(judge, takes)
                ? unlikeliest_share(episode, takes, FALSE_ALARM / (double)share_count)
                : NULL;
        if (share != NULL) {
            return (Misfit){episode, share, g_steal_pointer(&takes)};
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

static EpisodeVerdict explain(const EpisodeCheck *judge, const Misfit *misfit)
{
    const Episode *episode = misfit->episode;
    const Share *share = misfit->share;
    Measure measure = share->measure;
    g_autofree double *values = measure_takes(measure, misfit->takes);
    Comparison comparison = {share, share, values, episode->tries,
                             measure_is_angle(measure) ? degrees(1) : 1};
    while (comparison.first > (const Share *)(void *)episode->shares->data &&
           measures_equal(comparison.first[-1].measure, measure)) {
        comparison.first--;
    }
    while (comparison.end < shares_end(episode) &&
           measures_equal(comparison.end->measure, measure)) {
        comparison.end++;
    }
    size_t below = 0;
    while (below < episode->tries && values[below] < share->limit) {
        below++;
    }
    const char *unit = measure_is_angle(measure) ? " degrees" : "";
    g_autofree char *event = event_words(episode, measure.step, judge->check->sheet->inputs);
    g_autofree char *subject = measure_words(measure, episode);
    GString *text = g_string_new(NULL);
    Pattern pattern = find_pattern(&comparison);
    Aspect aspect = ASPECT_CHANCE;
    bool varies = values[0] != values[episode->tries - 1];
    bool is_later = measure.step > 0 || measure.kind != MEASURE_VALUE;
    double lowest = comparison.first->limit;
    double highest = comparison.end[-1].limit;
    bool is_sure = comparison.end - comparison.first == 2 && comparison.first->below == 0 &&
                   share_below(&comparison, comparison.end - 1) == 1 &&
                   highest - lowest < 0.01 * (1 + fabs(highest));
    if (is_sure) {
        double wrong = values[share == comparison.first ? 0 : episode->tries - 1];
        g_string_printf(text, "%s, %s should always be %.3g%s. Yours %s %.3g%s.", event, subject,
                        round((lowest + highest) / 2 * comparison.unit * 1e3) / 1e3 + 0.0, unit,
                        varies ? "can be" : "is", wrong * comparison.unit, unit);
        pattern = (Pattern){"not-sure", "is wrong where nothing is left to chance", NULL};
        aspect = is_later && judge->check->sheet->remembers ? ASPECT_MEMORY
                 : varies                                   ? ASPECT_CHANCE
                 : measure_is_angle(measure)                ? ASPECT_DIRECTION
                                                            : ASPECT_WEIGHT;
    } else if (!varies) {
        g_string_printf(text,
                        "%s, %s is %.3g%s in all %zu tries. It should be random: draw a new number "
                        "with flocker_random().",
                        event, subject, values[0] * comparison.unit, unit, episode->tries);
        pattern = (Pattern){"not-random", "is not random", NULL};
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
    }
    const Response *before =
        measure.step > 0 ? &take_at(misfit->takes, 0)->responses[measure.step - 1] : NULL;
    Example *example = episode_find(judge, aspect, pattern.kind, pattern.title, episode,
                                    measure.step, before, g_string_free(text, FALSE));
    if (example != NULL) {
        plot_comparison(&comparison, measure, &example->curves);
    }
    return g_str_equal(pattern.kind, "forgets") || g_str_equal(pattern.kind, "not-random")
               ? VERDICT_ABSENT
               : VERDICT_FAULTY;
}

/* Code may draw before it answers or after, so it gets a second chance, one step later. */
EpisodeVerdict check_chance(EpisodeCheck *judge)
{
    bool draws_late = judge->check->sheet->draws_late;
    Misfit misfit = find_misfit(judge, false);
    Misfit later = misfit.episode != NULL ? find_misfit(judge, true) : (Misfit){0};
    G_GNUC_UNUSED g_autoptr(GArray) takes = misfit.takes;
    G_GNUC_UNUSED g_autoptr(GArray) later_takes = later.takes;
    if (judge->fatal != NULL || later.episode == NULL) {
        return judge->fatal != NULL ? VERDICT_ABSENT : VERDICT_SOUND;
    }
    if (judge->check->result == NULL) {
        return VERDICT_FAULTY;
    }
    /* Code that has not drawn by its first answer is described from its second. */
    bool is_late = draws_late && !take_at(misfit.takes, 0)->responses[0].drew;
    return explain(judge, is_late ? &later : &misfit);
}
