// Intrinsics: arithmetic with a stated rounding, and operations on bits.

#ifndef EMU_INTRINSICS_H
#define EMU_INTRINSICS_H

#include "abi.h"

// clang-format off
#define __EMU_ROUNDED(T, letter, fma, mode)                                                        \
    __EMU_INLINE T __##letter##add_##mode(T a, T b) { return __emu_##T##_op(__EMU_ADD, __EMU_##mode, a, b, 0); } \
    __EMU_INLINE T __##letter##sub_##mode(T a, T b) { return __emu_##T##_op(__EMU_ADD, __EMU_##mode, a, -b, 0); } \
    __EMU_INLINE T __##letter##mul_##mode(T a, T b) { return __emu_##T##_op(__EMU_MUL, __EMU_##mode, a, b, 0); } \
    __EMU_INLINE T __##letter##div_##mode(T a, T b) { return __emu_##T##_op(__EMU_DIV, __EMU_##mode, a, b, 0); } \
    __EMU_INLINE T __##letter##rcp_##mode(T a) { return __emu_##T##_op(__EMU_DIV, __EMU_##mode, 1, a, 0); } \
    __EMU_INLINE T __##letter##sqrt_##mode(T a) { return __emu_##T##_op(__EMU_SQRT, __EMU_##mode, a, 0, 0); } \
    __EMU_INLINE T __##fma##_##mode(T a, T b, T c) { return __emu_##T##_op(__EMU_FMA, __EMU_##mode, a, b, c); }
#define __EMU_ROUNDINGS(mode) __EMU_ROUNDED(float, f, fmaf, mode) __EMU_ROUNDED(double, d, fma, mode)
__EMU_ROUNDINGS(rn) __EMU_ROUNDINGS(rz) __EMU_ROUNDINGS(ru) __EMU_ROUNDINGS(rd)

__EMU_INLINE float __frsqrt_rn(float x) { return (float)(1 / __builtin_sqrt(x)); }
__EMU_INLINE float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

// The card multiplies by the reciprocal, which underflows for a divisor above 2^126.
__EMU_INLINE float __fdividef(float x, float y)
{ return __builtin_fabsf(y) > 8.5070592e37f ? x * __builtin_copysignf(0, y) : x / y; }

__EMU_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
__EMU_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__EMU_INLINE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__EMU_INLINE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__EMU_INLINE int __ffs(int x) { return __builtin_ffs(x); }
__EMU_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }

__EMU_INLINE unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}
__EMU_INLINE unsigned __brev(unsigned x) { return (unsigned)(__brevll(x) >> 32); }

__EMU_INLINE unsigned __byte_perm(unsigned x, unsigned y, unsigned picks)
{
    unsigned long long bytes = (unsigned long long)y << 32 | x;
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (unsigned)(bytes >> 8 * (picks >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

__EMU_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{ return (unsigned)(((unsigned long long)high << 32 | low) << (shift & 31) >> 32); }
__EMU_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{ return (unsigned)(((unsigned long long)high << 32 | low) >> (shift & 31)); }

__EMU_INLINE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__EMU_INLINE int __mul24(int a, int b)
{ return (int)((long long)((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8)); }
__EMU_INLINE int __mulhi(int a, int b) { return (int)((long long)a * b >> 32); }
__EMU_INLINE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned)((unsigned long long)a * b >> 32); }
__EMU_INLINE long long __mul64hi(long long a, long long b) { return (long long)((__int128_t)a * b >> 64); }
__EMU_INLINE unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{ return (unsigned long long)((__uint128_t)a * b >> 64); }

__EMU_INLINE unsigned __sad(int a, int b, unsigned c) { return c + (a > b ? (unsigned)a - b : (unsigned)b - a); }
__EMU_INLINE unsigned __usad(unsigned a, unsigned b, unsigned c) { return c + (a > b ? a - b : b - a); }
__EMU_INLINE int __hadd(int a, int b) { return (int)(((long long)a + b) >> 1); }
__EMU_INLINE int __rhadd(int a, int b) { return (int)(((long long)a + b + 1) >> 1); }
__EMU_INLINE unsigned __uhadd(unsigned a, unsigned b) { return (unsigned)(((long long)a + b) >> 1); }
__EMU_INLINE unsigned __urhadd(unsigned a, unsigned b) { return (unsigned)(((long long)a + b + 1) >> 1); }
// clang-format on

#endif
