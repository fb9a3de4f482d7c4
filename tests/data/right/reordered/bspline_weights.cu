#include "common.h"

__global__ void kernel(const float *t, float4 *weights, float4 *fetch, int m)
{
    EACH(i, m) {
        float w[4];
        spline(t[i], w);
        weights[i] = make_float4(w[0], w[1], w[2], w[3]);
        float g = w[0] + w[1];
        fetch[i] = {g, 1 - g, __fdividef(w[1], g), 1 - w[2] / (1 - g)};
    }
}

extern "C" void bspline_weights(const float *t, float4 *w, float4 *fetch, int m)
{
    kernel<<<512, 64>>>(t, w, fetch, m);
}
