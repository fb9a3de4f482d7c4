// The capstone: a warp by true cubic spline interpolation (handout 5, and the performance handout).
//
// Prefilter src as in prefilter_fast, then warp the result to dst as in bicubic_tiled. scratch is
// as large as src, and yours to use. It must be right for every map and size, and fast.

#include "interlab.h"
#ifndef STARTER
#include <cuda_pipeline.h>
#endif

// The filter is sum = f[k] + POLE * sum, run forward and then backward, times GAIN.
#define POLE (-0.26794919f) // sqrt(3) - 2
#define GAIN 1.6076952f     // -6 * POLE

// After this many steps, what is left of a sample is below a float's precision.
enum { HORIZON = 12 };

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

// The end conditions are those of a line that goes on as its mirror image: ... 1 0 | 0 1 2 ...
static __device__ int reflect(int k, int n)
{
    if (k >= 0 && k < n)
        return k;
    k = (k < 0 ? -1 - k : k) % (2 * n);
    return k < n ? k : 2 * n - 1 - k;
}

static __device__ float2 position(Affine map, int col, int row)
{
    return make_float2(fmaf(map.b, row, fmaf(map.a, col, map.c)),
                       fmaf(map.e, row, fmaf(map.d, col, map.f)));
}

// The cubic B-spline's weights for the four taps around a position t past the second.
static __device__ float4 weights(float t)
{
    float s = 1.0f - t;
    return make_float4(s * s * (s * (1.0f / 6)), 2.0f / 3 + t * t * (0.5f * t - 1.0f),
                       2.0f / 3 + s * s * (0.5f * s - 1.0f), t * t * (t * (1.0f / 6)));
}

static __device__ float blend(float4 w, float a, float b, float c, float d)
{
    return w.x * a + w.y * b + w.z * c + w.w * d;
}

static __device__ float bicubic_at(Image src, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    float4 across = weights(p.x - i);
    float rows[4];
    for (int k = 0; k < 4; k++) {
        const float *row = row_of(src, clamp_index(j - 1 + k, src.height));
        rows[k] = blend(across, row[clamp_index(i - 1, src.width)], row[clamp_index(i, src.width)],
                        row[clamp_index(i + 1, src.width)], row[clamp_index(i + 2, src.width)]);
    }
    return blend(weights(p.y - j), rows[0], rows[1], rows[2], rows[3]);
}

#ifdef STARTER
// TODO: both stages are right, and slow. Time each one before you change either.
// TODO: bring in what you learned in prefilter_fast and bicubic_tiled. This file is built alone,
//       so copy what you need.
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

static __global__ void bicubic_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = bicubic_at(src, position(map, col, row));
}

extern "C" void spline_warp(Image src, Image scratch, Image dst, Affine map)
{
    rows_kernel<<<(src.height + 63) / 64, 64>>>(src, scratch);
    columns_kernel<<<(src.width + 63) / 64, 64>>>(scratch);

    dim3 threads(16, 16);
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    bicubic_kernel<<<blocks, threads>>>(scratch, dst, map);
}
#else
// The filter forgets, so a run of samples needs only the HORIZON on either side of it. A block
// filters a patch one run high and two wide, along both axes, in one trip through memory.
enum { RUN = 64, SPAN = RUN + 2 * HORIZON };
enum { PATCH_WIDTH = 2 * RUN, PATCH_SPAN = PATCH_WIDTH + 2 * HORIZON, FILTER_THREADS = 160 };

// Filters a run in registers. The HORIZON at each end is left unfinished.
static __device__ void filter_run(float v[SPAN])
{
#pragma unroll
    for (int k = 1; k < SPAN; k++)
        v[k] += POLE * v[k - 1];
    v[SPAN - 1] *= GAIN / (1.0f - POLE * POLE);
#pragma unroll
    for (int k = SPAN - 2; k >= HORIZON; k--)
        v[k] = GAIN * v[k] + POLE * v[k + 1];
}

static __global__ void prefilter_kernel(Image src, Image dst)
{
    __shared__ float patch[RUN][PATCH_SPAN + 1]; // an odd pitch spreads a column over the banks
    int left = blockIdx.x * PATCH_WIDTH, top = blockIdx.y * RUN, thread = threadIdx.x;
    float v[SPAN];

    if (thread < PATCH_SPAN) {
        int col = reflect(left - HORIZON + thread, src.width);
#pragma unroll
        for (int k = 0; k < SPAN; k++)
            v[k] = row_of(src, reflect(top - HORIZON + k, src.height))[col];
        filter_run(v);
#pragma unroll
        for (int k = 0; k < RUN; k++)
            patch[k][thread] = v[HORIZON + k];
    }
    __syncthreads();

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
            run[k] = v[HORIZON + k];
    }
    __syncthreads();

    if (thread < PATCH_WIDTH && left + thread < dst.width)
        for (int k = 0; k < min(RUN, dst.height - top); k++)
            row_of(dst, top + k)[left + thread] = patch[k][thread];
}

enum { TAPS_BEFORE = 1, TAPS_AFTER = 2 };

// A block makes a square tile of dst from a box of src, which it first copies to shared memory.
// The box has room for the tile turned by any angle.
enum { TILE = 64, THREADS_X = 8, THREADS_Y = 32, BOX_PITCH = 100, BOX_ROWS = 96 };

typedef struct {
    int left, top, width, height;
} Box;

// The taps of a tile. An affine map has its extremes at the corners.
static __device__ Box source_box(Affine map, int left, int top, int right, int bottom)
{
    float2 p = position(map, left, top), q = position(map, right, top);
    float2 r = position(map, left, bottom), s = position(map, right, bottom);
    Box box;
    box.left = ((int)floorf(fminf(fminf(p.x, q.x), fminf(r.x, s.x))) - TAPS_BEFORE) & ~3;
    box.top = (int)floorf(fminf(fminf(p.y, q.y), fminf(r.y, s.y))) - TAPS_BEFORE;
    box.width = (int)floorf(fmaxf(fmaxf(p.x, q.x), fmaxf(r.x, s.x))) + TAPS_AFTER + 1 - box.left;
    box.height = (int)floorf(fmaxf(fmaxf(p.y, q.y), fmaxf(r.y, s.y))) + TAPS_AFTER + 1 - box.top;
    return box;
}

// A warp copies a row at a time, 16 bytes a thread. Edges are clamped here, once.
static __device__ void load_box(float *pixels, Box box, Image src)
{
    int thread = threadIdx.y * THREADS_X + threadIdx.x;
    int i = thread % 32 * 4, x = box.left + i;
    for (int j = thread / 32; j < box.height && i < box.width; j += THREADS_X * THREADS_Y / 32) {
        const float *row = row_of(src, clamp_index(box.top + j, src.height));
        float *to = pixels + j * BOX_PITCH + i;
        if (x >= 0 && x + 4 <= src.width)
            __pipeline_memcpy_async(to, row + x, 16);
        else
            for (int k = 0; k < 4; k++)
                to[k] = row[clamp_index(x + k, src.width)];
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

static __device__ float bicubic_in_box(const float *pixels, Box box, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    const float *tap = pixels + (j - 1 - box.top) * BOX_PITCH + (i - 1 - box.left);
    float4 across = weights(p.x - i);
    float rows[4];
    for (int k = 0; k < 4; k++, tap += BOX_PITCH)
        rows[k] = blend(across, tap[0], tap[1], tap[2], tap[3]);
    return blend(weights(p.y - j), rows[0], rows[1], rows[2], rows[3]);
}

static __global__ void bicubic_kernel(Image src, Image dst, Affine map)
{
    __shared__ __align__(16) float pixels[BOX_ROWS * BOX_PITCH];
    int left = blockIdx.x * TILE, right = min(left + TILE, dst.width) - 1;
    int top = blockIdx.y * TILE, bottom = min(top + TILE, dst.height) - 1;
    Box box = source_box(map, left, top, right, bottom);
    bool fits = box.width <= BOX_PITCH && box.height <= BOX_ROWS;
    if (fits)
        load_box(pixels, box, src);

    for (int row = top + threadIdx.y; row <= bottom; row += THREADS_Y)
        for (int col = left + threadIdx.x; col <= right; col += THREADS_X) {
            float2 p = position(map, col, row);
            row_of(dst, row)[col] = fits ? bicubic_in_box(pixels, box, p) : bicubic_at(src, p);
        }
}

extern "C" void spline_warp(Image src, Image scratch, Image dst, Affine map)
{
    dim3 patches((src.width + PATCH_WIDTH - 1) / PATCH_WIDTH, (src.height + RUN - 1) / RUN);
    prefilter_kernel<<<patches, FILTER_THREADS>>>(src, scratch);

    dim3 threads(THREADS_X, THREADS_Y);
    dim3 blocks((dst.width + TILE - 1) / TILE, (dst.height + TILE - 1) / TILE);
    bicubic_kernel<<<blocks, threads>>>(scratch, dst, map);
}
#endif
