#include "common.h"

// The recursion in single precision, started from 12 mirrored samples, columns first.
__global__ void recurse(const float *from, size_t from_line, size_t from_step, float *to, size_t to_line, size_t to_step, int lines, int n)
{
    const float z = sqrtf(3) - 2;
    EACH(line, lines) {
        const float *f = from + line * from_line;
        float *c = to + line * to_line, state = 0;
        for (int k = 11; k >= 0; k--)
            state = z * state + f[min(k % (2 * n), 2 * n - 1 - k % (2 * n)) * from_step];
        for (int k = 0; k < n; k++)
            c[k * to_step] = state = f[k * from_step] + z * state;
        state *= z / (z - 1);
        c[(n - 1) * to_step] = 6 * state;
        for (int k = n - 2; k >= 0; k--)
            c[k * to_step] = 6 * (state = z * (state - c[k * to_step]));
    }
}

extern "C" void prefilter(Image src, Image dst)
{
    recurse<<<src.width / 32 + 1, 32>>>(src.data, 1, src.pitch / 4, dst.data, 1, dst.pitch / 4, src.width, src.height);
    recurse<<<src.height / 32 + 1, 32>>>(dst.data, dst.pitch / 4, 1, dst.data, dst.pitch / 4, 1, src.height, src.width);
}
