// A whole CUDA program: it squares a thousand numbers on the device (the primer).

#include "interlab.h"

static __global__ void square_kernel(float *values, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = values[i] * values[i];
}

int main(void)
{
    enum { COUNT = 1000 };
    float host[COUNT];
    for (int i = 0; i < COUNT; i++)
        host[i] = i;

    float *device;
    size_t bytes = COUNT * sizeof(float);
    INTERLAB_CHECK(cudaMalloc(&device, bytes));
    INTERLAB_CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));

    int threads = 256;
    int blocks = (COUNT + threads - 1) / threads;
    square_kernel<<<blocks, threads>>>(device, COUNT);
    INTERLAB_CHECK(cudaGetLastError());

    INTERLAB_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    INTERLAB_CHECK(cudaFree(device));

    printf("%d squared is %.0f\n", COUNT - 1, host[COUNT - 1]);
    return 0;
}
