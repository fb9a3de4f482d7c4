// Nearest-neighbor warping of a picture (handout 1, "Pictures and maps").
//
// Pixel (col, row) of dst reads src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// and takes the pixel in column floor(x + 0.5) and row floor(y + 0.5), each clamped to src.
// The two pictures may differ in size and in pitch.

#include "interlab.h"

static __device__ float *row_of(Image image, int row)
{
#ifdef STARTER
    // TODO: return the address of the row's first pixel. image.pitch counts BYTES.
    return image.data;
#else
    return (float *)((char *)image.data + row * image.pitch); // the pitch counts bytes
#endif
}

static __device__ float nearest_at(Image src, float x, float y)
{
#ifdef STARTER
    // TODO: round each coordinate, clamp it, and return that pixel.
    return 0.0f;
#else
    int col = min(max((int)floorf(x + 0.5f), 0), src.width - 1);
    int row = min(max((int)floorf(y + 0.5f), 0), src.height - 1);
    return row_of(src, row)[col];
#endif
}

static __global__ void warp_kernel(Image src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: find this thread's pixel of dst, and return if there is no such pixel.
    int col = 0;
    int row = 0;

    // TODO: find where that pixel reads the source.
    float x = 0.0f;
    float y = 0.0f;
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
#endif
    row_of(dst, row)[col] = nearest_at(src, x, y);
}

extern "C" void nearest_2d(Image src, Image dst, Affine map)
{
#ifdef STARTER
    dim3 threads(16, 16);
    // TODO: cover dst with blocks.
    dim3 blocks(1, 1);
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
#endif
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
}
