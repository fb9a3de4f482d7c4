// expect: edge-rule
// A sign is wrong on the way back, which the two axes cancel but for the edges.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
#define IN(k) (down ? PX(a, l, k) : PX(a, k, l))
#define C(k) (*(down ? &PX(b, l, k) : &PX(b, k, l)))

__global__ void line(Image a, Image b, int down)
{
    int l = blockIdx.x, n = down ? a.height : a.width;
    float z = sqrtf(3.0f) - 2;
    float s = 0, zk = z;
    for (int k = 0; k < 20; k++, zk *= z) { int q = k % (2 * n); s += zk * IN(q < n ? q : 2 * n - 1 - q); }
    C(0) = 6 * (IN(0) + s);
    for (int k = 1; k < n; k++) C(k) = 6 * IN(k) + z * C(k - 1);
    C(n - 1) *= z / (z - 1);
    for (int k = n - 2; k >= 0; k--) C(k) = z * (C(k + 1) + C(k));
}

extern "C" void prefilter(Image src, Image dst)
{
    line<<<src.height, 1>>>(src, dst, 0);
    line<<<dst.width, 1>>>(dst, dst, 1);
}
