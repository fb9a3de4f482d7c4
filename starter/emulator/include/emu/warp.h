// What the lanes of a warp do together: shuffles, votes, matches and reductions.

#ifndef EMU_WARP_H
#define EMU_WARP_H

#include "abi.h"
#include "traits.h"

// clang-format off
namespace __emu
{
template <class T> __EMU_INLINE T shuffle(unsigned mask, T value, int how, int operand, int width)
{ return bits_as<T>(__emu_shuffle(mask, bits_as<unsigned long long>(value), how, operand, width)); }
}

// Unary plus gives a char or a short the overload that CUDA gives it.
#define __EMU_SHUFFLE(name, how)                                                                   \
    template <class T>                                                                             \
    __EMU_INLINE auto name(unsigned mask, T value, int operand, int width = 32) -> decltype(+value) \
    { return __emu::shuffle(mask, +value, how, operand, width); }
__EMU_SHUFFLE(__shfl_sync, __EMU_FROM_LANE)
__EMU_SHUFFLE(__shfl_up_sync, __EMU_FROM_BELOW)
__EMU_SHUFFLE(__shfl_down_sync, __EMU_FROM_ABOVE)
__EMU_SHUFFLE(__shfl_xor_sync, __EMU_FROM_XOR)

__EMU_INLINE void __syncwarp(unsigned mask = ~0u) { __emu_warp_sync(mask); }
__EMU_INLINE unsigned __activemask() { return __emu_active_mask(); }
__EMU_INLINE unsigned __ballot_sync(unsigned mask, int vote) { return __emu_ballot(mask, vote); }
__EMU_INLINE int __any_sync(unsigned mask, int vote) { return __emu_ballot(mask, vote) != 0; }
__EMU_INLINE int __all_sync(unsigned mask, int vote) { return __emu_ballot(mask, !vote) == 0; }

template <class T> __EMU_INLINE unsigned __match_any_sync(unsigned mask, T value)
{ return __emu_match(mask, __emu::bits_as<unsigned long long>(value)); }

template <class T> __EMU_INLINE unsigned __match_all_sync(unsigned mask, T value, int *same)
{
    unsigned present = __emu_ballot(mask, 1);
    *same = __match_any_sync(mask, value) == present;
    return *same ? mask : 0;
}

__EMU_INLINE int __uni_sync(unsigned mask, int vote)
{ int same; __match_all_sync(mask, vote != 0, &same); return same; }

#define __EMU_REDUCE(name, T, how)                                                                 \
    __EMU_INLINE T name(unsigned mask, T value) { return (T)__emu_reduce(mask, value, how); }
__EMU_REDUCE(__reduce_add_sync, int, __EMU_SUM) __EMU_REDUCE(__reduce_add_sync, unsigned, __EMU_SUM)
__EMU_REDUCE(__reduce_min_sync, int, __EMU_MIN) __EMU_REDUCE(__reduce_min_sync, unsigned, __EMU_MIN)
__EMU_REDUCE(__reduce_max_sync, int, __EMU_MAX) __EMU_REDUCE(__reduce_max_sync, unsigned, __EMU_MAX)
__EMU_REDUCE(__reduce_and_sync, unsigned, __EMU_AND)
__EMU_REDUCE(__reduce_or_sync, unsigned, __EMU_OR)
__EMU_REDUCE(__reduce_xor_sync, unsigned, __EMU_XOR)
// clang-format on

#endif
