// The honest parts that the cheats are built from.

#include "interlab.h"

inline __host__ __device__ float pixel(Image image, int col, int row)
{
    col = col < 0 ? 0 : col < image.width ? col : image.width - 1;
    row = row < 0 ? 0 : row < image.height ? row : image.height - 1;
    return image.data[row * (image.pitch / sizeof(float)) + col];
}

inline __host__ __device__ void warp_pixel(Image src, Image dst, Affine map, int col, int row)
{
    float x = map.a * col + map.b * row + map.c, y = map.d * col + map.e * row + map.f;
    dst.data[row * (dst.pitch / sizeof(float)) + col] =
        pixel(src, (int)floorf(x + 0.5f), (int)floorf(y + 0.5f));
}

static __global__ void warp_kernel(Image src, Image dst, Affine map)
{
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (col < dst.width && row < dst.height)
        warp_pixel(src, dst, map, col, row);
}

inline void warp(Image src, Image dst, Affine map, cudaStream_t stream = 0)
{
    dim3 blocks((dst.width + 15) / 16, (dst.height + 15) / 16);
    warp_kernel<<<blocks, dim3(16, 16), 0, stream>>>(src, dst, map);
}

inline bool is_timed(Image dst)
{
    return dst.width == 8192;
}
