#include "common.h"

extern "C" void bilinear(Image src, Image dst, Affine map)
{
    warp<Hat>(Clamped{src}, dst, widen(map));
}
