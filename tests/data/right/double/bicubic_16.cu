#include "common.h"

extern "C" void bicubic_16(cudaTextureObject_t src, Image dst, Affine map)
{
    warp<Spline>(Fetched{src}, dst, widen(map));
}
