/* The kinds of agent: one row each. */
#pragma once

#include "flocker.h"

#include <stdint.h>

typedef enum {
    KIND_ROCK,
    KIND_LIGHT,
    KIND_RUNNER,
    KIND_FOLLOWER,
    KIND_SHADOWER,
    KIND_FLOCKER,
    KIND_REACTIVE_PREDATOR,
    KIND_MODEL_PREDATOR,
    KIND_NEMATODE,
    KIND_STAR,
    KIND_FISH,
    KIND_BIRD,
    KIND_NEST,
    KIND_COUNT,
} Kind;

/* A set of kinds or of categories. */
typedef uint32_t Mask;
#define BIT(member) ((Mask)1 << (member))
#define MASK_ALL (~(Mask)0)

/* How many of a kind's attributes a child can inherit with mutations. */
enum { TRAIT_COUNT = 5 };

typedef struct {
    const char *name;     /* its element */
    const char *alias;    /* another element that means the same, or NULL */
    Category category;    /* what others see it as */
    Mask eats;            /* categories */
    bool original;        /* the course's Java engine has it */
    const char *defaults; /* "name=value ...", where it differs from the attribute table */
    const char *traits[TRAIT_COUNT]; /* the attribute that each Agent.traits[i] multiplies */
    const char *help;
} KindRow;

const KindRow *kind_row(Kind kind);

/* In lower case. */
const char *category_word(Category category);

/* In any letter case. */
bool kind_find(const char *name, Kind *kind);
