// Inputs that are too large to send. Each value is a function of its place, which a GPU uses to
// fill the buffer, and a reference to check any piece of the output. No step depends on how a
// machine rounds or fuses, so the two agree.

#ifndef HARNESS_NOISE_H
#define HARNESS_NOISE_H

#include "layout.h"

typedef struct {
    uint64_t seed;
    double low, high; // whole numbers can be either; others stay below `high`
    int sweep;        // if not 0: points that sweep a grid of this side, 32 to each of its cells
} Noise;

// Value number `index` of the SplitMix64 sequence that starts at `seed`.
ON_BOTH uint64_t scramble(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// `index` counts samples, without the padding.
ON_BOTH double noise_at(const Noise *noise, const Layout *layout, uint64_t index)
{
    uint64_t bits = scramble(noise->seed, index) >> 32;
    if (noise->sweep) {
        uint64_t cell = index / (uint64_t)layout->channels / 32;
        for (uint64_t axis = index % (uint64_t)layout->channels; axis > 0; axis--)
            cell /= (uint64_t)noise->sweep;
        return (float)(cell % (uint64_t)noise->sweep) + (float)(bits >> 21) / 2048;
    }
    double range = noise->high - noise->low;
    if (is_whole_type(layout->type))
        return noise->low + (double)(bits * (uint64_t)(range + 1) >> 32);
    return (float)(noise->low + (double)(int32_t)(bits >> 8) / 16777216 * (float)range);
}

// Stores `count` samples in a row, from number `index` on. Plain floats are by far the commonest,
// and have a loop in which the compiler knows what they are.
static inline void noise_store(const Noise *noise, const Layout *layout, uint64_t index,
                               size_t count, unsigned char *bytes)
{
    if (layout->type == TYPE_FLOAT && !noise->sweep) {
        const Noise plain = {noise->seed, noise->low, noise->high, 0};
        const Layout floats = {.type = TYPE_FLOAT};
        for (size_t i = 0; i < count; i++)
            ((float *)bytes)[i] = (float)noise_at(&plain, &floats, index + i);
        return;
    }
    for (size_t i = 0; i < count; i++)
        sample_store(layout->type, bytes + i * (size_t)layout->sample_size,
                     noise_at(noise, layout, index + i));
}

#endif
