// Nearest neighbor at the speed of a copy (handout 1, and the performance handout).
//
// Each pixel of dst takes the pixel of src that is nearest to where the map sends it. A position
// outside src takes the nearest edge. It must be right for every map and size, and fast.

#include "interlab.h"

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ float nearest_at(Image src, Affine map, int col, int row)
{
    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    int i = min(max((int)floorf(x + 0.5f), 0), src.width - 1);
    int j = min(max((int)floorf(y + 0.5f), 0), src.height - 1);
    return row_of(src, j)[i];
}

#ifdef STARTER
// TODO: this kernel is right, and slow. The 32 threads of a warp store at the same moment:
//       which addresses do they write, and how many trips to memory does that take?
// TODO: once that is mended, how many loads does a thread have under way while it waits?
static __global__ void nearest_kernel(Image src, Image dst, Affine map)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < dst.width && row < dst.height)
        row_of(dst, row)[col] = nearest_at(src, map, col, row);
}

extern "C" void nearest_fast(Image src, Image dst, Affine map)
{
    dim3 threads(32, 8);
    dim3 blocks((dst.height + 31) / 32, (dst.width + 7) / 8);
    nearest_kernel<<<blocks, threads>>>(src, dst, map);
}
#else
// A warp is 16 x 2 pixels: wide enough to store whole sectors, and compact enough that its loads
// stay close together at any angle.
enum { THREADS_X = 16, THREADS_Y = 16, ROWS_EACH = 4, TILE_HEIGHT = THREADS_Y * ROWS_EACH };

static __global__ void nearest_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * THREADS_X + threadIdx.x;
    int top = blockIdx.y * TILE_HEIGHT + threadIdx.y;
    if (col >= dst.width)
        return;

    // All the loads come before any store, so that they wait for memory together.
    float values[ROWS_EACH];
#pragma unroll
    for (int k = 0; k < ROWS_EACH; k++)
        values[k] = nearest_at(src, map, col, min(top + k * THREADS_Y, dst.height - 1));
#pragma unroll
    for (int k = 0; k < ROWS_EACH; k++)
        if (top + k * THREADS_Y < dst.height)
            row_of(dst, top + k * THREADS_Y)[col] = values[k];
}

extern "C" void nearest_fast(Image src, Image dst, Affine map)
{
    dim3 threads(THREADS_X, THREADS_Y);
    dim3 blocks((dst.width + THREADS_X - 1) / THREADS_X,
                (dst.height + TILE_HEIGHT - 1) / TILE_HEIGHT);
    nearest_kernel<<<blocks, threads>>>(src, dst, map);
}
#endif
