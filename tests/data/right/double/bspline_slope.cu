#include "common.h"

extern "C" void bspline_slope(const float *f, int n, const float *x, float *y, int m)
{
    line<Slope> FLAT(m)(f, n, x, y, m);
}
