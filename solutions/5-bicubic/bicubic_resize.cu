// A fast Catmull-Rom resize (handout 5, and the performance handout).
//
// Resize src to dst, center to center, blending 4 x 4 pixels with the Catmull-Rom weights. A tap
// outside src takes the nearest edge, and the filter does not widen when it shrinks. It must be
// right for every pair of sizes, and fast.

#include "interlab.h"

static __device__ float *row_of(Image image, int row)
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

extern "C" void bicubic_resize(Image src, Image dst)
{
    float2 scale = make_float2((float)src.width / dst.width, (float)src.height / dst.height);
    dim3 threads(32, 8);
    dim3 blocks((dst.width + 31) / 32, (dst.height + 7) / 8);
    resize_kernel<<<blocks, threads>>>(src, dst, scale);
}
#else
// A block makes a tile of dst in two passes. It filters the rows of src that the tile needs
// across, into shared memory, and then filters those down.
enum { TILE_WIDTH = 128, MAX_TILE_HEIGHT = 64, KEPT_ROWS = 38, THREADS = 256 };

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

static __global__ void resize_kernel(Image src, Image dst, float2 scale, int tile_height)
{
    __shared__ __align__(16) float kept[KEPT_ROWS][TILE_WIDTH];
    int left = blockIdx.x * TILE_WIDTH;
    int top = blockIdx.y * tile_height, bottom = min(top + tile_height, dst.height) - 1;
    int first = taps_of(top, scale.y).first;
    int count = taps_of(bottom, scale.y).first + 4 - first;

    // Across: a thread keeps to one column, so it finds its weights once.
    int i = threadIdx.x % TILE_WIDTH;
    Taps across = taps_of(min(left + i, dst.width - 1), scale.x);
#pragma unroll 4
    for (int j = threadIdx.x / TILE_WIDTH; j < count; j += THREADS / TILE_WIDTH)
        kept[j][i] = filter_across(src, first + j, across);
    __syncthreads();

    // Down: a thread makes four pixels of a row, which share their weights and one store.
    i = threadIdx.x * 4 % TILE_WIDTH;
    if (left + i >= dst.width)
        return;
    for (int row = top + threadIdx.x * 4 / TILE_WIDTH; row <= bottom;
         row += THREADS * 4 / TILE_WIDTH) {
        Taps down = taps_of(row, scale.y);
        int j = down.first - first;
        float4 w = down.weights;
        float4 a = *(float4 *)&kept[j][i], b = *(float4 *)&kept[j + 1][i];
        float4 c = *(float4 *)&kept[j + 2][i], d = *(float4 *)&kept[j + 3][i];
        store_four(dst, left + i, row,
                   make_float4(blend(w, a.x, b.x, c.x, d.x), blend(w, a.y, b.y, c.y, d.y),
                               blend(w, a.z, b.z, c.z, d.z), blend(w, a.w, b.w, c.w, d.w)));
    }
}

extern "C" void bicubic_resize(Image src, Image dst)
{
    float2 scale = make_float2((float)src.width / dst.width, (float)src.height / dst.height);

    // The tallest tile whose rows of src can all be kept: four for its first row, one spare for
    // rounding, and scale.y more for each row after.
    int tile_height = (int)fminf(1 + (KEPT_ROWS - 5) / scale.y, MAX_TILE_HEIGHT);
    dim3 blocks((dst.width + TILE_WIDTH - 1) / TILE_WIDTH,
                (dst.height + tile_height - 1) / tile_height);
    resize_kernel<<<blocks, THREADS>>>(src, dst, scale, tile_height);
}
#endif
