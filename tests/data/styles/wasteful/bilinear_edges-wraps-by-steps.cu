#include "common.h"

// A period at a time, from as far as a million samples away.
__device__ int wrap(int k, int period)
{
    while (k < 0)
        k += period;
    while (k >= period)
        k -= period;
    return k;
}

__device__ int edge(int k, int n, cudaTextureAddressMode mode)
{
    if (mode == cudaAddressModeWrap)
        return wrap(k, n);
    if (mode == cudaAddressModeMirror)
        return wrap(k, 2 * n) < n ? wrap(k, 2 * n) : 2 * n - 1 - wrap(k, 2 * n);
    return mode == cudaAddressModeClamp ? clampi(k, n) : k >= 0 && k < n ? k : -1;
}

__global__ void kernel(Image src, Image dst, Affine map, cudaTextureAddressMode mode_x, cudaTextureAddressMode mode_y)
{
    if (COL >= dst.width || ROW >= dst.height)
        return;
    float2 p = where(map, COL, ROW);
    int i = (int)floorf(p.x), j = (int)floorf(p.y);
    float sum = 0;
    for (int b = 0; b < 2; b++)
        for (int a = 0; a < 2; a++) {
            int x = edge(i + a, src.width, mode_x), y = edge(j + b, src.height, mode_y);
            if (x >= 0 && y >= 0)
                sum += (a ? p.x - i : 1 - (p.x - i)) * (b ? p.y - j : 1 - (p.y - j)) * at(src, x, y);
        }
    at(dst, COL, ROW) = sum;
}

extern "C" void bilinear_edges(Image src, Image dst, Affine map, cudaTextureAddressMode mode_x, cudaTextureAddressMode mode_y)
{
    kernel COVER(dst, 16, 16)(src, dst, map, mode_x, mode_y);
}
