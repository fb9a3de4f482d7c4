// With normalized coordinates.

#include "interlab.h"

static __global__ void fetch(cudaTextureObject_t f, int n, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = tex1D<float>(f, (x[i] + 0.5f) / n);
}

extern "C" void texture_1d(const float *f, int n, const float *x, float *y, int m,
                           enum cudaTextureFilterMode filter)
{
    cudaResourceDesc resource = {};
    cudaArray_t &array = resource.res.array.array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    size_t bytes = n * sizeof(float);
    INTERLAB_CHECK(cudaMallocArray(&array, &format, n));
    INTERLAB_CHECK(cudaMemcpy2DToArray(array, 0, 0, f, bytes, bytes, 1, cudaMemcpyDeviceToDevice));

    cudaTextureDesc reading = {};
    reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
    reading.filterMode = filter;
    reading.normalizedCoords = 1;
    cudaTextureObject_t texture = 0;
    INTERLAB_CHECK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));

    fetch<<<(m + 127) / 128, 128>>>(texture, n, x, y, m);
    INTERLAB_CHECK(cudaDeviceSynchronize());
    INTERLAB_CHECK(cudaDestroyTextureObject(texture));
    INTERLAB_CHECK(cudaFreeArray(array));
}
