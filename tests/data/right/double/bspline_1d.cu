#include "common.h"

extern "C" void bspline_1d(const float *f, int n, const float *x, float *y, int m)
{
    line<Spline> FLAT(m)(f, n, x, y, m);
}
