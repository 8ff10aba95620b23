#include "flocker.h"

#define KEPT 3

typedef enum { CALM, SCARED = 5, HUNGRY } Mood;

typedef struct Thought {
    short count;
    double weights[KEPT];
    Mood mood;
    struct Thought *next;
} Thought;

void nudge(WeightedForce *push, double angle, int times);
