#include "common.h"

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    line<Hat> FLAT(m)(f, n, x, y, m);
}
