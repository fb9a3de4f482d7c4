#include "common.h"

__global__ void resize(Image src, Image dst)
{
    EACH(i, dst.width * dst.height) {
        long long col = i % dst.width, row = i / dst.width;
        at(dst, col, row) = at(src, (2 * col + 1) * src.width / (2 * dst.width), (2 * row + 1) * src.height / (2 * dst.height));
    }
}

extern "C" void nearest_resize(Image src, Image dst)
{
    resize<<<64, 1024>>>(src, dst);
}
