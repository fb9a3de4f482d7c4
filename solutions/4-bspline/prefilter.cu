// The prefilter that makes a B-spline interpolate (handout 4, "The prefilter").
//
// For a line of n samples f, the prefilter finds the n coefficients c with
//
//     (c[k-1] + 4 c[k] + c[k+1]) / 6 = f[k],    c[-1] = c[0],    c[n] = c[n-1]
//
// Apply it to every row of src and then to every column of the result, and leave the outcome in
// dst, which has the same size. It must be right to float precision for every n from 1 up.
// src must not change.

#include "interlab.h"

#ifndef STARTER
#define POLE (-0.2679491924f) // sqrt(3) - 2
#define HORIZON 16            // POLE to this power is far below float precision

// Which of n samples stands in for sample k >= 0 when the line is mirrored again and again.
static __device__ int mirror_index(int k, int n)
{
    k %= 2 * n;
    return k < n ? k : 2 * n - 1 - k;
}

// Filters n samples, f_step floats apart, into c. f and c may be the same line.
static __device__ void filter_line(const float *f, size_t f_step, float *c, size_t c_step, int n)
{
    // Take a run-up through the mirror image, in which sample -1 - k is sample k.
    float carry = 0.0f;
    for (int k = HORIZON - 1; k >= 0; k--)
        carry = 6.0f * f[mirror_index(k, n) * f_step] + POLE * carry;

    for (int k = 0; k < n; k++) {
        carry = 6.0f * f[k * f_step] + POLE * carry;
        c[k * c_step] = carry;
    }

    // The way back is c[k] = POLE * (c[k+1] - forward[k]), and c[n] = c[n-1] says where it starts.
    carry *= POLE / (POLE - 1.0f);
    for (int k = n - 1; k >= 0; k--) {
        carry = POLE * (carry - c[k * c_step]);
        c[k * c_step] = carry;
    }
}

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __global__ void rows_kernel(Image src, Image dst)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < dst.height)
        filter_line(row_of(src, row), 1, row_of(dst, row), 1, dst.width);
}

static __global__ void columns_kernel(Image image)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    size_t step = image.pitch / sizeof(float);
    if (col < image.width)
        filter_line(image.data + col, step, image.data + col, step, image.height);
}

#endif
extern "C" void prefilter(Image src, Image dst)
{
#ifdef STARTER
    // TODO: write a device function that filters one line: a sweep forward, then a sweep back.
    // TODO: launch a kernel with a thread for each row, then one with a thread for each column.
#else
    // The second kernel starts only when the first has finished.
    int threads = 64;
    rows_kernel<<<(dst.height + threads - 1) / threads, threads>>>(src, dst);
    INTERLAB_CHECK(cudaGetLastError());
    columns_kernel<<<(dst.width + threads - 1) / threads, threads>>>(dst);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
