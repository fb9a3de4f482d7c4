// Right answers in double precision: a kernel function summed over its support, with one flat grid
// of 97-thread blocks.

#include "interlab.h"

struct Box {
    enum { radius = 1 };
    static __device__ double weight(double d) { return d >= -0.5 && d < 0.5; }
};

struct Hat {
    enum { radius = 1 };
    static __device__ double weight(double d) { return fmax(0.0, 1 - fabs(d)); }
};

// From truncated powers.
struct Spline {
    enum { radius = 2 };
    static __device__ double weight(double d)
    {
        return (pow(fmax(2 - fabs(d), 0.0), 3.0) - 4 * pow(fmax(1 - fabs(d), 0.0), 3.0)) / 6;
    }
};

struct Slope {
    enum { radius = 2 };
    static __device__ double weight(double d) { return (Spline::weight(d + 1e-6) - Spline::weight(d - 1e-6)) / 2e-6; }
};

struct Keys {
    enum { radius = 2 };
    static __device__ double weight(double d)
    {
        d = fabs(d);
        return d < 1 ? 1.5 * d * d * d - 2.5 * d * d + 1 : -0.5 * (d - 1) * (d - 2) * (d - 2);
    }
};

inline __device__ int clamp(int k, int n) { return k < 0 ? 0 : k >= n ? n - 1 : k; }
inline __device__ float &at(Image image, int x, int y) { return image.data[y * (image.pitch / 4) + x]; }

struct Clamped {
    Image image;
    __device__ double operator()(int x, int y) const { return at(image, clamp(x, image.width), clamp(y, image.height)); }
};

struct Fetched {
    cudaTextureObject_t texture;
    __device__ double operator()(int x, int y) const { return tex2D<float>(texture, x + 0.5f, y + 0.5f); }
};

template <class K, class Read> __device__ double sample(Read read, double x, double y)
{
    double sum = 0;
    for (int i = (int)floor(x) + K::radius; i > (int)floor(x) - K::radius; i--)
        for (int j = (int)floor(y) + K::radius; j > (int)floor(y) - K::radius; j--)
            sum += K::weight(x - i) * K::weight(y - j) * read(i, j);
    return sum;
}

#define FLAT(count) <<<(count) / 97 + 1, 97>>>
#define THREAD(count) int id = blockIdx.x * 97 + threadIdx.x; if (id >= (count)) return

template <class K> __global__ void line(const float *f, int n, const float *x, float *y, int m)
{
    THREAD(m);
    double sum = 0, p = x[id];
    for (int k = (int)floor(p) + K::radius; k > (int)floor(p) - K::radius; k--)
        sum += K::weight(p - k) * f[clamp(k, n)];
    y[id] = (float)sum;
}

struct Map {
    double a, b, c, d, e, f;
};

inline Map widen(Affine m) { return {m.a, m.b, m.c, m.d, m.e, m.f}; }

inline Map stretch(Image src, Image dst)
{
    double sx = (double)src.width / dst.width, sy = (double)src.height / dst.height;
    return {sx, 0, (sx - 1) / 2, 0, sy, (sy - 1) / 2};
}

template <class K, class Read> __global__ void warp_kernel(Read read, Image dst, Map m)
{
    THREAD(dst.width * dst.height);
    int col = id % dst.width, row = id / dst.width;
    at(dst, col, row) = (float)sample<K>(read, m.a * col + m.b * row + m.c, m.d * col + m.e * row + m.f);
}

template <class K, class Read> void warp(Read read, Image dst, Map m)
{
    warp_kernel<K> FLAT(dst.width * dst.height)(read, dst, m);
}
