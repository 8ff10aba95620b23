/* Random worlds. Nothing starts inside a rock, and every flocker has a way to every light. */
#pragma once

#include "world/world.h"

typedef enum { STYLE_FIELD, STYLE_FOREST, STYLE_MAZE, STYLE_HUNT, STYLE_COUNT } Style;

/* "field", "forest", "maze" or "hunt". */
const char *style_name(Style style);

/* In any letter case. "open", "open field" and "open-field" mean the field. */
bool style_find(const char *name, Style *style);

enum {
    RECIPE_USUAL = -1, /* for a count: what suits the style and the size */
    RECIPE_MIN_SIDE = 100,
    RECIPE_MAX_SIDE = 100000,
    RECIPE_MAX_COUNT = 100000,
};

typedef struct {
    Style style;
    int seed;
    int width, height;
    int flockers, rocks, lights, predators;
} Recipe;

/* The same recipe gives the same world on any machine. It fails with ERROR_USAGE for a size or a
 * count that is out of range, and with ERROR_FAILED if there is no room for so much. */
World *generate_world(const Recipe *wanted, GError **error);
