#include "base/shard.h"

#include "base/error.h"

bool shard_parse(const char *text, Shard *shard, GError **error)
{
    *shard = (Shard){1, 1};
    if (text == NULL) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, "/", 0);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, 1000000, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL)) {
        return fail_as(error, ERROR_USAGE,
                       "--shard %s: expected I/N with I from 1 to N, such as 2/8", text);
    }
    *shard = (Shard){(unsigned)index, (unsigned)count};
    return true;
}
