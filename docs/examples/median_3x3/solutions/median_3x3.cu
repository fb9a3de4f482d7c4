// The median of 3 x 3 pixels.
//
// Each pixel of dst is the median of the nine pixels of src around it, itself included. A pixel
// outside src takes the value of the nearest edge. The pictures have the same size and one byte
// for each pixel, and their rows are `pitch` bytes apart.
//
// Each block must load its pixels into a tile in shared memory, and take the medians from there.

#include "interlab.h"

constexpr int BLOCK_WIDTH = 32;
constexpr int BLOCK_HEIGHT = 8;

static __device__ unsigned char *row_of(ByteImage image, int row)
{
    return image.data + row * image.pitch;
}

#ifndef STARTER
constexpr int TILE_WIDTH = BLOCK_WIDTH + 2;
constexpr int TILE_HEIGHT = BLOCK_HEIGHT + 2;

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

// Moves the five smallest values to the front, in order.
static __device__ int median_of_nine(int *values)
{
    for (int i = 0; i < 5; i++) {
        for (int j = i + 1; j < 9; j++) {
            int low = min(values[i], values[j]);
            values[j] = max(values[i], values[j]);
            values[i] = low;
        }
    }
    return values[4];
}

#endif
static __global__ void median_kernel(ByteImage src, ByteImage dst)
{
    int left = blockIdx.x * BLOCK_WIDTH;
    int top = blockIdx.y * BLOCK_HEIGHT;
    int col = left + threadIdx.x;
    int row = top + threadIdx.y;

#ifdef STARTER
    // TODO: load the block's pixels, and a halo around them, into a tile in shared memory.
#else
    __shared__ unsigned char tile[TILE_HEIGHT][TILE_WIDTH];
    for (int y = threadIdx.y; y < TILE_HEIGHT; y += BLOCK_HEIGHT) {
        const unsigned char *line = row_of(src, clamp_index(top + y - 1, src.height));
        for (int x = threadIdx.x; x < TILE_WIDTH; x += BLOCK_WIDTH)
            tile[y][x] = line[clamp_index(left + x - 1, src.width)];
    }
    __syncthreads();
#endif

    if (col >= dst.width || row >= dst.height)
        return;

#ifdef STARTER
    // TODO: store the median of the nine pixels around (col, row).
    row_of(dst, row)[col] = 0;
#else
    int values[9];
    for (int k = 0; k < 9; k++)
        values[k] = tile[threadIdx.y + k / 3][threadIdx.x + k % 3];
    row_of(dst, row)[col] = median_of_nine(values);
#endif
}

extern "C" void median_3x3(ByteImage src, ByteImage dst)
{
    dim3 threads(BLOCK_WIDTH, BLOCK_HEIGHT);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    median_kernel<<<blocks, threads>>>(src, dst);
    INTERLAB_CHECK(cudaGetLastError());
}
