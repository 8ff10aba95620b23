#include "draw/tracks.h"

typedef struct {
    int32_t id;
    uint32_t profile;
    size_t first_frame;
    GArray *points; /* TrackPoint */
} Kept;

struct Tracks {
    size_t length;
    GHashTable *kept; /* id -> Kept */
    size_t first_frame, next_frame;
    size_t point_count;
};

static void kept_free(void *data)
{
    Kept *kept = data;
    g_array_unref(kept->points);
    g_free(kept);
}

Tracks *tracks_new(size_t length)
{
    Tracks *tracks = g_new0(Tracks, 1);
    tracks->length = MAX(length, 1);
    tracks->kept = g_hash_table_new_full(NULL, NULL, NULL, kept_free);
    return tracks;
}

void tracks_free(Tracks *tracks)
{
    if (tracks != NULL) {
        g_hash_table_unref(tracks->kept);
        g_free(tracks);
    }
}

/* Forgets all but the frames from `first` up to, and not including, `end`. */
static void keep_frames(Tracks *tracks, size_t first, size_t end)
{
    tracks->point_count = 0;
    GHashTableIter each;
    void *value;
    g_hash_table_iter_init(&each, tracks->kept);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        Kept *kept = value;
        size_t from = MAX(first, kept->first_frame);
        size_t to = MIN(end, kept->first_frame + kept->points->len);
        if (from >= to) {
            g_hash_table_iter_remove(&each);
            continue;
        }
        g_array_remove_range(kept->points, 0, (guint)(from - kept->first_frame));
        g_array_set_size(kept->points, (guint)(to - from));
        kept->first_frame = from;
        tracks->point_count += to - from;
    }
    tracks->first_frame = MIN(first, end);
    tracks->next_frame = end;
}

static void record_agent(Tracks *tracks, const Agent *agent, size_t frame)
{
    Kept *kept = g_hash_table_lookup(tracks->kept, GINT_TO_POINTER(agent->id));
    if (kept == NULL) {
        kept = g_new(Kept, 1);
        *kept = (Kept){agent->id, 0, frame, g_array_new(FALSE, FALSE, sizeof(TrackPoint))};
        g_hash_table_insert(tracks->kept, GINT_TO_POINTER(agent->id), kept);
    } else if (kept->first_frame + kept->points->len != frame) {
        /* A recording can leave an agent out of some states. */
        tracks->point_count -= kept->points->len;
        g_array_set_size(kept->points, 0);
        kept->first_frame = frame;
    }
    TrackPoint point = {(float)agent->x, (float)agent->y, (float)agent->z};
    g_array_append_val(kept->points, point);
    kept->profile = agent->profile;
    tracks->point_count++;
}

void tracks_record(Tracks *tracks, const World *world, const State *state)
{
    size_t frame = state->frame;
    if (frame != tracks->next_frame) {
        keep_frames(tracks, frame < tracks->next_frame ? tracks->first_frame : frame, frame);
    }
    /* Old frames go half at a time, so that forgetting costs little on average. */
    size_t held = frame - tracks->first_frame;
    if (held / 2 >= tracks->length || tracks->point_count + state->count > TRACKS_MAX_POINTS) {
        keep_frames(tracks, frame - held / 2, frame);
    }
    for (size_t i = 0; i < state->count; i++) {
        Category category = world_profile(world, &state->agents[i])->category;
        if (category == BOID || category == PREDATOR) {
            record_agent(tracks, &state->agents[i], frame);
        }
    }
    tracks->next_frame = frame + 1;
}

static Track track_of(const Kept *kept)
{
    return (Track){kept->id, kept->profile, kept->first_frame,
                   &g_array_index(kept->points, TrackPoint, 0), kept->points->len};
}

Track tracks_find(const Tracks *tracks, int32_t id)
{
    const Kept *kept =
        tracks != NULL ? g_hash_table_lookup(tracks->kept, GINT_TO_POINTER(id)) : NULL;
    return kept != NULL ? track_of(kept) : (Track){.id = id};
}

static int by_id(const void *a, const void *b)
{
    return ((const Track *)a)->id - ((const Track *)b)->id; /* ids are never negative */
}

GArray *tracks_list(const Tracks *tracks)
{
    GArray *list = g_array_sized_new(FALSE, FALSE, sizeof(Track), g_hash_table_size(tracks->kept));
    GHashTableIter each;
    void *kept;
    g_hash_table_iter_init(&each, tracks->kept);
    while (g_hash_table_iter_next(&each, NULL, &kept)) {
        Track track = track_of(kept);
        g_array_append_val(list, track);
    }
    g_array_sort(list, by_id);
    return list;
}
