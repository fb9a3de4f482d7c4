#include "common.h"

extern "C" void nearest_1d(const float *f, int n, const float *x, float *y, int m)
{
    line<Box> FLAT(m)(f, n, x, y, m);
}
