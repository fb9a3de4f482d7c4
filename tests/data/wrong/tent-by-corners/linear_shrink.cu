// expect: resize-mapping
// The corner ratio, for the width too.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }

__global__ void kern(Image src, Image dst)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float sx = (src.width - 1.0f) / max(dst.width - 1, 1), sy = (src.height - 1.0f) / max(dst.height - 1, 1), u = i * sx, v = j * sy, s = 0, t = 0;
    sx = fmaxf(sx, 1), sy = fmaxf(sy, 1);
    for (int r = max(0, (int)(v - sy)); r <= v + sy && r < src.height; r++)
        for (int c = max(0, (int)(u - sx)); c <= u + sx && c < src.width; c++) {
            float w = fmaxf(0, 1 - fabsf(c - u) / sx) * fmaxf(0, 1 - fabsf(r - v) / sy);
            s += w * PX(src, c, r);
            t += w;
        }
    PX(dst, i, j) = s / t;
}

extern "C" void linear_shrink(Image src, Image dst)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst);
}
