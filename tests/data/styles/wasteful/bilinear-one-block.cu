#include "common.h"

__global__ void kernel(Image src, Image dst, Affine map)
{
    for (int i = COL; i < dst.width * dst.height; i += blockDim.x * gridDim.x)
        at(dst, i % dst.width, i / dst.width) = linear(src, where(map, i % dst.width, i / dst.width));
}

extern "C" void bilinear(Image src, Image dst, Affine map)
{
    kernel<<<1, 1024>>>(src, dst, map);
}
