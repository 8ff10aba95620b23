/* What the two ways of finding candidates share. */
#pragma once

#include "sim/buffer.h"
#include "sim/sense/perceive.h"

typedef enum {
    SPACE_POOL,
    SPACE_BADGES,
    SPACE_MEMBERS,
    SPACE_IDENTITIES,
    SPACE_NUMBERS,
    SPACE_SIGHTED,
    SPACE_PERCEPTS,
    SPACE_ROW_STARTS,
    SPACE_BY_ROW,
    SPACE_COLUMNS,
    SPACE_CELL_ENDS,
    SPACE_KEYS,
    SPACE_RESIDENTS,
    SPACE_COUNT,
} WorkingSpace;

struct Senses {
    const Perceiver *perceiver;
    Buffer space[SPACE_COUNT];
};

/* Who one of the pool is. */
typedef struct {
    uint32_t index; /* into the state */
    uint32_t profile;
    uint32_t place; /* among the latest candidates that it was one of */
} Identity;

/* One call of senses_each. */
typedef struct {
    Senses *senses;
    const Surroundings *surroundings;
    Seers seers;
    PerceiveFunc perceive;
    void *data;
    Seen *pool;
    Badge *badges;        /* for each of the pool */
    Identity *identities; /* for each of the pool */
    Candidates candidates;
    Sighted sighted;
} Survey;

void survey_make_pool(Survey *survey, size_t size);

static inline void survey_admit(Survey *survey, uint32_t member, size_t index)
{
    const Surroundings *surroundings = survey->surroundings;
    const Pose *pose = &surroundings->poses[index];
    const Profile *profile = &surroundings->profiles[pose->profile];
    survey->identities[member] = (Identity){(uint32_t)index, pose->profile, 0};
    survey->badges[member] = (Badge){profile->size, pose->id, pose->signal};
    survey->pool[member] = (Seen){
        .heading = pose->heading,
        .speed = pose->speed,
        .facing = flockwork_direction(pose->heading),
        .x = pose->x,
        .y = pose->y,
        .category = profile->category,
        .color = profile_color(profile),
    };
}

/* `members` must have MOST_LANES readable entries after its end. Unless they are `at_edge`, no
 * two of them are half the world apart. */
void survey_set_candidates(Survey *survey, const uint32_t *members, size_t count, bool at_edge);

/* Hands one of the candidates its percepts of the others. */
bool survey_look(Survey *survey, uint32_t member);

/* Serves the seers whose sight is at most `reach`, cell by cell. */
bool survey_by_cells(Survey *survey, double reach);
