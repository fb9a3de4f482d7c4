// Catmull-Rom interpolation (handout 5, "Catmull-Rom").
//
// src is a 2D texture of floats with the POINT filter, clamped edges and unnormalized
// coordinates; it allows tex2Dgather. Pixel (col, row) of dst reads it at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// and is the sum of (pixel i of row j) * K(x - i) * K(y - j) over the 4 x 4 pixels around that
// position, where
//
//     K(u) =  1.5|u|^3 - 2.5u^2 + 1           for |u| < 1
//            -0.5|u|^3 + 2.5u^2 - 4|u| + 2    for 1 <= |u| < 2, and 0 beyond
//
// Store the sum as it is, even where it overshoots the range of the pixels.

#include "interlab.h"

#ifndef STARTER
// The outer two weights are never positive.
static __device__ void keys_weights(float t, float w[4])
{
    float s = 1.0f - t;
    w[0] = -0.5f * t * s * s;
    w[1] = 1.0f - t * t * (2.5f - 1.5f * t);
    w[2] = 1.0f - s * s * (2.5f - 1.5f * s);
    w[3] = -0.5f * s * t * t;
}

static __device__ float catmull_rom_at(cudaTextureObject_t src, float x, float y)
{
    float col = floorf(x);
    float row = floorf(y);
    float across[4], down[4];
    keys_weights(x - col, across);
    keys_weights(y - row, down);

    // The first tap is texel (col - 1, row - 1), whose center is at (col - 0.5, row - 0.5).
    float sum = 0.0f;
    for (int j = 0; j < 4; j++) {
        float row_sum = 0.0f;
        for (int i = 0; i < 4; i++)
            row_sum += across[i] * tex2D<float>(src, col - 0.5f + i, row - 0.5f + j);
        sum += down[j] * row_sum;
    }
    return sum;
}

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __global__ void warp_kernel(cudaTextureObject_t src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    row_of(dst, row)[col] = catmull_rom_at(src, x, y);
}

#endif
extern "C" void catmull_rom(cudaTextureObject_t src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: write a kernel that weighs the sixteen taps, and launch it.
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
