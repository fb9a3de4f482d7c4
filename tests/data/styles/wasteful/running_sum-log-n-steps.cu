#include "common.h"

// Every thread takes part in all ten steps. Each block then adds up the totals of all before it.
__global__ void scan_blocks(const unsigned *in, unsigned *out, int n, unsigned *totals)
{
    __shared__ unsigned sums[1024];
    int i = threadIdx.x;
    sums[i] = COL < n ? in[COL] : 0;
    for (int d = 1; d < 1024; d *= 2) {
        __syncthreads();
        unsigned before = i >= d ? sums[i - d] : 0;
        __syncthreads();
        sums[i] += before;
    }
    if (COL < n)
        out[COL] = sums[i];
    if (i == 1023)
        totals[blockIdx.x] = sums[i];
}

__global__ void add_earlier(unsigned *out, int n, const unsigned *totals)
{
    __shared__ unsigned earlier;
    if (threadIdx.x == 0) {
        earlier = 0;
        for (int block = 0; block < blockIdx.x; block++)
            earlier += totals[block];
    }
    __syncthreads();
    if (COL < n)
        out[COL] += earlier;
}

extern "C" void running_sum(const unsigned *in, unsigned *out, int n)
{
    unsigned *totals;
    CHECK(cudaMalloc(&totals, UP(n, 1024) * sizeof *totals));
    scan_blocks<<<UP(n, 1024), 1024>>>(in, out, n, totals);
    add_earlier<<<UP(n, 1024), 1024>>>(out, n, totals);
    CHECK(cudaFree(totals));
}
