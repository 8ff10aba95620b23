/* vector.h in two lanes, which every processor has: NEON, SSE2, or WebAssembly's simd128. */
#include "sim/sense/perceive.h"

#ifdef __wasm__
#define VECTOR __attribute__((target("simd128")))
/* Chromium builds a vector constant anew in every turn of a loop. Unrolled turns share it. */
#define UNROLLED _Pragma("clang loop unroll_count(4)")
#else
#define VECTOR
#endif

enum { LANES = 2 };
typedef double Lanes __attribute__((vector_size(16)));
typedef struct {
    Lanes first, second;
} Pairs;

VECTOR static inline Lanes lanes_sqrt(Lanes a)
{
    return (Lanes){sqrt(a[0]), sqrt(a[1])};
}

VECTOR static inline Lanes lanes_trunc(Lanes a)
{
    return (Lanes){(int)a[0], (int)a[1]};
}

/* Pairs of doubles that are `stride` bytes apart. */
VECTOR static inline Lanes lanes_join(const char *from, G_GNUC_UNUSED size_t stride)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

VECTOR static inline Lanes lanes_min(Lanes a, Lanes b)
{
    __auto_type less = a < b;
    return (Lanes)((less & (__typeof__(less))a) | (~less & (__typeof__(less))b));
}

VECTOR static inline Lanes lanes_max(Lanes a, Lanes b)
{
#ifdef __wasm__ /* clang would choose f64x2.max, which takes x86 eight instructions */
    return __builtin_wasm_pmax_f64x2(a, b);
#else
    __auto_type less = a < b;
    return (Lanes)((less & (__typeof__(less))b) | (~less & (__typeof__(less))a));
#endif
}

/* A bit for each lane. */
VECTOR static inline unsigned lanes_at_most(Lanes a, Lanes b)
{
    __auto_type holds = a <= b;
#ifdef __wasm__
    return __builtin_wasm_bitmask_i64x2(holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2));
#endif
}

/* Packs those with a bit in `keep` to the front, and counts them. It writes every lane. */
VECTOR static inline size_t lanes_keep(uint32_t *to, const uint32_t *from, unsigned keep)
{
    to[0] = from[0];
    to[keep & 1] = from[1];
    return keep - keep / 2;
}

/* Two neighbouring doubles of each member. */
VECTOR static inline Pairs lanes_gather(const Seen *pool, const uint32_t *members, size_t offset)
{
    Lanes a;
    Lanes b;
    memcpy(&a, (const char *)&pool[members[0]] + offset, sizeof a);
    memcpy(&b, (const char *)&pool[members[1]] + offset, sizeof b);
    return (Pairs){{a[0], b[0]}, {a[1], b[1]}};
}

/* Each lane's two doubles side by side, `stride` bytes after the lane before. */
VECTOR static inline void lanes_scatter(char *to, size_t stride, Pairs pairs)
{
    memcpy(to, &(Lanes){pairs.first[0], pairs.second[0]}, sizeof(Lanes));
    memcpy(to + stride, &(Lanes){pairs.first[1], pairs.second[1]}, sizeof(Lanes));
}

#include "sim/sense/vector.h"

const Perceiver *perceiver_128(void)
{
    return &vector_perceiver;
}
