#include "common.h"

extern "C" void nearest_resize(Image src, Image dst)
{
    warp<Box>(Clamped{src}, dst, stretch(src, dst));
}
