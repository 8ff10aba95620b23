/* What the scenes add to a world. Any world can use any of it. */
#pragma once

typedef struct {
    int steps_per_frame;
} WorldOptions;

/* Lives in a Profile, so it is plain data that is compared byte by byte. */
typedef struct {
    double mutation;
} AgentOptions;

/* Many agents from one element. */
typedef struct {
    int count; /* -1: the one agent, where the element says */
} Placement;
