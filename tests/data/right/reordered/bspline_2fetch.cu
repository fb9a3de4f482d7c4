#include "common.h"

__global__ void kernel(cudaTextureObject_t f, const float *x, float *y, int m)
{
    EACH(i, m) {
        float p = x[i] + 0.5f, t = x[i] - floorf(x[i]), w[4];
        spline(t, w);
        float left = tex1D<float>(f, p - (1 - w[1] / (w[0] + w[1]) + t));
        float right = tex1D<float>(f, p + (1 + w[3] / (w[2] + w[3]) - t));
        y[i] = lerp(left, right, w[2] + w[3]);
    }
}

extern "C" void bspline_2fetch(cudaTextureObject_t f, const float *x, float *y, int m)
{
    kernel<<<512, 96>>>(f, x, y, m);
}
