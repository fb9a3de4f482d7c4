// Bilinear warping of a picture (handout 2, "One axis at a time").
//
// Pixel (col, row) of dst reads src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// Interpolate linearly, along both axes, among the four pixels around that position.
// Each of the four is clamped to src on its own.

#include "interlab.h"

#ifndef STARTER
static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ int clamp_index(int k, int n)
{
    return min(max(k, 0), n - 1);
}

static __device__ float blend(float a, float b, float t)
{
    return a + t * (b - a);
}

static __device__ float bilinear_at(Image src, float x, float y)
{
    int col = (int)floorf(x);
    int row = (int)floorf(y);
    int left = clamp_index(col, src.width);
    int right = clamp_index(col + 1, src.width);
    const float *above = row_of(src, clamp_index(row, src.height));
    const float *below = row_of(src, clamp_index(row + 1, src.height));

    float top = blend(above[left], above[right], x - col);
    float bottom = blend(below[left], below[right], x - col);
    return blend(top, bottom, y - row);
}

#endif
static __global__ void warp_kernel(Image src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: find this thread's pixel and its source position, as in nearest_2d.
    // TODO: interpolate along x in the row above the position, and in the row below.
    // TODO: interpolate along y between those two results.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    row_of(dst, row)[col] = bilinear_at(src, x, y);
#endif
}

extern "C" void bilinear(Image src, Image dst, Affine map)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
}
