// The sums that make addresses, for lanes.c. LaneCode says what each does.
//
// Joining two rows into numbers of 64 bits, and parting them again, takes longer than the sum. So
// these leave every half where it is.

#ifndef EXECUTION_LANE_SUMS_H
#define EXECUTION_LANE_SUMS_H

#include "execution/lane_sets.h"

// Two neighboring lanes of a row.
typedef u64 __attribute__((may_alias)) Pair;
#define UPPER_HALF (~(u64)0 << 32)

static inline void *row_at(char *file, Row row)
{
    return __builtin_assume_aligned(file + row, 64);
}

static inline void add_shifted(char *file, const Row *out, const Row *in, bool extends)
{
    const u32 *base_low = row_at(file, in[0]), *base_high = row_at(file, in[1]);
    const u32 *index_low = row_at(file, in[2]), *index_high = row_at(file, in[3]);
    u32 shift = in[4] % 32, low[LANES], high[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        u32 index = index_low[lane], upper = extends ? (u32)((s32)index >> 31) : index_high[lane];
        low[lane] = base_low[lane] + (index << shift);
        high[lane] = base_high[lane] + (upper << shift | index >> 1 >> (31 - shift)) +
                     (low[lane] < base_low[lane]);
    }
    copy(row_at(file, out[0]), low);
    copy(row_at(file, out[1]), high);
}

static inline u64 first_of(Pair low, Pair high)
{
    return high << 32 | (low & ~UPPER_HALF);
}

static inline u64 second_of(Pair low, Pair high)
{
    return (high & UPPER_HALF) | low >> 32;
}

static inline void add_product(char *file, const Row *out, const Row *in, bool extends)
{
    enum { PAIRS = LANES / 2 };
    const Pair *base_low = row_at(file, in[0]), *base_high = row_at(file, in[1]);
    const Pair *index_low = row_at(file, in[2]), *index_high = row_at(file, in[3]);
    const Pair *size_low = row_at(file, in[4]), *size_high = row_at(file, in[5]);
    u64 low[PAIRS], high[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        u64 a = extends ? (u64)((s64)(index_low[i] << 32) >> 32)
                        : first_of(index_low[i], index_high[i]);
        u64 b = extends ? (u64)((s64)index_low[i] >> 32) : second_of(index_low[i], index_high[i]);
        a = first_of(base_low[i], base_high[i]) + a * first_of(size_low[i], size_high[i]);
        b = second_of(base_low[i], base_high[i]) + b * second_of(size_low[i], size_high[i]);
        low[i] = first_of(a, b);
        high[i] = second_of(a, b);
    }
    Pair *to_low = row_at(file, out[0]), *to_high = row_at(file, out[1]);
#pragma GCC unroll 16
    for (int i = 0; i < PAIRS; i++)
        to_low[i] = low[i];
#pragma GCC unroll 16
    for (int i = 0; i < PAIRS; i++)
        to_high[i] = high[i];
}

static void add_shifted_long(char *file, const Row *out, const Row *in)
{
    add_shifted(file, out, in, false);
}

static void add_shifted_int(char *file, const Row *out, const Row *in)
{
    add_shifted(file, out, in, true);
}

static void add_product_long(char *file, const Row *out, const Row *in)
{
    add_product(file, out, in, false);
}

static void add_product_int(char *file, const Row *out, const Row *in)
{
    add_product(file, out, in, true);
}

#endif
