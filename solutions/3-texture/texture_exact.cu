// Exact bilinear interpolation from a texture (handout 3, "What the hardware computes").
//
// src is a 2D texture of floats with the POINT filter, clamped edges and unnormalized
// coordinates; it allows tex2Dgather. Pixel (col, row) of dst is its bilinear interpolation at
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// where pixel k sits at position k. The hardware's weights are whole 256ths; yours must have
// the full precision of a float.

#include "interlab.h"

#ifndef STARTER
static __device__ float blend(float a, float b, float t)
{
    return a + t * (b - a);
}

static __device__ float bilinear_at(cudaTextureObject_t src, float x, float y)
{
    float col = floorf(x);
    float row = floorf(y);

    // Aim at the centers of the texels. The texture does the clamping.
    float top_left = tex2D<float>(src, col + 0.5f, row + 0.5f);
    float top_right = tex2D<float>(src, col + 1.5f, row + 0.5f);
    float bottom_left = tex2D<float>(src, col + 0.5f, row + 1.5f);
    float bottom_right = tex2D<float>(src, col + 1.5f, row + 1.5f);

    float top = blend(top_left, top_right, x - col);
    float bottom = blend(bottom_left, bottom_right, x - col);
    return blend(top, bottom, y - row);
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
    row_of(dst, row)[col] = bilinear_at(src, x, y);
}

#endif
extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: write a kernel that fetches the four texels around a position and blends them.
    // TODO: launch it. The texture is not yours to destroy.
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
