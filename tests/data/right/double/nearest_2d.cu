#include "common.h"

extern "C" void nearest_2d(Image src, Image dst, Affine map)
{
    warp<Box>(Clamped{src}, dst, widen(map));
}
