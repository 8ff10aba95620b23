/* portable.c, four at a time. Each operation here must stay the twin of one there. */
#include "sim/sense/perceive.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

typedef __m256d Four;

#define ALL(value) _mm256_set1_pd(value)
#define IS(a, relation, b) _mm256_cmp_pd(a, b, _CMP_##relation##_OQ)

/* For each mask of lanes to keep, the order that packs them to the front. */
static const int32_t packed_lanes[16][LANES] = {
    {0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
    {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
    {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3},
};

/* The same, for doubles moved as pairs of 32-bit halves. */
static int32_t packed_halves[16][2 * LANES];

AVX2 static inline Four pick(Four mask, Four yes, Four no)
{
    return _mm256_blendv_pd(no, yes, mask);
}

AVX2 static inline Four magnitude(Four value)
{
    return _mm256_andnot_pd(ALL(-0.0), value);
}

/* `size` must not be negative. */
AVX2 static inline Four with_sign(Four size, Four sign)
{
    return _mm256_or_pd(size, _mm256_and_pd(ALL(-0.0), sign));
}

AVX2 static inline Four shorter_way(Four offset, double length)
{
    Four far = IS(magnitude(offset), GT, ALL(length / 2));
    return offset - _mm256_and_pd(far, with_sign(ALL(length), offset));
}

AVX2 static inline Four atan2_of(Four y, Four x)
{
    Four steep = IS(magnitude(y), GT, magnitude(x));
    Four low = _mm256_min_pd(magnitude(x), magnitude(y));
    Four high = _mm256_max_pd(magnitude(x), magnitude(y));
    Four diagonal = IS(low, GT, high * 0.41421356237309503);
    Four below = high + _mm256_and_pd(diagonal, low);
    Four u = (low - _mm256_and_pd(diagonal, high)) / pick(IS(below, EQ, ALL(0)), ALL(1), below);
    Four z = u * u;
    Four z2 = z * z;
    Four z4 = z2 * z2;
    Four rest = u + u * z * FLOCKWORK_ATAN_SERIES(z, z2, z4);
    Four behind = IS(x, LT, ALL(0));
    Four eighths = _mm256_and_pd(diagonal, ALL(1));
    eighths = pick(steep, 2 - eighths, eighths);
    eighths = pick(behind, 4 - eighths, eighths);
    rest = _mm256_xor_pd(rest, _mm256_and_pd(_mm256_xor_pd(steep, behind), ALL(-0.0)));
    return with_sign(magnitude(eighths * (M_PI / 4) + (rest + eighths * 3.061616997868383e-17)), y);
}

typedef struct {
    Four first, second;
} Pairs;

AVX2 static inline Pairs into_frame(WeightedForce facing, Four x, Four y, Four angle)
{
    Four right = y * facing.fx - x * facing.fy;
    Four near = IS(magnitude(right), LT, ALL(NEAR_AXIS));
    if (_mm256_movemask_pd(near) != 0) {
        Four off_axis = _mm256_min_pd(magnitude(angle), M_PI - magnitude(angle) + PI_SHORTFALL);
        right = pick(near, with_sign(off_axis, angle), right);
    }
    return (Pairs){x * facing.fx + y * facing.fy, right};
}

AVX2 static inline void store_packed(double *to, Four values, unsigned keep)
{
    __m256i order = _mm256_loadu_si256((const void *)packed_halves[keep]);
    _mm256_storeu_pd(to, (Four)_mm256_permutevar8x32_ps((__m256)values, order));
}

AVX2 static size_t keep_in_sight(Candidates candidates, Lookout lookout, Sighted sighted)
{
    Four x = ALL(candidates.pool[lookout.member].x);
    Four y = ALL(candidates.pool[lookout.member].y);
    __m128i self = _mm_set1_epi32((int)lookout.member);
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i += LANES) {
        Four dx = shorter_way(_mm256_loadu_pd(candidates.x + i) - x, lookout.width);
        Four dy = shorter_way(_mm256_loadu_pd(candidates.y + i) - y, lookout.height);
        __m128i members = _mm_loadu_si128((const void *)(candidates.members + i));
        Four near = IS(dx * dx + dy * dy, LE, ALL(lookout.sight * lookout.sight));
        unsigned keep = (unsigned)(_mm256_movemask_pd(near) &
                                   ~_mm_movemask_ps((__m128)_mm_cmpeq_epi32(members, self)));
        keep &= (1U << MIN(candidates.count - i, LANES)) - 1;
        store_packed(sighted.dx + count, dx, keep);
        store_packed(sighted.dy + count, dy, keep);
        __m128i order = _mm_loadu_si128((const void *)packed_lanes[keep]);
        _mm_storeu_si128((void *)(sighted.members + count),
                         (__m128i)_mm_permutevar_ps((__m128)members, order));
        count += (size_t)__builtin_popcount(keep);
    }
    /* Spare lanes work on something harmless. */
    _mm256_storeu_pd(sighted.dx + count, ALL(1));
    _mm256_storeu_pd(sighted.dy + count, ALL(1));
    _mm_storeu_si128((void *)(sighted.members + count), _mm_set1_epi32((int)candidates.members[0]));
    return count;
}

/* Two neighbouring doubles of four agents. */
AVX2 static inline Pairs load_pairs(const Seen *const seen[LANES], size_t offset)
{
#define AT(lane) (const void *)((const char *)seen[lane] + offset)
    Four even = _mm256_loadu2_m128d(AT(2), AT(0));
    Four odd = _mm256_loadu2_m128d(AT(3), AT(1));
#undef AT
    return (Pairs){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

AVX2 static inline void store_pairs(Percept percepts[LANES], size_t offset, Pairs pairs)
{
#define AT(lane) (void *)((char *)&percepts[lane] + offset)
    _mm256_storeu2_m128d(AT(2), AT(0), _mm256_unpacklo_pd(pairs.first, pairs.second));
    _mm256_storeu2_m128d(AT(3), AT(1), _mm256_unpackhi_pd(pairs.first, pairs.second));
#undef AT
}

/* Several short loops, so that the processor can overlap their long chains of arithmetic. */
AVX2 static void find_angles(double heading, Sighted sighted, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        Four bearing = atan2_of(_mm256_loadu_pd(sighted.dy + i), _mm256_loadu_pd(sighted.dx + i));
        _mm256_storeu_pd(sighted.angles + i, bearing - heading);
    }
}

AVX2 static void fill_positions(Seen self, double least_distance, Sighted sighted, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        Four dx = _mm256_loadu_pd(sighted.dx + i);
        Four dy = _mm256_loadu_pd(sighted.dy + i);
        Four angle = shorter_way(_mm256_loadu_pd(sighted.angles + i), FULL_TURN);
        Four distance = _mm256_sqrt_pd(dx * dx + dy * dy);
        Four same_spot = IS(distance, EQ, ALL(0));
        Four scale = 1 / pick(same_spot, ALL(1), distance);
        Pairs towards =
            into_frame(self.facing, pick(same_spot, ALL(1), dx * scale), dy * scale, angle);
        distance = _mm256_max_pd(distance, ALL(least_distance));
        store_pairs(sighted.percepts + i, offsetof(Percept, distance), (Pairs){distance, angle});
        store_pairs(sighted.percepts + i, offsetof(Percept, towards), towards);
    }
}

AVX2 static void fill_motions(const Seen *pool, Seen self, Sighted sighted, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        const Seen *others[LANES];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            others[lane] = &pool[sighted.members[i + lane]];
            sighted.percepts[i + lane].category = others[lane]->category;
            sighted.percepts[i + lane].color = others[lane]->color;
        }
        Pairs motion = load_pairs(others, offsetof(Seen, heading));
        Pairs facing = load_pairs(others, offsetof(Seen, facing));
        motion.first = shorter_way(motion.first - self.heading, FULL_TURN);
        store_pairs(sighted.percepts + i, offsetof(Percept, orientation), motion);
        store_pairs(sighted.percepts + i, offsetof(Percept, along),
                    into_frame(self.facing, facing.first, facing.second, motion.first));
    }
}

AVX2 static size_t perceive_avx2(const Candidates *candidates, const Lookout *lookout,
                                 const Sighted *sighted)
{
    const Seen *self = &candidates->pool[lookout->member];
    size_t count = keep_in_sight(*candidates, *lookout, *sighted);
    find_angles(self->heading, *sighted, count);
    fill_positions(*self, lookout->least_distance, *sighted, count);
    fill_motions(candidates->pool, *self, *sighted, count);
    return count;
}

__attribute__((constructor)) static void fill_packed_halves(void)
{
    for (size_t mask = 0; mask < G_N_ELEMENTS(packed_halves); mask++) {
        for (int half = 0; half < 2 * LANES; half++) {
            packed_halves[mask][half] = 2 * packed_lanes[mask][half / 2] + half % 2;
        }
    }
}

Perceiver perceiver_vector(void)
{
    return __builtin_cpu_supports("avx2") ? perceive_avx2 : NULL;
}

#else

Perceiver perceiver_vector(void)
{
    return NULL;
}

#endif
