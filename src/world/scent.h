/* Scents on the ground: a grid of cells for each, in which what is laid spreads and fades. */
#pragma once

#include "world/attribute.h"

enum { MOST_SCENT_SIDE = 1000 }; /* cells */

#define MOST_LAID 1e6 /* by one agent in one step */

/* How many scents the world names. */
int scent_count(const Settings *settings);

/* How many cells there are along a side of the world that is this long. */
int scent_cells(const Settings *settings, double side);

/* False for NULL, and after the world has been given another size. */
bool scent_map_fits(const Settings *settings, const ScentMap *map);

/* What one <lay> element says. */
typedef struct {
    int scent;
    double x, y, amount;
    double to_x, to_y;
} Lay;

/* Its attributes, ending with a row that has no name. */
extern const Attribute lay_attributes[];

/* Puts scent straight on the ground, in each cell along a line. */
void scent_paint(const Settings *settings, State *state, const Lay *lay);

/* Adds to what is laid in the step that makes this state. It does not use `to_x` and `to_y`. */
void scent_lay(const Settings *settings, State *state, const Lay *lay);

/* The element that lays this dab. */
Lay scent_lay_of(const Settings *settings, Dab dab);

/* Takes the ground through one step, in which `laid` is added and then spreads and fades. After a
 * wipe the ground holds just what is laid. */
void scent_advance(const Settings *settings, State *state);

/* How strong each scent is at a place, blended from the four nearest cells. */
void scent_sample(const ScentMap *map, const Space *space, double x, double y,
                  double strengths[MAX_SCENTS]);
