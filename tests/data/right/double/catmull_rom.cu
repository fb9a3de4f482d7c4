#include "common.h"

extern "C" void catmull_rom(cudaTextureObject_t src, Image dst, Affine map)
{
    warp<Keys>(Fetched{src}, dst, widen(map));
}
