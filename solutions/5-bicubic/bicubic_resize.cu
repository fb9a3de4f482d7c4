// A fast Catmull-Rom resize (handout 5, "Resizing in two passes").
//
// Resize src to dst, center to center, blending 4 x 4 pixels with the Catmull-Rom weights. A tap
// outside src takes the nearest edge, and the filter does not widen when it shrinks. It must be
// right for every pair of sizes, and fast.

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

// What one output reads along one axis: four samples from `first` on, and their weights.
typedef struct {
    int first;
    float4 weights;
} Taps;

static __device__ Taps taps_of(int output, float scale)
{
    float x = fmaf(output + 0.5f, scale, -0.5f);
    float t = x - floorf(x), s = 1.0f - t;
    Taps taps;
    taps.first = (int)floorf(x) - 1;
    taps.weights = make_float4(-0.5f * t * s * s, 1.0f + t * t * (1.5f * t - 2.5f),
                               1.0f + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t);
    return taps;
}

static __device__ float blend(float4 w, float a, float b, float c, float d)
{
    return w.x * a + w.y * b + w.z * c + w.w * d;
}

// Row j of src, filtered across.
static __device__ float filter_across(Image src, int j, Taps across)
{
    const float *row = row_of(src, clamp_index(j, src.height));
    int i = across.first, n = src.width;
    return blend(across.weights, row[clamp_index(i, n)], row[clamp_index(i + 1, n)],
                 row[clamp_index(i + 2, n)], row[clamp_index(i + 3, n)]);
}

#ifdef STARTER
// TODO: this kernel is right, and slow. Compare what the threads of one column of dst compute
//       when the picture is enlarged. How much of it is the same?
#endif
static __global__ void resize_kernel(Image src, Image dst, float2 scale)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;
    Taps across = taps_of(col, scale.x), down = taps_of(row, scale.y);
    float rows[4];
    for (int k = 0; k < 4; k++)
        rows[k] = filter_across(src, down.first + k, across);
    row_of(dst, row)[col] = blend(down.weights, rows[0], rows[1], rows[2], rows[3]);
}

#ifdef STARTER
extern "C" void bicubic_resize(Image src, Image dst)
{
    float2 scale = make_float2((float)src.width / dst.width, (float)src.height / dst.height);
    dim3 threads(32, 8);
    dim3 blocks((dst.width + 31) / 32, (dst.height + 7) / 8);
    resize_kernel<<<blocks, threads>>>(src, dst, scale);
}
#else
// A block makes a tile of dst in three steps. It copies the box of src that the tile needs to
// shared memory, filters each row of the box across, and filters those rows down.
enum { TILE_WIDTH = 128, MAX_TILE_HEIGHT = 32, THREADS = 128, MAX_SHARED_BYTES = 40 << 10 };

// Pixels of src, from (left, top) on, in shared memory.
typedef struct {
    float *pixels;
    int left, top, width, height;
} Box;

// A warp copies a row at a time, 16 bytes a thread, and no copy waits for the one before.
// Taps are clamped here, once.
static __device__ void load_box(Box box, Image src)
{
    for (int i = threadIdx.x % 32 * 4; i < box.width; i += 32 * 4) {
        int col = box.left + i;
        for (int j = threadIdx.x / 32; j < box.height; j += THREADS / 32) {
            const float *row = row_of(src, clamp_index(box.top + j, src.height));
            float *to = box.pixels + j * box.width + i;
            if (col >= 0 && col + 4 <= src.width)
                __pipeline_memcpy_async(to, row + col, 16);
            else
                for (int k = 0; k < 4; k++)
                    __pipeline_memcpy_async(to + k, row + clamp_index(col + k, src.width), 4);
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

// Four columns of the filtered rows, filtered down from the row of `top`.
static __device__ float4 filter_down(float4 w, const float4 *top)
{
    const int pitch = TILE_WIDTH / 4;
    float4 a = top[0], b = top[pitch], c = top[2 * pitch], d = top[3 * pitch];
    return make_float4(blend(w, a.x, b.x, c.x, d.x), blend(w, a.y, b.y, c.y, d.y),
                       blend(w, a.z, b.z, c.z, d.z), blend(w, a.w, b.w, c.w, d.w));
}

// Stores four pixels from col on, or as many as the row has left.
static __device__ void store_four(Image dst, int col, int row, float4 v)
{
    float *to = row_of(dst, row) + col;
    if (col + 4 <= dst.width) {
        *(float4 *)to = v;
        return;
    }
    to[0] = v.x;
    if (col + 1 < dst.width)
        to[1] = v.y;
    if (col + 2 < dst.width)
        to[2] = v.z;
}

static __global__ void tile_kernel(Image src, Image dst, float2 scale, int tile_height)
{
    extern __shared__ float4 filtered[]; // the rows filtered across, and after them the box
    int left = blockIdx.x * TILE_WIDTH, right = min(left + TILE_WIDTH, dst.width) - 1;
    int top = blockIdx.y * tile_height, bottom = min(top + tile_height, dst.height) - 1;
    Box box;
    box.left = taps_of(left, scale.x).first & ~3; // a copy of 16 bytes starts on a multiple of 16
    box.top = taps_of(top, scale.y).first;
    box.width = (taps_of(right, scale.x).first + 4 - box.left + 3) & ~3;
    box.height = taps_of(bottom, scale.y).first + 4 - box.top;
    box.pixels = (float *)filtered + box.height * TILE_WIDTH;
    load_box(box, src);

    // Across: a thread keeps to one column, so it finds its weights once.
    int i = threadIdx.x % TILE_WIDTH;
    Taps across = taps_of(min(left + i, right), scale.x);
    for (int j = threadIdx.x / TILE_WIDTH; j < box.height; j += THREADS / TILE_WIDTH) {
        const float *tap = box.pixels + j * box.width + (across.first - box.left);
        ((float *)filtered)[j * TILE_WIDTH + i] =
            blend(across.weights, tap[0], tap[1], tap[2], tap[3]);
    }
    __syncthreads();

    // Down: a thread makes four pixels of a row, which share their weights and one store.
    const int quads = TILE_WIDTH / 4;
    int quad = threadIdx.x % quads, col = left + 4 * quad;
    for (int row = top + threadIdx.x / quads; row <= bottom && col <= right;
         row += THREADS / quads) {
        Taps down = taps_of(row, scale.y);
        store_four(dst, col, row,
                   filter_down(down.weights, filtered + (down.first - box.top) * quads + quad));
    }
}

// The most that a block needs, with a margin for taps, alignment and rounding.
static size_t shared_bytes(float2 scale, int tile_height)
{
    size_t width = (size_t)((TILE_WIDTH - 1) * scale.x) + 12;
    size_t height = (size_t)((tile_height - 1) * scale.y) + 6;
    return (TILE_WIDTH + width) * height * sizeof(float);
}

extern "C" void bicubic_resize(Image src, Image dst)
{
    float2 scale = make_float2((float)src.width / dst.width, (float)src.height / dst.height);
    if (scale.x > 3 || scale.y > 3) { // neighbors share next to no taps
        dim3 blocks((dst.width + 31) / 32, (dst.height + 7) / 8);
        resize_kernel<<<blocks, dim3(32, 8)>>>(src, dst, scale);
        return;
    }
    int tile_height = MAX_TILE_HEIGHT;
    while (shared_bytes(scale, tile_height) > MAX_SHARED_BYTES)
        tile_height /= 2;
    dim3 blocks((dst.width + TILE_WIDTH - 1) / TILE_WIDTH,
                (dst.height + tile_height - 1) / tile_height);
    tile_kernel<<<blocks, THREADS, shared_bytes(scale, tile_height)>>>(src, dst, scale,
                                                                       tile_height);
}
#endif
