// Test patterns. Their randomness is a hash of the seed and the place, so they keep no state.

#include "patterns.h"

#include <math.h>

// The finalizer of SplitMix64: each bit of the input reaches every bit of the output. 0 gives 0.
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static double to_unit(uint64_t bits)
{
    return (double)(bits >> 11) * 0x1p-53;
}

static double random_at(int x, int y, uint64_t seed)
{
    uint64_t place = (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
    return to_unit(mix(mix(seed + 0x9e3779b97f4a7c15) ^ place));
}

double pattern_zone_plate(int x, int y, int width, int height, uint64_t seed)
{
    double dx = x - (width - 1) / 2.0, dy = y - (height - 1) / 2.0;
    double cycles = (dx * dx + dy * dy) / (2 * fmax(width, height));
    return 0.5 + 0.5 * cos(2 * M_PI * (cycles + to_unit(mix(seed))));
}

// Which tile holds a place on one axis. Each stretch, about a quarter of the axis, is cut in two.
static int tile_of(int place, int size, int axis, uint64_t seed)
{
    int stretch = size < 4 ? 2 : 2 + size / 4;
    int index = place / stretch;
    int cut = 1 + (int)(random_at(index, -1 - axis, seed) * (stretch - 1));
    return 2 * index + (place % stretch >= cut);
}

double pattern_steps(int x, int y, int width, int height, uint64_t seed)
{
    int column = tile_of(x, width, 0, seed), row = tile_of(y, height, 1, seed);
    double inset = fmax(0, random_at(column, row, seed) - 0.5) / 2;
    return (column + row) % 2 ? 1 - inset : inset;
}

double pattern_noise(int x, int y, int width, int height, uint64_t seed)
{
    (void)width;
    (void)height;
    return random_at(x, y, seed);
}
