// Turning a row of truth values into a set of lanes, for lanes.c. x86-64 has instructions for this,
// which compilers do not find by themselves.

#ifndef EXECUTION_LANE_SETS_H
#define EXECUTION_LANE_SETS_H

#include "execution/numbers.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define BITS_FROM(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
static const u32 lane_bits[LANES] = {BITS_FROM(0),  BITS_FROM(4),  BITS_FROM(8),  BITS_FROM(12),
                                     BITS_FROM(16), BITS_FROM(20), BITS_FROM(24), BITS_FROM(28)};

static inline u32 truth(bool holds)
{
    return holds ? ~0u : 0;
}

// Each value is 0 or all ones.
static inline u32 true_lanes(const u32 *predicate)
{
    u32 lanes = 0;
#if defined(__AVX512DQ__)
    for (int lane = 0; lane < LANES; lane += 16)
        lanes |= (u32)_mm512_movepi32_mask(_mm512_loadu_si512(predicate + lane)) << lane;
#elif defined(__AVX2__)
    for (int lane = 0; lane < LANES; lane += 8)
        lanes |= (u32)_mm256_movemask_ps(_mm256_loadu_ps((const f32 *)predicate + lane)) << lane;
#else
    for (int lane = 0; lane < LANES; lane++)
        lanes |= predicate[lane] & lane_bits[lane];
#endif
    return lanes;
}

// A plain loop would be taken for memcpy, which gcc makes of the narrowest vectors.
static inline void copy(u32 *restrict to, const u32 *restrict from)
{
#pragma GCC unroll 32
    for (int lane = 0; lane < LANES; lane++)
        to[lane] = from[lane];
}

static inline void blend(u32 *restrict to, const u32 *restrict from, u32 lanes)
{
    for (int lane = 0; lane < LANES; lane++)
        to[lane] ^= (to[lane] ^ from[lane]) & truth(lanes & lane_bits[lane]);
}

#endif
