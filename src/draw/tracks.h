/* Where the moving agents have been: what trails, worms' bodies and whole paths are drawn from. */
#pragma once

#include "world/world.h"

typedef struct Tracks Tracks;

#define TRACKS_WHOLE_RUN SIZE_MAX

/* Keeps at least the last `length` states, or fewer if that would pass TRACKS_MAX_POINTS. */
Tracks *tracks_new(size_t length);
void tracks_free(Tracks *tracks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracks, tracks_free)

enum { TRACKS_MAX_POINTS = 8 * 1000 * 1000 };

/* Call with each state in turn. One that is not later than the last (by State.frame) replaces it
 * and all that followed; one that leaves a gap starts afresh. So after a jump in time, record the
 * frame_history() states up to the new one, and the picture is what it was the first time. */
void tracks_record(Tracks *tracks, const World *world, const State *state);

typedef struct {
    float x, y, z;
} TrackPoint;

/* One agent's positions in consecutive states. It lasts until the next tracks_record. */
typedef struct {
    int32_t id;
    uint32_t profile;
    size_t first_frame; /* the State.frame of points[0] */
    const TrackPoint *points;
    size_t count;
} Track;

/* With a count of 0 if the agent has no track, or `tracks` is NULL. */
Track tracks_find(const Tracks *tracks, int32_t id);

/* Track: all of them, in order of id. */
GArray *tracks_list(const Tracks *tracks);

static inline Vector track_position(const Track *track, size_t index)
{
    TrackPoint point = track->points[index];
    return (Vector){point.x, point.y, point.z};
}
