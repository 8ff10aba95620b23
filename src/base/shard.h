/* `--shard I/N`: one machine's share of a list of jobs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    unsigned index; /* from 1 to count */
    unsigned count;
} Shard;

/* NULL means all of the work. */
bool shard_parse(const char *text, Shard *shard, GError **error);

static inline bool shard_has(Shard shard, size_t job)
{
    return job % shard.count == shard.index - 1;
}
