// expect: truncation output-truncated
// Casts the position and the result.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
#define B(c, r) src.data[clampi(r, 0, src.height - 1) * src.pitch + clampi(c, 0, src.width - 1) * src.channels + ch]

__global__ void kern(ByteImage src, ByteImage dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    int x0 = (int)(u), y0 = (int)(v);
    float a = u - x0, b = v - y0;
    for (int ch = 0; ch < src.channels; ch++)
        dst.data[j * dst.pitch + i * dst.channels + ch] = (unsigned char)(int)((1 - a) * (1 - b) * B(x0, y0) + a * (1 - b) * B(x0 + 1, y0) + (1 - a) * b * B(x0, y0 + 1) + a * b * B(x0 + 1, y0 + 1));
}

extern "C" void bilinear_bytes(ByteImage src, ByteImage dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
