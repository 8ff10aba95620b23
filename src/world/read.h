/* Reading worlds and logs. Errors read "file:line: message"; warnings go to World.warnings. */
#pragma once

#include "world/world.h"

/* Past any of these, a file is refused. docs/students/worlds.md states them. */
#define WORLD_MAX_BYTES ((size_t)2000 << 20)
enum {
    WORLD_MAX_AGENTS = MOST_AGENTS,
    WORLD_MAX_RECORDED = 20000000, /* agents, summed over the states of a log */
    WORLD_MAX_DEPTH = 100,
    WORLD_MAX_ATTRIBUTES = 256, /* in one tag */
    WORLD_MAX_VALUE = 4096,     /* bytes */
};

/* Recordings of the solution, in a hand-out. They are not listed among its worlds. */
#define SAMPLES_FOLDER "samples"

/* What the command line can change in a world. NULL changes nothing. */
typedef struct {
    bool has_seed;
    int seed;
    char **sets;     /* "KIND.ATTR=VALUE" or "world.ATTR=VALUE"; ends with NULL, or is NULL */
    bool start_only; /* keep only the first state of a log, and simulate from there */
    size_t limit;    /* a lower limit on agents, summed over all states; or 0 */
} Overrides;

/* `name` is a file, or a shipped world such as "fo1". */
World *world_open(const char *name, const Overrides *overrides, GError **error);

World *world_read(const char *path, const Overrides *overrides, GError **error);

/* From text that is already UTF-8. */
World *world_parse(const char *name, const char *text, const Overrides *overrides, GError **error);

/* The file that world_open would read. Free with g_free. */
char *world_locate(const char *name, GError **error);

/* An assignment's worlds count as shipped, and come before those that were known. */
void world_offer_folder(const char *folder);

/* The paths of the shipped worlds, each folder's sorted. */
GPtrArray *world_list_shipped(void);
