/* Bit intrinsics for the kernel. No rule of the game is stated here.
 *
 * A side is 16 bytes at any alignment: 25 nibbles that count checkers, then 28 bits of state.
 * Its last four bytes, the 25th nibble and that state, are its "tail". */
#ifndef NARDY_BITS_H
#define NARDY_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "nardy_core needs a little-endian machine"
#endif

#if defined(__GNUC__) && !defined(NARDY_PORTABLE)

#define BITS_INLINE static inline __attribute__((always_inline))
#define rarely(condition) __builtin_expect(!!(condition), 0)
/* Cython has no way to insist on inlining, but it passes `__fastcall` through to C, where it means nothing on 64 bits.
 * The kernel marks its hottest functions with it. A build for checking would take minutes to inline them. */
#if defined(__OPTIMIZE__) && !defined(NARDY_SANITIZE)
#undef __fastcall
#define __fastcall __attribute__((always_inline))
#endif
typedef uint64_t side_t __attribute__((vector_size(16), aligned(1), may_alias));

BITS_INLINE side_t side_of(uint64_t low, uint64_t high) { return (side_t){low, high}; }
BITS_INLINE uint64_t side_low(side_t side) { return side[0]; }
BITS_INLINE uint64_t side_high(side_t side) { return side[1]; }
BITS_INLINE side_t side_add(side_t a, side_t b) { return a + b; }
BITS_INLINE side_t side_and(side_t a, side_t b) { return a & b; }
BITS_INLINE side_t side_xor(side_t a, side_t b) { return a ^ b; }
BITS_INLINE size_t lowest_index(uint64_t mask) {
#ifdef __x86_64__
    /* What the builtin compiles to, less the clearing before it and the widening after it. */
    size_t index;
    __asm__("rep bsfq %1, %0" : "=r"(index) : "r"(mask) : "cc");
    return index;
#else
    return (size_t)__builtin_ctzll(mask);
#endif
}
BITS_INLINE uint32_t highest_index(uint32_t mask) { return 31 ^ (uint32_t)__builtin_clz(mask); }
BITS_INLINE uint32_t popcount(uint32_t mask) { return (uint32_t)__builtin_popcount(mask); }
BITS_INLINE uint32_t wide_popcount(uint64_t mask) { return (uint32_t)__builtin_popcountll(mask); }

#else

#define BITS_INLINE static inline
#define rarely(condition) (!!(condition))
#pragma pack(push, 1)
typedef struct { uint64_t low, high; } side_t;
#pragma pack(pop)

BITS_INLINE side_t side_of(uint64_t low, uint64_t high) { side_t side = {low, high}; return side; }
BITS_INLINE uint64_t side_low(side_t side) { return side.low; }
BITS_INLINE uint64_t side_high(side_t side) { return side.high; }
BITS_INLINE side_t side_add(side_t a, side_t b) { return side_of(a.low + b.low, a.high + b.high); }
BITS_INLINE side_t side_and(side_t a, side_t b) { return side_of(a.low & b.low, a.high & b.high); }
BITS_INLINE side_t side_xor(side_t a, side_t b) { return side_of(a.low ^ b.low, a.high ^ b.high); }

#if defined(_M_X64) && !defined(NARDY_PORTABLE)

#include <intrin.h>
BITS_INLINE uint32_t popcount(uint32_t mask) { return __popcnt(mask); }
BITS_INLINE uint32_t wide_popcount(uint64_t mask) { return (uint32_t)__popcnt64(mask); }
BITS_INLINE size_t lowest_index(uint64_t mask) { unsigned long index; _BitScanForward64(&index, mask); return index; }
BITS_INLINE uint32_t highest_index(uint32_t mask) { unsigned long index; _BitScanReverse(&index, mask); return index; }

#else

BITS_INLINE uint32_t popcount(uint32_t mask) {
    mask -= mask >> 1 & 0x55555555;
    mask = (mask & 0x33333333) + (mask >> 2 & 0x33333333);
    return ((mask + (mask >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}
BITS_INLINE uint32_t wide_popcount(uint64_t mask) { return popcount((uint32_t)mask) + popcount((uint32_t)(mask >> 32)); }
BITS_INLINE size_t lowest_index(uint64_t mask) { return wide_popcount(~mask & (mask - 1)); }
BITS_INLINE uint32_t highest_index(uint32_t mask) {
    for (int shift = 1; shift < 32; shift *= 2) mask |= mask >> shift;
    return popcount(mask) - 1;
}

#endif
#endif

/* nibbles_above(side, 0 to 7) has bit i set where nibble i is greater. nibble_sum adds all 25. */
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(NARDY_PORTABLE)

/* MSVC's /arch:AVX2 includes BMI2, and has no macro for it. */
#if defined(__AVX2__) && (defined(__BMI2__) || !defined(__GNUC__))
#define BITS_AVX2
#include <immintrin.h>
#else
#include <emmintrin.h>
#endif

#ifdef __GNUC__
BITS_INLINE __m128i vector_of(side_t side) { return (__m128i)side; }
#else
BITS_INLINE __m128i vector_of(side_t side) { return _mm_set_epi64x((int64_t)side.high, (int64_t)side.low); }
#endif

BITS_INLINE __m128i even_nibbles(side_t side) {
    return _mm_and_si128(vector_of(side), _mm_set_epi64x(0x0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F));
}
BITS_INLINE __m128i odd_nibbles(side_t side) {
    return _mm_and_si128(_mm_srli_epi64(vector_of(side), 4), _mm_set_epi64x(0x0F0F0F0F, 0x0F0F0F0F0F0F0F0F));
}
BITS_INLINE uint32_t nibbles_above(side_t side, int floor) {
#ifdef BITS_AVX2
    const __m256i counts = _mm256_set_epi64x(0x0F, 0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F);
    __m256i pairs = _mm256_cvtepu8_epi16(vector_of(side));
    __m256i nibbles = _mm256_and_si256(_mm256_or_si256(pairs, _mm256_slli_epi16(pairs, 4)), counts);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(nibbles, _mm256_set1_epi8((char)floor)));
#else
    __m128i even = even_nibbles(side), odd = odd_nibbles(side), limit = _mm_set1_epi8((char)floor);
    uint32_t low = (uint32_t)_mm_movemask_epi8(_mm_cmpgt_epi8(_mm_unpacklo_epi8(even, odd), limit));
    uint32_t high = (uint32_t)_mm_movemask_epi8(_mm_cmpgt_epi8(_mm_unpackhi_epi8(even, odd), limit));
    return low | high << 16;
#endif
}
BITS_INLINE uint32_t nibble_sum(side_t side) {
    __m128i halves = _mm_sad_epu8(_mm_add_epi8(even_nibbles(side), odd_nibbles(side)), _mm_setzero_si128());
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves)));
}

#else

BITS_INLINE uint32_t word_nibbles_above(uint64_t word, int floor) {
    const uint64_t ones = 0x1111111111111111;
    uint64_t flags = (((word & 7 * ones) + (7 - floor) * ones) | word) >> 3 & ones;
    flags = (flags | flags >> 3) & 0x0303030303030303;
    flags = (flags | flags >> 6) & 0x000F000F000F000F;
    flags = (flags | flags >> 12) & 0x000000FF000000FF;
    return (uint32_t)(flags | flags >> 24) & 0xFFFF;
}
BITS_INLINE uint32_t nibbles_above(side_t side, int floor) {
    return (word_nibbles_above(side_low(side), floor) | word_nibbles_above(side_high(side), floor) << 16) & 0x1FFFFFF;
}
BITS_INLINE uint32_t word_nibble_sum(uint64_t word) {
    return (uint32_t)(((word & 0x0F0F0F0F0F0F0F0F) + (word >> 4 & 0x0F0F0F0F0F0F0F0F)) * 0x0101010101010101 >> 56);
}
BITS_INLINE uint32_t nibble_sum(side_t side) {
    return word_nibble_sum(side_low(side)) + word_nibble_sum(side_high(side) & 0xFFFFFFFFF);
}

#endif

/* The index of a set bit, counting from the lowest. */
BITS_INLINE size_t nth_index(uint32_t mask, uint32_t nth) {
#ifdef BITS_AVX2
    return lowest_index(_pdep_u32(1u << nth, mask));
#else
    for (; nth > 3; nth--) mask &= mask - 1;
    /* Most are among the first four, which need no branch. */
    for (uint32_t skipped = 0; skipped < 3; skipped++) mask &= mask - (skipped < nth);
    return lowest_index(mask);
#endif
}

BITS_INLINE uint32_t nibble_at(const side_t *side, size_t index) {
    uint64_t word;
    memcpy(&word, (const char *)side + index / 16 * 8, 8);
    return word >> index * 4 % 64 & 15;
}
BITS_INLINE uint32_t side_tail(const side_t *side) {
    uint32_t tail;
    memcpy(&tail, (const char *)side + 12, 4);
    return tail;
}

#define BITS_FLIP2(n) n, n + 128, n + 64, n + 192
#define BITS_FLIP4(n) BITS_FLIP2(n), BITS_FLIP2(n + 32), BITS_FLIP2(n + 16), BITS_FLIP2(n + 48)
#define BITS_FLIP6(n) BITS_FLIP4(n), BITS_FLIP4(n + 8), BITS_FLIP4(n + 4), BITS_FLIP4(n + 12)
static const uint8_t REVERSED_BYTE[256] = {BITS_FLIP6(0), BITS_FLIP6(2), BITS_FLIP6(1), BITS_FLIP6(3)};

#endif
