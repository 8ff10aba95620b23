/* vector.h in four lanes, with AVX2. */
#include "sim/sense/perceive.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define VECTOR __attribute__((target("avx2,popcnt")))

enum { LANES = 4 };
typedef double Lanes __attribute__((vector_size(32)));
typedef struct {
    Lanes first, second;
} Pairs;

#define lanes_sqrt _mm256_sqrt_pd
#define lanes_trunc(a) _mm256_round_pd(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)
#define lanes_join(from, stride)                                                                   \
    _mm256_loadu2_m128d((const void *)((from) + (stride)), (const void *)(from))
#define lanes_min _mm256_min_pd
#define lanes_max _mm256_max_pd

VECTOR static inline unsigned lanes_at_most(Lanes a, Lanes b)
{
    return (unsigned)_mm256_movemask_pd((Lanes)(a <= b));
}

VECTOR static inline size_t lanes_keep(uint32_t *to, const uint32_t *from, unsigned keep)
{
    static const int32_t orders[16][LANES] = {
        {0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
        {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
        {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3},
    };
    _mm_storeu_ps((void *)to, _mm_permutevar_ps(_mm_loadu_ps((const void *)from),
                                                _mm_loadu_si128((const void *)orders[keep])));
    return (size_t)__builtin_popcount(keep);
}

VECTOR static inline Pairs lanes_gather(const Seen *pool, const uint32_t *members, size_t offset)
{
#define AT(lane) (const void *)((const char *)&pool[members[lane]] + offset)
    Lanes even = _mm256_loadu2_m128d(AT(2), AT(0));
    Lanes odd = _mm256_loadu2_m128d(AT(3), AT(1));
#undef AT
    return (Pairs){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

VECTOR static inline void lanes_scatter(char *to, size_t stride, Pairs pairs)
{
#define AT(lane) (void *)(to + (lane)*stride)
    _mm256_storeu2_m128d(AT(2), AT(0), _mm256_unpacklo_pd(pairs.first, pairs.second));
    _mm256_storeu2_m128d(AT(3), AT(1), _mm256_unpackhi_pd(pairs.first, pairs.second));
#undef AT
}

#include "sim/sense/vector.h"

const Perceiver *perceiver_256(void)
{
    return __builtin_cpu_supports("avx2") ? &vector_perceiver : NULL;
}

#endif
