// Random numbers that are the same on every machine for the same seed.

#ifndef CASES_RANDOM_H
#define CASES_RANDOM_H

#include "harness/timed_inputs.h"

// Starts as {.seed = seed}.
typedef struct {
    uint64_t seed, drawn;
} Random;

static inline uint64_t random_bits(Random *random)
{
    return scramble(random->seed, random->drawn++);
}

// From `low` up to, but not including, `high`.
static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * (double)(random_bits(random) >> 11) / 0x1p53;
}

// From `low` to `high`, both included.
static inline int random_int(Random *random, int low, int high)
{
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline double random_sign(Random *random)
{
    return random_bits(random) & 1 ? 1 : -1;
}

#endif
