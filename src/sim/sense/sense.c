#include "base/random.h"
#include "sim/sense/senses.h"

enum { SMALL_WORLD = 128, OCTAVES = 64, STREAM_FLOCKER = 0x666c6f63 };

void poses_fill(const State *state, Pose *poses)
{
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        unsigned profile = agent->dead ? POSE_ABSENT : agent->profile;
        poses[i] =
            (Pose){agent->x,      agent->y, agent->heading, agent->speed, profile & POSE_ABSENT,
                   agent->signal, agent->id};
    }
}

static const Perceiver *choose_perceiver(void)
{
    const char *limit = g_getenv("FLOCKWORK_SIMD");
    const Perceiver *wide = NULL;
#if defined(__x86_64__)
    wide = g_strcmp0(limit, "256") != 0 ? perceiver_512() : NULL;
    wide = wide != NULL ? wide : perceiver_256();
#endif
    if (g_strcmp0(limit, "off") == 0) {
        return &perceiver_portable;
    }
    return wide != NULL && g_strcmp0(limit, "128") != 0 ? wide : perceiver_128();
}

Senses *senses_new(void)
{
    Senses *senses = g_new0(Senses, 1);
    senses->perceiver = choose_perceiver();
    return senses;
}

void senses_find_directions(const Senses *senses, const Percept *percepts, size_t count,
                            struct FlockworkKnown *known)
{
    senses->perceiver->find_directions(percepts, MIN(count, FLOCKWORK_KNOWN_ANGLES / 2), known);
}

void senses_free(Senses *senses)
{
    if (senses != NULL) {
        for (size_t i = 0; i < SPACE_COUNT; i++) {
            g_free(senses->space[i].data);
        }
        g_free(senses);
    }
}

void survey_make_pool(Survey *survey, size_t size)
{
    survey->pool = buffer_aligned_for(&survey->senses->space[SPACE_POOL], Seen, size);
    survey->badges = buffer_aligned_for(&survey->senses->space[SPACE_BADGES], Badge, size);
    survey->identities = buffer_for(&survey->senses->space[SPACE_IDENTITIES], Identity, size);
}

void survey_set_candidates(Survey *survey, const uint32_t *members, size_t count, bool at_edge)
{
    Buffer *space = survey->senses->space;
    size_t room = (count / MOST_LANES + 2) * MOST_LANES;
    double *x = buffer_aligned_for(&space[SPACE_NUMBERS], double, 7 * room);
    double *y = x + room;
    const Seen *pool = survey->pool;
    Identity *identities = survey->identities;
    for (size_t i = 0; i < count; i++) {
        const Seen *seen = &pool[members[i]];
        x[i] = seen->x;
        y[i] = seen->y;
        identities[members[i]].place = (uint32_t)i;
    }
    for (size_t lane = 0; lane < MOST_LANES; lane++) {
        x[count + lane] = INFINITY;
        y[count + lane] = 0;
    }
    bool wraps = at_edge && space_wraps(survey->surroundings->space);
    survey->candidates = (Candidates){pool, survey->badges, members, x, y, count, wraps};
    survey->sighted = (Sighted){
        x + 2 * room,
        x + 3 * room,
        x + 4 * room,
        x + 5 * room,
        x + 6 * room,
        buffer_for(&space[SPACE_SIGHTED], uint32_t, room),
        buffer_aligned_for(&space[SPACE_PERCEPTS], Percept, room),
    };
}

static size_t keep_in_view(const Sighted *sighted, size_t count, double view_angle)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool in_view = fabs(sighted->percepts[i].angle) <= view_angle;
        sighted->percepts[kept] = sighted->percepts[i];
        sighted->members[kept] = sighted->members[i];
        kept += in_view;
    }
    return kept;
}

static size_t perceive_from(Survey *survey, uint32_t member)
{
    const Space *space = survey->surroundings->space;
    Identity seer = survey->identities[member];
    const Profile *profile = &survey->surroundings->profiles[seer.profile];
    Lookout lookout = {member, profile->sight, profile->kind == KIND_FLOCKER ? LEAST_DISTANCE : 0,
                       space_wraps(space) ? space->width : INFINITY,
                       space_wraps(space) ? space->height : INFINITY};
    double x = survey->candidates.x[seer.place];
    survey->candidates.x[seer.place] = INFINITY;
    size_t count =
        survey->senses->perceiver->perceive(&survey->candidates, &lookout, &survey->sighted);
    survey->candidates.x[seer.place] = x;
    return profile->view_angle < M_PI ? keep_in_view(&survey->sighted, count, profile->view_angle)
                                      : count;
}

bool survey_look(Survey *survey, uint32_t member)
{
    size_t count = perceive_from(survey, member);
    return survey->perceive(survey->data, survey->identities[member].index,
                            survey->sighted.percepts, count);
}

/* Puts everyone in the pool, and returns how many that is. All are candidates, or all but the
 * boids. */
static uint32_t consider_everyone(Survey *survey, bool with_boids)
{
    const Surroundings *surroundings = survey->surroundings;
    Buffer *space = survey->senses->space;
    survey_make_pool(survey, surroundings->count);
    uint32_t *members =
        buffer_for(&space[SPACE_MEMBERS], uint32_t, surroundings->count + MOST_LANES);
    uint32_t pooled = 0;
    uint32_t count = 0;
    for (size_t i = 0; i < surroundings->count; i++) {
        if (surroundings->poses[i].profile != POSE_ABSENT) {
            survey_admit(survey, pooled, i);
            members[count] = pooled;
            count += with_boids || survey->pool[pooled].category != BOID;
            pooled++;
        }
    }
    /* Whoever is no candidate keeps the place after the last, where nothing is seen. */
    for (uint32_t member = 0; member < pooled; member++) {
        survey->identities[member].place = count;
    }
    memset(members + count, 0, MOST_LANES * sizeof(uint32_t));
    survey_set_candidates(survey, members, count, true);
    return pooled;
}

/* Serves the seers whose sight is more than `reach`, and who see boids or do not, by checking every
 * pair. */
static bool survey_all_pairs(Survey *survey, double reach, bool sees_boids)
{
    uint32_t pooled = consider_everyone(survey, sees_boids);
    Seers seers = survey->seers;
    unsigned turn = 0;
    for (uint32_t i = 0; i < pooled; i++) {
        const Profile *profile = &survey->surroundings->profiles[survey->identities[i].profile];
        if ((seers.kinds & BIT(profile->kind)) != 0 && profile->sight > reach &&
            profile->options.ignores_boids != sees_boids && turn++ % seers.parts == seers.part &&
            !survey_look(survey, i)) {
            return false;
        }
    }
    return true;
}

/* The seers, by the power of two that their sight is near. */
typedef struct {
    size_t count;
    double furthest;
} Octave;

/* Leaves out those who ignore boids, and says whether there are any. */
static size_t count_seers(const Surroundings *surroundings, Mask kinds, Octave octaves[OCTAVES],
                          bool *any_ignore)
{
    size_t total = 0;
    for (size_t start = 0, end = 0; start < surroundings->count; start = end) {
        uint32_t alike = surroundings->poses[start].profile;
        while (end < surroundings->count && surroundings->poses[end].profile == alike) {
            end++;
        }
        if (alike == POSE_ABSENT || (kinds & BIT(surroundings->profiles[alike].kind)) == 0) {
            continue;
        }
        if (surroundings->profiles[alike].options.ignores_boids) {
            *any_ignore = true;
        } else {
            double sight = surroundings->profiles[alike].sight;
            Octave *octave = &octaves[CLAMP(ilogb(sight), -20, OCTAVES - 21) + 20];
            octave->count += end - start;
            octave->furthest = MAX(octave->furthest, sight);
            total += end - start;
        }
    }
    return total;
}

/* The size of cell that makes the least work, or -1 if cells are no help. A few seers who see far
 * check everyone, and do not make the cells large for the rest. */
static double choose_reach(const Surroundings *surroundings, const Octave octaves[OCTAVES],
                           size_t seers, size_t *far_seers)
{
    const Space *space = surroundings->space;
    double reach = -1;
    double least_work = (double)seers - 8; /* sorting into cells costs as much as a few seers */
    size_t near = 0;
    *far_seers = seers;
    for (size_t i = 0; i < OCTAVES && surroundings->count > SMALL_WORLD; i++) {
        near += octaves[i].count;
        double span = 3 * octaves[i].furthest;
        double share = MIN(1, span / space->width) * MIN(1, span / space->height);
        double work = (double)near * share + (double)(seers - near);
        if (octaves[i].count > 0 && work < least_work) {
            least_work = work;
            reach = octaves[i].furthest;
            *far_seers = seers - near;
        }
    }
    return reach;
}

bool senses_each(Senses *senses, const Surroundings *surroundings, Seers seers,
                 PerceiveFunc perceive, void *data)
{
    seers.parts = MAX(seers.parts, 1);
    Survey survey = {senses, surroundings, seers, perceive, .data = data};
    Octave octaves[OCTAVES] = {{0}};
    size_t far_seers = 0;
    bool any_ignore = false;
    size_t all_seers = count_seers(surroundings, seers.kinds, octaves, &any_ignore);
    double reach = choose_reach(surroundings, octaves, all_seers, &far_seers);
    return (reach < 0 || survey_by_cells(&survey, reach)) &&
           (far_seers == 0 || survey_all_pairs(&survey, reach, true)) &&
           (!any_ignore || survey_all_pairs(&survey, -1, false));
}

GArray *sense_one(const World *world, const State *state, size_t seer, GArray *seen)
{
    g_autofree Pose *poses = g_new(Pose, state->count);
    poses_fill(state, poses);
    poses[seer].profile =
        state->agents[seer].profile & POSE_ABSENT; /* the dead can be inspected too */
    Surroundings surroundings = surroundings_of(world, poses, state->count);
    g_autoptr(Senses) senses = senses_new();
    senses->perceiver = &perceiver_portable;
    Survey survey = {.senses = senses, .surroundings = &surroundings};
    uint32_t pooled = consider_everyone(
        &survey, !world_profile(world, &state->agents[seer])->options.ignores_boids);

    uint32_t member = 0;
    for (size_t i = 0; i < seer; i++) {
        member += !state->agents[i].dead;
    }
    g_assert(member < pooled);
    size_t count = perceive_from(&survey, member);
    for (size_t i = 0; i < count && seen != NULL; i++) {
        g_array_append_val(seen, survey.identities[survey.sighted.members[i]].index);
    }
    GArray *percepts = g_array_sized_new(FALSE, FALSE, sizeof(Percept), (guint)count + 1);
    return g_array_append_vals(percepts, survey.sighted.percepts, (guint)count);
}

Percept percept_make(Category category, double distance, double angle, double orientation)
{
    return (Percept){
        .category = category,
        .distance = MAX(distance, LEAST_DISTANCE),
        .angle = angle_signed(angle),
        .orientation = angle_signed(orientation),
        .towards = force_make(1, angle_signed(angle)),
        .along = force_make(1, angle_signed(orientation)),
    };
}

void flocker_fill(Flocker *flocker, const Profile *profile, double speed,
                  const double traits[TRAIT_COUNT], const double memory[MEMORY_SIZE])
{
    /* Field by field: clearing the whole struct first takes longer than all the rest. */
    static const double blank[MEMORY_SIZE];
    flocker->flocking = profile->flocking;
    flocker->speed = speed;
    flocker->max_speed = profile->forward_max;
    flocker->color = profile_color(profile);
    flocker->with_extensions = profile->with_extensions;
    flocker->notes = NULL;
    flocker_feel_nothing(flocker);
    memcpy(flocker->added, profile->added, sizeof flocker->added);
    memcpy(flocker->memory, memory != NULL ? memory : blank, sizeof flocker->memory);
    if (traits != NULL) {
        flocker->flocking.obstacle_weight *= traits[0];
        flocker->flocking.separation_weight *= traits[1];
        flocker->flocking.alignment_weight *= traits[2];
        flocker->flocking.centering_weight *= traits[3];
        flocker->flocking.follow_weight *= traits[4];
    }
}

Flocker flocker_make(const Profile *profile, double speed, const double traits[TRAIT_COUNT],
                     const double memory[MEMORY_SIZE])
{
    Flocker flocker;
    flocker_fill(&flocker, profile, speed, traits, memory);
    return flocker;
}

unsigned long long flocker_random_state(int seed, int32_t id, int step)
{
    return random_stream((uint64_t)seed, STREAM_FLOCKER, (uint64_t)id, (uint64_t)step).state;
}
