/* vector.h in eight lanes, with AVX-512. */
#include "sim/sense/perceive.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define VECTOR __attribute__((target("avx512f,avx512dq,avx512vl,popcnt")))

enum { LANES = 8 };
typedef double Lanes __attribute__((vector_size(64)));
typedef struct {
    Lanes first, second;
} Pairs;

#define lanes_sqrt _mm512_sqrt_pd
#define lanes_trunc(a) _mm512_cvtepi32_pd(_mm512_cvttpd_epi32(a))
#define lanes_min _mm512_min_pd
#define lanes_max _mm512_max_pd
#define lanes_at_most(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ)

VECTOR static inline size_t lanes_keep(uint32_t *to, const uint32_t *from, unsigned keep)
{
    __m256i all = _mm256_loadu_si256((const void *)from);
    _mm256_storeu_si256((void *)to, _mm256_mask_compress_epi32(all, (__mmask8)keep, all));
    return (size_t)__builtin_popcount(keep);
}

VECTOR static inline Lanes load_four(const void *a, const void *b, const void *c, const void *d)
{
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu2_m128d(b, a)),
                              _mm256_loadu2_m128d(d, c), 1);
}

VECTOR static inline void store_four(char *to, size_t stride, Lanes pairs)
{
    _mm256_storeu2_m128d((void *)(to + stride), (void *)to, _mm512_castpd512_pd256(pairs));
    _mm256_storeu2_m128d((void *)(to + 3 * stride), (void *)(to + 2 * stride),
                         _mm512_extractf64x4_pd(pairs, 1));
}

VECTOR static inline Lanes lanes_join(const char *from, size_t stride)
{
    return load_four(from, from + stride, from + 2 * stride, from + 3 * stride);
}

VECTOR static inline Pairs lanes_gather(const Seen *pool, const uint32_t *members, size_t offset)
{
#define AT(lane) ((const char *)&pool[members[lane]] + offset)
    Lanes even = load_four(AT(0), AT(2), AT(4), AT(6));
    Lanes odd = load_four(AT(1), AT(3), AT(5), AT(7));
#undef AT
    return (Pairs){_mm512_unpacklo_pd(even, odd), _mm512_unpackhi_pd(even, odd)};
}

VECTOR static inline void lanes_scatter(char *to, size_t stride, Pairs pairs)
{
    store_four(to, 2 * stride, _mm512_unpacklo_pd(pairs.first, pairs.second));
    store_four(to + stride, 2 * stride, _mm512_unpackhi_pd(pairs.first, pairs.second));
}

#include "sim/sense/vector.h"

/* VBMI2 is not used. It marks the processors that do not slow their clock much for wide vectors. */
const Perceiver *perceiver_512(void)
{
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512vbmi2")
               ? &vector_perceiver
               : NULL;
}

#endif
