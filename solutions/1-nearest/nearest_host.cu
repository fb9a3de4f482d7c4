// Nearest-neighbor interpolation from host memory (handout 1, "Two memories").
//
// The task of nearest_1d: for each of the m positions in x, write to y sample floor(x + 0.5)
// of the n in f, or the nearest end if that lies outside f. This time f, x and y are HOST
// pointers, which a kernel cannot use. Compute on the device, check every CUDA call, and
// free all that you allocate.

#include "interlab.h"

static __global__ void nearest_kernel(const float *f, int n, const float *x, float *y, int m)
{
#ifdef STARTER
    // TODO: bring your kernel from nearest_1d.
#else
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m) {
        int k = (int)floorf(x[i] + 0.5f);
        y[i] = f[min(max(k, 0), n - 1)];
    }
#endif
}

extern "C" void nearest_host(const float *f, int n, const float *x, float *y, int m)
{
    float *device_f = NULL, *device_x = NULL, *device_y = NULL;
    INTERLAB_CHECK(cudaMalloc(&device_f, n * sizeof(float)));
#ifdef STARTER
    // TODO: allocate the other two arrays.

    // TODO: copy the inputs to the device.

    // TODO: launch enough blocks for the m positions.
    int threads = 256;
    int blocks = 1;
#else
    INTERLAB_CHECK(cudaMalloc(&device_x, m * sizeof(float)));
    INTERLAB_CHECK(cudaMalloc(&device_y, m * sizeof(float)));

    INTERLAB_CHECK(cudaMemcpy(device_f, f, n * sizeof(float), cudaMemcpyHostToDevice));
    INTERLAB_CHECK(cudaMemcpy(device_x, x, m * sizeof(float), cudaMemcpyHostToDevice));

    int threads = 256;
    int blocks = (m + threads - 1) / threads;
#endif
    nearest_kernel<<<blocks, threads>>>(device_f, n, device_x, device_y, m);
    INTERLAB_CHECK(cudaGetLastError());

#ifdef STARTER
    // TODO: copy the result back.

    // TODO: free the device memory.
#else
    // This copy waits for the kernel, and reports an error if the kernel met one.
    INTERLAB_CHECK(cudaMemcpy(y, device_y, m * sizeof(float), cudaMemcpyDeviceToHost));

    INTERLAB_CHECK(cudaFree(device_f));
    INTERLAB_CHECK(cudaFree(device_x));
    INTERLAB_CHECK(cudaFree(device_y));
#endif
}
