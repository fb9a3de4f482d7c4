// The inputs of timed calls. They are too large to send, so each value is a function of its place,
// which the GPU uses to fill them and the grader to check any piece of the output.

#ifndef HARNESS_TIMED_INPUTS_H
#define HARNESS_TIMED_INPUTS_H

#include "protocol.h"

#ifdef __CUDACC__
#define ON_BOTH static inline __host__ __device__
#else
#define ON_BOTH static inline
#endif

// Value number `index` of the SplitMix64 sequence that starts at `seed`.
ON_BOTH uint64_t scramble(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// Each round has contents of its own.
ON_BOTH uint64_t round_seed(uint64_t seed, int round)
{
    return scramble(seed, (uint64_t)round);
}

// Timed sources have no padding. `index` counts floats, or for bytes, words of four.
ON_BOTH uint32_t timed_bytes(uint64_t seed, uint64_t index)
{
    return (uint32_t)(scramble(seed, index) >> 32);
}

ON_BOTH float timed_sample(uint64_t seed, uint64_t index)
{
    return (float)(timed_bytes(seed, index) >> 8) / 16777216.0f;
}

// How many samples a side the queries sweep. With no source they are fractions, from 0 to 1.
static inline int query_span(const CaseHeader *header)
{
    return header->source.width ? header->source.width : 1;
}

// Coordinate number `index` of the queries, which have `axes` each. They sweep a source that is
// `size` samples a side, 32 queries to a sample. Every step is exact, so both machines agree.
ON_BOTH float timed_query(uint64_t seed, uint64_t index, int axes, int size)
{
    uint64_t sample = index / (uint64_t)axes / 32;
    for (uint64_t axis = index % (uint64_t)axes; axis > 0; axis--)
        sample /= (uint64_t)size;
    return (float)(sample % (uint64_t)size) + (float)(timed_bytes(~seed, index) >> 21) / 2048.0f;
}

#endif
