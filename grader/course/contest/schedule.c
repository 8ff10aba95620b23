#include "grader/course/contest/league.h"

#include "base/random.h"

enum { STREAM_GAPS = 0x67617073 };

static void add_round(GArray *pairings, const GPtrArray *entries, guint gap)
{
    int round =
        pairings->len > 0 ? g_array_index(pairings, Pairing, pairings->len - 1).round + 1 : 0;
    /* Halfway round the ring, the rival on the left is also the rival on the right. */
    guint count = 2 * gap == entries->len ? gap : entries->len;
    for (guint i = 0; i < count; i++) {
        Pairing pairing = {{entries->pdata[i], entries->pdata[(i + gap) % entries->len]},
                           .round = round};
        g_array_append_val(pairings, pairing);
    }
}

bool schedule_add(GArray *pairings, const GPtrArray *entries, int matches, int seed)
{
    guint rivals = entries->len - 1;
    guint rounds = ((guint)matches + 1) / 2;
    if (rivals <= 2 * rounds) {
        for (guint played = 0; played < (guint)matches; played += rivals) {
            for (guint gap = 1; 2 * gap <= entries->len; gap++) {
                add_round(pairings, entries, gap);
            }
        }
        return true;
    }
    /* The gap of 1 joins everyone up. The others are drawn, so that no two are many matches apart.
     */
    guint widest = rivals / 2;
    g_autofree bool *is_used = g_new0(bool, widest + 1);
    Random random = random_stream((uint64_t)seed, STREAM_GAPS, 0, 0);
    for (guint round = 0, gap = 1; round < rounds; round++) {
        while (is_used[gap]) {
            gap = 1 + (guint)random_below(&random, widest);
        }
        is_used[gap] = true;
        add_round(pairings, entries, gap);
    }
    return false;
}
