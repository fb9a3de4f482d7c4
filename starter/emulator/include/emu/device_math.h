// The math that CUDA adds to the C library's.

#ifndef EMU_DEVICE_MATH_H
#define EMU_DEVICE_MATH_H

#include <math.h>

#include "abi.h"

// clang-format off
#define __EMU_MIN_MAX(T, A, B, prefix)                                                             \
    __EMU_INLINE T prefix##min(A a, B b) { return (T)a < (T)b ? (T)a : (T)b; }                     \
    __EMU_INLINE T prefix##max(A a, B b) { return (T)a > (T)b ? (T)a : (T)b; }
#define __EMU_INTEGER_MIN_MAX(T)                                                                   \
    __EMU_MIN_MAX(T, T, T, ) __EMU_MIN_MAX(unsigned T, unsigned T, unsigned T, )                   \
    __EMU_MIN_MAX(unsigned T, T, unsigned T, ) __EMU_MIN_MAX(unsigned T, unsigned T, T, )
__EMU_INTEGER_MIN_MAX(int)
__EMU_INTEGER_MIN_MAX(long)
__EMU_INTEGER_MIN_MAX(long long)
__EMU_MIN_MAX(unsigned, unsigned, unsigned, u)
__EMU_MIN_MAX(long long, long long, long long, ll)
__EMU_MIN_MAX(unsigned long long, unsigned long long, unsigned long long, ull)

// As with fmin and fmax, a NaN loses.
#define __EMU_REAL_MIN_MAX(T, A, B)                                                                \
    __EMU_INLINE T min(A a, B b) { return a < b || b != b ? a : b; }                               \
    __EMU_INLINE T max(A a, B b) { return a > b || b != b ? a : b; }
__EMU_REAL_MIN_MAX(float, float, float) __EMU_REAL_MIN_MAX(double, double, double)
__EMU_REAL_MIN_MAX(double, float, double) __EMU_REAL_MIN_MAX(double, double, float)

// Newer C libraries have some of these themselves.
#define __EMU_MATH1(name, result)                                                                  \
    __EMU_INLINE double name(double x) { return result; }                                          \
    __EMU_INLINE float name##f(float x) { return (float)name((double)x); }             \
    __EMU_INLINE float name(float x) { return name##f(x); }
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
__EMU_MATH1(rsqrt, 1 / sqrt(x))
#endif
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 41
__EMU_MATH1(sinpi, x == floor(x) ? 0 * x : sin(M_PI * remainder(x, 2)))
__EMU_MATH1(cospi, sinpi(0.5 - fabs(remainder(x, 2))))
#endif
__EMU_MATH1(rcbrt, 1 / cbrt(x))
__EMU_MATH1(erfcinv, __emu_erfcinv(x))
__EMU_MATH1(erfinv, fabs(x) < 1e-5 ? x * (1 + x * x * M_PI / 12) / M_2_SQRTPI : __emu_erfcinv(1 - x))
__EMU_MATH1(normcdf, erfc(-x * M_SQRT1_2) / 2)
__EMU_MATH1(normcdfinv, -M_SQRT2 * __emu_erfcinv(2 * x))

__EMU_INLINE void sincospi(double x, double *s, double *c) { *s = sinpi(x), *c = cospi(x); }
__EMU_INLINE void sincospif(float x, float *s, float *c) { *s = sinpif(x), *c = cospif(x); }
__EMU_INLINE double rhypot(double x, double y) { return 1 / hypot(x, y); }
__EMU_INLINE float rhypotf(float x, float y) { return (float)rhypot(x, y); }
__EMU_INLINE double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
__EMU_INLINE float norm3df(float x, float y, float z) { return (float)norm3d(x, y, z); }
__EMU_INLINE double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
__EMU_INLINE float rnorm3df(float x, float y, float z) { return (float)rnorm3d(x, y, z); }
__EMU_INLINE double norm4d(double x, double y, double z, double w) { return hypot(norm3d(x, y, z), w); }
__EMU_INLINE float norm4df(float x, float y, float z, float w) { return (float)norm4d(x, y, z, w); }
__EMU_INLINE float fdividef(float x, float y) { return x / y; }
__EMU_INLINE void sincos(float x, float *s, float *c) { *s = sinf(x), *c = cosf(x); }

// The fast forms are as exact as the slow ones here. The C library has taken their names.
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __tanhf(x) tanhf(x)
#define __expf(x) expf(x)
#define __exp10f(x) exp10f(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __powf(...) __emu_fast_pow(__VA_ARGS__)
#define __sincosf(...) sincos(__VA_ARGS__)
__EMU_INLINE float __emu_fast_pow(float x, float y) { return x < 0 ? NAN : powf(x, y); }
// clang-format on

#endif
