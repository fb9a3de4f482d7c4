// Test patterns of any size. Each gives the value of pixel (x, y), from 0 to 1, and the same
// arguments always give the same value.

#ifndef DATASETS_PATTERNS_H
#define DATASETS_PATTERNS_H

#include <stdint.h>

typedef double Pattern(int x, int y, int width, int height, uint64_t seed);

// Rings that grow finer from the center, to one cycle in two pixels at the ends of the longer axis.
// Aliasing shows as false rings. The seed sets their phase; with 0 the center is white.
double pattern_zone_plate(int x, int y, int width, int height, uint64_t seed);

// Flat tiles of unequal sizes, in turn dark (0 to 1/4) and bright (3/4 to 1), half of them fully
// so. Their hard edges show blur, ringing and overshoot. Any picture of two pixels or more has an
// edge.
double pattern_steps(int x, int y, int width, int height, uint64_t seed);

// Uniform white noise, in which no wrong tap can hide behind a like neighbor.
double pattern_noise(int x, int y, int width, int height, uint64_t seed);

#endif
