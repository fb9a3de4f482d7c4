// How fast a method's error falls as the samples grow denser (the experiments of labs 2 and 4).
//
// Build it with an answer of yours, and name that answer with -DMETHOD=linear_1d or the like.
// With -DPREFILTER, the samples go through your prefilter first.

#include "interlab.h"

#ifndef METHOD
#define METHOD linear_1d
#endif

extern "C" void METHOD(const float *f, int n, const float *x, float *y, int m);
extern "C" void prefilter(Image src, Image dst);

// The wave runs for five periods, and only the middle one is judged, far from either end.
enum { PERIODS = 5, JUDGED_PERIOD = 2, QUERIES = 4001 };

// Managed memory can be used by the host and the device in turn, with no copies.
static float *allocate(int count)
{
    float *floats;
    INTERLAB_CHECK(cudaMallocManaged(&floats, count * sizeof(float)));
    return floats;
}

static double wave(double position, int period)
{
    return sin(2 * M_PI * position / period);
}

// What the method is given to work on. The caller frees it.
static float *sample_wave(int n, int period)
{
    float *samples = allocate(n);
    for (int k = 0; k < n; k++)
        samples[k] = (float)wave(k, period);
#ifdef PREFILTER
    size_t pitch = n * sizeof(float); // a multiple of 32, since the period is one of 8
    Image src = {samples, n, 1, pitch};
    Image dst = {allocate(n), n, 1, pitch};
    prefilter(src, dst);
    INTERLAB_CHECK(cudaDeviceSynchronize());
    INTERLAB_CHECK(cudaFree(samples));
    return dst.data;
#else
    return samples;
#endif
}

static double largest_error(int period)
{
    int n = PERIODS * period;
    float *f = sample_wave(n, period);
    float *x = allocate(QUERIES);
    float *y = allocate(QUERIES);
    for (int i = 0; i < QUERIES; i++)
        x[i] = period * (JUDGED_PERIOD + (float)i / QUERIES);

    METHOD(f, n, x, y, QUERIES);
    INTERLAB_CHECK(cudaDeviceSynchronize());

    double largest = 0;
    for (int i = 0; i < QUERIES; i++) {
        double error = fabs(y[i] - wave(x[i], period));
        if (error > largest || isnan(error))
            largest = error;
    }
    INTERLAB_CHECK(cudaFree(f));
    INTERLAB_CHECK(cudaFree(x));
    INTERLAB_CHECK(cudaFree(y));
    return largest;
}

int main(void)
{
    printf("samples a period   largest error   fell by\n");
    double previous = 0;
    for (int period = 8; period <= 256; period *= 2) {
        double error = largest_error(period);
        printf("%16d   %13.2e", period, error);
        if (previous > 0)
            printf("   %7.1f", previous / error);
        printf("\n");
        previous = error;
    }
    return 0;
}
