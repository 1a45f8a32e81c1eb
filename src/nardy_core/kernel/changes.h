/* Tables of what a step adds to a side, and a position in the form that is quickest to add them to and store.
 *
 * That form is a "whole". With AVX2 it is one register, laid out as in memory. Otherwise it is the mover's side and
 * the other. `side_row` turns a row of a table into what `with_step` or `with_hit` takes for that side. */
#ifndef NARDY_CHANGES_H
#define NARDY_CHANGES_H

#include "bits.h"

#ifdef BITS_AVX2

/* With zeros between the changes, 32 bytes of a row hold a change for White or for Black, by where they begin. */
#define BITS_ENTRY(low, high) {{0, 0}, {low, high}}
#ifdef __GNUC__
typedef struct __attribute__((aligned(16))) { side_t zero, change; } entry_t;
typedef uint64_t whole_t __attribute__((vector_size(32), aligned(1), may_alias));

BITS_INLINE whole_t with_step(whole_t whole, const entry_t *entry) { return whole + *(const whole_t *)entry; }
BITS_INLINE void store_whole(side_t *sides, uint32_t turn, whole_t whole) { *(whole_t *)sides = whole; }
#else
typedef struct __declspec(align(16)) { side_t zero, change; } entry_t;
typedef __m256i whole_t;

BITS_INLINE whole_t with_step(whole_t whole, const entry_t *entry) {
    return _mm256_add_epi64(whole, _mm256_loadu_si256((const __m256i *)entry));
}
BITS_INLINE void store_whole(side_t *sides, uint32_t turn, whole_t whole) {
    _mm256_storeu_si256((__m256i *)sides, whole);
}
#endif

BITS_INLINE whole_t whole_of(uint32_t turn, side_t mine, side_t theirs) {
    static const int32_t order[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3};
    __m256i sides = _mm256_set_m128i(vector_of(theirs), vector_of(mine));
    sides = _mm256_permutevar8x32_epi32(sides, _mm256_loadu_si256((const __m256i *)(order + 4 * turn)));
    return *(const whole_t *)&sides;
}
BITS_INLINE const entry_t *side_row(const entry_t *row, uint32_t side) {
    row = (const entry_t *)((const side_t *)row + 1 - side);
#ifdef __GNUC__
    __asm__("" : "+r"(row)); /* Or GCC keeps the two terms apart, and adds them again for every entry. */
#endif
    return row;
}
BITS_INLINE whole_t with_hit(whole_t whole, const entry_t *entry) { return with_step(whole, entry); }

#else

typedef struct { side_t change; } entry_t;
#define BITS_ENTRY(low, high) {{low, high}}
typedef struct { side_t mine, theirs; } whole_t;

BITS_INLINE whole_t whole_of(uint32_t turn, side_t mine, side_t theirs) { return (whole_t){mine, theirs}; }
BITS_INLINE const entry_t *side_row(const entry_t *row, uint32_t side) { return row; }
BITS_INLINE whole_t with_step(whole_t whole, const entry_t *entry) {
    return (whole_t){side_add(whole.mine, entry->change), whole.theirs};
}
BITS_INLINE whole_t with_hit(whole_t whole, const entry_t *entry) {
    return (whole_t){whole.mine, side_add(whole.theirs, entry->change)};
}
BITS_INLINE void store_whole(side_t *sides, uint32_t turn, whole_t whole) {
    sides[turn] = whole.mine, sides[turn ^ 1] = whole.theirs;
}

#endif

/* One checker on nibble i, as one of a side's two words; nothing where i is off the board. */
#define BITS_ONE(word, i) ((i) >= 0 && (i) < 25 && (i) / 16 == (word) ? 1ull << ((i) & 15) * 4 : 0)
#define BITS_MOVE(from, to) BITS_ENTRY(BITS_ONE(0, to) - BITS_ONE(0, from), BITS_ONE(1, to) - BITS_ONE(1, from))
#define BITS_STEP(pips, i) BITS_MOVE(i, (i) - (pips))
#define BITS_HIT(pips, i) BITS_MOVE(23 - (i) + (pips), 24)
#define BITS_8(F, pips, i) \
    F(pips, i), F(pips, i + 1), F(pips, i + 2), F(pips, i + 3), \
    F(pips, i + 4), F(pips, i + 5), F(pips, i + 6), F(pips, i + 7)
#define BITS_ROW(F, pips) {BITS_8(F, pips, 0), BITS_8(F, pips, 8), BITS_8(F, pips, 16), BITS_8(F, pips, 24)}
#define BITS_STEPS(pips) BITS_ROW(BITS_STEP, pips)
#define BITS_HITS(die) BITS_ROW(BITS_HIT, die)

/* STEP[pips][i], added to a side, moves a checker down from nibble i, or off the board. */
static const entry_t STEP[12][32] = {
    BITS_STEPS(0), BITS_STEPS(1), BITS_STEPS(2), BITS_STEPS(3), BITS_STEPS(4), BITS_STEPS(5), BITS_STEPS(6),
    BITS_STEPS(7), BITS_STEPS(8), BITS_STEPS(9), BITS_STEPS(10), BITS_STEPS(11),
};
/* HIT[die][i], added to the other side, moves the checker that this step meets to nibble 24. HIT[0] is all zero. */
static const entry_t HIT[7][32] = {
    {BITS_ENTRY(0, 0)}, BITS_HITS(1), BITS_HITS(2), BITS_HITS(3), BITS_HITS(4), BITS_HITS(5), BITS_HITS(6),
};

/* `hits` if the mask has this bit, or else HIT[0]. Compilers turn the plain form into a branch, which mispredicts. */
BITS_INLINE const entry_t *hit_or_miss(const entry_t *hits, uint32_t mask, size_t index) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(NARDY_PORTABLE)
    __asm__("btl %k2, %1\n\tcmovncq %3, %0" : "+r"(hits) : "r"(mask), "r"(index), "r"(HIT[0]) : "cc");
    return hits;
#else
    const char *miss = (const char *)HIT[0]; /* In bytes, since `side_row` may have moved `hits` by half an entry. */
    return (const entry_t *)(miss + (((const char *)hits - miss) & -(ptrdiff_t)(mask >> index & 1)));
#endif
}

#endif
