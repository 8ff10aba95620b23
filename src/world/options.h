/* What the scenes add to a world. Any world can use any of it. attribute_rows.c says what each
 * field means. */
#pragma once

#include "world/state.h"

enum { TEXT_ATTRIBUTE_SIZE = 256 };

typedef struct {
    char name[TEXT_ATTRIBUTE_SIZE]; /* empty if the world lacks this scent */
    double spread, fade;
} Scent;

typedef enum { CLICK_SELECT, CLICK_ROCK, CLICK_FOOD } Click;

typedef struct {
    double wind, wind_heading, wind_pitch;
    double surge, surge_heading;
    double regrow;
    double scent_cell;
    Scent scents[MAX_SCENTS];
    int wind_wander;
    int surge_period;
    int food_cap;
    int steps_per_frame;
    int click; /* Click */
} WorldOptions;

/* Lives in a Profile, so it is plain data that is compared byte by byte. The scenes' kinds keep
 * their weights, `separation` and `clearance` in Profile.flocking. */
typedef struct {
    double drift;
    double antenna, antenna_angle;

    /* Life. */
    double perception;
    double thrive, wither, nourish, hunger;
    double birth_health;
    double mutation;

    /* Steering. */
    double min_speed, max_force, wander;
    double align_radius, cohere_radius, scent, pace; /* nematodes */
    double crowded_push, lonely_pull, lonely_reach;  /* stars */
    double max_pitch, max_climb;                     /* fish */
    double wind_weight, direction_weight;            /* birds */
    double rebound;
    Vector direction;

    int fewest, most;
    int digestion, maturity, lifespan, cap;
    int patience, school;
    int signals;
    bool carries, ignores_boids;
    bool bounces;
    bool life, inherit;
} AgentOptions;

static inline Crowding crowding_with(const AgentOptions *options, int neighbors)
{
    return neighbors > options->most     ? CROWDING_OVER
           : neighbors < options->fewest ? CROWDING_UNDER
                                         : CROWDING_STABLE;
}

/* Many agents from one element. */
typedef struct {
    int count; /* -1: the one agent, where the element says */
    int palette;
    double within;     /* a radius; 0 for no limit */
    Vector within_box; /* half of each side; 0 for no limit */
    double unison;
} Placement;

/* The most agents that `count`, births and the window will bring a world to. */
enum { MOST_AGENTS = 2000000 };

/* The rest is how a world is drawn, and changes no run. */
typedef enum {
    BACKDROP_PLAIN,
    BACKDROP_MICROSCOPE,
    BACKDROP_NIGHT,
    BACKDROP_SEA,
    BACKDROP_SKY,
} Backdrop;

enum { MAX_TRAIL_STEPS = 10000 };

typedef struct {
    int backdrop; /* Backdrop */
    int trails;   /* steps */
    int fade_in;  /* steps */

    /* For presenting: see session/slide.h. */
    char caption[TEXT_ATTRIBUTE_SIZE], suggestion[TEXT_ATTRIBUTE_SIZE];
    char sliders[TEXT_ATTRIBUTE_SIZE], versus[TEXT_ATTRIBUTE_SIZE];
    int plot;
} WorldLook;

typedef enum {
    SHAPE_AUTO, /* the kind's own */
    SHAPE_DART,
    SHAPE_WORM,
    SHAPE_STAR,
    SHAPE_FISH,
    SHAPE_BALL,
    SHAPE_LINES,
    SHAPE_WINGS,
    SHAPE_ANT,
} Shape;

typedef enum {
    TINT_AUTO, /* the kind's own */
    TINT_NONE,
    TINT_VARIED,
    TINT_RANDOM,
    TINT_STATE,
} Tint;

typedef struct {
    int shape; /* Shape */
    int tint;  /* Tint */
} AgentLook;
