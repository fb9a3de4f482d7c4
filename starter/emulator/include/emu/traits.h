// The little of <type_traits> that these headers need. That header would slow every build.

#ifndef EMU_TRAITS_H
#define EMU_TRAITS_H

#include <stddef.h>

#include "qualifiers.h"

namespace __emu
{

// clang-format off
template <bool Test, class T = void> struct only_if {};
template <class T> struct only_if<true, T> { typedef T type; };
template <bool Test, class T = void> using when = typename only_if<Test, T>::type;

// T without reference, const or volatile. As a parameter's type, it also stops deduction.
template <class T> struct strip { typedef T type; };
template <class T> struct strip<T &> : strip<T> {};
template <class T> struct strip<T &&> : strip<T> {};
template <class T> struct strip<const T> : strip<T> {};
template <class T> struct strip<volatile T> : strip<T> {};
template <class T> struct strip<const volatile T> : strip<T> {};
template <class T> using plain = typename strip<T>::type;

// The bytes in one element of an array of any rank.
template <class T> struct element { enum { size = sizeof(T) }; };
template <class T, size_t N> struct element<T[N]> : element<T> {};

template <size_t... I> struct indices {};
template <size_t N, size_t... I> struct count_to : count_to<N - 1, N - 1, I...> {};
template <size_t... I> struct count_to<0, I...> { typedef indices<I...> type; };

template <class T> struct kind { enum { real = 0, integer = 0 }; };
#define __EMU_KIND(T, is_real) template <> struct kind<T> { enum { real = is_real, integer = !real }; };
__EMU_KIND(float, 1) __EMU_KIND(double, 1)
__EMU_KIND(char, 0) __EMU_KIND(signed char, 0) __EMU_KIND(unsigned char, 0)
__EMU_KIND(short, 0) __EMU_KIND(unsigned short, 0) __EMU_KIND(int, 0) __EMU_KIND(unsigned, 0)
__EMU_KIND(long, 0) __EMU_KIND(unsigned long, 0)
__EMU_KIND(long long, 0) __EMU_KIND(unsigned long long, 0)
    // clang-format on

    // The same bytes as another type. If that is wider, the rest is zero.
    template <class To, class From>
    __EMU_INLINE To bits_as(From from)
{
    union {
        unsigned long long zero;
        From from;
        To to;
    } both = {0};
    both.from = from;
    return both.to;
}

} // namespace __emu

#endif
