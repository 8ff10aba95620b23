/* How a world is drawn. Nothing here changes a run. */
#pragma once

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
