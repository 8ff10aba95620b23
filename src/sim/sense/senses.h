/* What the two ways of finding candidates share. */
#pragma once

#include "sim/buffer.h"
#include "sim/sense/perceive.h"

typedef enum {
    SPACE_POOL,
    SPACE_MEMBERS,
    SPACE_X,
    SPACE_Y,
    SPACE_DX,
    SPACE_DY,
    SPACE_ANGLES,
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
    Perceiver perceiver;
    Buffer space[SPACE_COUNT];
};

/* One call of senses_each. */
typedef struct {
    Senses *senses;
    const Surroundings *surroundings;
    Seers seers;
    PerceiveFunc perceive;
    void *data;
    Candidates candidates;
    Sighted sighted;
} Survey;

static inline Seen seen_from(const Surroundings *surroundings, size_t index)
{
    const Pose *pose = &surroundings->poses[index];
    const Profile *profile = &surroundings->profiles[pose->profile];
    return (Seen){
        .heading = pose->heading,
        .speed = pose->speed,
        .facing = flockwork_direction(pose->heading),
        .x = pose->x,
        .y = pose->y,
        .category = profile->category,
        .color = profile_color(profile),
        .index = (uint32_t)index,
        .profile = pose->profile,
    };
}

/* `members` must have LANES readable entries after its end. */
void survey_set_candidates(Survey *survey, const Seen *pool, const uint32_t *members, size_t count);

/* Hands one of the candidates its percepts of the others. */
bool survey_look(Survey *survey, uint32_t member);

/* Serves the seers whose sight is at most `reach`, cell by cell. */
bool survey_by_cells(Survey *survey, double reach);
