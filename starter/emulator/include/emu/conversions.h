// Conversions as the card makes them. C leaves a float that does not fit an integer undefined; the
// card saturates. The rewriter sends the casts and assignments of device code through `as`.

#ifndef EMU_CONVERSIONS_H
#define EMU_CONVERSIONS_H

#include "abi.h"
#include "traits.h"

namespace __emu
{

// Types narrower than 32 bits keep the low bits of the 32-bit result.
template <class T, class Real>
__EMU_INLINE constexpr T saturate(Real x)
{
    constexpr bool is_signed = (T)-1 < 0, wide = sizeof(T) == 8;
    constexpr unsigned long long highest = ~0ull >> (wide ? 0 : 32) >> is_signed;
    constexpr long long lowest = is_signed ? -(long long)highest - 1 : 0;
    constexpr Real too_high = (Real)(highest / 2 + 1) * 2;
    if (x > (Real)lowest && x < too_high)
        return is_signed || !wide ? (T)(long long)x : (T)x;
    if (x != x)
        return wide ? (T)(1ull << 63) : sizeof(Real) == 8 ? (T)(1u << 31) : 0;
    return x > 0 ? (T)highest : (T)lowest;
}

template <class To, class From>
constexpr bool saturates()
{
    return kind<plain<To>>::integer && kind<plain<From>>::real;
}

template <class To, class From, when<saturates<To, From>(), int> = 0>
__EMU_INLINE constexpr plain<To> as(From value)
{
    return saturate<plain<To>>(value);
}

template <class To, class From, when<!saturates<To, From>() && !__is_class(From), int> = 0>
__EMU_INLINE constexpr From as(From value)
{
    return value;
}

// Binding a struct to a reference also makes g++ show the checks where it is then stored.
template <class To, class From, when<__is_class(plain<From>), int> = 0>
__EMU_INLINE constexpr From &&as(From &&value)
{
    return static_cast<From &&>(value);
}

// Wraps an argument that is passed by value. g++ would pass a struct without showing the load.
template <class T, when<!__is_class(T), int> = 0>
__EMU_INLINE constexpr T load(T value)
{
    return value;
}

template <class T, when<__is_class(T), int> = 0>
__EMU_INLINE constexpr T load(const T &value)
{
    T copy = value;
    return copy;
}

// Wraps a cast to a pointer to vectors. clang copies those without a word about their alignment.
template <class T>
__EMU_INLINE T *vectors(T *pointer)
{
    if ((size_t)pointer % alignof(T))
        __emu_misaligned_pointer(pointer, alignof(T));
    return pointer;
}

} // namespace __emu

// clang-format off
#define __EMU_TO_INTEGER(name, T, Real, f)                                                         \
    __EMU_INLINE T name##_rn(Real x) { return __emu::saturate<T>(__builtin_rint##f(x)); }          \
    __EMU_INLINE T name##_rz(Real x) { return __emu::saturate<T>(x); }                             \
    __EMU_INLINE T name##_ru(Real x) { return __emu::saturate<T>(__builtin_ceil##f(x)); }          \
    __EMU_INLINE T name##_rd(Real x) { return __emu::saturate<T>(__builtin_floor##f(x)); }

#define __EMU_TO_REAL(name, Real, T)                                                               \
    __EMU_INLINE Real name##_rn(T x) { return (Real)x; }                                           \
    __EMU_INLINE Real name##_rz(T x) { return __emu_round_to_##Real(x, __EMU_rz); }                \
    __EMU_INLINE Real name##_ru(T x) { return __emu_round_to_##Real(x, __EMU_ru); }                \
    __EMU_INLINE Real name##_rd(T x) { return __emu_round_to_##Real(x, __EMU_rd); }

#define __EMU_CONVERSIONS(stem, T)                                                                 \
    __EMU_TO_INTEGER(__float2##stem, T, float, f) __EMU_TO_REAL(__##stem##2float, float, T)        \
    __EMU_TO_INTEGER(__double2##stem, T, double, ) __EMU_TO_REAL(__##stem##2double, double, T)
__EMU_CONVERSIONS(int, int)
__EMU_CONVERSIONS(uint, unsigned)
__EMU_CONVERSIONS(ll, long long)
__EMU_CONVERSIONS(ull, unsigned long long)
__EMU_TO_REAL(__double2float, float, double)

#define __EMU_BITS(name, To, From) __EMU_INLINE To name(From x) { return __emu::bits_as<To>(x); }
__EMU_BITS(__float_as_int, int, float) __EMU_BITS(__int_as_float, float, int)
__EMU_BITS(__float_as_uint, unsigned, float) __EMU_BITS(__uint_as_float, float, unsigned)
__EMU_BITS(__double_as_longlong, long long, double)
__EMU_BITS(__longlong_as_double, double, long long)

__EMU_INLINE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__EMU_INLINE int __double2loint(double x) { return (int)__double_as_longlong(x); }
__EMU_INLINE double __hiloint2double(int high, int low)
{ return __emu::bits_as<double>((unsigned long long)high << 32 | (unsigned)low); }
// clang-format on

#endif
