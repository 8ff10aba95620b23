/* What agents perceive. Percepts are flat: in a world with depth they give the view from above. */
#pragma once

#include "world/world.h"

/* All that can be seen of an agent, and all of a state that a host process needs for sensing. */
typedef struct {
    double x, y, heading, speed;
    unsigned profile : 24; /* POSE_ABSENT for the dead */
    unsigned signal : 8;
    int32_t id;
} Pose;

enum { POSE_ABSENT = 0xffffff };

/* One for each agent of the state. */
void poses_fill(const State *state, Pose *poses);

typedef struct {
    const Space *space;
    const Profile *profiles;
    size_t profile_count;
    const Pose *poses;
    size_t count;
} Surroundings;

static inline Surroundings surroundings_of(const World *world, const Pose *poses, size_t count)
{
    return (Surroundings){&world->settings.space, (const Profile *)(void *)world->profiles->data,
                          world->profiles->len, poses, count};
}

/* Which agents look. The parts, from 0 to parts - 1, share them out with no overlap. */
typedef struct {
    Mask kinds;
    unsigned part, parts;
    const uint8_t *also_read; /* NULL, or a byte for each agent that is worth fetching early */
} Seers;

/* Percepts are in file order, and last until the callback returns. False stops the sensing. */
typedef bool (*PerceiveFunc)(void *data, size_t seer, const Percept *percepts, size_t count);

/* Working space. It allocates, and makes no other call to the system. It uses the widest vectors
 * that it can; FLOCKWORK_SIMD in the environment can limit them to 128 or 256 bits, or be `off`.
 * All give the same bits. */
typedef struct Senses Senses;
Senses *senses_new(void);
void senses_free(Senses *senses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Senses, senses_free)

/* Calls `perceive` once for each seer: in file order in a small world, and by place in a large
 * one. The order is the same every time. */
bool senses_each(Senses *senses, const Surroundings *surroundings, Seers seers,
                 PerceiveFunc perceive, void *data);

/* For a PerceiveFunc: puts the angles and orientations of its percepts in force_make's table. */
void senses_find_directions(const Senses *senses, const Percept *percepts, size_t count,
                            struct FlockworkKnown *known);

/* What one agent perceives, by checking every other: the same bits as senses_each gives. Returns
 * Percept, and appends each one's index in the state to `seen` (uint32_t) unless that is NULL. */
GArray *sense_one(const World *world, const State *state, size_t seer, GArray *seen);

/* The percept of something at this distance and these angles, for made-up situations. */
Percept percept_make(Category category, double distance, double angle, double orientation);

/* A flocker as deliberate() gets it, with no notes. `traits` and `memory` may be NULL. */
Flocker flocker_make(const Profile *profile, double speed, const double traits[TRAIT_COUNT],
                     const double memory[MEMORY_SIZE]);

/* The same without the copy, which costs more than the rest. */
void flocker_fill(Flocker *flocker, const Profile *profile, double speed,
                  const double traits[TRAIT_COUNT], const double memory[MEMORY_SIZE]);

/* Clears what sim/feel.h sets. */
static inline void flocker_feel_nothing(Flocker *flocker)
{
    flocker->signal = 0;
    flocker->carrying = false;
    flocker->nest_distance = flocker->nest_angle = 0;
    for (size_t i = 0; i < MAX_SCENTS; i++) {
        flocker->smell[i] = (FlockerSmell){0};
    }
}

/* What FlockworkNotes.random_state starts from, for this flocker in this step. */
unsigned long long flocker_random_state(int seed, int32_t id, int step);
