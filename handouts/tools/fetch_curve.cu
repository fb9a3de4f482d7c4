// Prints what a linear fetch returns on the first part of the way from 0 to 1, for a plot.
// It is linked with the solution of texture_1d, and runs on the emulator.

#include "interlab.h"

extern "C" void texture_1d(const float *f, int n, const float *x, float *y, int m,
                           enum cudaTextureFilterMode filter);

enum { QUERIES = 513, STEPS_IN_A_TEXEL = 16384 };

int main(void)
{
    float *f;
    INTERLAB_CHECK(cudaMallocManaged(&f, (2 + 2 * QUERIES) * sizeof(float)));
    float *x = f + 2;
    float *y = x + QUERIES;
    f[0] = 0;
    f[1] = 1;
    for (int i = 0; i < QUERIES; i++)
        x[i] = (float)i / STEPS_IN_A_TEXEL;

    texture_1d(f, 2, x, y, QUERIES, cudaFilterModeLinear);
    INTERLAB_CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < QUERIES; i++)
        printf("%.9g %.9g\n", x[i], y[i]);
    INTERLAB_CHECK(cudaFree(f));
    return 0;
}
