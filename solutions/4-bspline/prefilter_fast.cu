// The B-spline prefilter at the speed of a copy (handout 4, "A recurrence in parallel").
//
// Write to dst, which is as large as src, the c with (c[k-1] + 4 c[k] + c[k+1]) / 6 = f[k] along
// both axes, where c[-1] = c[0] and c[n] = c[n-1]. It must be right for every size, and fast.

#include "interlab.h"

// The filter is sum = f[k] + POLE * sum, run forward and then backward, times GAIN.
#define POLE (-0.26794919f) // sqrt(3) - 2
#define GAIN 1.6076952f     // -6 * POLE

// After this many steps, what is left of a sample is below a float's precision.
enum { HORIZON = 12 };

static __device__ float *row_of(Image image, unsigned row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

// The end conditions are those of a line that goes on as its mirror image: ... 1 0 | 0 1 2 ...
static __device__ int reflect(int k, int n)
{
    if (k >= 0 && k < n)
        return k;
    k = (k < 0 ? -1 - k : k) % (2 * n);
    return k < n ? k : 2 * n - 1 - k;
}

#ifdef STARTER
// TODO: this is right, and slow. One thread a line leaves most of the GPU idle, since each step
//       waits for the one before. How far back does a step really need to look?
// TODO: count the trips that each pixel makes through memory. A copy makes one.

// Sample k of a line whose samples lie `stride` bytes apart.
static __device__ float *sample(float *line, size_t stride, int k)
{
    return (float *)((char *)line + k * stride);
}

// Filters n samples from `in` to `out`, which may be the same line.
static __device__ void filter_line(float *in, size_t in_stride, float *out, size_t out_stride,
                                   int n)
{
    float sum = 0.0f;
    for (int k = -HORIZON; k < 0; k++)
        sum = *sample(in, in_stride, reflect(k, n)) + POLE * sum;
    for (int k = 0; k < n; k++) {
        sum = *sample(in, in_stride, k) + POLE * sum;
        *sample(out, out_stride, k) = sum;
    }
    sum /= 1.0f - POLE; // what the backward pass would bring in from the mirror image
    for (int k = n - 1; k >= 0; k--) {
        sum = *sample(out, out_stride, k) + POLE * sum;
        *sample(out, out_stride, k) = GAIN * sum;
    }
}

static __global__ void rows_kernel(Image src, Image dst)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < src.height)
        filter_line(row_of(src, row), sizeof(float), row_of(dst, row), sizeof(float), src.width);
}

static __global__ void columns_kernel(Image image)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col < image.width)
        filter_line(image.data + col, image.pitch, image.data + col, image.pitch, image.height);
}

extern "C" void prefilter_fast(Image src, Image dst)
{
    rows_kernel<<<(src.height + 63) / 64, 64>>>(src, dst);
    columns_kernel<<<(src.width + 63) / 64, 64>>>(dst);
}
#else
// The filter forgets, so a run of samples needs only the HORIZON on either side of it. A block
// filters a patch one run high and eight wide, along both axes, in one trip through memory.
enum { RUN = 32, SPAN = RUN + 2 * HORIZON };
enum { PATCH_WIDTH = 8 * RUN, PATCH_SPAN = PATCH_WIDTH + 2 * HORIZON };

// Filters a run in registers, but for the gain. The HORIZON at each end is left unfinished.
static __device__ void filter_run(float v[SPAN])
{
#pragma unroll
    for (int k = 1; k < SPAN; k++)
        v[k] += POLE * v[k - 1];
#pragma unroll
    for (int k = SPAN - 2; k >= HORIZON; k--)
        v[k] += POLE * v[k + 1];
}

// There is a thread for each column of the patch and of its margins.
static __global__ void prefilter_kernel(Image src, Image dst)
{
    __shared__ float patch[RUN][PATCH_SPAN + 1]; // an odd pitch spreads a column over the banks
    __shared__ size_t row_starts[SPAN];
    int left = blockIdx.x * PATCH_WIDTH, top = blockIdx.y * RUN, thread = threadIdx.x;
    if (thread < SPAN)
        row_starts[thread] = reflect(top - HORIZON + thread, src.height) * src.pitch;
    __syncthreads();

    // Down the columns. Both margins go to the last warp, so that the others' loads are aligned.
    int i = (thread + HORIZON) % PATCH_SPAN;
    const char *column = (const char *)(src.data + reflect(left - HORIZON + i, src.width));
    float v[SPAN];
#pragma unroll
    for (int k = 0; k < SPAN; k++)
        v[k] = *(const float *)(column + row_starts[k]); // NOLINT: other threads wrote these
    filter_run(v);
#pragma unroll
    for (int k = 0; k < RUN; k++)
        patch[k][i] = v[HORIZON + k];
    __syncthreads();

    // Along the rows. A run's margins are its neighbors' samples, so all read before any writes.
    float *run = &patch[thread % RUN][thread / RUN * RUN];
    if (thread < PATCH_WIDTH) {
#pragma unroll
        for (int k = 0; k < SPAN; k++)
            v[k] = run[k];
        filter_run(v);
    }
    __syncthreads();
    if (thread < PATCH_WIDTH) {
#pragma unroll
        for (int k = 0; k < RUN; k++)
            run[k] = GAIN * GAIN * v[HORIZON + k];
    }
    __syncthreads();

    if (thread < PATCH_WIDTH && left + thread < dst.width)
        for (int k = 0; k < min(RUN, dst.height - top); k++)
            row_of(dst, top + k)[left + thread] = patch[k][thread];
}

extern "C" void prefilter_fast(Image src, Image dst)
{
    dim3 patches((src.width + PATCH_WIDTH - 1) / PATCH_WIDTH, (src.height + RUN - 1) / RUN);
    prefilter_kernel<<<patches, PATCH_SPAN>>>(src, dst);
}
#endif
