// Bilinear warping of gray and color pictures of bytes (handout 2, "Bytes and channels").
//
// Pixel (col, row) of dst is the bilinear interpolation of src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// with each tap clamped to src. Both pictures have the same number of channels, 1, 3 or 4,
// stored side by side in each pixel. Interpolate each channel on its own, and store the
// value v as the byte floor(v + 0.5), clamped to 0 to 255.

#include "interlab.h"

#ifndef STARTER
// The first channel of a pixel.
static __device__ unsigned char *pixel_of(ByteImage image, int col, int row)
{
    return image.data + row * image.pitch + col * image.channels;
}

static __device__ const unsigned char *tap(ByteImage src, int col, int row)
{
    return pixel_of(src, min(max(col, 0), src.width - 1), min(max(row, 0), src.height - 1));
}

static __device__ float blend(float a, float b, float t)
{
    return a + t * (b - a);
}

static __device__ unsigned char to_byte(float value)
{
    return (unsigned char)fminf(fmaxf(floorf(value + 0.5f), 0.0f), 255.0f);
}

static __device__ void bilinear_at(ByteImage src, float x, float y, unsigned char *out)
{
    int col = (int)floorf(x);
    int row = (int)floorf(y);
    const unsigned char *top_left = tap(src, col, row);
    const unsigned char *top_right = tap(src, col + 1, row);
    const unsigned char *bottom_left = tap(src, col, row + 1);
    const unsigned char *bottom_right = tap(src, col + 1, row + 1);

    for (int c = 0; c < src.channels; c++) {
        float top = blend(top_left[c], top_right[c], x - col);
        float bottom = blend(bottom_left[c], bottom_right[c], x - col);
        out[c] = to_byte(blend(top, bottom, y - row));
    }
}

#endif
static __global__ void warp_kernel(ByteImage src, ByteImage dst, Affine map)
{
#ifdef STARTER
    // TODO: find the four source pixels and their weights, once for all channels.
    // TODO: blend each channel in floating point, and round only at the end.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    bilinear_at(src, x, y, pixel_of(dst, col, row));
#endif
}

extern "C" void bilinear_bytes(ByteImage src, ByteImage dst, Affine map)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
}
