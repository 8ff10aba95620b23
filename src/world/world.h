/* A world as its file describes it. Running it changes a State, never this. */
#pragma once

#include "world/options.h"
#include "world/state.h"

/* The attributes of <world>. */
typedef struct {
    Space space;
    double time; /* milliseconds a frame on screen */
    bool debug;
    bool runnable;
    int seed;
    char logfile[TEXT_ATTRIBUTE_SIZE];
    char title[TEXT_ATTRIBUTE_SIZE];
    WorldOptions options;
    WorldLook look;
} Settings;

/* What never changes about an agent. Agents that are alike share one. Angles are in radians. */
typedef struct {
    Kind kind;
    Category category;
    double size;
    double forward_max, backward_max, accel_max, decel_max;
    double max_turn;
    double strength;
    double view_angle;
    double sight; /* INFINITY when unlimited */
    int r, g, b;
    bool debug; /* its forces are drawn */
    bool with_extensions;
    FlockerAttributes flocking;
    union FlockworkValue added[FLOCKWORK_MAX_ADDED]; /* an assignment's own settings */
    AgentOptions options;
    AgentLook look;
} Profile;

/* Everything that one agent element can say. */
typedef struct {
    Profile profile;
    Agent agent;
    Placement placement;
} Blueprint;

/* Where an agent of the first state came from. */
typedef struct {
    int line;
    int element; /* counts the file's agent elements from 0, those in <defaults> too */
} Origin;

typedef struct {
    char *name; /* the file, as messages name it */
    char *path; /* the file, to open it again; NULL if it came from memory */
    Settings settings;
    GArray *profiles;                      /* Profile */
    GHashTable *known;                     /* finds a profile's index */
    GPtrArray *frames;                     /* State: the start, then any recorded states */
    GArray *origins;                       /* Origin, for each agent of the start */
    GPtrArray *warnings;                   /* "file:line: warning: ..." */
    bool is_log;                           /* the file has <state> elements */
    uint32_t default_profiles[KIND_COUNT]; /* what one more element of each kind would get */
    GArray *unplaced;                      /* placement.c's, until it has settled the start */
} World;

/* An empty world with the default settings, for building one in code. */
World *world_new(const char *name);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

/* A kind with every attribute at its default. */
Blueprint blueprint_default(Kind kind);

/* Adds one agent to the start. An id of 0 takes the next free one. */
Agent *world_add(World *world, const Blueprint *blueprint);

/* The index of this profile, added if it is new. Pointers to profiles do not survive it. */
uint32_t world_intern(World *world, const Profile *profile);

static inline const Profile *world_profile(const World *world, const Agent *agent)
{
    return &g_array_index(world->profiles, Profile, agent->profile);
}

static inline Color profile_color(const Profile *profile)
{
    return (Color){(unsigned char)profile->r, (unsigned char)profile->g, (unsigned char)profile->b};
}

static inline State *world_start(const World *world)
{
    return g_ptr_array_index(world->frames, 0);
}

static inline Blueprint world_blueprint(const World *world, const Agent *agent)
{
    return (Blueprint){*world_profile(world, agent), *agent, {.count = -1}};
}

/* The same world, starting at `state`, with no recording. */
World *world_from_state(const World *world, const State *state);
