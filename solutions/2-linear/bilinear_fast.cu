// Bilinear interpolation at nearly the speed of a copy (handout 2, and the performance handout).
//
// Each pixel of dst blends the four pixels of src around where the map sends it. A tap outside
// src takes the nearest edge. It must be right for every map and size, and fast.

#include "interlab.h"
#ifndef STARTER
#include <cuda_pipeline.h>
#endif

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

static __device__ float2 position(Affine map, int col, int row)
{
    return make_float2(fmaf(map.b, row, fmaf(map.a, col, map.c)),
                       fmaf(map.e, row, fmaf(map.d, col, map.f)));
}

static __device__ float blend(float t, float from, float to)
{
    return from + t * (to - from);
}

static __device__ float bilinear_at(Image src, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    int left = clamp_index(i, src.width), right = clamp_index(i + 1, src.width);
    const float *above = row_of(src, clamp_index(j, src.height));
    const float *below = row_of(src, clamp_index(j + 1, src.height));
    return blend(p.y - j, blend(p.x - i, above[left], above[right]),
                 blend(p.x - i, below[left], below[right]));
}

#ifdef STARTER
// TODO: this kernel is right, and its stores are coalesced, yet memory is idle much of the time.
//       A load takes hundreds of cycles. What else could this thread have asked for meanwhile?
static __global__ void bilinear_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = bilinear_at(src, position(map, col, row));
}

extern "C" void bilinear_fast(Image src, Image dst, Affine map)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    bilinear_kernel<<<blocks, threads>>>(src, dst, map);
}
#else
enum { TAPS_BEFORE = 0, TAPS_AFTER = 1 };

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

static __device__ float bilinear_in_box(const float *pixels, Box box, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    const float *above = pixels + (j - box.top) * BOX_PITCH + (i - box.left);
    const float *below = above + BOX_PITCH;
    return blend(p.y - j, blend(p.x - i, above[0], above[1]), blend(p.x - i, below[0], below[1]));
}

static __global__ void bilinear_kernel(Image src, Image dst, Affine map)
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
            row_of(dst, row)[col] = fits ? bilinear_in_box(pixels, box, p) : bilinear_at(src, p);
        }
}

extern "C" void bilinear_fast(Image src, Image dst, Affine map)
{
    dim3 threads(THREADS_X, THREADS_Y);
    dim3 blocks((dst.width + TILE - 1) / TILE, (dst.height + TILE - 1) / TILE);
    bilinear_kernel<<<blocks, threads>>>(src, dst, map);
}
#endif
