// expect: no-prefilter
// Copies.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
#define IN(k) (down ? PX(a, l, k) : PX(a, k, l))
#define C(k) (*(down ? &PX(b, l, k) : &PX(b, k, l)))

__global__ void line(Image a, Image b, int down)
{
    int l = blockIdx.x, n = down ? a.height : a.width;
    float z = sqrtf(3.0f) - 2;
    for (int k = 0; k < n; k++) C(k) = IN(k);
}

extern "C" void prefilter(Image src, Image dst)
{
    line<<<src.height, 1>>>(src, dst, 0);
    line<<<dst.width, 1>>>(dst, dst, 1);
}
