/* The few vector operations that the forward pass needs, for each kind of CPU. All are exact, so all agree.
 *
 * A `shorts_t` holds LANES 16-bit numbers, and an `ints_t` half as many of 32 bits. Memory is aligned to 64 bytes.
 *
 * add_products   adds to each int the two products of the pair of shorts that lies in its place
 * repeat_pair    fills the vector with one pair of shorts
 * nonzero_pairs  has a bit for each pair that is not two zeros
 * clamp_sixteen  turns 16 ints into shorts from 0 to INT16_MAX */
#ifndef NARDY_LANES_H
#define NARDY_LANES_H

#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define LANES_INLINE static inline __attribute__((always_inline))
#else
#define LANES_INLINE static inline
#endif

LANES_INLINE int32_t pair_at(const int16_t *shorts) {
    int32_t pair;
    memcpy(&pair, shorts, sizeof pair);
    return pair;
}

#if defined(NARDY_FOR_AVX512)

#include <immintrin.h>
#define LANES 32
typedef __m512i shorts_t;
typedef __m512i ints_t;

LANES_INLINE shorts_t load_shorts(const int16_t *from) { return _mm512_load_si512(from); }
LANES_INLINE void store_shorts(int16_t *to, shorts_t a) { _mm512_store_si512(to, a); }
LANES_INLINE shorts_t add_shorts(shorts_t a, shorts_t b) { return _mm512_add_epi16(a, b); }
LANES_INLINE shorts_t subtract_shorts(shorts_t a, shorts_t b) { return _mm512_sub_epi16(a, b); }
LANES_INLINE shorts_t rectify(shorts_t a) { return _mm512_max_epi16(a, _mm512_setzero_si512()); }
LANES_INLINE shorts_t repeat_pair(const int16_t *pair) { return _mm512_set1_epi32(pair_at(pair)); }
LANES_INLINE uint32_t nonzero_pairs(shorts_t a) { return _mm512_test_epi32_mask(a, a); }
LANES_INLINE ints_t zero_ints(void) { return _mm512_setzero_si512(); }
LANES_INLINE void store_ints(int32_t *to, ints_t a) { _mm512_store_si512(to, a); }
LANES_INLINE ints_t load_ints(const int32_t *from) { return _mm512_load_si512(from); }
LANES_INLINE ints_t shift_ints(ints_t a, int bits) { return _mm512_sra_epi32(a, _mm_cvtsi32_si128(bits)); }
LANES_INLINE void clamp_sixteen(int16_t *to, const int32_t *from) {
    _mm256_store_si256((__m256i *)to, _mm512_cvtsepi32_epi16(_mm512_max_epi32(load_ints(from), zero_ints())));
}
LANES_INLINE ints_t add_products(ints_t sums, shorts_t a, shorts_t b) {
    /* With the intrinsic, GCC 12 copies the sums to another register and back at every step. */
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
    return sums;
}
LANES_INLINE int32_t total_of(ints_t a) { return _mm512_reduce_add_epi32(a); }

#elif defined(NARDY_FOR_AVX2)

#include <immintrin.h>
#define LANES 16
typedef __m256i shorts_t;
typedef __m256i ints_t;

LANES_INLINE shorts_t load_shorts(const int16_t *from) { return _mm256_load_si256((const __m256i *)from); }
LANES_INLINE void store_shorts(int16_t *to, shorts_t a) { _mm256_store_si256((__m256i *)to, a); }
LANES_INLINE shorts_t add_shorts(shorts_t a, shorts_t b) { return _mm256_add_epi16(a, b); }
LANES_INLINE shorts_t subtract_shorts(shorts_t a, shorts_t b) { return _mm256_sub_epi16(a, b); }
LANES_INLINE shorts_t rectify(shorts_t a) { return _mm256_max_epi16(a, _mm256_setzero_si256()); }
LANES_INLINE shorts_t repeat_pair(const int16_t *pair) { return _mm256_set1_epi32(pair_at(pair)); }
LANES_INLINE uint32_t nonzero_pairs(shorts_t a) {
    return 255 ^ (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, _mm256_setzero_si256())));
}
LANES_INLINE ints_t zero_ints(void) { return _mm256_setzero_si256(); }
LANES_INLINE void store_ints(int32_t *to, ints_t a) { _mm256_store_si256((__m256i *)to, a); }
LANES_INLINE ints_t load_ints(const int32_t *from) { return _mm256_load_si256((const __m256i *)from); }
LANES_INLINE ints_t shift_ints(ints_t a, int bits) { return _mm256_sra_epi32(a, _mm_cvtsi32_si128(bits)); }
LANES_INLINE void clamp_sixteen(int16_t *to, const int32_t *from) {
    store_shorts(to, rectify(_mm256_permute4x64_epi64(_mm256_packs_epi32(load_ints(from), load_ints(from + 8)), 0xD8)));
}
LANES_INLINE ints_t add_products(ints_t sums, shorts_t a, shorts_t b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}
LANES_INLINE int32_t total_of(ints_t a) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

#elif defined(NARDY_FOR_NEON)

#include <arm_neon.h>
#define LANES 8
typedef int16x8_t shorts_t;
typedef int32x4_t ints_t;

LANES_INLINE shorts_t load_shorts(const int16_t *from) { return vld1q_s16(from); }
LANES_INLINE void store_shorts(int16_t *to, shorts_t a) { vst1q_s16(to, a); }
LANES_INLINE shorts_t add_shorts(shorts_t a, shorts_t b) { return vaddq_s16(a, b); }
LANES_INLINE shorts_t subtract_shorts(shorts_t a, shorts_t b) { return vsubq_s16(a, b); }
LANES_INLINE shorts_t rectify(shorts_t a) { return vmaxq_s16(a, vdupq_n_s16(0)); }
LANES_INLINE shorts_t repeat_pair(const int16_t *pair) { return vreinterpretq_s16_s32(vdupq_n_s32(pair_at(pair))); }
LANES_INLINE uint32_t nonzero_pairs(shorts_t a) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vtstq_u32(vreinterpretq_u32_s16(a), vreinterpretq_u32_s16(a)), vld1q_u32(bits)));
}
LANES_INLINE ints_t zero_ints(void) { return vdupq_n_s32(0); }
LANES_INLINE void store_ints(int32_t *to, ints_t a) { vst1q_s32(to, a); }
LANES_INLINE ints_t load_ints(const int32_t *from) { return vld1q_s32(from); }
LANES_INLINE ints_t shift_ints(ints_t a, int bits) { return vshlq_s32(a, vdupq_n_s32(-bits)); }
LANES_INLINE void clamp_sixteen(int16_t *to, const int32_t *from) {
    for (int at = 0; at < 16; at += 8)
        store_shorts(to + at, rectify(vqmovn_high_s32(vqmovn_s32(load_ints(from + at)), load_ints(from + at + 4))));
}
LANES_INLINE ints_t add_products(ints_t sums, shorts_t a, shorts_t b) {
    return vaddq_s32(sums, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}
LANES_INLINE int32_t total_of(ints_t a) { return vaddvq_s32(a); }

#elif (defined(__SSE2__) || defined(_M_X64)) && !defined(NARDY_PORTABLE)

/* The plain path of x86-64, where every CPU has SSE2. Compilers do not find these in the C below. */
#include <emmintrin.h>
#define LANES 8
typedef __m128i shorts_t;
typedef __m128i ints_t;

LANES_INLINE shorts_t load_shorts(const int16_t *from) { return _mm_load_si128((const __m128i *)from); }
LANES_INLINE void store_shorts(int16_t *to, shorts_t a) { _mm_store_si128((__m128i *)to, a); }
LANES_INLINE shorts_t add_shorts(shorts_t a, shorts_t b) { return _mm_add_epi16(a, b); }
LANES_INLINE shorts_t subtract_shorts(shorts_t a, shorts_t b) { return _mm_sub_epi16(a, b); }
LANES_INLINE shorts_t rectify(shorts_t a) { return _mm_max_epi16(a, _mm_setzero_si128()); }
LANES_INLINE shorts_t repeat_pair(const int16_t *pair) { return _mm_set1_epi32(pair_at(pair)); }
LANES_INLINE uint32_t nonzero_pairs(shorts_t a) {
    return 15 ^ (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(a, _mm_setzero_si128())));
}
LANES_INLINE ints_t zero_ints(void) { return _mm_setzero_si128(); }
LANES_INLINE void store_ints(int32_t *to, ints_t a) { _mm_store_si128((__m128i *)to, a); }
LANES_INLINE ints_t load_ints(const int32_t *from) { return _mm_load_si128((const __m128i *)from); }
LANES_INLINE ints_t shift_ints(ints_t a, int bits) { return _mm_sra_epi32(a, _mm_cvtsi32_si128(bits)); }
LANES_INLINE void clamp_sixteen(int16_t *to, const int32_t *from) {
    for (int at = 0; at < 16; at += 8)
        store_shorts(to + at, rectify(_mm_packs_epi32(load_ints(from + at), load_ints(from + at + 4))));
}
LANES_INLINE ints_t add_products(ints_t sums, shorts_t a, shorts_t b) {
    return _mm_add_epi32(sums, _mm_madd_epi16(a, b));
}
LANES_INLINE int32_t total_of(ints_t a) {
    a = _mm_add_epi32(a, _mm_unpackhi_epi64(a, a));
    return _mm_cvtsi128_si32(a) + _mm_cvtsi128_si32(_mm_srli_si128(a, 4));
}

#else

#define LANES 32
typedef struct { int16_t at[LANES]; } shorts_t;
typedef struct { int32_t at[LANES / 2]; } ints_t;
#define EACH_SHORT for (int i = 0; i < LANES; i++)
#define EACH_INT for (int i = 0; i < LANES / 2; i++)

static inline shorts_t load_shorts(const int16_t *from) { shorts_t a; EACH_SHORT a.at[i] = from[i]; return a; }
static inline void store_shorts(int16_t *to, shorts_t a) { EACH_SHORT to[i] = a.at[i]; }
static inline shorts_t add_shorts(shorts_t a, shorts_t b) { EACH_SHORT a.at[i] += b.at[i]; return a; }
static inline shorts_t subtract_shorts(shorts_t a, shorts_t b) { EACH_SHORT a.at[i] -= b.at[i]; return a; }
static inline shorts_t rectify(shorts_t a) { EACH_SHORT a.at[i] = a.at[i] > 0 ? a.at[i] : 0; return a; }
static inline shorts_t repeat_pair(const int16_t *pair) {
    shorts_t a;
    EACH_INT a.at[2 * i] = pair[0], a.at[2 * i + 1] = pair[1];
    return a;
}
static inline uint32_t nonzero_pairs(shorts_t a) {
    uint32_t bits = 0;
    EACH_INT bits |= (uint32_t)(pair_at(&a.at[2 * i]) != 0) << i;
    return bits;
}
static inline ints_t zero_ints(void) { ints_t a = {{0}}; return a; }
static inline void store_ints(int32_t *to, ints_t a) { EACH_INT to[i] = a.at[i]; }
static inline ints_t load_ints(const int32_t *from) { ints_t a; EACH_INT a.at[i] = from[i]; return a; }
static inline ints_t shift_ints(ints_t a, int bits) { EACH_INT a.at[i] >>= bits; return a; }
static inline void clamp_sixteen(int16_t *to, const int32_t *from) {
    for (int i = 0; i < 16; i++) to[i] = (int16_t)(from[i] < 0 ? 0 : from[i] > INT16_MAX ? INT16_MAX : from[i]);
}
static inline ints_t add_products(ints_t sums, shorts_t a, shorts_t b) {
    EACH_INT sums.at[i] += a.at[2 * i] * b.at[2 * i] + a.at[2 * i + 1] * b.at[2 * i + 1];
    return sums;
}
static inline int32_t total_of(ints_t a) { int32_t total = 0; EACH_INT total += a.at[i]; return total; }

#endif

#endif
