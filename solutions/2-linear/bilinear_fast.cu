// Bilinear interpolation at nearly the speed of a copy (handout 2, "Loads in flight").
//
// Each pixel of dst blends the four pixels of src around where the map sends it. A tap outside
// src takes the nearest edge. It must be right for every map and size, and fast.

#include "interlab.h"
#ifndef STARTER
#include <cuda_pipeline.h>
#endif

static __device__ float *row_of(Image image, unsigned row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

static __device__ float2 position(Affine map, int col, int row)
{
    return make_float2(fmaf(map.a, col, fmaf(map.b, row, map.c)),
                       fmaf(map.d, col, fmaf(map.e, row, map.f)));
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
#endif
static __global__ void bilinear_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = bilinear_at(src, position(map, col, row));
}

#ifdef STARTER
extern "C" void bilinear_fast(Image src, Image dst, Affine map)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    bilinear_kernel<<<blocks, threads>>>(src, dst, map);
}
#else
// The most loads are in flight when a block asks for all its pixels at once. So a block makes a
// square tile of dst from a box of src, which it first copies to shared memory.
// The box has room for the largest tile turned by any angle.
enum { LARGE_TILE = 64, SMALL_TILE = 32, BOX_WIDTH = 104, BOX_HEIGHT = 96 };
enum { THREADS_X = 16, THREADS_Y = 16, WARPS = THREADS_X * THREADS_Y / 32 };

// One axis of a box: positions run from low to high, and their taps from first to last.
typedef struct {
    float low, high;
    int first, last;
} Extent;

static __device__ float clamp_position(float x, float low, float high)
{
    return fminf(fmaxf(x, low), high);
}

// `corner` is the position of a tile's first pixel, and its two sides add `across` and `down`.
// Nothing changes more than a pixel outside src, so positions stop there, and a tile that lies
// outside loads next to nothing.
static __device__ Extent extent_of(float corner, float across, float down, int n)
{
    Extent extent;
    extent.low = clamp_position(corner + fminf(across, 0.0f) + fminf(down, 0.0f), -1.0f, n);
    extent.high = clamp_position(corner + fmaxf(across, 0.0f) + fmaxf(down, 0.0f), -1.0f, n);
    extent.first = (int)floorf(extent.low);
    extent.last = (int)floorf(extent.high) + 1;
    return extent;
}

// A warp copies a row at a time, 16 bytes a thread, and no copy waits for the one before.
// Taps are clamped here, once.
static __device__ void load_box(float *box, Image src, Extent x, Extent y)
{
    unsigned thread = threadIdx.y * THREADS_X + threadIdx.x;
    int i = thread % 32 * 4, col = x.first + i, warp = thread / 32;
    int rows = col <= x.last ? y.last - y.first + 1 : 0;
    float *to = box + warp * BOX_WIDTH + i;
    if (col >= 0 && col + 4 <= src.width) {
#pragma unroll 4
        for (int j = warp; j < rows; j += WARPS, to += WARPS * BOX_WIDTH) {
            const float *row = row_of(src, clamp_index(y.first + j, src.height));
            __pipeline_memcpy_async(to, row + col, 16);
        }
    } else {
        for (int j = warp; j < rows; j += WARPS, to += WARPS * BOX_WIDTH) {
            const float *row = row_of(src, clamp_index(y.first + j, src.height));
            for (int k = 0; k < 4; k++)
                __pipeline_memcpy_async(to + k, row + clamp_index(col + k, src.width), 4);
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

// (left, top) is the pixel of src that the box starts with.
static __device__ float bilinear_in_box(const float *box, int left, int top, float2 p)
{
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    const float *above = box + ((j - top) * BOX_WIDTH + (i - left)), *below = above + BOX_WIDTH;
    return blend(p.y - j, blend(p.x - i, above[0], above[1]), blend(p.x - i, below[0], below[1]));
}

static __global__ void tile_kernel(Image src, Image dst, Affine map, int tile)
{
    __shared__ __align__(16) float box[BOX_HEIGHT * BOX_WIDTH];
    int left = blockIdx.x * tile, right = min(left + tile, dst.width) - 1;
    int top = blockIdx.y * tile, bottom = min(top + tile, dst.height) - 1;
    float2 corner = position(map, left, top);
    Extent x = extent_of(corner.x, map.a * (right - left), map.b * (bottom - top), src.width);
    Extent y = extent_of(corner.y, map.d * (right - left), map.e * (bottom - top), src.height);
    x.first &= ~7; // rows start on a 32-byte sector, both in src and in the box
    load_box(box, src, x, y);

    for (int row = top + threadIdx.y; row <= bottom; row += THREADS_Y) {
        float *out = row_of(dst, row);
#pragma unroll 4
        for (int col = left + threadIdx.x; col <= right; col += THREADS_X) {
            float2 p = position(map, col, row);
            p.x = clamp_position(p.x, x.low, x.high);
            p.y = clamp_position(p.y, y.low, y.high);
            out[col] = bilinear_in_box(box, x.first, y.first, p);
        }
    }
}

// Whether the box holds a tile's positions, with a margin for taps, alignment and rounding.
static bool fits(Affine map, int tile)
{
    return (tile - 1) * (fabsf(map.a) + fabsf(map.b)) <= BOX_WIDTH - 12 &&
           (tile - 1) * (fabsf(map.d) + fabsf(map.e)) <= BOX_HEIGHT - 6;
}

static dim3 blocks_for(Image dst, int tile)
{
    return dim3((dst.width + tile - 1) / tile, (dst.height + tile - 1) / tile);
}

extern "C" void bilinear_fast(Image src, Image dst, Affine map)
{
    // A small picture has too few large tiles to fill the GPU.
    bool large = (size_t)dst.width * dst.height >= 1024 * 1024 && fits(map, LARGE_TILE);
    int tile = large ? LARGE_TILE : SMALL_TILE;
    if (fits(map, tile))
        tile_kernel<<<blocks_for(dst, tile), dim3(THREADS_X, THREADS_Y)>>>(src, dst, map, tile);
    else // a map that shrinks this much has little to share
        bilinear_kernel<<<blocks_for(dst, 16), dim3(16, 16)>>>(src, dst, map);
}
#endif
