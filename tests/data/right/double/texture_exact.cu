#include "common.h"

extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine map)
{
    warp<Hat>(Fetched{src}, dst, widen(map));
}
