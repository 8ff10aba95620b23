/* A second opinion on ways.c that shares no code with it: a flood over single pixels. It is exact
 * on a torus whose rocks have their edges on whole pixels. */
#pragma once

#include "world/world.h"

static inline int wrapped(int at, int length)
{
    return (at % length + length) % length;
}

/* For each pixel: bit 0 is a wall on its left, and bit 1 a wall above it. */
static inline uint8_t *pixel_walls(const World *world, int width, int height)
{
    uint8_t *walls = g_new0(uint8_t, (size_t)width * (size_t)height);
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        const Agent *rock = &start->agents[i];
        int size = (int)world_profile(world, rock)->size;
        int left = (int)floor(rock->x - size / 2.0);
        int top = (int)floor(rock->y - size / 2.0);
        for (int along = 0; along < size && world_profile(world, rock)->kind == KIND_ROCK;
             along++) {
            for (int side = 0; side <= size; side += size) {
                walls[wrapped(top + along, height) * width + wrapped(left + side, width)] |= 1;
                walls[wrapped(top + side, height) * width + wrapped(left + along, width)] |= 2;
            }
        }
    }
    return walls;
}

/* Row by row, whether each pixel can be reached from the one at (x, y). Free with g_free. */
static inline bool *pixels_reached(const World *world, int x, int y)
{
    int width = (int)world->settings.space.width;
    int height = (int)world->settings.space.height;
    g_autofree uint8_t *walls = pixel_walls(world, width, height);
    g_autofree int *stack = g_new(int, (size_t)width *(size_t)height);
    bool *reached = g_new0(bool, (size_t)width *(size_t)height);
    size_t count = 0;
    stack[count++] = y * width + x;
    reached[y * width + x] = true;
    while (count > 0) {
        int at = stack[--count];
        int row = at - at % width;
        int next[] = {row + wrapped(at - 1, width), row + wrapped(at + 1, width),
                      wrapped(at - width, width * height), wrapped(at + width, width * height)};
        int blocked[] = {walls[at] & 1, walls[next[1]] & 1, walls[at] & 2, walls[next[3]] & 2};
        for (int i = 0; i < 4; i++) {
            if (blocked[i] == 0 && !reached[next[i]]) {
                reached[next[i]] = true;
                stack[count++] = next[i];
            }
        }
    }
    return reached;
}
