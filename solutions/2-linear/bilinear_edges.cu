// Bilinear warping with a choice of edge rules (handout 2, "Beyond the edge").
//
// Pixel (col, row) of dst is the bilinear interpolation of src at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// mode_x says how each row goes on past its ends, and mode_y how each column does. The rule
// applies to each of the four taps on its own, however far outside it falls. For n = 3:
//
//     cudaAddressModeClamp     a a a | a b c | c c c
//     cudaAddressModeBorder    0 0 0 | a b c | 0 0 0
//     cudaAddressModeWrap      a b c | a b c | a b c    period n
//     cudaAddressModeMirror    c b a | a b c | c b a    period 2n

#include "interlab.h"

#ifndef STARTER
enum { OUTSIDE = -1 };

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __device__ float blend(float a, float b, float t)
{
    return a + t * (b - a);
}

// Unlike k % n, this is never negative.
static __device__ int modulo(int k, int n)
{
    int rest = k % n;
    return rest < 0 ? rest + n : rest;
}

// Which of n samples stands in for sample k, or OUTSIDE if none does.
static __device__ int edge_index(int k, int n, enum cudaTextureAddressMode mode)
{
    switch (mode) {
    case cudaAddressModeBorder:
        return k >= 0 && k < n ? k : OUTSIDE;
    case cudaAddressModeWrap:
        return modulo(k, n);
    case cudaAddressModeMirror:
        k = modulo(k, 2 * n);
        return k < n ? k : 2 * n - 1 - k;
    default:
        return min(max(k, 0), n - 1);
    }
}

static __device__ float tap(Image src, int col, int row)
{
    return col == OUTSIDE || row == OUTSIDE ? 0.0f : row_of(src, row)[col];
}

static __device__ float bilinear_at(Image src, float x, float y, enum cudaTextureAddressMode mode_x,
                                    enum cudaTextureAddressMode mode_y)
{
    int col = (int)floorf(x);
    int row = (int)floorf(y);
    int left = edge_index(col, src.width, mode_x);
    int right = edge_index(col + 1, src.width, mode_x);
    int above = edge_index(row, src.height, mode_y);
    int below = edge_index(row + 1, src.height, mode_y);

    float top = blend(tap(src, left, above), tap(src, right, above), x - col);
    float bottom = blend(tap(src, left, below), tap(src, right, below), x - col);
    return blend(top, bottom, y - row);
}

#endif
static __global__ void warp_kernel(Image src, Image dst, Affine map,
                                   enum cudaTextureAddressMode mode_x,
                                   enum cudaTextureAddressMode mode_y)
{
#ifdef STARTER
    // TODO: write a function that says which of n samples stands in for sample k under a mode.
    // TODO: start from your bilinear, and send each tap's column and row through that function.
#else
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    row_of(dst, row)[col] = bilinear_at(src, x, y, mode_x, mode_y);
#endif
}

extern "C" void bilinear_edges(Image src, Image dst, Affine map, enum cudaTextureAddressMode mode_x,
                               enum cudaTextureAddressMode mode_y)
{
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map, mode_x, mode_y);
    INTERLAB_CHECK(cudaGetLastError());
}
