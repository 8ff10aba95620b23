/* portable.c, several at a time, in the compiler's vector types. Each operation here must stay the
 * twin of one there. A file for each width defines VECTOR, LANES and the few operations that those
 * types lack, and then includes this. */
#include <float.h>

#define STEP VECTOR static inline __attribute__((always_inline))

#ifndef UNROLLED
#define UNROLLED
#endif

/* What a comparison gives: all ones or all zeros in each lane. */
typedef int64_t LaneBits __attribute__((vector_size(sizeof(Lanes))));

#define ALL(value) ((value) - (Lanes){0})

/* Nearer than this, or than NEAR_AXIS to the seer's axis, a percept is left to portable.c. */
#define NEAR_SEER (2 * LEAST_DISTANCE)

STEP Lanes load(const double *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

STEP void store(double *to, Lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

/* Zero where the mask is. */
STEP Lanes only(LaneBits mask, Lanes value)
{
    return (Lanes)(mask & (LaneBits)value);
}

STEP Lanes magnitude(Lanes value)
{
    return only(~(LaneBits)ALL(-0.0), value);
}

/* Negated where `sign` is negative. */
STEP Lanes with_sign(Lanes size, Lanes sign)
{
    return (Lanes)((LaneBits)size ^ ((LaneBits)ALL(-0.0) & (LaneBits)sign));
}

STEP Lanes shorter_way(Lanes offset, double length)
{
    return offset - only(magnitude(offset) > length / 2, with_sign(ALL(length), offset));
}

STEP size_t keep_in_sight(Candidates candidates, Lookout lookout, uint32_t *members, bool wraps)
{
    const Seen *self = &candidates.pool[lookout.member];
    Lanes x = ALL(self->x);
    Lanes y = ALL(self->y);
    double limit = MIN(lookout.sight * lookout.sight, DBL_MAX);
    size_t count = 0;
    UNROLLED
    for (size_t i = 0; i < candidates.count; i += LANES) {
        Lanes dx = load(candidates.x + i) - x;
        Lanes dy = load(candidates.y + i) - y;
        dx = wraps ? shorter_way(dx, lookout.width) : dx;
        dy = wraps ? shorter_way(dy, lookout.height) : dy;
        unsigned keep = lanes_at_most(dx * dx + dy * dy, ALL(limit));
        count += lanes_keep(members + count, candidates.members + i, keep);
    }
    /* Spare lanes repeat the first. */
    for (size_t lane = 0, first = members[0]; lane < LANES; lane++) {
        members[count + lane] = (uint32_t)first;
    }
    return count;
}

/* Several short loops, so that the processor can overlap their long chains of arithmetic. This one
 * has the first half of flockwork_atan2. */
STEP void find_offsets(const Seen *pool, Lookout lookout, Sighted sighted, size_t count, bool wraps)
{
    Lanes x = ALL(pool[lookout.member].x);
    Lanes y = ALL(pool[lookout.member].y);
    UNROLLED
    for (size_t i = 0; i < count; i += LANES) {
        Pairs place = lanes_gather(pool, sighted.members + i, offsetof(Seen, x));
        Lanes dx = wraps ? shorter_way(place.first - x, lookout.width) : place.first - x;
        Lanes dy = wraps ? shorter_way(place.second - y, lookout.height) : place.second - y;
        Lanes low = lanes_min(magnitude(dx), magnitude(dy));
        Lanes high = lanes_max(lanes_max(magnitude(dx), magnitude(dy)), ALL(DBL_MIN));
        LaneBits diagonal = low > high * 0.41421356237309503;
        store(sighted.dx + i, dx);
        store(sighted.dy + i, dy);
        store(sighted.angles + i, (low - only(diagonal, high)) / (high + only(diagonal, low)));
        store(sighted.eighths + i, only(diagonal, ALL(1.0)));
    }
}

STEP void find_angles(double heading, Sighted sighted, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i += LANES) {
        Lanes dx = load(sighted.dx + i);
        Lanes dy = load(sighted.dy + i);
        store(sighted.distances + i, lanes_sqrt(dx * dx + dy * dy));
        Lanes u = load(sighted.angles + i);
        Lanes z = u * u;
        Lanes z2 = z * z;
        Lanes z4 = z2 * z2;
        Lanes rest = u + u * z * FLOCKWORK_ATAN_SERIES(z, z2, z4);
        LaneBits steep = magnitude(dy) > magnitude(dx);
        LaneBits behind = dx < 0;
        Lanes eighths = magnitude(only(steep, ALL(2.0)) - load(sighted.eighths + i));
        eighths = magnitude(only(behind, ALL(4.0)) - eighths);
        rest = with_sign(rest, (Lanes)(steep ^ behind));
        Lanes bearing = eighths * (M_PI / 4) + (rest + eighths * 3.061616997868383e-17);
        store(sighted.angles + i, with_sign(bearing, dy) - heading);
    }
}

STEP Pairs into_frame(WeightedForce facing, Lanes x, Lanes y)
{
    return (Pairs){x * facing.fx + y * facing.fy, y * facing.fx - x * facing.fy};
}

#define STORE_FIELDS(percepts, field, ...)                                                         \
    lanes_scatter((char *)(percepts) + offsetof(Percept, field), sizeof(Percept), __VA_ARGS__)

/* Returns whether any percept has to be made again. */
STEP bool fill_percepts(const Seen *pool, const Badge *badges, Seen self, Sighted sighted,
                        size_t count)
{
    Lanes least = ALL(1.0);
    UNROLLED
    for (size_t i = 0; i < count; i += LANES) {
        const uint32_t *members = sighted.members + i;
        Percept *percepts = sighted.percepts + i;
        Lanes distance = load(sighted.distances + i);
        Lanes scale = 1 / lanes_max(distance, ALL(LEAST_DISTANCE));
        Pairs motion = lanes_gather(pool, members, offsetof(Seen, heading));
        Pairs facing = lanes_gather(pool, members, offsetof(Seen, facing));
        const Seen *others[LANES];
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            others[lane] = &pool[members[lane]];
            percept_take_badge(&percepts[lane], &badges[members[lane]]);
        }
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            memcpy((char *)&percepts[lane] + offsetof(Percept, speed),
                   (const char *)others[lane] + offsetof(Seen, speed), 2 * sizeof(double));
        }
        Pairs along = into_frame(self.facing, facing.first, facing.second);
        least = lanes_min(least, magnitude(along.second));
        STORE_FIELDS(percepts, category, (Pairs){motion.second, distance});
        STORE_FIELDS(percepts, angle,
                     (Pairs){shorter_way(load(sighted.angles + i), FULL_TURN),
                             shorter_way(motion.first - self.heading, FULL_TURN)});
        STORE_FIELDS(percepts, along, along);
        Pairs towards =
            into_frame(self.facing, load(sighted.dx + i) * scale, load(sighted.dy + i) * scale);
        least = lanes_min(least, lanes_min(distance, magnitude(towards.second)));
        STORE_FIELDS(percepts, towards, towards);
    }
    return lanes_at_most(least, ALL(MAX(NEAR_SEER, NEAR_AXIS))) != 0;
}

STEP size_t find_sighted(const Candidates *candidates, const Lookout *lookout,
                         const Sighted *sighted, bool wraps)
{
    size_t count = keep_in_sight(*candidates, *lookout, sighted->members, wraps);
    find_offsets(candidates->pool, *lookout, *sighted, count, wraps);
    return count;
}

VECTOR static size_t perceive(const Candidates *candidates, const Lookout *lookout,
                              const Sighted *sighted)
{
    const Seen *self = &candidates->pool[lookout->member];
    size_t count = candidates->wraps ? find_sighted(candidates, lookout, sighted, true)
                                     : find_sighted(candidates, lookout, sighted, false);
    find_angles(self->heading, *sighted, count);
    bool redo = fill_percepts(candidates->pool, candidates->badges, *self, *sighted, count);
    for (size_t i = 0; redo && i < count; i++) {
        Percept *percept = &sighted->percepts[i];
        if (percept->distance < NEAR_SEER || fabs(percept->towards.fy) < NEAR_AXIS ||
            fabs(percept->along.fy) < NEAR_AXIS) {
            percept_fill(candidates, lookout, sighted, i);
        }
    }
    return count;
}

/* The first half of flockwork_direction, where there are from -2 to 2 quarters. */
STEP void take_quarters(Lanes angle, union FlockworkAngle *copy, double *rest, double *turned)
{
    Lanes quarters = lanes_trunc(angle * (2 / M_PI) + with_sign(ALL(0.5), angle));
    store(&copy->angle, angle);
    store(turned, quarters);
    store(rest, FLOCKWORK_LESS_QUARTERS(angle, quarters));
}

VECTOR static void find_directions(const Percept *percepts, size_t count,
                                   struct FlockworkKnown *known)
{
    _Alignas(Lanes) double turned[FLOCKWORK_KNOWN_ANGLES];
    _Alignas(Lanes) double rests[FLOCKWORK_KNOWN_ANGLES];
    for (size_t i = 0; i < 2 * count; i += LANES) {
        Lanes angles =
            lanes_join((const char *)&percepts[i / 2] + offsetof(Percept, angle), sizeof(Percept));
        take_quarters(angles, known->angles + i, rests + i, turned + i);
    }
    for (size_t i = 0; i < 2 * count; i += LANES) {
        Lanes x = load(rests + i);
        Lanes x2 = x * x;
        Lanes x4 = x2 * x2;
        Lanes x8 = x4 * x4;
        Lanes s = x + x * x2 * FLOCKWORK_SIN_SERIES(x2, x4, x8);
        Lanes c = 1 + x2 * FLOCKWORK_COS_SERIES(x2, x4, x8);
        Lanes quarters = load(turned + i);
        Lanes qc = 1 - magnitude(quarters);
        Lanes qs = quarters + quarters * qc;
        lanes_scatter((char *)(known->directions + i), sizeof(WeightedForce),
                      (Pairs){c * qc - s * qs, s * qc + c * qs});
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            known->places[flockwork_slot(known->angles[i + lane])] = (unsigned short)(i + lane);
        }
    }
}

static const Perceiver vector_perceiver = {perceive, find_directions};
