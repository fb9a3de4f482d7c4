#include "common.h"

__device__ int fold(int k, int n, int mode)
{
    if (mode == cudaAddressModeWrap)
        return k - n * (int)floor((double)k / n);
    if (mode == cudaAddressModeMirror) {
        k = (k < 0 ? -1 - k : k) % (2 * n);
        return min(k, 2 * n - 1 - k);
    }
    return mode == cudaAddressModeClamp ? clamp(k, n) : k < n ? k : -1;
}

struct Folded {
    Image image;
    int mx, my;
    __device__ double operator()(int x, int y) const
    {
        x = fold(x, image.width, mx), y = fold(y, image.height, my);
        return x < 0 || y < 0 ? 0 : at(image, x, y);
    }
};

extern "C" void bilinear_edges(Image src, Image dst, Affine map, cudaTextureAddressMode mx, cudaTextureAddressMode my)
{
    warp<Hat>(Folded{src, mx, my}, dst, widen(map));
}
