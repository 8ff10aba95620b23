#include "grader/key/making.h"

enum { INSIDE_SINGLES = 4, NEAR_MISSES = 5, CLUSTERED_FLOCKERS = 4 };

/* The sizes of each flocker's groups. */
static const size_t group_sizes[] = {2, 2, 2, 3, 3, 4};
static const size_t deliberate_sizes[] = {0, 1, 1, 1, 1, 2, 2, 3, 4, 6};

/* One more for each flocker. The crowd outgrows an array of 64, and fits one of 100. */
static const size_t large_sizes[FLOCKER_COUNT] = {96, 6, 7, 12, 5, 24, 5, 8, 5,
                                                  40, 5, 6, 2,  3, 2,  3, 2, 9};

static bool is_steady(const Probe *probe)
{
    bool steady = !isnan(probe->tolerance);
    for (const Probe *member = probe->members; member != NULL; member = member->next) {
        steady &= !isnan(member->tolerance);
    }
    return steady;
}

/* Takes the list, and adds to the sheet those of its probes that are fit to grade. */
static void add_to_sheet(const Drafter *drafter, GPtrArray *probes, Set inputs)
{
    bool is_force = solution_is_force(&drafter->solution);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    Probe *empty = NULL;
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        probe->source = drafter->source;
        probe_complete_things(probe);
        probe->empty = empty = is_force && probe->count == 0 ? probe : empty;
        g_ptr_array_add(all, probe);
        Probe **link = &probe->members;
        for (size_t j = 0; is_force && probe->count > 1 && j < probe->count; j++) {
            *link = probe_seeing(probe, &probe->percepts[j], 1);
            (*link)->is_member = true;
            g_ptr_array_add(all, *link);
            link = &(*link)->next;
        }
    }
    g_free(g_ptr_array_free(probes, FALSE));
    solution_settle(&drafter->solution, all, inputs | set_of(INPUT_DISTANCE) | set_of(INPUT_ANGLE));
    bool keeps = true;
    for (size_t i = 0; i < all->len; i++) {
        Probe *probe = all->pdata[i];
        keeps = probe->is_member ? keeps : probe->count == 0 || is_steady(probe);
        if (keeps) {
            g_ptr_array_add(drafter->sheet->probes, probe);
        } else {
            g_free(probe);
        }
    }
}

void compose_each_alone(const Drafter *drafter, GPtrArray *probes)
{
    for (guint i = probes->len; i-- > 0;) {
        Probe *probe = probes->pdata[i];
        probe->is_member = false;
        probe->missed = 0;
        if (solution_is_force(&drafter->solution) && probe->count > 0) {
            g_ptr_array_insert(probes, (int)i, probe_seeing(probe, probe->percepts, 0));
        }
    }
    add_to_sheet(drafter, probes, ~(Set)0);
}

static Probe *add_probe(GPtrArray *probes, const Flocker *self, size_t count)
{
    Probe *probe = probe_new(self, count);
    g_ptr_array_add(probes, probe);
    return probe;
}

static void add_found(GPtrArray *probes, const Probe *found)
{
    Probe *probe = probe_copy(found);
    if (probe->count == 2 && probes->len % 2 == 0) {
        probe->percepts[0] = found->percepts[1];
        probe->percepts[1] = found->percepts[0];
    }
    g_ptr_array_add(probes, probe);
}

/* Its edges, and the last of its near misses. Categories have probes of their own. */
static void add_borders(GPtrArray *probes, const ForceRegion *region)
{
    for (size_t i = region->outside->len, added = 0; i-- > 0 && added < NEAR_MISSES;) {
        const Probe *miss = region->outside->pdata[i];
        if (miss->missed != INPUT_CATEGORY) {
            add_found(probes, miss);
            added++;
        }
    }
    for (size_t i = 0; i < region->edges->len; i++) {
        add_found(probes, region->edges->pdata[i]);
    }
}

/* A thing that the flocker notices, with one input set. */
static void add_altered(GPtrArray *probes, const ForceRegion *region, Random *random,
                        ProbeInput input, double value)
{
    Probe *probe = add_probe(probes, &region->empty->self, 1);
    probe->percepts[0] = survey_draw(region, random, 0);
    invent_set(probe->percepts, input, value);
}

static void add_singles(GPtrArray *probes, const ForceRegion *region, size_t number, Random *random)
{
    static const double extremes[] = {0.6, 2, 1600, 0.8, 6, 1100};
    for (size_t i = 0; i < INSIDE_SINGLES; i++) {
        add_probe(probes, &region->empty->self, 1)->percepts[0] = survey_draw(region, random, 0);
    }
    for (size_t category = 0; category < USUAL_CATEGORIES; category++) {
        if (number < 6 || number % USUAL_CATEGORIES == category) {
            add_altered(probes, region, random, INPUT_CATEGORY, (double)category);
        }
    }
    add_altered(probes, region, random, INPUT_DISTANCE,
                extremes[number % G_N_ELEMENTS(extremes)] * random_between(random, 0.9, 1.1));
    add_altered(probes, region, random, number % 3 == 0 ? INPUT_ORIENTATION : INPUT_ANGLE, 0);
}

static void add_group(GPtrArray *probes, const ForceRegion *region, size_t count, double bystanders,
                      Random *random)
{
    Probe *probe = add_probe(probes, &region->empty->self, count);
    for (size_t i = 0; i < count; i++) {
        Percept *thing = &probe->percepts[i];
        *thing = survey_draw(region, random, bystanders);
        if (i > 0 && invent_chance(random, 0.15)) { /* nearly a tie */
            invent_set(thing, INPUT_DISTANCE,
                       thing[-1].distance + (invent_chance(random, 0.5) ? 0.2 : -0.2));
        }
    }
    /* The nearest of a crowd comes last, or code that heeds only that could drop the end unseen. */
    for (size_t i = 0; count > 20 && i + 1 < count; i++) {
        Percept *last = &probe->percepts[count - 1];
        if (probe->percepts[i].distance < last->distance) {
            Percept farther = *last;
            *last = probe->percepts[i];
            probe->percepts[i] = farther;
        }
    }
}

static void add_counted(GPtrArray *probes, const ForceRegion *region, Random *random)
{
    for (size_t count = 2; region->counts >> count != 0; count++) {
        if (set_has(region->counts, count)) {
            Probe *probe = add_probe(probes, &region->empty->self, count);
            for (size_t i = 0; i < count; i++) {
                probe->percepts[i] = invent_pick(region->inside, random)->percepts[0];
            }
        }
    }
}

/* Surveys each flocker with nothing else in sight. */
static ForceSurvey survey_alone(const Solution *solution, const Flocker *flockers, Random *random)
{
    GPtrArray *empties = probe_list_new();
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        Set on = solution_is_force(solution) ? set_of(solution->part)
                 : i % 2 == 0                ? forces_all()
                                             : 0;
        switches_set(&add_probe(empties, &flockers[i], 0)->self, on);
    }
    return survey_take(solution, empties, random);
}

/* Surveys each again, beside a thing that the first survey found it to notice. */
static ForceSurvey survey_in_company(const Solution *solution, const ForceSurvey *first,
                                     Random *random)
{
    GPtrArray *company = probe_list_new();
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        const ForceRegion *region = &first->regions[i];
        Percept *thing = add_probe(company, &region->empty->self, 1)->percepts;
        *thing = survey_draw(region, random, 0);
        if (i % 3 == 2) { /* where a difference of two angles has to be wrapped */
            invent_set(thing, INPUT_ANGLE, i % 2 == 0 ? 3.12 : -3.12);
        }
    }
    return survey_take(solution, company, random);
}

/* `in_company` may be NULL. */
static GPtrArray *probes_from(const ForceSurvey *survey, const ForceSurvey *in_company,
                              Random *random)
{
    GPtrArray *probes = probe_list_new();
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        const ForceRegion *region = &survey->regions[i];
        add_probe(probes, &region->empty->self, 0);
        add_singles(probes, region, i, random);
        if (survey->copies == 1 || (survey->found_any && i < CLUSTERED_FLOCKERS)) {
            add_borders(probes, region);
        }
        for (size_t j = 0; j < G_N_ELEMENTS(group_sizes); j++) {
            add_group(probes, region, group_sizes[j], j % 2 == 0 ? 0.4 : 0, random);
        }
        add_group(probes, region, large_sizes[i], large_sizes[i] > 50 ? 0.05 : 0.2, random);
        add_counted(probes, region, random);
        const ForceRegion *paired = in_company != NULL ? &in_company->regions[i] : NULL;
        if (paired != NULL && paired->inside->len > 0) {
            add_borders(probes, paired);
            for (size_t j = 0; j < INSIDE_SINGLES; j++) {
                add_found(probes, paired->inside->pdata[j * paired->inside->len / INSIDE_SINGLES]);
            }
        }
    }
    return probes;
}

ForceSurvey compose_for_force(Drafter *drafter, const Flocker *flockers)
{
    Random *random = &drafter->random;
    ForceSurvey survey = survey_alone(&drafter->solution, flockers, random);
    g_auto(ForceSurvey) in_company = survey_in_company(&drafter->solution, &survey, random);
    add_to_sheet(drafter, probes_from(&survey, &in_company, random), survey.inputs);
    return survey;
}

/* Things that the forces notice, in all sorts of company and with all sorts of switches. */
static GPtrArray *mixed_probes(const Flocker *flockers, const ForceSurvey *surveys, Random *random)
{
    size_t forces = declared_in_use()->force_count;
    GPtrArray *probes = probe_list_new();
    for (size_t i = 0; i < FLOCKER_COUNT; i++) {
        for (size_t j = 0; j <= G_N_ELEMENTS(deliberate_sizes); j++) {
            size_t count =
                j < G_N_ELEMENTS(deliberate_sizes) ? deliberate_sizes[j] : large_sizes[i];
            Probe *probe = add_probe(probes, &flockers[i], count);
            size_t first = forces > 0 ? random_below(random, forces) : 0;
            for (size_t k = 0; k < count; k++) {
                size_t force = k == 0 || forces == 0 ? first : random_below(random, forces);
                probe->percepts[k] = forces > 0 && invent_chance(random, 0.85)
                                         ? survey_draw(&surveys[force].regions[i], random, 0)
                                         : invent_thing(random, &flockers[i]);
            }
            /* All of them, one alone, or any. */
            Set choices[] = {forces_all(), set_of(first), random_below(random, 1U << forces),
                             set_of(first) | random_below(random, 1U << forces)};
            switches_set(&probe->self, choices[probes->len % G_N_ELEMENTS(choices)]);
        }
    }
    return probes;
}

void compose_for_deliberate(Drafter *drafter, const Flocker *flockers, const ForceSurvey *surveys)
{
    Random *random = &drafter->random;
    add_to_sheet(drafter, mixed_probes(flockers, surveys, random), ~(Set)0);
    /* It may also heed things that no force does, so each of its actions is surveyed. */
    Solution action = drafter->solution;
    action.reading_count = 1;
    Taking last = action.may_act_further ? TAKES_FURTHER : TAKES_OWN_TURN;
    for (action.taking = TAKES_SPEED; action.taking <= last; action.taking++) {
        g_auto(ForceSurvey) survey = survey_alone(&action, flockers, random);
        if (survey.found_any) {
            add_to_sheet(drafter, probes_from(&survey, NULL, random), ~(Set)0);
        }
    }
}

void compose_for_own_senses(Drafter *drafter)
{
    enum { TRIES = 150 };
    Set further = drafter->solution.further;
    GPtrArray *probes = probe_list_new();
    for (size_t i = 0; i < TRIES && further >= set_of(INPUT_OWN_SPEED); i++) {
        const Probe *model = invent_pick(drafter->sheet->probes, &drafter->random);
        if (model->source == drafter->source && model->count <= 1) {
            Probe *probe = probe_copy(model);
            invent_further_own(&drafter->random, further, &probe->self);
            g_ptr_array_add(probes, probe);
        }
    }
    compose_each_alone(drafter, probes);
    compose_each_alone(drafter, edges_in_flocker(drafter));
}
