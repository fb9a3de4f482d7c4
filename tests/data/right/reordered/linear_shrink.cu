#include "common.h"

__global__ void shrink(Image src, Image dst)
{
    float rx = src.width * (1.0f / dst.width), ry = src.height * (1.0f / dst.height);
    float sx = fmaxf(rx, 1), sy = fmaxf(ry, 1);
    EACH(id, dst.width * dst.height) {
        float x = (id % dst.width + 0.5f) * rx, y = (id / dst.width + 0.5f) * ry, sum = 0, total = 0;
        for (int i = max((int)(x - sx + 0.5f), 0); i < min((int)(x + sx + 0.5f), src.width); i++)
            for (int j = max((int)(y - sy + 0.5f), 0); j < min((int)(y + sy + 0.5f), src.height); j++) {
                float w = fmaxf(0, 1 - fabsf(i + 0.5f - x) / sx) * fmaxf(0, 1 - fabsf(j + 0.5f - y) / sy);
                sum += w * at(src, i, j);
                total += w;
            }
        at(dst, id % dst.width, id / dst.width) = sum / total;
    }
}

extern "C" void linear_shrink(Image src, Image dst)
{
    shrink<<<256, 128>>>(src, dst);
}
