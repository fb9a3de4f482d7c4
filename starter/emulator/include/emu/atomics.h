// Atomic operations. One thread runs at a time, so each is a plain read and write, done where the
// checks do not see it: __emu_atomic has told them already.

#ifndef EMU_ATOMICS_H
#define EMU_ATOMICS_H

#include "abi.h"
#include "traits.h"

// clang-format off
namespace __emu
{
template <class T> __attribute__((no_sanitize("thread", "alignment"), noinline))
T peek(T *p) { return *p; }
template <class T> __attribute__((no_sanitize("thread", "alignment"), noinline))
void poke(T *p, plain<T> value) { *p = value; }
}

#define __EMU_ATOMIC_BODY(T, hands_over, result)                                                   \
    { __emu_atomic(p, sizeof(T), hands_over); T old = __emu::peek(p); __emu::poke(p, result); return old; }
#define __EMU_ATOMIC(name, T, hands_over, result)                                                  \
    __EMU_INLINE T name(T *p, T v) __EMU_ATOMIC_BODY(T, hands_over, result)
#define __EMU_ATOMIC_CAS(name, T)                                                                  \
    __EMU_INLINE T name(T *p, T expected, T v) __EMU_ATOMIC_BODY(T, 1, old == expected ? v : old)

#define __EMU_INTEGER_ATOMICS(scope, T, Unsigned)                                                  \
    __EMU_ATOMIC(atomicAdd##scope, T, 0, (Unsigned)old + v)                                        \
    __EMU_ATOMIC(atomicSub##scope, T, 0, (Unsigned)old - v)                                        \
    __EMU_ATOMIC(atomicMin##scope, T, 0, v < old ? v : old)                                        \
    __EMU_ATOMIC(atomicMax##scope, T, 0, v > old ? v : old)                                        \
    __EMU_ATOMIC(atomicAnd##scope, T, 0, old & v)                                                  \
    __EMU_ATOMIC(atomicOr##scope, T, 0, old | v)                                                   \
    __EMU_ATOMIC(atomicXor##scope, T, 0, old ^ v)                                                  \
    __EMU_ATOMIC(atomicExch##scope, T, 1, v)                                                       \
    __EMU_ATOMIC_CAS(atomicCAS##scope, T)

#define __EMU_ATOMICS(scope)                                                                       \
    __EMU_INTEGER_ATOMICS(scope, int, unsigned)                                                    \
    __EMU_INTEGER_ATOMICS(scope, unsigned, unsigned)                                               \
    __EMU_INTEGER_ATOMICS(scope, unsigned long long, unsigned long long)                           \
    __EMU_ATOMIC(atomicMin##scope, long long, 0, v < old ? v : old)                                \
    __EMU_ATOMIC(atomicMax##scope, long long, 0, v > old ? v : old)                                \
    __EMU_ATOMIC(atomicInc##scope, unsigned, 0, old >= v ? 0 : old + 1)                            \
    __EMU_ATOMIC(atomicDec##scope, unsigned, 0, old == 0 || old > v ? v : old - 1)                 \
    __EMU_ATOMIC(atomicAdd##scope, float, 0, old + v)                                              \
    __EMU_ATOMIC(atomicAdd##scope, double, 0, old + v)                                             \
    __EMU_ATOMIC(atomicExch##scope, float, 1, v)

__EMU_ATOMICS()
__EMU_ATOMICS(_block)
__EMU_ATOMICS(_system)
__EMU_ATOMIC_CAS(atomicCAS, unsigned short)
// clang-format on

#endif
