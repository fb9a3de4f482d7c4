#include "common.h"

__global__ void kernel(Image src, Image dst, Affine map)
{
    if (COL < dst.width && ROW < dst.height)
        at(dst, COL, ROW) = linear(src, where(map, COL, ROW));
}

extern "C" void bilinear(Image src, Image dst, Affine map)
{
    kernel<<<dim3(UP(dst.width, 8), UP(dst.height, 8)), dim3(32, 32)>>>(src, dst, map);
}
