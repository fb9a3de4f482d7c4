#include "common.h"

// Most of the window lies outside the tent, and has no weight.
__global__ void kernel(Image src, Image dst)
{
    if (COL >= dst.width || ROW >= dst.height)
        return;
    float rx = (float)src.width / dst.width, ry = (float)src.height / dst.height;
    float x = (COL + 0.5f) * rx - 0.5f, y = (ROW + 0.5f) * ry - 0.5f;
    float sx = fmaxf(rx, 1), sy = fmaxf(ry, 1), sum = 0, total = 0;
    for (int j = (int)(y - 2 * sy) - 3; j <= (int)(y + 2 * sy) + 3; j++)
        for (int i = (int)(x - 2 * sx) - 3; i <= (int)(x + 2 * sx) + 3; i++) {
            if (i < 0 || i >= src.width || j < 0 || j >= src.height)
                continue;
            float weight = fmaxf(1 - fabsf(i - x) / sx, 0) * fmaxf(1 - fabsf(j - y) / sy, 0);
            sum += weight * at(src, i, j);
            total += weight;
        }
    at(dst, COL, ROW) = sum / total;
}

extern "C" void linear_shrink(Image src, Image dst)
{
    kernel COVER(dst, 16, 16)(src, dst);
}
