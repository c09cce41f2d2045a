/* Vector types for the kernel, as wide as the instruction set that it is being built for.
 * Every operation here is exactly rounded, so the width never changes a result. */
#ifndef CORE_FOUNDATIONS_KERNEL_LANES_H
#define CORE_FOUNDATIONS_KERNEL_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(KERNEL_avx512)
#include <immintrin.h>
#define LANES 16
#define NATIVE(operation) _mm512_##operation##_ps
#elif defined(KERNEL_avx2)
#include <immintrin.h>
#define LANES 8
#define NATIVE(operation) _mm256_##operation##_ps
#elif defined(KERNEL_sse2)
#include <emmintrin.h>
#define LANES 4
#define NATIVE(operation) _mm_##operation##_ps
#elif defined(KERNEL_neon)
#include <arm_neon.h>
#define LANES 4
#define NATIVE(operation) v##operation##q_f32
#else
#define LANES 1
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4)));
typedef uint32_t words __attribute__((vector_size(LANES * 4)));

INLINE floats splat(float value) {
    return value - (floats){0};
}
INLINE words splat_word(uint32_t value) {
    return value + (words){0};
}
INLINE floats to_floats(ints value) {
    return __builtin_convertvector(value, floats);
}
INLINE ints to_ints(floats value) {
    return __builtin_convertvector(value, ints);
}
INLINE floats lanes_abs(floats value) {
    return (floats)((words)value & 0x7FFFFFFFU);
}
INLINE floats lanes_mix(floats a, floats b, floats t) {
    return a + (b - a) * t;
}

INLINE floats load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}

/* A truth value for each lane. */
#if defined(KERNEL_avx512)
typedef __mmask16 truths;
INLINE truths at_least(floats a, floats b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ);
}
#else
typedef ints truths;
INLINE truths at_least(floats a, floats b) {
    return a >= b;
}
#endif

INLINE int any(truths mask) {
#if defined(KERNEL_avx512)
    return mask != 0;
#elif defined(KERNEL_neon)
    return vmaxvq_u32((uint32x4_t)mask) != 0;
#elif defined(NATIVE)
    return NATIVE(movemask)((floats)mask) != 0;
#else
    return mask[0] != 0;
#endif
}

INLINE floats pick(truths mask, floats yes, floats no) {
#if defined(KERNEL_avx512)
    return _mm512_mask_blend_ps(mask, no, yes);
#elif defined(KERNEL_avx2)
    return _mm256_blendv_ps(no, yes, (floats)mask);
#else
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
#endif
}

/* base + step in the lanes that are true, and base in the others. */
INLINE floats add_where(truths mask, floats base, float step) {
#if defined(KERNEL_avx512)
    return _mm512_mask_add_ps(base, mask, base, splat(step));
#else
    return base + (floats)(mask & (ints)splat(step));
#endif
}

INLINE words add_word_where(truths mask, words base, uint32_t step) {
#if defined(KERNEL_avx512)
    return (words)_mm512_mask_add_epi32((__m512i)base, mask, (__m512i)base,
                                        (__m512i)splat_word(step));
#else
    return base + ((words)mask & step);
#endif
}

/* a x b + c, only for products that a float holds exactly: fusing then changes no bit. */
INLINE floats add_exact_product(floats a, float b, floats c) {
#if defined(KERNEL_avx512) || defined(KERNEL_avx2)
    return NATIVE(fmadd)(a, splat(b), c);
#else
    return a * b + c;
#endif
}

#ifdef NATIVE
INLINE floats lanes_min(floats a, floats b) {
    return NATIVE(min)(a, b);
}
INLINE floats lanes_max(floats a, floats b) {
    return NATIVE(max)(a, b);
}
INLINE floats lanes_sqrt(floats a) {
    return NATIVE(sqrt)(a);
}
#else
INLINE floats lanes_min(floats a, floats b) {
    return a[0] < b[0] ? a : b;
}
INLINE floats lanes_max(floats a, floats b) {
    return a[0] > b[0] ? a : b;
}
INLINE floats lanes_sqrt(floats a) {
    return (floats){__builtin_sqrtf(a[0])};
}
#endif

/* Holds a value within -limit to limit. */
INLINE floats lanes_limit(floats value, float limit) {
#if defined(KERNEL_avx512)
    enum { SMALLER_SIZE_WITH_FIRST_SIGN = 2 };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* inside GCC's own macro, at -O0 */
    return _mm512_range_ps(value, splat(limit), SMALLER_SIZE_WITH_FIRST_SIGN);
#pragma GCC diagnostic pop
#else
    return lanes_min(lanes_max(value, splat(-limit)), splat(limit));
#endif
}

#endif
