#include "common.h"

// The inverse filter's impulse response, over the samples mirrored without end.
__global__ void convolve(Image from, Image to, int dx, int dy)
{
    THREAD(to.width * to.height);
    int col = id % to.width, row = id / to.width, n = dx ? to.width : to.height;
    double weight = sqrt(3.0), sum = weight * at(from, col, row);
    for (int step = 1; step < 16; step++) {
        weight *= sqrt(3.0) - 2;
        for (int side = -1; side <= 1; side += 2) {
            int k = (dx ? col : row) + side * step;
            k = (k < 0 ? -1 - k : k) % (2 * n);
            k = min(k, 2 * n - 1 - k);
            sum += weight * at(from, dx ? k : col, dy ? k : row);
        }
    }
    at(to, col, row) = (float)sum;
}

extern "C" void prefilter(Image src, Image dst)
{
    Image middle = src;
    cudaMallocPitch(&middle.data, &middle.pitch, src.width * sizeof(float), src.height);
    convolve FLAT(src.width * src.height)(src, middle, 0, 1);
    convolve FLAT(src.width * src.height)(middle, dst, 1, 0);
    cudaFree(middle.data);
}
