#include "common.h"

__global__ void kernel(const float *f, int n, const float *x, float *y, int m)
{
    EACH(i, m) {
        float p = fminf(fmaxf(x[i], 0), n - 1);
        int k = (int)p;
        y[i] = f[k] * (k + 1 - p) + f[min(k + 1, n - 1)] * (p - k);
    }
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kernel<<<128, 128>>>(f, n, x, y, m);
}
