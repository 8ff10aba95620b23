/* Changing a world while it runs: what the window's sliders and clicks do.
 *
 * These only ever add profiles to the World, so earlier States stay good. They change no recorded
 * frame: edit a state that is being simulated, or world_start(). Decide again after any of them. */
#pragma once

#include "world/attribute.h"

/* The living agents of a kind. */
int edit_count(const World *world, const State *state, Kind kind);

/* Removes agents of the kind at random, or adds more like them at random free places, until there
 * are `count`. The same call on the same state gives the same result. Fails, changing nothing,
 * where there is no room. */
bool edit_set_count(World *world, State *state, Kind kind, int count, GError **error);

/* Adds one agent with the world's defaults for its kind: KIND_ROCK for an obstacle, KIND_LIGHT for
 * food. Anyone under a new rock is moved out beside it. Returns NULL, changing nothing, for a place
 * outside the dish or the walls, or inside a rock. The pointer lasts until the state changes. */
Agent *edit_drop(World *world, State *state, Kind kind, Vector place, GError **error);

#define EDIT_EVERYONE (-1)

/* Sets an attribute, in the file's units. For an attribute of <world>, `kind` and `id` are not
 * used, and agents that a new size or boundary leaves outside are brought in. Otherwise it is set
 * for the agent `id`, or for EDIT_EVERYONE of the kind, those added later too. A value that makes
 * no sense beside the others fails with the reason, and changes nothing. Not for TYPE_TEXT. */
bool edit_attribute(World *world, State *state, const Attribute *attribute, Kind kind, int32_t id,
                    double value, GError **error);

/* The attribute's slider, with lengths and speeds scaled down for a world as small as the unit
 * cube. {0, 0} where it has none, or where it would do nothing in this world or for this profile
 * (NULL for <world>), such as `hunger` without `life`. */
Range edit_slider(const World *world, const Attribute *attribute, const Profile *profile);

/* Whether the attribute does nothing until another is switched on. It suits switches too. */
bool edit_is_idle(const World *world, const Attribute *attribute, const Profile *profile);
