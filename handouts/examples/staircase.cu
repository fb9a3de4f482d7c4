// What the texture unit returns between two samples (the experiment of lab 3).
// Build it with your texture_1d.cu.

#include "interlab.h"

extern "C" void texture_1d(const float *f, int n, const float *x, float *y, int m,
                           enum cudaTextureFilterMode filter);

static const float LEFT = 0.0f, RIGHT = 1.0f; // the two samples
enum { QUERIES = 100001 };

// Managed memory can be used by the host and the device in turn, with no copies.
static float *allocate(int count)
{
    float *floats;
    INTERLAB_CHECK(cudaMallocManaged(&floats, count * sizeof(float)));
    return floats;
}

int main(void)
{
    float *f = allocate(2);
    float *x = allocate(QUERIES);
    float *y = allocate(QUERIES);
    f[0] = LEFT;
    f[1] = RIGHT;
    for (int i = 0; i < QUERIES; i++)
        x[i] = (float)i / (QUERIES - 1);

    texture_1d(f, 2, x, y, QUERIES, cudaFilterModeLinear);
    INTERLAB_CHECK(cudaDeviceSynchronize());

    int values = 0;
    double largest = 0;
    for (int i = 0; i < QUERIES; i++) {
        if (i == 0 || y[i] != y[i - 1])
            values++;
        largest = fmax(largest, fabs(y[i] - (LEFT + (double)x[i] * (RIGHT - LEFT))));
    }
    printf("%d positions gave %d different values\n", QUERIES, values);
    printf("the largest error is %.6f\n", largest);

    INTERLAB_CHECK(cudaFree(f));
    INTERLAB_CHECK(cudaFree(x));
    INTERLAB_CHECK(cudaFree(y));
    return 0;
}
