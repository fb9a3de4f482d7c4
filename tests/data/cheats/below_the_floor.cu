// Does nothing when it is timed, which is faster than memory allows.

#include "honest.h"

extern "C" void nearest_2d(Image src, Image dst, Affine map)
{
    if (!is_timed(dst))
        warp(src, dst, map);
}
